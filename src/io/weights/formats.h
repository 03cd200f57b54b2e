// The formats of weights. Each fills in the file's names and weights, and says what it found.
#pragma once

#include "io/text/number_reader.h"
#include "io/weights/bins.h"

typedef struct Reading {
    const ReadOptions *options;
    Pool *pool;
    WeightsFile *file;
    Source source;
    TextTable table;
    NumberReader values;
    Bins bins;      // none without --bins
    char kind[160]; // completes "read FILE as ..."
    bool numbered;  // the file names no vertex, so they count from 1
} Reading;

bool matrix_read(Reading *reading);

// Whether the sample looks like this format. A file that could be either fails the source.
bool edges_recognise(TextTable *table);
bool edges_read(Reading *reading);

bool cooler_recognise(TextTable *table);
bool cooler_read(Reading *reading);

bool mtx_recognise(const TextTable *table);
bool mtx_read(Reading *reading);

bool npy_read_weights(Reading *reading);
