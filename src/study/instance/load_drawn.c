// Instances drawn from a model.
#include <inttypes.h>

#include "ising/model/model.h"
#include "study/instance/loading.h"
#include "study/options/models.h"

static void title_ring(Instance *instance, const Settings *settings)
{
    const RingModel *model = &instance->ring;
    const Likelihood *laws = &model->likelihood;
    static const char *const names[] = {
        [MODEL_GAUSSIAN] = "Gaussian",
        [MODEL_POISSON] = "Poisson",
        [MODEL_BERNOULLI] = "Bernoulli",
        [MODEL_SMALLWORLD] = "small world",
    };
    TEXT_FORMAT(instance->title, "%s%s  n=%zu k=%zu", names[settings->model],
                model->shape == SHAPE_LINE ? " line" : "", model->n, model->k);
    if (settings->model == MODEL_SMALLWORLD) {
        TEXT_APPEND(instance->title, " eps=%.4g", model->eps);
    } else if (settings->model == MODEL_BERNOULLI) {
        TEXT_APPEND(instance->title, " p=%.4g q=%.4g", laws->planted, laws->other);
    } else if (settings->model == MODEL_GAUSSIAN && !settings->given[OPTION_MU]) {
        TEXT_APPEND(instance->title, " snr=%.4g", settings_parameter(settings, OPTION_SNR));
    } else {
        TEXT_APPEND(instance->title, " mu=%.4g", laws->planted);
    }
    if (laws->family != FAMILY_BERNOULLI && laws->other != 0) {
        TEXT_APPEND(instance->title, " nu=%.4g", laws->other);
    }
    if (model->missing > 0) {
        TEXT_APPEND(instance->title, " missing=%.4g", model->missing);
    }
}

static bool finish_drawn(const Loading *loading)
{
    Instance *instance = loading->instance;
    instance->drawn = true;
    TEXT_APPEND(instance->title, " seed=%" PRIu64, loading->settings->seed);
    names_number(&instance->names, &instance->pool, instance->observed.n, 1);
    return pool_ok(&instance->pool, loading->error) && loading_amend(loading);
}

bool load_drawn_ring(const Loading *loading)
{
    Instance *instance = loading->instance;
    const RingModel *model = &instance->ring;
    if (!settings_ring_model(loading->settings, 0, &instance->ring, loading->error) ||
        !ring_draw(model, loading->settings->seed, &instance->pool, &instance->observed,
                   &instance->truth, loading->progress, loading->error)) {
        return false;
    }
    instance->problem.scoring =
        (Scoring){&instance->observed, model->likelihood, band_flat(model->k, model->shape)};
    instance->structure = structure_whole(model->shape);
    title_ring(instance, loading->settings);
    return finish_drawn(loading);
}

bool load_drawn_sibm(const Loading *loading)
{
    Instance *instance = loading->instance;
    Sibm *model = &instance->problem.sibm;
    const size_t groups = settings_drawn_groups(loading->settings);
    if (!settings_sibm(loading->settings, model, loading->error) ||
        !sibm_draw(model, groups, loading->settings->seed, &instance->pool, &instance->observed,
                   &instance->truth, loading->progress, loading->error)) {
        return false;
    }
    instance->problem.graph = &instance->observed;
    instance->problem.communities = settings_communities(loading->settings);
    if (groups) {
        TEXT_FORMAT(instance->title, "block model  n=%zu a=%.4g b=%.4g communities=%zu", model->n,
                    model->a, model->b, groups);
    } else {
        sibm_describe(model, instance->title, sizeof instance->title);
    }
    return finish_drawn(loading);
}
