// The `theory` figure, and its panels of bars and words.
#include "figure/theory/thresholds.h"

#include "figure/chart/chart.h"
#include "figure/scene/symbols.h"

// The columns of a condition's row, in letters.
enum {
    TITLE_LETTERS = 22,
    VALUE_LETTERS = 7,
    CHANCE_LETTERS = 5,
    NEEDS_LETTERS = 16,
    LEAST_BAR_LETTERS = 8,
};

static bool subject_report(const Subject *subject, TheoryReport *report, Error *error)
{
    TheoryModel model;
    if (!subject_theory(subject, &model, error)) {
        return false;
    }
    theory_report(&model, report);
    return true;
}

static void write_in(Scene *scene, Box box, Font font, const char *text)
{
    font.room = box.width;
    if (box.width >= scene->medium.letter) {
        const double x = font.align == ALIGN_RIGHT ? box_right(box) : box.x;
        scene_text(scene, (Point){x, box_centre(box).y}, font, "%s", symbols(scene, text));
    }
}

// The bar runs from 0 to 2, so the threshold is its middle.
static void draw_bar(Scene *scene, Box box, double margin, Ink ink)
{
    const bool cells = scene->medium.cells;
    const Box track = cells ? (Box){box.x, box.y + 1, 2 * floor(box.width / 2), 1}
                            : box_inset(box, 0, (box.height - 0.5 * scene->medium.line) / 2);
    Box filled = track;
    filled.width *= fmin(1, fmax(0, margin / 2));
    scene_fill(scene, track, (Pen){.ink = ROLE_GRID});
    if (filled.width >= 0.5) {
        scene_fill(scene, filled, (Pen){.ink = ink});
    }
    const double x = box_centre(track).x;
    scene_rule(scene, (Point){x, box.y + (cells ? 0.5 : 0)},
               (Point){x, box_bottom(box) - (cells ? 0.5 : 0)}, (Pen){.ink = ROLE_TEXT});
}

static void draw_condition(Scene *scene, Box row, const Condition *condition, double formula_width)
{
    const double letter = scene->medium.letter;
    const double least = (VALUE_LETTERS + LEAST_BAR_LETTERS) * letter;
    // A margin speaks only of the limit, so green is kept for what holds at this n.
    const Ink ink = condition->margin > 1 + 1e-12 ? ROLE_ACCENT : ROLE_MUTED;
    const Box chance = box_cut_right(&row, row.width >= 30 * letter ? CHANCE_LETTERS * letter : 0);
    if (!isnan(condition->chance)) {
        char percent[16];
        TEXT_FORMAT(percent, "%.0f%%", 100 * condition->chance);
        const Ink odds = condition->chance >= 0.9   ? ROLE_GOOD
                         : condition->chance >= 0.5 ? ROLE_WARNING
                                                    : ROLE_BAD;
        write_in(scene, chance, (Font){.ink = odds, .align = ALIGN_RIGHT, .bold = true}, percent);
    }
    write_in(scene,
             box_cut_left(
                 &row, fmin(TITLE_LETTERS * letter, fmax(0, row.width - VALUE_LETTERS * letter))),
             (Font){.ink = ROLE_TEXT}, condition->title);
    if (row.width >= least + NEEDS_LETTERS * letter + formula_width) {
        write_in(scene, box_cut_left(&row, formula_width), (Font){.ink = ROLE_MUTED},
                 condition->formula);
    }
    if (row.width >= least + NEEDS_LETTERS * letter) {
        Box needs = box_cut_right(&row, NEEDS_LETTERS * letter);
        box_cut_left(&needs, letter);
        write_in(scene, needs, (Font){.ink = ROLE_MUTED}, condition->needs);
    }
    char value[32];
    TEXT_FORMAT(value,
                condition->margin < 99     ? "%.2f"
                : condition->margin < 9999 ? "%.0f"
                                           : "%.0e",
                condition->margin);
    Box number = box_cut_left(&row, VALUE_LETTERS * letter);
    box_cut_right(&number, letter);
    write_in(scene, number, (Font){.ink = ink, .align = ALIGN_RIGHT, .bold = true}, value);
    if (row.width >= 4 * letter) {
        draw_bar(scene, row, condition->margin, ink);
    }
}

static double row_height(const Scene *scene)
{
    return (scene->medium.cells ? 1 : 1.1) * scene->medium.line;
}

static void draw_margins(Scene *scene, Box box, const TheoryReport *report)
{
    const double letter = scene->medium.letter;
    Box heading = box;
    Box chances = box_cut_right(
        &heading,
        box.width >= 30 * letter && box.height >= 2 * scene->medium.line ? 12 * letter : 0);
    chances.height = scene->medium.line;
    write_in(scene, chances, (Font){.ink = ROLE_TITLE, .align = ALIGN_RIGHT, .bold = true},
             "at this n");
    figure_heading(scene, &heading, "margins",
                   heading.width > 38 * letter ? "met above 1, as n grows" : "as n grows");
    box_cut_top(&box, heading.y - box.y);
    box_cut_left(&box, scene->medium.cells ? 1 : 0);
    double formula_width = 0;
    for (size_t i = 0; i < report->condition_count; i++) {
        const char *formula = symbols(scene, report->conditions[i].formula);
        formula_width = fmax(formula_width, scene_text_width(scene, (Font){0}, formula));
    }
    for (size_t i = 0; i < report->condition_count && box.height >= scene->medium.line; i++) {
        draw_condition(scene, box_cut_top(&box, row_height(scene)), &report->conditions[i],
                       formula_width);
    }
}

// A sentence is shown whole or not at all, but for the verdict.
static void write_paragraph(Scene *scene, Box *box, Font font, const char *text, double gap)
{
    const size_t items = scene->count;
    const Box endless = {box->x, box->y, box->width, INFINITY};
    const double height =
        scene_paragraph(scene, font.bold ? *box : endless, font, symbols(scene, text));
    if (height > box->height) {
        scene->count = items;
    } else if (height > 0) {
        box_cut_top(box, height + gap);
    }
}

static void draw_forecast(Scene *scene, Box box, const TheoryReport *report)
{
    const double line = scene->medium.line;
    const bool roomy = box.width * box.height >= 850 * line * scene->medium.letter;
    const double gap = scene->medium.cells ? roomy * line : 0.25 * line;
    figure_heading(scene, &box, "what to expect", NULL);
    box_cut_left(&box, scene->medium.cells ? 1 : 0);
    write_paragraph(scene, &box, (Font){.ink = ROLE_TITLE, .bold = true}, report->verdict, gap);
    char numbers[256] = "";
    for (size_t i = 0; i < report->headline_count; i++) {
        const Quantity *quantity = &report->quantities[i];
        if (!isnan(quantity->value)) {
            TEXT_APPEND(numbers, scene->medium.cells ? "%s%s=%.4g" : "%s%s = %.4g",
                        numbers[0] ? ", " : "", quantity->symbol, quantity->value);
        }
    }
    write_paragraph(scene, &box, (Font){.ink = ROLE_ACCENT}, numbers, gap);
    for (size_t i = 0; i < report->forecast.count; i++) {
        write_paragraph(scene, &box, (Font){.ink = ROLE_TEXT}, report->forecast.at[i], gap);
        // The warning that matters most comes before all but the first forecast.
        if (i == 0) {
            write_paragraph(scene, &box, (Font){.ink = ROLE_MUTED}, report->caveats.at[0], gap);
        }
    }
    for (size_t i = report->forecast.count > 0; i < report->caveats.count; i++) {
        write_paragraph(scene, &box, (Font){.ink = ROLE_MUTED}, report->caveats.at[i], gap);
    }
}

bool panel_margins(Scene *scene, Box box, const Subject *subject, Error *error)
{
    TheoryReport report;
    const bool found = subject_report(subject, &report, error);
    if (found) {
        draw_margins(scene, box, &report);
    }
    return found;
}

bool panel_forecast(Scene *scene, Box box, const Subject *subject, Error *error)
{
    TheoryReport report;
    const bool found = subject_report(subject, &report, error);
    if (found) {
        draw_forecast(scene, box, &report);
    }
    return found;
}

bool figure_theory(Scene *scene, Box box, const Subject *subject, Error *error)
{
    TheoryReport report;
    if (!subject_report(subject, &report, error)) {
        return false;
    }
    const double line = scene->medium.line;
    const double gap = 3 * scene->medium.letter;
    if (!subject->snapshot) {
        write_in(scene, box_cut_top(&box, line), (Font){.ink = ROLE_MUTED}, report.title);
        box_cut_top(&box, scene->medium.cells ? 0 : 0.4 * line);
    }
    const double rows = (double)report.condition_count * row_height(scene) + 2 * line;
    Box lower = scene_snap(
        scene, box_cut_bottom(&box, fmin(fmax(rows, 0.36 * box.height), box.height / 2)));
    box_cut_top(&lower, scene->medium.cells ? 0 : 0.5 * line);
    const double left = (box.width - gap) * 0.52;
    const Box regimes = scene_snap(scene, box_cut_left(&box, left));
    draw_margins(scene, scene_snap(scene, box_cut_left(&lower, left)), &report);
    box_cut_left(&box, gap);
    box_cut_left(&lower, gap);
    draw_forecast(scene, scene_snap(scene, lower), &report);
    return panel_regimes(scene, regimes, subject, error) &&
           panel_chance(scene, scene_snap(scene, box), subject, error);
}
