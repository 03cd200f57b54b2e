#include "ring/grow/beam/beam_search.h"

#include <string.h>

#include "ring/grow/beam/row_kernels.h"

enum { LEAST_MEMORY = 24 };

// In nats. The first two grow with the logarithm of the width.
static const double SPREAD = 14;      // a path this far behind the best is dropped
static const double PATIENCE = 7;     // the search ends when the best falls this far below its peak
static const double JOIN_BONUS = 2.5; // a false join is soon pruned, but a missed one is lost

typedef struct Offer {
    int32_t score;
    uint32_t parent;
    Vertex member;
} Offer;

// The paths of one length, best first. Each remembers its latest members, newest first; all
// agree on the members before those.
typedef struct Generation {
    size_t count;
    int32_t *scores; // relative to the best
    Vertex *recent;
} Generation;

struct Beam {
    size_t memory; // how many members a path remembers
    Generation now, next;
    Offer *offers; // a heap with the worst on top
    size_t offer_count;
    uint64_t *endings; // a hash set, to merge paths that end alike
    int16_t *gains;
    int16_t *ceiling; // bars the members that every path has used
    uint8_t *flags;
    Vertex *touched;
    Vertex *path;
    Vertex *summit; // the recent members of the best path so far

    const BeamContext *context;
    Extension *extension;
    size_t depth, settled, summit_depth;
    double height; // of the best path now
    double price;
    int32_t floor, spread;
};

Beam *beam_make(Pool *pool, const PairScores *scores, size_t members, size_t width)
{
    const size_t memory = size_max(LEAST_MEMORY, 4 * scores->reach);
    const size_t room = members + 2 * TABLE_LANES;
    const Beam beam = {
        .memory = memory,
        .now = {0, POOL_ARRAY(pool, width, int32_t), POOL_ARRAY(pool, width * memory, Vertex)},
        .next = {0, POOL_ARRAY(pool, width, int32_t), POOL_ARRAY(pool, width * memory, Vertex)},
        .offers = POOL_ARRAY(pool, width, Offer),
        .endings = POOL_ARRAY(pool, 4 * width, uint64_t),
        .gains = POOL_ARRAY(pool, room, int16_t),
        .ceiling = POOL_ARRAY(pool, room, int16_t),
        .flags = POOL_ARRAY(pool, room, uint8_t),
        .touched = POOL_ARRAY(pool, room, Vertex),
        .path = POOL_ARRAY(pool, room, Vertex),
        .summit = POOL_ARRAY(pool, memory, Vertex),
    };
    for (size_t i = 0; !pool->failed && i < room; i++) {
        beam.ceiling[i] = INT16_MAX;
    }
    return pool->failed ? NULL : POOL_COPY(pool, &beam, 1, Beam);
}

static const Vertex *recent_of(const Beam *beam, size_t path)
{
    return beam->now.recent + path * beam->memory;
}

static void note_summit(Beam *beam, size_t path, double height, Vertex joins)
{
    if (height > beam->extension->gain) {
        beam->extension->gain = height;
        beam->extension->joins = joins;
        beam->summit_depth = beam->depth;
        memcpy(beam->summit, recent_of(beam, path), beam->memory * sizeof(Vertex));
    }
}

static void weigh_join(Beam *beam, size_t path, Vertex end)
{
    const BeamContext *context = beam->context;
    const size_t reach = context->scores->reach;
    const QuantisedScores *table = context->table;
    const double join = table_join(table, context->scores, recent_of(beam, path), end) -
                        beam->price + JOIN_BONUS * context->penalty_scale;
    note_summit(beam, path, beam->height + beam->now.scores[path] / table->nat + join,
                table->vertex_of[end]);
    beam->extension->work += 10 + (double)(reach * reach) / 2;
}

static void sink(Offer *heap, size_t count, Offer offer)
{
    size_t place = 0;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && heap[child + 1].score < heap[child].score;
        if (heap[child].score >= offer.score) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = offer;
}

static void make_offer(Beam *beam, size_t path, Vertex member, int32_t gain)
{
    const Offer offer = {beam->now.scores[path] + gain, (uint32_t)path, member};
    if (offer.score <= beam->floor) {
        return;
    }
    if (beam->context->table->bias[member] > 0) {
        weigh_join(beam, path, member);
        return;
    }
    if (!beam->context->table->dense) {
        __builtin_prefetch(&beam->context->table->row_start[member]);
    }
    Offer *heap = beam->offers;
    if (beam->offer_count == beam->extension->width) {
        sink(heap, beam->offer_count, offer);
    } else {
        size_t place = beam->offer_count++;
        for (; place > 0 && heap[(place - 1) / 2].score > offer.score; place = (place - 1) / 2) {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = offer;
    }
    if (beam->offer_count == beam->extension->width && heap[0].score > beam->floor) {
        beam->floor = heap[0].score;
    }
}

static void raise_floor(Beam *beam, size_t path, int32_t best_gain)
{
    const int32_t floor = beam->now.scores[path] + best_gain - beam->spread;
    beam->floor = floor > beam->floor ? floor : beam->floor;
}

static int16_t gain_needed(const Beam *beam, size_t path)
{
    const int32_t needed = beam->floor - beam->now.scores[path];
    const int32_t least = -TABLE_GAIN_LIMIT - TABLE_PENALTY_LIMIT - LIMIT_K;
    return (int16_t)(needed < least ? least : needed > INT16_MAX ? INT16_MAX : needed);
}

// The first path finds the heap empty, and would offer it nearly every member.
static void narrow_floor(Beam *beam, int16_t best)
{
    const size_t stride = beam->context->table->stride;
    int32_t low = gain_needed(beam, 0);
    int32_t high = best;
    for (int halving = 0; halving < 4; halving++) {
        const int32_t middle = (low + high) / 2;
        *(rows_count_above(beam->gains, stride, (int16_t)middle) > beam->extension->width ? &low
                                                                                          : &high) =
            middle;
    }
    beam->floor = low;
}

static void expand_dense(Beam *beam, size_t path)
{
    const QuantisedScores *table = beam->context->table;
    const size_t reach = beam->context->scores->reach;
    const Vertex *recent = recent_of(beam, path);
    rows_add(beam->gains, table, recent, beam->ceiling);
    for (size_t i = 0; i < beam->memory; i++) {
        beam->gains[recent[i]] = TABLE_BARRED;
    }
    beam->extension->work += 80 + (double)(table->stride * (reach + 4)) / 100;
    const int16_t needed = gain_needed(beam, path);
    const int16_t best = rows_flag_above(beam->flags, beam->gains, table->stride, needed);
    if (best <= needed) {
        return;
    }
    raise_floor(beam, path, best);
    if (path == 0) {
        narrow_floor(beam, best);
        rows_flag_above(beam->flags, beam->gains, table->stride, gain_needed(beam, path));
    }
    const uint8_t *end = beam->flags + table->count;
    for (const uint8_t *flag = beam->flags; (flag = memchr(flag, 1, (size_t)(end - flag)));
         flag++) {
        const Vertex member = (Vertex)(flag - beam->flags);
        make_offer(beam, path, member, beam->gains[member]);
    }
}

// Only the members that the tail lists are weighed. Their flags are clear between calls.
static void expand_sparse(Beam *beam, size_t path)
{
    const QuantisedScores *table = beam->context->table;
    const Vertex *recent = recent_of(beam, path);
    int16_t *gains = beam->gains;
    size_t count = 0;
    int32_t base = 0;
    for (size_t d = 0; d < beam->context->scores->reach && recent[d] != table->count; d++) {
        base += table_weigh(table->unlisted, table->lag[d]);
        const size_t end = table->row_start[recent[d] + 1];
        for (size_t i = table->row_start[recent[d]]; i < end; i++) {
            const TableEntry entry = table->entries[i];
            const bool seen = beam->flags[entry.member];
            beam->touched[count] = entry.member;
            count += !seen;
            beam->flags[entry.member] = 1;
            gains[entry.member] = (int16_t)((seen ? gains[entry.member] : 0) +
                                            table_weigh(entry.excess, table->lag[d]));
        }
    }
    for (size_t i = 0; i < beam->memory; i++) {
        beam->flags[recent[i]] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const Vertex member = beam->touched[i];
        if (beam->flags[member] && table->bias[member] != TABLE_BARRED &&
            beam->ceiling[member] > 0) {
            const int32_t gain = base + 2 * gains[member] + table->bias[member];
            raise_floor(beam, path, gain);
            make_offer(beam, path, member, gain);
        }
        beam->flags[member] = 0;
    }
    beam->extension->work += 80 + 6 * (double)count;
}

// Whether no better path of the next generation ends in the same way.
static bool ends_anew(Beam *beam, const Offer *offer, size_t slots)
{
    const Vertex *recent = recent_of(beam, offer->parent);
    uint64_t key = rng_mix(offer->member + 1) * 3;
    for (size_t i = 0; i + 1 < beam->context->scores->reach; i++) {
        key += rng_mix(recent[i] + 1) * (2 * i + 5);
    }
    size_t slot = (key >> 32) * slots >> 32;
    for (; beam->endings[slot]; slot = slot + 1 < slots ? slot + 1 : 0) {
        if (beam->endings[slot] == key) {
            return false;
        }
    }
    beam->endings[slot] = key;
    return true;
}

// Makes the offers the next generation. The member that the best path forgets is settled.
static void take_offers(Beam *beam)
{
    Offer *offers = beam->offers;
    const size_t memory = beam->memory;
    for (size_t count = beam->offer_count; count-- > 1;) {
        const Offer last = offers[count];
        offers[count] = offers[0];
        sink(offers, count, last);
    }
    const Vertex oldest = recent_of(beam, offers[0].parent)[memory - 1];
    if (beam->depth >= memory) {
        beam->path[beam->settled++] = oldest;
        beam->ceiling[oldest] = TABLE_BARRED;
    }
    const size_t slots = 4 * beam->offer_count;
    memset(beam->endings, 0, slots * sizeof *beam->endings);
    Generation next = {0, beam->next.scores, beam->next.recent};
    for (size_t i = 0; i < beam->offer_count; i++) {
        const Vertex *recent = recent_of(beam, offers[i].parent);
        const int32_t score = offers[i].score - offers[0].score;
        if (score > -beam->spread && recent[memory - 1] == oldest &&
            ends_anew(beam, &offers[i], slots)) {
            next.recent[next.count * memory] = offers[i].member;
            memcpy(next.recent + next.count * memory + 1, recent, (memory - 1) * sizeof *recent);
            next.scores[next.count++] = score;
            table_prefetch(beam->context->table, offers[i].member);
        }
    }
    beam->next = beam->now;
    beam->now = next;
    beam->height += offers[0].score / beam->context->table->nat - beam->price;
    beam->depth++;
}

static bool advance(Beam *beam)
{
    const BeamContext *context = beam->context;
    const double choices = (double)paths_choices(context->paths) - (double)beam->depth;
    beam->price = context->penalty_scale * log(fmax(choices, 1));
    beam->offer_count = 0;
    beam->floor = INT32_MIN / 2;
    for (size_t path = 0; path < beam->now.count; path++) {
        (context->table->dense ? expand_dense : expand_sparse)(beam, path);
    }
    if (beam->offer_count > 0) {
        take_offers(beam);
    }
    return beam->offer_count > 0;
}

static void begin(Beam *beam, const BeamContext *context, Extension *extension)
{
    const QuantisedScores *table = context->table;
    *extension = (Extension){extension->from, extension->width, beam->path, 0, NO_VERTEX, 0, 0};
    beam->context = context;
    beam->extension = extension;
    beam->depth = beam->settled = beam->summit_depth = 0;
    beam->height = 0;
    beam->spread = (int32_t)fmin(
        (SPREAD + context->scores->range / 4 + log((double)extension->width)) * table->nat + 2,
        1e6);
    beam->now.count = 1;
    beam->now.scores[0] = 0;
    Vertex *recent = beam->now.recent;
    const size_t known =
        paths_walk(context->paths, extension->from, recent, context->scores->reach);
    for (size_t i = 0; i < beam->memory; i++) {
        recent[i] = i < known ? table->member_of[recent[i]] : (Vertex)table->count;
    }
}

void beam_search(Beam *beam, const BeamContext *context, Extension *extension)
{
    const QuantisedScores *table = context->table;
    const Paths *paths = context->paths;
    const size_t reach = context->scores->reach;
    begin(beam, context, extension);

    // A path may meet its own far end only when that could close the ring.
    const bool may_close =
        context->scores->shape == SHAPE_RING && paths->count == 1 && paths->loose < paths->n / 2;
    const Vertex own[2] = {table->member_of[extension->from],
                           table->member_of[paths->nodes[extension->from].far_end]};
    beam->ceiling[own[0]] = TABLE_BARRED;
    beam->ceiling[own[!may_close]] = TABLE_BARRED;

    // A new path starts in debt, so its height counts only once its tail is whole.
    const size_t grace = paths_is_loose(paths, extension->from) ? 2 * reach : 0;
    const double patience = PATIENCE + log((double)extension->width);
    extension->gain = grace ? -INFINITY : 0;
    while (advance(beam)) {
        if (beam->depth >= grace) {
            note_summit(beam, 0, beam->height, NO_VERTEX);
        }
        if (beam->height < extension->gain - patience || progress_cancelled(context->progress)) {
            break;
        }
    }
    beam->ceiling[own[0]] = beam->ceiling[own[1]] = INT16_MAX;
    for (size_t i = 0; i < beam->settled; i++) {
        beam->ceiling[beam->path[i]] = INT16_MAX;
    }
    extension->length = beam->summit_depth;
    for (size_t i = 0; i < extension->length; i++) {
        const size_t age = extension->length - 1 - i;
        beam->path[i] = table->vertex_of[age < beam->memory ? beam->summit[age] : beam->path[i]];
    }
    if (table->dense) {
        memset(beam->flags, 0, table->stride);
    }
}
