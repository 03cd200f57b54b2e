// Points and boxes, with y downwards.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define TURN 6.283185307179586

typedef struct Point {
    double x, y;
} Point;

typedef struct Box {
    double x, y, width, height;
} Box;

static inline double box_right(Box box)
{
    return box.x + box.width;
}

static inline double box_bottom(Box box)
{
    return box.y + box.height;
}

static inline Point box_centre(Box box)
{
    return (Point){box.x + box.width / 2, box.y + box.height / 2};
}

static inline bool box_holds(Box box, Point at)
{
    return at.x >= box.x && at.x < box_right(box) && at.y >= box.y && at.y < box_bottom(box);
}

static inline Box box_inset(Box box, double across, double down)
{
    return (Box){box.x + across, box.y + down, fmax(0, box.width - 2 * across),
                 fmax(0, box.height - 2 * down)};
}

// Each takes a strip off one side of `box`, as much as there is, and returns it.
static inline Box box_cut_top(Box *box, double height)
{
    const Box strip = {box->x, box->y, box->width, fmin(height, box->height)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

static inline Box box_cut_bottom(Box *box, double height)
{
    const double taken = fmin(height, box->height);
    box->height -= taken;
    return (Box){box->x, box_bottom(*box), box->width, taken};
}

static inline Box box_cut_left(Box *box, double width)
{
    const Box strip = {box->x, box->y, fmin(width, box->width), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

static inline Box box_cut_right(Box *box, double width)
{
    const double taken = fmin(width, box->width);
    box->width -= taken;
    return (Box){box_right(*box), box->y, taken, box->height};
}

// `turns` go clockwise from the top.
static inline Point point_on_circle(Point centre, double radius, double turns)
{
    return (Point){centre.x + radius * sin(TURN * turns), centre.y - radius * cos(TURN * turns)};
}

static inline Point point_between(Point from, Point to, double share)
{
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline double point_distance(Point a, Point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// On a quadratic curve, given as start, control and end.
static inline Point curve_point(const Point *curve, double share)
{
    return point_between(point_between(curve[0], curve[1], share),
                         point_between(curve[1], curve[2], share), share);
}

// How many straight pieces stay within `tolerance` of it.
static inline size_t curve_pieces(const Point *curve, double tolerance)
{
    const double bend = point_distance(curve[1], point_between(curve[0], curve[2], 0.5));
    return 1 + (size_t)fmin(sqrt(bend / (2 * tolerance)), 255);
}
