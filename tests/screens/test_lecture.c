// The gallery, the keys of a demo, and demos that people write.
#include "support/terminal.h"

static Terminal *play(const char *text)
{
    file_write("mine.demo", text);
    Terminal *terminal = terminal_start(80, 24, "exec planted demo mine.demo");
    terminal_wait(terminal, " 1/");
    return terminal;
}

static void lists_the_demos_from_anywhere(void **state)
{
    (void)state;
    const Outcome outcome = shell("mkdir -p far && cd far && planted demo --list");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "heatmaps\nuntangle\n");
    assert_contains(outcome.out, "\nyeast\nsenate\nkarate\n");
    assert_refused(shell("planted demo nonesuch"), "neither a demo nor a file");
}

static void a_moved_installation_finds_its_own(void **state)
{
    (void)state;
    shell("mkdir -p opt/bin opt/share/planted/examples/demos && cp \"$PLANTED\" opt/bin/");
    file_write("opt/share/planted/examples/demos/1-only.demo", "open --model gaussian\n");
    assert_string_equal(shell("opt/bin/planted demo --list").out, "only\n");
}

static void a_clicker_goes_from_demo_to_demo(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(80, 24, "exec planted");
    terminal_wait(terminal, "d demos");
    terminal_keys(terminal, "d");
    assert_contains(terminal_wait(terminal, "heatmaps"), "condense");
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "Eight vertices");
    terminal_keys(terminal, "PgDn Right PgDn PgDn");
    terminal_wait(terminal, "A noisy small world");
    terminal_keys(terminal, "PgUp");
    assert_contains(terminal_wait_gone(terminal, "A noisy small world"), " 4/4 ");
    terminal_keys(terminal, "PgDn PgDn");
    assert_contains(terminal_wait(terminal, "n=30"), " 1/5 ");
    terminal_quit(terminal);
}

static void the_gallery_opens_by_itself(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(80, 24, "exec planted demo --theme light");
    terminal_wait(terminal, "play it");
    terminal_keys(terminal, "Esc");
    terminal_wait_gone(terminal, "play it");
    terminal_keys(terminal, "Right d");
    terminal_click_on(terminal, "senate");
    terminal_wait(terminal, "senate109.csv");
    assert_contains(terminal_command_line(terminal), "--theme light");
    terminal_quit(terminal);
}

static void a_slide_is_the_same_after_any_detour(void **state)
{
    (void)state;
    Terminal *terminal = play("> Before.\n:open --model smallworld -n 24 -k 2 --eps 0\n\n"
                              "step 3\nstep +2\n> Five.\nspeed 1e9\nplay 8\nstep +1\n> Nine.\n"
                              "view graph\n> Graph.\n");
    assert_contains(terminal_settle(terminal), "Before.");
    terminal_keys(terminal, "Right");
    assert_contains(terminal_settle(terminal), "step 5 ");
    const uint64_t second = terminal_hash(terminal);
    terminal_keys(terminal, "> > <");
    assert_contains(terminal_settle(terminal), "step 6 ");
    terminal_keys(terminal, "r");
    assert_contains(terminal_wait(terminal, "seed=2"), "You have changed the demo");
    terminal_keys(terminal, "Left");
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), second);
    terminal_keys(terminal, "r 4 t Right Right");
    const char *screen = terminal_settle(terminal);
    assert_contains(screen, "step 9 ");
    assert_contains(screen, "seed=1");
    assert_contains(screen, "Difference");
    terminal_keys(terminal, "Left Left");
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), second);

    terminal_keys(terminal, "Esc");
    terminal_wait_gone(terminal, "Five.");
    terminal_keys(terminal, "Right");
    terminal_wait(terminal, "step 6 ");
    terminal_quit(terminal);
}

static void files_lie_beside_the_demo(void **state)
{
    (void)state;
    shell("mkdir -p \"it's here\" && cp docs/examples/karate* \"it's here\"");
    file_write("it's here/club", "open karate.edges --model sibm\r\n"
                                 "set truth karate_labels.tsv\r\nstep end\r\n");
    Terminal *terminal = terminal_start(80, 24, "exec planted demo \"it's here/club\"");
    terminal_wait(terminal, "misplaced 1 ");
    terminal_quit(terminal);
}

static void a_caption_stays_text(void **state)
{
    (void)state;
    Terminal *terminal = play("open --model gaussian\n> 100%s \033]0;title\a β 漢字\n");
    assert_contains(terminal_settle(terminal), "100%s ?]0;title? β");
    terminal_quit(terminal);
}

static void a_bad_demo_gets_one_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "needs a command"},
        {"> Only words.\n", "needs a command"},
        {"open --model gaussian\n\nHello there\n", "line 3: there is no command 'Hello'"},
        {"open --model gauss\n", "line 1: "},
        {"open --model gaussian\nset k none\n", "line 2: "},
        {"open --model gaussian\nwrite notes.txt\n", "line 2: a demo cannot use :write"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_write("bad.demo", cases[i][0]);
        assert_refused(shell("planted demo bad.demo"), cases[i][1]);
    }
    assert_refused(shell("yes 'step 1' | planted demo -"), "at most 199 commands");
    assert_refused(shell("yes '> word' | planted demo -"), "longer than");
    assert_refused(shell("yes '' | planted demo -"), "at most 10000 lines");
    assert_refused(shell("planted demo ./absent"), "No such file");

    file_write("lost.demo", "open absent.csv\n");
    Terminal *terminal = terminal_start(80, 24, "exec planted demo lost.demo");
    assert_int_equal(terminal_finish(terminal), 2);
    assert_contains(terminal_text(terminal), "absent.csv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_the_demos_from_anywhere),
        cmocka_unit_test(a_moved_installation_finds_its_own),
        cmocka_unit_test(a_clicker_goes_from_demo_to_demo),
        cmocka_unit_test(the_gallery_opens_by_itself),
        cmocka_unit_test(a_slide_is_the_same_after_any_detour),
        cmocka_unit_test(files_lie_beside_the_demo),
        cmocka_unit_test(a_caption_stays_text),
        cmocka_unit_test(a_bad_demo_gets_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
