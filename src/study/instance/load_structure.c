// What a file of weights holds, judged along the order that its fit found.
#include "ring/structure/words.h"
#include "study/instance/loading.h"

// A flat band leaves no steps to play back, as `grow` would find its order afresh. Its pieces were
// cut from the fit's order, so the run starts from that.
static bool start_from_fit(Instance *instance)
{
    const Fit *fit = &instance->fit;
    LearningStep *step = POOL_ARRAY(&instance->pool, 1, LearningStep);
    if (step) {
        *step = (LearningStep){LEARN_START, fit->order.order, fit->scoring.band.shape,
                               .profile = fit->profile};
        TEXT_FORMAT(
            step->sentence,
            "One order of all the vertices is grown by beam search, for a flat band with k = %zu.",
            fit->scoring.band.k);
        instance->problem.learning = (Learning){1, 1, step};
    }
    return step != NULL;
}

bool load_structure(const Loading *loading, const FitHints *hints)
{
    Instance *instance = loading->instance;
    const Fit *fit = &instance->fit;
    Structure *structure = &instance->structure;
    const StructureRequest request = {.weights = &instance->observed,
                                      .order = &fit->order,
                                      .sign = fit->scoring.likelihood.slope < 0 ? -1 : 1,
                                      .hints = hints};
    instance->problem.observed = &instance->observed;
    *structure = structure_whole(fit->scoring.band.shape);
    if (fit->order.n > 0 &&
        !structure_find(structure, &request, &instance->pool, loading->progress, loading->error)) {
        return false;
    }

    char text[256];
    structure_describe(structure, text, sizeof text);
    if (*text) {
        loading_note(loading, structure->kind == STRUCTURE_NONE ? NOTE_SERIOUS : NOTE_WARNING, "%s",
                     text);
    }
    structure_label(structure, text, sizeof text);
    TEXT_APPEND(instance->title, " k=%zu %s", fit->scoring.band.k, text);
    if (structure->pieces.n == 0) {
        return true;
    }
    instance->problem.pieces = &structure->pieces;
    instance->problem.scoring.band.shape = instance->ring.shape =
        structure->kind == STRUCTURE_RING ? SHAPE_RING : SHAPE_LINE;
    return fit->learning.count > 0 || start_from_fit(instance) ||
           error_out_of_memory(loading->error);
}
