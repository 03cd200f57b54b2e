#include "study/explain/remedy.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/words.h"
#include "graph/difference.h"
#include "study/options/revise.h"

// Vertices times effort. A file costs more, as its score is fitted anew for each search.
enum { MOST_WORK = 4000, MOST_WORK_ON_A_FILE = 1600 };

bool remedy_is_cheap(const Instance *instance, double effort)
{
    return (double)instance->problem.n * fmax(effort, 1) <=
           (instance->drawn ? MOST_WORK : MOST_WORK_ON_A_FILE);
}

static bool is_spent(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || strncmp(path, "/dev/", strlen("/dev/")) == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool can_load_again(const Settings *settings)
{
    for (size_t i = 0; settings_input(settings, i); i++) {
        if (is_spent(settings_input(settings, i))) {
            return false;
        }
    }
    return true;
}

static bool revise(const Remedy *remedy, Settings *settings)
{
    if (remedy->kind != REMEDY_TUNING) {
        static const OptionId replaced[] = {OPTION_ALGO,  OPTION_METHOD,       OPTION_ANSWER,
                                            OPTION_START, OPTION_START_VERTEX, OPTION_SWEEPS,
                                            OPTION_BETA};
        revise_forget_run(settings);
        for (size_t i = 0; i < COUNT_OF(replaced); i++) {
            settings_unset(settings, replaced[i]);
        }
    }
    for (OptionId id = 0; remedy->kind == REMEDY_MODEL && id < OPTION_COUNT; id++) {
        if ((options[id].group == GROUP_MODEL && id != OPTION_SEED) || id == OPTION_LLR) {
            settings_unset(settings, id);
        }
    }
    Words words;
    return words_split(remedy->options, &words, NULL) &&
           settings_parse(settings, words.count, words.at, NULL);
}

static void measure(Remedy *remedy, const Instance *first, const Run *run)
{
    const Instance *instance = run_instance(run);
    const Stage *stage = run_stage(run);
    const bool same = instance->problem.n == first->problem.n;
    const Instance *judge = same ? first : instance;
    Difference own = {0}, comparable = {0};
    remedy->stop_step = stage->status == RUN_STOPPED ? stage->moves : 0;
    remedy->score = same ? score_answer(&first->problem.scoring, &stage->answer) : NAN;
    remedy->tried =
        !instance_truth(instance) || (difference_count(&own, &instance->truth, &stage->answer,
                                                       instance->problem.scoring.band.k) &&
                                      difference_count(&comparable, &judge->truth, &stage->answer,
                                                       judge->problem.scoring.band.k));
    remedy->missed = own.missed;
    remedy->total = own.total;
    remedy->comparable_missed = comparable.missed;
}

void remedy_try(Remedy *remedy, const Instance *instance, const Settings *settings,
                Progress *progress)
{
    Settings *revised = malloc(sizeof *revised);
    if (!revised) {
        return;
    }
    *revised = *settings;
    if (revise(remedy, revised) && remedy_is_cheap(instance, revised->effort)) {
        // A file's score is fitted as it loads, so another search may mean another score.
        const bool needs_load =
            remedy->kind == REMEDY_MODEL || strcmp(revised->start, settings->start) != 0;
        const bool refits = !instance->drawn &&
                            (remedy->kind != REMEDY_TUNING || revised->effort != settings->effort);
        const bool loads = (needs_load || refits) && can_load_again(revised);
        Instance *loaded = loads ? instance_load(revised, progress, NULL) : NULL;
        const Instance *used = loads || needs_load ? loaded : instance;
        Run *run = used ? run_open(used, revised, RUN_UNWATCHED, progress, NULL) : NULL;
        if (run && !progress_cancelled(progress)) {
            measure(remedy, instance, run);
        }
        run_close(run);
        instance_free(loaded);
    }
    free(revised);
}
