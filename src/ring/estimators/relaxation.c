// `lp` and `ilp`: the rounds of the 2k-factor programme, as moves.
#include "ring/estimators/edge_order.h"
#include "ring/estimators/estimators.h"
#include "ring/estimators/factor.h"

enum { MOST_VERTICES = 5000, MOST_EDGES = 40000 };

#ifdef HAVE_GLPK
enum { PRICE_SWEEPS = 8, ROUNDS_SHOWN_SINGLY = 12, PLOT_ROUNDS = 256 };
static const double NEARLY_WHOLE = 1e-6;
#endif

enum { RULE_PRICES, RULE_SHORTLIST, RULE_SOLVE, RULE_SURVEY, RULE_CUT };

static const char *const rules[] = {
    [RULE_PRICES] = "Price each vertex so that about 2k of its pairs are worth both their ends.",
    [RULE_SHORTLIST] = "Shortlist each vertex's most profitable pairs, and one whole order.",
    [RULE_SOLVE] = "Find the heaviest shortlisted edges, each from 0 to 1, with degree 2k.",
    [RULE_SURVEY] = "Add the other pairs that profit at the new prices. If none do, it is optimal.",
    [RULE_CUT] = "While edges are fractional, forbid the odd cycles that they form, and solve.",
};

#ifdef HAVE_GLPK

typedef struct Relaxing {
    Factor factor;
    Journal *journal;
    Error *error;
    bool whole; // the integer programme
    Edge *edges;
    size_t edge_count, edge_capacity;
    size_t fractional;
    double score;
    size_t round, next_shown; // a round is one solution of the shortlist
    size_t sweeps_shown, bound_count, solved_count;
    PlotPoint bounds[PLOT_ROUNDS], scores[PLOT_ROUNDS], fractions[PLOT_ROUNDS];
} Relaxing;

static const char *name_of(const Relaxing *run, Vertex v)
{
    return v < run->factor.n ? names_at(run->factor.problem->names, v) : "the line's ends";
}

static bool add_edge(Relaxing *run, Vertex u, Vertex v, double value)
{
    if (!POOL_RESERVE(&run->factor.pool, run->edges, run->edge_capacity, run->edge_count + 1)) {
        return error_out_of_memory(run->error);
    }
    run->edges[run->edge_count++] = (Edge){u, v, (float)value};
    return true;
}

static bool publish(Relaxing *run)
{
    return edge_order_publish(run->journal, run->factor.problem, run->edges, run->edge_count,
                              run->error);
}

static void plot_rounds(Relaxing *run)
{
    const Plot objective = {
        .title = "the objective",
        .x_label = "round",
        .y_label = "score",
        .series_count = run->solved_count ? 2 : 1,
        .series = {{"bound from the prices", SERIES_LINE, run->bound_count, run->bounds},
                   {"shortlist's optimum", SERIES_DOTS, run->solved_count, run->scores}}};
    const Plot fractions = {
        .title = "fractional edges",
        .x_label = "round",
        .y_label = "edges",
        .series_count = run->solved_count ? 1 : 0,
        .series = {{"fractional", SERIES_BARS, run->solved_count, run->fractions}}};
    journal_plot(run->journal, 0, &objective);
    journal_plot(run->journal, 1, &fractions);
}

static float plot_round(const Relaxing *run)
{
    return (float)(run->sweeps_shown + run->round);
}

// Every bound holds for good, so the curve shows the best so far.
static double note_bound(Relaxing *run, double bound)
{
    bound = run->bound_count ? fmin(bound, run->bounds[run->bound_count - 1].y) : bound;
    run->bound_count += run->bound_count < PLOT_ROUNDS;
    run->bounds[run->bound_count - 1] = (PlotPoint){plot_round(run), (float)bound};
    plot_rounds(run);
    return bound;
}

static bool show_prices(Relaxing *run, size_t sweeps)
{
    Factor *factor = &run->factor;
    factor_survey(factor);
    if (progress_cancelled(factor->progress)) {
        return true;
    }
    run->edge_count = 0;
    for (size_t i = 0; i < factor->offer_count; i++) {
        const Pair pair = factor->offers[i].pair;
        if (pair.u < pair.v && !add_edge(run, pair.u, pair.v, 1)) {
            return false;
        }
    }
    if (journal_watched(run->journal) && !publish(run)) {
        return false;
    }
    run->sweeps_shown++;
    const double bound = note_bound(run, factor_price_bound(factor));
    Move *move = journal_move(run->journal);
    if (move) {
        Vertex dearest = 0;
        for (Vertex v = 0; v < factor->n; v++) {
            dearest = factor->prices[v] > factor->prices[dearest] ? v : dearest;
        }
        move_begin(move, RULE_PRICES,
                   "After %zu sweep%s of prices %s is dearest, %zu pairs profit, and no answer can "
                   "score above %.1f.",
                   sweeps, text_plural(sweeps), name_of(run, dearest), run->edge_count, bound);
        move->subject = dearest;
        move_add_fact(move, "pairs in profit", "%zu", run->edge_count);
        move_add_fact(move, "edges needed", "%zu",
                      band_edge_count(&factor->problem->scoring.band, factor->n));
        move_add_fact(move, "upper bound", "%.2f", bound);
    }
    return true;
}

static bool set_prices(Relaxing *run)
{
    Progress *progress = run->factor.progress;
    for (size_t sweep = 1; sweep <= PRICE_SWEEPS; sweep++) {
        progress_report(progress, "pricing the vertices", (double)sweep, PRICE_SWEEPS);
        factor_adjust_prices(&run->factor);
        if ((sweep == 1 || sweep == 3 || sweep == PRICE_SWEEPS) && !show_prices(run, sweep)) {
            return false;
        }
    }
    return true;
}

static bool shortlist(Relaxing *run, Simplex *simplex)
{
    const Factor *factor = &run->factor;
    if (!factor_shortlist(&run->factor, simplex)) {
        return error_out_of_memory(run->error);
    }
    Move *move = journal_move(run->journal);
    if (move) {
        const size_t listed = factor->column_count - (factor->vertex_count - factor->n) * factor->n;
        move_begin(move, RULE_SHORTLIST,
                   "The shortlist holds %zu of the %zu pairs: each vertex's best, and one whole "
                   "order so that the degrees can be met.",
                   listed, factor->n * (factor->n - 1) / 2);
        move_add_fact(move, "shortlisted", "%zu", listed);
    }
    journal_end_phase(run->journal);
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

// Late rounds change little, so ever more of them pass between moves.
static bool round_is_shown(const Relaxing *run)
{
    return run->round >= run->next_shown || run->fractional == 0;
}

static bool show_solution(Relaxing *run)
{
    const Factor *factor = &run->factor;
    if (journal_watched(run->journal) && !publish(run)) {
        return false;
    }
    run->solved_count += run->solved_count < PLOT_ROUNDS;
    run->scores[run->solved_count - 1] = (PlotPoint){plot_round(run), (float)run->score};
    run->fractions[run->solved_count - 1] = (PlotPoint){plot_round(run), (float)run->fractional};
    plot_rounds(run);
    Move *move = journal_move(run->journal);
    if (!move) {
        return true;
    }
    move_begin(move, RULE_SOLVE, "Solution %zu scores %.1f, with ", run->round, run->score);
    for (size_t i = 0; i < run->edge_count; i++) {
        const Edge edge = run->edges[i];
        if (edge.value < 1 && move->cell_count == 0) {
            TEXT_APPEND(move->sentence, "%zu fractional edges, such as %s to %s at %.2g.",
                        run->fractional, name_of(run, edge.u), name_of(run, edge.v), edge.value);
        }
        if (edge.value < 1) {
            move_add_cell(move, edge.u, edge.v);
        }
    }
    TEXT_APPEND(move->sentence, "%s", run->fractional ? "" : "every edge whole.");
    move_add_fact(move, "score", "%.2f", run->score);
    move_add_fact(move, "whole edges", "%zu", run->edge_count - run->fractional);
    move_add_fact(move, "fractional", "%zu", run->fractional);
    move_add_fact(move, "pivots so far", "%zu", simplex_pivots(factor->simplex));
    return true;
}

static void describe_offers(Relaxing *run, Move *move, size_t added)
{
    Factor *factor = &run->factor;
    entrants_sort(factor->offers, factor->offer_count);
    const Entrant *best = factor->offers;
    move_begin(move, RULE_SURVEY,
               "The shortlist gains %zu pair%s that would profit at the new prices, led by %s with "
               "%s.",
               added, text_plural(added), name_of(run, best->pair.u), name_of(run, best->pair.v));
    move->candidates_title = "pairs off the shortlist";
    move->score_title = "profit";
    for (size_t i = 0; i < factor->offer_count && move->cell_count < MOVE_CANDIDATES; i++) {
        const Entrant *offer = &factor->offers[i];
        if (i == 0 || offer->tie != offer[-1].tie) {
            move_add_candidate(move, offer->pair.u, offer->score * factor->evidence.unit, true,
                               "with %s", name_of(run, offer->pair.v));
            move_add_cell(move, offer->pair.u, offer->pair.v);
        }
    }
    move->candidates_weighed = added;
}

static bool is_acceptable(const Relaxing *run)
{
    return !run->whole || run->fractional == 0;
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
    if (*optimal && is_acceptable(run) && factor->jitter > 0) {
        return true;
    }
    const double bound =
        note_bound(run, run->score + factor->evidence.unit * factor->unlisted_profit);
    Move *move = journal_move(run->journal);
    if (move && *optimal) {
        move_begin(move, RULE_SURVEY,
                   "No other pair would profit, so %.1f is the optimum over all pairs%s.",
                   run->score, is_acceptable(run) ? "" : ", if fractions are allowed");
    } else if (move) {
        describe_offers(run, move, factor->column_count - listed);
    }
    if (move) {
        move_add_fact(move, "score", "%.2f", run->score);
        move_add_fact(move, "upper bound", "%.2f", bound);
    }
    journal_end_phase(run->journal);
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
    if (!round_is_shown(run)) {
        return true;
    }
    run->next_shown = run->round < ROUNDS_SHOWN_SINGLY ? 0 : run->round * 3 / 2;
    Move *move = journal_move(run->journal);
    if (move) {
        const OddSet *set = &factor->sets.at[known];
        move_begin(
            move, RULE_CUT,
            "Whole edges could not fill the %zu vertices around %s as these fractions do, so "
            "that is forbidden",
            set->size, name_of(run, set->member));
        TEXT_APPEND(move->sentence, added > 1 ? ", in %zu odd sets in all." : ".", added);
        move->subject = set->member < factor->n ? set->member : NO_VERTEX;
        move_add_fact(move, "odd sets added", "%zu", added);
        move_add_fact(move, "odd sets in all", "%zu", factor->sets.count);
    }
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
    bool ok = shortlist(run, simplex);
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
            run->round++;
            ok = !round_is_shown(run) || show_solution(run);
        }
        bool optimal = false;
        if (ok && (!cutting || run->fractional == 0)) {
            ok = survey(run, &optimal);
        }
        if (optimal && is_acceptable(run)) {
            if (run->factor.jitter == 0) {
                break;
            }
            jitter = run->factor.jitter / 16;
            factor_set_jitter(&run->factor, 0);
        } else if (ok && !is_acceptable(run) && (cutting || optimal)) {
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
                    simplex_with(solve_rounds, &run, error) && publish(&run);
    if (ok) {
        const bool cancelled = progress_cancelled(progress);
        char fractions[64] = "every edge whole";
        if (run.fractional) {
            TEXT_FORMAT(fractions, "%zu %s edges", run.fractional, whole ? "fractional" : "half");
        }
        journal_finish(journal, RUN_DONE, "%s, with %s",
                       cancelled ? "interrupted before the optimum" : "the optimum over all pairs",
                       fractions);
    }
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
