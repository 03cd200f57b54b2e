#include "figure/matrix/colour_bar.h"

#include "figure/chart/ticks.h"
#include "figure/scene/legend.h"

static const Font title_font = {.ink = ROLE_MUTED};
static const Font value_font = {.ink = ROLE_TEXT, .size = TEXT_SMALL, .align = ALIGN_CENTRE};
static const Pen frame_pen = {.ink = ROLE_FRAME, .weight = LINE_HAIR};

// The user's values rise to the right, so the levels of distances fall.
typedef struct ColourBar {
    const Scale *scale;
    bool falling;
    double ends[2];
    bool beyond[2];
    Box strip;
} ColourBar;

double colour_bar_height(const Scene *scene)
{
    return scene->medium.cells ? scene->medium.line : ceil(1.55 * scene->medium.line);
}

static double bar_at(const ColourBar *bar, double value)
{
    float level = (float)scale_weight(bar->scale, value);
    scale_apply(bar->scale, &level, 1);
    return bar->strip.x + bar->strip.width * (bar->falling ? 1 - level : level);
}

static void format_end(const ColourBar *bar, size_t end, char *text, size_t size)
{
    // Enough digits to tell the ends apart, and none for what rounding left of a zero.
    const double range = bar->ends[1] - bar->ends[0];
    const double value = fabs(bar->ends[end]) < 1e-6 * range ? 0 : fabs(bar->ends[end]);
    const int digits = value > 3 * range ? (int)fmin(7, 2 + ceil(log10(value / range))) : 2;
    text_format(text, size, "%s%s",
                !bar->beyond[end] ? ""
                : end             ? "≥"
                                  : "≤",
                bar->ends[end] < 0 && value > 0 ? "−" : "");
    if (value >= 100 && value < 1e6 && digits == 2) {
        text_append(text, size, "%.0f", value);
    } else {
        text_append(text, size, "%.*g", digits + (value >= 10), value);
    }
}

static Ticks bar_ticks(const ColourBar *bar, double wanted)
{
    const Scale *scale = bar->scale;
    const bool from_zero = bar->ends[0] >= 0 && bar->ends[0] < scale->knee && !bar->falling;
    ChartAxis axis = {.low = bar->ends[0], .high = bar->ends[1]};
    axis.log = scale->kind == SCALE_LOG && from_zero && axis.high > 10 * scale->knee;
    axis.low = axis.log ? scale->knee : axis.low;
    Ticks ticks = axis_ticks(&axis, wanted);
    if (axis.log && bar->ends[0] == 0 && ticks.count < MOST_TICKS) {
        TEXT_FORMAT(ticks.labels[ticks.count], "0");
        ticks.at[ticks.count++] = 0;
    }
    return ticks;
}

static void draw_ticks(Scene *scene, const ColourBar *bar)
{
    const bool cells = scene->medium.cells;
    const Box strip = bar->strip;
    const Ticks ticks = bar_ticks(bar, strip.width / scene->medium.letter / (cells ? 7 : 4));
    Box written[MOST_TICKS];
    size_t count = 0;
    for (size_t i = 0; i < ticks.count; i++) {
        char label[32];
        const bool negative = ticks.labels[i][0] == '-';
        TEXT_FORMAT(label, "%s%s", negative ? "−" : "", ticks.labels[i] + negative);
        const double x = bar_at(bar, ticks.at[i]);
        const double half = scene_text_width(scene, value_font, label) / 2 +
                            scene->medium.letter * (cells ? 1.5 : 0.35);
        bool clear = !cells || (x - half > strip.x && x + half < box_right(strip));
        for (size_t j = 0; j < count; j++) {
            clear &= x + half <= written[j].x || x - half >= box_right(written[j]);
        }
        if (!clear) {
            continue;
        }
        written[count++] = (Box){x - half, 0, 2 * half, 0};
        Font font = value_font;
        font.backed = cells;
        const double foot = box_bottom(strip) + round(0.16 * scene->medium.line);
        if (!cells) {
            scene_rule(scene, (Point){x, box_bottom(strip)}, (Point){x, foot}, frame_pen);
        }
        scene_text(scene, (Point){x, cells ? box_centre(strip).y : foot + 0.4 * scene->medium.line},
                   font, "%s", label);
    }
}

// On a page, an end comes to a point where values lie beyond it.
static void draw_strip(Scene *scene, const ColourBar *bar)
{
    const Box strip = bar->strip;
    const size_t steps = (size_t)fmin(strip.width, RAMP_LEVELS);
    Ink *inks = scene_image(scene, strip, steps, 1);
    for (size_t i = 0; inks && i < steps; i++) {
        const double share = (double)i / (double)(steps - 1);
        inks[i] = scale_ink(bar->scale, bar->falling ? 1 - share : share);
    }
    if (!inks || scene->medium.cells) {
        return;
    }
    for (size_t end = 0; end < 2; end++) {
        const double x = end ? box_right(strip) : strip.x;
        const Point point[] = {{x, strip.y},
                               {x + (end ? 0.8 : -0.8) * strip.height, box_centre(strip).y},
                               {x, box_bottom(strip)}};
        if (bar->beyond[end]) {
            scene_area(scene, point, COUNT_OF(point), (Pen){.ink = inks[end * (steps - 1)]});
            scene_path(scene, point, COUNT_OF(point), frame_pen);
        }
    }
    scene_frame(scene, strip, frame_pen);
}

static void draw_swatches(Scene *scene, Box box, const Scale *scale)
{
    Legend legend = {0};
    legend_fill(&legend, scale_ink(scale, scale->sign > 0), "%s", scale->of_table ? "1" : "edge");
    legend_fill(&legend, scale_ink(scale, scale->sign < 0), "%s",
                scale->of_table ? "0" : "no edge");
    legend_draw(scene, box, &legend);
}

static void write_title(const Scale *scale, double side, bool roomy, char *title, size_t size)
{
    text_format(title, size, "%s%s", side > 1 ? "mean " : "", scale->quantity);
    if (side > 1 && roomy && !scale->of_table) {
        text_append(title, size, " of %.0f×%.0f", ceil(side - 0.01), ceil(side - 0.01));
    }
    text_append(title, size, "%s", scale->kind == SCALE_LOG ? ", log" : "");
}

void colour_bar_draw(Scene *scene, Box box, const Scale *scale, double side)
{
    if (scale->edges_only) {
        draw_swatches(scene, box, scale);
        return;
    }
    const bool cells = scene->medium.cells;
    const double letter = scene->medium.letter;
    const double line = scene->medium.line;
    const double low = scale_value(scale, scale->sign * scale->low);
    const double high = scale_value(scale, scale->sign * scale->high);
    const bool falling = low > high;
    ColourBar bar = {scale,
                     falling,
                     {fmin(low, high), fmax(low, high)},
                     {falling ? scale->above : scale->below, falling ? scale->below : scale->above},
                     box};
    char ends[2][40] = {"", ""};
    double margins[2];
    for (size_t end = 0; end < 2; end++) {
        if (cells) {
            format_end(&bar, end, ends[end], sizeof ends[end]);
        }
        margins[end] = cells ? scene_text_width(scene, value_font, ends[end]) + 1 : 1.2 * letter;
    }
    char title[96];
    write_title(scale, side, box.width > 56 * letter, title, sizeof title);
    const double room = box.width - margins[0] - margins[1];
    const double titled = scene_text_width(scene, title_font, title) + (cells ? 2 : 0.6) * letter;
    const double length = floor(fmin(fmax(room - titled, 6 * letter), 28 * letter));
    if (box.height < colour_bar_height(scene) - 1e-6 || length > room) {
        return;
    }
    const double before = room - length >= titled - 1e-6 ? titled : 0;
    Point at = {box.x + floor((room - before - length) / 2), box.y + (cells ? 0.5 : 0.4) * line};
    if (before > 0) {
        scene_text(scene, at, title_font, "%s", title);
    }
    const double thickness = cells ? line : 0.55 * line;
    bar.strip = scene_snap(
        scene, (Box){at.x + before + margins[0], at.y - thickness / 2, length, thickness});
    draw_strip(scene, &bar);
    draw_ticks(scene, &bar);
    if (cells) {
        scene_text(scene, (Point){at.x + before, at.y}, (Font){.ink = ROLE_TEXT}, "%s", ends[0]);
        scene_text(scene, (Point){box_right(bar.strip) + 1, at.y}, (Font){.ink = ROLE_TEXT}, "%s",
                   ends[1]);
    }
}
