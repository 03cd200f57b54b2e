#include "table/row_distances.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"

// So many rows meet a panel together, which keeps enough sums going to hide their latency.
enum { BATCH_ROWS = 4 };

// The product of so many factors 1 + |difference| fits a float, with values up to the largest.
enum { LORENTZIAN_FACTORS = 4 };
static const float largest_lorentzian = 1e9F;

typedef enum DistanceTerm { TERM_SQUARE, TERM_ABSOLUTE, TERM_UNEQUAL } DistanceTerm;

// Sums over the columns that two rows both have.
typedef struct SharedSums {
    float count[PANEL_ROWS], terms[PANEL_ROWS];
    float own[PANEL_ROWS], other[PANEL_ROWS];
    float own_squares[PANEL_ROWS], other_squares[PANEL_ROWS];
} SharedSums;

static DistanceTerm term_of(MetricKind kind)
{
    return kind == METRIC_EUCLIDEAN || kind == METRIC_CORRELATION || kind == METRIC_HELLINGER
               ? TERM_SQUARE
           : kind == METRIC_HAMMING ? TERM_UNEQUAL
                                    : TERM_ABSOLUTE;
}

// To mean 0 and length 1, which makes half the squared distance 1 less the correlation.
static void normalise(float *values, size_t width)
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < width; i++) {
        count += !isnan(values[i]);
        sum += isnan(values[i]) ? 0 : values[i];
    }
    const double mean = sum / count;
    for (size_t i = 0; i < width; i++) {
        squares += isnan(values[i]) ? 0 : (values[i] - mean) * (values[i] - mean);
    }
    for (size_t i = 0; i < width; i++) {
        values[i] = squares > 0 ? (float)((values[i] - mean) / sqrt(squares)) : NAN;
    }
}

static void take_root_shares(float *values, size_t width)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < width; i++) {
        sum += isnan(values[i]) ? 0 : values[i];
        count += isnan(values[i]) ? 0 : 1;
    }
    for (size_t i = 0; sum > 0 && i < width; i++) {
        values[i] = (float)sqrt(values[i] / sum * count / (double)width);
    }
}

static float prepared_value(const RowDistances *distances, float value)
{
    switch (distances->kind) {
    case METRIC_JACCARD:
    case METRIC_COOCCURRENCE:
        return isnan(value) ? value : value != 0 ? 1.0F : 0;
    case METRIC_LORENTZIAN:
        return value > largest_lorentzian    ? largest_lorentzian
               : value < -largest_lorentzian ? -largest_lorentzian
                                             : value;
    default:
        return (float)(value / distances->unit);
    }
}

// Each row is compared with the one half the table away.
static float chance_of_differing(const DataTable *table)
{
    const size_t width = data_table_width(table);
    const size_t cells = table->rows * width;
    size_t compared = 0;
    size_t differing = 0;
    for (size_t i = 0; i < cells; i++) {
        const float a = table->values[i];
        const float b = table->values[(i + table->rows / 2 * width) % cells];
        compared += !isnan(a) && !isnan(b);
        differing += a < b || a > b;
    }
    return compared ? (float)differing / (float)compared : 0;
}

bool row_distances_make(RowDistances *distances, const DataTable *table, MetricKind kind,
                        Pool *pool)
{
    const size_t width = data_table_width(table);
    *distances = (RowDistances){.kind = kind,
                                .rows = table->rows,
                                .width = width,
                                .complete = true,
                                .values = POOL_ARRAY(pool, table->rows * width, float),
                                .totals = POOL_ARRAY(pool, table->rows, float)};
    float largest = 0;
    for (size_t i = 0; i < table->rows * width; i++) {
        largest = fabsf(table->values[i]) > largest ? fabsf(table->values[i]) : largest;
    }
    // A power of two loses nothing.
    distances->unit = largest > 0 ? ldexp(1, ilogbf(largest)) : 1;
    for (size_t row = 0; !pool->failed && row < table->rows; row++) {
        const float *given = data_table_cell(table, row, 0);
        float *values = distances->values + row * width;
        for (size_t i = 0; i < width; i++) {
            values[i] = prepared_value(distances, given[i]);
        }
        if (kind == METRIC_CORRELATION) {
            normalise(values, width);
        } else if (kind == METRIC_HELLINGER) {
            take_root_shares(values, width);
        }
        for (size_t i = 0; i < width; i++) {
            distances->totals[row] += values[i];
        }
        distances->complete &= !isnan(distances->totals[row]);
    }
    distances->chance = kind == METRIC_HAMMING ? chance_of_differing(table) : 0;
    return !pool->failed;
}

static inline float term_value(DistanceTerm term, float a, float b)
{
    const float gap = a - b;
    return term == TERM_SQUARE     ? gap * gap
           : term == TERM_ABSOLUTE ? fabsf(gap)
           : gap != 0              ? 1.0F
                                   : 0;
}

// Inlined for each constant term, so that its loop has no branch.
__attribute__((always_inline)) static inline void add_terms(DistanceTerm term, const float *panel,
                                                            const float *const *rows, size_t width,
                                                            float *restrict result)
{
    float sums[BATCH_ROWS][PANEL_ROWS] = {{0}};
    for (size_t i = 0; i < width; i++, panel += PANEL_ROWS) {
#pragma GCC unroll 4
        for (size_t row = 0; row < BATCH_ROWS; row++) {
            const float value = rows[row][i];
#pragma omp simd
            for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
                sums[row][lane] += term_value(term, panel[lane], value);
            }
        }
    }
    memcpy(result, sums, sizeof sums);
}

VECTORISED static void sum_complete(DistanceTerm term, const float *panel, const float *const *rows,
                                    size_t width, float *result)
{
    if (term == TERM_SQUARE) {
        add_terms(TERM_SQUARE, panel, rows, width, result);
    } else if (term == TERM_ABSOLUTE) {
        add_terms(TERM_ABSOLUTE, panel, rows, width, result);
    } else {
        add_terms(TERM_UNEQUAL, panel, rows, width, result);
    }
}

__attribute__((always_inline)) static inline void add_shared(DistanceTerm term, const float *panel,
                                                             const float *row, size_t width,
                                                             SharedSums *restrict result)
{
    SharedSums sums = {0};
    for (size_t i = 0; i < width; i++, panel += PANEL_ROWS) {
        const float value = row[i];
        if (isnan(value)) {
            continue;
        }
#pragma omp simd
        for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
            const bool shared = panel[lane] == panel[lane];
            const float own = shared ? panel[lane] : 0;
            const float other = shared ? value : 0;
            sums.count[lane] += shared ? 1.0F : 0;
            sums.terms[lane] += term_value(term, own, other);
            sums.own[lane] += own;
            sums.other[lane] += other;
            if (term == TERM_SQUARE) {
                sums.own_squares[lane] += own * own;
                sums.other_squares[lane] += other * other;
            }
        }
    }
    *result = sums;
}

VECTORISED static void sum_shared(DistanceTerm term, const float *panel, const float *row,
                                  size_t width, SharedSums *result)
{
    if (term == TERM_SQUARE) {
        add_shared(TERM_SQUARE, panel, row, width, result);
    } else if (term == TERM_ABSOLUTE) {
        add_shared(TERM_ABSOLUTE, panel, row, width, result);
    } else {
        add_shared(TERM_UNEQUAL, panel, row, width, result);
    }
}

// A sum of logarithms is the logarithm of a product. Its powers of two are moved to a counter as it
// grows, which leaves one logarithm to take.
VECTORISED static void sum_logarithms(const float *panel, const float *row, size_t width,
                                      SharedSums *result)
{
    enum { MANTISSA_BITS = 23, MANTISSA = 0x7fffff, BIAS = 127 };
    float products[PANEL_ROWS];
    int32_t powers[PANEL_ROWS] = {0};
    for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
        products[lane] = 1;
    }
    for (size_t first = 0; first < width; first += LORENTZIAN_FACTORS) {
        // A last, short group is filled up with missing values.
        float values[LORENTZIAN_FACTORS];
        const float *columns[LORENTZIAN_FACTORS];
        for (size_t i = 0; i < LORENTZIAN_FACTORS; i++) {
            values[i] = first + i < width ? row[first + i] : NAN;
            columns[i] = panel + (first + i < width ? first + i : first) * PANEL_ROWS;
        }
#pragma omp simd
        for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
            float factors = 1;
#pragma GCC unroll 4
            for (size_t i = 0; i < LORENTZIAN_FACTORS; i++) {
                const float gap = fabsf(columns[i][lane] - values[i]);
                factors *= 1 + (gap > 0 ? gap : 0);
            }
            union {
                float value;
                int32_t bits;
            } product = {products[lane] * factors};
            powers[lane] += (product.bits >> MANTISSA_BITS) - BIAS;
            product.bits = (product.bits & MANTISSA) | BIAS << MANTISSA_BITS;
            products[lane] = product.value;
        }
    }
    for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
        result->terms[lane] = (float)(powers[lane] * M_LN2 + logf(products[lane]));
    }
}

static inline float capped(double distance)
{
    return distance < 1e38 ? (float)distance : 1e38F;
}

// `total` is the sum of both rows' values.
static inline float distance_of(const RowDistances *distances, float terms, float count,
                                float total)
{
    const float whole = terms * ((float)distances->width / count);
    switch (distances->kind) {
    case METRIC_EUCLIDEAN:
        return capped(sqrtf(whole) * distances->unit);
    case METRIC_MANHATTAN:
        return capped(whole * distances->unit);
    case METRIC_CORRELATION:
        return terms / 2;
    case METRIC_COOCCURRENCE:
        return -rintf((total - terms) / 2 * ((float)distances->width / count));
    case METRIC_HELLINGER:
        return sqrtf(whole);
    case METRIC_LORENTZIAN:
        return whole;
    case METRIC_JACCARD:
        return 2 * terms / (total + terms);
    case METRIC_BRAY_CURTIS:
        return terms / total;
    default:
        return terms / count;
    }
}

static float shared_distance(const RowDistances *distances, const SharedSums *sums, size_t lane)
{
    const double count = sums->count[lane];
    const double own = sums->own[lane];
    const double other = sums->other[lane];
    // Rows with few columns in common agree by luck more easily. Drawing them towards chance gives
    // all unrelated pairs the same noise.
    if (distances->kind == METRIC_HAMMING && count > 0) {
        const double excess = sums->terms[lane] / count - distances->chance;
        return (float)(distances->chance + excess * sqrt(count / (double)distances->width));
    }
    if (distances->kind != METRIC_CORRELATION) {
        return count > 0
                   ? distance_of(distances, sums->terms[lane], (float)count, (float)(own + other))
                   : NAN;
    }
    const double own_squares = sums->own_squares[lane];
    const double other_squares = sums->other_squares[lane];
    const double products = (own_squares + other_squares - sums->terms[lane]) / 2;
    const double own_spread = own_squares - own * own / count;
    const double other_spread = other_squares - other * other / count;
    // Two points always lie on a line, and a spread within rounding is none.
    if (count < 3 || own_spread < 1e-5 * own_squares || other_spread < 1e-5 * other_squares) {
        return NAN;
    }
    return (float)fmax(0, 1 - (products - own * other / count) / sqrt(own_spread * other_spread));
}

// Past the table's end, the last row stands in.
static size_t row_within(const RowDistances *distances, size_t row)
{
    return row < distances->rows ? row : distances->rows - 1;
}

static void measure_complete(const RowDistances *distances, size_t first, size_t end,
                             const float *panel, float *result)
{
    const size_t width = distances->width;
    float sums[BATCH_ROWS * PANEL_ROWS];
    for (size_t v = 0; v < end; v++) {
        if (v % BATCH_ROWS == 0) {
            const float *rows[BATCH_ROWS];
            for (size_t i = 0; i < BATCH_ROWS; i++) {
                rows[i] = distances->values + row_within(distances, v + i) * width;
            }
            sum_complete(term_of(distances->kind), panel, rows, width, sums);
        }
        for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
            const float own = distances->totals[row_within(distances, first + lane)];
            *result++ = distance_of(distances, sums[v % BATCH_ROWS * PANEL_ROWS + lane],
                                    (float)width, own + distances->totals[v]);
        }
    }
}

void row_distances_panel(const RowDistances *distances, size_t first, size_t end, float *panel,
                         float *result)
{
    const size_t width = distances->width;
    for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
        const float *row = distances->values + row_within(distances, first + lane) * width;
        for (size_t i = 0; i < width; i++) {
            panel[i * PANEL_ROWS + lane] = row[i];
        }
    }
    const bool lorentzian = distances->kind == METRIC_LORENTZIAN;
    if (distances->complete && !lorentzian) {
        measure_complete(distances, first, end, panel, result);
        return;
    }
    SharedSums sums = {0};
    for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
        sums.count[lane] = (float)width;
    }
    for (size_t v = 0; v < end; v++) {
        const float *row = distances->values + v * width;
        if (!distances->complete) {
            sum_shared(term_of(distances->kind), panel, row, width, &sums);
        }
        if (lorentzian) {
            sum_logarithms(panel, row, width, &sums);
        }
        for (size_t lane = 0; lane < PANEL_ROWS; lane++) {
            *result++ = shared_distance(distances, &sums, lane);
        }
    }
}
