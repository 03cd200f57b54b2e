// Weights as an edge list or as Matrix Market.
#include <string.h>

#include "io/text/format.h"
#include "io/write/writer.h"

enum { BATCH_BYTES = 1 << 18 };
static const double MOST_UNOBSERVED_LINES = 2e8;

// A name or a weight as it is written, with what follows it. Its length is 0 if it does not fit.
typedef struct CachedCell {
    char text[15];
    uint8_t length;
} CachedCell;

typedef struct List {
    const Writer *writer;
    CachedCell *ends; // by place
    CachedCell weight_text;
    float weight; // the latest
    char *lines;
    size_t used;
} List;

static char *format_end(const Writer *writer, size_t place, char *text)
{
    text = writer->format == FORMAT_MTX
               ? format_count(text, place + 1)
               : format_cell(text, writer_name(writer, place), writer->separator);
    *text++ = writer->separator;
    return text;
}

static CachedCell shorten(const char *start, const char *end)
{
    CachedCell cached = {0};
    if (end - start <= (ptrdiff_t)sizeof cached.text) {
        cached.length = (uint8_t)(end - start);
        memcpy(cached.text, start, cached.length);
    }
    return cached;
}

static char *put_short(char *text, const CachedCell *cached)
{
    memcpy(text, cached, sizeof *cached);
    return text + cached->length;
}

static void flush_lines(List *list)
{
    fwrite(list->lines, 1, list->used, list->writer->stream);
    list->used = 0;
}

static void write_pair(List *list, size_t first, size_t second, float weight)
{
    const Writer *writer = list->writer;
    // Matrix Market wants the lower triangle.
    const bool lower = writer->format == FORMAT_MTX;
    const size_t places[] = {lower ? second : first, lower ? first : second};
    char *end = list->lines + list->used;
    for (size_t i = 0; i < 2; i++) {
        const CachedCell *cached = &list->ends[places[i]];
        end = cached->length ? put_short(end, cached) : format_end(writer, places[i], end);
    }
    if (list->weight_text.length && weight == list->weight) {
        end = put_short(end, &list->weight_text);
    } else {
        const char *start = end;
        end = format_weight(end, weight);
        *end++ = '\n';
        list->weight = weight;
        list->weight_text = shorten(start, end);
    }
    list->used = (size_t)(end - list->lines);
    if (list->used >= BATCH_BYTES) {
        flush_lines(list);
    }
}

// Counts the lines of a list up to `most`, and writes them if asked. `values` is a row's worth of
// room when the stored rows leave out pairs that must be listed, and otherwise NULL.
static size_t walk_pairs(List *list, float *values, bool write, size_t most)
{
    const Writer *writer = list->writer;
    const WeightsOutput *output = writer->output;
    size_t lines = 0;
    for (size_t place = 0; place < writer->total && lines < most && writer_may_go_on(writer, place);
         place++) {
        Row row = {0};
        if (place < writer->n && values) {
            memset(values, 0, writer->n * sizeof *values);
            writer_gather(writer, writer_vertex(writer, place), values);
            row = (Row){writer->n, NULL, values};
        } else if (place < writer->n) {
            row = weights_row(output->weights, writer_vertex(writer, place));
        }
        bool isolated = true;
        for (size_t i = 0; i < row.count; i++) {
            const Vertex column = row_column(row, i);
            const size_t other = values || !output->order ? column : writer->position[column];
            const float weight = row.values[i];
            // Among distances, a weight of 0 is the farthest pair.
            const bool listed =
                other != place && (weight != 0 || (output->converted && output->weights->dense));
            isolated &= !listed;
            lines += listed && other > place;
            if (listed && other > place && write) {
                write_pair(list, place, other,
                           output->converted ? writer_distance(output->far, weight) : weight);
            }
        }
        // A loop of no weight keeps the vertex in the list.
        const bool loop =
            writer_diagonal(writer, place) != 0 || (isolated && writer->format == FORMAT_EDGES);
        lines += loop;
        if (loop && write) {
            write_pair(list, place, place, writer_diagonal(writer, place));
        }
    }
    return lines;
}

static bool check_size(Writer *writer)
{
    const double n = (double)writer->total;
    const double unobserved = weights_hidden_share(writer->output->weights) * n * n / 2;
    writer->refused =
        unobserved > MOST_UNOBSERVED_LINES || (unobserved > 0 && n > LIMIT_DENSE_VERTICES);
    return !writer->refused ||
           error_set(writer->error,
                     "the %.2g unobserved pairs of %zu vertices are too many to list; "
                     "draw the instance again from its seed instead",
                     unobserved, writer->total);
}

void write_list(Writer *writer)
{
    if (!check_size(writer)) {
        return;
    }
    List *list = &(List){.writer = writer};
    const bool hides = writer->output->weights->hidden_below != 0;
    float *values = hides ? POOL_ARRAY(&writer->pool, writer->total, float) : NULL;
    list->ends = POOL_ARRAY(&writer->pool, writer->total, CachedCell);
    list->lines = POOL_ARRAY(&writer->pool, BATCH_BYTES + 3 * FORMATTED_NAME_BYTES, char);
    if (writer->pool.failed) {
        return;
    }
    writer->separator = writer->format == FORMAT_MTX ? ' ' : writer->separator;
    for (size_t place = 0; place < writer->total; place++) {
        list->ends[place] = shorten(list->lines, format_end(writer, place, list->lines));
    }
    if (writer->format == FORMAT_MTX) {
        fprintf(writer->stream, "%%%%MatrixMarket matrix coordinate real symmetric\n%zu %zu %zu\n",
                writer->total, writer->total, walk_pairs(list, values, false, SIZE_MAX));
    } else if (writer->separator == ',' ||
               walk_pairs(list, values, false, AMBIGUOUS_ROWS + 1) <= AMBIGUOUS_ROWS) {
        fprintf(writer->stream, "source%ctarget%cweight\n", writer->separator, writer->separator);
    }
    walk_pairs(list, values, true, SIZE_MAX);
    flush_lines(list);
}
