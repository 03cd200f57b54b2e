// Weights as a dense matrix, in text or as .npy.
#include <string.h>

#include "io/text/format.h"
#include "io/write/writer.h"

enum { BATCH_VALUES = 1 << 19 };

static bool check_size(Writer *writer)
{
    writer->refused = writer->total > LIMIT_DENSE_VERTICES;
    return !writer->refused || error_set(writer->error,
                                         "%zu vertices are past the limit of %d for a dense file; "
                                         "write a .edges or .mtx file",
                                         writer->total, LIMIT_DENSE_VERTICES);
}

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

static size_t format_row(const Writer *writer, size_t place, bool named, float *values, char *text)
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

void write_matrix(Writer *writer)
{
    if (!check_size(writer)) {
        return;
    }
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
            lengths[i] = format_row(writer, first + i, named, values + i * total, text + i * room);
        }
        for (size_t i = 0; i < count; i++) {
            fwrite(text + i * room, 1, lengths[i], writer->stream);
        }
    }
}

void write_npy(Writer *writer)
{
    if (!check_size(writer)) {
        return;
    }
    const size_t total = writer->total;
    const size_t batch = BATCH_VALUES / (total + 1) + 1;
    float *values = POOL_ARRAY(&writer->pool, batch * total, float);
    if (!values) {
        return;
    }
    write_npy_header(writer->stream, __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "<f4" : ">f4",
                     false, total, total);
    for (size_t first = 0; first < total && writer_may_go_on(writer, first); first += batch) {
        const size_t count = total - first < batch ? total - first : batch;
        for (size_t i = 0; i < count; i++) {
            gather_row(writer, first + i, values + i * total);
        }
        fwrite(values, sizeof *values, count * total, writer->stream);
    }
}
