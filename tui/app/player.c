#include "tui/app/player.h"

#include "tui/app/app.h"
#include "tui/app/state.h"

static const double frame_seconds = 1.0 / 40, slowest = 0.5, fastest = 1e9;
static const double whole_run_seconds = 20; // at the speed that suits it

static void send(App *app, const Seek *seek)
{
    settings_unset(&app->settings, OPTION_DEFECT);
    settings_unset(&app->settings, OPTION_ASK);
    worker_seek(app->worker, seek);
    app_begin_work(app, WORKER_SEEKING);
}

void player_seek(App *app, Seek seek)
{
    app->player.playing = false;
    send(app, &seek);
}

bool player_is_playing(const App *app)
{
    return app->player.playing;
}

bool player_is_asking(const App *app)
{
    return app->settings.ask && app->moment && app_snapshot(app)->move.kind != MOVE_OTHER;
}

// The next move, as a question. Only the Algorithm view can show it so.
static void ask(App *app)
{
    Settings *settings = &app->settings;
    if (app->moment->at_end) {
        app_say(app, ROLE_WARNING, "The run has ended. Home goes back to its start.");
        return;
    }
    player_seek(app, (Seek){SEEKING_BY, .distance = 1});
    settings->ask = settings->given[OPTION_ASK] = true;
    if (settings->view != VIEW_ALGORITHM) {
        settings->view = VIEW_ALGORITHM;
        settings->given[OPTION_VIEW] = true;
        settings_unset(settings, OPTION_PANE);
    }
}

// The argument counts further presses of the same key.
void player_step(App *app, Action action, uint64_t argument)
{
    if (player_is_asking(app) && (action == ACTION_FORWARD || action == ACTION_ASK)) {
        settings_unset(&app->settings, OPTION_ASK);
        if (argument-- == 0) {
            return;
        }
    } else if (action == ACTION_ASK) {
        ask(app);
        return;
    }
    const bool phase = action == ACTION_PHASE_FORWARD || action == ACTION_PHASE_BACK;
    const int64_t direction = action == ACTION_BACK || action == ACTION_PHASE_BACK ? -1 : 1;
    player_seek(app, (Seek){phase ? SEEKING_PHASES : SEEKING_BY,
                            .distance = direction * (1 + (int64_t)argument)});
}

void player_jump(App *app, Action action, uint64_t argument)
{
    Seek seek = {SEEKING_TO, .step = action == ACTION_SEEK ? argument : 0};
    if (action == ACTION_END) {
        seek.step = RUN_END;
        seek.stop = app->player.stop;
    }
    player_seek(app, seek);
}

void player_play(App *app, uint64_t until)
{
    Player *player = &app->player;
    const bool again = app->moment->at_end && app->work == WORKER_IDLE;
    if (again) {
        player_jump(app, ACTION_START, 0);
    }
    player->playing = true;
    player->until = until;
    player->due = progress_clock() + (again ? fmin(0.5, 1 / player_speed(app)) : 0);
}

void player_toggle(App *app, Action action, uint64_t argument)
{
    (void)action, (void)argument;
    if (app->player.playing) {
        app->player.playing = false;
    } else {
        player_play(app, RUN_END);
    }
}

// The next of 1, 2, 5, 10, 20 and so on.
static double next_speed(double speed, int direction)
{
    static const double mantissas[] = {1, 2, 5};
    const long rung = lround(3 * log10(fmin(fastest, fmax(slowest, speed)))) + direction + 6;
    const long decade = rung / 3 - 2;
    return fmin(fastest, fmax(slowest, mantissas[rung % 3] * pow(10, (double)decade)));
}

double player_speed(const App *app)
{
    if (app->player.speed > 0) {
        return fmin(app->player.speed, fastest);
    }
    const Stage *stage = app_stage(app);
    const double moves = (double)(stage->planned ? stage->planned : stage->answer.n);
    return next_speed(fmax(2, moves / whole_run_seconds * 1.5), 0);
}

void player_change_speed(App *app, Action action, uint64_t argument)
{
    (void)argument;
    Player *player = &app->player;
    player->speed = next_speed(player_speed(app), action == ACTION_FASTER ? 1 : -1);
    player->due = fmin(player->due, progress_clock() + 1 / player->speed);
    app_say(app, ROLE_TEXT, "Speed: %.10g move%s a second.", player->speed,
            player->speed == 1 ? "" : "s");
}

double player_tick(App *app)
{
    Player *player = &app->player;
    if (!player->playing || app->work != WORKER_IDLE || app->backlog.count > 0) {
        return INFINITY;
    }
    const uint64_t step = app_stage(app)->moves;
    if (app->moment->at_end || step >= player->until) {
        player->playing = false;
        app->dirty = true;
        return INFINITY;
    }
    const double now = progress_clock();
    if (now < player->due) {
        return player->due - now;
    }
    // Frames that there was no time for are skipped, and their moves made all the same.
    const double speed = player_speed(app);
    const double moves = fmax(1, round((frame_seconds + fmin(now - player->due, 0.25)) * speed));
    player->due = now + fmax(frame_seconds, 1 / speed);
    const uint64_t left = player->until - step;
    send(app, &(Seek){SEEKING_PLAY, .distance = (int64_t)fmin(moves, (double)left),
                      .stop = player->stop});
    return 0;
}

static void describe_break(const Breakpoint *stop, char *text, size_t size)
{
    text_format(text, size, "%s%s",
                stop->kind == BREAK_WRONG   ? "a wrong move"
                : stop->kind == BREAK_PHASE ? "the end of a phase"
                                            : "a move of ",
                stop->vertex);
}

void player_set_break(App *app, BreakKind kind, const char *vertex)
{
    const Instance *instance = app_snapshot(app)->instance;
    if (kind == BREAK_WRONG && !instance_truth(instance)) {
        app_say(app, ROLE_BAD, "no move is known to be wrong without a truth");
        return;
    }
    if (kind == BREAK_VERTEX && names_find(&instance->names, vertex) == NO_VERTEX) {
        app_say(app, ROLE_BAD, "there is no vertex '%s'", vertex);
        return;
    }
    Breakpoint *stop = &app->player.stop;
    stop->kind = kind;
    TEXT_FORMAT(stop->vertex, "%s", kind == BREAK_VERTEX ? vertex : "");
    char where[2 * NAME_BYTES];
    describe_break(stop, where, sizeof where);
    app_say(app, ROLE_TEXT, "Space and End will stop at %s.",
            kind == BREAK_OFF ? "the end" : where);
}

void player_report_break(App *app)
{
    char where[2 * NAME_BYTES];
    describe_break(&app->player.stop, where, sizeof where);
    app->player.playing = false;
    app_say(app, ROLE_WARNING, "Stopped at %s. Space goes on; :break off lifts the stop.", where);
}
