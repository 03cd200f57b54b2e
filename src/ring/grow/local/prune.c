#include "ring/grow/local/prune.h"

void prune_lay(PaddedOrder *strip, const Paths *paths)
{
    const PairScores *scores = strip->scores;
    strip_clear(strip);
    for (size_t i = 0; i < scores->n; i++) {
        const Vertex v = scores->shuffled[i];
        const PathNode *node = &paths->nodes[v];
        if (node->next[0] == NO_VERTEX || node->next[1] != NO_VERTEX ||
            strip->place[v] != NO_VERTEX) {
            continue;
        }
        const Vertex *path = strip->at + strip->length;
        const size_t length = paths_walk(paths, v, strip->at + strip->length, scores->n);
        if (length > scores->reach) {
            for (size_t j = 0; j < length; j++) {
                strip_push(strip, path[j]);
            }
            strip_push_blanks(strip);
        }
    }
}

typedef struct Stretch {
    double value; // of the best division up to here, with this stretch last
    size_t first;
} Stretch;

// The strip, opened into a row at its weakest link.
typedef struct Hedge {
    const PairScores *scores;
    PruneLimits limits;
    const PaddedOrder *row;
    bool *cut_before;
    Stretch *best; // for each place, the best stretch that ends there
} Hedge;

static double belief(const Hedge *hedge, Vertex u, Vertex v)
{
    const PaddedOrder *rival = hedge->limits.rival;
    const double value = scores_at(hedge->scores, u, v);
    if (!rival) {
        return value;
    }
    const bool shared = strip_apart(rival, u, v) <= hedge->scores->reach + 1;
    return shared ? value : value - hedge->limits.doubt;
}

// Divides the row into the stretches that earn most. open[j] is the best stretch of j + 1
// vertices that ends at the current place, and open[reach] the best of any greater length.
static void divide(const Hedge *hedge)
{
    const size_t reach = hedge->scores->reach;
    Stretch open[LIMIT_K + 1];
    size_t run = 0;
    for (size_t i = 0; i < hedge->row->length; i++) {
        run = hedge->cut_before[i] ? 0 : run + 1;
        strip_prefetch(hedge->row, i);
        const size_t top = size_min(run, reach);
        double gain[LIMIT_K + 1];
        gain[0] = -hedge->limits.price;
        for (size_t d = 1; d <= top; d++) {
            gain[d] = gain[d - 1] + hedge->scores->lag[d] *
                                        belief(hedge, hedge->row->at[i], hedge->row->at[i - d]);
        }
        Stretch best = {i ? hedge->best[i - 1].value : 0, i};
        const Stretch alone = best;
        for (size_t j = top; j > 0; j--) {
            const bool longer = j == reach && run > reach && open[j].value > open[j - 1].value;
            open[j] = open[longer ? j : j - 1];
            open[j].value += gain[j];
            best = open[j].value > best.value ? open[j] : best;
        }
        open[0] = alone;
        hedge->best[i] = best;
    }
}

// Takes vertices off one end of a stretch until they have gained `most`.
static void shed(const Hedge *hedge, size_t *first, size_t *last, bool at_last, double most)
{
    const PairScores *scores = hedge->scores;
    double gain = 0;
    while (gain < most && *first < *last) {
        const size_t end = at_last ? (*last)-- : (*first)++;
        gain -= hedge->limits.price;
        for (size_t d = 1; d <= size_min(scores->reach, *last + 1 - *first); d++) {
            gain += scores->lag[d] * scores_at(scores, hedge->row->at[end],
                                               hedge->row->at[at_last ? end - d : end + d]);
        }
    }
}

static void keep_stretches(const Hedge *hedge, Rng *rng, Paths *paths)
{
    for (size_t end = hedge->row->length; end > 0;) {
        const Stretch stretch = hedge->best[end - 1];
        size_t first = stretch.first;
        size_t last = end - 1;
        end = first;
        shed(hedge, &first, &last, true, 2 * rng_uniform(rng) * hedge->limits.trim);
        shed(hedge, &first, &last, false, 2 * rng_uniform(rng) * hedge->limits.trim);
        for (size_t i = first; i < last && last - first >= hedge->scores->reach; i++) {
            paths_link(paths, hedge->row->at[i], hedge->row->at[i + 1]);
        }
    }
}

bool prune_strip(const PaddedOrder *strip, PruneLimits limits, Rng *rng, Paths *paths)
{
    Pool pool = {0};
    const size_t length = strip->length;
    double *across = POOL_ARRAY(&pool, length, double);
    const PaddedOrder row = {strip->scores, length, POOL_ARRAY(&pool, length, Vertex), NULL};
    const Hedge hedge = {strip->scores, limits, &row,

                         POOL_ARRAY(&pool, length, bool), POOL_ARRAY(&pool, length, Stretch)};
    const bool ok = !pool.failed;
    if (ok) {
        strip_measure(strip, across);
        size_t weakest = 0;
        for (size_t i = 0; i < length; i++) {
            const bool open =
                strip->at[i] == NO_VERTEX || strip->at[strip_step(strip, i, true)] == NO_VERTEX;
            const double doubt = rng_uniform(rng);
            across[i] = open ? -INFINITY : across[i] - limits.noise * doubt * doubt * doubt;
            weakest = across[i] < across[weakest] ? i : weakest;
        }
        for (size_t i = 0; i < length; i++) {
            const size_t link = strip_wrap(strip, weakest + i);
            row.at[i] = strip->at[strip_step(strip, link, true)];
            hedge.cut_before[i] = i == 0 || across[link] < limits.least_join;
        }
        divide(&hedge);
        paths_clear(paths);
        keep_stretches(&hedge, rng, paths);
    }
    pool_free(&pool);
    return ok;
}
