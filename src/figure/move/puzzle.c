#include "figure/move/puzzle.h"

#include "figure/graph/circle.h"
#include "figure/move/closeup.h"
#include "figure/subject/parts.h"
#include "graph/places.h"

enum { NAMED_VERTICES = 40, MOST_DOTS = 400 };

typedef struct Puzzle {
    CloseUp up;
    const Answer *sorted; // or NULL
    bool solved;          // it is the run's answer
} Puzzle;

static Ink place_ink(const Answer *sorted, Vertex v)
{
    return sorted ? ink_ramp(RAMP_CYCLE, (double)sorted->position[v] / (double)sorted->n)
                  : ROLE_EDGE;
}

static void draw_ring(const Puzzle *puzzle, Box box, bool in_order)
{
    const CloseUp *up = &puzzle->up;
    const FigureCache *cache = up->subject->cache;
    const Answer *sorted = puzzle->sorted;
    Circle circle = circle_fit(up->scene, box, up->subject, in_order ? sorted : NULL, 0);
    const size_t n = circle.n;
    const double half = fmin(box.width, box.height) / 2;
    const double dot = up->cells ? 1 : fmin(0.42 * TURN * half / ((double)n + 3), 0.6 * up->line);
    circle.radius = half - dot;
    const size_t count = (size_t)fmin((double)cache->edge_count, up->cells ? 12 * half : 1500);
    for (size_t i = 0; circle.radius > 1 && i < count; i++) {
        const Pair pair = cache->edges[i];
        const bool stray = sorted && !answer_joins(sorted, up->k, pair.u, pair.v);
        Pen pen = closeup_pen(up, stray ? ROLE_TEXT : place_ink(sorted, pair.u),
                              stray ? LINE_HAIR : LINE_THIN);
        pen.fade = stray ? 0.3F : 0.1F;
        circle_chord(up->scene, &circle, pair.u, pair.v,
                     circle_crowded_pen(up->scene, pen, in_order && !stray ? 0 : count));
    }
    const Names *names = &up->subject->snapshot->instance->names;
    const bool named = n <= NAMED_VERTICES && dot >= 0.5 * up->line && !up->cells &&
                       closeup_node_size(up, dot, INFINITY).half_width <= dot;
    for (size_t place = 0; place < n; place += 1 + n / MOST_DOTS) {
        const Vertex v = order_at(circle.order, place);
        const Point at = point_on_circle(circle.centre, circle.radius, circle_angle(&circle, v));
        if (named) {
            closeup_node(up, at, (NodeSize){dot, dot}, place_ink(sorted, v), false,
                         names_at(names, v));
        } else {
            scene_marker(up->scene, at, n > 60 && up->cells ? MARKER_DOT : MARKER_DISC,
                         fmax(2 * dot, 0.2 * up->line), place_ink(sorted, v));
        }
    }
}

// Vogel's spiral fills a disc evenly.
static Point spiral_point(Point centre, double radius, size_t index, size_t count)
{
    return point_on_circle(centre, radius * sqrt(((double)index + 0.5) / (double)count),
                           0.3819660112501051 * (double)index);
}

// Where the first `count` vertices go: in one disc, or in a disc for each group.
static double place_in_discs(const Answer *groups, Box box, Point *at, size_t count)
{
    size_t sizes[MOVE_GROUPS + 1] = {0}, placed[MOVE_GROUPS + 1] = {0}, discs = 0, largest = 0;
    size_t rank[MOVE_GROUPS + 1];
    for (Vertex v = 0; v < count; v++) {
        sizes[groups ? answer_label(groups, v) % COUNT_OF(sizes) : 0]++;
    }
    for (size_t label = 0; label < COUNT_OF(sizes); label++) {
        rank[label] = discs;
        discs += sizes[label] > 0;
        largest = sizes[label] > largest ? sizes[label] : largest;
    }
    const double half = fmin(discs == 2 ? box.width : box.height, box.width) / 2;
    const double sine = discs > 1 ? sin(TURN / 2 / (double)discs) : 0;
    const double orbit = discs > 1 ? half / (1 + 0.82 * sine) : 0;
    const double radius = fmin(half - orbit, box.height / 2);
    for (Vertex v = 0; v < count; v++) {
        const size_t label = groups ? answer_label(groups, v) % COUNT_OF(sizes) : 0;
        const Point centre =
            point_on_circle(box_centre(box), orbit, 0.75 + (double)rank[label] / (double)discs);
        at[v] = spiral_point(centre, radius, placed[label]++, largest);
    }
    return radius / sqrt((double)largest);
}

static Ink label_ink(const Answer *groups, Vertex v)
{
    return groups ? ink_label(answer_label(groups, v)) : ROLE_EDGE;
}

static void draw_groups(const Puzzle *puzzle, Box box, bool in_order)
{
    const CloseUp *up = &puzzle->up;
    const FigureCache *cache = up->subject->cache;
    const Answer *groups = in_order ? puzzle->sorted : NULL;
    const size_t count = up->answer->n < MOST_DOTS ? up->answer->n : MOST_DOTS;
    Point at[MOST_DOTS];
    const double pitch =
        place_in_discs(groups, box_inset(box, 0.3 * up->line, 0.3 * up->line), at, count);
    for (size_t i = 0, drawn = 0; i < cache->edge_count && drawn < (up->cells ? 24 : 500); i++) {
        const Pair pair = cache->edges[i];
        if (pair.u < count && pair.v < count) {
            const Ink ink = label_ink(groups, pair.u);
            const bool within = groups && ink == label_ink(groups, pair.v);
            Pen pen = closeup_pen(up, within && !up->cells ? ink : ROLE_FRAME, LINE_HAIR);
            pen.fade = within ? 0.7F : 0.45F;
            scene_curve(up->scene, at[pair.u], point_between(at[pair.u], at[pair.v], 0.5),
                        at[pair.v], pen);
            drawn++;
        }
    }
    for (Vertex v = 0; v < count; v++) {
        scene_marker(up->scene, at[v], MARKER_DISC, fmin(1.1 * pitch, 0.6 * up->line),
                     label_ink(groups, v));
    }
}

static void draw_words(const Puzzle *puzzle, Box *box)
{
    const CloseUp *up = &puzzle->up;
    const Snapshot *snapshot = up->subject->snapshot;
    const Problem *problem = &snapshot->instance->problem;
    const char *shape = shape_name(problem->scoring.band.shape);
    const bool ring = problem->kind == PROBLEM_RING,
               weighted = !spread_has_two_values(&up->subject->cache->spread);
    char headline[96];
    const bool drawn = snapshot->instance->drawn; // only then is something known to be there
    if (!puzzle->solved && !drawn) {
        TEXT_FORMAT(headline, ring ? "Is there an order in this tangle?"
                                   : "Are there communities in this graph?");
    } else if (!puzzle->solved) {
        TEXT_FORMAT(headline,
                    ring ? "A %s is hidden in this tangle" : "Communities are hidden in this graph",
                    shape);
    } else if (up->truth && snapshot->difference.exact) {
        TEXT_FORMAT(headline, "The %s is found, exactly", shape);
    } else {
        TEXT_FORMAT(headline, "The order that %s found", snapshot->algorithm->name);
    }
    closeup_headline(up, box, ROLE_TITLE, headline, NULL);
    if (puzzle->solved) {
        closeup_rule(
            up, box,
            "Both pictures have the same vertices and %s, coloured by their place in the order "
            "found. Turned or mirrored, it would be the same answer.",
            weighted ? "strongest pairs" : "edges");
    } else if (!drawn) {
        closeup_rule(up, box, "%s",
                     ring ? "The lines are the strongest pairs. We look for an order that puts the "
                            "two ends of each near each other."
                          : "A community is a group of vertices with more edges among them than to "
                            "the rest.");
    } else if (ring) {
        closeup_rule(up, box,
                     "Each vertex %s the k = %zu nearest on either side, but the order is "
                     "lost, and noise %s. Can the order be found again?",
                     weighted ? "has strong pairs with" : "was joined to", up->k,
                     weighted ? "makes other pairs strong" : "has moved some edges");
    } else {
        closeup_rule(up, box,
                     "Two vertices of the same community are joined more often than two of "
                     "different ones. The labels are lost. Can they be found again?");
    }
}

static bool draw_puzzle(Scene *scene, Box box, const Subject *subject, bool solved, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    const Instance *instance = subject->snapshot->instance;
    if (instance->observed.n == 0) {
        return figure_heatmaps(scene, box, subject, error);
    }
    Puzzle puzzle = {.up = closeup_make(scene, box, subject), .solved = solved};
    const CloseUp *up = &puzzle.up;
    puzzle.sorted = solved ? up->answer : up->truth;
    draw_words(&puzzle, &box);
    const double arrow = 6 * up->letter;
    box = box_inset(box, fmax(0, box.width - 2.6 * box.height - arrow) / 2,
                    fmax(0, box.height - 0.5 * box.width - up->line) / 2);
    box = scene_snap(scene, box);
    const Box captions = box_cut_bottom(&box, up->line);
    box = box_inset(box, 0, up->cells ? 0 : 0.25 * up->line);
    Font font = closeup_font(up, ROLE_MUTED, ALIGN_CENTRE, true);
    font.size = TEXT_LARGE;
    scene_text(scene, box_centre(box), font, "→");
    for (int side = 0; side < 2; side++) {
        const double width = (box.width - arrow) / 2;
        const Box half = {box.x + side * (width + arrow), box.y, width, box.height};
        if (side && !puzzle.sorted) {
            Pen pen = closeup_pen(up, ROLE_FRAME, LINE_THIN);
            pen.dashed = true;
            scene_arc(scene, box_centre(half), 0.45 * fmin(half.width, half.height), 0, 1, pen);
            font.scale *= 3;
            scene_text(scene, box_centre(half), font, "?");
        } else {
            (instance->problem.kind == PROBLEM_RING ? draw_ring : draw_groups)(&puzzle, half, side);
        }
        Font caption = closeup_font(up, ROLE_TEXT, ALIGN_CENTRE, false);
        caption.room = width + arrow;
        scene_text(scene, (Point){box_centre(half).x, box_centre(captions).y}, caption, "%s",
                   !side           ? "what we are given"
                   : solved        ? "the same graph, in the order found"
                   : puzzle.sorted ? "the same graph, sorted: the goal"
                                   : "what we look for");
    }
    return pool_ok(&scene->pool, error);
}

bool panel_puzzle(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_puzzle(scene, box, subject, false, error);
}

bool panel_result(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_puzzle(scene, box, subject, true, error);
}
