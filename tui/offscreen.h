// The visualiser with no terminal, writing its pages to `settings->output`.
#pragma once

#include "base/progress.h"
#include "study/script/demo.h"

typedef struct OffscreenReport {
    uint64_t pages;
    Error note; // on the input or the fonts, or empty
} OffscreenReport;

// A page for each of the demo's captions, and in a GIF its `play` lines too. Without a demo: the
// settings' view, at their step or at each of their frames.
bool offscreen_export(const Settings *settings, const Demo *demo, Progress *progress,
                      OffscreenReport *report, Error *error);
