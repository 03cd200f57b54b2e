#include "tui/widgets/keys.h"

#include <string.h>

const char *const key_group_titles[KEY_GROUP_COUNT] = {
    [KEYS_RUN] = "The run",           [KEYS_LOOK] = "Looking",
    [KEYS_INSTANCE] = "The instance", [KEYS_FIX] = "Try a fix, at the cursor",
    [KEYS_GENERAL] = "General",       [KEYS_VIEWS] = "In some views",
};

// clang-format off
const KeyRow key_rows[] = {
    {KEYS_RUN, {{ACTION_FORWARD, "Right PgDn"}}, "next move, or caption", 0},
    {KEYS_RUN, {{ACTION_BACK, "Left PgUp"}}, "previous move, or caption", 0},
    {KEYS_RUN, {{ACTION_ONE_FORWARD, ">"}, {ACTION_ONE_BACK, "<"}}, "a move, even in a demo", 0},
    {KEYS_RUN, {{ACTION_ASK, "A"}}, "ask first, then answer", 0},
    {KEYS_RUN, {{ACTION_PHASE_FORWARD, "]"}, {ACTION_PHASE_BACK, "["}},
     "a phase forward, back", 0},
    {KEYS_RUN, {{ACTION_PLAY, "Space"}}, "play or pause", 0},
    {KEYS_RUN, {{ACTION_FASTER, "+"}, {ACTION_SLOWER, "-"}}, "faster, slower", 0},
    {KEYS_RUN, {{ACTION_START, "Home"}, {ACTION_END, "End"}}, "the start, the end", 0},
    {KEYS_RUN, {{ACTION_NEXT_WRONG, "w"}, {ACTION_PREVIOUS_WRONG, "W"}},
     "next, previous mistake", 0},

    {KEYS_LOOK, {{ACTION_NEXT_VIEW, "Tab"}, {ACTION_VIEW, "1-9"}}, "the next view, any view", 0},
    {KEYS_LOOK, {{ACTION_PREVIOUS_VIEW, "Shift-Tab"}}, "the previous view", 0},
    {KEYS_LOOK, {{ACTION_ENLARGE, "f"}}, "enlarge each pane", 0},
    {KEYS_LOOK, {{ACTION_PRESENT, "P"}}, "present: picture alone", 0},
    {KEYS_LOOK, {{ACTION_LEFT, "h"}, {ACTION_RIGHT, "l"}}, "cursor left, right", 0},
    {KEYS_LOOK, {{ACTION_DOWN, "j Down"}}, "cursor down; or click", 0},
    {KEYS_LOOK, {{ACTION_UP, "k Up"}}, "cursor up", 0},
    {KEYS_LOOK, {{ACTION_ZOOM_IN, "z"}, {ACTION_ZOOM_OUT, "Z"}, {ACTION_ZOOM_RESET, "0"}},
     "zoom in, out, off; wheel", 0},
    {KEYS_LOOK, {{ACTION_PAN_LEFT, "H"}, {ACTION_PAN_DOWN, "J"}, {ACTION_PAN_UP, "K"},
                 {ACTION_PAN_RIGHT, "L"}}, "pan; or drag", 0},
    {KEYS_LOOK, {{ACTION_FIND, "/"}}, "find a vertex", 0},
    {KEYS_LOOK, {{ACTION_TRUTH, "t"}}, "show or hide the truth", 0},
    {KEYS_LOOK, {{ACTION_SCALE, "c"}}, "colour scale", 0},
    {KEYS_LOOK, {{ACTION_THEME, "T"}}, "dark or light theme", 0},

    {KEYS_INSTANCE, {{ACTION_ALGORITHM, "a"}}, "choose the algorithm", 0},
    {KEYS_INSTANCE, {{ACTION_PARAMETERS, "p"}}, "change the parameters", 0},
    {KEYS_INSTANCE, {{ACTION_NEXT_SEED, "r"}, {ACTION_PREVIOUS_SEED, "R"}},
     "next, previous seed", 0},
    {KEYS_INSTANCE, {{ACTION_HOTTER, "b"}, {ACTION_COLDER, "B"}},
     "lower, raise beta", 0},
    {KEYS_INSTANCE, {{ACTION_NOTES, "i"}}, "notes on the instance", 0},
    {KEYS_INSTANCE, {{ACTION_GALLERY, "d"}}, "the demo gallery", 0},

    {KEYS_FIX, {{ACTION_CHOOSE, "n"}}, "force the next candidate", 0},
    {KEYS_FIX, {{ACTION_SWAP, "s"}}, "swap row and column", 0},
    {KEYS_FIX, {{ACTION_MOVE, "m"}}, "move row to after column", 0},
    {KEYS_FIX, {{ACTION_REVERSE, "v"}}, "reverse row to column", 0},
    {KEYS_FIX, {{ACTION_SELECT, "V"}}, "mark a block, for m v C X", 0},
    {KEYS_FIX, {{ACTION_CUT, "C"}, {ACTION_ASIDE, "X"}}, "cut or join, set aside", 0},
    {KEYS_FIX, {{ACTION_FLIP, "x"}}, "flip the row's side", 0},
    {KEYS_FIX, {{ACTION_WEIGHT, "="}}, "change the cell's weight", 0},
    {KEYS_FIX, {{ACTION_UNDO, "u"}, {ACTION_REDO, "U Ctrl-R"}}, "undo, redo", 0},

    {KEYS_GENERAL, {{ACTION_EXPORT, "e"}}, "export this view as PNG", 0},
    {KEYS_GENERAL, {{ACTION_COMMAND_LINE, "y"}}, "show its command line", 0},
    {KEYS_GENERAL, {{ACTION_COMMAND, ":"}}, "type a command", 0},
    {KEYS_GENERAL, {{ACTION_HELP, "? F1"}}, "help", 0},
    {KEYS_GENERAL, {{ACTION_CANCEL, "Esc"}}, "close or cancel", 0},
    {KEYS_GENERAL, {{ACTION_REDRAW, "Ctrl-L"}}, "draw the screen again", 0},
    {KEYS_GENERAL, {{ACTION_QUIT, "q"}}, "quit", 0},

    {KEYS_VIEWS, {{ACTION_OPEN, "Enter"}}, "open the chosen item", 0},
    {KEYS_VIEWS, {{ACTION_AGAIN, "g"}}, "compare or sweep again", 0},
    {KEYS_VIEWS, {{ACTION_MEASURE, "c"}}, "exact rate, or missed", IN_VIEW(VIEW_PHASE)},
};
// clang-format on

const size_t key_row_count = COUNT_OF(key_rows);

static size_t binding_count(const KeyRow *row)
{
    size_t count = 0;
    while (count < COUNT_OF(row->bindings) && row->bindings[count].keys) {
        count++;
    }
    return count;
}

void keys_label(const KeyRow *row, char *text, size_t size)
{
    *text = '\0';
    for (size_t i = 0; i < binding_count(row); i++) {
        text_append(text, size, "%s%s", i ? ", " : "", row->bindings[i].keys);
    }
}

void keys_first(Action action, char *text, size_t size)
{
    *text = '\0';
    for (const KeyRow *row = key_rows; row < key_rows + key_row_count; row++) {
        for (size_t i = 0; i < binding_count(row); i++) {
            const char *keys = row->bindings[i].keys;
            if (row->bindings[i].action == action) {
                text_format(text, size, "%.*s", (int)strcspn(keys, " "), keys);
                return;
            }
        }
    }
}

static bool binding_has(const Binding *binding, const char *name, uint64_t *argument)
{
    const size_t wanted = strlen(name);
    for (const char *key = binding->keys; *key; key += strspn(key, " ")) {
        const size_t length = strcspn(key, " ");
        const bool range = length == 3 && key[1] == '-';
        if (range ? wanted == 1 && *name >= key[0] && *name <= key[2]
                  : length == wanted && strncmp(key, name, length) == 0) {
            *argument = range ? (uint64_t)(*name - key[0]) : 0;
            return true;
        }
        key += length;
    }
    return false;
}

// From the last row up, so that a view's own keys hide the general ones.
Action keys_action(const char *name, ViewKind view, uint64_t *argument)
{
    for (size_t r = key_row_count; r-- > 0;) {
        const KeyRow *row = &key_rows[r];
        const bool applies = !row->views || row->views & IN_VIEW(view);
        for (size_t i = 0; applies && i < binding_count(row); i++) {
            if (binding_has(&row->bindings[i], name, argument)) {
                return row->bindings[i].action;
            }
        }
    }
    return ACTION_NONE;
}
