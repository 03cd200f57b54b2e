#include "ising/diagnosis.h"

#include "graph/difference.h"
#include "ising/ballot.h"
#include "ising/model.h"
#include "ising/theory.h"
#include "ising/verdict.h"

// Past this many times the mean degree, a uniform repulsion tends to split hubs from the rest.
enum { HUB_RATIO = 5 };

const char *sides_verdict_name(SidesVerdict verdict)
{
    static const char *const NAMES[] = {
        [SIDES_EXACT] = "exact",
        [SIDES_INFORMATION_LIMIT] = "information-limit",
        [SIDES_SEARCH_FAILURE] = "search-failure",
        [SIDES_WRONG_PHASE] = "wrong-phase",
        [SIDES_NOT_MIXED] = "not-mixed",
        [SIDES_MISALIGNED] = "misaligned",
        [SIDES_GRAPH_LIMIT] = "graph-limit",
        [SIDES_TOO_FEW_SAMPLES] = "too-few-samples",
        [SIDES_NO_TRUTH] = "no-truth",
    };
    return NAMES[verdict];
}

static void report_input(Lines *lines, const Survey *survey, const Problem *problem)
{
    const bool votes = problem->kind == PROBLEM_VOTES;
    const char *first = survey->silent ? names_at(problem->names, survey->first_silent) : "";
    if (survey->silent == 1) {
        lines_add(lines, "One %s (%s), so its side is a coin toss.",
                  votes ? "voter never voted" : "vertex has no edges", first);
    } else if (survey->silent > 1) {
        lines_add(lines, "%zu %s (the first is %s), so their sides are coin tosses.",
                  survey->silent, votes ? "voters never voted" : "vertices have no edges", first);
    }
    if (votes) {
        const size_t m = problem->votes->m;
        if (survey->unanimous > 0) {
            lines_add(lines, "%zu of the %zu poll%s %s unanimous, which says nothing of the sides.",
                      survey->unanimous, m, text_plural(m), survey->unanimous == 1 ? "is" : "are");
        }
        if (survey->absences > 0) {
            lines_add(lines, "Absences make up %.3g%% of the table, and count for nothing.",
                      100 * (double)survey->absences / ((double)m * (double)problem->n));
        }
        return;
    }
    if (survey->components > 1) {
        lines_add(
            lines,
            "The edges form %zu separate components, the largest of %zu vertices; nothing ties "
            "the sides of one to those of another.",
            survey->components, survey->largest_component);
    }
    lines_add(lines, "The mean degree is %.1f, and the greatest is %zu%s.", survey->mean_degree,
              survey->top_degree,
              (double)survey->top_degree > HUB_RATIO * fmax(survey->mean_degree, 2)
                  ? ": with such hubs, trust anneal over the samplers"
                  : "");
}

static void report_samples(Lines *lines, const Inquiry *inquiry)
{
    const Checkup *checkup = inquiry->checkup;
    const Votes *samples = &inquiry->stage->samples;
    size_t least = SIZE_MAX;
    size_t most = 0;
    for (size_t i = 0; i < inquiry->stage->samples_done; i++) {
        const Overlap overlap = ballot_overlap(votes_poll(samples, i), inquiry->sides, samples->n);
        const size_t distance = overlap.same < overlap.different ? overlap.same : overlap.different;
        least = distance < least ? distance : least;
        most = distance > most ? distance : most;
    }
    const char *reference = inquiry->truth ? "truth" : "answer";
    if (least < most) {
        lines_add(lines, "The samples differ from the %s in %zu to %zu spins.", reference, least,
                  most);
    } else if (inquiry->stage->samples_done > 1) {
        lines_add(lines, "Each sample differs from the %s in %zu spin%s.", reference, most,
                  text_plural(most));
    }
    if (checkup->collapsed + checkup->unsettled > 0 && checkup->count > 1) {
        lines_add(lines, "Of %zu chains examined, %zu fell into one spin and %zu had not settled.",
                  checkup->count, checkup->collapsed, checkup->unsettled);
    }
}

static void report_evidence(SidesDiagnosis *diagnosis, const Inquiry *inquiry)
{
    Lines *lines = &diagnosis->evidence;
    if (inquiry->checkup) {
        report_samples(lines, inquiry);
    }
    if (diagnosis->verdict != SIDES_NO_TRUTH) {
        lines_add(lines, "The split %s: it scores %.1f, where noise could reach %.1f.",
                  diagnosis->beyond_noise ? "is beyond chance" : "may be mere noise",
                  diagnosis->score, diagnosis->noise_score);
    }
    if (inquiry->problem->kind == PROBLEM_SIBM) {
        const double margin = sibm_theory(&inquiry->problem->sibm).graph_margin;
        lines_add(lines, "(sqrt a - sqrt b) / sqrt 2 is %.2f, so as n grows exact recovery is %s.",
                  margin, margin > 1 ? "possible" : "impossible");
    }
}

// Keeps the standings of the misplaced, or of the least confident.
static bool choose_vertices(SidesDiagnosis *diagnosis, Pool *pool, Standing *standings,
                            const Inquiry *inquiry)
{
    size_t count = 0;
    for (size_t v = 0; v < inquiry->problem->n; v++) {
        if (inquiry->truth ? inquiry->truth->sides[v] != 0 &&
                                 inquiry->stage->answer.sides[v] != inquiry->sides[v]
                           : !diagnosis->survey.is_silent[v]) {
            standings[count++] = standings[v];
        }
    }
    standings_sort(standings, count);
    diagnosis->count =
        !inquiry->truth && count > SIDES_LEAST_CONFIDENT ? SIDES_LEAST_CONFIDENT : count;
    diagnosis->vertices = POOL_COPY(pool, standings, diagnosis->count, Standing);
    return diagnosis->vertices != NULL;
}

static bool take_truth(Inquiry *inquiry, Pool *scratch)
{
    const Answer *answer = &inquiry->stage->answer;
    Difference difference;
    int8_t *sides = POOL_ARRAY(scratch, answer->n, int8_t);
    if (!sides || !difference_count(&difference, inquiry->truth, answer, 0)) {
        return false;
    }
    for (size_t v = 0; v < answer->n; v++) {
        const int8_t known = (int8_t)(difference.sign * inquiry->truth->sides[v]);
        sides[v] = known ? known : answer->sides[v];
    }
    inquiry->sides = sides;
    inquiry->known = difference.total;
    return true;
}

static bool measure(SidesDiagnosis *diagnosis, Pool *pool, Pool *scratch, Inquiry *inquiry)
{
    const Problem *problem = inquiry->problem;
    const int8_t *answer = inquiry->stage->answer.sides;
    inquiry->tally = POOL_ARRAY(scratch, problem->n, int32_t);
    if (!inquiry->tally || !survey_make(&diagnosis->survey, pool, problem) ||
        (inquiry->truth && !take_truth(inquiry, scratch))) {
        return false;
    }
    Standing *standings = standings_make(scratch, problem, inquiry->stage, inquiry->sides);
    if (!standings || !choose_vertices(diagnosis, pool, standings, inquiry)) {
        return false;
    }
    diagnosis->score = ising_score(problem, answer);
    diagnosis->truth_score = inquiry->truth ? ising_score(problem, inquiry->sides) : NAN;
    diagnosis->noise_score = survey_noise_score(&diagnosis->survey, problem, answer);
    diagnosis->beyond_noise = diagnosis->score > diagnosis->noise_score;
    return true;
}

bool sides_diagnose(SidesDiagnosis *diagnosis, Pool *pool, const Problem *problem,
                    const Stage *stage, const Answer *truth, Progress *progress, Error *error)
{
    const bool sampled = samples_drawn(problem, stage) > 0;
    *diagnosis = (SidesDiagnosis){.has_truth = truth != NULL,
                                  .has_neighbours = problem->kind != PROBLEM_VOTES,
                                  .has_votes = problem->kind == PROBLEM_VOTES || sampled};
    Checkup checkup;
    Inquiry inquiry = {
        .problem = problem, .stage = stage, .truth = truth, .sides = stage->answer.sides};
    Pool scratch = {0};
    bool ok = measure(diagnosis, pool, &scratch, &inquiry) || error_out_of_memory(error);
    if (ok && sampled) {
        ok = checkup_make(&checkup, problem, stage, &diagnosis->survey, progress, error);
        inquiry.checkup = &checkup;
    }
    if (ok) {
        verdict_reach(diagnosis, &inquiry);
        report_evidence(diagnosis, &inquiry);
        report_input(&diagnosis->input, &diagnosis->survey, problem);
    }
    pool_free(&scratch);
    return ok;
}

void sides_describe(const SidesDiagnosis *diagnosis, const Problem *problem, size_t index,
                    char *text, size_t size)
{
    const Standing *standing = &diagnosis->vertices[index];
    const char *side = diagnosis->has_truth ? "its true side" : "its own side";
    const unsigned votes = standing->votes_for + standing->votes_against;
    text_format(text, size, "%s %s", diagnosis->has_neighbours ? "Vertex" : "Voter",
                names_at(problem->names, standing->vertex));
    if (!diagnosis->has_neighbours && votes == 0) {
        text_append(text, size, " voted in no poll that divided the sides.");
        return;
    }
    if (!diagnosis->has_neighbours) {
        text_append(text, size, " voted with %s in %u of the %u poll%s that divided the sides.",
                    side, standing->votes_for, votes, text_plural(votes));
        return;
    }
    text_append(text, size, " has %u neighbour%s on %s and %u across", standing->own,
                text_plural(standing->own), side, standing->other);
    if (diagnosis->survey.weighted) {
        text_append(text, size, ", weighing %.4g and %.4g", standing->own_weight,
                    standing->other_weight);
    }
    if (diagnosis->has_votes && votes == 1) {
        text_append(text, size, "; the one sample put it %s",
                    standing->votes_for ? "on that side" : "across");
    } else if (diagnosis->has_votes) {
        text_append(text, size, "; %u of %u samples put it on that side", standing->votes_for,
                    votes);
    }
    text_append(text, size, ".");
}
