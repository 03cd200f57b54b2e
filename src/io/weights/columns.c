#include "io/weights/columns.h"

#include <ctype.h>

#include "io/weights/layout.h"

static const char weight_words[] = "weight|count|counts|value|w|score|combined_score|freq|"
                                   "similarity|distance|dist|dissimilarity|contacts|data|x|r2|"
                                   "correlation|strength";

// Whether the header names the two ends.
static bool find_ends(const Record *header, Columns *columns)
{
    // Words that could as well be the names of vertices count only in a short header.
    static const struct {
        const char *u, *v;
        bool anywhere;
    } ends[] = {
        {"source|src|from|fromnodeid", "target|dst|dest|destination|to|tonodeid", true},
        {"bin1_id", "bin2_id", true},
        {"snp_a", "snp_b", true},
        {"row", "col|column", false},
        {"sender|origin|ego|citing|bait|regulator|query",
         "receiver|recipient|destination|alter|cited|prey|target|subject", false},
        {"u", "v", false},
        {"i", "j", false},
    };
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const size_t u = record_find(header, ends[i].u);
        const size_t v = record_find(header, ends[i].v);
        if (u != NO_COLUMN && v != NO_COLUMN &&
            (ends[i].anywhere || (header->used <= 4 && u <= 1 && v == u + 1))) {
            columns->u = u;
            columns->v = v;
            return true;
        }
    }
    return false;
}

static bool recurs(const TextTable *table, size_t row, Field name)
{
    for (size_t later = row + 1; later < table->sampled; later++) {
        const Record *record = &table->sample[later];
        if (field_equal(name, record->fields[0]) || field_equal(name, record_at(record, 1))) {
            return true;
        }
    }
    return false;
}

// Such as gene1, gene2 above names that are not gene-something.
static bool is_numbered_header(const TextTable *table, size_t row)
{
    const Field a = table->sample[row].fields[0];
    const Field b = record_at(&table->sample[row], 1);
    if (a.length < 2 || a.length != b.length || row + 1 == table->sampled) {
        return false;
    }
    const size_t stem = a.length - 1;
    const Field next = table->sample[row + 1].fields[0];
    return memcmp(a.text, b.text, stem) == 0 && strchr("1aA", a.text[stem]) &&
           b.text[stem] == a.text[stem] + 1 && isalpha((unsigned char)*a.text) &&
           !(next.length > stem && memcmp(next.text, a.text, stem) == 0);
}

static bool is_mostly_numbers(const TextTable *table, size_t column)
{
    const FieldCounts tally = table_tally(table, table->sampled / 2, column);
    return tally.numbers > tally.texts;
}

// Whether a row is a title or a header, rather than an edge, however faulty.
static bool precedes_edges(const TextTable *table, size_t row, bool attributes)
{
    const Record *record = &table->sample[row];
    const Field first = record->fields[0];
    const Field second = record_at(record, 1);
    Columns ignored;
    if (first.length == 0 || record->used == 1) {
        return !field_is_index(first) || (row == 0 && table->width > 1);
    }
    if (field_is_number(first) && (field_is_number(second) || !is_mostly_numbers(table, 1))) {
        return false;
    }
    if (recurs(table, row, first) && (record->used == table->width || recurs(table, row, second))) {
        return false;
    }
    if (find_ends(record, &ignored) || (record->used != table->width && !attributes)) {
        return true;
    }
    if (table->width > 2 && is_mostly_numbers(table, 2) && !attributes) {
        return field_is_text(record_at(record, 2));
    }
    const FieldCounts firsts = table_tally(table, row + 1, 0);
    return (firsts.texts == 0 && firsts.numbers > 0 && !field_is_number(second)) ||
           (is_numbered_header(table, row) && !recurs(table, row, second));
}

static void read_header(const TextTable *table, Columns *columns)
{
    const Record *header = &columns->header;
    // R leaves the row names out of the header; pandas gives them an empty name.
    const bool short_header =
        header->used + 1 == table->width && table->width > 2 &&
        table_distinct(table, columns->first, 0) == table->sampled - columns->first &&
        is_mostly_numbers(table, 0);
    columns->named = find_ends(header, columns);
    if (!columns->named && header->used != table->width &&
        !(short_header && (table->width == 4 || *header->line.text == '"'))) {
        columns->header = (Record){0};
        return;
    }
    if (!columns->named && header->fields[0].length == 0) {
        columns->u = 1;
        columns->v = 2;
    }
    size_t weight = record_find(header, weight_words);
    weight = weight == columns->u || weight == columns->v ? NO_COLUMN : weight;
    columns->u += short_header;
    columns->v += short_header;
    columns->weight = weight == NO_COLUMN ? weight : weight + short_header;
    if (header->used + short_header > columns->width) {
        columns->width = header->used + short_header;
    }
}

Columns columns_detect(TextTable *table)
{
    Columns columns = {.v = 1, .weight = NO_COLUMN, .width = table->width};
    const Field third = record_at(&table->sample[table->sampled - 1], 2);
    columns.attributes = third.length > 0 && *third.text == '{';
    while (columns.first < table->sampled &&
           precedes_edges(table, columns.first, columns.attributes)) {
        columns.first++;
    }
    if (columns.first > 0) {
        columns.header = table->sample[columns.first - 1];
        read_header(table, &columns);
    } else if (table_remark(table, &columns.header) && columns.header.used == table->width &&
               find_ends(&columns.header, &columns)) {
        read_header(table, &columns);
    } else {
        columns.header = (Record){0};
    }
    const size_t after = (columns.u > columns.v ? columns.u : columns.v) + 1;
    // Beside named ends, a column of words, such as Gephi's Type, is no weight.
    if (columns.weight == NO_COLUMN && columns.width > after &&
        (!columns.named || is_mostly_numbers(table, after)) &&
        !(columns.header.used &&
          field_among(record_at(&columns.header, after), "id|key|time|timestamp|date|year"))) {
        columns.weight = after;
    }
    // Any weight in the sample shows that the others are wanting.
    for (size_t row = columns.first; !columns.named && row < table->sampled; row++) {
        if (columns.width == after && table->sample[row].count == after + 1 &&
            table->sample[columns.first].count > after && table->sample[row].used > after) {
            columns.weight = columns.width++;
        }
    }
    return columns;
}

// cooler dump with -b: sorted bins, a count and a balanced value.
static bool is_balanced_dump(const TextTable *table, size_t first)
{
    const size_t rows = table->sampled - first;
    uint64_t previous = 0;
    for (size_t row = first; row < table->sampled; row++) {
        uint64_t u = 0;
        uint64_t v = 0;
        if (!field_index(table->sample[row].fields[0], &u) ||
            !field_index(record_at(&table->sample[row], 1), &v) || u > v || u < previous) {
            return false;
        }
        previous = u;
    }
    return rows > 5 && table_distinct(table, first, 0) < rows &&
           table_tally(table, first, 3).indices < rows;
}

static bool is_triangle(const TextTable *table)
{
    const size_t from = table->sampled > 3 ? (table->sampled - 2) / 2 : 0;
    return layout_step(table, from) != 0 &&
           (table->sampled > 2 || field_is_number(table->sample[0].fields[0]));
}

// Rows of a matrix that was printed for the eye, as by R or in Markdown, split at a stray comma or
// space into two "names".
static bool is_printed_matrix(const TextTable *table, Field second)
{
    size_t numbers = 0;
    for (size_t i = 1; i < second.length; i++) {
        numbers += strchr(" |", second.text[i - 1]) && is_digit(second.text[i]);
    }
    return table->width == 2 && numbers >= 4 && (numbers >= 12 || numbers + 3 >= table->sampled);
}

// As in HOMER's matrices.
static bool is_named_twice(const TextTable *table, size_t first)
{
    for (size_t row = first; row < table->sampled; row++) {
        if (!field_equal(table->sample[row].fields[0], record_at(&table->sample[row], 1))) {
            return false;
        }
    }
    return table->width > 4;
}

static bool check_named_ends(TextTable *table, const Columns *columns)
{
    const Record *last = &table->sample[table->sampled - 1];
    const size_t line = table->sample[columns->first].line.number;
    if (is_printed_matrix(table, record_at(last, 1))) {
        return source_fail(table->source, line,
                           "this looks like a matrix that was printed for reading; "
                           "save it as CSV, or give --format edges if it is an edge list");
    }
    return !is_named_twice(table, columns->first) ||
           source_fail(table->source, line,
                       "each row has its name twice; remove the first column, as with cut -f 2-");
}

bool columns_are_list(TextTable *table)
{
    const Columns columns = columns_detect(table);
    const size_t rows = table->sampled - columns.first;
    if (columns.named || (columns.attributes && rows > 0)) {
        return true;
    }
    if (rows == 0 || table->width <= columns.v || is_triangle(table)) {
        return false;
    }
    const FieldCounts u = table_tally(table, columns.first, columns.u);
    const FieldCounts v = table_tally(table, columns.first, columns.v);
    const bool narrow = table->width <= columns.v + 2;
    if (2 * v.texts > rows) {
        return (narrow || (is_mostly_numbers(table, columns.v + 1) && u.texts > 0)) &&
               check_named_ends(table, &columns);
    }
    if (!narrow) {
        return table->width == 4 && is_balanced_dump(table, columns.first);
    }
    const bool indexed = columns.u > 0;
    const bool may_be_square = table->complete && rows + indexed == table->width;
    const size_t fractions = u.numbers - u.indices + v.numbers - v.indices;
    const bool labelled = v.texts == 0 && (u.texts == rows || (indexed && may_be_square));
    if (labelled || 2 * fractions >= rows ||
        (may_be_square && u.indices + v.indices + u.texts + v.texts < 2 * rows)) {
        return false;
    }
    if (may_be_square && u.texts + v.texts == 0) {
        return source_fail(table->source, table->sample[columns.first].line.number,
                           "these %zu rows could be a %zu x %zu matrix or an edge list; give "
                           "--format matrix or --format edges",
                           rows, rows, rows);
    }
    return true;
}
