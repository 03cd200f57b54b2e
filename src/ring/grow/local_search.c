#include "ring/grow/local_search.h"

#include <string.h>

enum { SHORT_MOVE = 2000, SEARCHED_LENGTH = 50000, SEARCHES = 32 };

static const double SECURE_MARGIN = 8;

bool local_search_make(LocalSearch *local_search, Pool *pool, const PairScores *scores,
                       Progress *progress)
{
    *local_search =
        (LocalSearch){.progress = progress,
                      .stale = POOL_ARRAY(pool, scores->n, bool),
                      .untried = POOL_ARRAY(pool, scores->n, bool),
                      .across = POOL_ARRAY(pool, 2 * (scores->n + scores->reach), double)};
    return !pool->failed;
}

bool local_search_afford(LocalSearch *local_search, size_t places)
{
    if (local_search->moves_left == 0 ||
        (places > SHORT_MOVE && places > local_search->move_budget)) {
        return false;
    }
    local_search->moves_left--;
    local_search->move_budget -= size_min(places, local_search->move_budget);
    return true;
}

void local_search_disturb(LocalSearch *local_search, size_t place)
{
    const PaddedOrder *strip = local_search->strip;
    const size_t radius = size_min(strip->scores->reach + 2, strip->length);
    place = strip_wrap(strip, strip_wrap(strip, place) + strip->length - radius);
    for (size_t i = 0; i <= 2 * radius; i++, place = strip_step(strip, place, true)) {
        if (strip->at[place] != NO_VERTEX) {
            local_search->stale[strip->at[place]] = local_search->untried[strip->at[place]] = true;
        }
    }
}

double polish_secure_gain(const PairScores *scores)
{
    return scores->is_law ? log((double)scores->n) + SECURE_MARGIN : INFINITY;
}

// A vertex whose edges are all light has no heavy neighbour to lead it home.
static void look_everywhere(const PaddedOrder *strip, Vertex v, Insertion *best)
{
    const size_t radius = size_min(STRIP_SCAN / 2, strip->length / 2);
    for (size_t centre = 0; centre < strip->length; centre += 2 * radius) {
        Scan scan;
        strip_scan(strip, v, centre, radius, &scan);
        scan_best(&scan, best);
    }
}

static void move_vertex(LocalSearch *local_search, Vertex v)
{
    PaddedOrder *strip = local_search->strip;
    const PairScores *scores = strip->scores;
    const size_t from = strip->place[v];
    Scan scan;
    strip_scan(strip, v, from, scores->reach + 2, &scan);
    const double here = scan.gain[scan.count / 2];
    Insertion best = {from, here + scores->tolerance};
    scan_best(&scan, &best);
    if (best.gain < polish_secure_gain(scores)) {
        strip_look_afar(strip, v, &best);
    }
    if (best.gain < 0.5 * log((double)scores->n) && local_search->searches_left > 0) {
        local_search->searches_left--;
        look_everywhere(strip, v, &best);
    }
    const size_t to = best.after + 1 == strip->length ? 0 : best.after + (best.after < from);
    if (best.after == from || !local_search_afford(local_search, places_along(from, to))) {
        return;
    }
    local_search_disturb(local_search, from);
    strip_shift(strip, from, to);
    local_search_disturb(local_search, to);
    narration_shift(local_search->narration, from, to, best.gain - here);
}

static void begin(LocalSearch *local_search, PaddedOrder *strip, Narration *narration)
{
    local_search->strip = strip;
    local_search->narration = narration;
    local_search->moves_left = 100 * strip->length;
    local_search->searches_left = strip->length <= SEARCHED_LENGTH ? SEARCHES : 0;
    local_search->move_budget = 30 * strip->length + 30000000;
    memset(local_search->stale, true, strip->scores->n);
    memset(local_search->untried, true, strip->scores->n);
}

// Visits the vertices in the strip's order, for the cache's sake. Returns how many it visited.
static size_t move_vertices(LocalSearch *local_search)
{
    const PaddedOrder *strip = local_search->strip;
    size_t visited = 0;
    for (size_t i = 0; i < strip->length && !progress_cancelled(local_search->progress); i++) {
        const Vertex v = strip->at[i];
        if (v != NO_VERTEX && local_search->stale[v]) {
            strip_prefetch(strip, i + strip->scores->reach);
            move_vertex(local_search, v);
            local_search->stale[v] = false;
            visited++;
        }
    }
    return visited;
}

// With a wide band, a weak link weakens those around it; only the weakest is worth cutting.
static bool is_suspect(const LocalSearch *local_search, size_t link)
{
    const PaddedOrder *strip = local_search->strip;
    const double *across = local_search->across;
    for (size_t d = 1; d <= strip->scores->reach / 4; d++) {
        if (across[strip_wrap(strip, link + d)] < across[link] ||
            across[strip_wrap(strip, link + strip->length - d)] < across[link]) {
            return false;
        }
    }
    return across[link] < polish_secure_gain(strip->scores) - SECURE_MARGIN;
}

static bool reconnect(LocalSearch *local_search)
{
    const PaddedOrder *strip = local_search->strip;
    bool changed = false;
    strip_measure(strip, local_search->across);
    for (size_t i = 0; i < strip->scores->n && !progress_cancelled(local_search->progress); i++) {
        const bool untried = local_search->untried[strip->at[i]];
        local_search->untried[strip->at[i]] = false;
        if (untried && is_suspect(local_search, strip_step(strip, i, false)) &&
            reconnect_at(local_search, i)) {
            changed = true;
        }
    }
    return changed;
}

void polish_order(LocalSearch *local_search, PaddedOrder *strip, Narration *narration)
{
    begin(local_search, strip, narration);
    do {
        while (move_vertices(local_search) > 0) {
        }
    } while (reconnect(local_search));
}
