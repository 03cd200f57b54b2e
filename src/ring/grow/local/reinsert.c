#include "ring/grow/local/reinsert.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PASSES = 8 };

typedef struct Bid {
    Insertion insertion;
    Vertex vertex, rank;
} Bid;

// A stranger that fills a hole keeps its neighbours at their true distances, so the score would
// fall without it. Only its own pairs give it away.
static bool is_supported(const PaddedOrder *padded, size_t place, double support)
{
    const PairScores *scores = padded->scores;
    double weight = 0;
    for (int forwards = 0; forwards < 2; forwards++) {
        size_t other = padded_step(padded, place, forwards);
        for (size_t d = 1; d <= scores->reach && padded->at[other] != NO_VERTEX; d++) {
            weight += scores->lag[d];
            other = padded_step(padded, other, forwards);
        }
    }
    return padded_support(padded, place) >= support * weight / (2 * scores->lag_sum);
}

static void put_out(PaddedOrder *padded, PaddedOrder *spare, double support)
{
    padded_clear(spare);
    for (size_t i = 0; i < padded->length; i++) {
        padded_prefetch(padded, i);
        if (padded->at[i] == NO_VERTEX || is_supported(padded, i, support)) {
            padded_push(spare, padded->at[i]);
        }
    }
    if (spare->length > 2 * padded->scores->reach) {
        padded_copy(padded, spare);
    }
}

static int higher_first(const void *left, const void *right)
{
    const Bid *a = left;
    const Bid *b = right;
    if (a->insertion.gain != b->insertion.gain) {
        return a->insertion.gain > b->insertion.gain ? -1 : 1;
    }
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static bool is_quiet(const PaddedOrder *padded, const Vertex *guests, size_t link)
{
    for (size_t d = 0; d <= padded->scores->reach; d++) {
        if (guests[padded_wrap(padded, link + d)] != NO_VERTEX ||
            guests[padded_wrap(padded, link + padded->length - d)] != NO_VERTEX) {
            return false;
        }
    }
    return true;
}

// Takes the highest bids that do not disturb one another. Returns how many must bid again.
static size_t accept(PaddedOrder *padded, PaddedOrder *spare, Bid *bids, size_t count,
                     Vertex *guests)
{
    qsort(bids, count, sizeof *bids, higher_first);
    memset(guests, 0xff, padded->length * sizeof *guests);
    size_t outbid = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_quiet(padded, guests, bids[i].insertion.after)) {
            guests[bids[i].insertion.after] = bids[i].vertex;
        } else {
            bids[outbid++] = bids[i];
        }
    }
    padded_clear(spare);
    for (size_t i = 0; i < padded->length; i++) {
        const Vertex guest = guests[padded_step(padded, i, false)];
        if (guest != NO_VERTEX) {
            padded_push(spare, guest);
        }
        padded_push(spare, padded->at[i]);
    }
    padded_copy(padded, spare);
    return outbid;
}

static size_t make_bids(const PaddedOrder *padded, Bid *bids, size_t count, double price,
                        Progress *progress)
{
    size_t made = 0;
    for (size_t i = 0; i < count && !progress_cancelled(progress); i++) {
        bids[made] = (Bid){{0, price}, bids[i].vertex, bids[i].rank};
        padded_look_afar(padded, bids[made].vertex, &bids[made].insertion);
        made += bids[made].insertion.gain > price;
    }
    return made;
}

bool reinsert_vertices(PaddedOrder *padded, PaddedOrder *spare, ReinsertCosts costs,
                       Progress *progress)
{
    const PairScores *scores = padded->scores;
    if (padded->length == 0) {
        return true;
    }
    if (costs.support > -INFINITY) {
        put_out(padded, spare, costs.support);
    }
    size_t count = 0;
    for (Vertex v = 0; v < scores->n; v++) {
        count += padded->place[v] == NO_VERTEX;
    }
    Pool pool = {0};
    Bid *bids = POOL_ARRAY(&pool, count + 1, Bid);
    Vertex *guests = POOL_ARRAY(&pool, padded->length + count, Vertex);
    const bool ok = !pool.failed;
    for (Vertex i = 0, listed = 0; ok && listed < count; i++) {
        bids[listed] = (Bid){.vertex = scores->shuffled[i], .rank = i};
        listed += padded->place[scores->shuffled[i]] == NO_VERTEX;
    }
    for (size_t pass = 0; ok && count > 0 && pass < MOST_PASSES; pass++) {
        count = make_bids(padded, bids, count, costs.price, progress);
        count = accept(padded, spare, bids, count, guests);
    }
    pool_free(&pool);
    return ok;
}
