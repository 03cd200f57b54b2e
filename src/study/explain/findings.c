#include "study/explain/findings.h"

#include <inttypes.h>

#include "step/mention.h"
#include "study/explain/greedy_words.h"

enum {
    JOINS_MARKED = 10,
    ZOOM_GATHERS = 80, // a finding's ends share one zoom if they are within this many places
    ZOOM_LEAST = 16,
};

// How many findings come before the defects.
static size_t causes(const Diagnosis *diagnosis)
{
    return diagnosis->blame.mistake_step > 0 || diagnosis->gap.cycle_length > 0;
}

size_t diagnosis_count(const Diagnosis *diagnosis)
{
    return diagnosis->verdict == VERDICT_UNFINISHED
               ? 0
               : causes(diagnosis) +
                     (diagnosis->by_jumps ? diagnosis->runs.jump_count : diagnosis->defects.count) +
                     diagnosis->joins.count + diagnosis->sides.count;
}

const char *diagnosis_findings_title(const Diagnosis *diagnosis)
{
    if (diagnosis->answer.kind == ANSWER_LABELS) {
        return diagnosis->truth ? "Misplaced vertices" : "Least sure vertices";
    }
    return diagnosis->by_jumps ? "Jumps between runs" : diagnosis->truth ? "Defects" : "Weak joins";
}

const char *diagnosis_value_title(const Diagnosis *diagnosis)
{
    return diagnosis->truth && diagnosis->answer.kind != ANSWER_LABELS ? "score" : "margin";
}

static void find_mistake(const Diagnosis *diagnosis, Finding *finding)
{
    const Blame *blame = &diagnosis->blame;
    *finding = (Finding){.kind = FINDING_MISTAKE,
                         .title = "Algorithm 1's mistake",
                         .label = "mistake",
                         .value = NAN,
                         .vertices = &blame->anchor,
                         .vertex_count = 1,
                         .edges = blame->edges,
                         .red_means = "missing",
                         .blue_means = "spurious"};
    const char *anchor = diagnosis_name(diagnosis, blame->anchor);
    TEXT_FORMAT(finding->where, "step %" PRIu64 ", from %s", blame->mistake_step, anchor);
    TEXT_FORMAT(finding->what, "Working from %s, step %" PRIu64 " %s because ",
                mention(&diagnosis->instance->names, blame->anchor).text, blame->mistake_step,
                blame->mistake_step == blame->stop_step ? "stops" : "goes wrong");
    diagnosis_append_blamed(diagnosis, finding->what, sizeof finding->what);
    TEXT_APPEND(finding->what, ".");
}

static void find_cycle(const Diagnosis *diagnosis, Finding *finding)
{
    const Gap *gap = &diagnosis->gap;
    *finding = (Finding){.kind = FINDING_CYCLE,
                         .title = "An alternating cycle",
                         .label = "cycle",
                         .vertices = gap->cycle,
                         .vertex_count = gap->cycle_length,
                         .edges = gap->cycle_edges,
                         .red_means = "missed",
                         .blue_means = "spurious"};
    finding->value = edge_change_score(&gap->cycle_edges, &diagnosis->instance->problem.scoring);
    TEXT_FORMAT(finding->where, "%zu edges, from %s", gap->cycle_length,
                diagnosis_name(diagnosis, gap->cycle[0]));
    TEXT_FORMAT(finding->what,
                "Trading these %zu planted edges for %zu others keeps every degree, and changes "
                "the score by %s%s.",
                gap->cycle_length / 2, gap->cycle_length / 2, finding->value < 0 ? "-" : "+",
                diagnosis_amount(finding->value).text);
}

static void say_defect(const Diagnosis *diagnosis, const Defect *defect, Finding *finding)
{
    const size_t count = defect->vertex_count;
    const char *first = diagnosis_name(diagnosis, defect->vertices[0]);
    const char *last = diagnosis_name(diagnosis, defect->vertices[count - 1]);
    const Mention from = mention(&diagnosis->instance->names, defect->vertices[0]);
    const Mention to = mention(&diagnosis->instance->names, defect->vertices[count - 1]);
    TEXT_FORMAT(finding->where, "%s … %s (%zu)", first, last, count);
    switch (defect->kind) {
    case DEFECT_SWAP:
        TEXT_FORMAT(finding->where, "%s, %s", first, last);
        TEXT_FORMAT(finding->what, "%s and %s are swapped.", from.text, to.text);
        break;
    case DEFECT_DISPLACED_VERTEX:
        TEXT_FORMAT(finding->where, "%s", first);
        TEXT_FORMAT(finding->what, "%s has left its place for another.", from.text);
        break;
    case DEFECT_REVERSAL:
    case DEFECT_MOVED_SEGMENT:
        TEXT_FORMAT(finding->what, "The %zu vertices from %s to %s %s.", count, from.text, to.text,
                    defect->kind == DEFECT_REVERSAL ? "run backwards"
                    : defect->turned                ? "stand elsewhere, and backwards"
                                                    : "stand elsewhere");
        break;
    case DEFECT_OTHER:
        TEXT_FORMAT(finding->where, "%zu vertices, from %s", count, first);
        TEXT_FORMAT(finding->what,
                    "Among %zu vertices, from %s on, the answer misses %zu edge%s and adds %zu.",
                    count, from.text, defect->edges.red_count, text_plural(defect->edges.red_count),
                    defect->edges.blue_count);
        break;
    }
}

static void find_defect(const Diagnosis *diagnosis, size_t index, Finding *finding)
{
    const Defect *defect = &diagnosis->defects.at[index];
    const double change = defect->score_change;
    *finding = (Finding){.kind = FINDING_DEFECT,
                         .label = defect_kind_name(defect->kind),
                         .value = change,
                         .vertices = defect->vertices,
                         .vertex_count = defect->vertex_count,
                         .edges = defect->edges,
                         .red_means = "missed",
                         .blue_means = "spurious"};
    TEXT_FORMAT(finding->title, "Defect %zu of %zu", causes(diagnosis) + index + 1,
                diagnosis_count(diagnosis));
    say_defect(diagnosis, defect, finding);
    if (change == 0) {
        TEXT_APPEND(finding->what, " The score is the same either way.");
        return;
    }
    const bool alone = diagnosis_is_of_wrong_order(diagnosis) && !defect->crowded;
    TEXT_APPEND(finding->what, " %s %s the score by %s%s.",
                defect->crowded ? "It touches another defect, and its share" : "That",
                change > 0 ? "raises" : "lowers", diagnosis_amount(change).text,
                !alone                             ? ""
                : change < 0                       ? ", so a better search would mend it"
                : diagnosis->attribution.own_score ? ", so the noise is to blame"
                                                   : ", so this score prefers the error");
}

static void find_jump(const Diagnosis *diagnosis, size_t index, Finding *finding)
{
    RunJump *jump = &diagnosis->runs.jumps[index];
    const Names *names = &diagnosis->instance->names;
    const double lead = jump->gain - jump->due_gain;
    *finding = (Finding){.kind = FINDING_JUMP,
                         .label = jump->due == NO_VERTEX ? "none"
                                  : jump->due_was_taken  ? "already used"
                                  : lead > 0             ? "a worse fit"
                                  : lead < 0             ? "a better fit"
                                                         : "as good a fit",
                         .value = lead,
                         .vertices = jump->vertices,
                         .vertex_count = 2,
                         .edges = {&jump->missed, &jump->spurious, jump->due != NO_VERTEX, 1},
                         .red_means = "was due",
                         .blue_means = "was taken"};
    TEXT_FORMAT(finding->title, "Jump %zu of %zu", causes(diagnosis) + index + 1,
                diagnosis_count(diagnosis));
    TEXT_FORMAT(finding->where, "%s → %s", names_at(names, jump->vertices[0]),
                names_at(names, jump->vertices[1]));
    TEXT_FORMAT(finding->what,
                "After a run of %zu, it jumps from %s to %s, which belongs %zu places away. ",
                jump->run_length, mention(names, jump->vertices[0]).text,
                mention(names, jump->vertices[1]).text, jump->distance);
    if (jump->due == NO_VERTEX) {
        TEXT_APPEND(finding->what, "The true line ends there.");
    } else if (jump->due_was_taken) {
        TEXT_APPEND(finding->what, "The right one, %s, was already used, at place %" PRIu32 ".",
                    mention(names, jump->due).text, diagnosis->answer.position[jump->due] + 1);
    } else {
        TEXT_APPEND(finding->what, "The right one, %s, fits %s: it would gain %.3g, against %.3g.",
                    mention(names, jump->due).text,
                    lead > 0   ? "worse"
                    : lead < 0 ? "better"
                               : "no better",
                    jump->due_gain, jump->gain);
    }
}

static const char *name_at(const Diagnosis *diagnosis, size_t place)
{
    return diagnosis_name(diagnosis, diagnosis->answer.order[place % diagnosis->answer.n]);
}

// Returns a word for the rival.
static const char *say_rival(const Diagnosis *diagnosis, Rival rival, char *text, size_t size)
{
    const char *first = name_at(diagnosis, rival.first);
    if (rival.kind == RIVAL_CUT) {
        text_append(text, size, "Cutting it");
        return "cut";
    }
    const char *last = name_at(diagnosis, (size_t)rival.first + rival.length - 1);
    if (rival.kind == RIVAL_REVERSE && rival.length == 2) {
        text_append(text, size, "Swapping %s and %s", first, last);
        return "swap";
    }
    text_append(text, size, "%s ", rival.kind == RIVAL_REVERSE ? "Reversing" : "Moving");
    if (rival.length > 1) {
        text_append(text, size, "the %" PRIu32 " from %s to ", rival.length, first);
    }
    text_append(text, size, "%s%s", last, rival.turned && rival.length > 1 ? ", backwards," : "");
    if (rival.kind == RIVAL_REVERSE) {
        return "reversal";
    }
    const bool front = rival.after == diagnosis->answer.n;
    text_append(text, size, " to %s%s", front ? "the front" : "follow ",
                front ? "" : name_at(diagnosis, rival.after));
    return "move";
}

static void find_join(const Diagnosis *diagnosis, size_t index, Finding *finding)
{
    const WeakJoin *join = &diagnosis->joins.weak[index];
    const double margin = join->rival.margin;
    *finding = (Finding){.kind = FINDING_JOIN,
                         .value = margin,
                         .vertices = join->vertices,
                         .vertex_count = 2,
                         .edges = join->edges,
                         .red_means = "would go",
                         .blue_means = "would come"};
    TEXT_FORMAT(finding->title, "Weak join %zu of %zu", index + 1, diagnosis->joins.count);
    TEXT_FORMAT(finding->where, "%s | %s", name_at(diagnosis, join->place),
                name_at(diagnosis, join->place + 1));
    TEXT_FORMAT(finding->what, "%s meets %s. ", name_at(diagnosis, join->place),
                name_at(diagnosis, join->place + 1));
    finding->label = say_rival(diagnosis, join->rival, finding->what, sizeof finding->what);
    if (margin == 0) {
        TEXT_APPEND(finding->what, " would score the same.");
    } else {
        TEXT_APPEND(finding->what, " would %s the score by %s.", margin < 0 ? "raise" : "lower",
                    diagnosis_amount(margin).text);
    }
}

static void find_vertex(const Diagnosis *diagnosis, size_t index, Finding *finding)
{
    const VertexMargin *vertex_margin = &diagnosis->sides.vertices[index];
    *finding = (Finding){.kind = FINDING_VERTEX,
                         .label = diagnosis->truth ? "misplaced" : "unsure",
                         .value = vertex_margin->margin,
                         .vertices = &vertex_margin->vertex,
                         .vertex_count = 1};
    TEXT_FORMAT(finding->title, "%s vertex %zu of %zu", diagnosis->truth ? "Misplaced" : "Unsure",
                index + 1, diagnosis->sides.count);
    TEXT_FORMAT(finding->where, "%s", diagnosis_name(diagnosis, vertex_margin->vertex));
    sides_describe(&diagnosis->sides, &diagnosis->instance->problem, index, finding->what,
                   sizeof finding->what);
}

Finding diagnosis_finding(const Diagnosis *diagnosis, size_t index)
{
    Finding finding;
    if (diagnosis->answer.kind == ANSWER_LABELS) {
        find_vertex(diagnosis, index, &finding);
    } else if (!diagnosis->truth) {
        find_join(diagnosis, index, &finding);
    } else if (index < causes(diagnosis)) {
        (diagnosis->gap.cycle ? find_cycle : find_mistake)(diagnosis, &finding);
    } else {
        (diagnosis->by_jumps ? find_jump : find_defect)(diagnosis, index - causes(diagnosis),
                                                        &finding);
    }
    return finding;
}

void diagnosis_describe(const Diagnosis *diagnosis, size_t index, char *text, size_t size)
{
    const Finding finding = diagnosis_finding(diagnosis, index);
    text_format(text, size, "%s: %s", finding.title, finding.what);
}

bool diagnosis_check_focus(const Diagnosis *diagnosis, uint64_t defect, Error *error)
{
    const size_t count = diagnosis_count(diagnosis);
    return defect <= count ||
           error_set(error, "--defect %" PRIu64 " is too many: this answer has %zu finding%s",
                     defect, count, text_plural(count));
}

void diagnosis_format_weight(const Diagnosis *diagnosis, Edge edge, char *text, size_t size)
{
    const float weight = weights_at(&diagnosis->instance->observed, edge.u, edge.v);
    if (isnan(weight)) {
        text_format(text, size, "unobserved");
    } else {
        text_format(text, size, "%s%s", weight < 0 ? "-" : "", diagnosis_amount(weight).text);
    }
    text_append(text, size, "%s", edge.value < 1 ? ", half" : "");
}

void diagnosis_focus(const Diagnosis *diagnosis, size_t index, Settings *settings)
{
    const Finding finding = diagnosis_finding(diagnosis, index);
    const Vertex *position = diagnosis->answer.position;
    const size_t n = diagnosis->answer.n, centre = position[finding.vertices[0]];
    size_t low = centre, high = centre;
    for (size_t i = 0; i < 2 * edge_change_count(&finding.edges); i++) {
        const Edge edge = edge_change_at(&finding.edges, i / 2);
        const size_t place = position[i % 2 ? edge.v : edge.u];
        if (place + ZOOM_GATHERS >= centre && place <= centre + ZOOM_GATHERS) {
            low = place < low ? place : low;
            high = place > high ? place : high;
        }
    }
    size_t side = high - low + ZOOM_LEAST;
    side = side < n ? side : n;
    size_t first = low > ZOOM_LEAST / 2 ? low - ZOOM_LEAST / 2 : 0;
    first = first + side <= n ? first : n - side;
    // Whole rows say more of a community's vertex, and the columns of votes are polls.
    const bool sides = finding.kind == FINDING_VERTEX;
    const size_t column = finding.vertex_count == 2 ? position[finding.vertices[1]] : centre;
    settings->defect = index + 1;
    settings->zoom = sides ? (Tuple){{0}} : (Tuple){{first + 1, first + 1, side}};
    settings->cursor = (Tuple){{centre + 1, diagnosis->instance->problem.votes ? 1 : column + 1}};
    settings->given[OPTION_DEFECT] = settings->given[OPTION_CURSOR] = true;
    settings->given[OPTION_ZOOM] = !sides;
}

Marks diagnosis_marks(const Diagnosis *diagnosis, uint64_t defect)
{
    const size_t joins = diagnosis->joins.count;
    Marks marks = {.joins = diagnosis->joins.between,
                   .join_count = joins < JOINS_MARKED ? joins : JOINS_MARKED};
    if (defect > 0 && defect <= diagnosis_count(diagnosis)) {
        const Finding finding = diagnosis_finding(diagnosis, (size_t)defect - 1);
        marks.focus = finding.vertices;
        marks.focus_count = finding.vertex_count;
        marks.join_count =
            joins > 0 && defect > marks.join_count ? (size_t)defect : marks.join_count;
    }
    return marks;
}
