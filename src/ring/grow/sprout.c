#include "ring/grow/sprout.h"

enum {
    LEAST_FAILURES = 16,  // seeding stops after so many in a row,
    LOOSE_A_FAILURE = 64, // and one more for so many loose vertices
    STALE_MEMBERS = 500,
};

// In nats. A doubtful seedling costs little, since pruning judges it again once it has grown.
static const double LEAST_SEEDLING = -1;

typedef struct Round {
    Ground ground;
    Pieces *pieces;
    Season *season;
    Table table;
    Beam *beam;
    Vertex *waiting; // a stack of ends
    size_t waiting_count;
    size_t seeds_left, failures;
} Round;

static void add_link(Round *round, Vertex u, Vertex v)
{
    pieces_link(round->pieces, u, v);
    table_update(&round->table, round->pieces, u);
}

// Adds the path from `first` on to `end`.
static void add_path(Round *round, const Shoot *shoot, Vertex end, size_t first)
{
    for (size_t i = first; i < shoot->length; end = shoot->path[i++]) {
        add_link(round, end, shoot->path[i]);
    }
    if (shoot->joins != NO_VERTEX && shoot->joins != round->pieces->beads[end].far_end) {
        add_link(round, end, shoot->joins);
        table_update(&round->table, round->pieces, shoot->joins);
    }
    table_update(&round->table, round->pieces, end);
}

static void queue_end(Round *round, Vertex end)
{
    if (pieces_is_end(round->pieces, end)) {
        round->waiting[round->waiting_count++] = end;
    }
}

// A search from a seed may wander before it finds the band. Returns how much of the path to
// leave out, with the gain of the rest, or the length of the path if no stretch will do.
static size_t best_start(const Round *round, const Shoot *shoot, double *gain)
{
    const Field *field = round->ground.field;
    const double price = round->ground.thrift * log((double)pieces_choices(round->pieces));
    Vertex ahead[LIMIT_K];
    size_t best = shoot->length;
    double sum = price;
    *gain = -INFINITY;
    for (size_t i = shoot->length; i-- > 0;) {
        for (size_t d = 0; d < field->reach; d++) {
            ahead[d] = i + 1 + d < shoot->length ? shoot->path[i + 1 + d] : NO_VERTEX;
        }
        sum += field_gain(field, ahead, shoot->path[i]) - price;
        if (i + field->reach < shoot->length && sum > *gain) {
            *gain = sum;
            best = i;
        }
    }
    return best;
}

static void take_seedling(Round *round, const Shoot *shoot)
{
    double gain = 0;
    const size_t first = best_start(round, shoot, &gain);
    if (gain <= LEAST_SEEDLING * round->ground.thrift) {
        round->failures++;
        return;
    }
    round->failures = 0;
    add_path(round, shoot, shoot->path[first], first + 1);
    table_update(&round->table, round->pieces, shoot->path[first]);
    queue_end(round, shoot->path[first]);
    queue_end(round, shoot->path[shoot->length - 1]);
}

static bool next_shoot(Round *round, Shoot *shoot)
{
    Season *season = round->season;
    const Pieces *pieces = round->pieces;
    while (round->waiting_count > 0) {
        *shoot = (Shoot){.from = round->waiting[--round->waiting_count], .width = season->width};
        if (pieces_is_end(pieces, shoot->from)) {
            return true;
        }
    }
    while (round->seeds_left > 0 &&
           round->failures < LEAST_FAILURES + pieces->loose / LOOSE_A_FAILURE) {
        *shoot = (Shoot){.from = round->ground.field->shuffled[season->next_seed],
                         .width = season->width};
        season->next_seed = (season->next_seed + 1) % pieces->n;
        round->seeds_left--;
        if (pieces_is_loose(pieces, shoot->from)) {
            return true;
        }
    }
    return false;
}

static bool run_shoot(Round *round)
{
    Shoot shoot;
    if (!next_shoot(round, &shoot)) {
        return false;
    }
    beam_search(round->beam, &round->ground, &shoot);
    round->season->work += shoot.work;
    if (pieces_is_loose(round->pieces, shoot.from)) {
        take_seedling(round, &shoot);
    } else {
        add_path(round, &shoot, shoot.from, 0);
    }
    return true;
}

// A smaller table is quicker to search.
static bool keep_table_small(Round *round)
{
    const Field *field = round->ground.field;
    const size_t needed = round->pieces->loose + 2 * field->reach * round->pieces->count;
    const bool stale = round->table.dense && 2 * needed + STALE_MEMBERS < round->table.count;
    return !stale || table_build(&round->table, field, round->pieces, &round->season->advice,
                                 round->ground.progress);
}

bool sprout_round(Pieces *pieces, const Field *field, Season *season, Progress *progress)
{
    Pool pool = {0};
    Round round = {.ground = {field, &round.table, pieces, season->thrift, progress},
                   .pieces = pieces,
                   .season = season,
                   .waiting = POOL_ARRAY(&pool, pieces_choices(pieces) + 1, Vertex),
                   .seeds_left = field->n};
    bool ok = table_build(&round.table, field, pieces, &season->advice, progress);
    round.beam = beam_make(&pool, field, round.table.count, season->width);
    ok = ok && !pool.failed;
    for (size_t i = 0; ok && i < round.table.count; i++) {
        queue_end(&round, round.table.vertex_of[i]);
    }
    while (ok && !progress_cancelled(progress) && run_shoot(&round)) {
        ok = keep_table_small(&round);
    }
    pool_free(&round.table.pool);
    pool_free(&pool);
    return ok;
}
