#include "study/explain/greedy_words.h"

#include <inttypes.h>

static const char *const cases[GREEDY_RULE_COUNT] = {
    [GREEDY_START] = "counting the start's neighbours",
    [GREEDY_ARRANGE] = "ordering the start's neighbours",
    [GREEDY_ONE] = "the case |U| = 1",
    [GREEDY_SEVERAL] = "the case |U| ≥ 2",
    [GREEDY_NONE] = "the case |U| = 0",
};

void diagnosis_append_blamed(const Diagnosis *diagnosis, char *text, size_t size)
{
    const Blame *blame = &diagnosis->blame;
    const EdgeChange *edges = &blame->edges;
    if (blame->past_line || edge_change_count(edges) == 0) {
        text_append(text, size, "%s",
                    blame->past_line ? "the truth is a line, and it looked past an end"
                                     : "of a change made by hand");
        return;
    }
    text_append(text, size, "the edge%s ",
                text_plural(edges->red_count ? edges->red_count : edges->blue_count));
    if (edges->red_count > 0) {
        diagnosis_append_edges(diagnosis, edges->red, edges->red_count, text, size);
        text_append(text, size, " %s missing%s", edges->red_count == 1 ? "is" : "are",
                    edges->blue_count ? ", and " : "");
    }
    if (edges->blue_count > 0) {
        diagnosis_append_edges(diagnosis, edges->blue, edges->blue_count, text, size);
        text_append(text, size, " %s spurious", edges->blue_count == 1 ? "is" : "are");
    }
}

static void say_event(Diagnosis *diagnosis, EventId id)
{
    static const char *const meanings[EVENT_COUNT] = {
        [EVENT_A] = "no wrong edge near the start",
        [EVENT_B] = "at most one wrong edge near any vertex",
        [EVENT_C] = "no spurious edge that spans k + 1 places",
    };
    const ProofEvent *event = &diagnosis->blame.events[id];
    char text[DIAGNOSIS_TEXT_BYTES];
    TEXT_FORMAT(text, "Event %c (%s) ", 'A' + id, meanings[id]);
    if (event->failures == 0) {
        lines_add(&diagnosis->evidence, "%sholds.", text);
        return;
    }
    TEXT_APPEND(text, "fails %s, ", event->to_blame ? "here" : "elsewhere");
    if (id == EVENT_B) {
        TEXT_APPEND(text, "around %s", diagnosis_name(diagnosis, event->where.u));
    } else {
        TEXT_APPEND(text, "at ");
        diagnosis_append_pair(diagnosis, event->where.u, event->where.v, text, sizeof text);
    }
    if (event->failures > 1) {
        TEXT_APPEND(text, " (%zu %s in all)", event->failures,
                    id == EVENT_B ? "vertices" : "edges");
    }
    lines_add(&diagnosis->evidence, "%s.", text);
}

void diagnosis_word_blame(Diagnosis *diagnosis)
{
    const Blame *blame = &diagnosis->blame;
    if (blame->mistake_step == 0) {
        return;
    }
    if (blame->stop_step == 0) {
        char cause[DIAGNOSIS_TEXT_BYTES] = "";
        diagnosis_append_blamed(diagnosis, cause, sizeof cause);
        lines_add(&diagnosis->evidence,
                  "Algorithm 1 went wrong unawares at step %" PRIu64 ", in %s, because %s.",
                  blame->mistake_step, cases[blame->mistake_rule], cause);
    }
    for (EventId id = 0; id < EVENT_COUNT; id++) {
        say_event(diagnosis, id);
    }
    const ProofEvent *events = blame->events;
    if (blame->near_finish && !events[EVENT_A].to_blame && !events[EVENT_B].to_blame) {
        lines_add(&diagnosis->evidence,
                  "With k + 1 or fewer vertices left, the case |U| = 0 can fail even where all "
                  "three events hold.");
    }
}

void diagnosis_word_stop(Diagnosis *diagnosis, const Stage *stage)
{
    const Blame *blame = &diagnosis->blame;
    if (blame->stop_step == 0) {
        TEXT_FORMAT(diagnosis->sentence, "%s", stage->reason);
        return;
    }
    TEXT_FORMAT(diagnosis->sentence, "Algorithm 1 stopped at step %" PRIu64 ", in %s",
                blame->stop_step, cases[blame->stop_rule]);
    if (blame->mistake_step > 0 && blame->mistake_step < blame->stop_step) {
        TEXT_APPEND(diagnosis->sentence, ", but the real mistake came at step %" PRIu64,
                    blame->mistake_step);
    }
    if (blame->mistake_step > 0) {
        TEXT_APPEND(diagnosis->sentence, ", because ");
        diagnosis_append_blamed(diagnosis, diagnosis->sentence, sizeof diagnosis->sentence);
    }
    TEXT_APPEND(diagnosis->sentence, ".");
    // With no edges to blame, the run's own reason is the cause.
    if (blame->mistake_step == 0) {
        TEXT_APPEND(diagnosis->sentence, " %s", stage->reason);
    } else {
        lines_add(&diagnosis->evidence, "%s", stage->reason);
    }
    diagnosis_word_blame(diagnosis);
    if (!diagnosis->truth) {
        lines_add(&diagnosis->advice,
                  "Use --algo grow, which weighs all the edges and never stops.");
    }
}
