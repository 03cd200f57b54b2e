#include "figure/matrix/heatmap.h"

#include <gsl/gsl_sort_float.h>

// Polls that the side +1 favours come first, so that the sides show as four blocks.
static const Vertex *sort_polls(const Votes *votes, const Answer *answer, Pool *pool)
{
    enum { MOST_READ = 1 << 20 };
    float *leans = POOL_ARRAY(pool, votes->m, float);
    size_t *ranking = POOL_ARRAY(pool, votes->m, size_t);
    Vertex *order = POOL_ARRAY(pool, votes->m, Vertex);
    if (pool->failed) {
        return NULL;
    }
    for (size_t poll = 0; poll < votes->m; poll++) {
        int lean = 0;
        for (size_t v = 0; v < votes->n; v += 1 + votes->n * votes->m / MOST_READ) {
            lean += label_side(answer_label(answer, (Vertex)v)) * votes_poll(votes, poll)[v];
        }
        leans[poll] = (float)poll / (float)votes->m - (float)lean;
    }
    gsl_sort_float_index(ranking, leans, 1, votes->m);
    for (size_t i = 0; i < votes->m; i++) {
        order[i] = (Vertex)ranking[i];
    }
    return order;
}

static void set_columns(Heatmap *heatmap, const Vertex *order, const Names *names, Pool *pool)
{
    Vertex *place = POOL_ARRAY(pool, names->count, Vertex);
    for (Vertex i = 0; order && place && i < names->count; i++) {
        place[order[i]] = i;
    }
    heatmap->column_order = order;
    heatmap->column_place = place;
    heatmap->column_names = names;
}

bool heatmap_make(Heatmap *heatmap, const Subject *subject, const Weights *weights, bool reordered,
                  Pool *pool)
{
    const Instance *instance = subject->snapshot->instance;
    const InstanceTable *table = instance_table(instance);
    const Answer *answer = &subject->snapshot->stage.answer;
    const char *sorted = answer->kind != ANSWER_LABELS ? "Reordered"
                         : answer->labels              ? "Sorted by group"
                                                       : "Sorted by side";
    *heatmap = (Heatmap){
        .subject = subject,
        .heading = reordered ? sorted : "Observed",
        .matrix.window = viewpoint_window(&subject->viewpoint, instance),
        .reordered = reordered,
        .column_order = answer->order,
        .column_place = answer->position,
        .column_names = &instance->names,
        .groups = instance->groups.labels ? &instance->groups : NULL,
    };
    Matrix *matrix = &heatmap->matrix;
    if (instance->problem.votes) {
        matrix->votes = instance->problem.votes;
        heatmap->note = "voters × polls";
        set_columns(heatmap, sort_polls(matrix->votes, answer, pool), &instance->polls, pool);
    } else if (table && !weights) {
        matrix->table = &table->scaled;
        set_columns(heatmap, table_column_order(table, answer, pool), &table->column_names, pool);
    } else {
        matrix->weights = weights ? weights : &instance->observed;
        matrix->window.column = table ? matrix->window.row : matrix->window.column;
        matrix->window.columns = matrix->window.rows;
    }
    if (reordered) {
        matrix->row_order = answer->order;
        matrix->row_place = answer->position;
        matrix->column_order = heatmap->column_order;
        matrix->column_place = heatmap->column_place;
    }
    return !pool->failed;
}

Box heatmap_cell(const Heatmap *heatmap, size_t row, size_t column)
{
    const Window window = heatmap->matrix.window;
    const double width = heatmap->image.width / (double)window.columns;
    const double height = heatmap->image.height / (double)window.rows;
    return (Box){heatmap->image.x + width * (double)(column - window.column),
                 heatmap->image.y + height * (double)(row - window.row), width, height};
}

bool heatmap_cursor(const Heatmap *heatmap, size_t *row, size_t *column)
{
    const Snapshot *snapshot = heatmap->subject->snapshot;
    if (!viewpoint_cursor(&heatmap->subject->viewpoint, snapshot->instance, row, column)) {
        return false;
    }
    // A table's cursor is in one of its columns, which the distances between its rows have not.
    *column = heatmap->matrix.weights && instance_table(snapshot->instance) ? *row : *column;
    if (!heatmap->reordered) {
        *row = snapshot->stage.answer.order[*row];
        *column = heatmap->column_order[*column];
    }
    return true;
}
