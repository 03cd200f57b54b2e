// A row of a sparse graph, which always has its columns.
#pragma once

#include "graph/weights.h"

static inline Row neighbours_of(const Weights *graph, Vertex v)
{
    const size_t start = graph->row_start[v];
    return (Row){graph->row_start[v + 1] - start, graph->columns + start, graph->values + start};
}
