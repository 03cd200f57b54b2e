#include "ising/diagnosis/vertex_margin.h"

#include <stdlib.h>

#include "ising/model/block_model.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"

// A vertex's edges to one group, and the log-likelihood that they add to its being there.
typedef struct GroupPull {
    uint32_t count;
    double weight, gain;
} GroupPull;

typedef struct NeighbourCount {
    const Problem *problem;
    const Label *labels;
    BlockModel model;
    double class_gains[WEIGHT_CLASSES];
    GroupPull *pulls; // by label
    Label largest[2];
} NeighbourCount;

static double log_odds(const NeighbourCount *count, Label label, size_t degree)
{
    const BlockGroup *group = &count->model.groups[label - 1];
    const GroupPull *pull = &count->pulls[label];
    return log(group->share) + pull->gain + pull->count * log(group->rate) +
           ((double)degree - 2.0 * pull->count) * log(group->outward);
}

// The rival is the likeliest of its neighbours' groups and the largest ones.
static void count_row(const NeighbourCount *count, VertexMargin *margin)
{
    const Problem *problem = count->problem;
    const Row row = neighbours_of(problem->graph, margin->vertex);
    const size_t first = problem->graph->row_start[margin->vertex];
    for (size_t i = 0; i < row.count; i++) {
        GroupPull *pull = &count->pulls[count->labels[row.columns[i]]];
        pull->count++;
        pull->weight += count->model.weighted ? row.values[i] : 1;
        pull->gain +=
            count->model.weighted ? count->class_gains[problem->weight_classes[first + i]] : 0;
    }
    const Label own = count->labels[margin->vertex] ? count->labels[margin->vertex] : 1;
    const size_t degree = row.count - count->pulls[0].count;
    const double own_odds = log_odds(count, own, degree);
    margin->own = count->pulls[own].count;
    margin->own_weight = (float)count->pulls[own].weight;
    count->pulls[0] = count->pulls[own] = (GroupPull){0};
    double rival_odds = -INFINITY;
    for (size_t i = 0; i < row.count + 2; i++) {
        const Label label = i < 2 ? count->largest[i] : count->labels[row.columns[i - 2]];
        if (label && label != own && (i < 2 || count->pulls[label].count)) {
            const double odds = log_odds(count, label, degree);
            if (odds > rival_odds) {
                rival_odds = odds;
                margin->other = count->pulls[label].count;
                margin->other_weight = (float)count->pulls[label].weight;
            }
            count->pulls[label] = (GroupPull){0};
        }
    }
    margin->margin = isfinite(rival_odds) ? (float)(own_odds - rival_odds) : 0;
}

static bool count_neighbours(VertexMargin *margins, const Problem *problem, const Answer *groups,
                             bool *weights_tell)
{
    Pool pool = {0};
    const Partition partition = answer_partition(groups, &pool);
    NeighbourCount count = {.problem = problem,
                            .labels = partition.labels,
                            .model.groups = POOL_ARRAY(&pool, partition.group_count, BlockGroup),
                            .pulls = POOL_ARRAY(&pool, partition.group_count + 1, GroupPull)};
    const bool ok = !pool.failed;
    if (ok) {
        block_model_count(&count.model, problem->graph, problem->weight_classes, partition);
        block_model_fit(&count.model, 0.5);
        *weights_tell = count.model.weighted;
    }
    for (size_t c = 0; ok && c < WEIGHT_CLASSES; c++) {
        count.class_gains[c] =
            log(count.model.classes[c].inside_ratio / count.model.classes[c].across_ratio);
    }
    for (size_t rank = 0; ok && rank < 2 && rank < partition.group_count; rank++) {
        count.largest[rank] = 1 + (Label)block_model_by_size(&count.model, rank);
    }
    for (Vertex v = 0; ok && v < problem->n; v++) {
        count_row(&count, &margins[v]);
    }
    pool_free(&pool);
    return ok;
}

static void count_votes(VertexMargin *margins, const Votes *votes, size_t poll, int sign,
                        const int8_t *sides)
{
    const int8_t *values = votes_poll(votes, poll);
    for (size_t v = 0; v < votes->n; v++) {
        const int match = sign * values[v] * (sides[v] < 0 ? -1 : 1);
        margins[v].votes_for += match > 0;
        margins[v].votes_against += match < 0;
    }
}

static void count_samples(VertexMargin *margins, const Stage *stage, const int8_t *sides)
{
    for (size_t i = 0; i < stage->samples_done; i++) {
        count_votes(margins, &stage->samples, i, majority_sign(&stage->samples, i), sides);
    }
    for (size_t v = 0; v < stage->samples.n; v++) {
        const double lead = (double)margins[v].votes_for - (double)margins[v].votes_against;
        margins[v].margin = (float)(lead / (double)stage->samples_done);
    }
}

static bool count_polls(VertexMargin *margins, const Votes *votes, const int8_t *sides)
{
    Pool scratch = {0};
    double *leans = POOL_ARRAY(&scratch, votes->n, double);
    double *squares = POOL_ARRAY(&scratch, votes->n, double);
    const bool ok = leans && squares;
    for (size_t poll = 0; ok && poll < votes->m; poll++) {
        const Division division = majority_divide(votes, poll, sides);
        if (fabs(division.weight) > fabs(division.midpoint)) { // the two majorities differ
            count_votes(margins, votes, poll, division.weight > 0 ? 1 : -1, sides);
        }
        const int8_t *values = votes_poll(votes, poll);
        for (size_t v = 0; v < votes->n; v++) {
            const double lean = division_lean(&division, values[v]);
            leans[v] += lean;
            squares[v] += lean * lean;
        }
    }
    for (size_t v = 0; ok && v < votes->n; v++) {
        margins[v].margin = squares[v] > 0 ? (float)(sides[v] * leans[v] / sqrt(squares[v])) : 0;
    }
    pool_free(&scratch);
    return ok;
}

VertexMargin *vertex_margins_make(Pool *pool, const Problem *problem, const Stage *stage,
                                  const Answer *groups, const int8_t *sides, bool *weights_tell)
{
    VertexMargin *margins = POOL_ARRAY(pool, problem->n, VertexMargin);
    if (!margins) {
        return NULL;
    }
    for (Vertex v = 0; v < problem->n; v++) {
        margins[v].vertex = v;
    }
    if (problem->votes) {
        return count_polls(margins, problem->votes, sides) ? margins : NULL;
    }
    if (!count_neighbours(margins, problem, groups, weights_tell)) {
        return NULL;
    }
    if (samples_drawn(problem, stage) > 0) {
        count_samples(margins, stage, sides);
    }
    return margins;
}

static int compare_vertex_margins(const void *first, const void *second)
{
    const VertexMargin *a = first;
    const VertexMargin *b = second;
    const float a_lead = a->own_weight - a->other_weight;
    const float b_lead = b->own_weight - b->other_weight;
    if (a->margin != b->margin) {
        return a->margin < b->margin ? -1 : 1;
    }
    if (a_lead != b_lead) {
        return a_lead < b_lead ? -1 : 1;
    }
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

void vertex_margins_sort(VertexMargin *margins, size_t count)
{
    qsort(margins, count, sizeof *margins, compare_vertex_margins);
}
