// Edits by hand from the keys: at the cursor, among the candidates, and to beta.
#pragma once

#include "tui/app/types.h"

// Takes back a choice that the algorithm could not make, and says so.
void hand_edits_check_choice(App *app);
void hand_edits_set_beta(App *app, double beta);
ActionFunction hand_edits_at_cursor, hand_edits_choose, hand_edits_nudge_beta;

// The value of a parameter one press away.
double parameters_nudge(OptionId id, double value, int direction);
