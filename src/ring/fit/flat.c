#include "ring/fit/flat.h"

#include <gsl/gsl_sf_gamma.h>

#include "ring/fit/model/constants.h"
#include "ring/grow/grow.h"

static size_t largest_k(size_t n)
{
    const size_t k = n < 4 ? 1 : (n - 2) / 2;
    return k < LIMIT_K ? k : LIMIT_K;
}

static Family family_of(const FlatFit *flat)
{
    return flat->hints->family ? *flat->hints->family : values_family(flat->values);
}

// Chernoff's bound on the band's mean, against the number of rings.
static double evidence_for(const FlatFit *flat, size_t k)
{
    const Values *values = flat->values;
    const double count = step_profile_count(&flat->profile, k);
    const double mean = step_profile_mean(&flat->profile, k);
    // In a small matrix, what the band leaves behind tells as much as what it holds.
    const double rest = fmax(1, values->count - count);
    const double rest_mean = (values->count * values->mean - count * mean) / rest;
    return count * values_rate(values, mean) + rest * values_rate(values, rest_mean) -
           (gsl_sf_lnfact((unsigned)values->n - 1) - M_LN2);
}

static Likelihood laws_for(const FlatFit *flat, size_t k, double planted)
{
    const Values *values = flat->values;
    const double count = fmax(1, step_profile_count(&flat->profile, k));
    const Likelihood laws = values_split(values, family_of(flat), count, planted);
    // Whole numbers that vary far more than Poisson counts would are measurements.
    const bool measured = !flat->hints->family && laws.family == FAMILY_POISSON &&
                          laws.sigma * laws.sigma > 3 * values->mean && laws.other > 1;
    return flat->hints->likelihood ? *flat->hints->likelihood
           : measured              ? values_split(values, FAMILY_GAUSSIAN, count, planted)
                                   : laws;
}

void flat_estimate(FlatFit *flat)
{
    const Values *values = flat->values;
    const FitHints *hints = flat->hints;
    const StepBackground all = {values->count, values->mean, values->variance,
                                family_of(flat) != FAMILY_GAUSSIAN};
    Scoring *scoring = &flat->scoring;
    const size_t lags =
        (scoring->weights->dense && values->n <= 5000 ? 64 : 16) + 4 * scoring->band.k;
    step_profile_measure(&flat->profile, scoring->weights, flat->order.order, scoring->band.shape,
                         lags);
    const double sign = hints->likelihood ? hints->likelihood->slope
                                          : step_profile_mean(&flat->profile, 1) - values->mean;
    const size_t best = step_best_k(&flat->profile, all, sign < 0 ? -1 : 1);
    const size_t k = hints->k                      ? hints->k
                     : best < largest_k(values->n) ? best
                                                   : largest_k(values->n);
    scoring->band = band_flat(k, scoring->band.shape);
    scoring->likelihood = laws_for(flat, k, step_profile_mean(&flat->profile, k));
    flat->evidence = evidence_for(flat, k);
    flat->misfit = step_misfit(&flat->profile, all, k);
}

Guess flat_guess(const FlatFit *flat)
{
    const size_t k = flat->hints->k;
    const size_t most = largest_k(flat->values->n);
    Guess guess = values_guess(flat->values, family_of(flat), k ? k : 1,
                               k                     ? k
                               : most < WIDEST_GUESS ? most
                                                     : WIDEST_GUESS);
    guess.likelihood = flat->hints->likelihood ? *flat->hints->likelihood : guess.likelihood;
    return guess;
}

// `start` may be the answer itself.
static bool search(const FlatFit *flat, const Scoring *scoring, const Answer *start, Answer *answer,
                   double effort)
{
    const Tuning tuning = {.seed = rng_make(flat->hints->seed, STREAM_FIT, UINT64_MAX).state[0],
                           .effort = effort,
                           .start = start,
                           .level = NAN};
    return grow_order(scoring, &tuning, answer, flat->progress, flat->error) &&
           progress_ok(flat->progress, flat->error);
}

static bool solve_with(FlatFit *flat, Guess guess, double effort)
{
    flat->scoring.band = band_flat(guess.k, flat->scoring.band.shape);
    flat->scoring.likelihood = guess.likelihood;
    if (!search(flat, &flat->scoring, NULL, &flat->order, effort)) {
        return false;
    }
    flat_estimate(flat);
    return true;
}

// An order solved with the wrong k still has the whole band near its diagonal, so the area under
// the profile comes first.
static size_t next_k(const FlatFit *best, const bool *tried)
{
    const size_t k = best->scoring.band.k;
    const Likelihood *laws = &best->scoring.likelihood;
    const size_t last = 2 * k + 2 < best->profile.lags ? 2 * k + 2 : best->profile.lags;
    const double area = round((step_profile_mean(&best->profile, last) - laws->other) /
                              (step_profile_mean(&best->profile, 1) - laws->other) * (double)last);
    const size_t choices[] = {area >= 1 && area <= LIMIT_K ? (size_t)area : k, k, k - 1, k + 1};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const size_t choice = best->hints->k ? k : choices[i];
        if (choice >= 1 && choice <= largest_k(best->values->n) && !tried[choice]) {
            return choice;
        }
    }
    return 0;
}

static double nats_per_vertex(const FlatFit *flat)
{
    const size_t k = flat->scoring.band.k;
    return (double)k *
           likelihood_of(&flat->scoring.likelihood, (float)step_profile_mean(&flat->profile, k));
}

// Near the threshold a search needs nearly all its effort to find the band.
static double comparing_effort(const FlatFit *flat)
{
    const double n = (double)flat->values->n;
    const bool faint = nats_per_vertex(flat) < FAINT_EVIDENCE * log(n);
    return fmax(QUICK_EFFORT, COMPARING_EFFORT * fmin(1, 1000 / n)) * (faint ? 3 : 1);
}

bool flat_is_settled(const FlatFit *flat)
{
    return flat->misfit < CLEAN_MISFIT &&
           nats_per_vertex(flat) > SETTLED_EVIDENCE * log((double)flat->values->n);
}

static void show(const FlatFit *flat)
{
    const FitWatcher *watcher = flat->hints->watcher;
    LearningStep step = {
        .rule = LEARN_START, .order = flat->order.order, .shape = flat->scoring.band.shape};
    TEXT_FORMAT(step.sentence, "A first order comes from beam search on a flat band with k = %zu.",
                flat->scoring.band.k);
    if (watcher) {
        watcher->see(watcher->context, &(Learning){1, 1, &step});
    }
}

// A search that is cancelled still leaves its best order.
bool flat_solve(FlatFit *flat, Guess guess)
{
    const bool ok = solve_with(flat, guess, QUICK_EFFORT);
    if (ok ? !flat_is_settled(flat) : progress_cancelled(flat->progress)) {
        show(flat);
    }
    return ok;
}

// An order that is partly wrong makes its band look fainter than it is, and a search under those
// laws fails again. The histogram has no such bias, where it shows the band at all.
static Guess guess_at(const FlatFit *flat, size_t k)
{
    const Guess guess = values_guess(flat->values, family_of(flat), k, k);
    const bool same_side = (guess.likelihood.slope < 0) == (flat->scoring.likelihood.slope < 0);
    if (guess.support > CLEAR_SUPPORT && same_side && !flat->hints->likelihood) {
        return guess;
    }
    // A narrower band holds the same weight in fewer edges.
    const double planted =
        step_profile_mean(&flat->profile, k < flat->scoring.band.k ? k : flat->scoring.band.k);
    return (Guess){k, laws_for(flat, k, planted), 0};
}

bool flat_compare_k(FlatFit *flat)
{
    Pool scratch = {0};
    FlatFit rival = *flat;
    bool tried[LIMIT_K + 2] = {false};
    bool ok = answer_make(&rival.order, &scratch, ANSWER_ORDER, flat->values->n) ||
              error_out_of_memory(flat->error);
    for (size_t k = next_k(flat, tried); ok && k > 0 && !flat_is_settled(flat) &&
                                         (flat->hints->family || flat->misfit < POSSIBLE_MISFIT);
         k = next_k(flat, tried)) {
        tried[k] = true;
        ok = solve_with(&rival, guess_at(flat, k), comparing_effort(flat));
        if (ok && rival.evidence > flat->evidence) {
            answer_set_order(&flat->order, rival.order.order);
            const Answer own = flat->order;
            *flat = rival;
            flat->order = own;
            show(flat);
        }
    }
    pool_free(&scratch);
    return ok;
}

// The place after the ring's weakest link, and the score of the pairs across it.
static size_t find_weakest(const Scoring *scoring, const Answer *order, double *across,
                           double *weakest)
{
    const size_t n = order->n;
    for (size_t place = 0; place < n; place++) {
        across[place] = 0;
    }
    for (size_t place = 0; place < n; place++) {
        double sum = 0;
        for (size_t lag = scoring->band.k; lag >= 1; lag--) {
            const size_t other = place_wrap(place + lag, n);
            sum += score_pair(scoring, order->order[place], order->order[other]);
            across[other] += sum;
        }
    }
    size_t first = 0;
    for (size_t place = 1; place < n; place++) {
        first = across[place] < across[first] ? place : first;
    }
    *weakest = across[first];
    return first;
}

// A search that fails on a ring leaves several breaks, and the ends of a line are only one.
static bool has_other_break(const Scoring *ring, const Answer *line, double *across)
{
    double weakest = 0;
    find_weakest(ring, line, across, &weakest);
    size_t breaks = 0;
    for (size_t place = ring->band.k + 1; place + ring->band.k < line->n; place++) {
        breaks += across[place] < across[0] / 4 && across[place] < 0;
    }
    return breaks > line->n / SEARCHED_FOR_SHAPE;
}

// A line may begin at any of the ring's n links, so it must win by ln n. A search for a ring
// patches a line's ends together as well as it can, so where the join is in doubt each shape gets a
// search.
bool flat_choose_shape(FlatFit *flat, bool may_search)
{
    const size_t n = flat->values->n;
    // A search that has failed leaves weak joins everywhere, and they say nothing of the shape.
    if (n > BLOCK && flat->evidence < 0 && nats_per_vertex(flat) < log((double)n)) {
        flat->scoring.band.shape = SHAPE_RING;
        return true;
    }
    Scoring ring = flat->scoring;
    Scoring line = flat->scoring;
    ring.band.shape = SHAPE_RING;
    line.band.shape = SHAPE_LINE;
    Pool scratch = {0};
    Answer opened;
    double *across = POOL_ARRAY(&scratch, n, double);
    bool ok = (answer_make(&opened, &scratch, ANSWER_ORDER, n) && across) ||
              error_out_of_memory(flat->error);
    double weakest = INFINITY;
    const size_t first = ok ? find_weakest(&ring, &flat->order, across, &weakest) : 0;
    for (size_t place = 0; ok && place < n; place++) {
        answer_place(&opened, place, flat->order.order[place_wrap(first + place, n)]);
    }
    const double price = log((double)n);
    if (ok && weakest < 0) { // the join is judged under laws that were fitted without it
        FlatFit open = *flat;
        open.scoring = line;
        open.order = opened;
        flat_estimate(&open);
        ring.likelihood = line.likelihood = open.scoring.likelihood;
        find_weakest(&ring, &flat->order, across, &weakest);
    }
    if (ok && may_search && weakest < 0 && n <= SEARCHED_FOR_SHAPE) {
        ok = search(flat, &line, &opened, &opened, QUICK_EFFORT) &&
             search(flat, &ring, &opened, &flat->order, comparing_effort(flat));
        weakest = ok ? score_answer(&ring, &flat->order) - score_answer(&line, &opened) : 0;
    }
    const bool open = ok && weakest < -price && !has_other_break(&ring, &opened, across);
    flat->scoring.band.shape = open ? SHAPE_LINE : SHAPE_RING;
    if (open) {
        answer_set_order(&flat->order, opened.order);
        flat_estimate(flat);
    }
    pool_free(&scratch);
    return ok;
}
