// A pair of axes, and drawing in their coordinates.
#pragma once

#include "figure/chart/ticks.h"
#include "figure/scene/legend.h"

typedef struct ChartLayout {
    ChartAxis x, y;
    bool equal;    // a unit is as long on both axes
    double gutter; // the least room for the y axis's labels, in letters, to align stacked charts
} ChartLayout;

typedef struct Chart {
    Scene *scene;
    Box area; // inside the frame
    Box span; // what the axes' ranges cover
    ChartAxis x, y;
} Chart;

// Draws the axes within `box`. False, with nothing drawn, if there is no room.
// Cells cannot turn text, so there the heading must say what the y axis shows.
bool chart_open(Chart *chart, Scene *scene, Box box, ChartLayout layout);

// The height that the x axis's labels take from a box this high.
double chart_foot(const Scene *scene, double height);

// Values beyond a range are held at its end. NaN stays NaN.
Point chart_point(const Chart *chart, Point value);
Box chart_box(const Chart *chart, Point corner, Point opposite);

// Each takes values. One that is not finite breaks a curve.
void chart_curve(const Chart *chart, const Point *values, size_t count, Pen pen);
void chart_area(const Chart *chart, const Point *values, size_t count, Pen pen);

// Too few cells for thick lines.
static inline bool chart_is_small(const Chart *chart)
{
    return chart->scene->medium.cells && chart->area.height < 14 * chart->scene->medium.line;
}

// For the curve that a chart is about.
static inline Pen chart_bold_pen(const Chart *chart, Ink ink)
{
    return (Pen){.ink = ink, .weight = chart_is_small(chart) ? LINE_MEDIUM : LINE_THICK};
}

// A vertical line, if the axis reaches `x`.
void chart_upright(const Chart *chart, double x, Pen pen);

// Its label, at the top or the foot, and on the given side if that has the room.
void chart_flag(const Chart *chart, double x, bool top, bool rightwards, Ink ink,
                const char *label);

// Marks the point that the user has chosen.
void chart_cursor(const Chart *chart, Point value);

// Takes the legend's room off the bottom of `box` and draws it, if the chart can spare that.
void chart_legend(Scene *scene, Box *box, const Legend *legend);

// Panel `index` of `count`, in the grid that brings them nearest to `aspect` (width over height).
Box chart_panel(const Scene *scene, Box box, size_t count, size_t index, double aspect);
