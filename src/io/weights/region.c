#include "io/weights/region.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

// Returns what follows the position, or NULL if there is none.
static const char *scan_position(const char *text, uint64_t *position)
{
    char digits[32] = "";
    for (size_t count = 0; *text && strchr("0123456789,.", *text); text++) {
        if (count + 1 == sizeof digits) {
            return NULL;
        }
        digits[count] = *text == ',' ? '\0' : *text;
        count += *text != ',';
    }
    static const char prefixes[] = "kmg";
    const char *prefix = *text ? strchr(prefixes, tolower((unsigned char)*text)) : NULL;
    char *end = NULL;
    const double value =
        strtod(digits, &end) * (prefix ? pow(1e3, (double)(prefix - prefixes + 1)) : 1);
    if (end == digits || *end || value > 0x1p62 || (!prefix && strchr(digits, '.'))) {
        return NULL;
    }
    *position = (uint64_t)round(value);
    return prefix ? text + 1 + (tolower((unsigned char)text[1]) == 'b') : text;
}

bool region_parse(const char *text, Locus *region, Error *error)
{
    const char *colon = strrchr(text, ':');
    *region = (Locus){text, colon ? (size_t)(colon - text) : strlen(text), 0, UINT64_MAX};
    const char *rest = colon ? scan_position(colon + 1, &region->start) : "-";
    rest = !rest || *rest != '-' ? NULL : rest[1] ? scan_position(rest + 1, &region->end) : "";
    return (rest && !*rest && region->length > 0 && region->start < region->end) ||
           error_set(error,
                     "--region takes CHROM or CHROM:START-END, such as chr2:500,000-1.2M, not "
                     "'%.100s'",
                     text);
}

bool region_refuse(Reading *reading, bool has_chromosome, Locus example)
{
    const Locus region = reading->region;
    return has_chromosome
               ? source_fail(&reading->source, 0, "no bin lies in %s", reading->options->region)
               : source_fail(&reading->source, 0,
                             "there is no chromosome '%.*s'; they have names such as '%.*s'",
                             (int)region.length, region.chromosome, (int)example.length,
                             example.chromosome);
}

bool region_select(Reading *reading)
{
    Source *source = &reading->source;
    WeightsFile *file = reading->file;
    WeightsFile whole = *file;
    Vertex *chosen = POOL_ARRAY(&source->scratch, whole.names.count, Vertex);
    if (!chosen) {
        return source_out_of_memory(source);
    }
    size_t count = 0;
    bool has_chromosome = false;
    Locus bin = {"", 0, 0, 0};
    for (Vertex v = 0; v < whole.names.count; v++) {
        if (!locus_of_name(names_at(&whole.names, v), &bin)) {
            return source_fail(source, 0,
                               "--region needs genomic bins, but '%s' is not chrom:start-end; "
                               "--bins names them",
                               names_at(&whole.names, v));
        }
        has_chromosome |= locus_same_chromosome(bin, reading->region);
        if (locus_overlaps(bin, reading->region)) {
            chosen[count++] = v;
        }
    }
    if (count == 0) {
        return region_refuse(reading, has_chromosome, bin);
    }
    if (count == whole.names.count) {
        return true;
    }
    for (size_t i = 0; file->diagonal && i < count; i++) {
        file->diagonal[i] = file->diagonal[chosen[i]];
    }
    file->names = (Names){0};
    if (!weights_select(&whole.weights, chosen, count, reading->pool, &file->weights,
                        source->error)) {
        return source_blame(source, 0);
    }
    weights_release(&whole.weights, reading->pool);
    source_note(source, "kept the %zu bins of %s", count, reading->options->region);
    return names_select(&whole.names, chosen, count, reading->pool, &file->names) ||
           source_out_of_memory(source);
}
