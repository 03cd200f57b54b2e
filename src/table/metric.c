#include "table/metric.h"

#include <gsl/gsl_sort.h>
#include <math.h>

// Whole numbers over a range this short are taken for codes or grades.
enum { CODE_RANGE = 10 };

// Columns whose spreads differ this many times are taken to have different units.
static const double unit_ratio = 5;

// From this share of zeros, a zero is taken for an absence rather than for a value.
static const double sparse_counts = 0.3;
static const double sparse_incidence = 0.6;

typedef struct ColumnSummary {
    double count, mean, squares; // Welford's running sums
    float least, most;
    size_t zeros, ones;
    bool fractional;
} ColumnSummary;

const char *metric_name(MetricKind kind)
{
    static const char *const words[] = {METRIC_WORDS};
    return words[kind];
}

void metric_describe(const Metric *metric, char *text, size_t size)
{
    static const char *const glosses[] = {
        [METRIC_COOCCURRENCE] =
            " (how many features they share, which jaccard would divide by all that they have)",
        [METRIC_HELLINGER] = " (euclidean, on the square roots of each row's shares)",
        [METRIC_LORENTZIAN] = " (manhattan, on the logarithms of the differences)",
    };
    static const char *const scalings[] = {
        [SCALING_NONE] = "",
        [SCALING_STANDARD] = " on columns scaled to a standard deviation of 1",
        [SCALING_RANGE] = " on columns scaled to run from 0 to 1",
    };
    const char *gloss = glosses[metric->kind];
    text_format(text, size, "the %s metric%s%s%s%s", metric_name(metric->kind), gloss ? gloss : "",
                scalings[metric->scaling], metric->reason ? ", as " : "",
                metric->reason ? metric->reason : "");
}

static void summary_add(ColumnSummary *summary, float value)
{
    const double step = value - summary->mean;
    summary->least = summary->count == 0 || value < summary->least ? value : summary->least;
    summary->most = summary->count == 0 || value > summary->most ? value : summary->most;
    summary->mean += step / ++summary->count;
    summary->squares += step * (value - summary->mean);
    summary->zeros += value == 0;
    summary->ones += value == 1;
    summary->fractional |= value != truncf(value);
}

static double summary_spread(const ColumnSummary *summary)
{
    return summary->count > 1 ? sqrt(summary->squares / (summary->count - 1)) : 0;
}

static ColumnSummary *summarise_columns(const DataTable *table, Pool *pool)
{
    const size_t width = data_table_width(table);
    ColumnSummary *columns = POOL_ARRAY(pool, width, ColumnSummary);
    for (size_t row = 0; columns && row < table->rows; row++) {
        const float *values = data_table_cell(table, row, 0);
        for (size_t i = 0; i < width; i++) {
            if (!isnan(values[i])) {
                summary_add(&columns[i], values[i]);
            }
        }
    }
    return columns;
}

typedef struct TableSummary {
    double least, most;
    double zero_share;
    bool fractional;
    size_t varying, binary; // columns; a binary one varies between 0 and 1 alone
    size_t without_zeros;   // of the varying ones
    double spread_ratio;    // of the widest column to the one at the lower quartile
} TableSummary;

static TableSummary summarise_table(const ColumnSummary *columns, size_t width, double *spreads)
{
    TableSummary table = {.least = INFINITY, .most = -INFINITY};
    double count = 0;
    for (const ColumnSummary *column = columns; column < columns + width; column++) {
        if (column->count > 0) {
            count += column->count;
            table.least = fmin(table.least, column->least);
            table.most = fmax(table.most, column->most);
            table.zero_share += (double)column->zeros;
            table.fractional |= column->fractional;
        }
        if (column->most > column->least) {
            spreads[table.varying++] = summary_spread(column);
            table.binary += (double)(column->zeros + column->ones) == column->count;
            table.without_zeros += column->zeros == 0;
        }
    }
    table.zero_share /= fmax(count, 1);
    gsl_sort(spreads, 1, table.varying);
    table.spread_ratio =
        table.varying ? spreads[table.varying - 1] / spreads[table.varying / 4] : 1;
    return table;
}

// Whether three of a table's few whole values make up nearly all of it, as genotypes or votes do.
static bool has_three_codes(const DataTable *data, double least)
{
    double counts[CODE_RANGE + 1] = {0};
    double all = 0;
    for (size_t i = 0; i < data->rows * data_table_width(data); i++) {
        if (!isnan(data->values[i])) {
            counts[(size_t)(data->values[i] - least)]++;
            all++;
        }
    }
    gsl_sort(counts, 1, CODE_RANGE + 1);
    return counts[CODE_RANGE] + counts[CODE_RANGE - 1] + counts[CODE_RANGE - 2] >= 0.95 * all;
}

static Metric suited_metric(const DataTable *data, const TableSummary *table)
{
    const bool whole = !table->fractional;
    if (whole && table->least >= 0 && table->most <= 1) {
        return table->zero_share >= sparse_incidence
                   ? (Metric){METRIC_COOCCURRENCE, SCALING_NONE, "the values are 0 and 1, mostly 0"}
                   : (Metric){METRIC_HAMMING, SCALING_NONE, "the values are 0 and 1"};
    }
    // Rare species give columns of 0 and 1 too, but then nearly all the table is zero.
    const bool mixed = 2 * table->binary >= table->varying && table->zero_share < 0.75;
    if (!mixed && table->least >= 0 && table->zero_share >= sparse_counts &&
        4 * table->without_zeros <= table->varying) {
        return (Metric){METRIC_HELLINGER, SCALING_NONE, "the values are amounts, many of them 0"};
    }
    if (mixed) {
        return (Metric){METRIC_MANHATTAN, SCALING_RANGE, "some columns are 0 and 1 and some not"};
    }
    if (whole && table->most - table->least <= CODE_RANGE) {
        return has_three_codes(data, table->least)
                   ? (Metric){METRIC_HAMMING, SCALING_NONE, "the values are a few codes"}
                   : (Metric){METRIC_MANHATTAN, SCALING_NONE, "the values are grades"};
    }
    return table->spread_ratio > unit_ratio
               ? (Metric){METRIC_EUCLIDEAN, SCALING_STANDARD, "the columns differ widely in spread"}
               : (Metric){METRIC_EUCLIDEAN, SCALING_NONE, "the values are measurements"};
}

bool metric_choose(const DataTable *table, MetricKind stated, Metric *metric, Error *error)
{
    *metric = (Metric){.kind = stated};
    if (table->codes.count > 0) {
        *metric = (Metric){METRIC_HAMMING, SCALING_NONE, stated ? NULL : "the values are words"};
        return stated == METRIC_AUTO || stated == METRIC_HAMMING ||
               error_set(error, "the cells hold words, which only --metric hamming can compare");
    }
    if (table->picture && stated == METRIC_AUTO) {
        // Neighbouring pixels mostly differ little, and by a lot at an edge, which must not outvote
        // them.
        *metric = (Metric){METRIC_LORENTZIAN, SCALING_NONE, "the values are pixels"};
        return true;
    }
    Pool pool = {0};
    const ColumnSummary *columns = summarise_columns(table, &pool);
    double *spreads = POOL_ARRAY(&pool, data_table_width(table), double);
    bool ok = pool_ok(&pool, error);
    if (ok) {
        const TableSummary summary = summarise_table(columns, data_table_width(table), spreads);
        *metric = stated == METRIC_AUTO ? suited_metric(table, &summary) : *metric;
        ok = (stated != METRIC_BRAY_CURTIS && stated != METRIC_HELLINGER) || summary.least >= 0 ||
             error_set(error, "--metric %s compares amounts, but the table holds %g",
                       metric_name(stated), summary.least);
    }
    pool_free(&pool);
    return ok;
}

bool metric_row_has_data(MetricKind kind, const DataTable *table, size_t row)
{
    const float *values = data_table_cell(table, row, 0);
    for (size_t i = 0; i < data_table_width(table); i++) {
        if (!isnan(values[i]) && (values[i] != 0 || !metric_ignores_zeros(kind))) {
            return true;
        }
    }
    return false;
}

bool metric_scale(ColumnScaling scaling, const DataTable *table, Pool *pool, DataTable *scaled)
{
    *scaled = *table;
    if (scaling == SCALING_NONE) {
        return true;
    }
    ColumnSummary *columns = summarise_columns(table, pool);
    if (!columns || !data_table_select(table, NULL, NULL, pool, scaled)) {
        return false;
    }
    const bool standard = scaling == SCALING_STANDARD;
    for (size_t row = 0; row < table->rows; row++) {
        float *values = data_table_cell(scaled, row, 0);
        for (size_t i = 0; i < data_table_width(table); i++) {
            const ColumnSummary *column = &columns[i];
            const double origin = standard ? column->mean : column->least;
            const double unit = standard ? summary_spread(column) : column->most - origin;
            values[i] = (float)((values[i] - origin) / (unit > 0 ? unit : 1));
        }
    }
    pool_release(pool, columns);
    return true;
}
