// Values for the JSON that the commands print.
#pragma once

#include <jansson.h>

#include "base/lines.h"
#include "study/instance/instance.h"

// A string, even from a text that is not UTF-8, such as a file's name.
json_t *command_json_text(const char *text);
json_t *command_json_lines(const Lines *lines);

// null for NaN and infinities, which JSON lacks.
json_t *command_json_number(double value);

// `order` may be NULL, for the first `count` names as they stand.
json_t *names_json(const Names *names, const Vertex *order, size_t count);

// For a finished order. Strays, and then the vertices with no data, have a list each.
json_t *pieces_json(const Instance *instance, const Answer *order);
