#include "ising/verdict.h"

#include "ising/ballot.h"
#include "ising/faults.h"

// A voter whose lean is this many standard errors across is not there by chance.
static const double DECISIVE = 2;

static bool truth_scores_better(const SidesDiagnosis *diagnosis)
{
    return diagnosis->truth_score > diagnosis->score + 1e-9 * (1 + fabs(diagnosis->score));
}

static bool find_graph_limit(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    size_t across = 0;
    for (size_t i = 0; i < diagnosis->count; i++) {
        across += standing_is_across(&diagnosis->vertices[i]);
    }
    const bool could_do_better = !inquiry->checkup && truth_scores_better(diagnosis);
    if (could_do_better ? across < diagnosis->count : 2 * across <= diagnosis->count) {
        return false;
    }
    TEXT_FORMAT(diagnosis->advice, "No method that sees only this graph can be sure of %s%s.",
                across == 1 ? "it" : "them",
                inquiry->problem->kind == PROBLEM_SIBM ? "; raise -a or lower -b" : "");
    return inquiry_conclude(
        diagnosis, SIDES_GRAPH_LIMIT,
        "The graph itself misleads: %s %s at least as %s across as on %s own side.",
        inquiry_some(diagnosis, across).text, across == 1 ? "has" : "have",
        diagnosis->survey.weighted ? "much weight" : "many neighbours",
        across == 1 ? "its" : "their");
}

static bool find_unanimity(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const Votes *votes = inquiry->problem->votes;
    for (size_t poll = 0; poll < votes->m; poll++) {
        const Division division = ballot_divide(votes, poll, inquiry->sides);
        if (fabs(division.midpoint) < 0.5 || fabs(division.weight) > 0.1) {
            return false;
        }
    }
    TEXT_FORMAT(diagnosis->advice, "Add polls that divide the voters.");
    return inquiry_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "Every poll is near unanimous and alike on both true sides, so the votes say almost "
        "nothing of them.");
}

static bool find_close_votes(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    size_t close = 0;
    size_t lost = 0;
    for (size_t i = 0; i < diagnosis->count; i++) {
        const Standing *standing = &diagnosis->vertices[i];
        close += fabs((double)standing->margin) < DECISIVE;
        lost += standing->votes_for <= standing->votes_against;
    }
    if (2 * close <= diagnosis->count ||
        (truth_scores_better(diagnosis) && lost < diagnosis->count)) {
        return false;
    }
    const size_t m = inquiry->problem->votes->m;
    TEXT_FORMAT(diagnosis->advice, "Add polls that divide the two sides.");
    return inquiry_conclude(diagnosis, SIDES_TOO_FEW_SAMPLES,
                            "%zu poll%s too few: the votes of %s could put %s on either side.", m,
                            m == 1 ? " is" : "s are", inquiry_some(diagnosis, close).text,
                            close == 1 ? "it" : "them");
}

static void compare_scores(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const bool votes = inquiry->problem->kind == PROBLEM_VOTES;
    if (truth_scores_better(diagnosis)) {
        TEXT_FORMAT(diagnosis->advice, "%s",
                    votes
                        ? "Try --algo revote, from another --seed or from this answer with --start."
                    : inquiry->checkup
                        ? "Try --algo anneal, whose repulsion allows for hubs and unequal sides."
                        : "Try --algo anneal with a higher --effort or more --sweeps.");
        inquiry_conclude(
            diagnosis, SIDES_SEARCH_FAILURE,
            "A better answer exists: the truth scores %.1f, which is %.3g more than this one, with "
            "%zu of %zu misplaced.",
            diagnosis->truth_score, diagnosis->truth_score - diagnosis->score, diagnosis->count,
            inquiry->known);
        return;
    }
    TEXT_FORMAT(diagnosis->advice, "A better search will not help; only other data can.");
    inquiry_conclude(
        diagnosis, SIDES_INFORMATION_LIMIT,
        "The %s this answer: with %zu of %zu misplaced it scores %.1f against the truth's %.1f, so "
        "the best fit is wrong too.",
        votes ? "votes favour" : "graph favours", diagnosis->count, inquiry->known,
        diagnosis->score, diagnosis->truth_score);
}

static void judge_without_truth(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const size_t n = inquiry->problem->n;
    const size_t plus = ballot_plus(inquiry->sides, n);
    if (!diagnosis->beyond_noise) {
        TEXT_FORMAT(diagnosis->advice,
                    "Do not read these sides as communities, unless --algo %s finds a split that "
                    "scores more.",
                    diagnosis->has_neighbours ? "anneal" : "revote");
    }
    inquiry_conclude(
        diagnosis, SIDES_NO_TRUTH,
        "There is no truth to check against, %s the split of %zu to %zu %s: it scores %.1f, where "
        "noise could reach %.1f.",
        diagnosis->beyond_noise ? "but" : "and", plus, n - plus,
        diagnosis->beyond_noise ? "is beyond chance" : "may be mere noise", diagnosis->score,
        diagnosis->noise_score);
}

static bool find_cause(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    if (inquiry->problem->kind == PROBLEM_VOTES) {
        return find_unanimity(diagnosis, inquiry) || faults_find_misalignment(diagnosis, inquiry) ||
               find_close_votes(diagnosis, inquiry);
    }
    if (!inquiry->checkup) {
        return find_graph_limit(diagnosis, inquiry);
    }
    return faults_find_misalignment(diagnosis, inquiry) || find_graph_limit(diagnosis, inquiry) ||
           faults_find_stray_chains(diagnosis, inquiry) || faults_find_bad_luck(diagnosis, inquiry);
}

void verdict_reach(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    if (inquiry->truth && diagnosis->count == 0) {
        inquiry_conclude(diagnosis, SIDES_EXACT,
                         "The answer is exact: all %zu %s are on their true sides.", inquiry->known,
                         diagnosis->has_neighbours ? "vertices" : "voters");
    } else if (faults_find_in_samples(diagnosis, inquiry)) {
        return;
    } else if (!inquiry->truth) {
        judge_without_truth(diagnosis, inquiry);
    } else if (!find_cause(diagnosis, inquiry)) {
        compare_scores(diagnosis, inquiry);
    }
}
