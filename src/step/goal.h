// What the papers prove possible, each beyond a threshold of its own.
#pragma once

typedef enum Goal {
    GOAL_ALMOST_EXACT,
    GOAL_EXACT,
    GOAL_LP,
    GOAL_GREEDY,
    GOAL_THRESHOLD,
    GOAL_NEIGHBOURS,
    GOAL_SPECTRAL,
    GOAL_GRAPH,
    GOAL_PHASE,
    GOAL_SAMPLES,
    GOAL_ONE_SAMPLE,
    GOAL_COUNT,
} Goal;
