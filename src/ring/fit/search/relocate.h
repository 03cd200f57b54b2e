// Long moves of single vertices, each to beside one of the vertices that are most like it.
#pragma once

#include "ring/fit/search/ends.h"

// For each vertex, the PARTNERS most like it, padded with NO_VERTEX. NULL if memory ran out.
const Vertex *relocate_list_neighbours(const Arrangement *arrangement, uint64_t salt, Pool *pool);

// Adds to `moved`. False if memory ran out.
bool relocate_vertices(Arrangement *arrangement, const Vertex *neighbours, size_t *moved);

// Sorts the vertices by a key for each, and equal keys as they stand. False if memory ran out.
bool relocate_by_keys(Arrangement *arrangement, const double *keys);
