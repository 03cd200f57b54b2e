#include "ising/diagnosis/verdict.h"

#include "ising/diagnosis/sample_faults.h"
#include "ising/model/majority_vote.h"

// A voter whose lean is this many standard errors across is not there by chance.
static const double DECISIVE = 2;

static bool truth_scores_better(const SidesDiagnosis *diagnosis)
{
    return diagnosis->truth_score > diagnosis->score + 1e-9 * (1 + fabs(diagnosis->score));
}

static bool find_graph_limit(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    size_t across = 0;
    for (size_t i = 0; i < diagnosis->count; i++) {
        across += vertex_margin_is_across(&diagnosis->vertices[i]);
    }
    const bool could_do_better = !context->mixing && truth_scores_better(diagnosis);
    if (could_do_better ? across < diagnosis->count : 2 * across <= diagnosis->count) {
        return false;
    }
    TEXT_FORMAT(diagnosis->advice, "No method that sees only this graph can be sure of %s%s.",
                across == 1 ? "it" : "them",
                context->problem->kind == PROBLEM_SIBM ? "; raise -a or lower -b" : "");
    return context_conclude(
        diagnosis, SIDES_GRAPH_LIMIT,
        "The graph itself misleads: %s %s at least as %s across as on %s own side.",
        context_some(diagnosis, across).text, across == 1 ? "has" : "have",
        diagnosis->summary.weighted ? "much weight" : "many neighbours",
        across == 1 ? "its" : "their");
}

static bool find_unanimity(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const Votes *votes = context->problem->votes;
    for (size_t poll = 0; poll < votes->m; poll++) {
        const Division division = majority_divide(votes, poll, context->sides);
        if (fabs(division.midpoint) < 0.5 || fabs(division.weight) > 0.1) {
            return false;
        }
    }
    TEXT_FORMAT(diagnosis->advice, "Add polls that divide the voters.");
    return context_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "Every poll is near unanimous and alike on both true sides, so the votes say almost "
        "nothing of them.");
}

static bool find_close_votes(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    size_t close = 0;
    size_t lost = 0;
    for (size_t i = 0; i < diagnosis->count; i++) {
        const VertexMargin *vertex_margin = &diagnosis->vertices[i];
        close += fabs((double)vertex_margin->margin) < DECISIVE;
        lost += vertex_margin->votes_for <= vertex_margin->votes_against;
    }
    if (2 * close <= diagnosis->count ||
        (truth_scores_better(diagnosis) && lost < diagnosis->count)) {
        return false;
    }
    const size_t m = context->problem->votes->m;
    TEXT_FORMAT(diagnosis->advice, "Add polls that divide the two sides.");
    return context_conclude(diagnosis, SIDES_TOO_FEW_SAMPLES,
                            "%zu poll%s too few: the votes of %s could put %s on either side.", m,
                            m == 1 ? " is" : "s are", context_some(diagnosis, close).text,
                            close == 1 ? "it" : "them");
}

static void compare_scores(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const bool votes = context->problem->kind == PROBLEM_VOTES;
    if (truth_scores_better(diagnosis)) {
        TEXT_FORMAT(diagnosis->advice, "%s",
                    votes
                        ? "Try --algo revote, from another --seed or from this answer with --start."
                    : context->mixing
                        ? "Try --algo anneal, whose repulsion allows for hubs and unequal sides."
                        : "Try --algo anneal with a higher --effort or more --sweeps.");
        context_conclude(
            diagnosis, SIDES_SEARCH_FAILURE,
            "A better answer exists: the truth scores %.1f, which is %.3g more than this one, with "
            "%zu of %zu misplaced.",
            diagnosis->truth_score, diagnosis->truth_score - diagnosis->score, diagnosis->count,
            context->known);
        return;
    }
    TEXT_FORMAT(diagnosis->advice, "A better search will not help; only other data can.");
    context_conclude(
        diagnosis, SIDES_INFORMATION_LIMIT,
        "The %s this answer: with %zu of %zu misplaced it scores %.1f against the truth's %.1f, so "
        "the best fit is wrong too.",
        votes ? "votes favour" : "graph favours", diagnosis->count, context->known,
        diagnosis->score, diagnosis->truth_score);
}

static void judge_without_truth(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const size_t n = context->problem->n;
    const size_t plus = majority_plus(context->sides, n);
    if (!diagnosis->beyond_noise) {
        TEXT_FORMAT(diagnosis->advice,
                    "Do not read these sides as communities, unless --algo %s finds a split that "
                    "scores more.",
                    diagnosis->has_neighbours ? "anneal" : "revote");
    }
    context_conclude(
        diagnosis, SIDES_NO_TRUTH,
        "There is no truth to check against, %s the split of %zu to %zu %s: it scores %.1f, where "
        "noise could reach %.1f.",
        diagnosis->beyond_noise ? "but" : "and", plus, n - plus,
        diagnosis->beyond_noise ? "is beyond chance" : "may be mere noise", diagnosis->score,
        diagnosis->noise_score);
}

static bool find_cause(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    if (context->problem->kind == PROBLEM_VOTES) {
        return find_unanimity(diagnosis, context) || faults_find_misalignment(diagnosis, context) ||
               find_close_votes(diagnosis, context);
    }
    if (!context->mixing) {
        return find_graph_limit(diagnosis, context);
    }
    return faults_find_misalignment(diagnosis, context) || find_graph_limit(diagnosis, context) ||
           faults_find_stray_chains(diagnosis, context) || faults_find_bad_luck(diagnosis, context);
}

void verdict_reach(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    if (context->truth && diagnosis->count == 0) {
        context_conclude(diagnosis, SIDES_EXACT,
                         "The answer is exact: all %zu %s are on their true sides.", context->known,
                         diagnosis->has_neighbours ? "vertices" : "voters");
    } else if (faults_find_in_samples(diagnosis, context)) {
        return;
    } else if (!context->truth) {
        judge_without_truth(diagnosis, context);
    } else if (!find_cause(diagnosis, context)) {
        compare_scores(diagnosis, context);
    }
}
