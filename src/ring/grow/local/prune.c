#include "ring/grow/local/prune.h"

void prune_lay(PaddedOrder *padded, const Paths *paths)
{
    const PairScores *scores = padded->scores;
    padded_clear(padded);
    for (size_t i = 0; i < scores->n; i++) {
        const Vertex v = scores->shuffled[i];
        const PathNode *node = &paths->nodes[v];
        if (node->next[0] == NO_VERTEX || node->next[1] != NO_VERTEX ||
            padded->place[v] != NO_VERTEX) {
            continue;
        }
        const Vertex *path = padded->at + padded->length;
        const size_t length = paths_walk(paths, v, padded->at + padded->length, scores->n);
        if (length > scores->reach) {
            for (size_t j = 0; j < length; j++) {
                padded_push(padded, path[j]);
            }
            padded_push_blanks(padded);
        }
    }
}

typedef struct KeptStretch {
    double value; // of the best division up to here, with this stretch last
    size_t first;
} KeptStretch;

// The padded order, opened into a row at its weakest link.
typedef struct Pruning {
    const PairScores *scores;
    PruneLimits limits;
    const PaddedOrder *row;
    bool *cut_before;
    KeptStretch *best; // for each place, the best stretch that ends there
} Pruning;

static double belief(const Pruning *pruning, Vertex u, Vertex v)
{
    const PaddedOrder *rival = pruning->limits.rival;
    const double value = scores_at(pruning->scores, u, v);
    if (!rival) {
        return value;
    }
    const bool shared = padded_apart(rival, u, v) <= pruning->scores->reach + 1;
    return shared ? value : value - pruning->limits.doubt;
}

// Divides the row into the stretches that earn most. open[j] is the best stretch of j + 1
// vertices that ends at the current place, and open[reach] the best of any greater length.
static void divide(const Pruning *pruning)
{
    const size_t reach = pruning->scores->reach;
    KeptStretch open[LIMIT_K + 1];
    size_t run = 0;
    for (size_t i = 0; i < pruning->row->length; i++) {
        run = pruning->cut_before[i] ? 0 : run + 1;
        padded_prefetch(pruning->row, i);
        const size_t top = size_min(run, reach);
        double gain[LIMIT_K + 1];
        gain[0] = -pruning->limits.price;
        for (size_t d = 1; d <= top; d++) {
            gain[d] = gain[d - 1] + pruning->scores->lag[d] * belief(pruning, pruning->row->at[i],
                                                                     pruning->row->at[i - d]);
        }
        KeptStretch best = {i ? pruning->best[i - 1].value : 0, i};
        const KeptStretch alone = best;
        for (size_t j = top; j > 0; j--) {
            const bool longer = j == reach && run > reach && open[j].value > open[j - 1].value;
            open[j] = open[longer ? j : j - 1];
            open[j].value += gain[j];
            best = open[j].value > best.value ? open[j] : best;
        }
        open[0] = alone;
        pruning->best[i] = best;
    }
}

// Takes vertices off one end of a stretch until they have gained `most`.
static void shed(const Pruning *pruning, size_t *first, size_t *last, bool at_last, double most)
{
    const PairScores *scores = pruning->scores;
    double gain = 0;
    while (gain < most && *first < *last) {
        const size_t end = at_last ? (*last)-- : (*first)++;
        gain -= pruning->limits.price;
        for (size_t d = 1; d <= size_min(scores->reach, *last + 1 - *first); d++) {
            gain += scores->lag[d] * scores_at(scores, pruning->row->at[end],
                                               pruning->row->at[at_last ? end - d : end + d]);
        }
    }
}

static void keep_stretches(const Pruning *pruning, Rng *rng, Paths *paths)
{
    for (size_t end = pruning->row->length; end > 0;) {
        const KeptStretch stretch = pruning->best[end - 1];
        size_t first = stretch.first;
        size_t last = end - 1;
        end = first;
        shed(pruning, &first, &last, true, 2 * rng_uniform(rng) * pruning->limits.trim);
        shed(pruning, &first, &last, false, 2 * rng_uniform(rng) * pruning->limits.trim);
        for (size_t i = first; i < last && last - first >= pruning->scores->reach; i++) {
            paths_link(paths, pruning->row->at[i], pruning->row->at[i + 1]);
        }
    }
}

bool prune_padded(const PaddedOrder *padded, PruneLimits limits, Rng *rng, Paths *paths)
{
    Pool pool = {0};
    const size_t length = padded->length;
    double *across = POOL_ARRAY(&pool, length, double);
    const PaddedOrder row = {padded->scores, length, POOL_ARRAY(&pool, length, Vertex), NULL};
    const Pruning pruning = {padded->scores, limits, &row,

                             POOL_ARRAY(&pool, length, bool),
                             POOL_ARRAY(&pool, length, KeptStretch)};
    const bool ok = !pool.failed;
    if (ok) {
        padded_measure(padded, across);
        size_t weakest = 0;
        for (size_t i = 0; i < length; i++) {
            const bool open =
                padded->at[i] == NO_VERTEX || padded->at[padded_step(padded, i, true)] == NO_VERTEX;
            const double doubt = rng_uniform(rng);
            across[i] = open ? -INFINITY : across[i] - limits.noise * doubt * doubt * doubt;
            weakest = across[i] < across[weakest] ? i : weakest;
        }
        for (size_t i = 0; i < length; i++) {
            const size_t link = padded_wrap(padded, weakest + i);
            row.at[i] = padded->at[padded_step(padded, link, true)];
            pruning.cut_before[i] = i == 0 || across[link] < limits.least_join;
        }
        divide(&pruning);
        paths_clear(paths);
        keep_stretches(&pruning, rng, paths);
    }
    pool_free(&pool);
    return ok;
}
