// A picture as a list of items, drawn in order by either renderer.
//
// Units are square, with y downwards. On a page a unit is a pixel. In a terminal a cell is one
// unit wide and two high, so a unit is a half block and holds 2 x 2 Braille dots. Lay things out
// in multiples of `medium.line` and `medium.letter`, and one layout serves both.
#pragma once

#include "base/pool.h"
#include "figure/scene/geometry.h"
#include "figure/scene/palette.h"
#include "graph/vertex.h"

typedef struct Medium {
    bool cells;  // a terminal's cells, and not pixels
    bool screen; // it must be drawn within a frame, so large matrices are sampled
    double width, height;
    double line;   // the height of a line of text: 2 in cells
    double letter; // the width of a digit: 1 in cells
    WordText font; // a family, or empty for the usual one
    ColourMap colours;
} Medium;

Medium medium_cells(size_t columns, size_t rows);

// `line` is the height of a terminal's cell in pixels, or 0 for a page with the usual type.
Medium medium_pixels(size_t width, size_t height, double line);
void medium_set_font_size(Medium *medium, double pixels);

// With the font and the colour map that the settings name.
Medium medium_styled(Medium medium, const Settings *settings);

typedef enum LineWidth { LINE_THIN, LINE_HAIR, LINE_MEDIUM, LINE_THICK } LineWidth;

typedef struct Pen {
    Ink ink;
    LineWidth weight;
    bool dashed;
    float fade;  // from 0, opaque, to 1. Cells cannot fade.
    float scale; // on a page: multiplies the width, unless it is 0
} Pen;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;
typedef enum TextSize { TEXT_NORMAL, TEXT_SMALL, TEXT_LARGE } TextSize; // alike in cells

typedef struct Font {
    Ink ink;
    Align align;
    TextSize size;
    float scale; // on a page: multiplies the size, unless it is 0
    bool bold;
    bool upward; // turned to read from the bottom; in cells, a letter to a row, from the top
    bool backed; // on a patch of the background, to stay legible over a picture
    double tilt; // on a page: turns clockwise about the text's anchor
    double room; // longer text shrinks a little, or else is cut; 0 for any length
} Font;

typedef enum MarkerShape {
    MARKER_DOT, // in cells, one Braille dot; the others take a whole cell
    MARKER_DISC,
    MARKER_RING,
    MARKER_SQUARE,
    MARKER_DIAMOND,
    MARKER_TRIANGLE,
    MARKER_CROSS,
} MarkerShape;

typedef enum ItemKind {
    ITEM_FILL,
    ITEM_FRAME,
    ITEM_RULE,
    ITEM_PATH,
    ITEM_AREA,
    ITEM_CURVE,
    ITEM_MARKER,
    ITEM_IMAGE,
    ITEM_TEXT,
    ITEM_CLIP,
} ItemKind;

typedef struct Item {
    ItemKind kind;
    Pen pen;
    Box box; // fills, frames, images and clips
    union {
        struct {
            const Point *points; // a rule has two; a curve has start, control and end
            size_t count;
        } path;
        struct {
            Point at;
            MarkerShape shape;
            double size;
        } marker;
        struct {
            Ink *inks;
            size_t columns, rows;
        } image;
        struct {
            Point at;
            Font font;
            const char *string; // valid UTF-8 with no controls, already cut to its room
        } text;
    };
} Item;

typedef struct Target Target; // figure/subject/hit.h

// Running out of memory sticks in `pool` and drops the item, so check once, with pool_ok().
typedef struct Scene {
    Pool pool; // figures may keep their scratch here too
    Medium medium;
    Item *items;
    size_t count, capacity;
    Target *targets;
    size_t target_count, target_capacity;
} Scene;

Scene scene_make(Medium medium);
void scene_free(Scene *scene);
Box scene_bounds(const Scene *scene);

// The nearest box of whole cells or pixels.
Box scene_snap(const Scene *scene, Box box);

// The height of so many lines of text. Cells have no parts of lines, and round down.
double scene_lines(const Scene *scene, double lines);

// The nearest height at which text can stand: in cells, the middle of a row.
double scene_text_row(const Scene *scene, double y);

// Appends an item as it is.
void scene_add(Scene *scene, Item item);

// Later items show only within `box`. Clip to scene_bounds() to lift it.
void scene_clip(Scene *scene, Box box);

// In cells: half blocks.
void scene_fill(Scene *scene, Box box, Pen pen);

// A border just outside `box`. In cells: box-drawing characters, in the cells around it.
void scene_frame(Scene *scene, Box box, Pen pen);

// A sharp horizontal or vertical line, for axes and grids. In cells: box-drawing characters.
void scene_rule(Scene *scene, Point from, Point to, Pen pen);

// In cells these are Braille dots. Points are copied; one that is not finite breaks a path.
void scene_line(Scene *scene, Point from, Point to, Pen pen);
void scene_path(Scene *scene, const Point *points, size_t count, Pen pen);
void scene_curve(Scene *scene, Point from, Point control, Point to, Pen pen);

// Angles are in turns, clockwise from the top.
void scene_arc(Scene *scene, Point centre, double radius, double from, double to, Pen pen);

// A filled polygon. In cells: half blocks, which a faded pen makes ROLE_SELECTION.
void scene_area(Scene *scene, const Point *points, size_t count, Pen pen);

// `size` is its width on a page, or 0 for the usual one.
void scene_marker(Scene *scene, Point at, MarkerShape shape, double size, Ink ink);

// A disc with a rim of the background, which shows on any colour.
void scene_spot(Scene *scene, Point at, double size, Ink ink);
// Returns the pixels to fill in, row by row, or NULL. They are stretched over `box`, unblurred.
Ink *scene_image(Scene *scene, Box box, size_t columns, size_t rows);

// `at` is halfway up the line. Users' names are safe to pass. Returns the text's width.
double scene_text(Scene *scene, Point at, Font font, const char *format, ...) PRINTF_LIKE(4, 5);
double scene_text_width(const Scene *scene, Font font, const char *text);

// Wraps words into `box` from its top, cutting what does not fit. Returns the height used.
double scene_paragraph(Scene *scene, Box box, Font font, const char *text);

// The height of a font's letters on a page, and the width of a pen's line.
double medium_font_size(const Medium *medium, TextSize size);
double medium_pen_width(const Medium *medium, LineWidth weight);

// The same, with the font's or the pen's own scale.
static inline double font_height(const Medium *medium, Font font)
{
    return medium_font_size(medium, font.size) * (font.scale > 0 ? font.scale : 1);
}

static inline double pen_width(const Medium *medium, Pen pen)
{
    return medium_pen_width(medium, pen.weight) * (pen.scale > 0 ? pen.scale : 1);
}
