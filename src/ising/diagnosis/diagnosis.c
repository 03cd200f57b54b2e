#include "ising/diagnosis/diagnosis.h"

#include "graph/difference.h"
#include "ising/diagnosis/verdict.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"

// Past this many times the mean degree, a uniform repulsion tends to split hubs from the rest.
enum { HUB_RATIO = 5 };

const char *sides_verdict_name(SidesVerdict verdict)
{
    static const char *const NAMES[] = {
        [SIDES_EXACT] = "exact",
        [SIDES_INFORMATION_LIMIT] = "information-limit",
        [SIDES_SEARCH_FAILURE] = "search-failure",
        [SIDES_WRONG_SCORE] = "wrong-score",
        [SIDES_WRONG_COUNT] = "wrong-count",
        [SIDES_WRONG_PHASE] = "wrong-phase",
        [SIDES_NOT_MIXED] = "not-mixed",
        [SIDES_MISALIGNED] = "misaligned",
        [SIDES_GRAPH_LIMIT] = "graph-limit",
        [SIDES_TOO_FEW_SAMPLES] = "too-few-samples",
        [SIDES_NO_TRUTH] = "no-truth",
    };
    return NAMES[verdict];
}

static void report_input(SidesDiagnosis *diagnosis, const Problem *problem)
{
    Lines *lines = &diagnosis->input;
    const InputSummary *summary = &diagnosis->summary;
    const char *noun = context_noun(diagnosis);
    const bool votes = problem->votes;
    const char *first = summary->silent ? names_at(problem->names, summary->first_silent) : "";
    if (summary->silent == 1) {
        lines_add(lines, "One %s (%s), so its %s is a guess.",
                  votes ? "voter never voted" : "vertex has no edges", first, noun);
    } else if (summary->silent > 1) {
        lines_add(lines, "%zu %s (the first is %s), so their %ss are guesses.", summary->silent,
                  votes ? "voters never voted" : "vertices have no edges", first, noun);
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
            "the %ss of one to those of another.",
            summary->components, summary->largest_component, noun);
    }
    if (problem->weight_classes && !diagnosis->weights_tell) {
        lines_add(lines,
                  "Heavy edges lie inside the %ss about as often as light ones, so the score "
                  "ignores the weights.",
                  noun);
    }
    lines_add(lines, "The mean degree is %.1f, and the greatest is %zu%s.", summary->mean_degree,
              summary->top_degree,
              (double)summary->top_degree > HUB_RATIO * fmax(summary->mean_degree, 2)
                  ? ": with such hubs, trust belief over the samplers"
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
    if (diagnosis->unavoidable > 0 && diagnosis->unavoidable < (double)diagnosis->count) {
        lines_add(
            lines,
            "The best run tried, counting one from the truth, misplaces %.0f: the data cost about "
            "that many, and this method added %.0f.",
            diagnosis->unavoidable, (double)diagnosis->count - diagnosis->unavoidable);
    }
    const Answer *answer = &context->stage->answer;
    if (context->truth && diagnosis->count > 0) {
        lines_add(lines, "It scores %.1f, and the truth %.1f; their adjusted Rand index is %.3f.",
                  diagnosis->score, diagnosis->truth_score,
                  difference_rand_index(context->truth, answer));
    }
    if (diagnosis->verdict != SIDES_NO_TRUTH && diagnosis->groups.count < 2 &&
        answer->group_count > 1) {
        lines_add(lines, "The split %s: it scores %.1f, where noise could reach %.1f.",
                  diagnosis->beyond_noise ? "is beyond chance"
                                          : "is not shown to be more than noise",
                  diagnosis->score, diagnosis->noise_score);
    }
    if (diagnosis->groups.count > answer->group_count) {
        lines_add(lines,
                  "About %zu groups explain the graph better than %zu; --communities auto looks "
                  "for them.",
                  diagnosis->groups.count, answer->group_count);
    }
    if (context->problem->kind == PROBLEM_SIBM && context->reference.group_count > 1) {
        const Sibm *model = &context->problem->sibm;
        const size_t asked = context->problem->communities;
        const size_t groups = asked && asked != COMMUNITIES_AUTO ? asked : 2;
        const double margin = fabs(sqrt(model->a) - sqrt(model->b)) / sqrt((double)groups);
        lines_add(lines,
                  "|sqrt a - sqrt b| / sqrt %zu is %.2f, so as n grows exact recovery is %s.",
                  groups, margin, margin > 1 ? "possible" : "impossible");
    }
}

// Keeps the margins of the misplaced, or of the least confident.
static bool choose_vertices(SidesDiagnosis *diagnosis, Pool *pool, VertexMargin *margins,
                            const DiagnosisContext *context)
{
    size_t count = 0;
    for (; count < context->difference.missed; count++) {
        margins[count] = margins[context->difference.misplaced[count]];
    }
    const Belief *beliefs = context->stage->beliefs;
    for (Vertex v = 0;
         !context->truth && context->reference.group_count > 1 && v < context->problem->n; v++) {
        if (beliefs && beliefs[v].group == answer_label(&context->reference, v) &&
            beliefs[v].chance < 0.999F) {
            margins[v].margin = logf(beliefs[v].chance / (1 - beliefs[v].chance));
        }
        if (!diagnosis->summary.is_silent[v]) {
            margins[count++] = margins[v];
        }
    }
    vertex_margins_sort(margins, count);
    diagnosis->count =
        !context->truth && count > SIDES_LEAST_CONFIDENT ? SIDES_LEAST_CONFIDENT : count;
    diagnosis->vertices = POOL_COPY(pool, margins, diagnosis->count, VertexMargin);
    return diagnosis->vertices != NULL;
}

static bool take_truth(DiagnosisContext *context, Pool *scratch)
{
    const Answer *answer = &context->stage->answer;
    const Answer *truth = context->truth;
    const Difference *difference = &context->difference;
    int8_t *sides = answer->labels ? NULL : POOL_ARRAY(scratch, answer->n, int8_t);
    Label *stands_for = POOL_ARRAY(scratch, answer->group_count + 1, Label);
    if (!difference_find(&context->difference, scratch, truth, answer, 0, DIFFERENCE_FINAL) ||
        !answer_make_groups(&context->reference, scratch, answer->n, truth->group_count)) {
        return false;
    }
    for (Label group = 1; group <= truth->group_count; group++) {
        stands_for[difference->counterpart[group]] = difference->counterpart[group] ? group : 0;
    }
    for (Vertex v = 0; v < answer->n; v++) {
        const Label known = answer_label(truth, v);
        context->reference.labels[v] = known ? known : stands_for[answer_label(answer, v)];
        if (sides) {
            const Label due = difference_due(difference, truth, v);
            sides[v] = due ? label_side(due) : answer->sides[v];
        }
    }
    context->sides = sides;
    if (sides && context->problem->votes) {
        context->reference =
            (Answer){.kind = ANSWER_LABELS, .n = answer->n, .sides = sides, .group_count = 2};
    }
    return true;
}

static bool measure(SidesDiagnosis *diagnosis, Pool *pool, Pool *scratch, DiagnosisContext *context)
{
    const Problem *problem = context->problem;
    const Answer *answer = &context->stage->answer;
    context->tally = POOL_ARRAY(scratch, problem->n + answer->group_count + 1, int32_t);
    if (!context->tally || !summary_make(&diagnosis->summary, pool, problem) ||
        (context->truth && !take_truth(context, scratch))) {
        return false;
    }
    VertexMargin *margins =
        vertex_margins_make(scratch, problem, context->stage, &context->reference, context->sides,
                            &diagnosis->weights_tell);
    if (!margins || !choose_vertices(diagnosis, pool, margins, context)) {
        return false;
    }
    diagnosis->score = ising_score(problem, answer);
    diagnosis->truth_score = context->truth ? ising_score(problem, &context->reference) : NAN;
    diagnosis->noise_score = summary_noise_score(&diagnosis->summary, problem, answer);
    diagnosis->beyond_noise =
        answer->group_count > 1 &&
        (diagnosis->score > diagnosis->noise_score || diagnosis->groups.count > 1);
    return true;
}

bool sides_diagnose(SidesDiagnosis *diagnosis, Pool *pool, const Problem *problem,
                    const Algorithm *algorithm, const Stage *stage, const Answer *truth,
                    Progress *progress, Error *error)
{
    const bool sampled = samples_drawn(problem, stage) > 0;
    *diagnosis = (SidesDiagnosis){.has_truth = truth != NULL,
                                  .unavoidable = NAN,
                                  .groups = stage->groups,
                                  .has_groups = !problem->votes &&
                                                (stage->answer.labels || (truth && truth->labels)),
                                  .has_neighbours = !problem->votes,
                                  .has_votes = problem->votes || sampled};
    MixingCheck mixing;
    DiagnosisContext context = {.problem = problem,
                                .algorithm = algorithm,
                                .stage = stage,
                                .truth = truth,
                                .reference = stage->answer,
                                .sides = stage->answer.sides,
                                .progress = progress};
    Pool scratch = {0};
    bool ok = measure(diagnosis, pool, &scratch, &context) || error_out_of_memory(error);
    if (ok && sampled) {
        ok = mixing_make(&mixing, problem, stage, &diagnosis->summary, progress, error);
        context.mixing = &mixing;
    }
    if (ok) {
        verdict_reach(diagnosis, &context);
        report_evidence(diagnosis, &context);
        report_input(diagnosis, problem);
    }
    pool_free(&scratch);
    return ok && progress_ok(progress, error);
}

void sides_describe(const SidesDiagnosis *diagnosis, const Problem *problem, size_t index,
                    char *text, size_t size)
{
    const VertexMargin *vertex_margin = &diagnosis->vertices[index];
    char side[32];
    TEXT_FORMAT(side, "its %s %s", diagnosis->has_truth ? "true" : "own", context_noun(diagnosis));
    const unsigned votes = vertex_margin->votes_for + vertex_margin->votes_against;
    text_format(text, size, "%s", mention(problem->names, vertex_margin->vertex).text);
    if (!diagnosis->has_neighbours && votes == 0) {
        text_append(text, size, " voted in no poll that divided the sides.");
        return;
    }
    if (!diagnosis->has_neighbours) {
        text_append(text, size, " voted with %s in %u of the %u poll%s that divided the sides.",
                    side, vertex_margin->votes_for, votes, text_plural(votes));
        return;
    }
    text_append(text, size, " has %u neighbour%s %s %s and %u %s", vertex_margin->own,
                text_plural(vertex_margin->own), diagnosis->has_groups ? "in" : "on", side,
                vertex_margin->other, diagnosis->has_groups ? "in the likeliest other" : "across");
    if (diagnosis->weights_tell) {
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
