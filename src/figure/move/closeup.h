// What every close-up of a move is drawn with. Its text and lines grow with the picture, so lay
// things out in multiples of the close-up's own `line` and `letter`.
#pragma once

#include "figure/subject/cache.h"
#include "study/explain/wrong_moves.h"

typedef struct CloseUp {
    Scene *scene;
    const Subject *subject;
    const Move *move;
    const Answer *answer; // after the move
    const Answer *truth;  // NULL if it is unknown or hidden, or the class is being asked
    size_t k;
    bool cells;
    bool asking;  // nothing may give away what the move decided
    bool stopped; // it was the move that stopped the run
    float scale;
    double line, letter;
} CloseUp;

CloseUp closeup_make(Scene *scene, Box box, const Subject *subject);

Font closeup_font(const CloseUp *up, Ink ink, Align align, bool bold);
Pen closeup_pen(const CloseUp *up, Ink ink, LineWidth weight);

// The nearest point at which text can stand.
Point closeup_snap(const CloseUp *up, Point at);

// Each takes its room off the top of `box`. The rule is left out of a low box.
void closeup_headline(const CloseUp *up, Box *box, Ink ink, const char *headline, const char *tag);
void closeup_rule(const CloseUp *up, Box *box, const char *format, ...) PRINTF_LIKE(3, 4);

// A tick or a cross, then the words, from the left. Asking leaves only the words.
void closeup_verdict(const CloseUp *up, Point at, double room, bool passes, const char *words);

// A vertex is a disc, drawn out sideways where its name needs the room.
typedef struct NodeSize {
    double radius, half_width;
} NodeSize;

// For the widest name of the instance, but at most `widest` across.
NodeSize closeup_node_size(const CloseUp *up, double radius, double widest);

// A node of any text. A hollow one has only its outline.
void closeup_node(const CloseUp *up, Point at, NodeSize size, Ink ink, bool hollow,
                  const char *text);

// The vertex with its name, in the colour that move_vertex_ink() gives it. The mouse can pick it.
void closeup_vertex(const CloseUp *up, Point at, NodeSize size, Vertex v);

// The move against the truth. Nothing is wrong where that may not be seen.
Judgement closeup_judge(const CloseUp *up);

// From 0 for a usual weight to 1 for that of the strongest pairs.
double closeup_pair_strength(const CloseUp *up, Vertex u, Vertex v);

// How the graph differs from the truth at a pair.
typedef enum EdgeFault { EDGE_RIGHT, EDGE_STRAY, EDGE_MISSING } EdgeFault;

EdgeFault closeup_fault(const CloseUp *up, Vertex u, Vertex v, bool joined);
Ink fault_ink(EdgeFault fault);
const char *fault_name(EdgeFault fault);

// Start, control and end.
typedef struct EdgeArc {
    Point at[3];
} EdgeArc;

// Between two points of a row, `height` above it at the top, or below it if that is negative.
EdgeArc arc_over(Point from, Point to, double height);

// A faulty pair is drawn in the colour of its fault.
void closeup_arc(const CloseUp *up, EdgeArc arc, Pen pen, EdgeFault fault);

// Names a fault, if there is one. Draw these after all the arcs.
void closeup_name_fault(const CloseUp *up, Point at, EdgeFault fault);
