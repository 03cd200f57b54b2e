// Undo and redo. Edits are settings, so each revision is the settings as they were, with the step.
#pragma once

#include "tui/app/types.h"

void history_record(App *app, const Settings *next);
void history_settle(App *app, bool accepted);
bool history_unsaved(const App *app);
bool history_would_lose(const App *app); // unsaved edits, to this run or an earlier one

// What to open for an undo or a redo. False if there is nothing, and the user has been told.
bool history_recall(App *app, Action action, Settings *next, uint64_t *step);
