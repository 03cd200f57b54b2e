// From a table to the weights between its rows, and to the order of its columns.
#include "ring/grow/grow.h"
#include "study/instance/loading.h"
#include "table/similarity.h"

static bool shuffle_columns(const Loading *loading, WeightsFile *file, Pool *scratch,
                            Answer *columns)
{
    InstanceTable *table = &loading->instance->table;
    if (!answer_make(columns, scratch, ANSWER_ORDER, file->table.columns)) {
        return false;
    }
    if (loading->settings->shuffle) {
        Rng rng = rng_make(loading->settings->seed, STREAM_SHUFFLE, 1);
        answer_shuffle(columns, &rng);
    }
    return names_select(&file->column_names, columns->order, columns->n, &loading->instance->pool,
                        &table->column_names);
}

// The columns are solved as the rows are, in the transposed table.
static bool order_columns(const Loading *loading, Pool *scratch)
{
    InstanceTable *table = &loading->instance->table;
    const Shape line = SHAPE_LINE;
    const FitHints hints = {.shape = table->data.picture ? &line : NULL,
                            .seed = loading->settings->seed,
                            .effort = loading->settings->effort};
    DataTable transposed;
    Similarity similarity;
    Fit fit;
    if (!data_table_transpose(&table->scaled, scratch, &transposed)) {
        return error_out_of_memory(loading->error);
    }
    if (!similarity_of_rows(&transposed, table->metric.kind, hints.seed, scratch, &similarity,
                            loading->progress, loading->error) ||
        !fit_ring(&similarity.weights, &hints, scratch, &fit, loading->progress, loading->error)) {
        return false;
    }
    Answer columns;
    if (!answer_make(&columns, &loading->instance->pool, ANSWER_ORDER, transposed.rows)) {
        return error_out_of_memory(loading->error);
    }
    table->column_order = columns.order;
    answer_set_order(&columns, fit.order.order);
    return !fit.law || grow_order(&fit.scoring, &(Tuning){.seed = hints.seed, .effort = 1},
                                  &columns, loading->progress, loading->error);
}

static void note_metric(const Loading *loading)
{
    const Instance *instance = loading->instance;
    char text[400];
    metric_describe(&instance->table.metric, text, sizeof text);
    if (!instance->observed.dense) {
        TEXT_APPEND(text, "; kept each row's %d nearest", SIMILARITY_NEIGHBOURS);
    }
    loading_note(loading, NOTE_PLAIN, "compared the rows by %s", text);
}

bool load_table(const Loading *loading, WeightsFile *file, const Vertex *rows, size_t count,
                Pool *scratch)
{
    Instance *instance = loading->instance;
    InstanceTable *table = &instance->table;
    if (loading->settings->llr) {
        return error_set(loading->error,
                         "this is a table of objects by features, so --llr does not apply");
    }
    Answer columns;
    if (!shuffle_columns(loading, file, scratch, &columns) ||
        !data_table_select(&file->table, rows, columns.order, &instance->pool, &table->data)) {
        return error_out_of_memory(loading->error);
    }
    pool_release(&instance->pool, file->table.values);
    DataTable kept = table->data;
    kept.rows = count;
    if (!metric_scale(table->metric.scaling, &kept, &instance->pool, &table->scaled)) {
        return error_out_of_memory(loading->error);
    }
    Similarity similarity;
    if (!similarity_of_rows(&table->scaled, table->metric.kind, loading->settings->seed,
                            &instance->pool, &similarity, loading->progress, loading->error)) {
        return false;
    }
    instance->observed = similarity.weights;
    instance->converted = similarity.converted;
    instance->far = similarity.far;
    note_metric(loading);
    return metric_ignores_zeros(table->metric.kind) || order_columns(loading, scratch);
}
