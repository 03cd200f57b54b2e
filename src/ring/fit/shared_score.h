// The learned model as a Scoring, which is what every other algorithm, and the diagnosis, can read.
#pragma once

#include "ring/fit/learn.h"

// It has no law, only a scale: an edge is worth a few times ln n. k is that of a flat band, if the
// profile is one.
bool shared_score_make(Scoring *scoring, const Learner *learner, Pool *pool);

bool model_is_step(const Arrangement *model);
