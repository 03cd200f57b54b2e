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
static bool is_supported(const PaddedOrder *strip, size_t place, double support)
{
    const PairScores *scores = strip->scores;
    double weight = 0;
    for (int forwards = 0; forwards < 2; forwards++) {
        size_t other = strip_step(strip, place, forwards);
        for (size_t d = 1; d <= scores->reach && strip->at[other] != NO_VERTEX; d++) {
            weight += scores->lag[d];
            other = strip_step(strip, other, forwards);
        }
    }
    return strip_support(strip, place) >= support * weight / (2 * scores->lag_sum);
}

static void put_out(PaddedOrder *strip, PaddedOrder *spare, double support)
{
    strip_clear(spare);
    for (size_t i = 0; i < strip->length; i++) {
        strip_prefetch(strip, i);
        if (strip->at[i] == NO_VERTEX || is_supported(strip, i, support)) {
            strip_push(spare, strip->at[i]);
        }
    }
    if (spare->length > 2 * strip->scores->reach) {
        strip_copy(strip, spare);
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

static bool is_quiet(const PaddedOrder *strip, const Vertex *guests, size_t link)
{
    for (size_t d = 0; d <= strip->scores->reach; d++) {
        if (guests[strip_wrap(strip, link + d)] != NO_VERTEX ||
            guests[strip_wrap(strip, link + strip->length - d)] != NO_VERTEX) {
            return false;
        }
    }
    return true;
}

// Takes the highest bids that do not disturb one another. Returns how many must bid again.
static size_t accept(PaddedOrder *strip, PaddedOrder *spare, Bid *bids, size_t count,
                     Vertex *guests)
{
    qsort(bids, count, sizeof *bids, higher_first);
    memset(guests, 0xff, strip->length * sizeof *guests);
    size_t outbid = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_quiet(strip, guests, bids[i].insertion.after)) {
            guests[bids[i].insertion.after] = bids[i].vertex;
        } else {
            bids[outbid++] = bids[i];
        }
    }
    strip_clear(spare);
    for (size_t i = 0; i < strip->length; i++) {
        const Vertex guest = guests[strip_step(strip, i, false)];
        if (guest != NO_VERTEX) {
            strip_push(spare, guest);
        }
        strip_push(spare, strip->at[i]);
    }
    strip_copy(strip, spare);
    return outbid;
}

static size_t make_bids(const PaddedOrder *strip, Bid *bids, size_t count, double price,
                        Progress *progress)
{
    size_t made = 0;
    for (size_t i = 0; i < count && !progress_cancelled(progress); i++) {
        bids[made] = (Bid){{0, price}, bids[i].vertex, bids[i].rank};
        strip_look_afar(strip, bids[made].vertex, &bids[made].insertion);
        made += bids[made].insertion.gain > price;
    }
    return made;
}

bool reinsert_vertices(PaddedOrder *strip, PaddedOrder *spare, ReinsertCosts costs,
                       Progress *progress)
{
    const PairScores *scores = strip->scores;
    if (strip->length == 0) {
        return true;
    }
    if (costs.support > -INFINITY) {
        put_out(strip, spare, costs.support);
    }
    size_t count = 0;
    for (Vertex v = 0; v < scores->n; v++) {
        count += strip->place[v] == NO_VERTEX;
    }
    Pool pool = {0};
    Bid *bids = POOL_ARRAY(&pool, count + 1, Bid);
    Vertex *guests = POOL_ARRAY(&pool, strip->length + count, Vertex);
    const bool ok = !pool.failed;
    for (Vertex i = 0, listed = 0; ok && listed < count; i++) {
        bids[listed] = (Bid){.vertex = scores->shuffled[i], .rank = i};
        listed += strip->place[scores->shuffled[i]] == NO_VERTEX;
    }
    for (size_t pass = 0; ok && count > 0 && pass < MOST_PASSES; pass++) {
        count = make_bids(strip, bids, count, costs.price, progress);
        count = accept(strip, spare, bids, count, guests);
    }
    pool_free(&pool);
    return ok;
}
