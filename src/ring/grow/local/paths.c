#include "ring/grow/local/paths.h"

bool paths_make(Paths *paths, Pool *pool, size_t n)
{
    *paths = (Paths){.n = n, .nodes = POOL_ARRAY(pool, n, PathNode)};
    if (paths->nodes) {
        paths_clear(paths);
    }
    return paths->nodes != NULL;
}

void paths_clear(Paths *paths)
{
    for (Vertex v = 0; v < paths->n; v++) {
        paths->nodes[v] = (PathNode){{NO_VERTEX, NO_VERTEX}, v, false};
    }
    paths->count = 0;
    paths->loose = paths->n;
}

void paths_link(Paths *paths, Vertex u, Vertex v)
{
    PathNode *nodes = paths->nodes;
    const Vertex first = nodes[u].far_end;
    const Vertex last = nodes[v].far_end;
    const size_t were_loose = (size_t)(first == u) + (size_t)(last == v);
    nodes[u].next[first != u] = v;
    nodes[v].next[last != v] = u;
    nodes[first].far_end = last;
    nodes[last].far_end = first;
    paths->loose -= were_loose;
    paths->count = paths->count + were_loose - 1;
}

size_t paths_walk(const Paths *paths, Vertex end, Vertex *path, size_t most)
{
    size_t count = 0;
    Vertex previous = NO_VERTEX;
    for (Vertex v = end; v != NO_VERTEX && count < most;) {
        const Vertex *next = paths->nodes[v].next;
        path[count++] = v;
        const Vertex onward = next[0] == previous ? next[1] : next[0];
        previous = v;
        v = onward;
    }
    return count;
}
