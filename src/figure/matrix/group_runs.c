#include "figure/matrix/group_runs.h"

#include <stdlib.h>

#include "figure/subject/parts.h"

enum { MOST_SAMPLED = 2048 };

static int longest_first(const void *left, const void *right)
{
    const GroupRun *a = left;
    const GroupRun *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size)
                              : (a->label > b->label) - (a->label < b->label);
}

// The stretch where the group's members most outnumber the others, by Kadane's scan.
static GroupRun densest_stretch(const Label *labels, size_t count, Label label)
{
    GroupRun best = {label, 0, 0};
    for (size_t i = 0, start = 0, lead = 0; i < count; i++) {
        start = lead ? start : i;
        lead = labels[i] == label ? lead + 1 : lead - (lead > 0);
        best = lead > best.size ? (GroupRun){label, (start + i) / 2, lead} : best;
    }
    return best;
}

size_t group_runs_find(const Groups *groups, const Vertex *order, size_t first, size_t count,
                       GroupRun *runs)
{
    const size_t sampled = count < MOST_SAMPLED ? count : MOST_SAMPLED;
    Label labels[MOST_SAMPLED];
    size_t sizes[MOST_GROUP_RUNS + 1] = {0};
    for (size_t i = 0; i < sampled; i++) {
        labels[i] = groups->labels[order_at(order, first + part_middle(i, count, sampled))];
        sizes[labels[i] <= MOST_GROUP_RUNS ? labels[i] : 0]++;
    }
    size_t found = 0;
    size_t covered = 0;
    for (Label label = 1; label <= MOST_GROUP_RUNS; label++) {
        GroupRun run = sizes[label] ? densest_stretch(labels, sampled, label) : (GroupRun){0};
        if (3 * run.size > sizes[label]) {
            covered += run.size;
            run.middle = first + part_middle(run.middle, count, sampled);
            runs[found++] = run;
        }
    }
    qsort(runs, found, sizeof *runs, longest_first);
    return 2 * covered > sampled - sizes[0] ? found : 0;
}
