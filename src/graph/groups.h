// Groups that the user knows, such as species or chromosomes. They are shown, and never solved for.
#pragma once

#include "graph/names.h"
#include "graph/partition.h"

typedef struct Groups {
    char title[64];      // what they are: "class", "chromosome"
    Names names;         // group g is name g - 1; with none, there are no groups
    Label *labels;       // by vertex; 0 is unknown
    size_t first_colour; // in the palette of groups, past those that the data itself is drawn in
} Groups;

// NULL if the vertex's group is unknown.
static inline const char *groups_name_of(const Groups *groups, Vertex v)
{
    return groups->labels && groups->labels[v] ? names_at(&groups->names, groups->labels[v] - 1)
                                               : NULL;
}

// The chromosomes, if every vertex is a genomic bin and they lie on several. Otherwise no groups.
bool groups_of_bins(Groups *groups, const Names *vertices, Pool *pool);
