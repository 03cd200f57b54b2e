#include "figure/move/closeup.h"

#include <string.h>

#include "figure/subject/hit.h"
#include "figure/subject/sentence.h"

#define PUNCTUATION " :._-/"

// A close-up is designed for this much room, and magnified to fill more.
enum { DESIGN_LINES = 19, DESIGN_LETTERS = 80, RULE_NEEDS_LINES = 13 };

CloseUp closeup_make(Scene *scene, Box box, const Subject *subject)
{
    const Medium *medium = &scene->medium;
    const Snapshot *snapshot = subject->snapshot;
    const bool asking = subject->viewpoint.asking && snapshot->move.kind != MOVE_OTHER;
    const double fits = fmin(box.height / (DESIGN_LINES * medium->line),
                             box.width / (DESIGN_LETTERS * medium->letter));
    const bool fixed =
        medium->cells || (!medium->screen && subject->settings->given[OPTION_FONT_SIZE]);
    const double scale = fixed ? 1 : fmin(fmax(fits, 0.7), 3);
    return (CloseUp){
        .scene = scene,
        .subject = subject,
        .move = &snapshot->move,
        .answer = &snapshot->stage.answer,
        .truth = asking ? NULL : viewpoint_truth(&subject->viewpoint, snapshot->instance),
        .k = snapshot->instance->problem.scoring.band.k,
        .cells = medium->cells,
        .asking = asking,
        .stopped = snapshot->stage.status == RUN_STOPPED && !asking,
        .scale = (float)scale,
        .line = scale * medium->line,
        .letter = scale * medium->letter,
    };
}

Font closeup_font(const CloseUp *up, Ink ink, Align align, bool bold)
{
    return (Font){.ink = ink, .align = align, .scale = up->scale, .bold = bold};
}

Pen closeup_pen(const CloseUp *up, Ink ink, LineWidth weight)
{
    return (Pen){.ink = ink, .weight = weight, .scale = up->scale};
}

Point closeup_snap(const CloseUp *up, Point at)
{
    return (Point){up->cells ? round(at.x) : at.x, scene_text_row(up->scene, at.y)};
}

void closeup_headline(const CloseUp *up, Box *box, Ink ink, const char *headline, const char *tag)
{
    const Box line = box_cut_top(box, up->cells ? up->line : 1.4 * up->line);
    Font font = closeup_font(up, ink, ALIGN_LEFT, true);
    font.size = TEXT_LARGE;
    const double wanted = scene_text_width(up->scene, font, headline);
    font.scale *= (float)fmax(fmin(line.width / wanted, 1) - 1e-4, 0.7);
    font.room = line.width;
    const double y = box_centre(line).y;
    const double used = scene_text(up->scene, (Point){line.x, y}, font, "%s", headline);
    const Font muted = closeup_font(up, ROLE_MUTED, ALIGN_RIGHT, false);
    if (tag && used + 2 * up->letter + scene_text_width(up->scene, muted, tag) <= line.width) {
        scene_text(up->scene, (Point){box_right(line), y}, muted, "%s", tag);
    }
}

void closeup_rule(const CloseUp *up, Box *box, const char *format, ...)
{
    char text[MOVE_SENTENCE_BYTES];
    TEXT_FROM_ARGUMENTS(text, sizeof text, format);
    const Font font = closeup_font(up, ROLE_MUTED, ALIGN_LEFT, false);
    if (box->height >= RULE_NEEDS_LINES * up->line) {
        // Two lines are kept for it, so that the picture holds still from move to move.
        const Box room = {box->x, box->y, box->width, 3 * up->line};
        box_cut_top(box, fmax(scene_paragraph(up->scene, room, font, text), 2 * up->line));
    }
}

void closeup_verdict(const CloseUp *up, Point at, double room, bool passes, const char *words)
{
    const bool good = passes && !up->asking;
    Font font = closeup_font(up, good ? ROLE_GOOD : ROLE_TEXT, ALIGN_LEFT, true);
    if (!up->asking) {
        font.size = TEXT_LARGE;
        scene_text(up->scene, at, font, passes ? "✓" : "✗");
        const double mark = up->cells ? 2 : 2.4 * up->letter;
        at.x += mark;
        room -= mark;
    }
    font = closeup_font(up, font.ink, ALIGN_LEFT, false);
    font.room = fmax(room, 0.1);
    scene_text(up->scene, at, font, "%s", words);
}

static Font name_font(const CloseUp *up, double radius, Ink ink)
{
    Font font = closeup_font(up, ink, ALIGN_CENTRE, true);
    font.scale = (float)fmax(1.05 * radius / up->scene->medium.line, 0.8 * up->scale);
    return font;
}

NodeSize closeup_node_size(const CloseUp *up, double radius, double widest)
{
    const double name = scene_text_width(up->scene, name_font(up, radius, ROLE_TEXT),
                                         subject_widest_name(up->subject));
    if (up->cells) {
        // Whole cells, an odd number of rows high: half blocks leave seams in some fonts.
        const double rows = 2 * floor(fmax(0, radius - 1) / 2) + 1;
        return (NodeSize){rows, fmax(1, fmin(ceil(name / 2) + (rows + 1) / 2, floor(widest / 2)))};
    }
    const double half = name / 2 + 0.15 * radius;
    return (NodeSize){radius, half <= radius ? radius
                                             : fmax(radius, fmin(half + 0.3 * radius, widest / 2))};
}

static void fill_node(const CloseUp *up, Point at, NodeSize size, Ink ink)
{
    const double straight = up->cells ? size.half_width : size.half_width - size.radius;
    const Box middle = {at.x - straight, at.y - size.radius, 2 * straight, 2 * size.radius};
    if (up->cells) {
        scene_fill(up->scene, middle, (Pen){.ink = ink});
        return;
    }
    scene_marker(up->scene, (Point){middle.x, at.y}, MARKER_DISC, middle.height, ink);
    if (straight > 0) {
        scene_marker(up->scene, (Point){box_right(middle), at.y}, MARKER_DISC, middle.height, ink);
        scene_fill(up->scene, middle, (Pen){.ink = ink});
    }
}

// Where the first of `lines` lines should end: after punctuation within `slack` of an even split.
static size_t line_break(const char *text, size_t lines, size_t slack)
{
    const size_t length = strlen(text);
    size_t even = (length + lines - 1) / lines;
    for (size_t off = 0; lines > 1 && off <= slack && off < even; off++) {
        if (strchr(PUNCTUATION, text[even - off - 1])) {
            return even - off;
        }
        if (even + off < length && strchr(PUNCTUATION, text[even + off - 1])) {
            return even + off;
        }
    }
    while (text_continues(text[even])) {
        even++;
    }
    return even;
}

// A long name is set smaller, and then on several lines, before it is cut.
static void write_name(const CloseUp *up, Point at, NodeSize size, Ink ink, const char *text)
{
    Font font = name_font(up, size.radius, ink);
    font.room = 2 * size.half_width - (up->cells ? 0 : 0.2 * size.radius);
    const double excess = scene_text_width(up->scene, font, text) / font.room;
    size_t lines = 1;
    if (up->cells && excess > 1) {
        lines = (size_t)fmin(fmin(size.radius, 3), ceil(1.15 * excess));
    } else if (excess > 1) {
        lines = excess > 1.4 && size.radius >= 0.8 * up->line ? 2 : 1;
        const double share = lines == 1 ? 0.99 / excess : fmin(1.3 / excess, 0.7);
        font.scale = (float)fmax(font.scale * share, 0.55 * up->scale);
    }
    const double pitch = up->cells ? 2 : 1.1 * font_height(&up->scene->medium, font);
    at.y -= up->cells ? 2 * floor((double)lines / 2) : pitch * (double)(lines - 1) / 2;
    for (; lines > 0 && *text; lines--) {
        const size_t length = line_break(text, lines, up->cells ? 1 : strlen(text) / 4);
        scene_text(up->scene, at, font, "%.*s", (int)length, text);
        text += length;
        at.y += pitch;
    }
}

void closeup_node(const CloseUp *up, Point at, NodeSize size, Ink ink, bool hollow,
                  const char *text)
{
    fill_node(up, at, size, hollow && up->cells ? ROLE_SELECTION : ink);
    if (hollow && !up->cells) {
        const double rim = fmin(0.1 * up->line, 0.3 * size.radius);
        fill_node(up, at, (NodeSize){size.radius - rim, size.half_width - rim}, ROLE_BACKGROUND);
    }
    write_name(up, at, size, hollow ? ink : ink_on(ink), text);
}

void closeup_vertex(const CloseUp *up, Point at, NodeSize size, Vertex v)
{
    const Ink ink = move_vertex_ink(up->subject, v);
    closeup_node(up, at, size, ink, ink == ROLE_TEXT,
                 names_at(&up->subject->snapshot->instance->names, v));
    scene_target_vertex(up->scene, at, size.radius, v);
}

Judgement closeup_judge(const CloseUp *up)
{
    const Snapshot *snapshot = up->subject->snapshot;
    return diagnosis_judge_move(snapshot->instance, &snapshot->stage, up->truth ? up->move : NULL);
}

double closeup_pair_strength(const CloseUp *up, Vertex u, Vertex v)
{
    const Spread *spread = &up->subject->cache->spread;
    const double weight =
        spread->sign * weights_at(&up->subject->snapshot->instance->observed, u, v);
    const double strong = spread->profile[1] > spread->mean ? spread->profile[1] : spread->most;
    return fmin(fmax((weight - spread->mean) / (strong - spread->mean), 0), 1);
}

EdgeFault closeup_fault(const CloseUp *up, Vertex u, Vertex v, bool joined)
{
    if (!up->truth || answer_joins(up->truth, up->k, u, v) == joined) {
        return EDGE_RIGHT;
    }
    return joined ? EDGE_STRAY : EDGE_MISSING;
}

Ink fault_ink(EdgeFault fault)
{
    return fault == EDGE_STRAY ? ROLE_SPURIOUS : ROLE_MISSED;
}

const char *fault_name(EdgeFault fault)
{
    return fault == EDGE_STRAY ? "stray edge" : "missing edge";
}

EdgeArc arc_over(Point from, Point to, double height)
{
    return (EdgeArc){{from, {(from.x + to.x) / 2, from.y - 2 * height}, to}};
}

void closeup_arc(const CloseUp *up, EdgeArc arc, Pen pen, EdgeFault fault)
{
    if (fault != EDGE_RIGHT) {
        pen = closeup_pen(up, fault_ink(fault),
                          fault == EDGE_STRAY || up->cells ? LINE_THICK : LINE_MEDIUM);
        pen.dashed = fault == EDGE_MISSING;
    }
    scene_curve(up->scene, arc.at[0], arc.at[1], arc.at[2], pen);
}

void closeup_name_fault(const CloseUp *up, Point at, EdgeFault fault)
{
    if (fault != EDGE_RIGHT) {
        Font font = closeup_font(up, fault_ink(fault), ALIGN_CENTRE, true);
        font.backed = true;
        scene_text(up->scene, closeup_snap(up, at), font, "%s", fault_name(fault));
    }
}
