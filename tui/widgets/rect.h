// Rectangles of cells. Each cut takes a strip off one side, as much as there is, and returns it.
#pragma once

#include <stdbool.h>

typedef struct Rect {
    int x, y, width, height;
} Rect;

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

// `low` wins where the bounds cross.
static inline int int_clamp(int value, int low, int high)
{
    return int_max(low, int_min(value, high));
}

static inline bool rect_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline Rect rect_inset(Rect rect, int across, int down)
{
    return (Rect){rect.x + across, rect.y + down, int_max(0, rect.width - 2 * across),
                  int_max(0, rect.height - 2 * down)};
}

// At most this size, in the middle of `rect`.
static inline Rect rect_centre(Rect rect, int width, int height)
{
    width = int_clamp(width, 0, rect.width);
    height = int_clamp(height, 0, rect.height);
    return (Rect){rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width,
                  height};
}

static inline Rect rect_cut_top(Rect *rect, int height)
{
    const Rect strip = {rect->x, rect->y, rect->width, int_clamp(height, 0, rect->height)};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

static inline Rect rect_cut_bottom(Rect *rect, int height)
{
    const int taken = int_clamp(height, 0, rect->height);
    rect->height -= taken;
    return (Rect){rect->x, rect->y + rect->height, rect->width, taken};
}

static inline Rect rect_cut_left(Rect *rect, int width)
{
    const Rect strip = {rect->x, rect->y, int_clamp(width, 0, rect->width), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

static inline Rect rect_cut_right(Rect *rect, int width)
{
    const int taken = int_clamp(width, 0, rect->width);
    rect->width -= taken;
    return (Rect){rect->x + rect->width, rect->y, taken, rect->height};
}
