// Weights as a matrix, an edge list, Matrix Market or .npy.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/path.h"
#include "io/spell.h"
#include "io/write.h"

enum {
    BATCH_VALUES = 1 << 19,
    BATCH_BYTES = 1 << 18,
    NPY_HEADER_BYTES = 128,
    AMBIGUOUS_ROWS = 4, // so few bare rows might be a matrix or an edge list
    LARGEST_SPARSE_MATRIX = 20000,
};
static const double MOST_UNOBSERVED_LINES = 2e8;

// A name or a weight as it is written, with what follows it. Its length is 0 if it does not fit.
typedef struct Piece {
    char text[15];
    uint8_t length;
} Piece;

typedef struct Writer {
    FILE *stream;
    const WeightsOutput *output;
    size_t n, total; // without and with the vertices set aside
    FileFormat format;
    char separator;
    Vertex *position;

    // For lists.
    Piece *ends; // by place
    Piece weight_text;
    float weight;
    char *lines;
    size_t used;

    Pool pool;
    Progress *progress;
    Error *error;
} Writer;

static Vertex vertex_at(const Writer *writer, size_t place)
{
    return writer->output->order ? writer->output->order[place] : (Vertex)place;
}

static const char *name_at(const Writer *writer, size_t place)
{
    return place < writer->n ? names_at(writer->output->names, vertex_at(writer, place))
                             : names_at(writer->output->aside, (Vertex)(place - writer->n));
}

// A failed stream stops the work; output_commit() gives the cause.
static bool may_go_on(const Writer *writer, size_t place)
{
    return progress_report(writer->progress, "writing", (double)place, (double)writer->total) &&
           !ferror(writer->stream);
}

// The shortest distance, in decimals, that gives this weight.
static float restore_distance(float far, float weight)
{
    const double distance = (double)far - weight;
    for (size_t places = 0; places < EXACT_POWERS && !isnan(weight); places++) {
        const float guess = (float)(rint(distance * powers_of_ten[places]) / powers_of_ten[places]);
        if (far - guess == weight) {
            return guess;
        }
    }
    return (float)distance;
}

static float diagonal_at(const Writer *writer, size_t place)
{
    const float *diagonal = writer->output->diagonal;
    return diagonal ? diagonal[place < writer->n ? vertex_at(writer, place) : place] : 0;
}

static void gather_weights(const Writer *writer, Vertex u, float *values)
{
    const Weights *weights = writer->output->weights;
    const Row row = weights_row(weights, u);
    if (weights->dense && !writer->output->order) {
        memcpy(values, row.values, row.count * sizeof *values);
        return;
    }
    for (Vertex v = 0; !weights->dense && weights->hidden_below && v < writer->n; v++) {
        values[writer->position[v]] = weights_hides(weights, u, v) ? NAN : 0;
    }
    for (size_t i = 0; i < row.count; i++) {
        values[writer->position[row_column(row, i)]] = row.values[i];
    }
}

// A whole row of the matrix, as it is written.
static void gather_row(const Writer *writer, size_t place, float *values)
{
    memset(values, 0, writer->total * sizeof *values);
    if (place < writer->n) {
        gather_weights(writer, vertex_at(writer, place), values);
    }
    for (size_t i = 0; writer->output->converted && i < writer->total; i++) {
        values[i] = restore_distance(writer->output->far, values[i]);
    }
    values[place] = diagonal_at(writer, place);
}

// Whether a reader needs the names, or would count from 1 and get the same.
static bool needs_names(const Writer *writer)
{
    bool needed = writer->output->order || writer->total <= AMBIGUOUS_ROWS;
    for (size_t place = 0; place < writer->total && !needed; place++) {
        char number[SPELLED_NUMBER_BYTES];
        *spell_count(number, place + 1) = '\0';
        needed = strcmp(number, name_at(writer, place)) != 0;
    }
    return needed;
}

static size_t spell_row(const Writer *writer, size_t place, bool named, float *values, char *text)
{
    gather_row(writer, place, values);
    char *end = text;
    if (named) {
        end = spell_cell(end, name_at(writer, place), writer->separator);
        *end++ = writer->separator;
    }
    for (size_t column = 0; column < writer->total; column++) {
        end = spell_weight(end, values[column]);
        *end++ = writer->separator;
    }
    end[-1] = '\n';
    return (size_t)(end - text);
}

static void write_matrix(Writer *writer)
{
    const size_t total = writer->total;
    const size_t batch = BATCH_VALUES / (total + SPELLED_NAME_BYTES) + 1;
    const size_t room = SPELLED_NAME_BYTES + total * SPELLED_NUMBER_BYTES;
    char *text = POOL_ARRAY(&writer->pool, batch * room, char);
    float *values = POOL_ARRAY(&writer->pool, batch * total, float);
    size_t *lengths = POOL_ARRAY(&writer->pool, batch, size_t);
    if (writer->pool.failed) {
        return;
    }
    const bool named = needs_names(writer);
    for (size_t place = 0; named && place < total; place++) {
        text[0] = writer->separator;
        char *end = spell_cell(text + 1, name_at(writer, place), writer->separator);
        *end = '\n';
        fwrite(text, 1, (size_t)(end - text) + (place + 1 == total), writer->stream);
    }
    for (size_t first = 0; first < total && may_go_on(writer, first); first += batch) {
        const size_t count = total - first < batch ? total - first : batch;
#pragma omp parallel for schedule(dynamic) if (total > 256)
        for (size_t i = 0; i < count; i++) {
            lengths[i] = spell_row(writer, first + i, named, values + i * total, text + i * room);
        }
        for (size_t i = 0; i < count; i++) {
            fwrite(text + i * room, 1, lengths[i], writer->stream);
        }
    }
}

static void write_npy(Writer *writer)
{
    const size_t total = writer->total;
    const size_t batch = BATCH_VALUES / (total + 1) + 1;
    float *values = POOL_ARRAY(&writer->pool, batch * total, float);
    if (!values) {
        return;
    }
    static const char start[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER_BYTES - 10, 0};
    char description[NPY_HEADER_BYTES];
    TEXT_FORMAT(description, "{'descr': '%cf4', 'fortran_order': False, 'shape': (%zu, %zu), }",
                __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>', total, total);
    fwrite(start, 1, sizeof start, writer->stream);
    fprintf(writer->stream, "%-*s\n", (int)(NPY_HEADER_BYTES - sizeof start - 1), description);
    for (size_t first = 0; first < total && may_go_on(writer, first); first += batch) {
        const size_t count = total - first < batch ? total - first : batch;
        for (size_t i = 0; i < count; i++) {
            gather_row(writer, first + i, values + i * total);
        }
        fwrite(values, sizeof *values, count * total, writer->stream);
    }
}

static char *spell_end(const Writer *writer, size_t place, char *text)
{
    text = writer->format == FORMAT_MTX
               ? spell_count(text, place + 1)
               : spell_cell(text, name_at(writer, place), writer->separator);
    *text++ = writer->separator;
    return text;
}

static Piece make_piece(const char *start, const char *end)
{
    Piece piece = {0};
    if (end - start <= (ptrdiff_t)sizeof piece.text) {
        piece.length = (uint8_t)(end - start);
        memcpy(piece.text, start, piece.length);
    }
    return piece;
}

static char *put_piece(char *text, const Piece *piece)
{
    memcpy(text, piece, sizeof *piece);
    return text + piece->length;
}

static void flush_lines(Writer *writer)
{
    fwrite(writer->lines, 1, writer->used, writer->stream);
    writer->used = 0;
}

static void write_pair(Writer *writer, size_t first, size_t second, float weight)
{
    // Matrix Market wants the lower triangle.
    const bool lower = writer->format == FORMAT_MTX;
    const size_t places[] = {lower ? second : first, lower ? first : second};
    char *end = writer->lines + writer->used;
    for (size_t i = 0; i < 2; i++) {
        const Piece *piece = &writer->ends[places[i]];
        end = piece->length ? put_piece(end, piece) : spell_end(writer, places[i], end);
    }
    if (writer->weight_text.length && weight == writer->weight) {
        end = put_piece(end, &writer->weight_text);
    } else {
        const char *start = end;
        end = spell_weight(end, weight);
        *end++ = '\n';
        writer->weight = weight;
        writer->weight_text = make_piece(start, end);
    }
    writer->used = (size_t)(end - writer->lines);
    if (writer->used >= BATCH_BYTES) {
        flush_lines(writer);
    }
}

// Counts the lines of a list up to `most`, and writes them if asked. `values` is a row's worth of
// room when the stored rows leave out pairs that must be listed, and otherwise NULL.
static size_t walk_pairs(Writer *writer, float *values, bool write, size_t most)
{
    const WeightsOutput *output = writer->output;
    size_t lines = 0;
    for (size_t place = 0; place < writer->total && lines < most && may_go_on(writer, place);
         place++) {
        Row row = {0};
        if (place < writer->n && values) {
            memset(values, 0, writer->n * sizeof *values);
            gather_weights(writer, vertex_at(writer, place), values);
            row = (Row){writer->n, NULL, values};
        } else if (place < writer->n) {
            row = weights_row(output->weights, vertex_at(writer, place));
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
                write_pair(writer, place, other,
                           output->converted ? restore_distance(output->far, weight) : weight);
            }
        }
        // A loop of no weight keeps the vertex in the list.
        const bool loop =
            diagonal_at(writer, place) != 0 || (isolated && writer->format == FORMAT_EDGES);
        lines += loop;
        if (loop && write) {
            write_pair(writer, place, place, diagonal_at(writer, place));
        }
    }
    return lines;
}

static void write_list(Writer *writer)
{
    const bool hides = writer->output->weights->hidden_below != 0;
    float *values = hides ? POOL_ARRAY(&writer->pool, writer->total, float) : NULL;
    writer->ends = POOL_ARRAY(&writer->pool, writer->total, Piece);
    writer->lines = POOL_ARRAY(&writer->pool, BATCH_BYTES + 3 * SPELLED_NAME_BYTES, char);
    if (writer->pool.failed) {
        return;
    }
    writer->separator = writer->format == FORMAT_MTX ? ' ' : writer->separator;
    for (size_t place = 0; place < writer->total; place++) {
        writer->ends[place] = make_piece(writer->lines, spell_end(writer, place, writer->lines));
    }
    if (writer->format == FORMAT_MTX) {
        fprintf(writer->stream, "%%%%MatrixMarket matrix coordinate real symmetric\n%zu %zu %zu\n",
                writer->total, writer->total, walk_pairs(writer, values, false, SIZE_MAX));
    } else if (writer->separator == ',' ||
               walk_pairs(writer, values, false, AMBIGUOUS_ROWS + 1) <= AMBIGUOUS_ROWS) {
        fprintf(writer->stream, "source%ctarget%cweight\n", writer->separator, writer->separator);
    }
    walk_pairs(writer, values, true, SIZE_MAX);
    flush_lines(writer);
}

static FileFormat choose_format(const WeightsOutput *output)
{
    if (output->format != FORMAT_AUTO) {
        return output->format;
    }
    if (path_has_ending(output->path, ".npy")) {
        return FORMAT_NPY;
    }
    if (path_has_ending(output->path, ".mtx")) {
        return FORMAT_MTX;
    }
    if (path_has_ending(output->path, ".edges") || path_has_ending(output->path, ".coo")) {
        return FORMAT_EDGES;
    }
    const Weights *weights = output->weights;
    // A list cannot show an order.
    const bool reordered = output->order && weights->n <= LARGEST_SPARSE_MATRIX;
    return weights->dense || reordered ? FORMAT_MATRIX : FORMAT_EDGES;
}

static bool check_request(const Writer *writer)
{
    const double n = (double)writer->total;
    switch (writer->format) {
    case FORMAT_MATRIX:
    case FORMAT_NPY:
        return writer->total <= LIMIT_DENSE_VERTICES ||
               error_set(writer->error,
                         "%zu vertices are past the limit of %d for a dense file; "
                         "write a .edges or .mtx file",
                         writer->total, LIMIT_DENSE_VERTICES);
    case FORMAT_EDGES:
    case FORMAT_MTX: {
        const double share = (double)writer->output->weights->hidden_below * 0x1p-64;
        return share == 0 ||
               (writer->total <= LIMIT_DENSE_VERTICES &&
                share * n * n / 2 <= MOST_UNOBSERVED_LINES) ||
               error_set(writer->error,
                         "the %.2g unobserved pairs of %zu vertices are too many to list; "
                         "draw the instance again from its seed instead",
                         share * n * n / 2, writer->total);
    }
    default:
        return error_set(writer->error, "weights are written as matrix, edges, mtx or npy");
    }
}

bool write_weights(FILE *stream, const WeightsOutput *output, Progress *progress, Error *error)
{
    const size_t n = output->weights->n;
    Writer writer = {.stream = stream,
                     .output = output,
                     .n = n,
                     .total = n + (output->aside ? output->aside->count : 0),
                     .format = choose_format(output),
                     .separator = path_has_ending(output->path, ".csv") ? ',' : '\t',
                     .progress = progress,
                     .error = error};
    if (!check_request(&writer)) {
        return false;
    }
    writer.position = POOL_ARRAY(&writer.pool, n, Vertex);
    if (writer.position) {
        for (Vertex place = 0; place < n; place++) {
            writer.position[vertex_at(&writer, place)] = place;
        }
        if (writer.format == FORMAT_MATRIX) {
            write_matrix(&writer);
        } else if (writer.format == FORMAT_NPY) {
            write_npy(&writer);
        } else {
            write_list(&writer);
        }
    }
    const bool ok = pool_ok(&writer.pool, error) && progress_ok(progress, error);
    pool_free(&writer.pool);
    return ok;
}
