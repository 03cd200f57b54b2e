// The ends of a list that are places on chromosomes: bins, as from `cooler dump --join`, or single
// positions. They are numbered as they come, and put in genomic order at the end.
#pragma once

#include "io/weights/pairs.h"

typedef struct GenomeBin GenomeBin;

// A zeroed Genome is empty.
typedef struct Genome {
    Names chromosomes, names;
    Names leading; // the chromosomes in the order in which they led a row, which is the genome's
    GenomeBin *bins;
    size_t bin_capacity;
    Vertex latest[2]; // of each end
} Genome;

// A code for the row's first or second `end`. NO_VERTEX after a failure.
Vertex genome_code(Source *source, Genome *genome, const Record *record, BinColumns columns,
                   size_t end);

// Names the vertices, and turns the codes in `pairs` into them.
bool genome_resolve(Reading *reading, Genome *genome, Pairs *pairs);
