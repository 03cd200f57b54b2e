#include "figure/matrix/pooling.h"

#include <string.h>

#include "base/vector.h"

// What a hurried picture may read, counted in dense weights that follow one another in memory.
enum { BUDGET = 8000000, CACHE_LINE_WEIGHTS = 16, SPARSE_ROW_COST = 200, SPARSE_ENTRY_COST = 20 };

typedef struct Totals {
    const Matrix *matrix;
    Pooling pooling;
    uint32_t *pixel_of;                 // dense: for each of the window's columns
    float *sums, *counts;               // of the row of pixels being made
    float *column_sums, *column_counts; // dense: of the same rows, in the input's order
} Totals;

static size_t rows_read(const Matrix *matrix, Pooling pooling)
{
    const Weights *weights = matrix->weights;
    const Window window = matrix->window;
    const size_t all = (window.rows + pooling.rows - 1) / pooling.rows;
    size_t cost = 4 * window.columns;
    if (weights && weights->dense) {
        const size_t scattered = CACHE_LINE_WEIGHTS * window.columns;
        cost = scattered < weights->n ? scattered : weights->n;
    } else if (weights) {
        cost = SPARSE_ROW_COST + SPARSE_ENTRY_COST * weights_entries(weights) / weights->n;
    }
    const size_t afforded = 1 + BUDGET / pooling.rows / (cost + 1);
    return pooling.hurried && afforded < all ? afforded : all;
}

PixelBlock pooling_block(const Matrix *matrix, Pooling pooling)
{
    const double side = (double)matrix->window.rows / (double)pooling.rows;
    return (PixelBlock){side, fmin(side, (double)rows_read(matrix, pooling)) *
                                  (double)matrix->window.columns / (double)pooling.columns};
}

VECTORISED static void add_weights(const float *restrict row, size_t n, float *restrict sums,
                                   float *restrict counts)
{
    for (size_t i = 0; i < n; i++) {
        const bool observed = row[i] == row[i];
        sums[i] += observed ? row[i] : 0;
        counts[i] += observed ? 1.0F : 0;
    }
}

static void gather_weights(const Totals *totals, Vertex u)
{
    const Matrix *matrix = totals->matrix;
    const float *row = weights_row(matrix->weights, u).values;
    for (size_t i = 0; i < matrix->window.columns; i++) {
        const float weight = row[order_at(matrix->column_order, matrix->window.column + i)];
        if (!isnan(weight)) {
            totals->sums[totals->pixel_of[i]] += weight;
            totals->counts[totals->pixel_of[i]]++;
        }
    }
}

static void gather_columns(const Totals *totals)
{
    const Matrix *matrix = totals->matrix;
    for (size_t i = 0; i < matrix->window.columns; i++) {
        const Vertex v = order_at(matrix->column_order, matrix->window.column + i);
        totals->sums[totals->pixel_of[i]] += totals->column_sums[v];
        totals->counts[totals->pixel_of[i]] += totals->column_counts[v];
    }
    memset(totals->column_sums, 0, matrix->weights->n * sizeof(float));
    memset(totals->column_counts, 0, matrix->weights->n * sizeof(float));
}

// An absence is a missing cell.
static void gather_votes(const Totals *totals, Vertex voter)
{
    const Matrix *matrix = totals->matrix;
    for (size_t i = 0; i < matrix->window.columns; i++) {
        const Vertex poll = order_at(matrix->column_order, matrix->window.column + i);
        const int8_t vote = votes_poll(matrix->votes, poll)[voter];
        totals->sums[totals->pixel_of[i]] += vote;
        totals->counts[totals->pixel_of[i]] += vote ? 1.0F : 0;
    }
}

static void gather_table(const Totals *totals, Vertex row)
{
    const Matrix *matrix = totals->matrix;
    for (size_t i = 0; i < matrix->window.columns; i++) {
        const Vertex column = order_at(matrix->column_order, matrix->window.column + i);
        const float value = data_table_cell(matrix->table, row, column)[matrix->channel];
        totals->sums[totals->pixel_of[i]] += isnan(value) ? 0 : value;
        totals->counts[totals->pixel_of[i]] += isnan(value) ? 0 : 1.0F;
    }
}

static void scatter_entries(const Totals *totals, Vertex u)
{
    const Matrix *matrix = totals->matrix;
    const Window window = matrix->window;
    const Row row = weights_row(matrix->weights, u);
    for (size_t i = 0; i < row.count; i++) {
        const size_t offset = order_at(matrix->column_place, row.columns[i]) - window.column;
        if (offset < window.columns) {
            const size_t pixel = part_holding(offset, window.columns, totals->pooling.columns);
            if (isnan(row.values[i])) {
                totals->counts[pixel]--;
            } else {
                totals->sums[pixel] += row.values[i];
            }
        }
    }
}

// Sparse rows leave out their zeros. Hidden pairs are looked up only where each has its pixel.
static void count_pairs(const Totals *totals, Vertex last_row, size_t rows)
{
    const Matrix *matrix = totals->matrix;
    const Window window = matrix->window;
    const size_t columns = totals->pooling.columns;
    const bool single = window.columns == columns && window.rows == totals->pooling.rows;
    const double shown = single ? 1 : 1 - weights_hidden_share(matrix->weights);
    for (size_t i = 0, first = 0; i < columns; i++) {
        const size_t end = part_start(i + 1, window.columns, columns);
        totals->counts[i] += (float)(shown * (double)(rows * (end - first)));
        if (single && totals->sums[i] == 0 &&
            weights_hides(matrix->weights, last_row,
                          order_at(matrix->column_order, window.column + i))) {
            totals->counts[i] = 0;
        }
        first = end;
    }
}

static void leave_out_diagonal(const Totals *totals, size_t place)
{
    const Window window = totals->matrix->window;
    const size_t offset = place - window.column;
    if (offset < window.columns) {
        totals->counts[part_holding(offset, window.columns, totals->pooling.columns)]--;
    }
}

static void pool_rows(const Totals *totals, size_t first, size_t length, size_t read)
{
    const Matrix *matrix = totals->matrix;
    const Weights *weights = matrix->weights;
    // Adding whole rows takes vector instructions, and leaves one pass in the answer's order.
    const bool streamed = totals->column_sums && read > 1;
    Vertex u = 0;
    for (size_t i = 0; i < read; i++) {
        const size_t place = first + (2 * i + 1) * length / (2 * read);
        u = order_at(matrix->row_order, place);
        if (!weights) {
            (matrix->votes ? gather_votes : gather_table)(totals, u);
        } else if (streamed) {
            add_weights(weights_row(weights, u).values, weights->n, totals->column_sums,
                        totals->column_counts);
        } else if (weights->dense) {
            gather_weights(totals, u);
        } else {
            scatter_entries(totals, u);
        }
        if (weights && length > 1) {
            leave_out_diagonal(totals, place);
        }
    }
    if (streamed) {
        gather_columns(totals);
    } else if (weights && !weights->dense) {
        count_pairs(totals, u, read);
    }
}

static void make_totals(Totals *totals, Pool *pool)
{
    const Weights *weights = totals->matrix->weights;
    const size_t length = totals->matrix->window.columns;
    totals->counts = POOL_ARRAY(pool, totals->pooling.columns, float);
    if (!weights || weights->dense) {
        totals->pixel_of = POOL_ARRAY(pool, length, uint32_t);
        for (size_t i = 0; totals->pixel_of && i < length; i++) {
            totals->pixel_of[i] = (uint32_t)part_holding(i, length, totals->pooling.columns);
        }
    }
    if (weights && weights->dense && 8 * length > weights->n) {
        totals->column_sums = POOL_ARRAY(pool, weights->n, float);
        totals->column_counts = POOL_ARRAY(pool, weights->n, float);
    }
}

float *pooling_means(const Matrix *matrix, Pooling pooling, Pool *pool)
{
    Pool scratch = {0};
    Totals totals = {.matrix = matrix, .pooling = pooling};
    make_totals(&totals, &scratch);
    float *means = scratch.failed ? NULL : POOL_ARRAY(pool, pooling.rows * pooling.columns, float);
    const Window window = matrix->window;
    const size_t most = rows_read(matrix, pooling);
    for (size_t row = 0; means && row < pooling.rows; row++) {
        const size_t first = part_start(row, window.rows, pooling.rows);
        const size_t length = part_start(row + 1, window.rows, pooling.rows) - first;
        totals.sums = means + row * pooling.columns;
        pool_rows(&totals, window.row + first, length, length < most ? length : most);
        for (size_t i = 0; i < pooling.columns; i++) {
            totals.sums[i] = totals.counts[i] > 0 ? totals.sums[i] / totals.counts[i] : NAN;
            totals.counts[i] = 0;
        }
    }
    pool->failed |= scratch.failed;
    pool_free(&scratch);
    return means;
}
