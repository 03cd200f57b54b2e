#include "ring/fit/learn.h"

#include <gsl/gsl_sf_gamma.h>
#include <omp.h>

#include "graph/weight_summary.h"
#include "ring/fit/model/estimate.h"
#include "ring/fit/model/link.h"
#include "ring/fit/search/agglomerate.h"
#include "ring/fit/search/axes.h"
#include "ring/fit/search/coarsen.h"
#include "ring/fit/search/relocate.h"
#include "ring/fit/search/walk.h"
#include "ring/grow/grow.h"

enum { MOST_CONTENDERS = 12 };

// How many rounds each heat gives, and how many rivals go on from it.
static const struct {
    size_t rounds, survivors;
} HEATS[] = {{1, 4}, {1, 2}, {2, 1}};

static const char MATCHING[] = "joining the most alike pieces end to end";
static const char GIVEN[] = "the order that was given";
static const char SHORTEST_PATH[] =
    "the shortest path, since the noise is in the objects and not in the cells";
static const char LIKE_ROWS[] =
    "putting each vertex beside those whose whole rows are most like its own";

typedef struct Race {
    Learner *learner;
    size_t n;
    Pool pool;
    const Vertex *neighbours;
    Answer grown;      // what `grow` found last
    Contender *rivals; // best first, once judged
    size_t count, entered;
    double effort;
    double unordered; // the log-likelihood with no order
    bool failed;      // memory ran out
} Race;

static bool going(const Race *race)
{
    bool ok = !race->failed && !race->pool.failed;
    for (size_t i = 0; i < race->count; i++) {
        ok = ok && contender_ok(&race->rivals[i]);
    }
    return ok && !progress_cancelled(race->learner->progress);
}

static bool allows(const Race *race, Shape shape)
{
    return !race->learner->hints->shape || *race->learner->hints->shape == shape;
}

// A new rival, in a random order if `order` is NULL. NULL if the race is over or the shape ruled
// out.
static Contender *enter(Race *race, const Vertex *order, Shape shape, const char *origin)
{
    if (!going(race) || !allows(race, shape)) {
        return NULL;
    }
    Contender *rival = &race->rivals[race->count++];
    if (!contender_make(rival, race->learner->affinity, race->learner->hints->seed,
                        race->entered++)) {
        return NULL;
    }
    rival->origin = origin;
    rival->favoured = origin == GIVEN || origin == SHORTEST_PATH;
    rival->arrangement.shape = shape;
    if (origin == MATCHING) { // its far lags would only confirm its wrong joins
        rival->arrangement.trusted_reach = (size_t)fmin(MATCHED_REACH, (double)race->n - 1);
    }
    if (order) {
        arrangement_set_order(&rival->arrangement, order, 0);
        contender_tell(rival, LEARN_START, "A first %s comes from %s.", shape_name(shape), origin);
    }
    return rival;
}

// A ring's order is also tried as a line, cut open where it is weakest.
static void enter_both_shapes(Race *race, const Vertex *order, const char *origin)
{
    Contender *ring = enter(race, order, SHAPE_RING, origin);
    Contender *line = enter(race, order, SHAPE_LINE, origin);
    if (ring && line && estimate_model(&ring->arrangement, 0)) {
        contender_turn(line, contender_closure(ring).first);
    }
}

static double merit(const Race *race, const Contender *rival)
{
    const Prediction *prediction = &rival->prediction;
    const double n = (double)race->n;
    const double nats =
        rival->finished ? fmin(CHOSEN_NATS, prediction->from_neighbours / n / 4) : CLOSE_NATS;
    return prediction->log_likelihood +
           (rival->favoured ? nats * n + CLOSE_SHARE * prediction->from_neighbours : 0);
}

static void sort_rivals(Race *race)
{
    Contender *rivals = race->rivals;
    for (size_t i = 1; i < race->count; i++) {
        for (size_t j = i; j > 0 && merit(race, &rivals[j]) > merit(race, &rivals[j - 1]); j--) {
            const Contender moved = rivals[j];
            rivals[j] = rivals[j - 1];
            rivals[j - 1] = moved;
        }
    }
}

static void drop_below(Race *race, size_t most, double least)
{
    while (race->count > 1 &&
           (race->count > most || merit(race, &race->rivals[race->count - 1]) < least)) {
        Contender *dropped = &race->rivals[--race->count];
        race->failed |= !contender_ok(dropped);
        pool_free(&dropped->pool);
    }
}

static void show(const Race *race, const Contender *rival)
{
    const FitWatcher *watcher = race->learner->hints->watcher;
    if (watcher && going(race)) {
        watcher->see(watcher->context, &rival->learning);
    }
}

static void keep_best(Race *race, size_t most)
{
    sort_rivals(race);
    drop_below(race, most, merit(race, race->rivals) - LOST_NATS * (double)race->n);
    show(race, race->rivals);
}

static void improve_rivals(Race *race, size_t first, size_t rounds)
{
#pragma omp parallel for schedule(dynamic) if (race->n > BLOCK)
    for (size_t i = first; i < race->count; i++) {
        Contender *rival = &race->rivals[i];
        const double before = rival->prediction.log_likelihood;
        for (size_t round = 0;
             round < rounds && contender_ok(rival) && !progress_cancelled(race->learner->progress);
             round++) {
            contender_improve(rival, race->neighbours, rival->learning.count == 1);
        }
        contender_judge(rival);
        rival->gained = rounds ? (rival->prediction.log_likelihood - before) / (double)rounds : 0;
    }
}

// A start that predicts far less than another will not catch up.
static void drop_poor_starts(Race *race)
{
    improve_rivals(race, 0, 0);
    if (going(race)) {
        sort_rivals(race);
        const double best = merit(race, race->rivals);
        drop_below(race, MOST_CONTENDERS,
                   best - LOST_NATS * (double)race->n - LOST_SHARE * (best - race->unordered));
    }
}

static void run_heats(Race *race, size_t heats, bool persist)
{
    if (race->n > ALWAYS_DENSE && race->count > 1) {
        drop_poor_starts(race);
    }
    show(race, race->rivals);
    for (size_t heat = 0; heat < heats && going(race); heat++) {
        progress_report(race->learner->progress, "learning the score", (double)heat + 1,
                        (double)heats + 2);
        improve_rivals(race, 0, (size_t)ceil((double)HEATS[heat].rounds * race->effort));
        keep_best(race, heat + 1 < heats ? HEATS[heat].survivors : 1);
    }
    for (size_t round = 0; persist && (double)round < EXTRA_ROUNDS * race->effort && going(race) &&
                           race->rivals[0].gained > CLOSE_NATS * (double)race->n;
         round++) {
        improve_rivals(race, 0, 1);
        show(race, race->rivals);
    }
}

static void enter_spectral(Race *race, Contender *scratch)
{
    const size_t n = race->n;
    float *axes = POOL_ARRAY(&race->pool, 2 * n, float);
    double *keys = POOL_ARRAY(&race->pool, n, double);
    race->failed |= !axes || !keys || !axes_find(race->learner->affinity, &scratch->rng, axes);
    for (size_t angle = 0; angle < 2 && going(race); angle++) {
        for (size_t v = 0; v < n; v++) {
            keys[v] = angle ? atan2f(axes[v], axes[n + v]) : axes[v];
        }
        race->failed |= !relocate_by_keys(&scratch->arrangement, keys);
        if (angle) {
            enter_both_shapes(race, scratch->arrangement.order,
                              "the angle between the first two principal axes");
        } else {
            enter(race, scratch->arrangement.order, SHAPE_LINE, "the first principal axis");
        }
    }
}

// From `start`, or from nothing if that is NULL. It can fail only for want of memory.
static bool grow_into(Race *race, const Scoring *scoring, const Vertex *start, double effort)
{
    const Answer from = {.order = (Vertex *)start};
    const Tuning tuning = {.seed = race->learner->hints->seed + race->entered,
                           .effort = effort * race->effort,
                           .start = start ? &from : NULL,
                           .level = NAN};
    race->failed |= going(race) && !grow_order(scoring, &tuning, &race->grown,
                                               race->learner->progress, race->learner->error);
    return going(race);
}

static double evidence_of(const Race *race, const Contender *rival)
{
    return rival->prediction.log_likelihood - race->unordered - gsl_sf_lnfact((unsigned)race->n);
}

// Says whether the order that it finds is now the best.
static bool try_band(Race *race, size_t k, double effort)
{
    const Scoring scoring = {&race->learner->affinity->weights,
                             likelihood_make(FAMILY_EMPIRICAL, 1, 0, 1),
                             band_flat(k, allows(race, SHAPE_RING) ? SHAPE_RING : SHAPE_LINE)};
    if (2 * k + 2 > race->n || !grow_into(race, &scoring, NULL, effort) ||
        !enter(race, race->grown.order, scoring.band.shape, "beam search on a narrow band")) {
        return false;
    }
    improve_rivals(race, 1, 2);
    const bool wins = merit(race, &race->rivals[1]) > merit(race, race->rivals);
    keep_best(race, 1);
    return wins;
}

// A faint narrow band is beyond both matching and the axes. Beam search finds it, at about its
// width. If that was too narrow, the rest of the band lies just outside it.
static void try_narrow_bands(Race *race)
{
    static const size_t widths[] = {4, 2, 8};
    const Contender *best = race->rivals;
    size_t k = 0;
    for (size_t i = 0;
         i < (race->n <= FEW_SEARCHES ? COUNT_OF(widths) : 1) && evidence_of(race, best) < 0; i++) {
        k = try_band(race, widths[i], QUICK_EFFORT) ? widths[i] : k;
    }
    while (k > 0 && k < WIDEST_GUESS && going(race) && best->arrangement.reach > 2 * k &&
           best->arrangement.score.gain[k + 2] > best->arrangement.score.gain[1] / 8) {
        k = try_band(race, 2 * k, QUICK_EFFORT) ? 2 * k : 0;
    }
}

// Enters an order that is not to be moved, and says whether it is now the best.
static bool try_as_it_is(Race *race, const Vertex *order, Shape shape, const char *origin)
{
    Contender *rival = enter(race, order, shape, origin);
    if (!rival) {
        return false;
    }
    rival->failed |= !estimate_model(&rival->arrangement, 0);
    contender_judge(rival);
    rival->finished = true;
    keep_best(race, 1);
    return race->rivals[0].finished && race->rivals[0].origin == origin;
}

// The best ring of a line's data is the line folded in two. Its length gives it away: closing it
// costs more like a step between any two vertices than like the usual step.
static void try_walk(Race *race, double ratio)
{
    const Weights *weights = &race->learner->affinity->plain;
    const Scoring line = walk_scoring(weights, ratio, SHAPE_LINE);
    const Scoring ring = walk_scoring(weights, ratio, SHAPE_RING);
    Answer path;
    if (!grow_into(race, &line, NULL, WALK_EFFORT) ||
        !answer_clone(&path, &race->pool, &race->grown) ||
        !grow_into(race, &ring, path.order, QUICK_EFFORT)) {
        return;
    }
    const WeightSummary all = weights_summarise(weights);
    const double any = likelihood_of(&ring.likelihood, (float)(all.sum / all.observed));
    double across = 0;
    double each = 0;
    for (size_t lag = 1; lag <= ring.band.reach; lag++) {
        across += (double)lag * ring.band.lag[lag];
        each += ring.band.lag[lag];
    }
    const double usual = score_answer(&ring, &race->grown) / each / (double)race->n;
    const double closing =
        (score_answer(&ring, &race->grown) - score_answer(&line, &path)) / across;
    const bool closed =
        allows(race, SHAPE_RING) &&
        (closing - any > CLOSING_SHARE * (usual - any) || !allows(race, SHAPE_LINE));
    if (try_as_it_is(race, closed ? race->grown.order : path.order,
                     closed ? SHAPE_RING : SHAPE_LINE, SHORTEST_PATH)) {
        race->learner->walk = line;
    }
}

static void try_rows(Race *race, double ratio)
{
    const Arrangement *best = &race->rivals[0].arrangement;
    Weights likeness;
    race->failed |=
        going(race) && !walk_compare_rows(best, &race->pool, &likeness, race->learner->error);
    if (going(race)) {
        const Scoring rows = walk_scoring(&likeness, ratio, best->shape);
        if (grow_into(race, &rows, best->order, QUICK_EFFORT)) {
            try_as_it_is(race, race->grown.order, best->shape, LIKE_ROWS);
        }
    }
}

// A line may begin at any of a ring's n links, so it must be the likelier by ln n.
static bool is_closed(const Race *race, Closure closure)
{
    return closure.share > CLOSING_SHARE || closure.score > -log((double)race->n);
}

// The search for a line drives its ends apart, so where they are at all alike it is tried as a
// ring.
static void choose_shape(Race *race)
{
    Contender *best = &race->rivals[0];
    if (race->learner->hints->shape || best->origin == SHORTEST_PATH || !going(race)) {
        return;
    }
    Closure closure = contender_closure(best);
    if (best->arrangement.shape == SHAPE_RING && !is_closed(race, closure)) {
        contender_turn(best, closure.first);
        best->arrangement.shape = SHAPE_LINE;
        best->failed |= !estimate_model(&best->arrangement, 1);
        contender_tell(best, LEARN_CHOOSE,
                       "The weakest join is only %.0f%% as strong as the usual one, so the ring is "
                       "opened there into a line.",
                       100 * fmax(0, closure.share));
    } else if (best->arrangement.shape == SHAPE_LINE &&
               (closure.share > CLOSING_SHARE / 3 ||
                closure.score > -DOUBTFUL_JOIN * log((double)race->n))) {
        Contender *ring = enter(race, best->arrangement.order, SHAPE_RING, best->origin);
        if (ring && !best->finished) {
            improve_rivals(race, 1, 1);
        } else if (ring) {
            ring->failed |= !estimate_model(&ring->arrangement, 0);
        }
        const bool likelier =
            going(race) &&
            (best->finished || ring->prediction.log_likelihood >
                                   best->prediction.log_likelihood - log((double)race->n));
        const bool alike = closure.share > CLOSING_SHARE / 3;
        closure = going(race) ? contender_closure(ring) : closure;
        if (going(race) && is_closed(race, closure) &&
            (likelier || (alike && closure.share > CLOSING_SHARE))) {
            arrangement_copy(&best->arrangement, &ring->arrangement);
            contender_tell(best, LEARN_CHOOSE,
                           "Closed into a ring, the order's weakest join is still %.0f%% as strong "
                           "as the usual one, so it is a ring.",
                           100 * fmax(0, closure.share));
        }
        drop_below(race, 1, 0);
    }
}

static void learn_link(Race *race)
{
    Contender *best = &race->rivals[0];
    contender_settle(best, 2);
    if (!going(race) || !link_learn(race->learner->affinity, &best->arrangement)) {
        return;
    }
    contender_tell(best, LEARN_PROFILE,
                   "The weights at near and far lags show how much each value tells, and that "
                   "takes the place of its rank.");
    improve_rivals(race, 0, 1);
}

// Where the band is narrow, beam search undoes mistakes that single moves cannot.
static void regrow_narrow_band(Race *race)
{
    for (size_t k = 0; going(race);) {
        const NearestStep step = arrangement_step(&race->rivals[0].arrangement);
        if (step.k <= k || step.k > NARROW_K || step.misfit > POSSIBLE_MISFIT) {
            return;
        }
        k = step.k;
        const double n = (double)race->n;
        const bool faint = n <= FEW_SEARCHES &&
                           evidence_of(race, race->rivals) < (SETTLED_EVIDENCE - 1) * n * log(n);
        try_band(race, k, faint ? COMPARING_EFFORT : QUICK_EFFORT);
    }
}

// The groups are ordered as the vertices are, so this calls itself until the matrix is small.
static void enter_from_groups(Race *race, Contender *random)
{
    const Learner *learner = race->learner;
    const FitHints hints = {
        .shape = learner->hints->shape, .seed = learner->hints->seed, .effort = race->effort};
    Pool scratch = {0};
    Coarsening coarse;
    Affinity affinity;
    Learner groups = {.affinity = &affinity,
                      .hints = &hints,
                      .coarse = true,
                      .progress = learner->progress,
                      .error = learner->error};
    race->failed |= !coarsen(&coarse, &scratch, &learner->affinity->weights,
                             random->arrangement.order, learner->error);
    if (going(race) && coarse.weights.n >= 4) {
        race->failed |= !affinity_of_counts(&affinity, &scratch, &coarse.weights, learner->error) ||
                        !learn_order(&groups) ||
                        !coarsen_undo(&coarse, &groups.best.arrangement, &random->arrangement);
    }
    const Shape shape = hints.shape ? *hints.shape : groups.best.arrangement.shape;
    enter(race, random->arrangement.order, shape, "ordering small groups of vertices first");
    pool_free(&groups.best.pool);
    pool_free(&scratch);
}

// Says whether rows change smoothly along the first order.
static bool enter_starts(Race *race, Contender *random)
{
    const Learner *learner = race->learner;
    if (learner->hints->start) {
        enter(race, learner->hints->start->order, SHAPE_LINE, GIVEN);
        enter(race, learner->hints->start->order, SHAPE_RING, GIVEN);
    }
    if (learner->flat_order) {
        enter_both_shapes(race, learner->flat_order->order, "beam search on a flat band");
    }
    if (!learner->affinity->weights.dense) {
        enter_from_groups(race, random);
        return false;
    }
    race->failed |= going(race) && !agglomerate(&random->arrangement, learner->hints->seed);
    const bool smooth = walk_ratio(&random->arrangement) > CLEAR_WALK_RATIO;
    enter(race, random->arrangement.order, SHAPE_LINE, MATCHING);
    enter(race, random->arrangement.order, SHAPE_RING, MATCHING);
    enter_spectral(race, random);
    return smooth && !learner->affinity->counts;
}

// Where rows change smoothly along the order, cells are not independent, and the score that was
// learned may not be the best guide to the fine order.
static void try_walks(Race *race, double ratio)
{
    const Answer *start = race->learner->hints->start;
    if (ratio > CLEAR_WALK_RATIO) {
        try_rows(race, ratio);
    }
    if (!race->learner->affinity->counts) {
        try_walk(race, ratio);
        // Such cells are far from the independent ones that the sampler assumes.
        race->rivals[0].finished |= ratio > CLEAR_WALK_RATIO;
    }
    if (start && race->rivals[0].finished) {
        try_as_it_is(race, start->order, race->rivals[0].arrangement.shape, GIVEN);
    }
}

static void finish(Race *race)
{
    Contender *best = &race->rivals[0];
    const double affordable =
        POSTERIOR_PAIRS / (double)race->n / (double)(best->arrangement.reach + BLOCK);
    const size_t passes =
        best->finished
            ? 0
            : (size_t)fmin(race->effort * fmin(POSTERIOR_PASSES, affordable), UINT16_MAX);
    choose_shape(race);
    if (passes >= 8 && going(race)) {
        contender_settle(best, passes / 8);
        contender_average(best, passes);
    }
}

static void search(Race *race, Contender *random)
{
    Learner *learner = race->learner;
    race->neighbours =
        relocate_list_neighbours(&random->arrangement, learner->hints->seed, &race->pool);
    race->failed |= !race->neighbours;
    const bool smooth = enter_starts(race, random);
    if (!going(race)) {
        return;
    }
    run_heats(race, smooth || race->count == 1 ? 2 : COUNT_OF(HEATS), !smooth);
    if (learner->coarse) {
        choose_shape(race);
        return;
    }
    try_narrow_bands(race);
    const double ratio = going(race) ? walk_ratio(&race->rivals[0].arrangement) : 0;
    if (ratio > WALKING_RATIO) {
        try_walks(race, ratio);
    } else if (!learner->affinity->counts && going(race)) {
        learn_link(race);
    }
    if (going(race) && !race->rivals[0].finished) {
        regrow_narrow_band(race);
    }
    finish(race);
}

static void fit_along(Race *race, const Answer *along)
{
    enter_both_shapes(race, along->order, GIVEN);
    for (size_t i = 0; i < race->count && going(race); i++) {
        race->failed |= !estimate_model(&race->rivals[i].arrangement, 3);
        contender_judge(&race->rivals[i]);
    }
    keep_best(race, 1);
}

bool learn_order(Learner *learner)
{
    Race race = {.learner = learner,
                 .n = learner->affinity->weights.n,
                 .effort = learner->hints->effort > 0 ? learner->hints->effort : 1};
    race.rivals = POOL_ARRAY(&race.pool, MOST_CONTENDERS, Contender);
    Contender random;
    race.failed =
        !contender_make(&random, learner->affinity, learner->hints->seed, MOST_CONTENDERS * 100);
    answer_make(&race.grown, &race.pool, ANSWER_ORDER, race.n);
    if (going(&race)) {
        contender_judge(&random);
        race.unordered = random.prediction.log_likelihood;
        race.failed = !contender_ok(&random);
    }
    if (going(&race) && learner->hints->along) {
        fit_along(&race, learner->hints->along);
    } else if (going(&race)) {
        search(&race, &random);
    }
    const bool ok = going(&race);
    if (ok) {
        learner->best = race.rivals[--race.count];
    }
    while (race.count > 0) {
        pool_free(&race.rivals[--race.count].pool);
    }
    pool_free(&random.pool);
    pool_free(&race.pool);
    return ok ||
           (progress_ok(learner->progress, learner->error) && error_out_of_memory(learner->error));
}
