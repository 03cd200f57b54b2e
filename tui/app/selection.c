#include "tui/app/selection.h"

#include "study/options/revise.h"
#include "tui/app/app.h"
#include "tui/app/navigate.h"
#include "tui/app/opening.h"
#include "tui/app/state.h"

bool selection_get(const App *app, size_t *first, size_t *last)
{
    const Viewpoint viewpoint = viewpoint_from_settings(&app->settings);
    const Answer *answer = &app_stage(app)->answer;
    *first = viewpoint.block_first;
    *last = viewpoint.block_first + viewpoint.block_length - 1;
    return viewpoint.block_length > 0 && *last < answer->n && answer->kind == ANSWER_ORDER;
}

void selection_set(App *app, size_t one, size_t other)
{
    app->settings.select =
        (Tuple){{(one < other ? one : other) + 1, (one < other ? other : one) + 1}};
    app->settings.given[OPTION_SELECT] = true;
}

static bool can_edit(App *app)
{
    const Stage *stage = app_stage(app);
    if (stage->answer.kind != ANSWER_ORDER) {
        app_say(app, ROLE_WARNING, "Only an order has blocks to edit.");
    } else if (stage->status == RUN_GOING) {
        app_say(app, ROLE_WARNING, "An answer is edited once the run has ended: press End.");
    }
    return stage->answer.kind == ANSWER_ORDER && stage->status != RUN_GOING;
}

static bool find_row(App *app, size_t *row)
{
    size_t column;
    const bool found = navigate_cursor(app, row, &column);
    if (!found) {
        app_say(app, ROLE_WARNING, "First put the cursor on a row, with h j k l, / or a click.");
    }
    return found;
}

void selection_mark(App *app, Action action, uint64_t argument)
{
    (void)action, (void)argument;
    const Answer *answer = &app_stage(app)->answer;
    size_t row, first, last;
    if (!can_edit(app) || !find_row(app, &row)) {
        return;
    }
    if (!selection_get(app, &first, &last) || first < last) {
        selection_set(app, row, row);
        app_say(app, ROLE_MUTED,
                "Move to the block's other end and press V, or press V again for the whole piece.");
        return;
    }
    if (first == row) {
        while (first > 0 && answer->linked[first - 1]) {
            first--;
        }
        row = first + answer_piece(answer, first).length - 1;
    }
    selection_set(app, first, row);
    app_say(app, ROLE_MUTED,
            "%zu selected: m moves them past the cursor, v reverses, C cuts off, X sets aside.",
            places_along(first, row) + 1);
}

// The places whose vertices an edit names. Those that it does not need are ignored.
typedef struct PlacedChange {
    ChangeKind kind;
    size_t u, v, w;
} PlacedChange;

static void apply(App *app, const PlacedChange *placed, size_t count)
{
    const Names *names = &app_snapshot(app)->instance->names;
    const Vertex *order = app_stage(app)->answer.order;
    Settings next = app->settings;
    for (size_t i = 0; i < count; i++) {
        Change change = {.kind = placed[i].kind};
        TEXT_FORMAT(change.u, "%s", names_at(names, order[placed[i].u]));
        TEXT_FORMAT(change.v, "%s", names_at(names, order[placed[i].v]));
        TEXT_FORMAT(change.w, "%s", names_at(names, order[placed[i].w]));
        Error error;
        if (!revise_add_change(&next, &change, &error)) {
            app_say(app, ROLE_BAD, "%s", error.text);
            return;
        }
    }
    app_open(app, &next, RUN_END);
}

// Each end that is joined is cut. If neither is, both are joined again.
static void cut_off(App *app, size_t first, size_t last, bool both_ends)
{
    const Answer *answer = &app_stage(app)->answer;
    const size_t ends[] = {last, place_before(first, answer->n)};
    const bool joined = answer->linked[ends[0]] || (both_ends && answer->linked[ends[1]]);
    PlacedChange changes[2];
    size_t count = 0;
    for (size_t i = 0; i < 1U + (both_ends && ends[0] != ends[1]); i++) {
        if (answer->linked[ends[i]] == joined &&
            (joined || ends[i] + 1 < answer->n || answer_is_whole(answer))) {
            changes[count++] =
                (PlacedChange){.kind = joined ? CHANGE_CUT : CHANGE_JOIN, .u = ends[i]};
        }
    }
    if (count == 0) {
        app_say(app, ROLE_WARNING, "The order ends there.");
        return;
    }
    if (answer_shape(answer) == SHAPE_RING) { // it turns as it opens
        settings_unset(&app->settings, OPTION_SELECT);
    }
    apply(app, changes, count);
}

static void carry(App *app, size_t first, size_t last)
{
    size_t row;
    if (!find_row(app, &row)) {
        return;
    }
    if (row >= first && row <= last) {
        app_say(app, ROLE_WARNING,
                "Put the cursor outside the block, on the row that it should pass.");
        return;
    }
    selection_set(app, row, row > last ? row - (last - first) : row + (last - first));
    apply(app, &(PlacedChange){CHANGE_CARRY, first, last, row}, 1);
}

void selection_edit(App *app, Action action, uint64_t argument)
{
    (void)argument;
    size_t first, last;
    const bool selected = selection_get(app, &first, &last);
    if (!can_edit(app) || (!selected && !find_row(app, &first))) {
        return;
    }
    last = selected ? last : first;
    if (action == ACTION_CUT) {
        cut_off(app, first, last, selected);
    } else if (action == ACTION_MOVE) {
        carry(app, first, last);
    } else if (action == ACTION_ASIDE) {
        settings_unset(&app->settings, OPTION_SELECT);
        apply(app, &(PlacedChange){.kind = CHANGE_ASIDE, .u = first, .v = last}, 1);
    } else if (first < last) {
        apply(app, &(PlacedChange){.kind = CHANGE_REVERSE, .u = first, .v = last}, 1);
    } else {
        app_say(app, ROLE_WARNING, "Mark the block's other end first, with V.");
    }
}
