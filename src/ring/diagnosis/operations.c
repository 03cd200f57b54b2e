// An operation cuts two, three or four joins of one cycle and makes as many joins of the other.
// Going along cut and made joins in turn leads back to the start, and the way in which the cuts
// are entered tells the operations apart. Operations that cross each other leave only the first
// readable from the truth, so those left over are then read backwards, from the answer.
#include "ring/diagnosis/operations.h"

typedef struct Direction {
    Operations *operations;
    Cycle *from, *to;
    size_t shortest; // a shorter stretch is not worth naming
} Direction;

// Made join i runs from the far end of cut i to the end by which cut i + 1 is entered.
typedef struct AlternatingWalk {
    size_t length;
    size_t cut[3], made[3];
    bool entered_late[3]; // by the vertex after the cut, and not the one before it
} AlternatingWalk;

typedef struct CycleArc {
    size_t first, length;
} CycleArc;

// The place of the join between two vertices, or SIZE_MAX if they are not neighbours.
static size_t join_between(const Cycle *cycle, Vertex u, Vertex v)
{
    const size_t p = cycle->position[u], q = cycle->position[v];
    return cycle->order[p + 1] == v ? p : cycle->order[q + 1] == u ? q : SIZE_MAX;
}

static void cycle_make(Cycle *cycle, Pool *pool, const Answer *answer, size_t size)
{
    *cycle = (Cycle){size, POOL_ARRAY(pool, 2 * size, Vertex), POOL_ARRAY(pool, size, Vertex),
                     POOL_ARRAY(pool, size, uint32_t)};
    for (Vertex place = 0; !pool->failed && place < size; place++) {
        const Vertex v = place < answer->n ? answer->order[place] : place;
        cycle->order[place] = cycle->order[place + size] = v;
        cycle->position[v] = place;
    }
}

static void mark_differences(const Cycle *cycle, const Cycle *other)
{
    for (size_t place = 0; place < cycle->size; place++) {
        const size_t join = join_between(other, cycle->order[place], cycle->order[place + 1]);
        cycle->owner[place] = join == SIZE_MAX ? JOIN_UNCLAIMED : JOIN_SHARED;
    }
}

uint32_t operations_add(Operations *operations, Defect defect, const Cycle *cycle)
{
    if (!POOL_RESERVE(operations->pool, operations->at, operations->capacity,
                      operations->count + 1)) {
        return JOIN_SHARED;
    }
    operations->at[operations->count] = (Operation){defect, cycle, JOIN_SHARED};
    return (uint32_t)operations->count++;
}

static uint32_t add_stretch(const Direction *direction, DefectKind kind, CycleArc stretch,
                            bool turned)
{
    if (stretch.length < direction->shortest) {
        return JOIN_UNCLAIMED;
    }
    if (kind == DEFECT_REVERSAL && stretch.length == 2) {
        kind = DEFECT_SWAP;
    } else if (kind == DEFECT_MOVED_SEGMENT && stretch.length == 1) {
        kind = DEFECT_DISPLACED_VERTEX;
    }
    const Defect defect = {.kind = kind,
                           .turned = turned && kind == DEFECT_MOVED_SEGMENT,
                           .vertices = direction->from->order + stretch.first,
                           .vertex_count = stretch.length};
    return operations_add(direction->operations, defect, direction->from);
}

static CycleArc between_cuts(const Cycle *cycle, size_t cut, size_t next_cut)
{
    return (CycleArc){place_wrap(cut + 1, cycle->size), places_ahead(cut, next_cut, cycle->size)};
}

// How unwilling we are to say that a stretch moved. One across a line's ends cannot have.
static size_t cost_to_name(const Direction *direction, CycleArc stretch)
{
    const size_t n = direction->operations->n;
    return direction->from->size > n && stretch.first + stretch.length > n ? SIZE_MAX
                                                                           : stretch.length;
}

static uint32_t read_reversal(const Direction *direction, const AlternatingWalk *walk)
{
    if (!walk->entered_late[1]) {
        return JOIN_UNCLAIMED; // it would split the cycle in two
    }
    const CycleArc one = between_cuts(direction->from, walk->cut[0], walk->cut[1]);
    const CycleArc other = between_cuts(direction->from, walk->cut[1], walk->cut[0]);
    const CycleArc stretch =
        cost_to_name(direction, one) <= cost_to_name(direction, other) ? one : other;
    const size_t n = direction->operations->n;
    if (stretch.length == n - 1) { // a line's last vertex has gone to its other end
        return add_stretch(direction, DEFECT_MOVED_SEGMENT,
                           (CycleArc){stretch.first ? 0 : n - 1, 1}, false);
    }
    return add_stretch(direction, DEFECT_REVERSAL, stretch, false);
}

// Three cuts leave three stretches. A stretch can have moved if its two neighbours are now joined.
static uint32_t read_move(const Direction *direction, const AlternatingWalk *walk)
{
    const Cycle *from = direction->from;
    const bool in_order = places_ahead(walk->cut[0], walk->cut[1], from->size) <
                          places_ahead(walk->cut[0], walk->cut[2], from->size);
    CycleArc stretches[3]; // each lies between cut i and cut i + 1
    size_t closed = 0, moved = 0, lightest = 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t next = (i + 1) % 3;
        stretches[i] = in_order ? between_cuts(from, walk->cut[i], walk->cut[next])
                                : between_cuts(from, walk->cut[next], walk->cut[i]);
        lightest =
            cost_to_name(direction, stretches[i]) < cost_to_name(direction, stretches[lightest])
                ? i
                : lightest;
        if (walk->entered_late[i] == walk->entered_late[next]) {
            if (walk->entered_late[i] != in_order) {
                return JOIN_UNCLAIMED; // the stretch's own ends are joined
            }
            closed++;
            moved = i;
        }
    }
    if (closed == 3 || stretches[moved].length == 1) {
        return add_stretch(direction, DEFECT_MOVED_SEGMENT, stretches[lightest], false);
    }
    const CycleArc one = stretches[(moved + 1) % 3], other = stretches[(moved + 2) % 3];
    const size_t cost = cost_to_name(direction, stretches[moved]);
    if (cost <= cost_to_name(direction, one) || cost <= cost_to_name(direction, other)) {
        return add_stretch(direction, DEFECT_MOVED_SEGMENT, stretches[moved], true);
    }
    // To move and turn the longest stretch is to reverse each of the others where it stands.
    if (one.length < direction->shortest || other.length < direction->shortest) {
        return JOIN_UNCLAIMED;
    }
    const uint32_t twin = add_stretch(direction, DEFECT_REVERSAL, other, false);
    const uint32_t owner = add_stretch(direction, DEFECT_REVERSAL, one, false);
    if (owner != JOIN_SHARED) {
        direction->operations->at[owner].twin = twin;
    }
    return owner;
}

static bool claim(const Direction *direction, const AlternatingWalk *walk)
{
    const uint32_t owner =
        walk->length == 2 ? read_reversal(direction, walk) : read_move(direction, walk);
    for (size_t i = 0; i < walk->length; i++) {
        direction->from->owner[walk->cut[i]] = direction->to->owner[walk->made[i]] = owner;
    }
    return owner != JOIN_UNCLAIMED;
}

static bool is_new(const size_t *used, size_t count, size_t join, const Cycle *cycle)
{
    for (size_t i = 0; i < count; i++) {
        if (used[i] == join) {
            return false;
        }
    }
    return cycle->owner[join] == JOIN_UNCLAIMED;
}

// Tries every way on from the latest of `cuts` cuts, until one closes into an operation.
static bool walk_on(const Direction *direction, AlternatingWalk *walk, size_t cuts)
{
    const Cycle *from = direction->from, *to = direction->to;
    const size_t last = cuts - 1;
    const size_t place = to->position[from->order[walk->cut[last] + !walk->entered_late[last]]];
    for (size_t way = 0; way < 4; way++) {
        const bool onward = way & 1, late = way & 2;
        const size_t made = onward ? place : place_before(place, to->size);
        const size_t reached = from->position[to->order[made + onward]];
        const size_t cut = late ? place_before(reached, from->size) : reached;
        if (!is_new(walk->made, last, made, to)) {
            continue;
        }
        walk->made[last] = made;
        if (cuts == walk->length) {
            if (cut == walk->cut[0] && !late && claim(direction, walk)) {
                return true;
            }
        } else if (is_new(walk->cut, cuts, cut, from)) {
            walk->cut[cuts] = cut;
            walk->entered_late[cuts] = late;
            if (walk_on(direction, walk, cuts + 1)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_loose(const Cycle *cycle, Vertex v)
{
    const size_t place = cycle->position[v];
    return cycle->owner[place] == JOIN_UNCLAIMED &&
           cycle->owner[place_before(place, cycle->size)] == JOIN_UNCLAIMED;
}

// The vertex that in the answer stands between the true neighbours of `v`, or NO_VERTEX.
static Vertex usurper(const Operations *operations, Vertex v)
{
    const Cycle *truth = &operations->truth, *answer = &operations->answer;
    const size_t place = truth->position[v];
    const size_t p = answer->position[truth->order[place_before(place, truth->size)]];
    const size_t q = answer->position[truth->order[place + 1]];
    return places_ahead(p, q, answer->size) == 2   ? answer->order[p + 1]
           : places_ahead(q, p, answer->size) == 2 ? answer->order[q + 1]
                                                   : NO_VERTEX;
}

static void claim_around(const Cycle *cycle, Vertex v, uint32_t owner)
{
    cycle->owner[cycle->position[v]] = cycle->owner[place_before(cycle->position[v], cycle->size)] =
        owner;
}

static void read_exchanges(Operations *operations)
{
    const Cycle *truth = &operations->truth, *answer = &operations->answer;
    for (size_t place = 0; place < operations->n; place++) {
        const Vertex u = truth->order[place];
        const Vertex v =
            is_loose(truth, u) && is_loose(answer, u) ? usurper(operations, u) : NO_VERTEX;
        if (v < operations->n && is_loose(truth, v) && is_loose(answer, v) &&
            usurper(operations, v) == u) {
            const Vertex pair[2] = {u, v};
            const Defect swap = {.kind = DEFECT_SWAP,
                                 .vertices = POOL_COPY(operations->pool, pair, 2, Vertex),
                                 .vertex_count = 2};
            const uint32_t owner = operations_add(operations, swap, NULL);
            for (size_t i = 0; i < 2; i++) {
                claim_around(truth, pair[i], owner);
                claim_around(answer, pair[i], owner);
            }
        }
    }
}

static void read_walks(Direction direction)
{
    for (size_t length = 2; length <= 3; length++) {
        for (size_t cut = 0; cut < direction.from->size; cut++) {
            if (direction.from->owner[cut] == JOIN_UNCLAIMED) {
                walk_on(&direction, &(AlternatingWalk){.length = length, .cut = {cut}}, 1);
            }
        }
    }
}

bool operations_find(Operations *operations, Pool *pool, const Band *band, const Answer *truth,
                     const Answer *answer)
{
    *operations = (Operations){.pool = pool, .n = truth->n};
    const size_t size = truth->n + (band->shape == SHAPE_LINE);
    cycle_make(&operations->truth, pool, truth, size);
    cycle_make(&operations->answer, pool, answer, size);
    if (pool->failed) {
        return false;
    }
    mark_differences(&operations->truth, &operations->answer);
    mark_differences(&operations->answer, &operations->truth);
    read_exchanges(operations);
    read_walks((Direction){operations, &operations->truth, &operations->answer, 1});
    read_walks((Direction){operations, &operations->answer, &operations->truth, band->k + 3});
    return !pool->failed;
}
