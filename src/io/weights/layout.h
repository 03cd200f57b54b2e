// Where the names and the values of a dense matrix are, judged from the table's sample.
#pragma once

#include "io/read.h"
#include "io/text/table_head.h"

#define COLUMNS_ADVICE "--columns A,B,W for the two ends and the weight, or A,B for none"
#define LIST_ADVICE "if this is a list, give " COLUMNS_ADVICE

typedef struct MatrixLayout {
    Record header; // nothing is used without one
    bool header_is_remark;
    bool labelled; // each row starts with its name
    size_t first;  // the first row of values

    // Row r has length + step * r values: a step of 1 is a lower triangle, -1 an upper one.
    size_t length;
    int step;

    // Where the rows have more beside their values than a name in front; otherwise NULL.
    const size_t *value_columns;
    size_t name_column, width;
    bool binned; // the name is a chromosome, a start and an end, as in BED
} MatrixLayout;

// 1 or -1 if the sample's rows keep getting one field longer or shorter, and otherwise 0.
int layout_step(const TextTable *table, size_t first_row);

bool layout_detect(TextTable *table, const ReadOptions *options, MatrixLayout *layout);

// Whether the outer values of a triangle's rows are its diagonal. May fail the source.
bool layout_has_diagonal(TextTable *table, const ReadOptions *options, const MatrixLayout *layout);
