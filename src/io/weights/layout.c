#include "io/weights/layout.h"

#include <math.h>

enum { GLANCE = 24 };

// A row of values, perhaps after a name. A header of numbers passes too.
static bool is_numeric(const Record *record)
{
    if (record->used == 1) {
        return !field_is_text(record->fields[0]);
    }
    Record start = *record;
    start.used = start.used < 4 * GLANCE ? start.used : 4 * GLANCE;
    const FieldCounts tally = record_tally(&start, 1);
    return tally.texts == 0 || tally.numbers > tally.texts;
}

// A title may hold numbers, as "Table 1" does, but a much wider row follows it.
static bool is_title(const TextTable *table, size_t row)
{
    const Record *record = &table->sample[row];
    if (row + 1 == table->sampled || (record->used > 1 && !field_is_text(record->fields[0]))) {
        return false;
    }
    const Record *next = record + 1;
    // PHYLIP starts with the number of rows.
    if (next->count > record->count + 1 || (record->used == 1 && field_is_text(next->fields[0]))) {
        return true;
    }
    for (size_t later = row + 1; later < table->sampled && later < row + 5; later++) {
        if (table->sample[later].used > record->used + 1 && !is_numeric(&table->sample[later])) {
            return true;
        }
    }
    return false;
}

static bool could_be_name(Field field)
{
    return field_is_index(field) || field_is_text(field);
}

static bool could_be_header(const Record *record, size_t first_column)
{
    for (size_t i = first_column; i < record->used && i < 8 * GLANCE; i++) {
        for (size_t j = first_column; j < i; j++) {
            if (field_equal(record->fields[i], record->fields[j])) {
                return false;
            }
        }
        if (!could_be_name(record->fields[i])) {
            return false;
        }
    }
    return record->used > first_column;
}

// Whether the row and the column that meet at this cell agree, as in a symmetric matrix.
static bool mirrors(const TextTable *table, size_t row, size_t column)
{
    size_t compared = 0;
    size_t agreeing = 0;
    for (size_t i = 1; row + i < table->sampled && column + i < table->sample[row].count; i++) {
        Number across;
        Number down;
        const bool has_across =
            field_number(record_at(&table->sample[row], column + i), 0, &across);
        const bool has_down = field_number(record_at(&table->sample[row + i], column), 0, &down);
        compared++;
        agreeing += has_across == has_down &&
                    (!has_down || fabs(across.value - down.value) <= 1e-4 * fabs(down.value));
    }
    return 4 * agreeing >= 3 * compared;
}

static bool has_text_labels(const TextTable *table, size_t first)
{
    return 2 * table_tally(table, first, 0).texts > table->sampled - first;
}

static size_t widest(const TextTable *table, size_t first)
{
    size_t used = 0;
    for (size_t row = first; row < table->sampled; row++) {
        used = table->sample[row].used > used ? table->sample[row].used : used;
    }
    return used;
}

// Whether a row of numbers is really the names of the columns.
static bool is_numeric_header(const TextTable *table, size_t row)
{
    const Record *record = &table->sample[row];
    const size_t below = table->sampled - row - 1;
    if (below == 0) {
        return false;
    }
    const bool text_labels = has_text_labels(table, row + 1);
    const Field corner = record->fields[0];
    const FieldCounts labels = table_tally(table, row + 1, 0);
    if (corner.length == 0 &&
        (labels.numbers + labels.texts == below || table_distinct(table, row + 1, 0) == below)) {
        // Without names, an empty corner would be the start of an empty diagonal.
        return text_labels || !field_is_missing(record_at(record + 1, 1)) ||
               (could_be_header(record, 1) &&
                (record->used > 8 || table_counts_up(table, row, 1, false) ||
                 memchr(record[1].line.text, '.', record[1].line.length)));
    }
    if (field_is_text(corner) && !text_labels) {
        return could_be_header(record, 1)
                   ? labels.texts == 0 || !mirrors(table, row, 1)
                   : record->used > 3 && labels.texts == 0 && mirrors(table, row, 0);
    }
    if (layout_step(table, row + 1) == 0 && record->count + 1 == record[1].count && below > 1) {
        return could_be_header(record, 0); // R leaves out the corner
    }
    if (!could_be_header(record, text_labels) || mirrors(table, row, text_labels)) {
        return false;
    }
    return (record->used > 2 && !text_labels && table_counts_up(table, row, 0, false) &&
            table_has_empty_cells(table, row)) ||
           (mirrors(table, row + 1, text_labels) &&
            (!table->complete || below + text_labels == record->used));
}

static bool has_labels(const TextTable *table, const MatrixLayout *layout)
{
    const size_t first = layout->first;
    const size_t rows = table->sampled - first;
    const Record *header = &layout->header;
    if (has_text_labels(table, first) || (header->used && header->fields[0].length == 0)) {
        return true;
    }
    const FieldCounts tally = table_tally(table, first, 0);
    if (header->used && header->used + 1 == widest(table, first) &&
        (!table->complete || rows == header->used)) {
        return true;
    }
    if (table_distinct(table, first, 0) < rows) {
        return false;
    }
    if (header->used > 1 && field_equal(header->fields[1], table->sample[first].fields[0]) &&
        field_is_text(header->fields[0])) {
        return true;
    }
    return tally.indices + tally.texts == rows && layout_step(table, first) == 0 &&
           !mirrors(table, first, 0) && mirrors(table, first, 1) &&
           (!table->complete ||
            (rows + 1 >= widest(table, first) && rows < table->sample[first].count));
}

int layout_step(const TextTable *table, size_t first_row)
{
    size_t longer = 0;
    size_t shorter = 0;
    size_t steps = 0;
    for (size_t row = first_row + 1; row < table->sampled; row++, steps++) {
        longer += table->sample[row].count == table->sample[row - 1].count + 1;
        shorter += table->sample[row].count + 1 == table->sample[row - 1].count;
    }
    return 2 * longer > steps ? 1 : 2 * shorter > steps ? -1 : 0;
}

// A lower triangle that a spreadsheet has padded with empty cells.
static bool is_padded_lower(const TextTable *table, const MatrixLayout *layout)
{
    const size_t rows = table->sampled - layout->first;
    size_t exact = 0;
    for (size_t row = 0; row < rows; row++) {
        const size_t length = table->sample[layout->first + row].used - layout->labelled;
        if (length > row + 1) {
            return false;
        }
        exact += length == row + 1;
    }
    return rows > 1 && 4 * exact > 3 * rows;
}

// Only equal values are surely a diagonal. Heavy ones might be the band next to it.
static bool has_constant_edge(const TextTable *table, const MatrixLayout *layout)
{
    Field model = {"", 0};
    for (size_t row = 0; layout->first + row < table->sampled; row++) {
        const Field outer = record_at(&table->sample[layout->first + row],
                                      layout->labelled + (layout->step > 0 ? row : 0));
        if (!field_is_missing(outer)) {
            if (model.length && !field_equal(outer, model)) {
                return false;
            }
            model = outer;
        }
    }
    return true;
}

bool layout_has_diagonal(TextTable *table, const ReadOptions *options, const MatrixLayout *layout)
{
    if (options->diagonal != DIAGONAL_AUTO) {
        return options->diagonal == DIAGONAL_YES;
    }
    const Record *record = &table->sample[layout->first];
    return has_constant_edge(table, layout) ||
           source_fail(table->source, record->line.number,
                       "'%.*s' starts a triangle without names, and may or may not be on the "
                       "diagonal; give --diagonal yes or --diagonal no",
                       FIELD_SHOWN(record->fields[0]));
}

// A name with no values after it looks like a title. Takes back those that are rows.
static void reclaim_bare_rows(const TextTable *table, const ReadOptions *options,
                              MatrixLayout *layout)
{
    const Record *above = &table->sample[layout->first - 1];
    if (above->used != 1 || !field_is_text(above->fields[0])) {
        return;
    }
    if (layout->step > 0) {
        const bool diagonal = options->diagonal == DIAGONAL_AUTO
                                  ? has_constant_edge(table, layout)
                                  : options->diagonal == DIAGONAL_YES;
        layout->first -= !diagonal;
        layout->length -= !diagonal;
        return;
    }
    const Record *first = above + 1;
    for (size_t column = 1; layout->first > 0 && record_at(first, column).length == 0; column++) {
        above = &table->sample[layout->first - 1];
        if (above->used != 1 || above->count != first->count) {
            return;
        }
        layout->first--;
    }
}

// numpy.savetxt() writes its header as a comment. Between spaces, prose must be told from names.
static bool is_remark_header(TextTable *table, const MatrixLayout *layout, Record *remark)
{
    if (layout->step != 0 || !table_remark(table, remark)) {
        return false;
    }
    const size_t width = widest(table, layout->first);
    if (remark->used != width && remark->used + layout->labelled != width) {
        return false;
    }
    for (size_t i = 0; table->splitter.separator == SEPARATOR_BLANKS && i < remark->used; i++) {
        const Field word = remark->fields[i];
        if (width < GLANCE && word.length > 1 &&
            strspn(word.text, "abcdefghijklmnopqrstuvwxyz") == word.length) {
            return false;
        }
    }
    return could_be_header(remark, remark->fields[0].length == 0);
}

// Between spaces, a title may happen to have a word for each column. A blank line sets it off.
static bool is_set_off(const TextTable *table, size_t row)
{
    const Record *record = &table->sample[row];
    return table->splitter.separator == SEPARATOR_BLANKS && row + 2 < table->sampled &&
           record[1].line.number - record->line.number >
               record[2].line.number - record[1].line.number &&
           record_find_field(record, record[1].fields[0]) == NO_COLUMN;
}

static void find_header(const TextTable *table, MatrixLayout *layout)
{
    const size_t numeric = layout->first;
    size_t row = numeric;
    while (row > 0 && table->sample[row - 1].used == 1) {
        row--;
    }
    const size_t rows = table->sampled - numeric;
    const size_t width = widest(table, numeric);
    const bool lower = layout_step(table, numeric) > 0 || width <= rows;
    const size_t used = row > 0 ? table->sample[row - 1].used : 0;
    const bool fits = used > 1 && used + 2 >= width && (lower || used <= width + rows) &&
                      !is_set_off(table, row - 1);
    const bool numeric_header = is_numeric_header(table, numeric);
    const bool cornered = fits && table->sample[row - 1].fields[0].length == 0 &&
                          table->sample[numeric].fields[0].length > 0;
    if (cornered || (fits && !(numeric_header && could_be_header(&table->sample[numeric], 1)))) {
        layout->header = table->sample[row - 1];
        // Below its header, pandas may give the index's name a row.
        const Record *bare = &table->sample[row];
        const bool index_name = row < numeric && bare->count == 1 && bare[1].count > 2;
        layout->first = has_text_labels(table, row) || layout->header.fields[0].length == 0
                            ? row + index_name
                            : numeric;
    } else if (numeric_header) {
        layout->header = table->sample[layout->first++];
    }
}

static void measure_rows(const TextTable *table, MatrixLayout *layout)
{
    const Record *first = &table->sample[layout->first];
    layout->step = layout_step(table, layout->first);
    if (layout->step == 0 && !layout->header.used && is_padded_lower(table, layout)) {
        layout->step = 1;
    }
    if (layout->step > 0) {
        layout->length = first->used > layout->labelled;
    } else if (layout->step < 0) {
        const Record *last = &table->sample[table->sampled - 1];
        const bool trailing = first->used < first->count && last->used < last->count;
        layout->length = first->count - layout->labelled - trailing;
    } else {
        // The next two rows may outvote the first, so that it is the one reported.
        const bool outvoted = layout->first + 2 < table->sampled &&
                              first[1].count == first[2].count &&
                              (first->count < first[1].count || first->used > first[1].count);
        layout->length = first[outvoted].count - layout->labelled;
    }
}

// Fractions above a blank corner may be names, such as wavelengths. But if they run in no order and
// are of the same size as the cells, they may as well be the first row's values.
static bool may_be_first_row(const TextTable *table, const MatrixLayout *layout)
{
    const Record *header = &layout->header;
    if (header->used < 4 || header->fields[0].length > 0 || layout->first == 0 ||
        record_tally(header, 1).texts > 0 || could_be_header(header, 1) ||
        !mirrors(table, layout->first - 1, 0)) {
        return false;
    }
    double low = INFINITY;
    double high = -INFINITY;
    Number number;
    for (size_t row = layout->first; row < table->sampled; row++) {
        for (size_t column = 1; column < table->sample[row].used; column++) {
            if (field_number(table->sample[row].fields[column], 0, &number)) {
                low = fmin(low, number.value);
                high = fmax(high, number.value);
            }
        }
    }
    bool within = true;
    bool rising = true;
    double before = -INFINITY;
    for (size_t column = 1; column < header->used; column++) {
        if (field_number(header->fields[column], 0, &number)) {
            within = within && fabs(number.value - (low + high) / 2) <= high - low;
            rising = rising && number.value > before;
            before = number.value;
        }
    }
    return !rising && within;
}

bool layout_detect(TextTable *table, const ReadOptions *options, MatrixLayout *layout)
{
    *layout = (MatrixLayout){0};
    while (layout->first < table->sampled &&
           (!is_numeric(&table->sample[layout->first]) || is_title(table, layout->first))) {
        layout->first++;
    }
    if (layout->first == table->sampled) {
        const Record *last = &table->sample[table->sampled - 1];
        if (record_find(last, "y|n|yes|no|yea|nay") != NO_COLUMN) {
            return source_fail(table->source, last->line.number,
                               "these look like votes, which need --samples");
        }
        return table->sampled > 1
                   ? head_ask(table, &(TableHead){0}, "there is no row of numbers; " LIST_ADVICE)
                   : source_fail(table->source, last->line.number,
                                 "there is a header or a title, but no data");
    }
    find_header(table, layout);
    if (may_be_first_row(table, layout)) {
        return source_fail(table->source, layout->header.line.number,
                           "after a blank corner, these numbers may be names or values; fill the "
                           "corner with 0 if they are values, or with a word such as name");
    }
    layout->labelled = has_labels(table, layout);
    measure_rows(table, layout);
    if (!layout->header.used && layout->labelled && layout->first > 0) {
        reclaim_bare_rows(table, options, layout);
    }
    Record remark;
    if (!layout->header.used && layout->first == 0 && is_remark_header(table, layout, &remark)) {
        layout->header = remark;
        layout->header_is_remark = true;
    }
    return !table->source->failed;
}
