#include "io/weights/dense.h"

#include "base/vector.h"

enum { TILE = 64, WORTH_THREADS = 700 };

bool dense_make(Reading *reading, size_t n, size_t line)
{
    return weights_make_dense(&reading->file->weights, reading->pool, n, reading->source.error) ||
           source_blame(&reading->source, line);
}

// Gives each pair the mean of its two values, or the one that is observed, or the lower one.
// Returns how many pairs differed by more than rounding.
static size_t join_halves(Weights *weights, bool lower_only)
{
    const size_t n = weights->n;
    float *dense = weights->dense;
    size_t differing = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : differing) if (n > WORTH_THREADS)
    for (size_t top = 0; top < n; top += TILE) {
        for (size_t v = top; v < n; v++) {
            for (size_t u = top; u < v && u < top + TILE; u++) {
                const float a = lower_only ? NAN : dense[u * n + v];
                const float b = dense[v * n + u];
                differing += fabsf(a - b) > 1e-5F * fabsf(a);
                dense[u * n + v] = dense[v * n + u] = isnan(a)             ? b
                                                      : isnan(b) || a == b ? a
                                                                           : a / 2 + b / 2;
            }
        }
    }
    return differing;
}

void dense_unpack(Weights *weights, Triangle triangle)
{
    const size_t n = weights->n;
    size_t end = n * (n - 1) / 2 + (triangle.diagonal ? n : 0);
    for (size_t row = n; row-- > 0;) {
        const size_t length = (triangle.upper ? n - 1 - row : row) + triangle.diagonal;
        end -= length;
        memmove(weights->dense + row * n + (triangle.upper ? n - length : 0), weights->dense + end,
                length * sizeof(float));
        if (!triangle.diagonal) {
            weights->dense[row * n + row] = 0;
        }
    }
    if (triangle.upper) {
        weights_mirror(weights);
    } else {
        join_halves(weights, true);
    }
}

bool dense_keep_diagonal(Reading *reading, size_t n, size_t v, float value)
{
    WeightsFile *file = reading->file;
    if (!file->diagonal && !(file->diagonal = POOL_ARRAY(reading->pool, n, float))) {
        return source_out_of_memory(&reading->source);
    }
    file->diagonal[v] = value;
    return true;
}

typedef struct MatrixFaults {
    size_t unequal, infinite, missing;
} MatrixFaults;

// A quick look at the rows of one band, against their mirror images. Bits are compared, so that
// the loop is vectorised and NaN equals NaN.
VECTORISED static MatrixFaults check_band(const float *dense, size_t n, size_t top)
{
    enum { EXPONENT = 0x7f800000, MAGNITUDE = 0x7fffffff };
    const size_t height = n - top < TILE ? n - top : TILE;
    MatrixFaults faults = {0};
    for (size_t left = top; left < n; left += TILE) {
        const size_t width = n - left < TILE ? n - left : TILE;
        uint32_t mirror[TILE][TILE + 1];
        for (size_t v = 0; v < width; v++) {
            memcpy(mirror[v], dense + (left + v) * n + top, height * sizeof(float));
        }
        uint32_t unequal = 0;
        uint32_t infinite = 0;
        uint32_t missing = 0;
        for (size_t u = 0; u < height; u++) {
            const float *row = dense + (top + u) * n + left;
            for (size_t v = left == top ? u : 0; v < width; v++) {
                uint32_t bits = 0;
                memcpy(&bits, row + v, sizeof bits);
                unequal |= bits ^ mirror[v][u];
                infinite += (bits & MAGNITUDE) == EXPONENT;
                missing += (bits & MAGNITUDE) > EXPONENT;
            }
        }
        faults.unequal += unequal != 0;
        faults.infinite += infinite;
        faults.missing += missing;
    }
    return faults;
}

static MatrixFaults check_matrix(const Weights *weights, Progress *progress)
{
    const size_t n = weights->n;
    size_t unequal = 0;
    size_t infinite = 0;
    size_t missing = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : unequal, infinite, missing) if (n > WORTH_THREADS)
    for (size_t top = 0; top < n; top += TILE) {
        if (progress_report(progress, "checking symmetry", (double)top, (double)n)) {
            const MatrixFaults band = check_band(weights->dense, n, top);
            unequal += band.unequal;
            infinite += band.infinite;
            missing += band.missing;
        }
    }
    return (MatrixFaults){unequal, infinite, missing};
}

static bool refuse_infinities(Reading *reading, const size_t *lines)
{
    const Weights *weights = &reading->file->weights;
    const size_t n = weights->n;
    for (size_t i = 0; i < n * n; i++) {
        // Infinitely far is a distance like any other.
        if (isinf(weights->dense[i]) && !(reading->options->distance && weights->dense[i] > 0)) {
            char where[64];
            TEXT_FORMAT(where, "in row %zu, column %zu", i / n + 1, i % n + 1);
            return number_reader_refuse_infinite(&reading->source, lines ? lines[i / n] : 0, where);
        }
    }
    return true;
}

static bool is_blank_triangle(const Weights *weights, bool upper)
{
    const size_t n = weights->n;
    for (size_t u = 0; u < n; u++) {
        for (size_t v = upper ? u + 1 : 0; v < (upper ? n : u); v++) {
            const float value = weights->dense[u * n + v];
            if (value != 0 && !isnan(value)) {
                return false;
            }
        }
    }
    return true;
}

static void symmetrise(Reading *reading)
{
    Weights *weights = &reading->file->weights;
    const bool no_upper = is_blank_triangle(weights, true);
    const bool no_lower = is_blank_triangle(weights, false);
    if (no_upper != no_lower) {
        source_note(&reading->source, "mirrored the %s triangle", no_upper ? "lower" : "upper");
    }
    if (no_lower && !no_upper) {
        weights_mirror(weights);
    } else {
        source_note_count(&reading->source, NOT_SYMMETRIC,
                          join_halves(weights, no_upper && !no_lower), "pair", "");
    }
}

bool dense_finish(Reading *reading, const size_t *lines)
{
    Source *source = &reading->source;
    Weights *weights = &reading->file->weights;
    for (size_t v = 0, n = weights->n; v < n; v++) {
        float *value = &weights->dense[v * n + v];
        if (*value != 0 && !isnan(*value)) {
            dense_keep_diagonal(reading, n, v, *value);
        }
        *value = 0;
    }
    if (!number_reader_finish(&reading->values)) {
        return false;
    }
    if (reading->file->diagonal) {
        source_note(source, "ignored the diagonal");
    }
    MatrixFaults faults = check_matrix(weights, source->progress);
    if ((faults.infinite || faults.unequal) && !refuse_infinities(reading, lines)) {
        return false;
    }
    if (faults.unequal) {
        symmetrise(reading);
        faults = check_matrix(weights, source->progress);
    }
    source_note_count(source, "", faults.missing, "pair", " missing");
    return progress_ok(source->progress, source->error);
}
