// Playing a demo: its slides and its caption.
#pragma once

#include "study/script/demo.h"
#include "tui/app/types.h"

// Shows the first slide. The demo must outlast the visualiser.
void demo_player_begin(App *app, const Demo *demo);
bool demo_player_at_last_slide(const App *app);

// In a demo, the keys that step turn the slides. Returns what is left to do.
Action demo_player_act(App *app, Action action);

// Takes the caption's rows off the bottom of `body`.
void demo_player_draw(App *app, Rect *body);
