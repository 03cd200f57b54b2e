// The known groups of --groups and --groups-column. Those of a table come with its rows.
#include "io/text/path.h"
#include "study/instance/loading.h"

// `labelled` names the vertices of `labels`.
static bool take_groups(const Loading *loading, const char *path, const Names *labelled,
                        const Answer *labels)
{
    Instance *instance = loading->instance;
    Groups *groups = &instance->groups;
    const size_t n = instance->names.count;
    if (!labels->group_names) {
        return error_set(loading->error, "%s gives these vertices fewer than two groups", path);
    }
    *groups = (Groups){.names = *labels->group_names,
                       .labels = POOL_ARRAY(&instance->pool, n + instance->aside.count, Label)};
    const char *column = loading->settings->groups_column;
    TEXT_FORMAT(groups->title, "%s", *column ? column : "group");
    groups->first_colour = instance->problem.votes ? 2 : 0;
    size_t unknown = 0;
    for (Vertex v = 0; groups->labels && v < n; v++) {
        groups->labels[v] =
            answer_label(labels, names_find(labelled, names_at(&instance->names, v)));
        unknown += groups->labels[v] == 0;
    }
    if (unknown > 0) {
        loading_note(loading, 2 * unknown > n ? NOTE_WARNING : NOTE_PLAIN,
                     "%s gives no group for %zu of the %zu %s", path_base(path), unknown, n,
                     instance_table(instance) ? "rows" : instance->kind->members);
    }
    return pool_ok(&instance->pool, loading->error);
}

bool load_groups(const Loading *loading)
{
    const Settings *settings = loading->settings;
    Instance *instance = loading->instance;
    if (!*settings->groups && (!*settings->groups_column || instance_table(instance))) {
        return true;
    }
    const char *path = *settings->groups ? settings->groups : settings->samples;
    if (!*path) {
        return error_set(loading->error, "--groups-column names a column of a table, of the votes "
                                         "or of --groups FILE, and there is none here");
    }
    ReadOptions reading = loading_read_options(loading, path);
    reading.truth_column = settings->groups_column;
    if (!*settings->groups) {
        VotesFile file = {0};
        const bool ok =
            (!path_is_standard(path) ||
             error_set(loading->error,
                       "--groups-column reads the votes again, so they cannot come from a pipe")) &&
            read_votes(&reading, &instance->pool, &file, loading->progress, loading->error);
        pool_release(&instance->pool, file.votes.values);
        return ok && take_groups(loading, path, &file.names, &file.truth);
    }
    const KnownNames known = {
        .names = &instance->names, .aside = &instance->aside, .sides = true, .partial = true};
    Answer labels;
    return read_answer(&reading, &known, &instance->pool, &labels, loading->error) &&
           take_groups(loading, path, &instance->names, &labels);
}
