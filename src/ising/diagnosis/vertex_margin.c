#include "ising/diagnosis/vertex_margin.h"

#include <stdlib.h>

#include "ising/model/degree_corrected.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"

static void count_neighbours(VertexMargin *vertex_margins, const Weights *graph,
                             const int8_t *sides)
{
    double total = 0;
    double agreement = 0;
    double charge = 0;
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        const int side = sides[v] < 0 ? -1 : 1;
        double own = 0;
        double other = 0;
        for (size_t i = 0; i < row.count; i++) {
            const int match = side * sides[row.columns[i]];
            vertex_margins[v].own += match > 0;
            vertex_margins[v].other += match < 0;
            own += (double)row.values[i] * (match > 0);
            other += (double)row.values[i] * (match < 0);
        }
        vertex_margins[v].own_weight = (float)own;
        vertex_margins[v].other_weight = (float)other;
        total += own + other;
        agreement += own - other;
        charge += side * (own + other);
    }
    const double unit = total > 0 ? (double)weights_entries(graph) / total : 0;
    const BlockField field = blocks_field((Blocks){unit * total, unit * agreement, unit * charge});
    for (Vertex v = 0; v < graph->n; v++) {
        const int side = sides[v] < 0 ? -1 : 1;
        const double lead =
            unit * vertex_margins[v].own_weight - unit * vertex_margins[v].other_weight;
        const double degree =
            unit * vertex_margins[v].own_weight + unit * vertex_margins[v].other_weight;
        const double push = field.bias - field.repulsion * (unit * charge - side * degree);
        vertex_margins[v].margin = (float)(2 * (field.coupling * lead + side * degree * push));
    }
}

static void count_votes(VertexMargin *vertex_margins, const Votes *votes, size_t poll, int sign,
                        const int8_t *sides)
{
    const int8_t *values = votes_poll(votes, poll);
    for (size_t v = 0; v < votes->n; v++) {
        const int match = sign * values[v] * (sides[v] < 0 ? -1 : 1);
        vertex_margins[v].votes_for += match > 0;
        vertex_margins[v].votes_against += match < 0;
    }
}

static void count_samples(VertexMargin *vertex_margins, const Stage *stage, const int8_t *sides)
{
    for (size_t i = 0; i < stage->samples_done; i++) {
        count_votes(vertex_margins, &stage->samples, i, majority_sign(&stage->samples, i), sides);
    }
    for (size_t v = 0; v < stage->samples.n; v++) {
        const double lead =
            (double)vertex_margins[v].votes_for - (double)vertex_margins[v].votes_against;
        vertex_margins[v].margin = (float)(lead / (double)stage->samples_done);
    }
}

static bool count_polls(VertexMargin *vertex_margins, const Votes *votes, const int8_t *sides)
{
    Pool scratch = {0};
    double *leans = POOL_ARRAY(&scratch, votes->n, double);
    double *squares = POOL_ARRAY(&scratch, votes->n, double);
    const bool ok = leans && squares;
    for (size_t poll = 0; ok && poll < votes->m; poll++) {
        const Division division = majority_divide(votes, poll, sides);
        if (fabs(division.weight) > fabs(division.midpoint)) { // the two majorities differ
            count_votes(vertex_margins, votes, poll, division.weight > 0 ? 1 : -1, sides);
        }
        const int8_t *values = votes_poll(votes, poll);
        for (size_t v = 0; v < votes->n; v++) {
            const double lean = division_lean(&division, values[v]);
            leans[v] += lean;
            squares[v] += lean * lean;
        }
    }
    for (size_t v = 0; ok && v < votes->n; v++) {
        vertex_margins[v].margin =
            squares[v] > 0 ? (float)(sides[v] * leans[v] / sqrt(squares[v])) : 0;
    }
    pool_free(&scratch);
    return ok;
}

VertexMargin *vertex_margins_make(Pool *pool, const Problem *problem, const Stage *stage,
                                  const int8_t *sides)
{
    VertexMargin *vertex_margins = POOL_ARRAY(pool, problem->n, VertexMargin);
    if (!vertex_margins) {
        return NULL;
    }
    for (Vertex v = 0; v < problem->n; v++) {
        vertex_margins[v].vertex = v;
    }
    if (problem->kind == PROBLEM_VOTES) {
        return count_polls(vertex_margins, problem->votes, sides) ? vertex_margins : NULL;
    }
    count_neighbours(vertex_margins, problem->graph, sides);
    if (samples_drawn(problem, stage) > 0) {
        count_samples(vertex_margins, stage, sides);
    }
    return vertex_margins;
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

void vertex_margins_sort(VertexMargin *vertex_margins, size_t count)
{
    qsort(vertex_margins, count, sizeof *vertex_margins, compare_vertex_margins);
}
