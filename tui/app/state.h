// Everything that the visualiser remembers. Views never include this: they see tui/views/view.h.
#pragma once

#include "study/script/demo_catalogue.h"
#include "tui/app/types.h"
#include "tui/term/printer.h"
#include "tui/term/probe.h"
#include "tui/term/tty.h"
#include "tui/worker/jobs.h"

enum { FRAME_PICTURES = 16, BACKLOG_ITEMS = 256 };

// A page or menu that has the keys before the view does.
typedef struct Overlay {
    int dock; // its width beside the view, or 0 to lie over it
    Hint hints[VIEW_HINTS];
    void (*open)(App *app);
    void (*draw)(App *app, Rect area);

    // Returns whether it took the action. One that lies over the view closes if it did not.
    bool (*act)(App *app, Action action, uint64_t argument);
} Overlay;

enum { PIXEL_TILES = 96 };

// A rectangle of one picture that nothing covers. The terminal is sent it as an image of its own.
typedef struct Tile {
    Rect rect;
    size_t picture;
    uint32_t checksum; // of its pixels
    uint32_t number;   // kitty's id, or a sixel's turn from 1; 0 if it is not on the screen
} Tile;

typedef struct PixelTiles {
    Graphics graphics;
    size_t count;
    Tile at[PIXEL_TILES];
} PixelTiles;

typedef struct Pixels {
    Graphics graphics; // of the frame being composed
    PixelTiles shown;
    uint32_t sent;
    uint32_t *memory; // for a picture and a tile of it; kept, as fresh pages are slow
    size_t capacity;
} Pixels;

// A picture in the latest frame, kept for the mouse.
typedef struct Picture {
    Rect rect;
    size_t pane;
    Scene scene;
} Picture;

typedef struct DemoPlayer {
    DemoCatalogue catalogue; // read when the gallery first opens
    const Demo *demo;        // NULL outside a demo
    size_t slide;
    Settings settings; // as the slide leaves them
    bool arriving;     // its commands are still in the backlog
} DemoPlayer;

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

typedef struct Prompt {
    PromptKind kind;
    char text[LINE_BYTES];
    size_t caret;
    bool pasted_break; // the latest byte of a paste ended a line
    char offers[LINE_BYTES];
    char sought[LINE_BYTES];
    void (*on_yes)(App *app);
    size_t earlier_count, recalled;
    char earlier[32][LINE_BYTES]; // the latest first
} Prompt;

typedef enum DragKind { DRAG_NONE, DRAG_PAN, DRAG_SELECT, DRAG_SEEK } DragKind;

typedef struct Drag {
    DragKind kind;
    int x, y;
    Window window;
    double rows_per_cell, columns_per_cell;
} Drag;

// While a view is drawn for a page: that page, and the box of the canvas's first cell on it.
typedef struct Printing {
    Scene *page;
    Box cell;
} Printing;

typedef struct QueuedFile QueuedFile;

typedef struct Saving {
    QueuedFile *queue; // the first is being written
    Names agreed;      // the files that may be replaced without asking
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
    Printing printing;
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
    char *command_line; // the latest that `y` showed, printed on leaving so that it can be copied

    bool offscreen; // there is no terminal, and pages are written
    bool started;   // the first opening is over
    bool quitting;
    int signal;    // that ended it, or 0
    Error failure; // that ended it, or empty
};
