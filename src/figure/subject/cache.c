#include "figure/subject/cache.h"

#include <stdlib.h>
#include <string.h>

FigureCache *figure_cache_make(void)
{
    return calloc(1, sizeof(FigureCache));
}

void figure_cache_free(FigureCache *cache)
{
    free(cache);
}

// Good enough to rank names, and needs no font to be loaded.
static double rough_width(const char *name)
{
    double width = 0;
    for (uint32_t code; (code = text_next(&name));) {
        width += code > 0x7f                              ? 0.6 * character_columns(code)
                 : strchr("ijlIJft r.,:;'()-", (int)code) ? 0.35
                 : strchr("mwMW@%", (int)code)            ? 0.9
                 : code >= 'A' && code <= 'Z'             ? 0.7
                                                          : 0.6;
    }
    return width;
}

static Vertex widest(const Names *names)
{
    enum { MOST_MEASURED = 2000 };
    Vertex found = 0;
    double most = 0;
    for (size_t i = 0; i < names->count; i += 1 + names->count / MOST_MEASURED) {
        const Vertex v = (Vertex)(names->count - 1 - i);
        const double width = rough_width(names_at(names, v));
        if (width > most) {
            most = width;
            found = v;
        }
    }
    return found;
}

static double edge_level(const Spread *spread, const Problem *problem)
{
    if (problem->scoring.band.k == 0 || spread_has_two_values(spread)) {
        return spread->least;
    }
    const size_t k = problem->scoring.band.k;
    const double level = (spread->profile[k] + spread->profile[k < LIMIT_K ? k + 1 : k]) / 2;
    return level < spread->most ? fmax(level, spread->least) : nextafter(spread->most, -INFINITY);
}

// Keeps a uniform sample of the pairs offered so far, in random order.
static void offer_edge(FigureCache *cache, Pair pair, size_t offered, Rng *rng)
{
    const size_t slot = rng_below(rng, offered + 1);
    if (offered < CACHED_EDGES) {
        cache->edges[cache->edge_count++] = cache->edges[slot];
    }
    if (slot < CACHED_EDGES) {
        cache->edges[slot] = pair;
    }
}

static void sample_edges(FigureCache *cache, const Weights *weights)
{
    const size_t stride = 1 + weights_entries(weights) / (weights->dense ? 1 << 23 : 1 << 18);
    Rng rng = rng_make(0, STREAM_SHUFFLE, 0);
    size_t offered = 0;
    for (size_t u = 0; u < weights->n; u += stride) {
        const Row row = weights_row(weights, (Vertex)u);
        for (size_t i = stride == 1 && !row.columns ? u : 0; i < row.count; i++) {
            const Vertex v = row_column(row, i);
            if (cache->spread.sign * row.values[i] > cache->edge_level &&
                (stride > 1 ? v != u : v > u)) {
                offer_edge(cache, (Pair){(Vertex)u, v}, offered++, &rng);
            }
        }
    }
    cache->edge_total = (double)offered * (stride > 1 ? (double)stride / 2 : 1);
}

bool figure_cache_fill(FigureCache *cache, const Instance *instance)
{
    if (cache->ready) {
        return true;
    }
    const Problem *problem = &instance->problem;
    if (instance->observed.n > 0) {
        const bool lighter = problem->scoring.likelihood.slope < 0;
        if (!spread_measure(&cache->spread, &instance->observed, lighter ? -1 : 1)) {
            return false;
        }
        cache->edge_level = edge_level(&cache->spread, problem);
        sample_edges(cache, &instance->observed);
    }
    cache->widest_name = widest(&instance->names);
    cache->widest_column =
        widest(instance_table(instance) ? &instance->table.column_names : &instance->polls);
    cache->ready = true;
    return true;
}

const FigureCache *cache_of(const Subject *subject, Error *error)
{
    if (!subject->snapshot || subject->snapshot->instance->problem.n == 0) {
        error_set(error, "there is nothing to draw: this figure needs an instance with vertices");
        return NULL;
    }
    if (!subject->cache || !figure_cache_fill(subject->cache, subject->snapshot->instance)) {
        error_out_of_memory(error);
        return NULL;
    }
    return subject->cache;
}
