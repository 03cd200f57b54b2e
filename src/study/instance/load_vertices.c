// The vertices of a file: which of them take part, and in what order they are numbered.
#include "study/instance/loading.h"

static bool has_data(const WeightsFile *file, MetricKind metric, Vertex v)
{
    if (file->table.rows) {
        return metric_row_has_data(metric, &file->table, v);
    }
    const Row row = weights_row(&file->weights, v);
    for (size_t i = 0; i < row.count; i++) {
        if (row.values[i] != 0 && !isnan(row.values[i])) {
            return true;
        }
    }
    return false;
}

// Lists the vertices with data, then the others, and returns how many have data.
static size_t sort_by_data(const WeightsFile *file, MetricKind metric, Vertex *vertices)
{
    size_t count = 0;
    for (Vertex v = 0; v < file->names.count; v++) {
        if (has_data(file, metric, v)) {
            vertices[count++] = v;
        }
    }
    size_t next = 0;
    size_t empty = count;
    for (Vertex v = 0; v < file->names.count; v++) {
        if (next < count && vertices[next] == v) {
            next++;
        } else {
            vertices[empty++] = v;
        }
    }
    return count;
}

static void note_aside(const Loading *loading)
{
    const Names *aside = &loading->instance->aside;
    char list[400] = "";
    for (Vertex v = 0; v < aside->count && v < 4; v++) {
        TEXT_APPEND(list, "%s%s", v ? ", " : "", v < 3 ? names_at(aside, v) : "...");
    }
    if (aside->count > 0) {
        loading_note(loading, NOTE_WARNING, "%zu %s no data, and %s last in the order: %s",
                     aside->count, aside->count == 1 ? "vertex has" : "vertices have",
                     aside->count == 1 ? "comes" : "come", list);
    }
}

static bool select_weights(const Loading *loading, WeightsFile *file, const Vertex *chosen,
                           size_t count)
{
    Instance *instance = loading->instance;
    const size_t n = file->weights.n;
    instance->converted = file->converted;
    instance->far = file->far;
    instance->diagonal = file->diagonal ? POOL_ARRAY(&instance->pool, n, float) : NULL;
    for (size_t v = 0; instance->diagonal && v < n; v++) {
        instance->diagonal[v] = file->diagonal[chosen[v]];
    }
    if (count == n && !loading->settings->shuffle) {
        instance->observed = file->weights;
        return true;
    }
    const bool ok = weights_select(&file->weights, chosen, count, &instance->pool,
                                   &instance->observed, loading->error);
    weights_release(&file->weights, &instance->pool);
    return ok;
}

static void select_names(Instance *instance, WeightsFile *file, const Vertex *chosen, size_t count)
{
    Pool *pool = &instance->pool;
    instance->names = (Names){0};
    names_select(&file->names, chosen, count, pool, &instance->names);
    names_select(&file->names, chosen + count, file->names.count - count, pool, &instance->aside);
    instance->groups.labels =
        file->groups.labels ? POOL_ARRAY(pool, file->names.count, Label) : NULL;
    for (size_t v = 0; instance->groups.labels && v < file->names.count; v++) {
        instance->groups.labels[v] = file->groups.labels[chosen[v]];
    }
}

static bool renumber(const Loading *loading, WeightsFile *file, bool set_aside, Pool *scratch)
{
    Instance *instance = loading->instance;
    const size_t n = file->names.count;
    Answer kept;
    if (!answer_make(&kept, scratch, ANSWER_ORDER, n)) {
        return error_out_of_memory(loading->error);
    }
    size_t count = set_aside ? sort_by_data(file, instance->table.metric.kind, kept.order) : n;
    count = count ? count : n;
    Answer scramble = {0};
    if ((loading->settings->shuffle &&
         !loading_scramble(loading, kept.order, count, scratch, &scramble)) ||
        !(file->table.rows ? load_table(loading, file, kept.order, count, scratch)
                           : select_weights(loading, file, kept.order, count))) {
        return false;
    }
    instance->names = file->names;
    instance->groups = file->groups;
    if (count < n || scramble.n) {
        select_names(instance, file, kept.order, count);
    }
    if (scramble.n && instance_hides_order(instance) &&
        answer_make(&instance->truth, &instance->pool, ANSWER_ORDER, count)) {
        answer_set_order(&instance->truth, scramble.position);
    }
    note_aside(loading);
    return pool_ok(&instance->pool, loading->error);
}

bool load_vertices(const Loading *loading, WeightsFile *file, bool set_aside)
{
    Instance *instance = loading->instance;
    if (file->table.rows && !metric_choose(&file->table, loading->settings->metric,
                                           &instance->table.metric, loading->error)) {
        return false;
    }
    if (!file->groups.labels && !groups_of_bins(&file->groups, &file->names, &instance->pool)) {
        return error_out_of_memory(loading->error);
    }
    Pool scratch = {0};
    const bool ok = renumber(loading, file, set_aside, &scratch);
    pool_free(&scratch);
    return ok;
}
