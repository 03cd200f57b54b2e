// Each enlarged stretch of the difference graph, as an arc diagram.
#include "figure/graph/edge_marks.h"
#include "figure/graph/stretches.h"
#include "figure/subject/hit.h"

// A stretch laid along a line: missed edges arch above its names, spurious ones hang below.
typedef struct Inset {
    const Stretch *stretch;
    Box box;
    double above, below; // where the arches start
    double pitch;
    size_t longest_lag;
    size_t drawn;
    bool named;
    char leads_to[MOST_STRETCHES + 1]; // the letters of the stretches that its outgoing edges reach
} Inset;

static double inset_x(const Inset *inset, size_t offset)
{
    return inset->box.x + inset->pitch * ((double)offset + 0.5);
}

static void draw_arc(Scene *scene, const Inset *inset, size_t a, size_t b, Pen pen)
{
    const bool red = pen.ink == ROLE_MISSED;
    const double y = red ? inset->above : inset->below;
    const double room = (red ? y - inset->box.y : box_bottom(inset->box) - y) -
                        (scene->medium.cells ? 0.15 : 0.35) * scene->medium.line;
    const double lag = fabs((double)a - (double)b);
    const double rise =
        fmin(room * lag / fmax(lag, (double)inset->longest_lag), 0.45 * lag * inset->pitch);
    const Point from = {inset_x(inset, a), y};
    const Point to = {inset_x(inset, b), y};
    scene_curve(scene, from, (Point){(from.x + to.x) / 2, y + (red ? -2 : 2) * rise}, to, pen);
}

// An edge with one end outside runs off towards the other.
static void draw_outgoing(Scene *scene, const Inset *inset, size_t offset, size_t outside, size_t n,
                          Pen pen)
{
    const bool red = pen.ink == ROLE_MISSED;
    const double y = red ? inset->above : inset->below;
    const double far = y + 0.9 * ((red ? inset->box.y : box_bottom(inset->box)) - y);
    const double x = inset_x(inset, offset);
    // Edges from one vertex fan out by where they end.
    const double lean =
        (2 * outside < n ? 1 : -1) * inset->pitch * (0.15 + 0.1 * (double)(outside % 4));
    scene_curve(scene, (Point){x, y}, (Point){x, (y + far) / 2}, (Point){x + lean, far}, pen);
}

static void note_destination(Inset *inset, const Stretches *stretches, size_t place, size_t n)
{
    for (size_t i = 0; i < stretches->count; i++) {
        if (stretch_holds(&stretches->at[i], place, n)) {
            inset->leads_to[i] = (char)('A' + i);
        }
    }
}

static void draw_edges(Scene *scene, Inset *insets, const Stretches *stretches,
                       const Subject *subject, bool red)
{
    enum { MOST_DRAWN = 300 };
    const Difference *difference = &subject->snapshot->difference;
    const Answer *truth = &subject->snapshot->instance->truth;
    const Edge *edges = red ? difference->red : difference->blue;
    const size_t count = red ? difference->missed : difference->spurious;
    const size_t n = truth->n;
    // The stretch that holds each vertex, plus one: a long list is then a look-up an edge.
    uint8_t *holder = POOL_ARRAY(&scene->pool, n, uint8_t);
    for (size_t s = 0; holder && s < stretches->count; s++) {
        insets[s].drawn = 0;
        for (size_t i = 0; i < stretches->at[s].length; i++) {
            holder[truth->order[(stretches->at[s].first + i) % n]] = (uint8_t)(s + 1);
        }
    }
    for (size_t i = 0; holder && i < count; i++) {
        const Edge edge = edges[i];
        for (int end = 0; end < 2 && (holder[edge.u] || holder[edge.v]); end++) {
            const Vertex here = end ? edge.v : edge.u;
            const Vertex there = end ? edge.u : edge.v;
            Inset *inset = holder[here] ? &insets[holder[here] - 1] : NULL;
            if (!inset || inset->drawn++ > MOST_DRAWN) {
                continue;
            }
            const size_t a = places_ahead(inset->stretch->first, truth->position[here], n);
            const size_t b = places_ahead(inset->stretch->first, truth->position[there], n);
            if (b >= inset->stretch->length) {
                draw_outgoing(scene, inset, a, b, n, difference_pen(edge, red));
                note_destination(inset, stretches, truth->position[there], n);
            } else if (end == 0 || holder[there] != holder[here]) {
                draw_arc(scene, inset, a, b, difference_pen(edge, red));
            }
        }
    }
    pool_release(&scene->pool, holder);
}

static bool in_focus(const Viewpoint *viewpoint, Vertex v)
{
    for (size_t i = 0; i < viewpoint->focus_count; i++) {
        if (viewpoint->focus[i] == v) {
            return true;
        }
    }
    return false;
}

static const Font name_font = {.ink = ROLE_TEXT, .size = TEXT_SMALL, .align = ALIGN_CENTRE};

static double name_pitch(const Scene *scene, const Subject *subject)
{
    const char *widest = subject_widest_name(subject);
    return scene_text_width(scene, name_font, widest) +
           scene->medium.letter * (scene->medium.cells ? 1 : 0.6);
}

size_t stretches_longest(const Scene *scene, const Subject *subject, double width)
{
    // A swap of neighbours spans 2k + 2 places.
    const size_t least = 2 * subject->snapshot->instance->problem.scoring.band.k + 2;
    const double room = width - scene->medium.letter * (scene->medium.cells ? 2 : 3.1);
    const size_t named = (size_t)(room / name_pitch(scene, subject));
    return named >= least
               ? named
               : (size_t)(room / (scene->medium.letter * (scene->medium.cells ? 2 : 1.5)));
}

// Each vertex is its name where the names fit, and otherwise a dot.
static void draw_vertices(Scene *scene, Inset *inset, const Subject *subject)
{
    const Instance *instance = subject->snapshot->instance;
    const Vertex cursor = viewpoint_vertex(&subject->viewpoint, subject->snapshot);
    const bool named = inset->named = name_pitch(scene, subject) <= inset->pitch;
    const double y = (inset->above + inset->below) / 2;
    if (!named && !scene->medium.cells) {
        inset->above = inset->below = y;
    }
    for (size_t i = 0; i < inset->stretch->length; i++) {
        const Vertex v = instance->truth.order[(inset->stretch->first + i) % instance->truth.n];
        const Point at = {inset_x(inset, i), y};
        Font font = name_font;
        font.bold = v == cursor || in_focus(&subject->viewpoint, v);
        font.ink = v == cursor ? ROLE_CURSOR : font.bold ? ROLE_WARNING : ROLE_TEXT;
        if (named) {
            scene_text(scene, at, font, "%s", names_at(&instance->names, v));
        } else {
            scene_marker(scene, at, MARKER_DISC,
                         fmin(0.36 * scene->medium.line, 0.7 * inset->pitch), font.ink);
        }
        scene_target_vertex(scene, at, inset->pitch / 2, v);
    }
}

static void draw_caption(Scene *scene, Box box, const Inset *inset, char letter,
                         const Instance *instance)
{
    const Stretch *stretch = inset->stretch;
    const Answer *truth = &instance->truth;
    char note[2 * LIMIT_NAME_BYTES + 96];
    TEXT_FORMAT(note, "%zu missed%s", stretch->missed, stretch->cut ? ", in part" : "");
    for (size_t i = 0, listed = 0; i < MOST_STRETCHES; i++) {
        if (inset->leads_to[i]) {
            TEXT_APPEND(note, listed++ ? " %c" : "; joined to %c", inset->leads_to[i]);
        }
    }
    if (!inset->named) {
        TEXT_APPEND(note, "; from %s", names_at(&instance->names, truth->order[stretch->first]));
    }
    const Point at = {box.x + scene->medium.letter, box.y + scene->medium.line / 2};
    const double used =
        scene_text(scene, at, (Font){.ink = ROLE_TITLE, .bold = true}, "%c ", letter) +
        (scene->medium.cells ? 0 : scene->medium.letter / 2);
    figure_note(scene, (Point){at.x + used, at.y},
                (Font){.ink = ROLE_MUTED,
                       .size = TEXT_SMALL,
                       .room = box.width - used - 2 * scene->medium.letter},
                note);
}

void stretches_draw(Scene *scene, const Box *boxes, const Subject *subject,
                    const Stretches *stretches)
{
    const Instance *instance = subject->snapshot->instance;
    const double line = scene->medium.line;
    const bool cells = scene->medium.cells;
    Inset insets[MOST_STRETCHES];
    for (size_t i = 0; i < stretches->count; i++) {
        Box box = boxes[i];
        if (cells) {
            scene_frame(scene, box_inset(box, 1, 2), (Pen){.ink = ROLE_GRID});
        } else {
            scene_fill(scene, box, (Pen){.ink = ROLE_SURFACE});
        }
        box_cut_top(&box, line);
        box_cut_bottom(&box, cells ? line : 0);
        box = box_inset(box, scene->medium.letter, 0);
        const double y = scene_text_row(scene, box_centre(box).y);
        const double clear = cells ? 1.3 : 0.45 * line;
        const double length = (double)stretches->at[i].length;
        const double pitch = fmin(box.width / length, fmax(3.5 * line, name_pitch(scene, subject)));
        insets[i] = (Inset){&stretches->at[i],
                            box_inset(box, (box.width - pitch * length) / 2, 0),
                            y - clear,
                            y + clear - (cells ? 0.2 : 0),
                            pitch,
                            instance->problem.scoring.band.k + 1,
                            0,
                            false,
                            ""};
        draw_vertices(scene, &insets[i], subject);
    }
    draw_edges(scene, insets, stretches, subject, true);
    draw_edges(scene, insets, stretches, subject, false);
    for (size_t i = 0; i < stretches->count; i++) {
        draw_caption(scene, boxes[i], &insets[i], (char)('A' + i), instance);
    }
}
