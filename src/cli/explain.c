// planted explain: says why an answer is wrong, or where it is weak.
#include "cli/command.h"
#include "cli/explain_output.h"
#include "cli/outputs.h"

static bool write_report(const Diagnosis *diagnosis, const Settings *settings, Error *error)
{
    FILE *stream = outputs_open(settings->output, error);
    if (!stream) {
        return false;
    }
    explain_write_text(stream, diagnosis, settings->defect);
    return true;
}

static Diagnosis *diagnose(const Instance *instance, const Settings *settings, Progress *progress,
                           Error *error)
{
    // Only the search for a ring's first wrong move needs the moves kept.
    const bool traced =
        instance_hides_order(instance) && instance_truth(instance) && !settings->hide_truth;
    Run *run =
        command_run(instance, settings, traced ? RUN_STEPPED : RUN_UNWATCHED, progress, error);
    Snapshot *snapshot = run ? snapshot_take(run) : NULL;
    if (run && !snapshot) {
        error_out_of_memory(error);
    }
    Diagnosis *diagnosis = snapshot ? diagnosis_make(snapshot, settings, progress, error) : NULL;
    if (diagnosis && !(diagnosis_check_focus(diagnosis, settings->defect, error) &&
                       diagnosis_trace(diagnosis, run, settings, progress, error))) {
        diagnosis_free(diagnosis);
        diagnosis = NULL;
    }
    snapshot_free(snapshot);
    run_close(run);
    return diagnosis;
}

ExitStatus command_explain(Settings *settings, Progress *progress, Error *error)
{
    Instance *instance = command_load(settings, progress, error);
    Diagnosis *diagnosis = instance ? diagnose(instance, settings, progress, error) : NULL;
    ExitStatus status = EXIT_BAD;
    if (diagnosis && (settings->json ? command_write_json(settings, explain_json(diagnosis), error)
                                     : write_report(diagnosis, settings, error))) {
        status = diagnosis->verdict == VERDICT_RULE_STOP ? EXIT_STOPPED : EXIT_DONE;
    }
    diagnosis_free(diagnosis);
    instance_free(instance);
    return status;
}
