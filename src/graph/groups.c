#include "graph/groups.h"

#include "graph/locus.h"

bool groups_of_bins(Groups *groups, const Names *vertices, Pool *pool)
{
    Locus locus;
    *groups = (Groups){0};
    if (vertices->count == 0 || !locus_of_name(names_at(vertices, 0), &locus)) {
        return true;
    }
    Groups found = {.title = "chromosome", .labels = POOL_ARRAY(pool, vertices->count, Label)};
    for (Vertex v = 0; !pool->failed && v < vertices->count; v++) {
        if (!locus_of_name(names_at(vertices, v), &locus)) {
            return true;
        }
        found.labels[v] = 1 + names_intern(&found.names, pool, locus.chromosome, locus.length);
    }
    *groups = found.names.count > 1 ? found : *groups;
    return !pool->failed;
}
