// A move's sentence, with each vertex in the colour that it has in the close-up.
#pragma once

#include "figure/subject/figure.h"

// ROLE_TEXT for a candidate that was not chosen, and ROLE_EDGE for a vertex with no part to play.
Ink move_vertex_ink(const Subject *subject, Vertex v);

// The move's sentence, or the question for the class while it is being asked.
const char *move_sentence(const Subject *subject);

// The bytes from `at` on, within `text`, that are one vertex or hold none.
typedef struct TextRun {
    size_t length;
    bool is_vertex;
    Ink ink; // of a vertex
} TextRun;

TextRun sentence_run(const Subject *subject, const char *text, const char *at);

// Centres a sentence in `box`, as large as it fits, up to `largest` times the usual size.
void sentence_fill(Scene *scene, Box box, float largest, const Subject *subject, const char *text);
