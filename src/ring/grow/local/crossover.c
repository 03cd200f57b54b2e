#include "ring/grow/local/crossover.h"

// Nodes are the vertices and, numbered after them, the blanks of a line. A link is firm if it
// lies in a shared stretch so long that no pair spans it. The other links form gaps, and a port
// is a node where a gap meets a firm stretch.
typedef struct Parent {
    const PaddedOrder *strip;
    bool *firm;   // by link
    Vertex *mate; // for a port, the port at the other side of its gap
} Parent;

typedef struct Group {
    Vertex leader; // union-find
    uint32_t gaps, vertices;
    bool from_trial;
    double gain;
} Group;

typedef struct Blender {
    size_t n, length;
    Parent parents[2]; // the best order, then the trial
    Group *groups;     // by node
    Vertex *far_port;  // for a port, the other end of its firm stretch
    Vertex *leaders;   // of the groups that have gaps
    size_t leader_count, stretch_count;
    size_t home, home_links; // the longest firm stretch of the best order
} Blender;

static Vertex node_at(const PaddedOrder *strip, size_t place)
{
    place = strip_wrap(strip, place);
    return place < strip->scores->n ? strip->at[place] : (Vertex)place;
}

static size_t place_of(const PaddedOrder *strip, Vertex node)
{
    return node < strip->scores->n ? strip->place[node] : node;
}

static Vertex beside(const PaddedOrder *strip, Vertex node, bool forwards)
{
    return node_at(strip, strip_step(strip, place_of(strip, node), forwards));
}

static Group *group_of(const Blender *blender, Vertex node)
{
    Group *groups = blender->groups;
    while (groups[node].leader != node) {
        node = groups[node].leader = groups[groups[node].leader].leader;
    }
    return &groups[node];
}

static void face_same_way(const PaddedOrder *best, PaddedOrder *trial)
{
    const size_t n = best->scores->n;
    size_t rising = 0;
    for (size_t i = 0; i + 1 < n; i++) {
        rising += trial->place[best->at[i]] < trial->place[best->at[i + 1]];
    }
    if (2 * rising + 1 < n) {
        strip_reverse(trial, 0, n);
    }
}

// Returns a link that is not shared, or the length if the orders are the same.
static size_t mark_firm(const Blender *blender, const Parent *parent, const PaddedOrder *other)
{
    const PaddedOrder *strip = parent->strip;
    size_t origin = blender->length;
    for (size_t i = 0; i < blender->length; i++) {
        const Vertex u = node_at(strip, i);
        const Vertex v = node_at(strip, i + 1);
        parent->firm[i] = beside(other, u, true) == v || beside(other, u, false) == v;
        origin = parent->firm[i] ? origin : i;
    }
    for (size_t i = 1, run = 0; origin < blender->length && i <= blender->length; i++) {
        if (parent->firm[strip_wrap(strip, origin + i)]) {
            run++;
            continue;
        }
        for (size_t j = 1; run + 1 < strip->scores->reach && j <= run; j++) {
            parent->firm[strip_wrap(strip, origin + i - j)] = false;
        }
        run = 0;
    }
    return origin;
}

// Groups the nodes of each gap, and pairs up the ports.
static void trace(Blender *blender, size_t which)
{
    const Parent *parent = &blender->parents[which];
    const PaddedOrder *strip = parent->strip;
    size_t origin = 0;
    while (origin < blender->length &&
           parent->firm[origin] == parent->firm[strip_step(strip, origin, false)]) {
        origin++;
    }
    for (size_t i = 0, start = 0; i < blender->length; i++) {
        const size_t link = strip_wrap(strip, origin + i);
        const Vertex next = node_at(strip, link + 1);
        const bool firm = parent->firm[link];
        if (!firm) {
            const Vertex leader = group_of(blender, node_at(strip, link))->leader;
            group_of(blender, next)->leader = leader;
        }
        if (firm == parent->firm[strip_step(strip, link, true)]) {
            continue;
        }
        const Vertex first = node_at(strip, origin + start);
        Vertex *pairing = firm ? blender->far_port : parent->mate;
        pairing[first] = next;
        pairing[next] = first;
        if (firm && which == 0) {
            blender->stretch_count++;
            if (i + 1 - start > blender->home_links) {
                blender->home = strip_wrap(strip, origin + start);
                blender->home_links = i + 1 - start;
            }
        }
        start = i + 1;
    }
}

// Each pair that leaves a firm stretch counts for the group of the first gap that it enters.
static void weigh(Blender *blender, size_t which)
{
    const Parent *parent = &blender->parents[which];
    const PaddedOrder *strip = parent->strip;
    const PairScores *scores = strip->scores;
    for (size_t link = 0; link < blender->length; link++) {
        if (parent->firm[link]) {
            continue;
        }
        Vertex left[LIMIT_K];
        Vertex right[LIMIT_K];
        Group *group = group_of(blender, node_at(strip, link));
        const bool opens = parent->firm[strip_step(strip, link, false)];
        strip_tail(strip, link, false, left);
        strip_tail(strip, strip_step(strip, link, true), true, right);
        const double score =
            opens ? scores_join(scores, left, right) : scores_gain(scores, right, left[0]);
        group->gain += which ? score : -score;
        if (which == 0) {
            if (group->vertices++ == 0) {
                blender->leaders[blender->leader_count++] = group->leader;
            }
            group->gaps += opens;
        }
    }
}

static const Parent *parent_at(const Blender *blender, Vertex node)
{
    return &blender->parents[group_of(blender, node)->from_trial];
}

static bool is_one_cycle(const Blender *blender)
{
    const Vertex start = node_at(blender->parents[0].strip, blender->home);
    size_t count = 0;
    Vertex port = start;
    do {
        port = blender->far_port[port];
        port = parent_at(blender, port)->mate[port];
        count++;
    } while (port != start);
    return count == blender->stretch_count;
}

// Starts from one parent and changes sides wherever that gains. Returns the gain over the best.
static double choose(const Blender *blender, bool from_trial)
{
    const double tolerance = blender->parents[0].strip->scores->tolerance;
    double gain = 0;
    for (size_t i = 0; i < blender->leader_count; i++) {
        blender->groups[blender->leaders[i]].from_trial = from_trial;
    }
    for (size_t i = 0; i < blender->leader_count; i++) {
        Group *group = &blender->groups[blender->leaders[i]];
        if ((group->gain > tolerance) != from_trial) {
            group->from_trial = !from_trial;
            if (group->gaps > 1 && !is_one_cycle(blender)) {
                group->from_trial = from_trial;
            }
        }
        gain += group->from_trial ? group->gain : 0;
    }
    return gain;
}

// The longest shared stretch keeps its places in a ring, and the blanks keep theirs in a line.
static void write_child(const Blender *blender, PaddedOrder *best, Vertex *child)
{
    const size_t length = blender->length;
    size_t place = blender->home;
    Vertex node = node_at(best, place);
    Vertex next = node_at(best, place + 1);
    for (size_t i = 0; i < length; i++, place = strip_step(best, place, true)) {
        child[place] = node;
        const PaddedOrder *strip = parent_at(blender, next)->strip;
        const Vertex onward = beside(strip, next, beside(strip, next, true) != node);
        node = next;
        next = onward;
    }
    size_t first = 0;
    while (length > blender->n &&
           (child[first] >= blender->n || child[strip_step(best, first, false)] < blender->n)) {
        first++;
    }
    for (size_t i = 0; i < blender->n; i++) {
        best->at[i] = child[strip_wrap(best, first + i)];
        best->place[best->at[i]] = (Vertex)i;
    }
}

static Crossover summarise(const Blender *blender)
{
    Crossover crossover = {0};
    double most = -INFINITY;
    for (size_t i = 0; i < blender->leader_count; i++) {
        const Group *group = &blender->groups[blender->leaders[i]];
        if (group->from_trial) {
            crossover.gaps += size_max(group->gaps, 1);
            crossover.vertices += group->vertices;
            crossover.gain += group->gain;
            if (group->gain > most) {
                most = group->gain;
                crossover.near =
                    group->leader < blender->n ? group->leader : blender->parents[1].strip->at[0];
            }
        }
    }
    return crossover;
}

static Crossover cross(Blender *blender, PaddedOrder *best, const PaddedOrder *trial, Vertex *child)
{
    if (mark_firm(blender, &blender->parents[0], trial) == blender->length) {
        return (Crossover){0};
    }
    mark_firm(blender, &blender->parents[1], best);
    for (Vertex node = 0; node < blender->length; node++) {
        blender->groups[node].leader = node;
    }
    trace(blender, 0);
    trace(blender, 1);
    weigh(blender, 0);
    weigh(blender, 1);
    const double from_trial = choose(blender, true);
    if (choose(blender, false) < from_trial - best->scores->tolerance) {
        choose(blender, true);
    }
    const Crossover crossover = summarise(blender);
    if (crossover.gaps > 0 && blender->stretch_count == 0) {
        strip_copy(best, trial);
    } else if (crossover.gaps > 0) {
        write_child(blender, best, child);
    }
    return crossover;
}

bool crossover_into(PaddedOrder *best, PaddedOrder *trial, Crossover *crossover)
{
    Pool pool = {0};
    const size_t length = best->length;
    Blender blender = {
        .n = best->scores->n,
        .length = length,
        .parents = {{best, POOL_ARRAY(&pool, length, bool), POOL_ARRAY(&pool, length, Vertex)},
                    {trial, POOL_ARRAY(&pool, length, bool), POOL_ARRAY(&pool, length, Vertex)}},
        .groups = POOL_ARRAY(&pool, length, Group),
        .far_port = POOL_ARRAY(&pool, length, Vertex),
        .leaders = POOL_ARRAY(&pool, length, Vertex),
    };
    Vertex *child = POOL_ARRAY(&pool, length, Vertex);
    const bool ok = !pool.failed;
    *crossover = (Crossover){0};
    if (ok && length > 3) {
        face_same_way(best, trial);
        *crossover = cross(&blender, best, trial, child);
    }
    pool_free(&pool);
    return ok;
}
