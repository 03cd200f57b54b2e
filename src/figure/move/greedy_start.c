// Step 1 of Algorithm 1: the start's neighbours are counted, and then put in order.
#include "figure/move/pictures.h"
#include "figure/move/wheel.h"
#include "graph/places.h"

enum { MOST_MISSING = 8 };

// The start's true neighbours that the graph does not join to it.
static size_t find_missing(const CloseUp *up, Vertex *missing)
{
    const Subgraph *graph = &up->move->greedy.graph;
    const Vertex start = up->move->anchor;
    const size_t n = up->answer->n;
    size_t count = 0;
    for (size_t i = 0; up->truth && !graph->partial && i <= 2 * up->k && count < MOST_MISSING;
         i++) {
        const Vertex v = up->truth->order[(up->truth->position[start] + n + i - up->k) % n];
        if (v != start &&
            closeup_fault(up, start, v, subgraph_joins(graph, start, v)) == EDGE_MISSING) {
            missing[count++] = v;
        }
    }
    return count;
}

static void draw_count(const CloseUp *up, Box box, const size_t *faults)
{
    const size_t degree = up->move->candidates_weighed;
    const double pitch = up->cells ? 4 : 1.7 * up->line;
    Point at = closeup_snap(up, (Point){box.x, box_centre(box).y - 1.5 * pitch});
    Font font = closeup_font(up, ROLE_TITLE, ALIGN_LEFT, true);
    font.room = box.width;
    scene_text(up->scene, at, font, "The start has %zu neighbour%s.", degree, text_plural(degree));
    at.y += pitch;
    font.bold = false;
    font.ink = ROLE_TEXT;
    scene_text(up->scene, at, font, "On the ring it has 2k = %zu.", 2 * up->k);
    at.y += pitch;
    if (up->stopped) {
        font = closeup_font(up, ROLE_BAD, ALIGN_LEFT, true);
        scene_text(up->scene, at, font, "✗ too %s: it must stop",
                   degree > 2 * up->k ? "many" : "few");
    } else if (!up->asking) {
        closeup_verdict(up, at, box.width, true, "they match: go on");
    }
    at.y += pitch;
    for (EdgeFault fault = EDGE_STRAY; fault <= EDGE_MISSING; fault++) {
        if (faults[fault]) {
            at.x += scene_text(up->scene, at, closeup_font(up, fault_ink(fault), ALIGN_LEFT, true),
                               "%zu %s%s", faults[fault], fault_name(fault),
                               text_plural(faults[fault]));
            at.x += 2 * up->letter;
        }
    }
}

void closeup_greedy_start(const CloseUp *up, Box box)
{
    const Subgraph *graph = &up->move->greedy.graph;
    closeup_headline(up, &box, up->stopped ? ROLE_BAD : ROLE_TITLE,
                     up->stopped ? "Stop: the start has the wrong number of neighbours"
                                 : "Start anywhere, and count the neighbours",
                     "the start");
    closeup_rule(up, &box,
                 "On the ring, each vertex is joined to the k = %zu before it and the %zu "
                 "after it. Algorithm 1 needs a start that still looks like that.",
                 up->k, up->k);
    Vertex missing[MOST_MISSING];
    const size_t joined = graph->count - 1, absent = find_missing(up, missing);
    const Box left =
        box_inset(box_cut_left(&box, 0.55 * box.width), 0, up->cells ? 1 : 0.3 * up->line);
    Wheel wheel;
    wheel_lay_out(&wheel, up, left, joined + absent);
    const double radius =
        up->cells ? (TURN * left.height >= 20 * (double)wheel.count ? 3 : 1)
                  : fmin(1.25 * wheel.dot, TURN * left.height / 5.6 / (double)wheel.count);
    const NodeSize size =
        closeup_node_size(up, radius, wheel.count <= 8 ? 0.3 * left.width : 6 * up->letter);
    size_t faults[EDGE_MISSING + 1] = {0};
    for (size_t i = 0; i < joined + absent; i++) {
        const Vertex v = i < joined ? graph->vertices[i + 1] : missing[i - joined];
        const EdgeFault fault = closeup_fault(up, up->move->anchor, v, i < joined);
        faults[fault]++;
        if (!wheel.spoked) {
            wheel_draw_seat(&wheel, up, i / wheel.each, fault ? fault_ink(fault) : ROLE_EDGE,
                            up->cells ? "o" : "", 1);
            continue;
        }
        // The wheel is drawn out sideways, to leave room for names.
        Point at = wheel.seats[i];
        at.x = wheel.centre.x +
               (at.x - wheel.centre.x) *
                   fmin(1.3, fmax(1, (left.width - 2 * size.half_width) / left.height));
        at = closeup_snap(up, at);
        closeup_arc(up, (EdgeArc){{wheel.centre, point_between(wheel.centre, at, 0.5), at}},
                    closeup_pen(up, ROLE_ANCHOR, LINE_MEDIUM), fault);
        closeup_vertex(up, at, size, v);
    }
    closeup_vertex(up, wheel.centre, wheel.hub, up->move->anchor);
    box_cut_left(&box, 2 * up->letter);
    draw_count(up, box, faults);
}

// The start with its neighbours in a row, and each one's edges to the other neighbours.
typedef struct NeighbourRow {
    size_t count, middle;
    Vertex vertices[SUBGRAPH_VERTICES];
    size_t edges[SUBGRAPH_VERTICES];
    Point at[SUBGRAPH_VERTICES];
} NeighbourRow;

static size_t inner_edges(const Subgraph *graph, size_t index)
{
    return (size_t)__builtin_popcountll(graph->joined[index] >> 1);
}

// Where the run stopped there is no order, so they stand as near to one as their edges allow: one
// end and those joined to it by rising count, then the others by falling count.
static double sort_key(const CloseUp *up, size_t index)
{
    const Subgraph *graph = &up->move->greedy.graph;
    if (up->asking || !up->stopped) {
        return up->asking ? (double)index : up->answer->position[graph->vertices[index]];
    }
    size_t end = 1;
    for (size_t i = 2; i < graph->count; i++) {
        end = inner_edges(graph, i) < inner_edges(graph, end) ? i : end;
    }
    const double edges = (double)inner_edges(graph, index);
    return index == end || graph->joined[end] >> index & 1 ? edges : 2 * SUBGRAPH_VERTICES - edges;
}

static void sort_row(const CloseUp *up, NeighbourRow *row)
{
    const Subgraph *graph = &up->move->greedy.graph;
    double keys[SUBGRAPH_VERTICES] = {0};
    for (size_t i = 1; i < graph->count; i++) {
        keys[i] = sort_key(up, i);
    }
    row->count = graph->count;
    row->middle = graph->count / 2;
    row->vertices[row->middle] = graph->vertices[0];
    for (size_t i = 1; i < graph->count; i++) {
        size_t rank = 0;
        for (size_t j = 1; j < graph->count; j++) {
            rank += keys[j] < keys[i] || (keys[j] == keys[i] && j < i);
        }
        rank += rank >= row->middle;
        row->vertices[rank] = graph->vertices[i];
        row->edges[rank] = inner_edges(graph, i);
    }
}

static void draw_inner_edges(const CloseUp *up, const NeighbourRow *row, double radius, double room,
                             bool labels)
{
    const GreedyDetail *detail = &up->move->greedy;
    size_t longest = up->k, named = 0;
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t pair = 0; pair < row->count * row->count; pair++) {
            const size_t i = pair / row->count, j = pair % row->count;
            if (i >= j) {
                continue;
            }
            const Vertex u = row->vertices[i], v = row->vertices[j];
            const bool joined = subgraph_joins(&detail->graph, u, v);
            const bool culprit =
                up->stopped && ((u == detail->culprit.u && v == detail->culprit.v) ||
                                (v == detail->culprit.u && u == detail->culprit.v));
            const EdgeFault fault = closeup_fault(up, u, v, joined);
            // The start is joined to them all, so only a fault is worth drawing there.
            if ((!joined || i == row->middle || j == row->middle) && !culprit && !fault) {
                continue;
            }
            longest = j - i > longest ? j - i : longest;
            const EdgeArc arc =
                arc_over(row->at[i], row->at[j],
                         radius + (room - radius) * (double)(j - i) / (double)longest);
            Pen pen = closeup_pen(up, culprit ? ROLE_BAD : ROLE_TEXT,
                                  culprit     ? LINE_THICK
                                  : up->k > 4 ? LINE_HAIR
                                              : LINE_THIN);
            pen.dashed = !joined;
            if (pass == 1 && !labels) {
                closeup_arc(up, arc, pen, fault);
            } else if (pass == 1 && fault && named++ < 2) {
                closeup_name_fault(up, curve_point(arc.at, 0.5), fault);
            }
        }
    }
}

static void draw_edge_counts(const CloseUp *up, const NeighbourRow *row, Box box)
{
    const double pitch = box.height / 3;
    const double y = scene_text_row(up->scene, box.y + pitch / 2);
    const Font muted = closeup_font(up, ROLE_MUTED, ALIGN_LEFT, false);
    scene_text(up->scene, (Point){box.x, y}, muted, "edges drawn");
    scene_text(up->scene, (Point){row->at[row->middle].x, y},
               closeup_font(up, ROLE_ANCHOR, ALIGN_CENTRE, true), row->count <= 11 ? "start" : "·");
    if (!up->asking) {
        scene_text(up->scene, (Point){box.x, y + pitch}, muted, "on a ring");
    }
    for (size_t i = 0; i < row->count; i++) {
        const size_t due = 2 * up->k - 1 - places_along(i, row->middle);
        const bool right = due == row->edges[i];
        const double x = row->at[i].x;
        if (i == row->middle) {
            continue;
        }
        scene_text(up->scene, (Point){x, y}, closeup_font(up, ROLE_TITLE, ALIGN_CENTRE, true),
                   "%zu", row->edges[i]);
        if (!up->asking) {
            scene_text(up->scene, (Point){x, y + pitch},
                       closeup_font(up, ROLE_MUTED, ALIGN_CENTRE, false), "%zu", due);
            scene_text(up->scene, (Point){x, y + 2 * pitch},
                       closeup_font(up, right ? ROLE_GOOD : ROLE_BAD, ALIGN_CENTRE, true),
                       right ? "✓" : "✗");
        }
    }
}

void closeup_greedy_arrangement(const CloseUp *up, Box box)
{
    closeup_headline(up, &box, up->stopped ? ROLE_BAD : ROLE_TITLE,
                     up->stopped ? "Stop: the start's neighbours fit no order"
                                 : "Order the neighbours by their edges to each other",
                     "the start");
    closeup_rule(up, &box,
                 "The nearer a neighbour is to the start, the more of the others it is "
                 "joined to. Those joined to the same end lie on the same side.");
    NeighbourRow row = {0};
    sort_row(up, &row);
    box = scene_snap(up->scene, box_inset(box, 0, fmax(0, box.height - 0.45 * box.width) / 2));
    const Box counts = box_cut_bottom(&box, up->cells ? 6 : 3.6 * up->line);
    const double left = 12 * up->letter, pitch = (box.width - left) / (double)row.count;
    const bool named = pitch >= 3 * up->letter;
    const NodeSize size = closeup_node_size(
        up, up->cells ? (pitch >= 7 ? 3 : 1) : fmin(1.05 * up->line, 0.42 * pitch),
        pitch - up->letter);
    const double y = box_bottom(box) - size.radius - (up->cells ? 0 : 0.2 * up->line);
    for (size_t i = 0; i < row.count; i++) {
        row.at[i] = closeup_snap(up, (Point){box.x + left + pitch * ((double)i + 0.5), y});
    }
    for (int labels = 0; labels < 2; labels++) {
        draw_inner_edges(up, &row, size.radius, y - box.y - up->line, labels);
    }
    for (size_t i = 0; i < row.count; i++) {
        if (named) {
            closeup_vertex(up, row.at[i], size, row.vertices[i]);
        } else {
            scene_marker(up->scene, row.at[i], MARKER_DISC, 0.8 * pitch,
                         i == row.middle ? ROLE_ANCHOR : ROLE_EDGE);
        }
    }
    if (named && !up->move->greedy.graph.partial) {
        draw_edge_counts(up, &row, counts);
    }
}
