// `anneal`: cools the degree-weighted Ising model, whose lowest state has the greatest modularity.
#include <inttypes.h>
#include <string.h>

#include "ising/algorithms.h"
#include "ising/model.h"
#include "ising/narrate.h"
#include "ising/pace.h"

enum { RULE_START, RULE_COOL, RULE_QUENCH, RULE_BEST, RULE_COUNT };

static const char *const RULES[RULE_COUNT] = {
    [RULE_START] = "Start a round from random spins, hot.",
    [RULE_COOL] = "Sweep with Gibbs updates, raising beta each time.",
    [RULE_QUENCH] = "Flip each spin that its field opposes, until none is left.",
    [RULE_BEST] = "Keep the round with the best score.",
};

enum { DEFAULT_SWEEPS = 100, MOST_QUENCH_SWEEPS = 100, MOST_ROUNDS = 12 };

// Small graphs get several rounds: as many as hold this many vertices and edges together.
static const double ROUND_BUDGET = 4e5;

// Here a spin held by one edge of mean weight flips about once in 50 sweeps.
static const double COLD = 2;

typedef struct Annealer {
    const Problem *problem;
    Stage *stage;
    Chain chain;
    double hot; // the first beta
    uint64_t sweeps;
    size_t rounds;
    size_t round;         // from 0
    bool begun;           // the chain belongs to this round
    bool frozen;          // this round's last sweep is over
    uint64_t sweep_flips; // the chain's flips when this sweep began
    int8_t *best;
    double best_score; // -INFINITY until there is a best
} Annealer;

// Sides form only where beta times the top eigenvalue of the graph passes 1, and the mean degree
// of a neighbour is close to that eigenvalue.
static double hot_beta(const Couplings *couplings)
{
    double squares = 0;
    for (size_t v = 0; v < couplings->graph->n; v++) {
        squares += (double)couplings->charges[v] * couplings->charges[v];
    }
    return squares > 0 ? fmin(0.5, couplings->total_degree / (squares * couplings->unit)) : 0.5;
}

// The given sides are refined in the first round: heat would only forget them.
static const Answer *round_start(const Annealer *annealer)
{
    return annealer->round == 0 ? annealer->problem->tuning.start : NULL;
}

static Law current_law(const Annealer *annealer)
{
    const Couplings *couplings = annealer->chain.couplings;
    const uint64_t sweep = annealer->chain.updates / annealer->problem->n;
    const bool quench = sweep >= annealer->sweeps || round_start(annealer);
    const double cooled = quench ? 1 : (double)sweep / (double)annealer->sweeps;
    const double beta = annealer->hot * pow(COLD / annealer->hot, cooled * cooled);
    return (Law){quench ? UPDATE_QUENCH : UPDATE_GIBBS, beta,
                 beta * couplings->unit / fmax(couplings->total_degree, 1)};
}

static void begin_round(Annealer *annealer)
{
    chain_begin(&annealer->chain, annealer->problem->tuning.seed, annealer->round,
                round_start(annealer));
    annealer->begun = true;
    annealer->sweep_flips = 0;
}

// A round quenches for at least one sweep, and usually for two.
static void plan(const Annealer *annealer)
{
    const uint64_t round = (annealer->sweeps + 2) * annealer->problem->n + 1;
    annealer->stage->planned =
        annealer->stage->moves + (annealer->rounds - annealer->round) * round;
}

static size_t count_rounds(const Problem *problem)
{
    const double size = (double)problem->n + (double)weights_entries(problem->graph) / 2;
    const double effort = problem->tuning.effort > 0 ? problem->tuning.effort : 1;
    const double rounds = effort * fmax(1, fmin(MOST_ROUNDS, ROUND_BUDGET / size));
    return (size_t)fmax(1, fmin(rounds, 1e4)) + (problem->tuning.start != NULL);
}

static bool accepts(const Problem *problem, Error *error)
{
    if (problem->n == 0) {
        return error_set(error, "annealing needs at least one vertex");
    }
    return (double)problem->tuning.sweeps * (double)problem->n * (double)count_rounds(problem) <=
               1e18 ||
           error_set(error, "that is more than 10^18 updates; ask for fewer sweeps");
}

static void *start(const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Stage *stage = workspace->stage;
    Annealer *annealer = POOL_ARRAY(workspace->state, 1, Annealer);
    int8_t *best = POOL_ARRAY(workspace->state, problem->n, int8_t);
    Couplings *couplings = POOL_ARRAY(workspace->tables, 1, Couplings);
    if (!annealer || !best || !couplings ||
        !couplings_make(couplings, workspace->tables, problem->graph, true) ||
        !chain_make(&annealer->chain, workspace->state, couplings)) {
        error_out_of_memory(workspace->error);
        return NULL;
    }
    annealer->problem = problem;
    annealer->stage = stage;
    annealer->hot = hot_beta(couplings);
    annealer->sweeps = problem->tuning.sweeps ? problem->tuning.sweeps : DEFAULT_SWEEPS;
    annealer->rounds = count_rounds(problem);
    annealer->best = best;
    annealer->best_score = -INFINITY;
    begin_round(annealer);
    plan(annealer);
    stage->spins = annealer->chain.spins;
    stage->beta = current_law(annealer).coupling;
    memcpy(stage->answer.sides, stage->spins, problem->n);
    answer_sort_by_side(&stage->answer);
    return annealer;
}

static void describe_step(Annealer *annealer, const Law *law, Move *move)
{
    const uint64_t before = annealer->chain.updates;
    const Update update = chain_step(&annealer->chain, law);
    size_t rule = law->rule == UPDATE_QUENCH ? RULE_QUENCH : RULE_COOL;
    char preface[80] = "";
    if (before == 0) {
        rule = RULE_START;
        TEXT_FORMAT(preface, "Round %zu starts %s: ", annealer->round + 1,
                    round_start(annealer) ? "from the given sides" : "at random");
    }
    narrate_update(move, rule, preface, &annealer->chain, law, &update, annealer->problem->names);
    if (law->rule != UPDATE_QUENCH) {
        move_add_fact(move, "beta", "%.3g", law->coupling);
        move_add_fact(move, "sweep", "%" PRIu64 " of %" PRIu64, before / annealer->problem->n + 1,
                      annealer->sweeps);
    }
    move_add_fact(move, "round", "%zu of %zu", annealer->round + 1, annealer->rounds);
}

// Makes from 1 to `budget` updates, within one sweep. Returns whether any spin flipped.
static bool sweep(Annealer *annealer, const Pace *pace, uint64_t budget)
{
    Stage *stage = annealer->stage;
    Chain *chain = &annealer->chain;
    const size_t n = annealer->problem->n;
    if (!annealer->begun) {
        begin_round(annealer);
    }
    const Law law = current_law(annealer);
    const uint64_t updates = chain->updates;
    const uint64_t flips = chain->flips;
    stage->beta = law.coupling;
    if (pace->record) {
        describe_step(annealer, &law, pace->record);
    } else {
        chain_run(chain, &law, budget < n - chain->site ? budget : n - chain->site, pace->progress);
    }
    stage->moves += chain->updates - updates;
    if (stage->planned <= stage->moves) {
        stage->planned += n;
    }
    if (chain->site == 0) {
        stage_end_phase(stage);
        annealer->frozen = law.rule == UPDATE_QUENCH &&
                           (chain->flips == annealer->sweep_flips ||
                            chain->updates / n >= annealer->sweeps + MOST_QUENCH_SWEEPS);
        annealer->sweep_flips = chain->flips;
    }
    return chain->flips != flips;
}

static void end_round(Annealer *annealer, Move *record)
{
    Stage *stage = annealer->stage;
    const size_t n = annealer->problem->n;
    const double score = ising_score(annealer->problem, stage->spins);
    const bool better = score > annealer->best_score + 1e-9;
    if (better) {
        annealer->best_score = score;
        memcpy(annealer->best, stage->spins, n);
    }
    annealer->round++;
    annealer->begun = annealer->frozen = false;
    stage->moves++;
    stage_end_phase(stage);
    plan(annealer);
    const double edges = fmax(1, (double)weights_entries(annealer->problem->graph) / 2);
    if (annealer->round == annealer->rounds) {
        size_t plus = 0;
        for (size_t v = 0; v < n; v++) {
            plus += annealer->best[v] > 0;
        }
        stage_finish(stage, RUN_DONE,
                     "The best of %zu round%s puts %zu on side +1 and %zu on side -1, with "
                     "modularity %.3f.",
                     annealer->rounds, text_plural(annealer->rounds), plus, n - plus,
                     annealer->best_score / edges);
    }
    if (record) {
        move_begin(record, RULE_BEST, "Round %zu freezes with a score of %.1f, %s.",
                   annealer->round, score,
                   better ? "the best so far, so it is kept" : "no better than before");
        move_add_fact(record, "score", "%.1f", score);
        move_add_fact(record, "best", "%.1f", annealer->best_score);
        move_add_fact(record, "modularity", "%.3f", score / edges);
    }
}

static void advance(void *state, const Pace *pace)
{
    Annealer *annealer = state;
    Stage *stage = annealer->stage;
    const uint64_t first = stage->moves;
    bool changed = false;
    do {
        if (annealer->frozen) {
            end_round(annealer, pace->record);
            changed = true;
        } else {
            const bool flipped = sweep(annealer, pace, pace->moves - (stage->moves - first));
            changed |= flipped && annealer->round == 0;
        }
        progress_report(pace->progress, "Annealing", (double)stage->moves, (double)stage->planned);
    } while (pace_continues(pace, stage, first));
    if (changed) {
        memcpy(stage->answer.sides, annealer->round ? annealer->best : stage->spins,
               annealer->problem->n);
        answer_sort_by_side(&stage->answer);
    }
}

const Algorithm ising_anneal = {
    .name = "anneal",
    .title = "Annealing",
    .summary = "Cools a degree-weighted Ising model until the graph freezes into two sides.",
    .rules = RULES,
    .rule_count = RULE_COUNT,
    .problems = SOLVES(PROBLEM_SIBM) | SOLVES(PROBLEM_GRAPH),
    .answer = ANSWER_SIDES,
    .takes_start = true,
    .accepts = accepts,
    .start = start,
    .advance = advance,
};
