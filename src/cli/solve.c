// planted solve: runs an algorithm and prints its answer.
#include <inttypes.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "export/figure_file.h"
#include "graph/alignment.h"
#include "graph/difference.h"
#include "io/write/output.h"
#include "io/write/write.h"
#include "io/write/write_table.h"
#include "ring/structure/words.h"

typedef struct Result {
    Pool pool;
    const Instance *instance;
    const Algorithm *algorithm;
    const Stage *stage;
    Answer answer; // an unfinished order holds only the vertices that it placed
    double score, seconds;
    Difference difference;
    Alignment alignment; // n is 0 unless a whole order has a truth
    double rand_index;   // of labels, or of pieces if the truth has several; otherwise NaN
    bool interrupted;
    const Vertex *columns; // of a table
} Result;

static bool gather(Result *result, Run *run, Error *error)
{
    const Instance *instance = run_instance(run);
    const Stage *stage = run_stage(run);
    *result = (Result){.instance = instance,
                       .algorithm = run_algorithm(run),
                       .stage = stage,
                       .score = run_score(run),
                       .seconds = run_seconds(run)};
    Answer *answer = &result->answer;
    if (!answer_clone(answer, &result->pool, &stage->answer)) {
        return error_out_of_memory(error);
    }
    if (answer->kind == ANSWER_LABELS) {
        answer_sort_by_label(answer);
    }
    const Answer *truth = instance_truth(instance);
    const bool grouped = truth && answer->kind == truth->kind &&
                         (truth->kind == ANSWER_LABELS || !answer_is_whole(truth));
    result->rand_index = grouped ? difference_rand_index(truth, answer) : NAN;
    if (instance_table(instance)) {
        result->columns = table_column_order(&instance->table, answer, &result->pool);
    }
    if (instance_truth(instance)) {
        difference_find(&result->difference, &result->pool, &instance->truth, answer,
                        instance->problem.scoring.band.k, DIFFERENCE_COUNTS);
    }
    if (instance_truth(instance) && answer->kind == ANSWER_ORDER && stage->status == RUN_DONE &&
        !alignment_find(&result->alignment, &instance->truth, answer,
                        instance->problem.scoring.band.shape)) {
        return error_out_of_memory(error);
    }
    if (answer->kind == ANSWER_ORDER && stage->status != RUN_DONE) {
        answer->n = 0;
        for (size_t place = 0; place < stage->answer.n; place++) {
            if (answer_is_placed(&stage->answer, place)) {
                answer->order[answer->n++] = stage->answer.order[place];
            }
        }
    }
    return pool_ok(&result->pool, error);
}

static double missed_fraction(const Difference *difference)
{
    return difference->total ? (double)difference->missed / (double)difference->total : 0;
}

static void summarise(const Result *result)
{
    const Stage *stage = result->stage;
    const Difference *difference = &result->difference;
    char line[512];
    TEXT_FORMAT(line, "%s: %" PRIu64 " move%s in %.3g s, score %.6g", result->algorithm->name,
                stage->moves, text_plural(stage->moves), result->seconds, result->score);
    if (result->answer.n < stage->answer.n) {
        TEXT_APPEND(line, "; placed %zu of %zu vertices", result->answer.n, stage->answer.n);
    }
    if (instance_truth(result->instance) && difference->exact) {
        TEXT_APPEND(line, "; exact");
    } else if (instance_truth(result->instance)) {
        const bool sides = stage->answer.kind == ANSWER_LABELS;
        TEXT_APPEND(line, "; %s %zu of %zu %s (%.3g%%)", sides ? "misplaced" : "missed",
                    difference->missed, difference->total, sides ? "vertices" : "planted edges",
                    100 * missed_fraction(difference));
        if (result->alignment.n > 0) {
            TEXT_APPEND(line, ", mean shift %.3g, rank correlation %.4f",
                        result->alignment.mean_shift,
                        floor(1e4 * result->alignment.rank_correlation) / 1e4);
        }
        if (stage->answer.kind == ANSWER_EDGES) {
            TEXT_APPEND(line, ", with %zu spurious", difference->spurious);
        } else if (!isnan(result->rand_index)) {
            TEXT_APPEND(line, "; adjusted Rand index %.3f", result->rand_index);
        }
    }
    if (*stage->reason) {
        console_say("%s%s", stage->status == RUN_STOPPED ? "stopped: " : "", stage->reason);
    }
    console_say("%s", line);
}

static void add_beliefs(json_t *object, const Result *result)
{
    const Stage *stage = result->stage;
    json_object_set_new(object, "communities", json_integer((json_int_t)stage->answer.group_count));
    if (stage->groups.count == 0) {
        return;
    }
    json_t *beliefs = json_object();
    for (Vertex v = 0; v < stage->answer.n; v++) {
        const Belief belief = stage->beliefs[v];
        const double chance = belief.group == answer_label(&stage->answer, v) ? belief.chance : NAN;
        json_object_set_new(beliefs, names_at(&result->instance->names, v),
                            command_json_number(round(1e4 * chance) / 1e4));
    }
    json_object_update_new(object, json_pack("{sI so so}", "evident_communities",
                                             (json_int_t)stage->groups.count, "evidence",
                                             command_json_number(stage->groups.evidence), "beliefs",
                                             beliefs));
}

static void add_answer(json_t *object, const Result *result)
{
    const Names *names = &result->instance->names;
    const Answer *answer = &result->answer;
    json_t *aside = names_json(&result->instance->aside, NULL, result->instance->aside.count);
    if (answer->kind == ANSWER_ORDER) {
        json_t *order = names_json(names, answer->order, answer->n);
        json_array_extend(order, result->stage->status == RUN_DONE ? aside : NULL);
        json_object_set_new(object, "order", order);
        if (result->stage->status == RUN_DONE) {
            json_object_set_new(object, "pieces", pieces_json(result->instance, answer));
        }
    } else if (answer->kind == ANSWER_EDGES) {
        json_t *edges = json_array();
        for (size_t i = 0; i < answer->edge_count; i++) {
            const Edge edge = answer->edges[i];
            json_array_append_new(
                edges, json_pack("[oof]", command_json_text(names_at(names, edge.u)),
                                 command_json_text(names_at(names, edge.v)), edge.value));
        }
        json_object_set_new(object, "edges", edges);
    } else {
        json_t *labels = json_object();
        for (Vertex v = 0; v < answer->n; v++) {
            json_object_set_new(
                labels, names_at(names, v),
                json_integer(answer->sides ? answer->sides[v] : (json_int_t)answer->labels[v]));
        }
        json_object_set_new(object, "labels", labels);
        add_beliefs(object, result);
    }
    json_object_set_new(object, "no_data", aside);
    const InstanceTable *table = instance_table(result->instance);
    if (table) {
        json_object_set_new(object, "column_order",
                            names_json(&table->column_names, result->columns, table->data.columns));
        json_object_set_new(object, "metric", json_string(metric_name(table->metric.kind)));
    }
}

static json_t *result_json(const Result *result)
{
    static const char *const statuses[] = {
        [RUN_GOING] = "running", [RUN_DONE] = "done", [RUN_STOPPED] = "stopped"};
    const Instance *instance = result->instance;
    const Stage *stage = result->stage;
    json_t *object =
        json_pack("{ss ss so sI sI sf so}", "algorithm", result->algorithm->name, "status",
                  result->interrupted ? "interrupted" : statuses[stage->status], "reason",
                  command_json_text(stage->reason), "n",
                  (json_int_t)instance->names.count + (json_int_t)instance->aside.count, "moves",
                  (json_int_t)stage->moves, "seconds", result->seconds, "score",
                  command_json_number(result->score));
    if (instance_hides_order(instance)) {
        const Band *band = &instance->problem.scoring.band;
        json_object_set_new(object, "k", json_integer((json_int_t)band->k));
        json_object_set_new(object, "shape", json_string(shape_name(band->shape)));
        json_object_set_new(object, "no_band", json_boolean(instance->structure.no_band));
        json_object_set_new(object, "structure",
                            json_string(structure_name(instance->structure.kind)));
    }
    if (instance_truth(instance)) {
        const Difference *difference = &result->difference;
        json_object_set_new(object, "missed", json_integer((json_int_t)difference->missed));
        json_object_set_new(object, "missed_fraction", json_real(missed_fraction(difference)));
        json_object_set_new(object, "spurious", json_integer((json_int_t)difference->spurious));
        json_object_set_new(object, "exact", json_boolean(difference->exact));
        if (!isnan(result->rand_index)) {
            json_object_set_new(object, "adjusted_rand_index",
                                command_json_number(result->rand_index));
        }
    }
    if (result->alignment.n > 0) {
        json_object_set_new(object, "mean_shift", json_real(result->alignment.mean_shift));
        json_object_set_new(object, "rank_correlation",
                            json_real(result->alignment.rank_correlation));
    }
    add_answer(object, result);
    return object;
}

static bool write_result(const Result *result, const Settings *settings, Error *error)
{
    if (settings->json) {
        return command_write_json(settings, result_json(result), error);
    }
    FILE *stream = outputs_open(settings->output, error);
    if (stream) {
        write_answer(stream, settings->output, &result->answer, &result->instance->names,
                     result->stage->status == RUN_DONE ? &result->instance->aside : NULL);
    }
    return stream != NULL;
}

static bool write_piece_numbers(const Result *result, const Settings *settings, Error *error)
{
    if (result->answer.kind != ANSWER_ORDER || result->stage->status != RUN_DONE) {
        return error_set(error,
                         "--pieces writes the pieces of a finished order, and this run gives none");
    }
    FILE *stream = outputs_open(settings->pieces, error);
    if (stream) {
        write_pieces(stream, settings->pieces, &result->answer, &result->instance->names,
                     &result->instance->aside);
    }
    return stream != NULL;
}

static bool write_matrix(const Result *result, const Settings *settings, Progress *progress,
                         Error *error)
{
    const Instance *instance = result->instance;
    const bool sides = result->answer.kind == ANSWER_LABELS;
    const WeightsOutput matrix = {
        .path = settings->matrix,
        .weights = &instance->observed,
        .names = &instance->names,
        .order = sides ? result->answer.order : result->stage->answer.order,
        .aside = &instance->aside,
        .diagonal = instance->diagonal,
        .converted = instance->converted,
        .far = instance->far,
    };
    const TableOutput table = {.path = matrix.path,
                               .table = &instance->table.data,
                               .names = matrix.names,
                               .aside = matrix.aside,
                               .order = matrix.order,
                               .column_order = result->columns,
                               .column_names = &instance->table.column_names,
                               .groups = &instance->groups};
    FILE *stream = outputs_open(settings->matrix, error);
    return stream && (result->columns ? write_table(stream, &table, error)
                                      : write_weights(stream, &matrix, progress, error));
}

// No file that was asked for is touched. The answer goes beside it, in the form that --start takes.
static void keep_answer(const Instance *instance, Answer answer, const Settings *settings,
                        Error *error)
{
    char path[PATH_BYTES + 32];
    outputs_name_interrupted(settings->output, settings->json ? ".txt" : NULL, path, sizeof path);
    answer.kind = answer.kind == ANSWER_EDGES ? ANSWER_ORDER : answer.kind;
    Output *output = output_open(path, OUTPUT_NEVER_REPLACE, error);
    if (output) {
        write_answer(output_stream(output), path, &answer, &instance->names, &instance->aside);
    }
    if (output && output_commit(output, error)) {
        console_say("%s was not written; go on from the best answer so far with --start %s",
                    settings->output, path);
    } else {
        console_say("planted: %s", error->text);
    }
}

static bool wants_preview(void *context)
{
    return context != NULL;
}

static void keep_preview(void *context, Instance *preview)
{
    Instance **latest = context;
    instance_free(*latest);
    *latest = preview;
}

// A file's order is mostly found while its score is learned, so that too may leave an answer.
static Instance *load(const Settings *settings, Progress *progress, Error *error)
{
    Instance *preview = NULL;
    const PreviewWatcher watcher = {
        .wants = wants_preview, .take = keep_preview, .context = &preview, .however_small = true};
    const bool to_file = outputs_is_file(settings->output);
    Instance *instance = command_load_watched(settings, to_file ? &watcher : NULL, progress, error);
    Answer order;
    if (!instance && preview && progress_cancelled(progress) &&
        answer_make(&order, &preview->pool, ANSWER_ORDER, preview->names.count)) {
        const Learning *learning = &preview->problem.learning;
        answer_set_order(&order, learning->steps[learning->count - 1].order);
        keep_answer(preview, order, settings, error);
    } else if (!instance && to_file && progress_cancelled(progress)) {
        console_say("%s was not written, and there is no answer yet to keep", settings->output);
    }
    instance_free(preview);
    return instance;
}

ExitStatus command_solve(Settings *settings, Progress *progress, Error *error)
{
    if (*settings->matrix && *settings->samples) {
        error_set(error, "--matrix writes weights, and votes have none");
        return EXIT_BAD;
    }
    const char *advice = "--matrix writes a photograph put back in order, and export draws figures";
    if (!figure_file_check_text(settings->output, advice, error) ||
        !figure_file_check_text(settings->pieces, advice, error)) {
        return EXIT_BAD;
    }
    Instance *instance = load(settings, progress, error);
    Run *run =
        instance ? command_run_so_far(instance, settings, RUN_UNWATCHED, progress, error) : NULL;
    Result result = {0};
    const bool gathered = run && gather(&result, run, error);
    const bool ok = gathered && progress_ok(progress, error) &&
                    (!*settings->matrix || write_matrix(&result, settings, progress, error)) &&
                    (!*settings->pieces || write_piece_numbers(&result, settings, error)) &&
                    write_result(&result, settings, error);
    ExitStatus status = EXIT_BAD;
    if (gathered && progress_cancelled(progress) && outputs_is_file(settings->output)) {
        keep_answer(instance, result.stage->answer, settings, error);
    } else if (gathered && progress_cancelled(progress) && !ok) {
        outputs_abandon();
        result.interrupted = true;
        write_result(&result, settings, error);
    } else if (ok) {
        summarise(&result);
        status = result.stage->status == RUN_STOPPED ? EXIT_STOPPED : EXIT_DONE;
    }
    pool_free(&result.pool);
    run_close(run);
    instance_free(instance);
    return status;
}
