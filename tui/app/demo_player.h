// Playing a demo: its slides and its caption.
#pragma once

#include "study/script/demo.h"
#include "tui/app/types.h"

// Shows the first slide. The demo must outlast the visualiser.
void demo_player_begin(App *app, const Demo *demo);

// Going forwards, the slide's `play` lines play. Otherwise the run goes straight to their end.
void demo_player_show(App *app, const Demo *demo, size_t slide, bool forwards);
bool demo_player_at_last_slide(const App *app);

// A title page or a page of text takes the view's place. Each returns whether it is at one.
bool demo_player_at_text_page(const App *app);
bool demo_player_draw_text_page(App *app, Rect body);

// In a demo, the keys that step turn the slides. Returns what is left to do.
Action demo_player_act(App *app, Action action);

// Takes the caption's rows off the bottom of `body`.
void demo_player_draw(App *app, Rect *body);
