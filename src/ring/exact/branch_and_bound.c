// The bound is Gilmore and Lawler's. A free vertex at a free place gains what it would from the
// placed vertices, plus half the most that it could from free ones; the best assignment of
// vertices to places then bounds every completion, and its prices bound each branch.
#include "ring/exact/branch_and_bound.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

#include "graph/places.h"
#include "graph/top_k.h"

enum { N = BRANCHING_MOST, PRICE_SWEEPS = 40, MEMO_BITS = 20 };

// A place's weights to the free places, as a staircase: `drop` times a vertex's `count` best gains.
typedef struct Stair {
    size_t count;
    double drop;
} Stair;

typedef struct Staircase {
    size_t length;
    Stair at[N / 2 + 1];
} Staircase;

typedef struct TreeLevel {
    uint64_t free;       // a bit for each vertex
    double score;        // of the prefix
    double pull[N][N];   // what a free vertex gains from the prefix at each place
    double prices[N];    // of the places, for the next level to start from
    Staircase stairs[N]; // for each free place
} TreeLevel;

typedef struct Memo {
    uint64_t free, ends;
    double score;
} Memo;

struct Branching {
    Progress *progress;
    size_t n, reach;
    bool ring;
    Vertex original[N];
    double unit, base; // from a score to its sum of L
    double tolerance, forbidden;
    double step;           // a better order beats the incumbent by more than this
    double gain[N][N];     // less the prices of both ends,
    double price[N];       // which a vertex gets back for each of its edges
    double coupling[N][N]; // the lag weight between two places
    double degree[N];      // its sum for each place
    uint8_t ranked[N][N];  // for each vertex, the others by falling gain
    TreeLevel levels[N + 1];
    Assignment assignment;
    Vertex prefix[N];
    Incumbent best;
    Memo *memo;
    size_t memo_mask;
    uint64_t nodes;
};

static void couple_places(Branching *tree, const Band *band)
{
    const size_t n = tree->n;
    for (size_t p = 0; p < n; p++) {
        for (size_t lag = 1; lag <= band->reach && (tree->ring || p + lag < n); lag++) {
            const size_t q = (p + lag) % n;
            tree->coupling[p][q] = tree->coupling[q][p] = band->lag[lag];
            tree->degree[p] += band->lag[lag];
            tree->degree[q] += band->lag[lag];
        }
    }
    for (size_t depth = 0; depth < n; depth++) {
        for (size_t p = depth; p < n; p++) {
            const size_t count = n - depth;
            double weights[N + 1] = {0};
            gsl_sort_largest(weights, count, tree->coupling[p] + depth, 1, count);
            Staircase *stairs = &tree->levels[depth].stairs[p];
            for (size_t i = 0; i < count; i++) {
                if (weights[i] > weights[i + 1]) {
                    stairs->at[stairs->length++] =
                        (Stair){i + 1, (weights[i] - weights[i + 1]) / 2};
                }
            }
        }
    }
}

static void rank_others(Branching *tree, size_t v)
{
    size_t ranks[N];
    tree->gain[v][v] = -INFINITY;
    gsl_sort_largest_index(ranks, tree->n, tree->gain[v], 1, tree->n);
    tree->gain[v][v] = 0;
    for (size_t i = 0; i < tree->n; i++) {
        tree->ranked[v][i] = (uint8_t)ranks[i];
    }
}

// Prices change no order's score, but stop every vertex from counting on the same few hubs.
static void price_vertices(Branching *tree)
{
    const size_t n = tree->n;
    const size_t last = 2 * tree->reach - 1;
    const size_t next = last + 2 < n ? last + 1 : last;
    for (size_t sweep = 0; sweep < PRICE_SWEEPS; sweep++) {
        double change[N];
        for (size_t v = 0; v < n; v++) {
            rank_others(tree, v);
            // Half the way to where 2k gains are positive, as the other ends move too.
            change[v] =
                (tree->gain[v][tree->ranked[v][last]] + tree->gain[v][tree->ranked[v][next]]) / 4;
            tree->price[v] += change[v];
        }
        for (size_t v = 0; v < n; v++) {
            for (size_t u = 0; u < n; u++) {
                tree->gain[v][u] -= u == v ? 0 : change[u] + change[v];
            }
        }
    }
    for (size_t v = 0; v < n; v++) {
        rank_others(tree, v);
    }
}

// Vertices with the most to gain or lose come first: vertices 0 and 1 break the symmetry.
static void read_gains(Branching *tree, const Problem *problem, const Evidence *evidence)
{
    const size_t n = tree->n;
    RankedPair spreads[N];
    for (Vertex u = 0; u < n; u++) {
        spreads[u] = (RankedPair){0, evidence_tie(evidence, u, u), {u, u}};
        for (Vertex v = 0; v < n; v++) {
            spreads[u].score += u == v ? 0 : pow(evidence_at(evidence, u, v), 2);
        }
        spreads[u].score = (float)spreads[u].score;
    }
    ranked_pairs_sort(spreads, n);
    double total = 0;
    bool whole = problem->scoring.band.lag[1] == 1 && problem->scoring.band.lag[tree->reach] == 1;
    for (size_t u = 0; u < n; u++) {
        tree->original[u] = spreads[u].pair.v;
        for (size_t v = 0; v < u; v++) {
            tree->gain[u][v] = tree->gain[v][u] =
                evidence_at(evidence, tree->original[u], tree->original[v]);
            const float weight =
                weights_at(evidence->weights, tree->original[u], tree->original[v]);
            whole &= weight == rintf(weight) && fabsf(weight) < 1000;
            total += fabs(tree->gain[u][v]) * problem->scoring.band.lag[1];
        }
    }
    tree->tolerance = 1e-11 * total;
    tree->step = whole ? 0.9 : tree->tolerance;
    tree->forbidden = -100 * total - (total == 0);
}

static size_t middle_place(const Branching *tree)
{
    return (tree->n - !tree->ring) / 2;
}

// Turning a ring changes nothing, so vertex 0 stands first. Nor does reflecting a ring or a line,
// so vertex 1 stands in the first half.
static void set_root(Branching *tree)
{
    const size_t n = tree->n;
    TreeLevel *root = &tree->levels[0];
    root->free = (UINT64_C(1) << n) - 1;
    for (size_t v = 0; v < n; v++) {
        for (size_t p = 0; p < n; p++) {
            const bool turned = tree->ring && v == 0 && p > 0;
            const bool reflected = v == 1 && p > middle_place(tree);
            root->pull[v][p] =
                tree->price[v] * tree->degree[p] + (turned || reflected ? tree->forbidden : 0);
        }
    }
}

Branching *branching_make(const Problem *problem, Pool *pool, Progress *progress)
{
    const Band *band = &problem->scoring.band;
    const size_t memo_size = (size_t)1 << (problem->n < MEMO_BITS ? problem->n : MEMO_BITS);
    Branching *tree = POOL_ARRAY(pool, 1, Branching);
    Memo *memo = POOL_ARRAY(pool, memo_size, Memo);
    if (!tree || !memo) {
        return NULL;
    }
    const Evidence evidence = evidence_make(problem);
    tree->progress = progress;
    tree->n = problem->n;
    tree->reach = band->reach;
    tree->ring = band->shape == SHAPE_RING;
    tree->memo = memo;
    tree->memo_mask = memo_size - 1;
    tree->best.score = -INFINITY;
    tree->unit = evidence.unit;
    couple_places(tree, band);
    for (size_t p = 0; p < tree->n; p++) {
        tree->base += evidence.base * tree->degree[p] / 2;
    }
    read_gains(tree, problem, &evidence);
    price_vertices(tree);
    set_root(tree);
    return tree;
}

Vertex branching_vertex(const Branching *tree, Vertex v)
{
    return tree->original[v];
}

double branching_log_likelihood(const Branching *tree, double score)
{
    return tree->unit * score + tree->base;
}

const Incumbent *branching_incumbent(const Branching *tree)
{
    return &tree->best;
}

bool branching_can_win(const Branching *tree, double bound)
{
    return bound > tree->best.score + tree->step;
}

bool branching_gave_up(const Branching *tree)
{
    return tree->nodes >= BRANCHING_NODES || progress_cancelled(tree->progress);
}

uint64_t branching_nodes(const Branching *tree)
{
    return tree->nodes;
}

static void fill_row(const Branching *tree, size_t depth, size_t v, double *row)
{
    const TreeLevel *level = &tree->levels[depth];
    const size_t others = tree->n - depth - 1;
    const size_t wanted = others < 2 * tree->reach ? others : 2 * tree->reach;
    double sums[N + 1];
    sums[0] = 0;
    size_t count = 0;
    for (const uint8_t *u = tree->ranked[v]; count < wanted; u++) {
        sums[count + 1] = sums[count] + tree->gain[v][*u];
        count += level->free >> *u & 1;
    }
    for (size_t p = depth; p < tree->n; p++) {
        const Staircase *stairs = &level->stairs[p];
        double gain = level->pull[v][p];
        for (size_t i = 0; i < stairs->length; i++) {
            gain += stairs->at[i].drop * sums[stairs->at[i].count];
        }
        row[p - depth] = gain;
    }
}

static bool keeps_symmetry_broken(const Branching *tree, size_t depth, Vertex v)
{
    if (tree->ring && depth == 0) {
        return v == 0;
    }
    return v == 1 || depth < middle_place(tree) || !(tree->levels[depth].free >> 1 & 1);
}

void branching_expand(Branching *tree, size_t depth, Branches *branches)
{
    TreeLevel *level = &tree->levels[depth];
    Assignment *assignment = &tree->assignment;
    Vertex vertices[N];
    size_t size = 0;
    for (uint64_t rest = level->free; rest; rest &= rest - 1) {
        vertices[size] = (Vertex)__builtin_ctzll(rest);
        fill_row(tree, depth, vertices[size], assignment->gain[size]);
        assignment->column_price[size] = depth ? level[-1].prices[depth + size] : 0;
        size++;
    }
    assignment->size = size;
    tree->nodes++;
    branches->count = 0;
    branches->bound =
        level->score + assignment_bound(assignment, tree->best.score + tree->step - level->score);
    if (!branching_can_win(tree, branches->bound)) {
        return;
    }
    memcpy(level->prices + depth, assignment->column_price, size * sizeof *level->prices);
    for (size_t i = 0; i < size; i++) {
        const double bound = branches->bound + assignment->gain[i][0] - assignment->row_price[i] -
                             assignment->column_price[0];
        if (branching_can_win(tree, bound) && keeps_symmetry_broken(tree, depth, vertices[i])) {
            size_t slot = branches->count++;
            for (; slot > 0 && branches->at[slot - 1].bound < bound; slot--) {
                branches->at[slot] = branches->at[slot - 1];
            }
            branches->at[slot] = (Branch){vertices[i], bound};
        }
    }
}

void branching_place(Branching *tree, size_t depth, Vertex v)
{
    const TreeLevel *level = &tree->levels[depth];
    TreeLevel *next = &tree->levels[depth + 1];
    const double *coupling = tree->coupling[depth];
    tree->prefix[depth] = v;
    next->free = level->free & ~(UINT64_C(1) << v);
    next->score = level->score + level->pull[v][depth];
    for (uint64_t rest = next->free; rest; rest &= rest - 1) {
        const size_t u = (size_t)__builtin_ctzll(rest);
        const double gain = tree->gain[v][u];
        for (size_t p = depth + 1; p < tree->n; p++) {
            next->pull[u][p] = level->pull[u][p] + gain * coupling[p];
        }
    }
}

// Prefixes with the same vertices and the same ends have the same completions: one is enough.
static bool was_outdone(Branching *tree, size_t depth, Vertex v)
{
    const size_t first = tree->ring ? tree->reach : 0;
    if (depth < first + tree->reach + 1 || 6 * (first + tree->reach) > 64) {
        return false;
    }
    const TreeLevel *level = &tree->levels[depth];
    Memo prefix = {level->free & ~(UINT64_C(1) << v), v, level->score + level->pull[v][depth]};
    for (size_t i = 1; i < tree->reach; i++) {
        prefix.ends = prefix.ends << 6 | tree->prefix[depth - i];
    }
    for (size_t i = 0; i < first; i++) {
        prefix.ends = prefix.ends << 6 | tree->prefix[i];
    }
    Memo *memo = &tree->memo[rng_mix(rng_mix(prefix.free) + prefix.ends) & tree->memo_mask];
    if (memo->free == prefix.free && memo->ends == prefix.ends &&
        memo->score >= prefix.score - tree->tolerance) {
        return true;
    }
    *memo = prefix;
    return false;
}

void branching_search(Branching *tree, size_t depth)
{
    if (depth == tree->n) {
        branching_offer(tree, tree->prefix);
        return;
    }

    Branches branches;
    branching_expand(tree, depth, &branches);
    for (size_t i = 0; i < branches.count && !branching_gave_up(tree); i++) {
        const Branch branch = branches.at[i];
        if (branching_can_win(tree, branch.bound) &&
            (depth + 1 == tree->n || !was_outdone(tree, depth, branch.vertex))) {
            branching_place(tree, depth, branch.vertex);
            branching_search(tree, depth + 1);
        }
    }
}

static double score_order(const Branching *tree, const Vertex *order)
{
    double score = 0;
    for (size_t p = 0; p < tree->n; p++) {
        score += tree->price[order[p]] * tree->degree[p];
        for (size_t lag = 1; lag <= tree->reach; lag++) {
            const size_t q = place_wrap(p + lag, tree->n);
            score += tree->coupling[p][q] * tree->gain[order[p]][order[q]];
        }
    }
    return score;
}

static void reverse(Vertex *order, size_t first, size_t last)
{
    for (; first < last; first++, last--) {
        const Vertex held = order[first];
        order[first] = order[last];
        order[last] = held;
    }
}

// Reversing a stretch and then most of it again moves an end vertex, or exchanges the two ends.
static bool improve_stretch(const Branching *tree, Incumbent *held, size_t first, size_t last)
{
    bool improved = false;
    for (size_t way = 0; way < 4; way++) {
        Incumbent trial = *held;
        reverse(trial.order, first, last);
        if (way > 0) {
            reverse(trial.order, first + way % 2, last - way / 2);
        }
        trial.score = score_order(tree, trial.order);
        if (trial.score > held->score + tree->tolerance) {
            *held = trial;
            improved = true;
        }
    }
    return improved;
}

bool branching_offer(Branching *tree, const Vertex *order)
{
    Incumbent held = {.score = score_order(tree, order)};
    memcpy(held.order, order, tree->n * sizeof *order);
    for (bool improved = true; improved;) {
        improved = false;
        for (size_t last = 1; last < tree->n; last++) {
            for (size_t first = 0; first < last; first++) {
                improved |= improve_stretch(tree, &held, first, last);
            }
        }
    }
    const bool wins = branching_can_win(tree, held.score);
    tree->best = wins ? held : tree->best;
    return wins;
}
