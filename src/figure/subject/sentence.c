#include "figure/subject/sentence.h"

#include <string.h>

#include "ring/greedy/rules.h"
#include "step/mention.h"

static size_t likeliest(const float *beliefs, size_t groups)
{
    size_t best = 0;
    for (size_t group = 1; group < groups; group++) {
        best = beliefs[group] > beliefs[best] ? group : best;
    }
    return best;
}

static Ink subject_ink(const Move *move, bool asking)
{
    const BeliefDetail *belief = &move->belief;
    switch (move->kind) {
    case MOVE_SPIN:
        return ink_side(asking ? move->spin.before : move->spin.after);
    case MOVE_BELIEF:
        return ink_group(likeliest(asking ? belief->before : belief->after, belief->groups));
    case MOVE_OTHER:
        return ROLE_LOOKED;
    default:
        return asking ? ROLE_TEXT : ROLE_GOOD;
    }
}

Ink move_vertex_ink(const Subject *subject, Vertex v)
{
    const Snapshot *snapshot = subject->snapshot;
    const Move *move = &snapshot->move;
    const bool greedy = move->kind == MOVE_GREEDY;
    if (v == move->anchor && (greedy || v != move->subject)) {
        return ROLE_ANCHOR;
    }
    if (v == move->subject) {
        return subject_ink(move, subject->viewpoint.asking);
    }
    const size_t k = snapshot->instance->problem.scoring.band.k;
    if (greedy && move->rule > GREEDY_ONE &&
        snapshot->stage.answer.position[v] + k == move->greedy.place + 1) {
        return ROLE_WITNESS;
    }
    for (size_t i = 0; i < move->candidate_count; i++) {
        if (move->candidates[i].vertex == v && !(greedy && move->rule < GREEDY_ONE)) {
            return ROLE_TEXT;
        }
    }
    return ROLE_EDGE;
}

const char *move_sentence(const Subject *subject)
{
    const Move *move = &subject->snapshot->move;
    if (!subject->viewpoint.asking) {
        return move->sentence;
    }
    switch (move->kind) {
    case MOVE_GREEDY:
        return move->rule == GREEDY_START     ? "Can Algorithm 1 start here?"
               : move->rule == GREEDY_ARRANGE ? "In what order do these lie on the ring, if any?"
                                              : "Which vertex comes next, or must it stop?";
    case MOVE_EXTEND:
        return "Which vertex comes next?";
    case MOVE_SPIN:
        return "Will the spin flip?";
    case MOVE_BELIEF:
        return "Which group will the vertex now believe in?";
    default:
        return move->sentence;
    }
}

TextRun sentence_run(const Subject *subject, const char *text, const char *at)
{
    const Names *names = &subject->snapshot->instance->names;
    size_t length = 0, unused;
    const Vertex v = mention_at(names, text, at, &length);
    if (v != NO_VERTEX) {
        const Ink ink = move_vertex_ink(subject, v);
        return (TextRun){length, true, ink == ROLE_EDGE ? ROLE_MUTED : ink};
    }
    length = 0;
    while (at[length] && mention_at(names, text, at + length, &unused) == NO_VERTEX) {
        length++;
    }
    return (TextRun){.length = length};
}

static void draw_runs(Scene *scene, const Subject *subject, Item line)
{
    const char *text = line.text.string;
    Point at = line.text.at;
    Font font = line.text.font;
    const Ink plain = font.ink;
    at.x -= scene_text_width(scene, font, text) * (double)font.align / 2;
    at.x = scene->medium.cells ? floor(at.x) : at.x;
    font.align = ALIGN_LEFT;
    for (const char *next = text; *next;) {
        const TextRun run = sentence_run(subject, text, next);
        font.ink = run.is_vertex ? run.ink : plain;
        at.x += scene_text(scene, at, font, "%.*s", (int)run.length, next);
        next += run.length;
    }
}

// The paragraph is wrapped as usual, and its lines are then drawn again in colour.
void sentence_fill(Scene *scene, Box box, float largest, const Subject *subject, const char *text)
{
    const size_t first = scene->count;
    Font font = {.ink = ROLE_TITLE, .align = ALIGN_CENTRE, .scale = largest};
    double height;
    while ((height = scene_paragraph(scene, (Box){box.x, box.y, box.width, INFINITY}, font, text)) >
               box.height &&
           font.scale > 0.8F && !scene->medium.cells) {
        scene->count = first;
        font.scale *= 0.95F;
    }
    scene->count = first;
    box_cut_top(&box, fmax(0, box.height - height) / 2);
    scene_paragraph(scene, box, font, text);
    const size_t count = scene->count - first;
    const Item *lines = count ? POOL_COPY(&scene->pool, scene->items + first, count, Item) : NULL;
    scene->count = first;
    for (size_t i = 0; lines && i < count; i++) {
        draw_runs(scene, subject, lines[i]);
    }
}
