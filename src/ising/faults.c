#include "ising/faults.h"

#include <inttypes.h>
#include <string.h>

#include "ising/algorithms.h"
#include "ising/ballot.h"
#include "ising/chain.h"
#include "ising/model.h"
#include "ising/theory.h"

static Phrase some_samples(const Checkup *checkup, size_t count, size_t drawn)
{
    Phrase phrase;
    if (drawn == 1) {
        TEXT_FORMAT(phrase.text, "the one sample is");
    } else {
        TEXT_FORMAT(phrase.text, "%zu of the %s%zu samples %s", count,
                    drawn > checkup->count ? "first " : "", checkup->count,
                    count == 1 ? "is" : "are");
    }
    return phrase;
}

static bool find_collapse(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const Checkup *checkup = inquiry->checkup;
    const Sibm *model = &inquiry->problem->sibm;
    if (2 * checkup->collapsed <= checkup->count) {
        return false;
    }
    const double beta = inquiry->stage->beta;
    const double safe = sibm_default_alpha(&(Sibm){.a = model->a, .b = model->b, .beta = beta});
    TEXT_FORMAT(diagnosis->advice, "Raise --alpha from %.3g to %.3g: %s.", model->alpha,
                fmax(safe, 2 * model->alpha),
                model->alpha < model->b * beta ? "below b beta, no number of samples will help"
                                               : "a chain that falls into one spin can stay there");
    return inquiry_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "The repulsion is too weak: %s near all +1 or all -1 (%.0f%% one spin), with "
        "alpha = %.3g against b beta = %.3g.",
        some_samples(checkup, checkup->collapsed, inquiry->stage->samples_done).text,
        100 * checkup->majority, model->alpha, model->b * beta);
}

static bool find_disorder(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const Checkup *checkup = inquiry->checkup;
    if (2 * checkup->disordered <= checkup->count) {
        return false;
    }
    TEXT_FORMAT(diagnosis->advice, "Raise --beta until the samples take sides.");
    return inquiry_conclude(
        diagnosis, SIDES_WRONG_PHASE,
        "The chains are too hot to take sides: at beta = %.3g, %s little more than coin "
        "tosses.",
        inquiry->stage->beta,
        some_samples(checkup, checkup->disordered, inquiry->stage->samples_done).text);
}

static const Votes *votes_of(const Inquiry *inquiry)
{
    return inquiry->checkup ? &inquiry->stage->samples : inquiry->problem->votes;
}

// Its inner product with the truth, as a share of those present: from -1 to 1.
static double overlap_with_truth(const Inquiry *inquiry, size_t poll)
{
    const Votes *votes = votes_of(inquiry);
    const Overlap overlap = ballot_overlap(votes_poll(votes, poll), inquiry->sides, votes->n);
    return ((double)overlap.same - (double)overlap.different) /
           fmax(1, (double)(overlap.same + overlap.different));
}

// How many would be misplaced if the truth aligned the samples, with a tie as half.
static double misplaced_if_aligned(const Inquiry *inquiry, bool settled_only)
{
    const Votes *votes = votes_of(inquiry);
    const size_t count = settled_only ? inquiry->checkup->count : inquiry->stage->samples_done;
    memset(inquiry->tally, 0, votes->n * sizeof *inquiry->tally);
    for (size_t poll = 0; poll < count; poll++) {
        if (!settled_only || !inquiry->checkup->is_unsettled[poll]) {
            const int sign = overlap_with_truth(inquiry, poll) < 0 ? -1 : 1;
            for (size_t v = 0; v < votes->n; v++) {
                inquiry->tally[v] += sign * votes_poll(votes, poll)[v];
            }
        }
    }
    double misplaced = 0;
    for (size_t v = 0; v < votes->n; v++) {
        if (inquiry->truth->sides[v] != 0 && inquiry->tally[v] * inquiry->sides[v] <= 0) {
            misplaced += inquiry->tally[v] == 0 ? 0.5 : 1;
        }
    }
    return misplaced;
}

static bool report_unsettled(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const Checkup *checkup = inquiry->checkup;
    const uint64_t sweeps = sampler_sweeps(inquiry->problem);
    const bool drifting = checkup->unsettled == checkup->count;
    TEXT_FORMAT(diagnosis->advice, "Try --sweeps %" PRIu64 "%s.", sweeps < 10 ? 40 : 4 * sweeps,
                drifting ? "" : "; if chains still stick, lower --beta or raise --alpha");
    return inquiry_conclude(
        diagnosis, SIDES_NOT_MIXED,
        "The chains %s after %" PRIu64 " sweep%s: %s about %.0f above the energy at which "
        "a longer chain settles, give or take %.0f.",
        drifting ? "are still drifting" : "disagree", sweeps, text_plural(sweeps),
        some_samples(checkup, checkup->unsettled, inquiry->stage->samples_done).text,
        checkup->excess, ceil(checkup->spread));
}

bool faults_find_misalignment(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const Votes *votes = votes_of(inquiry);
    const Stage *stage = inquiry->stage;
    const size_t count = stage->samples_done;
    size_t facing[2] = {0};
    double best = 0;
    for (size_t poll = 0; poll < count && stage->alignment; poll++) {
        const int8_t sign = ballot_sign(votes, poll);
        if (stage->alignment[poll] == -sign) {
            return false; // the first was not the reference
        }
        const double overlap = overlap_with_truth(inquiry, poll);
        facing[sign * overlap > 0]++;
        best = fmax(best, fabs(overlap));
    }
    const size_t backwards = facing[0] < facing[1] ? facing[0] : facing[1];
    const double first = backwards ? fabs(overlap_with_truth(inquiry, 0)) : 1;
    const double remaining = 2 * first < best ? misplaced_if_aligned(inquiry, false) : INFINITY;
    if (2 * remaining > (double)diagnosis->count) {
        return false;
    }
    const char *noun = inquiry->checkup ? "sample" : "poll";
    TEXT_FORMAT(
        diagnosis->advice, "%s",
        inquiry->checkup
            ? "Try another --seed, or more --sweeps and a higher --alpha so no chain sticks."
            : "Use --algo revote, which needs no reference.");
    return inquiry_conclude(
        diagnosis, SIDES_MISALIGNED,
        "The first %s was a bad reference: it matches the truth on only %.0f%%, and left "
        "%zu of the %zu %ss facing the wrong way; aligned well, they misplace %.0f, not %zu.",
        noun, 50 + 50 * first, backwards, count, noun, ceil(remaining), diagnosis->count);
}

// The vote of endless samples, for one vertex. Its mean spin given its neighbours in each sample
// is a far steadier estimate of that than its own spins are.
static double long_run_lean(const Inquiry *inquiry, Vertex v, const int8_t *signs,
                            const double *sums, double mean_weight)
{
    const Problem *problem = inquiry->problem;
    const Law law = chain_law(problem, UPDATE_GIBBS, inquiry->stage->beta);
    const Row row = neighbours_of(problem->graph, v);
    double lean = 0;
    for (size_t sample = 0; sample < inquiry->checkup->count; sample++) {
        const int8_t *spins = votes_poll(&inquiry->stage->samples, sample);
        double pull = 0;
        for (size_t i = 0; i < row.count; i++) {
            pull += row.values[i] / mean_weight * spins[row.columns[i]];
        }
        lean +=
            signs[sample] * tanh(law.coupling * pull - law.repulsion * (sums[sample] - spins[v]));
    }
    return lean * inquiry->sides[v];
}

bool faults_find_bad_luck(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const Problem *problem = inquiry->problem;
    const Votes *samples = &inquiry->stage->samples;
    int8_t signs[CHECKUP_SAMPLES] = {0};
    double sums[CHECKUP_SAMPLES] = {0};
    for (size_t i = 0; i < inquiry->checkup->count; i++) {
        signs[i] = ballot_sign(samples, i);
        sums[i] = ballot_sum(votes_poll(samples, i), problem->n);
    }
    size_t unlucky = 0;
    size_t unexplained = 0;
    for (size_t i = 0; i < diagnosis->count; i++) {
        const Standing *standing = &diagnosis->vertices[i];
        const bool outvoted = standing->votes_for <= standing->votes_against &&
                              long_run_lean(inquiry, standing->vertex, signs, sums,
                                            diagnosis->survey.mean_weight) > 0;
        unlucky += outvoted;
        unexplained += !outvoted && !standing_is_across(standing);
    }
    if (unlucky == 0 || unlucky < unexplained) {
        return false;
    }
    Sibm model = problem->sibm;
    model.beta = inquiry->stage->beta;
    const size_t m = inquiry->stage->samples_done;
    const double m_star = problem->kind == PROBLEM_SIBM ? sibm_theory(&model).m_star : NAN;
    TEXT_FORMAT(diagnosis->advice, "Try -m %.0f, or a higher --beta",
                fmin(LIMIT_SAMPLES, fmax(2 * (double)m + 1, m_star + 2)));
    TEXT_APPEND(diagnosis->advice, isfinite(m_star) ? "; as n grows, m* = %.0f is enough." : ".",
                m_star);
    return inquiry_conclude(
        diagnosis, SIDES_TOO_FEW_SAMPLES,
        "%zu sample%s too few at beta = %.3g: the field favours the true side of %s, which "
        "lost the vote by chance.",
        m, m == 1 ? " is" : "s are", model.beta, inquiry_some(diagnosis, unlucky).text);
}

bool faults_find_in_samples(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const Stage *stage = inquiry->stage;
    if (inquiry->problem->kind != PROBLEM_VOTES && stage->samples.m > 0 && !inquiry->checkup) {
        TEXT_FORMAT(diagnosis->advice, "Let the run go on.");
        return inquiry_conclude(
            diagnosis, SIDES_NOT_MIXED,
            "The first chain is still running, after %" PRIu64 " of its %" PRIu64 " sweeps.",
            stage->moves / inquiry->problem->n, sampler_sweeps(inquiry->problem));
    }
    return inquiry->checkup && (find_collapse(diagnosis, inquiry) ||
                                (2 * inquiry->checkup->unsettled > inquiry->checkup->count &&
                                 report_unsettled(diagnosis, inquiry)) ||
                                find_disorder(diagnosis, inquiry));
}

bool faults_find_stray_chains(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    const bool to_blame = inquiry->checkup->unsettled > 0 &&
                          2 * misplaced_if_aligned(inquiry, true) <= (double)diagnosis->count;
    return to_blame && report_unsettled(diagnosis, inquiry);
}
