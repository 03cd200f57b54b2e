#include "tui/journey.h"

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
static Outcome go_to(const Traveller *traveller, uint64_t target, const Journey *journey)
{
    Run *run = traveller->run;
    if (target < step_of(run)) {
        run_seek(run, target, traveller->progress);
        return OUTCOME_QUIET;
    }
    const Vertex vertex = names_find(&run_instance(run)->names, journey->stop.vertex);
    const double start = progress_clock();
    double next_show = start + show_seconds;
    uint64_t stride = 1;
    for (double now = start; step_of(run) < target && !progress_cancelled(traveller->progress);) {
        const uint64_t from = step_of(run);
        run_seek(run, target - from > stride ? from + stride : target, traveller->progress);
        if (step_of(run) == from) {
            break;
        }
        if (stops_here(run, journey->stop.kind, vertex)) {
            return OUTCOME_BREAK;
        }
        const double before = now;
        now = progress_clock();
        stride *= journey->stop.kind == BREAK_OFF && now - before < stride_seconds ? 2 : 1;
        if (journey->kind == JOURNEY_PLAY && now - start > frame_seconds) {
            break;
        }
        if (now > next_show) {
            traveller->show(traveller->context);
            // Showing a large instance is slow, and may take only a small share of the time.
            next_show = now + fmax(show_seconds, 8 * (progress_clock() - now));
        }
    }
    return OUTCOME_QUIET;
}

static void go_phases(const Traveller *traveller, int64_t distance)
{
    for (int64_t left = distance; left != 0; left += distance < 0 ? 1 : -1) {
        const uint64_t from = step_of(traveller->run);
        (distance < 0 ? run_previous_phase : run_next_phase)(traveller->run, traveller->progress);
        if (step_of(traveller->run) == from || progress_cancelled(traveller->progress)) {
            break;
        }
    }
}

Outcome journey_make(const Traveller *traveller, const Journey *journey)
{
    const uint64_t step = step_of(traveller->run);
    const int64_t distance = journey->distance;
    switch (journey->kind) {
    case JOURNEY_TO:
        return go_to(traveller, journey->step, journey);
    case JOURNEY_PHASES:
        go_phases(traveller, distance);
        return OUTCOME_QUIET;
    case JOURNEY_WRONG:
        return diagnosis_seek_wrong(traveller->run, distance < 0 ? -1 : 1, traveller->progress) ||
                       progress_cancelled(traveller->progress)
                   ? OUTCOME_QUIET
                   : OUTCOME_NO_WRONG;
    default:
        return go_to(traveller,
                     distance < 0 && (uint64_t)-distance > step ? 0 : step + (uint64_t)distance,
                     journey);
    }
}
