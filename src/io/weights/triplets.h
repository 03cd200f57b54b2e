// The quick way through the commonest rows of a list: two indices or names, and perhaps a number.
#pragma once

#include "io/weights/ids.h"

// Indices run from `first` to `last`, and `first` becomes 0. At most `rows` rows are taken.
typedef struct IndexRange {
    uint64_t first, last;
    size_t rows;
} IndexRange;

// Takes rows straight from the source's block, and returns how many. It stops at the first that
// is anything but plain, which is then the table's to read.
size_t triplets_take(Reading *reading, IndexRange range, Ids *ids, Pairs *pairs);

// The same for one batch of rows that have two plain names, up to any `header` that comes again.
// False if it took none.
bool triplets_take_names(Reading *reading, Line header, Ids *ids, Pairs *pairs);
