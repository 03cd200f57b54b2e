#include "ising/diagnosis/sample_faults.h"

#include <inttypes.h>
#include <string.h>

#include "ising/chain/chain.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"
#include "ising/model/theory.h"
#include "ising/sampler.h"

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
    const double safe = sibm_default_alpha(&(Sibm){.a = model->a, .b = model->b, .beta = beta});
    TEXT_FORMAT(diagnosis->advice, "Raise --alpha from %.3g to %.3g: %s.", model->alpha,
                fmax(safe, 2 * model->alpha),
                model->alpha < model->b * beta ? "below b beta, no number of samples will help"
                                               : "a chain that falls into one spin can stay there");
    return context_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "The repulsion is too weak: %s near all +1 or all -1 (%.0f%% one spin), with "
        "alpha = %.3g against b beta = %.3g.",
        some_samples(mixing, mixing->collapsed, context->stage->samples_done).text,
        100 * mixing->majority, model->alpha, model->b * beta);
}

static bool find_disorder(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const MixingCheck *mixing = context->mixing;
    if (2 * mixing->disordered <= mixing->count) {
        return false;
    }
    TEXT_FORMAT(diagnosis->advice, "Raise --beta until the samples take sides.");
    return context_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "The chains are too hot to take sides: at beta = %.3g, %s little more than coin "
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
        if (context->truth->sides[v] != 0 && context->tally[v] * context->sides[v] <= 0) {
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
    TEXT_FORMAT(diagnosis->advice, "Try --sweeps %" PRIu64 "%s.", sweeps < 10 ? 40 : 4 * sweeps,
                drifting ? "" : "; if chains still stick, lower --beta or raise --alpha");
    return context_conclude(
        diagnosis, SIDES_NOT_MIXED,
        "The chains %s after %" PRIu64 " sweep%s: %s about %.0f above the energy at which "
        "a longer chain settles, give or take %.0f.",
        drifting ? "are still drifting" : "disagree", sweeps, text_plural(sweeps),
        some_samples(mixing, mixing->unsettled, context->stage->samples_done).text, mixing->excess,
        ceil(mixing->spread));
}

bool faults_find_misalignment(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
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
    TEXT_FORMAT(
        diagnosis->advice, "%s",
        context->mixing
            ? "Try another --seed, or more --sweeps and a higher --alpha so no chain sticks."
            : "Use --algo revote, which needs no reference.");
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

bool faults_find_bad_luck(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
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
    Sibm model = problem->sibm;
    model.beta = context->stage->beta;
    const size_t m = context->stage->samples_done;
    const double m_star = problem->kind == PROBLEM_SIBM ? sibm_theory(&model).m_star : NAN;
    TEXT_FORMAT(diagnosis->advice, "Try -m %.0f, or a higher --beta",
                fmin(LIMIT_SAMPLES, fmax(2 * (double)m + 1, m_star + 2)));
    TEXT_APPEND(diagnosis->advice, isfinite(m_star) ? "; as n grows, m* = %.0f is enough." : ".",
                m_star);
    return context_conclude(
        diagnosis, SIDES_TOO_FEW_SAMPLES,
        "%zu sample%s too few at beta = %.3g: the field favours the true side of %s, which "
        "lost the vote by chance.",
        m, m == 1 ? " is" : "s are", model.beta, context_some(diagnosis, unlucky).text);
}

bool faults_find_in_samples(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const Stage *stage = context->stage;
    if (context->problem->kind != PROBLEM_VOTES && stage->samples.m > 0 && !context->mixing) {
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

bool faults_find_stray_chains(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    const bool to_blame = context->mixing->unsettled > 0 &&
                          2 * misplaced_if_aligned(context, true) <= (double)diagnosis->count;
    return to_blame && report_unsettled(diagnosis, context);
}
