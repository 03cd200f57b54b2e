#include "graph/blocks.h"

// Exchanges the stretches first..middle - 1 and middle..end - 1, with the links inside each.
static void exchange(Answer *answer, size_t first, size_t middle, size_t end)
{
    answer_reverse(answer, first, middle - first);
    answer_reverse(answer, middle, end - middle);
    answer_reverse(answer, first, end - first);
}

static void set_link_after(Answer *answer, Vertex v, bool linked)
{
    answer->linked[answer->position[v]] = linked;
}

// Gives every vertex in the piece around a place one kind.
static void set_kind(Answer *answer, size_t place, PieceKind kind)
{
    while (place > 0 && answer->linked[place - 1]) {
        place--;
    }
    for (size_t end = place + answer_piece(answer, place).length; place < end; place++) {
        answer->piece_kinds[answer->order[place]] = (uint8_t)kind;
    }
}

void block_move(Answer *answer, size_t first, size_t last, size_t target, bool after)
{
    const size_t n = answer->n, before = place_before(first, n);
    const bool *linked = answer->linked;
    const bool closed = linked[before] && linked[last]; // the gap that it leaves
    const bool whole = first < last && !linked[before] && !linked[last];

    // It lands after the vertex at `host`, in the order without it, read as a ring.
    size_t host = after ? target : place_before(target, n);
    host = host == last ? before : host;
    const bool inside = host == before ? closed : linked[host];
    const bool joins = inside || !whole;
    const Vertex left = answer->order[before], end = answer->order[last];
    const Vertex host_vertex = answer->order[host], neighbour = answer->order[target];
    const PieceKind kind = answer->piece_kinds[neighbour];
    if (target > last) {
        exchange(answer, first, last + 1, target + after);
    } else {
        exchange(answer, target + after, first, last + 1);
    }
    set_link_after(answer, left, closed);
    set_link_after(answer, host_vertex, after ? joins : inside);
    set_link_after(answer, end, after ? inside : joins);
    set_kind(answer, answer->position[neighbour], kind);
}

void block_set_aside(Answer *answer, size_t first, size_t last)
{
    const size_t n = answer->n, kept = n - (last + 1 - first);
    const bool ring = answer->linked[n - 1];
    const bool closed = first > 0 && answer->linked[first - 1] && answer->linked[last];
    const bool whole = answer_is_whole(answer);
    exchange(answer, first, last + 1, n);
    if (first > 0) {
        answer->linked[first - 1] = closed;
    }
    for (size_t place = kept ? kept - 1 : 0; place < n; place++) {
        answer->linked[place] = false;
    }
    if (whole) {
        set_kind(answer, 0, ring ? PIECE_RING : PIECE_LINE);
    }
}

void block_cut(Answer *answer, size_t place)
{
    const size_t n = answer->n;
    if (answer->linked[n - 1]) {
        const Vertex old_end = answer->order[n - 1];
        exchange(answer, 0, place + 1, n);
        set_link_after(answer, old_end, true);
        place = n - 1;
    }
    if (answer->piece_kinds[answer->order[place]] != PIECE_CLUSTER) {
        set_kind(answer, place, PIECE_LINE);
    }
    answer->linked[place] = false;
}

void block_join(Answer *answer, size_t place)
{
    const size_t n = answer->n;
    if (place + 1 < n) {
        answer->linked[place] = true;
        const PieceKind kind = answer->piece_kinds[answer->order[place]];
        set_kind(answer, place, kind == PIECE_CLUSTER ? kind : PIECE_LINE);
    } else if (answer_is_whole(answer)) {
        answer_link_all(answer, SHAPE_RING);
    }
}
