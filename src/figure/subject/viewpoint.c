#include "figure/subject/viewpoint.h"

#include <math.h>

static size_t from_zero(uint64_t place)
{
    return place ? place - 1 : 0;
}

Viewpoint viewpoint_from_settings(const Settings *settings)
{
    const uint64_t *block = settings->select.at;
    return (Viewpoint){
        .scale = settings->scale,
        .hide_truth = settings->hide_truth,
        .asking = settings->ask,
        .zoom_row = from_zero(settings->zoom.at[0]),
        .zoom_column = from_zero(settings->zoom.at[1]),
        .zoom_side = settings->zoom.at[2],
        .has_cursor = settings->cursor.at[0] > 0,
        .cursor_row = from_zero(settings->cursor.at[0]),
        .cursor_column = from_zero(settings->cursor.at[settings->cursor.at[1] ? 1 : 0]),
        .block_first = from_zero(block[0] < block[1] ? block[0] : block[1]),
        .block_length = block[0] ? places_along(block[0], block[1]) + 1 : 0,
        .defect = settings->defect,
    };
}

Window viewpoint_whole(const Instance *instance)
{
    const Problem *problem = &instance->problem;
    const size_t columns = instance_table(instance) ? instance->table.data.columns : problem->n;
    return (Window){.rows = problem->n, .columns = problem->votes ? problem->votes->m : columns};
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

Window viewpoint_window(const Viewpoint *viewpoint, const Instance *instance)
{
    const Window whole = viewpoint_whole(instance);
    const size_t rows = viewpoint->zoom_side;
    if (rows == 0 || rows >= whole.rows) {
        return whole;
    }
    size_t columns = (rows * whole.columns + whole.rows - 1) / whole.rows;
    // A table's few features stay in view.
    if (instance_table(instance) && !instance->table.data.picture && columns < 2 * rows) {
        columns = smaller(2 * rows, whole.columns);
    }
    return (Window){smaller(viewpoint->zoom_row, whole.rows - rows),
                    smaller(viewpoint->zoom_column, whole.columns - columns), rows, columns};
}

bool viewpoint_cursor(const Viewpoint *viewpoint, const Instance *instance, size_t *row,
                      size_t *column)
{
    const Window whole = viewpoint_whole(instance);
    *row = viewpoint->cursor_row;
    *column = instance_table(instance) ? smaller(viewpoint->cursor_column, whole.columns - 1)
                                       : viewpoint->cursor_column;
    return viewpoint->has_cursor && *row < whole.rows && *column < whole.columns;
}

const Answer *viewpoint_truth(const Viewpoint *viewpoint, const Instance *instance)
{
    return viewpoint->hide_truth ? NULL : instance_truth(instance);
}

Vertex viewpoint_vertex(const Viewpoint *viewpoint, const Snapshot *snapshot)
{
    const Answer *answer = &snapshot->stage.answer;
    return viewpoint->has_cursor && viewpoint->cursor_row < answer->n
               ? answer->order[viewpoint->cursor_row]
               : NO_VERTEX;
}

const Move *snapshot_live_move(const Snapshot *snapshot)
{
    return snapshot->has_move && snapshot->stage.status != RUN_DONE ? &snapshot->move : NULL;
}
