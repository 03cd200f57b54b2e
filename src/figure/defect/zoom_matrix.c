// A finding as a small heatmap of the weights among its vertices.
#include "figure/defect/defect_zoom.h"
#include "figure/matrix/colour_bar.h"
#include "figure/matrix/instance_scale.h"

enum { LEAST_ROWS = 12 };

typedef struct Grid {
    DefectZoom defect_zoom;
    Box image;
    double pitch;
} Grid;

static Box grid_cell(const Grid *grid, size_t row, size_t column)
{
    return (Box){grid->image.x + grid->pitch * (double)column,
                 grid->image.y + grid->pitch * (double)row, grid->pitch, grid->pitch};
}

// In a terminal a mark is one more coloured cell, and shows only among faded ones.
static void paint_weights(const DefectZoom *defect_zoom, const Scale *scale, bool fades, Ink *inks)
{
    const Instance *instance = defect_zoom->subject->snapshot->instance;
    for (size_t row = 0; row < defect_zoom->count; row++) {
        for (size_t column = 0; column < defect_zoom->count; column++, inks++) {
            const Vertex u = defect_zoom->slots[row], v = defect_zoom->slots[column];
            if (u == NO_VERTEX || v == NO_VERTEX || u == v) {
                *inks = u == v && u != NO_VERTEX ? ROLE_GRID : ROLE_BACKGROUND;
                continue;
            }
            float level = weights_at(&instance->observed, u, v);
            scale_apply(scale, &level, 1);
            *inks = fades && row < column ? ink_ramp(RAMP_FADED, 0.4 * (level > 1 ? 1 : level))
                                          : scale_ink(scale, level);
        }
    }
}

// Marks stand above the diagonal, so the mirror image below keeps the weights plain.
static void mark_edges(Scene *scene, const Grid *grid, Ink *inks)
{
    const DefectZoom *defect_zoom = &grid->defect_zoom;
    const EdgeChange *edges = &defect_zoom->edges;
    for (size_t i = 0, row, column; i < edge_change_count(edges); i++) {
        if (!defect_zoom_locate(defect_zoom, edge_change_at(edges, i), &row, &column)) {
            continue;
        }
        const bool red = i < edges->red_count;
        const Ink ink = red ? ROLE_MISSED : ROLE_SPURIOUS;
        const Point at = box_centre(grid_cell(grid, row, column));
        if (scene->medium.cells) {
            inks[row * defect_zoom->count + column] = ink;
        } else {
            const MarkerShape shape = red ? MARKER_SQUARE : MARKER_DISC;
            scene_marker(scene, at, shape, 0.74 * grid->pitch, ROLE_BACKGROUND);
            scene_marker(scene, at, shape, 0.56 * grid->pitch, ink);
        }
    }
}

static void label_rows(Scene *scene, const Grid *grid)
{
    const DefectZoom *defect_zoom = &grid->defect_zoom;
    const double needed = scene->medium.cells ? 2 : 0.62 * scene->medium.line;
    const size_t stride = (size_t)ceil(needed / grid->pitch);
    for (size_t slot = 0; slot < defect_zoom->count; slot += stride) {
        const Vertex v = defect_zoom->slots[slot];
        if (v != NO_VERTEX) {
            char label[NAME_BYTES];
            defect_zoom_label(defect_zoom, v, label, sizeof label);
            const double gap = scene->medium.cells ? 1 : 0.6 * scene->medium.letter;
            scene_text(scene, (Point){grid->image.x - gap, box_centre(grid_cell(grid, slot, 0)).y},
                       defect_zoom_font(defect_zoom, v, ALIGN_RIGHT), "%s", label);
        }
    }
}

// An answer may run either way. It is shown in the direction of the picture beside it.
static void face_as_truth(DefectZoom *defect_zoom, const Answer *truth)
{
    int lean = 0;
    for (size_t slot = 1; truth && slot < defect_zoom->count; slot++) {
        const Vertex u = defect_zoom->slots[slot - 1], v = defect_zoom->slots[slot];
        if (u != NO_VERTEX && v != NO_VERTEX) {
            lean += truth->position[u] < truth->position[v] ? 1 : -1;
        }
    }
    for (size_t i = 0, j = defect_zoom->count - 1; lean < 0 && i < j; i++, j--) {
        const Vertex held = defect_zoom->slots[i];
        defect_zoom->slots[i] = defect_zoom->slots[j];
        defect_zoom->slots[j] = held;
    }
}

double defect_zoom_draw_matrix(Scene *scene, Box box, const Subject *subject,
                               const Finding *finding)
{
    const Diagnosis *diagnosis = subject->diagnosis;
    const bool cells = scene->medium.cells;
    const bool has_order =
        diagnosis->verdict != VERDICT_RULE_STOP && diagnosis->verdict != VERDICT_RELAXATION_GAP;
    const Answer *order =
        has_order && finding->kind != FINDING_MISTAKE ? &diagnosis->answer : diagnosis->truth;
    const Box heading = box_cut_top(&box, scene_lines(scene, 1.3));
    const double key_height =
        box_cut_bottom(&box, box.height > 14 * scene->medium.line
                                 ? scene_lines(scene, 0.3) + colour_bar_height(scene)
                                 : 0)
            .height;
    const double digits = defect_zoom_is_numbered(subject) || diagnosis->instance->drawn
                              ? floor(log10((double)order->n)) + 1
                              : 6;
    const double margin = box_cut_left(&box, ceil((digits + 1) * scene->medium.letter)).width;
    const double side = floor(fmin(box.width, box.height));
    if (side < 2 * scene->medium.line) {
        return 0;
    }
    // Large rows, which can be named, are worth more than further surroundings.
    Grid grid = {0};
    for (int halves = 4;
         halves >= 1 && (grid.defect_zoom.partial || grid.defect_zoom.count < LEAST_ROWS);
         halves /= 2) {
        const double pitch = halves * (cells ? 1 : 0.35 * scene->medium.line);
        grid.defect_zoom =
            defect_zoom_make(subject, finding, order, (size_t)(side / pitch), DEFECT_ZOOM_SLOTS);
    }
    face_as_truth(&grid.defect_zoom, diagnosis->truth);
    const size_t count = grid.defect_zoom.count;
    grid.pitch = floor(side / (double)count);
    grid.pitch -= cells && grid.pitch == 3;
    grid.image = scene_snap(
        scene, (Box){box.x, box.y, grid.pitch * (double)count, grid.pitch * (double)count});
    Ink *inks = scene_image(scene, grid.image, count, count);
    if (inks) {
        const Scale scale = scale_of_weights(subject, (PixelBlock){1, 1});
        paint_weights(&grid.defect_zoom, &scale, cells, inks);
        const double bar = fmin(key_height, colour_bar_height(scene));
        colour_bar_draw(scene,
                        (Box){heading.x, box_bottom(grid.image) + key_height - bar,
                              margin + grid.image.width, bar},
                        &scale, 1);
        mark_edges(scene, &grid, inks);
        label_rows(scene, &grid);
    }
    Box title = {heading.x, heading.y,
                 fmin(heading.width, fmax(margin + grid.image.width, 24 * scene->medium.letter)),
                 heading.height};
    figure_heading(scene, &title, diagnosis->instance->converted ? "Distances" : "Weights",
                   order == diagnosis->truth ? "in true order" : "as answered");
    return title.width;
}
