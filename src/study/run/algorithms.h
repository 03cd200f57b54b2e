// The list of algorithms.
#pragma once

#include "study/method/outside.h"
#include "study/options/settings.h"

enum { ALGORITHMS_MOST = 15 };

// Walks the list from 0; NULL past its end.
const Algorithm *algorithm_at(size_t index);

// Those for a kind of problem, led by the user's own method if there is one. Returns how many.
size_t algorithm_list(const Settings *settings, ProblemKind kind, const Algorithm **list);

// Whether it solves this problem, at this size. `error` says why not.
bool algorithm_applies(const Algorithm *algorithm, const Problem *problem, Error *error);

// The one that the settings name, or the default for solving. --answer comes before all.
const Algorithm *algorithm_choose(const Settings *settings, const Problem *problem, Error *error);

// The same before there is a problem, and the default if they name none that exists.
const Algorithm *algorithm_named(const Settings *settings);

// Whether the option is a tuning that this algorithm does not have.
bool algorithm_ignores(const Algorithm *algorithm, OptionId id);

// The visualiser opens a drawn small world on Algorithm 1: this names it, unless one is named.
void algorithm_default_for_viewing(Settings *settings);

// Whether choosing the one listed gives the one that is running.
static inline bool algorithm_stands_for(const Algorithm *listed, const Algorithm *running)
{
    return listed == running || listed->if_learned == running;
}
