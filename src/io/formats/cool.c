// cooler's HDF5 files (Abdennur and Mirny 2020), versions 2 and 3 of the schema: tables of
// chromosomes, bins and pixels, with an index to each bin's first pixel.
#include "io/formats/weights_format.h"
#include "io/hdf5/hdf5_file.h"
#include "io/weights/pairs.h"
#include "io/weights/region.h"

#ifdef HAVE_HDF5

// A pixel is an Edge while it is read, and then stands in two sparse rows.
enum { PIXEL_BATCH = 1 << 18, PIXEL_BYTES = sizeof(Edge) + 2 * (sizeof(Vertex) + sizeof(float)) };

typedef struct Cool {
    Reading *reading;
    Hdf5File file;
    size_t bin_count;
    size_t first, end;       // the bins that are wanted
    size_t chromosome_count; // among those
} Cool;

static bool refuse_schema(Cool *cool, const char *fault)
{
    return source_fail(&cool->reading->source, 0, "the file is damaged: %s", fault);
}

// An .mcool file holds a cooler for each size of bin, and an .scool file one for each cell.
static bool refuse_group(Cool *cool, const char *group)
{
    Source *source = &cool->reading->source;
    static const char *const collections[] = {"resolutions", "cells"};
    for (size_t i = 0; i < COUNT_OF(collections); i++) {
        char members[400];
        hdf5_list(&cool->file, collections[i], members, sizeof members);
        if (*members) {
            source->failed = false;
            return source_fail(source, 0, "choose one of its %s (%s), as in %s::%s/%.*s",
                               collections[i], members, source->name, collections[i],
                               (int)strcspn(members, ","), members);
        }
    }
    return source_fail(source, 0, "this is HDF5, but %s no cooler: it has no table of pixels",
                       *group ? "that group is" : "it is");
}

// Each offset is the first row of one item, and the last is the number of rows.
static int64_t *read_index(Cool *cool, const char *name, size_t items, size_t rows)
{
    Hdf5Column column;
    if (!hdf5_column(&cool->file, name, &column)) {
        return NULL;
    }
    int64_t *offsets = column.length == items + 1 ? hdf5_integers(&column) : NULL;
    bool sound = offsets && offsets[0] == 0 && offsets[items] == (int64_t)rows;
    for (size_t i = 0; sound && i < items; i++) {
        sound = offsets[i] <= offsets[i + 1];
    }
    if (!sound) {
        source_fail(&cool->reading->source, 0, "the file is damaged: %s does not fit its table",
                    name);
    }
    return sound ? offsets : NULL;
}

static bool add_bin(Cool *cool, size_t bin, Locus locus)
{
    Reading *reading = cool->reading;
    Names *names = &reading->file->names;
    cool->first = names->count ? cool->first : bin;
    cool->end = bin + 1;
    const Vertex added = bins_intern(&reading->source, 0, (Field){locus.chromosome, locus.length},
                                     locus.start, locus.end, names, reading->pool);
    return added == bin - cool->first || refuse_schema(cool, "its bins are not in order");
}

static bool read_bins(Cool *cool)
{
    Reading *reading = cool->reading;
    Hdf5Column columns[3];
    if (!hdf5_column(&cool->file, "chroms/name", &columns[0]) ||
        !hdf5_column(&cool->file, "bins/start", &columns[1]) ||
        !hdf5_column(&cool->file, "bins/end", &columns[2])) {
        return false;
    }
    cool->bin_count = columns[1].length;
    if (cool->bin_count > LIMIT_VERTICES) {
        return source_fail(&reading->source, 0,
                           "its %zu bins are past the limit of %d; take a coarser resolution",
                           cool->bin_count, LIMIT_VERTICES);
    }
    if (columns[2].length != cool->bin_count || columns[0].length > LIMIT_VERTICES) {
        return refuse_schema(cool, "the columns of its bins differ in length");
    }
    const int64_t *offsets =
        read_index(cool, "indexes/chrom_offset", columns[0].length, cool->bin_count);
    char **chromosomes = offsets ? hdf5_texts(&columns[0]) : NULL;
    const int64_t *starts = chromosomes ? hdf5_integers(&columns[1]) : NULL;
    const int64_t *ends = starts ? hdf5_integers(&columns[2]) : NULL;
    const bool whole = reading->region.length == 0;
    Locus locus = {"", 0, 0, 0};
    for (size_t i = 0; ends && i < columns[0].length; i++) {
        locus = (Locus){chromosomes[i], strlen(chromosomes[i]), 0, 0};
        if (!whole && !locus_same_chromosome(locus, reading->region)) {
            continue;
        }
        cool->chromosome_count++;
        for (size_t bin = (size_t)offsets[i]; bin < (size_t)offsets[i + 1]; bin++) {
            if (starts[bin] < 0 || ends[bin] < starts[bin]) {
                return refuse_schema(cool, "a bin ends before it starts");
            }
            locus.start = (uint64_t)starts[bin];
            locus.end = (uint64_t)ends[bin];
            if ((whole || locus_overlaps(locus, reading->region)) && !add_bin(cool, bin, locus)) {
                return false;
            }
        }
    }
    return ends &&
           (whole || cool->end > 0 || region_refuse(reading, cool->chromosome_count, locus));
}

static bool check_memory(Cool *cool, size_t pixels)
{
    Source *source = &cool->reading->source;
    Error cause;
    // Most of the pixels in a region's rows may lie outside it.
    return cool->reading->region.length > 0 ||
           limits_afford((double)pixels * PIXEL_BYTES, "the map", &cause) ||
           source_fail(source, 0, "%s; take a coarser resolution, or one --region", cause.text);
}

// The index gives each pixel's first bin, which spares unpacking that column.
static bool read_pixels(Cool *cool, Pairs *pairs)
{
    Reading *reading = cool->reading;
    Source *source = &reading->source;
    Hdf5Column partners;
    Hdf5Column counts;
    if (!hdf5_column(&cool->file, "pixels/bin2_id", &partners) ||
        !hdf5_column(&cool->file, "pixels/count", &counts) || !check_memory(cool, counts.length)) {
        return false;
    }
    if (partners.length != counts.length) {
        return refuse_schema(cool, "the columns of its pixels differ in length");
    }
    const int64_t *offsets =
        read_index(cool, "indexes/bin1_offset", cool->bin_count, counts.length);
    int64_t *others = POOL_ARRAY(&source->scratch, PIXEL_BATCH, int64_t);
    float *values = POOL_ARRAY(&source->scratch, PIXEL_BATCH, float);
    if (!offsets || !others || !values) {
        return source_out_of_memory(source);
    }
    const size_t end = (size_t)offsets[cool->end];
    size_t bin = cool->first;
    for (size_t at = (size_t)offsets[bin]; at < end; at += PIXEL_BATCH) {
        const size_t count = end - at < PIXEL_BATCH ? end - at : PIXEL_BATCH;
        progress_report(source->progress, "reading", (double)at, (double)end);
        if (!progress_ok(source->progress, source->error) ||
            !hdf5_read_integers(&partners, at, count, others) ||
            !hdf5_read_floats(&counts, at, count, values)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            while ((size_t)offsets[bin + 1] <= at + i) {
                bin++;
            }
            const size_t other = (size_t)others[i];
            if (other >= cool->bin_count) {
                return refuse_schema(cool, "a pixel lies in no bin");
            }
            const Edge edge = {(Vertex)(bin - cool->first), (Vertex)(other - cool->first),
                               values[i]};
            if (other >= cool->first && other < cool->end && !pairs_add(reading, pairs, 0, edge)) {
                return false;
            }
        }
    }
    return true;
}

static bool cool_read(Reading *reading)
{
    static const char *const columns[] = {
        "chroms/name",          "bins/start",          "bins/end", "pixels/bin2_id", "pixels/count",
        "indexes/chrom_offset", "indexes/bin1_offset", NULL};
    Cool cool = {.reading = reading};
    Pairs pairs = {0};
    const bool opened =
        hdf5_open(&cool.file, &reading->source, reading->path, reading->group, columns);
    const bool ok = opened && hdf5_has(&cool.file, "pixels")
                        ? read_bins(&cool) && read_pixels(&cool, &pairs)
                        : cool.file.file >= 0 && refuse_group(&cool, reading->group);
    hdf5_close(&cool.file);
    if (reading->region.length > 0) {
        TEXT_FORMAT(reading->kind, "a cooler, in %s,", reading->options->region);
    } else {
        TEXT_FORMAT(reading->kind, "a cooler of %zu chromosome%s", cool.chromosome_count,
                    text_plural(cool.chromosome_count));
    }
    return ok && pairs_finish(reading, &pairs, reading->file->names.count);
}

#else

static bool cool_read(Reading *reading)
{
    return source_fail(&reading->source, 0,
                       "this is HDF5, and planted was built without libhdf5: install libhdf5-dev "
                       "and build again, or read the output of `cooler dump --join`");
}

#endif

const WeightsFormat cool_format = {
    .endings = {".cool", ".mcool"}, .magic = "\x89HDF", .read = cool_read};
