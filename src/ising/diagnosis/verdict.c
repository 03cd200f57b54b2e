#include "ising/diagnosis/verdict.h"

#include "ising/diagnosis/reruns.h"
#include "ising/diagnosis/sample_faults.h"
#include "ising/model/majority_vote.h"

// A voter whose lean is this many standard errors across is not there by chance.
static const double DECISIVE = 2;

// What was tried, once the samples are found to be sound.
typedef struct Attempts {
    Rerun from_truth;
    Rerun fresh;
} Attempts;

// A run does much better if it misplaces under half as many, or a fifth fewer beyond what luck
// gives.
static size_t much_better(const SidesDiagnosis *diagnosis)
{
    const double count = (double)diagnosis->count;
    return (size_t)fmax((count - 1) / 2, 0.8 * count - sqrt(count));
}

static bool does_much_better(const SidesDiagnosis *diagnosis, const Rerun *rerun)
{
    return rerun->done && rerun->misplaced <= much_better(diagnosis);
}

static bool find_graph_limit(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    size_t across = 0;
    for (size_t i = 0; i < diagnosis->count; i++) {
        across += vertex_margin_is_across(&diagnosis->vertices[i]);
    }
    if (2 * across <= diagnosis->count) {
        return false;
    }
    TEXT_FORMAT(diagnosis->advice, "No method that sees only this graph can be sure of %s%s.",
                across == 1 ? "it" : "them",
                context->problem->kind == PROBLEM_SIBM ? "; raise -a or lower -b" : "");
    return context_conclude(diagnosis, SIDES_GRAPH_LIMIT,
                            "The graph itself misleads: %s %s at least as %s %s %s own%s.",
                            context_some(diagnosis, across).text, across == 1 ? "has" : "have",
                            diagnosis->weights_tell ? "much weight" : "many neighbours",
                            diagnosis->has_groups ? "in another group as in" : "across as on",
                            across == 1 ? "its" : "their", diagnosis->has_groups ? "" : " side");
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
    for (size_t i = 0; i < diagnosis->count; i++) {
        close += fabs((double)diagnosis->vertices[i].margin) < DECISIVE;
    }
    if (2 * close <= diagnosis->count) {
        return false;
    }
    const size_t m = context->problem->votes->m;
    TEXT_FORMAT(diagnosis->advice, "Add polls that divide the two sides.");
    return context_conclude(diagnosis, SIDES_TOO_FEW_SAMPLES,
                            "%zu poll%s too few: the votes of %s could put %s on either side.", m,
                            m == 1 ? " is" : "s are", context_some(diagnosis, close).text,
                            close == 1 ? "it" : "them");
}

// The answer has no group for most of the misplaced, or has them in groups that the truth lacks.
static bool find_wrong_count(SidesDiagnosis *diagnosis, const DiagnosisContext *context,
                             const Attempts *attempts)
{
    const Answer *answer = &context->stage->answer;
    const size_t found = answer->group_count;
    const size_t wanted = context->truth->group_count;
    size_t blamed = 0;
    for (size_t i = 0; found != wanted && i < diagnosis->count; i++) {
        const Vertex v = diagnosis->vertices[i].vertex;
        blamed += found < wanted
                      ? difference_due(&context->difference, context->truth, v) == 0
                      : answer_label(answer, v) && !context->tally[answer_label(answer, v)];
    }
    const bool votes = context->problem->votes;
    if (2 * blamed <= diagnosis->count ||
        (!votes && !does_much_better(diagnosis, attempts->fresh.done ? &attempts->fresh
                                                                     : &attempts->from_truth))) {
        return false;
    }
    if (votes) {
        TEXT_FORMAT(diagnosis->advice,
                    "Votes are split in two: write NA in the truth for a voter on neither side.");
    } else {
        TEXT_FORMAT(diagnosis->advice, "Ask for --communities %zu.", wanted);
        rerun_quote(diagnosis, &attempts->fresh);
    }
    return context_conclude(
        diagnosis, SIDES_WRONG_COUNT,
        "The truth has %zu group%s and the answer has %zu: %s %s in a group that the %s lacks.",
        wanted, text_plural(wanted), found, context_some(diagnosis, blamed).text,
        blamed == 1 ? "is" : "are", found < wanted ? "answer" : "truth");
}

static void blame_data(SidesDiagnosis *diagnosis, const DiagnosisContext *context,
                       const Attempts *attempts)
{
    const bool votes = context->problem->votes;
    if (!votes && find_graph_limit(diagnosis, context)) {
        return;
    }
    TEXT_FORMAT(
        diagnosis->advice, "%s",
        context->problem->kind == PROBLEM_SIBM
            ? "A better search will not help much; raise -a or lower -b."
            : "A better search will not help much; other data might, or a model of another kind.");
    context_conclude(
        diagnosis, SIDES_INFORMATION_LIMIT,
        "The %s not hold the truth: this answer misplaces %zu of %zu, and %s misplaces %zu "
        "even when it starts at the truth.",
        votes ? "votes do" : "graph does", diagnosis->count, context->difference.total,
        attempts->from_truth.options, attempts->from_truth.misplaced);
}

static void blame_method(SidesDiagnosis *diagnosis, const DiagnosisContext *context,
                         const Attempts *attempts)
{
    const Rerun *held = &attempts->from_truth;
    const Rerun *fresh = &attempts->fresh;
    const size_t count = diagnosis->count;
    const size_t total = context->difference.total;
    if (does_much_better(diagnosis, fresh)) {
        TEXT_FORMAT(diagnosis->advice, "Use %s.", fresh->options);
        context_conclude(
            diagnosis, SIDES_SEARCH_FAILURE,
            "A better answer can be found: this one misplaces %zu of %zu, and %s misplaces %zu.",
            count, total, fresh->options, fresh->misplaced);
    } else if (!held->done) {
        TEXT_FORMAT(diagnosis->advice, "Compare it with other algorithms.");
        context_conclude(
            diagnosis, SIDES_SEARCH_FAILURE,
            "This answer misplaces %zu of %zu. No run from the truth could be made, so the data "
            "are not shown to be at fault.",
            count, total);
    } else if (fresh->done &&
               (context->problem->votes ? diagnosis->score > diagnosis->truth_score
                                        : fresh->groups.evidence > held->groups.evidence + 1)) {
        TEXT_FORMAT(diagnosis->advice, "More search will not find it. If you know roughly where "
                                       "the groups lie, give that as --start.");
        context_conclude(
            diagnosis, SIDES_WRONG_SCORE,
            "The model prefers another division, which misplaces %zu of %zu, though the data "
            "hold the true one too: started there, %s misplaces %zu.",
            count, total, held->options, held->misplaced);
    } else {
        TEXT_FORMAT(diagnosis->advice,
                    fresh->done ? "No built-in method found it; the best, %s, misplaces %zu."
                                : "Try %s.",
                    fresh->options, fresh->misplaced);
        context_conclude(
            diagnosis, SIDES_SEARCH_FAILURE,
            "A better answer exists: this one misplaces %zu of %zu, but %s misplaces %zu when "
            "it starts at the truth.",
            count, total, held->options, held->misplaced);
    }
}

// Marks in the tally the answer's groups that stand for a true one.
static void mark_matched_groups(const DiagnosisContext *context)
{
    for (size_t group = 0; group <= context->stage->answer.group_count; group++) {
        context->tally[group] = 0;
    }
    for (size_t group = 1; group <= context->truth->group_count; group++) {
        context->tally[context->difference.counterpart[group]] = 1;
    }
}

static void find_cause(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    Attempts attempts = {.from_truth = rerun_from_truth(context)};
    const size_t least_lost = attempts.from_truth.misplaced;
    attempts.fresh = rerun_best(context, least_lost + least_lost / 8 < much_better(diagnosis)
                                             ? least_lost + least_lost / 8
                                             : much_better(diagnosis));
    if (attempts.from_truth.done) {
        const size_t fewest = attempts.fresh.done && attempts.fresh.misplaced < least_lost
                                  ? attempts.fresh.misplaced
                                  : least_lost;
        diagnosis->unavoidable = (double)(fewest < diagnosis->count ? fewest : diagnosis->count);
    }
    mark_matched_groups(context);
    if (find_wrong_count(diagnosis, context, &attempts)) {
        return;
    }
    const bool unbeaten = !does_much_better(diagnosis, &attempts.fresh);
    // A voter's own votes help to define its side, so a close call stays wherever a search starts
    // it.
    if (unbeaten && context->problem->votes &&
        (find_unanimity(diagnosis, context) || find_close_votes(diagnosis, context))) {
        diagnosis->unavoidable =
            (double)(attempts.fresh.misplaced < diagnosis->count ? attempts.fresh.misplaced
                                                                 : diagnosis->count);
    } else if (unbeaten && attempts.from_truth.done &&
               !does_much_better(diagnosis, &attempts.from_truth)) {
        blame_data(diagnosis, context, &attempts);
    } else if (!context->sides || !faults_find_in_vote(diagnosis, context)) {
        blame_method(diagnosis, context, &attempts);
    }
}

static void judge_without_truth(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const Answer *answer = &context->stage->answer;
    const GroupEvidence *own = &context->stage->groups;
    char split[64];
    if (answer->sides) {
        const size_t plus = majority_plus(answer->sides, answer->n);
        TEXT_FORMAT(split, "the split of %zu to %zu", plus, answer->n - plus);
    } else {
        TEXT_FORMAT(split, "the split into %zu groups", answer->group_count);
    }
    context_conclude(diagnosis, SIDES_NO_TRUTH, "There is no truth to check against, ");
    if (answer->group_count == 1) {
        TEXT_APPEND(diagnosis->sentence, "and the answer is one group%s.",
                    own->count == 1
                        ? ": no split that was tried explains the edges better than chance"
                        : "");
        return;
    }
    TEXT_APPEND(diagnosis->sentence,
                diagnosis->beyond_noise ? "but %s is beyond chance: "
                                        : "and %s may be mere noise: ",
                split);
    if (own->count > 1) {
        TEXT_APPEND(diagnosis->sentence,
                    "the evidence for groups, a log odds against none, is %.1f.", own->evidence);
    } else {
        TEXT_APPEND(diagnosis->sentence, "it scores %.1f, where noise could reach %.1f.",
                    diagnosis->score, diagnosis->noise_score);
    }
    if (diagnosis->beyond_noise) {
        return;
    }
    TEXT_FORMAT(diagnosis->advice, "Do not read these %ss as communities", context_noun(diagnosis));
    if (diagnosis->groups.count > 1) {
        TEXT_APPEND(diagnosis->advice,
                    " on their score alone. Use --algo belief: tried here, it finds groups, with "
                    "evidence %.1f.",
                    diagnosis->groups.evidence);
    } else if (diagnosis->groups.count == 1) {
        TEXT_APPEND(diagnosis->advice, ": belief propagation finds no evidence of any.");
    } else {
        TEXT_APPEND(diagnosis->advice, ", unless --algo %s finds better ones.",
                    diagnosis->has_neighbours ? "belief" : "revote");
    }
}

void verdict_reach(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    if (context->truth && diagnosis->count == 0) {
        context_conclude(
            diagnosis, SIDES_EXACT, "The answer is exact: all %zu %s are %s their true %ss.",
            context->difference.total, diagnosis->has_neighbours ? "vertices" : "voters",
            diagnosis->has_groups ? "in" : "on", context_noun(diagnosis));
    } else if (faults_find_in_samples(diagnosis, context)) {
        return;
    } else if (context->stage->status == RUN_GOING) {
        context_conclude(diagnosis, SIDES_NOT_MIXED, "The run has not finished.");
    } else if (context->truth) {
        find_cause(diagnosis, context);
    } else {
        if (!context->problem->votes && diagnosis->groups.count == 0) {
            diagnosis->groups = rerun_belief(context, context->problem->communities, 1).groups;
        }
        judge_without_truth(diagnosis, context);
    }
}
