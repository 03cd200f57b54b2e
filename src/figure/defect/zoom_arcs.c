// A finding as an arc diagram: its vertices in a row, with the edges that differ.
#include "figure/defect/defect_zoom.h"
#include "figure/graph/edge_marks.h"
#include "figure/subject/hit.h"

enum { MARGIN = 3 };

typedef struct Arcs {
    DefectZoom defect_zoom;
    Box box;
    double pitch;
    double middle, clear; // the labels' line, and how far from it the arcs begin
    size_t widest[2];     // the longest red arc and the longest blue, in slots
} Arcs;

static double slot_x(const Arcs *arcs, size_t slot)
{
    return arcs->box.x + arcs->pitch * ((double)slot + 0.5);
}

// Labels too wide for their slots alternate between two lines; wider still, they become dots.
static void draw_vertices(Scene *scene, Arcs *arcs)
{
    const DefectZoom *defect_zoom = &arcs->defect_zoom;
    const bool cells = scene->medium.cells;
    char label[NAME_BYTES];
    double widest = 0;
    for (size_t slot = 0; slot < defect_zoom->count; slot++) {
        if (defect_zoom->slots[slot] != NO_VERTEX) {
            defect_zoom_label(defect_zoom, defect_zoom->slots[slot], label, sizeof label);
            widest = fmax(widest,
                          scene_text_width(scene, (Font){.size = TEXT_SMALL, .bold = true}, label));
        }
    }
    const double lines = ceil((widest + (cells ? 1 : 0.4) * scene->medium.letter) / arcs->pitch);
    const double step = lines == 2 ? (cells ? 2 : 0.75 * scene->medium.line) : 0;
    arcs->middle = scene_text_row(scene, box_centre(arcs->box).y) - (cells ? step / 2 : 0);
    arcs->clear = step / 2 + (cells ? 1.25 : 0.5 * scene->medium.line);
    for (size_t slot = 0; slot < defect_zoom->count; slot++) {
        const Vertex v = defect_zoom->slots[slot];
        const Point at = {slot_x(arcs, slot), arcs->middle + (slot % 2 ? step : -step) / 2};
        if (v == NO_VERTEX) {
            scene_text(scene, at, (Font){.ink = ROLE_MUTED, .align = ALIGN_CENTRE}, "…");
            continue;
        }
        const Font font = defect_zoom_font(defect_zoom, v, ALIGN_CENTRE);
        defect_zoom_label(defect_zoom, v, label, sizeof label);
        if (lines <= 2) {
            scene_text(scene, at, font, "%s", label);
        } else {
            scene_marker(scene, at, MARKER_DISC, 0.6 * arcs->pitch, font.ink);
        }
        scene_target_vertex(scene, at, arcs->pitch / 2, v);
    }
}

// Draws an edge, or with `weighed`, its weight at the top of its arc.
static void draw_arc(Scene *scene, const Arcs *arcs, size_t index, bool weighed)
{
    const EdgeChange *edges = &arcs->defect_zoom.edges;
    const Edge edge = edge_change_at(edges, index);
    size_t low, high;
    if (!defect_zoom_locate(&arcs->defect_zoom, edge, &low, &high)) {
        return;
    }
    const bool red = index < edges->red_count;
    const double outwards = red ? -1 : 1, base = arcs->middle + outwards * arcs->clear;
    const double room =
        (red ? base - arcs->box.y : box_bottom(arcs->box) - base) - 0.5 * scene->medium.line;
    const double span = (double)(high - low), widest = (double)arcs->widest[!red];
    const double rise = fmax(0, fmin(room, 0.5 * widest * arcs->pitch)) * pow(span / widest, 0.7);
    const Point from = {slot_x(arcs, low), base}, to = {slot_x(arcs, high), base};
    const double centre = (from.x + to.x) / 2;
    const Pen pen = difference_pen(edge, red);
    if (weighed) {
        char weight[32];
        diagnosis_format_weight(arcs->defect_zoom.subject->diagnosis, (Edge){edge.u, edge.v, 1},
                                weight, sizeof weight);
        scene_text(scene, (Point){centre, base + outwards * rise},
                   (Font){.ink = pen.ink,
                          .align = ALIGN_CENTRE,
                          .size = TEXT_SMALL,
                          .bold = true,
                          .backed = true},
                   "%s", weight);
    } else {
        scene_curve(scene, from, (Point){centre, base + 2 * outwards * rise}, to, pen);
    }
}

// Returns whether the arcs' tops lie far enough apart to bear their weights.
static bool measure_arcs(const Scene *scene, Arcs *arcs)
{
    const EdgeChange *edges = &arcs->defect_zoom.edges;
    bool taken[2][2 * DEFECT_ZOOM_SLOTS] = {{false}}, apart = true;
    const size_t near = (size_t)(2 * 5 * scene->medium.letter / arcs->pitch);
    for (size_t i = 0, low, high; i < edge_change_count(edges); i++) {
        if (defect_zoom_locate(&arcs->defect_zoom, edge_change_at(edges, i), &low, &high)) {
            const bool blue = i >= edges->red_count;
            arcs->widest[blue] = high - low > arcs->widest[blue] ? high - low : arcs->widest[blue];
            for (size_t other = 0; other < 2 * arcs->defect_zoom.count; other++) {
                apart = apart && !(taken[blue][other] && other + near >= low + high &&
                                   other <= low + high + near);
            }
            taken[blue][low + high] = true;
        }
    }
    return apart;
}

void defect_zoom_draw_arcs(Scene *scene, Box box, const Subject *subject, const Finding *finding)
{
    const Diagnosis *diagnosis = subject->diagnosis;
    const Answer *order = diagnosis->truth ? diagnosis->truth : &diagnosis->answer;
    const double letter = scene->medium.letter;
    Box heading = box_cut_top(&box, scene_lines(scene, 1.3));
    if (box.width < 8 * letter || box.height < 3 * scene->medium.line) {
        return;
    }
    const double roomy = (floor(log10((double)order->n)) + 2) * letter;
    Arcs arcs = {.defect_zoom = defect_zoom_make(subject, finding, order,
                                                 (size_t)(box.width / roomy), MARGIN)};
    for (int denser = 2; arcs.defect_zoom.partial && denser <= 3; denser++) {
        arcs.defect_zoom = defect_zoom_make(
            subject, finding, order, (size_t)(box.width / fmax(letter, roomy / denser)), MARGIN);
    }
    arcs.pitch = fmin(box.width / (double)arcs.defect_zoom.count, 9 * letter);
    arcs.box = box_inset(box, (box.width - arcs.pitch * (double)arcs.defect_zoom.count) / 2, 0);
    draw_vertices(scene, &arcs);
    const bool weighed = measure_arcs(scene, &arcs) && finding->kind != FINDING_MISTAKE;
    const size_t count = edge_change_count(&arcs.defect_zoom.edges);
    for (size_t i = 0; i < count; i++) {
        draw_arc(scene, &arcs, i, false);
    }
    for (size_t i = 0; weighed && i < count; i++) {
        draw_arc(scene, &arcs, i, true);
    }
    char note[96];
    TEXT_FORMAT(note, "%s %s%s", defect_zoom_is_numbered(subject) ? "numbered along" : "along",
                diagnosis->truth ? "the truth" : "the answer",
                arcs.defect_zoom.partial ? ", in part" : "");
    figure_heading(scene, &heading,
                   finding->kind == FINDING_MISTAKE ? "Wrong edges"
                   : finding->kind == FINDING_JOIN  ? "Alternative"
                                                    : "Difference",
                   note);
}
