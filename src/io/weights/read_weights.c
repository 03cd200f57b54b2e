// The one path by which weights are read: find the format, read it, then name and check the result.
#include "io/weights/distance.h"
#include "io/weights/npy.h"

static bool read_format(Reading *reading)
{
    Source *source = &reading->source;
    TextTable *table = &reading->table;
    const FileFormat format = reading->options->format;
    if (format == FORMAT_VOTES || format == FORMAT_VOTEVIEW) {
        return source_fail(source, 0, "votes are read with --samples FILE");
    }
    if (format == FORMAT_NPY || npy_recognise(source)) {
        return npy_read_weights(reading);
    }
    if (!table_open(table, source, NULL)) {
        return false;
    }
    const bool automatic = format == FORMAT_AUTO;
    if (format == FORMAT_MTX || mtx_recognise(table)) {
        return mtx_read(reading);
    }
    if (format == FORMAT_COOLER || (automatic && cooler_recognise(table))) {
        return cooler_read(reading);
    }
    if (format == FORMAT_EDGES || (automatic && edges_recognise(table))) {
        return edges_read(reading);
    }
    return !source->failed && matrix_read(reading);
}

static bool finish_names(Reading *reading)
{
    WeightsFile *file = reading->file;
    const Names *bins = &reading->bins.names;
    const size_t n = file->weights.n;
    if (n == 0) {
        return source_fail(&reading->source, 0, "there are no vertices");
    }
    if (bins->count == 0) {
        return !reading->numbered || names_number(&file->names, reading->pool, n, 1) ||
               source_out_of_memory(&reading->source);
    }
    if (bins->count != n) {
        return source_fail(&reading->source, 0, "it has %zu rows, but %s has %zu bins", n,
                           reading->options->bins, bins->count);
    }
    file->names = *bins;
    source_note(&reading->source, "names from %s", reading->options->bins);
    return true;
}

static bool settle_distances(Reading *reading)
{
    const ReadOptions *options = reading->options;
    const WeightsFile *file = reading->file;
    if (options->distance) {
        if (!file->converted && file->weights.dense) {
            distance_convert_matrix(reading);
        }
        return true;
    }
    if (options->weights || !distance_is_evident(&file->weights, file->diagonal)) {
        return true;
    }
    return source_fail(&reading->source, 0,
                       "this looks like %s and similar rows have small values; give --distance, or "
                       "--weights if large does mean close",
                       file->weights.dense
                           ? "a distance matrix: the diagonal is zero"
                           : "a list of distances: they obey the triangle inequality,");
}

bool read_weights(const ReadOptions *options, Pool *pool, WeightsFile *file, Progress *progress,
                  Error *error)
{
    *file = (WeightsFile){0};
    Reading reading = {.options = options, .pool = pool, .file = file};
    reading.values = number_reader_make(&reading.source, options);
    const bool binned = options->bins && *options->bins;
    const bool ok =
        (!binned || bins_read(options, pool, &reading.bins, progress, error)) &&
        source_open(&reading.source, options->path, options->encoding, progress, error) &&
        read_format(&reading) && finish_names(&reading) && settle_distances(&reading);
    TEXT_FORMAT(file->summary, "read %s as %s%s", reading.source.name, reading.kind,
                reading.source.notes);
    table_close(&reading.table);
    source_close(&reading.source);
    return ok;
}
