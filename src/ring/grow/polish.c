#include "ring/grow/polish.h"

#include <string.h>

#include "ring/grow/reconnect.h"

enum { SEARCHED_LENGTH = 50000, SEARCHES = 32 };

// A vertex whose edges are all light has no heavy neighbour to lead it home.
static void look_everywhere(const PaddedOrder *padded, Vertex v, Insertion *best)
{
    const size_t radius = size_min(SCAN_LINKS / 2, padded->length / 2);
    for (size_t centre = 0; centre < padded->length; centre += 2 * radius) {
        Scan scan;
        padded_scan(padded, v, centre, radius, &scan);
        scan_best(&scan, best);
    }
}

static void move_vertex(LocalSearch *local_search, Vertex v)
{
    PaddedOrder *padded = local_search->padded;
    const PairScores *scores = padded->scores;
    const size_t from = padded->place[v];
    Scan scan;
    padded_scan(padded, v, from, scores->reach + 2, &scan);
    const double here = scan.gain[scan.count / 2];
    Insertion best = {from, here + scores->tolerance};
    scan_best(&scan, &best);
    if (best.gain < polish_secure_gain(scores)) {
        padded_look_afar(padded, v, &best);
    }
    if (best.gain < 0.5 * log((double)scores->n) && local_search->searches_left > 0) {
        local_search->searches_left--;
        look_everywhere(padded, v, &best);
    }
    const size_t to = best.after + 1 == padded->length ? 0 : best.after + (best.after < from);
    if (best.after == from || !local_search_afford(local_search, places_along(from, to))) {
        return;
    }
    local_search_disturb(local_search, from);
    padded_shift(padded, from, to);
    local_search_disturb(local_search, to);
    narration_shift(local_search->narration, from, to, best.gain - here);
}

static void begin(LocalSearch *local_search, PaddedOrder *padded, Narration *narration)
{
    local_search->padded = padded;
    local_search->narration = narration;
    local_search->moves_left = 100 * padded->length;
    local_search->searches_left = padded->length <= SEARCHED_LENGTH ? SEARCHES : 0;
    local_search->move_budget = 30 * padded->length + 30000000;
    memset(local_search->stale, true, padded->scores->n);
    memset(local_search->untried, true, padded->scores->n);
}

// Visits the vertices in the padded order's order, for the cache's sake. Returns how many it
// visited.
static size_t move_vertices(LocalSearch *local_search)
{
    const PaddedOrder *padded = local_search->padded;
    size_t visited = 0;
    for (size_t i = 0; i < padded->length && !progress_cancelled(local_search->progress); i++) {
        const Vertex v = padded->at[i];
        if (v != NO_VERTEX && local_search->stale[v]) {
            padded_prefetch(padded, i + padded->scores->reach);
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
    const PaddedOrder *padded = local_search->padded;
    const double *across = local_search->across;
    for (size_t d = 1; d <= padded->scores->reach / 4; d++) {
        if (across[padded_wrap(padded, link + d)] < across[link] ||
            across[padded_wrap(padded, link + padded->length - d)] < across[link]) {
            return false;
        }
    }
    return across[link] < polish_secure_gain(padded->scores) - SECURE_MARGIN;
}

static bool reconnect(LocalSearch *local_search)
{
    const PaddedOrder *padded = local_search->padded;
    bool changed = false;
    padded_measure(padded, local_search->across);
    for (size_t i = 0; i < padded->scores->n && !progress_cancelled(local_search->progress); i++) {
        const bool untried = local_search->untried[padded->at[i]];
        local_search->untried[padded->at[i]] = false;
        if (untried && is_suspect(local_search, padded_step(padded, i, false)) &&
            reconnect_at(local_search, i)) {
            changed = true;
        }
    }
    return changed;
}

void polish_order(LocalSearch *local_search, PaddedOrder *padded, Narration *narration)
{
    begin(local_search, padded, narration);
    do {
        while (move_vertices(local_search) > 0) {
        }
    } while (reconnect(local_search));
}
