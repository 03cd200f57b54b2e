// A demo: a text file of `:` commands and captions. docs/teaching.md describes the format.
#pragma once

#include "base/limits.h"
#include "base/pool.h"
#include "study/options/settings.h"

enum {
    DEMO_CAPTION_BYTES = 1024,
    DEMO_TITLE_BYTES = 256,
    DEMO_LINES = 10000,
    DEMO_SCENE_COMMANDS = 200, // from one `open` to the next
};

// The last two show no view. Their caption is a heading, and then a line for each paragraph.
typedef enum SlideKind { SLIDE_VIEW, SLIDE_TITLE, SLIDE_TEXT } SlideKind;

// A caption, with the commands that lead to its screen. It ends where the next slide's begin.
typedef struct Slide {
    SlideKind kind;
    const char *caption;
    size_t scene;      // the latest `open` before the caption, or the first command
    size_t first, end; // its own commands
} Slide;

typedef struct Demo {
    Pool pool;
    char title[DEMO_TITLE_BYTES], topic[DEMO_TITLE_BYTES], about[DEMO_CAPTION_BYTES];
    size_t command_count, slide_count; // at least one of each
    const char **commands;             // each parses, and its paths lead from the working folder
    Slide *slides;
} Demo;

// It reads no file but this one. NULL, with the line at fault in the error, if it is no demo.
Demo *demo_read(const char *path, Error *error);
void demo_free(Demo *demo);
