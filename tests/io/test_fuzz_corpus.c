// Replays the corpus through the fuzz targets. A file named refused-* must be refused.
#include <glob.h>

#include "support/program.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "fuzz/fuzz_answers.c"
#include "fuzz/fuzz_commands.c"
#include "fuzz/fuzz_sweep.c"
#include "fuzz/fuzz_tables.c"
#include "fuzz/fuzz_votes.c"
#include "fuzz/fuzz_weights.c"
// NOLINTEND(bugprone-suspicious-include)

typedef struct Target {
    const char *pattern;
    bool (*run)(const char *data, size_t size);
} Target;

static void corpus_replays_whole_and_cut_short(void **state)
{
    const Target *target = *state;
    glob_t found;
    require(glob(source_path(target->pattern), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size = 0;
        const char *data = file_read(found.gl_pathv[i], &size);
        const bool refused = strstr(strrchr(found.gl_pathv[i], '/'), "refused-") != NULL;
        if (target->run(data, size) == refused) {
            fail_msg("%s was %s", found.gl_pathv[i], refused ? "accepted" : "refused");
        }
        for (size_t length = 0; length < size; length += 1 + size / 400) {
            target->run(data, length);
        }
    }
    globfree(&found);
}

#define REPLAY(target) \
    { \
        .name = #target, .test_func = corpus_replays_whole_and_cut_short, \
        .initial_state = &(Target){"tests/fuzz/corpus/" #target "/*", fuzz_##target}, \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        REPLAY(weights), REPLAY(tables),   REPLAY(votes),
        REPLAY(answers), REPLAY(commands), REPLAY(sweep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
