#include "figure/cache.h"

#include <stdlib.h>

FigureCache *figure_cache_make(void)
{
    return calloc(1, sizeof(FigureCache));
}

void figure_cache_free(FigureCache *cache)
{
    free(cache);
}

static Vertex widest(const Names *names)
{
    enum { MOST_MEASURED = 2000 };
    const Scene page = scene_make(medium_pixels(1, 1, 0));
    Vertex found = 0;
    double most = 0;
    for (size_t i = 0; i < names->count; i += 1 + names->count / MOST_MEASURED) {
        const Vertex v = (Vertex)(names->count - 1 - i);
        const double width = scene_text_width(&page, (Font){0}, names_at(names, v));
        if (width > most) {
            most = width;
            found = v;
        }
    }
    return found;
}

bool figure_cache_fill(FigureCache *cache, const Instance *instance)
{
    if (!cache->ready) {
        const Problem *problem = &instance->problem;
        const bool lighter = problem->kind == PROBLEM_RING && problem->scoring.likelihood.slope < 0;
        cache->widest_name = widest(&instance->names);
        cache->widest_poll = widest(&instance->polls);
        cache->ready = instance->observed.n == 0 ||
                       spread_measure(&cache->spread, &instance->observed, lighter ? -1 : 1);
    }
    return cache->ready;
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
