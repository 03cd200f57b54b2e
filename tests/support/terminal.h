// Drives the real program on a pseudo-terminal, and reads its screen through libvterm.
// Waits are for what the screen shows. One that lasts too long fails the test, with the screen.
#pragma once

#include <sys/types.h>

#include "support/program.h"

typedef struct Terminal Terminal;

// Runs a line for sh, in the folder of support/program.h, on a 24-bit UTF-8 xterm. The line may
// set TERM or LANG for itself. Starting one ends any earlier one that a failed test left.
Terminal *terminal_start(int width, int height, const char *format, ...) PRINTF_LIKE(3, 4);

// `planted view` with these options, once it has drawn them.
Terminal *terminal_view(int width, int height, const char *format, ...) PRINTF_LIKE(3, 4);

// From now on the program's questions get these bytes, in place of the emulator's own answers.
void terminal_answer_with(Terminal *terminal, const char *answers);

// Keys as tui/widgets/keys.h names them, with spaces between: "Right Right Ctrl-R q".
void terminal_keys(Terminal *terminal, const char *names);
void terminal_type(Terminal *terminal, const char *format, ...) PRINTF_LIKE(2, 3);

// Types a colon, the line and Enter.
void terminal_command(Terminal *terminal, const char *format, ...) PRINTF_LIKE(2, 3);

typedef enum Mouse {
    MOUSE_PRESS,
    MOUSE_DRAG,
    MOUSE_RELEASE,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN
} Mouse;

// Columns and rows count from 0.
void terminal_mouse(Terminal *terminal, Mouse mouse, int x, int y);
void terminal_click(Terminal *terminal, int x, int y);
void terminal_click_on(Terminal *terminal, const char *text);
void terminal_resize(Terminal *terminal, int width, int height);

// Each returns the screen: a line for each row, valid until the next call.
const char *terminal_wait(Terminal *terminal, const char *format, ...) PRINTF_LIKE(2, 3);
const char *terminal_wait_gone(Terminal *terminal, const char *text);
const char *terminal_text(Terminal *terminal);

// Gives up quietly after `seconds`.
bool terminal_shows(Terminal *terminal, const char *text, double seconds);

// Waits until all that was typed has been done and drawn. This closes any message.
const char *terminal_settle(Terminal *terminal);

// Waits for a whole frame that began after the last key. False if none came in `seconds`.
// Frames are marked only with 256 colours or more.
bool terminal_wait_frame(Terminal *terminal, double seconds);

// Where `text` starts on the screen.
bool terminal_locate(Terminal *terminal, const char *text, int *x, int *y);

// What `y` shows, as one line.
const char *terminal_command_line(Terminal *terminal);

typedef struct TerminalCell {
    uint32_t code, foreground, background; // 0xRRGGBB; a wide character's second code is UINT32_MAX
    bool bold, reverse;
} TerminalCell;

TerminalCell terminal_cell(Terminal *terminal, int x, int y);

// Of every cell, with its colours.
uint64_t terminal_hash(Terminal *terminal);

// The bytes that the program has written since the last terminal_forget_output().
const char *terminal_output(Terminal *terminal, size_t *size);
void terminal_forget_output(Terminal *terminal);

// Whether the line settings, the screen, the cursor and the mouse are as a shell expects them.
bool terminal_is_restored(Terminal *terminal);

// The process group in the foreground.
pid_t terminal_group(const Terminal *terminal);
void terminal_hang_up(Terminal *terminal);

// Waits for the line to end. Returns its status, or 128 + N after signal N. The screen can still
// be read.
int terminal_finish(Terminal *terminal);

// Quits, and asserts status 0 and a restored terminal.
void terminal_quit(Terminal *terminal);
