#include "base/lines.h"

void lines_add(Lines *lines, const char *format, ...)
{
    if (lines->count < LINES_MOST) {
        char *line = lines->at[lines->count];
        va_list arguments;
        va_start(arguments, format);
        text_vformat(line, LINES_BYTES, format, arguments);
        va_end(arguments);
        lines->count += *line != '\0';
    }
}
