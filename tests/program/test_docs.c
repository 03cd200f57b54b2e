// Runs every command that the README, the manual and --help show, and checks their links.
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include "manual/manual.h"
#include "study/options/options.h"
#include "support/program.h"
#include "support/terminal.h"

static bool opens_the_visualiser(const char *command)
{
    char word[64] = "";
    sscanf(command, "planted %63s", word);
    const unsigned bit = command_bit(word);
    return strncmp(command, "planted", 7) == 0 && (!bit || bit & (FOR_VIEW | FOR_DEMO)) &&
           !strstr(command, "--list") && !strstr(command, " -o ") && !strstr(command, "--help") &&
           !strstr(command, "--version");
}

static void run_example(const char *page, const char *command, bool slow)
{
    print_message("# %s: %.200s\n", page, command);
    if (opens_the_visualiser(command)) {
        Terminal *terminal = terminal_start(80, 24, "%s", command);
        terminal_wait(terminal, "score ");
        if (strstr(command, "demo") || strstr(command, "phase")) {
            terminal_keys(terminal, "Esc"); // closes the gallery, or ends the sweep
        }
        terminal_settle(terminal);
        terminal_quit(terminal);
        return;
    }
    file_write(".example", command);
    // With a trap, the shell waits for a command that was cut short to have its last word.
    const Outcome outcome =
        shell("%s bash -o pipefail -c 'trap exit TERM; . ./.example'", slow ? "timeout 1" : "");
    const bool still_running = slow && outcome.status == 124;
    if (outcome.status > 1 && !still_running) {
        fail_msg("%s: `%s` gave status %d: %s", page, command, outcome.status, outcome.err);
    }
}

static bool needs_an_outside_tool(const char *command)
{
    const char *const tools[] = {"./quickstart", "make ",        "sudo ",   "git ",    "man ",
                                 "ffmpeg ",      "parallel ",    "sbatch ", "cooler ", "Rscript ",
                                 "autoreconf ",  "../configure", ".ci/run"};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (strstr(command, tools[i])) {
            return true;
        }
    }
    return false;
}

// A command goes on while the shell finds it unfinished, as with a loop or a here-document.
static size_t run_page(const char *page)
{
    char command[4096] = "";
    const char *fence = NULL;
    size_t count = 0;
    const char *text = file_read(page, NULL);
    require(text);
    for (const char *line = text; *line;
         line += strcspn(line, "\n") + (strchr(line, '\n') != NULL)) {
        const int length = (int)strcspn(line, "\n");
        if (strncmp(line, "```", 3) == 0) {
            assert_string_equal(command, "");
            fence = strncmp(line, "```sh", 5) == 0 ? line : NULL;
        } else if (fence && length > 0 && (*command || *line != '#')) {
            TEXT_APPEND(command, "%s%.*s", *command ? "\n" : "", length, line);
            file_write(".example", command);
            const Outcome syntax = shell("bash -n .example");
            if (line[length - 1] == '\\' || syntax.status != 0 || *syntax.err) {
                continue;
            }
            if (!needs_an_outside_tool(command)) {
                run_example(strrchr(page, '/') + 1, command,
                            strncmp(fence, "```sh slow", 10) == 0 && !test_thorough());
                count++;
            }
            *command = '\0';
        }
    }
    return count;
}

static glob_t find_pages(void)
{
    glob_t pages;
    require(glob(source_path("*.md"), 0, NULL, &pages) == 0);
    require(glob(source_path("docs/*.md"), GLOB_APPEND, NULL, &pages) == 0);
    return pages;
}

static void every_command_in_the_manual_runs(void **state)
{
    (void)state;
    glob_t pages = find_pages();
    size_t count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        count += run_page(pages.gl_pathv[i]);
    }
    globfree(&pages);
    assert_true(count > 10);
}

static void assert_page_shows(const char *page, const char *example)
{
    const char *code = file_read(source_path(example), NULL);
    assert_contains(file_read(source_path(page), NULL), code);
}

static void the_method_in_the_manual_fails_and_is_mended_as_told(void **state)
{
    (void)state;
    const char *ring = "--model poisson -n 100 -k 2 --mu 8 --nu 0.2";
    assert_page_shows("docs/explain.md", "docs/examples/tour.py");
    const char *opening =
        shell("planted explain %s --method 'python3 docs/examples/tour.py' | sed -n 1,8p", ring)
            .out;
    assert_contains(opening, "search-failure");
    assert_contains(file_read(source_path("docs/explain.md"), NULL), opening);
    shell("grep '> mended.py' '%s' | sh", source_path("docs/explain.md"));
    assert_contains(shell("planted solve %s --method 'python3 mended.py'", ring).err,
                    "missed 22 of");
}

static void assert_sorts_the_heights(const char *interpreter, const char *example)
{
    assert_page_shows("docs/methods.md", example);
    const char *heights =
        shell("%s %s | grep -o '[0-9][0-9][0-9]' | xargs", interpreter, example).out;
    assert_contains("152 158 161 165 170 176 181 188\n188 181 176 170 165 161 158 152\n", heights);
    assert_int_equal(strlen(heights), 32);
}

static void python_can_call_the_program(void **state)
{
    (void)state;
    assert_sorts_the_heights("python3", "docs/examples/call_planted.py");
}

static void r_can_call_the_program(void **state)
{
    (void)state;
    if (shell("command -v Rscript").status != 0) {
        skip();
    }
    assert_sorts_the_heights("Rscript", "docs/examples/call_planted.R");
}

static void every_example_in_the_help_runs(void **state)
{
    (void)state;
    shell("planted generate --model poisson -o contacts.tsv");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        char command[256];
        TEXT_FORMAT(command, "planted %s %s", command_infos[i].name, command_infos[i].example);
        run_example("--help", command, 1U << i == FOR_SWEEP);
    }
}

static void every_link_leads_to_a_file(void **state)
{
    (void)state;
    glob_t pages = find_pages();
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *page = pages.gl_pathv[i];
        for (const char *link = file_read(page, NULL); link && (link = strstr(link, "]("));
             link += 2) {
            char target[4096];
            TEXT_FORMAT(target, "%.*s/%.*s", (int)(strrchr(page, '/') - page), page,
                        (int)strcspn(link + 2, "#)"), link + 2);
            if (strncmp(link, "](http", 6) != 0 && access(target, F_OK) != 0) {
                fail_msg("%s links to %s", page, target);
            }
        }
    }
    globfree(&pages);
}

static const char *written(void (*write)(FILE *), const char *path)
{
    sandbox_enter();
    FILE *file = fopen(path, "w");
    require(file);
    write(file);
    fclose(file);
    return file_read(path, NULL);
}

static void the_man_page_and_the_completions_follow_the_tables(void **state)
{
    (void)state;
    const char *page = written(manual_write_page, "planted.1");
    assert_contains(page, "\\-\\-truth\\-column NAME");
    assert_contains(page, ":break");
    assert_contains(written(manual_write_zsh, "_planted"), ":(ring line)");
    written(manual_write_bash, "completion");
    const char *const cases[][2] = {{"sol", "solve"},
                                    {"export --figure di", "distances diff"},
                                    {"sweep --sha", "--shape --shard"},
                                    {"solve --algo gr", "grow greedy"},
                                    {"--the", "--theme"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome offered = shell("bash -c '. ./completion; COMP_WORDS=(planted %s); "
                                      "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                                      "_planted; printf %%s \"${COMPREPLY[*]}\"'",
                                      cases[i][0]);
        assert_string_equal(offered.out, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_in_the_manual_runs),
        cmocka_unit_test(the_method_in_the_manual_fails_and_is_mended_as_told),
        cmocka_unit_test(python_can_call_the_program),
        cmocka_unit_test(r_can_call_the_program),
        cmocka_unit_test(every_example_in_the_help_runs),
        cmocka_unit_test(every_link_leads_to_a_file),
        cmocka_unit_test(the_man_page_and_the_completions_follow_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
