#include "study/instance/instance.h"

#include <stdlib.h>
#include <string.h>

#include "study/instance/loading.h"
#include "study/options/models.h"
#include "study/options/options.h"

void loading_note(const Loading *loading, const char *format, ...)
{
    Instance *instance = loading->instance;
    if (instance->note_count < INSTANCE_NOTES) {
        TEXT_FROM_ARGUMENTS(instance->notes[instance->note_count++], sizeof instance->notes[0],
                            format);
    }
}

ReadOptions loading_read_options(const Loading *loading, const char *path)
{
    const Settings *settings = loading->settings;
    return (ReadOptions){
        .path = path,
        .format = settings->format,
        .encoding = settings->encoding,
        .bins = settings->bins,
        .truth_column = path == (*settings->truth ? settings->truth : settings->samples)
                            ? settings->truth_column
                            : NULL,
        .decimal = settings->decimal,
        .diagonal = settings->diagonal,
        .weights =
            settings->weights || (settings_state_likelihood(settings) && !settings->distance),
        .own_output = path == settings->answer || path == settings->start,
        .distance = settings->distance,
        .transpose = settings->transpose,
    };
}

bool instance_find(const Instance *instance, const char *name, Vertex *vertex, Error *error)
{
    *vertex = names_find(&instance->names, name);
    if (*vertex == NO_VERTEX && names_find(&instance->aside, name) != NO_VERTEX) {
        return error_set(error, "'%s' has no data, so it has no place in the order", name);
    }
    return *vertex != NO_VERTEX || error_set(error, "there is no vertex named '%s'", name);
}

static bool change_weight(Instance *instance, const Change *change, Error *error)
{
    Edge edge = {.value = (float)change->value};
    if (instance->problem.kind == PROBLEM_VOTES) {
        return error_set(error, "votes have no weights to change");
    }
    if (!instance_find(instance, change->u, &edge.u, error) ||
        !instance_find(instance, change->v, &edge.v, error)) {
        return false;
    }
    if (edge.u == edge.v) {
        return error_set(error, "a weight joins two different vertices");
    }
    if (instance->problem.kind != PROBLEM_RING && edge.value < 0) {
        return error_set(error, "the Ising model takes no negative weights");
    }
    return weights_set(&instance->observed, &instance->pool, edge, error);
}

static bool load_answer(const Loading *loading, const char *path, bool may_be_edges, Answer *answer)
{
    Instance *instance = loading->instance;
    const ReadOptions reading = loading_read_options(loading, path);
    const KnownNames roster = {&instance->names, &instance->aside,
                               instance->problem.kind != PROBLEM_RING};
    if (!*path) {
        return true;
    }
    if (!read_answer(&reading, &roster, &instance->pool, answer, loading->error)) {
        return false;
    }
    return may_be_edges || answer->kind != ANSWER_EDGES ||
           error_set(loading->error, "%s lists edges, but an order is needed here: one name a line",
                     path);
}

bool loading_amend(const Loading *loading)
{
    const Settings *settings = loading->settings;
    Instance *instance = loading->instance;
    for (size_t i = 0; i < settings->change_count; i++) {
        const Change *change = &settings->changes[i];
        if (change->kind == CHANGE_WEIGHT && !change_weight(instance, change, loading->error)) {
            return false;
        }
    }
    return load_answer(loading, settings->truth, false, &instance->truth) &&
           load_answer(loading, settings->answer, true, &instance->given) &&
           load_answer(loading, settings->start, false, &instance->start);
}

// An option that would do nothing here is more likely a slip than a wish.
static bool check_file_options(const Settings *settings, Error *error)
{
    const bool votes = *settings->samples;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const bool for_votes =
            id == OPTION_TRANSPOSE || (id == OPTION_TRUTH_COLUMN && !*settings->truth);
        const bool for_weights = id == OPTION_BINS || id == OPTION_DISTANCE || id == OPTION_WEIGHTS;
        if (settings->given[id] && for_votes && !votes) {
            return error_set(error, "--%s describes votes: give their file with --samples",
                             options[id].name);
        }
        if (settings->given[id] && (for_weights || (id == OPTION_SHUFFLE && !votes)) &&
            !*settings->file) {
            return error_set(error, "--%s needs a file of weights", options[id].name);
        }
    }
    return true;
}

static bool check_sources(const Settings *settings, Error *error)
{
    if (*settings->file && *settings->samples) {
        return error_set(error, "give a file of weights or --samples, not both");
    }
    if (!*settings->file && !*settings->samples && settings->model == MODEL_NONE) {
        return error_set(error, "give an instance: a FILE, --samples FILE or --model NAME");
    }
    if (settings->distance && settings->weights) {
        return error_set(error, "give --distance or --weights, not both");
    }
    size_t piped = 0;
    for (size_t i = 0; i < SETTINGS_INPUTS; i++) {
        piped += strcmp(settings_input(settings, i), "-") == 0;
    }
    if (piped > 1) {
        return error_set(error, "only one file can come from standard input");
    }
    return check_file_options(settings, error) && settings_check_parameters(settings, error);
}

static bool load_data(const Loading *loading)
{
    switch (loading->instance->problem.kind) {
    case PROBLEM_SIBM:
        return load_drawn_sibm(loading);
    case PROBLEM_GRAPH:
        return load_graph_file(loading);
    case PROBLEM_VOTES:
        return load_votes_file(loading);
    default:
        return *loading->settings->file ? load_ring_file(loading) : load_drawn_ring(loading);
    }
}

static void complete_problem(Instance *instance)
{
    Problem *problem = &instance->problem;
    problem->n = instance->names.count;
    problem->names = &instance->names;
    problem->beta = problem->kind == PROBLEM_RING ? 1 : problem->sibm.beta;
    Answer *const answers[] = {&instance->truth, &instance->given, &instance->start};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (answers[i]->n && answers[i]->kind == ANSWER_ORDER) {
            answer_link_all(answers[i], problem->scoring.band.shape);
        } else if (answers[i]->n && answers[i]->kind == ANSWER_LABELS) {
            answer_sort_by_label(answers[i]);
        }
    }
}

bool instance_problem(const Instance *instance, const Settings *settings, Problem *problem,
                      Error *error)
{
    *problem = instance->problem;
    if (problem->kind == PROBLEM_RING) {
        problem->beta = settings->given[OPTION_BETA] ? settings->beta : 1;
    }
    problem->tuning = (Tuning){
        .seed = settings->seed,
        .effort = settings->effort,
        .sweeps = settings->sweeps,
        .level = settings->given[OPTION_LEVEL] ? settings->level : NAN,
        .start = instance->start.n ? &instance->start : NULL,
    };
    return !*settings->start_vertex ||
           instance_find(instance, settings->start_vertex, &problem->tuning.start_vertex, error);
}

Instance *instance_load(const Settings *settings, Progress *progress, Error *error)
{
    if (!check_sources(settings, error)) {
        return NULL;
    }
    Instance *instance = calloc(1, sizeof *instance);
    if (!instance) {
        error_out_of_memory(error);
        return NULL;
    }
    instance->problem.kind = settings_problem(settings);
    const Loading loading = {settings, instance, progress, error};
    if (load_data(&loading)) {
        complete_problem(instance);
        if (instance_problem(instance, settings, &instance->problem, error)) {
            return instance;
        }
    }
    instance_free(instance);
    return NULL;
}

void instance_free(Instance *instance)
{
    if (instance) {
        pool_free(&instance->pool);
        free(instance);
    }
}
