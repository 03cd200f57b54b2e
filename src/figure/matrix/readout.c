// Words for the cell under the cursor.
#include "figure/matrix/heatmap.h"

static void describe_pair(const Subject *subject, Vertex u, Vertex v, char *text, size_t size)
{
    const Instance *instance = subject->snapshot->instance;
    const Stage *stage = &subject->snapshot->stage;
    const Answer *truth = viewpoint_truth(&subject->viewpoint, instance);
    const float weight = weights_at(&instance->observed, u, v);
    if (isnan(weight)) {
        text_append(text, size, "missing");
    } else {
        text_append(text, size, "weight %.4g", weight);
    }
    if (stage->confidence.n > 0) {
        text_append(text, size, ", an edge in %.0f%% of samples",
                    100 * weights_at(&stage->confidence, u, v));
    }
    const size_t k = instance->problem.scoring.band.k;
    if (stage->answer.kind == ANSWER_ORDER && answer_joins(&stage->answer, k, u, v)) {
        text_append(text, size, ", in the answer");
    }
    if (truth && truth->kind == ANSWER_ORDER) {
        text_append(text, size, answer_joins(truth, k, u, v) ? ", planted" : ", not planted");
    } else if (truth && truth->kind == ANSWER_LABELS && truth->sides[u] && truth->sides[v]) {
        text_append(text, size,
                    truth->sides[u] == truth->sides[v] ? ", truly on one side" : ", truly across");
    }
}

static void describe_vertex(const Subject *subject, Vertex u, char *text, size_t size)
{
    const Snapshot *snapshot = subject->snapshot;
    const Answer *answer = &snapshot->stage.answer;
    const Answer *truth = viewpoint_truth(&subject->viewpoint, snapshot->instance);
    if (answer->kind == ANSWER_LABELS) {
        const int side = answer->sides[u];
        text_append(text, size, "%s", side > 0 ? "side +1" : side < 0 ? "side -1" : "undecided");
        if (truth && side && answer_label(truth, u) &&
            answer_label(answer, u) != difference_due(&snapshot->difference, truth, u)) {
            text_append(text, size, ", misplaced");
        }
    } else {
        const bool placed =
            answer->kind != ANSWER_ORDER || answer_is_placed(answer, answer->position[u]);
        text_append(text, size, "row %u of %zu%s", answer->position[u] + 1, answer->n,
                    placed ? "" : ", not placed yet");
    }
}

void figure_readout(const Subject *subject, char *text, size_t size)
{
    Pool pool = {0};
    Heatmap heatmap;
    size_t u;
    size_t v;
    text_format(text, size, "%s", "");
    if (subject->snapshot && heatmap_make(&heatmap, subject, false, &pool) &&
        heatmap_cursor(&heatmap, &u, &v)) {
        const Instance *instance = subject->snapshot->instance;
        const char *name = names_at(&instance->names, (Vertex)u);
        if (heatmap.matrix.votes) {
            const int vote = votes_poll(heatmap.matrix.votes, v)[u];
            text_format(text, size, "%s on %s: %s, ", name, names_at(&instance->polls, (Vertex)v),
                        vote > 0   ? "yes"
                        : vote < 0 ? "no"
                                   : "absent");
            describe_vertex(subject, (Vertex)u, text, size);
        } else if (u == v) {
            text_format(text, size, "%s: ", name);
            describe_vertex(subject, (Vertex)u, text, size);
        } else {
            text_format(text, size, "%s, %s: ", name, names_at(&instance->names, (Vertex)v));
            describe_pair(subject, (Vertex)u, (Vertex)v, text, size);
        }
        text_make_printable(text);
    }
    pool_free(&pool);
}
