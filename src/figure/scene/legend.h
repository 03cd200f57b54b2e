// What a picture's marks and colours mean.
#pragma once

#include "figure/scene/scene.h"

typedef enum SwatchKind {
    SWATCH_LINE,
    SWATCH_FILL,
    SWATCH_MARKER,
    SWATCH_HUES,
    SWATCH_NONE
} SwatchKind;

typedef struct LegendEntry {
    SwatchKind kind;
    Pen pen;
    MarkerShape shape;
    char label[64];
} LegendEntry;

typedef struct Legend {
    size_t count;
    LegendEntry entries[GROUP_COLOURS + 4];
} Legend;

// Each drops an entry that does not fit.
void legend_line(Legend *legend, Pen pen, const char *format, ...) PRINTF_LIKE(3, 4);
void legend_fill(Legend *legend, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);
void legend_marker(Legend *legend, MarkerShape shape, Ink ink, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Words with no swatch, such as a title.
void legend_text(Legend *legend, const char *format, ...) PRINTF_LIKE(2, 3);

// A line in all the hues of RAMP_CYCLE.
void legend_hues(Legend *legend, const char *format, ...) PRINTF_LIKE(2, 3);

// The height that it needs at this width.
double legend_height(const Scene *scene, const Legend *legend, double width);

// Centred rows from the top of `box`. Rows that do not fit are left out.
void legend_draw(Scene *scene, Box box, const Legend *legend);

// "title  low [ramp] high" on one line, centred in `box`.
void legend_ramp(Scene *scene, Box box, Ramp ramp, const char *title, const char *low,
                 const char *high);
