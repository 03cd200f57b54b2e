// PHYLIP's distance matrix: the number of rows, then rows that may wrap onto indented lines, under
// names that may hold spaces. It is square, or a triangle.
#include "io/formats/weights_format.h"
#include "io/weights/dense.h"
#include "io/weights/layout.h"

static size_t trailing_numbers(const Record *record)
{
    size_t count = 0;
    while (count < record->used && !field_is_text(record->fields[record->used - 1 - count])) {
        count++;
    }
    return count;
}

enum { NAME_WIDTH = 10 };

static bool is_indented(const Record *record)
{
    return *record->line.text == ' ' || *record->line.text == '\t';
}

// A row goes on in an indented line. Where none is indented, it goes on in one that has no name.
static bool continues(const TextTable *table, const Record *record)
{
    const Record *third = &table->sample[table->sampled > 2 ? 2 : 0];
    const bool flush = !is_indented(third) && trailing_numbers(third) == third->used &&
                       field_is_text(record_at(&table->sample[table->sampled > 1], 0));
    return is_indented(record) || (flush && trailing_numbers(record) == record->used);
}

// A name that fills its ten columns may touch the first value.
static bool has_full_name(const Record *record)
{
    const Field first = record_at(record, 0);
    return first.length > NAME_WIDTH + 2 &&
           memchr(first.text + NAME_WIDTH, '.', first.length - NAME_WIDTH) &&
           field_is_number((Field){first.text + NAME_WIDTH, first.length - NAME_WIDTH});
}

// The first rows of an upper triangle each have one value fewer than the last.
static bool is_upper(const TextTable *table)
{
    const Record *rows = table->sample + 1;
    return table->sampled > 3 && !is_indented(rows + 1) && !is_indented(rows + 2) &&
           field_is_text(rows[1].fields[0]) &&
           trailing_numbers(rows) == trailing_numbers(rows + 1) + 1 &&
           trailing_numbers(rows) == trailing_numbers(rows + 2) + 2;
}

// The rows of a list never grow as these do. Other spellings of a matrix are read as any matrix is.
static bool phylip_recognise(Reading *reading)
{
    const TextTable *table = &reading->table;
    const Record *rows = table->sample + 1;
    uint64_t n = 0;
    if (table->splitter.separator != SEPARATOR_BLANKS || table->sampled < 4 ||
        table->sample[0].used != 1 || !field_index(table->sample[0].fields[0], &n) ||
        is_indented(rows)) {
        return false;
    }
    if (is_upper(table) && trailing_numbers(rows) + 1 >= n) {
        bool spaced = false;
        for (const Record *row = rows; row < table->sample + table->sampled; row++) {
            spaced |= trailing_numbers(row) + 1 < row->used;
        }
        return spaced;
    }
    size_t named = 0;
    bool irregular = field_equal(rows[0].fields[0], rows[1].fields[0]);
    for (const Record *row = rows; row < table->sample + table->sampled; row++) {
        const bool wraps = continues(table, row);
        if (wraps ? trailing_numbers(row) < row->used
                  : trailing_numbers(row) + has_full_name(row) < (named < 5 ? named : 5)) {
            return false;
        }
        irregular |= wraps || (has_full_name(row) && row->used != n + 1) ||
                     trailing_numbers(row) + 1 < row->used ||
                     (row->used != rows->used && row->used != rows->used + named);
        named += !wraps;
    }
    return irregular && named <= n && (named + 1 < table->sampled || layout_step(table, 1) >= 0);
}

typedef struct RowBuffer {
    char *text;
    size_t capacity;
} RowBuffer;

// Joins the next row's lines in `row`, and leaves the first line of the one after it in `next`.
static bool join_row(Reading *reading, Record *next, RowBuffer *buffer, Line *row)
{
    *row = (Line){.number = next->line.number};
    do {
        if (!POOL_RESERVE(&reading->source.scratch, buffer->text, buffer->capacity,
                          row->length + next->line.length + 1 + TEXT_SLACK) ||
            row->length > LIMIT_LINE_BYTES) {
            return source_out_of_memory(&reading->source);
        }
        memcpy(buffer->text + row->length, next->line.text, next->line.length);
        row->length += next->line.length;
        buffer->text[row->length++] = ' ';
        memset(buffer->text + row->length, 0, TEXT_SLACK);
        if (!table_next(&reading->table, next)) {
            *next = (Record){0};
        }
    } while (next->used > 0 && continues(&reading->table, next));
    row->text = buffer->text;
    return !reading->source.failed;
}

// The name is whatever comes before the last `length` fields, which fill the columns from `first`.
static bool read_row(Reading *reading, const Record *record, size_t row, size_t first,
                     size_t length)
{
    WeightsFile *file = reading->file;
    const size_t line = record->line.number;
    const bool touching = record->used == length && has_full_name(record);
    // A name may end in a whole number, but in no more than that.
    const size_t numbers = trailing_numbers(record) - (trailing_numbers(record) == record->used);
    if ((record->used <= length && !touching) || numbers > length + 1 ||
        (numbers > length && !field_is_index(record->fields[record->used - numbers]))) {
        return source_fail(
            &reading->source, line,
            "the row has %zu values where %zu are expected; the file may be truncated", numbers,
            length);
    }
    const Field *values = record->fields + record->used - length;
    const Field name = field_trim(
        record->line.text,
        touching ? NAME_WIDTH : (size_t)(values[-1].text - record->line.text) + values[-1].length);
    bool ok = field_add_name(&reading->source, line, name, "row", &file->names, reading->pool);
    for (size_t i = 0; ok && i < length; i++) {
        const size_t cut = i == 0 && touching ? NAME_WIDTH : 0;
        ok = number_reader_read(&reading->values, line,
                                (Field){values[i].text + cut, values[i].length - cut},
                                &file->weights.dense[row * file->weights.n + first + i]);
    }
    return ok;
}

static bool phylip_read(Reading *reading)
{
    Source *source = &reading->source;
    Record next;
    Record record;
    uint64_t n = 0;
    const bool upper = is_upper(&reading->table);
    if (!table_next(&reading->table, &next) || next.used != 1 || !field_index(next.fields[0], &n)) {
        return source_fail(source, 0, "PHYLIP's matrix starts with the number of its rows");
    }
    if (!dense_make(reading, n, next.line.number) || !table_next(&reading->table, &next)) {
        return source_fail(source, 0, "no row follows the number of rows");
    }
    Splitter splitter = {.source = source, .separator = SEPARATOR_BLANKS};
    RowBuffer buffer = {0};
    size_t first_length = 0;
    size_t row = 0;
    for (Line line; next.used > 0 && row < n; row++) {
        if (!join_row(reading, &next, &buffer, &line) || !split_plainly(&splitter, line, &record)) {
            return false;
        }
        if (row == 0 && upper) {
            first_length = n - (trailing_numbers(&record) < n);
        } else if (row == 0) {
            // A triangle's first row has no value, or the 0.0 of the diagonal.
            const Field last = record_at(&record, record.used - 1);
            const bool diagonal =
                record.used > 1 && last.length > 1 && strspn(last.text, "0.") == last.length;
            first_length = record.used + has_full_name(&record) > n ? n : diagonal;
        }
        const size_t length = upper               ? first_length - row
                              : first_length == n ? n
                                                  : first_length + row;
        if (!read_row(reading, &record, row, upper ? n - length : 0, length)) {
            return false;
        }
    }
    if (row < n || next.used > 0) {
        return source_fail(source, source->line,
                           "there are %s rows than the %zu that the first line promises",
                           row < n ? "fewer" : "more", (size_t)n);
    }
    TEXT_FORMAT(reading->kind, "%s %zu x %zu PHYLIP matrix", format_article(n), (size_t)n,
                (size_t)n);
    return dense_finish(reading, NULL);
}

const WeightsFormat phylip_format = {.recognise = phylip_recognise, .read = phylip_read};
