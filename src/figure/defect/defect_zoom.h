// One finding of a diagnosis, enlarged: the few vertices that it concerns, and their pictures.
#pragma once

#include "figure/subject/cache.h"
#include "study/explain/diagnosis.h"

enum { DEFECT_ZOOM_SLOTS = 64 };

// Runs of an order, side by side. NO_VERTEX stands for what is left out between two runs.
typedef struct DefectZoom {
    const Subject *subject;
    const Finding *finding;
    const Answer *order;
    size_t count;
    Vertex slots[DEFECT_ZOOM_SLOTS];
    EdgeChange edges; // the finding's, or the first of very many
    bool partial;     // some of the finding's edges are out of sight
} DefectZoom;

// The ends of the finding's edges in at most `most` slots, with up to `margin` places around them.
DefectZoom defect_zoom_make(const Subject *subject, const Finding *finding, const Answer *order,
                            size_t most, size_t margin);

// The slots of an edge's ends, lower first. False if either is out of sight.
bool defect_zoom_locate(const DefectZoom *defect_zoom, Edge edge, size_t *low, size_t *high);

// Long names give way to places: along the truth, or without one along the answer.
bool defect_zoom_is_numbered(const Subject *subject);
void defect_zoom_label(const DefectZoom *defect_zoom, Vertex v, char *text, size_t size);

// The finding's own vertices stand out.
Font defect_zoom_font(const DefectZoom *defect_zoom, Vertex v, Align align);

// The weights among the vertices, with the red and blue edges marked. Returns the width used.
double defect_zoom_draw_matrix(Scene *scene, Box box, const Subject *subject,
                               const Finding *finding);

// The vertices in a row, with red edges above and blue below.
void defect_zoom_draw_arcs(Scene *scene, Box box, const Subject *subject, const Finding *finding);

// Every finding's value along the answer, with that of `index` picked out.
void defect_zoom_draw_locator(Scene *scene, Box box, const Diagnosis *diagnosis, size_t index);

// For communities: the neighbours and votes of the vertices listed around `index`.
void defect_zoom_draw_vertex_margins(Scene *scene, Box box, const Diagnosis *diagnosis,
                                     size_t index);
