// Modularity cuts a large side in two, so each round goes on under a field fitted to its sides.
#include "ising/anneal.h"

#include <inttypes.h>
#include <string.h>

#include "ising/chain/narration.h"
#include "ising/model/degree_corrected.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"
#include "step/pace.h"

enum { RULE_START, RULE_COOL, RULE_QUENCH, RULE_BEST, RULE_REFIT, RULE_COUNT };

static const char *const RULES[RULE_COUNT] = {
    [RULE_START] = "Start a round from random spins, hot.",
    [RULE_COOL] = "Sweep by Gibbs, raising beta each time.",
    [RULE_QUENCH] = "Quench: flip each spin that is opposed.",
    [RULE_BEST] = "Keep the sides if they fit best.",
    [RULE_REFIT] = "Fit the field to the sides, and repeat.",
};

enum { DEFAULT_SWEEPS = 80, MOST_QUENCH_SWEEPS = 100, MOST_ROUNDS = 12 };

// Small graphs get several rounds: as many as hold this many vertices and edges together.
static const double ROUND_BUDGET = 4e5;

// Here a spin held by one edge of mean weight flips about once in 50 sweeps.
static const double COLD = 2;

// On a user's graph, every other round cools with a penalty that pulls the sides' degrees towards
// one of these imbalances. That finds a small side, which a balanced cut would bury.
static const double IMBALANCES[] = {0.95, 0.6, 0.8};
static const double IMBALANCE_PENALTY = 4;

// A round has two passes. Each is some warm sweeps, a quench, and a move that scores the result.
typedef enum Pass { PASS_COOLING, PASS_FITTED } Pass;

typedef struct Annealer {
    const Problem *problem;
    Stage *stage;
    Chain chain;
    double hot;              // the first beta
    uint64_t warm_sweeps[2]; // of each pass
    size_t rounds;

    size_t round; // from 0
    Pass pass;
    uint64_t sweep;       // of this pass, from 0
    bool frozen;          // this pass's last sweep is over
    Law law;              // of this sweep
    uint64_t sweep_flips; // the chain's flips when this sweep began

    bool has_best;
    int8_t *best;
    Blocks best_blocks;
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

static Blocks current_blocks(const Chain *chain)
{
    const double unit = chain->couplings->unit;
    return (Blocks){unit * chain->couplings->total_degree, unit * (double)chain_agreement(chain),
                    unit * (double)chain->charge};
}

static bool seeks_small_side(const Annealer *annealer)
{
    return annealer->problem->kind == PROBLEM_GRAPH && annealer->round % 2 == 1;
}

static Law next_law(const Annealer *annealer)
{
    const Couplings *couplings = annealer->chain.couplings;
    const double unit = couplings->unit;
    const double done = (double)annealer->sweep / (double)annealer->warm_sweeps[annealer->pass];
    const UpdateRule rule = done < 1 ? UPDATE_GIBBS : UPDATE_QUENCH;
    if (annealer->pass == PASS_FITTED) {
        const BlockField field = blocks_field(current_blocks(&annealer->chain));
        return (Law){rule, field.coupling, field.repulsion * unit * unit, field.bias * unit};
    }
    const double beta = annealer->hot * pow(COLD / annealer->hot, fmin(1, done * done));
    const double imbalance = IMBALANCES[annealer->round / 2 % COUNT_OF(IMBALANCES)];
    const double penalty = seeks_small_side(annealer) ? IMBALANCE_PENALTY : 0;
    return (Law){rule, beta, (1 + penalty) * beta * unit / fmax(couplings->total_degree, 1),
                 penalty * imbalance * beta * unit};
}

// A pass quenches for at least one sweep, and usually for two.
static void plan(const Annealer *annealer)
{
    const uint64_t n = annealer->problem->n;
    const uint64_t cooling = (annealer->warm_sweeps[PASS_COOLING] + 2) * n + 1;
    const uint64_t fitted = (annealer->warm_sweeps[PASS_FITTED] + 2) * n + 1;
    annealer->stage->planned = annealer->stage->moves +
                               (annealer->rounds - annealer->round) * (cooling + fitted) -
                               (annealer->pass == PASS_FITTED ? cooling : 0);
}

static size_t count_rounds(const Problem *problem)
{
    const double size = (double)problem->n + (double)weights_entries(problem->graph) / 2;
    const double effort = problem->tuning.effort > 0 ? problem->tuning.effort : 1;
    const double rounds = effort * fmax(problem->kind == PROBLEM_GRAPH ? 2 : 1,
                                        fmin(MOST_ROUNDS, ROUND_BUDGET / size));
    return (size_t)fmax(1, fmin(rounds, 1e4)) + (problem->tuning.start != NULL);
}

static bool accepts(const Problem *problem, Error *error)
{
    if (problem->n == 0) {
        return error_set(error, "annealing needs at least one vertex");
    }
    return 2 * (double)problem->tuning.sweeps * (double)problem->n *
                   (double)count_rounds(problem) <=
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
    const uint64_t sweeps = problem->tuning.sweeps ? problem->tuning.sweeps : DEFAULT_SWEEPS;
    annealer->problem = problem;
    annealer->stage = stage;
    annealer->hot = hot_beta(couplings);
    annealer->warm_sweeps[PASS_COOLING] = sweeps;
    annealer->warm_sweeps[PASS_FITTED] = (sweeps + 1) / 2;
    annealer->rounds = count_rounds(problem);
    annealer->best = best;
    // Given sides take the place of the first cooling, which would only forget them.
    annealer->frozen = problem->tuning.start != NULL;
    chain_begin(&annealer->chain, problem->tuning.seed, 0, problem->tuning.start);
    plan(annealer);
    stage->spins = annealer->chain.spins;
    stage->beta = annealer->hot;
    memcpy(stage->answer.sides, stage->spins, problem->n);
    answer_sort_by_label(&stage->answer);
    return annealer;
}

static void describe_step(Annealer *annealer, Move *move)
{
    const Law *law = &annealer->law;
    const bool first = annealer->sweep == 0 && annealer->chain.site == 0;
    const Update update = chain_step(&annealer->chain, law);
    size_t rule = annealer->pass == PASS_FITTED ? RULE_REFIT
                  : law->rule == UPDATE_QUENCH  ? RULE_QUENCH
                                                : RULE_COOL;
    char preface[80] = "";
    if (first && annealer->pass == PASS_COOLING) {
        rule = RULE_START;
        TEXT_FORMAT(preface, "Round %zu starts at random%s: ", annealer->round + 1,
                    seeks_small_side(annealer) ? ", seeking a small side" : "");
    } else if (first) {
        TEXT_FORMAT(preface, "The field is now fitted to the sides: ");
    }
    narrate_update(move, rule, preface, &annealer->chain, law, &update, annealer->problem->names);
    if (law->rule != UPDATE_QUENCH) {

        move_add_fact(move, "sweep", "%" PRIu64 " of %" PRIu64, annealer->sweep + 1,
                      annealer->warm_sweeps[annealer->pass]);
    }
    move_add_fact(move, "round", "%zu of %zu", annealer->round + 1, annealer->rounds);
}

static void begin_sweep(Annealer *annealer)
{
    if (annealer->round > 0 && annealer->pass == PASS_COOLING && annealer->sweep == 0) {
        chain_begin(&annealer->chain, annealer->problem->tuning.seed, annealer->round, NULL);
    }
    annealer->law = next_law(annealer);
    annealer->sweep_flips = annealer->chain.flips;
    annealer->stage->beta = annealer->law.coupling;
}

// Makes from 1 to `budget` updates, within one sweep. Returns whether any spin flipped.
static bool sweep(Annealer *annealer, const Pace *pace, uint64_t budget)
{
    Stage *stage = annealer->stage;
    Chain *chain = &annealer->chain;
    const size_t n = annealer->problem->n;
    if (chain->site == 0) {
        begin_sweep(annealer);
    }
    const uint64_t updates = chain->updates;
    const uint64_t flips = chain->flips;
    const uint64_t room = n - chain->site;
    if (pace->record) {
        describe_step(annealer, pace->record);
    } else {
        chain_run(chain, &annealer->law, budget < room ? budget : room, pace->progress);
    }
    stage->moves += chain->updates - updates;
    if (chain->site == 0) {
        const uint64_t warm = annealer->warm_sweeps[annealer->pass];
        annealer->sweep++;
        annealer->frozen = annealer->sweep > warm && (chain->flips == annealer->sweep_flips ||
                                                      annealer->sweep >= warm + MOST_QUENCH_SWEEPS);
        stage->planned += !annealer->frozen && annealer->sweep >= warm + 2 ? n : 0;
        stage_end_phase(stage);
    }
    return chain->flips != flips;
}

static void describe_pass(const Annealer *annealer, Blocks blocks, bool better, Move *move)
{
    if (annealer->sweep == 0) {
        move_begin(move, RULE_BEST, "The given sides have a log-likelihood of %.1f.",
                   blocks_score(blocks));
    } else {
        move_begin(move, RULE_BEST, "Round %zu freezes%s with a log-likelihood of %.1f, %s.",
                   annealer->round + 1, annealer->pass == PASS_FITTED ? " again" : "",
                   blocks_score(blocks),
                   better ? "the best so far, so it is kept" : "no better than before");
    }
    move_add_fact(move, "log-likelihood", "%.1f", blocks_score(blocks));
    move_add_fact(move, "best", "%.1f", blocks_score(annealer->best_blocks));
    move_add_fact(move, "modularity", "%.3f", blocks_modularity(blocks));
}

static void end_pass(Annealer *annealer, Move *record)
{
    Stage *stage = annealer->stage;
    const size_t n = annealer->problem->n;
    const Blocks blocks = current_blocks(&annealer->chain);
    const bool better =
        !annealer->has_best || blocks_score(blocks) > blocks_score(annealer->best_blocks) + 1e-6;
    if (better) {
        annealer->has_best = true;
        annealer->best_blocks = blocks;
        memcpy(annealer->best, stage->spins, n);
    }
    if (record) {
        describe_pass(annealer, blocks, better, record);
    }
    annealer->round += annealer->pass == PASS_FITTED;
    annealer->pass = annealer->pass == PASS_FITTED ? PASS_COOLING : PASS_FITTED;
    annealer->sweep = 0;
    annealer->frozen = false;
    stage->moves++;
    stage_end_phase(stage);
    plan(annealer);
    if (annealer->round == annealer->rounds) {
        const size_t plus = majority_plus(annealer->best, n);
        stage_finish(stage, RUN_DONE,
                     "Annealing in %zu round%s puts %zu on side +1 and %zu on side -1, with "
                     "modularity %.3f.",
                     annealer->rounds, text_plural(annealer->rounds), plus, n - plus,
                     blocks_modularity(annealer->best_blocks));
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
            end_pass(annealer, pace->record);
            changed = true;
        } else {
            const bool flipped = sweep(annealer, pace, pace->moves - (stage->moves - first));
            changed |= flipped && !annealer->has_best;
        }
        progress_report(pace->progress, "annealing", (double)stage->moves, (double)stage->planned);
    } while (pace_continues(pace, stage, first));
    if (changed) {
        memcpy(stage->answer.sides, annealer->has_best ? annealer->best : stage->spins,
               annealer->problem->n);
        answer_sort_by_label(&stage->answer);
    }
}

const Algorithm ising_anneal = {
    .name = "anneal",
    .title = "Annealing",
    .summary = "Cools a degree-weighted Ising model until the graph freezes into two sides.",
    .rules = RULES,
    .rule_count = RULE_COUNT,
    .problems = SOLVES(PROBLEM_SIBM) | SOLVES(PROBLEM_GRAPH),
    .answer = ANSWER_LABELS,
    .aim = AIM_HIGH_SCORE,
    .goal = GOAL_GRAPH,
    .takes_effort = true,
    .takes_sweeps = true,
    .takes_start = true,
    .accepts = accepts,
    .start = start,
    .advance = advance,
};
