#include "figure/chart/chart.h"

static const Pen frame_pen = {.ink = ROLE_FRAME};
static const Pen grid_pen = {.ink = ROLE_GRID, .weight = LINE_HAIR};

static double widest_label(const Scene *scene, const Ticks *ticks)
{
    double widest = 0;
    for (size_t i = 0; i < ticks->count; i++) {
        widest = fmax(widest, scene_text_width(scene, (Font){0}, ticks->labels[i]));
    }
    return widest;
}

static bool has_label_row(const Scene *scene, double height)
{
    return height >= (scene->medium.cells ? 16 : 5) * scene->medium.line;
}

double chart_foot(const Scene *scene, double height)
{
    const double ticks = scene->medium.cells ? 2 : 1.3;
    return (ticks + (has_label_row(scene, height) ? 1 : 0)) * scene->medium.line;
}

static Box span_of(const Chart *chart)
{
    const Medium *medium = &chart->scene->medium;
    const double pad = chart_is_small(chart) ? 0.25 : medium->cells ? 0.75 : 0.4 * medium->line;
    return box_inset(chart->area, chart->x.flush ? 0 : pad, chart->y.flush ? 0 : pad);
}

// Shrinks the area about its centre until a unit is as long across as down.
static void equalise(Chart *chart)
{
    const double width = chart->x.high - chart->x.low;
    const double height = chart->y.high - chart->y.low;
    const Box span = span_of(chart);
    const double unit = fmin(span.width / width, span.height / height);
    chart->area = scene_snap(chart->scene, box_inset(chart->area, (span.width - unit * width) / 2,
                                                     (span.height - unit * height) / 2));
}

static void draw_frame(const Chart *chart)
{
    const Box area = chart->area;
    if (!chart->scene->medium.cells) {
        scene_frame(chart->scene, area, frame_pen);
        return;
    }
    const Point corner = {area.x - 0.5, box_bottom(area) + (chart->x.bare ? -1 : 1)};
    scene_rule(chart->scene, (Point){corner.x, area.y + 1}, corner, frame_pen);
    if (!chart->x.bare) {
        scene_rule(chart->scene, corner, (Point){box_right(area) - 0.5, corner.y}, frame_pen);
    }
}

static void draw_y_axis(const Chart *chart, const Ticks *ticks)
{
    Scene *scene = chart->scene;
    const bool cells = scene->medium.cells;
    const Box area = chart->area;
    const Font font = {.ink = ROLE_MUTED, .align = ALIGN_RIGHT};
    double taken = -INFINITY;
    for (size_t i = ticks->count; i-- > 0;) {
        double y = chart_point(chart, (Point){chart->x.low, ticks->at[i]}).y;
        if (cells) {
            y = fmin(scene_text_row(scene, y), box_bottom(area) - 1);
        } else {
            scene_rule(scene, (Point){area.x, y}, (Point){box_right(area), y}, grid_pen);
        }
        if (!chart->y.bare && y - taken >= 0.8 * scene->medium.line) {
            scene_text(scene, (Point){area.x - (cells ? 1 : 0.7) * scene->medium.letter, y}, font,
                       "%s", ticks->labels[i]);
            taken = y;
        }
    }
}

// Labels stay within `room`, and one that would touch the last is left out.
static void draw_x_axis(const Chart *chart, const Ticks *ticks, Box room)
{
    Scene *scene = chart->scene;
    const Box area = chart->area;
    const Font font = {.ink = ROLE_MUTED};
    double taken = -INFINITY;
    for (size_t i = 0; i < ticks->count; i++) {
        const double x = chart_point(chart, (Point){ticks->at[i], chart->y.low}).x;
        if (!scene->medium.cells) {
            scene_rule(scene, (Point){x, area.y}, (Point){x, box_bottom(area)}, grid_pen);
        }
        const double width = scene_text_width(scene, font, ticks->labels[i]);
        const double left = fmax(room.x, fmin(x - width / 2, box_right(room) - width));
        if (!chart->x.bare && left >= taken + scene->medium.letter && x - left <= width + 1) {
            scene_text(scene, (Point){left, box_centre(room).y}, font, "%s", ticks->labels[i]);
            taken = left + width;
        }
    }
}

static void draw_foot(const Chart *chart, const Ticks *ticks, Box box)
{
    Scene *scene = chart->scene;
    const double line = scene->medium.line;
    const double gap = scene->medium.cells ? line : 0.2 * line;
    Box row = {box.x, box_bottom(chart->area) + gap, box.width, line};
    Font font = {.ink = ROLE_TEXT, .align = ALIGN_CENTRE, .room = box.width};
    if (chart->x.label && !chart->x.bare && has_label_row(scene, box.height)) {
        const double half = fmin(scene_text_width(scene, font, chart->x.label), box.width) / 2;
        const double x = fmin(box_centre(chart->area).x, box_right(box) - half);
        scene_text(scene, (Point){x, row.y + 1.5 * line}, font, "%s", chart->x.label);
    } else if (chart->x.label && !chart->x.bare && scene->medium.cells) {
        // With no row to spare, the label sits in the axis's own line.
        font =
            (Font){.ink = ROLE_TEXT, .align = ALIGN_RIGHT, .room = box_right(chart->area) - box.x};
        scene_text(scene, (Point){box_right(chart->area), row.y - 1}, font, " %s", chart->x.label);
    }
    draw_x_axis(chart, ticks, row);
}

bool chart_open(Chart *chart, Scene *scene, Box box, ChartLayout layout)
{
    const Medium *medium = &scene->medium;
    box = scene_snap(scene, box);
    *chart = (Chart){.scene = scene, .area = box, .x = layout.x, .y = layout.y};
    box_cut_top(&chart->area, medium->cells ? 0 : 0.2 * medium->line);
    box_cut_bottom(&chart->area, layout.x.bare ? 0 : chart_foot(scene, box.height));
    // The rows of a map may each have a label; a scale needs air between them.
    const double spacing = layout.y.whole && layout.y.symbol ? 1 : medium->cells ? 2.3 : 1.8;
    const double y_room = chart->area.height / medium->line / spacing;
    chart->y.widen = layout.y.widen && y_room >= 2;
    Ticks y_ticks = axis_ticks(&chart->y, fmin(fmax(y_room, 2), spacing > 1 ? 9 : 12));
    if (medium->cells && layout.y.symbol && y_ticks.count) {
        char named[sizeof y_ticks.labels[0]];
        TEXT_FORMAT(named, "%s=%s", layout.y.symbol, y_ticks.labels[y_ticks.count - 1]);
        TEXT_FORMAT(y_ticks.labels[y_ticks.count - 1], "%s", named);
    }
    const bool turned = layout.y.label && !layout.y.bare && !medium->cells;
    const double labels = layout.y.bare ? 0 : widest_label(scene, &y_ticks);
    const double gutter = fmax(labels, layout.gutter * medium->letter) + medium->letter;
    box_cut_left(&chart->area, gutter + (turned ? 1.3 * medium->line : 0));
    box_cut_right(&chart->area, medium->cells ? 0 : medium->letter);
    chart->area = scene_snap(scene, chart->area);
    if (chart->area.width < 4 * medium->letter || chart->area.height < medium->line) {
        return false;
    }
    const double length = layout.equal ? fmin(chart->area.width, chart->area.height) //
                                       : chart->area.width;
    const Ticks x_ticks = axis_ticks(&chart->x, fmin(length / medium->letter / 6, 11));
    if (layout.equal) {
        equalise(chart);
    }
    chart->span = span_of(chart);
    draw_y_axis(chart, &y_ticks);
    draw_foot(chart, &x_ticks, box);
    draw_frame(chart);
    if (turned) {
        const Font font = {
            .ink = ROLE_TEXT, .align = ALIGN_CENTRE, .upward = true, .room = box.height};
        const Point at = {chart->area.x - gutter - 0.8 * medium->line, box_centre(chart->area).y};
        scene_text(scene, at, font, "%s", layout.y.label);
    }
    return true;
}

static double held_share(const ChartAxis *axis, double value)
{
    return isnan(value) ? NAN : fmin(1, fmax(0, axis_share(axis, value)));
}

Point chart_point(const Chart *chart, Point value)
{
    return (Point){chart->span.x + held_share(&chart->x, value.x) * chart->span.width,
                   box_bottom(chart->span) - held_share(&chart->y, value.y) * chart->span.height};
}

Box chart_box(const Chart *chart, Point corner, Point opposite)
{
    const Point a = chart_point(chart, corner);
    const Point b = chart_point(chart, opposite);
    return (Box){fmin(a.x, b.x), fmin(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

static const Point *chart_points(const Chart *chart, const Point *values, size_t count)
{
    Point *points = POOL_ARRAY(&chart->scene->pool, count, Point);
    for (size_t i = 0; points && i < count; i++) {
        points[i] = chart_point(chart, values[i]);
    }
    return points;
}

void chart_curve(const Chart *chart, const Point *values, size_t count, Pen pen)
{
    const Point *points = chart_points(chart, values, count);
    if (points) {
        scene_path(chart->scene, points, count, pen);
    }
}

void chart_area(const Chart *chart, const Point *values, size_t count, Pen pen)
{
    const Point *points = chart_points(chart, values, count);
    if (points) {
        scene_area(chart->scene, points, count, pen);
    }
}

static bool reaches(const ChartAxis *axis, double value)
{
    return value >= axis->low && value <= axis->high;
}

void chart_upright(const Chart *chart, double x, Pen pen)
{
    if (reaches(&chart->x, x)) {
        const Box area = box_inset(chart->area, 0, chart->scene->medium.cells ? 1 : 0);
        const double at = chart_point(chart, (Point){x, chart->y.low}).x;
        scene_rule(chart->scene, (Point){at, area.y}, (Point){at, box_bottom(area)}, pen);
    }
}

void chart_flag(const Chart *chart, double x, bool top, bool rightwards, Ink ink, const char *label)
{
    Scene *scene = chart->scene;
    const Box area = chart->area;
    if (!reaches(&chart->x, x)) {
        return;
    }
    const double at = chart_point(chart, (Point){x, chart->y.low}).x;
    const double gap = scene->medium.letter * (scene->medium.cells ? 1 : 0.7);
    const double right = box_right(area) - at - gap;
    const double left = at - gap - area.x;
    if ((rightwards ? right : left) < scene_text_width(scene, (Font){0}, label)) {
        rightwards = right > left;
    }
    const Font font = {.ink = ink,
                       .align = rightwards ? ALIGN_LEFT : ALIGN_RIGHT,
                       .backed = true,
                       .room = fmax(rightwards ? right : left, scene->medium.letter)};
    const double inset = (scene->medium.cells ? 0.5 : 0.9) * scene->medium.line;
    scene_text(
        scene,
        (Point){rightwards ? at + gap : at - gap, top ? area.y + inset : box_bottom(area) - inset},
        font, "%s", label);
}

void chart_cursor(const Chart *chart, Point value)
{
    Scene *scene = chart->scene;
    const Point at = chart_point(chart, value);
    if (scene->medium.cells) {
        const Font font = {.ink = ROLE_CURSOR, .align = ALIGN_CENTRE, .bold = true, .backed = true};
        scene_text(scene, (Point){fmin(at.x, box_right(chart->area) - 1.5), at.y}, font, "[+]");
    } else {
        scene_marker(scene, at, MARKER_DISC, 0.9 * scene->medium.line, ROLE_BACKGROUND);
        scene_marker(scene, at, MARKER_CROSS, 0.5 * scene->medium.line, ROLE_CURSOR);
    }
}

void chart_legend(Scene *scene, Box *box, const Legend *legend)
{
    const double height = legend->count ? legend_height(scene, legend, box->width) : 0;
    if (height > 0 && box->height - 2 * height >= 6 * scene->medium.line) {
        legend_draw(scene, box_cut_bottom(box, height), legend);
        box_cut_bottom(box, scene->medium.cells ? 0 : 0.3 * scene->medium.line);
    }
}

Box chart_panel(const Scene *scene, Box box, size_t count, size_t index, double aspect)
{
    size_t columns = 1;
    double best = 0;
    for (size_t tried = 1; tried <= count; tried++) {
        const double rows = ceil((double)count / (double)tried);
        const double size = fmin(box.width / (double)tried / aspect, box.height / rows);
        if (size > best) {
            best = size;
            columns = tried;
        }
    }
    const size_t row = index / columns;
    const Point gap = {2 * scene->medium.letter, scene->medium.cells ? 0 : scene->medium.line / 2};
    const double width = (box.width + gap.x) / (double)columns;
    const double height = (box.height + gap.y) / ceil((double)count / (double)columns);
    return scene_snap(scene,
                      (Box){box.x + (double)(index % columns) * width, box.y + (double)row * height,
                            fmax(0, width - gap.x), fmax(0, height - gap.y)});
}
