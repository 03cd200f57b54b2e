#include "tui/term/event.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

#include "base/text.h"

// Terminals often send other forms than their description gives, and vt100's lacks these keys.
static const struct {
    const char *name, *capability;
    const char *forms[4];
} named_keys[] = {
    {"Up", "kcuu1", {"\033[A", "\033OA"}},
    {"Down", "kcud1", {"\033[B", "\033OB"}},
    {"Right", "kcuf1", {"\033[C", "\033OC"}},
    {"Left", "kcub1", {"\033[D", "\033OD"}},
    {"Home", "khome", {"\033[H", "\033OH", "\033[1~", "\033[7~"}},
    {"End", "kend", {"\033[F", "\033OF", "\033[4~", "\033[8~"}},
    {"PgUp", "kpp", {"\033[5~"}},
    {"PgDn", "knp", {"\033[6~"}},
    {"Shift-Tab", "kcbt", {"\033[Z"}},
    {"F1", "kf1", {"\033OP", "\033[11~"}},
    {"Enter", "kent", {"\n", "\r", "\033OM"}},
    {"Backspace", NULL, {"\b", "\177"}},
    {"Delete", "kdch1", {"\033[3~"}},
    {"Tab", NULL, {"\t"}},
    {"Space", NULL, {" "}},
    {"Esc", NULL, {"\033", "\033[27u"}},
};

static const char *key_name_of(const char *bytes)
{
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        const char *capability = named_keys[i].capability;
        const char *described = capability ? tigetstr((char *)capability) : NULL;
        bool same = described && strcmp(described, bytes) == 0;
        for (size_t f = 0; f < COUNT_OF(named_keys[i].forms) && named_keys[i].forms[f]; f++) {
            same = same || strcmp(named_keys[i].forms[f], bytes) == 0;
        }
        if (same) {
            return named_keys[i].name;
        }
    }
    return NULL;
}

static EventKind mouse_kind(long button, bool released)
{
    enum { LEFT = 0, ANY_RELEASED = 3, MODIFIERS = 28, MOVED = 32, WHEEL = 64 };
    switch (button & ~(long)MODIFIERS) {
    case LEFT:
        return released ? EVENT_RELEASE : EVENT_PRESS;
    case ANY_RELEASED:
        return EVENT_RELEASE;
    case MOVED + LEFT:
        return EVENT_DRAG;
    case WHEEL:
        return EVENT_WHEEL_UP;
    case WHEEL + 1:
        return EVENT_WHEEL_DOWN;
    default:
        return EVENT_NONE;
    }
}

// `report` follows "ESC [". SGR's form has the button, column and row in digits. X10's has a byte
// for each, which cannot tell places past 223.
static Event mouse_event(const char *report)
{
    enum { FARTHEST = 10000 };
    long numbers[3] = {0};
    char *end = (char *)report;
    for (size_t i = 0; i < COUNT_OF(numbers) && *end; i++) {
        numbers[i] = *report == '<' ? strtol(end + 1, &end, 10) : (unsigned char)*++end - ' ';
    }
    if (numbers[1] < 1 || numbers[2] < 1 || numbers[1] > FARTHEST || numbers[2] > FARTHEST) {
        return (Event){0};
    }
    return (Event){.kind = mouse_kind(numbers[0], *report == '<' && *end == 'm'),
                   .x = (int)numbers[1] - 1,
                   .y = (int)numbers[2] - 1};
}

Event event_from(const Sequence *sequence)
{
    const char *bytes = sequence->bytes;
    if (sequence->kind == SEQUENCE_PASTED) {
        return (Event){.kind = EVENT_PASTE, .key = {*bytes}};
    }
    if (strncmp(bytes, "\033[<", 3) == 0 || (strncmp(bytes, "\033[M", 3) == 0 && bytes[3])) {
        return mouse_event(bytes + 2);
    }
    Event event = {.kind = EVENT_KEY, .key = {*bytes}};
    const char *name = key_name_of(bytes);
    if (name) {
        TEXT_FORMAT(event.key, "%s", name);
    } else if (sequence->kind != SEQUENCE_BYTE) {
        event.kind = EVENT_NONE;
    } else if ((unsigned char)*bytes < ' ') {
        TEXT_FORMAT(event.key, "Ctrl-%c", *bytes + '@');
    }
    return event;
}
