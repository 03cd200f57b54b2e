#include "ring/grow/attempt.h"

#include <gsl/gsl_randist.h>
#include <string.h>

#include "ring/grow/local/anneal.h"
#include "ring/grow/local/reinsert.h"

enum {
    FEW_VERTICES = 40,
    PLAIN_WIDTH = 6, // of the beam. Many narrow searches do better than a few wide ones.
    FIRST_WIDTH = 10,
    REGROWING_WIDTH = 8,
    ROUND_SWEEPS = 8, // of annealing
    LAST_SWEEPS = 7,
    SMALL_SWEEPS = 1000, // shared among the vertices, so small orders get more
    MOST_STALLS = 4,
};

// In nats.
static const double USUAL_CONTRAST = 4;
static const double FIRST_HEAT = 1.7;
static const double LAST_HEAT = 0.5;
static const double PENALTY_MARGIN = 4; // so that the vertices left over are the cheapest
static const double INSERTION_MARGIN = 2;
static const double TRIM = 1.5;
static const double BELIEF_REWARD = 2;

static const double WORTH_NEWS = 0.6; // the share of a vertex's worth that one padded order decides
static const double CHANCE_SHARE = 0.7; // of ln n: about what a path through noise earns a vertex
static const double DISAGREEMENT = 2;   // in mean edges: the doubt of a pair that a rival lacks
static const double ENOUGH_LEFT = 0.15; // of the vertices: with fewer loose, the order is completed
static const double STALLED = 0.97;     // a round has stalled if it leaves this share as loose

bool attempt_make(Attempt *attempt, Pool *pool, const SearchContext *plan, size_t stream)
{
    const PairScores *scores = plan->scores;
    *attempt =
        (Attempt){.scores = scores,
                  .progress = plan->progress,
                  .effort = plan->effort,
                  .rng = rng_make(plan->seed, STREAM_ALGORITHM, stream),
                  .growth = {.search_bias = {.vertex_penalties = POOL_ARRAY(pool, scores->n, float),
                                             .beliefs = plan->beliefs}},
                  .worth = POOL_ARRAY(pool, scores->n, float)};
    if (!paths_make(&attempt->paths, pool, scores->n) ||
        !padded_make(&attempt->padded, pool, scores) ||
        !padded_make(&attempt->spare, pool, scores)) {
        return false;
    }
    padded_clear(&attempt->padded);
    return local_search_make(&attempt->local_search, pool, scores, plan->progress);
}

static bool going(const Attempt *attempt)
{
    return !attempt->failed && !progress_cancelled(attempt->progress);
}

// Counts the work of a pass over the padded order.
static void charge(Attempt *attempt, double each_vertex, double each_pair)
{
    const PairScores *scores = attempt->scores;
    attempt->growth.work += (double)scores->n * (each_vertex + each_pair * (double)scores->reach);
}

// No one setting suits every part of an order, so some are drawn afresh for each round.
static double draw_between(Attempt *attempt, double low, double high)
{
    return low + (high - low) * rng_uniform(&attempt->rng);
}

static double price_now(const Attempt *attempt)
{
    return log((double)paths_choices(&attempt->paths));
}

// The score of a padded order for each vertex on it.
static double mean_gain(const Attempt *attempt, const PaddedOrder *padded)
{
    const PairScores *scores = attempt->scores;
    double weight = 0;
    double score = 0;
    const size_t stride = 1 + padded->length / 4096;
    for (size_t i = 0; i < padded->length; i += stride) {
        for (size_t d = 1; d <= scores->reach; d++) {
            const Vertex other = padded->at[padded_wrap(padded, i + d)];
            score += scores->lag[d] * scores_at(scores, padded->at[i], other);
            weight += padded->at[i] != NO_VERTEX && other != NO_VERTEX ? scores->lag[d] : 0;
        }
    }
    return weight > 0 ? score / weight * scores->lag_sum : 0;
}

void attempt_anneal(Attempt *attempt, size_t sweeps)
{
    // Faint weights would melt at the usual heat, and stark ones would not stir.
    const double ratio = attempt->scores->contrast / USUAL_CONTRAST;
    const double scale = fmin(ratio, fmax(1, sqrt(ratio / 1.5)));
    sweeps += SMALL_SWEEPS / attempt->scores->n;
    const Cooling cooling = {scale * FIRST_HEAT, scale * LAST_HEAT, sweeps};
    attempt->failed |= !anneal_padded(&attempt->padded, cooling, &attempt->rng, attempt->progress);
    charge(attempt, 30 * (double)sweeps, 5 * (double)sweeps);
}

// Grows the paths, and leaves them tidied on the padded order.
static void grow_round(Attempt *attempt, double penalty_scale)
{
    attempt->growth.penalty_scale = penalty_scale;
    const double base = price_now(attempt) - PENALTY_MARGIN;
    for (size_t v = 0; v < attempt->scores->n; v++) {
        attempt->growth.search_bias.vertex_penalties[v] =
            (float)(penalty_scale * fmax(0, attempt->worth[v] - base));
    }
    attempt->failed |=
        !extend_paths(&attempt->paths, attempt->scores, &attempt->growth, attempt->progress);
    prune_lay(&attempt->padded, &attempt->paths);
    const double price = penalty_scale * (price_now(attempt) + INSERTION_MARGIN);
    if (penalty_scale == 1) {
        attempt_anneal(attempt, ROUND_SWEEPS);
    }
    const double support =
        penalty_scale == 1 ? mean_gain(attempt, &attempt->padded) * draw_between(attempt, 0.5, 1)
                           : -INFINITY;
    attempt->failed |= !reinsert_vertices(&attempt->padded, &attempt->spare,
                                          (ReinsertCosts){price, support}, attempt->progress);
    charge(attempt, 100, 60);
}

// Moves each vertex's worth towards its share of the score on this padded order.
static void appraise(Attempt *attempt, const PaddedOrder *padded)
{
    for (size_t v = 0; v < attempt->scores->n; v++) {
        attempt->worth[v] *= (float)(1 - WORTH_NEWS);
    }
    for (size_t place = 0; place < padded->length; place++) {
        padded_prefetch(padded, place);
        if (padded->at[place] != NO_VERTEX) {
            attempt->worth[padded->at[place]] +=
                (float)(WORTH_NEWS * padded_support(padded, place) / 2);
        }
    }
}

// At strictness 0 a stretch must beat chance, and at 1 the mean of the padded order.
static void prune(Attempt *attempt, const PaddedOrder *padded, double strictness,
                  const PaddedOrder *rival)
{
    const PairScores *scores = attempt->scores;
    const double mean = mean_gain(attempt, padded);
    double spanning = 0;
    for (size_t d = 1; d <= scores->reach; d++) {
        spanning += (double)d * scores->lag[d] / scores->lag_sum;
    }
    appraise(attempt, padded);
    const double chance = fmin(mean, CHANCE_SHARE * log((double)scores->n));
    const double price = chance + strictness * (mean - chance);
    const PruneLimits limits = {.price = price,
                                .least_join = 0.1 * spanning * price,
                                .trim = TRIM,
                                .noise = 0.05 * spanning * mean,
                                .rival = rival,
                                .doubt = DISAGREEMENT * mean / scores->lag_sum};
    attempt->failed |= !prune_padded(padded, limits, &attempt->rng, &attempt->paths);
}

// Grows and prunes for as long as the trusted paths keep gaining ground.
static void gather(Attempt *attempt, double allowance)
{
    GrowthState *growth = &attempt->growth;
    const double n = (double)attempt->scores->n;
    const double limit = growth->work + allowance;
    double fewest = INFINITY;
    for (size_t stalls = 0; going(attempt) && stalls < MOST_STALLS && growth->work < limit;) {
        progress_report(attempt->progress, "growing", n - (double)attempt->paths.loose, n);
        grow_round(attempt, 1);
        if (!going(attempt)) {
            break;
        }
        prune(attempt, &attempt->padded, draw_between(attempt, 0.2, 0.6), NULL);
        const double choices = (double)paths_choices(&attempt->paths);
        if (choices < ENOUGH_LEFT * n) {
            break;
        }
        stalls = choices < STALLED * fewest ? 0 : stalls + 1;
        fewest = fmin(fewest, choices);
    }
}

static void append_new(PaddedOrder *order, const Vertex *vertices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (vertices[i] != NO_VERTEX && order->place[vertices[i]] == NO_VERTEX) {
            padded_push(order, vertices[i]);
        }
    }
}

// Makes the padded order a whole order: what the spare padded order holds, then the paths, then the
// rest.
static void assemble(Attempt *attempt)
{
    append_new(&attempt->spare, attempt->padded.at, attempt->padded.length);
    const size_t placed = attempt->spare.length;
    append_new(&attempt->spare, attempt->scores->shuffled, attempt->scores->n);
    if (placed + 1 < attempt->scores->n) {
        const gsl_rng source = rng_as_gsl(&attempt->rng);
        gsl_ran_shuffle(&source, attempt->spare.at + placed, attempt->scores->n - placed,
                        sizeof(Vertex));
    }
    padded_set_order(&attempt->padded, attempt->spare.at);
}

// Whatever is left goes in at ever lower prices.
static void complete(Attempt *attempt)
{
    const PairScores *scores = attempt->scores;
    for (int quarters = 4; going(attempt); quarters--) {
        grow_round(attempt, quarters / 4.0);
        if (quarters == 2 ||
            (attempt->paths.count == 1 && attempt->padded.length == scores->n + scores->reach)) {
            break;
        }
        const double price = quarters == 4 ? 0.85 * price_now(attempt) : 0;
        attempt->failed |=
            !prune_padded(&attempt->padded, (PruneLimits){.price = price, .least_join = price},
                          &attempt->rng, &attempt->paths);
    }
    padded_clear(&attempt->spare);
    assemble(attempt);
    attempt_anneal(attempt, LAST_SWEEPS);
}

static size_t beam_width(const Attempt *attempt, double usual)
{
    return (size_t)fmin(fmax(usual * sqrt(attempt->effort), usual / 2 + 2), 1024);
}

void attempt_grow(Attempt *attempt, double allowance)
{
    paths_clear(&attempt->paths);
    memset(attempt->worth, 0, attempt->scores->n * sizeof *attempt->worth);
    attempt->growth.width =
        beam_width(attempt, attempt->scores->is_plain ? PLAIN_WIDTH : FIRST_WIDTH);
    attempt->growth.search_bias.order_count = 0;
    attempt->growth.search_bias.trust = BELIEF_REWARD;
    attempt->growth.next_seed = rng_below(&attempt->rng, attempt->scores->n);
    gather(attempt, allowance);
    complete(attempt);
}

void attempt_regrow(Attempt *attempt, const PaddedOrder *population, size_t population_size,
                    size_t member, double consensus_reward)
{
    // A few vertices give paths little to hold on to, so half the attempts start at random.
    if (attempt->scores->n <= FEW_VERTICES && rng_next(&attempt->rng) % 2) {
        padded_clear(&attempt->padded);
        padded_clear(&attempt->spare);
        assemble(attempt);
        attempt_polish(attempt, NULL);
        attempt_anneal(attempt, 0);
        attempt_polish(attempt, NULL);
        return;
    }
    SearchBias *search_bias = &attempt->growth.search_bias;
    search_bias->trust = 0;
    search_bias->orders = population;
    search_bias->order_count = population_size;
    search_bias->reward =
        consensus_reward * draw_between(attempt, 0.5, 1.5) / (double)population_size;
    attempt->growth.width = beam_width(attempt, REGROWING_WIDTH);
    const size_t rival =
        (member + 1 + rng_below(&attempt->rng, population_size - 1)) % population_size;
    prune(attempt, &population[member], draw_between(attempt, 0.3, 1), &population[rival]);
    complete(attempt);
    attempt_polish(attempt, NULL);
}

void attempt_continue(Attempt *attempt, const Vertex *order, size_t count)
{
    Paths *paths = &attempt->paths;
    PaddedOrder *spare = &attempt->spare;
    padded_clear(spare);
    if (count == 1) {
        const size_t place = attempt->padded.place[order[0]];
        append_new(spare, attempt->padded.at + place, attempt->padded.length - place);
    } else {
        paths_clear(paths);
        for (size_t i = 1; i < count; i++) {
            paths_link(paths, order[i - 1], order[i]);
        }
        paths->nodes[order[0]].sealed = true;
        memset(attempt->growth.search_bias.vertex_penalties, 0,
               paths->n * sizeof *attempt->growth.search_bias.vertex_penalties);
        attempt->growth.penalty_scale = 0.75;
        attempt->failed |=
            !extend_paths(paths, attempt->scores, &attempt->growth, attempt->progress);
        append_new(spare, attempt->padded.at,
                   paths_walk(paths, order[0], attempt->padded.at, paths->n));
        prune_lay(&attempt->padded, paths);
    }
    assemble(attempt);
}

bool attempt_is_sound(const Attempt *attempt)
{
    const PairScores *scores = attempt->scores;
    const size_t margin = scores->shape == SHAPE_LINE ? scores->reach : 0;
    const double secure = polish_secure_gain(scores);
    padded_measure(&attempt->padded, attempt->local_search.across);
    for (size_t link = margin; link + margin < scores->n; link++) {
        if (attempt->local_search.across[link] < secure) {
            return false;
        }
    }
    return scores->n > 2 * margin;
}

void attempt_polish(Attempt *attempt, Narration *narration)
{
    polish_order(&attempt->local_search, &attempt->padded, narration);
    charge(attempt, 300, 200);
}
