// `vote`: Ye's recovery algorithm, on observed votes.
#pragma once

#include "step/algorithm.h"

extern const Algorithm ising_vote;
