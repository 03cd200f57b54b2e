// A format of weights. Each has a descriptor in its own file, and a line in WEIGHTS_FORMATS.
#pragma once

#include "io/weights/reading.h"
#include "io/write/writer.h"

typedef struct WeightsFormat {
    const char *magic; // the first bytes of a binary format; NULL for text, read as a TextTable
    // Whether the table's sample looks like this format. One that could be another fails the
    // source.
    bool (*recognise)(Reading *reading);
    // Fills in the file's names and weights, and says what it found.
    bool (*read)(Reading *reading);

    const char *endings[2];        // of the names of outputs that choose this format
    void (*write)(Writer *writer); // or NULL
} WeightsFormat;
