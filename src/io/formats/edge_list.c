// A list with two ends and perhaps a weight in each row: an edge list, triplets, or the pairs that
// cooler, HiC-Pro, PLINK and NetworkX write.
#include "io/formats/weights_format.h"
#include "io/weights/attributes.h"
#include "io/weights/columns.h"
#include "io/weights/genome.h"
#include "io/weights/triplets.h"

enum { FEW_ROWS = 8 }; // too few to tell anything from which names they share

typedef struct EdgeReader {
    Columns columns;
    bool genomic;
    Ids ids;
    Genome genome;
    Pairs pairs;
    size_t unweighted; // rows without the attribute
    char other_key[64];
} EdgeReader;

static bool read_attribute(Reading *reading, EdgeReader *list, const Record *record, float *weight)
{
    Field other = {"", 0};
    const Field value = attributes_find(record, list->columns.heading, &other);
    if (other.length > 0 && !*list->other_key) {
        TEXT_FORMAT(list->other_key, "%.*s", FIELD_SHOWN(other));
    }
    // NetworkX takes an edge without a weight to weigh 1.
    *weight = field_among(list->columns.heading, "weight") ? 1 : NAN;
    list->unweighted += !value.text;
    return !value.text || number_reader_read(&reading->values, record->line.number, value, weight);
}

static bool read_edge(Reading *reading, EdgeReader *list, const Record *record)
{
    Source *source = &reading->source;
    const Columns *columns = &list->columns;
    const size_t line = record->line.number;
    // Files that were joined have their header again.
    if (line_equal(record->line, columns->head.header.line)) {
        return true;
    }
    if (!table_check_width(&reading->table, record, list->columns.needed,
                           columns->attributes ? NO_COLUMN : columns->width)) {
        return false;
    }
    // Such as "Total,,78", or words below nothing but numbers.
    const Field second = record->fields[columns->ends[1].start];
    if (columns->ends[0].start == 0 && !is_digit(*record->line.text) &&
        (second.length == 0 ||
         (list->ids.others.count == 0 && !list->genomic && list->pairs.count >= FEW_ROWS &&
          field_is_text(second) && source_is_last(source, line))) &&
        field_is_text(record->fields[0])) {
        return table_refuse_footer(&reading->table, record);
    }
    Vertex ends[2] = {0};
    for (size_t i = 0; i < 2 && !source->failed; i++) {
        const Field id = record->fields[columns->ends[i].start];
        if (field_among(id, ".") && columns->head.header.used > 3) {
            return head_ask(
                &reading->table, &columns->head,
                "line %zu has '.' for a name; choose the positions with " COLUMNS_ADVICE, line);
        }
        ends[i] = list->genomic ? genome_code(source, &list->genome, record, columns->ends[i], i)
                                : ids_code(reading, &list->ids, line, id);
    }
    Edge edge = {ends[0], ends[1], 1};
    return !source->failed &&
           (columns->weight == NO_COLUMN ||
            (columns->attributes
                 ? read_attribute(reading, list, record, &edge.value)
                 : number_reader_read(&reading->values, line, record->fields[columns->weight],
                                      &edge.value))) &&
           pairs_add(reading, &list->pairs, line, edge);
}

static bool refuse_read_pairs(Source *source)
{
    return source_fail(
        source, 0,
        "these are unbinned read pairs; count them in bins first, as with `cooler cload pairs`");
}

// What the first rows say against reading the list as `columns` has it.
static bool check_columns(Reading *reading, const Columns *columns)
{
    const TextTable *table = &reading->table;
    const TableHead *head = &columns->head;
    const size_t rows = table->sampled - head->first;
    if (rows == 0) {
        return source_fail(&reading->source, table->sample[table->sampled - 1].line.number,
                           "there is a header or a title, but no edge");
    }
    // Seconds since 1970, from 1985 on.
    size_t times = 0;
    for (size_t row = head->first; row < table->sampled && !head->header.used; row++) {
        uint64_t value = 0;
        times += field_index(record_at(&table->sample[row], columns->weight), &value) &&
                 value > 500000000;
    }
    const FieldCounts weights = table_tally(table, head->first, columns->weight);
    const char *doubt = columns->doubt || columns->stated ? columns->doubt
                        : columns->width > columns->ends[1].start + 2
                            ? "nothing says which columns are the ends and the weight (if each row "
                              "is an object, give --table)"
                        : 2 * weights.texts > rows  ? "the third column holds no weights"
                        : times == rows && rows > 2 ? "the third column looks like times"
                                                    : NULL;
    if (columns->ends[1].chromosome != NO_COLUMN && columns->ends[1].end == NO_COLUMN &&
        columns->weight == NO_COLUMN && !reading->chose_columns) {
        return refuse_read_pairs(&reading->source);
    }
    if (doubt) {
        return head_ask(table, head, "%s; give " COLUMNS_ADVICE, doubt);
    }
    return !columns_names_distance(columns->heading) || reading->options->distance ||
           reading->options->weights ||
           source_fail(&reading->source, head->header.line.number,
                       "the values are headed '%.*s'; give --distance, or --weights if large does "
                       "mean close",
                       FIELD_SHOWN(columns->heading));
}

// The line that was held back counts the rows, or is an edge after all.
static bool check_size_line(Reading *reading, EdgeReader *list)
{
    const Record *record = &reading->table.sample[0];
    uint64_t n = 0;
    uint64_t m = 0;
    field_index(record->fields[0], &n);
    field_index(record->fields[record->used - 1], &m);
    const size_t rows = list->pairs.count;
    if ((m == rows || 2 * m == rows) && list->ids.bound <= n + 1) {
        source_note(&reading->source, "took line %zu as the numbers of vertices and edges",
                    record->line.number);
        return true;
    }
    if (list->ids.bound <= n &&
        (record->used != list->columns.needed || (record->used == 3 && m > rows))) {
        return source_fail(&reading->source, record->line.number,
                           "this seems to promise %zu rows, but %zu follow; the file may be "
                           "truncated, and --skip 1 passes over the line",
                           (size_t)m, rows);
    }
    return read_edge(reading, list, record);
}

// Two names that occur nowhere else, in a first row with no weight to tell, may be a header.
static bool check_first_row(Reading *reading, const EdgeReader *list)
{
    const Pairs *pairs = &list->pairs;
    const Columns *columns = &list->columns;
    if (!pairs->unweighted || columns->head.header.used || reading->source.skip_stated ||
        list->ids.others.count < 2 || 4 * pairs->count < 3 * list->ids.others.count + 4) {
        return true;
    }
    const Edge first = pairs->edges[0];
    const Record *record = &reading->table.sample[columns->head.first];
    bool alone = field_is_text(record_at(record, columns->ends[0].start)) && first.u != first.v;
    for (const Edge *edge = pairs->edges + 1; alone && edge < pairs->edges + pairs->count; edge++) {
        alone =
            edge->u != first.u && edge->u != first.v && edge->v != first.u && edge->v != first.v;
    }
    const size_t line = record->line.number;
    return !alone ||
           source_fail(&reading->source, line,
                       "'%.*s' and '%.*s' occur nowhere else; give --skip %zu if they are "
                       "a header, or --skip %zu if they are an edge",
                       FIELD_SHOWN(record_at(record, columns->ends[0].start)),
                       FIELD_SHOWN(record_at(record, columns->ends[1].start)), line, line - 1);
}

static bool check_ends(Reading *reading, const EdgeReader *list)
{
    const Ids *ids = &list->ids;
    const size_t other = ids->weights_share[1] > ids->weights_share[0];
    const size_t first = list->columns.ends[0].start + 1;
    if (!list->columns.stated && list->pairs.count >= FEW_ROWS &&
        ids->weights_share[other] > fmax(0.5, 2 * ids->ends_share)) {
        return head_ask(
            &reading->table, &list->columns.head,
            "the two end columns, %zu and %zu, share %s, but columns %zu and %zu do; "
            "give --columns %zu,%zu if those are the ends, or else --columns %zu,%zu,%zu",
            first, first + 1, ids->ends_share > 0 ? "few names" : "no name", first + other,
            first + 2, first + other, first + 2, first, first + 1, first + 2);
    }
    if (!list->columns.stated && list->pairs.unweighted &&
        list->ids.others.count == 2 * list->pairs.count) {
        return head_ask(&reading->table, &list->columns.head,
                        "no name occurs twice; if this is a matrix that was printed for reading, "
                        "save it as CSV, and if it is a list, give --columns 1,2");
    }
    if (ids->ends_share == 0 && list->pairs.count >= FEW_ROWS) {
        source_note(&reading->source, "the two end columns share no name");
    }
    return true;
}

static void note_columns(Reading *reading, const EdgeReader *list)
{
    Source *source = &reading->source;
    const Columns *columns = &list->columns;
    if (columns->heading.length > 0 && list->unweighted < list->pairs.count &&
        (columns->attributes || columns->width > 3)) {
        source_note(source, "weights from '%.*s'", FIELD_SHOWN(columns->heading));
    }
    source_note_count(source, "", list->unweighted < list->pairs.count ? list->unweighted : 0,
                      "row", " without it");
    if (*list->other_key) {
        source_note(source, "ignored other attributes, such as '%s'", list->other_key);
    }
    bool *used = POOL_ARRAY(&source->scratch, columns->width, bool);
    for (size_t column = 0; used && column < columns->width; column++) {
        used[column] = columns_is_used(columns, column);
    }
    head_note_unused(source, &columns->head, used,
                     used && !columns->attributes ? columns->width : 0);
}

static bool edges_read(Reading *reading)
{
    TextTable *table = &reading->table;
    Source *source = &reading->source;
    EdgeReader *list = &(EdgeReader){0};
    const Columns *columns = &list->columns;
    reading->chose_columns = reading->options->columns && *reading->options->columns;
    if (!columns_find(reading, &list->columns) || !check_columns(reading, columns)) {
        return false;
    }
    const TableHead *head = &columns->head;
    list->genomic =
        columns->ends[0].chromosome != NO_COLUMN && columns->ends[1].chromosome != NO_COLUMN;
    list->pairs.unweighted = columns->weight == NO_COLUMN;
    table_start_at(table, head->first, head->header.used || columns->size_line);
    number_reader_survey(&reading->values, table, head->first, columns->weight, columns->weight);
    const bool simple = columns->ends[0].start == 0 && columns->ends[1].start == 1 &&
                        !columns->attributes && !list->genomic &&
                        columns->width == 3U - list->pairs.unweighted;
    Record record;
    do {
        while (simple && list->ids.others.count > 0 &&
               triplets_take_names(reading, head->header.line, &list->ids, &list->pairs)) {
        }
        if (simple) {
            triplets_take(reading, (IndexRange){0, FIRST_OTHER_CODE - 1, SIZE_MAX}, &list->ids,
                          &list->pairs);
        }
    } while (table_next(table, &record) && read_edge(reading, list, &record));
    if (source->failed || (columns->size_line && !check_size_line(reading, list)) ||
        !check_first_row(reading, list)) {
        return false;
    }
    note_columns(reading, list);
    TEXT_FORMAT(reading->kind, "%s edge list (%s%s)",
                list->pairs.unweighted ? "an unweighted" : "a weighted",
                separator_name(table->splitter.separator), head->header.used ? ", a header" : "");
    return (list->genomic ? genome_resolve(reading, &list->genome, &list->pairs)
                          : ids_resolve(reading, &list->ids, &list->pairs) &&
                                (list->pairs.count < 3 || check_ends(reading, list))) &&
           pairs_finish(reading, &list->pairs, reading->file->names.count);
}

static bool edges_recognise(Reading *reading)
{
    static const char banner[] = "## pairs format";
    TextTable *table = &reading->table;
    Columns columns;
    return strncmp(table->banner.text, banner, strlen(banner)) == 0
               ? refuse_read_pairs(&reading->source)
               : columns_find(reading, &columns) && columns_are_list(table, &columns);
}

const WeightsFormat edges_format = {.recognise = edges_recognise,
                                    .read = edges_read,
                                    .endings = {".edges", ".coo"},
                                    .write = write_list};

// Its dumps are lists like any other.
const WeightsFormat cooler_format = {.read = edges_read};
