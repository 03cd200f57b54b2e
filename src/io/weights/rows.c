// Plain rows are parsed straight from the source's block, in parallel. Any other row, and so every
// message, goes field by field through the table.
#include "io/weights/rows.h"

#include <float.h>

enum { MOST_BATCH = 256, LINES_IN_BLOCK = 16, LARGEST_BLOCK = 16 << 20, WORTH_THREADS = 1 << 17 };

static size_t row_length(const MatrixLayout *layout, size_t row)
{
    return layout->step < 0 ? layout->length - row : layout->length + (size_t)layout->step * row;
}

static size_t row_offset(const MatrixLayout *layout, size_t row)
{
    const size_t bend = row * (row - 1) / 2;
    return row * layout->length + (layout->step > 0 ? bend : 0) - (layout->step < 0 ? bend : 0);
}

static size_t most_rows(const MatrixLayout *layout)
{
    return layout->step > 0 ? LIMIT_DENSE_VERTICES : layout->length + (layout->step < 0);
}

bool rows_refuse_shape(Reading *reading, size_t line, size_t count, size_t columns)
{
    const size_t rows = count ? count : columns;
    char shape[128];
    TEXT_FORMAT(shape, "the table is not square: it has %s%zu row%s of %zu value%s",
                count ? "" : "more than ", rows, text_plural(rows), columns, text_plural(columns));
    const char *const others = "a table of objects by features needs --table, and votes --samples";
    if (count > 0) {
        return source_fail(&reading->source, line, "%s, so it may be truncated (%s)", shape,
                           others);
    }
    return head_ask(&reading->table, &(TableHead){0}, "%s; %s; " LIST_ADVICE, shape, others);
}

static bool make_room(Reading *reading, const MatrixLayout *layout, Rows *rows, size_t count)
{
    Source *source = &reading->source;
    const size_t needed = row_offset(layout, count) + (layout->step > 0);
    if (needed > rows->capacity &&
        !source_afford(source, (double)(count * count * sizeof(float)), "the matrix")) {
        return false;
    }
    return (POOL_RESERVE(reading->pool, rows->values, rows->capacity, needed) &&
            POOL_RESERVE(&source->scratch, rows->lines, rows->line_capacity, count)) ||
           source_out_of_memory(source);
}

static bool add_label(Reading *reading, const MatrixLayout *layout, Rows *rows,
                      const Record *record)
{
    return layout->binned ? bins_add(&reading->source, record, &rows->labels, reading->pool)
                          : field_add_name(&reading->source, record->line.number,
                                           record_at(record, layout->name_column), "row",
                                           &rows->labels, reading->pool);
}

static bool add_row(Reading *reading, const MatrixLayout *layout, Rows *rows, const Record *record)
{
    const size_t line = record->line.number;
    if (rows->count == most_rows(layout)) {
        const bool footer =
            record_tally(record, 1).numbers == 0 || field_among(record->fields[0], TOTAL_WORDS);
        return footer ? table_refuse_footer(&reading->table, record)
               : layout->step > 0
                   ? source_fail(&reading->source, line,
                                 "the triangle is past the limit of %d rows", LIMIT_DENSE_VERTICES)
                   : rows_refuse_shape(reading, line, 0, layout->length);
    }
    const size_t length = row_length(layout, rows->count);
    const size_t fields = layout->value_columns ? layout->width : length + layout->labelled;
    // The first row may have been alone in ending with a separator.
    const bool spare = layout->step == 0 && rows->longest + 1 == length;
    if (!table_check_width(&reading->table, record, fields - spare, fields) ||
        !make_room(reading, layout, rows, rows->count + 1) ||
        (layout->labelled && !add_label(reading, layout, rows, record))) {
        return false;
    }
    float *values = rows->values + row_offset(layout, rows->count);
    for (size_t i = 0; i < length; i++) {
        const size_t column =
            layout->value_columns ? layout->value_columns[i] : i + layout->labelled;
        if (!number_reader_read(&reading->values, line, record_at(record, column), &values[i])) {
            return false;
        }
    }
    if (record->used > rows->longest + fields - length) {
        rows->longest = record->used - (fields - length);
    }
    rows->lines[rows->count++] = line;
    return true;
}

// Without names, a row of separators alone is a vertex with no data only if its column is empty.
static bool add_hollow_rows(Reading *reading, const MatrixLayout *layout, Rows *rows, size_t count,
                            size_t most)
{
    const Record *first = &reading->table.sample[layout->first];
    for (size_t i = 0; i < count && rows->count < most && !layout->labelled && !layout->step; i++) {
        const size_t column = rows->count;
        if (!field_is_missing(record_at(first, column)) && i + column + 1 != rows->longest) {
            break;
        }
        if (!make_room(reading, layout, rows, rows->count + 1)) {
            return false;
        }
        for (size_t j = 0; j < layout->length; j++) {
            rows->values[rows->count * layout->length + j] = NAN;
        }
        rows->lines[rows->count++] = 0;
    }
    return true;
}

static inline const char *skip_blanks(const char *at, char other)
{
    while (*at == ' ' || *at == other) {
        at++;
    }
    return at;
}

// The end of a missing value, or NULL if it is something else.
static const char *scan_missing(const char *at, const char *end, char separator)
{
    const char *stop = at;
    while (stop < end && *stop != separator && stop - at < 8) {
        stop++;
    }
    const bool empty_allowed = separator != SEPARATOR_BLANKS;
    return field_is_missing((Field){at, (size_t)(stop - at)}) && (stop > at || empty_allowed)
               ? stop
               : NULL;
}

static inline bool is_four_digits(const char *at, char separator)
{
    unsigned fitting = 0; // counted, as branches would be mispredicted
    for (size_t i = 0; i < 8; i += 2) {
        fitting += (unsigned)is_digit(at[i]) + (unsigned)(at[i + 1] == separator);
    }
    return fitting == 8;
}

// Counts, with no sign or decimals, from the start of a row. Returns how many it took.
static inline size_t parse_counts(const char **text, char separator, float *values, size_t most)
{
    const char *at = *text;
    size_t taken = 0;
    while (taken < most) {
        // Four digits, each alone, are the commonest thing in a sparse matrix.
        if (taken + 4 <= most && is_four_digits(at, separator)) {
            for (size_t i = 0; i < 4; i++, at += 2) {
                values[taken++] = (float)(*at - '0');
            }
            continue;
        }
        uint64_t count = 0;
        const unsigned digits = number_digits(at, &count);
        if (digits == 0 || at[digits] != separator) {
            break;
        }
        values[taken++] = (float)(int32_t)count;
        at += digits + 1;
    }
    *text = at;
    return taken;
}

// Returns how many values the row has up to the last that is there, or NO_COLUMN if the row is
// anything but plain.
static size_t parse_plain(const NumberReader *style, Line line, float *values, size_t length)
{
    const char separator = style->separator;
    const char mark = style->mark == separator ? NO_MARK : style->mark;
    const bool runs = separator == SEPARATOR_BLANKS;
    const char blank = runs ? '\t' : ' ';
    const double scale = style->scale;
    const char *end = line.text + line.length;
    const char *at = line.text;
    size_t used = scale == 1 && length > 0 ? parse_counts(&at, separator, values, length - 1) : 0;
    for (size_t i = used; i < length; i++) {
        at = skip_blanks(at, blank);
        double value = 0;
        const char *stop = number_scan(at, mark, &value);
        if (stop) {
            values[i] = (float)(value * scale);
            if (fabsf(values[i]) < FLT_MIN && value != 0) {
                return NO_COLUMN;
            }
        } else if ((stop = scan_missing(at, end, separator)) != NULL) {
            values[i] = NAN;
        } else {
            return NO_COLUMN;
        }
        used = stop > at ? i + 1 : used;
        if (*stop != separator && !(runs && *stop == '\t') && (stop != end || i + 1 < length)) {
            return NO_COLUMN;
        }
        at = stop + (stop < end);
    }
    while (at < end && (*at == separator || *at == ' ')) {
        at++;
    }
    return at >= end && used > 0 ? used : NO_COLUMN;
}

// Moves the start of `rest` past the row's name. False if that takes more than a glance.
static bool cut_label(char separator, Line *rest, Line *label)
{
    const char *end = rest->text + rest->length;
    const char *start = skip_blanks(rest->text, ' ');
    const char *stop = start;
    if (*start == '"') {
        stop = memchr(start + 1, '"', (size_t)(end - start - 1));
        start++;
    } else if (*start != '#' && *start != '%') {
        stop = memchr(start, separator, (size_t)(end - start));
    }
    if (!stop || stop == start || memchr(start, '\t', (size_t)(stop - start))) {
        return false;
    }
    *label = (Line){start, (size_t)(stop - start), rest->number};
    stop += *stop == '"';
    *rest = (Line){stop + 1, (size_t)(end - stop - 1), rest->number};
    return stop < end && *stop == separator;
}

// Returns how many of the next `most` lines it took.
static size_t add_plain_rows(Reading *reading, const MatrixLayout *layout, Rows *rows, size_t most)
{
    Source *source = &reading->source;
    Line lines[MOST_BATCH];
    Line labels[MOST_BATCH];
    size_t used[MOST_BATCH];
    const size_t room = most_rows(layout) - rows->count;
    const size_t count = source_peek(source, lines, most < room ? most : room);
    if (count == 0 || !make_room(reading, layout, rows, rows->count + count)) {
        return 0;
    }
    const size_t wanted = lines[0].length * LINES_IN_BLOCK;
    if (wanted > source->block && wanted <= LARGEST_BLOCK) {
        source->block = wanted;
    }
#pragma omp parallel for schedule(dynamic) if (count * lines[0].length > WORTH_THREADS)
    for (size_t i = 0; i < count; i++) {
        const size_t row = rows->count + i;
        Line rest = lines[i];
        used[i] = layout->labelled && !cut_label(reading->values.separator, &rest, &labels[i])
                      ? NO_COLUMN
                      : parse_plain(&reading->values, rest, rows->values + row_offset(layout, row),
                                    row_length(layout, row));
    }
    size_t taken = 0;
    for (; taken < count && used[taken] != NO_COLUMN; taken++) {
        if (layout->labelled &&
            !field_add_name(source, lines[taken].number,
                            field_trim(labels[taken].text, labels[taken].length), "row",
                            &rows->labels, reading->pool)) {
            break;
        }
        rows->longest = used[taken] > rows->longest ? used[taken] : rows->longest;
        rows->lines[rows->count++] = lines[taken].number;
        source_pass(source, lines[taken]);
    }
    return taken;
}

bool rows_read(Reading *reading, const MatrixLayout *layout, Rows *rows)
{
    TextTable *table = &reading->table;
    size_t batch = 1;
    for (;;) {
        // Batches grow while they succeed, so a file of odd rows wastes little work.
        if (!layout->value_columns && table_is_drained(table) &&
            add_plain_rows(reading, layout, rows, batch) > 0) {
            batch = batch < MOST_BATCH ? 2 * batch : batch;
            continue;
        }
        batch = 1;
        Record record;
        if (!table_next(table, &record)) {
            // Spreadsheets leave such rows at the end, so it takes evidence to keep them there.
            const bool expected = layout->header.used == layout->length ||
                                  table_has_empty_cells(table, layout->first);
            return !reading->source.failed &&
                   add_hollow_rows(reading, layout, rows, table->hollow_after,
                                   expected ? layout->length : rows->longest);
        }
        if (!add_hollow_rows(reading, layout, rows, record.hollow_before, layout->length) ||
            !add_row(reading, layout, rows, &record)) {
            return false;
        }
    }
}
