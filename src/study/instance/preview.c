#include "study/instance/preview.h"

#include <stdlib.h>

#include "ring/fit/model/constants.h"

static void copy_answer(Answer *copy, Pool *pool, const Answer *answer, Shape shape)
{
    if (answer->n > 0 && answer_clone(copy, pool, answer) && answer->kind == ANSWER_ORDER) {
        answer_link_all(copy, shape);
    }
}

// It shares the data, which the rest of the loading only reads.
void preview_show(void *context, const Learning *learning)
{
    const Loading *loading = context;
    Instance *instance = loading->instance;
    const PreviewWatcher *watcher = loading->watcher;
    Instance *preview = watcher->wants(watcher->context) ? calloc(1, sizeof *preview) : NULL;
    if (!preview) {
        return;
    }
    const size_t n = instance->names.count;
    const Shape shape = learning->steps[learning->count - 1].shape;
    const Likelihood raw = likelihood_make(FAMILY_EMPIRICAL, 1, 0, 1);
    instance->borrowers++;
    preview->lender = instance;
    preview->kind = instance->kind;
    preview->names = instance->names;
    preview->aside = instance->aside;
    preview->observed = instance->observed;
    preview->diagonal = instance->diagonal;
    preview->converted = instance->converted;
    preview->far = instance->far;
    preview->ring = (RingModel){n, USUAL_K, shape, raw, 0, NAN};
    preview->structure = structure_whole(shape);
    preview->problem = (Problem){.kind = PROBLEM_RING,
                                 .n = n,
                                 .names = &preview->names,
                                 .scoring = {&preview->observed, raw, band_flat(USUAL_K, shape)}};
    TEXT_FORMAT(preview->title, "%.200s  still learning", instance->title);
    copy_answer(&preview->truth, &preview->pool, &instance->truth, shape);
    if (learning_clone(&preview->problem.learning, &preview->pool, learning, n)) {
        watcher->take(watcher->context, preview);
    } else {
        instance_free(preview);
    }
}
