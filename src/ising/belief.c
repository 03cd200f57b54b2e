#include "ising/belief.h"

#include <string.h>

#include "base/limits.h"
#include "ising/belief/conclusion.h"
#include "ising/belief/narration.h"
#include "step/pace.h"

static const char *const RULES[BELIEF_RULES] = {
    [BELIEF_START] = "Start from nearly flat beliefs, or a guess.",
    [BELIEF_UPDATE] = "Multiply a vertex's messages; send its own.",
    [BELIEF_LEARN] = "After each sweep, refit sizes and rates.",
    [BELIEF_JUDGE] = "Keep the run with the most evidence.",
};

enum { DEFAULT_SWEEPS = 200, SPARE_GROUPS = 4, LEAST_FOUND_GROUPS = 16, USUAL_SWEEPS = 20 };

// From the greedy groups little is left to do, and there may be many: they get a part of the
// sweeps.
enum { GREEDY_SHARE = 8 };

// A run ends once a sweep changes the mean belief by less than this.
static const double SETTLED = 3e-4;

// More groups than the wanted number get messages only if those hold no more numbers than this.
static const double MESSAGE_BUDGET = 1.5e7;

// The vertices updated between two reports of progress.
enum { SLICE = 1 << 14 };

typedef struct Propagation {
    const Problem *problem;
    Stage *stage;
    Messages messages;
    Restarts restarts;
    size_t turn;    // of the next vertex
    uint64_t sweep; // of this run, from 0
    uint64_t most_sweeps;
    double change; // of the mean belief, in the last sweep
    bool settled;  // the next move judges this run

    Belief *direct; // the best beliefs found with just the wanted number of groups
    double direct_evidence;
} Propagation;

static size_t wanted_groups(const Problem *problem)
{
    return problem->communities == COMMUNITIES_AUTO ? 0
           : problem->communities                   ? problem->communities
                                                    : 2;
}

static bool affords(const Problem *problem, size_t groups, Error *error)
{
    const double entries = (double)weights_entries(problem->graph);
    const double each = (double)(sizeof(Quad) * quads_for(groups));
    return limits_afford(entries * (each + 24) + (double)problem->n * (2 * each + 120),
                         "belief propagation on this graph", error);
}

static bool accepts(const Problem *problem, Error *error)
{
    const size_t wanted = wanted_groups(problem);
    if (wanted > problem->n) {
        return error_set(error, "%zu vertices cannot form %zu communities", problem->n, wanted);
    }
    if (weights_entries(problem->graph) > UINT32_MAX) {
        return error_set(error, "belief propagation takes at most 2^31 edges");
    }
    return affords(problem, wanted ? wanted : LEAST_FOUND_GROUPS, error);
}

static size_t choose_capacity(const Problem *problem, size_t greedy_count)
{
    const size_t wanted = wanted_groups(problem);
    const Answer *given = problem->tuning.start;
    const size_t least = wanted ? wanted + 1 : LEAST_FOUND_GROUPS;
    const size_t spare = wanted ? 1 : SPARE_GROUPS;
    const size_t guessed = (given ? given->group_count : greedy_count) + spare;
    const double numbers = (double)guessed * (double)(weights_entries(problem->graph) + problem->n);
    const bool fits = given || numbers <= MESSAGE_BUDGET;
    return QUAD * quads_for(fits && guessed > least ? guessed : least);
}

// Shows the beliefs of the vertices whose turns run from `first` up to `end`.
static void show_beliefs(const Propagation *run, size_t first, size_t end)
{
    const size_t count = run->stage->belief_groups = run->messages.model.group_count;
    for (size_t turn = first; turn < end; turn++) {
        const float *belief = messages_belief(&run->messages, turn);
        const size_t group = likeliest_group(belief, count);
        run->stage->beliefs[run->messages.graph->vertices[turn]] =
            (Belief){(Label)group + 1, belief[group]};
    }
}

// The answer can take the running beliefs only if it may have as many groups.
static void show_answer(const Propagation *run)
{
    Stage *stage = run->stage;
    if (!run->restarts.wanted || run->restarts.wanted == stage->belief_groups) {
        stage->answer.group_count = stage->belief_groups;
        conclusion_label(&stage->answer, stage->beliefs);
    }
}

// Keeps the best evidence for each number of groups, in order.
static void plot_evidence(const Propagation *run, size_t groups, double evidence)
{
    Series *series = &run->stage->plots[0].series[0];
    size_t at = 0;
    while (at < series->count && series->points[at].x < (float)groups) {
        at++;
    }
    PlotPoint *point = &series->points[at];
    if (at == series->count || point->x != (float)groups) {
        memmove(point + 1, point, (series->count++ - at) * sizeof *point);
        *point = (PlotPoint){(float)groups, (float)evidence};
    }
    point->y = fmaxf(point->y, (float)evidence);
}

static void plan(const Propagation *run)
{
    const uint64_t sweeps = run->sweep < USUAL_SWEEPS ? USUAL_SWEEPS - run->sweep : 1;
    const bool going = run->stage->status == RUN_GOING;
    run->stage->planned = run->stage->moves + going * (sweeps * run->problem->n + 1);
}

static bool allocate(Propagation *run, const Workspace *workspace, const GreedyGroups *greedy)
{
    const Problem *problem = workspace->problem;
    const size_t n = problem->n;
    const size_t capacity = choose_capacity(problem, greedy->model.group_count);
    const size_t most = greedy->model.group_count > capacity ? greedy->model.group_count : capacity;
    Pool *state = workspace->state;
    if (!affords(problem, capacity, workspace->error)) {
        return false;
    }
    MessageGraph *graph = POOL_ARRAY(workspace->tables, 1, MessageGraph);
    if (graph && message_graph_make(graph, workspace->tables, problem, capacity)) {
        messages_make(&run->messages, state, graph, capacity);
    }
    run->restarts = (Restarts){.problem = problem,
                               .greedy = greedy,
                               .wanted = wanted_groups(problem),
                               .capacity = capacity,
                               .labels = POOL_ARRAY(workspace->tables, n, Label),
                               .best = {.model.groups = POOL_ARRAY(state, capacity, BlockGroup),
                                        .beliefs = POOL_ARRAY(state, n * capacity, float)}};
    run->direct = POOL_ARRAY(state, n, Belief);
    run->stage->beliefs = POOL_ARRAY(state, n, Belief);
    run->stage->plots[0] = (Plot){
        .title = "Evidence",
        .x_label = "groups",
        .y_label = "log odds",
        .series_count = wanted_groups(problem) == 0,
        .series = {{"best run", SERIES_LINE, 0, POOL_ARRAY(state, capacity + 1, PlotPoint)}}};
    if (problem->communities) {
        answer_make_groups(&run->stage->answer, state, n, most);
        run->stage->answer.group_count = run->restarts.wanted;
    }
    return pool_ok(state, workspace->error) && pool_ok(workspace->tables, workspace->error);
}

static void *start(const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Propagation *run = POOL_ARRAY(workspace->state, 1, Propagation);
    GreedyGroups *greedy = POOL_ARRAY(workspace->tables, 1, GreedyGroups);
    if (!run || !greedy ||
        (!problem->tuning.start &&
         !greedy_groups_find(greedy, workspace->tables, problem, workspace->progress))) {
        error_out_of_memory(workspace->error);
        return NULL;
    }
    const double effort = problem->tuning.effort > 0 ? problem->tuning.effort : 1;
    *run = (Propagation){.problem = problem,
                         .stage = workspace->stage,
                         .most_sweeps = problem->tuning.sweeps
                                            ? problem->tuning.sweeps
                                            : (uint64_t)ceil(DEFAULT_SWEEPS * effort),
                         .direct_evidence = -INFINITY};
    if (!progress_ok(workspace->progress, workspace->error) || !allocate(run, workspace, greedy)) {
        return NULL;
    }
    plot_evidence(run, 1, 0);
    restarts_next(&run->restarts, &run->messages);
    show_beliefs(run, 0, problem->n);
    show_answer(run);
    plan(run);
    return run;
}

// Updates from 1 to `budget` vertices, within one sweep.
static void sweep(Propagation *run, const Pace *pace, uint64_t budget)
{
    const size_t n = run->problem->n;
    const size_t first = run->turn;
    const size_t room = n - first < SLICE ? n - first : SLICE;
    run->turn += budget < room ? budget : room;
    if (pace->record) {
        narrate_belief(pace->record, &run->restarts, &run->messages, first, run->sweep);
    } else {
        messages_update(&run->messages, first, run->turn);
    }
    run->stage->moves += run->turn - first;
    if (run->turn == n) {
        run->turn = 0;
        run->sweep++;
        const double change = run->change = messages_end_sweep(&run->messages);
        if (pace->record) {
            narrate_learning(pace->record, &run->messages, change);
        }
        const uint64_t share = run->restarts.kind == RESTART_GREEDY ? GREEDY_SHARE : 1;
        run->settled = change < SETTLED || run->sweep * share >= run->most_sweeps;
        stage_end_phase(run->stage);
    }
}

static void judge(Propagation *run, Move *record)
{
    Stage *stage = run->stage;
    const BlockModel *model = &run->messages.model;
    // Bethe's formula holds at a fixed point. Away from one it can be too high, so beliefs that
    // still move count against it.
    const double unsettled = fmax(0, run->change - SETTLED) * (double)run->problem->n / 2;
    const double evidence =
        messages_likelihood(&run->messages) - block_model_penalty(model) - unsettled;
    const bool kept = restarts_judge(&run->restarts, &run->messages, evidence);
    if (record) {
        narrate_judgement(record, &run->restarts, model->group_count, evidence, kept);
    }
    plot_evidence(run, model->group_count, evidence);
    show_beliefs(run, 0, run->problem->n);
    if (kept) {
        show_answer(run);
    }
    if (model->group_count == run->restarts.wanted && evidence > run->direct_evidence) {
        run->direct_evidence = evidence;
        memcpy(run->direct, stage->beliefs, run->problem->n * sizeof(Belief));
    }
    stage->moves++;
    stage_end_phase(stage);
    run->sweep = 0;
    run->settled = false;
    if (restarts_next(&run->restarts, &run->messages) == RESTART_NONE) {
        conclusion_draw(&run->restarts, run->messages.graph,
                        isfinite(run->direct_evidence) ? run->direct : NULL, stage);
    }
}

static void advance(void *state, const Pace *pace)
{
    Propagation *run = state;
    Stage *stage = run->stage;
    const uint64_t first = stage->moves;
    const size_t first_turn = run->turn;
    const size_t first_run = run->restarts.count;
    do {
        if (run->settled) {
            judge(run, pace->record);
        } else {
            sweep(run, pace, pace->moves - (stage->moves - first));
        }
        progress_report(pace->progress, "passing messages", (double)run->sweep,
                        (double)run->most_sweeps);
    } while (pace_continues(pace, stage, first));
    if (stage->status == RUN_GOING) {
        const bool within =
            first_run == run->restarts.count && run->turn == first_turn + (stage->moves - first);
        show_beliefs(run, within ? first_turn : 0, within ? run->turn : run->problem->n);
        if (run->restarts.count == 1) {
            show_answer(run);
        }
    }
    plan(run);
}

const Algorithm ising_belief = {
    .name = "belief",
    .title = "Belief propagation",
    .summary =
        "Passes beliefs along the edges, while it learns the block model that explains them.",
    .rules = RULES,
    .rule_count = BELIEF_RULES,
    .problems = SOLVES(PROBLEM_SIBM) | SOLVES(PROBLEM_GRAPH),
    .answer = ANSWER_LABELS,
    .aim = AIM_ESTIMATE,
    .goal = GOAL_GRAPH,
    .takes_start = true,
    .takes_effort = true,
    .takes_sweeps = true,
    .takes_communities = true,
    .accepts = accepts,
    .start = start,
    .advance = advance,
};
