#include "figure/spins/sides.h"

#include "figure/scene/legend.h"
#include "figure/scene/symbols.h"
#include "figure/spins/tiles.h"
#include "figure/subject/hit.h"

enum { MOST_MARKED = 3000 };

static Box cut_legend(const Scene *scene, Box *box)
{
    const bool room = box->height >= 6 * scene->medium.line;
    const Box legend = box_cut_bottom(box, room ? scene->medium.line : 0);
    box_cut_bottom(box, room ? scene_lines(scene, 0.4) : 0);
    return legend;
}

static void mark_update(Scene *scene, const SpinTiles *tiling, Legend *legend)
{
    const Snapshot *snapshot = tiling->subject->snapshot;
    const Move *move = snapshot_live_move(snapshot);
    const Vertex site = move ? move->subject : NO_VERTEX;
    legend_fill(legend, ROLE_LOOKED, "site");
    // Marks on the smallest tiles would hide the spins that they are about.
    if (tiling->side >= (scene->medium.cells ? 2 : 0.3 * scene->medium.line)) {
        const Row row =
            site == NO_VERTEX ? (Row){0} : weights_row(snapshot->instance->problem.graph, site);
        for (size_t i = 0; i < row.count && i < MOST_MARKED; i++) {
            tiles_mark(scene, tiling, row_column(row, i), ROLE_TITLE, LINE_MEDIUM);
        }
        legend_fill(legend, ROLE_TITLE, "its neighbours");
    }
    tiles_mark(scene, tiling, site, ROLE_LOOKED, LINE_THICK);
}

bool panel_chain(Scene *scene, Box box, const Subject *subject, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    const Stage *stage = &subject->snapshot->stage;
    if (!stage->spins) {
        return error_set(error, "this run has no chain of spins: they belong to --model sibm");
    }
    char note[64];
    TEXT_FORMAT(note, "at beta = %.3g", stage->beta);
    figure_heading(scene, &box, "Spins", symbols(scene, note));
    const Box below = cut_legend(scene, &box);
    SpinTiles tiling;
    if (tiles_draw(scene, box, subject, stage->spins, &tiling)) {
        Legend legend = {0};
        legend_fill(&legend, ROLE_PLUS, "+1");
        legend_fill(&legend, ROLE_MINUS, "−1");
        if (stage->status != RUN_DONE) {
            mark_update(scene, &tiling, &legend);
        }
        tiles_mark(scene, &tiling, viewpoint_vertex(&subject->viewpoint, subject->snapshot),
                   ROLE_ACCENT, LINE_THICK);
        legend_draw(scene, below, &legend);
    }
    return pool_ok(&scene->pool, error);
}

// What pulls on a vertex: its edges or aligned votes, towards its true side and away from it.
static void describe_pull(const Snapshot *snapshot, Vertex v, char *text, size_t size)
{
    const Instance *instance = snapshot->instance;
    size_t own = 0;
    size_t across = 0;
    if (instance->problem.votes) {
        const int side = label_side(difference_due(&snapshot->difference, &instance->truth, v));
        for (size_t poll = 0; snapshot->stage.alignment && poll < instance->problem.votes->m;
             poll++) {
            const int lean =
                votes_poll(instance->problem.votes, poll)[v] * snapshot->stage.alignment[poll];
            own += lean * side > 0;
            across += lean * side < 0;
        }
        text_format(text, size, "votes: %zu own, %zu across", own, across);
        return;
    }
    const Row row = weights_row(instance->problem.graph, v);
    for (size_t i = 0; i < row.count; i++) {
        const int agreement = instance->truth.sides[v] * instance->truth.sides[row_column(row, i)];
        own += agreement > 0;
        across += agreement < 0;
    }
    text_format(text, size, "edges: %zu own, %zu across", own, across);
}

static void list_misplaced(Scene *scene, Box box, const Subject *subject)
{
    const Instance *instance = subject->snapshot->instance;
    const Difference *difference = &subject->snapshot->difference;
    const double line = scene->medium.line;
    const Font name_font = {
        .ink = ROLE_MISSED, .bold = true, .room = box.width - 26 * scene->medium.letter};
    const double indent =
        fmin(name_font.room, scene_text_width(scene, name_font, subject_widest_name(subject))) +
        scene->medium.letter;
    for (size_t i = 0; i < difference->missed && box.height >= line; i++) {
        const Point at = {box.x, box_centre(box_cut_top(&box, line)).y};
        if (box.height < line && i + 1 < difference->missed) {
            scene_text(scene, at, (Font){.ink = ROLE_MUTED}, "and %zu more",
                       difference->missed - i);
            break;
        }
        const Vertex v = difference->misplaced[i];
        char pull[96];
        describe_pull(subject->snapshot, v, pull, sizeof pull);
        scene_text(scene, at, name_font, "%s", names_at(&instance->names, v));
        scene_text(scene, (Point){at.x + indent, at.y},
                   (Font){.ink = ROLE_MUTED, .room = box.width - indent}, "%s", pull);
        scene_target(scene, (Target){.kind = TARGET_VERTEX,
                                     .box = {at.x, at.y - line / 2, box.width, line},
                                     .vertex = v});
    }
}

bool sides_draw_difference(Scene *scene, Box box, const Subject *subject, Error *error)
{

    const Snapshot *snapshot = subject->snapshot;
    const Difference *difference = &snapshot->difference;
    const double letter = scene->medium.letter;
    Legend legend = {0};
    legend_fill(&legend, ROLE_MISSED, "%zu misplaced", difference->missed);
    legend_fill(&legend, ROLE_PLUS, "answer +1");
    legend_fill(&legend, ROLE_MINUS, "answer −1");
    figure_heading(scene, &box, "Difference",
                   difference->exact ? "exact recovery" : "by true side");
    legend_draw(scene, cut_legend(scene, &box), &legend);

    Box list = {0};
    if (box.width >= 72 * letter && (difference->missed > 0 || subject->slide)) {
        const double names =
            scene_text_width(scene, (Font){.bold = true}, subject_widest_name(subject));
        list = box_cut_right(&box, 26 * letter + fmin(names, 0.2 * box.width));
        box_cut_right(&box, 2 * letter);
    }
    SpinTiles tiling;
    if (tiles_draw(scene, box, subject, snapshot->stage.answer.sides, &tiling)) {
        for (size_t i = 0; i < difference->missed; i += 1 + difference->missed / MOST_MARKED) {
            tiles_mark(scene, &tiling, difference->misplaced[i], ROLE_MISSED, LINE_THICK);
        }
        tiles_mark(scene, &tiling, viewpoint_vertex(&subject->viewpoint, snapshot), ROLE_ACCENT,
                   LINE_THICK);
        box_cut_top(&list, tiling.blocks[0].y - list.y);
        list_misplaced(scene, list, subject);
    }
    return pool_ok(&scene->pool, error);
}
