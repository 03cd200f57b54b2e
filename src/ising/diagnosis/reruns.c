#include "ising/diagnosis/reruns.h"

#include "ising/algorithms.h"
#include "step/timeline.h"

enum { HIGH_EFFORT = 4, MANY_SAMPLES = 31 };

// Advice is tried on graphs with up to this many ends of edges, which takes a few seconds at most.
static const double CHEAP_ENTRIES = 3e6;

Rerun rerun_with(const DiagnosisContext *context, const Algorithm *algorithm,
                 const Problem *altered, const char *format, ...)
{
    Rerun rerun = {0};
    TEXT_FROM_ARGUMENTS(rerun.options, sizeof rerun.options, format);
    Error ignored;
    Timeline *timeline =
        timeline_open(algorithm, altered, false, (Interventions){0}, context->progress, &ignored);
    if (timeline) {
        timeline_seek(timeline, UINT64_MAX, context->progress);
        const Stage *stage = timeline_stage(timeline);
        Difference difference = {0};
        rerun.done =
            stage->status == RUN_DONE &&
            (!context->truth || difference_count(&difference, context->truth, &stage->answer, 0));
        rerun.misplaced = difference.missed;
        rerun.groups = stage->groups;
    }
    timeline_close(timeline);
    return rerun;
}

static Problem at_defaults(const DiagnosisContext *context, size_t communities, double effort)
{
    Problem problem = *context->problem;
    problem.communities = communities;
    problem.tuning = (Tuning){.seed = problem.tuning.seed, .effort = effort};
    return problem;
}

// 0 for two sides.
static size_t true_communities(const DiagnosisContext *context)
{
    const size_t count = context->reference.group_count;
    return count == 2 && !context->problem->communities ? 0 : count;
}

Rerun rerun_from_truth(const DiagnosisContext *context)
{
    const bool votes = context->problem->votes;
    Problem problem = at_defaults(context, votes ? 0 : true_communities(context), 1);
    problem.tuning.start = &context->reference;
    return rerun_with(context, votes ? &ising_revote : &ising_belief, &problem, "%s",
                      votes ? "revote" : "belief propagation");
}

static bool is_cheap(const Problem *problem, double effort)
{
    return effort * (double)weights_entries(problem->graph) <= CHEAP_ENTRIES;
}

Rerun rerun_belief(const DiagnosisContext *context, size_t communities, double effort)
{
    const Problem problem = at_defaults(context, communities, effort);
    Rerun rerun = {0};
    if (is_cheap(&problem, effort)) {
        rerun = rerun_with(context, &ising_belief, &problem, "%s", "");
    }
    TEXT_FORMAT(rerun.options, "--algo belief");
    if (communities != context->problem->communities) {
        TEXT_APPEND(rerun.options, " --communities %zu", communities);
    }
    if (effort != 1 || context->problem->tuning.effort != 1) {
        TEXT_APPEND(rerun.options, " --effort %g", effort);
    }
    return rerun;
}

static void keep_better(Rerun *best, Rerun other)
{
    if (other.done && (!best->done || other.misplaced < best->misplaced)) {
        *best = other;
    }
}

Rerun rerun_best(const DiagnosisContext *context, size_t enough)
{
    const Problem plain = at_defaults(context, 0, 1);
    if (plain.votes) {
        Rerun best = rerun_with(context, &ising_revote, &plain, "--algo revote");
        keep_better(&best, rerun_with(context, &ising_vote, &plain, "--algo vote"));
        return best;
    }
    const size_t communities = true_communities(context);
    Rerun best = rerun_belief(context, communities, 1);
    if (best.done && best.misplaced > enough && communities == 0) {
        keep_better(&best, rerun_with(context, &ising_anneal, &plain, "--algo anneal"));
    }
    if (best.done && best.misplaced > enough && communities == 0 &&
        is_cheap(&plain, MANY_SAMPLES)) {
        Problem sampled = plain;
        sampled.sibm.m = MANY_SAMPLES;
        keep_better(
            &best, rerun_with(context, &ising_gibbs, &sampled, "--algo gibbs -m %d", MANY_SAMPLES));
    }
    if (best.done && best.misplaced > enough) {
        keep_better(&best, rerun_belief(context, communities, HIGH_EFFORT));
    }
    return best;
}

void rerun_quote(SidesDiagnosis *diagnosis, const Rerun *rerun)
{
    if (rerun->done && diagnosis->has_truth) {
        TEXT_APPEND(diagnosis->advice, " Tried here, %s misplaces %zu.", rerun->options,
                    rerun->misplaced);
    }
}
