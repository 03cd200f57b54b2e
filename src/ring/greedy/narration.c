#include "ring/greedy/narration.h"

enum { PLACED_KEPT = 12 }; // of the latest, for the close-up

static void keep_vertex(Subgraph *kept, const BestPairs *graph, Vertex v)
{
    const size_t index = subgraph_index(kept, v);
    if (index == SUBGRAPH_VERTICES) {
        kept->partial = true;
    } else if (index == kept->count) {
        for (size_t i = 0; i < index; i++) {
            const uint64_t joined = best_pairs_join(graph, v, kept->vertices[i]);
            kept->joined[i] |= joined << index;
            kept->joined[index] |= joined << i;
        }
        kept->vertices[kept->count++] = v;
    }
}

static void keep_neighbourhood(Move *move, const BestPairs *graph, Vertex start)
{
    const Row row = weights_row(&graph->edges, start);
    move->kind = MOVE_GREEDY;
    move->greedy.culprit = (Pair){NO_VERTEX, NO_VERTEX};
    keep_vertex(&move->greedy.graph, graph, start);
    for (size_t i = 0; i < row.count; i++) {
        keep_vertex(&move->greedy.graph, graph, row_column(row, i));
    }
}

void greedy_describe_start(Move *move, const Names *names, const BestPairs *graph, size_t k,
                           Vertex start)
{
    const Row row = weights_row(&graph->edges, start);
    move_begin(move, GREEDY_START, "%s, %s, has %zu neighbour%s",
               graph->from_weights ? "Among the kn best pairs by weight, the start" : "The start",
               mention(names, start).text, row.count, text_plural(row.count));
    if (row.count == 2 * k) {
        TEXT_APPEND(move->sentence, ", just as it should on the ring.");
    } else {
        TEXT_APPEND(move->sentence, " where the ring gives it %zu, so Algorithm 1 stops.", 2 * k);
    }
    move->subject = move->anchor = start;
    keep_neighbourhood(move, graph, start);
    move->can_choose = true;
    move->candidates_title = "neighbours of the start";
    move_add_fact(move, "start", "%s", names_at(names, start));
    move_add_fact(move, "neighbours", "%zu, and 2k = %zu", row.count, 2 * k);
    if (graph->from_weights) {
        move_add_fact(move, "edges", "the %zu best pairs", weights_entries(&graph->edges) / 2);
    }
    for (size_t i = 0; i < row.count; i++) {
        move_add_candidate(move, row_column(row, i), NAN, false, "joined to %s",
                           mention(names, start).text);
        move_add_cell(move, start, row_column(row, i));
    }
}

static void say_arrangement(Move *move, const Names *names, const BestPairs *graph, size_t k,
                            const StartOrder *arrangement)
{
    const Mention start = mention(names, arrangement->order[k]);
    const Pair culprit = arrangement->culprit;
    switch (arrangement->fault) {
    case ARRANGE_FINE:
        move_begin(move, GREEDY_ARRANGE,
                   "The edges among the neighbours of %s fit just one order, from %s to %s.",
                   start.text, mention(names, arrangement->order[0]).text,
                   mention(names, arrangement->order[2 * k]).text);
        return;
    case ARRANGE_ENDS:
        move_begin(move, GREEDY_ARRANGE,
                   "Two neighbours of %s should be ends, with %zu edge%s to the others, but %zu %s",
                   start.text, k - 1, text_plural(k - 1), arrangement->ends,
                   arrangement->ends == 1 ? "is" : "are");
        break;
    case ARRANGE_CLASH:
        move_begin(move, GREEDY_ARRANGE,
                   "The edges from %s to the other neighbours of %s fit no free place",
                   mention(names, culprit.u).text, start.text);
        break;
    case ARRANGE_PAIR:
        move_begin(move, GREEDY_ARRANGE,
                   "In the only order that the neighbours of %s could have, %s and %s should %s",
                   start.text, mention(names, culprit.u).text, mention(names, culprit.v).text,
                   best_pairs_join(graph, culprit.u, culprit.v) ? "not be joined but are"
                                                                : "be joined but are not");
        break;
    }
    TEXT_APPEND(move->sentence, ", so Algorithm 1 stops.");
}

void greedy_describe_arrangement(Move *move, const Names *names, const BestPairs *graph, size_t k,
                                 const StartOrder *arrangement)
{
    say_arrangement(move, names, graph, k, arrangement);
    const Vertex start = arrangement->order[k];
    const Row row = weights_row(&graph->edges, start);
    move->subject = move->anchor = start;
    keep_neighbourhood(move, graph, start);
    if (arrangement->fault == ARRANGE_PAIR) {
        move->greedy.culprit = arrangement->culprit;
    }
    move->can_choose = arrangement->fault != ARRANGE_FINE;
    move->candidates_title = "neighbours of the start";
    move->score_title = "edges";
    move_add_fact(move, "start", "%s", names_at(names, start));
    move_add_fact(move, "an end has", "k - 1 = %zu edge%s", k - 1, text_plural(k - 1));
    for (size_t i = 0; i < row.count; i++) {
        const Vertex v = row_column(row, i);
        const size_t distance = 2 * k - 1 - arrangement->inner[i];
        const double edges = (double)arrangement->inner[i];
        if (distance == 0 || distance > k) {
            move_add_candidate(move, v, edges, false, "too %s edges", distance ? "few" : "many");
        } else if (distance == k) {
            move_add_candidate(move, v, edges, false, "an end");
        } else {
            move_add_candidate(move, v, edges, false, "%zu from the start", distance);
        }
        for (size_t j = 0; j < i; j++) {
            move_add_cell(move, v, row_column(row, j));
        }
    }
}

static void say_choice(Move *move, const Names *names, const Frontier *frontier,
                       GreedyChoice choice)
{
    const Mention anchor = mention(names, frontier_anchor(frontier));
    const Mention witness = mention(names, frontier_witness(frontier));
    char passed[sizeof(Mention) + 8] = "none";
    if (choice.passed == 1) {
        TEXT_FORMAT(passed, "only %s", mention(names, choice.winner).text);
    } else if (choice.passed == 2 && choice.unplaced == 2) {
        TEXT_FORMAT(passed, "both");
    } else if (choice.passed > 1) {
        TEXT_FORMAT(passed, "%zu", choice.passed);
    }
    if (choice.rule == GREEDY_ONE) {
        move_begin(move, choice.rule, "The anchor %s has just one unplaced neighbour", anchor.text);
    } else if (choice.rule == GREEDY_SEVERAL) {
        move_begin(
            move, choice.rule,
            "The anchor %s has %zu unplaced neighbours, and %s%s %s joined to the witness %s",
            anchor.text, choice.unplaced, passed, choice.passed == 1 ? "" : " of them",
            choice.passed > 1 ? "are" : "is", witness.text);
    } else {
        move_begin(
            move, choice.rule,
            "The anchor %s has no unplaced neighbour. Among those of the witness %s, %s%s %s "
            "exactly %zu unplaced neighbours",
            anchor.text, witness.text, passed, choice.passed > 1 ? " of them" : "",
            choice.passed > 1 ? "have" : "has", frontier->k);
    }
}

static void add_candidate(Move *move, const Names *names, const Frontier *frontier, GreedyRule rule,
                          Vertex v)
{
    const bool chosen = v == move->subject, fits = move->candidate_count < MOVE_CANDIDATES;
    const bool passes = greedy_passes(frontier, rule, v);
    const Vertex anchor = frontier_anchor(frontier), witness = frontier_witness(frontier);
    move_add_cell(move, rule == GREEDY_NONE ? witness : anchor, v);
    if (rule == GREEDY_ONE) {
        move_add_candidate(move, v, NAN, chosen, "the only one");
    } else if (rule == GREEDY_SEVERAL) {
        move_add_candidate(move, v, NAN, chosen, "%sjoined to %s", passes ? "" : "not ",
                           mention(names, witness).text);
        move_add_cell(move, witness, v);
    } else {
        move_add_candidate(move, v, NAN, chosen, "has %zu unplaced, %s k",
                           frontier_unplaced_neighbours(frontier, v), passes ? "which is" : "not");
        const Row row = weights_row(&frontier->graph->edges, v);
        for (size_t i = 0; i < row.count; i++) {
            if (frontier_is_unplaced(frontier, row_column(row, i))) {
                move_add_cell(move, v, row_column(row, i));
            }
        }
    }
    if (fits || chosen) {
        move->greedy.passes[move->candidate_count - 1] = passes;
        move->greedy.unplaced_neighbours[move->candidate_count - 1] =
            (uint32_t)frontier_unplaced_neighbours(frontier, v);
    }
}

// The vertices that the close-up shows, the most needed first.
static void keep_frontier(Move *move, const Frontier *frontier, GreedyChoice choice)
{
    GreedyDetail *detail = &move->greedy;
    move->kind = MOVE_GREEDY;
    detail->place = frontier->place;
    detail->unplaced = choice.unplaced;
    detail->passed = choice.passed;
    keep_vertex(&detail->graph, frontier->graph, frontier_anchor(frontier));
    keep_vertex(&detail->graph, frontier->graph, frontier_witness(frontier));
    for (size_t i = 0; i < move->candidate_count; i++) {
        keep_vertex(&detail->graph, frontier->graph, move->candidates[i].vertex);
    }
    for (size_t back = 1; back <= PLACED_KEPT && back <= frontier->place; back++) {
        keep_vertex(&detail->graph, frontier->graph,
                    frontier->answer->order[frontier->place - back]);
    }
    for (size_t i = 0; choice.rule == GREEDY_NONE && i < move->candidate_count; i++) {
        const Row row = weights_row(&frontier->graph->edges, move->candidates[i].vertex);
        for (size_t j = 0; j < row.count; j++) {
            keep_vertex(&detail->graph, frontier->graph, row_column(row, j));
        }
    }
}

void greedy_describe_choice(Move *move, const Names *names, const Frontier *frontier,
                            GreedyChoice choice, Vertex placed)
{
    say_choice(move, names, frontier, choice);
    if (placed == NO_VERTEX) {
        TEXT_APPEND(move->sentence, ", so Algorithm 1 stops.");
    } else if (placed == choice.winner) {
        TEXT_APPEND(move->sentence, ", so %s is next.", mention(names, placed).text);
    } else {
        TEXT_APPEND(move->sentence, "; you chose %s.", mention(names, placed).text);
    }
    move->subject = placed;
    move->anchor = frontier_anchor(frontier);
    move->can_choose = true;
    move->candidates_title =
        choice.rule == GREEDY_NONE ? "the witness's unplaced neighbours" : "unplaced neighbours";
    move_add_fact(move, "anchor", "%s", names_at(names, move->anchor));
    move_add_fact(move, "|U|", "%zu", choice.unplaced);
    if (choice.rule != GREEDY_ONE) {
        move_add_fact(move, "witness", "%s", names_at(names, frontier_witness(frontier)));
    }
    const Row row = greedy_candidates(frontier, choice.rule);
    bool listed = placed == NO_VERTEX;
    for (size_t i = 0; i < row.count; i++) {
        if (frontier_is_unplaced(frontier, row_column(row, i))) {
            add_candidate(move, names, frontier, choice.rule, row_column(row, i));
            listed |= row_column(row, i) == placed;
        }
    }
    if (!listed) {
        move_add_candidate(move, placed, NAN, true, "your choice");
    }
    keep_frontier(move, frontier, choice);
}
