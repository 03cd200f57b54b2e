#include "ring/fit/search/relocate.h"

#include "graph/top_k.h"

// The sampler makes the shorter moves.
enum { LEAST_MOVE = 3 };

const Vertex *relocate_list_neighbours(const Arrangement *arrangement, uint64_t salt, Pool *pool)
{
    const size_t n = arrangement->n;
    Pool scratch = {0};
    Vertex *neighbours = POOL_ARRAY(pool, n * PARTNERS, Vertex);
    Vertex *starts = POOL_ARRAY(&scratch, n + 1, Vertex);
    for (Vertex p = 0; starts && p <= n; p++) {
        starts[p] = p;
    }
    const PieceEnd *ends =
        neighbours && starts ? ends_find(arrangement, starts, n, 1, salt, &scratch) : NULL;
    for (size_t p = 0; ends && p < n; p++) {
        for (size_t i = 0; i < PARTNERS; i++) {
            const uint32_t partner = ends[2 * p].partners[i];
            neighbours[(size_t)ends[2 * p].tip * PARTNERS + i] =
                partner == NO_END ? NO_VERTEX : ends[partner].tip;
        }
    }
    const bool ok = ends != NULL;
    pool_free(&scratch);
    return ok ? neighbours : NULL;
}

bool relocate_by_keys(Arrangement *arrangement, const double *keys)
{
    const size_t n = arrangement->n;
    Pool scratch = {0};
    RankedPair *ranked = POOL_ARRAY(&scratch, n, RankedPair);
    if (!ranked) {
        return false;
    }
    for (size_t p = 0; p < n; p++) {
        const Vertex v = arrangement->order[p];
        ranked[p] = (RankedPair){-keys[v], n - p, {v, v}};
    }
    ranked_pairs_sort(ranked, n);
    for (size_t p = 0; p < n; p++) {
        arrangement_put(arrangement, p, ranked[p].pair.u);
    }
    pool_free(&scratch);
    return true;
}

// v's own pairs, with the places before `left_end` on one side and those from `right` on the other.
static double support(const Arrangement *arrangement, Vertex v, size_t left_end, size_t right)
{
    const size_t reach = arrangement->reach;
    return arrangement_sum(arrangement, v,
                           (PlaceRange){(ptrdiff_t)left_end - (ptrdiff_t)reach, reach},
                           kernel_from(arrangement->score, -(ptrdiff_t)reach)) +
           arrangement_sum(arrangement, v, (PlaceRange){(ptrdiff_t)right, reach},
                           kernel_from(arrangement->score, 1));
}

typedef struct Relocation {
    const Arrangement *arrangement;
    double *parting; // what the other pairs gain if a vertex goes in before each place
    double *parted;  // what they gain from the vertex that is at each place
    bool *fixed;     // places that an earlier move counts on, or has changed
} Relocation;

// The place that v should go before, or its own.
static size_t best_gap(const Relocation *relocation, size_t place, const Vertex *neighbours)
{
    const Arrangement *arrangement = relocation->arrangement;
    const size_t n = arrangement->n;
    const Vertex v = arrangement->order[place];
    size_t best = place;
    double best_value = NAN;
    for (size_t i = 0; i < PARTNERS && neighbours[i] != NO_VERTEX; i++) {
        const size_t beside = arrangement->position[neighbours[i]];
        // Within a band, the pairs that v would leave and those that it would join overlap.
        if (relocation->fixed[beside] || places_apart(place, beside, n, arrangement->shape) <=
                                             LEAST_MOVE + arrangement->reach / 8) {
            continue;
        }
        if (isnan(best_value)) {
            best_value = support(arrangement, v, place, place + 1) + relocation->parted[place] + 1;
        }
        for (size_t gap = beside; gap <= beside + 1; gap++) {
            const double value =
                support(arrangement, v, gap, gap) + relocation->parting[place_wrap(gap, n)];
            if (value > best_value) {
                best_value = value;
                best = gap;
            }
        }
    }
    return best;
}

static void fix_around(const Relocation *relocation, size_t place)
{
    const size_t n = relocation->arrangement->n;
    relocation->fixed[place_wrap(place, n)] = relocation->fixed[place_before(place, n)] = true;
    relocation->fixed[place_wrap(place + 1, n)] = true;
}

// All the moves are weighed on the order as it stood, and made at once.
bool relocate_vertices(Arrangement *arrangement, const Vertex *neighbours, size_t *moved)
{
    const size_t n = arrangement->n;
    Pool scratch = {0};
    const Relocation relocation = {arrangement, POOL_ARRAY(&scratch, n, double),
                                   POOL_ARRAY(&scratch, n, double), POOL_ARRAY(&scratch, n, bool)};
    double *keys = POOL_ARRAY(&scratch, n, double);
    bool ok = !scratch.failed;
    size_t count = 0;
    if (ok && arrangement->reach > 0) {
        arrangement_spans(arrangement, arrangement->stretch, arrangement->reach, 0,
                          relocation.parting);
        arrangement_spans(arrangement, arrangement->stretch, arrangement->reach, 1,
                          relocation.parted);
        for (size_t place = 0; place < n; place++) {
            const Vertex v = arrangement->order[place];
            const size_t gap =
                relocation.fixed[place]
                    ? place
                    : best_gap(&relocation, place, neighbours + (size_t)v * PARTNERS);
            keys[v] = (double)gap - (gap == place ? 0 : 0.5);
            if (gap != place) {
                relocation.fixed[place] = true;
                fix_around(&relocation, gap);
                count++;
            }
        }
        ok = count == 0 || relocate_by_keys(arrangement, keys);
    }
    *moved += count;
    pool_free(&scratch);
    return ok;
}
