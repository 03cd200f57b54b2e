#include "ring/lp/rounds.h"

#include "ring/common/edge_order.h"

enum { ROUNDS_SHOWN_SINGLY = 12 };

static Mention name_of(const Relaxing *run, Vertex v)
{
    return v < run->factor.n ? mention(run->factor.problem->names, v)
                             : (Mention){"the line's ends"};
}

static bool publish(Relaxing *run)
{
    return edge_order_publish(run->journal, run->factor.problem, run->estimate.edges,
                              run->estimate.count, run->factor.progress, run->error);
}

static void plot_rounds(Relaxing *run)
{
    const Plot objective = {
        .title = "The objective",
        .x_label = "round",
        .y_label = "score",
        .series_count = run->solved_count ? 2 : 1,
        .series = {{"bound from the prices", SERIES_LINE, run->bound_count, run->bounds},
                   {"shortlist's optimum", SERIES_DOTS, run->solved_count, run->scores}}};
    const Plot flaws = {
        .title = "What is left to mend",
        .x_label = "round",
        .y_label = "count",
        .series_count = run->solved_count ? 2 : 1,
        .series = {{"vertices of wrong degree", SERIES_LINE,
                    run->sweeps_shown + (run->solved_count > 0), run->misfits},
                   {"fractional edges", SERIES_DOTS, run->solved_count, run->fractions}}};
    journal_plot(run->journal, 0, &objective);
    journal_plot(run->journal, 1, &flaws);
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

bool rounds_show_prices(Relaxing *run, size_t sweeps, size_t misfits, double price_bound)
{
    const Factor *factor = &run->factor;
    if (journal_watched(run->journal) && !publish(run)) {
        return false;
    }
    run->sweeps_shown++;
    run->misfits[run->sweeps_shown - 1] = (PlotPoint){plot_round(run), (float)misfits};
    run->misfits[run->sweeps_shown] = (PlotPoint){plot_round(run) + 1, 0};
    const double bound = note_bound(run, price_bound);
    Move *move = journal_move(run->journal);
    if (move) {
        Vertex dearest = 0;
        for (Vertex v = 0; v < factor->n; v++) {
            dearest = factor->prices[v] > factor->prices[dearest] ? v : dearest;
        }
        move_begin(move, RULE_PRICES,
                   "After %zu sweep%s of pricing, %zu pairs are in profit and no answer can score "
                   "above %.1f; %s is the dearest.",
                   sweeps, text_plural(sweeps), run->estimate.count, bound,
                   name_of(run, dearest).text);
        move->subject = dearest;
        move_add_fact(move, "pairs in profit", "%zu", run->estimate.count);
        move_add_fact(move, "wrong degree", "%zu vertices", misfits);
        move_add_fact(move, "edges needed", "%zu",
                      band_edge_count(&factor->problem->scoring.band, factor->n));
        move_add_fact(move, "upper bound", "%.2f", bound);
    }
    return true;
}

void rounds_show_shortlist(Relaxing *run)
{
    const Factor *factor = &run->factor;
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
}

// Late rounds change little, so ever more of them pass between moves.
static bool round_is_shown(const Relaxing *run)
{
    return run->round >= run->next_shown || run->fractional == 0;
}

bool rounds_show_solution(Relaxing *run)
{
    const Factor *factor = &run->factor;
    run->round++;
    if (!round_is_shown(run)) {
        return true;
    }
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
    for (size_t i = 0; i < run->estimate.count; i++) {
        const Edge edge = run->estimate.edges[i];
        if (edge.value < 1 && move->cell_count == 0) {
            TEXT_APPEND(move->sentence, "%zu fractional edges, such as (%s, %s) at %.2g.",
                        run->fractional, name_of(run, edge.u).text, name_of(run, edge.v).text,
                        edge.value);
        }
        if (edge.value < 1) {
            move_add_cell(move, edge.u, edge.v);
        }
    }
    TEXT_APPEND(move->sentence, "%s", run->fractional ? "" : "every edge whole.");
    move_add_fact(move, "score", "%.2f", run->score);
    move_add_fact(move, "whole edges", "%zu", run->estimate.count - run->fractional);
    move_add_fact(move, "fractional", "%zu", run->fractional);
    move_add_fact(move, "pivots so far", "%zu", factor->pivots);
    return true;
}

static void describe_offers(Relaxing *run, Move *move, size_t added)
{
    Factor *factor = &run->factor;
    ranked_pairs_sort(factor->offers, factor->offer_count);
    const RankedPair *best = factor->offers;
    move_begin(
        move, RULE_PRICE,
        "The shortlist gains %zu pair%s that would profit at the new prices, led by (%s, %s).",
        added, text_plural(added), name_of(run, best->pair.u).text,
        name_of(run, best->pair.v).text);
    move->candidates_title = "pairs off the shortlist";
    move->score_title = "profit";
    for (size_t i = 0; i < factor->offer_count && move->cell_count < MOVE_CANDIDATES; i++) {
        const RankedPair *offer = &factor->offers[i];
        if (i == 0 || offer->tie != offer[-1].tie) {
            move_add_candidate(move, offer->pair.u, offer->score * factor->evidence.unit, true,
                               "with %s", name_of(run, offer->pair.v).text);
            move_add_cell(move, offer->pair.u, offer->pair.v);
        }
    }
    move->candidates_weighed = added;
}

void rounds_show_pricing(Relaxing *run, size_t added)
{
    const Factor *factor = &run->factor;
    const double bound =
        note_bound(run, run->score + factor->evidence.unit * factor->unlisted_profit);
    Move *move = journal_move(run->journal);
    if (move && added == 0) {
        move_begin(move, RULE_PRICE,
                   "No other pair would profit, so %.1f is the optimum over all pairs%s.",
                   run->score, rounds_acceptable(run) ? "" : ", if fractions are allowed");
    } else if (move) {
        describe_offers(run, move, added);
    }
    if (move) {
        move_add_fact(move, "score", "%.2f", run->score);
        move_add_fact(move, "upper bound", "%.2f", bound);
    }
    journal_end_phase(run->journal);
}

void rounds_show_cut(Relaxing *run, size_t added)
{
    const Factor *factor = &run->factor;
    if (!round_is_shown(run)) {
        return;
    }
    run->next_shown = run->round < ROUNDS_SHOWN_SINGLY ? 0 : run->round * 3 / 2;
    Move *move = journal_move(run->journal);
    if (move) {
        const OddSet *set = &factor->sets.at[factor->sets.count - added];
        move_begin(move, RULE_CUT,
                   "No whole edges could fill the %zu vertices around %s as these fractions do, so "
                   "that is forbidden%s.",
                   set->size, name_of(run, set->member).text,
                   added > 1 ? ", as in other odd sets" : "");
        move->subject = set->member < factor->n ? set->member : NO_VERTEX;
        move_add_fact(move, "odd sets added", "%zu", added);
        move_add_fact(move, "odd sets in all", "%zu", factor->sets.count);
    }
}

bool rounds_finish(Relaxing *run)
{
    char fractions[64] = "every edge whole";
    if (run->fractional) {
        TEXT_FORMAT(fractions, "%zu %s edges", run->fractional, run->whole ? "fractional" : "half");
    }
    journal_finish(run->journal, RUN_DONE, "%s %s.",
                   progress_cancelled(run->factor.progress)
                       ? "It was interrupted before the optimum, with"
                       : "The optimum has",
                   fractions);
    return publish(run);
}
