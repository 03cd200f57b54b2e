#include "study/explain/ring_words.h"

#include <ctype.h>
#include <gsl/gsl_sort_float.h>

#include "ring/structure/words.h"

#include "ring/model/theory.h"
#include "study/explain/cause_words.h"
#include "study/explain/greedy_words.h"

enum { CYCLE_NAMED = 8, LEAST_CONFIDENT = 3 };

static const char *shape_word(const Diagnosis *diagnosis)
{
    return shape_name(diagnosis->instance->problem.scoring.band.shape);
}

// Real data is scored without a law, and the thresholds need one.
static bool has_thresholds(const Diagnosis *diagnosis)
{
    return diagnosis->instance->ring.likelihood.family != FAMILY_EMPIRICAL;
}

static void say_thresholds(Diagnosis *diagnosis)
{
    const RingModel *model = &diagnosis->instance->ring;
    if (!has_thresholds(diagnosis)) {
        lines_add(&diagnosis->evidence,
                  "The paper's thresholds do not apply: these weights do not follow its model.");
        return;
    }
    const RingTheory theory = ring_theory(model);
    const double chance = 100 * ring_exact_chance(model);
    lines_add(
        &diagnosis->evidence,
        "%s to the asymptotic thresholds, where 1 is enough: %s for exact recovery, %s for almost "
        "exact. At this n the best-scoring order is exact in %s %.0f%% of instances.",
        diagnosis->instance->drawn ? "Margins" : "The file's model has these margins",
        diagnosis_amount(theory.exact_margin).text,
        diagnosis_amount(theory.almost_exact_margin).text,
        chance < 1    ? "under"
        : chance > 99 ? "over"
                      : "about",
        fmin(fmax(chance, 1), 99));
}

static void say_defects(Diagnosis *diagnosis)
{
    static const char *const nouns[][2] = {
        [DEFECT_SWAP] = {"swap", "swaps"},
        [DEFECT_REVERSAL] = {"reversal", "reversals"},
        [DEFECT_DISPLACED_VERTEX] = {"displaced vertex", "displaced vertices"},
        [DEFECT_MOVED_SEGMENT] = {"moved segment", "moved segments"},
        [DEFECT_OTHER] = {"of no simple kind", "of no simple kind"},
    };
    const Defects *defects = &diagnosis->defects;
    size_t counts[COUNT_OF(nouns)] = {0}, costly = 0, crowded = 0;
    for (size_t i = 0; i < defects->count; i++) {
        counts[defects->at[i].kind]++;
        costly += !defects->at[i].crowded && defects->at[i].score_change < 0;
        crowded += defects->at[i].crowded;
    }
    char text[DIAGNOSIS_TEXT_BYTES];
    TEXT_FORMAT(text, "%zu defect%s", defects->count, text_plural(defects->count));
    for (size_t kind = 0, listed = 0; kind < COUNT_OF(nouns); kind++) {
        if (counts[kind] > 0) {
            TEXT_APPEND(text, "%s %zu %s", listed++ ? "," : ":", counts[kind],
                        nouns[kind][counts[kind] > 1]);
        }
    }
    if (costly > 0 && costly < defects->count) {
        TEXT_APPEND(text, ". Undoing %zu of them would raise the score", costly);
    }
    if (crowded > 0) {
        TEXT_APPEND(text, ". %zu lie so close to another that each has only a share of the score",
                    crowded);
    }
    lines_add(&diagnosis->evidence, "%s.", text);
}

static void say_runs(Diagnosis *diagnosis)
{
    const Runs *runs = &diagnosis->runs;
    size_t skips = 0;
    for (size_t i = 0; i < runs->jump_count; i++) {
        skips += runs->jumps[i].distance <= diagnosis->instance->problem.scoring.band.k;
    }
    char text[DIAGNOSIS_TEXT_BYTES];
    TEXT_FORMAT(text,
                "The answer is %zu runs that are right in themselves, the longest of %zu "
                "%s, with %zu jump%s between them",
                runs->count, runs->longest, runs->longest == 1 ? "vertex" : "vertices",
                runs->jump_count, text_plural(runs->jump_count));
    if (skips > 0) {
        TEXT_APPEND(text, ". Of those, %zu only skip%s to another true neighbour", skips,
                    skips == 1 ? "s" : "");
    }
    lines_add(&diagnosis->evidence, "%s.", text);
}

static void word_wrong_order(Diagnosis *diagnosis, const Algorithm *algorithm)
{
    diagnosis_word_cause(diagnosis, algorithm);
    diagnosis_word_blame(diagnosis);
    (diagnosis->by_jumps ? say_runs : say_defects)(diagnosis);
    lines_add(&diagnosis->evidence,
              "A vertex stands %s places from its own on average (the mean shift), and the rank "
              "correlation with the truth is %.4f.",
              diagnosis_amount(diagnosis->alignment.mean_shift).text,
              floor(1e4 * diagnosis->alignment.rank_correlation) / 1e4);
    // The margins of a model that does not fit would mislead.
    if (diagnosis->verdict != VERDICT_WRONG_SCORE) {
        say_thresholds(diagnosis);
    }
}

static void say_cycle(Diagnosis *diagnosis)
{
    const Gap *gap = &diagnosis->gap;
    char text[DIAGNOSIS_TEXT_BYTES] = "";
    for (size_t i = 0; i < gap->cycle_length && i < CYCLE_NAMED; i++) {
        TEXT_APPEND(text, i ? ", " : " ");
        diagnosis_append_pair(diagnosis, gap->cycle[i], gap->cycle[(i + 1) % gap->cycle_length],
                              text, sizeof text);
        TEXT_APPEND(text, i % 2 ? " in" : " out");
    }
    lines_add(&diagnosis->evidence,
              "An alternating cycle of %zu edges trades planted ones for others:%s%s.",
              gap->cycle_length, text, gap->cycle_length > CYCLE_NAMED ? " and so on" : "");
}

static void word_gap(Diagnosis *diagnosis, const Algorithm *algorithm)
{
    const Gap *gap = &diagnosis->gap;
    char fault[128] = "each vertex has enough edges, but they fit no order";
    if (gap->fractional_count > 0) {
        TEXT_FORMAT(fault, "%zu of its edges %s fractional", gap->fractional_count,
                    gap->fractional_count == 1 ? "is" : "are");
        char edges[DIAGNOSIS_TEXT_BYTES] = "";
        diagnosis_append_edges(diagnosis, gap->fractional, gap->fractional_count, edges,
                               sizeof edges);
        lines_add(&diagnosis->evidence, "Fractional: %s.", edges);
    } else if (gap->too_few + gap->too_many > 0) {
        const size_t wrong = gap->too_few + gap->too_many;
        TEXT_FORMAT(fault, "%zu of its vertices %s too %s edges", wrong,
                    wrong == 1 ? "has" : "have",
                    !gap->too_many  ? "few"
                    : !gap->too_few ? "many"
                                    : "few or too many");
    } else if (gap->pieces > 1) {
        TEXT_FORMAT(fault, "it falls into %zu separate pieces", gap->pieces);
    }
    TEXT_FORMAT(diagnosis->sentence, "The estimate is no %s: %s.", shape_word(diagnosis), fault);
    if (diagnosis->truth) {
        const double change = diagnosis->score - diagnosis->truth_score;
        lines_add(&diagnosis->evidence,
                  "It misses %zu of %zu planted edges, has %zu spurious, and scores %s "
                  "%s the truth.",
                  diagnosis->missed, diagnosis->planted, diagnosis->spurious,
                  diagnosis_amount(change).text, change < 0 ? "below" : "above");
    }
    if (gap->cycle_length > 0) {
        say_cycle(diagnosis);
    }
    if (algorithm->goal != GOAL_LP || !has_thresholds(diagnosis)) {
        say_thresholds(diagnosis);
    } else {
        const RingTheory theory = ring_theory(&diagnosis->instance->ring);
        lines_add(&diagnosis->evidence,
                  "Margins for exact recovery as n grows, where 1 is enough: %s for the "
                  "2k-factor relaxations, %s for the best-scoring order.",
                  diagnosis_amount(theory.lp_margin).text,
                  diagnosis_amount(theory.exact_margin).text);
    }
    if (!diagnosis->truth) {
        lines_add(&diagnosis->advice, "Use --algo grow, which always gives an order.");
    }
}

static void say_confidence(Diagnosis *diagnosis)
{
    const float *confidence = diagnosis->joins.confidence;
    const size_t n = diagnosis->answer.n, count = n < LEAST_CONFIDENT ? n : LEAST_CONFIDENT;
    size_t sure = 0, least[LEAST_CONFIDENT];
    for (Vertex v = 0; v < n; v++) {
        sure += confidence[v] >= 0.95F;
    }
    gsl_sort_float_smallest_index(least, count, confidence, 1, n);
    char text[DIAGNOSIS_TEXT_BYTES] = "";
    for (size_t i = 0; i < count && confidence[least[i]] < 0.95F; i++) {
        TEXT_APPEND(text, "%s %s (%.0f%%)",
                    i ? "," : "; least sure:", diagnosis_name(diagnosis, (Vertex)least[i]),
                    100 * confidence[least[i]]);
    }
    lines_add(&diagnosis->evidence,
              "Given the others, %zu of %zu vertices are at least 95%% sure of their places%s.",
              sure, n, text);
}

// The breaks of the answer itself, which an edit or another algorithm may have set otherwise.
static void say_pieces(Diagnosis *diagnosis)
{
    enum { NAMED = 4 };
    const Answer *answer = &diagnosis->answer;
    char text[DIAGNOSIS_TEXT_BYTES];
    structure_describe(&diagnosis->instance->structure, text, sizeof text);
    if (*text) {
        *text = (char)toupper(*text);
        lines_add(&diagnosis->evidence, "%s.", text);
    }
    size_t breaks = 0;
    *text = '\0';
    for (size_t place = 0; place + 1 < answer->n; place++) {
        if (!answer->linked[place] && answer_is_placed(answer, place) &&
            answer_is_placed(answer, place + 1) && breaks++ < NAMED) {
            TEXT_APPEND(text, "%s%s", *text ? ", " : "",
                        diagnosis_name(diagnosis, answer->order[place]));
        }
    }
    if (breaks > NAMED) {
        TEXT_APPEND(text, " and %zu more", breaks - NAMED);
    }
    if (breaks > 0) {
        lines_add(&diagnosis->evidence,
                  "The order breaks after %s. The weak joins lie inside the pieces.", text);
    }
}

static void word_no_truth(Diagnosis *diagnosis)
{
    const Joins *joins = &diagnosis->joins;
    if (diagnosis->noise) {
        TEXT_FORMAT(diagnosis->sentence, "This order shows no band beyond what pure noise would "
                                         "give, so nothing has been recovered.");
        return;
    }
    size_t breaks = 0, changes = 0;
    for (size_t i = 0; i < joins->count; i++) {
        const Rival rival = joins->weak[i].rival;
        breaks += rival.margin < 0 && rival.kind == RIVAL_CUT;
        changes += rival.margin < 0 && rival.kind != RIVAL_CUT;
    }
    TEXT_FORMAT(diagnosis->sentence,
                "There is no truth to compare with, but the weights hold a band beyond noise");
    if (breaks + changes > 0) {
        TEXT_APPEND(diagnosis->sentence, "; at %s%zu place%s an alternative scores better.",
                    breaks + changes == WEAK_JOINS ? "least " : "", breaks + changes,
                    text_plural(breaks + changes));
    } else {
        TEXT_APPEND(diagnosis->sentence, ", and no alternative that was tried scores better.");
    }
    say_pieces(diagnosis);
    if (breaks > 0) {
        lines_add(&diagnosis->evidence,
                  "%zu join%s look%s more like noise than band under the score, so the order may "
                  "be wrong there.",
                  breaks, text_plural(breaks), breaks == 1 ? "s" : "");
    }
    say_confidence(diagnosis);
}

void diagnosis_word_verdict(Diagnosis *diagnosis, const Snapshot *snapshot)
{
    if (diagnosis->noise && diagnosis->verdict != VERDICT_NO_TRUTH) {
        lines_add(&diagnosis->evidence,
                  "The answer shows no band beyond what pure noise would give.");
    }
    switch (diagnosis->verdict) {
    case VERDICT_EXACT:
        TEXT_FORMAT(diagnosis->sentence, "The answer has all %zu planted edges and no others.",
                    diagnosis->planted);
        say_thresholds(diagnosis);
        break;
    case VERDICT_INFORMATION_LIMIT:
    case VERDICT_SEARCH_FAILURE:
    case VERDICT_WRONG_SCORE:
        word_wrong_order(diagnosis, snapshot->algorithm);
        break;
    case VERDICT_RULE_STOP:
        diagnosis_word_stop(diagnosis, &snapshot->stage);
        break;
    case VERDICT_RELAXATION_GAP:
        word_gap(diagnosis, snapshot->algorithm);
        break;
    case VERDICT_NO_TRUTH:
        word_no_truth(diagnosis);
        break;
    default:
        break;
    }
    diagnosis_word_remedies(diagnosis);
}
