// Common-neighbour thresholding, after Cai, Liang and Rakhlin.
//
// A vertex counts as its own neighbour. On a clean ring two vertices d apart then share 2k + 1 - d,
// which falls with d; without that, a vertex k + 1 away would outrank one k away.
#include "graph/top_k.h"
#include "ring/common/accepts.h"
#include "ring/common/best_pairs.h"
#include "ring/common/edge_order.h"
#include "ring/common/estimators.h"
#include "ring/common/evidence.h"

enum { RULE_GRAPH, RULE_COUNT, RULE_JOIN };

static const char *const rules[] = {
    [RULE_GRAPH] = "Take the graph's edges; from weights, the kn heaviest pairs.",
    [RULE_COUNT] = "Each vertex chooses the 2k others with which it shares most neighbours.",
    [RULE_JOIN] = "Keep every pair that either of its ends chose.",
};

enum { SINGLE_MOVES = 12, BATCH_MOVES = 24, MOST_EDGES_SHOWN = 4000000, BINS = 64 };
static const double MOST_PATHS = 1e10;

typedef struct Counting {
    const Problem *problem;
    Journal *journal;
    Progress *progress;
    Error *error;
    Pool pool;
    Evidence evidence;
    size_t n, wanted; // each vertex makes `wanted` choices
    Weights graph;
    uint32_t *shared; // for each vertex; all zero between uses
    Vertex *touched;
    size_t touched_count;
    TopK top_k;    // the latest vertex's choices, and the runners-up
    Edge *choices; // `wanted` for each vertex, with the count as value; 0 for none
    Edge *edges;   // the estimate
    double bin_width;
    PlotPoint weighed[BINS], chosen[BINS];
} Counting;

static bool build_graph(Counting *run)
{
    const Problem *problem = run->problem;
    BestPairs graph;
    if (!pool_ok(&run->pool, run->error) ||
        !best_pairs_find(&graph, &run->pool, &problem->scoring, problem->tuning.seed, run->progress,
                         run->error)) {
        return false;
    }
    run->graph = graph.edges;
    const size_t count = weights_entries(&run->graph) / 2;
    double paths = 0;
    for (Vertex u = 0; u < run->n; u++) {
        paths += pow((double)weights_row(&run->graph, u).count, 2);
    }
    if (paths > MOST_PATHS) {
        return error_set(run->error,
                         "neighbours would follow %.2g paths of two edges; it takes at most %.0g",
                         paths, MOST_PATHS);
    }
    run->bin_width = ceil((4 * (double)count / (double)run->n + 2) / BINS);
    Move *move = journal_move(run->journal);
    if (move) {
        move_begin(move, RULE_GRAPH, "The graph has %zu edges, %s; a vertex has %.1f on average.",
                   count, graph.from_weights ? "the best of the pairs" : "as observed",
                   2 * (double)count / (double)run->n);
        move_add_fact(move, "edges", "%zu", count);
        move_add_fact(move, "choices a vertex", "%zu", run->wanted);
    }
    journal_end_phase(run->journal);
    return true;
}

static void touch(Counting *run, Vertex v, uint32_t count)
{
    run->touched[run->touched_count] = v;
    run->touched_count += run->shared[v] == 0;
    run->shared[v] += count;
}

static void tally(const Counting *run, PlotPoint *bars, double shared)
{
    const size_t bin = (size_t)((shared - 1) / run->bin_width);
    bars[bin < BINS ? bin : BINS - 1].y++;
}

// Between equal counts a direct edge wins, so it adds a half to the score.
static void choose(Counting *run, Vertex u)
{
    const Row row = weights_row(&run->graph, u);
    run->touched_count = 0;
    for (size_t i = 0; i < row.count; i++) {
        const Row next = weights_row(&run->graph, row.columns[i]);
        touch(run, row.columns[i], 5);
        for (size_t j = 0; j < next.count; j++) {
            touch(run, next.columns[j], 2);
        }
    }
    run->top_k.count = 0;
    for (size_t i = 0; i < run->touched_count; i++) {
        const Vertex v = run->touched[i];
        const double score = run->shared[v] / 2.0;
        run->shared[v] = 0;
        if (v != u) {
            tally(run, run->weighed, floor(score));
            top_k_offer(&run->top_k,
                        (RankedPair){score, evidence_tie(&run->evidence, u, v), {u, v}});
        }
    }
    top_k_sort(&run->top_k);
    for (size_t i = 0; i < run->wanted && i < run->top_k.count; i++) {
        const RankedPair *choice = &run->top_k.at[i];
        run->choices[u * run->wanted + i] = (Edge){u, choice->pair.v, (float)choice->score};
        tally(run, run->chosen, floor(choice->score));
    }
}

// The vertices at the ends of a line have k(k + 1) fewer neighbours between them.
static void drop_weakest_choices(Counting *run)
{
    const size_t k = run->wanted / 2;
    TopK weakest = top_k_make(&run->pool, k * (k + 1));
    if (!weakest.at) {
        return;
    }
    for (size_t i = 0; i < run->n * run->wanted; i++) {
        const Edge choice = run->choices[i];
        const Pair slot = {(Vertex)(i / run->wanted), (Vertex)(i % run->wanted)};
        top_k_offer(&weakest, (RankedPair){-choice.value,
                                           evidence_tie(&run->evidence, choice.u, choice.v), slot});
    }
    for (size_t i = 0; i < weakest.count; i++) {
        run->choices[weakest.at[i].pair.u * run->wanted + weakest.at[i].pair.v].value = 0;
    }
}

static bool chose(const Counting *run, Vertex u, Vertex v)
{
    const Edge *choices = run->choices + u * run->wanted;
    for (size_t i = 0; i < run->wanted; i++) {
        if (choices[i].v == v && choices[i].value > 0) {
            return true;
        }
    }
    return false;
}

// Returns how many pairs the first `done` vertices chose; `mutual` of them from both ends.
static size_t join_choices(Counting *run, size_t done, size_t *mutual)
{
    size_t count = 0;
    *mutual = 0;
    for (size_t i = 0; i < done * run->wanted; i++) {
        const Edge choice = run->choices[i];
        if (choice.value > 0 && choice.v < choice.u && chose(run, choice.v, choice.u)) {
            ++*mutual;
        } else if (choice.value > 0) {
            run->edges[count++] = (Edge){choice.u, choice.v, 1};
        }
    }
    return count;
}

static void plot_counts(Counting *run)
{
    PlotPoint chosen[BINS];
    size_t chosen_count = 0;
    size_t bins = 1;
    for (size_t bin = 0; bin < BINS; bin++) {
        run->weighed[bin].x = run->chosen[bin].x = (float)(1 + (double)bin * run->bin_width);
        bins = run->weighed[bin].y > 0 ? bin + 1 : bins;
        chosen[chosen_count] = run->chosen[bin];
        chosen_count += run->chosen[bin].y > 0;
    }
    const Plot plot = {.title = "Common neighbours",
                       .x_label = "neighbours shared",
                       .y_label = "pairs",
                       .log_y = true,
                       .series_count = 2,
                       .series = {{"weighed", SERIES_BARS, bins, run->weighed},
                                  {"chosen", SERIES_DOTS, chosen_count, chosen}},
                       .marker_label = "clean cut",
                       .marker = (double)run->problem->scoring.band.k + 0.5};
    journal_plot(run->journal, 0, &plot);
}

static void describe_choices(const Counting *run, Move *move, Vertex first, Vertex u)
{
    const Names *names = run->problem->names;
    const TopK *top_k = &run->top_k;
    const size_t taken = top_k->count < run->wanted ? top_k->count : run->wanted;
    if (first < u) {
        move_begin(move, RULE_COUNT, "Another %u vertices choose; the last, %s, ", u - first + 1,
                   mention(names, u).text);
    } else {
        move_begin(move, RULE_COUNT, "%s ", mention(names, u).text);
    }
    if (taken == 0) {
        TEXT_APPEND(move->sentence, "has no edge, so it takes nobody.");
    } else {
        TEXT_APPEND(move->sentence,
                    "takes %zu others, from %s with %.0f neighbours in common down to "
                    "%s with %.0f.",
                    taken, mention(names, top_k->at[0].pair.v).text, floor(top_k->at[0].score),
                    mention(names, top_k->at[taken - 1].pair.v).text,
                    floor(top_k->at[taken - 1].score));
    }
    move->subject = u;
    move->candidates_title = "within two edges";
    move->score_title = "shared";
    for (size_t i = 0; i < top_k->count && i < MOVE_CANDIDATES; i++) {
        const double score = top_k->at[i].score;
        move_add_candidate(move, top_k->at[i].pair.v, floor(score),
                           i<taken, "%s", score> floor(score) ? "joined directly" : "not joined");
        move_add_cell(move, u, top_k->at[i].pair.v);
    }
    move->candidates_weighed = run->touched_count ? run->touched_count - 1 : 0;
    move_add_fact(move, "vertices done", "%u of %zu", u + 1, run->n);
}

// A few vertices one at a time, then the rest in batches. Returns false on an error.
static bool choose_all(Counting *run)
{
    const size_t affordable = MOST_EDGES_SHOWN / (run->n * run->wanted) + 1;
    const size_t batches = affordable < BATCH_MOVES ? affordable : BATCH_MOVES;
    const size_t batch = (run->n + batches - 1) / batches;
    const size_t singles = batches == BATCH_MOVES ? SINGLE_MOVES : 0;
    const double n = (double)run->n;
    Vertex first = 0;
    for (Vertex u = 0; u < n && progress_report(run->progress, "counting neighbours", u, n); u++) {
        choose(run, u);
        if (u >= singles && u + 1 - first < batch && u + 1 < run->n) {
            continue;
        }
        size_t mutual = 0;
        if (journal_watched(run->journal) &&
            !edge_order_publish(run->journal, run->problem, run->edges,
                                join_choices(run, u + 1, &mutual), run->progress, run->error)) {
            return false;
        }
        plot_counts(run);
        Move *move = journal_move(run->journal);
        if (move) {
            describe_choices(run, move, first, u);
        }
        first = u + 1;
    }
    return true;
}

static bool finish(Counting *run)
{
    const bool line = run->problem->scoring.band.shape == SHAPE_LINE;
    journal_end_phase(run->journal);
    if (line) {
        drop_weakest_choices(run);
    }
    size_t mutual = 0;
    const size_t count = join_choices(run, run->n, &mutual);
    if (!pool_ok(&run->pool, run->error) ||
        !edge_order_publish(run->journal, run->problem, run->edges, count, run->progress,
                            run->error)) {
        return false;
    }
    Move *move = journal_move(run->journal);
    if (move) {
        move_begin(move, RULE_JOIN, "%s%zu pairs are kept, and both ends chose %zu of them.",
                   line ? "The weakest choices go, as a line's ends have fewer neighbours; " : "",
                   count, mutual);
        move_add_fact(move, "pairs kept", "%zu", count);
        move_add_fact(move, "chosen by both", "%zu", mutual);
        move_add_fact(move, "an order has", "%zu",
                      band_edge_count(&run->problem->scoring.band, run->n));
    }
    journal_finish(run->journal, RUN_DONE, "%s",
                   progress_cancelled(run->progress)
                       ? "It was interrupted before every vertex had chosen."
                       : "Every vertex has made its choices.");
    return true;
}

static bool search(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{
    Counting run = {.problem = problem,
                    .journal = journal,
                    .progress = progress,
                    .error = error,
                    .evidence = evidence_make(problem),
                    .n = problem->n,
                    .wanted = 2 * problem->scoring.band.k};
    run.shared = POOL_ARRAY(&run.pool, run.n, uint32_t);
    run.touched = POOL_ARRAY(&run.pool, run.n + 1, Vertex);
    run.top_k = top_k_make(&run.pool, run.wanted + 4);
    run.choices = POOL_ARRAY(&run.pool, run.n * run.wanted, Edge);
    run.edges = POOL_ARRAY(&run.pool, run.n * run.wanted, Edge);
    const bool ok = build_graph(&run) && choose_all(&run) && finish(&run);
    pool_free(&run.pool);
    return ok;
}

static bool accepts(const Problem *problem, Error *error)
{
    return estimator_can_visit_zeros(problem, "neighbours", error);
}

const Algorithm neighbours_algorithm = {
    .name = "neighbours",
    .title = "common neighbours",
    .summary = "Each vertex keeps the 2k others with which it has most neighbours in common.",
    .rules = rules,
    .rule_count = COUNT_OF(rules),
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_EDGES,
    .goal = GOAL_NEIGHBOURS,
    .accepts = accepts,
    .search = search,
};
