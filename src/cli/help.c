#include "cli/help.h"

#include <string.h>

#include "cli/page.h"
#include "study/run/algorithms.h"

enum { TERM_WIDTH = 26 };

const char help_tagline[] = "find a hidden order or communities in noisy data";

const char *const help_instances[][2] = {
    {"FILE", "A matrix, edge list, table or PNG to put in order, or - for standard input"},
    {"FILE --model sibm", "A graph to split into communities"},
    {"--samples FILE", "Votes, to split the voters in two"},
    {"--model NAME ...", "A random instance: gaussian, poisson, bernoulli, smallworld or sibm"},
    {NULL, NULL},
};

static void print_row(FILE *stream, const char *term, const char *text)
{
    char lead[TERM_WIDTH + 1];
    const bool fits = strlen(term) + 4 <= TERM_WIDTH;
    if (!fits) {
        fprintf(stream, "  %s\n", term);
    }
    TEXT_FORMAT(lead, "  %-*s", TERM_WIDTH - 2, fits ? term : "");
    page_paragraph(stream, lead, "%s", text);
}

static void print_instances(FILE *stream)
{
    fputs("\nAn INSTANCE is one of:\n", stream);
    for (size_t i = 0; help_instances[i][0]; i++) {
        print_row(stream, help_instances[i][0], help_instances[i][1]);
    }
}

void help_overview(FILE *stream)
{
    fprintf(stream, "planted: %s\n\nUsage:\n", help_tagline);
    print_row(stream, "planted", "Open the visualiser on a built-in instance");
    print_row(stream, "planted FILE", "Open the visualiser on a file");
    print_row(stream, "planted COMMAND --help", "Show the options of a command");
    fputs("\nCommands:\n", stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        print_row(stream, command_infos[i].name, command_infos[i].summary);
    }
    print_instances(stream);
    fputs("\nExit status: 0 done; 1 the algorithm stopped by its own rule; 2 bad input.\n", stream);
}

void help_algorithm_names(const char *separator, char *text, size_t size)
{
    *text = '\0';
    for (size_t i = 0; algorithm_at(i); i++) {
        size_t first = 0;
        while (strcmp(algorithm_at(first)->name, algorithm_at(i)->name) != 0) {
            first++;
        }
        if (first == i) {
            text_append(text, size, "%s%s", i ? separator : "", algorithm_at(i)->name);
        }
    }
}

void help_option_usage(const Option *option, char *text, size_t size)
{
    *text = '\0';
    if (option->letter) {
        text_format(text, size, "-%c, ", option->letter);
    }
    text_append(text, size, "%s%s%s%s", option_dashes(option), option->name,
                option->value ? " " : "", option->value ? option->value : "");
}

void help_option_text(const Option *option, char *text, size_t size)
{
    char choices[256] = "";
    if (option->choices) {
        option_list_choices(option, choices, sizeof choices);
    } else if (option == &options[OPTION_ALGO]) {
        help_algorithm_names(", ", choices, sizeof choices);
    }
    option_describe(option, text, size);
    text_append(text, size, "%s%s", *choices ? ": " : "", choices);
}

void help_command(FILE *stream, size_t command)
{
    const CommandInfo *info = &command_infos[command];
    fprintf(stream, "Usage: planted %s %s [OPTIONS]\n\n%s.\n", info->name, info->arguments,
            info->summary);
    if (strstr(info->arguments, "INSTANCE")) {
        print_instances(stream);
    }
    OptionGroup group = GROUP_COUNT;
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (!(option->commands & 1U << command)) {
            continue;
        }
        if (option->group != group) {
            group = option->group;
            fprintf(stream, "\n%s:\n", option_group_titles[group]);
        }
        char usage[64];
        char text[512];
        help_option_usage(option, usage, sizeof usage);
        help_option_text(option, text, sizeof text);
        print_row(stream, usage, text);
    }
    fprintf(stream, "\nDefaults are in brackets. For example:\n  planted %s %s\n", info->name,
            info->example);
}
