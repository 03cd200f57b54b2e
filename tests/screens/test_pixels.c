// True pixels: what the terminal is asked, and which pictures its bytes leave on the screen.
#include "render/protocols.h"
#include "support/terminal.h"
#include "tui/widgets/rect.h"

#define INSTANCE "--model smallworld -n 24 -k 2 --eps 0.1 --seed 3"
#define CELL_SIZE "\033[6;16;8t"
#define KITTY "\033_Gi=1;OK\033\\" CELL_SIZE "\033[?62;c"
#define SIXEL CELL_SIZE "\033[?1;0;256S\033[?63;1;4;6c"

enum { CELL_WIDTH = 8, CELL_HEIGHT = 16, MOST_IMAGES = 256 };

typedef struct Image {
    Rect rect;
    long id; // 0 for sixel
} Image;

// What a terminal would be showing, after all the bytes so far.
typedef struct Wall {
    size_t count, sent;
    Image at[MOST_IMAGES];
} Wall;

static bool starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static long number_after(const char *text, const char *key)
{
    return strtol(strstr(text, key) + strlen(key), NULL, 10);
}

static void hang(Wall *wall, Image image)
{
    require(wall->count < MOST_IMAGES);
    wall->at[wall->count++] = image;
    wall->sent++;
}

// A negative id stands for all of kitty's.
static void take_down(Wall *wall, long id)
{
    size_t kept = 0;
    for (size_t i = 0; i < wall->count; i++) {
        if (id < 0 ? wall->at[i].id == 0 : wall->at[i].id != id) {
            wall->at[kept++] = wall->at[i];
        }
    }
    wall->count = kept;
}

static Wall wall_of(Terminal *terminal)
{
    Wall wall = {0};
    Rect rect = {0};
    for (const char *at = terminal_output(terminal, NULL); (at = strchr(at, '\033')); at++) {
        if (at[1] == '[' && at[2 + strspn(at + 2, "0123456789;")] == 'H' && at[2] != 'H') {
            rect = (Rect){(int)number_after(at, ";") - 1, (int)number_after(at, "[") - 1, 0, 0};
        } else if (starts(at, "\033_Ga=T")) {
            rect.width = (int)number_after(at, ",c=");
            rect.height = (int)number_after(at, ",r=");
            assert_int_equal(number_after(at, ",s="), rect.width * CELL_WIDTH);
            assert_int_equal(number_after(at, ",v="), rect.height * CELL_HEIGHT);
            hang(&wall, (Image){rect, number_after(at, ",i=")});
        } else if (starts(at, "\033_Ga=d")) {
            take_down(&wall, starts(at, KITTY_DELETE_ALL) ? -1 : number_after(at, ",i="));
        } else if (starts(at, "\033P")) {
            const char *size = strstr(at, "\"1;1;") + 4;
            rect.width = (int)number_after(size, ";") / CELL_WIDTH;
            rect.height = (int)number_after(size + 1, ";") / CELL_HEIGHT;
            assert_true(rect.width * CELL_WIDTH <= 1000 && rect.height * CELL_HEIGHT <= 1000);
            hang(&wall, (Image){rect, 0});
        } else if (starts(at, "\033[2J")) {
            take_down(&wall, 0);
        }
    }
    return wall;
}

// Pictures follow their frame's cells, so this waits for one more frame.
static Wall settled_wall(Terminal *terminal)
{
    terminal_settle(terminal);
    return wall_of(terminal);
}

// Returns the cells that pictures cover, which must be blank and clear of the last two rows.
static int assert_tidy(Terminal *terminal, int width, int height)
{
    terminal_settle(terminal); // a new size leads to a question
    const Wall wall = settled_wall(terminal);
    int covered = 0;
    for (int cell = 0; cell < width * height; cell++) {
        int layers = 0;
        for (const Image *image = wall.at; image < wall.at + wall.count; image++) {
            const Rect rect = image->rect;
            assert_true(rect.x + rect.width <= width && rect.y + rect.height <= height - 2);
            layers += rect_holds(rect, cell % width, cell / width) && (image->id || !layers);
        }
        assert_in_range(layers, 0, 1);
        assert_true(!layers || terminal_cell(terminal, cell % width, cell / width).code <= ' ');
        covered += layers;
    }
    return covered;
}

static Terminal *start(const char *answers, const char *line)
{
    Terminal *terminal = terminal_start(80, 24, "%s", line);
    terminal_answer_with(terminal, answers);
    terminal_wait(terminal, "step 0 ");
    terminal_settle(terminal); // an answer may lead to another question
    return terminal;
}

static void no_picture_is_left_behind(void **state)
{
    Terminal *terminal = start(*state, "set -m; planted view " INSTANCE
                                       "; echo at the shell; read line; fg >/dev/null");
    const int whole = assert_tidy(terminal, 80, 24);
    assert_true(whole > 800);

    // Only a picture that changes is sent again.
    const size_t sent = settled_wall(terminal).sent;
    assert_int_equal(settled_wall(terminal).sent, sent);
    terminal_keys(terminal, "Right");
    assert_int_equal(settled_wall(terminal).sent, sent + 1);
    assert_int_equal(assert_tidy(terminal, 80, 24), whole);

    static const char *const dialogs[][2] = {{"?", "Keys"}, {"a", "run it"}, {"d", "play it"}};
    for (size_t i = 0; i < COUNT_OF(dialogs); i++) {
        terminal_keys(terminal, dialogs[i][0]);
        terminal_wait(terminal, "%s", dialogs[i][1]);
        const Wall wall = wall_of(terminal);
        for (size_t j = 0; j < wall.count; j++) {
            assert_false(rect_holds(wall.at[j].rect, 40, 11));
        }
        terminal_keys(terminal, "Ctrl-G Esc");
        terminal_wait_gone(terminal, dialogs[i][1]);
        assert_int_equal(assert_tidy(terminal, 80, 24), whole);
    }
    terminal_resize(terminal, 200, 70);
    assert_true(assert_tidy(terminal, 200, 70) > 8000);
    terminal_resize(terminal, 80, 24);
    assert_int_equal(assert_tidy(terminal, 80, 24), whole);

    terminal_keys(terminal, "Ctrl-Z");
    terminal_wait(terminal, "at the shell");
    assert_int_equal(wall_of(terminal).count, 0);
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "step 1 ");
    assert_int_equal(assert_tidy(terminal, 80, 24), whole);

    terminal_command(terminal, "graphics cells");
    assert_int_equal(assert_tidy(terminal, 80, 24), 0);
    terminal_command(terminal, "graphics auto");
    assert_int_equal(assert_tidy(terminal, 80, 24), whole);
    terminal_quit(terminal);
    assert_int_equal(wall_of(terminal).count, 0);
}

static void falls_back_to_cells(void **state)
{
    (void)state;
    static const char *const answers[] = {
        "",                                              // it never answers
        CELL_SIZE "\033[?62;14;22c",                     // no sixel
        "\033[?63;4c",                                   // no size of a cell
        CELL_SIZE "\033[?1;0;16S\033[?63;4c",            // too few colours
        "\033_Gi=1;ENOTSUP\033\\" CELL_SIZE "\033[?62c", // kitty refuses
    };
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        Terminal *terminal = start(answers[i], "exec planted view " INSTANCE);
        assert_int_equal(settled_wall(terminal).sent, 0);
        assert_contains(terminal_text(terminal), "Observed");
        assert_null(strstr(terminal_command_line(terminal), "--view"));
        terminal_quit(terminal);
    }
}

static void asks_nothing_where_it_could_do_harm(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "TMUX=x exec planted view", "STY=x exec planted view", "TERM=linux exec planted view",
        "NO_COLOR=1 exec planted view", "exec planted view --graphics cells"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Terminal *terminal = start(KITTY, lines[i]);
        terminal_quit(terminal);
        assert_null(strstr(terminal_output(terminal, NULL), "\033_G"));
        assert_null(strstr(terminal_output(terminal, NULL), "\033[c"));
    }
}

static void the_option_overrides_the_answers(void **state)
{
    (void)state;
    Terminal *terminal = start(SIXEL, "exec planted view --graphics kitty " INSTANCE);
    terminal_settle(terminal);
    terminal_forget_output(terminal);
    terminal_keys(terminal, "Right");
    const Wall wall = settled_wall(terminal);
    assert_true(wall.count == 1 && wall.at[0].id > 0);
    terminal_quit(terminal);
}

// Its digits would change the view, its c the colour scale, and its t would hide the truth.
static void a_late_answer_is_no_key(void **state)
{
    (void)state;
    Terminal *terminal = start("", "exec planted view " INSTANCE);
    terminal_keys(terminal, "Right");
    terminal_wait(terminal, "step 1 ");
    terminal_type(terminal, "\033_Gi=1;OK\033\\\033OC" CELL_SIZE "\033[6~\033[?62;2c\033OC");
    assert_true(settled_wall(terminal).count > 0);
    assert_string_equal(strstr(terminal_command_line(terminal), " --step"), " --step 4");
    terminal_quit(terminal);
}

// Konsole keeps the memory of every id that it has seen.
static void kitty_ids_are_used_again(void **state)
{
    (void)state;
    Terminal *terminal = start(KITTY, "exec planted view " INSTANCE);
    for (int step = 0; step < 12; step++) {
        terminal_keys(terminal, step % 6 == 5 ? "Tab" : "Right");
        assert_tidy(terminal, 80, 24);
    }
    const Wall wall = settled_wall(terminal);
    assert_true(wall.sent > 12);
    for (const char *at = terminal_output(terminal, NULL); (at = strstr(at, "\033_Ga=T")); at++) {
        assert_in_range(number_after(at, ",i="), 2, 9);
    }
    terminal_quit(terminal);
}

// Over ssh, only its answer shows that it is tmux. It claims sixel, and would show plus signs.
static void tmux_gets_cells(void **state)
{
    (void)state;
    Terminal *terminal = start("\033P>|tmux 3.5a\033\\" SIXEL, "exec planted view " INSTANCE);
    assert_int_equal(settled_wall(terminal).sent, 0);
    assert_null(strstr(terminal_output(terminal, NULL), "\033_G"));
    terminal_quit(terminal);
}

static void a_click_finds_its_cell(void **state)
{
    (void)state;
    Terminal *terminal = start(KITTY, "exec planted view " INSTANCE " --pane 2");
    const Rect rect = settled_wall(terminal).at[0].rect;
    terminal_click(terminal, rect.x + rect.width / 2, rect.y + rect.height / 2);
    const char *line = terminal_command_line(terminal);
    assert_contains(line, "--cursor ");
    assert_in_range(number_after(line, "--cursor "), 10, 17);
    assert_in_range(number_after(strstr(line, "--cursor "), ","), 9, 16);
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        {"no_kitty_picture_is_left_behind", no_picture_is_left_behind, NULL, NULL, KITTY},
        {"no_sixel_picture_is_left_behind", no_picture_is_left_behind, NULL, NULL, SIXEL},
        cmocka_unit_test(falls_back_to_cells),
        cmocka_unit_test(asks_nothing_where_it_could_do_harm),
        cmocka_unit_test(the_option_overrides_the_answers),
        cmocka_unit_test(a_late_answer_is_no_key),
        cmocka_unit_test(kitty_ids_are_used_again),
        cmocka_unit_test(tmux_gets_cells),
        cmocka_unit_test(a_click_finds_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
