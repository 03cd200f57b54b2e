// A structure, for people.
#pragma once

#include "ring/structure/structure.h"

// As in the JSON: ring, line, pieces, clusters or none.
const char *structure_name(StructureKind kind);

// For a title: "ring", "16 pieces", "no single line".
void structure_label(const Structure *structure, char *text, size_t size);

// A clause with no capital and no full stop. It is empty for one whole ring or line.
void structure_describe(const Structure *structure, char *text, size_t size);
