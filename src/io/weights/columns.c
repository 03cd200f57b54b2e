#include "io/weights/columns.h"

#include "io/weights/attributes.h"

enum { MOST_TITLES = 16, WIDEST_LIST = 32 };

#define DISTANCE_WORDS \
    "distance|distances|dist|dissimilarity|km|miles|metres|meters|rf|recombination_fraction|cost|" \
    "length|rmsd|evalue|e_value|pvalue|p_value"

// The headings of the two ends. Words that could as well name vertices count only in a short
// header.
static const struct {
    const char *u, *v;
    size_t widest;
} end_words[] = {
    {"source|src|from|fromnodeid", "target|dst|dest|destination|to|tonodeid", WIDEST_LIST},
    {"bin1_id|snp_a|id_a|id1|iid1|node1|gene1|protein1|marker1|snp1",
     "bin2_id|snp_b|id_b|id2|iid2|node2|gene2|protein2|marker2|snp2", WIDEST_LIST},
    {"start1|pos1|pos_a|bp_a", "start2|pos2|pos_b|bp_b", WIDEST_LIST},
    {"row", "col|column", 4},
    {"sender|origin", "receiver|recipient|destination", 4},
    {"u|i", "v|j", 4},
};

// For each end: the headings of a position, of its chromosome, and of the end of its bin.
static const char *const genome_words[2][3] = {
    {"start1|pos1|pos_a|bp_a", "chrom1|chr1|chrom_a|chr_a|chrom|chr", "end1"},
    {"start2|pos2|pos_b|bp_b", "chrom2|chr2|chrom_b|chr_b|chrom|chr", "end2"}};

// The first line that any heading matches names the weight, if only one does.
static const char *const weight_words[] = {
    "weight|weights", "count|counts",
    "value|score|combined_score|similarity|contacts|correlation|strength|r|r2|r^2|phased_r|"
    "phased_r2|unphased_r|unphased_r2|" DISTANCE_WORDS};
static const char never_weights[] = "id|key|t|time|timestamp|datetime|date|year";

bool columns_names_distance(Field heading)
{
    // As in "Distance (km)" and "genetic_dist".
    return field_among(heading, DISTANCE_WORDS) ||
           memmem(heading.text, heading.length, "dist", 4) ||
           memmem(heading.text, heading.length, "Dist", 4);
}

static bool recurs(const TextTable *table, size_t row, Field name)
{
    return name.length > 0 && table_holds(table, row + 1, 2, name);
}

// Whether the row names two ends. Vertices that have such words for names occur in other rows too.
static bool find_ends(const TextTable *table, const Record *header, size_t ends[2])
{
    for (size_t i = 0; i < COUNT_OF(end_words); i++) {
        ends[0] = record_find(header, end_words[i].u);
        ends[1] = record_find(header, end_words[i].v);
        bool found = ends[0] != NO_COLUMN && ends[1] != NO_COLUMN &&
                     header->used <= end_words[i].widest && record_tally(header, 0).numbers == 0;
        for (const Record *row = table->sample; found && row < table->sample + table->sampled;
             row++) {
            found = line_equal(row->line, header->line) ||
                    (record_find_field(row, header->fields[ends[0]]) > 1 &&
                     record_find_field(row, header->fields[ends[1]]) > 1) ||
                    (row->line.number < header->line.number && row->used != header->used);
        }
        if (found) {
            return true;
        }
    }
    return false;
}

static bool holds_numbers(const TextTable *table, size_t column)
{
    const FieldCounts tally = table_tally(table, table->sampled / 2, column);
    return tally.numbers > tally.texts;
}

// Whether a row is a title or a header, rather than an edge, however faulty.
static bool is_above_edges(const TextTable *table, size_t row, bool attributes)
{
    const Record *record = &table->sample[row];
    const Field first = record->fields[0];
    const Field second = record_at(record, 1);
    if (first.length == 0 || record->used == 1) {
        return !field_is_index(first) || (row == 0 && table->width > 1);
    }
    if (field_is_number(first) && (field_is_number(second) || !holds_numbers(table, 1))) {
        // pandas heads unnamed columns 0, 1, 2.
        return *first.text == '0' && row + 1 < table->sampled && field_among(second, "1") &&
               table_tally(table, row + 1, 0).numbers + table_tally(table, row + 1, 1).numbers == 0;
    }
    if (recurs(table, row, first) && (record->used == table->width || recurs(table, row, second))) {
        return false;
    }
    bool unlike = attributes ? *record_at(record, 2).text != '{' : record->used != table->width;
    for (size_t column = 0; column < record->used && column < WIDEST_LIST; column++) {
        const FieldCounts below = table_tally(table, row + 1, column);
        unlike |=
            field_is_text(record->fields[column]) &&
            (column < 2 ? below.texts == 0 && below.numbers > 0 : holds_numbers(table, column));
    }
    return unlike;
}

// "n m" or "n n m", above no id greater than n. Only the whole file can confirm it.
static bool may_be_size_line(const TextTable *table)
{
    const Record *record = &table->sample[0];
    uint64_t n = 0;
    bool fits = table->sampled > 3 && record_tally(record, 0).indices == record->used &&
                field_index(record->fields[0], &n) && n > 2 &&
                (record->used == 2 ||
                 (record->used == 3 && field_equal(record->fields[0], record->fields[1])));
    for (size_t i = 2; fits && i < 2 * table->sampled; i++) {
        uint64_t id = 0;
        fits = !field_index(record_at(&table->sample[i / 2], i % 2), &id) || id <= n;
    }
    return fits;
}

// Finds the first row of edges, and any header. Returns whether that names the ends.
static bool find_head(TextTable *table, Columns *columns, size_t ends[2])
{
    for (size_t row = 0; row < table->sampled && row < MOST_TITLES; row++) {
        if (find_ends(table, &table->sample[row], ends)) {
            columns->head = head_make(table, row + 1, &table->sample[row]);
            return true;
        }
    }
    columns->size_line = !table->source->skip_stated && may_be_size_line(table);
    size_t first = columns->size_line;
    while (first < table->sampled && is_above_edges(table, first, columns->attributes)) {
        first++;
    }
    Record remark = {0};
    const bool titled = first > (size_t)columns->size_line;
    const bool named = !titled && table_remark(table, &remark) && find_ends(table, &remark, ends);
    const Record *header = titled ? &table->sample[first - 1] : named ? &remark : NULL;
    columns->head = head_make(table, first, header);
    // Between spaces, a short header must be quoted as R does it, or it may be a title.
    const bool fits = header && first < table->sampled &&
                      (columns->head.shift ? table_counts_up(table, first, 0, true) &&
                                                 (table->width == 4 || *header->line.text == '"')
                                           : header->used == table->width);
    columns->head = fits ? columns->head : head_make(table, first, NULL);
    return fits && named;
}

// `cooler dump` with -b or --annotate: pixels in ascending order, a count, and then nothing or
// fractions. Those of -b rise and fall with the count.
static bool is_balanced_dump(const TextTable *table)
{
    Number cells[TABLE_SAMPLE][4] = {{{0}}};
    size_t trends[2] = {
        0}; // pairs of rows whose last two columns differ the opposite or the same way
    for (size_t row = 0; row < table->sampled; row++) {
        const Record *record = &table->sample[row];
        const Number *now = cells[row];
        const Number *before = cells[row - (row > 0)];
        for (size_t i = 0; i < 4; i++) {
            field_number(record_at(record, i), 0, &cells[row][i]);
        }
        const FieldCounts tally = record_tally(record, 0);
        if (record->count < 4 || record->count > 6 || tally.indices < 3 || tally.texts > 0 ||
            (now[0].value <= now[1].value && now[0].value < before[0].value) ||
            (row > 0 && now[0].value == before[0].value && now[1].value <= before[1].value)) {
            return false;
        }
        for (size_t other = 0; other < row; other++) {
            const double trend =
                (now[2].value - cells[other][2].value) * (now[3].value - cells[other][3].value);
            trends[trend > 0] += trend != 0 && now[3].value != 0 && cells[other][3].value != 0;
        }
    }
    return (cells[0][0].value == cells[0][1].value || 2 * trends[0] <= trends[1]) &&
           table->sampled > 5 && 2 * table_distinct(table, 0, 0) <= table->sampled &&
           table_distinct(table, 0, 2) > 2 && 2 * table_tally(table, 0, 3).indices < table->sampled;
}

// `cooler dump --join`, or BEDPE. Chromosomes may be numbers, but a matrix is no taller than wide.
static bool is_joined_dump(const TextTable *table, size_t first)
{
    size_t fitting = 0;
    for (size_t i = 2 * first; i < 2 * table->sampled; i++) {
        const size_t column = 3 * (i % 2);
        uint64_t start = 0;
        uint64_t end = 0;
        fitting += bins_span(&table->sample[i / 2], (BinColumns){column, column + 1, column + 2},
                             &start, &end) &&
                   start < end;
    }
    const size_t rows = table->sampled - first;
    return table->width > 6 && table->width <= WIDEST_LIST && 4 * fitting > 7 * rows &&
           (rows > table->width + 1 || table_tally(table, first, 3).texts > 0);
}

// Formats whose header is often left out, or that have none.
static bool match_known_format(const TextTable *table, Columns *columns)
{
    const Record *last = &table->sample[table->sampled - 1];
    if (is_joined_dump(table, columns->head.first)) {
        columns->ends[0] = (BinColumns){0, 1, 2};
        columns->ends[1] = (BinColumns){3, 4, 5};
        // BEDPE has a name before its score.
        columns->weight = !holds_numbers(table, 6) && holds_numbers(table, 7) ? 7 : 6;
    } else if (columns->size_line && table->width == 4 && table->sample[0].used == 2) {
        // The two-point estimates that MDSMap takes: a recombination fraction and a LOD score.
        columns->heading = (Field){"recombination_fraction", strlen("recombination_fraction")};
        columns->weight = 2;
    } else if (columns->head.first == 0 && is_balanced_dump(table)) {
        columns->weight = 2;
    } else {
        return false;
    }
    columns->width = last->count > columns->width ? last->count : columns->width;
    return true;
}

// The columns of an end that is in `column`: a position needs its chromosome.
static BinColumns complete_end(const TableHead *head, size_t column)
{
    for (size_t i = 0; i < 2; i++) {
        const size_t chromosome = head_find(head, genome_words[i][1]);
        if (field_among(head_at(head, column), genome_words[i][0]) && chromosome != NO_COLUMN) {
            return (BinColumns){chromosome, column, head_find(head, genome_words[i][2])};
        }
    }
    return (BinColumns){NO_COLUMN, column, NO_COLUMN};
}

bool columns_is_used(const Columns *columns, size_t column)
{
    const BinColumns *ends = columns->ends;
    return column == columns->weight || column == ends[0].chromosome || column == ends[0].start ||
           column == ends[0].end || column == ends[1].chromosome || column == ends[1].start ||
           column == ends[1].end;
}

// By its heading; or else it is the one column left, and there is none if no numbers are left.
static void find_weight(const TextTable *table, Columns *columns)
{
    const TableHead *head = &columns->head;
    for (size_t i = 0; i <= COUNT_OF(weight_words) && columns->weight == NO_COLUMN; i++) {
        const bool by_heading = i < COUNT_OF(weight_words);
        size_t weight = NO_COLUMN;
        size_t found = 0;
        size_t left = 0;
        // Before the ends, a column without a heading numbers the rows.
        for (size_t column = head->header.used && head_at(head, 0).length == 0;
             column < columns->width && column < WIDEST_LIST; column++) {
            const Field heading = head_at(head, column);
            left += !columns_is_used(columns, column);
            if (!columns_is_used(columns, column) &&
                (by_heading ? field_among(heading, weight_words[i])
                            : !field_among(heading, never_weights) &&
                                  (!columns->stated || holds_numbers(table, column)))) {
                weight = column;
                found++;
            }
        }
        columns->weight = weight;
        if (found > 1 || (found == 1 && left > 1 && !by_heading)) {
            columns->doubt = columns->stated ? "nothing says which column is the weight" : NULL;
        }
    }
}

static bool take_stated(TextTable *table, const char *list, Columns *columns)
{
    Record items;
    size_t chosen[3] = {0, 0, NO_COLUMN};
    if (!table_split_option(table->source, list, &items) || items.count < 2 || items.count > 3) {
        return source_fail(table->source, 0, "give " COLUMNS_ADVICE);
    }
    // Among NetworkX's attributes, the weight may be named by its key.
    columns->attributes &= items.count == 3;
    const bool keyed = columns->attributes && !field_is_index(items.fields[2]);
    if (!head_choose(table, &columns->head, items.fields, items.count - keyed, chosen)) {
        return false;
    }
    columns->heading = keyed ? items.fields[2] : columns->heading;
    columns->weight = keyed ? 2 : chosen[2];
    const BinColumns ends[] = {complete_end(&columns->head, chosen[0]),
                               complete_end(&columns->head, chosen[1])};
    // A dump without a header keeps its bins, if their starts are what was chosen.
    if (columns->ends[0].start != chosen[0] || columns->ends[1].start != chosen[1] ||
        columns->ends[0].chromosome == NO_COLUMN) {
        memcpy(columns->ends, ends, sizeof ends);
    }
    const size_t headed = columns->head.header.used + columns->head.shift;
    columns->width = headed > 0 ? headed : columns->width;
    columns->stated = true;
    columns->doubt = NULL;
    return true;
}

bool columns_find(Reading *reading, Columns *columns)
{
    TextTable *table = &reading->table;
    const Field third = record_at(&table->sample[table->sampled - 1], 2);
    *columns = (Columns){.weight = NO_COLUMN, .attributes = *third.text == '{'};
    const TableHead *head = &columns->head;
    size_t ends[2];
    columns->stated = find_head(table, columns, ends);
    for (size_t i = 0; i < 2; i++) {
        const size_t after_index = i + (head->header.used && head_at(head, 0).length == 0);
        columns->ends[i] =
            complete_end(head, columns->stated ? ends[i] + head->shift : after_index);
    }
    columns->width = head->header.used ? head->header.used + head->shift : table->width;
    // A weight in any row of the sample shows that the empty ones are missing.
    for (size_t row = head->first; !head->header.used && row < table->sampled; row++) {
        columns->width += columns->width == 2 && table->sample[row].used == 3 &&
                          table->sample[head->first].count > 2;
    }
    if (columns->attributes) {
        columns->weight = 2;
        columns->stated = true;
        columns->doubt = attributes_choose(table, head->first, &columns->heading);
    } else if (!columns->stated && match_known_format(table, columns)) {
        columns->stated = true;
    } else {
        find_weight(table, columns);
    }
    const char *list = reading->options->columns;
    if (list && *list && !take_stated(table, list, columns)) {
        return false;
    }
    columns->heading = columns->heading.length ? columns->heading : head_at(head, columns->weight);
    const size_t widest =
        table->sample[table->sampled - 1].count + table->width + head->header.count + 3;
    for (size_t column = 0; column < widest; column++) {
        columns->needed = columns_is_used(columns, column) ? column + 1 : columns->needed;
    }
    columns->width =
        columns->stated && columns->needed > columns->width ? columns->needed : columns->width;
    return true;
}

// Whether two columns hold the same names, and no two rows the same pair of them. The sample of a
// long sorted list may show only one first end.
static bool hold_pairs(const TextTable *table, size_t first, size_t a, size_t b)
{
    const Record *rows = table->sample + first;
    const size_t count = table->sampled - first;
    size_t shared = 0;
    for (size_t i = 0; i < count; i++) {
        const Field u = record_at(&rows[i], a);
        const Field v = record_at(&rows[i], b);
        bool found = !table->complete && field_is_index(v) && field_is_index(u) &&
                     field_equal(u, record_at(rows, a));
        for (size_t j = 0; j < count; j++) {
            found |= field_equal(u, record_at(&rows[j], b));
            if (j < i && field_equal(u, record_at(&rows[j], a)) &&
                field_equal(v, record_at(&rows[j], b))) {
                return false;
            }
        }
        shared += found && (field_is_index(u) || field_is_text(u));
    }
    return 3 * shared >= count;
}

// A wide list, which must not pass for a table of objects. Numbers after unique names are features.
static bool is_wide_list(const TextTable *table, size_t first)
{
    enum { COLUMNS_TRIED = 6 };
    const size_t rows = table->sampled - first;
    const bool named =
        table_tally(table, first, 0).texts == rows && table_distinct(table, first, 0) == rows;
    bool paired = false;
    for (size_t b = 1; b < table->width && b < COLUMNS_TRIED; b++) {
        const bool possible = holds_numbers(table, b) ? !named && rows > table->width + 1
                                                      : table_distinct(table, first, b) > 2;
        for (size_t a = 0; possible && a < b; a++) {
            paired |=
                hold_pairs(table, first, a, b) && !field_equal(record_at(&table->sample[first], a),
                                                               record_at(&table->sample[first], b));
        }
    }
    return paired && table->width <= WIDEST_LIST;
}

bool columns_are_list(const TextTable *table, const Columns *columns)
{
    const size_t first = columns->head.first;
    const size_t rows = table->sampled - first;
    const size_t indexed = columns->ends[0].start;
    if (columns->stated) {
        return true;
    }
    const bool triangle =
        layout_step(table, table->sampled > 3 ? table->sampled / 2 - 1 : 0) != 0 &&
        (table->sampled > 2 || field_is_number(table->sample[0].fields[0]));
    if (rows == 0 || columns->width < indexed + 2 || triangle) {
        return false;
    }
    if (columns->width > indexed + 3) {
        return is_wide_list(table, first);
    }
    const FieldCounts u = table_tally(table, first, indexed);
    const FieldCounts v = table_tally(table, first, indexed + 1);
    const bool may_be_square = table->complete && rows + indexed == table->width;
    const size_t fractions = u.numbers - u.indices + v.numbers - v.indices;
    const bool labelled = v.texts == 0 && (u.texts == rows || (indexed && may_be_square));
    if (2 * v.texts > rows) {
        return true;
    }
    if (labelled || 2 * fractions >= rows || v.numbers + v.texts == 0 ||
        (may_be_square && u.indices + v.indices + u.texts + v.texts < 2 * rows)) {
        return false;
    }
    return !may_be_square || u.texts + v.texts > 0 ||
           source_fail(table->source, table->sample[first].line.number,
                       "these %zu rows could be a %zu x %zu matrix or an edge list; give "
                       "--format matrix or --format edges",
                       rows, rows, rows);
}
