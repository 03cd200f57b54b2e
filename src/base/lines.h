// A short list of sentences for the user. They hold names as users wrote them.
#pragma once

#include "base/text.h"

enum { LINES_MOST = 12, LINES_BYTES = 2048 };

typedef struct Lines {
    size_t count;
    char at[LINES_MOST][LINES_BYTES];
} Lines;

// Drops a sentence that is empty, or that the list has no room for.
void lines_add(Lines *lines, const char *format, ...) PRINTF_LIKE(2, 3);
