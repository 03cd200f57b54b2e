// A truth, a start or an answer: an order, edges or sides.
#include <stdlib.h>

#include "io/answers/labels.h"
#include "io/answers/positions.h"
#include "io/text/number_reader.h"

typedef struct Listing {
    const ReadOptions *options;
    Pool *pool;
    Answer *answer;
    Source source;
    TextTable table;
    NameMatch match;
    size_t first;  // the first row after any titles and header
    size_t column; // of the names
    Record header; // nothing is used without one
    size_t shift;  // 1 if the header has no cell above the row numbers
} Listing;

static const char name_words[] = "x|v1|name|names|order|id|vertex|node|voter|bin|member|icpsr|"
                                 "source|from|u";
static const char place_words[] = "position|pos|place|rank";
static const char side_words[] = "side|label|party|party_code|class|group|community|club|cluster|"
                                 "truth|leaning";

static size_t count_known(const Listing *listing, size_t column)
{
    const TextTable *table = &listing->table;
    size_t known = 0;
    for (size_t row = 0; row < table->sampled; row++) {
        known +=
            name_match_find(&listing->match, record_at(&table->sample[row], column)) != NO_VERTEX;
    }
    return known;
}

// Rows above the first known name are titles and a header, unless they look like a mistaken name.
static void find_first_row(Listing *listing)
{
    const TextTable *table = &listing->table;
    for (size_t row = 0; row < table->sampled && row < 8; row++) {
        const Record *record = &table->sample[row];
        const Field name = record_at(record, listing->column);
        const bool indexed = record->fields[0].length == 0;
        if (!indexed &&
            (name_match_find(&listing->match, name) != NO_VERTEX || field_is_number(name)) &&
            (row + 1 == table->sampled || record->count + 1 != record[1].count)) {
            listing->first = row;
            break;
        }
    }
    if (listing->first > 0) {
        listing->header = table->sample[listing->first - 1];
        listing->shift = listing->header.count + 1 == table->sample[listing->first].count;
    }
}

// A header with an empty corner, or one field short, stands above a column of row numbers.
static bool has_row_numbers(const Listing *listing)
{
    const TextTable *table = &listing->table;
    const size_t rows = table->sampled - listing->first;
    return listing->header.used &&
           (listing->header.fields[0].length == 0 ||
            (listing->shift && record_find(&listing->header, name_words) == 0)) &&
           table_tally(table, listing->first, 0).indices == rows;
}

static void find_names(Listing *listing, bool sides)
{
    size_t best = 0;
    for (size_t column = 0; column < listing->table.width && column < 32; column++) {
        // Sides such as 0 and 1 may be names too, but they repeat.
        const size_t known = count_known(listing, column);
        const size_t distinct = table_distinct(&listing->table, 0, column);
        const size_t merit = sides && distinct < known ? distinct : known;
        if (merit > best + best / 2 + (column > 0)) {
            best = merit;
            listing->column = column;
        }
    }
    find_first_row(listing);
    if (listing->column == 0 && has_row_numbers(listing) && listing->table.width > 1U + sides) {
        listing->column = 1;
    }
    listing->table.next = listing->first;
}

// What was taken for a header is a mistaken name, if a name is wanting.
static bool check_complete(const Listing *listing)
{
    const Record *header = &listing->header;
    size_t missing = 0;
    for (size_t v = 0; v < listing->match.n; v++) {
        missing += !listing->match.lines[v];
    }
    Vertex ignored = 0;
    if (missing > 0 && header->used == listing->table.width && !listing->source.failed &&
        record_find(header, name_words) == NO_COLUMN &&
        !name_match_require(&listing->match, header->line.number,
                            record_at(header, listing->column), &ignored)) {
        return false;
    }
    return name_match_check_complete(&listing->match);
}

static bool read_order(Listing *listing, bool across)
{
    NameMatch *match = &listing->match;
    Vertex *order = POOL_ARRAY(&listing->source.scratch, match->n, Vertex);
    if (!order || !answer_make(listing->answer, listing->pool, ANSWER_ORDER, match->n)) {
        return source_out_of_memory(&listing->source);
    }
    size_t count = 0;
    Record record;
    while (table_next(&listing->table, &record)) {
        const size_t end = across ? record.used : listing->column + 1;
        if (!across && !table_check_width(&listing->table, &record, end, listing->table.width)) {
            return false;
        }
        for (size_t i = across ? 0 : listing->column; i < end; i++) {
            Vertex v = 0;
            // A tour may end where it began.
            if (count == match->n && count > 2 &&
                name_match_find(match, record.fields[i]) == order[0]) {
                continue;
            }
            if (!name_match_take(match, record.line.number, record.fields[i], &v)) {
                return false;
            }
            if (v < match->n) {
                order[count++] = v;
            }
        }
    }
    if (!check_complete(listing)) {
        return false;
    }
    answer_set_order(listing->answer, order);
    return true;
}

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = left;
    const Edge *b = right;
    if (a->u != b->u || a->v != b->v) {
        return a->u < b->u || (a->u == b->u && a->v < b->v) ? -1 : 1;
    }
    return (a->value < b->value) - (a->value > b->value);
}

// Keeps the greatest value of each pair.
static void drop_repeats(Answer *answer)
{
    if (answer->edge_count == 0) {
        return;
    }
    Edge *edges = answer->edges;
    qsort(edges, answer->edge_count, sizeof *edges, compare_edges);
    size_t kept = 1;
    for (size_t i = 1; i < answer->edge_count; i++) {
        if (edges[i].u != edges[kept - 1].u || edges[i].v != edges[kept - 1].v) {
            edges[kept++] = edges[i];
        }
    }
    answer->edge_count = kept;
}

static bool read_edges(Listing *listing)
{
    TextTable *table = &listing->table;
    Answer *answer = listing->answer;
    if (!answer_make(answer, listing->pool, ANSWER_EDGES, listing->match.n)) {
        return source_out_of_memory(&listing->source);
    }
    NumberReader values = number_reader_make(&listing->source, listing->options);
    values.separator = table->splitter.separator;
    const bool doubtful = record_find(&listing->header, "source|from|u") == NO_COLUMN &&
                          places_resemble(table, listing->first, listing->column);
    size_t capacity = 0;
    size_t rows = 0;
    bool ascending = true; // as we write edges, and as positions cannot be
    Record record;
    while (table_next(table, &record) &&
           table_check_width(table, &record, listing->column + 2, listing->column + 3)) {
        const size_t line = record.line.number;
        const Field *fields = record.fields + listing->column;
        Edge edge = {.value = 1};
        if (!name_match_require(&listing->match, line, fields[0], &edge.u) ||
            !name_match_require(&listing->match, line, fields[1], &edge.v) ||
            (record.used == listing->column + 3 &&
             !number_reader_read(&values, line, fields[2], &edge.value))) {
            return false;
        }
        if (!(edge.value >= 0 && edge.value <= 1)) {
            return source_fail(&listing->source, line,
                               "an answer's edge has a value from 0 to 1, not '%.*s'",
                               FIELD_SHOWN(fields[2]));
        }
        rows++;
        ascending &= edge.u < edge.v;
        edge = edge.u < edge.v ? edge : (Edge){edge.v, edge.u, edge.value};
        if (edge.u != edge.v && edge.v < answer->n && edge.value > 0) {
            if (!POOL_RESERVE(listing->pool, answer->edges, capacity, answer->edge_count + 1)) {
                return source_out_of_memory(&listing->source);
            }
            answer->edges[answer->edge_count++] = edge;
        }
    }
    if (doubtful && !ascending && rows >= answer->n && rows <= listing->match.names.count) {
        return source_fail(&listing->source, table->sample[listing->first].line.number,
                           "these could be edges, or vertices and their positions; head the "
                           "columns 'source' and 'target', or 'name' and 'position'");
    }
    drop_repeats(answer);
    return !listing->source.failed;
}

// The names are in the one other column, beside any row numbers.
static bool read_places(Listing *listing, size_t place_column)
{
    const size_t n = listing->match.n;
    const size_t last = listing->table.width - 1;
    Vertex *order = POOL_ARRAY(&listing->source.scratch, n, Vertex);
    if (!order || !answer_make(listing->answer, listing->pool, ANSWER_ORDER, n)) {
        return source_out_of_memory(&listing->source);
    }
    if (!places_read(&listing->table, &listing->match, last - (place_column == last), place_column,
                     order)) {
        return false;
    }
    answer_set_order(listing->answer, order);
    return true;
}

static bool read_ring(Listing *listing)
{
    const TextTable *table = &listing->table;
    const size_t rows = table->sampled - listing->first;
    if (table->complete && table->width > 3 && rows == 1) {
        return read_order(listing, true);
    }
    const size_t place = record_find(&listing->header, place_words);
    if (place != NO_COLUMN && table->width == 2U + has_row_numbers(listing)) {
        return read_places(listing, place + listing->shift);
    }
    const size_t after = listing->column + 1;
    if (table->width <= after) {
        return read_order(listing, false);
    }
    // Sides such as 1 and 2 are names too, but then each vertex leads one row.
    const bool like_sides = (!table->complete || rows >= listing->match.n) &&
                            table_distinct(table, listing->first, listing->column) == rows &&
                            table_distinct(table, listing->first, after) <= 2;
    const Record *record = &table->sample[listing->first];
    if (2 * count_known(listing, after) > rows && !like_sides) {
        return read_edges(listing);
    }
    Vertex ignored = 0;
    return name_match_require(&listing->match, record->line.number,
                              record_at(record, listing->column), &ignored) &&
           source_fail(&listing->source, record->line.number,
                       "expected a name a line, or the two names of an edge, but '%.*s' follows "
                       "the name; head a column of positions 'position', and sides go with --model "
                       "sibm or --samples",
                       FIELD_SHOWN(record_at(record, after)));
}

static size_t find_side_column(Listing *listing)
{
    const char *wanted = listing->options->truth_column;
    const Record *header = &listing->header;
    size_t column = wanted && *wanted ? record_find_name(header, wanted) : NO_COLUMN;
    if (column == NO_COLUMN && listing->table.width > listing->column + 2) {
        column = record_find(header, side_words);
    }
    if (column != NO_COLUMN && column + listing->shift != listing->column) {
        return column + listing->shift;
    }
    return listing->column > 0 && listing->table.width == 2 ? 0 : listing->column + 1;
}

// Between spaces, both the name and the side may be several words: "0 Mr. Hi".
static void split_at_known_name(const Listing *listing, const Record *record, Field *name,
                                Field *side)
{
    const Line line = record->line;
    for (size_t cut = line.length; cut-- > 1;) {
        const Field before = field_trim(line.text, cut);
        if (line.text[cut] == ' ' && name_match_find(&listing->match, before) != NO_VERTEX) {
            *name = before;
            *side = field_trim(line.text + cut, line.length - cut);
            if (side->length > 0) {
                return;
            }
        }
    }
}

static bool read_sides(Listing *listing)
{
    TextTable *table = &listing->table;
    Source *source = &listing->source;
    Answer *answer = listing->answer;
    if (!answer_make(answer, listing->pool, ANSWER_LABELS, listing->match.n)) {
        return source_out_of_memory(source);
    }
    const size_t column = find_side_column(listing);
    const bool wordy = table->splitter.separator == SEPARATOR_BLANKS && !listing->header.used;
    LabelCodes labels = {0};
    Record record;
    while (table_next(table, &record)) {
        const size_t line = record.line.number;
        Field name = record_at(&record, listing->column);
        Field side = record_at(&record, column);
        if (wordy && record.used > 2 && !memchr(record.line.text, '"', record.line.length)) {
            split_at_known_name(listing, &record, &name, &side);
        }
        Vertex v = 0;
        if (record.count <= column) {
            return source_fail(source, line,
                               "expected a name and then its side, but '%.*s' is alone",
                               FIELD_SHOWN(record.fields[0]));
        }
        if (!name_match_take(&listing->match, line, name, &v)) {
            return false;
        }
        if (v < answer->n) {
            answer->sides[v] = labels_code(source, &labels, line, side);
        }
    }
    return check_complete(listing) && labels_decode(source, &labels, answer);
}

bool read_answer(const ReadOptions *options, const KnownNames *roster, Pool *pool, Answer *answer,
                 Error *error)
{
    Listing listing = {.options = options, .pool = pool, .answer = answer};
    const char *encoding = options->own_output ? NULL : options->encoding;
    bool ok = source_open(&listing.source, options->path, encoding, NULL, error);
    listing.source.always_utf8 = options->own_output;
    ok = ok && name_match_make(&listing.match, &listing.source, roster) &&
         table_open(&listing.table, &listing.source, &listing.match.names);
    if (ok) {
        find_names(&listing, roster->sides);
        ok = roster->sides ? read_sides(&listing) : read_ring(&listing);
    }
    table_close(&listing.table);
    source_close(&listing.source);
    return ok;
}
