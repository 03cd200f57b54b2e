// The one way by which a scene reaches the screen.
#pragma once

#include "tui/app/types.h"

// The screen's settings, snapshot, viewpoint and cache. Change the copy as a picture needs.
Subject app_subject(App *app);

// Every picture reaches the screen through this. It brings its own heading, frame and legend.
void app_picture(App *app, Rect area, FigureFunction *function, const Subject *subject);

void pictures_clear(App *app);
