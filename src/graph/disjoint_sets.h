// Disjoint sets of vertices.
#pragma once

#include "base/pool.h"
#include "graph/vertex.h"

// Each vertex starts alone. NULL if memory ran out.
static inline Vertex *sets_make(Pool *pool, size_t n)
{
    Vertex *parent = POOL_ARRAY(pool, n, Vertex);
    for (Vertex v = 0; parent && v < n; v++) {
        parent[v] = v;
    }
    return parent;
}

static inline Vertex sets_root(Vertex *parent, Vertex v)
{
    while (parent[v] != v) {
        v = parent[v] = parent[parent[v]];
    }
    return v;
}

// Whether they were apart. The least vertex of a set is its root.
static inline bool sets_unite(Vertex *parent, Vertex u, Vertex v)
{
    const Vertex a = sets_root(parent, u), b = sets_root(parent, v);
    parent[a > b ? a : b] = a > b ? b : a;
    return a != b;
}
