// Instances read from the user's files.
#include <string.h>

#include "graph/components.h"
#include "graph/edge_list.h"
#include "io/text/path.h"
#include "ising/model/model.h"
#include "study/instance/loading.h"
#include "study/options/models.h"

static void set_title(Instance *instance, const char *path)
{
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path_base(path);
    TEXT_FORMAT(instance->title, "%s", name);
    instance->title[sizeof instance->title / 2] = '\0';
    text_make_printable(instance->title);
    TEXT_APPEND(instance->title, "  n=%zu", instance->names.count);
}

static bool has_data(const Weights *weights, Vertex v)
{
    const Row row = weights_row(weights, v);
    for (size_t i = 0; i < row.count; i++) {
        if (row.values[i] != 0 && !isnan(row.values[i])) {
            return true;
        }
    }
    return false;
}

// Lists the vertices with data, then the others, and returns how many have data.
static size_t sort_by_data(const Weights *weights, Vertex *vertices)
{
    size_t count = 0;
    for (Vertex v = 0; v < weights->n; v++) {
        if (has_data(weights, v)) {
            vertices[count++] = v;
        }
    }
    size_t next = 0;
    size_t empty = count;
    for (Vertex v = 0; v < weights->n; v++) {
        if (next < count && vertices[next] == v) {
            next++;
        } else {
            vertices[empty++] = v;
        }
    }
    return count;
}

// Scrambles `vertices`, and returns where each went in `scramble->position`.
static bool scramble_vertices(const Loading *loading, Vertex *vertices, size_t count, Pool *scratch,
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

static void note_aside(const Loading *loading)
{
    const Names *aside = &loading->instance->aside;
    char list[400] = "";
    for (Vertex v = 0; v < aside->count && v < 4; v++) {
        TEXT_APPEND(list, "%s%s", v ? ", " : "", v < 3 ? names_at(aside, v) : "...");
    }
    if (aside->count > 0) {
        loading_note(loading, NOTE_WARNING, "%zu %s no data, and %s last in the order: %s",
                     aside->count, aside->count == 1 ? "vertex has" : "vertices have",
                     aside->count == 1 ? "comes" : "come", list);
    }
}

// Renumbers the vertices: scrambled under --shuffle, and without those that have no data.
static bool renumber(const Loading *loading, WeightsFile *file, bool set_aside, Pool *scratch)
{
    Instance *instance = loading->instance;
    Pool *pool = &instance->pool;
    const size_t n = file->weights.n;
    Answer kept;
    if (!answer_make(&kept, scratch, ANSWER_ORDER, n)) {
        return error_out_of_memory(loading->error);
    }
    size_t count = set_aside ? sort_by_data(&file->weights, kept.order) : n;
    count = count ? count : n;
    instance->diagonal = file->diagonal;
    instance->converted = file->converted;
    instance->far = file->far;
    if (count == n && !loading->settings->shuffle) {
        instance->names = file->names;
        instance->observed = file->weights;
        return true;
    }
    Answer scramble = {0};
    if ((loading->settings->shuffle &&
         !scramble_vertices(loading, kept.order, count, scratch, &scramble)) ||
        !weights_select(&file->weights, kept.order, count, pool, &instance->observed,
                        loading->error)) {
        return false;
    }
    weights_release(&file->weights, pool);
    instance->diagonal = file->diagonal ? POOL_ARRAY(pool, n, float) : NULL;
    for (size_t v = 0; instance->diagonal && v < n; v++) {
        instance->diagonal[v] = file->diagonal[kept.order[v]];
    }
    names_select(&file->names, kept.order, count, pool, &instance->names);
    names_select(&file->names, kept.order + count, n - count, pool, &instance->aside);
    if (scramble.n && instance_hides_order(instance) &&
        answer_make(&instance->truth, pool, ANSWER_ORDER, count)) {
        answer_set_order(&instance->truth, scramble.position);
    }
    note_aside(loading);
    return pool_ok(pool, loading->error);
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
    Pool scratch = {0};
    const bool ok = renumber(loading, &file, set_aside, &scratch);
    pool_free(&scratch);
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
    const FitHints hints = {
        .k = settings->given[OPTION_K] ? (size_t)settings->k : 0,
        .shape = settings->given[OPTION_SHAPE] ? &settings->shape : NULL,
        .family = stated.n ? &stated.likelihood.family : NULL,
        .likelihood = settings_state_likelihood(settings) ? &stated.likelihood : NULL,
        .order =
            instance->given.n && instance->given.kind == ANSWER_ORDER ? &instance->given : NULL,
        .seed = settings->seed,
    };
    Fit *fit = &instance->fit;
    if (!fit_ring(&instance->observed, &hints, &instance->pool, fit, loading->progress,
                  loading->error)) {
        return false;
    }
    loading_note(loading, NOTE_PLAIN, "%s", fit->summary);
    for (size_t i = 0; i < fit->warning_count; i++) {
        const bool no_band = fit->no_band && i + 1 == fit->warning_count;
        loading_note(loading, no_band ? NOTE_SERIOUS : NOTE_WARNING, "%s", fit->warnings[i]);
    }
    const Band *band = &fit->scoring.band;
    instance->problem.scoring = fit->scoring;
    instance->ring = (RingModel){n,
                                 band->k,
                                 band->shape,
                                 fit->scoring.likelihood,
                                 missing_share(&instance->observed),
                                 hints.likelihood ? stated.eps : NAN};
    TEXT_APPEND(instance->title, " k=%zu %s", band->k, shape_name(band->shape));
    return true;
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
    if (!settings->given[OPTION_A] || !settings->given[OPTION_B]) {
        loading_note(loading, NOTE_PLAIN, "estimated from edges and triangles: a = %.3g, b = %.3g",
                     model->a, model->b);
    }
    model->a = settings->given[OPTION_A] ? settings->a : model->a;
    model->b = settings->given[OPTION_B] ? settings->b : model->b;
    model->beta = settings->given[OPTION_BETA] ? settings->beta : sibm_default_beta(model);
    model->alpha = settings->given[OPTION_ALPHA] ? settings->alpha : sibm_default_alpha(model);
    model->m = settings->given[OPTION_M] ? (size_t)settings->m : SIBM_GRAPH_SAMPLES;
    return true;
}

static bool scramble_voters(const Loading *loading, const VotesFile *file, Pool *scratch)
{
    Instance *instance = loading->instance;
    const size_t n = file->votes.n;
    Answer voters;
    Answer scramble;
    int8_t *before = POOL_ARRAY(scratch, n, int8_t);
    if (!answer_make(&voters, scratch, ANSWER_ORDER, n) ||
        !scramble_vertices(loading, voters.order, n, scratch, &scramble)) {
        return error_out_of_memory(loading->error);
    }
    for (size_t poll = 0; poll < file->votes.m + (file->truth.n > 0); poll++) {
        int8_t *signs = poll < file->votes.m ? votes_poll(&file->votes, poll) : file->truth.sides;
        memcpy(before, signs, n);
        for (size_t v = 0; v < n; v++) {
            signs[v] = before[voters.order[v]];
        }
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
    return ok && loading_amend(loading);
}
