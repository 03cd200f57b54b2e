// Where the names and the values of a dense matrix are, judged from the table's sample.
#pragma once

#include "io/read.h"
#include "io/text/text_table.h"

typedef struct MatrixLayout {
    Record header; // nothing is used without one
    bool header_is_remark;
    bool labelled; // each row starts with its name
    size_t first;  // the first row of values

    // Row r has length + step * r values: a step of 1 is a lower triangle, -1 an upper one.
    size_t length;
    int step;
} MatrixLayout;

// 1 or -1 if the sample's rows keep getting one field longer or shorter, and otherwise 0.
int layout_step(const TextTable *table, size_t first_row);

bool layout_detect(TextTable *table, const ReadOptions *options, MatrixLayout *layout);

// Whether the outer values of a triangle's rows are its diagonal. May fail the source.
bool layout_has_diagonal(TextTable *table, const ReadOptions *options, const MatrixLayout *layout);
