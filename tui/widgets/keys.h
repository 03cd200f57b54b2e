// The one table of keys. It feeds the actions, the help page and the manual, and needs no terminal.
#pragma once

#include "study/options/settings.h"

typedef enum Action {
    ACTION_NONE,
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_ONE_FORWARD, // the same two, even in a demo
    ACTION_ONE_BACK,
    ACTION_ASK,
    ACTION_PHASE_FORWARD,
    ACTION_PHASE_BACK,
    ACTION_PLAY,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_START,
    ACTION_END,
    ACTION_NEXT_WRONG,
    ACTION_PREVIOUS_WRONG,

    // From here to ACTION_THEME, they change only how the run is looked at.
    ACTION_NEXT_VIEW,
    ACTION_PREVIOUS_VIEW,
    ACTION_VIEW, // its argument is the ViewKind
    ACTION_ENLARGE,
    ACTION_LEFT,
    ACTION_DOWN,
    ACTION_UP,
    ACTION_RIGHT,
    ACTION_PAN_LEFT,
    ACTION_PAN_DOWN,
    ACTION_PAN_UP,
    ACTION_PAN_RIGHT,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_ZOOM_RESET,
    ACTION_FIND,
    ACTION_TRUTH,
    ACTION_PRESENT,
    ACTION_SCALE,
    ACTION_THEME,

    ACTION_ALGORITHM,
    ACTION_PARAMETERS,
    ACTION_NEXT_SEED,
    ACTION_PREVIOUS_SEED,
    ACTION_HOTTER,
    ACTION_COLDER,
    ACTION_NOTES,
    ACTION_GALLERY,

    ACTION_CHOOSE,
    ACTION_SWAP,
    ACTION_MOVE,
    ACTION_REVERSE,
    ACTION_SELECT,
    ACTION_CUT,
    ACTION_ASIDE,
    ACTION_FLIP,
    ACTION_WEIGHT,
    ACTION_UNDO,
    ACTION_REDO,

    ACTION_EXPORT,
    ACTION_COMMAND_LINE,
    ACTION_COMMAND,
    ACTION_HELP,
    ACTION_CANCEL,
    ACTION_REDRAW,
    ACTION_QUIT,

    // Only the mouse gives these.
    ACTION_CANDIDATE, // its argument is the candidate to force
    ACTION_PICK,      // its argument is the row of a table
    ACTION_SEEK,      // its argument is the step

    // These mean something only to the views that take them.
    ACTION_OPEN,
    ACTION_AGAIN,
    ACTION_MEASURE,
    ACTION_COUNT,
} Action;

typedef enum KeyGroup {
    KEYS_RUN,
    KEYS_LOOK,
    KEYS_INSTANCE,
    KEYS_FIX,
    KEYS_GENERAL,
    KEYS_VIEWS,
    KEY_GROUP_COUNT,
} KeyGroup;

typedef struct Binding {
    Action action;
    const char *keys; // names with spaces between: "Right PgDn", "Ctrl-R", "z"; or the range "1-9"
} Binding;

#define IN_VIEW(kind) (1U << (kind))

// One line of the help page: an action, with its opposites.
typedef struct KeyRow {
    KeyGroup group;
    Binding bindings[4];
    const char *help;
    unsigned views; // IN_VIEW bits, or 0 for every view
} KeyRow;

extern const KeyRow key_rows[];
extern const size_t key_row_count;
extern const char *const key_group_titles[KEY_GROUP_COUNT];

// "Right PgDn, Left PgUp".
void keys_label(const KeyRow *row, char *text, size_t size);

// The name of the first key that gives `action`.
void keys_first(Action action, char *text, size_t size);

// What the key with this name does in `view`. A key of a range sets `argument`, from 0.
Action keys_action(const char *name, ViewKind view, uint64_t *argument);
