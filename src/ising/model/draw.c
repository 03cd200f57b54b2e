// Draws each vertex's later neighbours in order, then mirrors them, so no row needs sorting.
#include <string.h>

#include "base/limits.h"
#include "ising/model/model.h"

enum { SHARES = 4 };

typedef struct GraphDraw {
    size_t n;
    uint64_t seed;
    double within, across; // the probabilities of an edge
    const Answer *truth;
    const size_t *starts; // of its groups in its order
    Vertex *chosen[2];    // the current vertex's later neighbours, inside its group and outside
} GraphDraw;

bool sibm_check(const Sibm *model, size_t groups, Error *error)
{
    if (groups > model->n) {
        return error_set(error, "%zu vertices cannot form %zu communities", model->n, groups);
    }
    if (model->n < 2 || (groups == 0 && model->n % 2 != 0)) {
        return error_set(error,
                         "the block model has two equal sides, so n must be even and at "
                         "least 2, not %zu",
                         model->n);
    }
    if (model->n > LIMIT_VERTICES) {
        return error_set(error, "n = %zu is past the limit of %d vertices", model->n,
                         LIMIT_VERTICES);
    }
    const double scale = sibm_scale(model->n);
    const double rates[] = {model->a, model->b};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        if (!(rates[i] >= 0 && rates[i] * scale <= 1)) {
            return error_set(error,
                             "%c = %g gives an edge probability of %.3g at n = %zu; it "
                             "must be from 0 to %g",
                             "ab"[i], rates[i], rates[i] * scale, model -> n,
                             floor(100 / scale) / 100);
        }
    }
    return true;
}

// Each vertex takes one of the places that are left, at random. `left` has one for each group.
static void draw_truth(Answer *truth, uint64_t seed, size_t *left)
{
    Rng rng = rng_make(seed, STREAM_TRUTH, 0);
    for (size_t group = 0; group < truth->group_count; group++) {
        left[group] = (truth->n + truth->group_count - 1 - group) / truth->group_count;
    }
    for (Vertex v = 0; v < truth->n; v++) {
        Label group = 0;
        for (size_t place = rng_below(&rng, truth->n - v); place >= left[group]; group++) {
            place -= left[group];
        }
        left[group]--;
        answer_set_label(truth, v, group + 1);
    }
    answer_sort_by_label(truth);
}

static size_t draw_row_by_pairs(const GraphDraw *drawing, Vertex u, Vertex *row)
{
    Rng rng = rng_make(drawing->seed, STREAM_NOISE, u);
    const double chance[2] = {drawing->across, drawing->within};
    const Label own = answer_label(drawing->truth, u);
    size_t count = 0;
    for (Vertex v = u + 1; v < drawing->n; v++) {
        row[count] = v;
        count += rng_uniform(&rng) < chance[answer_label(drawing->truth, v) == own];
    }
    return count;
}

// Keeps each member with the given chance, by geometric skips, and ends the list with NO_VERTEX.
// Without `members` it keeps their indices.
static size_t thin(const Vertex *members, size_t size, double chance, Rng *rng, Vertex *kept)
{
    size_t count = 0;
    if (chance > 0) {
        const double stride = 1 / log1p(-chance);
        for (int64_t at = 0;; at++) {
            const double skip = log(1 - rng_uniform(rng)) * stride;
            if (!(skip < (double)((int64_t)size - at))) {
                break;
            }
            at += (int64_t)skip;
            kept[count++] = members ? members[at] : (Vertex)at;
        }
    }
    kept[count] = NO_VERTEX;
    return count;
}

// The place of a group's first member after `u`.
static size_t first_after(const GraphDraw *drawing, Label group, Vertex u)
{
    size_t low = drawing->starts[group - 1];
    for (size_t high = drawing->starts[group]; low < high;) {
        const size_t middle = (low + high) / 2;
        if (drawing->truth->order[middle] <= u) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Draws both of two groups, the second first; with more, its own and then all the others at once.
static size_t choose_neighbours(const GraphDraw *drawing, Vertex u)
{
    Rng rng = rng_make(drawing->seed, STREAM_NOISE, u);
    const Answer *truth = drawing->truth;
    const Label own = answer_label(truth, u);
    const bool two = truth->group_count == 2;
    size_t count = 0;
    for (Label list = 0; list < 1U + two; list++) {
        const Label group = two ? 2 - list : own;
        const size_t first = first_after(drawing, group, u);
        count +=
            thin(truth->order + first, drawing->starts[group] - first,
                 group == own ? drawing->within : drawing->across, &rng, drawing->chosen[list]);
    }
    if (!two) {
        Vertex *kept = drawing->chosen[1];
        thin(NULL, drawing->n - u - 1, drawing->across, &rng, kept);
        for (const Vertex *next = kept; *next != NO_VERTEX; next++) {
            const Vertex v = u + 1 + *next;
            if (answer_label(truth, v) != own) {
                *kept++ = v;
                count++;
            }
        }
        *kept = NO_VERTEX;
    }
    return count;
}

static size_t draw_row_by_skips(const GraphDraw *drawing, Vertex u, Vertex *row)
{
    const size_t count = choose_neighbours(drawing, u);
    const Vertex *left = drawing->chosen[0];
    const Vertex *right = drawing->chosen[1];
    for (size_t i = 0; i < count; i++) {
        const bool from_left = *left < *right;
        row[i] = from_left ? *left : *right;
        left += from_left;
        right += !from_left;
    }
    return count;
}

// The later neighbours of each vertex in turn, from `first` to `end`. Each thread draws one.
typedef struct Share {
    Vertex first, end;
    Vertex *later;
    size_t edges, room;
    GraphDraw drawing;
} Share;

// `counts` says how many later neighbours each vertex has.
static bool mirror(Weights *graph, Pool *pool, const Share *shares, const Vertex *counts,
                   size_t edges, Progress *progress)
{
    graph->columns = POOL_ARRAY(pool, 2 * edges, Vertex);
    graph->row_start = POOL_ARRAY(pool, graph->n + 2, size_t);
    if (!graph->columns || !graph->row_start) {
        return false;
    }
    // next[v] runs from the start of row v to its end, where row v + 1 starts.
    size_t *next = graph->row_start + 1;
    for (const Share *share = shares; share < shares + SHARES; share++) {
        for (size_t i = 0; i < share->edges; i++) {
            next[share->later[i] + 1]++;
        }
    }
    for (size_t v = 0; v < graph->n; v++) {
        next[v + 1] += next[v] + counts[v];
    }
    for (const Share *share = shares; share < shares + SHARES; share++) {
        const Vertex *later = share->later;
        for (Vertex u = share->first; u < share->end; u++) {
            if (u % 256 == 0 &&
                !progress_report(progress, "storing the graph", u, (double)graph->n)) {
                return false;
            }
            memcpy(graph->columns + next[u], later, counts[u] * sizeof *later);
            next[u] += counts[u];
            for (size_t i = 0; i < counts[u]; i++) {
                graph->columns[next[later[i]]++] = u;
            }
            later += counts[u];
        }
    }
    return true;
}

static bool draw_share(Share *share, Vertex *counts, Progress *progress)
{
    const GraphDraw *drawing = &share->drawing;
    const size_t n = drawing->n;
    size_t edges = 0;
    for (Vertex u = share->first; u < share->end; u++) {
        if (edges + n > share->room ||
            (u % 256 == 0 && !progress_report(progress, "drawing the graph", (double)edges,
                                              (double)share->room / 2))) {
            return false;
        }
        Vertex *row = share->later + edges;
        counts[u] = (Vertex)(n <= SIBM_COUPLED_VERTICES ? draw_row_by_pairs(drawing, u, row)
                                                        : draw_row_by_skips(drawing, u, row));
        edges += counts[u];
    }
    share->edges = edges;
    return true;
}

static bool draw_edges(const GraphDraw *drawing, size_t capacity, Pool *pool, Pool *scratch,
                       Weights *graph, Progress *progress)
{
    const size_t n = drawing->n;
    // The half rows borrow the memory of the values, which saves a fifth of the page faults.
    _Static_assert(sizeof(Vertex) == sizeof(float), "one array holds both in turn");
    void *values = POOL_ARRAY(pool, capacity, float);
    Vertex *counts = POOL_ARRAY(scratch, n, Vertex);
    Vertex *chosen = POOL_ARRAY(scratch, SHARES * 2 * (n + 1), Vertex);
    if (!values || scratch->failed) {
        return false;
    }
    // Early vertices have more later neighbours, so the shares hold equally many pairs.
    Share shares[SHARES];
    for (size_t i = 0; i < SHARES; i++) {
        shares[i] =
            (Share){.first = i ? shares[i - 1].end : 0,
                    .end = (Vertex)((double)n * (1 - sqrt((double)(SHARES - 1 - i) / SHARES))),
                    .later = (Vertex *)values + i * (capacity / SHARES),
                    .room = capacity / SHARES,
                    .drawing = *drawing};
        shares[i].drawing.chosen[0] = chosen + 2 * i * (n + 1);
        shares[i].drawing.chosen[1] = chosen + (2 * i + 1) * (n + 1);
    }
    size_t edges = 0;
    bool ok = true;
#pragma omp parallel for reduction(+ : edges) reduction(&& : ok) if (capacity > 200000)
    for (size_t i = 0; i < SHARES; i++) {
        ok = draw_share(&shares[i], counts, progress) && ok;
        edges += shares[i].edges;
    }
    *graph = (Weights){.n = n, .values = values};
    if (!ok || 2 * edges > capacity || !mirror(graph, pool, shares, counts, edges, progress)) {
        return false;
    }
#pragma omp parallel for if (capacity > 200000)
    for (size_t i = 0; i < 2 * edges; i++) {
        graph->values[i] = 1;
    }
    return true;
}

bool sibm_draw(const Sibm *model, size_t groups, uint64_t seed, Pool *pool, Weights *graph,
               Answer *truth, Progress *progress, Error *error)
{
    if (!sibm_check(model, groups, error)) {
        return false;
    }
    const size_t n = model->n;
    GraphDraw drawing = {.n = n,
                         .seed = seed,
                         .within = model->a * sibm_scale(n),
                         .across = model->b * sibm_scale(n)};
    // The count of edges passes this bound with a probability below 1e-30.
    const double parts = groups ? (double)groups : 2;
    const double mean =
        (drawing.within + (parts - 1) * drawing.across) * (double)n * (double)n / (2 * parts);
    const double capacity = 2 * (mean + 12 * sqrt(mean) + 64) + 2.0 * SHARES * (double)n;
    if (!limits_afford(8 * capacity + 48 * (double)n, "this graph", error)) {
        return false;
    }
    Pool scratch = {0};
    size_t *left = POOL_ARRAY(&scratch, groups + 2, size_t);
    const size_t halves[] = {0, n / 2, n};
    bool drawn = left && (groups ? answer_make_groups(truth, pool, n, groups)
                                 : answer_make(truth, pool, ANSWER_LABELS, n));
    if (drawn) {
        draw_truth(truth, seed, left);
        drawing.truth = truth;
        drawing.starts = groups ? truth->group_starts : halves;
        drawn = draw_edges(&drawing, (size_t)capacity, pool, &scratch, graph, progress);
    }
    pool_free(&scratch);
    return drawn || (progress_ok(progress, error) && error_out_of_memory(error));
}
