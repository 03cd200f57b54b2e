// --region: the part of a contact map that lies on one stretch of a chromosome.
#pragma once

#include "graph/locus.h"
#include "io/weights/reading.h"

// Reads CHROM, CHROM:START- or CHROM:START-END, as cooler does: 1,500,000 and 1.5M are the same.
bool region_parse(const char *text, Locus *region, Error *error);

// Keeps the bins that overlap --region, of a file that has been read whole.
bool region_select(Reading *reading);

// The one message for a region with no bins. `example` is some bin of the file.
bool region_refuse(Reading *reading, bool has_chromosome, Locus example);
