#include "step/stage.h"

static int8_t *copy_signs(Pool *pool, const int8_t *signs, size_t count)
{
    return signs ? POOL_COPY(pool, signs, count, int8_t) : NULL;
}

bool stage_clone(Stage *copy, Pool *pool, const Stage *stage)
{
    *copy = *stage;
    answer_clone(&copy->answer, pool, &stage->answer);
    const Votes *samples = &stage->samples;
    copy->spins = copy_signs(pool, stage->spins, stage->answer.n);
    copy->samples.values = copy_signs(pool, samples->values, samples->n * samples->m);
    copy->alignment = copy_signs(pool, stage->alignment, samples->m);
    copy->beliefs =
        stage->beliefs ? POOL_COPY(pool, stage->beliefs, stage->answer.n, Belief) : NULL;
    for (size_t i = 0; i < STAGE_PLOTS; i++) {
        plot_clone(&copy->plots[i], pool, &stage->plots[i]);
    }
    if (stage->confidence.dense) {
        copy->confidence.dense =
            POOL_COPY(pool, stage->confidence.dense, weights_entries(&stage->confidence), float);
    }
    return !pool->failed;
}

void stage_finish(Stage *stage, RunStatus status, const char *format, ...)
{
    stage->status = status;
    stage_end_phase(stage);
    TEXT_FROM_ARGUMENTS(stage->reason, sizeof stage->reason, format);
}
