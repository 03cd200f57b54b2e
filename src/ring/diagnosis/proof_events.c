#include "ring/diagnosis/proof_events.h"

#include "graph/places.h"

typedef struct EventTally {
    const GreedyMistake *mistake;
    ProofEvent events[EVENT_COUNT];
    size_t nearest[EVENT_COUNT]; // how far each `where` is from the mistake
    uint32_t *touching;          // by true place: the wrong edges at it and its neighbours
} EventTally;

static size_t true_distance(const Answer *truth, size_t p, size_t q)
{
    return places_apart(p, q, truth->n, truth->linked[truth->n - 1] ? SHAPE_RING : SHAPE_LINE);
}

static size_t distance_to_pair(const Answer *truth, Vertex v, Pair pair)
{
    const size_t to_u = true_distance(truth, truth->position[v], truth->position[pair.u]);
    const size_t to_v = true_distance(truth, truth->position[v], truth->position[pair.v]);
    return to_u < to_v ? to_u : to_v;
}

static void fail(EventTally *counts, EventId id, Pair where)
{
    const size_t distance =
        distance_to_pair(counts->mistake->truth, counts->mistake->mistake, where);
    if (counts->events[id].failures++ == 0 || distance < counts->nearest[id]) {
        counts->events[id].where = where;
        counts->nearest[id] = distance;
    }
}

static void count_wrong_edge(EventTally *counts, Pair edge)
{
    const GreedyMistake *mistake = counts->mistake;
    const Answer *truth = mistake->truth;
    const size_t n = truth->n, k = mistake->k;
    const size_t ends[2] = {truth->position[edge.u], truth->position[edge.v]};
    if (distance_to_pair(truth, mistake->start, edge) <= k) {
        fail(counts, EVENT_A, edge);
    }
    if (true_distance(truth, ends[0], ends[1]) == k + 1) {
        fail(counts, EVENT_C, edge);
    }
    for (size_t end = 0; end < 2; end++) {
        size_t place = places_ahead(k, ends[end], n);
        for (size_t i = 0; i <= 2 * k; i++, place = place_wrap(place + 1, n)) {
            counts->touching[place] += true_distance(truth, place, ends[end]) <= k &&
                                       (end == 0 || true_distance(truth, place, ends[0]) > k);
        }
    }
}

static void count_crowded(EventTally *counts)
{
    const Answer *truth = counts->mistake->truth;
    for (size_t place = 0; place < truth->n; place++) {
        if (counts->touching[place] > 1) {
            fail(counts, EVENT_B, (Pair){truth->order[place], truth->order[place]});
        }
    }
}

static void count_wrong_edges_from(EventTally *counts, Vertex u)
{
    const GreedyMistake *mistake = counts->mistake;
    const Answer *truth = mistake->truth;
    const size_t n = truth->n, place = truth->position[u];
    const size_t reach = answer_reach(truth, place, mistake->k);
    const Row row = weights_row(&mistake->graph->edges, u);
    size_t ahead = 0;
    for (size_t i = 0; i < row.count; i++) {
        const size_t other = truth->position[row_column(row, i)];
        ahead += (other > place ? other - place : other + n - place) <= reach;
        if (row_column(row, i) > u && true_distance(truth, place, other) > mistake->k) {
            count_wrong_edge(counts, (Pair){u, row_column(row, i)});
        }
    }
    for (size_t lag = 1; ahead < reach && lag <= reach; lag++) {
        const Vertex v = truth->order[(place + lag) % n];
        if (!best_pairs_join(mistake->graph, u, v)) {
            count_wrong_edge(counts, (Pair){u, v});
        }
    }
}

void events_check(ProofEvent events[EVENT_COUNT], Pool *scratch, const GreedyMistake *mistake)
{
    const size_t n = mistake->truth->n;
    EventTally all = {.mistake = mistake, .touching = POOL_ARRAY(scratch, n, uint32_t)};
    EventTally blamed = {.mistake = mistake, .touching = POOL_ARRAY(scratch, n, uint32_t)};
    if (scratch->failed) {
        return;
    }
    for (Vertex u = 0; u < n; u++) {
        count_wrong_edges_from(&all, u);
    }
    const EdgeChange *edges = mistake->blamed;
    for (size_t i = 0; i < edge_change_count(edges); i++) {
        const Edge edge = edge_change_at(edges, i);
        count_wrong_edge(&blamed, (Pair){edge.u, edge.v});
    }
    count_crowded(&all);
    count_crowded(&blamed);
    for (size_t id = 0; id < EVENT_COUNT; id++) {
        const bool to_blame = blamed.events[id].failures > 0;
        events[id] = (ProofEvent){all.events[id].failures, to_blame,
                                  (to_blame ? blamed : all).events[id].where};
    }
}
