// One move, described for people. Its texts name a vertex through mention().
#pragma once

#include <stdbool.h>

#include "base/text.h"
#include "step/mention.h"
#include "step/move_detail.h"

enum { MOVE_FACTS = 8, MOVE_CELLS = 64, MOVE_SENTENCE_BYTES = 512 };

// A vertex that the move weighed: one it might have placed, or a neighbour that pulls on a spin.
typedef struct Candidate {
    Vertex vertex;
    float score; // NaN where the rule has none
    bool chosen;
    char note[55]; // why it won or lost: "joined to v31"
} Candidate;

typedef struct Fact {
    char label[20]; // "field"
    char value[60]; // "+0.42"
} Fact;

typedef struct Move {
    size_t rule;     // which of the algorithm's rules it followed
    Vertex subject;  // the vertex that it placed, moved or updated, or NO_VERTEX
    Vertex anchor;   // the vertex that it worked from, or NO_VERTEX
    bool can_choose; // another candidate may be forced in the subject's place
    char sentence[MOVE_SENTENCE_BYTES];

    const char *candidates_title; // a literal: "unplaced neighbours"
    const char *score_title;      // a literal: "gain"
    size_t candidates_weighed;    // counted as they are added; raise it for any left out
    size_t candidate_count;
    Candidate candidates[MOVE_CANDIDATES];
    size_t fact_count;
    Fact facts[MOVE_FACTS];
    size_t cell_count;
    Pair cells[MOVE_CELLS]; // the cells of the matrix that it looked at

    MoveKind kind;
    union {
        GreedyDetail greedy;
        SpinDetail spin;
        BeliefDetail belief;
    };
} Move;

void move_clear(Move *move);

// Clears the move and writes its sentence. Call it before the others.
void move_begin(Move *move, size_t rule, const char *format, ...) PRINTF_LIKE(3, 4);

// Each drops what does not fit. A chosen candidate always fits.
void move_add_candidate(Move *move, Vertex vertex, double score, bool chosen, const char *format,
                        ...) PRINTF_LIKE(5, 6);
void move_add_fact(Move *move, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);
void move_add_cell(Move *move, Vertex u, Vertex v);
