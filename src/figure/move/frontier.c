#include "figure/move/frontier.h"

enum { NOTE_LETTERS = 26, LEAST_ROW = 6, FEWEST_SLOTS = 4 };

// As many of the latest as fit. Where that would lose the first two within reach, a gap is left.
static void choose_row(const CloseUp *up, FrontierPicture *picture, size_t reach, size_t slots)
{
    const size_t place = picture->place;
    const size_t wanted = 2 * reach > LEAST_ROW ? 2 * reach : LEAST_ROW;
    const size_t count = (size_t)fmin((double)slots, fmin((double)wanted, (double)place));
    for (size_t i = 0; i < count; i++) {
        picture->row[i] = up->answer->order[place - count + i];
    }
    if (count < reach) {
        picture->row[0] = up->answer->order[place - reach];
        picture->row[1] = up->answer->order[place - reach + 1];
        picture->row[2] = NO_VERTEX;
    }
    picture->row_count = count;
}

static void stack_candidates(const CloseUp *up, FrontierPicture *picture, Box box, size_t wanted)
{
    const double least = up->cells ? up->line : 1.25 * up->line;
    const double count =
        fmax(1, fmin(fmin((double)wanted, SHOWN_CANDIDATES), floor(box.height / least)));
    double pitch =
        fmin(box.height / count, (up->cells ? 4 * picture->size.radius : 0) + 5 * up->line);
    pitch = up->cells ? 2 * fmax(1, floor(pitch / 2)) : pitch;
    const double radius = fmin(picture->size.radius, up->cells ? pitch / 2 - 1 : 0.42 * pitch);
    picture->count = wanted ? (size_t)count : 0;
    picture->pitch = pitch;
    picture->candidate_size = closeup_node_size(up, radius, 2 * picture->size.half_width);
    for (size_t i = 0; i < picture->count; i++) {
        const double y = box_centre(box).y + pitch * ((double)i - (count - 1) / 2);
        picture->candidate_at[i] = closeup_snap(up, (Point){picture->slot.x, y});
    }
}

FrontierPicture frontier_lay_out(const CloseUp *up, Box box, size_t place, size_t reach,
                                 size_t candidates)
{
    FrontierPicture picture = {.place = place, .right = box_right(box)};
    const double line = up->line, gap = up->cells ? 1 : 1.2 * up->letter;
    // A tall box does not draw the arcs out into uprights.
    box = scene_snap(up->scene, box_inset(box, 0, fmax(0, box.height - 0.5 * box.width) / 2));
    const double width = box.width - fmin(NOTE_LETTERS * up->letter, 0.4 * box.width);
    const double radius = up->cells ? (box.height >= 24 * line && width >= 80 ? 5
                                       : box.height >= 11 * line              ? 3
                                                                              : 1)
                                    : 1.05 * line;
    picture.size = closeup_node_size(up, radius, width / (FEWEST_SLOTS + 1) - gap);
    const double node = 2 * picture.size.half_width;
    const double slots = floor((width + gap) / (node + gap)) - 1;
    choose_row(up, &picture, reach, (size_t)fmin(fmax(slots, FEWEST_SLOTS), ROW_VERTICES));

    const double steps = fmax((double)picture.row_count, fmin(slots, LEAST_ROW));
    const double spread = fmin((width - node) / fmax(steps, 1), node + 10 * up->letter);
    const double pitch = up->cells ? floor(spread) : spread;
    const double spare = (width - node - pitch * steps) / 2;
    const Box below = box_cut_bottom(&box, up->cells ? 2 * line : 2.4 * line);
    const Box row = box_cut_bottom(&box, 2 * radius);
    picture.slot = closeup_snap(up, (Point){box.x + width - spare - node / 2, box_centre(row).y});
    for (size_t i = 0; i < picture.row_count; i++) {
        picture.row_at[i] = picture.slot;
        picture.row_at[i].x -= pitch * (double)(picture.row_count - i);
    }
    picture.notes = picture.slot.x + node / 2 + gap;
    picture.top = box.y;
    picture.labels = scene_text_row(up->scene, below.y + 0.7 * line);
    box_cut_bottom(&box, box.height > 6 * line ? line : 0);
    stack_candidates(up, &picture, box, candidates);
    return picture;
}

size_t frontier_index(const CloseUp *up, const FrontierPicture *picture, size_t place)
{
    size_t i = 0;
    while (i < picture->row_count && picture->row[i] != up->answer->order[place]) {
        i++;
    }
    return i;
}

EdgeArc frontier_arc(const FrontierPicture *picture, size_t from, size_t candidate, double offset)
{
    const Point start = picture->row_at[from];
    Point end = picture->candidate_at[candidate];
    end.y += 0.5 * offset * picture->candidate_size.radius;
    return (EdgeArc){{start, {start.x + 0.08 * (end.x - start.x), end.y}, end}};
}

static void draw_bracket(const CloseUp *up, const FrontierPicture *picture, size_t reach)
{
    const double from = picture->row_at[frontier_index(up, picture, picture->place - reach)].x;
    const double y = picture->labels + (up->cells ? 1 : 1.15) * up->line;
    const double rise = up->cells ? 0 : 0.3 * up->line;
    const Pen pen = closeup_pen(up, ROLE_FRAME, LINE_THIN);
    scene_rule(up->scene, (Point){from, y}, (Point){picture->slot.x, y}, pen);
    for (int end = 0; end < 2; end++) {
        const double x = end ? picture->slot.x : from;
        if (up->cells) {
            scene_text(up->scene, (Point){x, y}, (Font){.ink = ROLE_FRAME}, end ? "╯" : "╰");
        } else {
            scene_rule(up->scene, (Point){x, y}, (Point){x, y - rise}, pen);
        }
    }
    Font font = closeup_font(up, ROLE_MUTED, ALIGN_CENTRE, false);
    font.backed = true;
    char text[48];
    TEXT_FORMAT(text, " %s%zu place%s ", reach == up->k ? "k = " : "", reach, text_plural(reach));
    if (scene_text_width(up->scene, font, text) < picture->slot.x - from) {
        scene_text(up->scene, (Point){(from + picture->slot.x) / 2, y}, font, "%s", text);
    }
}

// A red bar between two vertices of the row that are not next to each other in the truth.
static void mark_wrong_joins(const CloseUp *up, const FrontierPicture *picture)
{
    for (size_t i = 1; up->truth && i < picture->row_count; i++) {
        const Vertex u = picture->row[i - 1], v = picture->row[i];
        if (u != NO_VERTEX && v != NO_VERTEX && answer_joins(up->answer, 1, u, v) &&
            !answer_joins(up->truth, 1, u, v)) {
            const Point at = point_between(picture->row_at[i - 1], picture->row_at[i], 0.5);
            const double half = up->cells ? 0.5 : 0.08 * up->line, reach = picture->size.radius;
            scene_fill(up->scene, (Box){at.x - half, at.y - reach, 2 * half, 2 * reach},
                       (Pen){.ink = ROLE_BAD});
        }
    }
}

void frontier_draw_row(const CloseUp *up, const FrontierPicture *picture, size_t reach)
{
    for (size_t i = 0; i < picture->row_count; i++) {
        if (picture->row[i] == NO_VERTEX) {
            scene_text(up->scene, picture->row_at[i],
                       closeup_font(up, ROLE_MUTED, ALIGN_CENTRE, true), "…");
        } else {
            closeup_vertex(up, picture->row_at[i], picture->size, picture->row[i]);
        }
    }
    mark_wrong_joins(up, picture);
    if (up->stopped) {
        closeup_node(up, picture->slot, picture->size, ROLE_BAD, false, "✗");
    } else if (up->asking) {
        closeup_node(up, picture->slot, picture->size, ROLE_MUTED, true, "?");
    } else {
        closeup_vertex(up, picture->slot, picture->size, up->move->subject);
    }
    if (reach == 0) {
        return;
    }
    draw_bracket(up, picture, reach);
    const double left = picture->row_at[0].x - picture->size.half_width;
    const double end = picture->row_at[frontier_index(up, picture, picture->place - reach)].x;
    if (end - left >= 20 * up->letter) {
        scene_text(up->scene, (Point){left, picture->labels},
                   closeup_font(up, ROLE_MUTED, ALIGN_LEFT, false), "placed so far");
    }
}

void frontier_draw_outcome(const CloseUp *up, const FrontierPicture *picture, const char *note)
{
    const Ink ink = up->stopped ? ROLE_BAD : up->asking ? ROLE_TEXT : ROLE_GOOD;
    Font font = closeup_font(up, ink, ALIGN_LEFT, true);
    font.room = picture->right - picture->notes;
    scene_text(up->scene, (Point){picture->notes, picture->slot.y}, font, "%s",
               up->stopped  ? "it must stop"
               : up->asking ? "which is next?"
                            : "takes the next place");
    font = closeup_font(up, ROLE_MUTED, ALIGN_LEFT, false);
    font.room = picture->right - picture->notes;
    scene_text(up->scene, (Point){picture->notes, picture->labels}, font, "%zu of %zu placed",
               picture->place + !(up->stopped || up->asking), up->answer->n);
    if (note) {
        font.ink = ROLE_BAD;
        scene_text(up->scene, (Point){picture->notes, picture->labels + up->line}, font, "%s",
                   note);
    }
}
