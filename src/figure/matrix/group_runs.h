// Where along an order each known group lies, if it lies in one place.
#pragma once

#include "graph/groups.h"

enum { MOST_GROUP_RUNS = 48 };

typedef struct GroupRun {
    Label label;
    size_t middle; // a place
    size_t size;
} GroupRun;

// Looks at `count` places from `first`. Lists the runs, the longest first, and returns how many
// there are: none unless they hold most of the places.
size_t group_runs_find(const Groups *groups, const Vertex *order, size_t first, size_t count,
                       GroupRun *runs);
