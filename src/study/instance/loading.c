#include "study/instance/loading.h"

#include "study/options/models.h"

void loading_note(const Loading *loading, Severity severity, const char *format, ...)
{
    Instance *instance = loading->instance;
    if (instance->note_count < INSTANCE_NOTES) {
        instance->severities[instance->note_count] = severity;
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

static bool change_weight(Instance *instance, const Change *change, Error *error)
{
    Edge edge = {.value = (float)change->value};
    if (!instance->kind->pairs) {
        return error_set(error, "votes have no weights to change");
    }
    if (!instance_find(instance, change->u, &edge.u, error) ||
        !instance_find(instance, change->v, &edge.v, error)) {
        return false;
    }
    if (edge.u == edge.v) {
        return error_set(error, "a weight joins two different vertices");
    }
    if (!instance_hides_order(instance) && edge.value < 0) {
        return error_set(error, "the Ising model takes no negative weights");
    }
    return weights_set(&instance->observed, &instance->pool, edge, error);
}

static bool load_answer(const Loading *loading, const char *path, bool may_be_edges, Answer *answer)
{
    Instance *instance = loading->instance;
    const ReadOptions reading = loading_read_options(loading, path);
    const KnownNames known = {&instance->names, &instance->aside, !instance_hides_order(instance)};
    if (!*path) {
        return true;
    }
    if (!read_answer(&reading, &known, &instance->pool, answer, loading->error)) {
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
