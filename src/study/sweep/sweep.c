#include "study/sweep/sweep.h"

#include <inttypes.h>
#include <omp.h>

#include "graph/difference.h"
#include "study/run/run.h"
#include "study/sweep/totals.h"
#include "study/theory/theory.h"

enum { SEEDS_PER_SWEEP = 1000000 };

typedef struct Sweep {
    const SweepTable *table;
    SweepOrder order;
    size_t cell_count;
    size_t *cells;       // those of this shard, in the order of work
    TrialTotals *totals; // by series, then by cell
    uint64_t trials, jobs, done;
    _Atomic uint64_t next;
    SweepListener *listener;
    void *context;
    Progress *progress;
    Progress stop; // also cancelled by the first failure
    Error *error;
} Sweep;

// Cells are dealt out in turn, so that each shard gets its share of the hard ones.
bool sweep_in_shard(const Settings *settings, size_t cell)
{
    return !settings->given[OPTION_SHARD] ||
           cell % settings->shard.at[1] + 1 == settings->shard.at[0];
}

uint64_t sweep_trial_seed(const Settings *settings, uint64_t trial)
{
    return settings->seed * SEEDS_PER_SWEEP + trial;
}

static bool run_trial(const Settings *settings, Trial *outcome, Progress *progress, Error *error)
{
    Instance *instance = instance_load(settings, progress, error);
    Run *run = instance ? run_open(instance, settings, RUN_UNWATCHED, progress, error) : NULL;
    bool finished = false;
    if (run) {
        run_seek(run, RUN_END, progress);
        Difference difference;
        const bool counted = difference_count(&difference, &instance->truth,
                                              &run_stage(run)->answer, instance->ring.k);
        *outcome = (Trial){settings->seed, difference.exact, difference.missed, difference.total};
        // A cancelled search gives its best so far, which must not be counted.
        finished = (counted || error_out_of_memory(error)) && progress_ok(progress, error);
        run_close(run);
    }
    instance_free(instance);
    return finished;
}

static void fail_at(Sweep *sweep, size_t cell, uint64_t seed, const Error *error)
{
    char place[160] = "";
    for (size_t axis = 0; axis < sweep->table->axis_count; axis++) {
        TEXT_APPEND(place, " %s=%g", sweep->table->axes[axis].name,
                    sweep_value(sweep->table, cell, axis));
    }
    error_set(sweep->error, "at%s seed=%" PRIu64 ": %s", place, seed, error->text);
    sweep->stop.cancelled = true;
}

static void record(Sweep *sweep, size_t series, size_t cell, Trial outcome)
{
    TrialTotals *totals = &sweep->totals[series * sweep_cell_count(sweep->table) + cell];
    const SweepRow row = trial_totals_add(totals, outcome);
    if (!sweep->listener(sweep->context, series, cell, &row, sweep->error)) {
        sweep->stop.cancelled = true;
    }
    progress_report(sweep->progress, "sweeping", (double)++sweep->done, (double)sweep->jobs);
}

static void work(Sweep *sweep, Settings *settings)
{
    const bool by_cell = sweep->order == SWEEP_BY_CELL;
    const uint64_t places = sweep->table->series_count * sweep->cell_count;
    size_t held = SIZE_MAX; // the series that `settings` are of
    for (uint64_t job = sweep->next++; job < sweep->jobs && !progress_cancelled(&sweep->stop);
         job = sweep->next++) {
        const uint64_t place = by_cell ? job / sweep->trials : job % places;
        const uint64_t trial = by_cell ? job % sweep->trials : job / places;
        const size_t series = (size_t)(place / sweep->cell_count);
        const size_t cell = sweep->cells[place % sweep->cell_count];
        if (held != series) {
            *settings = *sweep->table->series[series].settings;
            held = series;
        }
        settings->seed = sweep_trial_seed(sweep->table->series[series].settings, trial + 1);
        Progress own = {.parent = &sweep->stop};
        Trial outcome = {0};
        Error error;
        const bool finished = sweep_set_cell(sweep->table, cell, settings, &error) &&
                              run_trial(settings, &outcome, &own, &error);
#pragma omp critical(sweep_record)
        if (finished && !sweep->stop.cancelled) {
            record(sweep, series, cell, outcome);
        } else if (!progress_cancelled(&sweep->stop)) {
            fail_at(sweep, cell, settings->seed, &error);
        }
    }
}

static void list_cells(Sweep *sweep)
{
    const SweepTable *table = sweep->table;
    const size_t coarsest = sweep->order == SWEEP_COARSE_FIRST ? SWEEP_COARSEST_STRIDE : 1;
    for (size_t stride = coarsest; stride > 0; stride /= 2) {
        for (size_t x = 0; x < table->axes[0].count; x += stride) {
            for (size_t y = 0; y < table->axes[1].count; y += stride) {
                const size_t cell = sweep_cell(table, x, y);
                const bool listed = stride < coarsest && (x | y) % (2 * stride) == 0;
                if (!listed && sweep_in_shard(table->series[0].settings, cell)) {
                    sweep->cells[sweep->cell_count++] = cell;
                }
            }
        }
    }
}

// Each thread holds an instance. The series' settings are at the last cell, which has the largest
// n.
static int affordable_threads(const Sweep *sweep)
{
    const Settings *settings = sweep->table->series[0].settings;
    TheoryModel model;
    theory_from_settings(settings, &model, NULL);
    const double n = (double)(model.communities ? model.sibm.n : model.ring.n);
    const bool dense = !model.communities && settings->model != MODEL_SMALLWORLD;
    const double bytes = n * (dense ? 3 * sizeof(float) * n : 4096);
    int threads = (int)fmin(omp_get_max_threads(), (double)sweep->jobs);
    while (threads > 1 && !limits_afford(threads * bytes, "the sweep", NULL)) {
        threads--;
    }
    return threads > 1 ? threads : 1;
}

bool sweep_run(const SweepTable *table, SweepOrder order, SweepListener *listener, void *context,
               Progress *progress, Error *error)
{
    Pool pool = {0};
    const Settings *base = table->series[0].settings;
    Sweep sweep = {
        .table = table,
        .order = order,
        .cells = POOL_ARRAY(&pool, sweep_cell_count(table), size_t),
        .totals = POOL_ARRAY(&pool, table->series_count * sweep_cell_count(table), TrialTotals),
        .trials = base->trials,
        .listener = listener,
        .context = context,
        .progress = progress,
        .stop = {.parent = progress},
        .error = error,
    };
    if (!pool.failed) {
        list_cells(&sweep);
    }
    sweep.jobs = table->series_count * sweep.cell_count * sweep.trials;
    const int threads = affordable_threads(&sweep);
    Settings *copies = POOL_ARRAY(&pool, (size_t)threads, Settings);
    const bool ready = pool_ok(&pool, error);
    if (ready) {
        progress_report(progress, "sweeping", 0, 1);
#pragma omp parallel num_threads(threads)
        work(&sweep, &copies[omp_get_thread_num()]);
    }
    pool_free(&pool);
    return ready && !sweep.stop.cancelled && progress_ok(progress, error);
}

static bool keep_row(void *context, size_t series, size_t cell, const SweepRow *row, Error *error)
{
    (void)error;
    SweepTable *table = context;
    table->series[series].rows[cell] = *row;
    return true;
}

SweepTable *sweep_complete(const Settings *settings, Progress *progress, Error *error)
{
    SweepTable *table = sweep_plan(settings, error);
    if (!table || !sweep_run(table, SWEEP_BY_CELL, keep_row, table, progress, error)) {
        sweep_free(table);
        return NULL;
    }
    return table;
}
