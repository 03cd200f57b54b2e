#include "figure/scene/legend.h"

static const Font label_font = {.ink = ROLE_MUTED};

static void add(Legend *legend, LegendEntry entry)
{
    if (legend->count < COUNT_OF(legend->entries)) {
        legend->entries[legend->count++] = entry;
    }
}

void legend_line(Legend *legend, Pen pen, const char *format, ...)
{
    LegendEntry entry = {.kind = SWATCH_LINE, .pen = pen};
    TEXT_FROM_ARGUMENTS(entry.label, sizeof entry.label, format);
    add(legend, entry);
}

void legend_fill(Legend *legend, Ink ink, const char *format, ...)
{
    LegendEntry entry = {.kind = SWATCH_FILL, .pen.ink = ink};
    TEXT_FROM_ARGUMENTS(entry.label, sizeof entry.label, format);
    add(legend, entry);
}

void legend_marker(Legend *legend, MarkerShape shape, Ink ink, const char *format, ...)
{
    LegendEntry entry = {.kind = SWATCH_MARKER, .pen.ink = ink, .shape = shape};
    TEXT_FROM_ARGUMENTS(entry.label, sizeof entry.label, format);
    add(legend, entry);
}

void legend_text(Legend *legend, const char *format, ...)
{
    LegendEntry entry = {.kind = SWATCH_NONE};
    TEXT_FROM_ARGUMENTS(entry.label, sizeof entry.label, format);
    add(legend, entry);
}

void legend_hues(Legend *legend, const char *format, ...)
{
    LegendEntry entry = {.kind = SWATCH_HUES, .pen.weight = LINE_THICK};
    TEXT_FROM_ARGUMENTS(entry.label, sizeof entry.label, format);
    add(legend, entry);
}

static double swatch_width(const Scene *scene, const LegendEntry *entry)
{
    if (entry->kind == SWATCH_NONE) {
        return -scene->medium.letter; // which takes back the space after it
    }
    if (scene->medium.cells) {
        return entry->kind == SWATCH_MARKER ? 1 : entry->kind == SWATCH_HUES ? 3 : 2;
    }
    return scene->medium.letter *
           (entry->kind == SWATCH_LINE || entry->kind == SWATCH_HUES ? 3.2 : 1.4);
}

static double entry_width(const Scene *scene, const LegendEntry *entry)
{
    return swatch_width(scene, entry) + scene->medium.letter +
           scene_text_width(scene, label_font, entry->label);
}

static double entry_gap(const Scene *scene)
{
    return scene->medium.letter * (scene->medium.cells ? 2 : 2.6);
}

// Where the row that starts at `first` ends.
static size_t row_end(const Scene *scene, const Legend *legend, size_t first, double room,
                      double *width)
{
    size_t end = first + 1;
    *width = entry_width(scene, &legend->entries[first]);
    for (; end < legend->count; end++) {
        const double more = entry_gap(scene) + entry_width(scene, &legend->entries[end]);
        if (*width + more > room) {
            break;
        }
        *width += more;
    }
    return end;
}

double legend_height(const Scene *scene, const Legend *legend, double width)
{
    double height = 0;
    for (size_t i = 0; i < legend->count; height += scene->medium.line) {
        double used;
        i = row_end(scene, legend, i, width, &used);
    }
    return height;
}

static void draw_swatch(Scene *scene, Point left, const LegendEntry *entry)
{
    const double width = swatch_width(scene, entry);
    const Box box = scene_snap(scene, (Box){left.x, left.y - width / 2, width, width});
    if (entry->kind == SWATCH_MARKER) {
        scene_marker(scene, (Point){left.x + width / 2, left.y}, entry->shape, 0, entry->pen.ink);
    } else if (entry->kind == SWATCH_FILL) {
        scene_fill(scene, box, entry->pen);
        if (!scene->medium.cells && entry->pen.ink >= RAMP_LEVELS) {
            scene_frame(scene, box, (Pen){.ink = ROLE_FRAME, .weight = LINE_HAIR});
        }
    } else if (entry->kind != SWATCH_NONE) {
        const double inset = scene->medium.cells ? 0.25 : 0;
        const int pieces = entry->kind == SWATCH_LINE ? 1 : scene->medium.cells ? 3 : 12;
        for (int i = 0; i < pieces; i++) {
            Pen pen = entry->pen;
            pen.ink = pieces > 1 ? ink_ramp(RAMP_CYCLE, (double)i / pieces) : pen.ink;
            scene_line(scene, (Point){left.x + width * i / pieces + inset, left.y - inset},
                       (Point){left.x + width * (i + 1) / pieces - inset, left.y - inset}, pen);
        }
    }
}

void legend_draw(Scene *scene, Box box, const Legend *legend)
{
    const double line = scene->medium.line;
    for (size_t i = 0; i < legend->count && box.height >= line - 1e-6;) {
        double width;
        const size_t end = row_end(scene, legend, i, box.width, &width);
        Point at = {box.x + floor(fmax(0, box.width - width) / 2), box.y + line / 2};
        for (; i < end; i++) {
            const LegendEntry *entry = &legend->entries[i];
            const double indent = swatch_width(scene, entry) + scene->medium.letter;
            Font font = label_font;
            font.room = box_right(box) - at.x - indent;
            if (font.room > 0) {
                draw_swatch(scene, at, entry);
                scene_text(scene, (Point){at.x + indent, at.y}, font, "%s", entry->label);
            }
            at.x += entry_width(scene, entry) + entry_gap(scene);
        }
        box_cut_top(&box, line);
    }
}

void legend_ramp(Scene *scene, Box box, Ramp ramp, const char *title, const char *low,
                 const char *high)
{
    const double letter = scene->medium.letter;
    const double line = scene->medium.line;
    const Font number_font = {.ink = ROLE_TEXT};
    const double ends = scene_text_width(scene, number_font, low) +
                        scene_text_width(scene, number_font, high) + 2 * letter;
    const double titled = *title ? scene_text_width(scene, label_font, title) + 2 * letter : 0;
    const double bar = floor(fmin(fmax(box.width - ends - titled, 6 * letter), 20 * letter));
    if (box.height < line - 1e-6 || ends + bar > box.width) {
        return;
    }
    Font font = label_font;
    font.room = fmin(titled, box.width - ends - bar) - 2 * letter;
    const double before = font.room >= 4 * letter ? font.room + 2 * letter : 0;
    Point at = {box.x + floor((box.width - before - ends - bar) / 2), box.y + line / 2};
    if (before > 0) {
        scene_text(scene, at, font, "%s", title);
    }
    at.x += before;
    at.x += scene_text(scene, at, number_font, "%s", low) + letter;

    const double thickness = scene->medium.cells ? line : 0.55 * line;
    const Box strip = scene_snap(scene, (Box){at.x, at.y - thickness / 2, bar, thickness});
    const size_t steps = (size_t)fmin(strip.width, RAMP_LEVELS);
    Ink *inks = scene_image(scene, strip, steps, 1);
    for (size_t i = 0; inks && i < steps; i++) {
        inks[i] = ink_ramp(ramp, (double)i / (double)(steps - 1));
    }
    if (!scene->medium.cells) {
        scene_frame(scene, strip, (Pen){.ink = ROLE_FRAME, .weight = LINE_HAIR});
    }
    scene_text(scene, (Point){at.x + bar + letter, at.y}, number_font, "%s", high);
}
