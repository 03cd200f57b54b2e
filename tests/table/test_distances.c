// The distances between a table's rows, against the formulas written out; and the metric's choice.
#include <math.h>
#include <omp.h>

#include "support/test.h"
#include "table/similarity.h"

static Pool pool;

static DataTable table_of(size_t rows, size_t columns, const float *values)
{
    return (DataTable){.rows = rows,
                       .columns = columns,
                       .channels = 1,
                       .values = values ? POOL_COPY(&pool, values, rows * columns, float)
                                        : POOL_ARRAY(&pool, rows * columns, float)};
}

static double distance(const Similarity *similarity, Vertex u, Vertex v)
{
    return (double)similarity->far - weights_at(&similarity->weights, u, v);
}

static Similarity compare(const DataTable *table, MetricKind kind)
{
    Similarity similarity;
    require(similarity_of_rows(table, kind, 1, &pool, &similarity, NULL, NULL));
    return similarity;
}

static double mean_observed(const float *row, size_t width)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < width; i++) {
        sum += isnan(row[i]) ? 0 : row[i];
        count += !isnan(row[i]);
    }
    return sum / count;
}

static double by_formula(MetricKind kind, const float *a, const float *b, size_t width)
{
    double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0, absolute = 0, logs = 0, roots = 0;
    double both = 0, either = 0, unequal = 0;
    const double total_a = mean_observed(a, width) * width,
                 total_b = mean_observed(b, width) * width;
    for (size_t i = 0; i < width; i++) {
        if (!isnan(a[i] + b[i])) {
            n++, x += a[i], y += b[i], xx += a[i] * a[i], yy += b[i] * b[i], xy += a[i] * b[i];
            absolute += fabsf(a[i] - b[i]);
            logs += log1pf(fabsf(a[i] - b[i]));
            roots += pow(sqrt(a[i] / total_a) - sqrt(b[i] / total_b), 2);
            both += a[i] && b[i], either += a[i] || b[i], unequal += a[i] != b[i];
        }
    }
    const double values[] = {
        [METRIC_EUCLIDEAN] = sqrt((xx + yy - 2 * xy) * width / n),
        [METRIC_MANHATTAN] = absolute * width / n,
        [METRIC_CORRELATION] = 1 - (xy - x * y / n) / sqrt((xx - x * x / n) * (yy - y * y / n)),
        [METRIC_JACCARD] = 1 - both / either,
        [METRIC_BRAY_CURTIS] = absolute / (x + y),
        [METRIC_HAMMING] = unequal / n,
        [METRIC_COOCCURRENCE] = -both * width / n,
        [METRIC_HELLINGER] = sqrt(roots * width / n),
        [METRIC_LORENTZIAN] = logs * width / n,
    };
    return values[kind];
}

static void each_metric_follows_its_formula(void **state)
{
    (void)state;
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    for (int trial = 0; trial < 12; trial++) {
        DataTable table = table_of(2 + rng_below(&rng, 50), 30 + rng_below(&rng, 40), NULL);
        for (size_t i = 0; i < table.rows * table.columns; i++) {
            const bool missing = trial % 2 && rng_below(&rng, 5) == 0;
            table.values[i] = missing ? NAN : rng_below(&rng, 3) ? (float)rng_below(&rng, 200) : 0;
        }
        for (MetricKind kind = METRIC_EUCLIDEAN; kind <= METRIC_LORENTZIAN; kind++) {
            if (kind == METRIC_HAMMING && trial % 2) {
                continue;
            }
            const Similarity similarity = compare(&table, kind);
            const double slack = kind == METRIC_COOCCURRENCE ? 0.501 : 1e-4 * similarity.far;
            for (Vertex u = 0; u < table.rows; u++) {
                for (Vertex v = 0; v < u; v++) {
                    assert_near(distance(&similarity, u, v),
                                by_formula(kind, data_table_cell(&table, u, 0),
                                           data_table_cell(&table, v, 0), table.columns),
                                slack);
                }
            }
        }
        pool_free(&pool);
    }
}

static void rows_with_nothing_in_common_are_an_unobserved_pair(void **state)
{
    (void)state;
    const DataTable table = table_of(3, 2, (const float[]){1, NAN, NAN, 2, 4, 6});
    const Similarity similarity = compare(&table, METRIC_EUCLIDEAN);
    assert_true(isnan(distance(&similarity, 0, 1)));
    assert_near(distance(&similarity, 0, 2), sqrt(2 * 9), 1e-5);
    pool_free(&pool);
}

static void agreement_in_few_columns_counts_for_less(void **state)
{
    (void)state;
    // Rows 0 and 2, and rows 1 and 3, differ in 3 of the 5 columns that they share.
    const DataTable table =
        table_of(4, 4, (const float[]){1, 1, 1, 1, 1, NAN, NAN, NAN, 1, 2, 2, 2, 1, 1, 1, 1});
    const Similarity similarity = compare(&table, METRIC_HAMMING);
    assert_near(distance(&similarity, 0, 3), 0, 1e-6);
    assert_near(distance(&similarity, 0, 2), 0.75, 1e-6);
    assert_near(distance(&similarity, 0, 1), 0.6 * (1 - sqrt(0.25)), 1e-6);
    pool_free(&pool);
}

static void huge_and_tiny_values_keep_their_distances(void **state)
{
    (void)state;
    for (int power = -30; power <= 30; power += 60) {
        const float unit = powf(10, (float)power);
        const DataTable table = table_of(2, 2, (const float[]){0, 0, 3 * unit, 4 * unit});
        assert_near(compare(&table, METRIC_EUCLIDEAN).far / unit, 5, 1e-5);
    }
    pool_free(&pool);
}

static void a_long_table_keeps_the_nearest_with_any_threads(void **state)
{
    (void)state;
    enum { ROWS = SIMILARITY_DENSE_ROWS + 7, HALF = SIMILARITY_NEIGHBOURS / 2 };
    DataTable table = table_of(ROWS, 1, NULL);
    for (size_t i = 0; i < ROWS; i++) {
        table.values[i] = (float)(i * 7919 % ROWS);
    }
    omp_set_num_threads(3);
    const Similarity similarity = compare(&table, METRIC_MANHATTAN);
    for (Vertex u = 0; u < ROWS; u++) {
        const Row row = weights_row(&similarity.weights, u);
        size_t near = 0;
        for (size_t i = 0; i < row.count; i++) {
            const double gap = fabsf(table.values[u] - table.values[row.columns[i]]);
            if (fabsf(table.values[u] - ROWS / 2.0F) < ROWS / 4.0) {
                assert_near(row.values[i], 1.01 * HALF - gap, 1e-3);
            }
            near += gap <= HALF;
        }
        assert_int_equal(near,
                         fmin(HALF, table.values[u]) + fmin(HALF, ROWS - 1 - table.values[u]));
    }
    pool_free(&pool);
}

static void distant_clusters_are_joined_to_their_neighbours(void **state)
{
    (void)state;
    enum { CLUSTERS = 7, ROWS = SIMILARITY_DENSE_ROWS + 50 };
    DataTable table = table_of(ROWS, 1, NULL);
    for (size_t i = 0; i < ROWS; i++) {
        table.values[i] = (float)(10000 * (3 * i % CLUSTERS) + i);
    }
    const Similarity similarity = compare(&table, METRIC_EUCLIDEAN);
    size_t crossings = 0;
    for (Vertex u = 0; u < ROWS; u++) {
        for (Vertex v = 0; v < u; v++) {
            if (u % CLUSTERS != v % CLUSTERS && weights_at(&similarity.weights, u, v) > 0) {
                crossings++;
                assert_near(fabsf(table.values[u] - table.values[v]), 10000 - ROWS, 2 * CLUSTERS);
            }
        }
    }
    assert_int_equal(crossings, CLUSTERS - 1);
    pool_free(&pool);
}

static void the_metric_suits_the_values(void **state)
{
    (void)state;
    static const struct {
        float values[12];
        MetricKind kind;
        ColumnScaling scaling;
    } cases[] = {
        {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1}, METRIC_COOCCURRENCE, SCALING_NONE},
        {{1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1}, METRIC_HAMMING, SCALING_NONE},
        {{9, 4, 0, 0, 0, 30, 2, 0, 0, 0, 7, 5}, METRIC_HELLINGER, SCALING_NONE},
        {{1, 0, 1, 4, 0, 1, 1, 2, 0, 0, 0, 8}, METRIC_MANHATTAN, SCALING_RANGE},
        {{1, 2, 3, NAN, 2, 2, 1, 3, 3, 1, 2, 2}, METRIC_HAMMING, SCALING_NONE},
        {{1, 2, 3, 4, 2, 5, 1, 3, 3, 4, 2, 5}, METRIC_MANHATTAN, SCALING_NONE},
        {{-1.5F, 2, 3, 4, 0.5F, 3, 1, 2, 2, 5, 4, 1}, METRIC_EUCLIDEAN, SCALING_NONE},
        {{1.5F, 200, 3, 4, 0.5F, 900, 1, 2, 2, 500, 4, 1}, METRIC_EUCLIDEAN, SCALING_STANDARD},
    };
    Metric metric;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const DataTable table = table_of(3, 4, cases[i].values);
        assert_true(metric_choose(&table, METRIC_AUTO, &metric, NULL));
        assert_int_equal(metric.kind, cases[i].kind);
        assert_int_equal(metric.scaling, cases[i].scaling);
        assert_int_equal(metric_choose(&table, METRIC_BRAY_CURTIS, &metric, NULL), i != 6);
        assert_int_equal(metric.scaling, SCALING_NONE);
    }
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_metric_follows_its_formula),
        cmocka_unit_test(rows_with_nothing_in_common_are_an_unobserved_pair),
        cmocka_unit_test(agreement_in_few_columns_counts_for_less),
        cmocka_unit_test(huge_and_tiny_values_keep_their_distances),
        cmocka_unit_test(a_long_table_keeps_the_nearest_with_any_threads),
        cmocka_unit_test(distant_clusters_are_joined_to_their_neighbours),
        cmocka_unit_test(the_metric_suits_the_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
