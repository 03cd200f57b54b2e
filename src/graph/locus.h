// A stretch of a chromosome. A vertex named chrom:start-end is the genomic bin that lies there.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Locus {
    const char *chromosome; // not terminated
    size_t length;
    uint64_t start, end; // from 0; the end is left out
} Locus;

// False if the name is not that of a bin.
bool locus_of_name(const char *name, Locus *locus);

bool locus_same_chromosome(Locus a, Locus b);

static inline bool locus_overlaps(Locus a, Locus b)
{
    return locus_same_chromosome(a, b) && a.start < b.end && b.start < a.end;
}
