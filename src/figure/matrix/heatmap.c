#include "figure/matrix/heatmap.h"

#include <gsl/gsl_sort_float.h>

// Polls that the side +1 favours come first, so that the sides show as four blocks.
static void sort_polls(Heatmap *heatmap, const Votes *votes, const Answer *answer, Pool *pool)
{
    enum { MOST_READ = 1 << 20 };
    float *leans = POOL_ARRAY(pool, votes->m, float);
    size_t *ranking = POOL_ARRAY(pool, votes->m, size_t);
    Vertex *order = POOL_ARRAY(pool, votes->m, Vertex);
    Vertex *place = POOL_ARRAY(pool, votes->m, Vertex);
    if (pool->failed) {
        return;
    }
    for (size_t poll = 0; poll < votes->m; poll++) {
        int lean = 0;
        for (size_t v = 0; v < votes->n; v += 1 + votes->n * votes->m / MOST_READ) {
            lean += answer->sides[v] * votes_poll(votes, poll)[v];
        }
        leans[poll] = (float)poll / (float)votes->m - (float)lean;
    }
    gsl_sort_float_index(ranking, leans, 1, votes->m);
    for (size_t i = 0; i < votes->m; i++) {
        order[i] = (Vertex)ranking[i];
        place[ranking[i]] = (Vertex)i;
    }
    heatmap->column_order = order;
    heatmap->column_place = place;
}

bool heatmap_make(Heatmap *heatmap, const Subject *subject, bool reordered, Pool *pool)
{
    const Instance *instance = subject->snapshot->instance;
    const Answer *answer = &subject->snapshot->stage.answer;
    const char *sorted = answer->kind == ANSWER_LABELS ? "Sorted by side" : "Reordered";
    *heatmap = (Heatmap){
        .subject = subject,
        .heading = reordered ? sorted : "Observed",
        .matrix.window = viewpoint_window(&subject->viewpoint, instance),
        .reordered = reordered,
        .column_order = answer->order,
        .column_place = answer->position,
    };
    Matrix *matrix = &heatmap->matrix;
    if (instance->problem.votes) {
        matrix->votes = instance->problem.votes;
        sort_polls(heatmap, matrix->votes, answer, pool);
    } else {
        matrix->weights = &instance->observed;
    }
    if (reordered) {
        matrix->row_order = answer->order;
        matrix->row_place = answer->position;
        matrix->column_order = heatmap->column_order;
        matrix->column_place = heatmap->column_place;
    }
    return !pool->failed;
}

bool heatmap_cursor(const Heatmap *heatmap, size_t *row, size_t *column)
{
    const Viewpoint *viewpoint = &heatmap->subject->viewpoint;
    const Snapshot *snapshot = heatmap->subject->snapshot;
    const Window whole = viewpoint_whole(snapshot->instance);
    *row = viewpoint->cursor_row;
    *column = viewpoint->cursor_column;
    if (!viewpoint->has_cursor || *row >= whole.rows || *column >= whole.columns) {
        return false;
    }
    if (!heatmap->reordered) {
        *row = snapshot->stage.answer.order[*row];
        *column = heatmap->column_order[*column];
    }
    return true;
}
