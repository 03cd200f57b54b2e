// Genomic bins: the file that --bins names, and the name that a bin gets.
#pragma once

#include "io/read.h"
#include "io/text/text_table.h"

typedef struct Bins {
    Names names;
    Names ids; // from HiC-Pro's fourth column, in step with the names; or none
} Bins;

// chrom:start-end, or chrom:start for a position, added if it is new. NO_VERTEX after a failure.
Vertex bins_intern(Source *source, size_t line, Field chromosome, uint64_t start, uint64_t end,
                   Names *names, Pool *pool);

// The columns that give a bin.
typedef struct BinColumns {
    size_t chromosome, start, end;
} BinColumns;

// False if those fields are not positions.
bool bins_span(const Record *record, BinColumns columns, uint64_t *start, uint64_t *end);

// Adds the bin, which must be new, in the first three columns.
bool bins_add(Source *source, const Record *record, Names *names, Pool *pool);

bool bins_read(const ReadOptions *options, Pool *pool, Bins *bins, Progress *progress,
               Error *error);
