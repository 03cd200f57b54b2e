#include "figure/matrix/scale.h"

// The mean of a pixel on the diagonal, were the heaviest pairs to form a band `reach` wide.
// Averaging dilutes a band, but calms the noise more, so a scale that ends here shows a band of
// any width and leaves pure noise dark.
static double band_level(const Spread *spread, size_t reach, double side)
{
    const double cells = ceil(side);
    double level = spread->mean;
    for (size_t lag = 1; lag <= reach && (double)lag < cells; lag++) {
        const double share = 2 * (cells - (double)lag) / (cells * (cells - 1));
        level += share * (spread->profile[lag] - spread->mean);
    }
    return level;
}

static bool heavy_tailed(const Spread *spread)
{
    return spread->least >= 0 && spread->profile[1] - spread->least > 16 * spread->small;
}

// A small matrix is read cell by cell, so fewer of its weights may share the last colour.
static double clipped_high(const Spread *spread)
{
    return spread->n <= 32 ? (spread->profile[1] + spread->peak) / 2 : spread->profile[1];
}

static ScaleKind suited_kind(const Spread *spread, size_t k, PixelBlock block)
{
    const bool mostly_zero = spread->least == 0 && spread->mean < 0.1 * spread->small;
    if (heavy_tailed(spread) || (mostly_zero && k > 0 && block.side > 2)) {
        return SCALE_LOG;
    }
    const double kept = clipped_high(spread) - spread->low;
    return kept > 0.65 * (spread->most - spread->least) || (k == 0 && kept > 0 && mostly_zero)
               ? SCALE_LINEAR
               : SCALE_CLIPPED;
}

static void narrow_to_means(Scale *scale, const Spread *spread, size_t k, PixelBlock block)
{
    const double noise = spread->deviation / sqrt(block.averaged);
    const double margin = scale->kind == SCALE_CLIPPED ? 1 : 4;
    const double structure =
        k == 0 ? 2 * spread->mean - spread->least + 2 * noise
               : band_level(spread, heavy_tailed(spread) ? LIMIT_K : k, block.side);
    const double headroom = scale->kind == SCALE_LINEAR && k > 0 ? 1.2 : 1;
    const double high = spread->mean + fmax(headroom * (structure - spread->mean), 3 * noise);
    scale->high = fmin(scale->high, high);
    if (k > 0 && (scale->kind != SCALE_LOG || spread->least < 0)) {
        scale->low = fmax(scale->low, spread->mean - margin * noise);
    }
    // One entry alone in its pixel must still show.
    scale->knee =
        fmin(spread->small, fmax(spread->mean - scale->low, spread->small / block.averaged / 2));
}

Scale scale_choose(const Spread *spread, ScaleKind kind, size_t k, PixelBlock block)
{
    Scale scale = {
        .kind = kind == SCALE_AUTO ? suited_kind(spread, k, block) : kind,
        .sign = spread->sign,
        .low = spread->least,
        .high = spread->most,
        .knee = spread->small,
        .quantity = "weight",
        .far = NAN,
    };
    if (scale.kind == SCALE_CLIPPED && clipped_high(spread) > spread->low) {
        scale.low = spread->low;
        scale.high = fmax(clipped_high(spread), fmin(spread->low + spread->small, spread->most));
    } else if (scale.kind == SCALE_LOG && spread->peak > spread->least) {
        scale.high = spread->peak;
    }
    if (block.side > 1) {
        narrow_to_means(&scale, spread, k, block);
    }
    if (!(scale.high > scale.low)) {
        scale.low = scale.high > 0 ? 0 : scale.high - (scale.high < 0);
        scale.high += scale.high == 0;
    }
    if (!(scale.knee > 0)) {
        scale.knee = scale.high - scale.low;
    }
    // Where only some pixels hold several pairs, their means would stripe a sparse graph.
    const bool lit_by_any = block.side < 2 && spread->sign > 0 && spread->mean < 0.3;
    scale.edges_only = spread->zeros_and_ones && (block.side <= 1 || lit_by_any);
    if (scale.edges_only && block.side > 1) {
        scale.low = 0;
        scale.high = 0.25;
    }
    scale.below = scale.low > spread->least;
    scale.above = scale.high < spread->most;
    return scale;
}

Scale scale_centred(const Spread *spread, ScaleKind kind, size_t k, PixelBlock block)
{
    Scale scale = scale_choose(spread, kind == SCALE_CLIPPED ? kind : SCALE_LINEAR, k, block);
    scale.high = fmax(fabs(scale.low), fabs(scale.high));
    scale.low = scale.edges_only ? scale.low : -scale.high;
    scale.below = scale.low > spread->least;
    scale.above = scale.high < spread->most;
    return scale;
}

void scale_apply(const Scale *scale, float *values, size_t count)
{
    const bool logarithmic = scale->kind == SCALE_LOG;
    const double range = scale->high - scale->low;
    const double stretch = 1 / (logarithmic ? log1p(range / scale->knee) : range);
    for (size_t i = 0; i < count; i++) {
        double excess = scale->sign * values[i] - scale->low;
        if (logarithmic && excess > 0) {
            excess = logf((float)(1 + excess / scale->knee));
        }
        values[i] = (float)(excess * stretch);
    }
}
