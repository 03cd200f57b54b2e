#include "support/runs.h"

#include "support/test.h"

const Stage *rerun(Timeline **timeline, const Algorithm *algorithm, const Problem *problem,
                   bool watched, Interventions interventions, uint64_t step)
{
    Error error;
    timeline_close(*timeline);
    *timeline = timeline_open(algorithm, problem, watched, interventions, NULL, &error);
    if (!*timeline) {
        print_error("%s: %s\n", algorithm->name, error.text);
    }
    require(*timeline);
    timeline_seek(*timeline, step, NULL);
    return timeline_stage(*timeline);
}

Difference count_difference(const Answer *truth, const Answer *answer, size_t k)
{
    Difference difference;
    assert_true(difference_count(&difference, truth, answer, k));
    return difference;
}
