#include "study/explain/stop_remedy.h"

#include <inttypes.h>

#include "base/words.h"
#include "study/explain/words.h"

enum { STARTS_TRIED = 8 };

static void force_choice(Remedy *remedy, const Diagnosis *diagnosis)
{
    char change[2 * NAME_BYTES];
    TEXT_FORMAT(change, "choose %" PRIu64, diagnosis->blame.mistake_step);
    words_append(change, sizeof change, diagnosis_name(diagnosis, diagnosis->blame.right));
    TEXT_FORMAT(remedy->options, "--change");
    words_append(remedy->options, sizeof remedy->options, change);
    TEXT_FORMAT(remedy->advice, "Force the right vertex, with %s", remedy->options);
}

// Keeps the start that goes farthest.
static void try_starts(Remedy *best, const Diagnosis *diagnosis, const Settings *settings,
                       Progress *progress)
{
    const size_t n = diagnosis->answer.n;
    for (size_t i = 1; i <= STARTS_TRIED; i++) {
        Remedy remedy = {.kind = REMEDY_TUNING, .options = "--start-vertex"};
        words_append(remedy.options, sizeof remedy.options,
                     diagnosis_name(diagnosis, (Vertex)(i * (n - 1) / STARTS_TRIED)));
        TEXT_FORMAT(remedy.advice, "Begin elsewhere, as with %s", remedy.options);
        remedy_try(&remedy, diagnosis->instance, settings, progress);
        if (i == 1 || remedy.comparable_missed < best->comparable_missed) {
            *best = remedy;
        }
    }
}

void stop_try_remedy(Diagnosis *diagnosis, const Settings *settings, Progress *progress)
{
    const Blame *blame = &diagnosis->blame;
    Attribution *attribution = &diagnosis->attribution;
    Remedy *remedy = &attribution->remedies[attribution->remedy_count];
    if (blame->stop_step > 0 && blame->right != NO_VERTEX) {
        force_choice(remedy, diagnosis);
        remedy_try(remedy, diagnosis->instance, settings, progress);
    } else if (blame->stop_step == 1 || blame->stop_step == 2) {
        try_starts(remedy, diagnosis, settings, progress);
    }
    attribution->remedy_count += *remedy->advice != '\0';
}
