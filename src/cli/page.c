#include "cli/page.h"

#include <string.h>

enum { PAGE_WIDTH = 79 };

void page_paragraph(FILE *stream, const char *lead, const char *format, ...)
{
    char text[4 * LINES_BYTES];
    TEXT_FROM_ARGUMENTS(text, sizeof text, format);
    text_make_printable(text);
    const int indent = (int)strlen(lead);
    const char *line = text;
    do {
        const char *end = text_line_end(line, PAGE_WIDTH - indent);
        fprintf(stream, "%*s%.*s\n", indent, line == text ? lead : "", (int)(end - line), line);
        line = end + strspn(end, " ");
    } while (*line);
}

void page_list(FILE *stream, const char *heading, const Lines *lines)
{
    if (lines->count > 0) {
        fprintf(stream, "\n%s\n", heading);
    }
    for (size_t i = 0; i < lines->count; i++) {
        page_paragraph(stream, "  - ", "%s", lines->at[i]);
    }
}
