#include "ring/structure/rank_scores.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

double rank_scores(double *cells, size_t n, Pool *scratch)
{
    double *values = POOL_ARRAY(scratch, n * n / 2 + 1, double);
    double *homes = POOL_ARRAY(scratch, n * n / 2 + 1, double); // each value's cell
    if (scratch->failed) {
        return 1;
    }
    size_t count = 0;
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v <= u; v++) {
            if (v < u && !isnan(cells[u * n + v])) {
                values[count] = cells[u * n + v];
                homes[count++] = (double)(u * n + v);
            }
            cells[u * n + v] = cells[v * n + u] = 0;
        }
    }
    gsl_sort2(values, 1, homes, 1, count);
    size_t commonest = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && values[end] == values[first]) {
            end++;
        }
        const double score = gsl_cdf_ugaussian_Pinv((double)(first + end) / (double)(2 * count));
        for (size_t i = first; i < end; i++) {
            const size_t cell = (size_t)homes[i];
            cells[cell] = cells[cell % n * n + cell / n] = score;
        }
        commonest = end - first > commonest ? end - first : commonest;
    }
    pool_release(scratch, values);
    pool_release(scratch, homes);
    return count ? (double)commonest / (double)count : 1;
}

void centre_rows(double *cells, size_t n, Pool *scratch)
{
    double *sums = POOL_ARRAY(scratch, n, double);
    if (!sums) {
        return;
    }
    double total = 0;
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < n; v++) {
            sums[u] += u == v ? 0 : cells[u * n + v];
        }
        total += sums[u];
    }
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < n; v++) {
            const double level = (sums[u] + sums[v] - total / (double)(n - 1)) / (double)(n - 2);
            cells[u * n + v] = u == v ? 0 : cells[u * n + v] - level;
        }
    }
    pool_release(scratch, sums);
}
