// The steps that --frames asks for. The last is drawn even where the run ends between two of them.
#pragma once

#include "study/options/settings.h"

typedef struct Frames {
    uint64_t first, last, every, count;
} Frames;

// `end` is the step that the run reaches on its way to the last one asked for.
bool frames_plan(const Settings *settings, uint64_t end, Frames *frames, Error *error);
uint64_t frames_step(const Frames *frames, uint64_t index);

// How long a GIF shows that frame.
double frames_seconds(const Settings *settings, const Frames *frames, uint64_t index);
