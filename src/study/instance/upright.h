// A picture upside down or mirrored is the same answer, so the solver may give any of the four.
#pragma once

#include "study/instance/instance.h"

// Once a picture is solved, reverses its orders where they run against the file's. If the file's
// own order was no picture, the brighter half of the rows goes on top. False if memory ran out.
bool picture_set_upright(Instance *instance);
