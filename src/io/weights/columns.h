// Which columns of a list hold what. Every column must be accounted for: by --columns, by a header,
// by a known format, or by there being only two or three.
#pragma once

#include "io/weights/layout.h"
#include "io/weights/reading.h"

typedef struct Columns {
    TableHead head;
    size_t width;       // no row uses more
    size_t needed;      // no row has fewer
    BinColumns ends[2]; // a plain id is a start, without a chromosome or an end
    size_t weight;      // or NO_COLUMN
    Field heading;      // what the file calls the weight, if anything
    bool attributes;    // the weight is under that key, as in NetworkX's {'weight': 4}
    bool stated;        // something says which the ends are
    bool size_line;     // the first row may count the vertices and the rows
    const char *doubt;  // why the weight is unknown, or NULL
} Columns;

// Fails only on a faulty --columns.
bool columns_find(Reading *reading, Columns *columns);

// Whether the table is a list. One that could as well be a matrix fails the source.
bool columns_are_list(const TextTable *table, const Columns *columns);

// Whether the column holds the weight, an end, or a part of one.
bool columns_is_used(const Columns *columns, size_t column);

// Whether a heading such as "km" says that small values mean close.
bool columns_names_distance(Field heading);
