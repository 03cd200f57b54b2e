// Whether a run's samples are in the right phase, and whether their chains had settled.
// It needs no truth.
#pragma once

#include "base/progress.h"
#include "ising/diagnosis/input_summary.h"
#include "step/stage.h"

enum { MIXING_SAMPLES = 32, MIXING_SWEEPS = 40 };

typedef struct MixingCheck {
    size_t count;      // of the samples examined: the first few
    size_t collapsed;  // nearly all one spin
    size_t disordered; // no more like two sides than coin tosses are
    size_t unsettled;  // far above the energy at which a longer chain settles
    bool is_unsettled[MIXING_SAMPLES];
    double majority; // the mean share of the commoner spin
    double excess;   // the mean energy of the unsettled, above the longer chain's
    double spread;   // of that chain's energy
} MixingCheck;

// The stage must hold a finished sample.
bool mixing_make(MixingCheck *mixing, const Problem *problem, const Stage *stage,
                 const InputSummary *summary, Progress *progress, Error *error);
