// An order that is given by each vertex's position, and not as a list.
#pragma once

#include "io/answers/name_match.h"
#include "io/text/text_table.h"

// Reads the table's remaining rows, and fills `order` with the vertices by ascending position.
bool places_read(TextTable *table, NameMatch *match, size_t name_column, size_t place_column,
                 Vertex *order);

// Whether the sample's two columns, from `column` on, could be numbered vertices and their
// positions: one counts up, and the other never repeats.
bool places_resemble(const TextTable *table, size_t first_row, size_t column);
