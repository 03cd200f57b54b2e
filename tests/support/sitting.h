// A run at one step, ready to be drawn.
#pragma once

#include "figure/subject/figure.h"
#include "support/instances.h"

typedef struct Sitting {
    Loaded *loaded;
    const Instance *instance;
    Snapshot *snapshot;
    Subject subject;
} Sitting;

// From a command's options, at their --step or else at the end. Fails the test if they are wrong.
Sitting *sitting_open(const char *format, ...) PRINTF_LIKE(1, 2);
void sitting_close(Sitting *sitting);

// A scene that the picture fills. Fails the test if there is no such picture.
Scene sitting_draw(const Sitting *sitting, FigureFunction *function, Medium medium);

// The item of this kind that comes after `skipped` others, or NULL.
const Item *scene_find(const Scene *scene, ItemKind kind, size_t skipped);

// The first text that holds `part`, or NULL.
const Item *scene_find_text(const Scene *scene, const char *part);
