// Weights: the choice of format, and the dense ones.
#include <string.h>

#include "io/text/format.h"
#include "io/text/path.h"
#include "io/write/writer.h"

enum {
    BATCH_VALUES = 1 << 19,
    NPY_HEADER_BYTES = 128,
    LARGEST_SPARSE_MATRIX = 20000,
};
static const double MOST_UNOBSERVED_LINES = 2e8;

// A whole row of the matrix, as it is written.
static void gather_row(const Writer *writer, size_t place, float *values)
{
    memset(values, 0, writer->total * sizeof *values);
    if (place < writer->n) {
        writer_gather(writer, writer_vertex(writer, place), values);
    }
    for (size_t i = 0; writer->output->converted && i < writer->total; i++) {
        values[i] = writer_distance(writer->output->far, values[i]);
    }
    values[place] = writer_diagonal(writer, place);
}

// Whether a reader needs the names, or would count from 1 and get the same.
static bool needs_names(const Writer *writer)
{
    bool needed = writer->output->order || writer->total <= AMBIGUOUS_ROWS;
    for (size_t place = 0; place < writer->total && !needed; place++) {
        char number[FORMATTED_NUMBER_BYTES];
        *format_count(number, place + 1) = '\0';
        needed = strcmp(number, writer_name(writer, place)) != 0;
    }
    return needed;
}

static size_t spell_row(const Writer *writer, size_t place, bool named, float *values, char *text)
{
    gather_row(writer, place, values);
    char *end = text;
    if (named) {
        end = format_cell(end, writer_name(writer, place), writer->separator);
        *end++ = writer->separator;
    }
    for (size_t column = 0; column < writer->total; column++) {
        end = format_weight(end, values[column]);
        *end++ = writer->separator;
    }
    end[-1] = '\n';
    return (size_t)(end - text);
}

static void write_matrix(Writer *writer)
{
    const size_t total = writer->total;
    const size_t batch = BATCH_VALUES / (total + FORMATTED_NAME_BYTES) + 1;
    const size_t room = FORMATTED_NAME_BYTES + total * FORMATTED_NUMBER_BYTES;
    char *text = POOL_ARRAY(&writer->pool, batch * room, char);
    float *values = POOL_ARRAY(&writer->pool, batch * total, float);
    size_t *lengths = POOL_ARRAY(&writer->pool, batch, size_t);
    if (writer->pool.failed) {
        return;
    }
    const bool named = needs_names(writer);
    for (size_t place = 0; named && place < total; place++) {
        text[0] = writer->separator;
        char *end = format_cell(text + 1, writer_name(writer, place), writer->separator);
        *end = '\n';
        fwrite(text, 1, (size_t)(end - text) + (place + 1 == total), writer->stream);
    }
    for (size_t first = 0; first < total && writer_may_go_on(writer, first); first += batch) {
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
    for (size_t first = 0; first < total && writer_may_go_on(writer, first); first += batch) {
        const size_t count = total - first < batch ? total - first : batch;
        for (size_t i = 0; i < count; i++) {
            gather_row(writer, first + i, values + i * total);
        }
        fwrite(values, sizeof *values, count * total, writer->stream);
    }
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
        const double share = weights_hidden_share(writer->output->weights);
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
            writer.position[writer_vertex(&writer, place)] = place;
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
