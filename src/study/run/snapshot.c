#include "study/run/snapshot.h"

#include <stdlib.h>

Snapshot *snapshot_take(Run *run)
{
    Snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot) {
        return NULL;
    }
    const Instance *instance = snapshot->instance = run_instance(run);
    Stage *stage = &snapshot->stage;
    if (!stage_clone(stage, &snapshot->pool, run_stage(run))) {
        snapshot_free(snapshot);
        return NULL;
    }
    snapshot->algorithm = run_algorithm(run);
    snapshot->edited = run_is_edited(run);
    snapshot->has_move = run_move(run) != NULL;
    if (snapshot->has_move) {
        snapshot->move = *run_move(run);
    } else {
        move_clear(&snapshot->move);
    }
    snapshot->by_hand = run_is_edited(run);
    snapshot->trace = *run_trace(run);
    snapshot->score = run_score(run);
    if (stage->answer.kind == ANSWER_LABELS) {
        answer_sort_by_label(&stage->answer);
    }
    if (instance_truth(instance)) {
        difference_find(&snapshot->difference, &snapshot->pool, &instance->truth, &stage->answer,
                        instance->problem.scoring.band.k,
                        stage->status == RUN_DONE ? DIFFERENCE_FINAL : DIFFERENCE_SO_FAR);
    }
    if (snapshot->pool.failed) {
        snapshot_free(snapshot);
        return NULL;
    }
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    if (snapshot) {
        pool_free(&snapshot->pool);
        free(snapshot);
    }
}
