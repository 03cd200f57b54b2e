// The command line as the saved state, and the files that the visualiser writes.
#include "support/terminal.h"

#define RING "--model gaussian -n 60 -k 2 --snr 0.7 --size 400x240"

static const struct {
    const char *instance, *keys;
} states[] = {
    {RING, "] Right Right z j l l c T"},
    {RING, "End w w 2"},
    {RING, "End 5 w"},
    {RING, "End t 2 f r"},
    {RING, "End f f"},
    {RING, "End j l l l v 3"},
    {"--model smallworld -n 24 -k 2 --eps 0.1 --seed 3", "Right Right Right Right n End 4"},
    {"--model sibm -n 80 -m 3 --size 400x240", "] ] B B ] Right 3"},
    {"docs/examples/psych24.csv --size 400x240", "End w"},
};

static uint64_t hash_at_rest(Terminal *terminal)
{
    // Asking for a defect's figure waits for the diagnosis that the screen may be showing.
    terminal_command(terminal, "export unwanted.txt defect");
    terminal_settle(terminal);
    return terminal_hash(terminal);
}

static void the_command_line_reproduces_the_screen(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        Terminal *terminal = terminal_view(110, 36, "%s", states[i].instance);
        terminal_keys(terminal, states[i].keys);
        // Edits that stand in a command line are saved, so save these too.
        terminal_command(terminal, "write saved%zu.txt", i);
        terminal_wait(terminal, "Wrote saved");
        char line[4096], screen[32768];
        TEXT_FORMAT(line, "%s", terminal_command_line(terminal));
        const uint64_t hash = hash_at_rest(terminal);
        TEXT_FORMAT(screen, "%s", terminal_text(terminal));
        terminal_quit(terminal);
        assert_contains(terminal_output(terminal, NULL), line);

        terminal = terminal_view(110, 36, "%s", line + strlen("planted view"));
        const uint64_t again = hash_at_rest(terminal);
        assert_string_equal(terminal_text(terminal), screen);
        assert_int_equal(again, hash);
        terminal_quit(terminal);
    }
}

static void a_png_holds_the_command_that_makes_it(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        shell("rm -f planted-*.png again.png");
        Terminal *terminal = terminal_view(110, 36, "%s --size 400x240", states[i].instance);
        terminal_keys(terminal, states[i].keys);
        terminal_keys(terminal, "e");
        terminal_wait(terminal, "Wrote planted-");
        terminal_quit(terminal);
        shell("cp planted-*.png first.png");
        size_t size = 0;
        const char *png = file_read("first.png", &size);
        const char *line = memmem(png, size, "planted export", 14);
        require(line);
        // The chunk's length stands before its type and its keyword.
        const char *type = line;
        while (memcmp(type, "tEXt", 4) != 0 && memcmp(type, "iTXt", 4) != 0) {
            type--;
        }
        const int length = (unsigned char)type[-2] << 8 | (unsigned char)type[-1];
        const Outcome outcome = shell("%.*s -o again.png; cmp first.png again.png",
                                      (int)(type + 4 + length - line), line);
        if (outcome.status != 0) {
            fail_msg("%s after %s: %s", states[i].instance, states[i].keys, outcome.err);
        }
    }
}

static void a_named_figure_is_the_same_from_every_view(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING " --step 20 --trials 1");
    for (int view = 1; view <= 7; view++) {
        terminal_type(terminal, "%d", view);
        terminal_command(terminal, "export view%d.png graph", view);
        terminal_wait(terminal, "Wrote view%d.png", view);
        assert_int_equal(shell("cmp view1.png view%d.png", view).status, 0);
    }
    terminal_quit(terminal);
}

static void a_long_quoted_line_can_be_copied(void **state)
{
    (void)state;
    shell(
        "cp docs/examples/psych24.csv \"it's a name; \\$(touch hit) that goes on and on and on and "
        "on, well past the edge of the screen.csv\"");
    Terminal *terminal = terminal_view(60, 24, "it*.csv --step 3");
    terminal_keys(terminal, "y");
    const char *rows = strstr(terminal_wait(terminal, "\nplanted view"), "\nplanted view");
    char script[4096];
    TEXT_FORMAT(script, "%.*s\n", (int)(strstr(rows, "--step 3") + 8 - rows), rows);
    file_write("copied.sh", script);
    terminal_quit(terminal);
    assert_string_equal(
        shell("sed 's/ *$//; s/^planted view/set --/' copied.sh > line.sh; . ./line.sh; "
              "test -f \"$1\" && test ! -e hit && echo $#")
            .out,
        "3\n");
}

static void the_export_key_never_overwrites(void **state)
{
    (void)state;
    shell("rm -f planted-*.png; ln -s nowhere planted-heatmaps-002.png");
    file_write("planted-heatmaps-001.png", "mine");
    Terminal *terminal = terminal_view(80, 24, RING);
    terminal_keys(terminal, "e e");
    terminal_wait(terminal, "Wrote planted-heatmaps-004.png");
    terminal_keys(terminal, "End 2 e q");
    assert_int_equal(terminal_finish(terminal), 0);
    assert_string_equal(file_read("planted-heatmaps-001.png", NULL), "mine");
    assert_null(file_read("nowhere", NULL));
    assert_contains(file_read("planted-heatmaps-003.png", NULL), "PNG");
    assert_contains(file_read("planted-graph-001.png", NULL), "PNG");
}

static void a_named_file_is_replaced_only_by_consent(void **state)
{
    (void)state;
    file_write("figure.pdf", "mine");
    Terminal *terminal = terminal_view(100, 24, "docs/examples/psych24.csv");
    terminal_command(terminal, "export figure.pdf");
    terminal_wait(terminal, "figure.pdf exists. Replace it?");
    terminal_keys(terminal, "n");
    terminal_settle(terminal);
    assert_string_equal(file_read("figure.pdf", NULL), "mine");
    terminal_command(terminal, "export figure.pdf graph");
    terminal_keys(terminal, "y");
    terminal_wait(terminal, "Wrote figure.pdf");
    assert_contains(file_read("figure.pdf", NULL), "%PDF");

    terminal_command(terminal, "write docs/examples/psych24.csv");
    terminal_wait(terminal, "input");
    terminal_command(terminal, "write absent/order.txt");
    terminal_wait(terminal, "No such file");
    terminal_command(terminal, "write -");
    terminal_wait(terminal, "not the name of an ordinary file");
    terminal_quit(terminal);
    assert_int_equal(
        shell("cmp docs/examples/psych24.csv \"$PLANTED_SOURCE/docs/examples/psych24.csv\"").status,
        0);
}

static void write_gives_the_file_that_solve_does(void **state)
{
    (void)state;
    file_write("odd.tsv", "=1+1\ta,b\t3\na,b\tc\t2\nc\td\t1\n");
    Terminal *terminal = terminal_view(100, 24, "odd.tsv -k 1");
    terminal_keys(terminal, "End");
    terminal_command(terminal, "write typed.csv");
    terminal_wait(terminal, "Wrote typed.csv");
    terminal_quit(terminal);
    assert_contains(file_read("typed.csv", NULL), "'=1+1\n");
    assert_string_equal(file_read("typed.csv", NULL),
                        shell("planted solve odd.tsv -k 1 -o solved.csv; cat solved.csv").out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_line_reproduces_the_screen),
        cmocka_unit_test(a_png_holds_the_command_that_makes_it),
        cmocka_unit_test(a_named_figure_is_the_same_from_every_view),
        cmocka_unit_test(a_long_quoted_line_can_be_copied),
        cmocka_unit_test(the_export_key_never_overwrites),
        cmocka_unit_test(write_gives_the_file_that_solve_does),
        cmocka_unit_test(a_named_file_is_replaced_only_by_consent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
