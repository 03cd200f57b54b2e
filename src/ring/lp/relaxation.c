// `lp` and `ilp`: the rounds of the 2k-factor programme.
#include "ring/common/accepts.h"
#include "ring/common/estimators.h"
#include "ring/lp/rounds.h"

enum { MOST_VERTICES = 5000, MOST_EDGES = 40000 };

static const char *const rules[] = {
    [RULE_PRICES] = "Price each vertex so that about 2k of its pairs are worth both their ends.",
    [RULE_SHORTLIST] = "Shortlist each vertex's most profitable pairs, and one whole order.",
    [RULE_SOLVE] = "Find the heaviest shortlisted edges, each from 0 to 1, with degree 2k.",
    [RULE_PRICE] = "Add the other pairs that profit at the new prices. If none do, it is optimal.",
    [RULE_CUT] = "While edges are fractional, forbid the odd cycles that they form, and solve.",
};

#ifdef HAVE_GLPK

enum { FIRST_PATIENCE = 8 };
static const double NEARLY_WHOLE = 1e-6;
static const double SAME_SCORE = 1e-6; // in units of the scale

static bool add_edge(Relaxing *run, Vertex u, Vertex v, double value)
{
    return edge_list_add(&run->estimate, &run->factor.pool, (Edge){u, v, (float)value}) ||
           error_out_of_memory(run->error);
}

// Takes the pairs in profit as the edges, and counts the vertices whose degree is then wrong.
static bool take_profitable_pairs(Relaxing *run, size_t *misfits)
{
    Factor *factor = &run->factor;
    const size_t least = factor->vertex_count > factor->n ? factor->k : 2 * factor->k;
    size_t degree = 0;
    *misfits = factor->n;
    run->estimate.count = 0;
    for (size_t i = 0; i < factor->offer_count; i++) {
        const Pair pair = factor->offers[i].pair;
        if (pair.u < pair.v && !add_edge(run, pair.u, pair.v, 1)) {
            return false;
        }
        degree++;
        if (i + 1 == factor->offer_count || factor->offers[i + 1].pair.u != pair.u) {
            *misfits -= degree >= least && degree <= 2 * factor->k;
            degree = 0;
        }
    }
    return true;
}

static bool show_prices(Relaxing *run, size_t sweeps)
{
    Factor *factor = &run->factor;
    factor_price_pairs(factor);
    if (progress_cancelled(factor->progress)) {
        return true;
    }
    size_t misfits = 0;
    return take_profitable_pairs(run, &misfits) &&
           rounds_show_prices(run, sweeps, misfits, factor_price_bound(factor));
}

static bool set_prices(Relaxing *run)
{
    Progress *progress = run->factor.progress;
    for (size_t sweep = 1; sweep <= PRICE_SWEEPS; sweep++) {
        progress_report(progress, "pricing the vertices", (double)sweep, PRICE_SWEEPS);
        factor_adjust_prices(&run->factor);
        if ((sweep & (sweep - 1)) == 0 && !show_prices(run, sweep)) {
            return false;
        }
    }
    return true;
}

static double value_of(const Column *column)
{
    const double half = round(2 * column->value) / 2;
    return fabs(column->value - half) < NEARLY_WHOLE ? half : column->value;
}

static double solution_score(const Factor *factor)
{
    double score = 0;
    for (const Column *column = factor->columns; column < factor->columns + factor->column_count;
         column++) {
        if (value_of(column) > 0 && column->v < factor->n) {
            score += value_of(column) * score_pair(&factor->problem->scoring, column->u, column->v);
        }
    }
    return score;
}

static bool take_solution(Relaxing *run, double score)
{
    const Factor *factor = &run->factor;
    run->estimate.count = run->fractional = 0;
    run->score = score;
    for (const Column *column = factor->columns; column < factor->columns + factor->column_count;
         column++) {
        if (value_of(column) > 0 && column->v < factor->n) {
            run->fractional += value_of(column) < 1;
            if (!add_edge(run, column->u, column->v, value_of(column))) {
                return false;
            }
        }
    }
    return rounds_show_solution(run);
}

// Sets `optimal` if no pair profits. An optimum with jitter is not announced: its proof follows.
static bool price_pairs(Relaxing *run, bool *optimal)
{
    Factor *factor = &run->factor;
    const size_t listed = factor->column_count;
    factor_price_pairs(factor);
    if (progress_cancelled(factor->progress)) {
        return true;
    }
    if (!factor_take_offers(factor)) {
        return error_out_of_memory(run->error);
    }
    *optimal = factor->offer_count == 0;
    if (!*optimal || !rounds_acceptable(run) || factor->jitter == 0) {
        rounds_show_pricing(run, factor->column_count - listed);
    }
    return true;
}

static bool cut(Relaxing *run)
{
    Factor *factor = &run->factor;
    const size_t known = factor->sets.count;
    if (!factor_cut(factor)) {
        return error_out_of_memory(run->error);
    }
    const size_t added = factor->sets.count - known;
    if (added == 0) {
        return progress_cancelled(factor->progress) ||
               error_set(run->error, "rounding left fractional edges that no odd set forbids");
    }
    rounds_show_cut(run, added);
    return true;
}

typedef struct Course {
    bool cutting; // the fractional optimum is known, and odd sets are being added
    bool proved;
    double jitter;            // to go back to if a proof fails
    size_t stalled, patience; // rounds of odd sets that left the score as it was
} Course;

static bool differs(const Relaxing *run, double score)
{
    const Factor *factor = &run->factor;
    const double rounding =
        1e-13 * fabs(score) + SAME_SCORE * factor->scale * factor->evidence.unit;
    return fabs(score - run->score) > rounding;
}

// With jitter. A few jitters lead the odd sets a long dance among equal answers: then try another.
static bool seek(Relaxing *run, Course *course)
{
    Factor *factor = &run->factor;
    const double score = solution_score(factor);
    course->stalled = differs(run, score) ? 0 : course->stalled + course->cutting;
    bool ready = course->cutting;
    if (!take_solution(run, score) || (!ready && !price_pairs(run, &ready))) {
        return false;
    }
    if (ready && rounds_acceptable(run)) {
        course->jitter = factor->jitter / 2;
        factor_set_jitter(factor, 0);
    } else if (course->stalled > course->patience) {
        course->stalled = 0;
        course->patience += course->patience / 4;
        factor_set_jitter(factor, factor->jitter);
    } else if (ready) {
        course->cutting = true;
        return cut(run);
    }
    return true;
}

// Without jitter. The answer stands if the optimum over all pairs is no better.
static bool prove(Relaxing *run, Course *course)
{
    const double score = solution_score(&run->factor);
    if (score > run->score && differs(run, score) && !take_solution(run, score)) {
        return false;
    }
    if (rounds_acceptable(run)) {
        return price_pairs(run, &course->proved);
    }
    factor_set_jitter(&run->factor, course->jitter);
    return true;
}

static bool solve_rounds(Simplex *simplex, void *context)
{
    Relaxing *run = context;
    Course course = {.patience = FIRST_PATIENCE};
    if (!factor_shortlist(&run->factor, simplex)) {
        return error_out_of_memory(run->error);
    }
    rounds_show_shortlist(run);
    bool ok = true;
    while (ok && !course.proved &&
           progress_report(run->factor.progress, "solving the programme", (double)run->round + 1,
                           (double)run->round + 3)) {
        const SimplexResult result = factor_solve(&run->factor);
        if (result != SIMPLEX_OPTIMAL) {
            return result == SIMPLEX_UNFINISHED ||
                   error_set(run->error, "GLPK could not solve the programme: the weights may span "
                                         "too many orders of magnitude");
        }
        ok = run->factor.jitter > 0 ? seek(run, &course) : prove(run, &course);
    }
    return ok;
}

static bool relax(const Problem *problem, Journal *journal, Progress *progress, Error *error,
                  bool whole)
{
    Relaxing run = {.journal = journal, .error = error, .whole = whole};
    const bool ok = factor_make(&run.factor, problem, progress, error) && set_prices(&run) &&
                    simplex_with(solve_rounds, &run, error) && rounds_finish(&run);
    pool_free(&run.factor.pool);
    return ok;
}

#else

static bool relax(const Problem *problem, Journal *journal, Progress *progress, Error *error,
                  bool whole)
{
    (void)problem;
    (void)journal;
    (void)progress;
    return simplex_available(whole ? "ilp" : "lp", error);
}

#endif

static bool accepts(const Problem *problem, const char *name, Error *error)
{
    const size_t by_edges = MOST_EDGES / (problem->scoring.band.k ? problem->scoring.band.k : 1);
    return simplex_available(name, error) &&
           estimator_within(problem, name, by_edges < MOST_VERTICES ? by_edges : MOST_VERTICES,
                            "the simplex method would take too long", error);
}

static bool lp_accepts(const Problem *problem, Error *error)
{
    return accepts(problem, "lp", error);
}

static bool ilp_accepts(const Problem *problem, Error *error)
{
    return accepts(problem, "ilp", error);
}

static bool lp_search(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{
    return relax(problem, journal, progress, error, false);
}

static bool ilp_search(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{
    return relax(problem, journal, progress, error, true);
}

const Algorithm lp_algorithm = {
    .name = "lp",
    .title = "2k-factor LP",
    .summary = "The heaviest edges that give each vertex degree 2k, with half edges allowed.",
    .rules = rules,
    .rule_count = RULE_CUT,
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_EDGES,
    .goal = GOAL_LP,
    .accepts = lp_accepts,
    .search = lp_search,
};

const Algorithm ilp_algorithm = {
    .name = "ilp",
    .title = "2k-factor ILP",
    .summary = "The heaviest whole edges that give each vertex degree 2k.",
    .rules = rules,
    .rule_count = COUNT_OF(rules),
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_EDGES,
    .goal = GOAL_LP,
    .accepts = ilp_accepts,
    .search = ilp_search,
};
