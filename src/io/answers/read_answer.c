// A truth, a start or an answer: an order, edges, sides or groups.
#include <stdlib.h>

#include "io/answers/labels.h"
#include "io/answers/positions.h"
#include "io/text/number_reader.h"

typedef struct AnswerReader {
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
} AnswerReader;

static const char name_words[] = "x|v1|name|names|order|id|vertex|node|voter|bin|member|icpsr|"
                                 "source|from|u";
static const char place_words[] = "position|pos|place|rank";
static const char side_words[] = "side|label|party|party_code|class|group|community|club|cluster|"
                                 "truth|leaning|block|conference";

static size_t count_known(const AnswerReader *reader, size_t column)
{
    const TextTable *table = &reader->table;
    size_t known = 0;
    for (size_t row = 0; row < table->sampled; row++) {
        known +=
            name_match_find(&reader->match, record_at(&table->sample[row], column)) != NO_VERTEX;
    }
    return known;
}

// Rows above the first known name are titles and a header, unless they look like a mistaken name.
static void find_first_row(AnswerReader *reader)
{
    const TextTable *table = &reader->table;
    for (size_t row = 0; row < table->sampled && row < 8; row++) {
        const Record *record = &table->sample[row];
        const Field name = record_at(record, reader->column);
        const bool indexed = record->fields[0].length == 0;
        if (!indexed &&
            (name_match_find(&reader->match, name) != NO_VERTEX || field_is_number(name)) &&
            (row + 1 == table->sampled || record->count + 1 != record[1].count)) {
            reader->first = row;
            break;
        }
    }
    if (reader->first > 0) {
        reader->header = table->sample[reader->first - 1];
        reader->shift = reader->header.count + 1 == table->sample[reader->first].count;
    }
}

// A header with an empty corner, or one field short, stands above a column of row numbers.
static bool has_row_numbers(const AnswerReader *reader)
{
    const TextTable *table = &reader->table;
    const size_t rows = table->sampled - reader->first;
    return reader->header.used &&
           (reader->header.fields[0].length == 0 ||
            (reader->shift && record_find(&reader->header, name_words) == 0)) &&
           table_tally(table, reader->first, 0).indices == rows;
}

static void find_names(AnswerReader *reader, bool sides)
{
    size_t best = 0;
    for (size_t column = 0; column < reader->table.width && column < 32; column++) {
        // Sides such as 0 and 1 may be names too, but they repeat.
        const size_t known = count_known(reader, column);
        const size_t distinct = table_distinct(&reader->table, 0, column);
        const size_t merit = sides && distinct < known ? distinct : known;
        if (merit > best + best / 2 + (column > 0)) {
            best = merit;
            reader->column = column;
        }
    }
    find_first_row(reader);
    if (reader->column == 0 && has_row_numbers(reader) && reader->table.width > 1U + sides) {
        reader->column = 1;
    }
    reader->table.next = reader->first;
}

// What was taken for a header is a mistaken name, if a name is wanting.
static bool check_complete(const AnswerReader *reader)
{
    const Record *header = &reader->header;
    size_t missing = 0;
    for (size_t v = 0; v < reader->match.n; v++) {
        missing += !reader->match.lines[v];
    }
    Vertex ignored = 0;
    if (missing > 0 && header->used == reader->table.width && !reader->source.failed &&
        record_find(header, name_words) == NO_COLUMN &&
        !name_match_require(&reader->match, header->line.number, record_at(header, reader->column),
                            &ignored)) {
        return false;
    }
    return name_match_check_complete(&reader->match);
}

static bool read_order(AnswerReader *reader, bool across)
{
    NameMatch *match = &reader->match;
    Vertex *order = POOL_ARRAY(&reader->source.scratch, match->n, Vertex);
    if (!order || !answer_make(reader->answer, reader->pool, ANSWER_ORDER, match->n)) {
        return source_out_of_memory(&reader->source);
    }
    size_t count = 0;
    Record record;
    while (table_next(&reader->table, &record)) {
        const size_t end = across ? record.used : reader->column + 1;
        if (!across && !table_check_width(&reader->table, &record, end, reader->table.width)) {
            return false;
        }
        for (size_t i = across ? 0 : reader->column; i < end; i++) {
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
    if (!check_complete(reader)) {
        return false;
    }
    answer_set_order(reader->answer, order);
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

static bool read_edges(AnswerReader *reader)
{
    TextTable *table = &reader->table;
    Answer *answer = reader->answer;
    if (!answer_make(answer, reader->pool, ANSWER_EDGES, reader->match.n)) {
        return source_out_of_memory(&reader->source);
    }
    NumberReader values = number_reader_make(&reader->source, reader->options->decimal);
    values.separator = table->splitter.separator;
    const bool doubtful = record_find(&reader->header, "source|from|u") == NO_COLUMN &&
                          places_resemble(table, reader->first, reader->column);
    size_t capacity = 0;
    size_t rows = 0;
    bool ascending = true; // as we write edges, and as positions cannot be
    Record record;
    while (table_next(table, &record) &&
           table_check_width(table, &record, reader->column + 2, reader->column + 3)) {
        const size_t line = record.line.number;
        const Field *fields = record.fields + reader->column;
        Edge edge = {.value = 1};
        if (!name_match_require(&reader->match, line, fields[0], &edge.u) ||
            !name_match_require(&reader->match, line, fields[1], &edge.v) ||
            (record.used == reader->column + 3 &&
             !number_reader_read(&values, line, fields[2], &edge.value))) {
            return false;
        }
        if (!(edge.value >= 0 && edge.value <= 1)) {
            return source_fail(&reader->source, line,
                               "an answer's edge has a value from 0 to 1, not '%.*s'",
                               FIELD_SHOWN(fields[2]));
        }
        rows++;
        ascending &= edge.u < edge.v;
        edge = edge.u < edge.v ? edge : (Edge){edge.v, edge.u, edge.value};
        if (edge.u != edge.v && edge.v < answer->n && edge.value > 0) {
            if (!POOL_RESERVE(reader->pool, answer->edges, capacity, answer->edge_count + 1)) {
                return source_out_of_memory(&reader->source);
            }
            answer->edges[answer->edge_count++] = edge;
        }
    }
    if (doubtful && !ascending && rows >= answer->n && rows <= reader->match.names.count) {
        return source_fail(&reader->source, table->sample[reader->first].line.number,
                           "these could be edges, or vertices and their positions; head the "
                           "columns 'source' and 'target', or 'name' and 'position'");
    }
    drop_repeats(answer);
    return !reader->source.failed;
}

// The names are in the one other column, beside any row numbers.
static bool read_places(AnswerReader *reader, size_t place_column)
{
    const size_t n = reader->match.n;
    const size_t last = reader->table.width - 1;
    Vertex *order = POOL_ARRAY(&reader->source.scratch, n, Vertex);
    if (!order || !answer_make(reader->answer, reader->pool, ANSWER_ORDER, n)) {
        return source_out_of_memory(&reader->source);
    }
    if (!places_read(&reader->table, &reader->match, last - (place_column == last), place_column,
                     order)) {
        return false;
    }
    answer_set_order(reader->answer, order);
    return true;
}

static bool read_ring(AnswerReader *reader)
{
    const TextTable *table = &reader->table;
    const size_t rows = table->sampled - reader->first;
    if (table->complete && table->width > 3 && rows == 1) {
        return read_order(reader, true);
    }
    const size_t place = record_find(&reader->header, place_words);
    if (place != NO_COLUMN && table->width == 2U + has_row_numbers(reader)) {
        return read_places(reader, place + reader->shift);
    }
    const size_t after = reader->column + 1;
    if (table->width <= after) {
        return read_order(reader, false);
    }
    // Sides such as 1 and 2 are names too, but then each vertex leads one row.
    const bool like_sides = (!table->complete || rows >= reader->match.n) &&
                            table_distinct(table, reader->first, reader->column) == rows &&
                            table_distinct(table, reader->first, after) <= 2;
    const Record *record = &table->sample[reader->first];
    if (2 * count_known(reader, after) > rows && !like_sides) {
        return read_edges(reader);
    }
    Vertex ignored = 0;
    return name_match_require(&reader->match, record->line.number,
                              record_at(record, reader->column), &ignored) &&
           source_fail(&reader->source, record->line.number,
                       "expected a name a line, or the two names of an edge, but '%.*s' follows "
                       "the name; head a column of positions 'position', and sides go with --model "
                       "sibm or --samples",
                       FIELD_SHOWN(record_at(record, after)));
}

static size_t find_side_column(AnswerReader *reader)
{
    const char *wanted = reader->options->truth_column;
    const Record *header = &reader->header;
    size_t column = wanted && *wanted ? record_find_name(header, wanted) : NO_COLUMN;
    if (column == NO_COLUMN && reader->table.width > reader->column + 2) {
        column = record_find(header, side_words);
    }
    if (column != NO_COLUMN && column + reader->shift != reader->column) {
        return column + reader->shift;
    }
    return reader->column > 0 && reader->table.width == 2 ? 0 : reader->column + 1;
}

// Between spaces, both the name and the side may be several words: "0 Mr. Hi".
static void split_at_known_name(const AnswerReader *reader, const Record *record, Field *name,
                                Field *side)
{
    const Line line = record->line;
    for (size_t cut = line.length; cut-- > 1;) {
        const Field before = field_trim(line.text, cut);
        if (line.text[cut] == ' ' && name_match_find(&reader->match, before) != NO_VERTEX) {
            *name = before;
            *side = field_trim(line.text + cut, line.length - cut);
            if (side->length > 0) {
                return;
            }
        }
    }
}

static bool read_sides(AnswerReader *reader, bool partial)
{
    TextTable *table = &reader->table;
    Source *source = &reader->source;
    // Voteview's list of members also has those who never voted.
    const bool has_others = partial || record_find(&reader->header, "icpsr") != NO_COLUMN;
    const char *wanted = reader->options->truth_column;
    if (partial && *wanted && record_find_name(&reader->header, wanted) == NO_COLUMN) {
        return source_fail(source, 0, "no column is headed '%s'", wanted);
    }
    const size_t column = find_side_column(reader);
    const bool wordy = table->splitter.separator == SEPARATOR_BLANKS && !reader->header.used;
    LabelCodes labels = {0};
    Record record;
    while (table_next(table, &record)) {
        const size_t line = record.line.number;
        Field name = record_at(&record, reader->column);
        Field side = record_at(&record, column);
        if (wordy && record.used > 2 && !memchr(record.line.text, '"', record.line.length)) {
            split_at_known_name(reader, &record, &name, &side);
        }
        Vertex v = 0;
        if (record.count <= column) {
            return source_fail(source, line,
                               "expected a name and then its side, but '%.*s' is alone",
                               FIELD_SHOWN(record.fields[0]));
        }
        if (has_others && name_match_find(&reader->match, name) == NO_VERTEX) {
            continue;
        }
        if (!name_match_take(&reader->match, line, name, &v) ||
            (v < reader->match.n && !labels_set(source, &labels, v, line, side))) {
            return false;
        }
    }
    if (partial && labels.count == 0) {
        return source_fail(source, 0,
                           "it names none of the data's vertices, such as '%s'; each line needs a "
                           "name and a group",
                           names_at(&reader->match.names, 0));
    }
    return (partial ? !source->failed : check_complete(reader)) &&
           labels_decode(source, &labels, reader->match.n, reader->pool, reader->answer);
}

bool read_answer(const ReadOptions *options, const KnownNames *known, Pool *pool, Answer *answer,
                 Error *error)
{
    AnswerReader reader = {.options = options, .pool = pool, .answer = answer};
    const char *encoding = options->own_output ? NULL : options->encoding;
    bool ok = source_open(&reader.source, options->path, encoding, NULL, error);
    reader.source.always_utf8 = options->own_output;
    ok = ok && name_match_make(&reader.match, &reader.source, known) &&
         table_open(&reader.table, &reader.source, &reader.match.names);
    if (ok) {
        find_names(&reader, known->sides);
        ok = known->sides ? read_sides(&reader, known->partial) : read_ring(&reader);
    }
    table_close(&reader.table);
    source_close(&reader.source);
    return ok;
}
