#include "study/sweep/plan.h"

#include <ctype.h>
#include <string.h>

#include "ising/model/theory.h"
#include "study/options/models.h"
#include "study/options/options.h"
#include "study/run/algorithms.h"
#include "study/theory/theory.h"

// The grid that is chosen when none is given.
enum { COLUMNS = 12, MOST_K = 6, MOST_M = 9, QUICK_RING_N = 150, QUICK_SIBM_N = 2000 };

static bool can_vary(const Settings *settings, OptionId id)
{
    return id != OPTION_COUNT && options[id].sweepable &&
           (options[id].group != GROUP_MODEL || settings_has_parameter(settings, id));
}

static bool refuse_axis(const Settings *settings, const char *name, Error *error)
{
    char names[256] = "";
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (can_vary(settings, id)) {
            TEXT_APPEND(names, "%s%s", names[0] ? ", " : "", options[id].name);
        }
    }
    return error_set(error, "--vary: this model cannot vary %s; it can vary %s", name, names);
}

// Rounded to a millionth of a step or so, so that a row's value prints as it would be typed.
static double grid_value(const Axis *axis, size_t index)
{
    if (axis->listed) {
        return axis->values[index];
    }
    if (index == 0 || index + 1 == axis->count || axis->low == axis->high) {
        return index == 0 ? axis->low : axis->high;
    }
    const double step = (axis->high - axis->low) / (double)(axis->count - 1);
    const double scale = pow(10, 5 - floor(log10(fabs(step))));
    return round((axis->low + (double)index * step) * scale) / scale + 0.0;
}

static bool plan_axis(const Settings *settings, const Axis *axis, Pool *pool, SweepAxis *planned,
                      Error *error)
{
    const OptionId id = option_find(axis->name);
    if (!can_vary(settings, id)) {
        return refuse_axis(settings, axis->name, error);
    }
    double *values = POOL_ARRAY(pool, axis->count, double);
    if (!values) {
        return error_out_of_memory(error);
    }
    const double unit = id == OPTION_N && settings->model == MODEL_SIBM ? 2 : 1;
    for (size_t i = 0; i < axis->count; i++) {
        values[i] = grid_value(axis, i);
        if (options[id].type == TYPE_COUNT && !axis->listed) {
            values[i] = unit * round(values[i] / unit);
        }
    }
    *planned = (SweepAxis){id, options[id].name, axis->count, values};
    sweep_axis_tidy(planned);
    return true;
}

static bool check_request(const Settings *settings, Error *error)
{
    if (settings->file[0] || settings->samples[0]) {
        return error_set(error,
                         "a sweep draws its own instances, so it takes a --model and no file");
    }
    if (*settings->answer) {
        return error_set(error,
                         "an answer from a file belongs to one instance, and a phase diagram "
                         "draws many. Give your program with --method 'COMMAND', or choose "
                         "an algorithm");
    }
    const char *name = settings->method_name;
    if (!isalpha((unsigned char)*name) || name[strcspn(name, ",;\"' \t\r\n")]) {
        return error_set(error, "--method-name takes one word that begins with a letter");
    }
    if (settings->given[OPTION_SHARD] && settings->shard.at[0] > settings->shard.at[1]) {
        return error_set(error, "--shard I/N counts I from 1 to N");
    }
    if (settings->model == MODEL_NONE) {
        return error_set(error, "a sweep needs a --model");
    }
    if (settings->axis_count == 0) {
        return error_set(error, "say what to vary, as in --vary snr=0.2:2:10");
    }
    const double second = settings->axis_count > 1 ? (double)settings->axes[1].count : 1;
    if ((double)settings->axes[0].count * second > SWEEP_CELLS) {
        return error_set(error, "--vary: a sweep has at most %d cells", SWEEP_CELLS);
    }
    return true;
}

static bool is_signal(OptionId id)
{
    return id == OPTION_MU || id == OPTION_SNR;
}

void sweep_forget_instance(Settings *settings)
{
    static const OptionId ids[] = {OPTION_CHANGE, OPTION_ANSWER, OPTION_START, OPTION_START_VERTEX,
                                   OPTION_TRUTH,  OPTION_DEFECT, OPTION_ZOOM,  OPTION_CURSOR};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        settings_unset(settings, ids[i]);
    }
}

static bool add_series(SweepTable *table, const Settings *settings, const char *name, Error *error)
{
    Settings *own = POOL_COPY(&table->pool, settings, 1, Settings);
    SweepRow *rows = POOL_ARRAY(&table->pool, sweep_cell_count(table), SweepRow);
    if (!pool_ok(&table->pool, error) || !settings_set(own, "algo", name, error) ||
        !algorithm_choose(own, &(Problem){.kind = settings_problem(own)}, error)) {
        return false;
    }
    for (size_t i = 0; i < table->series_count; i++) {
        if (strcmp(table->series[i].settings->algo, name) == 0) {
            return true;
        }
    }
    if (table->series_count == SWEEP_SERIES) {
        return error_set(error, "a sweep takes at most %d algorithms", SWEEP_SERIES);
    }
    table->series[table->series_count++] = (SweepSeries){own, rows};
    sweep_forget_instance(own);
    for (size_t cell = 0; cell < sweep_cell_count(table); cell++) {
        TheoryModel model;
        if (!sweep_set_cell(table, cell, own, error) || !theory_stated_model(own, &model, error)) {
            return false;
        }
    }
    return true;
}

// One for each algorithm that is listed, and one for a --method.
static bool add_all_series(SweepTable *table, const Settings *settings, Error *error)
{
    NameText names;
    TEXT_FORMAT(names, "%s", *settings->algo ? settings->algo : algorithm_named(settings)->name);
    char *rest = NULL;
    for (const char *name = strtok_r(names, ", ", &rest); name;
         name = strtok_r(NULL, ", ", &rest)) {
        if (!add_series(table, settings, name, error)) {
            return false;
        }
    }
    return (!*settings->method || add_series(table, settings, method_algorithm.name, error)) &&
           (table->series_count > 0 || error_set(error, "--algo names no algorithm"));
}

static bool plan(const Settings *settings, SweepTable *table, Error *error)
{
    table->axis_count = settings->axis_count;
    table->axes[1] = (SweepAxis){OPTION_COUNT, "", 1, POOL_ARRAY(&table->pool, 1, double)};
    for (size_t i = 0; i < table->axis_count; i++) {
        if (!plan_axis(settings, &settings->axes[i], &table->pool, &table->axes[i], error)) {
            return false;
        }
    }
    const OptionId first = table->axes[0].option;
    const OptionId second = table->axes[1].option;
    if (first == second || (is_signal(first) && is_signal(second))) {
        return error_set(error, "--vary: %s and %s set the same thing", options[first].name,
                         options[second].name);
    }
    return pool_ok(&table->pool, error) && add_all_series(table, settings, error);
}

SweepTable *sweep_plan(const Settings *settings, Error *error)
{
    SweepTable *table = check_request(settings, error) ? sweep_make(error) : NULL;
    if (table && !plan(settings, table, error)) {
        sweep_free(table);
        return NULL;
    }
    return table;
}

// Two significant digits, rounded up.
static double round_up(double value)
{
    const double scale = pow(10, 1 - floor(log10(value)));
    return ceil(value * scale - 1e-9) / scale;
}

static bool vary(Settings *settings, const char *name, double low, double high, size_t count,
                 Error *error)
{
    char text[128];
    TEXT_FORMAT(text, "%s=%.6g:%.6g:%zu", name, low, high, count);
    return settings_set(settings, "vary", text, error);
}

static bool vary_sibm(Settings *settings, const Sibm *model, Error *error)
{
    const double beta_star = sibm_theory(model).beta_star;
    const double step = round_up((isnan(beta_star) ? 0.3 : 1.4 * beta_star) / COLUMNS);
    if (algorithm_named(settings)->goal == GOAL_GRAPH) {
        const double a = round_up(sibm_critical_a(model->b) / 8);
        return vary(settings, "a", model->b + a / 2, model->b + COLUMNS * a / 2, COLUMNS, error);
    }
    return vary(settings, "beta", step, COLUMNS * step, COLUMNS, error) &&
           vary(settings, "m", 1, MOST_M, (MOST_M + 1) / 2, error);
}

static bool vary_ring(Settings *settings, const TheoryModel *model, Error *error)
{
    const size_t n = model->ring.n;
    const bool greedy = algorithm_named(settings)->goal == GOAL_GREEDY;
    const size_t fitting_k = greedy ? (n - 1) / 3 : (n - 2) / 2;
    const size_t most_k = fitting_k < MOST_K ? fitting_k : MOST_K;
    // The range must not depend on where the signal now stands.
    const TheoryModel silent = theory_with_signal(model, theory_signal(model).weakest);
    const SignalParameter parameter = theory_signal(&silent);
    const char *name = parameter.name;
    double low = parameter.low;
    double step = (parameter.high - parameter.low) / COLUMNS;
    if (settings->model == MODEL_GAUSSIAN) {
        name = "snr";
        step = 0.2;
    } else if (settings->model == MODEL_SMALLWORLD) {
        // Algorithm 1 fails long before the other methods do.
        low = 0;
        step = round_up((greedy ? fmin(1.2 / sqrt((double)n), 0.6) : 0.6) / COLUMNS);
    } else if (settings->model == MODEL_POISSON) {
        step = round_up(step);
    }
    return vary(settings, name, low + step, low + COLUMNS * step, COLUMNS, error) &&
           vary(settings, "k", greedy ? 2 : 1, (double)most_k, most_k, error);
}

bool sweep_choose_axes(Settings *settings, Error *error)
{
    TheoryModel model;
    if (settings->axis_count > 0) {
        return true;
    }
    const double most_n = settings->model == MODEL_SIBM ? QUICK_SIBM_N : QUICK_RING_N;
    if (settings_parameter(settings, OPTION_N) > most_n &&
        !settings_set_number(settings, OPTION_N, most_n, error)) {
        return false;
    }
    return theory_stated_model(settings, &model, error) &&
           (model.communities ? vary_sibm(settings, &model.sibm, error)
                              : vary_ring(settings, &model, error));
}
