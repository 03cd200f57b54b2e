// The header of a table, and the choice of its columns: by their headings, or by --columns.
#pragma once

#include "io/text/text_table.h"

typedef struct TableHead {
    Record header; // nothing is used without one
    size_t shift;  // 1 if the header has no cell above the row names, as from R
    size_t first;  // the sample's first row of data
} TableHead;

// Empty if there is none.
static inline Field head_at(const TableHead *head, size_t column)
{
    return record_at(&head->header, column < head->shift ? NO_COLUMN : column - head->shift);
}

// The first column headed by one of `words` (see field_among), or NO_COLUMN.
static inline size_t head_find(const TableHead *head, const char *words)
{
    const size_t column = record_find(&head->header, words);
    return column == NO_COLUMN ? column : column + head->shift;
}

// The head of a table whose data starts at row `first`, below `header` unless that is NULL.
TableHead head_make(const TextTable *table, size_t first, const Record *header);

// Resolves the `count` comma-separated `items` of --columns, each a heading or a number from 1.
// A heading also shows which row is the header, and then `head` is replaced.
bool head_choose(TextTable *table, TableHead *head, const Field *items, size_t count,
                 size_t *columns);

// Lists in the summary those of the first `width` columns that are not `used`.
void head_note_unused(Source *source, const TableHead *head, const bool *used, size_t width);

// Fails with this request, followed by the first rows with their columns numbered.
bool head_ask(const TextTable *table, const TableHead *head, const char *format, ...)
    PRINTF_LIKE(3, 4);

// The column that an option names, or NO_COLUMN if it is empty or NULL. Fails the source if there
// is none such.
size_t head_require(const TextTable *table, const TableHead *head, const char *name);
