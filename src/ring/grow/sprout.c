#include "ring/grow/sprout.h"

#include "ring/grow/knob.h"

// Wide searches run in batches of a fixed size against the same pieces, and are then taken in
// turn, so the threads change nothing.
enum { BATCH = 6, BATCH_WIDTH = 64 };

typedef struct Round {
    Ground ground;
    Pieces *pieces;
    Season *season;
    Table table;
    size_t batch;
    Beam *beams[BATCH];
    Vertex *waiting; // a stack of ends
    size_t waiting_count;
    size_t seeds_left, failures;
} Round;

static void add_link(Round *round, Vertex u, Vertex v)
{
    pieces_link(round->pieces, u, v);
    table_update(&round->table, round->pieces, u);
    table_update(&round->table, round->pieces, v);
}

// Adds the path from `first` on to `end`, as far as earlier searches of the batch have left it
// free. Returns the new end, or NO_VERTEX if there is no more to try there.
static Vertex add_path(Round *round, const Shoot *shoot, Vertex end, size_t first)
{
    const Pieces *pieces = round->pieces;
    for (size_t i = first; i < shoot->length; i++) {
        if (!pieces_is_loose(pieces, shoot->path[i])) {
            return end;
        }
        add_link(round, end, shoot->path[i]);
        end = shoot->path[i];
    }
    if (shoot->joins == NO_VERTEX || shoot->joins == pieces->beads[end].far_end) {
        return NO_VERTEX;
    }
    if (!pieces_is_end(pieces, shoot->joins)) {
        return end;
    }
    add_link(round, end, shoot->joins);
    return NO_VERTEX;
}

static void queue_end(Round *round, Vertex end)
{
    if (end != NO_VERTEX && pieces_is_end(round->pieces, end)) {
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
    for (size_t i = shoot->length; i-- > 0 && pieces_is_loose(round->pieces, shoot->path[i]);) {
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
    if (gain <= KNOB(SEED, 0) * round->ground.thrift) {
        round->failures++;
        return;
    }
    round->failures = 0;
    add_path(round, shoot, shoot->path[first], first + 1);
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
    const size_t width = size_min(season->width, 8 + season->width / (size_t)KNOB(SEEDW, 8));
    while (round->seeds_left > 0 &&
           round->failures < 16 + pieces->loose / (size_t)KNOB(FAILS, 16)) {
        *shoot = (Shoot){.from = season->seeds[season->next_seed], .width = width};
        season->next_seed = (season->next_seed + 1) % pieces->n;
        round->seeds_left--;
        if (pieces_is_loose(pieces, shoot->from)) {
            return true;
        }
    }
    return false;
}

static bool run_batch(Round *round)
{
    Shoot shoots[BATCH];
    bool seeded[BATCH];
    size_t count = 0;
    for (; count < round->batch && next_shoot(round, &shoots[count]); count++) {
        seeded[count] = pieces_is_loose(round->pieces, shoots[count].from);
    }
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        beam_search(round->beams[i], &round->ground, &shoots[i]);
    }
    for (size_t i = 0; i < count; i++) {
        round->season->work += shoots[i].work;
        if (seeded[i]) {
            take_seedling(round, &shoots[i]);
        } else if (pieces_is_end(round->pieces, shoots[i].from)) {
            queue_end(round, add_path(round, &shoots[i], shoots[i].from, 0));
        }
    }
    return count > 0;
}

// A smaller table is quicker to search.
static bool keep_table_small(Round *round)
{
    const Field *field = round->ground.field;
    const size_t needed = round->pieces->loose + 2 * field->reach * round->pieces->count;
    const bool stale = round->table.dense && 3 * needed + 100 < 2 * round->table.count;
    return !stale || table_build(&round->table, field, round->pieces);
}

bool sprout_round(Pieces *pieces, const Field *field, Season *season, Progress *progress)
{
    Pool pool = {0};
    Round round = {.ground = {field, &round.table, pieces, season->thrift, progress},
                   .pieces = pieces,
                   .season = season,
                   .batch = season->width >= BATCH_WIDTH ? BATCH : 1,
                   .waiting = POOL_ARRAY(&pool, pieces_choices(pieces) + 1, Vertex),
                   .seeds_left = field->n};
    bool ok = table_build(&round.table, field, pieces);
    for (size_t i = 0; ok && i < round.batch; i++) {
        round.beams[i] = beam_make(&pool, field, round.table.count, season->width);
    }
    ok = ok && !pool.failed;
    for (size_t i = 0; ok && i < round.table.count; i++) {
        queue_end(&round, round.table.vertex_of[i]);
    }
    while (ok && !progress_cancelled(progress) && run_batch(&round)) {
        ok = keep_table_small(&round);
    }
    pool_free(&round.table.pool);
    pool_free(&pool);
    return ok;
}
