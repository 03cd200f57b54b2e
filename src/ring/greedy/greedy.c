#include "ring/greedy/greedy.h"

#include "ring/greedy/narration.h"

enum { MOVES_BETWEEN_REPORTS = 4096 };

typedef struct Greedy {
    const Problem *problem;
    Stage *stage;
    BestPairs graph;
    size_t k;
    Vertex start;
} Greedy;

static const char *const rules[GREEDY_RULE_COUNT] = {
    [GREEDY_START] = "Step 1. The start must have exactly 2k neighbours.",
    [GREEDY_ARRANGE] = "Order them by their edges to each other, then check every pair.",
    [GREEDY_ONE] = "Step 2. U is the unplaced neighbours of the anchor, k places back. "
                   "If |U| = 1, that vertex is next.",
    [GREEDY_SEVERAL] = "If |U| >= 2, just one must be joined to the witness, which follows the "
                       "anchor.",
    [GREEDY_NONE] = "If |U| = 0, just one unplaced neighbour of the witness must have exactly k "
                    "unplaced neighbours.",
};

static bool accepts(const Problem *problem, Error *error)
{
    const Scoring *scoring = &problem->scoring;
    const size_t k = scoring->band.k;
    if (k < 2) {
        return error_set(error, "Algorithm 1 needs k >= 2; try --algo grow");
    }
    if (problem->n < 3 * k + 1) {
        return error_set(error, "Algorithm 1 needs n >= 3k + 1 = %zu; try --algo grow", 3 * k + 1);
    }
    if (scoring->likelihood.slope < 0 && problem->n > LIMIT_DENSE_VERTICES) {
        return error_set(error,
                         "where planted pairs are the lighter, Algorithm 1 must rank every pair, "
                         "and takes at most %d vertices",
                         LIMIT_DENSE_VERTICES);
    }
    return true;
}

static void *start(const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Greedy *greedy = POOL_ARRAY(workspace->state, 1, Greedy);
    if (!pool_ok(workspace->state, workspace->error)) {
        return NULL;
    }
    const Vertex first = problem->tuning.start_vertex;
    *greedy = (Greedy){.problem = problem,
                       .stage = workspace->stage,
                       .k = problem->scoring.band.k,
                       .start = first < problem->n ? first : 0};
    workspace->stage->planned = problem->n - 2 * greedy->k + 1;
    return best_pairs_find(&greedy->graph, workspace->tables, &problem->scoring,
                           problem->tuning.seed, workspace->progress, workspace->error)
               ? greedy
               : NULL;
}

static void finish(const Greedy *greedy, RunStatus status, const char *sentence)
{
    const bool line = greedy->problem->scoring.band.shape == SHAPE_LINE;
    stage_finish(greedy->stage, status, "%s%s%s", sentence,
                 greedy->graph.from_weights && greedy->stage->moves > 1
                     ? " It ran on the kn best pairs of the weights."
                     : "",
                 line && status == RUN_STOPPED ? " It expects a ring, and this is a line." : "");
}

// Gathers the start and its neighbours in the first places, as yet in no order.
static bool check_start(const Greedy *greedy, Move *move)
{
    const Row row = weights_row(&greedy->graph.edges, greedy->start);
    Answer *answer = &greedy->stage->answer;
    answer_place(answer, greedy->k, greedy->start);
    for (size_t i = 0; i < row.count; i++) {
        answer_place(answer, i + (i >= greedy->k), row_column(row, i));
    }
    greedy_describe_start(move, greedy->problem->names, &greedy->graph, greedy->k, greedy->start);
    return row.count == 2 * greedy->k;
}

static bool arrange(const Greedy *greedy, Move *move)
{
    StartOrder arrangement;
    const size_t k = greedy->k;
    greedy_arrange(&arrangement, &greedy->graph, k, greedy->start, greedy->problem->tuning.seed);
    greedy_describe_arrangement(move, greedy->problem->names, &greedy->graph, k, &arrangement);
    if (arrangement.fault != ARRANGE_FINE) {
        return false;
    }
    for (size_t place = 0; place <= 2 * k; place++) {
        answer_place(&greedy->stage->answer, place, arrangement.order[place]);
        greedy->stage->answer.linked[place] = place < 2 * k;
    }
    stage_end_phase(greedy->stage);
    return true;
}

// Forcing a vertex in Step 1 starts afresh from it.
static bool step_one(Greedy *greedy, Vertex forced, Move *move)
{
    if (forced < greedy->problem->n) {
        greedy->start = forced;
    }
    return check_start(greedy, move) && (greedy->stage->moves == 1 || arrange(greedy, move));
}

// On a large graph each move would wait three times for memory. The vertices just placed are the
// next anchors, so each is brought one fetch nearer. GCC drops a call that only fetches.
__attribute__((always_inline)) static inline void fetch_ahead(const Weights *graph,
                                                              const Answer *answer, size_t place)
{
    __builtin_prefetch(&graph->row_start[answer->order[place]]);
    const Row second = weights_row(graph, answer->order[place - 1]);
    __builtin_prefetch(second.columns);
    __builtin_prefetch(second.columns + second.count);
    const Row third = weights_row(graph, answer->order[place - 2]);
    for (size_t i = 0; i < third.count; i++) {
        __builtin_prefetch(&answer->position[row_column(third, i)]);
    }
}

static bool step_two(const Greedy *greedy, const Pace *pace, Move *move)
{
    const Problem *problem = greedy->problem;
    Answer *answer = &greedy->stage->answer;
    const size_t place = (size_t)greedy->stage->moves + 2 * greedy->k - 2;
    const Frontier frontier = {&greedy->graph, answer, greedy->k, place};
    const GreedyChoice choice = greedy_choose(&frontier);
    const bool forced = pace->forced < problem->n && frontier_is_unplaced(&frontier, pace->forced);
    const Vertex next = forced ? pace->forced : choice.winner;
    if (pace->record || next == NO_VERTEX) {
        greedy_describe_choice(move, problem->names, &frontier, choice, next);
    }
    if (next == NO_VERTEX) {
        return false;
    }
    answer_place(answer, place, next);
    answer->linked[place - 1] = true;
    fetch_ahead(&greedy->graph.edges, answer, place);
    if (place + 1 == problem->n) {
        answer->linked[place] = problem->scoring.band.shape == SHAPE_RING;
        finish(greedy, RUN_DONE, "Every vertex is placed.");
    }
    return true;
}

static void advance(void *state, const Pace *pace)
{
    Greedy *greedy = state;
    Stage *stage = greedy->stage;
    Move unrecorded; // a stop's sentence is the run's reason, watched or not
    Move *move = pace->record ? pace->record : &unrecorded;
    for (uint64_t made = 1; made <= pace->moves && stage->status == RUN_GOING; made++) {
        stage->moves++;
        if (!(stage->moves <= 2 ? step_one(greedy, pace->forced, move)
                                : step_two(greedy, pace, move))) {
            finish(greedy, RUN_STOPPED, move->sentence);
        }
        if ((pace->one_phase && stage->phase_start == stage->moves) ||
            (made % MOVES_BETWEEN_REPORTS == 0 &&
             !progress_report(pace->progress, "placing vertices", (double)stage->moves,
                              (double)stage->planned))) {
            return;
        }
    }
}

const Algorithm greedy_algorithm = {
    .name = "greedy",
    .title = "Algorithm 1",
    .summary =
        "Orders one vertex's neighbours, then adds a vertex at a time, and stops at any doubt.",
    .rules = rules,
    .rule_count = GREEDY_RULE_COUNT,
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_ORDER,
    .aim = AIM_RULES,
    .goal = GOAL_GREEDY,
    .takes_start_vertex = true,
    .accepts = accepts,
    .start = start,
    .advance = advance,
};
