// A figure as a whole page, under its title, or as a pane.
#include "figure/subject/figure.h"

#include <inttypes.h>

#include "figure/scene/symbols.h"
#include "figure/subject/sentence.h"

enum { SHORT_PAGE = 19 }; // in lines

#define FIGURE_ENTRY(id, name, function, title, need, shape) \
    {function, title, DRAWS_##need, PAGE_##shape},

const Figure figures[] = {FIGURES(FIGURE_ENTRY)};

void figure_show(Scene *scene, Box box, FigureFunction *function, const Subject *subject)
{
    const size_t items = scene->count;
    const size_t targets = scene->target_count;
    Error error = {0};
    scene_clip(scene, box);
    if (!function(scene, box, subject, &error)) {
        scene->count = items;
        scene->target_count = targets;
        scene_clip(scene, box);
        Box middle = box_inset(box, fmax(box.width - 56 * scene->medium.letter, 0) / 2, 0);
        box_cut_top(&middle,
                    scene_lines(scene, fmax(0, floor(box.height / scene->medium.line / 2) - 2)));
        if (error.text[0] >= 'a' && error.text[0] <= 'z') {
            error.text[0] += 'A' - 'a';
        }
        scene_paragraph(scene, middle, (Font){.ink = ROLE_MUTED, .align = ALIGN_CENTRE},
                        error.text);
    }
    scene_clip(scene, scene_bounds(scene));
}

static void describe_run(const Subject *subject, char *text, size_t size)
{
    const Snapshot *snapshot = subject->snapshot;
    const Stage *stage = &snapshot->stage;
    if (snapshot->instance->given.n > 0) {
        text_format(text, size, "the given answer");
    } else {
        text_format(text, size, "%s, %s %" PRIu64, snapshot->algorithm->name,
                    stage->status == RUN_STOPPED && !subject->viewpoint.asking ? "stopped at step"
                                                                               : "step",
                    stage->moves);
    }
    const Difference *difference = &snapshot->difference;
    if (!viewpoint_truth(&subject->viewpoint, snapshot->instance)) {
        text_append(text, size, "%s",
                    snapshot->instance->structure.no_band ? ": no band beyond noise" : "");
        return;
    }
    if (difference->exact) {
        text_append(text, size, ": exact");
    } else if (stage->status == RUN_DONE) {
        text_append(text, size, ": %zu of %zu %s", difference->missed, difference->total,
                    stage->answer.kind == ANSWER_LABELS ? "misplaced" : "edges missed");
    }
}

static void draw_title(Scene *scene, Box *box, const char *name, const Subject *subject,
                       bool with_run)
{
    const double line = scene->medium.line;
    const Box first = box_cut_top(box, 1.3 * line);
    const Font title_font = {
        .ink = ROLE_TITLE, .size = TEXT_LARGE, .bold = true, .room = first.width};
    scene_text(scene, (Point){first.x, box_centre(first).y}, title_font, "%s", name);
    if (subject->snapshot && !subject->sweep) {
        char run[160] = "";
        if (with_run && !subject->viewpoint.asking) {
            describe_run(subject, run, sizeof run);
        }
        // The run's state goes beside the title if the longest it may become fits there.
        const Box second = box_cut_top(box, line);
        const double title = scene_text_width(scene, title_font, name);
        const bool beside = first.width - title > 44 * scene->medium.letter;
        const Box third = beside || !*run ? first : box_cut_top(box, line);
        scene_text(scene, (Point){second.x, box_centre(second).y},
                   (Font){.ink = ROLE_MUTED, .room = second.width}, "%s",
                   symbols(scene, subject->snapshot->instance->title));
        scene_text(scene, (Point){beside ? box_right(third) : third.x, box_centre(third).y},
                   (Font){.ink = ROLE_TEXT,
                          .align = beside ? ALIGN_RIGHT : ALIGN_LEFT,
                          .room = third.width},
                   "%s", run);
    }
    box_cut_top(box, 0.5 * line);
}

// The user's own title stands alone, on as many lines as it needs.
static void draw_own_title(Scene *scene, Box *box, const char *title)
{
    const Font font = {.ink = ROLE_TITLE, .bold = true, .scale = 1.2F};
    Box room = *box;
    room.height /= 3;
    const double used = scene_paragraph(scene, room, font, title);
    box_cut_top(box, used > 0 ? used + 0.3 * scene->medium.line : 0);
}

void figure_title(Scene *scene, Box *box, const char *name, const Subject *subject, bool with_run)
{
    if (subject->settings->given[OPTION_TITLE]) {
        draw_own_title(scene, box, subject->settings->title);
    } else if (box->height > 10 * scene->medium.line) {
        draw_title(scene, box, name, subject, with_run);
    }
}

static void draw_sentence(Scene *scene, Box *box, const Subject *subject)
{
    const double line = scene->medium.line;
    const char *sentence =
        subject->snapshot->has_move ? move_sentence(subject) : "Before the first move.";
    const Box band = box_cut_bottom(
        box, fmin((box->width > 100 * scene->medium.letter ? 3.2 : 4) * line, box->height / 5));
    box_cut_bottom(box, 0.4 * line);
    scene_fill(scene, band, (Pen){.ink = ROLE_SURFACE});

    sentence_fill(scene, box_inset(band, 0.6 * line, 0.3 * line), 1.35F, subject, sentence);
}

Tuple figure_page_size(FigureKind kind, const Subject *subject)
{
    const Problem *problem = subject->snapshot ? &subject->snapshot->instance->problem : NULL;
    const bool lone_ring = figures[kind].shape == PAGE_SQUARE_IF_SMALL && problem &&
                           instance_hides_order(subject->snapshot->instance) && problem->n <= 100;
    const bool square = !subject->slide && (lone_ring || figures[kind].shape == PAGE_SQUARE);
    return square ? (Tuple){{1200, 1200}} : (Tuple){{1600, 900}};
}

bool figure_page(Scene *scene, FigureKind kind, const Subject *subject, Error *error)
{
    const double line = scene->medium.line;
    Box box = box_inset(scene_bounds(scene), line, 0.6 * line);
    // A close-up has a heading of its own, and needs all the room of a short page.
    if (kind != FIGURE_MOVE || box.height >= SHORT_PAGE * line ||
        subject->settings->given[OPTION_TITLE]) {
        figure_title(scene, &box, figures[kind].title, subject, figure_has_steps(kind));
    }
    if ((subject->slide || kind == FIGURE_MOVE) && subject->snapshot) {
        draw_sentence(scene, &box, subject);
    }
    return figures[kind].function(scene, scene_snap(scene, box), subject, error) &&
           pool_ok(&scene->pool, error);
}
