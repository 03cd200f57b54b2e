#include "figure/scene/symbols.h"

#include <ctype.h>
#include <string.h>

// No symbol takes more bytes than its word.
static const struct {
    const char *word, *symbol;
} spellings[] = {
    {"alpha", "α"}, {"beta", "β"}, {"sigma", "σ"}, {"eps", "ε"},
    {"mu", "μ"},    {"nu", "ν"},   {"sqrt ", "√"}, {"^2", "²"},
};

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || c == '_';
}

// The spelling that starts at `at`, or COUNT_OF(spellings).
static size_t spelling_at(const char *text, const char *at)
{
    size_t i = 0;
    for (; i < COUNT_OF(spellings); i++) {
        const char *word = spellings[i].word;
        const size_t length = strlen(word);
        if (strncmp(at, word, length) == 0 &&
            !(at > text && is_letter(at[-1]) && is_letter(*word)) &&
            !(is_letter(word[length - 1]) && is_letter(at[length]))) {
            break;
        }
    }
    return i;
}

const char *symbols(Scene *scene, const char *text)
{
    char *result = scene->medium.cells ? NULL : POOL_ARRAY(&scene->pool, strlen(text) + 1, char);
    char *end = result;
    for (const char *at = text; result && *at;) {
        const size_t i = spelling_at(text, at);
        if (i < COUNT_OF(spellings)) {
            end = stpcpy(end, spellings[i].symbol);
            at += strlen(spellings[i].word);
        } else {
            *end++ = *at++;
        }
    }
    return result ? result : text;
}
