// One line that tells the user what went wrong.
#pragma once

#include <stdbool.h>

#include "base/text.h"

typedef struct Error {
    char text[1024];
} Error;

// Both return false, so a caller can write `return error_set(...)`. `error` may be NULL.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_out_of_memory(Error *error);
