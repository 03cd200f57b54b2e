#include "tui/frame/narration.h"

#include <ctype.h>
#include <string.h>

#include "figure/subject/sentence.h"
#include "tui/app/app.h"
#include "tui/app/caption.h"
#include "tui/app/findings.h"
#include "tui/app/picture.h"
#include "tui/app/player.h"
#include "tui/app/state.h"

enum { USUAL_ROWS = 2, MOST_ROWS = 4, MARK_COLUMNS = 2 };

static Role write_ending(const Moment *moment, Rect area, char *text, size_t size)
{
    const Snapshot *snapshot = moment->snapshot;
    const Stage *stage = &snapshot->stage;
    const char *sentence = snapshot->has_move ? snapshot->move.sentence : "";
    const bool by_hand = snapshot->by_hand;
    if (by_hand || strstr(sentence, stage->reason)) {
        text_format(text, size, "%s", sentence);
    } else {
        text_format(text, size, "%s%s%s", sentence, *sentence ? " " : "", stage->reason);
        if (canvas_paragraph_height(text, area.width) > area.height) {
            text_format(text, size, "%s", stage->reason);
        }
    }
    return by_hand ? ROLE_ACCENT : stage->status == RUN_STOPPED ? ROLE_BAD : ROLE_GOOD;
}

// Returns the colour of the mark beside it.
static Role write_sentence(App *app, Rect area, char *text, size_t size)
{
    const Snapshot *snapshot = app_snapshot(app);
    const Judgement judgement = app->moment->judgement;
    if (player_is_asking(app)) {
        const Subject subject = app_subject(app);
        text_format(text, size, "%s", move_sentence(&subject));
        return ROLE_ACCENT;
    }
    if (findings_describe(app, text, size)) {
        return ROLE_WARNING;
    }
    if (snapshot->stage.status != RUN_GOING) {
        const Role role = write_ending(app->moment, area, text, size);
        if (snapshot->instance->structure.no_band) {
            text_format(text, size,
                        "No band was found beyond what noise would give, so this "
                        "order means nothing.");
            return ROLE_BAD;
        }
        return role;
    }
    if (!snapshot->has_move) {
        text_format(text, size, "%s: %s", snapshot->algorithm->title, snapshot->algorithm->summary);
        *text = (char)toupper((unsigned char)*text);
        return ROLE_FRAME;
    }
    text_format(text, size, "%s", snapshot->move.sentence);
    if (!judgement.wrong || app->settings.hide_truth) {
        return ROLE_ACCENT;
    }
    if (!snapshot->move.can_choose) {
        return ROLE_BAD;
    }
    char verdict[MOVE_SENTENCE_BYTES];
    diagnosis_describe_judgement(snapshot->instance, &snapshot->move, judgement, verdict,
                                 sizeof verdict);
    text_append(text, size, " %s", verdict);
    return ROLE_BAD;
}

// The one key to press next, where there is one.
static const char *invitation(const App *app)
{
    if (player_is_asking(app)) {
        return app->demo_player.demo ? NULL : "Press → for the answer.";
    }
    const bool waiting = app_stage(app)->moves == 0 && !app_moment(app)->at_end;
    return waiting && !app->demo_player.demo ? "Press → for its first move." : NULL;
}

void narration_draw(App *app, Rect *rest, int margin)
{
    const int height = app->canvas.height;
    const int usual = height >= 16 ? USUAL_ROWS : height >= 6;
    const int width = rest->width - 2 * margin - MARK_COLUMNS;
    if (!app->moment) {
        rect_cut_bottom(rest, usual);
        return;
    }
    char text[CANVAS_TEXT_BYTES];
    const Role role = write_sentence(app, (Rect){0, 0, width, usual}, text, sizeof text);
    if (app->settings.present) {
        const Rect area = rect_cut_bottom(rest, caption_presented_rows(app, rest->width, text));
        caption_present(app, area, text);
        return;
    }
    const char *invite = app->printing.page ? NULL : invitation(app);
    const int rows = canvas_paragraph_height(text, width);
    Rect area = rect_inset(
        rect_cut_bottom(rest, height >= 20 ? int_clamp(rows, usual, MOST_ROWS) : usual), margin, 0);
    Rect mark = rect_cut_left(&area, MARK_COLUMNS);
    mark = rect_cut_top(&mark, rows + (invite != NULL));
    canvas_repeat(&app->canvas, rect_cut_left(&mark, 1), PLAIN(role), U'▌');
    Rect line = caption_write(app, rect_cut_top(&area, rows), PLAIN(ROLE_TITLE), text);
    rect_cut_left(&line, 1);
    line = rect_empty(area) ? line : area;
    if (invite && canvas_text_width(invite) <= line.width) {
        canvas_hotspot(&app->canvas, line, ACTION_FORWARD, 0);
        canvas_span(&app->canvas, &line, BOLD(ROLE_ACCENT), "%s", invite);
    }
}
