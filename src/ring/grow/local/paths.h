// Disjoint paths with no direction, so that any two ends join in constant time.
#pragma once

#include "base/pool.h"
#include "graph/vertex.h"

typedef struct PathNode {
    Vertex next[2]; // filled from the first; NO_VERTEX for none
    Vertex far_end; // kept up for ends and loose vertices only
    bool sealed;    // nothing may be added here
} PathNode;

typedef struct Paths {
    size_t n;
    PathNode *nodes;
    size_t count; // of paths with two vertices or more
    size_t loose; // vertices in none
} Paths;

bool paths_make(Paths *paths, Pool *pool, size_t n);
void paths_clear(Paths *paths);

// Each of u and v is loose or an end, and they are not the ends of one path.
void paths_link(Paths *paths, Vertex u, Vertex v);

// Writes at most `most` vertices, from `end` inwards, and returns how many.
size_t paths_walk(const Paths *paths, Vertex end, Vertex *path, size_t most);

static inline bool paths_is_loose(const Paths *paths, Vertex v)
{
    return paths->nodes[v].next[0] == NO_VERTEX && !paths->nodes[v].sealed;
}

static inline bool paths_is_end(const Paths *paths, Vertex v)
{
    const PathNode *node = &paths->nodes[v];
    return node->next[0] != NO_VERTEX && node->next[1] == NO_VERTEX && !node->sealed;
}

// How many things could come next after an end.
static inline size_t paths_choices(const Paths *paths)
{
    return paths->loose + 2 * paths->count;
}
