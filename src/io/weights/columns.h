// Which columns of an edge list hold what, judged from the table's sample.
#pragma once

#include "io/text/text_table.h"

typedef struct Columns {
    size_t u, v;
    size_t weight;   // or NO_COLUMN
    bool attributes; // the weight is within NetworkX's {'weight': 4}
    size_t width;    // no row uses more
    size_t first;    // the first row of edges
    Record header;   // nothing is used without one
    bool named;      // the header says which the ends are
} Columns;

Columns columns_detect(TextTable *table);

// Whether the sample is a list. One that could as well be a matrix fails the source.
bool columns_are_list(TextTable *table);
