#include "ring/fit/search/agglomerate.h"

#include "graph/top_k.h"
#include "ring/grow/local/paths.h"

// Each round offers this many partners for an end, and makes this share of the joins still to be
// made. The rest wait for longer pieces, which give more evidence.
enum { OFFERS = 3 };
static const double JOINED_SHARE = 0.4;

static bool is_free(const Paths *paths, Vertex v)
{
    return paths->nodes[v].next[1] == NO_VERTEX;
}

static size_t join_best(Paths *paths, const PieceEnd *ends, size_t pieces, Pool *scratch)
{
    RankedPair *joins = POOL_ARRAY(scratch, 2 * pieces * OFFERS, RankedPair);
    size_t count = 0;
    for (size_t end = 0; joins && end < 2 * pieces; end++) {
        const PieceEnd *own = &ends[end];
        const bool twin = end % 2 && own->tip == ends[end - 1].tip;
        for (size_t i = 0; !twin && i < OFFERS && own->partners[i] != NO_END; i++) {
            const Pair pair = {own->tip, ends[own->partners[i]].tip};
            joins[count++] = (RankedPair){own->likeness[i], pair_hash(0, pair.u, pair.v), pair};
        }
    }
    ranked_pairs_sort(joins, count);
    size_t made = 0;
    for (size_t i = 0; i < count && (double)made < JOINED_SHARE * (double)(pieces - 1); i++) {
        const Pair pair = joins[i].pair;
        if (is_free(paths, pair.u) && is_free(paths, pair.v) &&
            paths->nodes[pair.u].far_end != pair.v) {
            paths_link(paths, pair.u, pair.v);
            made++;
        }
    }
    return made;
}

// Each path begins at the end that came first in the order before.
static size_t lay_paths(Arrangement *arrangement, const Paths *paths, Vertex *order, Vertex *starts)
{
    size_t pieces = 0;
    size_t laid = 0;
    for (size_t p = 0; p < arrangement->n; p++) {
        const Vertex v = arrangement->order[p];
        if (is_free(paths, v) && arrangement->position[paths->nodes[v].far_end] >= p) {
            starts[pieces++] = (Vertex)laid;
            laid += paths_walk(paths, v, order + laid, arrangement->n);
        }
    }
    starts[pieces] = (Vertex)laid;
    arrangement_set_order(arrangement, order, 0);
    return pieces;
}

bool agglomerate(Arrangement *arrangement, uint64_t salt, RoundHook *after_round, void *context)
{
    const size_t n = arrangement->n;
    Pool pool = {0};
    Paths paths;
    Vertex *order = POOL_ARRAY(&pool, n, Vertex);
    Vertex *starts = POOL_ARRAY(&pool, n + 1, Vertex);
    bool ok = paths_make(&paths, &pool, n) && !pool.failed;
    for (size_t stalls = 0; ok;) {
        const size_t pieces = lay_paths(arrangement, &paths, order, starts);
        if (pieces <= 1) {
            break;
        }
        if (pieces < n && stalls == 0) {
            after_round(context, pieces);
        }
        const size_t width = n / pieces << stalls;
        Pool scratch = {0};
        const PieceEnd *ends = ends_find(arrangement, starts, pieces, width, salt, &scratch);
        stalls += ends && (double)join_best(&paths, ends, pieces, &scratch) <
                              JOINED_SHARE / 4 * (double)(pieces - 1);
        ok = !scratch.failed && ends;
        pool_free(&scratch);
        if (width > 2 * n) {
            lay_paths(arrangement, &paths, order, starts);
            break;
        }
    }
    pool_free(&pool);
    return ok;
}
