#include "ising/diagnosis/diagnosis.h"

#include "graph/difference.h"
#include "ising/diagnosis/verdict.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"
#include "ising/model/theory.h"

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

static void report_input(Lines *lines, const InputSummary *summary, const Problem *problem)
{
    const bool votes = problem->kind == PROBLEM_VOTES;
    const char *first = summary->silent ? names_at(problem->names, summary->first_silent) : "";
    if (summary->silent == 1) {
        lines_add(lines, "One %s (%s), so its side is a coin toss.",
                  votes ? "voter never voted" : "vertex has no edges", first);
    } else if (summary->silent > 1) {
        lines_add(lines, "%zu %s (the first is %s), so their sides are coin tosses.",
                  summary->silent, votes ? "voters never voted" : "vertices have no edges", first);
    }
    if (votes) {
        const size_t m = problem->votes->m;
        if (summary->unanimous > 0) {
            lines_add(lines, "%zu of the %zu poll%s %s unanimous, which says nothing of the sides.",
                      summary->unanimous, m, text_plural(m),
                      summary->unanimous == 1 ? "is" : "are");
        }
        if (summary->absences > 0) {
            lines_add(lines, "Absences make up %.3g%% of the table, and count for nothing.",
                      100 * (double)summary->absences / ((double)m * (double)problem->n));
        }
        return;
    }
    if (summary->components > 1) {
        lines_add(
            lines,
            "The edges form %zu separate components, the largest of %zu vertices; nothing ties "
            "the sides of one to those of another.",
            summary->components, summary->largest_component);
    }
    lines_add(lines, "The mean degree is %.1f, and the greatest is %zu%s.", summary->mean_degree,
              summary->top_degree,
              (double)summary->top_degree > HUB_RATIO * fmax(summary->mean_degree, 2)
                  ? ": with such hubs, trust anneal over the samplers"
                  : "");
}

static void report_samples(Lines *lines, const DiagnosisContext *context)
{
    const MixingCheck *mixing = context->mixing;
    const Votes *samples = &context->stage->samples;
    size_t least = SIZE_MAX;
    size_t most = 0;
    for (size_t i = 0; i < context->stage->samples_done; i++) {
        const Overlap overlap =
            majority_overlap(votes_poll(samples, i), context->sides, samples->n);
        const size_t distance = overlap.same < overlap.different ? overlap.same : overlap.different;
        least = distance < least ? distance : least;
        most = distance > most ? distance : most;
    }
    const char *reference = context->truth ? "truth" : "answer";
    if (least < most) {
        lines_add(lines, "The samples differ from the %s in %zu to %zu spins.", reference, least,
                  most);
    } else if (context->stage->samples_done > 1) {
        lines_add(lines, "Each sample differs from the %s in %zu spin%s.", reference, most,
                  text_plural(most));
    }
    if (mixing->collapsed + mixing->unsettled > 0 && mixing->count > 1) {
        lines_add(lines, "Of %zu chains examined, %zu fell into one spin and %zu had not settled.",
                  mixing->count, mixing->collapsed, mixing->unsettled);
    }
}

static void report_evidence(SidesDiagnosis *diagnosis, const DiagnosisContext *context)
{
    Lines *lines = &diagnosis->evidence;
    if (context->mixing) {
        report_samples(lines, context);
    }
    if (diagnosis->verdict != SIDES_NO_TRUTH) {
        lines_add(lines, "The split %s: it scores %.1f, where noise could reach %.1f.",
                  diagnosis->beyond_noise ? "is beyond chance" : "may be mere noise",
                  diagnosis->score, diagnosis->noise_score);
    }
    if (context->problem->kind == PROBLEM_SIBM) {
        const double margin = sibm_theory(&context->problem->sibm).graph_margin;
        lines_add(lines, "(sqrt a - sqrt b) / sqrt 2 is %.2f, so as n grows exact recovery is %s.",
                  margin, margin > 1 ? "possible" : "impossible");
    }
}

// Keeps the margins of the misplaced, or of the least confident.
static bool choose_vertices(SidesDiagnosis *diagnosis, Pool *pool, VertexMargin *vertex_margins,
                            const DiagnosisContext *context)
{
    size_t count = 0;
    for (size_t v = 0; v < context->problem->n; v++) {
        if (context->truth ? context->truth->sides[v] != 0 &&
                                 context->stage->answer.sides[v] != context->sides[v]
                           : !diagnosis->summary.is_silent[v]) {
            vertex_margins[count++] = vertex_margins[v];
        }
    }
    vertex_margins_sort(vertex_margins, count);
    diagnosis->count =
        !context->truth && count > SIDES_LEAST_CONFIDENT ? SIDES_LEAST_CONFIDENT : count;
    diagnosis->vertices = POOL_COPY(pool, vertex_margins, diagnosis->count, VertexMargin);
    return diagnosis->vertices != NULL;
}

static bool take_truth(DiagnosisContext *context, Pool *scratch)
{
    const Answer *answer = &context->stage->answer;
    Difference difference;
    int8_t *sides = POOL_ARRAY(scratch, answer->n, int8_t);
    if (!sides ||
        !difference_find(&difference, scratch, context->truth, answer, 0, DIFFERENCE_FINAL)) {
        return false;
    }
    for (Vertex v = 0; v < answer->n; v++) {
        const int8_t known = label_side(difference_due(&difference, context->truth, v));
        sides[v] = known ? known : answer->sides[v];
    }
    context->sides = sides;
    context->known = difference.total;
    return true;
}

static bool measure(SidesDiagnosis *diagnosis, Pool *pool, Pool *scratch, DiagnosisContext *context)
{
    const Problem *problem = context->problem;
    const int8_t *answer = context->stage->answer.sides;
    context->tally = POOL_ARRAY(scratch, problem->n, int32_t);
    if (!context->tally || !summary_make(&diagnosis->summary, pool, problem) ||
        (context->truth && !take_truth(context, scratch))) {
        return false;
    }
    VertexMargin *vertex_margins =
        vertex_margins_make(scratch, problem, context->stage, context->sides);
    if (!vertex_margins || !choose_vertices(diagnosis, pool, vertex_margins, context)) {
        return false;
    }
    diagnosis->score = ising_score(problem, answer);
    diagnosis->truth_score = context->truth ? ising_score(problem, context->sides) : NAN;
    diagnosis->noise_score = summary_noise_score(&diagnosis->summary, problem, answer);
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
    MixingCheck mixing;
    DiagnosisContext context = {
        .problem = problem, .stage = stage, .truth = truth, .sides = stage->answer.sides};
    Pool scratch = {0};
    bool ok = measure(diagnosis, pool, &scratch, &context) || error_out_of_memory(error);
    if (ok && sampled) {
        ok = mixing_make(&mixing, problem, stage, &diagnosis->summary, progress, error);
        context.mixing = &mixing;
    }
    if (ok) {
        verdict_reach(diagnosis, &context);
        report_evidence(diagnosis, &context);
        report_input(&diagnosis->input, &diagnosis->summary, problem);
    }
    pool_free(&scratch);
    return ok;
}

void sides_describe(const SidesDiagnosis *diagnosis, const Problem *problem, size_t index,
                    char *text, size_t size)
{
    const VertexMargin *vertex_margin = &diagnosis->vertices[index];
    const char *side = diagnosis->has_truth ? "its true side" : "its own side";
    const unsigned votes = vertex_margin->votes_for + vertex_margin->votes_against;
    text_format(text, size, "%s %s", diagnosis->has_neighbours ? "Vertex" : "Voter",
                names_at(problem->names, vertex_margin->vertex));
    if (!diagnosis->has_neighbours && votes == 0) {
        text_append(text, size, " voted in no poll that divided the sides.");
        return;
    }
    if (!diagnosis->has_neighbours) {
        text_append(text, size, " voted with %s in %u of the %u poll%s that divided the sides.",
                    side, vertex_margin->votes_for, votes, text_plural(votes));
        return;
    }
    text_append(text, size, " has %u neighbour%s on %s and %u across", vertex_margin->own,
                text_plural(vertex_margin->own), side, vertex_margin->other);
    if (diagnosis->summary.weighted) {
        text_append(text, size, ", weighing %.4g and %.4g", vertex_margin->own_weight,
                    vertex_margin->other_weight);
    }
    if (diagnosis->has_votes && votes == 1) {
        text_append(text, size, "; the one sample put it %s",
                    vertex_margin->votes_for ? "on that side" : "across");
    } else if (diagnosis->has_votes) {
        text_append(text, size, "; %u of %u samples put it on that side", vertex_margin->votes_for,
                    votes);
    }
    text_append(text, size, ".");
}
