#include "tui/worker/seek.h"

#include "study/explain/wrong_moves.h"

static const double stride_seconds = 0.01, frame_seconds = 0.025, show_seconds = 0.1;

static uint64_t step_of(const Run *run)
{
    return run_stage(run)->moves;
}

static bool stops_here(const Run *run, BreakKind kind, Vertex vertex)
{
    const Stage *stage = run_stage(run);
    const Move *move = run_move(run);
    switch (kind) {
    case BREAK_WRONG:
        return diagnosis_judge_move(run_instance(run), stage, move).wrong;
    case BREAK_PHASE:
        return stage->phase_start == stage->moves;
    case BREAK_VERTEX:
        return move && vertex != NO_VERTEX && move->subject == vertex;
    default:
        return false;
    }
}

// Strides grow until each takes a while. With a breakpoint every move must be looked at.
static WorkerOutcome go_to(const Seeker *seeker, uint64_t target, const Seek *seek)
{
    Run *run = seeker->run;
    if (target < step_of(run)) {
        run_seek(run, target, seeker->progress);
        return WORK_QUIET;
    }
    const Vertex vertex = names_find(&run_instance(run)->names, seek->stop.vertex);
    const double start = progress_clock();
    double next_show = start + show_seconds;
    uint64_t stride = 1;
    for (double now = start; step_of(run) < target && !progress_cancelled(seeker->progress);) {
        const uint64_t from = step_of(run);
        run_seek(run, target - from > stride ? from + stride : target, seeker->progress);
        if (step_of(run) == from) {
            break;
        }
        if (stops_here(run, seek->stop.kind, vertex)) {
            return WORK_BREAK;
        }
        const double before = now;
        now = progress_clock();
        stride *= seek->stop.kind == BREAK_OFF && now - before < stride_seconds ? 2 : 1;
        if (seek->kind == SEEKING_PLAY && now - start > frame_seconds) {
            break;
        }
        if (now > next_show) {
            seeker->show(seeker->context);
            // Showing a large instance is slow, and may take only a small share of the time.
            next_show = now + fmax(show_seconds, 8 * (progress_clock() - now));
        }
    }
    return WORK_QUIET;
}

static void go_phases(const Seeker *seeker, int64_t distance)
{
    for (int64_t left = distance; left != 0; left += distance < 0 ? 1 : -1) {
        const uint64_t from = step_of(seeker->run);
        (distance < 0 ? run_previous_phase : run_next_phase)(seeker->run, seeker->progress);
        if (step_of(seeker->run) == from || progress_cancelled(seeker->progress)) {
            break;
        }
    }
}

WorkerOutcome seek_make(const Seeker *seeker, const Seek *seek)
{
    const uint64_t step = step_of(seeker->run);
    const int64_t distance = seek->distance;
    switch (seek->kind) {
    case SEEKING_TO:
        return go_to(seeker, seek->step, seek);
    case SEEKING_PHASES:
        go_phases(seeker, distance);
        return WORK_QUIET;
    case SEEKING_WRONG:
        return diagnosis_seek_wrong(seeker->run, distance < 0 ? -1 : 1, seeker->progress) ||
                       progress_cancelled(seeker->progress)
                   ? WORK_QUIET
                   : WORK_NO_WRONG;
    default:
        return go_to(seeker,
                     distance < 0 && (uint64_t)-distance > step ? 0 : step + (uint64_t)distance,
                     seek);
    }
}
