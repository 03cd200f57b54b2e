// `planted theory`: a model against its paper's thresholds.
#include <string.h>

#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/page.h"
#include "study/theory/report.h"

static json_t *report_json(const TheoryModel *model, const TheoryReport *report)
{
    json_t *object = json_object();
    json_object_set_new(object, "model", json_string(report->title));
    json_object_set_new(object, "estimated", json_boolean(model->estimated));
    for (size_t i = 0; i < report->quantity_count; i++) {
        const Quantity *quantity = &report->quantities[i];
        const bool count = strcmp(quantity->key, "m_star") == 0 && quantity->value < 1e15;
        json_object_set_new(object, quantity->key,
                            count ? json_integer((json_int_t)quantity->value)
                                  : command_json_number(quantity->value));
    }
    for (size_t i = 0; i < report->condition_count; i++) {
        const Condition *condition = &report->conditions[i];
        json_object_set_new(object, condition->key, command_json_number(condition->margin));
    }
    json_object_set_new(object, "regime", json_string(regime_name(report->regime)));
    json_object_set_new(object, "verdict", json_string(report->verdict));
    json_object_set_new(object, "forecast", command_json_lines(&report->forecast));
    json_object_set_new(object, "caveats", command_json_lines(&report->caveats));
    return object;
}

static void print_report(FILE *stream, const TheoryReport *report)
{
    fprintf(stream, "%s\n%s\n\n", report->title, report->verdict);
    for (size_t i = 0; i < report->quantity_count; i++) {
        const Quantity *quantity = &report->quantities[i];
        char value[32] = "none";
        if (!isnan(quantity->value)) {
            TEXT_FORMAT(value, "%.6g", quantity->value);
        }
        fprintf(stream, "  %-9s %-12s %s\n", quantity->symbol, value, quantity->meaning);
    }
    fprintf(stream, "\n%-23s %-25s %8s  %-13s %s\n", "Goal", "Margin, met above 1", "", "Needs",
            "At n");
    for (size_t i = 0; i < report->condition_count; i++) {
        const Condition *condition = &report->conditions[i];
        fprintf(stream, "  %-21s %-25s %8.*g  ", condition->title, condition->formula,
                condition->margin < 0.01 ? 2 : 4, condition->margin);
        if (isnan(condition->chance)) {
            fprintf(stream, "%s\n", condition->needs);
        } else {
            fprintf(stream, "%-13s %3.0f%%\n", condition->needs, 100 * condition->chance);
        }
    }
    page_list(stream, "What to expect", &report->forecast);
    page_list(stream, "Bear in mind", &report->caveats);
}

static bool load_model(const Settings *settings, TheoryModel *model, Progress *progress,
                       Error *error)
{
    if (!settings->file[0] && !settings->samples[0]) {
        return settings->model == MODEL_NONE
                   ? error_set(error, "theory needs a --model or a file; see planted theory --help")
                   : theory_from_settings(settings, model, error);
    }
    Instance *instance = command_load(settings, progress, error);
    if (!instance) {
        return false;
    }
    const bool found = theory_from_instance(instance, model, error);
    instance_free(instance);
    return found;
}

ExitStatus command_theory(Settings *settings, Progress *progress, Error *error)
{
    TheoryModel model = {0};
    if (!load_model(settings, &model, progress, error)) {
        return EXIT_BAD;
    }
    TheoryReport report;
    theory_report(&model, &report);
    if (settings->json) {
        return command_write_json(settings, report_json(&model, &report), error) ? EXIT_DONE
                                                                                 : EXIT_BAD;
    }
    FILE *stream = outputs_open(settings->output, error);
    if (!stream) {
        return EXIT_BAD;
    }
    print_report(stream, &report);
    return EXIT_DONE;
}
