// --method and --answer on the screen.
#include "support/terminal.h"

#define RING "--model gaussian -n 30 -k 2 --snr 3"

static void a_method_runs_again_on_each_instance(void **state)
{
    (void)state;
    sandbox_enter();
    file_write("mine.sh", "echo $PLANTED_SEED $PLANTED_K >> calls; planted solve $1");
    Terminal *terminal =
        terminal_view(100, 30, RING " --method 'sh mine.sh' --vary snr=4 --trials 2");
    terminal_wait(terminal, "step 30");
    terminal_keys(terminal, "r");
    terminal_wait(terminal, "seed=2");
    terminal_command(terminal, "k 3");
    terminal_wait(terminal, "k=3");
    terminal_keys(terminal, "7");
    assert_contains(terminal_wait(terminal, "exact in 2 of 2"), "k=3, method");
    assert_string_equal(shell("sort -n calls").out, "1 2\n2 2\n2 3\n2000001 3\n2000002 3\n");
    terminal_quit(terminal);
}

static void escape_ends_a_method_that_hangs(void **state)
{
    (void)state;
    sandbox_enter();
    file_write("hang.sh", "echo pondering >&2; echo $1 > path; echo $$ > id; exec sleep 600");
    Terminal *terminal = terminal_view(100, 30, RING);
    terminal_command(terminal, "method 'sh hang.sh'");
    shell("until [ -s id ]; do sleep 0.05; done; sleep 0.1");
    terminal_keys(terminal, "Esc");
    terminal_wait(terminal, "cancelled; its last words: pondering");
    assert_int_not_equal(
        shell("test -e $(cat path) || ps -o stat= -p $(cat id) | grep -v Z").status, 0);
    assert_null(strstr(terminal_command_line(terminal), "--method"));
    terminal_quit(terminal);
}

static void an_answer_is_never_scored_against_another_instance(void **state)
{
    (void)state;
    shell("planted solve " RING " -o order.txt");
    Terminal *terminal = terminal_view(100, 30, RING " --answer order.txt");
    terminal_wait(terminal, "step 30");
    terminal_keys(terminal, "r");
    terminal_wait(terminal, "set aside: this is grow");
    assert_null(strstr(terminal_command_line(terminal), "--answer"));
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_method_runs_again_on_each_instance),
        cmocka_unit_test(escape_ends_a_method_that_hangs),
        cmocka_unit_test(an_answer_is_never_scored_against_another_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
