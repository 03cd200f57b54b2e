// One file of weights, while it is read.
#pragma once

#include "graph/locus.h"
#include "io/text/number_reader.h"
#include "io/weights/bins.h"

typedef struct Reading {
    const ReadOptions *options;
    Pool *pool;
    WeightsFile *file;
    const char *path, *group; // the two parts of FILE::GROUP
    Locus region;             // of no length without --region
    Source source;
    TextTable table;
    NumberReader values;
    Bins bins;          // none without --bins
    char kind[160];     // completes "read FILE as ..."
    bool numbered;      // the file names no vertex, so they count from 1
    bool listed;        // the file is a list of pairs, not a matrix
    bool chose_columns; // --columns has been obeyed
} Reading;
