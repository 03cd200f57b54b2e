// instance_load(): checks that the settings name one instance, and calls the loader of its kind.
#include <stdlib.h>
#include <string.h>

#include "graph/locus.h"
#include "ising/algorithms.h"
#include "ising/model/model.h"
#include "ring/algorithms.h"
#include "study/instance/loading.h"
#include "study/instance/upright.h"
#include "study/options/models.h"
#include "study/options/options.h"

// An option that would do nothing here is more likely a slip than a wish.
static bool check_file_options(const Settings *settings, Error *error)
{
    const bool votes = *settings->samples;
    if (settings->given[OPTION_TRUTH_COLUMN] && !*settings->truth && !votes) {
        return error_set(error, "--truth-column needs the file that has the column: give it with "
                                "--truth, even if it is the table itself, or votes with --samples");
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const bool for_votes = options[id].needs == NEEDS_VOTES;
        const bool for_weights = options[id].needs == NEEDS_FILE;
        if (settings->given[id] && for_votes && !votes) {
            return error_set(error, "--%s describes votes: give their file with --samples",
                             options[id].name);
        }
        if (settings->given[id] && (for_weights || (id == OPTION_SHUFFLE && !votes)) &&
            !*settings->file) {
            return error_set(error, "--%s needs a file of weights", options[id].name);
        }
    }
    return true;
}

static bool check_sources(const Settings *settings, Error *error)
{
    if (*settings->file && *settings->samples) {
        return error_set(error, "give a file of weights or --samples, not both");
    }
    if (!*settings->file && !*settings->samples && settings->model == MODEL_NONE) {
        return error_set(error, "give an instance: a FILE, --samples FILE or --model NAME");
    }
    if (settings->distance && settings->weights) {
        return error_set(error, "give --distance or --weights, not both");
    }
    if (settings->distance && settings->llr) {
        return error_set(error, "give --distance or --llr, not both: a distance is no "
                                "log-likelihood ratio");
    }
    size_t piped = 0;
    for (size_t i = 0; settings_input(settings, i); i++) {
        piped += strcmp(settings_input(settings, i), "-") == 0;
    }
    if (piped > 1) {
        return error_set(error, "only one file can come from standard input");
    }
    return check_file_options(settings, error) && settings_check_parameters(settings, error);
}

// The end of one chromosome is no neighbour of the start of the next.
static void break_between_chromosomes(Answer *truth, const Names *names)
{
    for (size_t place = 0; truth->kind == ANSWER_ORDER && place < truth->n; place++) {
        Locus here;
        Locus next;
        if (!locus_of_name(names_at(names, truth->order[place]), &here) ||
            !locus_of_name(names_at(names, truth->order[place_wrap(place + 1, truth->n)]), &next)) {
            return;
        }
        truth->linked[place] &= locus_same_chromosome(here, next);
    }
}

static void complete_problem(Instance *instance)
{
    Problem *problem = &instance->problem;
    problem->n = instance->names.count;
    problem->names = &instance->names;
    problem->beta = problem->sibm.beta;
    Answer *const answers[] = {&instance->truth, &instance->given, &instance->start};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (answers[i]->n && answers[i]->kind == ANSWER_ORDER) {
            const bool in_pieces =
                memchr(answers[i]->linked, true, answers[i]->n) && !answer_is_whole(answers[i]);
            if (!in_pieces) {
                answer_link_all(answers[i], problem->scoring.band.shape);
            }
        } else if (answers[i]->n && answers[i]->kind == ANSWER_LABELS) {
            answer_sort_by_label(answers[i]);
        }
    }
    break_between_chromosomes(&instance->truth, &instance->names);
}

static bool load_ring(const Loading *loading)
{
    if (!*loading->settings->file) {
        return load_drawn_ring(loading);
    }
    return load_ring_file(loading) &&
           (!loading->instance->table.data.picture || picture_set_upright(loading->instance) ||
            error_out_of_memory(loading->error));
}

static double score_order(const Problem *problem, const Answer *answer)
{
    return score_answer(&problem->scoring, answer);
}

#define COMMUNITIES .hidden = ANSWER_LABELS, .algorithms = ising_algorithms, .score = ising_score

// clang-format off
const InstanceKind instance_kinds[PROBLEM_KINDS] = {
    [PROBLEM_RING] = {"a ring", "vertices", ", or --shuffle if the file is already in order",
        .hidden = ANSWER_ORDER, .pairs = true, .algorithms = ring_algorithms, .usual = "grow",
        .load = load_ring, .score = score_order},
    [PROBLEM_SIBM] = {"a drawn block model", "vertices", "",
        COMMUNITIES, .pairs = true, .usual = "gibbs", .load = load_drawn_sibm},
    [PROBLEM_GRAPH] = {"a graph under --model sibm", "vertices", "",
        COMMUNITIES, .pairs = true, .usual = "belief", .load = load_graph_file},
    [PROBLEM_VOTES] = {"votes given with --samples", "voters", " or --truth-column NAME",
        "the thresholds depend on a, b and beta, which votes alone do not give; state them with "
        "--model sibm and no file",
        COMMUNITIES, .usual = "revote", .load = load_votes_file},
};
// clang-format on

Instance *instance_load(const Settings *settings, Progress *progress, Error *error)
{
    return instance_load_watched(settings, NULL, progress, error);
}

Instance *instance_load_watched(const Settings *settings, const PreviewWatcher *watcher,
                                Progress *progress, Error *error)
{
    if (!check_sources(settings, error)) {
        return NULL;
    }
    Instance *instance = calloc(1, sizeof *instance);
    if (!instance) {
        error_out_of_memory(error);
        return NULL;
    }
    instance->problem.kind = settings_problem(settings);
    instance->kind = &instance_kinds[instance->problem.kind];
    const Loading loading = {settings, instance, progress, error, watcher};
    if (instance->kind->load(&loading) && load_groups(&loading)) {
        complete_problem(instance);
        if (instance_problem(instance, settings, &instance->problem, error)) {
            return instance;
        }
    }
    instance_free(instance);
    return NULL;
}
