// A scene as a terminal's cells: half blocks for images, Braille for curves, and real text.
#pragma once

#include "render/grid.h"

// The scene's medium must be cells. False if memory ran out.
bool render_cells(const Scene *scene, CellStyle style, Pool *pool, CellGrid *grid);
