#include "study/run/measure.h"

#include <string.h>

#include "graph/difference.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"

// Notes which blocks differ from the remembered order, and remembers this one.
static void compare_blocks(Scorer *scorer, const Answer *answer, size_t blocks)
{
    for (size_t block = 0; block < blocks; block++) {
        const size_t first = block * SCORE_BLOCK;
        const size_t count = block + 1 < blocks ? SCORE_BLOCK : answer->n - first;
        scorer->changed[block] =
            memcmp(scorer->order + first, answer->order + first, count * sizeof(Vertex)) != 0 ||
            memcmp(scorer->linked + first, answer->linked + first, count * sizeof(bool)) != 0;
        if (scorer->changed[block]) {
            memcpy(scorer->order + first, answer->order + first, count * sizeof(Vertex));
            memcpy(scorer->linked + first, answer->linked + first, count * sizeof(bool));
        }
    }
}

double scorer_score(Scorer *scorer, const Problem *problem, const Answer *answer)
{
    const size_t blocks = (answer->n + SCORE_BLOCK - 1) / SCORE_BLOCK;
    if (answer->kind == ANSWER_ORDER && !scorer->pool.blocks) {
        // Zeros are right to begin with: nothing is linked, so every block scores 0.
        scorer->order = POOL_ARRAY(&scorer->pool, answer->n, Vertex);
        scorer->linked = POOL_ARRAY(&scorer->pool, answer->n, bool);
        scorer->changed = POOL_ARRAY(&scorer->pool, blocks, bool);
        scorer->sums = POOL_ARRAY(&scorer->pool, blocks, double);
    }
    if (answer->kind != ANSWER_ORDER || scorer->pool.failed) {
        return instance_kinds[problem->kind].score(problem, answer);
    }
    compare_blocks(scorer, answer, blocks);
#pragma omp parallel for schedule(dynamic, 8) if (blocks > 32)
    for (size_t block = 0; block < blocks; block++) {
        // Edges reach into the next block, and past a short last block into the first.
        const bool *changed = scorer->changed;
        if (changed[block] || changed[(block + 1) % blocks] ||
            (block + 2 == blocks && changed[0])) {
            scorer->sums[block] = score_block(&problem->scoring, answer, block);
        }
    }
    double sum = 0;
    for (size_t block = 0; block < blocks; block++) {
        sum += scorer->sums[block];
    }
    return sum;
}

void trace_start(Trace *trace, const Instance *instance, const Stage *stage)
{
    size_t count = 0;
    if (stage->spins) {
        trace->labels[count++] = "energy";
        trace->labels[count++] = "magnetisation";
    } else {
        trace->labels[count++] = "score";
    }
    if (instance_truth(instance)) {
        trace->uses_truth[count] = true;
        trace->labels[count++] = stage->answer.kind == ANSWER_LABELS ? "overlap" : "still to find";
    }
    trace->curve_count = count;
    trace->count = 0;
}

// The share of the vertices that is right, on a scale from chance at 0 to all at 1.
static double overlap(const Answer *truth, const Stage *stage)
{
    const Answer chain = answer_of_sides(stage->spins, truth->n);
    Difference difference;
    if (!difference_count(&difference, truth, stage->spins ? &chain : &stage->answer, 0)) {
        return NAN;
    }
    const double groups = fmax(2, (double)truth->group_count);
    const double wrong = (double)difference.missed / fmax(1, (double)difference.total);
    return fmax(0, 1 - wrong * groups / (groups - 1));
}

static double count_missed(const Instance *instance, const Answer *answer)
{
    Difference difference;
    const bool ok =
        difference_count(&difference, &instance->truth, answer, instance->problem.scoring.band.k);
    return ok ? (double)difference.missed : NAN;
}

void trace_measure(Trace *trace, size_t index, const Instance *instance, const Stage *stage,
                   Scorer *scorer)
{
    const Problem *problem = &instance->problem;
    const Answer *answer = &stage->answer;
    size_t curve = 0;
    trace->steps[index] = stage->moves;
    if (stage->spins) {
        trace->values[curve++][index] = ising_energy(problem, stage->spins);
        trace->values[curve++][index] = majority_sum(stage->spins, answer->n) / (double)answer->n;
    } else {
        trace->values[curve++][index] = scorer_score(scorer, problem, answer);
    }
    if (curve < trace->curve_count && answer->kind == ANSWER_LABELS) {
        trace->values[curve][index] = overlap(&instance->truth, stage);
    } else if (curve < trace->curve_count) {
        trace->values[curve][index] = count_missed(instance, answer);
    }
}
