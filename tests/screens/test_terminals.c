// People's terminals: their sizes, kinds and locales, every way out, and names that are not tame.
#include <signal.h>

#include "support/terminal.h"

#define RING "--model gaussian -n 24 -k 2 --mu 4.5 --step 9"

static void survives_every_size(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1},  {2, 1},   {1, 30},  {7, 1},   {12, 3},
                                   {30, 7}, {79, 23}, {40, 60}, {250, 9}, {300, 90}};
    Terminal *terminal = terminal_view(80, 24, RING " --trials 1 --threads 1");
    const uint64_t before = terminal_hash(terminal);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        terminal_resize(terminal, sizes[i][0], sizes[i][1]);
        static const char *const keys[] = {"2", "3", "4", "5", "?", "a", "p", "p y", "y i", "1"};
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            terminal_keys(terminal, keys[k]);
            terminal_keys(terminal, "Ctrl-L");
            assert_true(terminal_wait_frame(terminal, 60));
        }
        terminal_wait(terminal, "%s", sizes[i][0] >= 7 ? "step 9" : "");
    }
    terminal_resize(terminal, 80, 24);
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), before);
    terminal_quit(terminal);

    terminal = terminal_start(1, 1, "LINES=5 COLUMNS=5 exec planted");
    assert_true(terminal_wait_frame(terminal, 60));
    terminal_resize(terminal, 80, 24);
    terminal_wait(terminal, "A ring is hidden");
    terminal_quit(terminal);
}

// Steps and looks around, and returns all that the program wrote.
static const char *output_under(const char *environment)
{
    Terminal *terminal = terminal_start(80, 24, "%s exec planted view " RING, environment);
    terminal_wait(terminal, "step 9 ");
    terminal_wait(terminal, "Reordered");
    terminal_keys(terminal, "Right PgDn 2");
    terminal_wait(terminal, "step 11 ");
    terminal_wait(terminal, "Difference");
    terminal_keys(terminal, "End 3 p");
    terminal_wait(terminal, " done ");
    terminal_wait(terminal, "4.5");
    terminal_quit(terminal);
    return terminal_output(terminal, NULL);
}

static bool has_colour(const char *output)
{
    for (const char *at = output; (at = strstr(at, "\033[")); at++) {
        const size_t length = strspn(at + 2, "0123456789;");
        if (at[2 + length] == 'm' && (at[2] == '3' || at[2] == '4') && at[3] >= '0' &&
            at[3] <= '8') {
            return true;
        }
    }
    return false;
}

static bool is_ascii(const char *output)
{
    while (*output && (unsigned char)*output < 128) {
        output++;
    }
    return !*output;
}

static void uses_the_colours_that_there_are(void **state)
{
    (void)state;
    assert_contains(output_under(""), "\033[48;2;");
    const char *output = output_under("COLORTERM=");
    assert_contains(output, "\033[48;5;");
    assert_null(strstr(output, "8;2;"));
    output = output_under("TERM=linux");
    assert_null(strstr(output, "8;2;"));
    assert_true(has_colour(output));
    assert_null(strstr(output, "8;5;"));
    assert_contains(output_under("COLORTERM= TERM=xterm XTERM_VERSION=379"), "\033[48;2;");
    assert_false(has_colour(output_under("TERM=vt100")));
    assert_false(has_colour(output_under("NO_COLOR=1")));
    assert_true(has_colour(output_under("NO_COLOR=")));
}

static void keeps_to_ascii_outside_utf8(void **state)
{
    (void)state;
    assert_false(is_ascii(output_under("")));
    assert_true(is_ascii(output_under("LANG=C")));
    assert_true(is_ascii(output_under("LC_ALL=no_SUCH.locale TERM=vt100")));
}

static void numbers_keep_their_point_in_a_comma_locale(void **state)
{
    (void)state;
    file_write("comma", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                        "END LC_NUMERIC\n");
    shell("mkdir locales; localedef -c -i ./comma locales/comma");
    if (strcmp(shell("LOCPATH=locales LC_ALL= LC_NUMERIC=comma locale decimal_point").out, ",\n") !=
        0) {
        skip();
    }
    Terminal *terminal =
        terminal_start(80, 24, "LOCPATH=locales LC_NUMERIC=comma exec planted view " RING);
    terminal_wait(terminal, "mu=4.5");
    terminal_command(terminal, "set mu 2.25");
    terminal_wait(terminal, "mu=2.25");
    terminal_quit(terminal);
}

static void says_what_to_use_without_a_terminal(void **state)
{
    (void)state;
    assert_refused(shell("planted"), "planted solve");
    assert_refused(shell("planted view " RING), "planted export");
    static const char *const cases[][2] = {{"TERM=dumb", "cannot move its cursor"},
                                           {"TERM=nonesuch", "is unknown"},
                                           {"unset TERM;", "is unknown"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Terminal *terminal = terminal_start(200, 24, "%s exec planted", cases[i][0]);
        assert_int_equal(terminal_finish(terminal), 2);
        assert_contains(terminal_text(terminal), cases[i][1]);
        assert_contains(terminal_text(terminal), "planted solve");
        assert_null(strchr(terminal_output(terminal, NULL), '\033'));
    }
}

static void bad_input_leaves_one_line(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(80, 24, "exec planted view absent.csv");
    assert_int_equal(terminal_finish(terminal), 2);
    assert_true(terminal_is_restored(terminal));
    assert_memory_equal(terminal_text(terminal), "planted: ", 9);
    assert_contains(terminal_text(terminal), "absent.csv");
}

static void every_signal_restores_the_terminal(void **state)
{
    (void)state;
    static const int signals[] = {SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        Terminal *terminal = terminal_start(80, 24, "ulimit -c 0; exec planted view " RING);
        terminal_wait(terminal, "step 9 ");
        terminal_settle(terminal);
        assert_false(terminal_is_restored(terminal));
        if (signals[i] == SIGINT) {
            terminal_keys(terminal, "Ctrl-C");
        } else {
            kill(terminal_group(terminal), signals[i]);
        }
        assert_int_equal(terminal_finish(terminal), 128 + signals[i]);
        assert_true(terminal_is_restored(terminal));
    }
}

static void ends_when_the_terminal_hangs_up(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING);
    terminal_hang_up(terminal);
    assert_int_equal(terminal_finish(terminal), 128 + SIGHUP);

    terminal = terminal_start(80, 24, "trap '' HUP; exec planted view " RING);
    terminal_wait(terminal, "step 9 ");
    terminal_hang_up(terminal);
    assert_int_equal(terminal_finish(terminal), 0);
}

static void suspends_and_comes_back(void **state)
{
    (void)state;
    Terminal *terminal =
        terminal_start(80, 24, "set -m; planted view " RING "; echo at the shell; read line; fg");
    terminal_wait(terminal, "step 9 ");
    terminal_settle(terminal);
    const uint64_t before = terminal_hash(terminal);
    terminal_keys(terminal, "Ctrl-Z");
    terminal_wait(terminal, "at the shell");
    assert_true(terminal_is_restored(terminal));
    terminal_forget_output(terminal);
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "step 9 ");
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), before);
    assert_contains(terminal_output(terminal, NULL), "\033[?1002h");
    terminal_click_on(terminal, "2 Graph");
    terminal_wait(terminal, "Difference");
    terminal_quit(terminal);
}

static void reads_a_pipe_more_than_once(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "cat docs/examples/psych24.csv | planted view - -k 2",
        "mkfifo pipe; cat docs/examples/psych24.csv > pipe & exec planted view pipe -k 2",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Terminal *terminal = terminal_start(100, 24, "%s", lines[i]);
        terminal_wait(terminal, "2 a side");
        terminal_command(terminal, "set k 3");
        terminal_wait(terminal, "3 a side");
        shell("mkfifo silent%zu", i);
        terminal_command(terminal, "set truth silent%zu", i);
        terminal_wait(terminal, "is a pipe");
        terminal_quit(terminal);
    }
}

static Terminal *view_names(const char *environment, const char *first, const char *second)
{
    const char *const names[] = {first, second, "c", "d", "e", "f", "g", "h"};
    char text[2048] = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        TEXT_APPEND(text, "%s\t%s\t1\n", names[i], names[(i + 1) % COUNT_OF(names)]);
    }
    file_write("names.tsv", text);
    Terminal *terminal = terminal_start(
        80, 24, "%s exec planted names.tsv -k 1 --step 2 --graphics cells", environment);
    terminal_wait(terminal, "step 2 ");
    return terminal;
}

static void controls_in_names_never_reach_the_terminal(void **state)
{
    (void)state;
    Terminal *terminal = view_names("", "a\033]0;hit\007",
                                    "b\xc2\x9b"
                                    "2J\xe2\x80\xae");
    static const char *const keys[] = {"/ h i t Enter", "2", "3 Right",  "End 5",
                                       "1 l s",         "y", "y = Home", "Esc i"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        terminal_keys(terminal, keys[i]);
        terminal_keys(terminal, "Ctrl-L");
        assert_true(terminal_wait_frame(terminal, 60));
    }
    terminal_type(terminal, "/hit\ry");
    terminal_command(terminal, "swap c d");
    terminal_settle(terminal);
    terminal_quit(terminal);
    const char *output = terminal_output(terminal, NULL);
    assert_contains(output, "a?]0;hit?");
    assert_null(strstr(output, "\033]"));
    assert_null(strchr(output, '\007'));
    assert_null(strstr(output, "\xc2\x9b"));
    assert_null(strstr(output, "\xe2\x80\xae"));
}

static void wide_characters_keep_the_layout(void **state)
{
    (void)state;
    int x, y, wide_x, wide_y;
    Terminal *terminal = view_names("", "abcdef", "cafe");
    terminal_settle(terminal);
    require(terminal_locate(terminal, "abcdef┐", &x, &y));
    TerminalCell narrow[80];
    for (int column = 0; column < 80; column++) {
        narrow[column] = terminal_cell(terminal, column, y);
    }
    terminal_quit(terminal);

    terminal = view_names("", "東京都", "cafe\xcc\x81");
    terminal_settle(terminal);
    require(terminal_locate(terminal, "東京都┐", &wide_x, &wide_y));
    assert_true(wide_x == x && wide_y == y);
    for (int column = x + 6; column < 80; column++) {
        const TerminalCell cell = terminal_cell(terminal, column, y);
        assert_true(cell.code == UINT32_MAX || cell.background == narrow[column].background);
    }
    terminal_type(terminal, "/京\r");
    terminal_wait(terminal, "東京都: row");

    // A dialog cuts characters in two, and must leave no trace.
    const uint64_t before = terminal_hash(terminal);
    terminal_keys(terminal, "a");
    terminal_wait(terminal, "spectral");
    terminal_keys(terminal, "Esc");
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), before);
    terminal_quit(terminal);

    terminal = view_names("LANG=C", "東京都", "café");
    terminal_quit(terminal);
    assert_true(is_ascii(terminal_output(terminal, NULL)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_every_size),
        cmocka_unit_test(uses_the_colours_that_there_are),
        cmocka_unit_test(keeps_to_ascii_outside_utf8),
        cmocka_unit_test(numbers_keep_their_point_in_a_comma_locale),
        cmocka_unit_test(says_what_to_use_without_a_terminal),
        cmocka_unit_test(bad_input_leaves_one_line),
        cmocka_unit_test(every_signal_restores_the_terminal),
        cmocka_unit_test(ends_when_the_terminal_hangs_up),
        cmocka_unit_test(suspends_and_comes_back),
        cmocka_unit_test(reads_a_pipe_more_than_once),
        cmocka_unit_test(controls_in_names_never_reach_the_terminal),
        cmocka_unit_test(wide_characters_keep_the_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
