// What stands between the fields of a table.
#pragma once

#include "io/text/source.h"

enum {
    SEPARATOR_BLANKS = ' ', // any run of spaces and tabs
    SEPARATOR_NONE = '\n',  // each line is one field
};

// Judges by the later lines, as titles come first.
char separator_detect(const Line *lines, size_t count);

// "commas", "tabs" and so on.
const char *separator_name(char separator);
