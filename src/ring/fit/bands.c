#include "ring/fit/bands.h"

// Says whether the order that it finds is now the best.
static bool try_band(Race *race, size_t k, double effort)
{
    const Scoring scoring = {&race->affinity->weights, likelihood_make(FAMILY_EMPIRICAL, 1, 0, 1),
                             band_flat(k, race_allows(race, SHAPE_RING) ? SHAPE_RING : SHAPE_LINE)};
    if (2 * k + 2 > race->n || !race_grow(race, &scoring, NULL, effort) ||
        !race_enter(race, race->grown.order, scoring.band.shape, FROM_BEAM, NULL)) {
        return false;
    }
    race_improve(race, 1, 2);
    const bool wins = race_merit(race, &race->rivals[1]) > race_merit(race, race->rivals);
    race_keep_best(race, 1);
    return wins;
}

// If a width was too narrow, the rest of the band lies just outside it.
void bands_search(Race *race)
{
    static const size_t widths[] = {4, 2, 8};
    const Contender *best = race->rivals;
    size_t k = 0;
    for (size_t i = 0;
         i < (race->n <= FEW_SEARCHES ? COUNT_OF(widths) : 1) && race_evidence(race) < 0; i++) {
        k = try_band(race, widths[i], QUICK_EFFORT) ? widths[i] : k;
    }
    while (k > 0 && k < WIDEST_GUESS && race_going(race) && best->arrangement.reach > 2 * k &&
           best->arrangement.score.gain[k + 2] > best->arrangement.score.gain[1] / 8) {
        k = try_band(race, 2 * k, QUICK_EFFORT) ? 2 * k : 0;
    }
}

void bands_regrow(Race *race)
{
    for (size_t k = 0; race_going(race);) {
        const NearestStep step = arrangement_step(&race->rivals[0].arrangement);
        if (step.k <= k || step.k > NARROW_K || step.misfit > POSSIBLE_MISFIT) {
            return;
        }
        k = step.k;
        const double n = (double)race->n;
        const bool faint =
            n <= FEW_SEARCHES && race_evidence(race) < (SETTLED_EVIDENCE - 1) * n * log(n);
        try_band(race, k, faint ? COMPARING_EFFORT : QUICK_EFFORT);
    }
}
