// A search places its next vertex: the candidates' heavy pairs with the last few placed, and the
// gain that those add up to.
#include "figure/move/frontier.h"
#include "figure/move/pictures.h"

enum { RIVALS_SHOWN = 4 };

// The leading candidates, with the chosen one in the last place if it is not among them. For the
// class they go in the order of the input, which gives nothing away.
static void choose_candidates(const CloseUp *up, const Candidate **shown, size_t count)
{
    const Move *move = up->move;
    for (size_t i = 0; i < RIVALS_SHOWN; i++) {
        shown[i] = &move->candidates[i];
    }
    for (size_t i = count; count > 0 && i < move->candidate_count; i++) {
        if (move->candidates[i].chosen) {
            shown[count - 1] = &move->candidates[i];
        }
    }
    for (size_t i = 1; up->asking && i < count; i++) {
        for (size_t j = i; j > 0 && shown[j]->vertex < shown[j - 1]->vertex; j--) {
            const Candidate *kept = shown[j];
            shown[j] = shown[j - 1];
            shown[j - 1] = kept;
        }
    }
}

static void draw_pairs(const CloseUp *up, const FrontierPicture *picture, size_t reach,
                       size_t index, const Candidate *candidate)
{
    const bool chosen = candidate->chosen && !up->asking;
    for (size_t i = 0; i < picture->row_count; i++) {
        const Vertex u = picture->row[i];
        const size_t lag = u == NO_VERTEX ? SIZE_MAX : picture->place - up->answer->position[u];
        const double strength = lag <= reach ? closeup_pair_strength(up, u, candidate->vertex) : 0;
        if (strength > (up->cells ? 0.4 : 0.1)) {
            Pen pen = closeup_pen(up, chosen ? ROLE_GOOD : ROLE_EDGE,
                                  up->cells && !chosen ? LINE_THIN : LINE_THICK);
            pen.scale *= (float)(0.2 + strength);
            pen.fade = (float)(0.6 * (1 - strength));
            closeup_arc(
                up, frontier_arc(picture, i, index, 1 - 2 * ((double)lag - 0.5) / (double)reach),
                pen, EDGE_RIGHT);
        }
    }
}

static void draw_gain(const CloseUp *up, const FrontierPicture *picture, size_t index,
                      const Candidate *candidate, Point range)
{
    const Point at = {picture->notes, picture->candidate_at[index].y};
    const double words = 10 * up->letter, room = picture->right - at.x - words;
    if (isnan(candidate->score)) {
        return;
    }
    char gain[24];
    TEXT_FORMAT(gain, fabsf(candidate->score) < 1000 ? "%s%.1f" : "%s%.2g",
                candidate->score < 0 ? "−" : "+", fabsf(candidate->score));
    closeup_verdict(up, at, words, candidate->chosen, gain);
    const double unit = range.y > range.x ? fmax(room, 0) / (range.y - range.x) : 0;
    const double zero = at.x + words - range.x * unit, end = zero + candidate->score * unit;
    const double thick = up->cells ? 2 : 0.7 * up->line;
    scene_fill(up->scene, (Box){fmin(zero, end), at.y - thick / 2, fabs(end - zero), thick},
               (Pen){.ink = candidate->chosen && !up->asking ? ROLE_GOOD : ROLE_EDGE});
}

static const char *headline_for(const CloseUp *up, size_t place)
{
    const Move *move = up->move;
    if (place == 0) {
        return "Growing starts from one vertex";
    }
    if (up->asking) {
        return "How well does each candidate fit?";
    }
    if (!up->answer->linked[place - 1]) {
        return "No way on can be trusted, so a new piece starts";
    }
    bool beaten = false;
    for (size_t i = 0; i < move->candidate_count; i++) {
        beaten = beaten || (move->candidates[i].chosen &&
                            move->candidates[i].score < move->candidates[0].score);
    }
    return beaten ? "The best fit here is passed over"
                  : "The next vertex is the one that fits best";
}

void closeup_extension(const CloseUp *up, Box box)
{
    const Move *move = up->move;
    const size_t place = up->answer->position[move->subject];
    const size_t band = up->subject->snapshot->instance->problem.scoring.band.reach;
    const size_t reach = place < band ? place : band;
    closeup_headline(up, &box, ROLE_TITLE, headline_for(up, place), "grow");
    closeup_rule(up, &box,
                 "A candidate's gain adds up the evidence of its pairs with the last %zu "
                 "placed; a thicker arc is a stronger pair. The search also looks ahead.",
                 band);
    const FrontierPicture picture = frontier_lay_out(
        up, box, place, reach, (size_t)fmin((double)move->candidate_count, RIVALS_SHOWN));
    const Candidate *shown[RIVALS_SHOWN];
    const size_t count = picture.count < RIVALS_SHOWN ? picture.count : RIVALS_SHOWN;
    choose_candidates(up, shown, count);
    Point range = {0, 0};
    // The winner's arcs go on top.
    for (int chosen = 0; chosen < 2; chosen++) {
        for (size_t i = 0; i < count; i++) {
            range = (Point){fmin(range.x, shown[i]->score), fmax(range.y, shown[i]->score)};
            if (shown[i]->chosen == chosen) {
                draw_pairs(up, &picture, reach, i, shown[i]);
            }
        }
    }
    for (size_t i = 1; i < picture.row_count; i++) {
        scene_rule(up->scene, picture.row_at[i - 1], picture.row_at[i],
                   closeup_pen(up, ROLE_FRAME, LINE_THIN));
    }
    frontier_draw_row(up, &picture, reach);
    for (size_t i = 0; i < count; i++) {
        closeup_vertex(up, picture.candidate_at[i], picture.candidate_size, shown[i]->vertex);
        draw_gain(up, &picture, i, shown[i], range);
    }
    frontier_draw_outcome(up, &picture, closeup_judge(up).wrong ? "a wrong move" : NULL);
}
