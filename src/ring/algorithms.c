#include "ring/algorithms.h"

#include "ring/greedy.h"
#include "ring/grow/grow.h"

const Algorithm *const ring_algorithms[] = {
    &grow_algorithm,
    &greedy_algorithm,
    NULL,
};
