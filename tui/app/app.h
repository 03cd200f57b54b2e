// The visualiser's state, and the calls between its parts. Views see only tui/views/view.h.
#pragma once

#include "tui/app/pixels.h"
#include "tui/demo_player.h"
#include "tui/term/printer.h"
#include "tui/term/tty.h"
#include "tui/worker/jobs.h"
#include "tui/worker/worker.h"

enum { VIEW_COUNT = VIEW_PHASE + 1, FRAME_PICTURES = 16, BACKLOG_ITEMS = 256, LINE_BYTES = 1024 };

// A page or menu that has the keys before the view does.
typedef struct Overlay {
    int dock; // its width beside the view, or 0 to lie over it
    Hint hints[VIEW_HINTS];
    void (*open)(App *app);
    void (*draw)(App *app, Rect area);

    // Returns whether it took the action. One that lies over the view closes if it did not.
    bool (*act)(App *app, Action action, uint64_t argument);
} Overlay;

extern const Overlay overlay_help, overlay_algorithms, overlay_parameters, overlay_notes,
    overlay_command_line, overlay_gallery;

// A picture in the latest frame, kept for the mouse.
typedef struct Picture {
    Rect rect;
    size_t pane;
    Scene scene;
} Picture;

typedef struct Player {
    bool playing;
    double speed; // moves a second, or 0 to suit the run
    double due;   // when the next move is
    uint64_t until;
    Breakpoint stop;
} Player;

// What was asked for while it could not yet be done: an action, or a `:` command.
typedef struct Request {
    Action action;
    uint64_t argument;
    char *line;
} Request;

typedef struct Backlog {
    size_t count;
    Request at[BACKLOG_ITEMS];
} Backlog;

typedef struct Revision Revision;

typedef struct History {
    Revision *past, *future;
    Revision *proposed;   // what an edit replaced, until the run has taken the edit
    Action undoing;       // the undo or redo that is under way
    uint64_t saved;       // revise_edits_hash() when the answer was last written
    uint64_t left_behind; // the same, of unsaved edits that went with an earlier run
} History;

typedef enum PromptKind { PROMPT_NONE, PROMPT_COMMAND, PROMPT_FIND, PROMPT_QUESTION } PromptKind;

typedef struct Prompt {
    PromptKind kind;
    char text[LINE_BYTES];
    size_t caret;
    char offers[LINE_BYTES];
    char sought[LINE_BYTES];
    void (*on_yes)(App *app);
    size_t earlier_count, recalled;
    char earlier[32][LINE_BYTES]; // the latest first
} Prompt;

typedef enum DragKind { DRAG_NONE, DRAG_PAN, DRAG_SEEK } DragKind;

typedef struct Drag {
    DragKind kind;
    int x, y;
    Window window;
    double rows_per_cell, columns_per_cell;
} Drag;

// Files that the user asks for by name.
typedef struct Saving {
    Names agreed; // those that may be replaced without asking
    char path[PATH_BYTES];
    char line[PATH_BYTES]; // the command that waits for an answer
} Saving;

struct App {
    Pool pool;
    Settings settings; // as wanted: the run may not have caught up
    Moment *moment;    // NULL until something has opened
    Worker *worker;
    WorkerState work;
    double work_started;
    Jobs jobs;
    const JobKind *awaited; // the backlog waits for this job

    Canvas canvas;
    Printer printer;
    Pixels pixels;
    bool dirty;
    Picture pictures[FRAME_PICTURES];
    size_t picture_count, pane_drawn;

    Rect body;
    ViewKind entered;
    void *view_states[VIEW_COUNT];
    const Overlay *overlay;
    size_t overlay_row; // its selection, or how far it has scrolled
    Prompt prompt;
    char message[LINE_BYTES];
    Role message_role;
    DemoPlayer demo_player;

    Player player;
    Backlog backlog;
    History history;
    Drag drag;
    Saving saving;
    char *parting_line; // the latest that `y` showed, printed on leaving so that it can be copied

    bool started; // the first opening is over
    bool quitting;
    int signal;    // that ended it, or 0
    Error failure; // that ended it, or empty
};

typedef void ActionFunction(App *app, Action action, uint64_t argument);

// app.c
const Stage *app_stage(const App *app);
// Whether the worker or any job is at work.
bool app_is_working(const App *app);
// Whether there is a truth, and it is not hidden.
bool app_shows_truth(const App *app);
void app_take_report(App *app);
void app_begin_work(App *app, WorkerState work);

// The settings that reproduce the screen, with its step.
void app_saved_state(const App *app, Settings *settings);

// backlog.c: each request is carried out now if it can be, and otherwise in its turn.
typedef enum Need {
    NEED_NOTHING,  // it jumps the queue
    NEED_SNAPSHOT, // the same, once there is one
    NEED_TURN,     // only that earlier requests are done
    NEED_RUN,      // and that no run is being opened
    NEED_REST,     // and that the run has arrived
} Need;

void backlog_act(App *app, Action action, uint64_t argument);
void backlog_submit(App *app, const char *line);
void backlog_work(App *app);
void backlog_clear(App *app);
bool backlog_will_write(const App *app);

// Asks again for an action, or a line if there is one, once this job has ended.
void backlog_retry_after(App *app, const JobKind *kind, Action action, const char *line);

// actions.c
Need action_need(Action action);
void action_perform(App *app, Action action, uint64_t argument);

// orders.c: the `:` commands
Need instruction_need(const Instruction *instruction);

// Where the run goes once a command has made the settings `next`: as app_open() takes it.
uint64_t instruction_step_after(const Instruction *instruction, const Settings *next);
void instruction_perform(App *app, const Instruction *instruction, const char *line);

// input.c
void input_handle(App *app, const Event *event);

// views.c
const View *views_at(ViewKind kind);
const View *views_current(App *app); // NULL without a snapshot
void *views_state(const App *app);
ActionFunction views_switch, views_enlarge;

// frame.c, status.c and picture.c
void frame_compose(App *app);
void status_draw(App *app, Rect line);
void status_draw_bottom(App *app, Rect line, Rect above);

// On `line` if the text and its ending fit there, and otherwise along the bottom of `above`.
void status_draw_notice(App *app, Rect line, Rect above, Style style, const char *text,
                        const char *ending);
bool status_shows_work(App *app);
void pictures_clear(App *app);

// player.c
void player_travel(App *app, Seek seek);
void player_play(App *app, uint64_t until);
void player_set_break(App *app, BreakKind kind, const char *vertex);
void player_report_break(App *app);
double player_speed(const App *app);
double player_tick(App *app); // returns the seconds until the next
ActionFunction player_step, player_jump, player_toggle, player_change_speed;

// navigate.c
bool navigate_cursor(const App *app, size_t *row, size_t *column);
void navigate_shift_cursor(App *app, int down, int across);
void navigate_put_cursor(App *app, size_t row, size_t column);
void navigate_show(App *app, double row, double column, size_t side);
void navigate_zoom(App *app, bool in, size_t row, size_t column);
void navigate_find(App *app, const char *name);
ActionFunction navigate_move_cursor, navigate_pan, navigate_zoom_key;

// findings.c
void findings_mark(App *app, Subject *subject);
bool findings_describe(App *app, char *text, size_t size);
// If the diagnosis is not ready, asks for the action or line again once it is, and returns true.
bool findings_await(App *app, Action action, const char *line);
ActionFunction findings_walk;

// history.c
void history_record(App *app, const Settings *next);
void history_settle(App *app, bool accepted);
bool history_unsaved(const App *app);
bool history_would_lose(const App *app); // those, or edits to an earlier run
ActionFunction history_travel;

// fixes.c
uint64_t hand_edits_step_after(const Change *change);
// Takes back a choice that the algorithm could not make, and says so.
void hand_edits_check_choice(App *app);
void hand_edits_set_beta(App *app, double beta);
ActionFunction hand_edits_at_cursor, hand_edits_choose, hand_edits_nudge_beta;

// overlay_parameters.c: the value one press away.
double parameters_nudge(OptionId id, double value, int direction);

// saving.c. `line` is run again if the user must first agree to replace the file.
void saving_export(App *app, const char *path, const char *figure, const char *line);
void saving_write(App *app, const char *path, const char *line);
void saving_report(App *app);

// overlay.c
void overlay_show(App *app, const Overlay *overlay); // or closes it, if it is the one shown

// Pastes as many of the first `rows` rows of `page` as `area` holds, from where it has scrolled to.
void overlay_paste_page(App *app, Rect area, const Canvas *page, int rows);
// A dialog that scrolls over the first `rows` rows of `page`, and the keys that scroll it.
void overlay_show_page(App *app, Rect area, const Canvas *page, int rows, const char *title);
bool overlay_scroll(App *app, Action action, Action opener);

// The keys and clicks that choose among a menu's rows. Each returns whether it took the action.
bool overlay_select(App *app, Action action, uint64_t argument, size_t count);

// prompt.c
void prompt_open(App *app, PromptKind kind, const char *text);
void prompt_ask(App *app, void (*on_yes)(App *app), const char *format, ...) PRINTF_LIKE(3, 4);
void prompt_key(App *app, const char *key);
void prompt_draw(App *app, Rect line, Rect above);
