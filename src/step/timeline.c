#include "step/timeline.h"

#include <math.h>
#include <stdlib.h>

#include "step/checkpoints.h"

struct Timeline {
    Pool state, tables;
    Stage *stage;
    void *chain;
    void (*advance)(void *chain, const Pace *pace);
    Interventions interventions;

    bool watched;
    Checkpoints checkpoints;
    uint64_t end; // the last step once it is known, else UINT64_MAX
    Move move;
    uint64_t move_step; // the step that `move` led to, or 0
};

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static bool keep_interventions(Timeline *timeline, Interventions interventions, Error *error)
{
    const Intervention *copy =
        POOL_COPY(&timeline->tables, interventions.at, interventions.count, Intervention);
    if (!copy) {
        return error_out_of_memory(error);
    }
    pool_release(&timeline->tables, (void *)timeline->interventions.at);
    timeline->interventions = (Interventions){copy, interventions.count};
    return true;
}

// Leaves a watched search back at its start, ready to be played.
static bool start_search(Timeline *timeline, const Algorithm *algorithm, const Workspace *workspace)
{
    void *start =
        timeline->watched ? pool_alloc(&timeline->tables, 1, timeline->state.bytes) : NULL;
    if (start) {
        pool_save(&timeline->state, start);
    }
    timeline->chain =
        journal_record(algorithm->search, workspace, timeline->watched, timeline->interventions);
    timeline->advance = journal_replay;
    if (timeline->chain && start) {
        timeline->end = timeline->stage->moves;
        pool_restore(&timeline->state, start);
        pool_release(&timeline->tables, start);
        timeline->stage->planned = timeline->end;
    }
    return timeline->chain != NULL;
}

static bool start(Timeline *timeline, const Algorithm *algorithm, const Problem *problem,
                  Progress *progress, Error *error)
{
    Stage *stage = timeline->stage = POOL_ARRAY(&timeline->state, 1, Stage);
    if (!stage || !answer_make(&stage->answer, &timeline->state, algorithm->answer, problem->n)) {
        return error_out_of_memory(error);
    }
    stage->beta = problem->beta;
    const Workspace workspace = {problem,           stage,    &timeline->state,
                                 &timeline->tables, progress, error};
    if (algorithm->search) {
        return start_search(timeline, algorithm, &workspace);
    }
    timeline->chain = algorithm->start(&workspace);
    timeline->advance = algorithm->advance;
    timeline->state.sealed = true;
    return timeline->chain != NULL;
}

Timeline *timeline_open(const Algorithm *algorithm, const Problem *problem, bool watched,
                        Interventions interventions, Progress *progress, Error *error)
{
    Timeline *timeline = calloc(1, sizeof *timeline);
    if (!timeline) {
        error_out_of_memory(error);
        return NULL;
    }
    timeline->watched = watched;
    timeline->end = UINT64_MAX;
    const bool ok =
        (!algorithm->accepts || algorithm->accepts(problem, error)) &&
        keep_interventions(timeline, interventions, error) &&
        start(timeline, algorithm, problem, progress, error) &&
        (!watched ||
         checkpoints_start(&timeline->checkpoints, &timeline->state, timeline->stage->planned) ||
         error_out_of_memory(error));
    if (!ok) {
        timeline_close(timeline);
        return NULL;
    }
    return timeline;
}

void timeline_close(Timeline *timeline)
{
    if (timeline) {
        checkpoints_free(&timeline->checkpoints);
        pool_free(&timeline->state);
        pool_free(&timeline->tables);
        free(timeline);
    }
}

const Stage *timeline_stage(const Timeline *timeline)
{
    return timeline->stage;
}

const Move *timeline_move(const Timeline *timeline)
{
    const uint64_t step = timeline->stage->moves;
    return step > 0 && timeline->move_step == step ? &timeline->move : NULL;
}

// Makes the moves of `pace`, but stops short at any step where the timeline has work to do.
static void advance_once(Timeline *timeline, Pace pace)
{
    Stage *stage = timeline->stage;
    const Interventions list = timeline->interventions;
    const Intervention *beta = intervention_at(list, INTERVENE_BETA, stage->moves);
    const Intervention *choice = intervention_at(list, INTERVENE_CHOOSE, stage->moves);
    if (beta) {
        stage->beta = beta->beta;
    }
    pace.forced = choice ? choice->vertex : NO_VERTEX;
    pace.moves =
        lesser(choice ? 1 : pace.moves, intervention_next(list, stage->moves + 1) - stage->moves);
    if (timeline->watched) {
        pace.moves = lesser(pace.moves, checkpoints_due(&timeline->checkpoints) - stage->moves);
    }
    timeline->advance(timeline->chain, &pace);
    if (timeline->watched) {
        checkpoints_offer(&timeline->checkpoints, stage->moves);
    }
    if (stage->status != RUN_GOING) {
        timeline->end = stage->moves;
    }
}

static bool can_advance(const Timeline *timeline, const Progress *progress)
{
    return timeline->stage->status == RUN_GOING && !progress_cancelled(progress);
}

static void advance_to(Timeline *timeline, uint64_t step, Progress *progress)
{
    while (timeline->stage->moves < step && can_advance(timeline, progress)) {
        advance_once(timeline,
                     (Pace){.moves = step - timeline->stage->moves, .progress = progress});
    }
}

// Reaches `step` from the present or from a checkpoint, whichever is closer behind it.
static void travel(Timeline *timeline, uint64_t step, Progress *progress)
{
    Checkpoints *checkpoints = &timeline->checkpoints;
    const uint64_t now = timeline->stage->moves;
    const uint64_t latest = checkpoints_latest(checkpoints, step);
    if (now > step || now < latest) {
        checkpoints_restore_latest(checkpoints, step);
    }
    // Who goes back once will go back again: leave a checkpoint a little way behind.
    const uint64_t lead = 4 * (uint64_t)sqrt((double)(step - latest));
    if (now > step && 2 * lead < step - latest) {
        advance_to(timeline, step - lead, progress);
        if (timeline->stage->status == RUN_GOING) {
            checkpoints_save_near(checkpoints, timeline->stage->moves);
        }
    }
    advance_to(timeline, step, progress);
}

void timeline_seek(Timeline *timeline, uint64_t step, Progress *progress)
{
    const Stage *stage = timeline->stage;
    if (!timeline->watched) {
        advance_to(timeline, step, progress);
        return;
    }
    step = lesser(step, timeline->end);
    if (step == stage->moves && (step == 0 || timeline->move_step == step)) {
        return;
    }
    travel(timeline, step ? step - 1 : 0, progress);
    if (step > 0 && stage->status != RUN_GOING && stage->moves > 0) {
        // The run ended sooner than asked, so its last move is made again to describe it.
        travel(timeline, stage->moves - 1, NULL);
    }
    if (step > 0 && stage->status == RUN_GOING) {
        move_clear(&timeline->move);
        advance_once(timeline, (Pace){.moves = 1, .record = &timeline->move});
        timeline->move_step = stage->moves;
    }
}

void timeline_next_phase(Timeline *timeline, Progress *progress)
{
    const Stage *stage = timeline->stage;
    const uint64_t from = stage->moves;
    if (timeline->watched && can_advance(timeline, progress)) {
        checkpoints_save_near(&timeline->checkpoints, from);
    }
    while (stage->phase_start <= from && can_advance(timeline, progress)) {
        advance_once(timeline,
                     (Pace){.moves = UINT64_MAX, .one_phase = true, .progress = progress});
    }
    const bool cut_short = stage->moves > from && stage->phase_start <= from;
    timeline_seek(timeline, stage->moves + cut_short, cut_short ? progress : NULL);
}

bool timeline_intervene(Timeline *timeline, Interventions interventions, Error *error)
{
    const uint64_t changed = intervention_difference(timeline->interventions, interventions);
    if (!keep_interventions(timeline, interventions, error)) {
        return false;
    }
    if (changed < timeline->end) {
        timeline->end = UINT64_MAX;
        timeline->move_step = timeline->move_step <= changed ? timeline->move_step : 0;
        checkpoints_forget_after(&timeline->checkpoints, changed);
        if (timeline->stage->moves > changed) {
            timeline_seek(timeline, changed, NULL);
        }
    }
    return true;
}
