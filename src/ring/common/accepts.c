#include "ring/common/accepts.h"

enum { MOST_SPREAD_VERTICES = 20000 };

static bool has_room(const Problem *problem, Error *error)
{
    const Band *band = &problem->scoring.band;
    const size_t widest = band->k > band->reach ? band->k : band->reach;
    if (band->k == 0 || problem->n <= 2 * widest) {
        return error_set(error, "%zu %s too few for k = %zu", problem->n,
                         problem->n == 1 ? "vertex is" : "vertices are", band->k);
    }
    return true;
}

bool estimator_within(const Problem *problem, const char *name, size_t most, const char *why,
                      Error *error)
{
    if (problem->n > most) {
        return error_set(error, "%s takes at most %zu vertices here: %s", name, most, why);
    }
    return has_room(problem, error);
}

bool estimator_can_visit_zeros(const Problem *problem, const char *name, Error *error)
{
    const Scoring *scoring = &problem->scoring;
    const bool zeros_are_best = !scoring->weights->dense && scoring->likelihood.slope < 0;
    const size_t most = zeros_are_best ? MOST_SPREAD_VERTICES : LIMIT_VERTICES;
    return estimator_within(problem, name, most, "with P below Q every absent pair is a candidate",
                            error);
}
