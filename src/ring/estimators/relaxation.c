// `lp` and `ilp`: the rounds of the 2k-factor programme.
#include "ring/estimators/estimators.h"
#include "ring/estimators/rounds.h"

enum { MOST_VERTICES = 5000, MOST_EDGES = 40000 };

static const char *const rules[] = {
    [RULE_PRICES] = "Price each vertex so that about 2k of its pairs are worth both their ends.",
    [RULE_SHORTLIST] = "Shortlist each vertex's most profitable pairs, and one whole order.",
    [RULE_SOLVE] = "Find the heaviest shortlisted edges, each from 0 to 1, with degree 2k.",
    [RULE_SURVEY] = "Add the other pairs that profit at the new prices. If none do, it is optimal.",
    [RULE_CUT] = "While edges are fractional, forbid the odd cycles that they form, and solve.",
};

#ifdef HAVE_GLPK

static const double NEARLY_WHOLE = 1e-6;

static bool add_edge(Relaxing *run, Vertex u, Vertex v, double value)
{
    if (!POOL_RESERVE(&run->factor.pool, run->edges, run->edge_capacity, run->edge_count + 1)) {
        return error_out_of_memory(run->error);
    }
    run->edges[run->edge_count++] = (Edge){u, v, (float)value};
    return true;
}

// Takes the pairs in profit as the edges, and counts the vertices whose degree is then wrong.
static bool take_profitable_pairs(Relaxing *run, size_t *misfits)
{
    Factor *factor = &run->factor;
    const size_t least = factor->vertex_count > factor->n ? factor->k : 2 * factor->k;
    size_t degree = 0;
    *misfits = factor->n;
    run->edge_count = 0;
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
    factor_survey(factor);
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

static bool read_solution(Relaxing *run)
{
    const Factor *factor = &run->factor;
    run->edge_count = run->fractional = 0;
    run->score = 0;
    for (size_t j = 0; j < factor->column_count; j++) {
        const Column *column = &factor->columns[j];
        const double half = round(2 * column->value) / 2;
        const double value = fabs(column->value - half) < NEARLY_WHOLE ? half : column->value;
        if (value > 0 && column->v < factor->n) {
            run->fractional += value < 1;
            run->score += value * score_pair(&factor->problem->scoring, column->u, column->v);
            if (!add_edge(run, column->u, column->v, value)) {
                return false;
            }
        }
    }
    return true;
}

// Sets `optimal` if no pair profits. An optimum with jitter is not announced: its proof follows.
static bool survey(Relaxing *run, bool *optimal)
{
    Factor *factor = &run->factor;
    const size_t listed = factor->column_count;
    factor_survey(factor);
    if (progress_cancelled(factor->progress)) {
        return true;
    }
    if (!factor_take_offers(factor)) {
        return error_out_of_memory(run->error);
    }
    *optimal = factor->offer_count == 0;
    if (!*optimal || !rounds_acceptable(run) || factor->jitter == 0) {
        rounds_show_survey(run, factor->column_count - listed);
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

// Odd sets are sought once the fractional optimum is known. From then on the other pairs are
// surveyed at whole solutions only: the last survey is the proof.
static bool solve_rounds(Simplex *simplex, void *context)
{
    Relaxing *run = context;
    Progress *progress = run->factor.progress;
    bool cutting = false;
    double jitter = 0;
    if (!factor_shortlist(&run->factor, simplex)) {
        return error_out_of_memory(run->error);
    }
    rounds_show_shortlist(run);
    bool ok = true;
    while (ok && progress_report(progress, "solving the programme", (double)run->round + 1,
                                 (double)run->round + 3)) {
        const SimplexResult result = factor_solve(&run->factor);
        if (result != SIMPLEX_OPTIMAL) {
            return result == SIMPLEX_UNFINISHED ||
                   error_set(run->error, "GLPK could not solve the programme: the weights may span "
                                         "too many orders of magnitude");
        }
        const double before = run->score;
        ok = read_solution(run);
        if (ok && (run->factor.jitter > 0 || run->score != before)) {
            ok = rounds_show_solution(run);
        }
        bool optimal = false;
        if (ok && (!cutting || run->fractional == 0)) {
            ok = survey(run, &optimal);
        }
        if (optimal && rounds_acceptable(run)) {
            if (run->factor.jitter == 0) {
                break;
            }
            jitter = run->factor.jitter / 16;
            factor_set_jitter(&run->factor, 0);
        } else if (ok && !rounds_acceptable(run) && (cutting || optimal)) {
            cutting = true;
            ok = cut(run);
            if (run->factor.jitter == 0) {
                // The jitter had hidden a better answer, so seek it with less.
                factor_set_jitter(&run->factor, jitter);
            }
        }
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
    .accepts = ilp_accepts,
    .search = ilp_search,
};
