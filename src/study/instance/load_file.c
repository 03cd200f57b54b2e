// Instances read from the user's files.
#include <string.h>

#include "graph/components.h"
#include "graph/edge_list.h"
#include "io/text/path.h"
#include "ising/model/model.h"
#include "ising/model/weight_classes.h"
#include "study/instance/loading.h"
#include "study/instance/preview.h"
#include "study/options/models.h"

static void set_title(Instance *instance, const char *path)
{
    PathText file;
    path_split_group(path, file, sizeof file);
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path + (path_base(file) - file);
    TEXT_FORMAT(instance->title, "%s", name);
    instance->title[sizeof instance->title / 2] = '\0';
    text_make_printable(instance->title);
    TEXT_APPEND(instance->title, "  n=%zu", instance->names.count);
}

static bool note_components(const Loading *loading)
{
    Components components;
    if (!components_find(&components, &loading->instance->observed)) {
        return error_out_of_memory(loading->error);
    }
    if (components.count > 1) {
        loading_note(loading, NOTE_SERIOUS,
                     "the data falls into %zu separate components, the largest of %zu vertices: "
                     "nothing tells how they stand to each other",
                     components.count, components.largest);
    }
    return true;
}

static bool load_weights(const Loading *loading, bool set_aside)
{
    const ReadOptions options = loading_read_options(loading, loading->settings->file);
    WeightsFile file = {0};
    if (!read_weights(&options, &loading->instance->pool, &file, loading->progress,
                      loading->error)) {
        return false;
    }
    loading_note(loading, NOTE_PLAIN, "%s", file.summary);
    const bool ok = load_vertices(loading, &file, set_aside);
    set_title(loading->instance, options.path);
    return ok && loading_amend(loading) && note_components(loading);
}

static double missing_share(const Weights *weights)
{
    const float *values = weights->dense ? weights->dense : weights->values;
    size_t missing = 0;
    for (size_t i = 0, count = weights_entries(weights); i < count; i++) {
        missing += isnan(values[i]) != 0;
    }
    return missing ? (double)missing / (double)weights->n / (double)(weights->n - 1) : 0;
}

bool load_ring_file(const Loading *loading)
{
    const Settings *settings = loading->settings;
    Instance *instance = loading->instance;
    // Under a stated model, a vertex with no edges is still on the ring.
    if (!load_weights(loading, settings->model == MODEL_NONE)) {
        return false;
    }
    const size_t n = instance->names.count;
    RingModel stated = {.eps = NAN};
    if (settings->model != MODEL_NONE &&
        !settings_ring_model(settings, n, &stated, loading->error)) {
        return false;
    }
    const Shape line = SHAPE_LINE;
    const FitWatcher watcher = {preview_show, (void *)loading};
    FitHints hints = {
        .k = settings->given[OPTION_K] ? (size_t)settings->k : 0,
        .shape = settings->given[OPTION_SHAPE]  ? &settings->shape
                 : instance->table.data.picture ? &line
                                                : NULL,
        .family = stated.n ? &stated.likelihood.family : NULL,
        .likelihood = settings_state_likelihood(settings) ? &stated.likelihood : NULL,
        .order =
            instance->given.n && instance->given.kind == ANSWER_ORDER ? &instance->given : NULL,
        .start =
            instance->start.n && instance->start.kind == ANSWER_ORDER ? &instance->start : NULL,
        .llr = settings->llr,
        .watcher = loading->watcher && (n >= PREVIEWED_VERTICES || loading->watcher->however_small)
                       ? &watcher
                       : NULL,
        .seed = settings->seed,
        .effort = settings->effort,
    };
    Fit *fit = &instance->fit;
    const double began = progress_clock();
    if (!fit_ring(&instance->observed, &hints, &instance->pool, fit, loading->progress,
                  loading->error)) {
        return false;
    }
    loading_note(loading, NOTE_PLAIN, "%s", fit->summary);
    for (size_t i = 0; i < fit->warning_count; i++) {
        loading_note(loading, NOTE_WARNING, "%s", fit->warnings[i]);
    }
    const Band *band = &fit->scoring.band;
    instance->problem.scoring = fit->scoring;
    instance->problem.learning = fit->learning;
    instance->problem.profile = &fit->profile;
    instance->ring = (RingModel){n,
                                 band->k,
                                 band->shape,
                                 fit->scoring.likelihood,
                                 missing_share(&instance->observed),
                                 hints.likelihood ? stated.eps : NAN};
    hints.watcher = NULL;
    const bool ok = load_structure(loading, &hints);
    instance->learning_seconds = progress_clock() - began;
    return ok;
}

// The Ising model wants sparse rows of positive weights. An unobserved pair is no edge.
static bool make_graph(const Loading *loading, Pool *scratch)
{
    Instance *instance = loading->instance;
    EdgeList list = {0};
    for (Vertex u = 0; u < instance->observed.n; u++) {
        const Row row = weights_row(&instance->observed, u);
        for (size_t i = 0; i < row.count; i++) {
            const Edge edge = {u, row_column(row, i), row.values[i]};
            if (edge.value < 0) {
                return error_set(
                    loading->error,
                    "%s: the pair %s, %s weighs %g, but --model sibm takes no negative weights",
                    loading->settings->file, names_at(&instance->names, u),
                    names_at(&instance->names, edge.v), edge.value);
            }
            if (edge.v > u && edge.value > 0) {
                edge_list_add(&list, scratch, edge);
            }
        }
    }
    Weights *graph = POOL_ARRAY(&instance->pool, 1, Weights);
    instance->problem.graph = graph;
    return pool_ok(scratch, loading->error) && pool_ok(&instance->pool, loading->error) &&
           weights_from_edges(graph, &instance->pool, instance->observed.n, list.edges, list.count,
                              loading->error);
}

bool load_graph_file(const Loading *loading)
{
    const Settings *settings = loading->settings;
    Problem *problem = &loading->instance->problem;
    Sibm *model = &problem->sibm;
    Pool scratch = {0};
    const bool ok = load_weights(loading, false) && make_graph(loading, &scratch) &&
                    sibm_estimate(problem->graph, model, loading->error);
    pool_free(&scratch);
    if (!ok) {
        return false;
    }
    // The estimate is of two sides, and says nothing of more groups.
    if ((!settings->given[OPTION_A] || !settings->given[OPTION_B]) &&
        (settings_communities(settings) == 0 || settings_communities(settings) == 2)) {
        loading_note(loading, NOTE_PLAIN, "estimated from edges and triangles: a = %.3g, b = %.3g",
                     model->a, model->b);
    }
    model->a = settings->given[OPTION_A] ? settings->a : model->a;
    model->b = settings->given[OPTION_B] ? settings->b : model->b;
    model->beta = settings->given[OPTION_BETA] ? settings->beta : sibm_default_beta(model);
    model->alpha = settings->given[OPTION_ALPHA] ? settings->alpha : sibm_default_alpha(model);
    model->m = settings->given[OPTION_M] ? (size_t)settings->m : SIBM_GRAPH_SAMPLES;
    problem->communities = settings_communities(settings);
    problem->weight_classes = weight_classes_make(problem->graph, &loading->instance->pool);
    return pool_ok(&loading->instance->pool, loading->error);
}

static bool scramble_voters(const Loading *loading, const VotesFile *file, Pool *scratch)
{
    Instance *instance = loading->instance;
    const size_t n = file->votes.n;
    Answer voters;
    Answer scramble;
    int8_t *before = POOL_ARRAY(scratch, n, int8_t);
    if (!answer_make(&voters, scratch, ANSWER_ORDER, n) ||
        !loading_scramble(loading, voters.order, n, scratch, &scramble)) {
        return error_out_of_memory(loading->error);
    }
    for (size_t poll = 0; poll < file->votes.m; poll++) {
        int8_t *signs = votes_poll(&file->votes, poll);
        memcpy(before, signs, n);
        for (size_t v = 0; v < n; v++) {
            signs[v] = before[voters.order[v]];
        }
    }
    Answer truth;
    if (file->truth.n && !answer_clone(&truth, scratch, &file->truth)) {
        return error_out_of_memory(loading->error);
    }
    for (Vertex v = 0; v < file->truth.n; v++) {
        answer_set_label(&instance->truth, v, answer_label(&truth, voters.order[v]));
    }
    instance->names = (Names){0};
    return names_select(&file->names, voters.order, n, &instance->pool, &instance->names) ||
           error_out_of_memory(loading->error);
}

bool load_votes_file(const Loading *loading)
{
    Instance *instance = loading->instance;
    const ReadOptions options = loading_read_options(loading, loading->settings->samples);
    VotesFile file = {0};
    if (!read_votes(&options, &instance->pool, &file, loading->progress, loading->error)) {
        return false;
    }
    loading_note(loading, NOTE_PLAIN, "%s", file.summary);
    instance->names = file.names;
    instance->polls = file.polls;
    instance->votes = file.votes;
    instance->truth = file.truth;
    instance->problem.votes = &instance->votes;
    instance->problem.polls = &instance->polls;
    set_title(instance, options.path);
    TEXT_APPEND(instance->title, " m=%zu", file.votes.m);
    Pool scratch = {0};
    const bool ok = !loading->settings->shuffle || scramble_voters(loading, &file, &scratch);
    pool_free(&scratch);
    return ok && loading_amend(loading) &&
           (!instance->given.labels ||
            error_set(loading->error, "%s has %zu groups, but voters are split into two sides",
                      loading->settings->answer, instance->given.group_count));
}
