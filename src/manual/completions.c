// Completions for bash and zsh, from the table of options.
#include <string.h>

#include "cli/help.h"
#include "manual/manual.h"

// The words that an option takes, with spaces between; empty if it takes others.
static void list_values(const Option *option, char *text, size_t size)
{
    *text = '\0';
    if (option == &options[OPTION_ALGO]) {
        help_algorithm_names(" ", text, size);
    }
    for (const char *const *word = option->choices; word && *word; word++) {
        text_append(text, size, "%s%s", *text ? " " : "", *word);
    }
}

static void write_bash_values(FILE *stream)
{
    fputs("    case $previous in\n", stream);
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        char values[256];
        list_values(option, values, sizeof values);
        if (option->type != TYPE_FLAG && option->type != TYPE_PATH) {
            fprintf(stream,
                    "    %s%s) _planted_offer '%s'; compopt +o default 2>/dev/null; return ;;\n",
                    option_dashes(option), option->name, values);
        }
    }
    fputs("    esac\n", stream);
}

void manual_write_bash(FILE *stream)
{
    fputs(
        "_planted_offer() {\n    mapfile -t COMPREPLY < <(compgen -W \"$1\" -- \"$word\")\n}\n\n"
        "_planted() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} options\n",
        stream);
    write_bash_values(stream);
    fputs("    case ${COMP_WORDS[1]} in\n", stream);
    // Backwards, so that view comes last and stands for any other word.
    for (size_t i = COMMAND_COUNT; i-- > 0;) {
        fprintf(stream, "    %s) options='", i ? command_infos[i].name : "*");
        for (const Option *option = options; option < options + OPTION_COUNT; option++) {
            if (option->commands >> i & 1U) {
                fprintf(stream, " %s%s", option_dashes(option), option->name);
            }
        }
        fputs("' ;;\n", stream);
    }
    fputs("    esac\n    if [[ $word == -* ]]; then\n        _planted_offer \"$options\"\n"
          "    elif [[ $previous == demo ]]; then\n"
          "        _planted_offer \"$(\"${COMP_WORDS[0]}\" demo --list 2>/dev/null)\"\n"
          "    elif ((COMP_CWORD == 1)); then\n        _planted_offer '",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, " %s", command_infos[i].name);
    }
    fputs("'\n    fi\n}\n\ncomplete -o default -F _planted planted\n", stream);
}

static void write_zsh_option(FILE *stream, const Option *option, const char *dashes,
                             const char *name)
{
    const bool repeats = option->type == TYPE_CHANGE || option->type == TYPE_AXIS;
    fprintf(stream, " \\\n        \"%s%s%s[", repeats ? "*" : "", dashes, name);
    for (const char *letter = option->help; *letter; letter++) {
        fprintf(stream, "%s%c", strchr("[]\"$`", *letter) ? "\\" : "", *letter);
    }
    char values[256];
    list_values(option, values, sizeof values);
    if (*values) {
        fprintf(stream, "]:%s:(%s)\"", option->name, values);
    } else if (option->type == TYPE_FLAG) {
        fputs("]\"", stream);
    } else {
        fprintf(stream, "]:%s:%s\"", option->name, option->type == TYPE_PATH ? "_files" : " ");
    }
}

void manual_write_zsh(FILE *stream)
{
    fputs("#compdef planted\n\nlocal program=$words[1] command=view\nlocal -a commands=(\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "    \"%s:%s\"\n", command_infos[i].name, command_infos[i].summary);
    }
    fputs(")\nif ((CURRENT == 2)); then\n    _describe command commands\n"
          "elif ((${commands[(I)${(b)words[2]}:*]})); then\n"
          "    command=$words[2]\n    shift words\n    ((CURRENT--))\nfi\n\ncase $command in\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "%s)\n    _arguments", command_infos[i].name);
        for (const Option *option = options; option < options + OPTION_COUNT; option++) {
            if (option->commands >> i & 1U) {
                write_zsh_option(stream, option, option_dashes(option), option->name);
            }
            if (option->commands >> i & 1U && option->letter) {
                write_zsh_option(stream, option, "-", (const char[]){option->letter, '\0'});
            }
        }
        fprintf(stream, " \\\n        '*:file:%s'\n    ;;\n",
                1U << i == FOR_DEMO ? "{compadd -- $($program demo --list); _files}" : "_files");
    }
    fputs("esac\n", stream);
}
