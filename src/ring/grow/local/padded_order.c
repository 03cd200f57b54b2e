#include "ring/grow/local/padded_order.h"

#include <string.h>

bool padded_make(PaddedOrder *padded, Pool *pool, const PairScores *scores)
{
    *padded = (PaddedOrder){scores, 0, POOL_ARRAY(pool, 2 * (scores->n + scores->reach), Vertex),
                            POOL_ARRAY(pool, scores->n, Vertex)};
    return !pool->failed;
}

void padded_clear(PaddedOrder *padded)
{
    padded->length = 0;
    memset(padded->place, 0xff, padded->scores->n * sizeof *padded->place);
}

void padded_copy(PaddedOrder *copy, const PaddedOrder *padded)
{
    copy->length = padded->length;
    memcpy(copy->at, padded->at, padded->length * sizeof *padded->at);
    memcpy(copy->place, padded->place, padded->scores->n * sizeof *padded->place);
}

static void put(PaddedOrder *padded, size_t place, Vertex v)
{
    padded->at[place] = v;
    if (v != NO_VERTEX) {
        padded->place[v] = (Vertex)place;
    }
}

void padded_push(PaddedOrder *padded, Vertex v)
{
    put(padded, padded->length++, v);
}

void padded_push_blanks(PaddedOrder *padded)
{
    for (size_t i = 0; i < padded->scores->reach; i++) {
        padded_push(padded, NO_VERTEX);
    }
}

void padded_set_order(PaddedOrder *padded, const Vertex *order)
{
    padded->length = 0;
    for (size_t i = 0; i < padded->scores->n; i++) {
        padded_push(padded, order[i]);
    }
    if (padded->scores->shape == SHAPE_LINE) {
        padded_push_blanks(padded);
    }
}

void padded_tail(const PaddedOrder *padded, size_t place, bool forwards, Vertex *tail)
{
    for (size_t i = 0; i < padded->scores->reach; i++) {
        tail[i] = padded->at[place];
        place = padded_step(padded, place, forwards);
    }
}

double padded_support(const PaddedOrder *padded, size_t place)
{
    const PairScores *scores = padded->scores;
    const Vertex v = padded->at[place];
    double sum = 0;
    for (size_t d = 1; d <= scores->reach; d++) {
        sum += scores->lag[d] *
               (scores_at(scores, v, padded->at[padded_wrap(padded, place + d)]) +
                scores_at(scores, v, padded->at[padded_wrap(padded, place + padded->length - d)]));
    }
    return sum;
}

double padded_measure(const PaddedOrder *padded, double *across)
{
    const PairScores *scores = padded->scores;
    double score = 0;
    memset(across, 0, padded->length * sizeof *across);
    for (size_t i = 0; i < padded->length; i++) {
        padded_prefetch(padded, i);
        double beyond = 0;
        for (size_t d = scores->reach; d > 0; d--) {
            const Vertex other = padded->at[padded_wrap(padded, i + d)];
            beyond += scores->lag[d] * scores_at(scores, padded->at[i], other);
            across[padded_wrap(padded, i + d - 1)] += beyond;
        }
        score += beyond;
    }
    return score;
}

void padded_reverse(PaddedOrder *padded, size_t first, size_t length)
{
    for (size_t i = 0; i < length / 2; i++) {
        const size_t left = padded_wrap(padded, first + i);
        const size_t right = padded_wrap(padded, first + length - 1 - i);
        const Vertex v = padded->at[left];
        put(padded, left, padded->at[right]);
        put(padded, right, v);
    }
}

void padded_shift(PaddedOrder *padded, size_t from, size_t to)
{
    const Vertex v = padded->at[from];
    for (; from < to; from++) {
        put(padded, from, padded->at[from + 1]);
    }
    for (; from > to; from--) {
        put(padded, from, padded->at[from - 1]);
    }
    put(padded, to, v);
}

enum { WINDOW = SCAN_LINKS + 2 * LIMIT_K, FAR_NEIGHBOURS = 16 };

// The vertices around the links of a scan, and their L with the vertex that it is for.
typedef struct ScanWindow {
    Vertex at[WINDOW];
    Vertex places[WINDOW];
    double toward[WINDOW];
} ScanWindow;

// In a flat band of reach d, a vertex put in a link gains the 2d pairs around it, and parts the d
// pairs at lag d that span the link. The sum slides from each link to the next.
static void add_flat_band(const PairScores *scores, FlatBand flat_band, const ScanWindow *window,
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

void padded_scan(const PaddedOrder *padded, Vertex v, size_t centre, size_t radius, Scan *scan)
{
    const PairScores *scores = padded->scores;
    const size_t half = radius + scores->reach;
    ScanWindow window;
    size_t place = centre;
    for (size_t i = 0; i < half; i += padded->at[place] != v) {
        place = padded_step(padded, place, false);
    }
    for (size_t i = 0; i < 2 * half; place = padded_step(padded, place, true)) {
        if (padded->at[place] != v) {
            window.at[i] = padded->at[place];
            window.places[i] = (Vertex)place;
            window.toward[i++] = scores_at(scores, v, padded->at[place]);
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

void padded_look_afar(const PaddedOrder *padded, Vertex v, Insertion *best)
{
    const size_t reach = padded->scores->reach;
    const Neighbours near = scores_near(padded->scores, v, FAR_NEIGHBOURS);
    size_t seen[FAR_NEIGHBOURS + 1] = {padded->place[v]};
    size_t seen_count = 1;
    for (size_t i = 0; i < near.count; i++) {
        const size_t place = padded->place[near.at[i]];
        bool covered = place == NO_VERTEX;
        for (size_t j = 0; j < seen_count; j++) {
            covered = covered || places_along(place, seen[j]) <= reach / 2 + (j == 0);
        }
        if (!covered) {
            Scan scan;
            padded_scan(padded, v, place, reach, &scan);
            scan_best(&scan, best);
            seen[seen_count++] = place;
        }
    }
}
