// Spectral ordering: by angle in the plane of two eigenvectors, or along the first for a line.
#include "graph/top_k.h"
#include "ring/common/accepts.h"
#include "ring/common/estimators.h"
#include "ring/spectral/spectrum.h"

enum { RULE_VALUES, RULE_POINTS, RULE_SORT };

static const char *const rules[] = {
    [RULE_VALUES] = "Find the leading eigenvectors, leaving out the constant one.",
    [RULE_POINTS] = "Draw each vertex at its entries in the first two.",
    [RULE_SORT] = "Place the vertices by angle; on a line, from left to right.",
};

enum { MOST_SPARSE = 100000, MOST_DENSE = 10000, SORTING_MOVES = 40, FEW_SORTING_MOVES = 8 };
enum { LARGE = 10000 };

typedef struct Sorting {
    const Problem *problem;
    Journal *journal;
    bool line;
    BandMatrix matrix;
    Spectrum spectrum;
    PlotPoint *points;
    PlotPoint ray[2];
    float radius;
    RankedPair *sorted; // each scores minus its angle, or minus its first entry
} Sorting;

// The eigenvalue that the band would have without noise, for j waves around the ring or j half
// waves along the line. For a line it is close, and no more.
static double clean_value(const Sorting *run, size_t j)
{
    const Scoring *scoring = &run->problem->scoring;
    const double turn = (run->line ? 1 : 2) * M_PI * (double)j / (double)run->problem->n;
    double sum = 0;
    for (size_t lag = 1; lag <= scoring->band.reach; lag++) {
        sum += 2 * scoring->band.lag[lag] * (cos(turn * (double)lag) - run->matrix.laplacian);
    }
    return sum * fabs(scoring->likelihood.planted - scoring->likelihood.other);
}

static void plot_values(const Sorting *run)
{
    const Spectrum *spectrum = &run->spectrum;
    const bool has_law = run->problem->scoring.likelihood.family != FAMILY_EMPIRICAL;
    PlotPoint found[SPECTRUM_VALUES];
    PlotPoint clean[SPECTRUM_VALUES];
    for (size_t i = 0; i < spectrum->count; i++) {
        found[i] = (PlotPoint){(float)i + 2, (float)spectrum->values[i]};
        clean[i] =
            (PlotPoint){(float)i + 2, (float)clean_value(run, run->line ? i + 1 : i / 2 + 1)};
    }
    PlotPoint noise[2] = {{2, (float)run->matrix.noise},
                          {(float)spectrum->count + 1, (float)run->matrix.noise}};
    const Plot plot = {.title = "Eigengap and noise",
                       .x_label = "rank",
                       .y_label = "eigenvalue",
                       .series_count = has_law ? 3 - run->matrix.laplacian : 1,
                       .series = {{"observed", SERIES_DOTS, spectrum->count, found},
                                  {"band alone", SERIES_LINE, spectrum->count, clean},
                                  {"noise alone", SERIES_LINE, 2, noise}}};
    journal_plot(run->journal, 1, &plot);
}

static void show_values(const Sorting *run)
{
    plot_values(run);
    Move *move = journal_move(run->journal);
    if (!move) {
        return;
    }
    const Spectrum *spectrum = &run->spectrum;
    const size_t used = run->line ? 1 : 2;
    const double gap =
        spectrum->count > used ? spectrum->values[used - 1] - spectrum->values[used] : 0;
    const double clean_gap = clean_value(run, 1) - clean_value(run, 2);
    const double noise = run->matrix.noise;
    if (run->problem->scoring.likelihood.family == FAMILY_EMPIRICAL) {
        move_begin(move, RULE_VALUES,
                   "The Laplacian's leading eigenvalues are found, with a gap of %.3g after the "
                   "%s that the order needs.",
                   gap, run->line ? "one" : "two");
    } else {
        move_begin(move, RULE_VALUES,
                   "The band alone has an eigengap of %.3g and the noise a norm of %.3g, so the "
                   "eigenvectors %s.",
                   clean_gap, noise,
                   noise < clean_gap ? "should follow the band" : "need not follow the band");
        move_add_fact(move, "band's eigengap", "%.3g", clean_gap);
        move_add_fact(move, "noise's norm", "%.3g", noise);
    }
    move_add_fact(move, "observed gap", "%.3g", gap);
    move_add_fact(move, "matrix", "%s", run->matrix.laplacian ? "minus the Laplacian" : "weights");
    if (spectrum->products) {
        move_add_fact(move, "Lanczos steps", "%zu%s", spectrum->products,
                      spectrum->converged ? "" : ", not converged");
    }
}

static void plot_points(Sorting *run, bool with_ray, double key)
{
    run->ray[1] = (PlotPoint){run->radius * (float)cos(key), run->radius * (float)sin(key)};
    const Plot plot = {.title = "The two eigenvectors",
                       .x_label = "second eigenvector",
                       .y_label = "third eigenvector",
                       .equal_axes = true,
                       .series_count = with_ray && !run->line ? 2 : 1,
                       .series = {{"vertices", SERIES_VERTICES, run->problem->n, run->points},
                                  {"sweep", SERIES_LINE, 2, run->ray}},
                       .marker_label = with_ray && run->line ? "sweep" : NULL,
                       .marker = key};
    journal_plot(run->journal, 0, &plot);
}

// The points are scaled so that a clean ring is the unit circle.
static void show_points(Sorting *run)
{
    const size_t n = run->problem->n;
    const double scale = sqrt((double)n / 2);
    double mean_radius = 0;
    for (Vertex v = 0; v < n; v++) {
        const double x = scale * run->spectrum.vectors[0][v];
        const double y = scale * run->spectrum.vectors[1][v];
        const double angle = atan2(-y, -x) + M_PI;
        run->points[v] = (PlotPoint){(float)x, (float)y};
        run->sorted[v] = (RankedPair){
            run->line ? -x : -angle, evidence_tie(&run->matrix.evidence, v, v), {v, v}};
        run->radius = fmaxf(run->radius, (float)fmax(fabs(x), fabs(y)));
        mean_radius += hypot(x, y) / (double)n;
    }
    ranked_pairs_sort(run->sorted, n);
    plot_points(run, false, 0);
    Move *move = journal_move(run->journal);
    // The mean square radius is 1. A Gaussian cloud's radii vary by 52% of their mean.
    const double variation = sqrt(fmax(1 - mean_radius * mean_radius, 0)) / mean_radius;
    if (move && run->line) {
        move_begin(
            move, RULE_POINTS,
            "Each vertex becomes a point; a clean line would be an arch, here from %s to %s.",
            mention(run->problem->names, run->sorted[0].pair.v).text,
            mention(run->problem->names, run->sorted[n - 1].pair.v).text);
    } else if (move) {
        move_begin(move, RULE_POINTS,
                   "Each vertex becomes a point; their distances from the centre vary by %.0f%%, "
                   "so they form %s.",
                   100 * variation,
                   variation < 0.15  ? "a circle"
                   : variation < 0.4 ? "a rough loop"
                                     : "a cloud, not a circle");
        move_add_fact(move, "radius varies by", "%.0f%% (a circle 0, noise 52)", 100 * variation);
    }
    journal_end_phase(run->journal);
}

static void describe_sweep(const Sorting *run, Move *move, size_t first, size_t end)
{
    const Names *names = run->problem->names;
    const RankedPair *last = &run->sorted[end - 1];
    const double unit = run->line ? -1 : -180 / M_PI;
    move_begin(move, RULE_SORT, "The sweep reaches %.3g%s and places ", unit * last->score,
               run->line ? "" : " degrees");
    if (end - first > 1) {
        TEXT_APPEND(move->sentence, "%zu vertices, from %s to ", end - first,
                    mention(names, run->sorted[first].pair.v).text);
    }
    TEXT_APPEND(move->sentence, "%s.", mention(names, last->pair.v).text);
    move->subject = last->pair.v;
    move->anchor = end > 1 ? last[-1].pair.v : NO_VERTEX;
    move->candidates_title = "next in the sweep";
    move->score_title = run->line ? "entry" : "angle";
    for (size_t i = end - 1; i < run->problem->n && i < end + 4; i++) {
        move_add_candidate(move, run->sorted[i].pair.v, unit * run->sorted[i].score, i < end, "%s",
                           i < end ? "placed" : "");
    }
    move_add_fact(move, "placed", "%zu of %zu", end, run->problem->n);
}

static void sweep(Sorting *run)
{
    const size_t n = run->problem->n;
    const size_t moves = n > LARGE ? FEW_SORTING_MOVES : SORTING_MOVES;
    const size_t batch = (n + moves - 1) / moves;
    for (size_t first = 0; first < n; first += batch) {
        const size_t end = first + batch < n ? first + batch : n;
        for (size_t place = first; place < end; place++) {
            journal_place(run->journal, place, run->sorted[place].pair.v);
            if (place > 0) {
                journal_link(run->journal, place - 1, true);
            }
        }
        journal_link(run->journal, n - 1, end == n && !run->line);
        plot_points(run, end < n, -run->sorted[end - 1].score);
        Move *move = journal_move(run->journal);
        if (move) {
            describe_sweep(run, move, first, end);
        }
    }
}

static bool search(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{
    Pool pool = {0};
    Sorting run = {.problem = problem,
                   .journal = journal,
                   .line = problem->scoring.band.shape == SHAPE_LINE,
                   .points = POOL_ARRAY(&pool, problem->n, PlotPoint),
                   .sorted = POOL_ARRAY(&pool, problem->n, RankedPair)};
    band_matrix_make(&run.matrix, problem, &pool);
    const bool ok =
        pool_ok(&pool, error) &&
        spectrum_find(&run.spectrum, &run.matrix, problem->tuning.seed, &pool, progress, error);
    if (ok) {
        show_values(&run);
        show_points(&run);
        sweep(&run);
        journal_finish(journal, RUN_DONE, "The vertices are sorted by %s%s.",
                       run.line ? "the Fiedler vector" : "angle",
                       run.spectrum.converged ? ""
                       : progress_cancelled(progress)
                           ? ", but interrupted before the eigenvectors were found"
                           : ", but the eigengap is so small that the eigenvectors had not "
                             "converged at the limit of work");
    }
    pool_free(&pool);
    return ok;
}

static bool accepts(const Problem *problem, Error *error)
{
    return estimator_within(problem, "spectral",
                            problem->scoring.weights->dense ? MOST_DENSE : MOST_SPARSE,
                            "the eigengap is too small to resolve", error) &&
           spectrum_available(problem->n, error);
}

const Algorithm spectral_algorithm = {
    .name = "spectral",
    .title = "spectral ordering",
    .summary = "Sorts the vertices by their angle in the plane of two eigenvectors.",
    .rules = rules,
    .rule_count = COUNT_OF(rules),
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_ORDER,
    .goal = GOAL_SPECTRAL,
    .accepts = accepts,
    .search = search,
};
