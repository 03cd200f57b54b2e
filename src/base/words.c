#include "base/words.h"

#include <string.h>

static const char blanks[] = " \t\r\n";

// Copies one word without its quotes, and returns what follows it; NULL if a quote stays open.
static const char *copy_word(const char *line, char *word)
{
    char quote = '\0';
    for (; *line && (quote || !strchr(blanks, *line)); line++) {
        const bool escapes = *line == '\\' && line[1] && quote != '\'' &&
                             (!quote || line[1] == '"' || line[1] == '\\');
        if (escapes) {
            *word++ = *++line;
        } else if (*line == quote) {
            quote = '\0';
        } else if (!quote && (*line == '\'' || *line == '"')) {
            quote = *line;
        } else {
            *word++ = *line;
        }
    }
    *word = '\0';
    return quote ? NULL : line;
}

bool words_split(const char *line, Words *words, Error *error)
{
    words->count = 0;
    if (strlen(line) >= sizeof words->storage) {
        return error_set(error, "the line is longer than %zu bytes", sizeof words->storage - 1);
    }
    char *word = words->storage;
    for (line += strspn(line, blanks); *line; line += strspn(line, blanks)) {
        if (words->count == COUNT_OF(words->at)) {
            return error_set(error, "the line has more than %zu words", COUNT_OF(words->at));
        }
        line = copy_word(line, word);
        if (!line) {
            return error_set(error, "a quote is not closed");
        }
        words->at[words->count++] = word;
        word += strlen(word) + 1;
    }
    return true;
}

void words_append(char *line, size_t size, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789%+,-./:=@_";
    text_append(line, size, "%s", *line ? " " : "");
    if (*word && *word != '=' && word[strspn(word, plain)] == '\0') {
        text_append(line, size, "%s", word);
        return;
    }
    text_append(line, size, "'");
    for (const char *quote = strchr(word, '\''); quote; quote = strchr(word, '\'')) {
        text_append(line, size, "%.*s'\\''", (int)(quote - word), word);
        word = quote + 1;
    }
    text_append(line, size, "%s'", word);
}
