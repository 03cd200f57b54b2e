// A truth, a start or an answer: an order, edges, sides or groups.
#include <gsl/gsl_sort_double.h>
#include <stdlib.h>
#include <string.h>

#include "graph/edge_list.h"
#include "io/answers/labels.h"
#include "io/answers/name_match.h"
#include "io/text/table_head.h"

typedef struct AnswerReader {
    const ReadOptions *options;
    Pool *pool;
    Answer *answer;
    Source source;
    TextTable table;
    NameMatch match;
    TableHead head;
    size_t column;       // of the names
    size_t piece_column; // or NO_COLUMN
    LabelCodes pieces;
    bool numbered; // the first column numbers the rows, as from R or pandas
} AnswerReader;

static const char name_words[] = "x|v1|name|names|order|id|vertex|node|voter|bin|member|icpsr|"
                                 "source|from|u";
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
static void find_names(AnswerReader *reader, bool sides)
{
    TextTable *table = &reader->table;
    size_t best = 0;
    for (size_t column = 0; column < table->width && column < 32; column++) {
        // Sides such as 0 and 1 may be names too, but they repeat.
        const size_t known = count_known(reader, column);
        const size_t distinct = table_distinct(table, 0, column);
        const size_t merit = sides && distinct < known ? distinct : known;
        if (merit > best + best / 2 + (column > 0)) {
            best = merit;
            reader->column = column;
        }
    }
    for (size_t row = 0; row < table->sampled && row < 8; row++) {
        const Record *record = &table->sample[row];
        const Field name = record_at(record, reader->column);
        if (record->fields[0].length > 0 &&
            (name_match_find(&reader->match, name) != NO_VERTEX || field_is_number(name)) &&
            (row + 1 == table->sampled || record->count + 1 != record[1].count)) {
            reader->head = head_make(table, row, row > 0 ? record - 1 : NULL);
            break;
        }
    }
    const TableHead *head = &reader->head;
    reader->numbered = head->header.used && head_at(head, 0).length == 0 &&
                       (!head->shift || head_find(head, name_words) == 1) &&
                       table_tally(table, head->first, 0).indices == table->sampled - head->first;
    reader->column += reader->column == 0 && reader->numbered && table->width > 1U + sides;
    table->next = head->first;
}

// What was taken for a header is a mistaken name, if a name is wanting.
static bool check_complete(const AnswerReader *reader)
{
    const Record *header = &reader->head.header;
    const bool doubtful =
        header->used == reader->table.width && record_find(header, name_words) == NO_COLUMN;
    return name_match_check_complete(&reader->match, doubtful ? header->line.number : 0,
                                     record_at(header, reader->column));
}

// Gives each vertex the number beside it in `place_column`, or else its place in the file.
static bool read_places(AnswerReader *reader, bool across, size_t place_column, double *places)
{
    TextTable *table = &reader->table;
    NameMatch *match = &reader->match;
    size_t count = 0;
    Record record;
    while (table_next(table, &record) &&
           (across || table_check_width(table, &record, reader->column + 1, table->width))) {
        for (size_t i = across ? 0 : reader->column;
             i < (across ? record.used : reader->column + 1); i++) {
            Vertex v = name_match_find(match, record.fields[i]);
            const Field place = record_at(&record, place_column);
            Number number = {.value = (double)count};
            // A tour may end where it began.
            if ((count == match->n && count > 2 && v < count && places[v] == 0) ||
                !name_match_take(match, record.line.number, record.fields[i], &v) ||
                v >= match->n) {
                continue;
            }
            if (place_column != NO_COLUMN &&
                !field_number(place, table->splitter.separator == ';' ? ',' : '.', &number)) {
                source_fail(&reader->source, record.line.number,
                            "the position '%.*s' is not a number", FIELD_SHOWN(place));
            }
            if (reader->piece_column != NO_COLUMN) {
                labels_set(&reader->source, &reader->pieces, v, record.line.number,
                           record_at(&record, reader->piece_column));
            }
            places[v] = number.value;
            count++;
        }
    }
    return check_complete(reader);
}

// Pieces come as they are first met, and each is sorted by place. A vertex with no piece is a
// stray.
static bool arrange_pieces(AnswerReader *reader, const double *places, size_t *sorted)
{
    Answer *answer = reader->answer;
    const Label *codes = reader->pieces.codes;
    const size_t count = reader->pieces.folded.count;
    size_t *next = POOL_ARRAY(&reader->source.scratch, count + 2, size_t);
    if (!next || reader->source.failed) {
        return !reader->source.failed && source_out_of_memory(&reader->source);
    }
    for (size_t v = 0; v < answer->n; v++) {
        next[codes[v] ? codes[v] : count + 1]++;
    }
    for (size_t piece = 1; piece <= count; piece++) {
        next[piece] += next[piece - 1];
    }
    gsl_sort_index(sorted, places, 1, answer->n);
    for (size_t i = 0; i < answer->n; i++) {
        const Label code = codes[sorted[i]];
        answer_place(answer, next[code ? code - 1 : count]++, (Vertex)sorted[i]);
    }
    for (size_t place = 0; place + 1 < answer->n; place++) {
        const Label code = codes[answer->order[place]];
        answer->linked[place] = code && code == codes[answer->order[place + 1]];
    }
    return true;
}

static bool read_order(AnswerReader *reader, bool across, size_t place_column)
{
    const NameMatch *match = &reader->match;
    double *places = POOL_ARRAY(&reader->source.scratch, match->n, double);
    size_t *sorted = POOL_ARRAY(&reader->source.scratch, match->n, size_t);
    Vertex *order = POOL_ARRAY(&reader->source.scratch, match->n, Vertex);
    if (reader->source.scratch.failed ||
        !answer_make(reader->answer, reader->pool, ANSWER_ORDER, match->n)) {
        return source_out_of_memory(&reader->source);
    }
    if (!read_places(reader, across, place_column, places)) {
        return false;
    }
    if (reader->piece_column != NO_COLUMN) {
        return arrange_pieces(reader, places, sorted);
    }
    if (place_column != NO_COLUMN) {
        gsl_sort_index(sorted, places, 1, match->n);
    }
    for (Vertex i = 0; i < match->n; i++) {
        order[place_column == NO_COLUMN ? (size_t)places[i] : i] =
            place_column == NO_COLUMN ? i : (Vertex)sorted[i];
        if (place_column != NO_COLUMN && i > 0 && places[sorted[i]] == places[sorted[i - 1]]) {
            return source_fail(
                &reader->source, match->lines[order[i]], "'%s' has the same position as '%s'",
                names_at(&match->names, order[i]), names_at(&match->names, order[i - 1]));
        }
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

static bool read_edge(AnswerReader *reader, const Record *record, Edge *edge)
{
    const Field *fields = record->fields + reader->column;
    Number number = {.value = 1};
    const bool valued =
        record->used < reader->column + 3 ||
        (field_number(fields[2], 0, &number) && number.value >= 0 && number.value <= 1);
    edge->value = (float)number.value;
    return name_match_require(&reader->match, record->line.number, fields[0], &edge->u) &&
           name_match_require(&reader->match, record->line.number, fields[1], &edge->v) &&
           (valued || source_fail(&reader->source, record->line.number,
                                  "an answer's edge has a value from 0 to 1, not '%.*s'",
                                  FIELD_SHOWN(fields[2])));
}

static bool read_edges(AnswerReader *reader)
{
    TextTable *table = &reader->table;
    Answer *answer = reader->answer;
    const size_t first = reader->head.first;
    const size_t column = reader->column;
    // One column counts up, and neither repeats, as with vertices and their positions.
    const bool doubtful =
        head_find(&reader->head, "source|from|u") == NO_COLUMN && table->width == column + 2 &&
        table_distinct(table, first, column) + table_distinct(table, first, column + 1) ==
            2 * (table->sampled - first) &&
        (table_counts_up(table, first, column, true) ||
         table_counts_up(table, first, column + 1, true));
    bool ascending = true; // as we write edges, and as positions cannot be
    EdgeList list = {0};
    size_t rows = 0;
    Record record;
    for (Edge edge;
         table_next(table, &record) && table_check_width(table, &record, column + 2, column + 3) &&
         read_edge(reader, &record, &edge);
         rows++) {
        ascending &= edge.u < edge.v;
        edge = edge.u < edge.v ? edge : (Edge){edge.v, edge.u, edge.value};
        if (edge.u != edge.v && edge.v < reader->match.n && edge.value > 0) {
            edge_list_add(&list, reader->pool, edge);
        }
    }
    if (doubtful && !ascending && rows >= reader->match.n && rows <= reader->match.names.count) {
        return source_fail(&reader->source, table->sample[first].line.number,
                           "these could be edges, or vertices and their positions; head the "
                           "columns 'source' and 'target', or 'name' and 'position'");
    }
    if (!answer_make(answer, reader->pool, ANSWER_EDGES, reader->match.n) || reader->pool->failed) {
        return source_out_of_memory(&reader->source);
    }
    // Of a pair's values, the greatest is kept.
    answer->edges = list.edges;
    if (list.count > 0) {
        qsort(list.edges, list.count, sizeof *list.edges, compare_edges);
    }
    for (size_t i = 0; i < list.count; i++) {
        const bool fresh = i == 0 || list.edges[i].u != list.edges[i - 1].u ||
                           list.edges[i].v != list.edges[i - 1].v;
        list.edges[fresh ? answer->edge_count++ : i] = list.edges[i];
    }
    return !reader->source.failed;
}

// As --pieces writes them: each name once, and beside it a label whose rows stand together.
static bool lists_pieces(const AnswerReader *reader)
{
    enum { FEWEST_ROWS = 6 }; // with fewer, edges or sides may well look so
    const TextTable *table = &reader->table;
    const size_t first = reader->head.first, rows = table->sampled - first,
                 after = reader->column + 1;
    size_t runs = 1;
    for (size_t row = first + 1; row < table->sampled; row++) {
        const Field label = record_at(&table->sample[row], after),
                    last = record_at(&table->sample[row - 1], after);
        runs += label.length != last.length || memcmp(label.text, last.text, label.length) != 0;
    }
    return table->width == after + 1 && (!table->complete || rows >= reader->match.n) &&
           3 * runs <= 2 * rows && rows >= FEWEST_ROWS &&
           table_distinct(table, first, reader->column) == rows &&
           table_distinct(table, first, after) == runs &&
           head_find(&reader->head, side_words) == NO_COLUMN;
}

static bool read_ring(AnswerReader *reader)
{
    const TextTable *table = &reader->table;
    const size_t first = reader->head.first;
    const size_t rows = table->sampled - first;
    const size_t place = head_find(&reader->head, "position|pos|place|rank");
    const size_t after = reader->column + 1;
    reader->piece_column = head_find(&reader->head, "piece|chr|chrom|chromosome|linkage_group");
    if (reader->piece_column != NO_COLUMN && reader->piece_column != reader->column) {
        return read_order(reader, false, place);
    }
    reader->piece_column = NO_COLUMN;
    if (place != NO_COLUMN && table->width == 2U + reader->numbered) {
        reader->column = table->width - 1 - (place == table->width - 1);
        return read_order(reader, false, place);
    }
    const bool across = table->complete && table->width > 3 && rows == 1;
    if (across || table->width <= after) {
        return read_order(reader, across, NO_COLUMN);
    }
    if (lists_pieces(reader)) {
        reader->piece_column = after;
        return read_order(reader, false, NO_COLUMN);
    }
    // Sides such as 1 and 2 are names too, but then each vertex leads one row.
    const bool like_sides = (!table->complete || rows >= reader->match.n) &&
                            table_distinct(table, first, reader->column) == rows &&
                            table_distinct(table, first, after) <= 2;
    if (2 * count_known(reader, after) > rows && !like_sides) {
        return read_edges(reader);
    }
    const Record *record = &table->sample[first];
    return name_match_require(&reader->match, record->line.number,
                              record_at(record, reader->column), &(Vertex){0}) &&
           source_fail(&reader->source, record->line.number,
                       "expected a name a line, or the two names of an edge, but '%.*s' follows "
                       "the name; head a column of positions 'position', and sides go with --model "
                       "sibm or --samples",
                       FIELD_SHOWN(record_at(record, after)));
}

static size_t find_side_column(AnswerReader *reader)
{
    const char *wanted = reader->options->truth_column;
    const size_t column = wanted && *wanted ? head_require(&reader->table, &reader->head, wanted)
                          : reader->table.width > reader->column + 2
                              ? head_find(&reader->head, side_words)
                              : NO_COLUMN;
    return column != NO_COLUMN && column != reader->column  ? column
           : reader->column > 0 && reader->table.width == 2 ? 0
                                                            : reader->column + 1;
}

static bool read_sides(AnswerReader *reader, bool partial)
{
    TextTable *table = &reader->table;
    Source *source = &reader->source;
    // Voteview's list of members also has those who never voted.
    const bool has_others = partial || record_find(&reader->head.header, "icpsr") != NO_COLUMN;
    const size_t column = find_side_column(reader);
    const bool wordy = table->splitter.separator == SEPARATOR_BLANKS && !reader->head.header.used;
    LabelCodes labels = {0};
    Record record;
    while (table_next(table, &record)) {
        const size_t line = record.line.number;
        Field name = record_at(&record, reader->column);
        Field side = record_at(&record, column);
        // Between spaces, the name and the side may each be several words: "0 Mr. Hi".
        const Line text = record.line;
        for (size_t cut = 1; wordy && record.used > 2 && cut < text.length; cut++) {
            const Field before = field_trim(text.text, cut);
            const Field after = field_trim(text.text + cut, text.length - cut);
            if (text.text[cut] == ' ' && after.length > 0 && !memchr(text.text, '"', text.length) &&
                name_match_find(&reader->match, before) != NO_VERTEX) {
                name = before;
                side = after;
            }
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
    AnswerReader reader = {
        .options = options, .pool = pool, .answer = answer, .piece_column = NO_COLUMN};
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
