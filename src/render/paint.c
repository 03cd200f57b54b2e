#include "render/paint.h"

#include "figure/scene/typeset.h"
#include "render/hairline.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

typedef struct PaintContext {
    cairo_t *cairo;
    const Scene *scene;
    bool vector; // the surface keeps shapes, and not pixels
    ThemeKind theme;
    uint32_t colours[INK_COUNT];
} PaintContext;

static bool paint_ok(cairo_status_t status, Error *error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           error_set(error, "cannot draw the figure: %s", cairo_status_to_string(status));
}

static uint32_t colour_of(const PaintContext *context, Ink ink)
{
    return ink < INK_COUNT ? context->colours[ink] : palette_rgb(context->theme, ink);
}

static void set_ink(const PaintContext *context, Ink ink, double opacity)
{
    const uint32_t rgb = colour_of(context, ink);
    cairo_set_source_rgba(context->cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                          (rgb & 0xff) / 255.0, opacity);
}

static void stroke(const PaintContext *context, Pen pen, double width)
{
    const double dashes[] = {2 * width + 0.12 * context->scene->medium.line,
                             2 * width + 0.08 * context->scene->medium.line};
    set_ink(context, pen.ink, 1 - pen.fade);
    cairo_set_line_width(context->cairo, width);
    cairo_set_dash(context->cairo, dashes, pen.dashed ? 2 : 0, 0);
    cairo_stroke(context->cairo);
}

// Frames and rules cover whole pixels, to stay sharp.
static void paint_sharp(const PaintContext *context, const Item *item)
{
    cairo_t *cairo = context->cairo;
    const double width = fmax(1, round(pen_width(&context->scene->medium, item->pen)));
    const double half = width / 2;
    cairo_save(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_MITER);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_SQUARE);
    if (item->kind == ITEM_FRAME) {
        const Box box = scene_snap(context->scene, item->box);
        cairo_rectangle(cairo, box.x - half, box.y - half, box.width + width, box.height + width);
    }
    for (size_t i = 0; item->kind == ITEM_RULE && i < 2; i++) {
        const Point at = item->path.points[i];
        cairo_line_to(cairo, round(at.x - half) + half, round(at.y - half) + half);
    }
    stroke(context, item->pen, width);
    cairo_restore(cairo);
}

static void paint_path(const PaintContext *context, const Item *item)
{
    const Point *points = item->path.points;
    cairo_move_to(context->cairo, points[0].x, points[0].y);
    if (item->kind == ITEM_CURVE) {
        const Point a = point_between(points[0], points[1], 2.0 / 3);
        const Point b = point_between(points[2], points[1], 2.0 / 3);
        cairo_curve_to(context->cairo, a.x, a.y, b.x, b.y, points[2].x, points[2].y);
    } else {
        for (size_t i = item->path.count > 1; i < item->path.count; i++) {
            cairo_line_to(context->cairo, points[i].x, points[i].y);
        }
    }
    if (item->kind == ITEM_AREA) {
        set_ink(context, item->pen.ink, 1 - item->pen.fade);
        cairo_fill(context->cairo);
    } else {
        stroke(context, item->pen, pen_width(&context->scene->medium, item->pen));
    }
}

// False if the curve is not one for render/hairline.h.
static bool paint_hairline(const PaintContext *context, const Item *item)
{
    const Pen pen = item->pen;
    const double width = pen_width(&context->scene->medium, pen);
    // Cairo's edges are a little smoother, so a page of few curves keeps them.
    const bool quick = context->scene->medium.screen || context->scene->count > 800;
    if (!quick || context->vector || item->kind != ITEM_CURVE || pen.dashed ||
        width > HAIRLINE_WIDEST) {
        return false;
    }
    cairo_surface_t *surface = cairo_get_target(context->cairo);
    Point from;
    Point to;
    cairo_clip_extents(context->cairo, &from.x, &from.y, &to.x, &to.y);
    cairo_surface_flush(surface);
    const Raster raster = {(size_t)cairo_image_surface_get_stride(surface) / sizeof(uint32_t),
                           (size_t)cairo_image_surface_get_height(surface),
                           (uint32_t *)cairo_image_surface_get_data(surface)};
    hairline_draw(&raster, (Box){from.x, from.y, to.x - from.x, to.y - from.y},
                  &(Hairline){item->path.points, width, colour_of(context, pen.ink), 1 - pen.fade});
    cairo_surface_mark_dirty(surface);
    return true;
}

static void trace_polygon(cairo_t *cairo, Point centre, double radius, unsigned corners,
                          double turned)
{
    for (unsigned i = 0; i < corners; i++) {
        const Point corner = point_on_circle(centre, radius, turned + (double)i / corners);
        cairo_line_to(cairo, corner.x, corner.y);
    }
}

static void paint_marker(const PaintContext *context, const Item *item)
{
    cairo_t *cairo = context->cairo;
    const Point at = item->marker.at;
    const MarkerShape shape = item->marker.shape;
    const double radius = item->marker.size / 2;
    if (shape == MARKER_CROSS) {
        for (int i = -1; i <= 1; i += 2) {
            cairo_move_to(cairo, at.x - 0.8 * radius, at.y - 0.8 * radius * i);
            cairo_line_to(cairo, at.x + 0.8 * radius, at.y + 0.8 * radius * i);
        }
    } else if (shape == MARKER_SQUARE || shape == MARKER_DIAMOND) {
        trace_polygon(cairo, at, 1.2 * radius, 4, shape == MARKER_SQUARE ? 0.125 : 0);
    } else if (shape == MARKER_TRIANGLE) {
        trace_polygon(cairo, at, 1.25 * radius, 3, 0);
    } else {
        cairo_arc(cairo, at.x, at.y, radius, 0, TURN);
    }
    if (shape == MARKER_CROSS || shape == MARKER_RING) {
        stroke(context, item->pen,
               fmin(radius / 2.5, medium_pen_width(&context->scene->medium, LINE_MEDIUM)));
    } else {
        set_ink(context, item->pen.ink, 1);
        cairo_fill(cairo);
    }
}

// Readers of SVG and some of PDF blur what they enlarge, so those images are enlarged first.
static size_t enlargement(const PaintContext *context, double length, size_t count)
{
    enum { ENOUGH = 2048 };
    return context->vector ? (size_t)ceil(fmin(1.5 * length, ENOUGH) / (double)count) : 1;
}

static cairo_status_t paint_image(const PaintContext *context, const Item *item)
{
    const Box box = item->box;
    const size_t across = enlargement(context, box.width, item->image.columns);
    const size_t down = enlargement(context, box.height, item->image.rows);
    const size_t width = across * item->image.columns;
    const size_t height = down * item->image.rows;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    const cairo_status_t status = cairo_surface_status(image);
    if (status == CAIRO_STATUS_SUCCESS) {
        uint32_t *pixel = (uint32_t *)cairo_image_surface_get_data(image);
        for (size_t y = 0; y < height; y++) {
            const Ink *inks = item->image.inks + y / down * item->image.columns;
            for (size_t x = 0; x < item->image.columns; x++) {
                const uint32_t rgb = colour_of(context, inks[x]);
                for (size_t i = 0; i < across; i++) {
                    *pixel++ = rgb;
                }
            }
        }
        cairo_surface_mark_dirty(image);
        cairo_t *cairo = context->cairo;
        cairo_save(cairo);
        cairo_translate(cairo, box.x, box.y);
        cairo_scale(cairo, box.width / (double)width, box.height / (double)height);
        cairo_set_source_surface(cairo, image, 0, 0);
        cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
        cairo_rectangle(cairo, 0, 0, (double)width, (double)height);
        cairo_fill(cairo);
        cairo_restore(cairo);
    }
    cairo_surface_destroy(image);
    return status;
}

static void paint_text(const PaintContext *context, const Item *item)
{
    cairo_t *cairo = context->cairo;
    const Font font = item->text.font;
    const double size = font_height(&context->scene->medium, font);
    const TextLine line = {context->scene->medium.font, font.bold, item->text.string};
    const double width = size * typeset_width(line);
    cairo_save(cairo);
    cairo_translate(cairo, item->text.at.x, item->text.at.y);
    cairo_rotate(cairo, TURN * (font.upward ? -0.25 : font.tilt));
    cairo_translate(cairo, -width * (double)font.align / 2, 0);
    if (font.backed) {
        set_ink(context, ROLE_BACKGROUND, 0.85);
        cairo_rectangle(cairo, -0.2 * size, -0.6 * size, width + 0.4 * size, 1.2 * size);
        cairo_fill(cairo);
    }
    set_ink(context, font.ink, 1);
    cairo_translate(cairo, 0, 0.36 * size);
    typeset_draw(line, size, cairo);
    cairo_restore(cairo);
}

static cairo_status_t paint_item(const PaintContext *context, const Item *item)
{
    cairo_t *cairo = context->cairo;
    const Box box = item->box;
    switch (item->kind) {
    case ITEM_IMAGE:
        return paint_image(context, item);
    case ITEM_FILL:
        set_ink(context, item->pen.ink, 1 - item->pen.fade);
        cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
        cairo_fill(cairo);
        break;
    case ITEM_FRAME:
    case ITEM_RULE:
        paint_sharp(context, item);
        break;
    case ITEM_PATH:
    case ITEM_AREA:
    case ITEM_CURVE:
        if (!paint_hairline(context, item)) {
            paint_path(context, item);
        }
        break;
    case ITEM_MARKER:
        paint_marker(context, item);
        break;
    case ITEM_TEXT:
        paint_text(context, item);
        break;
    case ITEM_CLIP:
        cairo_reset_clip(cairo);
        cairo_rectangle(cairo, floor(box.x), floor(box.y), ceil(box.width), ceil(box.height));
        cairo_clip(cairo);
        break;
    }
    return cairo_status(cairo);
}

bool paint_scene(const Scene *scene, ThemeKind theme, cairo_surface_t *surface, Error *error)
{
    PaintContext context = {.cairo = cairo_create(surface),
                            .scene = scene,
                            .theme = theme,
                            .vector = cairo_surface_get_type(surface) != CAIRO_SURFACE_TYPE_IMAGE};
    for (size_t ink = 0; ink < INK_COUNT; ink++) {
        context.colours[ink] = palette_rgb(theme, ink_mapped(scene->medium.colours, (Ink)ink));
    }
    cairo_set_line_cap(context.cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(context.cairo, CAIRO_LINE_JOIN_ROUND);
    set_ink(&context, ROLE_BACKGROUND, 1);
    cairo_paint(context.cairo);

    cairo_status_t status = cairo_status(context.cairo);
    for (size_t i = 0; i < scene->count && status == CAIRO_STATUS_SUCCESS; i++) {
        status = paint_item(&context, &scene->items[i]);
    }
    cairo_destroy(context.cairo);
    return paint_ok(status, error) && typeset_is_ready(error);
}

bool paint_raster(const Scene *scene, ThemeKind theme, const Raster *raster, Error *error)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)raster->pixels, CAIRO_FORMAT_RGB24, (int)raster->width,
        (int)raster->height, (int)(raster->width * sizeof *raster->pixels));
    const bool painted = paint_scene(scene, theme, surface, error);
    cairo_surface_destroy(surface);
    return painted;
}

bool render_raster(const Scene *scene, ThemeKind theme, Pool *pool, Raster *raster, Error *error)
{
    *raster = (Raster){(size_t)scene->medium.width, (size_t)scene->medium.height, NULL};
    raster->pixels = POOL_ARRAY(pool, raster->width * raster->height, uint32_t);
    return raster->pixels ? paint_raster(scene, theme, raster, error) : error_out_of_memory(error);
}

bool paint_finish(cairo_surface_t *surface, Error *error)
{
#ifdef __SANITIZE_ADDRESS__
    // cairo 1.16 loses a small array when it embeds a CFF font, such as Noto's for Chinese.
    __lsan_disable();
    cairo_surface_finish(surface);
    __lsan_enable();
#else
    cairo_surface_finish(surface);
#endif
    return paint_ok(cairo_surface_status(surface), error);
}
