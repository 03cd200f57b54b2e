#include "ring/grow/polish.h"

#include <string.h>

#include "ring/grow/knob.h"

enum { SHORT_MOVE = 2000, FAR_NEIGHBOURS = 16 };

typedef struct Berth {
    size_t after;
    double gain;
} Berth;

bool polisher_make(Polisher *polisher, Pool *pool, const Field *field, Progress *progress)
{
    *polisher = (Polisher){.progress = progress,
                           .stale = POOL_ARRAY(pool, field->n, bool),
                           .across = POOL_ARRAY(pool, 2 * (field->n + field->reach), double)};
    return !pool->failed;
}

bool polisher_afford(Polisher *polisher, size_t places)
{
    if (places > SHORT_MOVE && places > polisher->carriage) {
        return false;
    }
    polisher->carriage -= size_min(places, polisher->carriage);
    return true;
}

void polisher_disturb(Polisher *polisher, size_t place)
{
    const Strip *strip = polisher->strip;
    const size_t radius = size_min(strip->field->reach + 2, strip->length);
    place = strip_wrap(strip, strip_wrap(strip, place) + strip->length - radius);
    for (size_t i = 0; i <= 2 * radius; i++, place = strip_step(strip, place, true)) {
        if (strip->at[place] != NO_VERTEX) {
            polisher->stale[strip->at[place]] = true;
        }
    }
}

static void take_best(const Scan *scan, Berth *best)
{
    for (size_t i = 0; i < scan->count; i++) {
        if (scan->gain[i] > best->gain) {
            *best = (Berth){scan->after[i], scan->gain[i]};
        }
    }
}

static size_t distance(size_t a, size_t b)
{
    return a > b ? a - b : b - a;
}

// Looks beside each of v's heaviest neighbours that an earlier look has not covered.
static void look_afar(const Strip *strip, Vertex v, Berth *best)
{
    const size_t reach = strip->field->reach;
    const Neighbours near = field_near(strip->field, v, FAR_NEIGHBOURS);
    size_t seen[FAR_NEIGHBOURS + 1] = {strip->place[v]};
    size_t seen_count = 1;
    for (size_t i = 0; i < near.count; i++) {
        const size_t place = strip->place[near.at[i]];
        bool covered = place == NO_VERTEX;
        for (size_t j = 0; j < seen_count; j++) {
            covered = covered || distance(place, seen[j]) <= reach / 2 + (j == 0);
        }
        if (!covered) {
            Scan scan;
            strip_scan(strip, v, place, reach, &scan);
            take_best(&scan, best);
            seen[seen_count++] = place;
        }
    }
}

// Under a true law, chance alone will hardly ever earn this much.
static double secure_gain(const Field *field)
{
    return field->is_law ? log((double)field->n) + KNOB(SECURE, 8) : INFINITY;
}

// Returns what `v` earns where it ends up.
static double move_vertex(Polisher *polisher, Vertex v, bool afar)
{
    Strip *strip = polisher->strip;
    const Field *field = strip->field;
    const size_t from = strip->place[v];
    Scan scan;
    strip_scan(strip, v, from, field->reach + 2, &scan);
    const double here = scan.gain[scan.count / 2];
    Berth best = {from, here + field->tolerance};
    take_best(&scan, &best);
    if (afar && best.gain < secure_gain(field)) {
        look_afar(strip, v, &best);
    }
    const size_t to = best.after + 1 == strip->length ? 0 : best.after + (best.after < from);
    if (best.after == from || !polisher_afford(polisher, distance(from, to))) {
        return here;
    }
    polisher_disturb(polisher, from);
    strip_shift(strip, from, to);
    polisher_disturb(polisher, to);
    story_shift(polisher->story, from, to, here, best.gain);
    return best.gain;
}

static void begin(Polisher *polisher, Strip *strip, Story *story)
{
    polisher->strip = strip;
    polisher->story = story;
    polisher->carriage = 30 * strip->length + 30000000;
    memset(polisher->stale, true, strip->field->n);
}

// Visits the vertices in the strip's order, for the cache's sake. Returns how many it visited.
static size_t move_vertices(Polisher *polisher, bool afar, float *earnings)
{
    const Strip *strip = polisher->strip;
    size_t visited = 0;
    for (size_t i = 0; i < strip->length && !progress_cancelled(polisher->progress); i++) {
        const Vertex v = strip->at[i];
        if (v != NO_VERTEX && polisher->stale[v]) {
            const double gain = move_vertex(polisher, v, afar);
            polisher->stale[v] = false;
            visited++;
            if (earnings) {
                earnings[v] = (float)gain;
            }
        }
    }
    return visited;
}

// Puts each loose vertex in its best link, unless a better one wants the same link.
static void take_in(const Polisher *polisher, Strip *spare, double price, Vertex *guests,
                    const float *earnings)
{
    Strip *strip = polisher->strip;
    const Field *field = strip->field;
    double *bids = polisher->across;
    memset(guests, 0xff, strip->length * sizeof *guests);
    for (size_t i = 0; i < field->n && !progress_cancelled(polisher->progress); i++) {
        const Vertex v = field->shuffled[i];
        Berth best = {0, price};
        if (strip->place[v] == NO_VERTEX || earnings[v] < price) {
            look_afar(strip, v, &best);
        }
        if (best.gain > price &&
            (guests[best.after] == NO_VERTEX || best.gain > bids[best.after])) {
            guests[best.after] = v;
            bids[best.after] = best.gain;
        }
    }
    strip_clear(spare);
    for (size_t i = 0; i < strip->length; i++) {
        const Vertex guest = guests[strip_step(strip, i, false)];
        if (guest != NO_VERTEX && spare->place[guest] == NO_VERTEX) {
            strip_push(spare, guest);
        }
        const Vertex v = strip->at[i];
        if (v == NO_VERTEX || earnings[v] >= price) {
            strip_push(spare, v);
        }
    }
    strip_copy(strip, spare);
}

bool polish_pieces(Polisher *polisher, Strip *strip, Strip *spare, double price)
{
    if (strip->length == 0) {
        return true;
    }
    Pool pool = {0};
    float *earnings = POOL_ARRAY(&pool, strip->field->n, float);
    Vertex *guests = POOL_ARRAY(&pool, strip->length, Vertex);
    const bool ok = !pool.failed;
    if (ok) {
        begin(polisher, strip, NULL);
        while (move_vertices(polisher, false, earnings) > 0) {
        }
        take_in(polisher, spare, price, guests, earnings);
    }
    pool_free(&pool);
    return ok;
}

// With a wide band, a weak link weakens those around it; only the weakest is worth cutting.
static bool is_suspect(const Polisher *polisher, size_t link)
{
    const Strip *strip = polisher->strip;
    const double *across = polisher->across;
    for (size_t d = 1; d <= strip->field->reach / 4; d++) {
        if (across[strip_wrap(strip, link + d)] < across[link] ||
            across[strip_wrap(strip, link + strip->length - d)] < across[link]) {
            return false;
        }
    }
    return across[link] < secure_gain(strip->field);
}

static bool reconnect(Polisher *polisher)
{
    const Strip *strip = polisher->strip;
    bool changed = false;
    strip_measure(strip, polisher->across);
    for (size_t i = 0; i < strip->field->n && !progress_cancelled(polisher->progress); i++) {
        if (is_suspect(polisher, strip_step(strip, i, false)) && reconnect_at(polisher, i)) {
            changed = true;
        }
    }
    return changed;
}

void polish_order(Polisher *polisher, Strip *strip, Story *story)
{
    begin(polisher, strip, story);
    do {
        while (move_vertices(polisher, true, NULL) > 0) {
        }
    } while (reconnect(polisher));
}
