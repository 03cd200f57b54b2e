#include "study/instance/loading.h"

#include <string.h>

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
        .format =
            settings->table || settings->given[OPTION_METRIC] ? FORMAT_TABLE : settings->format,
        .encoding = settings->encoding,
        .bins = settings->bins,
        .truth_column = path == (*settings->truth ? settings->truth : settings->samples)
                            ? settings->truth_column
                            : NULL,
        .region = settings->region,
        .groups_column = *settings->groups ? NULL : settings->groups_column,
        .columns = settings->columns,
        .yes = settings->yes,
        .no = settings->no,
        .skip = (size_t)settings->skip,
        .skip_stated = settings->given[OPTION_SKIP],
        .decimal = settings->decimal,
        .diagonal = settings->diagonal,
        .weights = settings->weights || settings->llr ||
                   (settings_state_likelihood(settings) && !settings->distance),
        .own_output = path == settings->answer || path == settings->start,
        .distance = settings->distance,
        .transpose = settings->transpose,
    };
}

bool loading_scramble(const Loading *loading, Vertex *vertices, size_t count, Pool *scratch,
                      Answer *scramble)
{
    const Vertex *before = POOL_COPY(scratch, vertices, count, Vertex);
    if (!answer_make(scramble, scratch, ANSWER_ORDER, count)) {
        return error_out_of_memory(loading->error);
    }
    Rng rng = rng_make(loading->settings->seed, STREAM_SHUFFLE, 0);
    answer_shuffle(scramble, &rng);
    for (size_t i = 0; i < count; i++) {
        vertices[i] = before[scramble->order[i]];
    }
    return true;
}

static bool change_weight(const Loading *loading, const Change *change)
{
    Instance *instance = loading->instance;
    Error *error = loading->error;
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
    // The screen shows the file's distances, so W is easily taken for one.
    if (instance->converted) {
        loading_note(loading, NOTE_WARNING,
                     "the weight %g of %.60s and %.60s is a distance of %g; for a distance d, give "
                     "the weight %g - d",
                     change->value, change->u, change->v, instance->far - change->value,
                     instance->far);
    }
    return weights_set(&instance->observed, &instance->pool, edge, error);
}

static bool load_answer(const Loading *loading, const char *path, bool may_be_edges, Answer *answer)
{
    Instance *instance = loading->instance;
    const ReadOptions reading = loading_read_options(loading, path);
    const KnownNames known = {.names = &instance->names,
                              .aside = &instance->aside,
                              .sides = !instance_hides_order(instance)};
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
        if (change->kind == CHANGE_WEIGHT && !change_weight(loading, change)) {
            return false;
        }
    }
    if (!load_answer(loading, settings->truth, false, &instance->truth)) {
        return false;
    }
    const Answer *truth = &instance->truth;
    if (*settings->truth && truth->kind == ANSWER_ORDER && memchr(truth->linked, true, truth->n) &&
        !answer_is_whole(truth)) {
        loading_note(
            loading, NOTE_PLAIN,
            "each piece of the truth is taken to run in the order of its lines; for groups "
            "with no order inside, give --groups, or --model sibm");
    }
    return load_answer(loading, settings->answer, true, &instance->given) &&
           load_answer(loading, settings->start, false, &instance->start);
}
