#include "ring/grow/weigh.h"

#include "ring/grow/search.h"
#include "ring/grow/verdict.h"

enum {
    WEIGHED_VERTICES = 200, // with fewer, the answer is simply the best score
    SAMPLES = 400,
    HERD_SAMPLES = 120, // a herd has used the time, and its variety does much of the work
    FEW_DOUBTS = 16,
};

static const double CLOSE_CALL = 4; // nats

bool weigh_is_possible(const Field *field)
{
    return field->is_law && field->terrace_count == 1 && field->n >= WEIGHED_VERTICES &&
           field->n > 8 * field->reach;
}

// A short search from `order`, on the order's own field, with a share of the effort.
static void search_again(Herd *herd, Strip *order, double effort)
{
    Vertex *found = herd->drafts[0].spare.at;
    const Answer start = {.order = order->at};
    const Tuning tuning = {
        .seed = herd->plan.seed, .effort = effort * herd->plan.effort, .start = &start};
    if (search_order(order->field, &tuning, NULL, herd->plan.progress, found) == ENDING_NO_MEMORY) {
        herd->failed = true;
    } else {
        strip_set_order(order, found);
    }
}

void weigh_by_score(Herd *herd, const Field *field, const Beliefs *beliefs)
{
    Draft *draft = &herd->drafts[0];
    Field decisive = *field;
    decisive.tolerance = CLOSE_CALL;
    herd->best.field = field;
    draft->strip.field = &decisive;
    if (herd->story) {
        herd->story->field = field;
        herd->story->counts_edges = false;
    }
    strip_copy(&draft->strip, &herd->best);
    polish_order(&draft->polisher, &draft->strip, NULL);
    draft->strip.field = field;
    if (beliefs_doubt(beliefs, field) < FEW_DOUBTS) {
        search_again(herd, &draft->strip, 0.3);
    }
    herd_offer(herd, &draft->strip);
}

void weigh_by_samples(Herd *herd, double budget)
{
    const Field *field = herd->plan.field;
    Draft *draft = &herd->drafts[0];
    const size_t others = herd->size > HERD_DRAFTS ? herd->size : 0;
    const double affordable = budget / (200 * (double)(field->n * field->reach));
    const double samples = fmin((others ? HERD_SAMPLES : SAMPLES) * herd->plan.effort, affordable);
    if (!weigh_is_possible(field) || samples < 50 || herd_has_failed(herd)) {
        return;
    }
    Verdict verdict;
    const Jury jury = {&herd->best, herd->members,      others, (size_t)samples, &draft->strip,
                       &draft->rng, herd->plan.progress};
    herd->failed |= !verdict_from_samples(&verdict, &herd->pool, &jury);
    if (!verdict.made) {
        return;
    }
    Strip judged = herd->best;
    double *across = draft->polisher.across;
    judged.field = &verdict.field;
    const double score = strip_measure(&herd->best, across);
    const double expected = strip_measure(&judged, across);
    if (others > 0) { // the members differ by more than polishing could bridge
        search_again(herd, &judged, 0.05);
    }
    polish_order(&draft->polisher, &judged, NULL);
    const double edges = (strip_measure(&judged, across) - expected) / verdict.field.stretch;
    if (edges > 0) {
        story_end_phase(herd->story);
        story_weigh(herd->story, judged.at, edges,
                    (score - strip_measure(&herd->best, across)) / field->stretch);
    }
}
