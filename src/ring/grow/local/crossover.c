#include "ring/grow/local/crossover.h"

// Nodes are the vertices and, numbered after them, the blanks of a line. A link is firm if it
// lies in a shared stretch so long that no pair spans it. The other links form gaps, and a port
// is a node where a gap meets a firm stretch.
typedef struct Parent {
    const PaddedOrder *padded;
    bool *firm;   // by link
    Vertex *mate; // for a port, the port at the other side of its gap
} Parent;

typedef struct Group {
    Vertex leader; // union-find
    uint32_t gaps, vertices;
    bool from_trial;
    double gain;
} Group;

typedef struct Recombination {
    size_t n, length;
    Parent parents[2]; // the best order, then the trial
    Group *groups;     // by node
    Vertex *far_port;  // for a port, the other end of its firm stretch
    Vertex *leaders;   // of the groups that have gaps
    size_t leader_count, stretch_count;
    size_t home, home_links; // the longest firm stretch of the best order
} Recombination;

static Vertex node_at(const PaddedOrder *padded, size_t place)
{
    place = padded_wrap(padded, place);
    return place < padded->scores->n ? padded->at[place] : (Vertex)place;
}

static size_t place_of(const PaddedOrder *padded, Vertex node)
{
    return node < padded->scores->n ? padded->place[node] : node;
}

static Vertex beside(const PaddedOrder *padded, Vertex node, bool forwards)
{
    return node_at(padded, padded_step(padded, place_of(padded, node), forwards));
}

static Group *group_of(const Recombination *recombination, Vertex node)
{
    Group *groups = recombination->groups;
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
        padded_reverse(trial, 0, n);
    }
}

// Returns a link that is not shared, or the length if the orders are the same.
static size_t mark_firm(const Recombination *recombination, const Parent *parent,
                        const PaddedOrder *other)
{
    const PaddedOrder *padded = parent->padded;
    size_t origin = recombination->length;
    for (size_t i = 0; i < recombination->length; i++) {
        const Vertex u = node_at(padded, i);
        const Vertex v = node_at(padded, i + 1);
        parent->firm[i] = beside(other, u, true) == v || beside(other, u, false) == v;
        origin = parent->firm[i] ? origin : i;
    }
    for (size_t i = 1, run = 0; origin < recombination->length && i <= recombination->length; i++) {
        if (parent->firm[padded_wrap(padded, origin + i)]) {
            run++;
            continue;
        }
        for (size_t j = 1; run + 1 < padded->scores->reach && j <= run; j++) {
            parent->firm[padded_wrap(padded, origin + i - j)] = false;
        }
        run = 0;
    }
    return origin;
}

// Groups the nodes of each gap, and pairs up the ports.
static void trace(Recombination *recombination, size_t which)
{
    const Parent *parent = &recombination->parents[which];
    const PaddedOrder *padded = parent->padded;
    size_t origin = 0;
    while (origin < recombination->length &&
           parent->firm[origin] == parent->firm[padded_step(padded, origin, false)]) {
        origin++;
    }
    for (size_t i = 0, start = 0; i < recombination->length; i++) {
        const size_t link = padded_wrap(padded, origin + i);
        const Vertex next = node_at(padded, link + 1);
        const bool firm = parent->firm[link];
        if (!firm) {
            const Vertex leader = group_of(recombination, node_at(padded, link))->leader;
            group_of(recombination, next)->leader = leader;
        }
        if (firm == parent->firm[padded_step(padded, link, true)]) {
            continue;
        }
        const Vertex first = node_at(padded, origin + start);
        Vertex *pairing = firm ? recombination->far_port : parent->mate;
        pairing[first] = next;
        pairing[next] = first;
        if (firm && which == 0) {
            recombination->stretch_count++;
            if (i + 1 - start > recombination->home_links) {
                recombination->home = padded_wrap(padded, origin + start);
                recombination->home_links = i + 1 - start;
            }
        }
        start = i + 1;
    }
}

// Each pair that leaves a firm stretch counts for the group of the first gap that it enters.
static void weigh(Recombination *recombination, size_t which)
{
    const Parent *parent = &recombination->parents[which];
    const PaddedOrder *padded = parent->padded;
    const PairScores *scores = padded->scores;
    for (size_t link = 0; link < recombination->length; link++) {
        if (parent->firm[link]) {
            continue;
        }
        Vertex left[LIMIT_K];
        Vertex right[LIMIT_K];
        Group *group = group_of(recombination, node_at(padded, link));
        const bool opens = parent->firm[padded_step(padded, link, false)];
        padded_tail(padded, link, false, left);
        padded_tail(padded, padded_step(padded, link, true), true, right);
        const double score =
            opens ? scores_join(scores, left, right) : scores_gain(scores, right, left[0]);
        group->gain += which ? score : -score;
        if (which == 0) {
            if (group->vertices++ == 0) {
                recombination->leaders[recombination->leader_count++] = group->leader;
            }
            group->gaps += opens;
        }
    }
}

static const Parent *parent_at(const Recombination *recombination, Vertex node)
{
    return &recombination->parents[group_of(recombination, node)->from_trial];
}

static bool is_one_cycle(const Recombination *recombination)
{
    const Vertex start = node_at(recombination->parents[0].padded, recombination->home);
    size_t count = 0;
    Vertex port = start;
    do {
        port = recombination->far_port[port];
        port = parent_at(recombination, port)->mate[port];
        count++;
    } while (port != start);
    return count == recombination->stretch_count;
}

// Starts from one parent and changes sides wherever that gains. Returns the gain over the best.
static double choose(const Recombination *recombination, bool from_trial)
{
    const double tolerance = recombination->parents[0].padded->scores->tolerance;
    double gain = 0;
    for (size_t i = 0; i < recombination->leader_count; i++) {
        recombination->groups[recombination->leaders[i]].from_trial = from_trial;
    }
    for (size_t i = 0; i < recombination->leader_count; i++) {
        Group *group = &recombination->groups[recombination->leaders[i]];
        if ((group->gain > tolerance) != from_trial) {
            group->from_trial = !from_trial;
            if (group->gaps > 1 && !is_one_cycle(recombination)) {
                group->from_trial = from_trial;
            }
        }
        gain += group->from_trial ? group->gain : 0;
    }
    return gain;
}

// The longest shared stretch keeps its places in a ring, and the blanks keep theirs in a line.
static void write_child(const Recombination *recombination, PaddedOrder *best, Vertex *child)
{
    const size_t length = recombination->length;
    size_t place = recombination->home;
    Vertex node = node_at(best, place);
    Vertex next = node_at(best, place + 1);
    for (size_t i = 0; i < length; i++, place = padded_step(best, place, true)) {
        child[place] = node;
        const PaddedOrder *padded = parent_at(recombination, next)->padded;
        const Vertex onward = beside(padded, next, beside(padded, next, true) != node);
        node = next;
        next = onward;
    }
    size_t first = 0;
    while (length > recombination->n &&
           (child[first] >= recombination->n ||
            child[padded_step(best, first, false)] < recombination->n)) {
        first++;
    }
    for (size_t i = 0; i < recombination->n; i++) {
        best->at[i] = child[padded_wrap(best, first + i)];
        best->place[best->at[i]] = (Vertex)i;
    }
}

static Crossover summarise(const Recombination *recombination)
{
    Crossover crossover = {0};
    double most = -INFINITY;
    for (size_t i = 0; i < recombination->leader_count; i++) {
        const Group *group = &recombination->groups[recombination->leaders[i]];
        if (group->from_trial) {
            crossover.gaps += size_max(group->gaps, 1);
            crossover.vertices += group->vertices;
            crossover.gain += group->gain;
            if (group->gain > most) {
                most = group->gain;
                crossover.near = group->leader < recombination->n
                                     ? group->leader
                                     : recombination->parents[1].padded->at[0];
            }
        }
    }
    return crossover;
}

static Crossover cross(Recombination *recombination, PaddedOrder *best, const PaddedOrder *trial,
                       Vertex *child)
{
    if (mark_firm(recombination, &recombination->parents[0], trial) == recombination->length) {
        return (Crossover){0};
    }
    mark_firm(recombination, &recombination->parents[1], best);
    for (Vertex node = 0; node < recombination->length; node++) {
        recombination->groups[node].leader = node;
    }
    trace(recombination, 0);
    trace(recombination, 1);
    weigh(recombination, 0);
    weigh(recombination, 1);
    const double from_trial = choose(recombination, true);
    if (choose(recombination, false) < from_trial - best->scores->tolerance) {
        choose(recombination, true);
    }
    const Crossover crossover = summarise(recombination);
    if (crossover.gaps > 0 && recombination->stretch_count == 0) {
        padded_copy(best, trial);
    } else if (crossover.gaps > 0) {
        write_child(recombination, best, child);
    }
    return crossover;
}

bool crossover_into(PaddedOrder *best, PaddedOrder *trial, Crossover *crossover)
{
    Pool pool = {0};
    const size_t length = best->length;
    Recombination recombination = {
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
        *crossover = cross(&recombination, best, trial, child);
    }
    pool_free(&pool);
    return ok;
}
