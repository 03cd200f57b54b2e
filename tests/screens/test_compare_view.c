#include "support/terminal.h"

#define EASY "--model gaussian -n 30 -k 2 --mu 9 --sweeps 8 --view compare"

static void rows_fill_in_and_enter_opens_one(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, EASY);
    terminal_wait(terminal, "gibbs       ✓ exact");
    const char *screen = terminal_wait(terminal, "grow        ✓ exact");
    assert_contains(screen, "takes at most 20 vertices");
    assert_contains(screen, "the truth");
    terminal_keys(terminal, "j j j j");
    terminal_wait(terminal, "Keeps every pair");
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "Reordered");
    assert_contains(terminal_command_line(terminal), "--algo threshold");
    terminal_quit(terminal);
}

static void a_click_opens_a_row_unless_it_was_refused(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, EASY);
    terminal_wait(terminal, "gibbs       ✓ exact");
    terminal_click_on(terminal, "takes at most");
    terminal_wait(terminal, "exact takes at most");
    terminal_click_on(terminal, "neighbours");
    terminal_wait(terminal, "Reordered");
    assert_contains(terminal_command_line(terminal), "--algo neighbours");
    terminal_quit(terminal);
}

static void hiding_the_truth_hides_the_errors(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, EASY);
    terminal_wait(terminal, "spurious");
    terminal_keys(terminal, "t");
    assert_null(strstr(terminal_wait_gone(terminal, "spurious"), "✓"));
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_fill_in_and_enter_opens_one),
        cmocka_unit_test(a_click_opens_a_row_unless_it_was_refused),
        cmocka_unit_test(hiding_the_truth_hides_the_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
