// Text that is wrapped to fit a terminal of 80 columns.
#pragma once

#include <stdio.h>

#include "base/lines.h"

// Later lines are indented as far as `lead` reaches.
void page_paragraph(FILE *stream, const char *lead, const char *format, ...) PRINTF_LIKE(3, 4);

// Prints nothing, not even the heading, for an empty list.
void page_list(FILE *stream, const char *heading, const Lines *lines);
