#include "io/formats/formats.h"

#include "io/text/path.h"

enum { LARGEST_SPARSE_MATRIX = 20000 };

#define ENTRY(id, word) [id] = &word##_format,
const WeightsFormat *const weights_formats[FORMAT_VOTES] = {WEIGHTS_FORMATS(ENTRY)};

static FileFormat choose_format(const WeightsOutput *output)
{
    if (output->format != FORMAT_AUTO) {
        return output->format;
    }
    for (size_t id = FORMAT_MATRIX; id < COUNT_OF(weights_formats); id++) {
        for (size_t i = 0;
             i < COUNT_OF(weights_formats[id]->endings) && weights_formats[id]->endings[i]; i++) {
            if (path_has_ending(output->path, weights_formats[id]->endings[i])) {
                return (FileFormat)id;
            }
        }
    }
    // A list cannot show an order.
    const bool reordered = output->order && output->weights->n <= LARGEST_SPARSE_MATRIX;
    return output->weights->dense || reordered ? FORMAT_MATRIX : FORMAT_EDGES;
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
    if (writer.format >= COUNT_OF(weights_formats) || !weights_formats[writer.format]->write) {
        return error_set(error, "weights are written as matrix, edges, mtx or npy: end the name in "
                                ".csv, .tsv, .edges, .mtx or .npy; for a picture, use export");
    }
    writer.position = POOL_ARRAY(&writer.pool, n, Vertex);
    if (writer.position) {
        for (Vertex place = 0; place < n; place++) {
            writer.position[writer_vertex(&writer, place)] = place;
        }
        weights_formats[writer.format]->write(&writer);
    }
    const bool ok = !writer.refused && pool_ok(&writer.pool, error) && progress_ok(progress, error);
    pool_free(&writer.pool);
    return ok;
}
