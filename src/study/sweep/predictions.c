#include "study/sweep/predictions.h"

#include "ising/model/theory.h"
#include "study/options/options.h"
#include "study/run/algorithms.h"

enum { SCAN_STEPS = 6, BISECTIONS = 10 };

bool sweep_model_make(SweepModel *swept, Pool *pool, const SweepTable *table, size_t series)
{
    *swept = (SweepModel){table, POOL_COPY(pool, table->series[series].settings, 1, Settings)};
    return swept->settings != NULL;
}

// False where there is no valid model. A count takes the nearest value that the sweep has.
static bool sweep_model_at(const SweepModel *swept, const double at[2], TheoryModel *model)
{
    for (size_t i = 0; i < swept->table->axis_count; i++) {
        const SweepAxis *axis = &swept->table->axes[i];
        if (axis->option == OPTION_COUNT) {
            return false;
        }
        const Option *option = &options[axis->option];
        const double value = option->type == TYPE_COUNT
                                 ? axis->values[sweep_axis_nearest(axis, at[i])]
                                 : fmin(option->high, fmax(option->low, at[i]));
        if (!settings_set_number(swept->settings, axis->option, value, NULL)) {
            return false;
        }
    }
    return swept->settings->model != MODEL_NONE &&
           theory_from_settings(swept->settings, model, NULL);
}

static double margin_at(const SweepModel *swept, Goal goal, size_t axis, double value, double held)
{
    const double at[2] = {axis == 0 ? value : held, axis == 0 ? held : value};
    TheoryModel model;
    return sweep_model_at(swept, at, &model) ? theory_margin(&model, goal) : NAN;
}

double sweep_crossing(const SweepModel *swept, Goal goal, size_t axis, double low, double high,
                      double held)
{
    double from = low;
    double before = margin_at(swept, goal, axis, from, held);
    for (int step = 1; step <= SCAN_STEPS; step++) {
        double to = low + (high - low) * step / SCAN_STEPS;
        const double after = margin_at(swept, goal, axis, to, held);
        if (!isnan(before) && !isnan(after) && (before > 1) != (after > 1)) {
            for (int i = 0; i < BISECTIONS; i++) {
                const double middle = (from + to) / 2;
                const bool met = margin_at(swept, goal, axis, middle, held) > 1;
                *(met == (after > 1) ? &to : &from) = middle;
            }
            return (from + to) / 2;
        }
        from = to;
        before = after;
    }
    return NAN;
}

size_t sweep_goals(const Settings *series, Measure measure, Goal goals[SWEEP_GOALS])
{
    const Goal own = algorithm_named(series)->goal;
    size_t count = 0;
    if (series->model == MODEL_SIBM) {
        if (own == GOAL_SAMPLES) {
            goals[count++] = GOAL_SAMPLES;
            goals[count++] = GOAL_PHASE;
        }
        goals[count++] = GOAL_GRAPH;
        return count;
    }
    goals[count++] = measure == MEASURE_EXACT ? GOAL_EXACT : GOAL_ALMOST_EXACT;
    if (own == (measure == MEASURE_EXACT ? GOAL_LP : GOAL_THRESHOLD)) {
        goals[count++] = own;
    }
    return count;
}

double sweep_forecast(const SweepModel *swept, const double at[2], Measure measure)
{
    TheoryModel model;
    if (!sweep_model_at(swept, at, &model) ||
        algorithm_named(swept->settings)->goal == GOAL_GRAPH) {
        return NAN;
    }
    if (measure == MEASURE_EXACT) {
        return theory_exact_chance(&model);
    }
    return theory_margin(&model, GOAL_PHASE) > 1
               ? sibm_forecast(&model.sibm).misplaced / (double)model.sibm.n
               : NAN;
}
