// A table of objects by features, in some order of its rows and columns.
#pragma once

#include <stdio.h>

#include "graph/data_table.h"
#include "graph/groups.h"

typedef struct TableOutput {
    const char *path; // its ending picks the format: .png, .npy, .csv, or else text with tabs
    const DataTable *table;
    const Names *names, *aside; // of the rows that `order` lists, and of those that follow them
    const Vertex *order, *column_order;
    const Names *column_names;
    const Groups *groups; // any that there are become a last column of text
} TableOutput;

bool write_table(FILE *stream, const TableOutput *output, Error *error);
