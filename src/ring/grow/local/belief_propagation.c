#include "ring/grow/local/belief_propagation.h"

enum { MOST_DEGREE = 16, MOST_ROW = 96 };

static const double MOST_LOG_ODDS = 30;
static const double UNLISTED_SHARE = 0.02; // of a vertex's edges

static bool lists(const PairScores *scores, Vertex u, Vertex v)
{
    const Neighbours near = scores_near(scores, u, SIZE_MAX);
    for (size_t i = 0; i < near.count; i++) {
        if (near.at[i] == v) {
            return true;
        }
    }
    return false;
}

// Counts the pairs of each row, and enters them too if the rows are made.
static void enter_pairs(const Beliefs *beliefs, const PairScores *scores, size_t *filled)
{
    for (size_t rank = 0; rank < scores->n; rank++) {
        const Vertex u = scores->shuffled[rank];
        const Neighbours near = scores_near(scores, u, SIZE_MAX);
        for (size_t i = 0; i < near.count; i++) {
            const Vertex v = near.at[i];
            if ((u > v && lists(scores, v, u)) || filled[u] == MOST_ROW || filled[v] == MOST_ROW) {
                continue;
            }
            const size_t here = beliefs->row_start[u] + filled[u]++;
            const size_t there = beliefs->row_start[v] + filled[v]++;
            if (beliefs->columns) {
                const double log_odds = scores_at(scores, u, v) - log((double)scores->n);
                beliefs->columns[here] = v;
                beliefs->columns[there] = u;
                beliefs->twin[here] = there;
                beliefs->twin[there] = here;
                beliefs->odds[here] = beliefs->odds[there] =
                    (float)exp(fmax(-MOST_LOG_ODDS, fmin(log_odds, MOST_LOG_ODDS)));
                beliefs->message[here] = beliefs->message[there] = 1;
            }
        }
    }
}

bool beliefs_make(Beliefs *beliefs, Pool *pool, const PairScores *scores)
{
    *beliefs = (Beliefs){.row_start = POOL_ARRAY(pool, scores->n + 1, size_t)};
    size_t *filled = POOL_ARRAY(pool, scores->n, size_t);
    if (pool->failed) {
        return false;
    }
    enter_pairs(beliefs, scores, filled);
    for (size_t v = 0; v < scores->n; v++) {
        beliefs->row_start[v + 1] = beliefs->row_start[v] + filled[v];
        filled[v] = 0;
    }
    const size_t count = beliefs->row_start[scores->n] + 1;
    beliefs->columns = POOL_ARRAY(pool, count, Vertex);
    beliefs->twin = POOL_ARRAY(pool, count, size_t);
    beliefs->chance = POOL_ARRAY(pool, count, float);
    beliefs->odds = POOL_ARRAY(pool, count, float);
    beliefs->support = POOL_ARRAY(pool, count, float);
    beliefs->message = POOL_ARRAY(pool, count, float);
    if (pool->failed) {
        return false;
    }
    enter_pairs(beliefs, scores, filled);
    pool_release(pool, filled);
    return true;
}

static double supported_odds(const Beliefs *beliefs, size_t pair)
{
    const double factor = 1 + 2 * beliefs->support[pair];
    return beliefs->odds[pair] * factor * factor * factor;
}

// sums[i][j] adds up the odds of every choice of j among the first i pairs. The pairs that no row
// lists stand in as many faint ones.
static void send_messages(const Beliefs *beliefs, const PairScores *scores, Vertex u)
{
    const size_t first = beliefs->row_start[u];
    const size_t count = beliefs->row_start[u + 1] - first;
    const size_t degree = size_min(2 * scores->reach, MOST_DEGREE);
    double odds[MOST_ROW];
    double sums[MOST_ROW + 1][MOST_DEGREE + 1];
    sums[0][0] = 1;
    for (size_t j = 1; j <= degree; j++) {
        sums[0][j] = sums[0][j - 1] * UNLISTED_SHARE * (double)degree / (double)j;
    }
    for (size_t i = 0; i < count; i++) {
        odds[i] = fmin(
            supported_odds(beliefs, first + i) * beliefs->message[beliefs->twin[first + i]], 1e15);
        sums[i + 1][0] = 1;
        for (size_t j = 1; j <= degree; j++) {
            sums[i + 1][j] = sums[i][j] + odds[i] * sums[i][j - 1];
        }
    }
    double later[MOST_DEGREE + 1] = {1};
    for (size_t i = count; i-- > 0;) {
        double with = 0;
        double without = later[degree];
        for (size_t j = 0; j < degree; j++) {
            with += sums[i][degree - 1 - j] * later[j];
            without += sums[i][degree - j] * later[j];
        }
        const double message = fmax(with / without, 1e-15);
        beliefs->message[first + i] = (float)sqrt(message * beliefs->message[first + i]);
        for (size_t j = degree; j > 0; j--) {
            later[j] += odds[i] * later[j - 1];
        }
    }
}

static void count_shared(const Beliefs *beliefs, Vertex u, float *chance_with_u)
{
    const size_t *start = beliefs->row_start;
    for (size_t pair = start[u]; pair < start[u + 1]; pair++) {
        chance_with_u[beliefs->columns[pair]] = beliefs->chance[pair];
    }
    for (size_t pair = start[u]; pair < start[u + 1]; pair++) {
        const Vertex v = beliefs->columns[pair];
        float shared = 0;
        if (v < u) {
            continue;
        }
        for (size_t other = start[v]; other < start[v + 1]; other++) {
            shared += beliefs->chance[other] * chance_with_u[beliefs->columns[other]];
        }
        beliefs->support[pair] = beliefs->support[beliefs->twin[pair]] =
            (beliefs->support[pair] + shared) / 2;
    }
    for (size_t pair = start[u]; pair < start[u + 1]; pair++) {
        chance_with_u[beliefs->columns[pair]] = 0;
    }
}

double beliefs_sharpen(Beliefs *beliefs, const PairScores *scores, float *scratch)
{
    for (Vertex u = 0; scores->reach > 1 && u < scores->n; u++) {
        count_shared(beliefs, u, scratch);
    }
    for (size_t rank = 0; rank < scores->n; rank++) {
        send_messages(beliefs, scores, scores->shuffled[rank]);
    }
    const size_t count = beliefs->row_start[scores->n];
    double change = 0;
    for (size_t pair = 0; pair < count; pair++) {
        const double odds = supported_odds(beliefs, pair) * ((double)beliefs->message[pair] *
                                                             beliefs->message[beliefs->twin[pair]]);
        const float chance = (float)(odds / (1 + odds));
        change += fabsf(chance - beliefs->chance[pair]);
        beliefs->chance[pair] = chance;
    }
    return change / (double)(2 * scores->n * scores->reach);
}

double beliefs_doubt(const Beliefs *beliefs, const PairScores *scores)
{
    double doubt = 0;
    for (size_t pair = 0; pair < beliefs->row_start[scores->n]; pair++) {
        doubt += beliefs->chance[pair] * (1 - beliefs->chance[pair]);
    }
    return doubt / 2;
}
