// Parses the command line, checks the outputs that it names, and runs the command.
#include <gsl/gsl_errno.h>
#include <omp.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/outputs.h"
#include "io/write/output.h"

// In the order of command_infos.
static CommandFunction *const functions[COMMAND_COUNT] = {
    command_view,     command_demo,   command_solve, command_explain, command_export,
    command_generate, command_theory, command_sweep, command_compare,
};

static bool check_options(const Settings *settings, size_t command, Error *error)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &options[id];
        if (settings->given[id] && !(option->commands & 1U << command)) {
            return error_set(error, "%s does not take %s%s; see planted %s --help",
                             command_infos[command].name, option_dashes(option), option->name,
                             command_infos[command].name);
        }
    }
    if (functions[command] == command_generate) {
        return true;
    }
    const char *const outputs[] = {settings->output, *settings->matrix ? settings->matrix : NULL,
                                   *settings->trace ? settings->trace : NULL,
                                   *settings->pieces ? settings->pieces : NULL};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (!outputs[i]) {
            continue;
        }
        const bool pattern = settings->given[OPTION_FRAMES] && strchr(outputs[i], '%');
        if (!settings_check_output(settings, outputs[i], error) ||
            (!pattern && !output_check(outputs[i], error))) {
            return false;
        }
    }
    return command_check_distinct(outputs, COUNT_OF(outputs), error);
}

static ExitStatus run_command(size_t command, Settings *settings, Error *error)
{
    if (!check_options(settings, command, error)) {
        return EXIT_BAD;
    }
    if (settings->given[OPTION_THREADS]) {
        omp_set_num_threads((int)settings->threads);
    }
    static Progress progress;
    if (1U << command & (FOR_VIEW | FOR_DEMO) && !*settings->output) {
        const ExitStatus status = functions[command](settings, &progress, error);
        return status == EXIT_BAD || outputs_commit(error) ? status : EXIT_BAD;
    }
    console_watch(&progress);
    const ExitStatus status = functions[command](settings, &progress, error);
    console_unwatch();
    if (progress_cancelled(&progress)) {
        outputs_abandon();
        // A method's last words may show where it hung.
        console_say("planted: %s", *settings->method && *error->text ? error->text : "interrupted");
        console_die_of_signal();
    }
    if (status == EXIT_BAD) {
        outputs_abandon();
    }
    return outputs_commit(error) ? status : EXIT_BAD;
}

static ExitStatus print_about(const Settings *settings, size_t command, Error *error)
{
    Output *output = output_open("-", OUTPUT_REPLACE, error);
    if (!output) {
        return EXIT_BAD;
    }
    if (settings->version) {
        fputs("planted " PACKAGE_VERSION "\n", output_stream(output));
    } else if (command < COMMAND_COUNT) {
        help_command(output_stream(output), command);
    } else {
        help_overview(output_stream(output));
    }
    return output_commit(output, error) ? EXIT_DONE : EXIT_BAD;
}

static ExitStatus dispatch(size_t count, const char *const *words, Error *error)
{
    static Settings settings;
    settings_init(&settings);
    if (count > 0 && strcmp(words[0], "help") == 0 && access(words[0], F_OK) != 0) {
        settings.help = true;
        count--;
        words++;
    }
    size_t command = 0;
    while (command < COMMAND_COUNT &&
           (count == 0 || strcmp(command_infos[command].name, words[0]) != 0)) {
        command++;
    }
    const bool named = command < COMMAND_COUNT;
    if (!named && count > 0 && !strpbrk(words[0], "-./") && access(words[0], F_OK) != 0) {
        error_set(error,
                  "'%.100s' is neither a command nor a file; planted --help lists the commands",
                  words[0]);
        return EXIT_BAD;
    }
    if (!settings_parse(&settings, count - named, words + named, error)) {
        return EXIT_BAD;
    }
    if (settings.help || settings.version) {
        return print_about(&settings, command, error);
    }
    return run_command(named ? command : 0, &settings, error);
}

int main(int argc, char **argv)
{
    gsl_set_error_handler_off();
    // A closed pipe ends the program quietly, and a file past its size limit is a failed write.
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    Error error = {""};
    const ExitStatus status =
        dispatch(argc > 0 ? (size_t)argc - 1 : 0, (const char *const *)argv + 1, &error);
    if (status == EXIT_BAD) {
        console_say("planted: %s", error.text);
    }
    return (int)status;
}
