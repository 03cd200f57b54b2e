// `cooler dump --join`, and BEDPE like it: two bins and a count in each row. Without --join,
// cooler writes an edge list.
#include <stdlib.h>

#include "io/weights/edge_list.h"
#include "io/weights/pairs.h"

typedef struct Bin {
    Vertex chromosome, rank; // the rank is the chromosome's place in the genome
    Vertex listed;           // its number in order of appearance
    uint64_t start, end;
} Bin;

typedef struct Genome {
    Names chromosomes, names;
    Vertex *ranks; // each plus one, or 0 until the chromosome leads a row
    size_t rank_capacity;
    Vertex ranked;
    Bin *bins;
    size_t bin_capacity;
} Genome;

typedef struct Joined {
    size_t first; // row
    BinColumns bin[2];
    size_t count;
    bool headed;
} Joined;

static bool holds_bins(const Record *record, const Joined *joined)
{
    uint64_t start[2];
    uint64_t end[2];
    return bins_span(record, joined->bin[0], &start[0], &end[0]) && start[0] < end[0] &&
           bins_span(record, joined->bin[1], &start[1], &end[1]) && start[1] < end[1];
}

static bool read_header(const Record *header, Joined *joined)
{
    static const char *const words[2][3] = {{"chrom1|chr1|chrom_a", "start1|x1", "end1|x2"},
                                            {"chrom2|chr2|chrom_b", "start2|y1", "end2|y2"}};
    BinColumns bins[2];
    for (size_t i = 0; i < 2; i++) {
        bins[i] = (BinColumns){record_find(header, words[i][0]), record_find(header, words[i][1]),
                               record_find(header, words[i][2])};
        if (bins[i].chromosome == NO_COLUMN || bins[i].start == NO_COLUMN ||
            bins[i].end == NO_COLUMN) {
            return false;
        }
    }
    memcpy(joined->bin, bins, sizeof bins);
    joined->count = record_find(header, "count|counts|score|value");
    return true;
}

// False if no row of the sample holds two bins.
static bool find_columns(TextTable *table, Joined *joined)
{
    for (size_t row = 0; row < table->sampled && row < TABLE_SAMPLE / 2; row++) {
        Record remark;
        *joined = (Joined){row, {{0, 1, 2}, {3, 4, 5}}, NO_COLUMN, false};
        joined->headed = row > 0 ? read_header(&table->sample[row - 1], joined)
                                 : table_remark(table, &remark) && read_header(&remark, joined);
        const Record *record = &table->sample[row];
        if (joined->count == NO_COLUMN) {
            // BEDPE has a name before its score.
            joined->count = joined->bin[1].end + 1;
            joined->count += !field_is_number(record_at(record, joined->count)) &&
                             field_is_number(record_at(record, joined->count + 1));
        }
        if (joined->headed || holds_bins(record, joined)) {
            return true;
        }
    }
    return false;
}

static bool cooler_recognise(Reading *reading)
{
    TextTable *table = &reading->table;
    Joined joined;
    if (table->width < 6 || table->width > 16 || !find_columns(table, &joined)) {
        return false;
    }
    size_t fitting = 0;
    for (size_t row = joined.first; row < table->sampled; row++) {
        fitting += holds_bins(&table->sample[row], &joined);
    }
    // Chromosomes may be bare numbers, but a matrix has no more rows than columns.
    const size_t rows = table->sampled - joined.first;
    return joined.headed ||
           (4 * fitting >= 3 * rows && table->width > 6 &&
            (rows > table->width + 1 ||
             table_tally(table, joined.first, joined.bin[1].chromosome).texts > 0));
}

static bool rank_chromosome(Source *source, Genome *genome, size_t known, Vertex chromosome,
                            bool leads)
{
    if (chromosome == known) {
        if (!POOL_RESERVE(&source->scratch, genome->ranks, genome->rank_capacity, known + 1)) {
            return source_out_of_memory(source);
        }
        genome->ranks[chromosome] = 0;
    }
    if (leads && !genome->ranks[chromosome]) {
        genome->ranks[chromosome] = ++genome->ranked;
    }
    return true;
}

// `previous` is the bin that this column had in the row before, or NO_VERTEX.
static Vertex read_bin(Source *source, Genome *genome, const Record *record, BinColumns columns,
                       bool leads, Vertex previous)
{
    const size_t line = record->line.number;
    const Field chromosome = record->fields[columns.chromosome];
    Bin bin = {0};
    if (!bins_span(record, columns, &bin.start, &bin.end)) {
        source_fail(source, line, "'%.*s' and '%.*s' are not the start and end of a bin",
                    FIELD_SHOWN(record->fields[columns.start]),
                    FIELD_SHOWN(record->fields[columns.end]));
        return NO_VERTEX;
    }
    // In a sorted dump the bin is nearly always the same again, or the next.
    for (Vertex v = previous; previous != NO_VERTEX && v < genome->names.count && v <= previous + 1;
         v++) {
        const char *name = names_at(&genome->chromosomes, genome->bins[v].chromosome);
        if (genome->bins[v].start == bin.start && genome->bins[v].end == bin.end &&
            field_equal(chromosome, (Field){name, strlen(name)})) {
            rank_chromosome(source, genome, NO_VERTEX, genome->bins[v].chromosome, leads);
            return v;
        }
    }
    const size_t known = genome->chromosomes.count;
    const size_t count = genome->names.count;
    bin.chromosome = field_intern(source, line, chromosome, &genome->chromosomes, &source->scratch);
    if (source->failed || !rank_chromosome(source, genome, known, bin.chromosome, leads)) {
        return NO_VERTEX;
    }
    const char *name = names_at(&genome->chromosomes, bin.chromosome);
    bin.listed = bins_intern(source, line, (Field){name, strlen(name)}, bin.start, bin.end,
                             &genome->names, &source->scratch);
    if (bin.listed == count) {
        if (!POOL_RESERVE(&source->scratch, genome->bins, genome->bin_capacity, count + 1)) {
            source_out_of_memory(source);
            return NO_VERTEX;
        }
        genome->bins[count] = bin;
    }
    return bin.listed;
}

static int compare_bins(const void *left, const void *right)
{
    const Bin *a = left;
    const Bin *b = right;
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
static uint64_t grid_step(const Bin *bins, size_t count, uint64_t *origin)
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

// Names the bins in genomic order, with those that the dump leaves out because they are empty.
static bool order_bins(Reading *reading, Genome *genome, Pairs *pairs)
{
    Source *source = &reading->source;
    Names *names = &reading->file->names;
    const size_t count = genome->names.count;
    Bin *bins = genome->bins;
    Vertex *number = POOL_ARRAY(&source->scratch, count, Vertex);
    if (!number || !bins) {
        return source_out_of_memory(source);
    }
    for (size_t i = 0; i < count; i++) {
        rank_chromosome(source, genome, NO_VERTEX, bins[i].chromosome, true);
        bins[i].rank = genome->ranks[bins[i].chromosome];
    }
    qsort(bins, count, sizeof *bins, compare_bins);
    uint64_t origin = 0;
    const uint64_t step = grid_step(bins, count, &origin);
    // A long gap at the start of a chromosome is rather a dump of one region.
    uint64_t allowance = count;
    for (size_t i = 0; i < count && !source->failed; i++) {
        const char *name = names_at(&genome->chromosomes, bins[i].chromosome);
        const Field chromosome = {name, strlen(name)};
        uint64_t start = bins[i].start;
        if (i > 0 && bins[i - 1].rank == bins[i].rank) {
            start = bins[i - 1].start + step;
        } else if (step && start / step <= allowance) {
            allowance -= start / step;
            start = origin;
        }
        for (; step && start < bins[i].start && !source->failed; start += step) {
            bins_intern(source, 0, chromosome, start, start + step - origin, names, reading->pool);
        }
        number[bins[i].listed] =
            bins_intern(source, 0, chromosome, bins[i].start, bins[i].end, names, reading->pool);
    }
    if (names->count > count) {
        source_note(source, "kept %zu unlisted bin%s as empty", names->count - count,
                    text_plural(names->count - count));
    }
    pairs_renumber(pairs, number);
    return !source->failed;
}

// With --bins, that file says which bins there are, and in which order.
static bool match_bins(Reading *reading, const Genome *genome, Pairs *pairs)
{
    Vertex *number = POOL_ARRAY(&reading->source.scratch, genome->names.count, Vertex);
    if (!number) {
        return source_out_of_memory(&reading->source);
    }
    for (Vertex v = 0; v < genome->names.count; v++) {
        number[v] = names_find(&reading->bins.names, names_at(&genome->names, v));
        if (number[v] == NO_VERTEX) {
            return source_fail(&reading->source, 0, "the bin %s is not in %s",
                               names_at(&genome->names, v), reading->options->bins);
        }
    }
    reading->file->names = reading->bins.names;
    pairs_renumber(pairs, number);
    return true;
}

static bool cooler_read(Reading *reading)
{
    TextTable *table = &reading->table;
    Source *source = &reading->source;
    Joined joined;
    if (!find_columns(table, &joined)) {
        return edges_format.read(reading);
    }
    // A faulty first row is no title.
    while (!joined.headed && joined.first > 0 &&
           record_tally(&table->sample[joined.first - 1], 0).indices > 2) {
        joined.first--;
    }
    table_start_at(table, joined.first, true);
    number_reader_survey(&reading->values, table, joined.first, joined.count, joined.count);
    size_t width = joined.count + 1;
    for (size_t i = 0; i < 2; i++) {
        const size_t columns[] = {joined.bin[i].chromosome, joined.bin[i].start, joined.bin[i].end};
        for (size_t j = 0; j < COUNT_OF(columns); j++) {
            width = columns[j] >= width ? columns[j] + 1 : width;
        }
    }
    Genome genome = {0};
    Pairs pairs = {0};
    Edge edge = {NO_VERTEX, NO_VERTEX, 0};
    Record record;
    while (table_next(table, &record) && table_check_width(table, &record, width, NO_COLUMN)) {
        const size_t line = record.line.number;
        edge.u = read_bin(source, &genome, &record, joined.bin[0], true, edge.u);
        if (!source->failed) {
            edge.v = read_bin(source, &genome, &record, joined.bin[1], false, edge.v);
        }
        if (source->failed ||
            !number_reader_read(&reading->values, line, record.fields[joined.count], &edge.value) ||
            !pairs_add(reading, &pairs, line, edge)) {
            return false;
        }
    }
    TEXT_FORMAT(reading->kind, "a cooler dump of %zu chromosome%s", genome.chromosomes.count,
                text_plural(genome.chromosomes.count));
    return !source->failed &&
           (reading->bins.names.count ? match_bins(reading, &genome, &pairs)
                                      : order_bins(reading, &genome, &pairs)) &&
           pairs_finish(reading, &pairs, reading->file->names.count);
}

const WeightsFormat cooler_format = {.recognise = cooler_recognise, .read = cooler_read};
