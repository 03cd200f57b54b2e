#include "ring/grow/herd.h"

#include <omp.h>

enum { THREADED_VERTICES = 300 };

static int team_size(const Herd *herd, size_t tasks)
{
    return herd->plan.field->n >= THREADED_VERTICES && omp_get_max_threads() > 1 ? (int)tasks : 1;
}

Draft *herd_draft(Herd *herd, size_t which)
{
    Draft *draft = &herd->drafts[which];
    if (!draft->field) {
        herd->failed |= !draft_make(draft, &herd->pool, &herd->plan, which);
    }
    return herd->failed ? NULL : draft;
}

void herd_grow(Herd *herd, size_t count, double allowance)
{
    if (!herd_draft(herd, 0) || !herd_draft(herd, count - 1)) {
        return;
    }
#pragma omp parallel for num_threads(team_size(herd, count))
    for (size_t i = 0; i < count; i++) {
        draft_grow(&herd->drafts[i], allowance);
        if (i > 0 || herd->size > 0) {
            draft_polish(&herd->drafts[i], NULL);
        }
    }
}

double herd_offer(Herd *herd, Strip *order)
{
    Blend blend = {0};
    if (herd->best.length > 0) {
        herd->failed |= !blend_into(&herd->best, order, &blend);
    } else if (strip_make(&herd->best, &herd->pool, order->field)) {
        strip_copy(&herd->best, order);
    }
    if (blend.gaps > 0) {
        story_regrow(herd->story, herd->best.at, blend);
    }
    return blend.gain;
}

void herd_admit(Herd *herd, size_t which)
{
    Draft *draft = &herd->drafts[which];
    if (herd_has_failed(herd) ||
        !strip_make(&herd->members[herd->size], &herd->pool, draft->field)) {
        return;
    }
    strip_copy(&herd->members[herd->size++], &draft->strip);
    herd_offer(herd, &draft->strip);
}

double herd_breed(Herd *herd, size_t first, double conformity)
{
#pragma omp parallel for num_threads(team_size(herd, HERD_DRAFTS))
    for (size_t i = 0; i < HERD_DRAFTS; i++) {
        draft_regrow(&herd->drafts[i], herd->members, herd->size, first + i, conformity);
    }
    double gain = 0;
    for (size_t i = 0; i < HERD_DRAFTS; i++) {
        Blend blend;
        herd->failed |= !blend_into(&herd->members[first + i], &herd->drafts[i].strip, &blend);
        gain += blend.gaps > 0 ? herd_offer(herd, &herd->members[first + i]) : 0;
    }
    return gain;
}

double herd_discord(const Herd *herd)
{
    const Field *field = herd->plan.field;
    const Vertex *order = herd->members[0].at;
    size_t count = 0;
    for (size_t i = 0; i + 1 < field->n; i++) {
        count += strip_apart(&herd->members[1], order[i], order[i + 1]) > 2 * field->reach;
    }
    return (double)count / (double)field->n;
}

double herd_work(const Herd *herd)
{
    return herd->drafts[0].season.work + herd->drafts[1].season.work;
}

bool herd_has_failed(const Herd *herd)
{
    return herd->failed || herd->pool.failed || herd->drafts[0].failed || herd->drafts[1].failed;
}
