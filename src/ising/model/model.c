#include "ising/model/model.h"

#include "ising/model/block_model.h"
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

static double score_on_graph(const Problem *problem, const Answer *answer)
{
    Pool pool = {0};
    const Partition partition = answer_partition(answer, &pool);
    BlockModel model = {.groups = POOL_ARRAY(&pool, partition.group_count, BlockGroup)};
    double score = NAN;
    if (!pool.failed) {
        block_model_count(&model, problem->graph, problem->weight_classes, partition);
        block_model_fit(&model, 0);
        score = fmax(0, block_model_likelihood(&model));
        score = block_model_modularity(&model) < 0 && !model.weighted ? -score : score;
    }
    pool_free(&pool);
    return score;
}

double ising_score(const Problem *problem, const Answer *answer)
{
    return problem->votes ? majority_explained(problem->votes, answer->sides)
                          : score_on_graph(problem, answer);
}

void sibm_describe(const Sibm *model, char *text, size_t size)
{
    text_format(text, size, "block model  n=%zu a=%.4g b=%.4g beta=%.4g alpha=%.4g m=%zu", model->n,
                model->a, model->b, model->beta, model->alpha, model->m);
}
