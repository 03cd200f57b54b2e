// What the headers of the visualiser's parts share, without showing its state.
#pragma once

#include "tui/widgets/widgets.h"
#include "tui/worker/job.h"
#include "tui/worker/worker.h"

typedef struct App App;
typedef void ActionFunction(App *app, Action action, uint64_t argument);

enum { VIEW_COUNT = VIEW_PHASE + 1, VIEW_HINTS = 4, LINE_BYTES = 1024 };

// A key to offer on the bottom line: {ACTION_OPEN, "open"}.
typedef struct Hint {
    Action action;
    const char *label;
} Hint;

typedef enum PromptKind { PROMPT_NONE, PROMPT_COMMAND, PROMPT_FIND, PROMPT_QUESTION } PromptKind;
