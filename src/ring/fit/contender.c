#include "ring/fit/contender.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "ring/fit/model/estimate.h"
#include "ring/fit/search/exchange.h"
#include "ring/fit/search/posterior.h"
#include "ring/fit/search/relocate.h"
#include "ring/fit/search/sampler.h"

bool contender_make(Contender *contender, const Affinity *affinity, uint64_t seed, size_t stream)
{
    *contender = (Contender){.rng = rng_make(seed, STREAM_FIT, stream)};
    Arrangement *arrangement = &contender->arrangement;
    if (!arrangement_make(arrangement, &contender->pool, affinity)) {
        return false;
    }
    for (size_t place = 1; place < arrangement->n; place++) {
        const size_t other = rng_below(&contender->rng, place + 1);
        arrangement_put(arrangement, place, arrangement->order[other]);
        arrangement_put(arrangement, other, (Vertex)place);
    }
    return true;
}

Plot profile_plot(PlotPoint *points, size_t count, const char *y_label)
{
    return !points ? (Plot){0}
                   : (Plot){.title = "Mean weight against lag",
                            .x_label = "lag (places apart)",
                            .y_label = y_label,
                            .log_x = points[count - 1].x > 30,
                            .series_count = 2,
                            .series = {{"observed", SERIES_DOTS, count, points},
                                       {"fitted", SERIES_LINE, count, points + count}}};
}

Plot arrangement_plot(const Arrangement *arrangement, Pool *pool)
{
    const LagProfile *profile = &arrangement->profile;
    const bool counts = arrangement->affinity->counts;
    const float offset = counts ? 0 : SCORE_OFFSET;
    PlotPoint *points = POOL_ARRAY(pool, 2 * profile->count, PlotPoint);
    for (size_t i = 0; points && i < profile->count; i++) {
        points[i] = (PlotPoint){profile->lag[i], profile->observed[i] - offset};
        points[profile->count + i] = (PlotPoint){profile->lag[i], profile->fitted[i] - offset};
    }
    return profile_plot(points, profile->count,
                        counts ? "mean weight" : "mean normal score of the weight");
}

void contender_tell(Contender *contender, LearningRule rule, const char *format, ...)
{
    const Arrangement *arrangement = &contender->arrangement;
    Learning *learning = &contender->learning;
    Pool *pool = &contender->pool;
    const Vertex *last = learning->count ? learning->steps[learning->count - 1].order : NULL;
    const bool same = last && memcmp(last, arrangement->order, arrangement->n * sizeof *last) == 0;
    const Vertex *order = same ? last : POOL_COPY(pool, arrangement->order, arrangement->n, Vertex);
    if (!order || !POOL_RESERVE(pool, learning->steps, learning->capacity, learning->count + 1)) {
        return;
    }
    LearningStep *step = &learning->steps[learning->count++];
    *step = (LearningStep){.rule = rule, .order = order, .shape = arrangement->shape};
    step->profile = rule == LEARN_MOVE || arrangement->profile.count == 0
                        ? (Plot){0}
                        : arrangement_plot(arrangement, pool);
    TEXT_FROM_ARGUMENTS(step->sentence, sizeof step->sentence, format);
}

// Normal scores are judged without biases, which the prediction makes up for. Their estimates would
// otherwise decide between orders that are nearly the same.
void contender_judge(Contender *contender)
{
    Pool scratch = {0};
    Arrangement unbiased;
    Arrangement *judged =
        contender->arrangement.affinity->counts ? &contender->arrangement : &unbiased;
    bool ok =
        judged != &unbiased || arrangement_make(judged, &scratch, contender->arrangement.affinity);
    if (ok && judged == &unbiased) {
        unbiased.shape = contender->arrangement.shape;
        arrangement_set_order(judged, contender->arrangement.order, 0);
    }
    contender->failed |= !ok || !estimate_model(judged, judged != &unbiased) ||
                         !predict_cells(judged, &contender->prediction);
    pool_free(&scratch);
}

void contender_turn(Contender *contender, size_t first)
{
    Arrangement *arrangement = &contender->arrangement;
    Vertex *order = POOL_COPY(&contender->pool, arrangement->order, arrangement->n, Vertex);
    if (order) {
        arrangement_set_order(arrangement, order, first);
    }
    pool_release(&contender->pool, order);
}

// The sampler's blocks do not cross the seam, so a ring is turned for the pass and then turned
// back.
static size_t sweep(Contender *contender, SweepPlan plan)
{
    const size_t n = contender->arrangement.n;
    const size_t turn =
        contender->arrangement.shape == SHAPE_RING ? rng_below(&contender->rng, n) : 0;
    contender_turn(contender, turn);
    const size_t moves = sample_places(&contender->arrangement, plan, &contender->rng);
    contender_turn(contender, place_wrap(n - turn, n));
    return moves;
}

static size_t half_lag(const Arrangement *arrangement)
{
    size_t lag = 1;
    while (arrangement->score.gain[lag] > arrangement->score.gain[1] / 2) {
        lag++;
    }
    return lag;
}

static void tell_profile(Contender *contender)
{
    const Arrangement *arrangement = &contender->arrangement;
    if (arrangement->reach == 0) {
        contender_tell(contender, LEARN_PROFILE,
                       "Along this order the mean weight does not fall with the lag.");
        return;
    }
    contender_tell(contender, LEARN_PROFILE,
                   "The mean weight at each lag is estimated along this order: a pair counts half "
                   "as much at lag %zu as at lag 1, and not at all past lag %zu.",
                   half_lag(arrangement), arrangement->reach);
}

// A step keeps a whole order, so only moves that are large enough to see get one of their own.
enum { TOLD_MOVES = 12, TOLD_VERTICES = 5000, TOLD_SHARE = 30 };

typedef struct StretchLog {
    Contender *contender;
    size_t told, untold;
} StretchLog;

static void log_stretch(void *context, StretchMove move)
{
    StretchLog *log = context;
    const size_t n = log->contender->arrangement.n;
    if (log->told == TOLD_MOVES || n > TOLD_VERTICES || move.count * TOLD_SHARE < n) {
        log->untold++;
        return;
    }
    log->told++;
    contender_tell(
        log->contender, LEARN_MOVE,
        move.reversal
            ? "The stretch at places %zu to %zu is reversed, which raises the score by %.3g."
            : "The two stretches at places %zu to %zu are joined up another way, which raises the "
              "score by %.3g.",
        move.first + 1, move.first + move.count, move.gain);
}

// The model is estimated along a sampled order, as in stochastic EM. The best order has been fitted
// to the noise at the shortest lags, and a model estimated along it would chase that noise.
void contender_improve(Contender *contender, const Vertex *neighbours)
{
    const bool first = contender->rounds++ == 0;
    Arrangement *arrangement = &contender->arrangement;
    if (!first && arrangement->n >= LEAST_SAMPLED) {
        sweep(contender, (SweepPlan){.temperature = 1, .sweeps = PASS_SWEEPS});
    }
    contender->failed |= !estimate_model(arrangement, first ? 2 : 1);
    if (!contender_ok(contender)) {
        return;
    }
    arrangement->trusted_reach = arrangement->most_reach;
    tell_profile(contender);
    size_t moved = 0;
    StretchLog log = {.contender = contender};
    contender->failed |= !relocate_vertices(arrangement, neighbours, &moved);
    const size_t slid = sweep(contender, (SweepPlan){.sweeps = 2});
    if (moved + slid > 0) {
        contender_tell(contender, LEARN_MOVE,
                       "Single vertices go where they score most: %zu short move%s, and %zu long.",
                       slid, text_plural(slid), moved);
    }
    contender->failed |=
        !exchange_stretches(arrangement, rng_next(&contender->rng), log_stretch, &log);
    const size_t settled =
        log.told + log.untold > 0 ? sweep(contender, (SweepPlan){.sweeps = 2}) : 0;
    if (log.untold + settled > 0) {
        contender_tell(
            contender, LEARN_MOVE,
            "Smaller moves tidy the order: %zu of stretches, and %zu of single vertices.",
            log.untold, settled);
    }
}

Closure contender_closure(Contender *contender)
{
    Arrangement ring = contender->arrangement;
    ring.shape = SHAPE_RING;
    const size_t n = ring.n;
    const size_t width = ring.reach < 1 + n / 16 ? ring.reach : 1 + n / 16;
    Pool scratch = {0};
    double *weight = POOL_ARRAY(&scratch, 3 * n, double);
    float *zeros = POOL_ARRAY(&scratch, 2 * width + 3, float);
    Closure closure = {0};
    contender->failed |= scratch.failed;
    if (!scratch.failed && width > 0) {
        double *exposure = weight + n;
        double *score = weight + 2 * n;
        arrangement_spans(&ring, (Kernel){ring.score.gain, zeros + width + 1}, width, 0, weight);
        arrangement_spans(&ring, (Kernel){zeros + width + 1, ring.score.gain}, width, 0, exposure);
        arrangement_spans(&ring, ring.score, width, 0, score);
        for (size_t place = 0; place < n; place++) {
            weight[place] =
                exposure[place] < 0 ? weight[place] / -exposure[place] - ring.affinity->mean : 0;
            closure.first =
                contender->arrangement.shape == SHAPE_RING && weight[place] < weight[closure.first]
                    ? place
                    : closure.first;
        }
        closure.share = weight[closure.first];
        closure.share /= fmax(gsl_stats_median(weight, 1, n), 1e-12);
        closure.score = score[closure.first];
    }
    pool_free(&scratch);
    return closure;
}

void contender_settle(Contender *contender, size_t passes)
{
    for (size_t pass = 0; pass < passes && contender_ok(contender); pass++) {
        sweep(contender, (SweepPlan){.temperature = 1, .sweeps = PASS_SWEEPS});
        contender->failed |= !estimate_model(&contender->arrangement, pass % 2);
    }
}

void contender_average(Contender *contender, size_t passes)
{
    Pool scratch = {0};
    Posterior posterior;
    contender->failed |= !posterior_make(&posterior, &scratch, &contender->arrangement);
    for (size_t pass = 0; pass < passes && contender_ok(contender); pass++) {
        sweep(contender,
              (SweepPlan){.temperature = 1, .sweeps = PASS_SWEEPS / 2, .drift = posterior.place});
        posterior_add(&posterior, &contender->arrangement);
    }
    if (contender_ok(contender)) {
        contender->failed |=
            !posterior_decode(&posterior, &contender->arrangement, &contender->rng);
        contender_tell(contender, LEARN_AVERAGE,
                       "The best order is partly fitted to the noise, so %zu likely orders are "
                       "drawn, and each vertex goes to about its mean place in them.",
                       passes);
    }
    pool_free(&scratch);
}
