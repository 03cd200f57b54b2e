// The moves of a search. It edits the answer, then ends the move with journal_move().
// A watched journal keeps every move for replay; an unwatched one only applies and counts them.
// A search makes the same moves either way. One thread writes at a time.
#pragma once

#include "step/intervention.h"
#include "step/workspace.h"

typedef struct Journal Journal;

// Ends with journal_finish(). When cancelled, it finishes with its best answer so far.
typedef bool JournalSearch(const Problem *problem, Journal *journal, Progress *progress,
                           Error *error);

// The answer, as the edits so far have left it.
const Answer *journal_answer(const Journal *journal);
bool journal_watched(const Journal *journal);

// The candidate that the user chose for the move being made, or NO_VERTEX.
Vertex journal_forced(const Journal *journal);

// The edits of graph/answer.h.
void journal_place(Journal *journal, size_t place, Vertex v);
void journal_link(Journal *journal, size_t place, bool linked);
void journal_reverse(Journal *journal, size_t first, size_t length);
void journal_shift(Journal *journal, size_t from, size_t to);

// Each keeps a copy when watched, so use them for few moves. `linked` may be NULL: no change.
void journal_order(Journal *journal, const Vertex *order, const bool *linked);
void journal_piece_kinds(Journal *journal, const uint8_t *kinds);
void journal_edges(Journal *journal, const Edge *edges, size_t count);
void journal_plot(Journal *journal, size_t slot, const Plot *plot);

// Ends a move. Returns the Move to fill in before the next call, or NULL when unwatched.
Move *journal_move(Journal *journal);

// These two belong to the move just ended.
void journal_end_phase(Journal *journal);
void journal_finish(Journal *journal, RunStatus status, const char *format, ...) PRINTF_LIKE(3, 4);

// For the timeline. Runs the search on the workspace's stage; the journal lives in its tables.
Journal *journal_record(JournalSearch *search, const Workspace *workspace, bool watched,
                        Interventions interventions);

// A chain's `advance` for a watched journal, once its stage is back at an earlier step.
void journal_replay(void *journal, const Pace *pace);
