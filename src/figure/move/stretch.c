// The order around a move's vertices, as an arc diagram of the strong pairs among them.
#include "figure/move/pictures.h"

enum { MOST_SLOTS = 15 };

typedef struct StretchRow {
    size_t count;
    Vertex vertices[MOST_SLOTS]; // NO_VERTEX stands for some that are left out
    Point at[MOST_SLOTS];
} StretchRow;

// `count` places around `centre`. A ring runs on over its seam, and a line stops at its ends.
static void add_window(const CloseUp *up, StretchRow *row, size_t centre, size_t count)
{
    const size_t n = up->answer->n;
    size_t first = centre + n - count / 2;
    if (!up->answer->linked[n - 1]) {
        first = (size_t)fmin(fmax((double)first - (double)n, 0), (double)(n - count));
    }
    for (size_t i = 0; i < count; i++) {
        row->vertices[row->count++] = up->answer->order[(first + i) % n];
    }
}

static StretchRow choose_row(const CloseUp *up, size_t slots)
{
    const Move *move = up->move;
    const size_t n = up->answer->n, p = up->answer->position[move->subject];
    const size_t q = move->anchor == NO_VERTEX ? p : up->answer->position[move->anchor];
    const size_t low = p < q ? p : q, high = p + q - low;
    const bool over_seam = up->answer->linked[n - 1] && 2 * (high - low) > n;
    const size_t apart = over_seam ? n - (high - low) : high - low;
    StretchRow row = {0};
    if (apart < slots || n <= slots) {
        add_window(up, &row, ((over_seam ? high : low) + (apart + 1) / 2) % n,
                   slots < n ? slots : n);
    } else {
        add_window(up, &row, low, (slots - 1) / 2);
        row.vertices[row.count++] = NO_VERTEX;
        add_window(up, &row, high, (slots - 1) / 2);
    }
    return row;
}

static bool was_looked_at(const Move *move, Vertex u, Vertex v)
{
    for (size_t i = 0; i < move->cell_count; i++) {
        const Pair cell = move->cells[i];
        if ((cell.u == u && cell.v == v) || (cell.u == v && cell.v == u)) {
            return true;
        }
    }
    return false;
}

// The pairs that the move looked at go above the row, and the others below.
static void draw_pairs(const CloseUp *up, const StretchRow *row, double radius, double above,
                       double below)
{
    for (size_t j = 1; j < row->count; j++) {
        for (size_t i = 0; i < j; i++) {
            const Vertex u = row->vertices[i], v = row->vertices[j];
            if (u == NO_VERTEX || v == NO_VERTEX) {
                continue;
            }
            const bool looked = was_looked_at(up->move, u, v);
            const double strength = closeup_pair_strength(up, u, v);
            const bool strong = strength > (up->cells || !looked ? 0.4 : 0.1);
            const double share = sqrt((double)(j - i) / (double)(row->count - 1));
            Pen pen = closeup_pen(up, looked ? ROLE_LOOKED : ROLE_FRAME,
                                  looked && strong ? LINE_THICK : LINE_THIN);
            pen.scale *= (float)(strong ? 0.2 + strength : 0.7);
            pen.dashed = !strong;
            const double height = radius + ((looked ? above : below) - radius) * share;
            if (looked || strong) {
                closeup_arc(up, arc_over(row->at[i], row->at[j], looked ? height : -height), pen,
                            EDGE_RIGHT);
            }
        }
    }
}

void closeup_stretch(const CloseUp *up, Box box)
{
    const double gap = up->cells ? 1 : 1.2 * up->letter;
    const NodeSize size =
        closeup_node_size(up, up->cells ? (box.height >= 12 * up->line ? 3 : 1) : 0.95 * up->line,
                          box.width / 5 - gap);
    const double fit = floor(box.width / (2 * size.half_width + 2 * gap));
    StretchRow row = choose_row(up, (size_t)fmin(fmax(fit, 5), MOST_SLOTS));
    const Box caption = box_cut_bottom(&box, up->line);
    Font font = closeup_font(up, ROLE_MUTED, ALIGN_CENTRE, false);
    font.room = box.width;
    scene_text(up->scene, box_centre(caption), font, "%s",
               box.width >= 72 * up->letter
                   ? "above: the pairs that it weighed, dashed if weak; below: other strong pairs"
                   : "above: the pairs that it weighed");
    box = box_inset(box, 0, fmax(0, box.height - 0.45 * box.width) / 2);
    const double y = box.y + 0.6 * box.height, pitch = box.width / (double)row.count;
    for (size_t i = 0; i < row.count; i++) {
        row.at[i] = closeup_snap(up, (Point){box.x + pitch * ((double)i + 0.5), y});
    }
    draw_pairs(up, &row, size.radius, 0.58 * box.height, 0.38 * box.height);
    for (size_t i = 0; i < row.count; i++) {
        if (row.vertices[i] == NO_VERTEX) {
            scene_text(up->scene, row.at[i], font, "…");
        } else {
            closeup_vertex(up, row.at[i], size, row.vertices[i]);
        }
    }
}
