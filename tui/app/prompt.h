// The bottom line while the user types a command or a name, or answers a question.
#pragma once

#include "tui/app/types.h"

void prompt_open(App *app, PromptKind kind, const char *text);
void prompt_ask(App *app, void (*on_yes)(App *app), const char *format, ...) PRINTF_LIKE(3, 4);
void prompt_key(App *app, const char *key);

// At a command or a name, pasted text is text. It never presses Enter, or answers a question.
void prompt_paste(App *app, char byte);
void prompt_draw(App *app, Rect line, Rect above);
