// One finding of a diagnosis, enlarged: the few vertices that it concerns, and their pictures.
#pragma once

#include "figure/cache.h"
#include "study/diagnosis.h"

enum { LENS_SLOTS = 64 };

// Runs of an order, side by side. NO_VERTEX stands for what is left out between two runs.
typedef struct Lens {
    const Subject *subject;
    const Finding *finding;
    const Answer *order;
    size_t count;
    Vertex slots[LENS_SLOTS];
    EdgeChange edges; // the finding's, or the first of very many
    bool partial;     // some of the finding's edges are out of sight
} Lens;

// The ends of the finding's edges in at most `most` slots, with up to `margin` places around them.
Lens lens_make(const Subject *subject, const Finding *finding, const Answer *order, size_t most,
               size_t margin);

// The slots of an edge's ends, lower first. False if either is out of sight.
bool lens_locate(const Lens *lens, Edge edge, size_t *low, size_t *high);

// Long names give way to places: along the truth, or without one along the answer.
bool lens_is_numbered(const Subject *subject);
void lens_label(const Lens *lens, Vertex v, char *text, size_t size);

// The finding's own vertices stand out.
Font lens_font(const Lens *lens, Vertex v, Align align);

// The weights among the vertices, with the red and blue edges marked. Returns the width used.
double lens_draw_matrix(Scene *scene, Box box, const Subject *subject, const Finding *finding);

// The vertices in a row, with red edges above and blue below.
void lens_draw_arcs(Scene *scene, Box box, const Subject *subject, const Finding *finding);

// Every finding's value along the answer, with that of `index` picked out.
void lens_draw_locator(Scene *scene, Box box, const Diagnosis *diagnosis, size_t index);

// For communities: the neighbours and votes of the vertices listed around `index`.
void lens_draw_standings(Scene *scene, Box box, const Diagnosis *diagnosis, size_t index);
