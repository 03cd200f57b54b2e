#include "study/explain/cause_words.h"

#include <inttypes.h>

static const char *why_short(const Algorithm *algorithm)
{
    return algorithm->aim == AIM_SAMPLE       ? ": it is a sample, not the best order"
           : algorithm->aim == AIM_HIGH_SCORE ? ", so the search fell short"
                                              : ", so a better order was there to be found";
}

// For an answer that the truth does not outscore.
static const char *conclusion(const Attribution *attribution, bool tied)
{
    switch (attribution->cause) {
    case CAUSE_SEARCH:
        return "That does not put the data at fault: another search misses far fewer.";
    case CAUSE_SCORE:
        if (attribution->unavoidable == attribution->missed) {
            return "Under a score fitted to the truth it loses, but the best orders under that "
                   "score "
                   "are no nearer the truth.";
        }
        return attribution->truth_lead > 0
                   ? "Under a score fitted to the truth it loses, so the score is at fault."
                   : "A search under another score misses far fewer, so the score is at fault.";
    default:
        return tied ? "The weights cannot tell the two apart, so only luck could."
               : attribution->own_score
                   ? "The score is the model's own, so the noise is at fault."
                   : "It wins under a score fitted to the truth too, so the data is at fault.";
    }
}

static void say_split(Diagnosis *diagnosis)
{
    const Attribution *attribution = &diagnosis->attribution;
    const size_t drift = attribution->from_truth.missed, lost = attribution->unavoidable;
    if (!attribution->from_truth.known) {
        return;
    }
    char text[DIAGNOSIS_TEXT_BYTES];
    TEXT_FORMAT(text, "A search started at the truth%s ",
                attribution->own_score ? "" : ", with a score fitted to it,");
    if (drift == 0) {
        TEXT_APPEND(text, "stays there");
    } else {
        TEXT_APPEND(text, "ends up missing %zu", drift);
    }
    if (lost > drift) {
        TEXT_APPEND(text, ", with no better score than the answer's");
    } else if (lost < drift && lost < diagnosis->missed) {
        TEXT_APPEND(text, ", and the best search tried misses %zu", lost);
    }
    if (lost == 0) {
        TEXT_APPEND(text, ", so none of the error had to be.");
    } else if (lost == diagnosis->missed) {
        TEXT_APPEND(text, ". So any method should expect to miss about as many as this one.");
    } else {
        TEXT_APPEND(text, ". So any method would miss about %zu or more, and this one added %zu.",
                    lost, diagnosis->missed - lost);
    }
    lines_add(&diagnosis->evidence, "%s", text);
    if (attribution->cause == CAUSE_SCORE && attribution->refitted.known) {
        lines_add(&diagnosis->evidence, "With that score, a search from nothing misses %zu.",
                  attribution->refitted.missed);
    }
}

void diagnosis_word_cause(Diagnosis *diagnosis, const Algorithm *algorithm)
{
    const double lead = diagnosis->score - diagnosis->truth_score;
    TEXT_FORMAT(diagnosis->sentence, "The answer misses %zu of %zu planted edges",
                diagnosis->missed, diagnosis->planted);
    if (lead < 0 && diagnosis->attribution.cause == CAUSE_DATA) {
        TEXT_APPEND(diagnosis->sentence,
                    " and scores %s below the truth. But a search started at the truth makes "
                    "mostly the same errors, so the noise is at fault.",
                    diagnosis_amount(lead).text);
    } else if (lead < 0) {
        TEXT_APPEND(diagnosis->sentence, " and scores %s below the truth%s.",
                    diagnosis_amount(lead).text, why_short(algorithm));
    } else if (lead == 0) {
        TEXT_APPEND(diagnosis->sentence, " yet ties with the truth. %s",
                    conclusion(&diagnosis->attribution, true));
    } else {
        TEXT_APPEND(diagnosis->sentence, " yet scores %s above the truth. %s",
                    diagnosis_amount(lead).text, conclusion(&diagnosis->attribution, false));
    }
    say_split(diagnosis);
}

static bool helps(const Diagnosis *diagnosis, const Remedy *remedy)
{
    return !remedy->tried ||
           (diagnosis->truth ? remedy->comparable_missed < diagnosis->attribution.missed
                             : remedy->score > diagnosis->score + 1e-9 * fabs(diagnosis->score));
}

static void say_remedy(Diagnosis *diagnosis, const Remedy *remedy)
{
    char result[128] = "it does not raise the score";
    if (remedy->stop_step > 0) {
        TEXT_FORMAT(result, "it stops at step %" PRIu64, remedy->stop_step);
    } else if (diagnosis->truth && remedy->missed == 0) {
        TEXT_FORMAT(result, "it is exact");
    } else if (diagnosis->truth) {
        TEXT_FORMAT(result, "it misses %zu of %zu", remedy->missed, remedy->total);
    } else if (helps(diagnosis, remedy)) {
        TEXT_FORMAT(result, "it raises the score by %s",
                    diagnosis_amount(remedy->score - diagnosis->score).text);
    }
    if (!remedy->tried) {
        lines_add(&diagnosis->advice, "%s. This was not tried here.", remedy->advice);
    } else if (helps(diagnosis, remedy)) {
        lines_add(&diagnosis->advice, "%s. Tried here, %s.", remedy->advice, result);
    } else {
        lines_add(&diagnosis->advice, "%s was tried, and is no help: %s.",
                  *remedy->options ? remedy->options : "Stating no model", result);
    }
}

void diagnosis_word_remedies(Diagnosis *diagnosis)
{
    const Attribution *attribution = &diagnosis->attribution;
    if (attribution->cause == CAUSE_DATA) {
        lines_add(&diagnosis->advice, "Get a stronger signal or more data: from this data, only "
                                      "luck gives an order much nearer the truth.");
    }
    // What helps comes first. Where the data is at fault, only what was tried is worth a line.
    for (int helpful = 1; helpful >= 0; helpful--) {
        for (size_t i = 0; i < attribution->remedy_count; i++) {
            const Remedy *remedy = &attribution->remedies[i];
            if (helps(diagnosis, remedy) == helpful &&
                (attribution->cause != CAUSE_DATA || (remedy->tried && i == 0))) {
                say_remedy(diagnosis, remedy);
            }
        }
    }
}
