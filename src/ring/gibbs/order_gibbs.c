// The posterior sampler on orders, as a chain. A sweep is n moves.
//
// From a scrambled start the chain can take for ever to find the band, and its samples would then
// say nothing of the posterior. So if it is far behind `grow` when the burn-in ends, it goes on
// from that order.
#include <inttypes.h>

#include "ring/common/accepts.h"
#include "ring/common/estimators.h"
#include "ring/gibbs/narration.h"
#include "ring/grow/grow.h"

enum { RULE_RESCUE = ORDER_CARRY + 1 };

static const char *const rules[] = {
    [ORDER_REINSERT] = "Take a vertex out, and draw its new place from the exact conditional law.",
    [ORDER_REVERSE] = "Or propose to reverse a stretch, and accept by Metropolis's rule.",
    [ORDER_CARRY] = "Or propose to carry a stretch elsewhere, and accept by the same rule.",
    [RULE_RESCUE] =
        "If the burn-in leaves the chain stuck far below grow's order, go on from that.",
};

// The kinds of move take turns.
static const OrderMoveKind turns[] = {ORDER_REINSERT, ORDER_REINSERT, ORDER_REVERSE,
                                      ORDER_REINSERT, ORDER_REINSERT, ORDER_CARRY};

enum {
    MOST_VERTICES = 20000,
    MOST_CONFIDENCE_VERTICES = 2000,
    MOST_DEFAULT_SWEEPS = 400,
    FEWEST_DEFAULT_SWEEPS = 8,
    MOST_COUNTED = 1 << 20, // a float recovers counts up to this; older sweeps then fade
    TRACE_SWEEPS = 400,
    MOVES_BETWEEN_REPORTS = 256,
};

// Of a default run, in places weighed.
static const double DEFAULT_WORK = 3e8;

// How far below a good order the chain must be to count as stuck.
static const double STUCK_BY = 10;

typedef struct OrderChain {
    const Problem *problem;
    Stage *stage;
    OrderSampler sampler;
    uint64_t sweeps, burn_in;
    const Vertex *guide; // grow's order, or NULL
    double guide_score;
    uint64_t counted; // sweeps in the confidence
    double counted_beta;
    PlotPoint trace[TRACE_SWEEPS + 2], guide_line[2], odds[ODDS_POINTS];
} OrderChain;

static bool find_guide(OrderChain *chain, const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Answer *answer = &workspace->stage->answer;
    if (!grow_order(&problem->scoring, &problem->tuning, answer, workspace->progress,
                    workspace->error)) {
        return false;
    }
    chain->guide = POOL_COPY(workspace->tables, answer->order, problem->n, Vertex);
    chain->guide_score = score_answer(&problem->scoring, answer);
    return pool_ok(workspace->tables, workspace->error) &&
           progress_ok(workspace->progress, workspace->error);
}

static void trace_score(OrderChain *chain, uint64_t sweep)
{
    Series *series = chain->stage->plots[0].series;
    const double score = score_answer(&chain->problem->scoring, &chain->stage->answer);
    chain->trace[series->count++] = (PlotPoint){(float)sweep, (float)score};
}

// A running mean over the sweeps since the burn-in ended or beta last changed.
static void count_edges(OrderChain *chain, uint64_t sweep)
{
    const Answer *answer = &chain->stage->answer;
    const size_t n = answer->n;
    float *frequency = chain->stage->confidence.dense;
    if (!frequency) {
        return;
    }
    if (sweep == 1 || sweep == chain->burn_in + 1 || chain->stage->beta != chain->counted_beta) {
        chain->counted = 0;
        chain->counted_beta = chain->stage->beta;
    }
    chain->counted /= chain->counted == MOST_COUNTED ? 2 : 1;
    const float before = (float)chain->counted;
    const float share = 1 / (float)++chain->counted;
    // Going through the whole count keeps rounding errors from adding up.
    for (size_t i = 0; i < n * n; i++) {
        frequency[i] = (float)(int32_t)(frequency[i] * before + 0.5F) * share;
    }
    for (size_t place = 0; place < n; place++) {
        for (size_t lag = answer_reach(answer, place, chain->problem->scoring.band.k); lag; lag--) {
            const size_t u = answer->order[place];
            const size_t v = answer->order[(place + lag) % n];
            frequency[u * n + v] = frequency[v * n + u] = fminf(frequency[u * n + v] + share, 1);
        }
    }
}

// A move weighs every place, and looks up the pairs across each gap near its joins.
static double move_cost(const Band *band, double n)
{
    const double reach = (double)band->reach;
    const double pairs = band->lag[1] == band->lag[band->reach] ? reach : reach * (reach + 1) / 2;
    return n * (1 + reach / 16) + 20 * reach * pairs;
}

static void plan(OrderChain *chain)
{
    const Problem *problem = chain->problem;
    const double n = (double)problem->n;
    const double affordable =
        fmin(DEFAULT_WORK / n / move_cost(&problem->scoring.band, n), MOST_DEFAULT_SWEEPS);
    const double sweeps = fmax(affordable * problem->tuning.effort, FEWEST_DEFAULT_SWEEPS);
    chain->sweeps = problem->tuning.sweeps ? problem->tuning.sweeps : (uint64_t)sweeps;
    chain->burn_in = (chain->sweeps + 3) / 4;
    chain->guide_line[0] = (PlotPoint){0, (float)chain->guide_score};
    chain->guide_line[1] = (PlotPoint){(float)chain->burn_in, (float)chain->guide_score};
    chain->stage->planned = chain->sweeps * problem->n;
    chain->stage->plots[0] = (Plot){.title = "The score",
                                    .x_label = "sweep",
                                    .y_label = "score",
                                    .series_count = chain->guide ? 2 : 1,
                                    .series = {{"the chain", SERIES_LINE, 0, chain->trace},
                                               {"grow's order", SERIES_LINE, 2, chain->guide_line}},
                                    .marker_label = "burn-in ends",
                                    .marker = (double)chain->burn_in};
    trace_score(chain, 0);
}

static void *start(const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Stage *stage = workspace->stage;
    OrderChain *chain = POOL_ARRAY(workspace->state, 1, OrderChain);
    if (!pool_ok(workspace->state, workspace->error)) {
        return NULL;
    }
    chain->problem = problem;
    chain->stage = stage;
    order_sampler_make(&chain->sampler, problem, &stage->answer, workspace->state,
                       workspace->tables);
    if (!pool_ok(workspace->state, workspace->error) ||
        !pool_ok(workspace->tables, workspace->error) ||
        (problem->n <= MOST_CONFIDENCE_VERTICES &&
         !weights_make_dense(&stage->confidence, workspace->state, problem->n, workspace->error)) ||
        (!problem->tuning.start && !find_guide(chain, workspace))) {
        return NULL;
    }
    if (problem->tuning.start) {
        answer_set_order(&stage->answer, problem->tuning.start->order);
    } else {
        answer_shuffle(&stage->answer, &chain->sampler.rng);
    }
    answer_link_all(&stage->answer, problem->scoring.band.shape);
    order_sampler_adopt(&chain->sampler);
    plan(chain);
    count_edges(chain, 0);
    return chain;
}

static void end_sweep(OrderChain *chain, uint64_t sweep)
{
    Stage *stage = chain->stage;
    const uint64_t stride = (chain->sweeps + TRACE_SWEEPS - 1) / TRACE_SWEEPS;
    if (sweep % stride == 0 || sweep == chain->sweeps) {
        trace_score(chain, sweep);
    }
    count_edges(chain, sweep);
    stage_end_phase(stage);
    if (sweep == chain->sweeps) {
        stage_finish(stage, RUN_DONE, "This is a sample at beta = %g, after %" PRIu64 " sweep%s.",
                     stage->beta, sweep, text_plural(sweep));
    }
}

// Below beta = 1 the chain is meant to lie far from the best order.
static bool rescue(OrderChain *chain, Move *move)
{
    Stage *stage = chain->stage;
    if (!chain->guide || stage->beta < 1) {
        return false;
    }
    const double behind =
        chain->guide_score - score_answer(&chain->problem->scoring, &stage->answer);
    if (behind <= STUCK_BY) {
        return false;
    }
    answer_set_order(&stage->answer, chain->guide);
    order_sampler_adopt(&chain->sampler);
    if (move) {
        move_begin(move, RULE_RESCUE,
                   "The burn-in leaves the chain %.0f below the score of grow's order, so it goes "
                   "on from that order.",
                   behind);
        move_add_fact(move, "change of score", "%+.2f", behind);
    }
    return true;
}

static void make_move(OrderChain *chain, Move *move)
{
    Stage *stage = chain->stage;
    const size_t n = chain->problem->n;
    const OrderMoveKind kind = turns[stage->moves++ % COUNT_OF(turns)];
    stage->plots[1].series_count = 0;
    if (stage->moves != chain->burn_in * n || !rescue(chain, move)) {
        const OrderMove made = order_sampler_move(&chain->sampler, kind, stage->beta);
        if (move) {
            order_describe(&chain->sampler, &made, chain->problem->names, move);
            stage->plots[1] = order_plot_odds(&chain->sampler, &made, chain->odds);
        }
    }
    if (move) {
        const uint64_t sweep = (stage->moves + n - 1) / n;
        move_add_fact(move, "sweep", "%" PRIu64 " of %" PRIu64 "%s", sweep, chain->sweeps,
                      sweep <= chain->burn_in ? ", burn-in" : "");
        move_add_fact(move, "beta", "%g", stage->beta);
    }
    if (stage->moves % n == 0) {
        end_sweep(chain, stage->moves / n);
    }
}

static void advance(void *state, const Pace *pace)
{
    OrderChain *chain = state;
    const Stage *stage = chain->stage;
    for (uint64_t made = 1; made <= pace->moves && stage->status == RUN_GOING; made++) {
        make_move(chain, pace->record);
        if ((pace->one_phase && stage->phase_start == stage->moves) ||
            (made % MOVES_BETWEEN_REPORTS == 0 &&
             !progress_report(pace->progress, "sampling orders", (double)stage->moves,
                              (double)stage->planned))) {
            return;
        }
    }
}

static bool accepts(const Problem *problem, Error *error)
{
    return estimator_within(problem, "gibbs", MOST_VERTICES, "each of its moves weighs every place",
                            error);
}

const Algorithm order_gibbs_algorithm = {
    .name = "gibbs",
    .title = "posterior sampler",
    .summary = "Samples orders in proportion to exp(beta x score); beta = 1 is the posterior.",
    .rules = rules,
    .rule_count = COUNT_OF(rules),
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_ORDER,
    .aim = AIM_SAMPLE,
    .goal = GOAL_EXACT,
    .takes_effort = true,
    .takes_sweeps = true,
    .takes_start = true,
    .takes_beta = true,
    .accepts = accepts,
    .start = start,
    .advance = advance,
};
