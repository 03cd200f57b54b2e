#include "ring/diagnosis/input_report.h"

#include <gsl/gsl_statistics_double.h>

#include "graph/weight_summary.h"

static void summarise_rows(InputReport *report, const Weights *weights, double *sums)
{
    size_t filled = 0;
    double missing = 0, negative = 0;
    for (Vertex v = 0; v < weights->n; v++) {
        const WeightSummary row = weights_summarise_row(weights, v);
        missing += row.missing;
        negative += row.negative;
        if (row.nonzero == 0) {
            report->first_empty = report->empty_rows++ ? report->first_empty : v;
            continue;
        }
        if (filled == 0 || row.sum < report->least_coverage) {
            report->least_coverage = row.sum;
            report->least_covered = v;
        }
        if (filled == 0 || row.sum > report->most_coverage) {
            report->most_coverage = row.sum;
            report->most_covered = v;
        }
        sums[filled++] = row.sum;
    }
    const double cells = (double)weights->n * (double)(weights->n - 1);
    report->missing = cells > 0 ? missing / cells : 0;
    if (negative > 0 || filled == 0) {
        report->least_coverage = report->median_coverage = report->most_coverage = NAN;
    } else {
        report->median_coverage = gsl_stats_median(sums, 1, filled);
    }
}

bool input_report(InputReport *report, const Weights *weights)
{
    *report = (InputReport){.first_empty = NO_VERTEX};
    Pool scratch = {0};
    double *sums = POOL_ARRAY(&scratch, weights->n, double);
    const bool ok = sums && components_find(&report->components, weights);
    if (ok) {
        summarise_rows(report, weights, sums);
    }
    pool_free(&scratch);
    return ok;
}
