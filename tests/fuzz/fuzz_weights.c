// Every format of weights. A form feed parts the data from the file for --bins.
#include "fuzz/fuzz.h"

static bool same_weight(float a, float b)
{
    return a == b || (isnan(a) && isnan(b));
}

static void promise_symmetry(const Weights *weights)
{
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        PROMISE(weights_at(weights, u, u) == 0);
        for (size_t i = 0; i < row.count; i++) {
            PROMISE(!isinf(row.values[i]));
            PROMISE(same_weight(row.values[i], weights_at(weights, row_column(row, i), u)));
        }
    }
}

// Extreme weights would be scaled on the way back.
static bool is_moderate(const Weights *weights)
{
    const float *values = weights->dense ? weights->dense : weights->values;
    bool moderate = true;
    for (size_t i = 0; i < weights_entries(weights); i++) {
        moderate =
            moderate && !(fabsf(values[i]) > 1e24 || (values[i] != 0 && fabsf(values[i]) < 1e-24));
    }
    return moderate;
}

// What is written as a matrix reads back the same.
static void promise_round_trip(const WeightsFile *file, Pool *pool)
{
    const size_t n = file->weights.n;
    const MemoryFile copy = memory_file("", 0);
    const WeightsOutput output = {.path = "copy.csv",
                                  .format = FORMAT_MATRIX,
                                  .weights = &file->weights,
                                  .names = &file->names};
    PROMISE(write_weights(copy.stream, &output, NULL, NULL) && !fseek(copy.stream, 0, SEEK_SET));
    const ReadOptions options = {.path = copy.path, .format = FORMAT_MATRIX, .weights = true};
    WeightsFile again;
    PROMISE(read_weights(&options, pool, &again, NULL, NULL) && again.weights.n == n);
    for (Vertex u = 0; u < n; u++) {
        PROMISE(strcmp(names_at(&file->names, u), names_at(&again.names, u)) == 0);
        for (Vertex v = 0; v < n; v++) {
            PROMISE(
                same_weight(weights_at(&file->weights, u, v), weights_at(&again.weights, u, v)));
        }
    }
    fclose(copy.stream);
}

bool fuzz_weights(const char *data, size_t size)
{
    if (asks_for_much(data, size)) {
        return false;
    }
    ReadOptions options = take_options(&data, &size);
    const bool text = size > 0 && *data != '\x93' && *data != '\x1f';
    const char *feed = text ? memchr(data, '\f', size) : NULL;
    const size_t length = feed ? (size_t)(feed - data) : size;
    const MemoryFile input = memory_file(data, length);
    const MemoryFile bins = feed ? memory_file(feed + 1, size - length - 1) : (MemoryFile){0};
    options.path = input.path;
    options.bins = bins.path;

    Pool pool = {0};
    WeightsFile file;
    Error error = {""};
    const bool accepted = read_weights(&options, &pool, &file, NULL, &error);
    promise_printable(accepted ? file.summary : error.text);
    if (accepted && file.table.rows > 0) {
        promise_table(&file);
    } else if (accepted) {
        promise_symmetry(&file.weights);
        if (promise_names(&file.names, file.weights.n) && file.weights.n <= 24 &&
            is_moderate(&file.weights)) {
            promise_round_trip(&file, &pool);
        }
    }
    pool_free(&pool);
    fclose(input.stream);
    if (feed) {
        fclose(bins.stream);
    }
    return accepted;
}
