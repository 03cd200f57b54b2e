// Every demo plays to its end at 80 x 24, and its claims hold. A claim is a comment after a
// caption. It is judged on the screen, or by running the command line that the screen gives:
//
//     # check: screen TEXT
//     # check: COMMAND says TEXT          somewhere in its JSON
//     # check: COMMAND KEY =|<|> VALUE    KEY may be a path, a.0.b; a list stands for its length
//     # check: solve cycle NAME...        the order, from any start and in either direction
#include <glob.h>

#include "base/words.h"
#include "study/script/demo.h"
#include "support/terminal.h"

enum { TEXT_BYTES = 4096, MOST_SLIDES = 16 };

typedef struct Viewing {
    Terminal *terminal;
    char screen[4 * TEXT_BYTES]; // with each run of blanks and rules as one space
    char line[TEXT_BYTES];
} Viewing;

static void flatten(const char *screen, char *text, size_t size)
{
    *text = '\0';
    bool blank = true;
    while (*screen) {
        const char *start = screen;
        const bool ends_row = *screen == '\n';
        const uint32_t code = text_next(&screen);
        const bool was_blank = blank;
        blank = ends_row || code == ' ' || code == U'▌';
        if (!blank) {
            text_append(text, size, "%s%.*s", was_blank ? " " : "", (int)(screen - start), start);
        }
    }
}

static const json_t *ask(const Viewing *viewing, const char *command)
{
    static const char *const only_for_runs[] = {"--algo", "--step", "--change", "--sweeps"};
    Words words;
    require(words_split(viewing->line, &words, NULL));
    char line[TEXT_BYTES] = "";
    for (size_t i = 2; i < words.count; i++) {
        const char *word = words.at[i];
        bool dropped = strcmp(word, "--view") == 0 || strcmp(word, "--pane") == 0 ||
                       strcmp(word, "--defect") == 0;
        for (size_t j = 0; strcmp(command, "theory") == 0 && j < COUNT_OF(only_for_runs); j++) {
            dropped = dropped || strcmp(word, only_for_runs[j]) == 0;
        }
        i += dropped;
        if (!dropped && (strcmp(word, "--hide-truth") != 0 || strcmp(command, "explain") == 0)) {
            words_append(line, sizeof line, word);
        }
    }
    return shell_json("planted %s %s --json", command, line);
}

static bool has_cycle(const json_t *order, const char *names)
{
    const size_t n = json_array_size(order);
    for (size_t turn = 0; turn < 2 * n; turn++) {
        char text[TEXT_BYTES] = "";
        for (size_t i = 0; i < n; i++) {
            const size_t place = (turn + (turn < n ? i : n - i)) % n;
            TEXT_APPEND(text, "%s%s", i ? " " : "",
                        json_string_value(json_array_get(order, place)));
        }
        if (strcmp(text, names) == 0) {
            return true;
        }
    }
    return false;
}

static bool compares(const json_t *value, const char *path, char relation, const char *wanted)
{
    for (; value && *path; path += strspn(path, ".")) {
        const size_t length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
        path += length;
    }
    if (!json_is_number(value) && !json_is_array(value)) {
        const char *text = json_is_null(value) ? "null" : json_string_value(value);
        return text && relation == '=' && strcmp(text, wanted) == 0;
    }
    const double number =
        json_is_array(value) ? (double)json_array_size(value) : json_number_value(value);
    const double bound = strtod(wanted, NULL);
    return relation == '<' ? number < bound : relation == '>' ? number > bound : number == bound;
}

static void check(const Viewing *viewing, const char *claim)
{
    char command[32], key[64];
    int after_command = 0, after_key = 0;
    require(sscanf(claim, "%31s %n%63s %n", command, &after_command, key, &after_key) == 2);
    if (strcmp(command, "screen") == 0) {
        assert_contains(viewing->screen, claim + after_command);
        return;
    }
    const json_t *answer = ask(viewing, command);
    const char *rest = claim + after_key;
    char *text = json_dumps(answer, 0);
    const bool holds = strcmp(key, "says") == 0 ? strstr(text, rest) != NULL
                       : strcmp(key, "cycle") == 0
                           ? has_cycle(json_object_get(answer, "order"), rest)
                           : compares(answer, key, *rest, rest + 2);
    if (!holds) {
        print_error("%s\n%.1500s\n", viewing->line, text);
    }
    free(text);
    if (!holds) {
        fail_msg("this claim is false: %s", claim);
    }
}

// Checks the claims that follow the caption at or after `*at`, and moves past them.
static size_t check_claims(const Viewing *viewing, const char **at)
{
    static const char prefix[] = "# check: ";
    size_t count = 0;
    for (*at = strstr(*at, "\n>") + 1; **at == '>' || **at == '#'; *at = strchr(*at, '\n') + 1) {
        char line[TEXT_BYTES];
        TEXT_FORMAT(line, "%.*s", (int)strcspn(*at, "\n"), *at);
        if (strncmp(line, prefix, strlen(prefix)) == 0) {
            check(viewing, line + strlen(prefix));
            count++;
        }
    }
    return count;
}

// Slides play at a pace for people, so this hurries them on.
static void arrive(Viewing *viewing, const Demo *demo, size_t slide)
{
    Terminal *terminal = viewing->terminal;
    terminal_wait(terminal, " %zu/%zu ", slide + 1, demo->slide_count);
    terminal_command(terminal, "speed 1e9");
    terminal_settle(terminal);
    terminal_wait_gone(terminal, "▶ step");
    flatten(terminal_settle(terminal), viewing->screen, sizeof viewing->screen);
    char words[DEMO_CAPTION_BYTES];
    TEXT_FORMAT(words, "%s", demo->slides[slide].caption);
    for (const char *line = strtok(words, "\n"); line; line = strtok(NULL, "\n")) {
        assert_contains(viewing->screen, line + strspn(line, "- "));
    }
    TEXT_FORMAT(viewing->line, "%s", terminal_command_line(terminal));
}

static void plays_both_ways(void **state)
{
    const char *path = *state;
    const char *name = strrchr(path, '-') + 1;
#ifndef HAVE_GLPK
    if (strcmp(name, "lp.demo") == 0) {
        skip();
    }
#endif
    Demo *demo = demo_read(path, NULL);
    require(demo && demo->slide_count <= MOST_SLIDES);
    assert_true(*demo->topic && *demo->about);
    static Viewing viewing;
    static char lines[MOST_SLIDES][TEXT_BYTES];
    viewing.terminal =
        terminal_start(80, 24, "exec planted demo %.*s", (int)strcspn(name, "."), name);

    const char *at = file_read(path, NULL);
    size_t claims = 0;
    for (size_t slide = 0; slide < demo->slide_count; slide++) {
        terminal_keys(viewing.terminal, slide ? "PgDn" : "");
        arrive(&viewing, demo, slide);
        claims += check_claims(&viewing, &at);
        TEXT_FORMAT(lines[slide], "%s", viewing.line);
    }
    assert_true(claims >= 3);
    for (size_t slide = demo->slide_count - 1; slide-- > 0;) {
        terminal_keys(viewing.terminal, "PgUp");
        arrive(&viewing, demo, slide);
        assert_string_equal(viewing.line, lines[slide]);
    }
    terminal_keys(viewing.terminal, "q");
    assert_int_equal(terminal_finish(viewing.terminal), 0);
    demo_free(demo);
}

int main(void)
{
    glob_t found;
    if (glob(source_path("docs/examples/demos/*.demo"), 0, NULL, &found) != 0) {
        return 1;
    }
    struct CMUnitTest tests[found.gl_pathc];
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = found.gl_pathv[i];
        tests[i] = (struct CMUnitTest){strrchr(path, '/') + 1, plays_both_ways, NULL, NULL, path};
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&found);
    return failures;
}
