#include "figure/chart/ticks.h"

#include <math.h>

#include "base/text.h"

ChartAxis axis_empty(const char *label)
{
    return (ChartAxis){.label = label, .low = INFINITY, .high = -INFINITY};
}

void axis_include(ChartAxis *axis, double value)
{
    if (isfinite(value) && (!axis->log || value > 0)) {
        axis->low = fmin(axis->low, value);
        axis->high = fmax(axis->high, value);
    }
}

double axis_share(const ChartAxis *axis, double value)
{
    return axis->log ? log(value / axis->low) / log(axis->high / axis->low)
                     : (value - axis->low) / (axis->high - axis->low);
}

double axis_value(const ChartAxis *axis, double share)
{
    return axis->log ? axis->low * pow(axis->high / axis->low, share)
                     : axis->low + share * (axis->high - axis->low);
}

static void give_room(ChartAxis *axis)
{
    if (!(axis->low <= axis->high) || !isfinite(axis->high - axis->low)) {
        axis->low = axis->log ? 1 : 0;
        axis->high = axis->log ? 10 : 1;
    }
    if (axis->high - axis->low > 1e-9 * fabs(axis->high)) {
        return;
    }
    if (axis->log) {
        axis->low /= 2;
        axis->high *= 2;
    } else if (axis->high == 0) {
        axis->high = 1;
    } else {
        const double room = fmax(fabs(axis->high) / 10, axis->whole ? 1 : 0);
        axis->low -= room;
        axis->high += room;
    }
}

// `size` picks the unit, and `step` the decimals; a step of 0 gives as many as the value needs.
static void add_tick(Ticks *ticks, const ChartAxis *axis, double value, double size, double step)
{
    if (ticks->count == MOST_TICKS) {
        return;
    }
    double unit = axis->percent ? 0.01 : 1;
    const char *suffix = axis->percent ? "%" : "";
    if (size >= 1e4 && size < 1e12 && (step == 0 || step >= size / 100)) {
        unit = size >= 1e9 ? 1e9 : size >= 1e6 ? 1e6 : 1e3;
        suffix = size >= 1e9 ? "G" : size >= 1e6 ? "M" : "k";
    }
    const double decimals = step > 0 ? fmax(0, ceil(-log10(step / unit) - 1e-9)) : 0;
    if (value == 0) {
        TEXT_FORMAT(ticks->labels[ticks->count], "0");
    } else if (step == 0 || decimals > 5 || size >= 1e12) {
        TEXT_FORMAT(ticks->labels[ticks->count], "%.10g%s", value / unit, suffix);
    } else {
        TEXT_FORMAT(ticks->labels[ticks->count], "%.*f%s", (int)decimals, value / unit, suffix);
    }
    ticks->at[ticks->count++] = value;
}

// The least of 1, 2 and 5 times a power of ten that reaches `least`.
static double round_step(double least)
{
    const double power = pow(10, floor(log10(least)));
    const double digit = least / power - 1e-9;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

size_t round_stride(double least)
{
    return (size_t)round_step(fmax(least, 1));
}

static Ticks linear_ticks(ChartAxis *axis, double wanted)
{
    const double step = fmax(round_step((axis->high - axis->low) / wanted), axis->whole ? 1 : 0);
    if (axis->widen) {
        axis->low = floor(axis->low / step + 1e-9) * step;
        axis->high = ceil(axis->high / step - 1e-9) * step;
    }
    const double first = ceil(axis->low / step - 1e-9);
    const double size = fmax(fabs(axis->low), fabs(axis->high));
    Ticks ticks = {0};
    for (int i = 0; i < MOST_TICKS && first + i <= axis->high / step + 1e-9; i++) {
        add_tick(&ticks, axis, (first + i) * step, size, step);
    }
    return ticks;
}

static Ticks log_ticks(ChartAxis *axis, double wanted)
{
    static const double digits[] = {1, 2, 5};
    if (axis->widen) {
        axis->low = pow(10, floor(log10(axis->low) + 1e-9));
        axis->high = pow(10, ceil(log10(axis->high) - 1e-9));
    }
    const double decades = log10(axis->high) - log10(axis->low);
    if (decades < 0.9) {
        return linear_ticks(axis, wanted);
    }
    const size_t digit_count = decades < 1.5 || 3 * decades <= wanted ? COUNT_OF(digits) : 1;
    const int every = (int)ceil(decades / wanted);
    Ticks ticks = {0};
    for (int power = (int)floor(log10(axis->low)); power <= log10(axis->high) + 1e-9; power++) {
        for (size_t i = 0; i < digit_count && power % every == 0; i++) {
            const double value = digits[i] * pow(10, power);
            if (fabs(axis_share(axis, value) - 0.5) <= 0.5 + 1e-9) {
                add_tick(&ticks, axis, value, value, 0);
            }
        }
    }
    return ticks;
}

Ticks axis_ticks(ChartAxis *axis, double wanted)
{
    give_room(axis);
    wanted = fmin(fmax(wanted, 1), MOST_TICKS - 3);
    if (!axis->marks) {
        return axis->log ? log_ticks(axis, wanted) : linear_ticks(axis, wanted);
    }
    Ticks ticks = {0};
    const size_t every = (size_t)ceil((double)axis->mark_count / wanted);
    for (size_t i = 0; i < axis->mark_count; i += every) {
        add_tick(&ticks, axis, axis->marks[i], fabs(axis->marks[i]), 0);
    }
    return ticks;
}
