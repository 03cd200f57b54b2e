#include "tui/frame/status.h"

#include <inttypes.h>
#include <string.h>

#include "tui/app/history.h"
#include "tui/app/player.h"
#include "tui/app/prompt.h"
#include "tui/app/state.h"
#include "tui/views/views.h"

enum { SHORTEST_BAR = 6 };

// A measure at the right of the line, if the bar can spare the room.
static void draw_measure(Canvas *canvas, Rect *line, const char *label, Style style,
                         const char *format, ...) PRINTF_LIKE(5, 6);
static void draw_measure(Canvas *canvas, Rect *line, const char *label, Style style,
                         const char *format, ...)
{
    FORMAT_INTO(value, format);
    if (canvas_text_width(label) + canvas_text_width(value) + 3 + SHORTEST_BAR <= line->width) {
        canvas_span_right(canvas, line, style, "%s", value);
        canvas_span_right(canvas, line, PLAIN(ROLE_MUTED), "  %s%s", label, *label ? " " : "");
    }
}

static void draw_errors(App *app, Rect *line)
{
    const Snapshot *snapshot = app_snapshot(app);
    const Difference *difference = &snapshot->difference;
    const AnswerKind kind = snapshot->stage.answer.kind;
    const RunStatus status = snapshot->stage.status;
    const Role none = status == RUN_DONE ? ROLE_GOOD : ROLE_TEXT;
    if (status == RUN_STOPPED && kind == ANSWER_ORDER) {
        const Answer *answer = &snapshot->stage.answer;
        const size_t links = answer_reach(answer, 0, answer->n - 1);
        draw_measure(&app->canvas, line, "placed", BOLD(ROLE_BAD), "%zu of %zu",
                     links + (links > 0), answer->n);
    }
    if (!instance_truth(snapshot->instance) || (status == RUN_STOPPED && difference->missed == 0)) {
        return;
    }
    if (app->settings.hide_truth) {
        draw_measure(&app->canvas, line, "truth", PLAIN(ROLE_TEXT), "hidden");
        return;
    }
    if (kind == ANSWER_EDGES) {
        draw_measure(&app->canvas, line, "spurious",
                     BOLD(difference->spurious ? ROLE_SPURIOUS : none), "%zu",
                     difference->spurious);
    }
    draw_measure(&app->canvas, line, kind == ANSWER_LABELS ? "misplaced" : "missed",
                 BOLD(difference->missed ? ROLE_MISSED : none), "%zu", difference->missed);
}

static void draw_measures(App *app, Rect *line)
{
    Canvas *canvas = &app->canvas;
    const Snapshot *snapshot = app_snapshot(app);
    if (isfinite(snapshot->score)) {
        draw_measure(canvas, line, "score", BOLD(ROLE_TEXT),
                     fabs(snapshot->score) < 1e7 ? "%.1f" : "%.6g", snapshot->score);
    }
    draw_errors(app, line);
    if (snapshot->algorithm->takes_beta) {
        draw_measure(canvas, line, "beta", BOLD(ROLE_TEXT), "%.3g", snapshot->stage.beta);
    }
    if (history_unsaved(app)) {
        draw_measure(canvas, line, "", BOLD(ROLE_WARNING), "edited");
    }
    if (app->player.stop.kind != BREAK_OFF) {
        draw_measure(canvas, line, "", BOLD(ROLE_WARNING), "break");
    }
    if (app->player.playing) {
        draw_measure(canvas, line, "", PLAIN(ROLE_MUTED), "%.10g/s", player_speed(app));
    }
}

static void draw_timeline(App *app, Rect bar, uint64_t length, Role role)
{
    const double share = length ? (double)app_stage(app)->moves / (double)length : 0;
    if (bar.width < 3) {
        return;
    }
    widget_bar(&app->canvas, bar, share, (Ink)role);
    const Rect knob = {bar.x + (int)lround(share * (bar.width - 1)), bar.y, 1, bar.height};
    canvas_repeat(&app->canvas, knob, BOLD(role), U'●');
    for (int i = 0; length && i < bar.width; i++) {
        canvas_hotspot(&app->canvas, (Rect){bar.x + i, bar.y, 1, bar.height}, ACTION_SEEK,
                       (uint64_t)round((double)length * i / (bar.width - 1)));
    }
}

void status_draw(App *app, Rect line)
{
    Canvas *canvas = &app->canvas;
    canvas_fill(canvas, line, ROLE_SURFACE);
    if (line.width < 20 || !app->moment) {
        line = rect_inset(line, line.width < 20 ? 0 : 1, 0);
        canvas_span(canvas, &line, BOLD(ROLE_TITLE), "step %" PRIu64,
                    app->moment ? app_stage(app)->moves : 0);
        return;
    }
    line = rect_inset(line, line.width >= 150 ? 2 : 1, 0);
    const Stage *stage = app_stage(app);
    const bool asking = player_is_asking(app), ended = app->moment->at_end && !asking;
    const Role role = !ended ? ROLE_ACCENT : stage->status == RUN_STOPPED ? ROLE_BAD : ROLE_GOOD;
    const uint64_t length = ended || stage->planned < stage->moves ? stage->moves : stage->planned;
    const bool known = ended || stage->planned >= stage->moves + !asking;

    canvas_hotspot(canvas, (Rect){line.x, line.y, 2, line.height}, ACTION_PLAY, 0);
    canvas_span(canvas, &line, BOLD(role), "%s ", app->player.playing ? "▶" : ended ? "■" : "‖");
    const int start = line.x;
    canvas_span(canvas, &line, BOLD(ROLE_TITLE), "step %" PRIu64, stage->moves);
    if (ended) {
        canvas_span(canvas, &line, BOLD(role), stage->status == RUN_STOPPED ? " stopped" : " done");
    } else if (known) {
        canvas_span(canvas, &line, PLAIN(ROLE_MUTED), " of %" PRIu64, length);
    }
    // The bar keeps its place as the step gains digits.
    const int digits = snprintf(NULL, 0, "%" PRIu64, length);
    rect_cut_left(&line, int_max(1, start + 10 + digits + int_max(digits, 4) - line.x));
    if (!asking) {
        draw_measures(app, &line);
    }
    draw_timeline(app, line, known ? length : 0, role);
}

static void draw_work(App *app, Rect *line, const Progress *progress, bool measured)
{
    static const char *const spinner[] = {"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"};
    Canvas *canvas = &app->canvas;
    const char *label = progress->label;
    const size_t turn = (size_t)(progress_clock() * 10) % COUNT_OF(spinner);
    canvas_span(canvas, line, BOLD(ROLE_ACCENT), "%s ", canvas->style.ascii ? "*" : spinner[turn]);
    if (progress_cancelled(progress)) {
        canvas_span(canvas, line, PLAIN(ROLE_TEXT), "stopping%s",
                    app->work == WORKER_OPENING ? "; Esc again gives up its answer " : "");
        return;
    }
    canvas_span(canvas, line, PLAIN(ROLE_TEXT), "%s ",
                !measured ? "running"
                : label   ? label
                          : "working");
    if (measured && progress->fraction > 0) {
        widget_bar(canvas, rect_cut_left(line, 12), progress->fraction, ROLE_ACCENT);
        canvas_span(canvas, line, PLAIN(ROLE_TEXT), " %3.0f%% ", 100.0 * progress->fraction);
    }
    canvas_span(canvas, line, BOLD(ROLE_ACCENT), " Esc");
    canvas_span(canvas, line, PLAIN(ROLE_MUTED), " cancels   ");
}

static bool draw_any_work(App *app, Rect *line)
{
    Job *job = jobs_working(&app->jobs);
    if (app_shows_work(app)) {
        draw_work(app, line, worker_progress(app->worker), app->work == WORKER_OPENING);
    } else if (job && app_noticed_since(job_started(job))) {
        draw_work(app, line, job_progress(job), true);
    } else {
        return false;
    }
    return true;
}

static int hint_width(const char *key, const char *label)
{
    return canvas_text_width(key) + canvas_text_width(label) + 3;
}

static void draw_hint(Canvas *canvas, Rect *line, const char *key, Hint hint)
{
    if (hint_width(key, hint.label) <= line->width) {
        Rect room = rect_cut_left(line, hint_width(key, hint.label));
        canvas_hotspot(canvas, room, hint.action, 0);
        canvas_span(canvas, &room, BOLD(ROLE_ACCENT), "%s", key);
        canvas_span(canvas, &room, PLAIN(ROLE_MUTED), " %s", hint.label);
        rect_cut_left(line, canvas->width >= 150);
    }
}

static void draw_hints(Canvas *canvas, Rect *line, const Hint *hints, size_t count)
{
    for (const Hint *hint = hints; hint < hints + count && hint->label; hint++) {
        char key[WORD_BYTES];
        keys_first(hint->action, key, sizeof key);
        const char *pair = hint->action == ACTION_FORWARD       ? "← →"
                           : hint->action == ACTION_ONE_FORWARD ? "< >"
                           : hint->action == ACTION_DOWN        ? "↑ ↓"
                                                                : key;
        draw_hint(canvas, line, pair, *hint);
    }
}

static void draw_offers(App *app, Rect line)
{
    const Hint run[] = {{app->demo_player.demo ? ACTION_ONE_FORWARD : ACTION_FORWARD, "step"},
                        {ACTION_PLAY, app->player.playing ? "pause" : "play"}};
    static const Hint general[] = {
        {ACTION_GALLERY, "demos"},       {ACTION_PARAMETERS, "parameters"},
        {ACTION_EXPORT, "export"},       {ACTION_ALGORITHM, "algorithm"},
        {ACTION_NEXT_SEED, "next seed"}, {ACTION_NEXT_WRONG, "mistakes"},
        {ACTION_ZOOM_IN, "zoom"},        {ACTION_ENLARGE, "enlarge"},
        {ACTION_PRESENT, "present"},     {ACTION_TRUTH, "truth"},
        {ACTION_COMMAND, "command"},
    };
    Canvas *canvas = &app->canvas;
    if (app->overlay) {
        draw_hints(canvas, &line, app->overlay->hints, COUNT_OF(app->overlay->hints));
        return;
    }
    const View *view = views_current(app);
    draw_hints(canvas, &line, &(Hint){ACTION_FORWARD, "captions"}, app->demo_player.demo != NULL);
    const bool runs_first = view && (!view->hints[0].label || view->lead);
    draw_hints(canvas, &line, run, runs_first ? COUNT_OF(run) : 0);
    draw_hints(canvas, &line, view ? view->hints : NULL, view ? VIEW_HINTS : 0);
    draw_hints(canvas, &line, run, view && !runs_first ? COUNT_OF(run) : 0);
    draw_hints(canvas, &line, general, COUNT_OF(general));
}

void status_draw_bottom(App *app, Rect line, Rect above)
{
    static const Hint always[] = {{ACTION_HELP, "help"}, {ACTION_QUIT, "quit"}};
    Canvas *canvas = &app->canvas;
    if (app->prompt.kind != PROMPT_NONE) {
        prompt_draw(app, line, above);
        return;
    }
    char readout[LINE_BYTES] = "";
    if (app->moment && !app->overlay) {
        const Subject subject = app_subject(app);
        figure_readout(&subject, readout, sizeof readout);
    }
    const char *words = *app->message ? app->message : readout;
    const Style style = PLAIN(*app->message ? app->message_role : ROLE_TEXT);
    const int always_width = canvas->width >= 150 ? 17 : 16;
    if (canvas_text_width(words) + always_width <= line.width && line.width >= 40) {
        Rect corner = rect_cut_right(&line, always_width - 2);
        corner.width += 2;
        draw_hints(canvas, &corner, always, COUNT_OF(always));
    }
    const bool working = draw_any_work(app, &line);
    if (*app->message) {
        widget_message(canvas, line, above, style, words, "");
    } else if (*readout) {
        canvas_span(canvas, &line, style, "%s", readout);
    } else if (!working || line.width > 60) {
        draw_offers(app, line);
    }
}
