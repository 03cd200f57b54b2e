// `planted export`: one figure, or one for each of a range of steps.
#include <inttypes.h>
#include <string.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/pages.h"
#include "export/figure_file.h"
#include "export/frames.h"
#include "export/page_style.h"
#include "study/explain/diagnosis.h"
#include "study/options/options.h"
#include "study/sweep/csv.h"

// An output's name, split around its `%04d`.
typedef struct Pattern {
    const char *path;
    int before; // how many bytes precede the number
    int digits;
    const char *after; // NULL if there is no number
} Pattern;

typedef struct Export {
    Settings *settings;
    Run *run;
    FigureCache *cache;
    Progress *progress;
    Error *error;
    const Trace *last_trace;
    double seconds; // that a GIF shows the next frame for
    OffscreenReport report;
} Export;

static Pattern find_pattern(const char *path)
{
    for (const char *at = strchr(path, '%'); at; at = strchr(at + 1, '%')) {
        const bool padded = at[1] == '0' && at[2] >= '1' && at[2] <= '9';
        const char *letter = at + (padded ? 3 : 1);
        if (*letter == 'd') {
            return (Pattern){path, (int)(at - path), padded ? at[2] - '0' : 1, letter + 1};
        }
    }
    return (Pattern){.path = path};
}

static void name_frame(const Pattern *pattern, uint64_t number, char *name, size_t size)
{
    text_format(name, size, "%.*s%0*" PRIu64 "%s", pattern->before, pattern->path, pattern->digits,
                number, pattern->after);
}

static bool is_view(const Settings *settings)
{
    return settings->given[OPTION_VIEW] || settings->given[OPTION_PANE];
}

static bool check_request(const Settings *settings, Error *error)
{
    const uint64_t *frames = settings->frames.at;
    if (!settings->output[0]) {
        return error_set(error, "export needs -o FILE, ending in .png, .pdf, .svg or .gif");
    }
    if (!figure_file_check(settings, settings->output, error)) {
        return false;
    }
    if (settings->json && strcmp(settings->trace, "-") == 0) {
        return error_set(error, "--json needs standard output, so give --trace a file");
    }
    if (is_view(settings) && (settings->given[OPTION_FIGURE] || *settings->trace)) {
        return error_set(error, "give --view or --%s, not both",
                         *settings->trace ? "trace" : "figure");
    }
    if (!settings->given[OPTION_FRAMES]) {
        return true;
    }
    if (!figure_has_steps(settings->figure)) {
        return error_set(error, "--frames needs a figure of a run: theory and phase have no steps");
    }
    if (settings->given[OPTION_STEP]) {
        return error_set(error, "give --step or --frames, not both");
    }
    if (*settings->trace) {
        return error_set(error, "give --trace or --frames, not both");
    }
    if (frames[0] > frames[1]) {
        return error_set(error, "--frames FIRST:LAST needs FIRST to be at most LAST");
    }
    if (is_view(settings) &&
        (!figure_file_has_pages(settings->output) || find_pattern(settings->output).after)) {
        return error_set(error, "--frames of a view needs one PDF or GIF");
    }
    return frames[0] == frames[1] || find_pattern(settings->output).after ||
           figure_file_has_pages(settings->output) ||
           error_set(error, "--frames needs a name with %%04d in it, or one PDF or GIF");
}

static Subject subject_of(const Settings *settings)
{
    return (Subject){.settings = settings,
                     .viewpoint = viewpoint_from_settings(settings),
                     .slide = settings->given[OPTION_FRAMES]};
}

// Into `pages` if there are any, or else into a file of its own.
static bool draw(Export *export, const Subject *subject, FigureFile *pages, const char *path)
{
    Error *error = export->error;
    Scene page;
    const bool drawn =
        figure_file_compose(subject, &page, error) && progress_ok(export->progress, error) &&
        (pages ? figure_file_add(pages, &page, export->seconds, error)
               : figure_file_write(export->settings, &page, path, OUTPUT_REPLACE, error));
    if (drawn && !*export->report.note.text) {
        page_font_note(&page, &export->report.note);
    }
    scene_free(&page);
    return drawn;
}

static bool draw_step(Export *export, FigureFile *pages, const char *path)
{
    const Settings *settings = export->settings;
    if (!progress_ok(export->progress, export->error)) {
        return false;
    }
    Snapshot *snapshot = snapshot_take(export->run);
    if (!snapshot) {
        return error_out_of_memory(export->error);
    }
    Subject subject = subject_of(settings);
    subject.snapshot = snapshot;
    subject.cache = export->cache;
    subject.last_trace = export->last_trace;

    const bool diagnosed =
        figures[settings->figure].need == DRAWS_DIAGNOSIS || settings->defect > 0;
    Diagnosis *diagnosis =
        diagnosed ? diagnosis_make(snapshot, settings, export->progress, export->error) : NULL;
    if (diagnosis) {
        const Marks marks = diagnosis_marks(diagnosis, settings->defect);
        subject.diagnosis = diagnosis;
        subject.viewpoint.focus = marks.focus;
        subject.viewpoint.focus_count = marks.focus_count;
        subject.viewpoint.joins = marks.joins;
        subject.viewpoint.join_count = marks.join_count;
    }
    const bool drawn = (diagnosis || !diagnosed) && draw(export, &subject, pages, path);
    if (diagnosis) {
        diagnosis_free(diagnosis);
    }
    snapshot_free(snapshot);
    return drawn;
}

// Numbers go up by one whatever the stride, as video encoders want.
static bool draw_frames(Export *export, Frames frames, const Pattern *pattern, FigureFile *pages)
{
    Settings *settings = export->settings;
    char name[PATH_BYTES + 32] = "";
    for (uint64_t i = 0; pattern->after && i < frames.count; i++) {
        name_frame(pattern, frames.first + i, name, sizeof name);
        if (!settings_check_output(settings, name, export->error)) {
            return false;
        }
    }
    for (uint64_t i = 0; i < frames.count; i++) {
        const uint64_t step = frames_step(&frames, i);
        run_seek(export->run, step, export->progress);
        progress_report(export->progress, "Drawing frames", (double)i, (double)frames.count);
        if (pattern->after) {
            name_frame(pattern, frames.first + i, name, sizeof name);
            // Each file records the command that makes it alone.
            settings->frames = (Tuple){{step, step, 1}};
        }
        export->seconds = frames_seconds(settings, &frames, i);
        if (!draw_step(export, pages, name)) {
            return false;
        }
    }
    return true;
}

static bool export_frames(Export *export)
{
    const Settings *settings = export->settings;
    const Pattern pattern = find_pattern(settings->output);
    Frames frames = {0};
    run_seek(export->run, settings->frames.at[1], export->progress);
    if (!progress_ok(export->progress, export->error) ||
        !frames_plan(settings, run_stage(export->run)->moves, &frames, export->error)) {
        return false;
    }
    const Trace last_trace = *run_trace(export->run);
    export->last_trace = &last_trace;
    FigureFile *pages = pattern.after ? NULL
                                      : figure_file_open(settings, "export", settings->output,
                                                         OUTPUT_REPLACE, export->error);
    bool drawn = (pages || pattern.after) && draw_frames(export, frames, &pattern, pages);
    export->last_trace = NULL;
    if (pages) {
        drawn = figure_file_close(pages, drawn, export->error);
    }
    export->report.pages = frames.count;
    return drawn;
}

static RunMode mode_for(const Settings *settings)
{
    if (figures[settings->figure].need == DRAWS_TRACE) {
        return RUN_TRACED;
    }
    return settings->given[OPTION_FRAMES] || figures[settings->figure].need == DRAWS_MOVES
               ? RUN_STEPPED
               : RUN_UNWATCHED;
}

static bool export_run(Export *export)
{
    Settings *settings = export->settings;
    Instance *instance = command_load(settings, export->progress, export->error);
    if (!instance) {
        return false;
    }
    const bool frames = settings->given[OPTION_FRAMES];
    export->run = (frames ? run_open : command_run)(instance, settings, mode_for(settings),
                                                    export->progress, export->error);
    export->cache = figure_cache_make();
    const bool drawn = export->run && (export->cache || error_out_of_memory(export->error)) &&
                       (frames ? export_frames(export) : draw_step(export, NULL, settings->output));
    figure_cache_free(export->cache);
    if (export->run) {
        run_close(export->run);
    }
    instance_free(instance);
    return drawn;
}

// From a sweep's CSV, or else from a sweep of the stated model made now.
static bool export_phase(Export *export)
{
    Settings *settings = export->settings;
    Error *error = export->error;
    SweepTable *sweep = NULL;
    if (settings->file[0]) {
        Error cause = {""};
        sweep = sweep_read(settings->file, &cause);
        if (!sweep) {
            error_set(error,
                      "a phase diagram is drawn from a sweep's CSV or from a --model: %.400s",
                      cause.text);
        }
    } else if (sweep_choose_axes(settings, error)) {
        sweep = sweep_complete(settings, export->progress, error);
    }
    if (!sweep) {
        return false;
    }
    Subject subject = subject_of(settings);
    subject.sweep = sweep;
    const bool drawn = draw(export, &subject, NULL, settings->output);
    sweep_free(sweep);
    return drawn;
}

static bool only_states_a_model(const Settings *settings)
{
    return !settings->file[0] && !settings->samples[0] && !settings->given[OPTION_STEP] &&
           !settings->given[OPTION_CHANGE];
}

static bool write_summary(Settings *settings, Error *error)
{
    const Option *option = &options[is_view(settings) ? OPTION_VIEW : OPTION_FIGURE];
    const size_t choice = is_view(settings) ? (size_t)settings->view : (size_t)settings->figure;
    json_t *summary = json_pack("{ss so}", option->name, option->choices[choice], "output",
                                command_json_text(settings->output));
    settings_unset(settings, OPTION_OUTPUT);
    return command_write_json(settings, summary, error);
}

ExitStatus command_export(Settings *settings, Progress *progress, Error *error)
{
    if (!check_request(settings, error)) {
        return EXIT_BAD;
    }
    Export export = {.settings = settings, .progress = progress, .error = error};
    bool drawn;
    if (is_view(settings)) {
        drawn = offscreen_export(settings, NULL, progress, &export.report, error);
    } else if (figures[settings->figure].need == DRAWS_SWEEP) {
        drawn = export_phase(&export);
    } else if (figures[settings->figure].need == DRAWS_MODEL && only_states_a_model(settings)) {
        const Subject subject = subject_of(settings);
        drawn = draw(&export, &subject, NULL, settings->output);
    } else {
        drawn = export_run(&export);
    }
    if (drawn) {
        pages_report(settings, &export.report);
    }
    return drawn && (!settings->json || write_summary(settings, error)) ? EXIT_DONE : EXIT_BAD;
}
