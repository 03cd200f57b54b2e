#include "ising/model/block_model.h"

#include <math.h>
#include <string.h>

enum { OUTWARD_ITERATIONS = 24 };

// Schwarz's terms grow with the graph, but what equal groups gain by chance does not: it is a few
// units for each. Groups that differ pay this once, and his terms for their sizes and rates.
static const double EQUAL_GROUP_PENALTY = 3.5;

// The line through the classes counts as this many ends in each.
static const double LINE_ENDS = 100;

BlockGroup block_model_total(const BlockModel *model)
{
    BlockGroup total = {0};
    for (size_t r = 0; r < model->group_count; r++) {
        total.size += model->groups[r].size;
        total.degree += model->groups[r].degree;
        total.inside += model->groups[r].inside;
    }
    return total;
}

static double times_log(double count, double x)
{
    return count > 0 ? count * log(x) : 0;
}

// A class's chance of lying inside a group is its own share, drawn towards a straight line in the
// classes' ranks. So a small graph spends one parameter on its weights, and a large one a dozen.
static void fit_classes(BlockModel *model)
{
    double ends = 0;
    double inside = 0;
    double ranks[WEIGHT_CLASSES];
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        ranks[c] = ends + model->classes[c].ends / 2;
        ends += model->classes[c].ends;
        inside += model->classes[c].inside;
    }
    const double mean = inside / ends;
    const bool tells = model->weighted && mean > 1e-6 && mean < 1 - 1e-6;
    double covariance = 0;
    double variance = 0;
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        ranks[c] -= ends / 2;
        covariance += ranks[c] * model->classes[c].inside;
        variance += ranks[c] * ranks[c] * model->classes[c].ends;
    }
    double chances[WEIGHT_CLASSES];
    double fitted = 0;
    for (size_t c = 0; tells && c < WEIGHT_CLASSES; c++) {
        const BlockClass *counts = &model->classes[c];
        const double line =
            fmax(mean / 8, fmin(mean + ranks[c] * covariance / variance, 1 - (1 - mean) / 8));
        chances[c] =
            (fmin(counts->inside, counts->ends) + LINE_ENDS * line) / (counts->ends + LINE_ENDS);
        fitted += chances[c] * counts->ends / ends;
    }
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        model->classes[c].inside_ratio = tells ? chances[c] / fitted : 1;
        model->classes[c].across_ratio = tells ? (1 - chances[c]) / (1 - fitted) : 1;
    }
}

static double class_likelihood(const BlockModel *model)
{
    double sum = 0;
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        const BlockClass *counts = &model->classes[c];
        sum += times_log(counts->inside, counts->inside_ratio) +
               times_log(counts->ends - counts->inside, counts->across_ratio);
    }
    return sum / 2;
}

static double class_penalty(const BlockModel *model)
{
    double sum = 0;
    for (size_t c = 0; c < WEIGHT_CLASSES; c++) {
        sum += log1p(model->classes[c].ends / LINE_ENDS) / 2;
    }
    return model->weighted ? 1 + sum : 0;
}

void block_model_count(BlockModel *model, const Weights *graph, const uint8_t *classes,
                       Partition partition)
{
    *model = (BlockModel){.group_count = partition.group_count, .groups = model->groups};
    memset(model->groups, 0, model->group_count * sizeof *model->groups);
    for (Vertex v = 0; v < graph->n; v++) {
        const Label label = partition.labels[v];
        if (label == 0) {
            continue;
        }
        size_t degree = 0;
        size_t inside = 0;
        for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
            const Label other = partition.labels[graph->columns[i]];
            degree += other != 0;
            inside += other == label;
            if (classes) {
                model->classes[classes[i]].ends += other != 0;
                model->classes[classes[i]].inside += other == label;
            }
        }
        BlockGroup *group = &model->groups[label - 1];
        group->size++;
        group->degree += (double)degree;
        group->inside += (double)inside;
    }
    model->weighted = classes != NULL;
    fit_classes(model);
    model->weighted = class_likelihood(model) > class_penalty(model);
}

// How many ends would lie inside groups, if edges took no notice of them.
static double inside_by_chance(const BlockModel *model)
{
    double squares = 0;
    for (size_t r = 0; r < model->group_count; r++) {
        squares += model->groups[r].degree * model->groups[r].degree;
    }
    return squares / fmax(block_model_total(model).degree, 1);
}

static void fit_symmetric(BlockModel *model, BlockGroup total, double extra)
{
    const double count = (double)model->group_count;
    const double inside = (fmin(total.inside, total.degree) + extra) / (total.degree + 2 * extra);
    const double chance = (inside_by_chance(model) + extra) / (total.degree + 2 * extra);
    for (size_t r = 0; r < model->group_count; r++) {
        model->groups[r].share = 1 / count;
        model->groups[r].rate = inside / chance;
        model->groups[r].outward = sqrt((1 - inside) / (1 - chance));
    }
}

static double ends_leaving(const BlockGroup *group, double extra)
{
    return fmax(0, group->degree - group->inside) + extra;
}

// Finds x with x_r (sum of x - x_r) ends leaving each group, by iterative proportional fitting.
static void fit_outward(BlockModel *model, double extra)
{
    BlockGroup *const end = model->groups + model->group_count;
    double leaving = 0;
    for (BlockGroup *group = model->groups; group < end; group++) {
        leaving += ends_leaving(group, extra);
    }
    double sum = 0;
    for (BlockGroup *group = model->groups; group < end; group++) {
        group->outward = leaving > 0 ? ends_leaving(group, extra) * sqrt(2 / leaving) : 0;
        sum += group->outward;
    }
    for (int iteration = 0; iteration < OUTWARD_ITERATIONS; iteration++) {
        for (BlockGroup *group = model->groups; group < end; group++) {
            const double others = sum - group->outward;
            group->outward = others > 0 ? ends_leaving(group, extra) / others : group->outward;
            sum = others + group->outward;
        }
    }
}

void block_model_fit(BlockModel *model, double extra)
{
    const BlockGroup total = block_model_total(model);
    fit_classes(model);
    if (model->symmetric) {
        fit_symmetric(model, total, extra);
        return;
    }
    fit_outward(model, extra);
    const double count = (double)model->group_count;
    const double ends = total.degree + 2 * extra * count;
    for (size_t r = 0; r < model->group_count; r++) {
        BlockGroup *group = &model->groups[r];
        const double degree = fmax(group->degree + 2 * extra, 1e-9);
        group->share = (group->size + extra) / (total.size + extra * count);
        // The extra end inside is as likely as chance makes it, or an empty group would attract.
        group->rate = (group->inside + extra * degree / ends) * ends / (degree * degree);
        group->outward *= sqrt(ends) / degree;
    }
}

double block_model_likelihood(const BlockModel *model)
{
    double sum = class_likelihood(model);
    for (size_t r = 0; r < model->group_count; r++) {
        const BlockGroup *group = &model->groups[r];
        sum += times_log(group->inside, group->rate) / 2 +
               times_log(group->degree - group->inside, group->outward);
    }
    return sum;
}

double block_model_label_prior(const BlockModel *model)
{
    double sum = 0;
    for (size_t r = 0; r < model->group_count; r++) {
        sum += times_log(model->groups[r].size, model->groups[r].share);
    }
    return sum;
}

double block_model_penalty(const BlockModel *model)
{
    const double count = (double)model->group_count;
    const BlockGroup total = block_model_total(model);
    if (model->group_count < 2) {
        return 0;
    }
    const double edges = total.degree / 2;
    const double each = 1 + (log1p(total.size / count) + log1p(edges / count)) / 2;
    return class_penalty(model) + (model->symmetric ? (count - 1) * EQUAL_GROUP_PENALTY
                                                    : EQUAL_GROUP_PENALTY + (count - 1) * each);
}

double block_model_modularity(const BlockModel *model)
{
    const BlockGroup total = block_model_total(model);
    return (total.inside - inside_by_chance(model)) / fmax(total.degree, 1);
}

double block_model_multiplicity(const BlockModel *model)
{
    const BlockGroup total = block_model_total(model);
    const double density = total.degree / (total.size * total.size);
    return model->weighted ? 1 : 1 / fmax(1 - density, 0.05);
}

size_t block_model_by_size(const BlockModel *model, size_t rank)
{
    size_t found = 0;
    double ceiling = INFINITY;
    for (size_t step = 0; step <= rank; step++) {
        const size_t last = found;
        double size = -1;
        for (size_t r = 0; r < model->group_count; r++) {
            const double own = model->groups[r].size;
            if (own > size && (own < ceiling || (own == ceiling && r > last))) {
                size = own;
                found = r;
            }
        }
        ceiling = size;
    }
    return found;
}
