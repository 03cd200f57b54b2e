#include "ising/belief/conclusion.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "ising/belief/coarsen.h"

void conclusion_label(Answer *answer, const Belief *beliefs)
{
    for (Vertex v = 0; v < answer->n; v++) {
        answer_set_label(answer, v, beliefs[v].group);
    }
    answer_sort_by_label(answer);
}

// The greedy search can find more groups than the messages have room for.
static bool greedy_is_best(const Restarts *restarts)
{
    return restarts->greedy->model.group_count > restarts->capacity &&
           restarts->greedy->evidence > restarts->best.evidence;
}

// The best model's beliefs, with group r + 1 counted as into[r], or as itself if `into` is NULL.
static bool sum_beliefs(const Restarts *restarts, const MessageGraph *graph, const Label *into,
                        Belief *beliefs)
{
    if (greedy_is_best(restarts)) {
        for (size_t v = 0; v < graph->n; v++) {
            const Label label = restarts->greedy->labels[v];
            beliefs[v] = (Belief){into ? into[label - 1] : label, NAN};
        }
        return true;
    }
    const size_t count = restarts->best.model.group_count;
    Pool pool = {0};
    float *sums = POOL_ARRAY(&pool, count, float);
    for (size_t turn = 0; sums && turn < graph->n; turn++) {
        memset(sums, 0, count * sizeof *sums);
        for (size_t r = 0; r < count; r++) {
            sums[into ? into[r] - 1 : r] +=
                restarts->best.beliefs[turn * QUAD * quads_for(count) + r];
        }
        const size_t group = likeliest_group(sums, count);
        beliefs[graph->vertices[turn]] = (Belief){(Label)group + 1, fminf(sums[group], 1)};
    }
    pool_free(&pool);
    return sums != NULL;
}

static Partition likeliest_partition(const Restarts *restarts, const Belief *beliefs, size_t count)
{
    for (size_t v = 0; v < restarts->problem->n; v++) {
        restarts->labels[v] = beliefs[v].group;
    }
    return (Partition){restarts->labels, count};
}

// Keeps the found groups whole, unless a model with just the wanted number divides the graph
// better.
static bool coarsen(const Restarts *restarts, const MessageGraph *graph, const BlockModel *model,
                    const Belief *direct, Belief *beliefs)
{
    const Problem *problem = restarts->problem;
    const size_t wanted = restarts->wanted;
    Pool pool = {0};
    MassGraph masses = greedy_groups_graph(problem, &pool);
    Label *into = POOL_ARRAY(&pool, model->group_count, Label);
    bool ok = !pool.failed;
    if (ok) {
        coarsen_weigh(&masses, problem, model);
        ok = coarsen_groups(&masses, likeliest_partition(restarts, beliefs, model->group_count),
                            wanted, problem->tuning.seed, into) &&
             sum_beliefs(restarts, graph, into, beliefs);
    }
    if (ok && direct) {
        const double whole =
            mass_graph_modularity(&masses, likeliest_partition(restarts, beliefs, wanted));
        if (mass_graph_modularity(&masses, likeliest_partition(restarts, direct, wanted)) > whole) {
            memcpy(beliefs, direct, problem->n * sizeof *beliefs);
        }
    }
    pool_free(&pool);
    return ok;
}

// Numbers the groups from the largest down, and returns how many have members; 0 without memory.
static size_t number_by_size(Belief *beliefs, size_t n, size_t count)
{
    Pool pool = {0};
    double *negated_sizes = POOL_ARRAY(&pool, count, double);
    size_t *largest = POOL_ARRAY(&pool, count, size_t);
    Label *renamed = POOL_ARRAY(&pool, count, Label);
    Label used = 0;
    if (!pool.failed) {
        for (size_t v = 0; v < n; v++) {
            negated_sizes[beliefs[v].group - 1]--;
        }
        gsl_sort_index(largest, negated_sizes, 1, count);
        for (; used < count && negated_sizes[largest[used]] < 0; used++) {
            renamed[largest[used]] = used + 1;
        }
        for (size_t v = 0; v < n; v++) {
            beliefs[v].group = renamed[beliefs[v].group - 1];
        }
    }
    pool_free(&pool);
    return used;
}

static void word_result(Stage *stage, size_t wanted, size_t used)
{
    const Answer *answer = &stage->answer;
    const GroupEvidence *found = &stage->groups;
    size_t largest = 0;
    size_t smallest = 0;
    for (Vertex v = 0; v < answer->n; v++) {
        largest += answer_label(answer, v) == 1;
        smallest += answer_label(answer, v) == used;
    }
    stage_finish(stage, RUN_DONE, "Belief propagation ");
    if (answer->sides) {
        TEXT_APPEND(stage->reason, "puts %zu on side +1 and %zu on side -1.", largest,
                    answer->n - largest);
    } else if (used == 1) {
        TEXT_APPEND(stage->reason, "leaves all %zu vertices in one group.", answer->n);
    } else if (largest == smallest) {
        TEXT_APPEND(stage->reason, "finds %zu groups of %zu.", used, largest);
    } else {
        TEXT_APPEND(stage->reason, "finds %zu groups, of %zu %s %zu vertices.", used, smallest,
                    used == 2 ? "and" : "to", largest);
    }
    if (!answer->sides && used < wanted) {
        TEXT_APPEND(stage->reason, " Of the %zu asked for, %zu came out empty.", wanted,
                    wanted - used);
    }
    if (found->count == 1 && wanted != 1) {
        TEXT_APPEND(stage->reason,
                    " No groups that it tried explain the edges better than chance%s.",
                    wanted ? ", so these may be mere noise" : "");
    } else if (wanted && found->count > wanted) {
        TEXT_APPEND(stage->reason,
                    " The graph has more than %zu: about %zu groups explain it better, and "
                    "--communities auto finds them.",
                    wanted, found->count);
    }
}

void conclusion_draw(const Restarts *restarts, const MessageGraph *graph, const Belief *direct,
                     Stage *stage)
{
    const size_t wanted = restarts->wanted;
    const bool greedy = greedy_is_best(restarts);
    const BlockModel *model = greedy ? &restarts->greedy->model : &restarts->best.model;
    const double evidence = greedy ? restarts->greedy->evidence : restarts->best.evidence;
    Belief *beliefs = stage->beliefs;
    bool ok = sum_beliefs(restarts, graph, NULL, beliefs);
    size_t found = 0;
    if (ok) {
        likeliest_partition(restarts, beliefs, model->group_count);
        found = partition_close_gaps(restarts->labels, graph->n, model->group_count);
    }
    if (wanted == 0 && evidence <= 0) {
        for (size_t v = 0; v < graph->n; v++) {
            beliefs[v] = (Belief){1, 1};
        }
    } else if (ok && wanted && model->group_count > wanted) {
        ok = coarsen(restarts, graph, model, direct, beliefs);
    }
    const size_t used = ok ? number_by_size(beliefs, graph->n, model->group_count) : 0;
    if (used == 0) {
        stage_finish(stage, RUN_STOPPED, "Memory ran out.");
        return;
    }
    stage->answer.group_count = wanted ? wanted : used;
    stage->groups = (GroupEvidence){evidence > 0 ? found : 1, evidence};
    stage->belief_groups = stage->answer.group_count;
    conclusion_label(&stage->answer, beliefs);
    word_result(stage, wanted, used);
}
