#include "ring/grow/beam/row_kernels.h"

#include "base/vector.h"

VECTORISED static void add_rows(int16_t *restrict gains, const QuantisedScores *table,
                                const Vertex *recent, const int16_t *restrict ceiling)
{
    const size_t reach = table->reach;
    const size_t stride = table->stride / TABLE_LANES * TABLE_LANES;
    const int16_t *restrict bias = table->bias;
    for (size_t d = 0; d < reach; d += 4) {
        const int16_t *rows[4];
        int16_t lag[4];
        for (size_t j = 0; j < 4; j++) {
            rows[j] = table->dense + stride * (d + j < reach ? recent[d + j] : table->count);
            lag[j] = table->lag[d + j];
        }
#define FOUR_ROWS(i) \
    (table_weigh(rows[0][i], lag[0]) + table_weigh(rows[1][i], lag[1]) + \
     table_weigh(rows[2][i], lag[2]) + table_weigh(rows[3][i], lag[3]))
        if (d == 0) {
#pragma omp simd
            for (size_t i = 0; i < stride; i++) {
                gains[i] = (int16_t)((bias[i] < ceiling[i] ? bias[i] : ceiling[i]) + FOUR_ROWS(i));
            }
        } else {
#pragma omp simd
            for (size_t i = 0; i < stride; i++) {
                gains[i] = (int16_t)(gains[i] + FOUR_ROWS(i));
            }
        }
    }
}

VECTORISED static int16_t flag_above(uint8_t *restrict flags, const int16_t *restrict gains,
                                     size_t stride, int16_t level)
{
    int16_t best = INT16_MIN;
#pragma omp simd reduction(max : best)
    for (size_t i = 0; i < stride / TABLE_LANES * TABLE_LANES; i++) {
        flags[i] = gains[i] > level;
        best = gains[i] > best ? gains[i] : best;
    }
    return best;
}

VECTORISED static size_t count_gains_above(const int16_t *gains, size_t stride, int16_t level)
{
    uint32_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t i = 0; i < stride / TABLE_LANES * TABLE_LANES; i++) {
        count += gains[i] > level;
    }
    return count;
}

void rows_add(int16_t *restrict gains, const QuantisedScores *table, const Vertex *recent,
              const int16_t *restrict ceiling)
{
    add_rows(gains, table, recent, ceiling);
}

int16_t rows_flag_above(uint8_t *restrict flags, const int16_t *restrict gains, size_t stride,
                        int16_t level)
{
    return flag_above(flags, gains, stride, level);
}

size_t rows_count_above(const int16_t *gains, size_t stride, int16_t level)
{
    return count_gains_above(gains, stride, level);
}
