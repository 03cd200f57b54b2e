// Moves judged against the truth. A move is wrong if it links its vertex to a false neighbour,
// sets it on the wrong side, or stops the run.
#pragma once

#include "study/run/run.h"

typedef struct Judgement {
    bool wrong;
    Vertex right; // what it should have chosen, or NO_VERTEX where there is no one such vertex
    size_t rank;  // of `right` among the move's candidates, from 1; 0 if it is not listed
} Judgement;

typedef struct WrongMove {
    uint64_t step; // 0 for none
    Move move;
    Judgement judgement;
} WrongMove;

// `move` led to `stage`, and may be NULL. It is quick enough to ask after every move. Nothing is
// wrong without a truth.
Judgement diagnosis_judge_move(const Instance *instance, const Stage *stage, const Move *move);

// "The right one was 42, ranked 2 of 5." Empty unless the move is wrong.
void diagnosis_describe_judgement(const Instance *instance, const Move *move, Judgement judgement,
                                  char *text, size_t size);

// To the next wrong move, or the previous if `direction` is negative. If there is none, or when
// cancelled, it returns false and stays where it was.
bool diagnosis_seek_wrong(Run *run, int direction, Progress *progress);

// The first move that made one of the errors in the run's current answer, or else its stop.
// It leaves the run at that move. False if memory ran out.
bool diagnosis_first_wrong(WrongMove *first, Run *run, Progress *progress);
