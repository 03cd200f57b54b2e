#include "figure/move/bars.h"

void bars_draw_sum(const CloseUp *up, Box box, const SumTerm *terms, size_t count)
{
    Font font = closeup_font(up, ROLE_TEXT, ALIGN_LEFT, false);
    double widest = 0, low = 0, high = 0, sum = 0;
    for (size_t i = 0; i < count; i++) {
        widest = fmax(widest, scene_text_width(up->scene, font, terms[i].label));
        sum += i + 1 < count ? terms[i].value : 0;
        low = fmin(low, sum);
        high = fmax(high, sum);
    }
    const double room = box.height / (double)count;
    const double pitch = up->cells ? 2 * fmax(1, floor(room / 2)) : room;
    Box bars = box;
    const Box labels =
        box_cut_left(&bars, fmin(fmax(widest, 21 * up->letter) + up->letter, 0.6 * box.width));
    box_cut_right(&bars, 7 * up->letter);
    const double unit = high > low ? bars.width / (high - low) : 0;
    const double zero = bars.x + (high > low ? -low * unit : bars.width / 2);
    const double thick = up->cells ? 2 : fmin(0.62 * pitch, 1.1 * up->line);
    double start = 0;
    for (size_t i = 0; i < count; i++) {
        const bool total = i + 1 == count;
        const double y = scene_text_row(up->scene, box.y + pitch * ((double)i + 0.5));
        const double from = zero + (total ? 0 : start) * unit, to = from + terms[i].value * unit;
        font = closeup_font(up, total ? ROLE_TITLE : ROLE_TEXT, ALIGN_LEFT, total);
        font.room = labels.width;
        scene_text(up->scene, (Point){box.x, y}, font, "%s", terms[i].label);
        font.align = ALIGN_RIGHT;
        scene_text(up->scene, (Point){box_right(box), y}, font, "%s%.*f",
                   terms[i].value < 0 ? "−" : "+", fabs(terms[i].value) < 99 ? 2 : 0,
                   fabs(terms[i].value));
        scene_rule(up->scene, (Point){zero, y - (up->cells ? 1 : pitch / 2)},
                   (Point){zero, total && up->cells ? y : y + pitch / 2},
                   closeup_pen(up, ROLE_FRAME, LINE_HAIR));
        if (!up->cells && !total) {
            scene_rule(up->scene, (Point){to, y}, (Point){to, y + pitch},
                       closeup_pen(up, ROLE_MUTED, LINE_HAIR));
        }
        scene_fill(up->scene, (Box){fmin(from, to), y - thick / 2, fabs(to - from), thick},
                   (Pen){.ink = terms[i].ink});
        start += terms[i].value;
    }
}

void bars_format_chance(char *text, size_t size, double chance)
{
    const double edge = fmin(chance, 1 - chance);
    if (edge > 0 && edge < 1e-4) {
        text_format(text, size, chance < 0.5 ? "<0.01%%" : ">99.99%%");
    } else {
        text_format(text, size, "%.*f%%",
                    edge >= 0.01 || edge <= 0 ? 0
                    : edge >= 0.001           ? 1
                                              : 2,
                    100 * chance);
    }
}

void bars_draw_shares(const CloseUp *up, Box box, const ChanceShare *shares, size_t count)
{
    double start = 0;
    for (size_t i = 0; i < count; i++) {
        const ChanceShare *share = &shares[i];
        const Box part = scene_snap(up->scene, (Box){box.x + start * box.width, box.y,
                                                     share->chance * box.width, box.height});
        start += share->chance;
        scene_fill(up->scene, part, (Pen){.ink = share->ink});
        const Font font = closeup_font(up, ink_on(share->ink), ALIGN_CENTRE, true);
        char percent[16], texts[3][64];
        bars_format_chance(percent, sizeof percent, share->chance);
        TEXT_FORMAT(texts[0], "%s: %s", share->label, percent);
        TEXT_FORMAT(texts[1], "%s: %s", share->brief, percent);
        TEXT_FORMAT(texts[2], "%s", percent);
        for (size_t j = 0; j < COUNT_OF(texts); j++) {
            if (scene_text_width(up->scene, font, texts[j]) + up->letter <= part.width) {
                scene_text(up->scene, box_centre(part), font, "%s", texts[j]);
                break;
            }
        }
    }
}
