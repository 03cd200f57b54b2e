// The update of one spin: its neighbours, the terms of its field, the odds, and the draw.
#include "figure/move/bars.h"
#include "figure/move/pictures.h"
#include "figure/move/wheel.h"

static const char *spin_name(int spin)
{
    return spin > 0 ? "+1" : "−1";
}

static void draw_words(const CloseUp *up, Box *box)
{
    static const struct {
        const char *headline, *tag, *rule;
    } words[] = {
        [UPDATE_GIBBS] = {"The neighbours pull, then chance decides", "Gibbs",
                          "The field h sets the odds, and one random number picks the spin."},
        [UPDATE_METROPOLIS] =
            {"Propose a flip: the field and chance decide", "Metropolis",
             "A flip towards the field h is always taken, and one against it sometimes."},
        [UPDATE_QUENCH] = {"The spin follows its field", "quench",
                           "There is no chance here: a spin flips if the field h opposes it."},
    };
    const UpdateRule rule = up->move->spin.rule;
    closeup_headline(up, box, ROLE_TITLE, words[rule].headline, words[rule].tag);
    closeup_rule(up, box,
                 "Neighbours pull a spin their way; all others push it away from the majority. %s",
                 words[rule].rule);
}

static void draw_neighbours(const CloseUp *up, Box *box)
{
    const SpinDetail *spin = &up->move->spin;
    Box caption;
    Wheel wheel;
    wheel_lay_out(&wheel, up, wheel_cut_box(up, box, &caption), spin->plus + spin->minus);
    for (size_t seat = 0; seat < wheel.count; seat++) {
        const bool plus = seat * wheel.each + wheel.each / 2 < spin->plus;
        wheel_draw_seat(&wheel, up, seat, ink_side(plus ? 1 : -1), plus ? "+" : "−", 1);
    }
    char words[48];
    if (up->asking) {
        TEXT_FORMAT(words, "its spin is %s", spin_name(spin->before));
    } else {
        TEXT_FORMAT(words, "was %s, %s %s", spin_name(spin->before),
                    spin->after == spin->before ? "still" : "now", spin_name(spin->after));
    }
    wheel_finish(&wheel, up, caption, words);
}

static void draw_field(const CloseUp *up, Box box)
{
    const SpinDetail *spin = &up->move->spin;
    const double field = spin->plus_pull + spin->minus_pull + spin->push;
    SumTerm terms[] = {{"", spin->plus_pull, ROLE_PLUS},
                       {"", spin->minus_pull, ROLE_MINUS},
                       {"all others repel", spin->push, ROLE_EDGE},
                       {"", field, ROLE_TITLE}};
    TEXT_FORMAT(terms[0].label, "%zu neighbour%s at +1", spin->plus, text_plural(spin->plus));
    TEXT_FORMAT(terms[1].label, "%zu neighbour%s at −1", spin->minus, text_plural(spin->minus));
    TEXT_FORMAT(terms[3].label, "sum: the field h");
    bars_draw_sum(up, box, terms, COUNT_OF(terms));
}

// An arrow up at the bar, with its value on whichever side has the room.
static void draw_draw(const CloseUp *up, Box bar, double y)
{
    const double draw = up->move->spin.draw;
    const double x = bar.x + fmin(draw, 0.9999) * bar.width;
    const bool leftwards = draw > 0.5;
    for (int end = 0; end < 2; end++) {
        const double edge = end ? box_right(bar) : bar.x;
        if (fabs(edge - x) > 2 * up->letter && bar.width > 42 * up->letter) {
            scene_text(up->scene, (Point){edge, y},
                       closeup_font(up, ROLE_MUTED, end ? ALIGN_RIGHT : ALIGN_LEFT, false), "%d",
                       end);
        }
    }
    scene_marker(up->scene, (Point){x, y}, MARKER_TRIANGLE, 0.75 * up->line, ROLE_TITLE);
    scene_text(up->scene, (Point){x + (leftwards ? -1.5 : 1.5) * up->letter, y},
               closeup_font(up, ROLE_TITLE, leftwards ? ALIGN_RIGHT : ALIGN_LEFT, true),
               "random draw: %.*f",
               fabs(draw - up->move->spin.flip_chance) < 0.01 || draw > 0.99 ? 4 : 2, draw);
}

static void draw_odds(const CloseUp *up, Box box)
{
    const SpinDetail *spin = &up->move->spin;
    ChanceShare shares[] = {{.chance = spin->flip_chance, .ink = ink_side(-spin->before)},
                            {.chance = 1 - spin->flip_chance, .ink = ink_side(spin->before)}};
    for (int i = 0; i < 2; i++) {
        const char *name = spin_name(i ? spin->before : -spin->before);
        TEXT_FORMAT(shares[i].label, "%s %s", i ? "stay at" : "flip to", name);
        TEXT_FORMAT(shares[i].brief, "%s", name);
    }
    char percent[16];
    bars_format_chance(percent, sizeof percent, spin->flip_chance);
    const char *sign = spin->before > 0 ? "" : "−", *opposite = spin->before > 0 ? "−" : "";
    Font font = closeup_font(up, ROLE_TEXT, ALIGN_LEFT, false);
    font.room = box.width;
    const Point above = {box.x, box_centre(box_cut_top(&box, up->cells ? 2 : 1.3 * up->line)).y};
    if (spin->rule == UPDATE_GIBBS) {
        scene_text(up->scene, above, font, "chance to flip: 1 / (1 + exp(%s2h)) = %s", sign,
                   percent);
    } else if (spin->rule == UPDATE_METROPOLIS) {
        scene_text(up->scene, above, font, "chance to flip: min(1, exp(%s2h)) = %s", opposite,
                   percent);
    }
    const Box below = box_cut_bottom(&box, up->cells ? 2 : 1.2 * up->line);
    if (spin->rule != UPDATE_QUENCH || !up->asking) {
        bars_draw_shares(up, box, shares, COUNT_OF(shares));
    }
    if (spin->rule != UPDATE_QUENCH && !up->asking) {
        draw_draw(up, box, box_centre(below).y);
    } else if (spin->rule != UPDATE_QUENCH) {
        scene_text(up->scene, box_centre(below), closeup_font(up, ROLE_MUTED, ALIGN_CENTRE, false),
                   "a random draw will land on this bar");
    }
}

void closeup_spin(const CloseUp *up, Box box)
{
    draw_words(up, &box);
    draw_neighbours(up, &box);
    box = scene_snap(up->scene, box_inset(box, 0, fmax(0, box.height - 16 * up->line) / 2));
    const bool roomy = box.height >= 14 * up->line;
    const Box odds = box_cut_bottom(&box, up->cells ? (roomy ? 10 : 6) : 4.7 * up->line);
    draw_field(up, scene_snap(up->scene, box_inset(box, 0, up->cells ? 0 : 0.6 * up->line)));
    draw_odds(up, odds);
}
