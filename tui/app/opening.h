// Taking up other settings, and where the run then goes.
#pragma once

#include "tui/app/types.h"

static inline bool instruction_sets(const Instruction *instruction, OptionId id)
{
    return instruction->verb == VERB_SET && instruction->option == id;
}

// Takes up these settings, a changed copy of app_settings(), and reloads only what they affect.
// If they cannot be opened, the old ones stay and the user is told why. `step` is where to go.
void app_open(App *app, const Settings *settings, uint64_t step);

// That step, after an edit, or after a command that has made the settings `next`.
uint64_t opening_step_after_edit(const Change *change);
uint64_t opening_step_after(const Instruction *instruction, const Settings *next);

ActionFunction opening_undo; // and redo

// Where a run opens: at --step, or else at its start, but at the end of one on the user's own
// files.
uint64_t opening_first_step(const Settings *settings);
