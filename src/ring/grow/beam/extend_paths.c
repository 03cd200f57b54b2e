#include "ring/grow/beam/extend_paths.h"

enum {
    LEAST_FAILURES = 16,  // seeding stops after so many in a row,
    LOOSE_A_FAILURE = 64, // and one more for so many loose vertices
    STALE_MEMBERS = 500,
};

// In nats. A doubtful seedling costs little, since pruning judges it again once it has grown.
static const double LEAST_SEEDLING = -1;

typedef struct Round {
    BeamContext context;
    Paths *paths;
    GrowthState *growth;
    QuantisedScores table;
    Beam *beam;
    Vertex *waiting; // a stack of ends
    size_t waiting_count;
    size_t seeds_left, failures;
} Round;

static void add_link(Round *round, Vertex u, Vertex v)
{
    paths_link(round->paths, u, v);
    table_update(&round->table, round->paths, u);
}

// Adds the path from `first` on to `end`.
static void add_path(Round *round, const Extension *extension, Vertex end, size_t first)
{
    for (size_t i = first; i < extension->length; end = extension->path[i++]) {
        add_link(round, end, extension->path[i]);
    }
    if (extension->joins != NO_VERTEX && extension->joins != round->paths->nodes[end].far_end) {
        add_link(round, end, extension->joins);
        table_update(&round->table, round->paths, extension->joins);
    }
    table_update(&round->table, round->paths, end);
}

static void queue_end(Round *round, Vertex end)
{
    if (paths_is_end(round->paths, end)) {
        round->waiting[round->waiting_count++] = end;
    }
}

// A search from a seed may wander before it finds the band. Returns how much of the path to
// leave out, with the gain of the rest, or the length of the path if no stretch will do.
static size_t best_start(const Round *round, const Extension *extension, double *gain)
{
    const PairScores *scores = round->context.scores;
    const double price = round->context.penalty_scale * log((double)paths_choices(round->paths));
    Vertex ahead[LIMIT_K];
    size_t best = extension->length;
    double sum = price;
    *gain = -INFINITY;
    for (size_t i = extension->length; i-- > 0;) {
        for (size_t d = 0; d < scores->reach; d++) {
            ahead[d] = i + 1 + d < extension->length ? extension->path[i + 1 + d] : NO_VERTEX;
        }
        sum += scores_gain(scores, ahead, extension->path[i]) - price;
        if (i + scores->reach < extension->length && sum > *gain) {
            *gain = sum;
            best = i;
        }
    }
    return best;
}

static void take_seedling(Round *round, const Extension *extension)
{
    double gain = 0;
    const size_t first = best_start(round, extension, &gain);
    if (gain <= LEAST_SEEDLING * round->context.penalty_scale) {
        round->failures++;
        return;
    }
    round->failures = 0;
    add_path(round, extension, extension->path[first], first + 1);
    table_update(&round->table, round->paths, extension->path[first]);
    queue_end(round, extension->path[first]);
    queue_end(round, extension->path[extension->length - 1]);
}

static bool next_extension(Round *round, Extension *extension)
{
    GrowthState *growth = round->growth;
    const Paths *paths = round->paths;
    while (round->waiting_count > 0) {
        *extension =
            (Extension){.from = round->waiting[--round->waiting_count], .width = growth->width};
        if (paths_is_end(paths, extension->from)) {
            return true;
        }
    }
    while (round->seeds_left > 0 &&
           round->failures < LEAST_FAILURES + paths->loose / LOOSE_A_FAILURE) {
        *extension = (Extension){.from = round->context.scores->shuffled[growth->next_seed],
                                 .width = growth->width};
        growth->next_seed = (growth->next_seed + 1) % paths->n;
        round->seeds_left--;
        if (paths_is_loose(paths, extension->from)) {
            return true;
        }
    }
    return false;
}

static bool run_extension(Round *round)
{
    Extension extension;
    if (!next_extension(round, &extension)) {
        return false;
    }
    beam_search(round->beam, &round->context, &extension);
    round->growth->work += extension.work;
    if (paths_is_loose(round->paths, extension.from)) {
        take_seedling(round, &extension);
    } else {
        add_path(round, &extension, extension.from, 0);
    }
    return true;
}

// A smaller table is quicker to search.
static bool keep_table_small(Round *round)
{
    const PairScores *scores = round->context.scores;
    const size_t needed = round->paths->loose + 2 * scores->reach * round->paths->count;
    const bool stale = round->table.dense && 2 * needed + STALE_MEMBERS < round->table.count;
    return !stale || table_build(&round->table, scores, round->paths, &round->growth->search_bias,
                                 round->context.progress);
}

bool extend_paths(Paths *paths, const PairScores *scores, GrowthState *growth, Progress *progress)
{
    Pool pool = {0};
    Round round = {.context = {scores, &round.table, paths, growth->penalty_scale, progress},
                   .paths = paths,
                   .growth = growth,
                   .waiting = POOL_ARRAY(&pool, paths_choices(paths) + 1, Vertex),
                   .seeds_left = scores->n};
    bool ok = table_build(&round.table, scores, paths, &growth->search_bias, progress);
    round.beam = beam_make(&pool, scores, round.table.count, growth->width);
    ok = ok && !pool.failed;
    for (size_t i = 0; ok && i < round.table.count; i++) {
        queue_end(&round, round.table.vertex_of[i]);
    }
    while (ok && !progress_cancelled(progress) && run_extension(&round)) {
        ok = keep_table_small(&round);
    }
    pool_free(&round.table.pool);
    pool_free(&pool);
    return ok;
}
