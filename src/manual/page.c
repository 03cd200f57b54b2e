// The man page.
#include "cli/help.h"
#include "manual/manual.h"
#include "study/run/algorithms.h"
#include "study/script/instruction.h"
#include "tui/widgets/keys.h"

static void write_line(FILE *stream, const char *font, const char *text)
{
    fprintf(stream, "\\&%s", font);
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                                             : NULL;
        fprintf(stream, "%.*s", escape ? 4 : 1, escape ? escape : text);
    }
    fputs("\\fR\n", stream);
}

static void write_entry(FILE *stream, const char *term, const char *text)
{
    fputs(".TP\n", stream);
    write_line(stream, "\\fB", term);
    write_line(stream, "", text);
}

static void write_commands(FILE *stream)
{
    fputs(".SH COMMANDS\n", stream);
    for (const CommandInfo *info = command_infos; info < command_infos + COMMAND_COUNT; info++) {
        char usage[128];
        TEXT_FORMAT(usage, "planted %s %s", info->name, info->arguments);
        write_entry(stream, usage, info->summary);
    }
    fputs(".SH INSTANCES\n", stream);
    for (size_t i = 0; help_instances[i][0]; i++) {
        write_entry(stream, help_instances[i][0], help_instances[i][1]);
    }
}

static void write_options(FILE *stream)
{
    fputs(".SH OPTIONS\nDefaults are in round brackets. Square brackets list the commands that "
          "take an\n"
          "option, where not all do.\n",
          stream);
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (option == options || option->group != option[-1].group) {
            fprintf(stream, ".SS %s\n", option_group_titles[option->group]);
        }
        char usage[64];
        char text[640];
        help_option_usage(option, usage, sizeof usage);
        help_option_text(option, text, sizeof text);
        const char *separator = " [";
        for (size_t i = 0; option->commands + 1 != 1U << COMMAND_COUNT && i < COMMAND_COUNT; i++) {
            if (option->commands >> i & 1U) {
                TEXT_APPEND(text, "%s%s%s", separator, command_infos[i].name,
                            option->commands >> i == 1 ? "]" : "");
                separator = ", ";
            }
        }
        write_entry(stream, usage, text);
    }
}

static void write_algorithms(FILE *stream)
{
    fputs(".SH ALGORITHMS\n.SS For a ring\n", stream);
    for (size_t i = 0; algorithm_at(i); i++) {
        const Algorithm *algorithm = algorithm_at(i);
        if (i > 0 && algorithm->answer == ANSWER_LABELS &&
            algorithm_at(i - 1)->answer != ANSWER_LABELS) {
            fputs(".SS For communities\n", stream);
        }
        write_entry(stream, algorithm->name, algorithm->summary);
    }
}

static void write_keys(FILE *stream)
{
    fputs(".SH KEYS\n", stream);
    for (KeyGroup group = 0; group < KEY_GROUP_COUNT; group++) {
        fprintf(stream, ".SS %s\n", key_group_titles[group]);
        for (const KeyRow *row = key_rows; row < key_rows + key_row_count; row++) {
            char label[128];
            keys_label(row, label, sizeof label);
            if (row->group == group) {
                write_entry(stream, label, row->help);
            }
        }
    }
    fputs(".SH COLON COMMANDS\nType these in the visualiser, or write them in a demo.\n", stream);
    for (const VerbRow *verb = verbs; verb < verbs + VERB_COUNT; verb++) {
        char usage[128];
        TEXT_FORMAT(usage, ":%s %s", verb->name, verb->arguments);
        write_entry(stream, usage, verb->help);
    }
}

void manual_write_page(FILE *stream)
{
    fprintf(stream, ".TH PLANTED 1 \"\" \"planted %s\"\n.nh\n.ad l\n.SH NAME\nplanted \\- %s\n",
            PACKAGE_VERSION, help_tagline);
    fputs(".SH SYNOPSIS\n.B planted\n.RI [ COMMAND \"] [\" FILE \"] [\" OPTIONS ]\n"
          ".SH DESCRIPTION\n"
          "planted recovers a hidden ring or line from a matrix or a table, and communities\n"
          "from a graph, from Ising samples or from votes. With no command it opens a visualiser\n"
          "that steps through the algorithms one move at a time.\n"
          "Answers go to standard output; summaries, progress and errors go to standard error.\n",
          stream);
    write_commands(stream);
    write_options(stream);
    write_algorithms(stream);
    write_keys(stream);
    fputs(".SH EXIT STATUS\n", stream);
    write_entry(stream, "0", "Done");
    write_entry(stream, "1", "The algorithm stopped by its own rule");
    write_entry(stream, "2", "Bad usage or input");
    fputs(".SH ENVIRONMENT\n", stream);
    write_entry(stream, "NO_COLOR", "Turns the colours off");
    write_entry(stream, "COLORTERM", "truecolor or 24bit turns smooth colour on");
    fputs(".SH EXAMPLES\n", stream);
    for (const CommandInfo *info = command_infos; info < command_infos + COMMAND_COUNT; info++) {
        char example[256];
        TEXT_FORMAT(example, "planted %s %s", info->name, info->example);
        fputs(".PP\n", stream);
        write_line(stream, "", example);
    }
    fputs(".SH SEE ALSO\nDing, Wu, Xu and Yang,\n"
          ".IR \"Consistent recovery threshold of hidden nearest neighbor graphs\" .\n.PP\n"
          "Ye,\n.IR \"Exact recovery and sharp thresholds of Stochastic Ising Block Model\" .\n",
          stream);
}
