// Tab at the `:` prompt.
#include <string.h>

#include "study/options/options.h"
#include "study/options/revise.h"
#include "study/run/algorithms.h"
#include "study/script/instruction.h"

typedef struct Completion {
    const char *typed;
    size_t matches;
    char common[WORD_BYTES];
    char *offers;
    size_t offers_size;
} Completion;

static void offer(Completion *completion, const char *word)
{
    if (!*word || strncmp(word, completion->typed, strlen(completion->typed)) != 0) {
        return;
    }
    if (completion->matches++ == 0) {
        TEXT_FORMAT(completion->common, "%s", word);
    }
    size_t shared = 0;
    while (word[shared] && word[shared] == completion->common[shared]) {
        shared++;
    }
    completion->common[shared] = '\0';
    words_append(completion->offers, completion->offers_size, word);
}

static void offer_options(Completion *completion)
{
    for (size_t id = 0; id < OPTION_COUNT; id++) {
        if (revise_allows((OptionId)id)) {
            offer(completion, options[id].name);
        }
    }
}

static void offer_values(Completion *completion, OptionId id)
{
    if (id == OPTION_ALGO) {
        for (size_t i = 0; algorithm_at(i); i++) {
            // Some names serve both rings and communities.
            const char *name = algorithm_at(i)->name;
            size_t first = 0;
            while (strcmp(algorithm_at(first)->name, name) != 0) {
                first++;
            }
            offer(completion, first == i ? name : "");
        }
    } else if (id != OPTION_COUNT && options[id].type == TYPE_CHOICE) {
        for (const char *const *choice = options[id].choices; *choice; choice++) {
            offer(completion, *choice);
        }
    }
}

static void offer_after(Completion *completion, const Words *before)
{
    if (before->count == 0) {
        for (size_t verb = 0; verb < VERB_COUNT; verb++) {
            offer(completion, verbs[verb].name);
        }
        if (completion->matches == 0) {
            offer_options(completion);
        }
        return;
    }
    const char *last = before->at[before->count - 1];
    if (strcmp(last, "set") == 0 || strcmp(last, "unset") == 0) {
        offer_options(completion);
    } else if (strcmp(last, "break") == 0) {
        offer(completion, "wrong");
        offer(completion, "phase");
        offer(completion, "off");
    } else if (before->count == 2 && strcmp(before->at[0], "export") == 0) {
        offer_values(completion, OPTION_FIGURE);
    } else {
        offer_values(completion, option_find(last + strspn(last, "-")));
    }
}

void instruction_complete(char *line, size_t size, char *offers, size_t offers_size)
{
    *offers = '\0';
    const char *space = strrchr(line, ' ');
    const size_t start = space ? (size_t)(space + 1 - line) : 0;
    Words before;
    char head[sizeof before.storage];
    TEXT_FORMAT(head, "%.*s", (int)start, line);
    if (!words_split(head, &before, NULL)) {
        return;
    }
    Completion completion = {.typed = line + start, .offers = offers, .offers_size = offers_size};
    offer_after(&completion, &before);
    if (completion.matches > 0) {
        text_format(line + start, size - start, "%s%s", completion.common,
                    completion.matches == 1 ? " " : "");
    }
}
