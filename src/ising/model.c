#include "ising/model.h"

#include "ising/ballot.h"

// Sums over the rows of a graph, so each pair counts twice.
typedef struct GraphSums {
    double weight;    // of w
    double agreement; // of w sigma sigma
    double charge;    // of w sigma
} GraphSums;

static GraphSums sum_graph(const Weights *graph, const int8_t *spins)
{
    GraphSums sums = {0};
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        double degree = 0;
        double pull = 0;
        for (size_t i = 0; i < row.count; i++) {
            degree += row.values[i];
            pull += (double)row.values[i] * spins[row.columns[i]];
        }
        sums.weight += degree;
        sums.agreement += spins[v] * pull;
        sums.charge += spins[v] * degree;
    }
    if (sums.weight > 0) {
        const double mean = sums.weight / (double)weights_entries(graph);
        sums = (GraphSums){sums.weight / mean, sums.agreement / mean, sums.charge / mean};
    }
    return sums;
}

double sibm_default_alpha(const Sibm *model)
{
    return 0.6 * model->beta * (model->a + model->b);
}

double sibm_default_beta(const Sibm *model)
{
    const double mean_degree = (model->a + model->b) / 2 * log((double)model->n);
    return 3 / fmax(mean_degree, 1);
}

double ising_energy(const Problem *problem, const int8_t *spins)
{
    const double repulsion = problem->sibm.alpha * sibm_scale(problem->n);
    double sum = 0;
    double squares = 0;
    for (size_t v = 0; v < problem->n; v++) {
        sum += spins[v];
        squares += spins[v] * spins[v];
    }
    const double agreement = sum_graph(problem->graph, spins).agreement;
    return (repulsion * (sum * sum - squares) - (problem->beta + repulsion) * agreement) / 2;
}

double ising_score(const Problem *problem, const int8_t *sides)
{
    if (problem->kind == PROBLEM_VOTES) {
        return ballot_explained(problem->votes, sides);
    }
    const GraphSums sums = sum_graph(problem->graph, sides);
    return sums.weight > 0 ? (sums.agreement - sums.charge * sums.charge / sums.weight) / 4 : 0;
}
