#include "study/sweep/table.h"

#include <gsl/gsl_interp.h>
#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

SweepTable *sweep_make(Error *error)
{
    SweepTable *table = calloc(1, sizeof *table);
    if (!table) {
        error_out_of_memory(error);
    }
    return table;
}

void sweep_free(SweepTable *table)
{
    if (table) {
        pool_free(&table->pool);
        free(table);
    }
}

void sweep_axis_tidy(SweepAxis *axis)
{
    gsl_sort(axis->values, 1, axis->count);
    size_t kept = 0;
    for (size_t i = 0; i < axis->count; i++) {
        if (kept == 0 || axis->values[i] != axis->values[kept - 1]) {
            axis->values[kept++] = axis->values[i];
        }
    }
    axis->count = kept;
}

size_t sweep_axis_nearest(const SweepAxis *axis, double value)
{
    if (axis->count < 2) {
        return 0;
    }
    const size_t below = gsl_interp_bsearch(axis->values, value, 0, axis->count - 1);
    return below + (axis->values[below + 1] - value < value - axis->values[below]);
}

bool sweep_set_cell(const SweepTable *table, size_t cell, Settings *settings, Error *error)
{
    for (size_t axis = 0; axis < table->axis_count; axis++) {
        if (!settings_set_number(settings, table->axes[axis].option, sweep_value(table, cell, axis),
                                 error)) {
            return false;
        }
    }
    return true;
}
