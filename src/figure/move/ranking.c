// The candidates of any move, with their scores as bars.
#include "figure/move/pictures.h"
#include "figure/subject/hit.h"
#include "figure/subject/sentence.h"
#include "step/mention.h"

void closeup_ranking(const CloseUp *up, Box box)
{
    const Move *move = up->move;
    const Names *names = &up->subject->snapshot->instance->names;
    const double pitch = up->cells ? 2 : 1.25 * up->line;
    Font font = closeup_font(up, ROLE_MUTED, ALIGN_LEFT, false);
    char title[128];
    TEXT_FORMAT(title, "%s, by %s", move->candidates_title, move->score_title);
    box_cut_top(&box, scene_paragraph(up->scene, (Box){box.x, box.y, box.width, 2 * up->line}, font,
                                      title));
    const size_t count = (size_t)fmin((double)move->candidate_count, box.height / pitch);
    double low = 0, high = 0, widest = 0;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, move->candidates[i].score);
        high = fmax(high, move->candidates[i].score);
        widest =
            fmax(widest, 1.15 * scene_text_width(up->scene, font,
                                                 mention(names, move->candidates[i].vertex).text));
    }
    Box bars = box;
    const Box labels = box_cut_left(&bars, fmin(widest, box.width - 13 * up->letter) + up->letter);
    box_cut_right(&bars, 8 * up->letter);
    const double unit = high > low ? bars.width / (high - low) : 0;
    for (size_t i = 0; i < count; i++) {
        const Candidate *candidate = &move->candidates[i];
        const double y = box.y + pitch * ((double)i + 0.5), thick = up->cells ? 1 : 0.6 * pitch;
        const double zero = bars.x - low * unit, end = zero + candidate->score * unit;
        font = closeup_font(up, move_vertex_ink(up->subject, candidate->vertex), ALIGN_LEFT,
                            candidate->chosen);
        font.room = labels.width;
        scene_text(up->scene, (Point){box.x, y}, font, "%s",
                   mention(names, candidate->vertex).text);
        scene_target_vertex(up->scene, (Point){box_centre(labels).x, y}, pitch / 2,
                            candidate->vertex);
        scene_fill(up->scene,
                   (Box){fmin(zero, end), y - (up->cells ? 0 : thick / 2), fabs(end - zero), thick},
                   (Pen){.ink = candidate->chosen ? ROLE_LOOKED : ROLE_FRAME});
        if (!isnan(candidate->score)) {
            scene_text(up->scene, (Point){box_right(box), y},
                       closeup_font(up, ROLE_TEXT, ALIGN_RIGHT, candidate->chosen), "%.3g",
                       candidate->score);
        }
    }
}
