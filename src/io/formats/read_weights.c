// The one path by which weights are read: find the format, read it, then name and check the result.
#include "io/formats/formats.h"
#include "io/formats/table.h"
#include "io/text/path.h"
#include "io/weights/distance.h"
#include "io/weights/region.h"

static bool read_format(Reading *reading)
{
    Source *source = &reading->source;
    const FileFormat stated = reading->options->format;
    if (stated >= FORMAT_VOTES) {
        return source_fail(source, 0, "votes are read with --samples FILE");
    }
    const bool listed = reading->options->columns && *reading->options->columns;
    source->skip = reading->options->skip;
    source->skip_stated = reading->options->skip_stated;
    if (*reading->group && !source_starts_with(source, cool_format.magic)) {
        return source_fail(source, 0, "this is no HDF5 file, so it has no group '%s'",
                           reading->group);
    }
    if (stated == FORMAT_TABLE && source_starts_with(source, npy_format.magic)) {
        return table_read_npy(reading);
    }
    for (size_t id = FORMAT_MATRIX; id < FORMAT_VOTES; id++) {
        if (weights_formats[id]->magic &&
            (id == stated || source_starts_with(source, weights_formats[id]->magic))) {
            return weights_formats[id]->read(reading);
        }
    }
    if (!table_open(&reading->table, source, NULL)) {
        return false;
    }
    // A banner leaves no doubt, whatever format was stated.
    size_t id = mtx_format.recognise(reading)     ? FORMAT_MTX
                : listed && stated == FORMAT_AUTO ? FORMAT_EDGES
                                                  : stated;
    for (size_t tried = FORMAT_VOTES - 1; id == FORMAT_AUTO && !source->failed; tried--) {
        const WeightsFormat *format = weights_formats[tried];
        if (tried == FORMAT_MATRIX || (format->recognise && format->recognise(reading))) {
            id = tried;
        }
    }
    return !source->failed && weights_formats[id]->read(reading);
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

static bool check_distances(Reading *reading)
{
    const ReadOptions *options = reading->options;
    const WeightsFile *file = reading->file;
    if (options->distance) {
        if (!file->converted && file->weights.dense) {
            distance_convert_matrix(reading);
        }
        return true;
    }
    return options->weights || file->converted || distance_check(reading);
}

static bool finish(Reading *reading)
{
    const ReadOptions *options = reading->options;
    const bool regional = reading->region.length > 0;
    if (options->columns && *options->columns && !reading->chose_columns) {
        return source_fail(&reading->source, 0, "this is %s, so --columns does not apply",
                           reading->kind);
    }
    if (reading->file->table.rows == 0) {
        return finish_names(reading) && check_distances(reading) &&
               (!regional || region_select(reading));
    }
    return !(options->distance || regional || reading->bins.names.count > 0) ||
           source_fail(&reading->source, 0,
                       "this is a table of objects by features, so --%s does not apply",
                       options->distance ? "distance"
                       : regional        ? "region"
                                         : "bins");
}

bool read_weights(const ReadOptions *options, Pool *pool, WeightsFile *file, Progress *progress,
                  Error *error)
{
    *file = (WeightsFile){0};
    char path[4096];
    Reading reading = {.options = options, .pool = pool, .file = file, .path = path};
    reading.group = path_split_group(options->path ? options->path : "", path, sizeof path);
    reading.values = number_reader_make(&reading.source, options->decimal);
    const bool binned = options->bins && *options->bins;
    const bool ok = (!binned || bins_read(options, pool, &reading.bins, progress, error)) &&
                    source_open(&reading.source, path, options->encoding, progress, error) &&
                    (!options->region || !*options->region ||
                     region_parse(options->region, &reading.region, error) ||
                     source_blame(&reading.source, 0)) &&
                    read_format(&reading) && finish(&reading);
    TEXT_FORMAT(file->summary, "read %s as %s%s", reading.source.name, reading.kind,
                reading.source.notes);
    table_close(&reading.table);
    source_close(&reading.source);
    return ok;
}
