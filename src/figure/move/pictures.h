// The close-ups, one for each kind of move. Each draws its own headline.
#pragma once

#include "figure/move/closeup.h"

void closeup_greedy_start(const CloseUp *up, Box box);
void closeup_greedy_arrangement(const CloseUp *up, Box box);
void closeup_greedy_choice(const CloseUp *up, Box box);
void closeup_extension(const CloseUp *up, Box box);
void closeup_spin(const CloseUp *up, Box box);
void closeup_belief(const CloseUp *up, Box box);

// These two have none: the order around the move's vertices, and its candidates' scores as bars.
void closeup_stretch(const CloseUp *up, Box box);
void closeup_ranking(const CloseUp *up, Box box);
