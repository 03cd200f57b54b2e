#include "graph/answer.h"

#include <gsl/gsl_randist.h>

bool answer_make(Answer *answer, Pool *pool, AnswerKind kind, size_t n)
{
    *answer = (Answer){
        .kind = kind,
        .n = n,
        .order = POOL_ARRAY(pool, n, Vertex),
        .position = POOL_ARRAY(pool, n, Vertex),
        .linked = POOL_ARRAY(pool, n, bool),
        .piece_kinds = POOL_ARRAY(pool, n, uint8_t),
        .sides = kind == ANSWER_LABELS ? POOL_ARRAY(pool, n, int8_t) : NULL,
        .group_count = kind == ANSWER_LABELS ? 2 : 0,
    };
    if (pool->failed) {
        return false;
    }
    for (Vertex v = 0; v < n; v++) {
        answer->order[v] = answer->position[v] = v;
    }
    return true;
}

bool answer_make_groups(Answer *answer, Pool *pool, size_t n, size_t group_count)
{
    answer_make(answer, pool, ANSWER_EDGES, n);
    answer->kind = ANSWER_LABELS;
    answer->labels = POOL_ARRAY(pool, n, Label);
    answer->group_count = group_count;
    answer->group_starts = POOL_ARRAY(pool, group_count + 2, size_t);
    return !pool->failed;
}

Partition answer_partition(const Answer *answer, Pool *pool)
{
    if (answer->labels) {
        return (Partition){answer->labels, answer->group_count};
    }
    Label *labels = POOL_ARRAY(pool, answer->n, Label);
    if (answer->kind == ANSWER_ORDER) { // its groups are its pieces
        Label count = 0;
        for (size_t place = 0; labels && place < answer->n; place++) {
            count += place == 0 || !answer->linked[place - 1];
            labels[answer->order[place]] = count;
        }
        return (Partition){labels, count};
    }
    for (Vertex v = 0; labels && v < answer->n; v++) {
        labels[v] = answer_label(answer, v);
    }
    return (Partition){labels, 2};
}

bool answer_clone(Answer *copy, Pool *pool, const Answer *answer)
{
    const Answer from = *answer;
    *copy = from;
    copy->order = POOL_COPY(pool, from.order, from.n, Vertex);
    copy->position = POOL_COPY(pool, from.position, from.n, Vertex);
    copy->linked = POOL_COPY(pool, from.linked, from.n, bool);
    copy->piece_kinds =
        from.piece_kinds ? POOL_COPY(pool, from.piece_kinds, from.n, uint8_t) : NULL;
    copy->edges = from.edges ? POOL_COPY(pool, from.edges, from.edge_count, Edge) : NULL;
    copy->sides = from.sides ? POOL_COPY(pool, from.sides, from.n, int8_t) : NULL;
    if (from.labels) {
        copy->labels = POOL_COPY(pool, from.labels, from.n, Label);
        copy->group_starts = POOL_COPY(pool, from.group_starts, from.group_count + 2, size_t);
    }
    return !pool->failed;
}

static void put(Answer *answer, size_t place, Vertex v)
{
    answer->order[place] = v;
    answer->position[v] = (Vertex)place;
}

void answer_set_order(Answer *answer, const Vertex *order)
{
    for (size_t place = 0; place < answer->n; place++) {
        put(answer, place, order[place]);
    }
}

void answer_shuffle(Answer *answer, Rng *rng)
{
    if (answer->n > 1) {
        const gsl_rng source = rng_as_gsl(rng);
        gsl_ran_shuffle(&source, answer->order, answer->n, sizeof *answer->order);
        answer_set_order(answer, answer->order);
    }
}

void answer_link_all(Answer *answer, Shape shape)
{
    for (size_t place = 0; place < answer->n; place++) {
        answer->linked[place] = place + 1 < answer->n || (shape == SHAPE_RING && answer->n > 2);
    }
}

void answer_place(Answer *answer, size_t place, Vertex v)
{
    put(answer, answer->position[v], answer->order[place]);
    put(answer, place, v);
}

void answer_reverse(Answer *answer, size_t first, size_t length)
{
    const size_t n = answer->n;
    for (size_t i = first, j = first + length; i + 1 < j; i++, j--) {
        const size_t left = place_wrap(i, n);
        const size_t right = place_wrap(j - 1, n);
        const size_t before_right = place_before(right, n);
        answer_place(answer, left, answer->order[right]);
        const bool link = answer->linked[left];
        answer->linked[left] = answer->linked[before_right];
        answer->linked[before_right] = link;
    }
}

void answer_shift(Answer *answer, size_t from, size_t to)
{
    const Vertex moved = answer->order[from];
    for (; from < to; from++) {
        put(answer, from, answer->order[from + 1]);
    }
    for (; from > to; from--) {
        put(answer, from, answer->order[from - 1]);
    }
    put(answer, to, moved);
}

void answer_sort_by_label(Answer *answer)
{
    if (answer->labels) {
        partition_sort(answer_partition(answer, NULL), answer->n, answer->order,
                       answer->group_starts);
        answer_set_order(answer, answer->order);
        return;
    }
    size_t undecided = 0;
    size_t minus = 0;
    for (Vertex v = 0; v < answer->n; v++) {
        undecided += answer->sides[v] > 0;
        minus += answer->sides[v] >= 0;
    }
    // No branch and no array of counts: a chain's spins are sorted for every frame.
    for (size_t v = 0, plus = 0; v < answer->n; v++) {
        const size_t is_plus = answer->sides[v] > 0;
        const size_t is_minus = answer->sides[v] < 0;
        const size_t neither = 1 - is_plus - is_minus;
        put(answer, is_plus * plus + neither * undecided + is_minus * minus, (Vertex)v);
        plus += is_plus;
        undecided += neither;
        minus += is_minus;
    }
}

OrderPiece answer_piece(const Answer *answer, size_t first)
{
    const size_t length = 1 + answer_reach(answer, first, answer->n - 1 - first);
    if (length == answer->n) {
        return (OrderPiece){0, length, answer->linked[length - 1] ? PIECE_RING : PIECE_LINE};
    }
    const PieceKind kind = answer->piece_kinds[answer->order[first]];
    return (OrderPiece){first, length, length == 1 ? PIECE_STRAY : kind};
}

void answer_set_piece(Answer *answer, OrderPiece piece)
{
    const size_t end = piece.first + piece.length;
    for (size_t place = piece.first; place < end; place++) {
        answer->linked[place] = place + 1 < end;
        answer->piece_kinds[answer->order[place]] = (uint8_t)piece.kind;
    }
    answer->linked[answer->n - 1] = piece.length == answer->n && piece.kind == PIECE_RING;
}

size_t answer_reach(const Answer *answer, size_t place, size_t most)
{
    size_t reach = 0;
    for (; reach < most && answer->linked[place]; reach++) {
        place = place + 1 < answer->n ? place + 1 : 0;
    }
    return reach;
}

static bool leads_to(const Answer *answer, size_t k, size_t from, size_t to)
{
    const size_t lag = places_ahead(from, to, answer->n);
    return lag <= k && answer_reach(answer, from, lag) == lag;
}

bool answer_joins(const Answer *answer, size_t k, Vertex u, Vertex v)
{
    const size_t p = answer->position[u];
    const size_t q = answer->position[v];
    return u != v && (leads_to(answer, k, p, q) || leads_to(answer, k, q, p));
}
