// Playing a demo: its slides, its caption, and the gallery that it is chosen from.
#pragma once

#include "study/script/demo_catalogue.h"
#include "tui/views/view.h"

typedef struct DemoPlayer {
    DemoCatalogue catalogue; // read when the gallery first opens
    const Demo *demo;        // NULL outside a demo
    size_t slide;
    Settings settings; // as the slide leaves them
    bool arriving;     // its commands are still in the backlog
} DemoPlayer;

// Shows the first slide, or for NULL the gallery over the settings' instance. The demo must outlast
// the visualiser.
void demo_player_begin(App *app, const Demo *demo);

// In a demo, the keys that step turn the slides. Returns what is left to do.
Action demo_player_act(App *app, Action action);

// Takes the caption's rows off the bottom of `body`.
void demo_player_draw(App *app, Rect *body);

// After a demo's last slide: the gallery, with the next demo chosen.
void gallery_offer_next(App *app);
