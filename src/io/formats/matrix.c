// A dense matrix in text: whole or one triangle, with names or without.
#include <ctype.h>

#include "io/formats/weights_format.h"
#include "io/weights/annotations.h"
#include "io/weights/dense.h"
#include "io/weights/rows.h"

enum { MOST_FOOTERS = 8 };

// A full matrix is allocated at once, so that a hopeless one is refused at its first row.
static bool allocate(Reading *reading, const MatrixLayout *layout, Rows *rows)
{
    const TextTable *table = &reading->table;
    const Record *first = &table->sample[layout->first];
    const size_t count = table->sampled - layout->first;
    if (layout->step > 0) {
        return true;
    }
    // A list is taller than it is wide, or has the same name in many rows.
    if (layout->step == 0 && count > 3 && !layout->binned &&
        (count > layout->length + MOST_FOOTERS ||
         (layout->labelled &&
          2 * table_distinct(table, layout->first, layout->name_column) <= count))) {
        return count > layout->length
                   ? rows_refuse_shape(reading, 0, 0, layout->length)
                   : head_ask(table, &(TableHead){0}, "the rows' names repeat; " LIST_ADVICE);
    }
    if (table->complete && layout->length > TABLE_SAMPLE * 16) {
        return rows_refuse_shape(reading, first->line.number, count, layout->length);
    }
    if (!dense_make(reading, layout->length + (layout->step < 0), first->line.number)) {
        return false;
    }
    Weights *weights = &reading->file->weights;
    rows->values = weights->dense;
    rows->capacity = weights->n * weights->n;
    return true;
}

static bool square_full(Reading *reading, const MatrixLayout *layout, const Rows *rows)
{
    const size_t n = rows->count;
    const Record *header = &layout->header;
    if (rows->longest == n + 1 && header->used &&
        field_among(header->fields[header->used - 1], TOTAL_WORDS)) {
        return source_fail(&reading->source, header->line.number,
                           "the last column holds totals; remove it");
    }
    if (rows->longest > n) {
        return rows_refuse_shape(reading, reading->source.line, n, rows->longest);
    }
    // Separators at the ends of the rows made them longer than they are.
    for (size_t row = 1; row < n && layout->length > n; row++) {
        memmove(rows->values + row * n, rows->values + row * layout->length, n * sizeof(float));
    }
    reading->file->weights = (Weights){.n = n, .dense = rows->values};
    TEXT_FORMAT(reading->kind, "%s %zu x %zu matrix", format_article(n), n, n);
    return true;
}

static size_t header_names(const MatrixLayout *layout, size_t n)
{
    const Record *header = &layout->header;
    const bool corner = header->fields[0].length == 0 || (layout->labelled && header->used > n);
    return header->used - corner;
}

static bool square_triangle(Reading *reading, const MatrixLayout *layout, Rows *rows)
{
    const bool upper = layout->step < 0;
    const size_t longest = upper ? layout->length : layout->length + rows->count - 1;
    if (upper && rows->count < longest) {
        return source_fail(&reading->source, reading->source.line,
                           "the triangle ends after %zu of its %zu rows; the file may be truncated",
                           rows->count, longest);
    }
    const size_t names = layout->header.used ? header_names(layout, longest + 1) : 0;
    bool diagonal = rows->count == longest;
    if (diagonal && !layout->labelled) {
        diagonal = names == longest || names == longest + 1
                       ? names == longest
                       : layout_has_diagonal(&reading->table, reading->options, layout);
    }
    const size_t n = longest + !diagonal;
    if (reading->source.failed) {
        return false;
    }
    if (!POOL_RESERVE(reading->pool, rows->values, rows->capacity, n * n)) {
        return source_out_of_memory(&reading->source);
    }
    reading->file->weights = (Weights){.n = n, .dense = rows->values};
    dense_unpack(&reading->file->weights, (Triangle){upper, diagonal});
    TEXT_FORMAT(reading->kind, "the %s triangle of %s %zu x %zu matrix, %s its diagonal",
                upper ? "upper" : "lower", format_article(n), n, n, diagonal ? "with" : "without");
    return true;
}

// 0, 1, 2... or V1, V2, V3...: what a program writes when it has no names.
static bool is_default_names(const Names *names)
{
    const char *first = names_at(names, 0);
    const size_t stem = strcspn(first, "01");
    bool counting = first[stem] && !first[stem + 1];
    for (Vertex v = 0; counting && v < names->count; v++) {
        char expected[LIMIT_NAME_BYTES + FORMATTED_NUMBER_BYTES];
        TEXT_FORMAT(expected, "%.*s%u", (int)stem, first, v + (first[stem] == '1'));
        counting = strcmp(expected, names_at(names, v)) == 0;
    }
    return counting;
}

// R turns the column "1st place" into "X1st.place", and people change the letter case.
static bool is_mangled(const char *column, const char *row)
{
    column += *column == 'X' && *row != 'X' && *row != 'x';
    for (; *column && *row; column++, row++) {
        if (tolower((unsigned char)*column) != tolower((unsigned char)*row) &&
            (*column != '.' || isalnum((unsigned char)*row))) {
            return false;
        }
    }
    return !*column && !*row;
}

static bool permute_columns(Reading *reading, const Vertex *row_of_column)
{
    Weights *weights = &reading->file->weights;
    const size_t n = weights->n;
    float *copy = POOL_ARRAY(&reading->source.scratch, n, float);
    if (!copy) {
        return source_out_of_memory(&reading->source);
    }
    for (float *row = weights->dense; row < weights->dense + n * n; row += n) {
        memcpy(copy, row, n * sizeof *row);
        for (size_t column = 0; column < n; column++) {
            row[row_of_column[column]] = copy[column];
        }
    }
    source_note(&reading->source, "put the columns in the order of the rows");
    return true;
}

static bool reconcile_names(Reading *reading, const MatrixLayout *layout, const Names *columns)
{
    Names *rows = &reading->file->names;
    Vertex *row_of_column = POOL_ARRAY(&reading->source.scratch, rows->count, Vertex);
    if (!row_of_column) {
        return source_out_of_memory(&reading->source);
    }
    Vertex stranger = NO_VERTEX;
    bool moved = false;
    for (Vertex v = (Vertex)columns->count; v-- > 0;) {
        const char *name = names_at(columns, v);
        row_of_column[v] = names_find(rows, name);
        if (row_of_column[v] == NO_VERTEX && is_mangled(name, names_at(rows, v)) &&
            names_find(columns, names_at(rows, v)) == NO_VERTEX) {
            row_of_column[v] = v;
        }
        stranger = row_of_column[v] == NO_VERTEX ? v : stranger;
        moved |= row_of_column[v] != v;
    }
    if (stranger == NO_VERTEX && (!moved || layout->step == 0)) {
        return !moved || permute_columns(reading, row_of_column);
    }
    if (stranger == NO_VERTEX) {
        return source_fail(&reading->source, layout->header.line.number,
                           "a triangle's columns must be in the order of its rows");
    }
    const bool default_rows = is_default_names(rows);
    const bool default_columns = is_default_names(columns);
    // Default names on one side give way to real ones; bare numbers give way to either.
    if (default_rows && is_digit(*names_at(rows, 0)) &&
        !(default_columns && strchr("VX0", *names_at(columns, 0)))) {
        *rows = *columns;
        return true;
    }
    const char *first = names_at(columns, 0);
    return (default_columns && (is_digit(*first) || strchr("VX", *first))) ||
           source_fail(&reading->source, layout->header.line.number,
                       "the column '%s' has no row of that name (row %u is '%s'); if this line is "
                       "a title, give --skip %zu",
                       names_at(columns, stranger), stranger + 1, names_at(rows, stranger),
                       layout->header.line.number);
}

// A capital first, and then mostly small letters.
static bool may_be_sentence(const Record *record)
{
    size_t small = 0;
    for (size_t i = 1; i < record->used; i++) {
        small += !isupper((unsigned char)*record->fields[i].text);
    }
    return isupper((unsigned char)*record->line.text) && 2 * small >= record->used;
}

static bool name_vertices(Reading *reading, MatrixLayout *layout, const Rows *rows)
{
    WeightsFile *file = reading->file;
    const size_t n = file->weights.n;
    const Record *header = &layout->header;
    const size_t count = header->used ? header_names(layout, n) : 0;
    const bool prose = reading->values.separator == SEPARATOR_BLANKS && layout->step == 0;
    const bool titled = count + 1 < n || (count != n && prose && !layout->labelled);
    const bool headed = header->used && !titled;
    table_start_at(&reading->table, layout->first, headed && !layout->header_is_remark);
    file->names = rows->labels;
    reading->numbered = !headed && !layout->labelled;
    if (!headed) {
        return true;
    }
    if (count != n) {
        return source_fail(&reading->source, header->line.number,
                           "the header names %zu columns, but there %s %zu row%s%s", count,
                           n == 1 ? "is" : "are", n, text_plural(n),
                           count > n ? "; the file may be truncated" : "");
    }
    if (reading->values.separator == SEPARATOR_BLANKS && !layout->labelled &&
        !reading->source.skip_stated && may_be_sentence(header)) {
        return source_fail(
            &reading->source, header->line.number,
            "'%.*s' has a word for each column; give --skip %zu if it is a title, or "
            "--skip %zu if these are names",
            FIELD_SHOWN(header->line), header->line.number, header->line.number - 1);
    }
    Names columns = {0};
    for (size_t i = header->used - n; i < header->used; i++) {
        if (!field_add_name(&reading->source, header->line.number, header->fields[i], "column",
                            &columns, reading->pool)) {
            return false;
        }
    }
    if (!layout->labelled) {
        file->names = columns;
        return true;
    }
    return reconcile_names(reading, layout, &columns);
}

// Margins would be a vertex that is the best neighbour of every other.
static bool check_no_totals(Reading *reading)
{
    const WeightsFile *file = reading->file;
    const size_t last = file->weights.n - 1;
    if (reading->numbered || file->weights.n < 3) {
        return true;
    }
    const char *name = names_at(&file->names, (Vertex)last);
    double sum = 0;
    for (size_t column = 0; column < last; column++) {
        sum += isnan(file->weights.dense[column]) ? 0 : file->weights.dense[column];
    }
    return !field_among((Field){name, strlen(name)}, TOTAL_WORDS) ||
           !(fabs(sum - file->weights.dense[last]) < 0.02 * fabs(sum)) ||
           source_fail(&reading->source, reading->source.line,
                       "the row and column '%s' hold totals; remove them", name);
}

static bool matrix_read(Reading *reading)
{
    TextTable *table = &reading->table;
    MatrixLayout layout;
    Rows rows = {0};
    if (!(annotations_detect(table, &layout) || layout_detect(table, reading->options, &layout)) ||
        !allocate(reading, &layout, &rows)) {
        return false;
    }
    table->next = layout.first;
    number_reader_survey(&reading->values, table, layout.first, layout.labelled, NO_COLUMN);
    if (!rows_read(reading, &layout, &rows) ||
        !(layout.step ? square_triangle(reading, &layout, &rows)
                      : square_full(reading, &layout, &rows)) ||
        !name_vertices(reading, &layout, &rows) || !check_no_totals(reading)) {
        return false;
    }
    TEXT_APPEND(reading->kind, " (%s, %s names)", separator_name(reading->values.separator),
                reading->numbered ? "no" : "with");
    return dense_finish(reading, layout.step ? NULL : rows.lines);
}

const WeightsFormat matrix_format = {.read = matrix_read, .write = write_matrix};
