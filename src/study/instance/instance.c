#include "study/instance/instance.h"

#include <stdlib.h>

bool instance_find(const Instance *instance, const char *name, Vertex *vertex, Error *error)
{
    *vertex = names_find(&instance->names, name);
    if (*vertex == NO_VERTEX && names_find(&instance->aside, name) != NO_VERTEX) {
        return error_set(error, "'%s' has no data, so it has no place in the order", name);
    }
    return *vertex != NO_VERTEX || error_set(error, "there is no vertex named '%s'", name);
}

bool instance_problem(const Instance *instance, const Settings *settings, Problem *problem,
                      Error *error)
{
    *problem = instance->problem;
    if (instance_hides_order(instance)) {
        problem->beta = settings->beta;
    }
    problem->tuning = (Tuning){
        .seed = settings->seed,
        .effort = settings->effort,
        .sweeps = settings->sweeps,
        .plain_chain = settings->plain_chain,
        .level = settings->given[OPTION_LEVEL] ? settings->level : NAN,
        .grown = instance->fit.searched ? instance->fit.order.order : NULL,
        .start = instance->start.n && *settings->start ? &instance->start : NULL,
    };
    return !*settings->start_vertex ||
           instance_find(instance, settings->start_vertex, &problem->tuning.start_vertex, error);
}

const char *instance_warning(const Instance *instance)
{
    const char *worst = NULL;
    Severity level = NOTE_WARNING;
    for (size_t i = 0; i < instance->note_count; i++) {
        if (instance->severities[i] >= level) {
            level = instance->severities[i];
            worst = instance->notes[i];
        }
    }
    return worst;
}

void instance_free(Instance *instance)
{
    while (instance && atomic_fetch_sub(&instance->borrowers, 1) == 0) {
        Instance *lender = instance->lender;
        pool_free(&instance->pool);
        free(instance);
        instance = lender;
    }
}
