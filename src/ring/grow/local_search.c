#include "ring/grow/local_search.h"

enum { SHORT_MOVE = 2000 };

bool local_search_make(LocalSearch *local_search, Pool *pool, const PairScores *scores,
                       Progress *progress)
{
    *local_search =
        (LocalSearch){.progress = progress,
                      .stale = POOL_ARRAY(pool, scores->n, bool),
                      .untried = POOL_ARRAY(pool, scores->n, bool),
                      .across = POOL_ARRAY(pool, 2 * (scores->n + scores->reach), double)};
    return !pool->failed;
}

bool local_search_afford(LocalSearch *local_search, size_t places)
{
    if (local_search->moves_left == 0 ||
        (places > SHORT_MOVE && places > local_search->move_budget)) {
        return false;
    }
    local_search->moves_left--;
    local_search->move_budget -= size_min(places, local_search->move_budget);
    return true;
}

void local_search_disturb(LocalSearch *local_search, size_t place)
{
    const PaddedOrder *padded = local_search->padded;
    const size_t radius = size_min(padded->scores->reach + 2, padded->length);
    place = padded_wrap(padded, padded_wrap(padded, place) + padded->length - radius);
    for (size_t i = 0; i <= 2 * radius; i++, place = padded_step(padded, place, true)) {
        if (padded->at[place] != NO_VERTEX) {
            local_search->stale[padded->at[place]] = local_search->untried[padded->at[place]] =
                true;
        }
    }
}

double polish_secure_gain(const PairScores *scores)
{
    return scores->is_law ? log((double)scores->n) + SECURE_MARGIN : INFINITY;
}
