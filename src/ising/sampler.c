#include "ising/sampler.h"

#include <inttypes.h>
#include <omp.h>
#include <string.h>

#include "ising/chain/modes.h"
#include "ising/chain/narration.h"
#include "ising/model/majority_vote.h"
#include "step/pace.h"

enum {
    RULE_START,
    RULE_KEEP,
    RULE_FLIP,
    RULE_JUMP,
    RULE_SAMPLE,
    RULE_ALIGN,
    RULE_VOTE,
    RULE_COUNT
};

enum { DRAWN_SWEEPS = 40, GRAPH_SWEEPS = 100 };

// Shorter samples are not worth waking a thread for.
enum { PARALLEL_UPDATES = 20000 };

// The updates between two reports of progress.
enum { SLICE = 1 << 20 };

typedef struct Sampler {
    const Problem *problem;
    Stage *stage;
    UpdateRule rule;
    uint64_t length;   // of a chain, in updates
    uint64_t jump_at;  // the updates after which it may jump between modes
    Modes *modes;      // scratch, found anew when beta changes; NULL for a plain chain
    int8_t *proposals; // scratch: n spins for the chain, and for each helper
    Chain chain;
    size_t chain_index; // the sample that `chain` is drawing, or drew last
    int32_t *tally;
    Chain *helpers; // scratch: they draw the next samples on other threads
    size_t helper_count;
} Sampler;

uint64_t sampler_sweeps(const Problem *problem)
{
    if (problem->tuning.sweeps) {
        return problem->tuning.sweeps;
    }
    return problem->kind == PROBLEM_SIBM ? DRAWN_SWEEPS : GRAPH_SWEEPS;
}

static bool accepts(const Problem *problem, Error *error)
{
    const size_t m = problem->sibm.m;
    if (problem->n == 0 || m == 0) {
        return error_set(error, "sampling needs at least one vertex and one sample");
    }
    if ((double)sampler_sweeps(problem) * (double)problem->n * (double)m > 1e18) {
        return error_set(error, "that is more than 10^18 updates; ask for fewer sweeps");
    }
    return limits_afford((double)m * (double)problem->n, "storing the samples", error);
}

static void begin_chain(const Sampler *sampler, Chain *chain, size_t sample)
{
    const Tuning *tuning = &sampler->problem->tuning;
    chain_begin(chain, tuning->seed, sample, tuning->start);
}

static void make_helpers(Sampler *sampler, Pool *tables)
{
    const size_t threads = omp_in_parallel() ? 1 : (size_t)omp_get_max_threads();
    const size_t m = sampler->problem->sibm.m;
    if (sampler->length >= PARALLEL_UPDATES) {
        sampler->helper_count = (threads < m ? threads : m) - 1;
    }
    sampler->helpers = POOL_ARRAY(tables, sampler->helper_count + 1, Chain);
    for (size_t i = 0; i < sampler->helper_count && !tables->failed; i++) {
        chain_make(&sampler->helpers[i], tables, sampler->chain.couplings);
    }
}

// The last quarter of the sweeps is left for the chain to settle in the mode that it has chosen.
static void make_modes(Sampler *sampler, const Workspace *workspace)
{
    const Problem *problem = sampler->problem;
    Pool *tables = workspace->tables;
    if (problem->tuning.plain_chain) {
        return;
    }
    sampler->jump_at = 3 * sampler_sweeps(problem) / 4 * problem->n;
    sampler->modes = POOL_ARRAY(tables, 1, Modes);
    sampler->proposals = POOL_ARRAY(tables, (sampler->helper_count + 1) * problem->n, int8_t);
    if (sampler->modes && modes_make(sampler->modes, tables, sampler->chain.couplings)) {
        const Law law = chain_law(problem, sampler->rule, problem->beta);
        modes_find(sampler->modes, &law, problem->tuning.seed, workspace->progress);
    }
}

static bool may_jump(const Sampler *sampler)
{
    return sampler->modes && sampler->modes->both;
}

// `ahead` is 0 for the stage's own chain, and counts the helpers from 1.
static Jump jump(const Sampler *sampler, Chain *chain, size_t ahead)
{
    return modes_jump(sampler->modes, chain, sampler->problem->tuning.seed,
                      sampler->chain_index + ahead,
                      sampler->proposals + ahead * sampler->problem->n);
}

// As chain_run(). The jump is part of the update that follows it.
static uint64_t run_chain(const Sampler *sampler, Chain *chain, size_t ahead, const Law *law,
                          uint64_t count, const Progress *progress)
{
    const uint64_t first = chain->updates;
    if (may_jump(sampler) && first <= sampler->jump_at && sampler->jump_at < first + count) {
        const uint64_t before = sampler->jump_at - first;
        if (before > 0 && chain_run(chain, law, before, progress) < before) {
            return chain->updates - first;
        }
        jump(sampler, chain, ahead);
    }
    chain_run(chain, law, first + count - chain->updates, progress);
    return chain->updates - first;
}

static void *start(const Workspace *workspace, UpdateRule rule)
{
    const Problem *problem = workspace->problem;
    const size_t n = problem->n;
    const size_t m = problem->sibm.m;
    Stage *stage = workspace->stage;
    Sampler *sampler = POOL_ARRAY(workspace->state, 1, Sampler);
    Couplings *couplings = POOL_ARRAY(workspace->tables, 1, Couplings);
    if (!sampler || !couplings ||
        !couplings_make(couplings, workspace->tables, problem->graph, false)) {
        error_out_of_memory(workspace->error);
        return NULL;
    }
    *sampler = (Sampler){.problem = problem,
                         .stage = stage,
                         .rule = rule,
                         .length = sampler_sweeps(problem) * n,
                         .tally = POOL_ARRAY(workspace->state, n, int32_t)};
    chain_make(&sampler->chain, workspace->state, couplings);
    make_helpers(sampler, workspace->tables);
    make_modes(sampler, workspace);
    stage->samples = (Votes){n, m, POOL_ARRAY(workspace->state, m * n, int8_t)};
    stage->alignment = POOL_ARRAY(workspace->state, m, int8_t);
    if (!progress_ok(workspace->progress, workspace->error) ||
        !pool_ok(workspace->state, workspace->error) ||
        !pool_ok(workspace->tables, workspace->error)) {
        return NULL;
    }
    begin_chain(sampler, &sampler->chain, 0);
    stage->spins = sampler->chain.spins;
    stage->planned = m * (sampler->length + 1) + 1;
    memcpy(stage->answer.sides, stage->spins, n);
    answer_sort_by_label(&stage->answer);
    return sampler;
}

static void keep_sample(Sampler *sampler, const Chain *chain)
{
    Stage *stage = sampler->stage;
    memcpy(votes_poll(&stage->samples, stage->samples_done), chain->spins, stage->samples.n);
    majority_count(&stage->samples, stage->samples_done++, sampler->tally, &stage->answer);
}

static void describe_step(Sampler *sampler, const Law *law, Move *move)
{
    const Chain *chain = &sampler->chain;
    const Problem *problem = sampler->problem;
    const uint64_t before = chain->updates;
    const bool jumps = may_jump(sampler) && before == sampler->jump_at;
    const Jump made = jumps ? jump(sampler, &sampler->chain, 0) : (Jump){0};
    const Update update = chain_step(&sampler->chain, law);
    size_t rule = update.flipped ? RULE_FLIP : RULE_KEEP;
    char preface[160] = "";
    if (jumps && (before > 0 || made.to != made.from) && !isnan(made.log_odds)) {
        static const char *const NAMES[] = {
            [MODE_SIDES] = "two sides", [MODE_ONE_SPIN] = "one spin"};
        rule = RULE_JUMP;
        TEXT_FORMAT(preface, "The log odds of %s against %s are about %+.0f, so the chain %s: ",
                    NAMES[made.from == MODE_SIDES], NAMES[made.from], made.log_odds,
                    made.to == made.from ? "stays" : "jumps");
    } else if (before == 0) {
        rule = RULE_START;
        TEXT_FORMAT(preface, "Chain %zu starts %s: ", sampler->chain_index + 1,
                    problem->tuning.start ? "from the given sides" : "at random");
    } else if (chain->updates == sampler->length) {
        rule = RULE_SAMPLE;
        TEXT_FORMAT(preface, "This completes sample %zu: ", sampler->chain_index + 1);
    }
    narrate_update(move, rule, preface, chain, law, &update, problem->names);
    move_add_fact(move, "sweep", "%" PRIu64 " of %" PRIu64, before / problem->n + 1,
                  sampler_sweeps(problem));
}

// Runs the stage's own chain. `share` is how many chains are running at this pace.
static void run_own_chain(Sampler *sampler, const Law *law, uint64_t count, size_t share,
                          Progress *progress)
{
    const Stage *stage = sampler->stage;
    uint64_t made = 0;
    do {
        const uint64_t slice = count - made < SLICE ? count - made : SLICE;
        made += run_chain(sampler, &sampler->chain, 0, law, slice, progress);
    } while (progress_report(progress, "drawing samples", (double)(stage->moves + made * share),
                             (double)stage->planned) &&
             made < count);
}

// Finishes the current sample while the helpers each draw one of the next.
static void run_together(Sampler *sampler, const Law *law, size_t helpers, Progress *progress)
{
#pragma omp parallel for schedule(static, 1)
    for (size_t i = 0; i <= helpers; i++) {
        if (i == 0) {
            run_own_chain(sampler, law, sampler->length - sampler->chain.updates, helpers + 1,
                          progress);
        } else {
            begin_chain(sampler, &sampler->helpers[i - 1], sampler->chain_index + i);
            run_chain(sampler, &sampler->helpers[i - 1], i, law, sampler->length, progress);
        }
    }
}

// Makes from 1 to `budget` updates. Returns whether the answer's sides may have changed.
static bool draw_samples(Sampler *sampler, const Pace *pace, uint64_t budget)
{
    Stage *stage = sampler->stage;
    Chain *chain = &sampler->chain;
    const size_t n = stage->samples.n;
    if (sampler->chain_index != stage->samples_done) {
        sampler->chain_index = stage->samples_done;
        begin_chain(sampler, chain, sampler->chain_index);
    }
    const Law law = chain_law(sampler->problem, sampler->rule, stage->beta);
    const uint64_t updates = chain->updates;
    if (sampler->modes) {
        modes_find(sampler->modes, &law, sampler->problem->tuning.seed, NULL);
    }
    const uint64_t room = pace->one_phase ? n - chain->site : sampler->length - updates;
    size_t helpers = 0;
    while (!pace->one_phase && helpers < sampler->helper_count &&
           stage->samples_done + helpers + 1 < stage->samples.m &&
           room + (helpers + 1) * sampler->length <= budget) {
        helpers++;
    }
    if (pace->record) {
        describe_step(sampler, &law, pace->record);
    } else if (helpers > 0) {
        run_together(sampler, &law, helpers, pace->progress);
    } else {
        run_own_chain(sampler, &law, budget < room ? budget : room, 1, pace->progress);
    }
    stage->moves += chain->updates - updates;

    const bool finished = chain->updates == sampler->length;
    if (finished) {
        keep_sample(sampler, chain);
        for (size_t i = 0; i < helpers && sampler->helpers[i].updates == sampler->length; i++) {
            keep_sample(sampler, &sampler->helpers[i]);
            memcpy(stage->spins, sampler->helpers[i].spins, n);
            stage->moves += sampler->length;
        }
    }
    stage->phase_start = stage->moves - chain->site;
    if (stage->samples_done == 0 && memcmp(stage->answer.sides, stage->spins, n) != 0) {
        memcpy(stage->answer.sides, stage->spins, n);
        return true;
    }
    return finished;
}

static void advance(void *state, const Pace *pace)
{
    Sampler *sampler = state;
    Stage *stage = sampler->stage;
    const size_t m = stage->samples.m;
    const uint64_t first = stage->moves;
    bool changed = false;
    do {
        if (stage->samples_done < m) {
            changed |= draw_samples(sampler, pace, pace->moves - (stage->moves - first));
        } else if (stage->moves + 1 < stage->planned) {
            majority_align(sampler->problem, stage, stage->moves - m * sampler->length,
                           pace->record, RULE_ALIGN);
        } else {
            majority_decide(sampler->problem, stage, sampler->tally, pace->record, RULE_VOTE);
            changed = true;
        }
    } while (pace_continues(pace, stage, first));
    if (changed) {
        answer_sort_by_label(&stage->answer);
    }
}

static void *start_gibbs(const Workspace *workspace)
{
    return start(workspace, UPDATE_GIBBS);
}

static void *start_metropolis(const Workspace *workspace)
{
    return start(workspace, UPDATE_METROPOLIS);
}

#define SAMPLER_RULES(flip) \
    { \
        [RULE_START] = "Start a new chain from random spins.", \
        [RULE_KEEP] = "Find the next vertex's field h; draw.", [RULE_FLIP] = (flip), \
        [RULE_JUMP] = "Weigh two sides against one spin; jump.", \
        [RULE_SAMPLE] = "Keep the last sweep's spins as a sample.", \
        [RULE_ALIGN] = "Align each sample with the first.", \
        [RULE_VOTE] = "Give each vertex its majority.", \
    }

static const char *const GIBBS_RULES[RULE_COUNT] =
    SAMPLER_RULES("Flip its spin s if the draw is below 1/(1+exp(2sh)).");
static const char *const METROPOLIS_RULES[RULE_COUNT] =
    SAMPLER_RULES("Flip its spin s if the draw is below exp(-2sh).");

#define SAMPLER_TRAITS \
    .rule_count = RULE_COUNT, .problems = SOLVES(PROBLEM_SIBM) | SOLVES(PROBLEM_GRAPH), \
    .answer = ANSWER_LABELS, .aim = AIM_SAMPLE, .goal = GOAL_SAMPLES, .takes_sweeps = true, \
    .takes_start = true, .takes_beta = true, .accepts = accepts, .advance = advance

const Algorithm ising_gibbs = {
    .name = "gibbs",
    .title = "Gibbs sampler",
    .summary = "Draws m Ising samples by redrawing one spin at a time, then aligns them and votes.",
    .rules = GIBBS_RULES,
    .start = start_gibbs,
    SAMPLER_TRAITS,
};

const Algorithm ising_metropolis = {
    .name = "metropolis",
    .title = "Metropolis sampler",
    .summary = "Draws m Ising samples by proposing one flip at a time, then aligns them and votes.",
    .rules = METROPOLIS_RULES,
    .start = start_metropolis,
    SAMPLER_TRAITS,
};
