#include "ising/belief/restarts.h"

#include <math.h>
#include <string.h>

enum { MOST_CHANGES = 16, LARGER_COUNTS_TRIED = 2, GROUPS_TRIED_SPLIT = 2 };

// Groups first differ by this many times the least that any method could detect (the bound of
// Kesten and Stigum). There real groups grow out of noise, and chance ones do not.
static const double FIRST_SIGNAL = 1.1;

// More groups than were asked for must gain this much evidence.
static const double DECISIVE = 10;

// A given label leaves this much belief for the other groups.
static const double DOUBT = 0.02;

static size_t stride_of(const BlockModel *model)
{
    return QUAD * quads_for(model->group_count);
}

static void copy_model(BlockModel *to, const BlockModel *from)
{
    BlockGroup *groups = to->groups;
    *to = *from;
    to->groups = memcpy(groups, from->groups, from->group_count * sizeof *groups);
}

// How many further edges inside a group are found at the end of one.
static double branching(const Messages *messages, const float *beliefs, size_t stride, size_t group)
{
    const size_t *row_start = messages->graph->row_start;
    double ends = 0;
    double pairs = 0;
    for (size_t turn = 0; turn < messages->graph->n; turn++) {
        const double degree = (double)(row_start[turn + 1] - row_start[turn]);
        ends += beliefs[turn * stride + group] * degree;
        pairs += beliefs[turn * stride + group] * degree * (degree - 1);
    }
    const BlockGroup *counts = &messages->model.groups[group];
    return block_model_multiplicity(&messages->model) * pairs / fmax(ends, 1) * counts->inside /
           fmax(counts->degree, 1);
}

// The share of a group's inner edges that stays inside its equal parts, given how alike their ends
// are.
static double share_inside(double correlation, size_t parts)
{
    const double chance = 1 / (double)parts;
    return chance + (1 - chance) * fmax(fmin(correlation, 0.9), -0.9 / ((double)parts - 1));
}

// Shares a group's beliefs, with noise, among itself and `parts` - 1 new groups at the end.
// Returns the correlation that it assumes between the parts of neighbours.
static double split_group(const Restarts *restarts, Messages *messages, size_t group, size_t parts)
{
    BlockModel *model = &messages->model;
    const size_t old_count = model->group_count;
    const size_t old_stride = stride_of(model);
    const double correlation =
        sqrt(FIRST_SIGNAL / fmax(branching(messages, messages->beliefs, old_stride, group), 1));
    model->group_count += parts - 1;
    Rng rng = rng_make(restarts->problem->tuning.seed, STREAM_ALGORITHM,
                       (uint64_t)restarts->count << 32 | old_count);
    for (size_t turn = messages->graph->n; turn-- > 0;) {
        float *belief = messages_belief(messages, turn);
        memmove(belief, messages->beliefs + turn * old_stride, old_count * sizeof *belief);
        memset(belief + old_count, 0, (stride_of(model) - old_count) * sizeof *belief);
        const float whole = belief[group];
        float sum = belief[group] = 0.75F + (float)rng_uniform(&rng) / 2;
        for (size_t r = old_count; r < model->group_count; r++) {
            sum += belief[r] = 0.75F + (float)rng_uniform(&rng) / 2;
        }
        belief[group] *= whole / sum;
        for (size_t r = old_count; r < model->group_count; r++) {
            belief[r] *= whole / sum;
        }
    }
    BlockGroup *part = &model->groups[group];
    part->size /= (double)parts;
    part->degree /= (double)parts;
    part->inside *= share_inside(correlation, parts) / (double)parts;
    for (size_t r = old_count; r < model->group_count; r++) {
        model->groups[r] = *part;
    }
    return correlation;
}

// Takes `restarts->labels`.
static void start_from_labels(const Restarts *restarts, Messages *messages, size_t count)
{
    const Problem *problem = restarts->problem;
    block_model_count(&messages->model, problem->graph, problem->weight_classes,
                      (Partition){restarts->labels, count});
    for (size_t turn = 0; turn < problem->n; turn++) {
        float *belief = messages_belief(messages, turn);
        const Label label = restarts->labels[messages->graph->vertices[turn]];
        const double spread = label ? DOUBT : 1;
        for (size_t r = 0; r < stride_of(&messages->model); r++) {
            belief[r] =
                r < count ? (float)(spread / (double)count + (r + 1 == label) * (1 - spread)) : 0;
        }
    }
}

// Makes the correlation rise with the rank of an edge's class, keeping its mean square. Where most
// pairs have an edge, a light one speaks against sharing a group.
static void trust_weights(BlockModel *model, double correlation, size_t n)
{
    const double ends = block_model_total(model).degree;
    const double centre = ends / ((double)n * (double)n) / 2;
    const double scale = correlation / sqrt(1.0 / 3 - centre + centre * centre);
    double lighter = 0;
    double inside = 0;
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        BlockClass *counts = &model->classes[c];
        const double rank = (lighter + counts->ends / 2) / ends;
        counts->inside = counts->ends * share_inside(scale * (rank - centre), model->group_count);
        lighter += counts->ends;
        inside += counts->inside;
    }
    for (size_t r = 0; r < model->group_count; r++) {
        model->groups[r].inside = inside / (double)model->group_count;
    }
}

static void start_from_noise(const Restarts *restarts, Messages *messages, size_t count,
                             bool weighted)
{
    for (size_t v = 0; v < restarts->problem->n; v++) {
        restarts->labels[v] = 1;
    }
    start_from_labels(restarts, messages, 1);
    messages->model.symmetric = true;
    messages->model.weighted = weighted;
    const double correlation = count > 1 ? split_group(restarts, messages, 0, count) : 0;
    if (weighted) {
        trust_weights(&messages->model, correlation, restarts->problem->n);
    }
}

static void start_from_best(const Restarts *restarts, Messages *messages)
{
    BlockModel *model = &messages->model;
    copy_model(model, &restarts->best.model);
    memcpy(messages->beliefs, restarts->best.beliefs,
           restarts->problem->n * stride_of(model) * sizeof(float));
    model->symmetric = false;
}

// The two labels in use whose rate between them is nearest to their rates inside. False without
// any.
static bool find_closest_pair(const Restarts *restarts, size_t count, Label pair[2])
{
    const Weights *graph = restarts->problem->graph;
    Pool pool = {0};
    double *ends = POOL_ARRAY(&pool, count * count, double);
    for (Vertex v = 0; ends && v < graph->n; v++) {
        for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
            ends[(restarts->labels[v] - 1) * count + restarts->labels[graph->columns[i]] - 1]++;
        }
    }
    double closest = 0;
    for (Label r = 0; ends && r < count; r++) {
        for (Label s = 0; s < r; s++) {
            const double ratio =
                ends[r * count + s] / sqrt((ends[r * count + r] + 1) * (ends[s * count + s] + 1));
            if (ratio > closest) {
                closest = ratio;
                pair[0] = r + 1;
                pair[1] = s + 1;
            }
        }
    }
    pool_free(&pool);
    return closest > 0;
}

// Drops the groups that are nobody's likeliest, or else merges two. False if under two would be
// left.
static bool start_from_merge(const Restarts *restarts, Messages *messages)
{
    const BlockModel *best = &restarts->best.model;
    const size_t n = restarts->problem->n;
    for (size_t turn = 0; turn < n; turn++) {
        restarts->labels[messages->graph->vertices[turn]] =
            1 + (Label)likeliest_group(restarts->best.beliefs + turn * stride_of(best),
                                       best->group_count);
    }
    size_t count = partition_close_gaps(restarts->labels, n, best->group_count);
    Label pair[2] = {0};
    if (count == best->group_count && find_closest_pair(restarts, count, pair)) {
        for (size_t v = 0; v < n; v++) {
            restarts->labels[v] = restarts->labels[v] == pair[0] ? pair[1] : restarts->labels[v];
        }
        count = partition_close_gaps(restarts->labels, n, count);
    }
    if (count < 2 || count == best->group_count) {
        return false;
    }
    start_from_labels(restarts, messages, count);
    return true;
}

// Where the number of groups is given, a further one matters only inside a group that outweighs
// the others, which may then be mere cliques.
static bool worth_splitting(const Restarts *restarts)
{
    const BlockModel *best = &restarts->best.model;
    if (restarts->wanted == 0) {
        return restarts->failures < (best->symmetric ? 1 : GROUPS_TRIED_SPLIT);
    }
    const double fair = (double)restarts->problem->n / (double)restarts->wanted;
    return restarts->failures == 0 && !restarts->problem->tuning.start && restarts->wanted > 1 &&
           best->groups[block_model_by_size(best, 0)].size > 1.3 * fair;
}

// Sets the beliefs and the counts, or returns false if this kind of run is not called for now.
static bool prepare(Restarts *restarts, Messages *messages, RestartKind kind, bool again)
{
    const Problem *problem = restarts->problem;
    const Answer *given = problem->tuning.start;
    const GreedyGroups *greedy = restarts->greedy;
    const FixedPoint *best = &restarts->best;
    const size_t first_count = restarts->wanted ? restarts->wanted : 2;
    const size_t greedy_count = greedy->model.group_count;
    const bool may_change =
        (double)restarts->changes < MOST_CHANGES * fmax(problem->tuning.effort, 1);
    if (kind == RESTART_GIVEN && given && !again) {
        for (Vertex v = 0; v < problem->n; v++) {
            restarts->labels[v] = answer_label(given, v);
        }
        start_from_labels(restarts, messages, given->group_count);
    } else if ((kind == RESTART_NOISE ||
                (kind == RESTART_WEIGHTS && problem->weight_classes && first_count > 1)) &&
               !given && !again) {
        start_from_noise(restarts, messages, first_count, kind == RESTART_WEIGHTS);
    } else if (kind == RESTART_GREEDY && !again && greedy_count > 1 &&
               greedy_count <= restarts->capacity &&
               (greedy_count != best->model.group_count || greedy->evidence > best->evidence)) {
        memcpy(restarts->labels, greedy->labels, problem->n * sizeof(Label));
        start_from_labels(restarts, messages, greedy_count);
    } else if (kind == RESTART_ONE_MORE && !restarts->wanted && best->model.symmetric &&
               greedy->evidence <= fmax(best->evidence, 0) &&
               restarts->failures < LARGER_COUNTS_TRIED &&
               (again ? restarts->last_groups : first_count) < restarts->capacity) {
        start_from_noise(restarts, messages, 1 + (again ? restarts->last_groups : first_count),
                         best->model.weighted);
    } else if (kind == RESTART_UNEQUAL && best->model.symmetric && !again && first_count > 1) {
        start_from_best(restarts, messages);
    } else if (kind == RESTART_MERGE && !restarts->wanted && restarts->failures == 0 &&
               may_change) {
        return start_from_merge(restarts, messages);
    } else if (kind == RESTART_SPLIT && may_change &&
               best->evidence > fmax(greedy->evidence - 1, 0) &&
               best->model.group_count < restarts->capacity && worth_splitting(restarts)) {
        start_from_best(restarts, messages);
        split_group(restarts, messages, block_model_by_size(&best->model, restarts->failures), 2);
    } else {
        return false;
    }
    return true;
}

RestartKind restarts_next(Restarts *restarts, Messages *messages)
{
    bool again = restarts->count > 0;
    while (restarts->kind != RESTART_NONE && !prepare(restarts, messages, restarts->kind, again)) {
        restarts->kind++;
        restarts->failures = 0;
        again = false;
    }
    if (restarts->kind == RESTART_NONE) {
        return RESTART_NONE;
    }
    BlockModel *model = &messages->model;
    while (model->group_count < restarts->wanted) {
        split_group(restarts, messages, block_model_by_size(model, 0), 2);
    }
    restarts->count++;
    restarts->changes += restarts->kind >= RESTART_SPLIT;
    restarts->last_groups = model->group_count;
    messages_begin(messages);
    return restarts->kind;
}

bool restarts_judge(Restarts *restarts, const Messages *messages, double evidence)
{
    FixedPoint *best = &restarts->best;
    const bool surplus = best->model.group_count == restarts->wanted &&
                         messages->model.group_count > restarts->wanted;
    const bool better =
        best->model.group_count == 0 || evidence > best->evidence + (surplus ? DECISIVE : 1e-3);
    if (better) {
        copy_model(&best->model, &messages->model);
        memcpy(best->beliefs, messages->beliefs,
               restarts->problem->n * stride_of(&best->model) * sizeof(float));
        best->evidence = evidence;
    }
    restarts->failures = better ? 0 : restarts->failures + 1;
    // Past the true number of groups the evidence only falls, so one clear fall is enough.
    if (restarts->kind == RESTART_ONE_MORE && evidence < best->evidence - 10 * DECISIVE) {
        restarts->failures = LARGER_COUNTS_TRIED;
    }
    return better;
}
