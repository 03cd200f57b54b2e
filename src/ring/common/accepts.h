// The checks that the estimators' `accepts` functions share.
#pragma once

#include "step/problem.h"

// `why` completes "it takes at most 5000 vertices: ".
bool estimator_within(const Problem *problem, const char *name, size_t most, const char *why,
                      Error *error);

// Refuses a sparse matrix whose zeros would have to be visited, if there are too many.
bool estimator_can_visit_zeros(const Problem *problem, const char *name, Error *error);
