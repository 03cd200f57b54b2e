// The parts of an answer that `solve` and `explain` both put in their JSON.
#pragma once

#include "cli/command.h"

// `order` may be NULL, for the first `count` names as they stand.
json_t *names_json(const Names *names, const Vertex *order, size_t count);

// For a finished order. Strays, and then the vertices with no data, have a list each.
json_t *pieces_json(const Instance *instance, const Answer *order);
