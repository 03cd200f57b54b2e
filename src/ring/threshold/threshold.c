// Keeps the pairs whose weight lies beyond a level, and moves the level there in steps.
#include "ring/common/accepts.h"
#include "ring/common/best_pairs.h"
#include "ring/common/edge_order.h"
#include "ring/common/estimators.h"
#include "ring/threshold/histogram.h"

enum { RULE_CHOOSE, RULE_MOVE, RULE_STOP };

static const char *const rules[] = {
    [RULE_CHOOSE] = "Choose a level that noise alone seldom passes.",
    [RULE_MOVE] = "Move towards it from the far end, keeping each pair that is passed.",
    [RULE_STOP] = "Stop at the level. The kept pairs are the estimate, ring or not.",
};

enum { MOST_STEPS = 20, MOST_EDGES_SHOWN = 2000000, MOST_EXTRA_EDGES = 20000000 };

typedef struct Thresholding {
    const Problem *problem;
    Journal *journal;
    Progress *progress;
    Error *error;
    Pool pool;
    Evidence evidence;
    Histogram histogram;
    Plot plot;
    double level; // the final one, as a weight
    const char *origin;
    Edge *edges; // the pairs beyond it
    size_t count, capacity;
} Thresholding;

static bool passes(const Evidence *evidence, double weight, double level)
{
    return evidence->sign > 0 ? weight > level : weight < level;
}

static const char *beyond(const Evidence *evidence)
{
    return evidence->sign > 0 ? "above" : "below";
}

// The weight at which a pair is as likely planted as not, given how few are planted.
static double even_odds_level(const Problem *problem)
{
    const Likelihood *law = &problem->scoring.likelihood;
    const double n = (double)problem->n;
    const double planted = (double)band_edge_count(&problem->scoring.band, problem->n);
    const double prior = log(fmax(n * (n - 1) / 2 - planted, 1) / planted);
    return law->slope != 0 ? (prior - law->offset) / law->slope : INFINITY;
}

// Just short of the weakest of the kn best pairs, so that those tied with it are kept too. Weights
// no better than the mean of the noise are never kept.
static bool find_heaviest_level(Thresholding *run)
{
    const Problem *problem = run->problem;
    const Evidence *evidence = &run->evidence;
    BestPairs best;
    float least = INFINITY;
    const bool ranked = best_pairs_find(&best, &run->pool, &problem->scoring, problem->tuning.seed,
                                        run->progress, run->error);
    if (ranked) {
        for (Vertex u = 0; u < problem->n; u++) {
            const Row row = weights_row(&best.edges, u);
            for (size_t i = 0; i < row.count; i++) {
                const float weight = weights_at(evidence->weights, u, row_column(row, i));
                if (evidence_gain(evidence, weight) > 0) {
                    least = fminf(least, evidence->sign * weight);
                }
            }
        }
    }
    run->level = evidence->sign * (isinf(least) ? least : nextafterf(least, -INFINITY));
    return ranked || progress_cancelled(run->progress);
}

static bool choose_level(Thresholding *run)
{
    const Problem *problem = run->problem;
    const Likelihood *law = &problem->scoring.likelihood;
    const double log_n = log((double)problem->n);
    if (!isnan(problem->tuning.level)) {
        run->level = problem->tuning.level;
        run->origin = "as asked";
    } else if (law->family == FAMILY_GAUSSIAN) {
        run->level = law->other + run->evidence.sign * law->sigma * sqrt(2 * log_n + sqrt(log_n));
        run->origin = "the paper's sqrt((2 + e) ln n) deviations from the noise's mean";
    } else if (law->family == FAMILY_EMPIRICAL) {
        if (!find_heaviest_level(run)) {
            return false;
        }
        run->origin = "which keeps about as many pairs as an order has edges";
    } else {
        run->level = even_odds_level(problem);
        run->origin = "where a pair is as likely planted as not";
    }
    if (isinf(run->level)) {
        run->level = run->evidence.sign > 0 ? run->histogram.high : run->histogram.low;
        run->origin = "as no weight favours an edge";
    }
    return true;
}

// Each edge holds its weight until the level passes it.
static bool collect(Thresholding *run)
{
    const Evidence *evidence = &run->evidence;
    const double n = (double)evidence->n;
    const bool zeros_pass = passes(evidence, 0, run->level);
    const double unstored = zeros_pass ? run->histogram.unstored_zeros : 0;
    const size_t most =
        2 * band_edge_count(&run->problem->scoring.band, evidence->n) + MOST_EXTRA_EDGES;
    float *buffer = POOL_ARRAY(&run->pool, evidence->n, float);
    POOL_RESERVE(&run->pool, run->edges, run->capacity, evidence->n);
    for (Vertex u = 0; u < n && progress_report(run->progress, "keeping pairs", u, n); u++) {
        if (run->count > most || unstored > (double)most) {
            return error_set(run->error, "more than %zu pairs lie %s the level %g: choose another",
                             most, beyond(evidence), run->level);
        }
        if (!POOL_RESERVE(&run->pool, run->edges, run->capacity, run->count + evidence->n) ||
            !buffer) {
            return error_out_of_memory(run->error);
        }
        const Row row = zeros_pass ? evidence_whole_row(evidence, u, buffer)
                                   : weights_row(evidence->weights, u);
        for (size_t i = row.columns ? 0 : u + 1; i < row.count; i++) {
            if (passes(evidence, row.values[i], run->level) && row_column(row, i) > u) {
                run->edges[run->count++] = (Edge){u, row_column(row, i), row.values[i]};
            }
        }
    }
    return pool_ok(&run->pool, run->error);
}

// Brings the edges that pass `level` forward to follow the first `kept`. Returns the new count.
static size_t keep_passing(Thresholding *run, size_t kept, double level)
{
    for (size_t i = kept; i < run->count; i++) {
        const Edge edge = run->edges[i];
        if (passes(&run->evidence, edge.value, level)) {
            run->edges[i] = run->edges[kept];
            run->edges[kept++] = (Edge){edge.u, edge.v, 1};
        }
    }
    return kept;
}

static void add_facts(const Thresholding *run, Move *move, double level, size_t kept)
{
    const Likelihood *law = &run->problem->scoring.likelihood;
    const Histogram *histogram = &run->histogram;
    move_add_fact(move, "level", "%.4g", level);
    move_add_fact(move, "final level", "%.4g", run->level);
    move_add_fact(move, "pairs kept", "%zu", kept);
    move_add_fact(move, "an order has", "%zu",
                  band_edge_count(&run->problem->scoring.band, run->problem->n));
    if (law->family != FAMILY_EMPIRICAL) {
        const bool above = run->evidence.sign > 0;
        const double cut = above ? level : nextafter(level, -INFINITY);
        const double planted = law_chance_above(law, law->planted, cut);
        const double other = law_chance_above(law, law->other, cut);
        move_add_fact(move, "expected of P", "%.1f",
                      histogram->planted_pairs * (above ? planted : 1 - planted));
        move_add_fact(move, "expected of Q", "%.1f",
                      (histogram->pairs - histogram->planted_pairs) * (above ? other : 1 - other));
    }
}

static void describe_step(const Thresholding *run, Move *move, double level, size_t before,
                          size_t kept)
{
    const bool last = level == run->level;
    char example[MOVE_SENTENCE_BYTES] = "";
    if (kept > before) {
        const Edge edge = run->edges[before];
        TEXT_FORMAT(example, ", %s(%s, %s)", kept - before > 1 ? "such as " : "",
                    mention(run->problem->names, edge.u).text,
                    mention(run->problem->names, edge.v).text);
    }
    move_begin(move, last ? RULE_STOP : RULE_MOVE,
               "The level %s %.4g and passes %zu more pair%s%s: %zu now lie%s %s it.",
               last ? "stops at" : "moves to", level, kept - before, text_plural(kept - before),
               example, kept, kept == 1 ? "s" : "", beyond(&run->evidence));
    for (size_t i = before; i < kept && i - before < MOVE_CELLS; i++) {
        move_add_cell(move, run->edges[i].u, run->edges[i].v);
    }
    add_facts(run, move, level, kept);
}

static void mark_level(Thresholding *run, double level)
{
    run->plot.marker_label = "level";
    run->plot.marker = level;
    journal_plot(run->journal, 0, &run->plot);
}

static void show_histogram(Thresholding *run, double level)
{
    mark_level(run, level);
    Move *move = journal_move(run->journal);
    if (move) {
        move_begin(move, RULE_CHOOSE,
                   "The weights run from %.3g to %.3g, and the level is %.4g, %s.",
                   run->histogram.low, run->histogram.high, run->level, run->origin);
        add_facts(run, move, level, 0);
    }
    journal_end_phase(run->journal);
}

static bool move_level(Thresholding *run)
{
    const Histogram *histogram = &run->histogram;
    const double margin = histogram->whole_numbers ? 0.5 : 0;
    const double far_end =
        run->evidence.sign > 0 ? histogram->high + margin : histogram->low - margin;
    const double distance = fmax(run->evidence.sign * (far_end - run->level), 0);
    double steps = fmin(MOST_STEPS, floor(MOST_EDGES_SHOWN / (double)(run->count + 1)));
    steps = fmax(1, fmin(steps, histogram->whole_numbers ? round(distance) : (double)run->count));
    show_histogram(run, distance > 0 ? far_end : run->level);
    size_t kept = 0;
    for (size_t left = (size_t)steps; left-- > 0;) {
        left = progress_cancelled(run->progress) ? 0 : left;
        const double level = run->level + run->evidence.sign * distance * (double)left / steps;
        const size_t before = kept;
        kept = keep_passing(run, kept, level);
        if ((left == 0 || journal_watched(run->journal)) &&
            !edge_order_publish(run->journal, run->problem, run->edges, kept, run->progress,
                                run->error)) {
            return false;
        }
        mark_level(run, level);
        Move *move = journal_move(run->journal);
        if (move) {
            describe_step(run, move, level, before, kept);
        }
    }
    return true;
}

static bool search(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{
    Thresholding run = {.problem = problem,
                        .journal = journal,
                        .progress = progress,
                        .error = error,
                        .evidence = evidence_make(problem)};
    histogram_count(&run.histogram, problem, progress);
    run.plot = histogram_plot(&run.histogram, &problem->scoring.likelihood);
    const bool ok = choose_level(&run) && collect(&run) && move_level(&run);
    if (ok) {
        journal_finish(
            journal, RUN_DONE, "%s %zu edge%s, where an order has %zu.",
            progress_cancelled(progress) ? "It was interrupted with" : "The estimate has",
            run.count, text_plural(run.count), band_edge_count(&problem->scoring.band, problem->n));
    }
    pool_free(&run.pool);
    return ok;
}

static bool accepts(const Problem *problem, Error *error)
{
    return estimator_can_visit_zeros(problem, "threshold", error);
}

const Algorithm threshold_algorithm = {
    .name = "threshold",
    .title = "thresholding",
    .summary = "Keeps every pair whose weight is beyond a level that noise seldom reaches.",
    .rules = rules,
    .rule_count = COUNT_OF(rules),
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_EDGES,
    .goal = GOAL_THRESHOLD,
    .takes_level = true,
    .accepts = accepts,
    .search = search,
};
