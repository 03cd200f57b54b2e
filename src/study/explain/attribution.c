#include "study/explain/attribution.h"

#include <string.h>

#include "base/words.h"
#include "ring/grow/grow.h"

// A search does about as badly as the answer if it misses at least this share as many.
static const double ABOUT_AS_MANY = 2.0 / 3;
// Scores closer than this, for their size, differ only by rounding.
static const double ROUNDING = 1e-9;
enum { HARDER = 4 };

typedef struct AttributionContext {
    Attribution *attribution;
    const Instance *instance;
    const Snapshot *snapshot;
    const Settings *settings;
    const Answer *answer;
    size_t missed, total;
    Pool pool;
    Fit truth_fit;
    const Scoring *right;
    Progress *progress;
    Error *error;
} AttributionContext;

static double lead_of(double score, double other)
{
    return fabs(score - other) > ROUNDING * (fabs(score) + fabs(other)) ? score - other : 0;
}

static double lead_over_answer(const AttributionContext *context, const Answer *order)
{
    return lead_of(score_answer(context->right, order),
                   score_answer(context->right, context->answer));
}

// The planted edges that both this order and the answer miss.
static size_t count_shared(const AttributionContext *context, const Answer *order)
{
    const Answer *truth = &context->instance->truth;
    const size_t k = context->instance->problem.scoring.band.k;
    size_t shared = 0;
    for (size_t place = 0; context->answer->kind == ANSWER_ORDER && place < truth->n; place++) {
        for (size_t lag = answer_reach(truth, place, k); lag > 0; lag--) {
            const Vertex u = truth->order[place], v = truth->order[(place + lag) % truth->n];
            shared += !answer_joins(order, k, u, v) && !answer_joins(context->answer, k, u, v);
        }
    }
    return shared;
}

static bool search(AttributionContext *context, const Answer *start, SearchEnd *end)
{
    const Instance *instance = context->instance;
    const Tuning tuning = {.seed = context->settings->seed, .effort = 1, .start = start};
    Answer found;
    Difference difference;
    if (!answer_make(&found, &context->pool, ANSWER_ORDER, instance->problem.n)) {
        return error_out_of_memory(context->error);
    }
    if (!grow_order(context->right, &tuning, &found, context->progress, context->error)) {
        return false;
    }
    end->known =
        difference_count(&difference, &instance->truth, &found, instance->problem.scoring.band.k);
    end->missed = difference.missed;
    end->shared = count_shared(context, &found);
    end->lead = lead_over_answer(context, &found);
    return end->known || error_out_of_memory(context->error);
}

static bool fit_truth(AttributionContext *context, FitHints hints, Fit *fit)
{
    hints.along = &context->instance->truth;
    hints.seed = context->settings->seed;
    return fit_ring(&context->instance->observed, &hints, &context->pool, fit, context->progress,
                    context->error);
}

// The searches keep the shape of the answer, so that their scores can be compared with its.
static bool find_right_score(AttributionContext *context)
{
    const Instance *instance = context->instance;
    context->right = instance->drawn ? &instance->problem.scoring : &context->truth_fit.scoring;
    return instance->drawn ||
           fit_truth(context, (FitHints){.shape = &instance->problem.scoring.band.shape},
                     &context->truth_fit);
}

static void try_remedy(const AttributionContext *context, RemedyKind kind, const char *advice,
                       const char *options)
{
    Attribution *attribution = context->attribution;
    Remedy *remedy = &attribution->remedies[attribution->remedy_count++];
    remedy->kind = kind;
    TEXT_FORMAT(remedy->options, "%s", options);
    TEXT_FORMAT(remedy->advice, "%s%s", advice, options);
    remedy_try(remedy, context->instance, context->settings, context->progress);
}

static void try_searches(const AttributionContext *context)
{
    const Settings *settings = context->settings;
    const Snapshot *snapshot = context->snapshot;
    char options[LINES_BYTES / 4];
    if (snapshot->algorithm->aim == AIM_HIGH_SCORE && !snapshot->edited) {
        TEXT_FORMAT(options, "--effort %g", fmin(HARDER * fmax(1, settings->effort), 1000));
        try_remedy(context, REMEDY_TUNING, "Search harder, with ", options);
        return;
    }
    try_remedy(context, REMEDY_ALGORITHM,
               snapshot->edited ? "Drop the edits, and use "
                                : "Search for the best-scoring order, with ",
               "--algo grow");
    if (*settings->answer && context->instance->given.kind == ANSWER_ORDER) {
        TEXT_FORMAT(options, "--start");
        words_append(options, sizeof options, settings->answer);
        try_remedy(context, REMEDY_ALGORITHM, "Let grow improve on this answer, with ", options);
    }
}

// What a user could state so as to get a score that suits the truth. Every law scores the weights
// as they stand, so the Gaussian one serves where none fits, and k and the shape are what matter.
static bool try_models(AttributionContext *context)
{
    static const char *const models[] = {[FAMILY_GAUSSIAN] = "gaussian",
                                         [FAMILY_POISSON] = "poisson",
                                         [FAMILY_BERNOULLI] = "bernoulli"};
    if (context->settings->model != MODEL_NONE || context->settings->llr) {
        try_remedy(context, REMEDY_MODEL, "State nothing of the model, so that the score is fitted",
                   "");
    }
    const Family fitted = context->right->likelihood.family;
    const Family family = fitted == FAMILY_EMPIRICAL ? FAMILY_GAUSSIAN : fitted;
    Fit law;
    if (!fit_truth(context, (FitHints){.family = &family}, &law)) {
        return false;
    }
    char options[LINES_BYTES / 4];
    const Likelihood *laws = &law.scoring.likelihood;
    const bool binary = family == FAMILY_BERNOULLI;
    TEXT_FORMAT(options, "--model %s %s %.4g %s %.4g -k %zu --shape %s", models[family],
                binary ? "-p" : "--mu", laws->planted, binary ? "-q" : "--nu", laws->other,
                law.scoring.band.k, shape_name(law.scoring.band.shape));
    try_remedy(context, REMEDY_MODEL, "State a model that suits the truth, with ", options);
    return true;
}

// Among orders that the score cannot rank, one may be nearer the truth by luck. So fewer errors
// count only with a higher score, or if they are fewer by more than three standard deviations.
static bool does_better(size_t missed, double lead, size_t answer_missed, size_t k)
{
    const double theirs = (double)missed, ours = (double)answer_missed;
    const double edges_per_error = (double)(k * (k + 1));
    return theirs < ABOUT_AS_MANY * ours &&
           (lead > 0 || ours - theirs > 3 * sqrt(edges_per_error * ours / 2));
}

static bool search_does_better(const AttributionContext *context)
{
    const Attribution *attribution = context->attribution;
    for (size_t i = 0; i < attribution->remedy_count; i++) {
        const Remedy *remedy = &attribution->remedies[i];
        if (remedy->tried && remedy->kind != REMEDY_MODEL &&
            does_better(remedy->comparable_missed, lead_of(remedy->score, context->snapshot->score),
                        context->missed, context->instance->problem.scoring.band.k)) {
            return true;
        }
    }
    return false;
}

// A search from the truth can stick near it, with no better score than the answer's. Its few errors
// then show nothing that a method could achieve without being told the truth.
static bool is_stuck(const Attribution *attribution)
{
    return attribution->from_truth.lead <= 0;
}

static bool drifts_as_far(const AttributionContext *context)
{
    return (double)context->attribution->from_truth.missed >=
           ABOUT_AS_MANY * (double)context->missed;
}

// Whether a score that the user could have, or the one fitted to the truth, does far better.
static bool another_score_does_better(const AttributionContext *context)
{
    const Attribution *attribution = context->attribution;
    const double share = (double)context->missed / (double)context->total;
    for (size_t i = 0; i < attribution->remedy_count; i++) {
        const Remedy *remedy = &attribution->remedies[i];
        if (remedy->tried && remedy->kind == REMEDY_MODEL &&
            (double)remedy->missed < ABOUT_AS_MANY * share * (double)remedy->total) {
            return true;
        }
    }
    return attribution->refitted.known &&
           (double)attribution->refitted.missed < ABOUT_AS_MANY * (double)context->missed;
}

static Cause find_cause(const AttributionContext *context, double lead)
{
    const Attribution *attribution = context->attribution;
    if (lead >= 0 && attribution->truth_lead > 0 && !attribution->own_score) {
        return CAUSE_SCORE;
    }
    if (search_does_better(context)) {
        return CAUSE_SEARCH;
    }
    if (another_score_does_better(context)) {
        return lead >= 0 ? CAUSE_SCORE : CAUSE_SEARCH;
    }
    return drifts_as_far(context) || is_stuck(attribution) ? CAUSE_DATA : CAUSE_SEARCH;
}

// No more than any search here actually lost.
static size_t count_unavoidable(const AttributionContext *context)
{
    const Attribution *attribution = context->attribution;
    if (attribution->cause == CAUSE_DATA && is_stuck(attribution)) {
        return context->missed;
    }
    size_t least = attribution->from_truth.missed;
    least = context->missed < least ? context->missed : least;
    if (attribution->refitted.known && attribution->refitted.missed < least) {
        least = attribution->refitted.missed;
    }
    for (size_t i = 0; i < attribution->remedy_count; i++) {
        const Remedy *remedy = &attribution->remedies[i];
        least =
            remedy->tried && remedy->comparable_missed < least ? remedy->comparable_missed : least;
    }
    return least;
}

static bool attribute(AttributionContext *context, double lead)
{
    Attribution *attribution = context->attribution;
    const Instance *instance = context->instance;
    const bool cheap = remedy_is_cheap(instance, 1);
    try_searches(context);
    if (!cheap && !(lead >= 0)) {
        return true;
    }
    if (!find_right_score(context) ||
        !search(context, &instance->truth, &attribution->from_truth)) {
        return false;
    }
    attribution->truth_lead = lead_over_answer(context, &instance->truth);
    // An answer below the truth has its own search to blame, unless the best-scoring orders make
    // mostly the same errors.
    const bool in_doubt = lead >= 0 || (lead < 0 && drifts_as_far(context) &&
                                        2 * attribution->from_truth.shared >= context->missed);
    const Remedy *searched = &attribution->remedies[0];
    const bool mended = searched->tried && ABOUT_AS_MANY * (double)searched->comparable_missed <=
                                               (double)attribution->from_truth.missed;
    if (!instance->drawn && (in_doubt || (cheap && !mended))) {
        if (!try_models(context) || (cheap && !search(context, NULL, &attribution->refitted))) {
            return false;
        }
    }
    attribution->cause = in_doubt ? find_cause(context, lead) : CAUSE_SEARCH;
    attribution->unavoidable = count_unavoidable(context);
    return true;
}

bool attribution_find(Attribution *attribution, const Snapshot *snapshot, const Answer *answer,
                      double lead, const Settings *settings, Progress *progress, Error *error)
{
    const Instance *instance = snapshot->instance;
    Difference difference;
    if (!difference_count(&difference, &instance->truth, answer,
                          instance->problem.scoring.band.k)) {
        return error_out_of_memory(error);
    }
    attribution->missed = difference.missed;
    attribution->own_score = instance->drawn;
    AttributionContext context = {.attribution = attribution,
                                  .instance = instance,
                                  .snapshot = snapshot,
                                  .settings = settings,
                                  .answer = answer,
                                  .missed = difference.missed,
                                  .total = difference.total,
                                  .progress = progress,
                                  .error = error};
    const bool ok = attribute(&context, lead) && progress_ok(progress, error);
    pool_free(&context.pool);
    return ok;
}

void attribution_try_searches(Attribution *attribution, const Snapshot *snapshot,
                              const Settings *settings, Progress *progress)
{
    try_searches(&(AttributionContext){.attribution = attribution,
                                       .instance = snapshot->instance,
                                       .snapshot = snapshot,
                                       .settings = settings,
                                       .progress = progress});
}
