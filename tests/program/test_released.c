// What users stored with each format version still opens. A folder of tests/data/released holds
// the files that a release wrote, and commands with the keys and values that they printed.
#include <glob.h>
#include <stdio.h>

#include "study/script/demo.h"
#include "study/sweep/csv.h"
#include "support/terminal.h"

static void for_each(const char *pattern, void (*check)(const char *path))
{
    glob_t found;
    require(glob(source_path(pattern), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check(found.gl_pathv[i]);
    }
    globfree(&found);
}

static void check_command(const char *path, const json_t *saved)
{
    const char *command = json_text_at(saved, "command");
    const json_t *printed =
        shell_json("cd \"$(dirname '%s')\" && planted %s --json", path, command);
    size_t index = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_array_foreach(json_object_get(saved, "keys"), index, value)
    {
        if (!json_object_get(printed, json_string_value(value))) {
            fail_msg("`%s` has lost %s", command, json_string_value(value));
        }
    }
    json_object_foreach(json_object_get(saved, "expect"), key, value)
    {
        if (!json_equal(json_object_get(printed, key), value)) {
            fail_msg("`%s` has another %s", command, key);
        }
    }
}

static void check_commands(const char *path)
{
    for (const char *line = file_read(path, NULL); line && *line; line += strcspn(line, "\n") + 1) {
        json_t *saved = json_loadb(line, strcspn(line, "\n"), 0, NULL);
        require(saved);
        check_command(path, saved);
        json_decref(saved);
    }
}

static void check_sweep(const char *path)
{
    SweepTable *table = sweep_read(path, NULL);
    require(table);
    size_t rows = 0;
    for (size_t cell = 0; cell < sweep_cell_count(table); cell++) {
        rows += table->series[0].rows[cell].trials > 0;
    }
    sweep_free(table);
    assert_int_equal(rows + 1, strtoul(shell("wc -l <'%s'", path).out, NULL, 10));
    assert_int_equal(shell("planted export '%s' --figure phase -o phase.png", path).status, 0);
}

static void check_demo(const char *path)
{
    Demo *demo = demo_read(path, NULL);
    require(demo);
    Terminal *terminal = terminal_start(200, 40, "exec planted demo '%s'", path);
    for (size_t slide = 0; slide < demo->slide_count; slide++) {
        terminal_keys(terminal, slide ? "PgDn" : "");
        terminal_wait(terminal, "%.30s", demo->slides[slide].caption);
        terminal_command(terminal, "speed 1e9");
        terminal_settle(terminal);
        terminal_wait_gone(terminal, "▶ step");
    }
    terminal_keys(terminal, "q");
    assert_int_equal(terminal_finish(terminal), 0);
    demo_free(demo);
}

static void saved_commands_and_answers_give_the_same_results(void **state)
{
    (void)state;
    for_each("tests/data/released/*/commands.jsonl", check_commands);
}

static void saved_sweeps_are_read_whole_and_drawn(void **state)
{
    (void)state;
    for_each("tests/data/released/*/*sweep.csv", check_sweep);
}

static void saved_demos_play_to_their_end(void **state)
{
    (void)state;
    for_each("tests/data/released/*/*.demo", check_demo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_commands_and_answers_give_the_same_results),
        cmocka_unit_test(saved_sweeps_are_read_whole_and_drawn),
        cmocka_unit_test(saved_demos_play_to_their_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
