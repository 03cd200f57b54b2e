#include "graph/partition.h"

#include <math.h>
#include <string.h>

typedef struct SharedCount {
    Label found;
    uint32_t count;
} SharedCount;

// The contingency table, without its empty cells: true group g has those from starts[g - 1].
typedef struct Contingency {
    size_t *starts;
    SharedCount *cells;
} Contingency;

void partition_sort(Partition partition, size_t n, Vertex *order, size_t *starts)
{
    const size_t none = partition.group_count + 1;
    memset(starts, 0, (none + 1) * sizeof *starts);
    for (size_t v = 0; v < n; v++) {
        starts[partition.labels[v] ? partition.labels[v] : none]++;
    }
    for (size_t group = 1, place = 0; group <= none; group++) {
        const size_t size = starts[group];
        starts[group] = place;
        place += size;
    }
    for (Vertex v = 0; v < n; v++) {
        order[starts[partition.labels[v] ? partition.labels[v] : none]++] = v;
    }
}

size_t partition_close_gaps(Label *labels, size_t n, size_t most)
{
    Pool pool = {0};
    Label *renamed = POOL_ARRAY(&pool, most + 1, Label);
    Label count = 0;
    for (size_t v = 0; renamed && v < n; v++) {
        renamed[labels[v]] = renamed[labels[v]] ? renamed[labels[v]] : ++count;
        labels[v] = renamed[labels[v]];
    }
    pool_free(&pool);
    return count;
}

static bool cross_tabulate(Contingency *table, Pool *pool, Partition truth, Partition found,
                           size_t n)
{
    Vertex *order = POOL_ARRAY(pool, n, Vertex);
    size_t *places = POOL_ARRAY(pool, truth.group_count + 2, size_t);
    size_t *cell_after = POOL_ARRAY(pool, found.group_count + 1, size_t);
    const double all_cells = (double)truth.group_count * (double)(found.group_count + 1);
    *table = (Contingency){POOL_ARRAY(pool, truth.group_count + 1, size_t),
                           POOL_ARRAY(pool, (size_t)fmin((double)n, all_cells), SharedCount)};
    if (pool->failed) {
        return false;
    }
    partition_sort(truth, n, order, places);
    size_t count = 0;
    for (size_t group = 1; group <= truth.group_count; group++) {
        for (size_t place = places[group - 1]; place < places[group]; place++) {
            const Label label = found.labels[order[place]];
            if (cell_after[label] <= table->starts[group - 1]) {
                table->cells[count++].found = label;
                cell_after[label] = count;
            }
            table->cells[cell_after[label] - 1].count++;
        }
        table->starts[group] = count;
    }
    return true;
}

static double pairs_among(double count)
{
    return count * (count - 1) / 2;
}

double partition_rand_index(Partition truth, Partition found, size_t n)
{
    Pool pool = {0};
    Contingency table;
    double *sizes = POOL_ARRAY(&pool, found.group_count + 1, double);
    if (!cross_tabulate(&table, &pool, truth, found, n)) {
        pool_free(&pool);
        return NAN;
    }
    double known = 0;
    double in_both = 0;
    double in_truth = 0;
    double in_found = 0;
    for (size_t group = 1; group <= truth.group_count; group++) {
        double size = 0;
        for (size_t i = table.starts[group - 1]; i < table.starts[group]; i++) {
            const SharedCount cell = table.cells[i];
            size += cell.count;
            sizes[cell.found] += cell.count;
            in_both += cell.found ? pairs_among(cell.count) : 0;
        }
        known += size;
        in_truth += pairs_among(size);
    }
    for (size_t group = 1; group <= found.group_count; group++) {
        in_found += pairs_among(sizes[group]);
    }
    pool_free(&pool);
    const double expected = in_truth * in_found / fmax(1, pairs_among(known));
    const double most = (in_truth + in_found) / 2;
    return in_both == most ? 1 : (in_both - expected) / (most - expected);
}

// A found group, or the place where one true group may stay unmatched.
typedef struct MatchColumn {
    int64_t price, distance;
    Label owner;     // the true group that has it
    size_t previous; // the column before it on the path, or 0
    Label seen_for;  // the true group whose search last reached it
} MatchColumn;

typedef struct Matching {
    Contingency table;
    size_t found_count;
    MatchColumn *columns;
    int64_t *profits; // of the true groups
    size_t *reached;  // the `settled` columns first
    size_t reached_count, settled;
} Matching;

static void reach(Matching *matching, Label seeker, size_t from, size_t to, int64_t distance)
{
    MatchColumn *column = &matching->columns[to];
    distance += column->price;
    if (column->seen_for != seeker) {
        matching->reached[matching->reached_count++] = to;
    } else if (distance >= column->distance) {
        return;
    }
    column->seen_for = seeker;
    column->distance = distance;
    column->previous = from;
}

// Dijkstra's search, for the nearest column without an owner.
static size_t find_free_column(Matching *matching, Label seeker)
{
    const MatchColumn *columns = matching->columns;
    size_t *reached = matching->reached;
    size_t last = 0;
    matching->reached_count = matching->settled = 0;
    for (Label row = seeker; row; row = columns[last].owner) {
        const int64_t base = columns[last].distance + matching->profits[row];
        for (size_t i = matching->table.starts[row - 1]; i < matching->table.starts[row]; i++) {
            const SharedCount cell = matching->table.cells[i];
            if (cell.found) {
                reach(matching, seeker, last, cell.found, base - cell.count);
            }
        }
        reach(matching, seeker, last, matching->found_count + row, base);
        size_t nearest = matching->settled;
        for (size_t i = nearest; i < matching->reached_count; i++) {
            const int64_t gap = columns[reached[i]].distance - columns[reached[nearest]].distance;
            nearest = gap < 0 || (gap == 0 && columns[reached[nearest]].owner) ? i : nearest;
        }
        last = reached[nearest];
        reached[nearest] = reached[matching->settled];
        reached[matching->settled++] = last;
    }
    return last;
}

static void match_group(Matching *matching, Label seeker)
{
    MatchColumn *columns = matching->columns;
    size_t last = find_free_column(matching, seeker);
    const int64_t length = columns[last].distance;
    matching->profits[seeker] -= length;
    for (size_t i = 0; i + 1 < matching->settled; i++) {
        MatchColumn *column = &columns[matching->reached[i]];
        column->price += length - column->distance;
        matching->profits[column->owner] -= length - column->distance;
    }
    for (; columns[last].previous; last = columns[last].previous) {
        columns[last].owner = columns[columns[last].previous].owner;
    }
    columns[last].owner = seeker;
}

Label *partition_match(Partition truth, Partition found, size_t n, Pool *pool)
{
    Pool scratch = {0};
    const size_t columns = 1 + found.group_count + truth.group_count;
    Matching matching = {.found_count = found.group_count,
                         .columns = POOL_ARRAY(&scratch, columns, MatchColumn),
                         .profits = POOL_ARRAY(&scratch, truth.group_count + 1, int64_t),
                         .reached = POOL_ARRAY(&scratch, columns, size_t)};
    pool->failed |= !cross_tabulate(&matching.table, &scratch, truth, found, n);
    Label *match = pool->failed ? NULL : POOL_ARRAY(pool, truth.group_count + 1, Label);
    for (Label group = 1; match && group <= truth.group_count; group++) {
        match_group(&matching, group);
    }
    for (Label group = 1; match && group <= found.group_count; group++) {
        match[matching.columns[group].owner] = matching.columns[group].owner ? group : 0;
    }
    // Groups that share no vertex are paired too, so that two sides always match two sides.
    for (Label group = 1, spare = 1; match && group <= found.group_count; group++) {
        while (spare <= truth.group_count && match[spare]) {
            spare++;
        }
        if (!matching.columns[group].owner && spare <= truth.group_count) {
            match[spare] = group;
        }
    }
    pool_free(&scratch);
    return match;
}
