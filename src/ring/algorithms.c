#include "ring/algorithms.h"

#include "ring/common/estimators.h"
#include "ring/greedy/greedy.h"
#include "ring/grow/grow.h"

const Algorithm *const ring_algorithms[] = {
    &grow_algorithm,        &greedy_algorithm,
    &order_gibbs_algorithm, &exact_algorithm,
    &threshold_algorithm,   &lp_algorithm,
    &ilp_algorithm,         &spectral_algorithm,
    &neighbours_algorithm,  NULL,
};
