// Views and demos as pages, from the screen and without one.
#include "support/terminal.h"

#define GREEDY "--model smallworld -n 24 -k 3 --eps 0.04 --seed 2 --algo greedy"

static const char talk[] =
    "title A talk\ntitlepage\n> By me\n\n"
    "page The plan\n> First this,\n> and more.\n> - One point\n> - Another\n\n"
    "open " GREEDY " --view algorithm\nstep 10\n> The witness decides.\n\n"
    "export never.png\nspeed 2\nplay 14\n> It goes on.\nquit\n";

static const char *text_of(const char *path, int page)
{
    if (shell("command -v pdftotext").status != 0) {
        skip();
    }
    return shell("pdftotext -raw -f %d -l %d %s -", page, page, path).out;
}

static void a_demo_has_a_page_for_each_caption(void **state)
{
    (void)state;
    file_write("talk.demo", talk);
    assert_contains(shell("unset TERM; planted demo talk.demo -o talk.pdf").err, "wrote 5 pages");
    assert_contains(text_of("talk.pdf", 1), "A talk\nBy me\n");
    assert_contains(text_of("talk.pdf", 2), "The plan\nFirst this, and more.\n• One point\n");
    const char *page = text_of("talk.pdf", 3);
    assert_contains(page, "The witness decides.");
    assert_contains(page, "greedy, step 10");
    assert_contains(page, "exactly 2k neighbours"); // a rule
    assert_contains(page, "21");                    // a candidate
    assert_contains(text_of("talk.pdf", 4), "greedy, step 14");
    assert_contains(shell("planted demo talk.demo --size 400x240 -o talk.gif").err, "9 frames");
    assert_null(file_read("never.png", NULL));
}

static void every_demo_exports(void **state)
{
    (void)state;
    char names[1024];
    TEXT_FORMAT(names, "%s", shell("planted demo --list").out);
    size_t count = 0;
    for (char *name = strtok(names, "\n"); name; name = strtok(NULL, "\n"), count++) {
        const Outcome outcome = shell("planted demo %s -o all.pdf", name);
        assert_true(outcome.status == 0 || strstr(outcome.err, "GLPK"));
        const long captions =
            strtol(shell("cat docs/examples/demos/*-%s.demo | grep -v '^#' | cut -c1 | uniq | "
                         "grep -c '>'",
                         name)
                       .out,
                   NULL, 10);
        const char *said = strstr(shell("pdfinfo all.pdf").out, "Pages:");
        assert_true(outcome.status != 0 || !said || strtol(said + 6, NULL, 10) == captions);
    }
    assert_true(count >= 16);
}

static void a_slide_that_fails_leaves_no_file(void **state)
{
    (void)state;
    file_write("bad.demo", "open " GREEDY "\n> Fine.\nopen absent.csv\n> Not so.\n");
    assert_refused(shell("planted demo bad.demo -o no.pdf"), "slide 2");
    assert_refused(shell("planted demo greedy -o no.png"), ".pdf or .gif");
    assert_refused(shell("planted demo -o no.pdf"), "one demo");
    assert_refused(shell("planted export " GREEDY " --view graph --figure diff -o no.pdf"), "both");
    assert_string_equal(shell("ls -A | grep '^no\\.'").out, "");
}

static void pages_of_text_show_on_the_screen(void **state)
{
    (void)state;
    file_write("talk.demo", talk);
    Terminal *terminal = terminal_start(80, 24, "exec planted demo talk.demo");
    assert_null(strstr(terminal_wait(terminal, "By me"), "Matrix"));
    terminal_keys(terminal, "Right");
    terminal_wait(terminal, "• Another");
    terminal_keys(terminal, "Right");
    terminal_wait(terminal, "The witness decides.");
    terminal_keys(terminal, "Left");
    terminal_wait(terminal, "The plan");
    terminal_quit(terminal);
}

static void an_export_holds_what_the_view_shows(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, GREEDY " --step 10 --view algorithm");
    terminal_command(terminal, "export algorithm.pdf");
    terminal_type(terminal, "1:pane 2\r:export pane.pdf\r6");
    terminal_wait(terminal, "spectral");
    terminal_command(terminal, "export compare.pdf");
    terminal_quit(terminal);
    assert_contains(text_of("algorithm.pdf", 1), "witness");
    assert_contains(text_of("pane.pdf", 1), "Reordered");
    assert_null(strstr(text_of("pane.pdf", 1), "Observed"));
    assert_contains(text_of("compare.pdf", 1), "spectral");
    shell("planted export " GREEDY " --view algorithm --frames 9:11 -o steps.pdf");
    assert_contains(text_of("steps.pdf", 3), "greedy, step 11");
}

// The files are reported after the last command has spoken, so it did not wait for them.
static void keys_do_not_wait_for_a_file(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, GREEDY " --step 3 --size 5000x5000");
    terminal_type(terminal, ":export large.png\r:write order.txt\r>>:break phase\r");
    assert_contains(terminal_wait(terminal, "Wrote order.txt"), "step 5 ");
    terminal_keys(terminal, "e q");
    assert_int_equal(terminal_finish(terminal), 0);
    assert_int_equal(
        shell("grep -a -q -e '--step 3' large.png && test -s order.txt && test -s planted-*.png")
            .status,
        0);
}

static void a_written_answer_keeps_its_cuts(void **state)
{
    (void)state;
    const char *model = "--model gaussian -n 12 -k 1 --snr 9 --shape line";
    Terminal *terminal = terminal_start(80, 24, "exec planted view %s --change 'aside 3 3'", model);
    terminal_wait(terminal, "step");
    terminal_keys(terminal, "End");
    terminal_wait(terminal, "By hand");
    terminal_type(terminal, ":write order.png\r");
    terminal_wait(terminal, "named as a picture");
    terminal_type(terminal, ":write cut.txt\r");
    terminal_wait(terminal, "to keep the cuts");
    terminal_keys(terminal, "q");
    assert_int_equal(terminal_finish(terminal), 0);
    assert_string_equal(
        shell("planted solve %s --answer cut.txt --pieces - -o o.txt", model).out,
        shell("planted solve %s --change 'aside 3 3' --pieces - -o o.txt", model).out);
    assert_int_equal(shell("planted solve %s --start cut.txt", model).status, 0);
}

int main(void)
{
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_demo_has_a_page_for_each_caption),
        cmocka_unit_test(every_demo_exports),
        cmocka_unit_test(a_slide_that_fails_leaves_no_file),
        cmocka_unit_test(pages_of_text_show_on_the_screen),
        cmocka_unit_test(an_export_holds_what_the_view_shows),
        cmocka_unit_test(keys_do_not_wait_for_a_file),
        cmocka_unit_test(a_written_answer_keeps_its_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
