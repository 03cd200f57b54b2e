// Words for the cell under the cursor.
#include <string.h>

#include "figure/matrix/heatmap.h"
#include "io/write/writer.h"

static void describe_pair(const Subject *subject, Vertex u, Vertex v, char *text, size_t size)
{
    const Instance *instance = subject->snapshot->instance;
    const Stage *stage = &subject->snapshot->stage;
    const Answer *truth = viewpoint_truth(&subject->viewpoint, instance);
    const float weight = weights_at(&instance->observed, u, v);
    if (isnan(weight)) {
        text_append(text, size, "missing");
    } else if (instance->converted && weight == 0 && !instance->observed.dense) {
        text_append(text, size, "farther than any listed pair");
    } else if (instance->converted) {
        text_append(text, size, "distance %.4g", writer_distance(instance->far, weight));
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
    } else if (truth && truth->kind == ANSWER_LABELS && answer_label(truth, u) &&
               answer_label(truth, v)) {
        const char *together = truth->labels ? ", truly in one group" : ", truly on one side";
        text_append(text, size, "%s",
                    answer_label(truth, u) == answer_label(truth, v) ? together : ", truly across");
    }
}

static void describe_vertex(const Subject *subject, Vertex u, char *text, size_t size)
{
    const Snapshot *snapshot = subject->snapshot;
    const Answer *answer = &snapshot->stage.answer;
    const Answer *truth = viewpoint_truth(&subject->viewpoint, snapshot->instance);
    if (answer->kind == ANSWER_LABELS) {
        const Label label = answer_label(answer, u);
        if (label && answer->labels) {
            text_append(text, size, "group %u", label);
        } else {
            text_append(text, size, "%s", label == 1 ? "side +1" : label ? "side -1" : "undecided");
        }
        const Belief *belief = snapshot->stage.beliefs ? &snapshot->stage.beliefs[u] : NULL;
        if (belief && belief->group == label && !isnan(belief->chance)) {
            text_append(text, size, ", belief %.0f%%", 100 * belief->chance);
        }
        if (truth && label && answer_label(truth, u) &&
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

static void describe_value(const InstanceTable *table, Vertex row, Vertex column, char *text,
                           size_t size)
{
    const float *cell = data_table_cell(&table->data, row, column);
    if (isnan(*cell)) {
        text_append(text, size, "missing, ");
    } else if (table->data.codes.count > 0) {
        text_append(text, size, "%s, ", names_at(&table->data.codes, (Vertex)*cell));
    } else if (table->data.channels > 1) {
        text_append(text, size, "red %g, green %g, blue %g, ", cell[0], cell[1], cell[2]);
    } else {
        text_append(text, size, "%.7g, ", *cell);
    }
}

static void append_name(const Instance *instance, Vertex v, char *text, size_t size)
{
    const char *name = names_at(&instance->names, v);
    const char *group = groups_name_of(&instance->groups, v);
    // A bin's name starts with its chromosome.
    const bool adds = group && strncmp(name, group, strlen(group)) != 0;
    text_append(text, size, adds ? "%s (%s)" : "%s%s", name, adds ? group : "");
}

static void describe_cell(const Heatmap *heatmap, Vertex u, Vertex v, char *text, size_t size)
{
    const Instance *instance = heatmap_instance(heatmap);
    const char *column = names_at(heatmap->column_names, v);
    append_name(instance, u, text, size);
    if (heatmap->matrix.votes) {
        const int vote = votes_poll(heatmap->matrix.votes, v)[u];
        text_append(text, size, " on %s: %s, ", column,
                    vote > 0   ? "yes"
                    : vote < 0 ? "no"
                               : "absent");
    } else if (heatmap->matrix.table) {
        text_append(text, size, ", %s: ", column);
        describe_value(&instance->table, u, v, text, size);
    } else if (u == v) {
        text_append(text, size, ": ");
    } else {
        text_append(text, size, ", ");
        append_name(instance, v, text, size);
        text_append(text, size, ": ");
        describe_pair(heatmap->subject, u, v, text, size);
        return;
    }
    describe_vertex(heatmap->subject, u, text, size);
}

void figure_readout(const Subject *subject, char *text, size_t size)
{
    Pool pool = {0};
    Heatmap heatmap;
    size_t u;
    size_t v;
    text_format(text, size, "%s", "");
    if (subject->snapshot && subject->viewpoint.has_cursor &&
        heatmap_make(&heatmap, subject, NULL, false, &pool) && heatmap_cursor(&heatmap, &u, &v)) {
        describe_cell(&heatmap, (Vertex)u, (Vertex)v, text, size);
        text_make_printable(text);
    }
    pool_free(&pool);
}
