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
typedef struct PairCounts {
    const PaddedOrder *home;
    size_t width;
    uint32_t *counts;
    size_t samples;
    size_t strays; // sampled edges that the home order lacks
} PairCounts;

static void count_sample(PairCounts *pair_counts, const PaddedOrder *sample)
{
    const PaddedOrder *home = pair_counts->home;
    for (size_t i = 0; i < home->scores->n; i++) {
        for (size_t d = 1; d <= home->scores->reach; d++) {
            const Vertex v = sample->at[padded_wrap(sample, i + d)];
            if (v == NO_VERTEX) {
                break;
            }
            const size_t p = home->place[sample->at[i]];
            const size_t lag = padded_apart(home, sample->at[i], v);
            const size_t first = padded_wrap(home, p + lag) == home->place[v] ? p : home->place[v];
            if (lag <= pair_counts->width) {
                pair_counts->counts[first * pair_counts->width + lag - 1]++;
            }
            pair_counts->strays += lag > home->scores->reach;
        }
    }
    pair_counts->samples++;
}

// Goes on from the last sample, or from the home order if there is none.
static bool draw_samples(PairCounts *pair_counts, const PosteriorSampler *sampler, size_t total)
{
    if (pair_counts->samples == 0) {
        padded_copy(sampler->walker, pair_counts->home);
    }
    while (pair_counts->samples < total && !progress_cancelled(sampler->progress)) {
        if (!anneal_padded(sampler->walker, (Cooling){1, 1, SWEEPS_BETWEEN}, sampler->rng,
                           sampler->progress)) {
            return false;
        }
        count_sample(pair_counts, sampler->walker);
    }
    return true;
}

// Empties the pair_counts into the list. Each edge of the home order gets `benefit` besides.
static bool list_chances(PairCounts *pair_counts, Pool *pool, EdgeList *edges, double share,
                         double benefit)
{
    const PaddedOrder *home = pair_counts->home;
    for (size_t cell = 0; cell < home->scores->n * pair_counts->width; cell++) {
        const size_t place = cell / pair_counts->width;
        const size_t lag = 1 + cell % pair_counts->width;
        if (pair_counts->counts[cell] == 0) {
            continue;
        }
        const double chance = share * pair_counts->counts[cell] / (double)pair_counts->samples +
                              (lag <= home->scores->reach ? benefit : 0);
        edge_list_add(
            edges, pool,
            (Edge){home->at[place], home->at[padded_wrap(home, place + lag)], (float)chance});
        pair_counts->counts[cell] = 0;
    }
    pair_counts->samples = 0;
    return !pool->failed;
}

static bool sample_chances(PairCounts *pair_counts, Pool *pool, EdgeList *edges,
                           const PosteriorSampler *sampler)
{
    const size_t seats = sampler->other_count + 1;
    bool ok = true;
    for (size_t seat = 0; ok && seat < seats; seat++) {
        progress_report(sampler->progress, "weighing", (double)seat, (double)seats);
        pair_counts->home = seat ? &sampler->others[seat - 1] : sampler->best;
        ok = draw_samples(pair_counts, sampler, 1 + sampler->samples / seats) &&
             list_chances(pair_counts, pool, edges, 1 / (double)seats, seat ? 0 : BENEFIT_OF_DOUBT);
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
    PairCounts pair_counts = {sampler->best, width,
                              POOL_ARRAY(&scratch, scores->n * width, uint32_t), 0, 0};
    bool ok = pair_counts.counts &&
              draw_samples(&pair_counts, sampler,
                           size_min(1 + TRIAL_EDGES / edge_count, sampler->samples));
    marginals->made = false;
    if (ok &&
        (double)pair_counts.strays > LEAST_DOUBT * (double)(pair_counts.samples * edge_count)) {
        ok = sample_chances(&pair_counts, &scratch, &edges, sampler) &&
             (progress_cancelled(sampler->progress) ||
              make_scores(marginals, pool, scores, edges.edges, edges.count,
                          rng_next(sampler->rng)));
    }
    pool_free(&scratch);
    return ok;
}
