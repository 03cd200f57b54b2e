// Vertices around a circle, with edges as chords.
#pragma once

#include "figure/scene/legend.h"
#include "figure/subject/cache.h"

typedef struct Circle {
    const Subject *subject;
    size_t n;
    const Vertex *order, *place; // NULL for the input's
    Point centre;
    double radius;
    bool open;  // a line: its ends stand apart, either side of the top
    bool named; // every vertex has its name beside it
    Font font;
    double room; // for a name
} Circle;

// The largest that fits in `box`, with at least `margin` around it.
Circle circle_fit(const Scene *scene, Box box, const Subject *subject, const Answer *order,
                  double margin);

// In turns from the top.
double circle_place_angle(const Circle *circle, double place);
double circle_angle(const Circle *circle, Vertex v);

// How far apart neighbours are.
double circle_pitch(const Circle *circle);

// How many places part two vertices, the short way round.
size_t circle_lag(const Circle *circle, Vertex u, Vertex v);

// It bows inwards, so that an edge between neighbours stands clear of the rim.
void circle_chord(Scene *scene, const Circle *circle, Vertex u, Vertex v, Pen pen);

typedef Ink VertexInk(const Circle *circle, Vertex v);

// The vertices, or a rim where they would touch; their names; the cursor and the move's vertex.
void circle_draw_vertices(Scene *scene, const Circle *circle, VertexInk *ink_of, LineWidth rim);

// How many long chords a circle can take before they merge into a disc, or take too long to draw.
size_t circle_chord_limit(const Scene *scene, const Circle *circle);

// A pen for one of `count` chords: fainter and finer as they grow many.
Pen circle_crowded_pen(const Scene *scene, Pen pen, size_t count);
