#include "io/weights/genome.h"

#include <stdlib.h>

struct GenomeBin {
    Vertex chromosome, rank; // the rank is the chromosome's place in the genome
    Vertex code;
    uint64_t start, end; // equal for a position
};

static Field chromosome_name(const Genome *genome, Vertex chromosome)
{
    const char *name = names_at(&genome->chromosomes, chromosome);
    return (Field){name, strlen(name)};
}

Vertex genome_code(Source *source, Genome *genome, const Record *record, BinColumns columns,
                   size_t end)
{
    const size_t line = record->line.number;
    const Field chromosome = record->fields[columns.chromosome];
    Pool *pool = &source->scratch;
    GenomeBin bin = {0};
    columns.end = columns.end == NO_COLUMN ? columns.start : columns.end;
    if (!bins_span(record, columns, &bin.start, &bin.end)) {
        source_fail(source, line, "'%.*s' does not start a bin, nor is it a position",
                    FIELD_SHOWN(record->fields[columns.start]));
        return NO_VERTEX;
    }
    // In a sorted dump the bin is nearly always the same again, or for the second end the next.
    const size_t count = genome->names.count;
    for (Vertex v = genome->latest[end]; v < count && v <= genome->latest[end] + end; v++) {
        if (genome->bins[v].start == bin.start && genome->bins[v].end == bin.end &&
            field_equal(chromosome, chromosome_name(genome, genome->bins[v].chromosome))) {
            return genome->latest[end] = v;
        }
    }
    bin.chromosome = field_intern(source, line, chromosome, &genome->chromosomes, pool);
    if (source->failed || !POOL_RESERVE(pool, genome->bins, genome->bin_capacity, count + 1) ||
        (end == 0 && field_intern(source, line, chromosome, &genome->leading, pool) == NO_VERTEX)) {
        source_out_of_memory(source);
        return NO_VERTEX;
    }
    bin.code = bins_intern(source, line, chromosome_name(genome, bin.chromosome), bin.start,
                           bin.end, &genome->names, pool);
    genome->bins[count] = bin;
    return genome->latest[end] = bin.code;
}

static int compare_bins(const void *left, const void *right)
{
    const GenomeBin *a = left;
    const GenomeBin *b = right;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    return (a->end > b->end) - (a->end < b->end);
}

// The size of the bins, or 0 if they lie on no regular grid, or on one that is almost all gaps.
// `origin` is where a chromosome's first bin starts: 0 or 1.
static uint64_t grid_step(const GenomeBin *bins, size_t count, uint64_t *origin)
{
    uint64_t widest = 0;
    for (size_t i = 0; i < count; i++) {
        widest = bins[i].end - bins[i].start > widest ? bins[i].end - bins[i].start : widest;
    }
    for (*origin = 0; *origin < 2 && widest > 0; ++*origin) {
        const uint64_t step = widest + *origin;
        double gaps = 0;
        bool regular = true;
        for (size_t i = 0; i < count && regular; i++) {
            const bool last = i + 1 == count || bins[i + 1].rank != bins[i].rank;
            regular = bins[i].start % step == *origin &&
                      (last || (bins[i].end - bins[i].start == widest &&
                                bins[i + 1].start > bins[i].start));
            gaps += last ? 0 : (double)(bins[i + 1].start - bins[i].start) / (double)step - 1;
        }
        if (regular) {
            return gaps <= 10.0 * (double)count + 1000 ? step : 0;
        }
    }
    return 0;
}

// Names the bins in genomic order, with the empty ones between them, which a dump leaves out.
static void order_bins(Reading *reading, Genome *genome, Vertex *number)
{
    Source *source = &reading->source;
    Names *names = &reading->file->names;
    const size_t count = genome->names.count;
    GenomeBin *bins = genome->bins;
    for (size_t i = 0; i < count; i++) {
        const Field name = chromosome_name(genome, bins[i].chromosome);
        bins[i].rank = names_intern(&genome->leading, &source->scratch, name.text, name.length);
    }
    qsort(bins, count, sizeof *bins, compare_bins);
    uint64_t origin = 0;
    const uint64_t step = grid_step(bins, count, &origin);
    for (size_t i = 0; i < count && !source->failed; i++) {
        const Field chromosome = chromosome_name(genome, bins[i].chromosome);
        const bool follows = step && i > 0 && bins[i - 1].rank == bins[i].rank;
        for (uint64_t start = follows ? bins[i - 1].start + step : bins[i].start;
             start < bins[i].start && !source->failed; start += step) {
            bins_intern(source, 0, chromosome, start, start + step - origin, names, reading->pool);
        }
        // On a lone chromosome, a position is its own name.
        const char *name = names_at(&genome->names, bins[i].code);
        name += bins[i].start == bins[i].end && genome->chromosomes.count == 1
                    ? chromosome.length + 1
                    : 0;
        number[bins[i].code] = names_intern(names, reading->pool, name, strlen(name));
    }
    source_note_count(source, "kept ", names->count - count, "unlisted bin", " as empty");
}

bool genome_resolve(Reading *reading, Genome *genome, Pairs *pairs)
{
    Source *source = &reading->source;
    Vertex *number = POOL_ARRAY(&source->scratch, genome->names.count, Vertex);
    if (!number || !genome->bins) {
        return source_out_of_memory(source);
    }
    TEXT_FORMAT(reading->kind, "%s %zu chromosome%s",
                genome->bins->start < genome->bins->end ? "a cooler dump of"
                                                        : "a list of positions on",
                genome->chromosomes.count, text_plural(genome->chromosomes.count));
    field_note_lookalikes(source, &genome->chromosomes);
    // With --bins, that file says which bins there are, and in which order.
    const Names *stated = &reading->bins.names;
    reading->file->names = *stated;
    for (Vertex v = 0; stated->count > 0 && v < genome->names.count; v++) {
        number[v] = names_find(stated, names_at(&genome->names, v));
        if (number[v] == NO_VERTEX) {
            return source_fail(source, 0, "the bin %s is not in %s", names_at(&genome->names, v),
                               reading->options->bins);
        }
    }
    if (stated->count == 0) {
        order_bins(reading, genome, number);
    }
    pairs_renumber(pairs, number);
    return !source->failed && (!reading->pool->failed || source_out_of_memory(source));
}
