#include "io/weights/edge_list.h"

#include "io/weights/columns.h"
#include "io/weights/triplets.h"

// The value after 'weight': in what NetworkX writes by default.
static Field attribute_weight(const Record *record)
{
    static const char key[] = "'weight':";
    static const char one[TEXT_SLACK] = "1";
    const Line line = record->line;
    const char *start = memmem(line.text, line.length, key, strlen(key));
    if (!start) {
        return (Field){one, 1};
    }
    start += strlen(key);
    const char *end = start;
    while (end < line.text + line.length && *end != ',' && *end != '}') {
        end++;
    }
    return field_trim(start, (size_t)(end - start));
}

static bool read_edge(Reading *reading, const Columns *columns, const Record *record, Ids *ids,
                      Pairs *pairs)
{
    Source *source = &reading->source;
    const size_t line = record->line.number;
    size_t last = columns->u > columns->v ? columns->u : columns->v;
    last = columns->weight != NO_COLUMN && columns->weight > last ? columns->weight : last;
    if (!table_check_width(&reading->table, record, last + 1,
                           columns->attributes ? NO_COLUMN : columns->width)) {
        return false;
    }
    Edge edge = {ids_code(reading, ids, line, record->fields[columns->u]),
                 ids_code(reading, ids, line, record->fields[columns->v]), 1};
    if (columns->weight != NO_COLUMN) {
        number_reader_read(&reading->values, line,
                           columns->attributes ? attribute_weight(record)
                                               : record->fields[columns->weight],
                           &edge.value);
    }
    return !source->failed && pairs_add(reading, pairs, line, edge);
}

static void note_columns(Source *source, const Columns *columns)
{
    const Record *header = &columns->header;
    const bool weighted = columns->weight != NO_COLUMN;
    // A first column before the ends is the rows' numbers.
    const size_t used = 2U + weighted + (columns->u > 0);
    if (columns->attributes || columns->width <= used) {
        return;
    }
    if (weighted && header->used + 1 >= columns->width) {
        const Field title = record_at(header, columns->weight + header->used - columns->width);
        source_note(source, "weights from '%.*s'", FIELD_SHOWN(title));
    }
    source_note(source, "ignored %zu other column%s", columns->width - used,
                text_plural(columns->width - used));
}

// "34 78" above 78 edges among 34 vertices would read as an edge to a vertex that nothing else has.
static bool check_no_size_line(Source *source, const Pairs *pairs, size_t line)
{
    if (!pairs->unweighted || pairs->count < 4) {
        return true;
    }
    const Edge first = pairs->edges[0];
    if (first.v != pairs->count - 1 || first.v <= first.u) {
        return true;
    }
    size_t highest = 0;
    for (size_t i = 1; i < pairs->count; i++) {
        highest = pairs->edges[i].u > highest ? pairs->edges[i].u : highest;
        highest = pairs->edges[i].v > highest ? pairs->edges[i].v : highest;
    }
    return highest > first.u || highest + 1 < first.u ||
           source_fail(source, line,
                       "'%u %u' looks like the counts of vertices and edges; put # before it, "
                       "or move it down if it is an edge",
                       first.u, first.v);
}

static bool edges_read(Reading *reading)
{
    TextTable *table = &reading->table;
    const Columns columns = columns_detect(table);
    if (columns.first == table->sampled) {
        return source_fail(&reading->source, table->sample[table->sampled - 1].line.number,
                           "there is a header or a title, but no edge");
    }
    const size_t named = record_find(
        &columns.header, "distance|distances|dist|dissimilarity|km|miles|metres|meters");
    if (named != NO_COLUMN && columns.weight + columns.header.used == named + columns.width &&
        !reading->options->distance && !reading->options->weights) {
        return source_fail(
            &reading->source, columns.header.line.number,
            "the values are headed '%.*s'; give --distance, or --weights if large does mean close",
            FIELD_SHOWN(columns.header.fields[named]));
    }
    const size_t first_line = table->sample[columns.first].line.number;
    table_start_at(table, columns.first, columns.header.used > 0);
    number_reader_survey(&reading->values, table, columns.first, columns.weight, columns.weight);
    Pairs pairs = {.unweighted = columns.weight == NO_COLUMN};
    note_columns(&reading->source, &columns);
    Ids ids = {0};
    Record record;
    const bool simple = columns.u == 0 && columns.v == 1 && !columns.attributes &&
                        columns.width == 3U - pairs.unweighted;
    const IndexRange any = {0, FIRST_OTHER_CODE - 1, SIZE_MAX};
    do {
        if (simple) {
            triplets_take(reading, any, &ids, &pairs);
        }
    } while (table_next(table, &record) && read_edge(reading, &columns, &record, &ids, &pairs));
    TEXT_FORMAT(reading->kind, "%s edge list (%s%s)",
                pairs.unweighted ? "an unweighted" : "a weighted",
                separator_name(table->splitter.separator), columns.header.used ? ", a header" : "");
    return !reading->source.failed && check_no_size_line(&reading->source, &pairs, first_line) &&
           ids_resolve(reading, &ids, &pairs) &&
           pairs_finish(reading, &pairs, reading->file->names.count);
}

static bool edges_recognise(Reading *reading)
{
    return columns_are_list(&reading->table);
}

const WeightsFormat edges_format = {.recognise = edges_recognise,
                                    .read = edges_read,
                                    .endings = {".edges", ".coo"},
                                    .write = write_list};
