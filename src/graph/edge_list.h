// A list of edges that grows in a pool. A zeroed one is empty.
#pragma once

#include "base/pool.h"
#include "graph/vertex.h"

typedef struct EdgeList {
    Edge *edges;
    size_t count, capacity;
} EdgeList;

// False if memory ran out, which also sticks in the pool.
static inline bool edge_list_add(EdgeList *list, Pool *pool, Edge edge)
{
    if (!POOL_RESERVE(pool, list->edges, list->capacity, list->count + 1)) {
        return false;
    }
    list->edges[list->count++] = edge;
    return true;
}
