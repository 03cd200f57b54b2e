// The m samples or polls, a row each: as drawn, as aligned, and their vote.
#include "figure/chart/ticks.h"
#include "figure/scene/legend.h"
#include "figure/spins/tiles.h"
#include "figure/subject/hit.h"
#include "figure/subject/parts.h"

typedef struct Table {
    const Subject *subject;
    const Votes *votes;
    const int8_t *alignment; // or NULL
    const Vertex *order;     // of the columns: by true side, or else by the answer's
    size_t rows, columns;    // of pixels
    double row_height;
    bool with_truth;
    bool beside_raw; // the samples as drawn have a picture of their own
} Table;

static const Votes *votes_of(const Snapshot *snapshot)
{
    const Problem *problem = &snapshot->instance->problem;
    if (problem->votes) {
        return problem->votes;
    }
    return snapshot->stage.samples.m > 0 ? &snapshot->stage.samples : NULL;
}

// Where polls share a row of pixels, the middle one stands for them: their mean would be blank.
static void fill_row(const Table *table, const int8_t *spins, int sign, Ink *inks)
{
    const size_t n = table->votes->n;
    for (size_t x = 0; x < table->columns; x++) {
        inks[x] =
            tiles_blend((TileSource){.spins = spins, .group_count = 2}, table->order,
                        part_start(x, n, table->columns), part_start(x + 1, n, table->columns));
        if (sign < 0 && inks[x] != ROLE_MISSING) {
            inks[x] = inks[x] < RAMP_LEVELS ? ink_side(inks[x] == ROLE_PLUS ? -1 : 1)
                                            : ink_ramp(RAMP_SIDES, 1 - ink_level(inks[x]));
        }
    }
}

static size_t poll_in_row(const Table *table, size_t row)
{
    return (2 * row + 1) * table->votes->m / (2 * table->rows);
}

static Box row_box(const Table *table, const Scene *scene, Box box, size_t row)
{
    const double height = table->row_height;
    const double gap = height < (scene->medium.cells ? 4 : 8) ? 0 : ceil(height / 10);
    return (Box){box.x, box.y + height * (double)row, box.width, height - gap};
}

static void draw_polls(Scene *scene, Box box, const Table *table, bool aligned)
{
    const Snapshot *snapshot = table->subject->snapshot;
    const size_t drawn =
        snapshot->instance->problem.votes ? table->votes->m : snapshot->stage.samples_done;
    const bool apart = row_box(table, scene, box, 0).height < table->row_height;
    box.height = round(table->row_height * (double)table->rows);
    Ink *all = apart ? NULL : scene_image(scene, box, table->columns, table->rows);
    for (size_t row = 0; row < table->rows; row++) {
        const size_t poll = poll_in_row(table, row);
        Ink *inks = all ? all + row * table->columns
                        : scene_image(scene, row_box(table, scene, box, row), table->columns, 1);
        for (size_t x = 0; inks && x < table->columns; x++) {
            inks[x] = ROLE_SURFACE;
        }
        const bool waits = table->beside_raw && aligned && snapshot->stage.status == RUN_GOING &&
                           table->alignment && table->alignment[poll] == 0;
        if (inks && poll < drawn && !waits) {
            fill_row(table, votes_poll(table->votes, poll),
                     aligned && table->alignment ? table->alignment[poll] : 1, inks);
        }
    }
    scene_target(scene, (Target){.kind = TARGET_STRIP,
                                 .box = box,
                                 .window = {table->votes->n, 0, 1, table->votes->n},
                                 .order = table->order,
                                 .stride = 1});
}

// The samples' numbers, and beside the aligned ones what was done to each.
static void label_polls(Scene *scene, Box box, const Table *table, bool numbers, bool signs)
{
    const size_t m = table->votes->m;
    const double pitch = table->row_height * (double)table->rows / (double)m;
    const double needed = (scene->medium.cells ? 2 : 0.75 * scene->medium.line) / pitch;
    const size_t stride = needed <= 1 ? 1 : round_stride(2 * needed);
    for (size_t poll = stride - 1; poll < m; poll += stride) {
        const int sign = signs && stride == 1 && table->alignment ? table->alignment[poll] : 0;
        const Box row = row_box(table, scene, box, part_holding(poll, m, table->rows));
        char number[24] = "";
        if (numbers) {
            TEXT_FORMAT(number, "%zu%s", poll + 1, sign ? " " : "");
        }
        const Font font = {.ink = sign < 0 ? ROLE_ACCENT : ROLE_MUTED,
                           .align = ALIGN_RIGHT,
                           .size = TEXT_SMALL,
                           .bold = sign < 0};
        scene_text(scene, (Point){box.x - scene->medium.letter, box_centre(row).y - 0.01}, font,
                   "%s%s", number,
                   sign < 0   ? "flipped"
                   : sign > 0 ? "kept"
                              : "");
    }
}

static Ink *add_summary(Scene *scene, Box *box, const Table *table, const char *label)
{
    const Box line = box_cut_top(box, scene->medium.line);
    const Box strip =
        scene_snap(scene, box_inset(line, 0, scene->medium.cells ? 0 : 0.06 * line.height));
    scene_text(scene, (Point){line.x - scene->medium.letter, box_centre(line).y},
               (Font){.ink = ROLE_TEXT, .align = ALIGN_RIGHT, .size = TEXT_SMALL}, "%s", label);
    return scene_image(scene, strip, table->columns, 1);
}

static void draw_summary(Scene *scene, Box box, const Table *table)
{
    const Snapshot *snapshot = table->subject->snapshot;
    const int8_t *sides = snapshot->stage.answer.sides;
    const Answer *truth = &snapshot->instance->truth;
    const size_t n = table->votes->n;
    Ink *inks = add_summary(scene, &box, table, "vote");
    if (inks) {
        fill_row(table, sides, 1, inks);
    }
    inks = table->with_truth ? add_summary(scene, &box, table, "truth") : NULL;
    int8_t *due = inks ? POOL_ARRAY(&scene->pool, n, int8_t) : NULL;
    if (!due) {
        return;
    }
    for (Vertex v = 0; v < n; v++) {
        due[v] = label_side(difference_due(&snapshot->difference, truth, v));
    }
    fill_row(table, due, 1, inks);
    const Box below = box_cut_top(&box, scene->medium.line / 2);
    const double least = scene->medium.cells ? 1 : 0.1 * scene->medium.line;
    const double width = fmax(least, below.width / (double)n);
    for (size_t place = 0, marked = SIZE_MAX; snapshot->difference.missed > 0 && place < n;
         place++) {
        const Vertex v = order_at(table->order, place);
        if (sides[v] && answer_label(truth, v) && sides[v] != due[v] &&
            part_holding(place, n, table->columns) != marked) {
            marked = part_holding(place, n, table->columns);
            const double x = fmin(below.width * (double)place / (double)n, below.width - width);
            scene_fill(scene, (Box){below.x + x, below.y, width, below.height},
                       (Pen){.ink = ROLE_MISSED});
        }
    }
}

static void draw_legend(Scene *scene, Box *box, const Table *table)
{
    const Snapshot *snapshot = table->subject->snapshot;
    Legend legend = {0};
    legend_fill(&legend, ROLE_PLUS, "+1");
    legend_fill(&legend, ROLE_MINUS, "−1");
    if (table->with_truth) {
        legend_fill(&legend, ROLE_MISSED, "%zu misplaced", snapshot->difference.missed);
    }
    if (snapshot->instance->problem.votes) {
        legend_fill(&legend, ROLE_MISSING, "absent");
    }
    if (box->height >= 9 * scene->medium.line) {
        legend_draw(scene, box_cut_bottom(box, scene->medium.line), &legend);
    }
}

static void draw_table(Scene *scene, Box box, Table *table)
{
    const double line = scene->medium.line;
    const double letter = scene->medium.letter;
    const bool polls = table->subject->snapshot->instance->problem.votes;
    const double m = (double)table->votes->m;
    const double summary = scene_lines(scene, table->with_truth ? 3 : 1.3);
    const double gap = scene->medium.cells ? (box.height > 9 * line ? line : 0) : round(0.4 * line);
    const double room = floor(box.height - scene_lines(scene, 1.2) - summary - gap);
    const bool both = table->beside_raw = box.width >= 90 * letter;
    const bool signs =
        room / m >= (scene->medium.cells ? 2 : 0.75 * line) && box.width >= 36 * letter;
    const double digits = floor(log10(m)) + 1;

    Box raw = both ? box_cut_left(&box, floor((box.width - 6 * letter) / 2)) : (Box){0};
    box_cut_left(&raw, ceil((digits + 1) * letter));
    box_cut_left(&box, both ? box.width - raw.width
                            : ceil(fmax(6, signs ? digits + 9 : digits + 1) * letter));
    if (room < 1 || box.width < 1) {
        return;
    }
    table->columns = (size_t)fmin(box.width, (double)table->votes->n);
    table->rows = (size_t)fmin(room, m);
    table->row_height = room / m < 4 && !scene->medium.cells
                            ? room / (double)table->rows
                            : fmin(floor(room / (double)table->rows), scene_lines(scene, 2.4));
    if (scene->medium.cells && table->row_height > 2) {
        table->row_height = 2 * floor(table->row_height / 2);
    }
    const double height = 2 * ceil(table->row_height * (double)table->rows / 2);
    char note[96];
    TEXT_FORMAT(note, "m = %.0f, by %s side", m, table->with_truth ? "true" : "voted");
    if (both) {
        figure_heading(scene, &raw, polls ? "Polls" : "Samples", note);
        box_cut_top(&raw, scene_lines(scene, 0.2));
        draw_polls(scene, raw, table, false);
        label_polls(scene, raw, table, true, false);
    }
    figure_heading(scene, &box, both ? "Aligned" : polls ? "Polls" : "Samples", both ? NULL : note);
    box_cut_top(&box, scene_lines(scene, 0.2));
    draw_polls(scene, box, table, true);
    label_polls(scene, box, table, !both, signs);
    box_cut_top(&box, height + gap);
    draw_summary(scene, box, table);
}

bool panel_samples(Scene *scene, Box box, const Subject *subject, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    const Snapshot *snapshot = subject->snapshot;
    const Votes *votes = votes_of(snapshot);
    if (!votes || votes->m == 0) {
        return error_set(error, "this run has no samples: they come from --model sibm with gibbs "
                                "or metropolis, or from --samples FILE");
    }
    const Grouping grouping = tiles_group(subject, &scene->pool);
    Table table = {
        .subject = subject,
        .votes = votes,
        .alignment = snapshot->stage.alignment,
        .order = grouping.by_truth ? grouping.order : snapshot->stage.answer.order,
        .with_truth = grouping.by_truth,
    };
    draw_legend(scene, &box, &table);
    draw_table(scene, scene_snap(scene, box), &table);
    return pool_ok(&scene->pool, error);
}

bool figure_spins(Scene *scene, Box box, const Subject *subject, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    const Votes *votes = votes_of(subject->snapshot);
    if (!subject->snapshot->stage.spins && !subject->snapshot->stage.beliefs) {
        return panel_samples(scene, box, subject, error);
    }
    if (!votes) {
        return panel_chain(scene, box, subject, error);
    }
    // The samples go below the chain, unless the box is long and low.
    const double line = scene->medium.line;
    const double wanted = (fmin((double)votes->m, 9) + 6) * line;
    Box samples;
    if (box.height < 24 * line && box.width > 1.5 * box.height) {
        samples = box_cut_right(&box, floor(0.55 * box.width));
        box_cut_right(&box, 2 * scene->medium.letter);
    } else {
        samples = box_cut_bottom(&box, fmin(wanted, box.height / 2));
        box_cut_bottom(&box, scene_lines(scene, 0.5));
    }
    return panel_chain(scene, scene_snap(scene, box), subject, error) &&
           panel_samples(scene, scene_snap(scene, samples), subject, error);
}
