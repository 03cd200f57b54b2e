#include "ring/grow/strip.h"

#include <string.h>

bool strip_make(Strip *strip, Pool *pool, const Field *field)
{
    *strip = (Strip){field, 0, POOL_ARRAY(pool, 2 * (field->n + field->reach), Vertex),
                     POOL_ARRAY(pool, field->n, Vertex)};
    return !pool->failed;
}

void strip_clear(Strip *strip)
{
    strip->length = 0;
    memset(strip->place, 0xff, strip->field->n * sizeof *strip->place);
}

void strip_copy(Strip *copy, const Strip *strip)
{
    copy->length = strip->length;
    memcpy(copy->at, strip->at, strip->length * sizeof *strip->at);
    memcpy(copy->place, strip->place, strip->field->n * sizeof *strip->place);
}

static void put(Strip *strip, size_t place, Vertex v)
{
    strip->at[place] = v;
    if (v != NO_VERTEX) {
        strip->place[v] = (Vertex)place;
    }
}

void strip_push(Strip *strip, Vertex v)
{
    put(strip, strip->length++, v);
}

void strip_push_blanks(Strip *strip)
{
    for (size_t i = 0; i < strip->field->reach; i++) {
        strip_push(strip, NO_VERTEX);
    }
}

void strip_set_order(Strip *strip, const Vertex *order)
{
    strip->length = 0;
    for (size_t i = 0; i < strip->field->n; i++) {
        strip_push(strip, order[i]);
    }
    if (strip->field->shape == SHAPE_LINE) {
        strip_push_blanks(strip);
    }
}

void strip_tail(const Strip *strip, size_t place, bool forwards, Vertex *tail)
{
    for (size_t i = 0; i < strip->field->reach; i++) {
        tail[i] = strip->at[place];
        place = strip_step(strip, place, forwards);
    }
}

double strip_support(const Strip *strip, size_t place)
{
    const Field *field = strip->field;
    const Vertex v = strip->at[place];
    double sum = 0;
    for (size_t d = 1; d <= field->reach; d++) {
        sum += field->lag[d] *
               (field_at(field, v, strip->at[strip_wrap(strip, place + d)]) +
                field_at(field, v, strip->at[strip_wrap(strip, place + strip->length - d)]));
    }
    return sum;
}

double strip_measure(const Strip *strip, double *across)
{
    const Field *field = strip->field;
    double score = 0;
    memset(across, 0, strip->length * sizeof *across);
    for (size_t i = 0; i < strip->length; i++) {
        strip_prefetch(strip, i);
        double beyond = 0;
        for (size_t d = field->reach; d > 0; d--) {
            const Vertex other = strip->at[strip_wrap(strip, i + d)];
            beyond += field->lag[d] * field_at(field, strip->at[i], other);
            across[strip_wrap(strip, i + d - 1)] += beyond;
        }
        score += beyond;
    }
    return score;
}

void strip_reverse(Strip *strip, size_t first, size_t length)
{
    for (size_t i = 0; i < length / 2; i++) {
        const size_t left = strip_wrap(strip, first + i);
        const size_t right = strip_wrap(strip, first + length - 1 - i);
        const Vertex v = strip->at[left];
        put(strip, left, strip->at[right]);
        put(strip, right, v);
    }
}

void strip_shift(Strip *strip, size_t from, size_t to)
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
static void add_terrace(const Field *field, Terrace terrace, const Window *window, Scan *scan)
{
    const size_t d = terrace.lag;
    double net[WINDOW];
    double sum = 0;
    for (size_t i = 0; i + 1 < scan->count + d; i++) {
        const size_t left = field->reach - d + i;
        net[i] = window->toward[left] + window->toward[left + d] -
                 field_at(field, window->at[left], window->at[left + d]);
        sum += net[i];
        if (i + 1 >= d) {
            scan->gain[i + 1 - d] += terrace.drop * sum;
            sum -= net[i + 1 - d];
        }
    }
}

void strip_scan(const Strip *strip, Vertex v, size_t centre, size_t radius, Scan *scan)
{
    const Field *field = strip->field;
    const size_t half = radius + field->reach;
    Window window;
    size_t place = centre;
    for (size_t i = 0; i < half; i += strip->at[place] != v) {
        place = strip_step(strip, place, false);
    }
    for (size_t i = 0; i < 2 * half; place = strip_step(strip, place, true)) {
        if (strip->at[place] != v) {
            window.at[i] = strip->at[place];
            window.places[i] = (Vertex)place;
            window.toward[i++] = field_at(field, v, strip->at[place]);
        }
    }
    scan->count = 2 * radius + 1;
    for (size_t i = 0; i < scan->count; i++) {
        const size_t left = field->reach - 1 + i;
        scan->after[i] = window.places[left];
        scan->gain[i] =
            window.at[left] == NO_VERTEX && window.at[left + 1] == NO_VERTEX ? -INFINITY : 0;
    }
    for (size_t t = 0; t < field->terrace_count; t++) {
        add_terrace(field, field->terraces[t], &window, scan);
    }
}

void scan_best(const Scan *scan, Berth *best)
{
    for (size_t i = 0; i < scan->count; i++) {
        if (scan->gain[i] > best->gain) {
            *best = (Berth){scan->after[i], scan->gain[i]};
        }
    }
}

void strip_look_afar(const Strip *strip, Vertex v, Berth *best)
{
    const size_t reach = strip->field->reach;
    const Neighbours near = field_near(strip->field, v, FAR_NEIGHBOURS);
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
