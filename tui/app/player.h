// Stepping, jumping, playing and breakpoints.
#pragma once

#include "tui/app/types.h"

void player_seek(App *app, Seek seek);
void player_play(App *app, uint64_t until);
void player_set_break(App *app, BreakKind kind, const char *vertex);
bool player_is_playing(const App *app);

// Whether the move is being shown as a question.
bool player_is_asking(const App *app);

void player_report_break(App *app);
double player_speed(const App *app);
double player_tick(App *app); // returns the seconds until the next
ActionFunction player_step, player_jump, player_toggle, player_change_speed;
