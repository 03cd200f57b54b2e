// The maximum likelihood order by branch and bound: a first descent, then the top of the tree,
// branch by branch.
#include <gsl/gsl_randist.h>
#include <inttypes.h>

#include "ring/common/accepts.h"
#include "ring/common/estimators.h"
#include "ring/exact/branch_and_bound.h"

enum { RULE_DESCEND, RULE_IMPROVE, RULE_BRANCH, RULE_STOP };

static const char *const rules[] = {
    [RULE_DESCEND] = "Fill the places in turn, each with the vertex whose bound is highest.",
    [RULE_IMPROVE] = "Improve this order and others by local changes: the best is the incumbent.",
    [RULE_BRANCH] = "Search each branch, dropping prefixes whose bound cannot beat the incumbent.",
    [RULE_STOP] = "When no branch is left, the incumbent is the maximum likelihood order.",
};

enum { PLOT_POINTS = BRANCHING_MOST + 2 };

typedef struct Proving {
    const Problem *problem;
    Journal *journal;
    Progress *progress;
    Branching *tree;
    size_t n;
    Vertex order[BRANCHING_MOST];
    size_t point_count;
    PlotPoint bounds[PLOT_POINTS], incumbents[PLOT_POINTS];
} Proving;

static Mention name_of(const Proving *run, Vertex v)
{
    return mention(run->problem->names, branching_vertex(run->tree, v));
}

static double incumbent_score(const Proving *run)
{
    return branching_log_likelihood(run->tree, branching_incumbent(run->tree)->score);
}

static void list_branches(const Proving *run, Move *move, const Branches *branches, size_t chosen)
{
    move->subject = branching_vertex(run->tree, branches->at[chosen].vertex);
    move->candidates_title = "branches";
    move->score_title = "bound";
    for (size_t i = 0; i < branches->count; i++) {
        const Branch branch = branches->at[i];
        const char *note = branching_can_win(run->tree, branch.bound) ? "open" : "cannot win";
        move_add_candidate(move, branching_vertex(run->tree, branch.vertex),
                           branching_log_likelihood(run->tree, branch.bound), i == chosen, "%s",
                           i < chosen    ? "closed"
                           : i == chosen ? "this one"
                                         : note);
    }
}

static void describe_descent(const Proving *run, Move *move, const Branches *branches, size_t place)
{
    const Scoring *scoring = &run->problem->scoring;
    const Mention name = name_of(run, run->order[place]);
    const double bound = branching_log_likelihood(run->tree, branches->at[0].bound);
    if (place == 0 && scoring->band.shape == SHAPE_RING) {
        move_begin(move, RULE_DESCEND,
                   "A ring may start anywhere, so %s is first; no order can score above %.1f.",
                   name.text, bound);
    } else {
        move_begin(move, RULE_DESCEND,
                   "%s takes place %zu, as orders that begin this way could still score %.1f.",
                   name.text, place + 1, bound);
    }
    list_branches(run, move, branches, 0);
    move->anchor = place ? branching_vertex(run->tree, run->order[place - 1]) : NO_VERTEX;
    for (size_t lag = 1; lag <= scoring->band.reach && lag <= place; lag++) {
        move_add_cell(move, move->subject, branching_vertex(run->tree, run->order[place - lag]));
    }
    move_add_fact(move, "bound", "%.2f", bound);
}

static void descend(Proving *run)
{
    PlotPoint bounds[BRANCHING_MOST];
    for (size_t place = 0; place < run->n; place++) {
        Branches branches;
        branching_expand(run->tree, place, &branches);
        run->order[place] = branches.at[0].vertex;
        branching_place(run->tree, place, run->order[place]);
        journal_place(run->journal, place, branching_vertex(run->tree, run->order[place]));
        if (place > 0) {
            journal_link(run->journal, place - 1, true);
        }
        journal_link(run->journal, run->n - 1,
                     place + 1 == run->n && run->problem->scoring.band.shape == SHAPE_RING);
        bounds[place] = (PlotPoint){(float)place + 1,
                                    (float)branching_log_likelihood(run->tree, branches.bound)};
        const Plot plot = {.title = "The first descent",
                           .x_label = "places filled",
                           .y_label = "score",
                           .series_count = 1,
                           .series = {{"bound", SERIES_LINE, place + 1, bounds}}};
        journal_plot(run->journal, 0, &plot);
        Move *move = journal_move(run->journal);
        if (move) {
            describe_descent(run, move, &branches, place);
        }
    }
    journal_end_phase(run->journal);
}

static void show_incumbent(const Proving *run)
{
    Vertex order[BRANCHING_MOST];
    for (size_t place = 0; place < run->n; place++) {
        order[place] = branching_vertex(run->tree, branching_incumbent(run->tree)->order[place]);
    }
    journal_order(run->journal, order, NULL);
}

// The closer the incumbent is to the best, the less there is to search.
static void improve(Proving *run)
{
    const size_t restarts = run->n * run->n / 8;
    const double before = score_answer(&run->problem->scoring, journal_answer(run->journal));
    Rng rng = rng_make(run->problem->tuning.seed, STREAM_ALGORITHM, 0);
    gsl_rng source = rng_as_gsl(&rng);
    branching_offer(run->tree, run->order);
    for (size_t i = 0; i < restarts && !progress_cancelled(run->progress); i++) {
        gsl_ran_shuffle(&source, run->order, run->n, sizeof *run->order);
        branching_offer(run->tree, run->order);
    }
    show_incumbent(run);
    Move *move = journal_move(run->journal);
    if (move) {
        move_begin(move, RULE_IMPROVE,
                   "This order scores %.1f; local changes to it and to %zu random ones give an "
                   "incumbent of %.1f.",
                   before, restarts, incumbent_score(run));
        move_add_fact(move, "incumbent", "%.2f", incumbent_score(run));
    }
    journal_end_phase(run->journal);
}

// Returns the bound on all orders, given that on the open branches.
static double plot_gap(Proving *run, double open)
{
    const double bound = fmax(branching_log_likelihood(run->tree, open), incumbent_score(run));
    const float closed = (float)run->point_count;
    run->bounds[run->point_count] = (PlotPoint){closed, (float)bound};
    run->incumbents[run->point_count++] = (PlotPoint){closed, (float)incumbent_score(run)};
    const Plot plot = {.title = "The bound against the incumbent",
                       .x_label = "branches closed",
                       .y_label = "score",
                       .series_count = 2,
                       .series = {{"bound", SERIES_LINE, run->point_count, run->bounds},
                                  {"incumbent", SERIES_LINE, run->point_count, run->incumbents}}};
    journal_plot(run->journal, 0, &plot);
    return bound;
}

static void close_branch(Proving *run, size_t depth, const Branches *branches, size_t i)
{
    const double before = incumbent_score(run);
    const uint64_t nodes_before = branching_nodes(run->tree);
    branching_place(run->tree, depth, branches->at[i].vertex);
    branching_search(run->tree, depth + 1);
    const bool better = incumbent_score(run) > before;
    if (better) {
        show_incumbent(run);
    }
    const size_t open = branching_gave_up(run->tree) ? i : i + 1;
    const double bound =
        plot_gap(run, open < branches->count ? branches->at[open].bound
                                             : branching_incumbent(run->tree)->score);
    Move *move = journal_move(run->journal);
    if (move) {
        const uint64_t nodes = branching_nodes(run->tree) - nodes_before;
        move_begin(move, RULE_BRANCH, "With %s %s, a search of %" PRIu64 " prefix%s finds %s %.1f.",
                   name_of(run, branches->at[i].vertex).text, depth ? "second" : "first", nodes,
                   nodes == 1 ? "" : "es", better ? "a better order, scoring" : "nothing above",
                   incumbent_score(run));
        list_branches(run, move, branches, i);
        move_add_fact(move, "incumbent", "%.2f", incumbent_score(run));
        move_add_fact(move, "bound", "%.2f", bound);
        move_add_fact(move, "prefixes so far", "%" PRIu64, branching_nodes(run->tree));
    }
}

static void prove(Proving *run)
{
    Branches branches;
    size_t depth = 0;
    branching_expand(run->tree, depth, &branches);
    if (run->problem->scoring.band.shape == SHAPE_RING && branches.count > 0) {
        branching_place(run->tree, depth++, branches.at[0].vertex);
        branching_expand(run->tree, depth, &branches);
    }
    plot_gap(run, branches.bound);
    for (size_t i = 0;
         i < branches.count && !branching_gave_up(run->tree) &&
         branching_can_win(run->tree, branches.at[i].bound) &&
         progress_report(run->progress, "branching", (double)i, (double)branches.count);
         i++) {
        close_branch(run, depth, &branches, i);
    }
}

static void finish(const Proving *run)
{
    if (branching_gave_up(run->tree)) {
        const bool cancelled = progress_cancelled(run->progress);
        journal_finish(run->journal, cancelled ? RUN_DONE : RUN_STOPPED,
                       "The search %s: this is the best order so far, not proved the best.",
                       cancelled ? "was interrupted" : "reached its limit");
        return;
    }
    const uint64_t nodes = branching_nodes(run->tree);
    const double orders =
        tgamma((double)run->n + (run->problem->scoring.band.shape == SHAPE_LINE)) / 2;
    Move *move = journal_move(run->journal);
    if (move) {
        move_begin(move, RULE_STOP,
                   "No open branch can beat %.1f, so this order is the best of all %.4g, after "
                   "%" PRIu64 " prefixes.",
                   incumbent_score(run), orders, nodes);
        move_add_fact(move, "score", "%.2f", incumbent_score(run));
        move_add_fact(move, "orders", "%.4g", orders);
        move_add_fact(move, "prefixes", "%" PRIu64, nodes);
    }
    journal_finish(run->journal, RUN_DONE, "It is proved to be the maximum likelihood order.");
}

static bool search(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{
    Pool pool = {0};
    Proving run = {.problem = problem,
                   .journal = journal,
                   .progress = progress,
                   .tree = branching_make(problem, &pool, progress),
                   .n = problem->n};
    if (run.tree) {
        descend(&run);
        improve(&run);
        prove(&run);
        finish(&run);
    }
    pool_free(&pool);
    return run.tree || error_out_of_memory(error);
}

// The sizes at which the hardest inputs, pure noise and tight clusters, take seconds.
static size_t most_vertices(const Band *band)
{
    return band->reach <= 2 ? 20 : 18;
}

static bool accepts(const Problem *problem, Error *error)
{
    return estimator_within(problem, "exact", most_vertices(&problem->scoring.band),
                            "it might not finish", error);
}

const Algorithm exact_algorithm = {
    .name = "exact",
    .title = "branch and bound",
    .summary = "Finds the most likely order of a small instance, and proves it the best.",
    .rules = rules,
    .rule_count = COUNT_OF(rules),
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_ORDER,
    .aim = AIM_BEST_SCORE,
    .goal = GOAL_EXACT,
    .accepts = accepts,
    .search = search,
};
