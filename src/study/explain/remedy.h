// Advice that is tried before it is given: the same command is run again with other options.
#pragma once

#include "base/lines.h"
#include "study/run/run.h"

// What of the command the new options replace.
typedef enum RemedyKind {
    REMEDY_TUNING,    // nothing
    REMEDY_ALGORITHM, // the algorithm, or the outside answer
    REMEDY_MODEL,     // those, and all that was stated of a file's model
} RemedyKind;

typedef struct Remedy {
    RemedyKind kind;
    char options[LINES_BYTES / 2]; // as they would be typed
    char advice[LINES_BYTES / 2];  // "Search harder, with --effort 4"

    // The rest is known only if it was tried.
    bool tried;
    uint64_t stop_step;   // 0 unless its algorithm stopped
    size_t missed, total; // as that command would report them; 0 without a truth

    // By the first command's k and score, which a new fit may not share.
    size_t comparable_missed;
    double score; // NaN if its vertices are not the same
} Remedy;

// Leaves it untried if that would be slow, or if an input cannot be read twice.
void remedy_try(Remedy *remedy, const Instance *instance, const Settings *settings,
                Progress *progress);

// Whether a search of this effort is quick enough to run unasked. It goes by size and not by the
// clock, so that a verdict is the same on every machine.
bool remedy_is_cheap(const Instance *instance, double effort);
