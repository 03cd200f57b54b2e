// The formats of weights. Each fills in the file's names and weights, and says what it found.
#pragma once

#include "io/bins.h"
#include "io/values.h"

typedef struct Reading {
    const ReadOptions *options;
    Pool *pool;
    WeightsFile *file;
    Source source;
    Table table;
    Values values;
    Bins bins;      // none without --bins
    char kind[160]; // completes "read FILE as ..."
    bool numbered;  // the file names no vertex, so they count from 1
} Reading;

bool matrix_read(Reading *reading);

// Whether the sample looks like this format. A file that could be either fails the source.
bool edges_recognise(Table *table);
bool edges_read(Reading *reading);

bool cooler_recognise(Table *table);
bool cooler_read(Reading *reading);

bool mtx_recognise(const Table *table);
bool mtx_read(Reading *reading);

bool npy_read_weights(Reading *reading);
