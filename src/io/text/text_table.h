// Delimited text as rows of fields, without its blank lines and comments. The first rows are kept
// as a sample, from which each format works out its layout before it reads them all.
#pragma once

#include "io/text/split.h"

enum { TABLE_SAMPLE = 64 };
#define NO_COLUMN SIZE_MAX
#define TOTAL_WORDS "total|totals|grand total|sum|all"

typedef struct TextTable {
    Source *source;
    Splitter splitter;
    const Names *known; // names that may look like comments or hold separators; or NULL

    Record sample[TABLE_SAMPLE];
    size_t sampled;
    size_t next;   // the row of the sample that table_next() gives next
    bool complete; // the sample is the whole table
    size_t width;  // the commonest count of used fields in its later rows

    Line banner;         // the file's first line
    Line remark;         // the last comment above the rows, without its # or %; or empty
    size_t hollow_after; // rows of separators alone at the very end

    // What a line that starts with # must resemble to be data.
    size_t named_width; // 0 unless the rows start with names
    bool ends_with_number;
} TextTable;

typedef struct FieldCounts {
    size_t numbers, indices, texts; // an index counts as a number too
} FieldCounts;

// Fails on a table with no rows. It must be closed either way.
bool table_open(TextTable *table, Source *source, const Names *known);
void table_close(TextTable *table);

// False at the end, or once the source has failed. The record is valid until the next call.
bool table_next(TextTable *table, Record *record);

// Copies the record, which then lasts as long as the source. Each field ends in a zero byte.
bool table_keep(TextTable *table, Record *record);

// Whether all that remains is still in the source, which a faster loop may then read directly.
bool table_is_drained(const TextTable *table);

// The comment above the rows, cut into fields, in case it is a header.
bool table_remark(TextTable *table, Record *record);

// Starts the reading at row `first` of the sample, and reports the titles that were passed over.
void table_start_at(TextTable *table, size_t first, bool has_header);

// Whether the rows from `first_row` on write some missing value as an empty cell.
bool table_has_empty_cells(const TextTable *table, size_t first_row);

FieldCounts record_tally(const Record *record, size_t first_column);

// Of the sample's rows from `first_row` on.
FieldCounts table_tally(const TextTable *table, size_t first_row, size_t column);
size_t table_distinct(const TextTable *table, size_t first_row, size_t column);

static inline bool line_equal(Line a, Line b)
{
    return field_equal((Field){a.text, a.length}, (Field){b.text, b.length});
}

// Whether the field stands in the first `columns` columns of the rows from `first_row` on.
bool table_holds(const TextTable *table, size_t first_row, size_t columns, Field field);

// Whether the cells from this one on, along its row or `down` its column, count from 0 or 1.
bool table_counts_up(const TextTable *table, size_t row, size_t column, bool down);

// The first column that holds one of `words` (see field_among), or NO_COLUMN.
size_t record_find(const Record *record, const char *words);

// The column with this name, or else with it in another letter case, or NO_COLUMN.
size_t record_find_name(const Record *record, const char *name);
size_t record_find_field(const Record *record, Field name);

// The comma-separated items of an option, which last as long as the source.
bool table_split_option(Source *source, const char *list, Record *items);

// The one message for a row of words among rows of numbers.
bool table_refuse_footer(const TextTable *table, const Record *record);

// Fails unless the record has `least` fields, and none in use beyond `most`.
bool table_check_width(TextTable *table, const Record *record, size_t least, size_t most);
