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

static void add_groups(Legend *legend, const char *whose, size_t count, bool as_sides)
{
    enum { MOST_NAMED = 3 };
    if (count > MOST_NAMED) {
        legend_hues(legend, *whose ? "a colour for each of the answer's groups"
                                   : "a colour for each group");
    }
    for (size_t group = 0; count <= MOST_NAMED && group < count; group++) {
        if (as_sides) {
            legend_fill(legend, ink_group(group), "%s%s", whose, group ? "−1" : "+1");
        } else {
            legend_fill(legend, ink_group(group), "%sgroup %zu", whose, group + 1);
        }
    }
}

static void mark_update(Scene *scene, const SpinTiles *tiling, Legend *legend)
{
    const Snapshot *snapshot = tiling->subject->snapshot;
    const Move *move = snapshot_live_move(snapshot);
    const Vertex site = move ? move->subject : NO_VERTEX;
    legend_fill(legend, ROLE_LOOKED, "the vertex updated");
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
    if (!stage->spins && !stage->beliefs) {
        return error_set(error, "this run has no spins or beliefs: they belong to --model sibm");
    }
    const size_t groups = stage->spins ? 2 : stage->belief_groups;
    char note[64];
    if (stage->spins) {
        TEXT_FORMAT(note, "at beta = %.3g", stage->beta);
    } else {
        TEXT_FORMAT(note, "in %zu group%s; grey is unsure", groups, text_plural(groups));
    }
    figure_heading(scene, &box, stage->spins ? "Spins" : "Beliefs", symbols(scene, note));
    const Box below = cut_legend(scene, &box);
    SpinTiles tiling;
    if (tiles_draw(scene, box, subject, (TileSource){stage->spins, stage->beliefs, NULL, groups},
                   &tiling)) {
        Legend legend = {0};
        add_groups(&legend, "", groups, stage->answer.sides && groups == 2);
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
        const Label other = answer_label(&instance->truth, row_column(row, i));
        own += other == answer_label(&instance->truth, v);
        across += other && other != answer_label(&instance->truth, v);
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
    const Answer *answer = &snapshot->stage.answer;
    const Difference *difference = &snapshot->difference;
    const double letter = scene->medium.letter;
    Legend legend = {0};
    legend_fill(&legend, ROLE_MISSED, "%zu misplaced", difference->missed);
    add_groups(&legend, "answer ", answer->group_count, answer->sides);
    figure_heading(scene, &box, "Difference",
                   difference->exact                  ? "exact recovery"
                   : snapshot->instance->truth.labels ? "by true group"
                                                      : "by true side");
    legend_draw(scene, cut_legend(scene, &box), &legend);

    Box list = {0};
    if (box.width >= 72 * letter && (difference->missed > 0 || subject->slide)) {
        const double names =
            scene_text_width(scene, (Font){.bold = true}, subject_widest_name(subject));
        list = box_cut_right(&box, 26 * letter + fmin(names, 0.2 * box.width));
        box_cut_right(&box, 2 * letter);
    }
    SpinTiles tiling;
    if (tiles_draw(scene, box, subject, tiles_of_answer(answer), &tiling)) {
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
