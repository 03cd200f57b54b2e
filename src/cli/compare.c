// planted compare: every algorithm on one instance, as a table.
#include "study/run/compare.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/page.h"

static json_t *count_or_null(bool known, size_t count)
{
    return known ? json_integer((json_int_t)count) : json_null();
}

static json_t *comparison_json(const Comparison *comparison)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < comparison->count; i++) {
        const CompareRow *row = &comparison->rows[i];
        const bool measured = compare_row_measured(row), judged = measured && comparison->has_truth;
        json_array_append_new(rows,
                              json_pack("{ss ss so so so so so}", "algorithm", row->algorithm->name,
                                        "status", compare_status_name(row->outcome), "missed",
                                        count_or_null(judged, row->missed), "spurious",
                                        count_or_null(judged, row->spurious), "score",
                                        command_json_number(measured ? row->score : NAN), "seconds",
                                        command_json_number(row->seconds), "reason",
                                        command_json_text(row->reason)));
    }
    return json_pack("{so so so}", "rows", rows, "total",
                     count_or_null(comparison->has_truth, comparison->total), "truth_score",
                     command_json_number(comparison->has_truth ? comparison->truth_score : NAN));
}

static void print_row(FILE *stream, const Comparison *comparison, const CompareRow *row, bool edges)
{
    char lead[32];
    TEXT_FORMAT(lead, "%-12s", row->algorithm->name);
    if (!compare_row_measured(row)) {
        page_paragraph(stream, lead, "%s", compare_row_remark(row));
        return;
    }
    fputs(lead, stream);
    if (comparison->has_truth) {
        fprintf(stream, "%9zu %6.1f%%", row->missed,
                100.0 * (double)row->missed / fmax(1, (double)comparison->total));
    }
    if (comparison->has_truth && edges) {
        fprintf(stream, " %9zu", row->spurious);
    }
    fprintf(stream, " %12.1f", row->score);
    if (!isnan(row->seconds)) {
        fprintf(stream, " %9.4f", row->seconds);
    }
    if (row->outcome != COMPARE_DONE) {
        fprintf(stream, "  %s", compare_status_name(row->outcome));
    }
    fputc('\n', stream);
}

static bool print_table(const Comparison *comparison, bool edges, const char *path, Error *error)
{
    FILE *stream = outputs_open(path, error);
    if (!stream) {
        return false;
    }
    const char *errors = !comparison->has_truth ? ""
                         : edges                ? "   missed   share  spurious"
                                                : "misplaced   share";
    const int width = fprintf(stream, "%-12s%s %12s", "algorithm", errors, "score");
    fprintf(stream, " %9s\n", "seconds");
    for (size_t i = 0; i < comparison->count; i++) {
        print_row(stream, comparison, &comparison->rows[i], edges);
    }
    if (comparison->has_truth) {
        fprintf(stream, "%-12s%*.1f\n", "the truth", width - 12, comparison->truth_score);
    }
    return true;
}

ExitStatus command_compare(Settings *settings, Progress *progress, Error *error)
{
    Instance *instance = command_load(settings, progress, error);
    Comparison comparison;
    const bool ok =
        instance &&
        compare_run(&comparison, instance, settings, (CompareListener){0}, progress, error) &&
        (settings->json
             ? command_write_json(settings, comparison_json(&comparison), error)
             : print_table(&comparison, instance_hides_order(instance), settings->output, error)) &&
        progress_ok(progress, error);
    instance_free(instance);
    return ok ? EXIT_DONE : EXIT_BAD;
}
