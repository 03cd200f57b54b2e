#include "figure/matrix/instance_scale.h"

#include <gsl/gsl_statistics_float.h>

static ColourMap chosen_map(const Subject *subject)
{
    return subject->settings ? subject->settings->colours : MAP_AUTO;
}

// A diagonal of ones, and the rest between -1 and 1 with some well below 0.
static bool are_correlations(const Instance *instance, const Spread *spread)
{
    return instance->diagonal && instance->diagonal[0] == 1 && !instance->converted &&
           spread->sign > 0 && spread->least >= -1 && spread->most <= 1 &&
           spread->least < -0.05 * spread->most;
}

Scale scale_of_weights(const Subject *subject, PixelBlock block)
{
    const Instance *instance = subject->snapshot->instance;
    const Spread *spread = &subject->cache->spread;
    const ScaleKind kind = subject->viewpoint.scale;
    const size_t k = instance->problem.scoring.band.k;
    const bool correlations = are_correlations(instance, spread);
    const bool diverging = correlations && chosen_map(subject) == MAP_AUTO && kind != SCALE_LOG;
    const bool centred =
        diverging || (chosen_map(subject) == MAP_DIVERGING && !instance->converted);
    Scale scale = (centred ? scale_centred : scale_choose)(spread, kind, k, block);
    scale.map = diverging ? MAP_DIVERGING : MAP_AUTO;
    scale.quantity = instance->converted ? "distance" : correlations ? "correlation" : "weight";
    scale.far = instance->converted ? instance->far : NAN;
    scale.edges_only &= !instance->converted;
    return scale;
}

static double quantile(float *values, size_t count, double share)
{
    return count ? gsl_stats_float_select(values, 1, count, (size_t)(share * (double)(count - 1)))
                 : 0;
}

// A stride that shares no factor with the width meets every column.
static size_t sample_values(const DataTable *table, float *sample, size_t most)
{
    const size_t cells = table->rows * data_table_width(table);
    const size_t stride = cells <= most ? 1 : 1000003;
    size_t count = 0;
    for (size_t i = 0; sample && i < cells && i < most; i++) {
        sample[count] = table->values[i * stride % cells];
        count += isnan(sample[count]) == 0;
    }
    return count;
}

Scale scale_of_table(const Subject *subject, PixelBlock block, Pool *pool)
{
    enum { MOST_SAMPLED = 1 << 14 };
    static const char *const quantities[] = {[SCALING_NONE] = "value",
                                             [SCALING_STANDARD] = "standard score",
                                             [SCALING_RANGE] = "share of the range"};
    const InstanceTable *table = &subject->snapshot->instance->table;
    float *sample = POOL_ARRAY(pool, MOST_SAMPLED, float);
    const size_t count = sample_values(&table->scaled, sample, MOST_SAMPLED);
    const double least = quantile(sample, count, 0);
    const double most = quantile(sample, count, 1);
    size_t above = 0;
    bool binary = least == 0 && most == 1;
    for (size_t i = 0; i < count; i++) {
        binary &= sample[i] == 0 || sample[i] == 1;
        above += sample[i] > least;
    }
    // The tails are those of the values above the least, which in a table of counts are the few.
    const double share = (double)above / fmax((double)count, 1);
    const double small = quantile(sample, count, 1 - 0.7 * share) - least;
    const double low = quantile(sample, count, 0.01);
    const double high = quantile(sample, count, 1 - 0.01 * share);
    pool_release(pool, sample);
    const ScaleKind suited = least >= 0 && high - least > 16 * small && small > 0 ? SCALE_LOG
                             : high > low && high - low < 0.65 * (most - least)   ? SCALE_CLIPPED
                                                                                  : SCALE_LINEAR;
    Scale scale = {.kind = subject->viewpoint.scale ? subject->viewpoint.scale : suited,
                   .sign = 1,
                   .low = least,
                   .high = most > least ? most : least + 1,
                   .edges_only = binary && block.averaged <= 1,
                   .of_table = true,
                   .far = NAN,
                   .quantity = quantities[table->metric.scaling]};
    if (scale.kind == SCALE_CLIPPED && high > low) {
        scale.low = low;
        scale.high = high;
    }
    if (chosen_map(subject) == MAP_DIVERGING && scale.kind != SCALE_LOG) {
        scale.high = fmax(fabs(scale.low), fabs(scale.high));
        scale.low = -scale.high;
    }
    scale.knee = small > 0 ? small : scale.high - scale.low;
    scale.below = scale.low > least;
    scale.above = scale.high < most;
    return scale;
}
