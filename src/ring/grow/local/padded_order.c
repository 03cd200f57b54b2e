#include "ring/grow/local/padded_order.h"

#include <string.h>

bool strip_make(PaddedOrder *strip, Pool *pool, const PairScores *scores)
{
    *strip = (PaddedOrder){scores, 0, POOL_ARRAY(pool, 2 * (scores->n + scores->reach), Vertex),
                           POOL_ARRAY(pool, scores->n, Vertex)};
    return !pool->failed;
}

void strip_clear(PaddedOrder *strip)
{
    strip->length = 0;
    memset(strip->place, 0xff, strip->scores->n * sizeof *strip->place);
}

void strip_copy(PaddedOrder *copy, const PaddedOrder *strip)
{
    copy->length = strip->length;
    memcpy(copy->at, strip->at, strip->length * sizeof *strip->at);
    memcpy(copy->place, strip->place, strip->scores->n * sizeof *strip->place);
}

static void put(PaddedOrder *strip, size_t place, Vertex v)
{
    strip->at[place] = v;
    if (v != NO_VERTEX) {
        strip->place[v] = (Vertex)place;
    }
}

void strip_push(PaddedOrder *strip, Vertex v)
{
    put(strip, strip->length++, v);
}

void strip_push_blanks(PaddedOrder *strip)
{
    for (size_t i = 0; i < strip->scores->reach; i++) {
        strip_push(strip, NO_VERTEX);
    }
}

void strip_set_order(PaddedOrder *strip, const Vertex *order)
{
    strip->length = 0;
    for (size_t i = 0; i < strip->scores->n; i++) {
        strip_push(strip, order[i]);
    }
    if (strip->scores->shape == SHAPE_LINE) {
        strip_push_blanks(strip);
    }
}

void strip_tail(const PaddedOrder *strip, size_t place, bool forwards, Vertex *tail)
{
    for (size_t i = 0; i < strip->scores->reach; i++) {
        tail[i] = strip->at[place];
        place = strip_step(strip, place, forwards);
    }
}

double strip_support(const PaddedOrder *strip, size_t place)
{
    const PairScores *scores = strip->scores;
    const Vertex v = strip->at[place];
    double sum = 0;
    for (size_t d = 1; d <= scores->reach; d++) {
        sum += scores->lag[d] *
               (scores_at(scores, v, strip->at[strip_wrap(strip, place + d)]) +
                scores_at(scores, v, strip->at[strip_wrap(strip, place + strip->length - d)]));
    }
    return sum;
}

double strip_measure(const PaddedOrder *strip, double *across)
{
    const PairScores *scores = strip->scores;
    double score = 0;
    memset(across, 0, strip->length * sizeof *across);
    for (size_t i = 0; i < strip->length; i++) {
        strip_prefetch(strip, i);
        double beyond = 0;
        for (size_t d = scores->reach; d > 0; d--) {
            const Vertex other = strip->at[strip_wrap(strip, i + d)];
            beyond += scores->lag[d] * scores_at(scores, strip->at[i], other);
            across[strip_wrap(strip, i + d - 1)] += beyond;
        }
        score += beyond;
    }
    return score;
}

void strip_reverse(PaddedOrder *strip, size_t first, size_t length)
{
    for (size_t i = 0; i < length / 2; i++) {
        const size_t left = strip_wrap(strip, first + i);
        const size_t right = strip_wrap(strip, first + length - 1 - i);
        const Vertex v = strip->at[left];
        put(strip, left, strip->at[right]);
        put(strip, right, v);
    }
}

void strip_shift(PaddedOrder *strip, size_t from, size_t to)
{
    const Vertex v = strip->at[from];
    for (; from < to; from++) {
        put(strip, from, strip->at[from + 1]);
    }
    for (; from > to; from--) {
        put(strip, from, strip->at[from - 1]);
    }
    put(strip, to, v);
}

enum { WINDOW = STRIP_SCAN + 2 * LIMIT_K, FAR_NEIGHBOURS = 16 };

// The vertices around the links of a scan, and their L with the vertex that it is for.
typedef struct Window {
    Vertex at[WINDOW];
    Vertex places[WINDOW];
    double toward[WINDOW];
} Window;

// In a flat band of reach d, a vertex put in a link gains the 2d pairs around it, and parts the d
// pairs at lag d that span the link. The sum slides from each link to the next.
static void add_flat_band(const PairScores *scores, FlatBand flat_band, const Window *window,
                          Scan *scan)
{
    const size_t d = flat_band.lag;
    double net[WINDOW];
    double sum = 0;
    for (size_t i = 0; i + 1 < scan->count + d; i++) {
        const size_t left = scores->reach - d + i;
        net[i] = window->toward[left] + window->toward[left + d] -
                 scores_at(scores, window->at[left], window->at[left + d]);
        sum += net[i];
        if (i + 1 >= d) {
            scan->gain[i + 1 - d] += flat_band.drop * sum;
            sum -= net[i + 1 - d];
        }
    }
}

void strip_scan(const PaddedOrder *strip, Vertex v, size_t centre, size_t radius, Scan *scan)
{
    const PairScores *scores = strip->scores;
    const size_t half = radius + scores->reach;
    Window window;
    size_t place = centre;
    for (size_t i = 0; i < half; i += strip->at[place] != v) {
        place = strip_step(strip, place, false);
    }
    for (size_t i = 0; i < 2 * half; place = strip_step(strip, place, true)) {
        if (strip->at[place] != v) {
            window.at[i] = strip->at[place];
            window.places[i] = (Vertex)place;
            window.toward[i++] = scores_at(scores, v, strip->at[place]);
        }
    }
    scan->count = 2 * radius + 1;
    for (size_t i = 0; i < scan->count; i++) {
        const size_t left = scores->reach - 1 + i;
        scan->after[i] = window.places[left];
        scan->gain[i] =
            window.at[left] == NO_VERTEX && window.at[left + 1] == NO_VERTEX ? -INFINITY : 0;
    }
    for (size_t t = 0; t < scores->flat_band_count; t++) {
        add_flat_band(scores, scores->flat_bands[t], &window, scan);
    }
}

void scan_best(const Scan *scan, Insertion *best)
{
    for (size_t i = 0; i < scan->count; i++) {
        if (scan->gain[i] > best->gain) {
            *best = (Insertion){scan->after[i], scan->gain[i]};
        }
    }
}

void strip_look_afar(const PaddedOrder *strip, Vertex v, Insertion *best)
{
    const size_t reach = strip->scores->reach;
    const Neighbours near = scores_near(strip->scores, v, FAR_NEIGHBOURS);
    size_t seen[FAR_NEIGHBOURS + 1] = {strip->place[v]};
    size_t seen_count = 1;
    for (size_t i = 0; i < near.count; i++) {
        const size_t place = strip->place[near.at[i]];
        bool covered = place == NO_VERTEX;
        for (size_t j = 0; j < seen_count; j++) {
            covered = covered || places_along(place, seen[j]) <= reach / 2 + (j == 0);
        }
        if (!covered) {
            Scan scan;
            strip_scan(strip, v, place, reach, &scan);
            scan_best(&scan, best);
            seen[seen_count++] = place;
        }
    }
}
