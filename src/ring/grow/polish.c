#include "ring/grow/polish.h"

#include <string.h>

enum { SHORT_MOVE = 2000, SEARCHED_LENGTH = 50000, SEARCHES = 32 };

static const double SECURE_MARGIN = 8;

bool polisher_make(Polisher *polisher, Pool *pool, const Field *field, Progress *progress)
{
    *polisher = (Polisher){.progress = progress,
                           .stale = POOL_ARRAY(pool, field->n, bool),
                           .untried = POOL_ARRAY(pool, field->n, bool),
                           .across = POOL_ARRAY(pool, 2 * (field->n + field->reach), double)};
    return !pool->failed;
}

bool polisher_afford(Polisher *polisher, size_t places)
{
    if (polisher->moves_left == 0 || (places > SHORT_MOVE && places > polisher->carriage)) {
        return false;
    }
    polisher->moves_left--;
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
            polisher->stale[strip->at[place]] = polisher->untried[strip->at[place]] = true;
        }
    }
}

double polish_secure_gain(const Field *field)
{
    return field->is_law ? log((double)field->n) + SECURE_MARGIN : INFINITY;
}

// A vertex whose edges are all light has no heavy neighbour to lead it home.
static void look_everywhere(const Strip *strip, Vertex v, Berth *best)
{
    const size_t radius = size_min(STRIP_SCAN / 2, strip->length / 2);
    for (size_t centre = 0; centre < strip->length; centre += 2 * radius) {
        Scan scan;
        strip_scan(strip, v, centre, radius, &scan);
        scan_best(&scan, best);
    }
}

static void move_vertex(Polisher *polisher, Vertex v)
{
    Strip *strip = polisher->strip;
    const Field *field = strip->field;
    const size_t from = strip->place[v];
    Scan scan;
    strip_scan(strip, v, from, field->reach + 2, &scan);
    const double here = scan.gain[scan.count / 2];
    Berth best = {from, here + field->tolerance};
    scan_best(&scan, &best);
    if (best.gain < polish_secure_gain(field)) {
        strip_look_afar(strip, v, &best);
    }
    if (best.gain < 0.5 * log((double)field->n) && polisher->searches_left > 0) {
        polisher->searches_left--;
        look_everywhere(strip, v, &best);
    }
    const size_t to = best.after + 1 == strip->length ? 0 : best.after + (best.after < from);
    if (best.after == from || !polisher_afford(polisher, places_along(from, to))) {
        return;
    }
    polisher_disturb(polisher, from);
    strip_shift(strip, from, to);
    polisher_disturb(polisher, to);
    story_shift(polisher->story, from, to, best.gain - here);
}

static void begin(Polisher *polisher, Strip *strip, Story *story)
{
    polisher->strip = strip;
    polisher->story = story;
    polisher->moves_left = 100 * strip->length;
    polisher->searches_left = strip->length <= SEARCHED_LENGTH ? SEARCHES : 0;
    polisher->carriage = 30 * strip->length + 30000000;
    memset(polisher->stale, true, strip->field->n);
    memset(polisher->untried, true, strip->field->n);
}

// Visits the vertices in the strip's order, for the cache's sake. Returns how many it visited.
static size_t move_vertices(Polisher *polisher)
{
    const Strip *strip = polisher->strip;
    size_t visited = 0;
    for (size_t i = 0; i < strip->length && !progress_cancelled(polisher->progress); i++) {
        const Vertex v = strip->at[i];
        if (v != NO_VERTEX && polisher->stale[v]) {
            strip_prefetch(strip, i + strip->field->reach);
            move_vertex(polisher, v);
            polisher->stale[v] = false;
            visited++;
        }
    }
    return visited;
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
    return across[link] < polish_secure_gain(strip->field) - SECURE_MARGIN;
}

static bool reconnect(Polisher *polisher)
{
    const Strip *strip = polisher->strip;
    bool changed = false;
    strip_measure(strip, polisher->across);
    for (size_t i = 0; i < strip->field->n && !progress_cancelled(polisher->progress); i++) {
        const bool untried = polisher->untried[strip->at[i]];
        polisher->untried[strip->at[i]] = false;
        if (untried && is_suspect(polisher, strip_step(strip, i, false)) &&
            reconnect_at(polisher, i)) {
            changed = true;
        }
    }
    return changed;
}

void polish_order(Polisher *polisher, Strip *strip, Story *story)
{
    begin(polisher, strip, story);
    do {
        while (move_vertices(polisher) > 0) {
        }
    } while (reconnect(polisher));
}
