// An operation cuts two, three or four joins of one cycle and makes as many joins of the other.
// Going along cut and made joins in turn leads back to the start, and the way in which the cuts
// are entered tells the operations apart. Operations that cross each other leave only the first
// readable from the truth, so those left over are then read backwards, from the answer.
#include "ring/diagnosis/operations.h"

typedef struct Reader {
    Operations *operations;
    Cycle *from, *to;
    size_t shortest; // a shorter stretch is not worth naming
} Reader;

// Made join i runs from the far end of cut i to the end by which cut i + 1 is entered.
typedef struct Walk {
    size_t length;
    size_t cut[3], made[3];
    bool entered_late[3]; // by the vertex after the cut, and not the one before it
} Walk;

typedef struct Stretch {
    size_t first, length;
} Stretch;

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

static uint32_t add_stretch(const Reader *reader, DefectKind kind, Stretch stretch, bool turned)
{
    if (stretch.length < reader->shortest) {
        return JOIN_UNCLAIMED;
    }
    if (kind == DEFECT_REVERSAL && stretch.length == 2) {
        kind = DEFECT_SWAP;
    } else if (kind == DEFECT_MOVED_SEGMENT && stretch.length == 1) {
        kind = DEFECT_DISPLACED_VERTEX;
    }
    const Defect defect = {.kind = kind,
                           .turned = turned && kind == DEFECT_MOVED_SEGMENT,
                           .vertices = reader->from->order + stretch.first,
                           .vertex_count = stretch.length};
    return operations_add(reader->operations, defect, reader->from);
}

static Stretch between_cuts(const Cycle *cycle, size_t cut, size_t next_cut)
{
    return (Stretch){place_wrap(cut + 1, cycle->size), places_ahead(cut, next_cut, cycle->size)};
}

// How unwilling we are to say that a stretch moved. One across a line's ends cannot have.
static size_t inertia(const Reader *reader, Stretch stretch)
{
    const size_t n = reader->operations->n;
    return reader->from->size > n && stretch.first + stretch.length > n ? SIZE_MAX : stretch.length;
}

static uint32_t read_reversal(const Reader *reader, const Walk *walk)
{
    if (!walk->entered_late[1]) {
        return JOIN_UNCLAIMED; // it would split the cycle in two
    }
    const Stretch one = between_cuts(reader->from, walk->cut[0], walk->cut[1]);
    const Stretch other = between_cuts(reader->from, walk->cut[1], walk->cut[0]);
    const Stretch stretch = inertia(reader, one) <= inertia(reader, other) ? one : other;
    const size_t n = reader->operations->n;
    if (stretch.length == n - 1) { // a line's last vertex has gone to its other end
        return add_stretch(reader, DEFECT_MOVED_SEGMENT, (Stretch){stretch.first ? 0 : n - 1, 1},
                           false);
    }
    return add_stretch(reader, DEFECT_REVERSAL, stretch, false);
}

// Three cuts leave three stretches. A stretch can have moved if its two neighbours are now joined.
static uint32_t read_move(const Reader *reader, const Walk *walk)
{
    const Cycle *from = reader->from;
    const bool in_order = places_ahead(walk->cut[0], walk->cut[1], from->size) <
                          places_ahead(walk->cut[0], walk->cut[2], from->size);
    Stretch stretches[3]; // each lies between cut i and cut i + 1
    size_t closed = 0, moved = 0, lightest = 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t next = (i + 1) % 3;
        stretches[i] = in_order ? between_cuts(from, walk->cut[i], walk->cut[next])
                                : between_cuts(from, walk->cut[next], walk->cut[i]);
        lightest =
            inertia(reader, stretches[i]) < inertia(reader, stretches[lightest]) ? i : lightest;
        if (walk->entered_late[i] == walk->entered_late[next]) {
            if (walk->entered_late[i] != in_order) {
                return JOIN_UNCLAIMED; // the stretch's own ends are joined
            }
            closed++;
            moved = i;
        }
    }
    if (closed == 3 || stretches[moved].length == 1) {
        return add_stretch(reader, DEFECT_MOVED_SEGMENT, stretches[lightest], false);
    }
    const Stretch one = stretches[(moved + 1) % 3], other = stretches[(moved + 2) % 3];
    const size_t cost = inertia(reader, stretches[moved]);
    if (cost <= inertia(reader, one) || cost <= inertia(reader, other)) {
        return add_stretch(reader, DEFECT_MOVED_SEGMENT, stretches[moved], true);
    }
    // To move and turn the longest stretch is to reverse each of the others where it stands.
    if (one.length < reader->shortest || other.length < reader->shortest) {
        return JOIN_UNCLAIMED;
    }
    const uint32_t twin = add_stretch(reader, DEFECT_REVERSAL, other, false);
    const uint32_t owner = add_stretch(reader, DEFECT_REVERSAL, one, false);
    if (owner != JOIN_SHARED) {
        reader->operations->at[owner].twin = twin;
    }
    return owner;
}

static bool claim(const Reader *reader, const Walk *walk)
{
    const uint32_t owner =
        walk->length == 2 ? read_reversal(reader, walk) : read_move(reader, walk);
    for (size_t i = 0; i < walk->length; i++) {
        reader->from->owner[walk->cut[i]] = reader->to->owner[walk->made[i]] = owner;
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
static bool walk_on(const Reader *reader, Walk *walk, size_t cuts)
{
    const Cycle *from = reader->from, *to = reader->to;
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
            if (cut == walk->cut[0] && !late && claim(reader, walk)) {
                return true;
            }
        } else if (is_new(walk->cut, cuts, cut, from)) {
            walk->cut[cuts] = cut;
            walk->entered_late[cuts] = late;
            if (walk_on(reader, walk, cuts + 1)) {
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

static void read_walks(Reader reader)
{
    for (size_t length = 2; length <= 3; length++) {
        for (size_t cut = 0; cut < reader.from->size; cut++) {
            if (reader.from->owner[cut] == JOIN_UNCLAIMED) {
                walk_on(&reader, &(Walk){.length = length, .cut = {cut}}, 1);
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
    read_walks((Reader){operations, &operations->truth, &operations->answer, 1});
    read_walks((Reader){operations, &operations->answer, &operations->truth, band->k + 3});
    if (!pool->failed) {
        operations_gather_tangles(operations, band->k);
    }
    return !pool->failed;
}
