#include "study/run/algorithms.h"

#include <string.h>

#include "ising/algorithms.h"
#include "ring/algorithms.h"
#include "study/instance/instance.h"
#include "study/options/models.h"

const Algorithm *algorithm_at(size_t index)
{
    const Algorithm *const *const lists[] = {ring_algorithms, ising_algorithms};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Algorithm *const *next = lists[i]; *next; next++) {
            if (index-- == 0) {
                return *next;
            }
        }
    }
    return NULL;
}

size_t algorithm_list(const Settings *settings, ProblemKind kind, const Algorithm **list)
{
    size_t count = 0;
    if (*settings->method) {
        list[count++] = &method_algorithm;
    }
    for (size_t i = 0; algorithm_at(i) && count < ALGORITHMS_MOST; i++) {
        if (algorithm_at(i)->problems & SOLVES(kind)) {
            list[count++] = algorithm_at(i);
        }
    }
    return count;
}

static const char *usual_name(const Settings *settings, ProblemKind kind)
{
    const bool graph = instance_kinds[kind].pairs && instance_kinds[kind].hidden == ANSWER_LABELS;
    return graph && settings_communities(settings) ? ising_belief.name : instance_kinds[kind].usual;
}

static bool finds_communities(const Algorithm *algorithm, const Problem *problem, Error *error)
{
    return !problem->communities || algorithm->takes_communities ||
           error_set(error,
                     "%s finds two sides only: leave out --communities, or use --algo belief",
                     algorithm->name);
}

bool algorithm_applies(const Algorithm *algorithm, const Problem *problem, Error *error)
{
    if (!(algorithm->problems & SOLVES(problem->kind))) {
        return error_set(error, "%s is not for %s", algorithm->name,
                         instance_kinds[problem->kind].noun);
    }
    return finds_communities(algorithm, problem, error) &&
           (!algorithm->accepts || algorithm->accepts(problem, error));
}

const Algorithm *algorithm_choose(const Settings *settings, const Problem *problem, Error *error)
{
    if (*settings->answer) {
        return &answer_algorithm;
    }
    if (algorithm_named(settings) == &method_algorithm) {
        return *settings->method || error_set(error, "give the command with --method 'COMMAND'")
                   ? &method_algorithm
                   : NULL;
    }
    const char *name = *settings->algo ? settings->algo : usual_name(settings, problem->kind);
    char choices[256] = "";
    const char *meant_for = NULL;
    const Algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = algorithm_at(i)) != NULL; i++) {
        const bool named = strcmp(algorithm->name, name) == 0;
        if (algorithm->problems & SOLVES(problem->kind)) {
            if (named) {
                algorithm = problem->learning.count && algorithm->if_learned ? algorithm->if_learned
                                                                             : algorithm;
                return finds_communities(algorithm, problem, error) ? algorithm : NULL;
            }
            TEXT_APPEND(choices, "%s%s", *choices ? ", " : "", algorithm->name);
        }
        for (size_t kind = 0; named && kind < PROBLEM_KINDS; kind++) {
            meant_for = algorithm->problems & SOLVES(kind) ? instance_kinds[kind].noun : meant_for;
        }
    }
    error_set(error, "%s'%s'%s%s; for %s, choose from %s",
              meant_for ? "" : "there is no algorithm ", name, meant_for ? " is for " : "",
              meant_for ? meant_for : "", instance_kinds[problem->kind].noun, choices);
    return NULL;
}

const Algorithm *algorithm_named(const Settings *settings)
{
    if (*settings->algo ? strcmp(settings->algo, method_algorithm.name) == 0 : *settings->method) {
        return &method_algorithm;
    }
    const InstanceKind *kind = &instance_kinds[settings_problem(settings)];
    const Algorithm *named = algorithm_find(kind->algorithms, settings->algo);
    return named
               ? named
               : algorithm_find(kind->algorithms, usual_name(settings, settings_problem(settings)));
}

bool algorithm_ignores(const Algorithm *algorithm, OptionId id)
{
    return (id == OPTION_METHOD && algorithm != &method_algorithm) ||
           (id == OPTION_ALGO && algorithm == &answer_algorithm) ||
           (id == OPTION_START && !algorithm->takes_start) ||
           (id == OPTION_START_VERTEX && !algorithm->takes_start_vertex) ||
           (id == OPTION_EFFORT && !algorithm->takes_effort) ||
           (id == OPTION_SWEEPS && !algorithm->takes_sweeps) ||
           (id == OPTION_LEVEL && !algorithm->takes_level);
}

void algorithm_default_for_viewing(Settings *settings)
{
    const bool suits = settings->shape == SHAPE_RING && settings->k != 1 && !*settings->start &&
                       !*settings->answer && !*settings->method;
    if (settings->model == MODEL_SMALLWORLD && !*settings->algo && suits) {
        settings_set(settings, "algo", "greedy", NULL);
    }
}
