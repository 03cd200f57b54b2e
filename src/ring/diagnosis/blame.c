#include "ring/diagnosis/blame.h"

typedef struct BlameContext {
    Blame *blame;
    Pool *pool;
    BestPairs graph;
    const Answer *truth;
    size_t k;
    EdgeList missing, spurious; // those that are to blame
} BlameContext;

static bool is_listed(const EdgeList *list, Vertex u, Vertex v)
{
    const Edge *edges = list->edges;
    for (size_t i = 0; i < list->count; i++) {
        if ((edges[i].u == u && edges[i].v == v) || (edges[i].u == v && edges[i].v == u)) {
            return true;
        }
    }
    return false;
}

// Blames the pair if the graph has it wrong.
static void consult(BlameContext *context, Vertex u, Vertex v)
{
    const bool planted = answer_joins(context->truth, context->k, u, v);
    if (u == v || planted == best_pairs_join(&context->graph, u, v)) {
        return;
    }
    EdgeList *list = planted ? &context->missing : &context->spurious;
    if (!is_listed(list, u, v)) {
        edge_list_add(list, context->pool, (Edge){u, v, 1});
    }
}

// The vertex `offset` - k places from `v` along the truth, as if it were a ring.
static Vertex true_neighbour(const BlameContext *context, Vertex v, size_t offset)
{
    const Answer *truth = context->truth;
    return truth->order[(truth->position[v] + truth->n + offset - context->k) % truth->n];
}

// Consults the pairs from `v` to its observed and its true neighbours; with a frontier, only to
// those not yet placed.
static void consult_row(BlameContext *context, Vertex v, const Frontier *frontier)
{
    const Row row = weights_row(&context->graph.edges, v);
    for (size_t i = 0; i <= row.count + 2 * context->k; i++) {
        const Vertex other =
            i < row.count ? row_column(row, i) : true_neighbour(context, v, i - row.count);
        if (!frontier || frontier_is_unplaced(frontier, other)) {
            consult(context, v, other);
        }
    }
}

static void blame_step_one(BlameContext *context, Vertex start)
{
    const size_t k = context->k, n = context->truth->n;
    consult_row(context, start, NULL);
    for (size_t i = 0; i <= 2 * k; i++) {
        for (size_t j = i + 1; j <= 2 * k; j++) {
            consult(context, true_neighbour(context, start, i), true_neighbour(context, start, j));
        }
    }
    Blame *blame = context->blame;
    const bool regular = weights_row(&context->graph.edges, start).count == 2 * k;
    blame->mistake_rule = regular ? GREEDY_ARRANGE : GREEDY_START;
    blame->mistake_step = regular ? 2 : 1;
    blame->anchor = start;
    const size_t place = context->truth->position[start];
    blame->past_line = !context->truth->linked[n - 1] && (place < k || place + k >= n);
}

// The anchor's wrong edges led to the case. The others are those that then defeated its test.
static void blame_choice(BlameContext *context, const Frontier *frontier, GreedyRule rule)
{
    const Vertex witness = frontier_witness(frontier);
    const Vertex right = frontier->answer->order[frontier->place];
    consult_row(context, frontier_anchor(frontier), frontier);
    const Row row = greedy_candidates(frontier, rule);
    for (size_t i = 0; rule != GREEDY_ONE && i <= row.count; i++) {
        const Vertex v = i < row.count ? row_column(row, i) : right;
        const bool rival = frontier_is_unplaced(frontier, v) && greedy_passes(frontier, rule, v);
        if (v == right || rival) {
            consult(context, witness, v);
            if (rule == GREEDY_NONE && (v == right) != rival) {
                consult_row(context, v, frontier);
            }
        }
    }
}

// The truth as Algorithm 1 would lay it out from the answer's start, in the answer's direction.
static void lay_out_truth(Answer *ideal, const BlameContext *context, const Answer *answer)
{
    const Answer *truth = context->truth;
    const size_t n = truth->n, k = context->k, start = truth->position[answer->order[k]];
    const bool backwards = answer->order[k + 1] == truth->order[(start + n - 1) % n];
    for (size_t place = 0; place < n; place++) {
        const size_t from = backwards ? start + n + k - place : start + n + place - k;
        answer_place(ideal, place, truth->order[from % n]);
    }
}

static size_t places_agreed(const BlameContext *context, const Answer *ideal, const Answer *answer,
                            size_t placed)
{
    size_t place = 0;
    while (place < placed && ideal->order[place] == answer->order[place] &&
           (place == 0 ||
            answer_joins(context->truth, 1, ideal->order[place - 1], ideal->order[place]))) {
        place++;
    }
    return place;
}

// Follows the truth from the mistake to the stop, and blames all that would bar the way.
static void blame_step_two(BlameContext *context, const Answer *ideal, size_t mistake, size_t last)
{
    Blame *blame = context->blame;
    for (size_t place = mistake; place <= last; place++) {
        const Frontier frontier = {&context->graph, ideal, context->k, place};
        const GreedyChoice choice = greedy_choose(&frontier);
        const Vertex right = ideal->order[place];
        const bool past_line = !answer_joins(context->truth, 1, ideal->order[place - 1], right);
        if (place == mistake) {
            blame->mistake_step = place + 2 - 2 * context->k;
            blame->mistake_rule = choice.rule;
            blame->anchor = frontier_anchor(&frontier);
            blame->right = past_line ? NO_VERTEX : right;
            blame->past_line = past_line;
            blame->near_finish = choice.rule == GREEDY_NONE && ideal->n - place < context->k + 2;
        }
        if (past_line) {
            return;
        }
        if (choice.winner != right) {
            blame_choice(context, &frontier, choice.rule);
        }
    }
}

static void find_stop(Blame *blame, const BestPairs *graph, const Answer *answer, size_t k,
                      size_t placed)
{
    if (placed <= 2 * k) {
        const bool regular = weights_row(&graph->edges, answer->order[k]).count == 2 * k;
        blame->stop_step = regular ? 2 : 1;
        blame->stop_rule = regular ? GREEDY_ARRANGE : GREEDY_START;
    } else if (placed < answer->n) {
        blame->stop_step = placed + 2 - 2 * k;
        blame->stop_rule = greedy_choose(&(Frontier){graph, answer, k, placed}).rule;
    }
}

static void find_mistake(BlameContext *context, Answer *ideal, const Answer *answer, size_t placed)
{
    lay_out_truth(ideal, context, answer);
    const size_t agreed = places_agreed(context, ideal, answer, placed);
    if (agreed <= 2 * context->k) {
        blame_step_one(context, answer->order[context->k]);
    } else if (agreed < answer->n) {
        blame_step_two(context, ideal, agreed, placed < answer->n ? placed : agreed);
    }
}

bool blame_find(Blame *blame, Pool *pool, const Scoring *scoring, uint64_t seed,
                const Answer *truth, const Answer *answer, Progress *progress, Error *error)
{
    *blame = (Blame){.anchor = NO_VERTEX, .right = NO_VERTEX};
    const size_t k = scoring->band.k, placed = answer_reach(answer, 0, answer->n - 1) + 1;
    BlameContext context = {.blame = blame, .pool = pool, .truth = truth, .k = k};
    Pool scratch = {0};
    Answer ideal;
    bool ok = best_pairs_find(&context.graph, &scratch, scoring, seed, progress, error);
    if (ok) {
        find_stop(blame, &context.graph, answer, k, placed);
    }
    if (ok && truth && answer_make(&ideal, &scratch, ANSWER_ORDER, answer->n)) {
        find_mistake(&context, &ideal, answer, placed);
        blame->edges = edge_change_of(context.missing, context.spurious);
        const GreedyMistake mistake = {&context.graph,
                                       truth,
                                       k,
                                       answer->order[k],
                                       blame->mistake_step ? blame->anchor : answer->order[k],
                                       &blame->edges};
        events_check(blame->events, &scratch, &mistake);
    }
    ok = ok && pool_ok(&scratch, error) && pool_ok(pool, error);
    pool_free(&scratch);
    return ok;
}
