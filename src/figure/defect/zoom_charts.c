// Charts around a finding: where it lies in the answer, and the margins of vertices.
#include "figure/defect/defect_zoom.h"
#include "figure/scene/legend.h"

enum { MOST_STEMS = 400 };

typedef struct Locator {
    Box box;
    size_t n;
    double low, high;
} Locator;

static Point locate(const Locator *locator, double place, double value)
{
    const Box box = locator->box;
    return (Point){box.x + box.width * (place + 0.5) / (double)locator->n,
                   box_bottom(box) -
                       box.height * (value - locator->low) / (locator->high - locator->low)};
}

static double stem_value(const Diagnosis *diagnosis, size_t i)
{
    return diagnosis->truth ? diagnosis->defects.at[i].score_change
                            : diagnosis->joins.weak[i].rival.margin;
}

static double stem_place(const Diagnosis *diagnosis, size_t i)
{
    return diagnosis->truth ? diagnosis->answer.position[diagnosis->defects.at[i].vertices[0]]
                            : (double)diagnosis->joins.weak[i].place + 0.5;
}

// Each point is the least margin of the joins that it stands for. Returns how many there are.
static size_t thin_margins(const Diagnosis *diagnosis, Point *points, size_t most)
{
    const size_t n = diagnosis->answer.n, count = !diagnosis->joins.margins ? 0
                                                  : n < most                ? n
                                                                            : most;
    for (size_t i = 0; i < count; i++) {
        points[i].y = NAN;
        for (size_t place = i * n / count; place < (i + 1) * n / count; place++) {
            if (!(diagnosis->joins.margins[place] >= points[i].y)) {
                points[i] = (Point){(double)place + 0.5, diagnosis->joins.margins[place]};
            }
        }
    }
    return count;
}

static void draw_axes(Scene *scene, const Locator *locator)
{
    const Box box = locator->box;
    const double line = scene->medium.line, left = box.x - scene->medium.letter;
    const double zero = locate(locator, 0, 0).y;
    Font font = {.ink = ROLE_MUTED, .align = ALIGN_RIGHT, .size = TEXT_SMALL};
    scene_rule(scene, (Point){box.x, zero}, (Point){box_right(box), zero},
               (Pen){.ink = ROLE_FRAME});
    scene_text(scene, (Point){left, zero}, font, "0");
    if (zero - box.y >= line) {
        scene_text(scene, (Point){left, box.y}, font, locator->high < 100 ? "%.2g" : "%.0f",
                   locator->high);
    }
    if (box_bottom(box) - zero >= line) {
        scene_text(scene, (Point){left, box_bottom(box)}, font,
                   locator->low > -100 ? "−%.2g" : "−%.0f", -locator->low);
    }
    const double below = box_bottom(box) + line;
    scene_text(scene, (Point){box_right(box), below}, font, "%zu", locator->n);
    font.align = ALIGN_LEFT;
    scene_text(scene, (Point){box.x, below}, font, "1");
    font.align = ALIGN_CENTRE;
    scene_text(scene, (Point){box_centre(box).x, below}, font, "place in the answer");
}

void defect_zoom_draw_locator(Scene *scene, Box box, const Diagnosis *diagnosis, size_t index)
{
    const double line = scene->medium.line, letter = scene->medium.letter;
    const size_t count = diagnosis->defects.count + diagnosis->joins.count;
    index -= diagnosis_count(diagnosis) - count;
    figure_heading(scene, &box, diagnosis->truth ? "Every defect" : "Every join",
                   diagnosis->truth ? "its change of score" : "its margin");
    box_cut_left(&box, 7 * letter);
    box_cut_bottom(&box, line);
    Locator locator = {box_inset(box, letter / 2, line / 2), diagnosis->answer.n, 0, 0};
    Point curve[MOST_STEMS] = {{0}};
    const size_t points =
        thin_margins(diagnosis, curve, (size_t)fmin(MOST_STEMS, 2 * box.width / letter));
    for (size_t i = 0; i < count + points; i++) {
        const double value = i < count ? stem_value(diagnosis, i) : curve[i - count].y;
        locator.low = fmin(locator.low, value);
        locator.high = fmax(locator.high, value);
    }
    locator.high += locator.high == locator.low;
    draw_axes(scene, &locator);
    for (size_t i = 0; i < points; i++) {
        curve[i] = locate(&locator, curve[i].x, curve[i].y);
    }
    scene_path(scene, curve, points, (Pen){.ink = ROLE_ACCENT});
    for (size_t i = 0; !points && i < count; i += 1 + count / MOST_STEMS) {
        const Point top = locate(&locator, stem_place(diagnosis, i), stem_value(diagnosis, i));
        scene_line(scene, locate(&locator, stem_place(diagnosis, i), 0), top,
                   (Pen){.ink = ROLE_ACCENT});
        scene_marker(scene, top, MARKER_DOT, 0.25 * line, ROLE_ACCENT);
    }
    if (index < count) {
        scene_marker(scene,
                     locate(&locator, stem_place(diagnosis, index), stem_value(diagnosis, index)),
                     MARKER_DIAMOND, 0.65 * line, ROLE_WARNING);
    }
}

typedef struct ForAndAgainst {
    uint32_t with, against;
} ForAndAgainst;

static ForAndAgainst support_of(const VertexMargin *vertex_margin, bool votes)
{
    return votes ? (ForAndAgainst){vertex_margin->votes_for, vertex_margin->votes_against}
                 : (ForAndAgainst){vertex_margin->own, vertex_margin->other};
}

// Bars that pull left for the vertex's side and right against it, a row for each vertex.
static void draw_support(Scene *scene, Box box, const VertexMargin *vertex_margins, size_t rows,
                         double pitch, bool votes)
{
    const double letter = scene->medium.letter, middle = round(box_centre(box).x);
    const Box heading = box_cut_top(&box, scene_lines(scene, 1.3));
    scene_text(scene, (Point){middle, heading.y + scene->medium.line / 2},
               (Font){.ink = ROLE_TEXT, .align = ALIGN_CENTRE, .bold = true, .room = box.width},
               votes ? "Votes" : "Neighbours");
    double most = 1;
    for (size_t i = 0; i < rows; i++) {
        most = fmax(most, fmax(support_of(&vertex_margins[i], votes).with,
                               support_of(&vertex_margins[i], votes).against));
    }
    const double unit = fmax(0, box.width / 2 - (floor(log10(most)) + 3) * letter) / most;
    const double thickness = scene->medium.cells ? fmin(2, pitch - 1) : 0.62 * pitch;
    for (size_t i = 0; i < 2 * rows; i++) {
        const ForAndAgainst support = support_of(&vertex_margins[i / 2], votes);
        const uint32_t value = i % 2 ? support.against : support.with;
        const size_t row = i / 2;
        const double top = box.y + pitch * (double)row, length = ceil(unit * value);
        const double y = top + (scene->medium.cells ? 1 : pitch / 2);
        scene_fill(
            scene,
            (Box){i % 2 ? middle : middle - length, ceil(y - thickness / 2), length, thickness},
            (Pen){.ink = i % 2 ? ROLE_MISSED : ROLE_ACCENT});
        scene_text(scene, (Point){middle + (i % 2 ? 1 : -1) * (length + letter), y},
                   (Font){.ink = ROLE_MUTED,
                          .align = i % 2 ? ALIGN_LEFT : ALIGN_RIGHT,
                          .size = TEXT_SMALL},
                   "%u", (unsigned)value);
    }
}

void defect_zoom_draw_vertex_margins(Scene *scene, Box box, const Diagnosis *diagnosis,
                                     size_t index)
{
    const SidesDiagnosis *sides = &diagnosis->sides;
    const double line = scene->medium.line, heading = scene_lines(scene, 1.3);
    Legend legend = {0};
    legend_fill(&legend, ROLE_ACCENT, diagnosis->truth ? "for its true side" : "for its side");
    legend_fill(&legend, ROLE_MISSED, "for the other");
    Box below = box_cut_bottom(&box, line);
    const size_t room = (size_t)(fmax(0, box.height - heading) / line);
    if (room == 0) {
        return;
    }
    const size_t first = index / room * room,
                 rows = sides->count - first < room ? sides->count - first : room;
    const double pitch = fmin(2 * line, scene_lines(scene, (box.height - heading) / line /
                                                               (double)(first ? room : rows)));
    double widest = 0;
    for (size_t i = first; i < first + rows; i++) {
        widest = fmax(widest, scene_text_width(scene, (Font){.bold = true},
                                               names_at(&diagnosis->instance->names,
                                                        sides->vertices[i].vertex)));
    }
    const double height = scene->medium.cells ? line : pitch;
    scene_fill(scene,
               (Box){box.x, box.y + heading + pitch * (double)(index - first), box.width, height},
               (Pen){.ink = ROLE_SURFACE});
    const Box names = box_cut_left(&box, fmin(widest + 2 * scene->medium.letter, box.width / 3));
    for (size_t i = 0; i < rows; i++) {
        const bool lit = first + i == index;
        scene_text(scene,
                   (Point){names.x + scene->medium.letter,
                           box.y + heading + pitch * (double)i + height / 2},
                   (Font){.ink = lit ? ROLE_WARNING : ROLE_TEXT,
                          .bold = lit,
                          .room = names.width - scene->medium.letter},
                   "%s", names_at(&diagnosis->instance->names, sides->vertices[first + i].vertex));
    }
    if (sides->has_neighbours) {
        draw_support(scene, box_cut_left(&box, box.width * (sides->has_votes ? 0.6 : 1)),
                     sides->vertices + first, rows, pitch, false);
    }
    if (sides->has_votes) {
        draw_support(scene, box, sides->vertices + first, rows, pitch, true);
    }
    below.y = fmin(below.y, box.y + heading + pitch * (double)rows + scene_lines(scene, 0.5));
    legend_draw(scene, below, &legend);
}
