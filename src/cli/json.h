// Values for the JSON that the commands print.
#pragma once

#include <jansson.h>

#include "base/lines.h"

// A string, even from a text that is not UTF-8, such as a file's name.
json_t *command_json_text(const char *text);
json_t *command_json_lines(const Lines *lines);

// null for NaN and infinities, which JSON lacks.
json_t *command_json_number(double value);
