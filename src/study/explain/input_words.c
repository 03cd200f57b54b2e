#include "study/explain/input_words.h"

// Coverage is uneven where a row's sum is this many times the median, or this many times less.
static const double UNEVEN = 4;

static void say_coverage(Diagnosis *diagnosis)
{
    const InputReport *report = &diagnosis->report;
    const double median = report->median_coverage;
    if (diagnosis->instance->drawn || isnan(median)) {
        return;
    }
    const Amount least = diagnosis_amount(report->least_coverage),
                 most = diagnosis_amount(report->most_coverage);
    if (report->most_coverage < UNEVEN * median && UNEVEN * report->least_coverage > median) {
        lines_add(&diagnosis->input, "Coverage is fairly even: the rows sum to between %s and %s.",
                  least.text, most.text);
        return;
    }
    lines_add(&diagnosis->input,
              "Coverage is uneven: the rows sum to between %s (%s) and %s (%s), with median %s.%s",
              least.text, diagnosis_name(diagnosis, report->least_covered), most.text,
              diagnosis_name(diagnosis, report->most_covered), diagnosis_amount(median).text,
              diagnosis->instance->fit.balanced
                  ? " The score uses balanced weights; those shown are as read."
                  : "");
}

void diagnosis_word_input(Diagnosis *diagnosis)
{
    const Instance *instance = diagnosis->instance;
    const InputReport *report = &diagnosis->report;
    Lines *input = &diagnosis->input;
    const size_t empty = instance->aside.count + report->empty_rows;
    if (empty > 0) {
        lines_add(input, "%zu row%s empty, so nothing says where %s: %s%s.", empty,
                  empty == 1 ? " is" : "s are", empty == 1 ? "it belongs" : "they belong",
                  instance->aside.count ? names_at(&instance->aside, 0)
                                        : diagnosis_name(diagnosis, report->first_empty),
                  empty == 1 ? "" : " is the first");
    }
    if (report->components.count > 1) {
        lines_add(input,
                  "There are %zu separate components, the largest of %zu vertices. Nothing "
                  "orders them among themselves.",
                  report->components.count, report->components.largest);
    }
    if (report->missing > 0) {
        lines_add(input, "%.3g%% of the cells are missing, and count neither way.",
                  100 * report->missing);
    }
    if (input->count == 0) {
        lines_add(input, "One component, with no empty rows and no missing cells.");
    }
    say_coverage(diagnosis);
}
