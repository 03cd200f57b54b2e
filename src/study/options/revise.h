// Changing the settings of a run that is open: what a change affects, and what it leaves stale.
#pragma once

#include "study/options/options.h"

Reach revise_reach(const Settings *before, const Settings *after);

// Whether the option means anything to an open run or its figures.
bool revise_allows(OptionId id);

// As settings_set() and settings_unset(). They also drop what the change leaves without meaning:
// another model's parameters, and edits that were made to another run.
bool revise_set(Settings *settings, OptionId id, const char *value, Error *error);
void revise_unset(Settings *settings, OptionId id);

// Replaces the settings by these words of a command line, but keeps the theme and the like.
bool revise_open(Settings *settings, size_t count, const char *const *words, Error *error);

// A choice or a new beta changes the rest of the run, so it drops the edits that came after it.
bool revise_add_change(Settings *settings, const Change *change, Error *error);

// Copies every option that only says how the run is looked at.
void revise_copy_picture(Settings *to, const Settings *from);

// A hash of the edits, leaving out changes of beta. It is 0 when there are none.
uint64_t revise_edits_hash(const Settings *settings);

// Drops the focus and the changes that belong to one run. Changed weights belong to the instance.
void revise_forget_run(Settings *settings);
