// The structure in a matrix is measured by its sum over 4-cycles, which is the sum of the fourth
// powers of its eigenvalues with the part due to independent noise left out. The order describes
// the data unless what is left, once the mean at each lag is taken off, rivals that mean.
#include "ring/structure/dimension.h"

#include "base/vector.h"
#include "graph/weight_summary.h"
#include "ring/structure/hops.h"
#include "ring/structure/rank_scores.h"

enum { LANDMARKS = 128 };

// Orders of a plane keep at most the first share of the nearest pairs close, and orders of three or
// more dimensions at most the second.
static const double KEPT_IN_A_PLANE = 0.92, KEPT_IN_A_CLOUD = 0.75;

// Balls grow faster than this in a plane, and slower in a strip three times as long as it is wide.
// A line that curls up may grow as fast, but its shells are less even than this.
static const double PLANE_GROWTH = 1.6, PLANE_EVENNESS = 0.55;

// Balls grow faster than this in three dimensions.
static const double CLOUD_GROWTH = 2.2;

// The count of directions is below this if the second is under half the size of the first.
static const double ONE_DIRECTION = 1.35;

// What is left counts if it passes this many standard deviations. By the size of its eigenvalues
// beside the order's own, it may then rival the order, outweigh it, or swamp it.
static const double SIGNIFICANT = 6, RIVALS = 0.5, OUTWEIGHS = 1.2, SWAMPS = 1.6;

typedef struct Landmarks {
    size_t count;
    Vertex at[LANDMARKS]; // evenly spaced along the order
    size_t piece[LANDMARKS];
    double *cells;
} Landmarks;

typedef struct Cycles {
    double triangles, squares;
    double spread; // of `squares`, were the signs of the cells random
} Cycles;

VECTORISED static void add_paths(const double *restrict row, double first, size_t n,
                                 double *restrict paths, double *restrict squared)
{
    for (size_t v = 0; v < n; v++) {
        const double path = first * row[v];
        paths[v] += path;
        squared[v] += path * path;
    }
}

static Cycles count_cycles(const double *cells, size_t n)
{
    Cycles cycles = {0};
    for (size_t u = 0; u < n; u++) {
        double paths[LANDMARKS] = {0}, squared[LANDMARKS] = {0};
        for (size_t w = 0; w < n; w++) {
            add_paths(cells + w * n, cells[u * n + w], u, paths, squared);
        }
        for (size_t v = 0; v < u; v++) {
            cycles.triangles += 2 * paths[v] * cells[u * n + v];
            cycles.squares += 2 * (paths[v] * paths[v] - squared[v]);
            cycles.spread += 16 * squared[v] * squared[v];
        }
    }
    cycles.spread = sqrt(cycles.spread);
    return cycles;
}

// The mean of the cells by half-octave of lag within pieces, and one mean between pieces.
static void fit_by_lag(const Landmarks *marks, Shape shape, double *fitted)
{
    enum { CLASSES = 20 };
    const size_t n = marks->count;
    size_t lag_class[LANDMARKS] = {0};
    for (size_t gap = 1; gap < n; gap++) {
        lag_class[gap] = 1 + (size_t)(2 * log2((double)places_apart(0, gap, n, shape)));
    }
    double sums[CLASSES] = {0}, counts[CLASSES] = {0};
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < n; i++) {
            for (size_t j = 0; j < i; j++) {
                const size_t class = marks->piece[i] == marks->piece[j] ? lag_class[i - j] : 0;
                if (pass == 0) {
                    sums[class] += marks->cells[i * n + j];
                    counts[class]++;
                } else {
                    fitted[i * n + j] = fitted[j * n + i] = sums[class] / counts[class];
                }
            }
        }
    }
}

static Landmarks choose_landmarks(const Answer *order, Pool *scratch)
{
    size_t members = order->n;
    while (members > 1 && !answer_is_placed(order, members - 1)) {
        members--;
    }
    Landmarks marks = {.count = members < LANDMARKS ? members : LANDMARKS};
    marks.cells = POOL_ARRAY(scratch, marks.count * marks.count, double);
    for (size_t i = 0, place = 0, piece = 0; i < marks.count; i++) {
        for (; place < i * members / marks.count; place++) {
            piece += !order->linked[place];
        }
        marks.at[i] = order->order[place];
        marks.piece[i] = piece;
    }
    return marks;
}

// Takes the order's part out of the cells. Returns the size of what is left beside it, or 0.
static double structure_left(Landmarks *marks, Shape shape, Pool *scratch)
{
    const size_t n = marks->count;
    double *fitted = POOL_ARRAY(scratch, n * n, double);
    if (!fitted) {
        return 0;
    }
    fit_by_lag(marks, shape, fitted);
    centre_rows(fitted, n, scratch);
    for (size_t i = 0; i < n * n; i++) {
        marks->cells[i] -= fitted[i];
    }
    const Cycles own = count_cycles(fitted, n), left = count_cycles(marks->cells, n);
    return left.squares > SIGNIFICANT * left.spread
               ? pow(left.squares / fmax(own.squares, 1e-300), 0.25)
               : 0;
}

// How many large eigenvalues the weights have, if the order leaves some of `least` times its own;
// or else 1. With d of them equal to x, the triangles are d x^3 and the squares d x^4.
static double count_directions(Landmarks *marks, const Contrast *contrast, Shape shape,
                               double least, Pool *scratch)
{
    const size_t n = marks->count;
    for (size_t i = 0; i < n * n; i++) {
        marks->cells[i] = weight_or_zero(contrast_at(contrast, marks->at[i / n], marks->at[i % n]));
    }
    centre_rows(marks->cells, n, scratch);
    const Cycles whole = count_cycles(marks->cells, n);
    return structure_left(marks, shape, scratch) > least
               ? fmax(1, pow(whole.triangles, 4) / pow(whole.squares, 3))
               : 1;
}

bool dimension_is_plainly_one(const Contrast *contrast, const Answer *order, Pool *scratch)
{
    Landmarks marks = choose_landmarks(order, scratch);
    return !scratch->failed &&
           count_directions(&marks, contrast, answer_shape(order), RIVALS, scratch) < ONE_DIRECTION;
}

double dimension_estimate(const Contrast *contrast, const Nearest *nearest, const Answer *order,
                          Pool *scratch)
{
    const Shape shape = answer_shape(order);
    Landmarks marks = choose_landmarks(order, scratch);
    const size_t n = marks.count;
    if (scratch->failed || n < 4 || nearest->kept > KEPT_IN_A_PLANE) {
        return 1;
    }
    // A lattice or a surface shows in the hops between its vertices, even if far pairs are empty.
    const bool may_be_cloud = nearest->kept <= KEPT_IN_A_CLOUD;
    const BallGrowth growth =
        hops_measure(marks.cells, marks.at, n, may_be_cloud ? INFINITY : 2 * CLOUD_GROWTH, contrast,
                     nearest, scratch);
    double left = 0;
    if (growth.exponent > PLANE_GROWTH && growth.evenness > PLANE_EVENNESS &&
        (growth.exponent < CLOUD_GROWTH || may_be_cloud)) {
        rank_scores(marks.cells, n, scratch);
        centre_rows(marks.cells, n, scratch);
        left = structure_left(&marks, shape, scratch);
    }
    // Stray ties also make hops grow, but they leave no mark in the weights. In more dimensions all
    // vertices are a few hops apart, and only the weights tell.
    const double directions =
        (left > RIVALS || may_be_cloud) && left <= OUTWEIGHS
            ? count_directions(&marks, contrast, shape, left > RIVALS ? RIVALS : SWAMPS, scratch)
            : 1;
    if (left > OUTWEIGHS || (left > RIVALS && directions > ONE_DIRECTION)) {
        return fmax(2, growth.exponent);
    }
    return may_be_cloud && directions > RING_DIMENSION ? directions : 1;
}
