// What a class sees: the first screen, a question before its answer, a stop, and presenting.
#include "support/terminal.h"

#define CASES "--model smallworld -n 24 -k 3 --eps 0.04 --seed 2"

static void the_first_screen_states_the_puzzle_and_invites_one_key(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(80, 24, "exec planted");
    assert_contains(terminal_wait(terminal, "A ring is hidden"), "Press → for its first move.");
    terminal_command(terminal, "step 7");
    terminal_wait(terminal, "|U| >= 2");
    terminal_command(terminal, "step 14");
    terminal_wait(terminal, "|U| = 0");
    terminal_keys(terminal, "End");
    terminal_wait(terminal, "The ring is found, exactly");
    unsigned stops = 0;
    for (int i = 0; i < 20; i++) {
        terminal_keys(terminal, "r");
        stops += strstr(terminal_settle(terminal), " stopped") != NULL;
    }
    assert_in_range(stops, 0, 4);
    terminal_quit(terminal);
}

static void asking_holds_back_the_outcome_for_one_press(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(140, 40, CASES " --step 9");
    terminal_keys(terminal, "A");
    terminal_wait(terminal, "Which vertex comes next");
    const char *screen = terminal_settle(terminal);
    assert_contains(screen, "step 10 ");
    static const char *const secrets[] = {"✓", "v21", "stray", "missed"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        assert_null(strstr(screen, secrets[i]));
    }
    assert_contains(terminal_command_line(terminal), "--ask");
    terminal_keys(terminal, "Right");
    assert_contains(terminal_wait(terminal, "so v21 is next"), "step 10 ");
    terminal_keys(terminal, "A A Right");
    assert_contains(terminal_settle(terminal), "step 12 ");
    terminal_quit(terminal);
}

static void a_vertex_in_the_sentence_has_the_colour_of_its_mark(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, CASES " --step 10 --view algorithm");
    static const char *const names[][2] = {{"v22", "  22  "}, {"v11", "  11  "}, {"v21", " 21 "}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        int x, y, mark_x, mark_y;
        require(terminal_locate(terminal, names[i][0], &x, &y));
        require(terminal_locate(terminal, names[i][1], &mark_x, &mark_y));
        assert_int_equal(terminal_cell(terminal, x, y).foreground,
                         terminal_cell(terminal, mark_x + 2, mark_y).background);
    }
    terminal_quit(terminal);
}

static void a_stop_looks_like_one_and_a_click_goes_on(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(
        80, 24, "--model smallworld -n 24 -k 3 --eps 0.04 --seed 12 --view algorithm");
    terminal_keys(terminal, "End");
    const char *screen = terminal_wait(terminal, "Stop: more than one");
    assert_contains(screen, "placed 15 of 24");
    assert_null(strstr(screen, "missed 0"));
    int x, y;
    require(terminal_locate(terminal, "  4  ", &x, &y));
    terminal_click(terminal, x + 2, y);
    terminal_wait(terminal, "you chose v4");
    terminal_keys(terminal, "End q y");
    assert_int_equal(terminal_finish(terminal), 0);
}

static void presenting_leaves_the_picture_and_its_caption(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(160, 48, CASES " --step 10 --view algorithm");
    terminal_keys(terminal, "P Right");
    const char *screen = terminal_wait(terminal, "so v3 is next");
    static const char *const gone[] = {"planted", "Matrix", "step 11", "Reordered", "quit"};
    for (size_t i = 0; i < COUNT_OF(gone); i++) {
        assert_null(strstr(screen, gone[i]));
    }
    terminal_keys(terminal, "P");
    terminal_wait(terminal, "step 11 ");
    terminal_quit(terminal);
}

static void beta_says_when_it_crosses_the_phase_boundary(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(100, 30, "--model sibm --beta 0.14 --alpha 0.58 --step 50");
    terminal_keys(terminal, "B");
    terminal_wait(terminal, "Past the phase boundary at beta = alpha / b = 0.145");
    assert_contains(terminal_wait(terminal, "beta=0.15 "), "wrong phase");
    terminal_keys(terminal, "b");
    terminal_wait(terminal, "Back over the phase boundary");
    assert_null(strstr(terminal_wait(terminal, "beta=0.14 "), "wrong phase"));
    terminal_keys(terminal, "q y");
    assert_int_equal(terminal_finish(terminal), 0);
}

static void a_file_opens_solved(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, "docs/examples/psych24.csv");
    terminal_wait(terminal, " done ");
    terminal_keys(terminal, "Home");
    terminal_wait(terminal, "step 0 ");
    terminal_command(terminal, "open docs/examples/karate.edges --model sibm");
    terminal_wait(terminal, " done ");
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_screen_states_the_puzzle_and_invites_one_key),
        cmocka_unit_test(asking_holds_back_the_outcome_for_one_press),
        cmocka_unit_test(a_vertex_in_the_sentence_has_the_colour_of_its_mark),
        cmocka_unit_test(a_stop_looks_like_one_and_a_click_goes_on),
        cmocka_unit_test(presenting_leaves_the_picture_and_its_caption),
        cmocka_unit_test(beta_says_when_it_crosses_the_phase_boundary),
        cmocka_unit_test(a_file_opens_solved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
