// Where the names, the features and the text of a table of objects are, judged from its first rows.
#pragma once

#include "io/text/text_table.h"

typedef enum ColumnRole { COLUMN_FEATURE, COLUMN_NAMES, COLUMN_TEXT } ColumnRole;

typedef struct TableLayout {
    const Record *header; // or NULL
    bool cornerless;      // the header has no field for the first column, as from R's write.table
    size_t first;         // the first row of values
    size_t width;         // of a row, in fields
    ColumnRole *roles;    // in the source's scratch pool
    size_t names;         // the column that names the rows, or NO_COLUMN
    size_t feature_count, text_count;
    bool coded; // the features are words, such as the genotypes AA, AB and BB
} TableLayout;

// `groups_column`, unless empty, is taken for text whatever it holds. False if memory ran out.
bool table_layout_find(const TextTable *text, const char *groups_column, TableLayout *layout);

// Empty without a header.
Field table_layout_heading(const TableLayout *layout, size_t column);

// 1 or 0 for words such as TRUE and no, and otherwise -1.
int table_layout_truth_value(Field field);

// What the first rows say of a file that was not called a table.
typedef enum TableEvidence {
    TABLE_UNLIKELY,      // it has no header, or it looks like the top of a square matrix
    TABLE_UNLESS_SQUARE, // its rows or its columns are only numbered
    TABLE_EVIDENT,       // its rows and columns are different things
} TableEvidence;

TableEvidence table_layout_evidence(const TextTable *text, const TableLayout *layout);
