// A vertex at the hub, with its neighbours around it: on one circle, or on several if they are
// many.
#pragma once

#include "figure/move/closeup.h"

enum { WHEEL_SEATS = 400 };

typedef struct Wheel {
    Point centre;
    NodeSize hub;
    double dot;  // the radius of a neighbour
    bool spoked; // they are on one circle, and each can have a sign or a name
    size_t each; // how many neighbours a seat stands for
    size_t count;
    Point seats[WHEEL_SEATS]; // clockwise from the top
} Wheel;

void wheel_lay_out(Wheel *wheel, const CloseUp *up, Box box, size_t neighbours);

// A neighbour with its spoke. `sign` is a character to put on it where there is room, and `size`
// is from 0 to 1.
void wheel_draw_seat(const Wheel *wheel, const CloseUp *up, size_t seat, Ink ink, const char *sign,
                     double size);

// Takes a wheel's room off the left of `box`, with a line for its caption.
Box wheel_cut_box(const CloseUp *up, Box *box, Box *caption);

// The move's vertex at the hub, and the caption, which gives way to what a seat stands for.
void wheel_finish(const Wheel *wheel, const CloseUp *up, Box caption, const char *words);
