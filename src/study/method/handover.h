// The file that an outside method is given, and the answer that it gives back.
//
// A file's names and the order of its rows often are the truth, so the method sees neither: its
// vertices are numbered at random. Those of a drawn instance are so already.
#pragma once

#include "study/instance/instance.h"

typedef struct Handover {
    Pool pool;
    const Instance *instance;
    const char *folder;
    PathText path;
    Answer rows; // row i of the file is the vertex rows.order[i]
} Handover;

// Writes the data into `folder`: .npy if dense, .edges if sparse, .csv for votes.
bool handover_write(Handover *handover, const Instance *instance, const char *folder, uint64_t seed,
                    Progress *progress, Error *error);

// Reads what the method printed. `text` has a zero after its `size` bytes.
bool handover_read(Handover *handover, const char *text, size_t size, Pool *pool, Answer *answer,
                   Error *error);
