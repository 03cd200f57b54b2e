// A diagnosis as JSON.
#include "cli/command.h"
#include "cli/explain_output.h"
#include "ring/model/theory.h"
#include "ring/structure/words.h"

static json_t *count_json(uint64_t count)
{
    return json_integer((json_int_t)count);
}

static json_t *step_json(uint64_t step)
{
    return step ? count_json(step) : json_null();
}

static json_t *name_json(const Diagnosis *diagnosis, Vertex v)
{
    return v == NO_VERTEX ? json_null()
                          : command_json_text(names_at(&diagnosis->instance->names, v));
}

static json_t *vertices_json(const Diagnosis *diagnosis, const Vertex *vertices, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, name_json(diagnosis, vertices[i]));
    }
    return list;
}

// Each is [u, v, its weight in the input], or [u, v, its own value].
static json_t *edges_json(const Diagnosis *diagnosis, const Edge *edges, size_t count, bool weighed)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const Edge edge = edges[i];
        const float value =
            weighed ? weights_at(&diagnosis->instance->observed, edge.u, edge.v) : edge.value;
        json_array_append_new(list,
                              json_pack("[ooo]", name_json(diagnosis, edge.u),
                                        name_json(diagnosis, edge.v), command_json_number(value)));
    }
    return list;
}

static json_t *defect_json(const Diagnosis *diagnosis, const Defect *defect)
{
    const EdgeChange *edges = &defect->edges;
    return json_pack("{ss so so so so}", "kind", defect_kind_name(defect->kind), "vertices",
                     vertices_json(diagnosis, defect->vertices, defect->vertex_count), "red",
                     edges_json(diagnosis, edges->red, edges->red_count, true), "blue",
                     edges_json(diagnosis, edges->blue, edges->blue_count, true), "score_change",
                     command_json_number(defect->score_change));
}

// A stopped run may have made no error yet. Its first defect is the one in the graph.
static json_t *defects_json(const Diagnosis *diagnosis)
{
    json_t *list = json_array();
    const Blame *blame = &diagnosis->blame;
    if (blame->stop_step > 0 && blame->mistake_step > 0) {
        const Defect blamed = {.kind = DEFECT_OTHER,
                               .vertices = &blame->anchor,
                               .vertex_count = 1,
                               .edges = blame->edges,
                               .score_change = edge_change_score(
                                   &blame->edges, &diagnosis->instance->problem.scoring)};
        json_array_append_new(list, defect_json(diagnosis, &blamed));
    }
    for (size_t i = 0; i < diagnosis->defects.count; i++) {
        json_array_append_new(list, defect_json(diagnosis, &diagnosis->defects.at[i]));
    }
    return list;
}

static json_t *runs_json(const Diagnosis *diagnosis)
{
    const Answer *answer = &diagnosis->answer;
    json_t *list = json_array();
    for (size_t i = 0; i < diagnosis->runs.count; i++) {
        const RightRun run = diagnosis->runs.at[i];
        const Vertex last = answer->order[(run.first + run.length - 1) % answer->n];
        json_array_append_new(
            list, json_pack("{so so so}", "first", name_json(diagnosis, answer->order[run.first]),
                            "last", name_json(diagnosis, last), "length", count_json(run.length)));
    }
    return list;
}

static json_t *jumps_json(const Diagnosis *diagnosis)
{
    json_t *list = json_array();
    for (size_t i = 0; i < diagnosis->runs.jump_count; i++) {
        const RunJump *jump = &diagnosis->runs.jumps[i];
        json_array_append_new(
            list, json_pack("{so so so so so so}", "from", name_json(diagnosis, jump->vertices[0]),
                            "to", name_json(diagnosis, jump->vertices[1]), "distance",
                            count_json(jump->distance), "right", name_json(diagnosis, jump->due),
                            "gain", command_json_number(jump->gain), "right_gain",
                            command_json_number(jump->due_gain)));
    }
    return list;
}

// What only the truth can tell of a ring or line.
static json_t *errors_json(const Diagnosis *diagnosis)
{
    const Attribution *attribution = &diagnosis->attribution;
    const bool split = attribution->from_truth.known, aligned = diagnosis->alignment.n > 0;
    json_t *tried = json_array();
    for (size_t i = 0; i < attribution->remedy_count; i++) {
        const Remedy *remedy = &attribution->remedies[i];
        if (remedy->tried) {
            json_array_append_new(tried, json_pack("{so so}", "options",
                                                   command_json_text(remedy->options), "missed",
                                                   count_json(remedy->missed)));
        }
    }
    return json_pack(
        "{so so so so so so so so}", "missed", count_json(attribution->missed), "unavoidable",
        split ? count_json(attribution->unavoidable) : json_null(), "added",
        split ? count_json(attribution->missed - attribution->unavoidable) : json_null(),
        "mean_shift", command_json_number(aligned ? diagnosis->alignment.mean_shift : NAN),
        "rank_correlation",
        command_json_number(aligned ? diagnosis->alignment.rank_correlation : NAN), "runs",
        runs_json(diagnosis), "jumps", jumps_json(diagnosis), "tried", tried);
}

static json_t *joins_json(const Diagnosis *diagnosis)
{
    json_t *list = json_array();
    for (size_t i = 0; i < diagnosis->joins.count; i++) {
        const Finding join = diagnosis_finding(diagnosis, i);
        json_array_append_new(
            list, json_pack("{so so ss so}", "between", vertices_json(diagnosis, join.vertices, 2),
                            "margin", command_json_number(join.value), "alternative", join.label,
                            "sentence", command_json_text(join.what)));
    }
    return list;
}

static json_t *confidence_json(const Diagnosis *diagnosis)
{
    json_t *object = json_object();
    for (size_t place = 0; place < diagnosis->answer.n; place++) {
        const Vertex v = diagnosis->answer.order[place];
        json_object_set_new(object, names_at(&diagnosis->instance->names, v),
                            command_json_number(round(1e4 * diagnosis->joins.confidence[v]) / 1e4));
    }
    return object;
}

static json_t *wrong_move_json(const Diagnosis *diagnosis)
{
    const WrongMove *wrong = &diagnosis->first_wrong;
    json_t *candidates = json_array();
    for (size_t i = 0; i < wrong->move.candidate_count; i++) {
        const Candidate *candidate = &wrong->move.candidates[i];
        json_array_append_new(candidates, json_pack("{so so sb so}", "vertex",
                                                    name_json(diagnosis, candidate->vertex),
                                                    "score", command_json_number(candidate->score),
                                                    "chosen", candidate->chosen, "note",
                                                    command_json_text(candidate->note)));
    }
    return json_pack("{so so so so}", "sentence", command_json_text(wrong->move.sentence),
                     "candidates", candidates, "right",
                     name_json(diagnosis, wrong->judgement.right), "rank",
                     step_json(wrong->judgement.rank));
}

static json_t *events_json(const Diagnosis *diagnosis)
{
    json_t *object = json_object();
    for (EventId id = 0; id < EVENT_COUNT; id++) {
        const ProofEvent *event = &diagnosis->blame.events[id];
        const Vertex where[2] = {event->where.u, event->where.v};
        json_object_set_new(object, (char[]){(char)('A' + id), '\0'},
                            json_pack("{so sb so}", "failures", count_json(event->failures),
                                      "to_blame", event->to_blame, "where",
                                      vertices_json(diagnosis, where,
                                                    event->failures == 0 ? 0
                                                    : id == EVENT_B      ? 1
                                                                         : 2)));
    }
    return object;
}

static json_t *blame_json(const Diagnosis *diagnosis)
{
    static const char *const cases[GREEDY_RULE_COUNT] = {[GREEDY_START] = "start-degree",
                                                         [GREEDY_ARRANGE] = "start-order",
                                                         [GREEDY_ONE] = "|U|=1",
                                                         [GREEDY_SEVERAL] = "|U|>=2",
                                                         [GREEDY_NONE] = "|U|=0"};
    const Blame *blame = &diagnosis->blame;
    const EdgeChange *edges = &blame->edges;
    return json_pack("{so ss so so so so}", "stop_step", step_json(blame->stop_step), "case",
                     cases[blame->stop_step ? blame->stop_rule : blame->mistake_rule],
                     "mistake_step", step_json(blame->mistake_step), "missing",
                     edges_json(diagnosis, edges->red, edges->red_count, true), "spurious",
                     edges_json(diagnosis, edges->blue, edges->blue_count, true), "events",
                     diagnosis->truth ? events_json(diagnosis) : json_null());
}

static json_t *gap_json(const Diagnosis *diagnosis)
{
    const Gap *gap = &diagnosis->gap;
    return json_pack("{so so so so so}", "fractional",
                     edges_json(diagnosis, gap->fractional, gap->fractional_count, false),
                     "alternating_cycle", vertices_json(diagnosis, gap->cycle, gap->cycle_length),
                     "too_few_edges", count_json(gap->too_few), "too_many_edges",
                     count_json(gap->too_many), "pieces", count_json(gap->pieces));
}

static json_t *vertex_margins_json(const Diagnosis *diagnosis)
{
    const SidesDiagnosis *sides = &diagnosis->sides;
    json_t *list = json_array();
    for (size_t i = 0; i < sides->count; i++) {
        const VertexMargin *vertex_margin = &sides->vertices[i];
        json_t *object = json_pack("{so so}", "vertex", name_json(diagnosis, vertex_margin->vertex),
                                   "margin", command_json_number(vertex_margin->margin));
        if (sides->has_neighbours) {
            json_object_set_new(object, "own_side", count_json(vertex_margin->own));
            json_object_set_new(object, "other_side", count_json(vertex_margin->other));
        }
        if (sides->has_votes) {
            json_object_set_new(object, "votes_for", count_json(vertex_margin->votes_for));
            json_object_set_new(object, "votes_against", count_json(vertex_margin->votes_against));
        }
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *input_json(const Diagnosis *diagnosis)
{
    json_t *object = json_pack("{so}", "notes", command_json_lines(&diagnosis->input));
    const InputReport *report = &diagnosis->report;
    if (diagnosis->answer.kind != ANSWER_LABELS) {
        json_object_update_new(
            object, json_pack("{so so so s[ooo]}", "empty_rows",
                              count_json(report->empty_rows + diagnosis->instance->aside.count),
                              "components", count_json(report->components.count),
                              "missing_fraction", command_json_number(report->missing), "coverage",
                              command_json_number(report->least_coverage),
                              command_json_number(report->median_coverage),
                              command_json_number(report->most_coverage)));
    }
    return object;
}

json_t *explain_json(const Diagnosis *diagnosis)
{
    json_t *object = json_pack(
        "{ss so so so sb so so so so so so}", "verdict", diagnosis_verdict_name(diagnosis),
        "sentence", command_json_text(diagnosis->sentence), "evidence",
        command_json_lines(&diagnosis->evidence), "advice", command_json_lines(&diagnosis->advice),
        "could_be_noise", diagnosis->noise, "first_wrong_move",
        step_json(diagnosis->first_wrong.step), "score", command_json_number(diagnosis->score),
        "truth_score", command_json_number(diagnosis->truth_score), "defects",
        defects_json(diagnosis), "weak_joins", joins_json(diagnosis), "input",
        input_json(diagnosis));
    if (diagnosis->truth && diagnosis->answer.kind != ANSWER_LABELS &&
        diagnosis->verdict != VERDICT_UNFINISHED) {
        json_object_update_new(object, errors_json(diagnosis));
    }
    if (diagnosis->first_wrong.step > 0) {
        json_object_set_new(object, "wrong_move", wrong_move_json(diagnosis));
    }
    if (diagnosis->blame.stop_step + diagnosis->blame.mistake_step > 0) {
        json_object_set_new(object, "blame", blame_json(diagnosis));
    }
    if (diagnosis->verdict == VERDICT_RELAXATION_GAP) {
        json_object_set_new(object, "gap", gap_json(diagnosis));
    }
    if (instance_hides_order(diagnosis->instance)) {
        json_object_set_new(object, "structure",
                            json_string(structure_name(diagnosis->instance->structure.kind)));
    }
    if (diagnosis->answer.kind == ANSWER_ORDER && diagnosis->verdict != VERDICT_UNFINISHED &&
        diagnosis->verdict != VERDICT_RULE_STOP) {
        json_object_set_new(object, "pieces", pieces_json(diagnosis->instance, &diagnosis->answer));
    }
    if (diagnosis->joins.confidence) {
        json_object_set_new(object, "confidence", confidence_json(diagnosis));
    }
    if (diagnosis->answer.kind == ANSWER_LABELS) {
        json_object_set_new(object, "vertices", vertex_margins_json(diagnosis));
    } else if (diagnosis->instance->ring.likelihood.family != FAMILY_EMPIRICAL) {
        const RingTheory theory = ring_theory(&diagnosis->instance->ring);
        json_object_set_new(object, "exact_margin", command_json_number(theory.exact_margin));
        json_object_set_new(object, "almost_exact_margin",
                            command_json_number(theory.almost_exact_margin));
    }
    return object;
}
