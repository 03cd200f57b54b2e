// An algorithm's run, open at any step. Memory stays bounded however long a chain is.
#pragma once

#include "step/algorithm.h"
#include "step/intervention.h"

typedef struct Timeline Timeline;

// An unwatched timeline only goes to the end, and describes nothing. A search runs within this
// call; a chain only starts. `problem` must outlive the timeline.
Timeline *timeline_open(const Algorithm *algorithm, const Problem *problem, bool watched,
                        Interventions interventions, Progress *progress, Error *error);
void timeline_close(Timeline *timeline);

const Stage *timeline_stage(const Timeline *timeline);

// The move that led here, or NULL at the start and when unwatched.
const Move *timeline_move(const Timeline *timeline);

// Stops early at the end of the run, or when cancelled.
void timeline_seek(Timeline *timeline, uint64_t step, Progress *progress);
void timeline_next_phase(Timeline *timeline, Progress *progress);

// Chains only: replaces the interventions, going back to the first step that they change.
bool timeline_intervene(Timeline *timeline, Interventions interventions, Error *error);
