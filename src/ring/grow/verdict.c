#include "ring/grow/verdict.h"

#include "graph/edge_list.h"
#include "ring/grow/anneal.h"

enum { TRIAL_EDGES = 12000, SWEEPS_BETWEEN = 3 };

// With a smaller share of the edges in doubt, sampling would not repay its time.
static const double LEAST_DOUBT = 0.005;

// Where the samples cannot tell, the best order should stand.
static const double BENEFIT_OF_DOUBT = 0.03;

static const double RANK_SHARE = 0.2;

static bool make_field(Verdict *verdict, Pool *pool, const Field *field, const Edge *edges,
                       size_t count, uint64_t seed)
{
    // An edge that is certain then earns what the search expects of a clear one.
    const double slope = 3 * log((double)field->n);
    verdict->scoring = (Scoring){&verdict->chances,
                                 {.family = FAMILY_BERNOULLI, .slope = slope, .offset = -slope / 4},
                                 band_flat(field->reach, field->shape)};
    verdict->made = weights_from_edges(&verdict->chances, pool, field->n, edges, count, NULL) &&
                    field_make(&verdict->field, pool, &verdict->scoring, seed, NULL);
    verdict->field.stretch *= slope;
    return verdict->made;
}

bool verdict_from_beliefs(Verdict *verdict, Pool *pool, const Field *field, const Beliefs *beliefs,
                          uint64_t seed)
{
    Edge *edges = POOL_ARRAY(pool, beliefs->row_start[field->n] / 2 + 1, Edge);
    size_t count = 0;
    for (Vertex u = 0; edges && u < field->n; u++) {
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
    const bool ok = edges && make_field(verdict, pool, field, edges, count, seed);
    pool_release(pool, edges);
    return ok;
}

// How often each pair was an edge, for the pairs at most `width` apart in the order `home`.
typedef struct Tally {
    const Strip *home;
    size_t width;
    uint32_t *counts;
    size_t samples;
    size_t strays; // sampled edges that the home order lacks
} Tally;

static void count_sample(Tally *tally, const Strip *sample)
{
    const Strip *home = tally->home;
    for (size_t i = 0; i < home->field->n; i++) {
        for (size_t d = 1; d <= home->field->reach; d++) {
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
            tally->strays += lag > home->field->reach;
        }
    }
    tally->samples++;
}

// Goes on from the last sample, or from the home order if there is none.
static bool draw_samples(Tally *tally, const Jury *jury, size_t total)
{
    if (tally->samples == 0) {
        strip_copy(jury->walker, tally->home);
    }
    while (tally->samples < total && !progress_cancelled(jury->progress)) {
        if (!anneal_strip(jury->walker, (Heat){1, 1, SWEEPS_BETWEEN}, jury->rng, jury->progress)) {
            return false;
        }
        count_sample(tally, jury->walker);
    }
    return true;
}

// Empties the tally into the list. Each edge of the home order gets `benefit` besides.
static bool list_chances(Tally *tally, Pool *pool, EdgeList *edges, double share, double benefit)
{
    const Strip *home = tally->home;
    for (size_t cell = 0; cell < home->field->n * tally->width; cell++) {
        const size_t place = cell / tally->width;
        const size_t lag = 1 + cell % tally->width;
        if (tally->counts[cell] == 0) {
            continue;
        }
        const double chance = share * tally->counts[cell] / (double)tally->samples +
                              (lag <= home->field->reach ? benefit : 0);
        edge_list_add(
            edges, pool,
            (Edge){home->at[place], home->at[strip_wrap(home, place + lag)], (float)chance});
        tally->counts[cell] = 0;
    }
    tally->samples = 0;
    return !pool->failed;
}

static bool hear_jury(Tally *tally, Pool *pool, EdgeList *edges, const Jury *jury)
{
    const size_t seats = jury->other_count + 1;
    bool ok = true;
    for (size_t seat = 0; ok && seat < seats; seat++) {
        progress_report(jury->progress, "weighing", (double)seat, (double)seats);
        tally->home = seat ? &jury->others[seat - 1] : jury->best;
        ok = draw_samples(tally, jury, 1 + jury->samples / seats) &&
             list_chances(tally, pool, edges, 1 / (double)seats, seat ? 0 : BENEFIT_OF_DOUBT);
    }
    return ok;
}

bool verdict_from_samples(Verdict *verdict, Pool *pool, const Jury *jury)
{
    const Field *field = jury->best->field;
    const size_t edge_count = field->n * field->reach;
    const size_t width = 3 * field->reach;
    Pool scratch = {0};
    EdgeList edges = {0};
    Tally tally = {jury->best, width, POOL_ARRAY(&scratch, field->n * width, uint32_t), 0, 0};
    bool ok = tally.counts &&
              draw_samples(&tally, jury, size_min(1 + TRIAL_EDGES / edge_count, jury->samples));
    verdict->made = false;
    if (ok && (double)tally.strays > LEAST_DOUBT * (double)(tally.samples * edge_count)) {
        ok = hear_jury(&tally, &scratch, &edges, jury) &&
             (progress_cancelled(jury->progress) ||
              make_field(verdict, pool, field, edges.edges, edges.count, rng_next(jury->rng)));
    }
    pool_free(&scratch);
    return ok;
}
