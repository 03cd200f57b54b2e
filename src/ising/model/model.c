#include "ising/model/model.h"

#include "ising/model/degree_corrected.h"
#include "ising/model/majority_vote.h"

double sibm_default_alpha(const Sibm *model)
{
    return 0.6 * model->beta * (model->a + model->b);
}

double sibm_default_beta(const Sibm *model)
{
    const double mean_degree = (model->a + model->b) / 2 * log((double)model->n);
    return 3 / fmax(mean_degree, 1);
}

double sibm_energy(const Problem *problem, double beta, double agreement, double sum)
{
    const double repulsion = problem->sibm.alpha * sibm_scale(problem->n);
    return (repulsion * (sum * sum - (double)problem->n) - (beta + repulsion) * agreement) / 2;
}

double ising_energy(const Problem *problem, const int8_t *spins)
{
    return sibm_energy(problem, problem->beta, blocks_count(problem->graph, spins).agreement,
                       majority_sum(spins, problem->n));
}

double ising_score(const Problem *problem, const int8_t *sides)
{
    if (problem->kind == PROBLEM_VOTES) {
        return majority_explained(problem->votes, sides);
    }
    return blocks_score(blocks_count(problem->graph, sides));
}

void sibm_describe(const Sibm *model, char *text, size_t size)
{
    text_format(text, size, "block model  n=%zu a=%.4g b=%.4g beta=%.4g alpha=%.4g m=%zu", model->n,
                model->a, model->b, model->beta, model->alpha, model->m);
}
