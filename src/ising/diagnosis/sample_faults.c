#include "ising/diagnosis/sample_faults.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "ising/algorithms.h"
#include "ising/chain/chain.h"
#include "ising/diagnosis/reruns.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"
#include "ising/model/theory.h"

// Advice on the sampler is tried if that takes up to this many updates.
static const double CHEAP_UPDATES = 2e7;

// The problem as the run's last chain saw it.
static Problem as_run(const DiagnosisContext *context)
{
    Problem problem = *context->problem;
    problem.beta = problem.sibm.beta = context->stage->beta;
    return problem;
}

// Tries the advice, which is `options`. If that does not help, belief propagation is offered.
static void try_advice(SidesDiagnosis *diagnosis, const DiagnosisContext *context,
                       const Problem *altered, const char *options)
{
    const double updates =
        (double)sampler_sweeps(altered) * (double)altered->n * (double)altered->sibm.m;
    if (!context->truth || !context->algorithm || updates > CHEAP_UPDATES) {
        return;
    }
    const Rerun tried = rerun_with(context, context->algorithm, altered, "%s", options);
    const bool fails = tried.done && 2 * tried.misplaced > diagnosis->count;
    const Rerun other = fails ? rerun_belief(context, 0, 1) : (Rerun){0};
    const bool instead = other.done && 4 * other.misplaced < 3 * tried.misplaced;
    if (instead) {
        TEXT_FORMAT(diagnosis->advice, "Use %s, which misplaces %zu.", other.options,
                    other.misplaced);
    }
    rerun_quote(diagnosis, &tried);
    if (other.done && !instead) {
        TEXT_APPEND(diagnosis->advice,
                    " With %s it is %zu, so the graph itself may allow little better.",
                    other.options, other.misplaced);
    }
}

static NounPhrase some_samples(const MixingCheck *mixing, size_t count, size_t drawn)
{
    NounPhrase phrase;
    if (drawn == 1) {
        TEXT_FORMAT(phrase.text, "the one sample is");
    } else {
        TEXT_FORMAT(phrase.text, "%zu of the %s%zu samples %s", count,
                    drawn > mixing->count ? "first " : "", mixing->count,
                    count == 1 ? "is" : "are");
    }
    return phrase;
}

static bool find_collapse(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const MixingCheck *mixing = context->mixing;
    const Sibm *model = &context->problem->sibm;
    if (2 * mixing->collapsed <= mixing->count) {
        return false;
    }
    const double beta = context->stage->beta;
    Problem altered = as_run(context);
    char options[48];
    const bool below = model->alpha < model->b * beta;
    if (!below && altered.tuning.plain_chain) {
        altered.tuning.plain_chain = false;
        TEXT_FORMAT(options, "the default chain");
        TEXT_FORMAT(diagnosis->advice,
                    "Leave out --plain-chain: single flips never leave this state.");
    } else {
        TEXT_FORMAT(options, "--alpha %.3g",
                    fmax(sibm_default_alpha(&altered.sibm), 2 * model->alpha));
        altered.sibm.alpha = strtod(strchr(options, ' '), NULL);
        TEXT_FORMAT(diagnosis->advice, "Try %s: %s.", options,
                    below ? "below b beta, more samples will not help"
                          : "on this graph, one spin still outweighs two sides");
    }
    try_advice(diagnosis, context, &altered, options);
    return context_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "%s: %s near all +1 or all -1 (%.0f%% one spin), %s alpha = %.3g is %s b beta = %.3g.",
        below ? "The repulsion is too weak" : "The samples have fallen into one spin",
        some_samples(mixing, mixing->collapsed, context->stage->samples_done).text,
        100 * mixing->majority, below ? "for" : "though", model->alpha,
        below ? "below" : "not below", model->b * beta);
}

static bool find_disorder(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const MixingCheck *mixing = context->mixing;
    if (2 * mixing->disordered <= mixing->count) {
        return false;
    }
    Problem altered = as_run(context);
    char options[64];
    TEXT_FORMAT(options, "--beta %.3g", fmax(2 * altered.beta, sibm_default_beta(&altered.sibm)));
    altered.beta = altered.sibm.beta = strtod(strchr(options, ' '), NULL);
    TEXT_APPEND(options, " --alpha %.3g",
                fmax(altered.sibm.alpha, sibm_default_alpha(&altered.sibm)));
    altered.sibm.alpha = strtod(strrchr(options, ' '), NULL);
    TEXT_FORMAT(diagnosis->advice, "Try %s, so that the samples take sides.", options);
    try_advice(diagnosis, context, &altered, options);
    return context_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "The samples take no sides: at beta = %.3g, %s little more than coin "
        "tosses.",
        context->stage->beta,
        some_samples(mixing, mixing->disordered, context->stage->samples_done).text);
}

static const Votes *votes_of(const DiagnosisContext *context)
{
    return context->mixing ? &context->stage->samples : context->problem->votes;
}

// Its inner product with the truth, as a share of those present: from -1 to 1.
static double overlap_with_truth(const DiagnosisContext *context, size_t poll)
{
    const Votes *votes = votes_of(context);
    const Overlap overlap = majority_overlap(votes_poll(votes, poll), context->sides, votes->n);
    return ((double)overlap.same - (double)overlap.different) /
           fmax(1, (double)(overlap.same + overlap.different));
}

// How many would be misplaced if the truth aligned the samples, with a tie as half.
static double misplaced_if_aligned(const DiagnosisContext *context, bool settled_only)
{
    const Votes *votes = votes_of(context);
    const size_t count = settled_only ? context->mixing->count : context->stage->samples_done;
    memset(context->tally, 0, votes->n * sizeof *context->tally);
    for (size_t poll = 0; poll < count; poll++) {
        if (!settled_only || !context->mixing->is_unsettled[poll]) {
            const int sign = overlap_with_truth(context, poll) < 0 ? -1 : 1;
            for (size_t v = 0; v < votes->n; v++) {
                context->tally[v] += sign * votes_poll(votes, poll)[v];
            }
        }
    }
    double misplaced = 0;
    for (size_t v = 0; v < votes->n; v++) {
        if (answer_label(context->truth, (Vertex)v) != 0 &&
            context->tally[v] * context->sides[v] <= 0) {
            misplaced += context->tally[v] == 0 ? 0.5 : 1;
        }
    }
    return misplaced;
}

static bool report_unsettled(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const MixingCheck *mixing = context->mixing;
    const uint64_t sweeps = sampler_sweeps(context->problem);
    const bool drifting = mixing->unsettled == mixing->count;
    Problem altered = as_run(context);
    altered.tuning.sweeps = sweeps < 10 ? 40 : 4 * sweeps;
    char options[48];
    TEXT_FORMAT(options, "--sweeps %" PRIu64, altered.tuning.sweeps);
    TEXT_FORMAT(diagnosis->advice, "Try %s%s.", options,
                drifting ? "" : "; if chains still stick, lower --beta or raise --alpha");
    try_advice(diagnosis, context, &altered, options);
    return context_conclude(
        diagnosis, SIDES_NOT_MIXED,
        "The chains %s after %" PRIu64 " sweep%s: %s about %.0f above the energy at which "
        "a longer chain settles, give or take %.0f.",
        drifting ? "are still drifting" : "disagree", sweeps, text_plural(sweeps),
        some_samples(mixing, mixing->unsettled, context->stage->samples_done).text, mixing->excess,
        ceil(mixing->spread));
}

static bool find_misalignment(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const Votes *votes = votes_of(context);
    const Stage *stage = context->stage;
    const size_t count = stage->samples_done;
    size_t facing[2] = {0};
    double best = 0;
    for (size_t poll = 0; poll < count && stage->alignment; poll++) {
        const int8_t sign = majority_sign(votes, poll);
        if (stage->alignment[poll] == -sign) {
            return false; // the first was not the reference
        }
        const double overlap = overlap_with_truth(context, poll);
        facing[sign * overlap > 0]++;
        best = fmax(best, fabs(overlap));
    }
    const size_t backwards = facing[0] < facing[1] ? facing[0] : facing[1];
    const double first = backwards ? fabs(overlap_with_truth(context, 0)) : 1;
    const double remaining = 2 * first < best ? misplaced_if_aligned(context, false) : INFINITY;
    if (2 * remaining > (double)diagnosis->count) {
        return false;
    }
    const char *noun = context->mixing ? "sample" : "poll";
    const Rerun other = context->mixing
                            ? rerun_belief(context, 0, 1)
                            : rerun_with(context, &ising_revote, context->problem, "--algo revote");
    TEXT_FORMAT(diagnosis->advice, "Use %s, which needs no reference.", other.options);
    rerun_quote(diagnosis, &other);
    return context_conclude(
        diagnosis, SIDES_MISALIGNED,
        "The first %s was a bad reference: it matches the truth on only %.0f%%, and left "
        "%zu of the %zu %ss facing the wrong way; aligned well, they misplace %.0f, not %zu.",
        noun, 50 + 50 * first, backwards, count, noun, ceil(remaining), diagnosis->count);
}

// The vote of endless samples, for one vertex. Its mean spin given its neighbours in each sample
// is a far steadier estimate of that than its own spins are.
static double long_run_lean(const DiagnosisContext *context, Vertex v, const int8_t *signs,
                            const double *sums, double mean_weight)
{
    const Problem *problem = context->problem;
    const Law law = chain_law(problem, UPDATE_GIBBS, context->stage->beta);
    const Row row = neighbours_of(problem->graph, v);
    double lean = 0;
    for (size_t sample = 0; sample < context->mixing->count; sample++) {
        const int8_t *spins = votes_poll(&context->stage->samples, sample);
        double pull = 0;
        for (size_t i = 0; i < row.count; i++) {
            pull += row.values[i] / mean_weight * spins[row.columns[i]];
        }
        lean +=
            signs[sample] * tanh(law.coupling * pull - law.repulsion * (sums[sample] - spins[v]));
    }
    return lean * context->sides[v];
}

static bool find_bad_luck(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const Problem *problem = context->problem;
    const Votes *samples = &context->stage->samples;
    int8_t signs[MIXING_SAMPLES] = {0};
    double sums[MIXING_SAMPLES] = {0};
    for (size_t i = 0; i < context->mixing->count; i++) {
        signs[i] = majority_sign(samples, i);
        sums[i] = majority_sum(votes_poll(samples, i), problem->n);
    }
    size_t unlucky = 0;
    size_t unexplained = 0;
    for (size_t i = 0; i < diagnosis->count; i++) {
        const VertexMargin *vertex_margin = &diagnosis->vertices[i];
        const bool outvoted = vertex_margin->votes_for <= vertex_margin->votes_against &&
                              long_run_lean(context, vertex_margin->vertex, signs, sums,
                                            diagnosis->summary.mean_weight) > 0;
        unlucky += outvoted;
        unexplained += !outvoted && !vertex_margin_is_across(vertex_margin);
    }
    if (unlucky == 0 || unlucky < unexplained) {
        return false;
    }
    Problem altered = as_run(context);
    const size_t m = context->stage->samples_done;
    const double m_star = problem->kind == PROBLEM_SIBM ? sibm_theory(&altered.sibm).m_star : NAN;
    altered.sibm.m = (size_t)fmin(LIMIT_SAMPLES, fmax(2 * (double)m + 1, m_star + 4));
    char options[48];
    TEXT_FORMAT(options, "-m %zu", altered.sibm.m);
    TEXT_FORMAT(diagnosis->advice, "Try %s, or a higher --beta", options);
    TEXT_APPEND(diagnosis->advice, isfinite(m_star) ? "; as n grows, m* = %.0f is enough." : ".",
                m_star);
    try_advice(diagnosis, context, &altered, options);
    return context_conclude(
        diagnosis, SIDES_TOO_FEW_SAMPLES,
        "%zu sample%s too few at beta = %.3g: the field favours the true side of %s, which "
        "lost the vote by chance.",
        m, m == 1 ? " is" : "s are", altered.beta, context_some(diagnosis, unlucky).text);
}

bool faults_find_in_samples(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const Stage *stage = context->stage;
    if (!context->problem->votes && stage->samples.m > 0 && !context->mixing) {
        TEXT_FORMAT(diagnosis->advice, "Let the run go on.");
        return context_conclude(
            diagnosis, SIDES_NOT_MIXED,
            "The first chain is still running, after %" PRIu64 " of its %" PRIu64 " sweeps.",
            stage->moves / context->problem->n, sampler_sweeps(context->problem));
    }
    return context->mixing && (find_collapse(diagnosis, context) ||
                               (2 * context->mixing->unsettled > context->mixing->count &&
                                report_unsettled(diagnosis, context)) ||
                               find_disorder(diagnosis, context));
}

bool faults_find_in_vote(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    if (!context->mixing) {
        return context->problem->votes && find_misalignment(diagnosis, context);
    }
    const bool strays = context->mixing->unsettled > 0 &&
                        2 * misplaced_if_aligned(context, true) <= (double)diagnosis->count;
    return find_misalignment(diagnosis, context) ||
           (strays && report_unsettled(diagnosis, context)) || find_bad_luck(diagnosis, context);
}
