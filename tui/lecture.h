// Playing a demo: its slides, its caption, and the gallery that it is chosen from.
#pragma once

#include "study/demo_shelf.h"
#include "tui/view.h"

typedef struct Lecture {
    DemoShelf shelf;  // read when the gallery first opens
    const Demo *demo; // NULL outside a demo
    size_t slide;
    Settings settings; // as the slide leaves them
    bool arriving;     // its commands are still in the backlog
} Lecture;

// Shows the first slide, or for NULL the gallery over the settings' instance. The demo must outlast
// the visualiser.
void lecture_begin(App *app, const Demo *demo);

// In a demo, the keys that step turn the slides. Returns what is left to do.
Action lecture_act(App *app, Action action);

// Takes the caption's rows off the bottom of `body`.
void lecture_draw(App *app, Rect *body);

// After a demo's last slide: the gallery, with the next demo chosen.
void gallery_offer_next(App *app);
