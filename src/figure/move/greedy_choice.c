// Step 2 of Algorithm 1: the anchor and the witness, their edges to the candidates, and the test.
#include "figure/move/frontier.h"
#include "figure/move/pictures.h"
#include "ring/greedy/rules.h"

enum { MOST_DOTS = 7 };

typedef enum Standing {
    STANDING_FAILS,
    STANDING_PASSES,
    STANDING_FORCED,    // the user's choice, which the rule did not consider
    STANDING_OVERLOOKED // the true next vertex, which the rule did not consider
} Standing;

typedef struct ShownCandidate {
    Vertex vertex;
    Standing standing;
    size_t unplaced_neighbours;
} ShownCandidate;

typedef struct ChoicePicture {
    const CloseUp *up;
    const Subgraph *graph;
    GreedyRule rule;
    FrontierPicture frontier;
    size_t anchor, witness; // in the row
    size_t count;
    ShownCandidate candidates[MOVE_CANDIDATES + 1];
} ChoicePicture;

static void draw_words(const CloseUp *up, Box *box)
{
    const GreedyDetail *detail = &up->move->greedy;
    const size_t k = up->k;
    const Ink ink = up->stopped ? ROLE_BAD : ROLE_TITLE;
    const char *fault =
        detail->passed == 0 ? "no candidate passes" : "more than one candidate passes";
    char headline[96];
    if (up->move->rule == GREEDY_ONE) {
        closeup_headline(up, box, ink,
                         up->asking ? "The anchor has one unplaced neighbour"
                                    : "One candidate: it must be next",
                         "case |U| = 1");
        closeup_rule(
            up, box,
            "Each vertex is joined to the k = %zu after it. So U, the set of unplaced neighbours "
            "of the anchor %zu places back, holds just the next vertex.",
            k, k);
    } else if (up->move->rule == GREEDY_SEVERAL) {
        TEXT_FORMAT(headline, up->stopped ? "Stop: %s" : "Too many candidates: %s",
                    up->stopped ? fault : "ask the witness");
        closeup_headline(up, box, ink, headline, up->cells ? "case |U| >= 2" : "case |U| ≥ 2");
        closeup_rule(
            up, box,
            "U, the anchor's unplaced neighbours, holds too many. Test each: the true next "
            "vertex is also joined to the witness, just after the anchor.");
    } else {
        TEXT_FORMAT(headline, up->stopped ? "Stop: %s" : "No candidate: %s",
                    up->stopped ? fault : "look among the witness's neighbours");
        closeup_headline(up, box, ink, headline, "case |U| = 0");
        closeup_rule(up, box,
                     "The witness reaches the next two vertices. The first has k = %zu unplaced "
                     "neighbours ahead. The second has the first as well, which makes %zu.",
                     k, k + 1);
    }
}

static void list_candidates(ChoicePicture *picture, Vertex right)
{
    const CloseUp *up = picture->up;
    const Move *move = up->move;
    const size_t from = move->greedy.place - up->k + (picture->rule == GREEDY_NONE);
    bool listed = right == NO_VERTEX || move->candidates_weighed > move->candidate_count;
    for (size_t i = 0; i < move->candidate_count; i++) {
        const Vertex v = move->candidates[i].vertex;
        const bool considered = subgraph_joins(picture->graph, up->answer->order[from], v);
        listed = listed || v == right;
        if (considered || !up->asking) {
            picture->candidates[picture->count++] =
                (ShownCandidate){v, considered ? (Standing)move->greedy.passes[i] : STANDING_FORCED,
                                 move->greedy.unplaced_neighbours[i]};
        }
    }
    if (!listed) {
        picture->candidates[picture->count++] = (ShownCandidate){right, STANDING_OVERLOOKED, 0};
    }
}

// Where there is no room for all, those that failed give way first.
static void keep_candidates(ChoicePicture *picture, size_t room)
{
    for (size_t i = picture->count; i-- > 0 && picture->count > room;) {
        if (picture->candidates[i].standing == STANDING_FAILS &&
            picture->candidates[i].vertex != picture->up->move->subject) {
            picture->count--;
            for (size_t j = i; j < picture->count; j++) {
                picture->candidates[j] = picture->candidates[j + 1];
            }
        }
    }
    picture->count = picture->count < room ? picture->count : room;
}

// The edges among the placed vertices. Those of the anchor show that it has no others left.
static void draw_placed_edges(const ChoicePicture *picture)
{
    const CloseUp *up = picture->up;
    const FrontierPicture *frontier = &picture->frontier;
    for (size_t j = 1; j < frontier->row_count; j++) {
        for (size_t i = 0; i < j; i++) {
            const bool own = i == picture->anchor || j == picture->anchor;
            if (!subgraph_joins(picture->graph, frontier->row[i], frontier->row[j])) {
                continue;
            }
            Pen pen = closeup_pen(up, own ? ROLE_ANCHOR : ROLE_FRAME, LINE_THIN);
            pen.fade = own ? 0.45F : 0.4F;
            const double height = frontier->size.radius * (0.7 + 0.36 * fmin((double)(j - i), 4));
            if (j == i + 1) {
                scene_rule(up->scene, frontier->row_at[i], frontier->row_at[j], pen);
            } else if (!up->cells) {
                closeup_arc(up, arc_over(frontier->row_at[i], frontier->row_at[j], height), pen,
                            EDGE_RIGHT);
            }
        }
    }
}

// The anchor's or the witness's pair with a candidate, if it matters to the case.
static void draw_pair(const ChoicePicture *picture, size_t candidate, bool of_witness, bool label)
{
    const CloseUp *up = picture->up;
    const ShownCandidate *shown = &picture->candidates[candidate];
    const size_t from = of_witness ? picture->witness : picture->anchor;
    const Vertex u = picture->frontier.row[from];
    const bool joined = subgraph_joins(picture->graph, u, shown->vertex);
    const bool proposes = of_witness == (picture->rule == GREEDY_NONE);
    const bool tested =
        of_witness && picture->rule == GREEDY_SEVERAL && shown->standing <= STANDING_PASSES;
    const bool known = !of_witness || proposes || tested;
    const EdgeFault fault = known ? closeup_fault(up, u, shown->vertex, joined) : EDGE_RIGHT;
    if (!(joined && proposes) && !(tested && (joined || !up->asking)) && fault == EDGE_RIGHT) {
        return;
    }
    const double offset = picture->rule == GREEDY_ONE ? 0 : of_witness ? 1 : -1;
    const EdgeArc arc = frontier_arc(&picture->frontier, from, candidate, offset);
    Pen pen =
        closeup_pen(up, of_witness ? ROLE_WITNESS : ROLE_ANCHOR, joined ? LINE_THICK : LINE_THIN);
    pen.dashed = !joined;
    pen.fade = joined ? 0 : 0.35F;
    if (!label) {
        closeup_arc(up, arc, pen, fault);
    } else if (picture->count <= 4) {
        // The anchor's arc is the upper one, so its label can stand clear above it.
        Point at = curve_point(arc.at, 0.45);
        if (!of_witness) {
            at = (Point){arc.at[2].x - picture->frontier.size.half_width - 8 * up->letter,
                         arc.at[2].y - (up->cells ? 1 : 0.55 * up->line)};
        }
        closeup_name_fault(up, at, fault);
    }
}

// How many of a candidate's pairs with the unplaced vertices have this fault.
static size_t count_faults(const ChoicePicture *picture, Vertex v, EdgeFault fault)
{
    const CloseUp *up = picture->up;
    const Subgraph *graph = picture->graph;
    if (!up->truth || graph->partial) {
        return 0;
    }
    const size_t n = up->answer->n;
    size_t count = 0;
    for (size_t i = 0; i < (fault == EDGE_STRAY ? graph->count : 2 * up->k + 1); i++) {
        const Vertex u = fault == EDGE_STRAY
                             ? graph->vertices[i]
                             : up->truth->order[(up->truth->position[v] + n + i - up->k) % n];
        count += u != v && up->answer->position[u] >= picture->frontier.place &&
                 closeup_fault(up, u, v, subgraph_joins(graph, u, v)) == fault;
    }
    return count;
}

// A dot for each unplaced neighbour, under the words. The faults come last.
static void draw_dots(const ChoicePicture *picture, const ShownCandidate *shown, Point at)
{
    const CloseUp *up = picture->up;
    const size_t stray = count_faults(picture, shown->vertex, EDGE_STRAY);
    const size_t missing = count_faults(picture, shown->vertex, EDGE_MISSING);
    const size_t count = shown->unplaced_neighbours;
    for (size_t i = 0; count + missing <= MOST_DOTS && i < count + missing; i++) {
        const Ink ink = i >= count ? ROLE_MISSED : i + stray >= count ? ROLE_SPURIOUS : ROLE_TEXT;
        scene_marker(up->scene, (Point){at.x + 0.5 * up->letter, at.y},
                     i < count ? MARKER_DISC : MARKER_RING, 0.55 * up->line, ink);
        at.x += (up->cells ? 2 : 1.6) * up->letter;
    }
    if (stray + missing > 0) {
        const EdgeFault fault = missing ? EDGE_MISSING : EDGE_STRAY;
        Font font = closeup_font(up, fault_ink(fault), ALIGN_LEFT, true);
        font.room = picture->frontier.right - at.x;
        scene_text(up->scene, at, font, "%zu %s", missing ? missing : stray,
                   missing ? "missing" : "stray");
    }
}

static void draw_candidate(const ChoicePicture *picture, size_t index)
{
    const CloseUp *up = picture->up;
    const FrontierPicture *frontier = &picture->frontier;
    const ShownCandidate *shown = &picture->candidates[index];
    const bool passes = shown->standing == STANDING_PASSES;
    const double room = frontier->right - frontier->notes;
    Point at = {frontier->notes, frontier->candidate_at[index].y};
    closeup_vertex(up, frontier->candidate_at[index], frontier->candidate_size, shown->vertex);
    if (shown->standing > STANDING_PASSES) {
        const bool forced = shown->standing == STANDING_FORCED;
        Font font = closeup_font(up, forced ? ROLE_TEXT : ROLE_MISSED, ALIGN_LEFT, false);
        font.room = room;
        scene_text(up->scene, at, font, forced ? "your choice" : "the true next, unseen");
    } else if (picture->rule == GREEDY_NONE) {
        char words[48];
        TEXT_FORMAT(words, "%zu unplaced neighbour%s", shown->unplaced_neighbours,
                    text_plural(shown->unplaced_neighbours));
        if (frontier->pitch >= 2 * up->line) {
            at.y -= up->cells ? 0 : 0.45 * up->line;
            draw_dots(picture, shown,
                      (Point){at.x + (up->asking ? 0 : (up->cells ? 2 : 2.4) * up->letter),
                              at.y + up->line});
        }
        closeup_verdict(up, at, room, passes, words);
    } else if (!up->asking) {
        closeup_verdict(up, at, room, passes,
                        picture->rule == GREEDY_ONE ? "the only one unplaced"
                        : passes                    ? "joined to the witness"
                                                    : "not joined to witness");
    }
}

static void draw_roles(const ChoicePicture *picture)
{
    const CloseUp *up = picture->up;
    const FrontierPicture *frontier = &picture->frontier;
    const double anchor = frontier->row_at[picture->anchor].x;
    const double witness = frontier->row_at[picture->witness].x;
    const bool has_witness = picture->rule != GREEDY_ONE;
    const double apart = has_witness ? fmax(0, 8 * up->letter - (witness - anchor)) / 2 : 0;
    scene_text(up->scene, (Point){anchor - apart, frontier->labels},
               closeup_font(up, ROLE_ANCHOR, ALIGN_CENTRE, true), "anchor");
    if (has_witness) {
        scene_text(up->scene, (Point){witness + apart, frontier->labels},
                   closeup_font(up, ROLE_WITNESS, ALIGN_CENTRE, true), "witness");
    }
}

void closeup_greedy_choice(const CloseUp *up, Box box)
{
    const size_t place = up->move->greedy.place;
    const Judgement judgement = closeup_judge(up);
    const bool right_is_free =
        judgement.right != NO_VERTEX && up->answer->position[judgement.right] >= place;
    ChoicePicture picture = {
        .up = up, .graph = &up->move->greedy.graph, .rule = (GreedyRule)up->move->rule};
    draw_words(up, &box);
    list_candidates(&picture, right_is_free ? judgement.right : NO_VERTEX);
    const size_t all = picture.count + up->move->candidates_weighed - up->move->candidate_count;
    picture.frontier = frontier_lay_out(up, box, place, up->k, picture.count);
    keep_candidates(&picture, picture.frontier.count);
    picture.anchor = frontier_index(up, &picture.frontier, place - up->k);
    picture.witness = picture.anchor + 1;

    draw_placed_edges(&picture);
    for (size_t i = 0; i < 4 * picture.count; i++) {
        draw_pair(&picture, i / 2 % picture.count, i % 2, i >= 2 * picture.count);
    }
    frontier_draw_row(up, &picture.frontier, up->k);
    draw_roles(&picture);
    for (size_t i = 0; i < picture.count; i++) {
        draw_candidate(&picture, i);
    }
    if (all > picture.count) {
        scene_text(up->scene, (Point){box.x, picture.frontier.top + 1.5 * up->line},
                   closeup_font(up, ROLE_MUTED, ALIGN_LEFT, false), "%zu of %zu shown",
                   picture.count, all);
    }
    const bool astray = up->truth && up->subject->snapshot->difference.spurious > 0;
    frontier_draw_outcome(up, &picture.frontier,
                          judgement.wrong && !up->stopped ? "a wrong move"
                          : astray                        ? "it went wrong earlier"
                                                          : NULL);
}
