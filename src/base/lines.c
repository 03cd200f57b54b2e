#include "base/lines.h"

void lines_add(Lines *lines, const char *format, ...)
{
    if (lines->count < LINES_MOST) {
        char *line = lines->at[lines->count];
        TEXT_FROM_ARGUMENTS(line, LINES_BYTES, format);
        lines->count += *line != '\0';
    }
}
