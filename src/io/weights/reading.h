// One file of weights, while it is read.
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
