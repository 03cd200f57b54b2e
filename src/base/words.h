// Splitting and quoting words, with a shell's quotes and none of its expansions.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

typedef struct Words {
    size_t count;
    const char *at[64];
    char storage[4096];
} Words;

// Reads 'single quotes', "double quotes" and backslashes.
bool words_split(const char *line, Words *words, Error *error);

// Appends `word`, after a space unless the line is empty, quoted so a shell reads it back whole.
void words_append(char *line, size_t size, const char *word);
