#include "ring/grow/edge_marginals.h"

#include "graph/edge_list.h"
#include "ring/grow/local/anneal.h"

enum { TRIAL_EDGES = 12000, SWEEPS_BETWEEN = 3 };

// With a smaller share of the edges in doubt, sampling would not repay its time.
static const double LEAST_DOUBT = 0.005;

// Where the samples cannot tell, the best order should stand.
static const double BENEFIT_OF_DOUBT = 0.03;

static const double RANK_SHARE = 0.2;

static bool make_scores(EdgeMarginals *marginals, Pool *pool, const PairScores *scores,
                        const Edge *edges, size_t count, uint64_t seed)
{
    // An edge that is certain then earns what the search expects of a clear one.
    const double slope = 3 * log((double)scores->n);
    marginals->scoring =
        (Scoring){&marginals->chances,
                  {.family = FAMILY_BERNOULLI, .slope = slope, .offset = -slope / 4},
                  band_flat(scores->reach, scores->shape)};
    marginals->made =
        weights_from_edges(&marginals->chances, pool, scores->n, edges, count, NULL) &&
        scores_make(&marginals->scores, pool, &marginals->scoring, seed, NULL);
    marginals->scores.stretch *= slope;
    return marginals->made;
}

bool marginals_from_beliefs(EdgeMarginals *marginals, Pool *pool, const PairScores *scores,
                            const Beliefs *beliefs, uint64_t seed)
{
    Edge *edges = POOL_ARRAY(pool, beliefs->row_start[scores->n] / 2 + 1, Edge);
    size_t count = 0;
    for (Vertex u = 0; edges && u < scores->n; u++) {
        for (size_t pair = beliefs->row_start[u]; pair < beliefs->row_start[u + 1]; pair++) {
            // Beliefs allow several cycles. Joining them takes unlikely pairs, so those need a
            // ranking too.
            const double chance = beliefs->chance[pair];
            const double rank = RANK_SHARE * fmax(0, 1 + log(chance) / 20);
            if (u < beliefs->columns[pair]) {
                edges[count++] =
                    (Edge){u, beliefs->columns[pair], (float)((1 - RANK_SHARE) * chance + rank)};
            }
        }
    }
    const bool ok = edges && make_scores(marginals, pool, scores, edges, count, seed);
    pool_release(pool, edges);
    return ok;
}

// How often each pair was an edge, for the pairs at most `width` apart in the order `home`.
typedef struct Tally {
    const PaddedOrder *home;
    size_t width;
    uint32_t *counts;
    size_t samples;
    size_t strays; // sampled edges that the home order lacks
} Tally;

static void count_sample(Tally *tally, const PaddedOrder *sample)
{
    const PaddedOrder *home = tally->home;
    for (size_t i = 0; i < home->scores->n; i++) {
        for (size_t d = 1; d <= home->scores->reach; d++) {
            const Vertex v = sample->at[strip_wrap(sample, i + d)];
            if (v == NO_VERTEX) {
                break;
            }
            const size_t p = home->place[sample->at[i]];
            const size_t lag = strip_apart(home, sample->at[i], v);
            const size_t first = strip_wrap(home, p + lag) == home->place[v] ? p : home->place[v];
            if (lag <= tally->width) {
                tally->counts[first * tally->width + lag - 1]++;
            }
            tally->strays += lag > home->scores->reach;
        }
    }
    tally->samples++;
}

// Goes on from the last sample, or from the home order if there is none.
static bool draw_samples(Tally *tally, const PosteriorSampler *sampler, size_t total)
{
    if (tally->samples == 0) {
        strip_copy(sampler->walker, tally->home);
    }
    while (tally->samples < total && !progress_cancelled(sampler->progress)) {
        if (!anneal_strip(sampler->walker, (Cooling){1, 1, SWEEPS_BETWEEN}, sampler->rng,
                          sampler->progress)) {
            return false;
        }
        count_sample(tally, sampler->walker);
    }
    return true;
}

// Empties the tally into the list. Each edge of the home order gets `benefit` besides.
static bool list_chances(Tally *tally, Pool *pool, EdgeList *edges, double share, double benefit)
{
    const PaddedOrder *home = tally->home;
    for (size_t cell = 0; cell < home->scores->n * tally->width; cell++) {
        const size_t place = cell / tally->width;
        const size_t lag = 1 + cell % tally->width;
        if (tally->counts[cell] == 0) {
            continue;
        }
        const double chance = share * tally->counts[cell] / (double)tally->samples +
                              (lag <= home->scores->reach ? benefit : 0);
        edge_list_add(
            edges, pool,
            (Edge){home->at[place], home->at[strip_wrap(home, place + lag)], (float)chance});
        tally->counts[cell] = 0;
    }
    tally->samples = 0;
    return !pool->failed;
}

static bool hear_sampler(Tally *tally, Pool *pool, EdgeList *edges, const PosteriorSampler *sampler)
{
    const size_t seats = sampler->other_count + 1;
    bool ok = true;
    for (size_t seat = 0; ok && seat < seats; seat++) {
        progress_report(sampler->progress, "weighing", (double)seat, (double)seats);
        tally->home = seat ? &sampler->others[seat - 1] : sampler->best;
        ok = draw_samples(tally, sampler, 1 + sampler->samples / seats) &&
             list_chances(tally, pool, edges, 1 / (double)seats, seat ? 0 : BENEFIT_OF_DOUBT);
    }
    return ok;
}

bool marginals_from_samples(EdgeMarginals *marginals, Pool *pool, const PosteriorSampler *sampler)
{
    const PairScores *scores = sampler->best->scores;
    const size_t edge_count = scores->n * scores->reach;
    const size_t width = 3 * scores->reach;
    Pool scratch = {0};
    EdgeList edges = {0};
    Tally tally = {sampler->best, width, POOL_ARRAY(&scratch, scores->n * width, uint32_t), 0, 0};
    bool ok =
        tally.counts &&
        draw_samples(&tally, sampler, size_min(1 + TRIAL_EDGES / edge_count, sampler->samples));
    marginals->made = false;
    if (ok && (double)tally.strays > LEAST_DOUBT * (double)(tally.samples * edge_count)) {
        ok = hear_sampler(&tally, &scratch, &edges, sampler) &&
             (progress_cancelled(sampler->progress) ||
              make_scores(marginals, pool, scores, edges.edges, edges.count,
                          rng_next(sampler->rng)));
    }
    pool_free(&scratch);
    return ok;
}
