#include "study/explain/wrong_moves.h"

#include "graph/difference.h"
#include "graph/places.h"

enum {
    SIGN_SAMPLE = 512, // vertices read to tell which way round the sides are
    PROBES = 128,      // steps looked at on the way to the first wrong move
    FIRST_WINDOW = 64, // steps searched at once, going back
};

// The vertices linked to `v` on either side, or NO_VERTEX.
static Pair links_of(const Answer *answer, Vertex v)
{
    const size_t n = answer->n, place = answer->position[v], before = place_before(place, n);
    return (Pair){answer->linked[before] ? answer->order[before] : NO_VERTEX,
                  answer->linked[place] ? answer->order[(place + 1) % n] : NO_VERTEX};
}

static bool is_false_link(const Answer *truth, Vertex v, Vertex other)
{
    return other != NO_VERTEX && !answer_joins(truth, 1, v, other);
}

// Scores that only rise down the list are costs, such as angles, and the list is their ranking.
static bool is_ranked_as_listed(const Move *move)
{
    for (size_t i = 1; i < move->candidate_count; i++) {
        if (move->candidates[i].score < move->candidates[i - 1].score) {
            return false;
        }
    }
    return true;
}

// Among equals, the chosen candidate comes first.
static size_t rank_of(const Move *move, Vertex v)
{
    const bool as_listed = is_ranked_as_listed(move);
    for (size_t i = 0; i < move->candidate_count; i++) {
        if (move->candidates[i].vertex == v) {
            const float score = move->candidates[i].score;
            size_t rank = 1;
            for (size_t j = 0; j < move->candidate_count; j++) {
                const Candidate *other = &move->candidates[j];
                const bool level = as_listed || other->score == score;
                rank += j != i && (level ? other->chosen || j < i : other->score > score);
            }
            return rank;
        }
    }
    return 0;
}

// Which true neighbour of `end` should have come next: the one that it is not yet linked to, and
// if both are free, the one that the move liked better.
static Judgement should_follow(const Answer *truth, const Answer *answer, const Move *move,
                               Vertex end)
{
    const Pair wanted = links_of(truth, end), held = links_of(answer, end);
    Judgement best = {true, NO_VERTEX, 0};
    for (size_t i = 0; i < 2; i++) {
        const Vertex v = i ? wanted.v : wanted.u;
        const size_t rank = rank_of(move, v);
        if (v != NO_VERTEX && v != held.u && v != held.v &&
            (best.right == NO_VERTEX || (rank > 0 && (best.rank == 0 || rank < best.rank)))) {
            best = (Judgement){true, v, rank};
        }
    }
    return best;
}

static Judgement judge_order(const Answer *truth, const Stage *stage, const Move *move)
{
    const Answer *answer = &stage->answer;
    if (stage->status == RUN_STOPPED) {
        const size_t last = answer_reach(answer, 0, answer->n - 1);
        const bool on_course =
            last > 0 && !is_false_link(truth, answer->order[last], answer->order[last - 1]);
        return on_course ? should_follow(truth, answer, move, answer->order[last])
                         : (Judgement){true, NO_VERTEX, 0};
    }
    if (move->subject == NO_VERTEX) {
        return (Judgement){false, NO_VERTEX, 0};
    }
    const Pair links = links_of(answer, move->subject);
    const bool wrong = is_false_link(truth, move->subject, links.u) ||
                       is_false_link(truth, move->subject, links.v);
    if (wrong && (links.u == NO_VERTEX || links.v == NO_VERTEX)) {
        return should_follow(truth, answer, move, links.u == NO_VERTEX ? links.v : links.u);
    }
    return (Judgement){wrong, NO_VERTEX, 0};
}

static bool has_spurious_edge(const Answer *truth, const Answer *answer, size_t k, Vertex v)
{
    for (size_t i = 0; v != NO_VERTEX && i < answer->edge_count; i++) {
        const Edge edge = answer->edges[i];
        if ((edge.u == v || edge.v == v) && !answer_joins(truth, k, edge.u, edge.v)) {
            return true;
        }
    }
    return false;
}

static bool is_on_wrong_side(const Answer *truth, const Stage *stage, Vertex v)
{
    const Answer chain = answer_of_sides(stage->spins, truth->n);
    const Answer *answer = stage->spins && stage->status == RUN_GOING ? &chain : &stage->answer;
    if (v == NO_VERTEX || !answer_label(truth, v) || !answer_label(answer, v)) {
        return false;
    }
    // It is wrong if its true group and the group that it is put in differ more than they overlap.
    int lead[2] = {0};
    for (Vertex u = 0; u < truth->n; u += (Vertex)(1 + truth->n / SIGN_SAMPLE)) {
        const bool truly = answer_label(truth, u) == answer_label(truth, v);
        const bool found = answer_label(answer, u) == answer_label(answer, v);
        if (answer_label(truth, u) && answer_label(answer, u)) {
            lead[0] += truly * (found ? 1 : -1);
            lead[1] += found * (truly ? 1 : -1);
        }
    }
    return lead[0] + lead[1] < 0;
}

Judgement diagnosis_judge_move(const Instance *instance, const Stage *stage, const Move *move)
{
    const Answer *truth = instance_truth(instance);
    Judgement judgement = {false, NO_VERTEX, 0};
    if (!truth || !move) {
        return judgement;
    }
    switch (stage->answer.kind) {
    case ANSWER_ORDER:
        return judge_order(truth, stage, move);
    case ANSWER_EDGES:
        judgement.wrong = has_spurious_edge(truth, &stage->answer, instance->problem.scoring.band.k,
                                            move->subject);
        break;
    case ANSWER_LABELS:
        judgement.wrong = is_on_wrong_side(truth, stage, move->subject);
        break;
    }
    return judgement;
}

void diagnosis_describe_judgement(const Instance *instance, const Move *move, Judgement judgement,
                                  char *text, size_t size)
{
    const Names *names = &instance->names;
    if (!judgement.wrong) {
        text_format(text, size, "%s", "");
    } else if (judgement.rank > 0) {
        text_format(text, size, "The right one was %s, ranked %zu of %zu.",
                    mention(names, judgement.right).text, judgement.rank, move->candidates_weighed);
    } else if (judgement.right != NO_VERTEX) {
        text_format(text, size, "The right one was %s, which was not among the %scandidates.",
                    mention(names, judgement.right).text,
                    move->candidates_weighed > move->candidate_count ? "leading " : "");
    } else {
        text_format(text, size, "This move departs from the truth.");
    }
}

static size_t count_errors(const Run *run)
{
    const Instance *instance = run_instance(run);
    const Answer *truth = &instance->truth, *answer = &run_stage(run)->answer;
    const size_t k = instance->problem.scoring.band.k;
    size_t errors = 0;
    for (size_t i = 0; i < answer->edge_count; i++) {
        errors += !answer_joins(truth, k, answer->edges[i].u, answer->edges[i].v);
    }
    for (Vertex v = 0; answer->kind == ANSWER_ORDER && v < answer->n; v++) {
        errors += is_false_link(truth, v, links_of(answer, v).v);
    }
    return errors;
}

// A search's move that concerns no one vertex is wrong if it adds to the errors.
static bool step_is_wrong(Run *run, Progress *progress)
{
    const Move *move = run_move(run);
    if (diagnosis_judge_move(run_instance(run), run_stage(run), move).wrong) {
        return true;
    }
    if (!move || move->subject != NO_VERTEX || !run_algorithm(run)->search) {
        return false;
    }
    const uint64_t step = run_stage(run)->moves;
    const size_t errors = count_errors(run);
    if (errors == 0) {
        return false;
    }
    run_seek(run, step - 1, progress);
    const bool added = count_errors(run) < errors;
    run_seek(run, step, progress);
    return added;
}

// The first wrong step from `first` to `last`, or the last such; 0 if there is none.
static uint64_t scan(Run *run, uint64_t first, uint64_t last, bool latest, Progress *progress)
{
    uint64_t found = 0;
    for (uint64_t step = first; step <= last && (latest || !found); step++) {
        run_seek(run, step, progress);
        if (run_stage(run)->moves != step ||
            !progress_report(progress, "looking for a wrong move", (double)step,
                             (double)run_stage(run)->planned)) {
            break;
        }
        found = step_is_wrong(run, progress) ? step : found;
    }
    return progress_cancelled(progress) ? 0 : found;
}

bool diagnosis_seek_wrong(Run *run, int direction, Progress *progress)
{
    const uint64_t from = run_stage(run)->moves;
    if (!instance_truth(run_instance(run))) {
        return false;
    }
    uint64_t found = direction < 0 ? 0 : scan(run, from + 1, RUN_END - 1, false, progress);
    // Going back a step replays from a checkpoint, so look forwards, through ever wider windows.
    for (uint64_t end = from, width = FIRST_WINDOW;
         direction < 0 && !found && end > 1 && !progress_cancelled(progress); width *= 2) {
        const uint64_t first = end > width ? end - width : 1;
        found = scan(run, first, end - 1, true, progress);
        end = first;
    }
    run_seek(run, found ? found : from, NULL);
    return found > 0;
}

// The false links or spurious edges that a run ends with.
typedef struct Errors {
    Edge *pairs;
    size_t count;
    Weights graph; // the same, to look up
} Errors;

static bool list_errors(Errors *errors, Pool *pool, const Run *run)
{
    const Instance *instance = run_instance(run);
    const Answer *answer = &run_stage(run)->answer;
    Difference difference;
    const size_t k = answer->kind == ANSWER_EDGES ? instance->problem.scoring.band.k : 1;
    if (!difference_find(&difference, pool, &instance->truth, answer, k, DIFFERENCE_SO_FAR)) {
        return false;
    }
    *errors = (Errors){.pairs = difference.blue, .count = difference.spurious};
    return answer->kind == ANSWER_ORDER ||
           weights_from_edges(&errors->graph, pool, answer->n, errors->pairs, errors->count, NULL);
}

static size_t count_present(const Errors *errors, const Answer *answer)
{
    size_t present = 0;
    for (size_t i = 0; answer->kind == ANSWER_ORDER && i < errors->count; i++) {
        present += answer_joins(answer, 1, errors->pairs[i].u, errors->pairs[i].v);
    }
    for (size_t i = 0; i < answer->edge_count; i++) {
        present += weights_sparse_at(&errors->graph, answer->edges[i].u, answer->edges[i].v) > 0;
    }
    return present;
}

// The step at which more of the errors are first present than at the start, or 0. A long run is
// probed at even steps and then bisected, which can miss an error that is made and soon undone.
static uint64_t first_appearance(const Errors *errors, Run *run, uint64_t end, Progress *progress)
{
    run_seek(run, 0, progress);
    const size_t inherited = count_present(errors, &run_stage(run)->answer);
    uint64_t clean = 0, wrong = 0;
    while (!progress_cancelled(progress) && (wrong ? clean + 1 < wrong : clean < end)) {
        const uint64_t stride = wrong ? (wrong - clean) / 2 : 1 + end / PROBES;
        const uint64_t step = clean + stride < end ? clean + stride : end;
        run_seek(run, step, progress);
        *(count_present(errors, &run_stage(run)->answer) > inherited ? &wrong : &clean) = step;
    }
    return wrong;
}

bool diagnosis_first_wrong(WrongMove *first, Run *run, Progress *progress)
{
    const uint64_t end = run_stage(run)->moves;
    const bool stopped = run_stage(run)->status == RUN_STOPPED;
    Pool scratch = {0};
    Errors errors;
    const bool ok = list_errors(&errors, &scratch, run);
    uint64_t step = ok && errors.count > 0 ? first_appearance(&errors, run, end, progress) : 0;
    pool_free(&scratch);
    step = step == 0 && stopped ? end : step;
    run_seek(run, step, progress);
    const Move *move = run_move(run);
    *first = (WrongMove){0};
    if (move) {
        *first =
            (WrongMove){step, *move, diagnosis_judge_move(run_instance(run), run_stage(run), move)};
        first->judgement.wrong = true;
    }
    return ok;
}
