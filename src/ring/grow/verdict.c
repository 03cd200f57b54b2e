#include "ring/grow/verdict.h"

#include "ring/grow/anneal.h"
#include "ring/grow/knob.h"

enum { TRIAL_EDGES = 12000, SWEEPS_BETWEEN = 3 };

// With a smaller share of the edges in doubt, sampling would not repay its time.
static const double LEAST_DOUBT = 0.005;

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
            const double rank = KNOB(RANK, 0.1) * fmax(0, 1 + log(chance) / 20);
            if (u < beliefs->columns[pair]) {
                edges[count++] = (Edge){u, beliefs->columns[pair],
                                        (float)((1 - KNOB(RANK, 0.1)) * chance + rank)};
            }
        }
    }
    const bool ok = edges && make_field(verdict, pool, field, edges, count, seed);
    pool_release(pool, edges);
    return ok;
}

// How often each pair was an edge, for the pairs at most `width` apart in the best order.
typedef struct Tally {
    const Strip *best;
    size_t width;
    uint32_t *counts;
    size_t samples;
    size_t strays; // sampled edges that the best order lacks
} Tally;

static void count_sample(Tally *tally, const Strip *sample)
{
    const Strip *best = tally->best;
    for (size_t i = 0; i < best->field->n; i++) {
        for (size_t d = 1; d <= best->field->reach; d++) {
            const Vertex v = sample->at[strip_wrap(sample, i + d)];
            if (v == NO_VERTEX) {
                break;
            }
            const size_t p = best->place[sample->at[i]];
            const size_t lag = strip_apart(best, sample->at[i], v);
            const size_t first = strip_wrap(best, p + lag) == best->place[v] ? p : best->place[v];
            if (lag <= tally->width) {
                tally->counts[first * tally->width + lag - 1]++;
            }
            tally->strays += lag > best->field->reach;
        }
    }
    tally->samples++;
}

static bool field_from_tally(Verdict *verdict, Pool *pool, const Tally *tally, uint64_t seed)
{
    const Strip *best = tally->best;
    const size_t cells = best->field->n * tally->width;
    Edge *edges = POOL_ARRAY(pool, cells, Edge);
    size_t count = 0;
    for (size_t cell = 0; edges && cell < cells; cell++) {
        const size_t place = cell / tally->width;
        const size_t lag = 1 + cell % tally->width;

        // Where the samples cannot tell, the best order should stand.
        const double benefit = lag <= best->field->reach ? KNOB(BENEFIT, 0.03) : 0;
        const double chance = (double)tally->counts[cell] / (double)tally->samples + benefit;
        if (tally->counts[cell] > 0) {
            edges[count++] =
                (Edge){best->at[place], best->at[strip_wrap(best, place + lag)], (float)chance};
        }
    }
    const bool ok = edges && make_field(verdict, pool, best->field, edges, count, seed);
    pool_release(pool, edges);
    return ok;
}

bool verdict_from_samples(Verdict *verdict, Pool *pool, const Strip *best, Strip *walker,
                          size_t samples, Rng *rng, Progress *progress)
{
    const Field *field = best->field;
    const size_t width = 3 * field->reach;
    Tally tally = {best, width, POOL_ARRAY(pool, field->n * width, uint32_t), 0, 0};
    bool ok = tally.counts != NULL;
    bool in_doubt = true;
    strip_copy(walker, best);
    while (ok && in_doubt && tally.samples < samples) {
        ok = anneal_strip(walker, (Heat){KNOB(TS, 1), KNOB(TS, 1), SWEEPS_BETWEEN}, rng, progress);
        count_sample(&tally, walker);
        const double edges = (double)(tally.samples * field->n * field->reach);
        in_doubt = progress_report(progress, "weighing", (double)tally.samples, (double)samples) &&
                   (edges < TRIAL_EDGES || (double)tally.strays > LEAST_DOUBT * edges);
    }
    verdict->made = false;
    ok = ok && (!in_doubt || field_from_tally(verdict, pool, &tally, rng_next(rng)));
    pool_release(pool, tally.counts);
    return ok;
}
