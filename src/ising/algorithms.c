#include "ising/algorithms.h"

const Algorithm *const ising_algorithms[] = {
    &ising_gibbs, &ising_metropolis, &ising_belief, &ising_anneal, &ising_revote, &ising_vote, NULL,
};
