#include "ising/belief/greedy_groups.h"

#include <math.h>
#include <string.h>

#include "ising/model/neighbours.h"

enum { MOST_RESOLUTIONS = 6, MOST_ROUNDS = 8, MOST_LOWERINGS = 12 };

// Small graphs get several rounds: as many as hold this many ends of edges together.
static const double ROUND_BUDGET = 4e4;

static const double LOWERING = 0.7;

typedef struct GreedySearch {
    const Problem *problem;
    Progress *progress;
    Rng rng;
    MassGraph graph;
    Label *labels; // the Louvain method's
    size_t count;
    Label *tidied; // the same, without the groups that are too small to pay for themselves
    Label *renamed;
    BlockModel model; // of `tidied`
    GreedyGroups *best;
} GreedySearch;

MassGraph greedy_groups_graph(const Problem *problem, Pool *pool)
{
    MassGraph graph = {.edges = *problem->graph, .masses = POOL_ARRAY(pool, problem->n, double)};
    graph.edges.values = POOL_ARRAY(pool, weights_entries(problem->graph), float);
    return graph;
}

void greedy_groups_weigh(MassGraph *graph, const Problem *problem, const BlockModel *model)
{
    float strengths[WEIGHT_CLASSES];
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        strengths[c] = model->weighted ? (float)fmax(model->classes[c].inside_ratio, 1e-3) : 1;
    }
    graph->total = 0;
    for (Vertex v = 0; v < problem->n; v++) {
        double mass = 0;
        for (size_t i = graph->edges.row_start[v]; i < graph->edges.row_start[v + 1]; i++) {
            graph->edges.values[i] = model->weighted ? strengths[problem->weight_classes[i]] : 1;
            mass += graph->edges.values[i];
        }
        graph->masses[v] = mass;
        graph->total += mass;
    }
}

static void count_groups(GreedySearch *search, Partition partition)
{
    block_model_count(&search->model, search->problem->graph, search->problem->weight_classes,
                      partition);
    block_model_fit(&search->model, 0);
}

// The Louvain method never joins separate components, however small. They go to the largest group.
static size_t absorb_small_components(GreedySearch *search)
{
    const BlockModel *model = &search->model;
    const double each = block_model_penalty(model) / (double)model->group_count;
    size_t largest = 0;
    for (size_t r = 0; r < model->group_count; r++) {
        largest = model->groups[r].size > model->groups[largest].size ? r : largest;
    }
    Label count = 1;
    for (size_t r = 0; r < model->group_count; r++) {
        const BlockGroup *group = &model->groups[r];
        const bool stays =
            group->inside < group->degree ||
            (group->inside > 0 &&
             group->inside * log(group->rate) / 2 + group->size * log(group->share) > each);
        search->renamed[r] = stays && r != largest ? ++count : 1;
    }
    for (size_t v = 0; v < search->problem->n; v++) {
        search->tidied[v] = search->renamed[search->labels[v] - 1];
    }
    return count;
}

// Returns the evidence for the labels, and keeps them if it is the best.
static double consider(GreedySearch *search)
{
    count_groups(search, (Partition){search->labels, search->count});
    const size_t count = absorb_small_components(search);
    if (count < search->count) {
        count_groups(search, (Partition){search->tidied, count});
    }
    const BlockModel *model = &search->model;
    const double evidence = block_model_multiplicity(model) * block_model_likelihood(model) +
                            block_model_label_prior(model) - block_model_penalty(model);
    if (count > 1 && evidence > search->best->evidence + 1e-6) {
        search->best->evidence = evidence;
        search->best->model.group_count = count;
        memcpy(search->best->labels, search->tidied, search->problem->n * sizeof(Label));
    }
    return evidence;
}

// The resolution at which modularity is the likelihood of the rates that the labels have.
static double implied_resolution(GreedySearch *search)
{
    const MassGraph *graph = &search->graph;
    const BlockModel *model = &search->model;
    const double ends = block_model_total(model).degree;
    double expected = 0;
    for (size_t r = 0; r < model->group_count; r++) {
        expected += pow(model->groups[r].degree / ends, 2);
    }
    const double found =
        expected + mass_graph_modularity(graph, (Partition){search->tidied, model->group_count});
    const double inside = found / expected;
    const double across = fmax(1 - found, 1 / ends) / (1 - expected);
    return inside > across ? (inside - across) / log(inside / across) : 1;
}

// Merges the groups at ever lower resolutions, which undoes the splitting of noise.
static bool lower_resolution(GreedySearch *search, double resolution)
{
    Pool pool = {0};
    const size_t n = search->problem->n;
    const Label *fine = POOL_COPY(&pool, search->labels, n, Label);
    Label *merged = louvain_singletons(search->count, &pool);
    MassGraph groups;
    bool ok = !pool.failed &&
              mass_graph_contract(&search->graph, (Partition){fine, search->count}, &pool, &groups);
    for (size_t step = 0; ok && step < MOST_LOWERINGS && search->count > 2; step++) {
        resolution *= LOWERING;
        const size_t count =
            louvain_improve(&groups, resolution, merged, &search->rng, search->progress);
        ok = count > 0;
        if (ok && count < search->count) {
            for (size_t v = 0; v < n; v++) {
                search->labels[v] = merged[fine[v] - 1];
            }
            search->count = count;
            consider(search);
        }
    }
    pool_free(&pool);
    return ok;
}

// `trusted` starts by taking the heavier classes to be likelier inside groups.
static bool search_round(GreedySearch *search, bool trusted)
{
    const size_t n = search->problem->n;
    search->model.weighted = trusted;
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        search->model.classes[c].inside_ratio = (double)c + 0.5;
    }
    double resolution = 1;
    double last = 0;
    for (size_t step = 0; step < MOST_RESOLUTIONS && !progress_cancelled(search->progress);
         step++) {
        greedy_groups_weigh(&search->graph, search->problem, &search->model);
        for (Label v = 0; v < n; v++) {
            search->labels[v] = v + 1;
        }
        search->count = louvain_improve(&search->graph, resolution, search->labels, &search->rng,
                                        search->progress);
        if (search->count == 0) {
            return false;
        }
        const double evidence = consider(search);
        const double next = search->model.group_count > 1 ? implied_resolution(search) : 0;
        const bool goes_on = evidence > last && (next > 1.1 * resolution || search->model.weighted);
        if ((step == 0 || !goes_on) && !lower_resolution(search, resolution)) {
            return false;
        }
        if (!goes_on) {
            break;
        }
        resolution = next;
        last = 1.001 * evidence;
    }
    return true;
}

bool greedy_groups_find(GreedyGroups *found, Pool *pool, const Problem *problem, Progress *progress)
{
    const size_t n = problem->n;
    Pool scratch = {0};
    *found = (GreedyGroups){.labels = POOL_ARRAY(pool, n, Label), .model.group_count = 1};
    GreedySearch search = {.problem = problem,
                           .progress = progress,
                           .rng = rng_make(problem->tuning.seed, STREAM_FIT, 0),
                           .graph = greedy_groups_graph(problem, &scratch),
                           .labels = POOL_ARRAY(&scratch, n, Label),
                           .tidied = POOL_ARRAY(&scratch, n, Label),
                           .renamed = POOL_ARRAY(&scratch, n, Label),
                           .model.groups = POOL_ARRAY(&scratch, n, BlockGroup),
                           .best = found};
    bool ok = !pool->failed && !scratch.failed;
    for (size_t v = 0; ok && v < n; v++) {
        found->labels[v] = 1;
    }
    const double entries = (double)weights_entries(problem->graph);
    const double effort = problem->tuning.effort > 0 ? problem->tuning.effort : 1;
    const size_t rounds =
        (size_t)fmin(1e3, ceil(effort * fmin(MOST_ROUNDS, fmax(1, ROUND_BUDGET / entries))));
    for (size_t round = 0;
         ok && entries > 0 && round < rounds &&
         progress_report(progress, "grouping greedily", (double)round, (double)rounds);
         round++) {
        ok = search_round(&search, false) &&
             (!problem->weight_classes || search_round(&search, true));
    }
    pool_free(&scratch);
    const size_t count = found->model.group_count;
    found->model.groups = ok ? POOL_ARRAY(pool, count, BlockGroup) : NULL;
    if (!found->model.groups) {
        return false;
    }
    block_model_count(&found->model, problem->graph, problem->weight_classes,
                      (Partition){found->labels, count});
    block_model_fit(&found->model, 0);
    return true;
}
