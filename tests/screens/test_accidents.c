// What a terminal sends that is no key of ours: pastes, other sequences, replies, far clicks.
#include <math.h>

#include "base/random.h"
#include "support/terminal.h"
#include "tui/term/sequence.h"

#define RING "--model gaussian -n 24 -k 2 --mu 4.5 --step 9"
#define PASTE(text) "\033[200~" text "\033[201~"

static const char *const strangers[] = {
    "\033[1;2C",
    "\033[1;5D",
    "\033O2C",
    "\033\033[D",
    "\033[[B",
    "\033[3$",
    "\033[15;2~",
    "\033[I",
    "\033[?2026;2$y",
    "\033[?62;4c",
    "\033[6;20;9t",
    "\033[M#!!",
    "\033[113;3u",
    "\033]11;rgb:ee/ee\007",
    "\033P>|term(1)\033\\",
    "\033_Gi=1;OK\033\\",
    "\033[<2;5;5M",
    "\033[200~quality\033[Cq\r\033[201~",
};

// Adds the keys that these bytes give, and those that then come of waiting until `until`.
static void feed(SequenceReader *reader, const char *bytes, size_t count, double now, double until,
                 bool owed, char keys[64])
{
    const char *end = bytes + count;
    while (bytes < end || sequence_deadline(reader, owed) < until) {
        const Sequence unit = sequence_read(reader, &bytes, end, bytes < end ? now : until, owed);
        text_append(keys, 64, "%s", unit.kind == SEQUENCE_BYTE ? unit.bytes : "");
    }
}

static void a_sequence_may_be_split_anywhere(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        const size_t length = strlen(strangers[i]);
        for (size_t cut = 0; cut < length; cut++) {
            // An Escape alone waits long only while a reply is owed.
            const bool bare = cut <= strspn(strangers[i], "\033");
            const double gap = !bare ? 0.2 : strangers[i][1] == ESCAPE ? 0.01 : 0.25;
            SequenceReader reader = {0};
            char keys[64] = "";
            feed(&reader, strangers[i], cut, 1, 1 + gap, bare, keys);
            feed(&reader, strangers[i] + cut, length - cut, 1 + gap, 1 + gap, bare, keys);
            feed(&reader, "k", 1, 1 + gap, 100, false, keys);
            assert_string_equal(keys, "k");
        }
    }
}

static void time_tells_esc_from_alt(void **state)
{
    (void)state;
    static const struct {
        const char *first, *second;
        double gap;
        bool owed;
        const char *keys;
    } cases[] = {
        {"\033", "q", 0, false, ""},          {"\033", "q", 0.1, false, "\033q"},
        {"\033", "q", 0.1, true, "\033q"},    {"\033", "[", 1, false, "\033["},
        {"\033", "[?62;4c", 9, true, "\033"}, {"\033\033", "", 0, false, "\033\033"},
        {"\033P", "q", 1, false, "q"},        {"\033[", "q", 1, false, "q"},
        {"\033[200~q", "q", 9, false, "q"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SequenceReader reader = {0};
        char keys[64] = "";
        const double later = 1 + cases[i].gap;
        feed(&reader, cases[i].first, strlen(cases[i].first), 1, later, cases[i].owed, keys);
        feed(&reader, cases[i].second, strlen(cases[i].second), later, 100, cases[i].owed, keys);
        assert_string_equal(keys, cases[i].keys);
    }
}

// Whatever has come before, a key gets through after a pause.
static void noise_never_jams_the_reader(void **state)
{
    (void)state;
    static const char alphabet[] = "\033\033\033[[O_P]M<?;201~$\\\a\0q\xff";
    for (uint64_t seed = 0; seed < 3000; seed++) {
        char noise[400], keys[64] = "";
        const size_t length = 1 + rng_mix(seed) % sizeof noise;
        for (size_t i = 0; i < length; i++) {
            noise[i] = alphabet[rng_mix(seed << 16 | i) % (sizeof alphabet - 1)];
        }
        SequenceReader reader = {0};
        feed(&reader, noise, length, 1, 50, seed % 2, keys);
        keys[0] = '\0';
        feed(&reader, "k", 1, 50, 100, seed % 2, keys);
        assert_string_equal(keys, "k");
    }
}

static void no_stranger_changes_the_screen(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(80, 24, "TERM=screen-256color exec planted view " RING);
    terminal_wait(terminal, "step 9 ");
    terminal_settle(terminal);
    const uint64_t before = terminal_hash(terminal);
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        terminal_type(terminal, "%s", strangers[i]);
    }
    terminal_type(terminal, "\033b\033q\033e\0332\033\r\033]52;c;%0500d\033\\", 2);
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), before);

    terminal_keys(terminal, "?");
    terminal_wait(terminal, "Keys and commands");
    terminal_type(terminal, "\033");
    terminal_wait_gone(terminal, "Keys and commands");
    terminal_quit(terminal);
}

static void a_paste_is_text(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING);
    assert_contains(terminal_output(terminal, NULL), "\033[?2004h");
    terminal_type(terminal, PASTE("these need quality"));
    terminal_wait(terminal, "Pasted text");
    terminal_type(terminal, ":" PASTE("set\nmu 3\n") "5");
    assert_contains(terminal_wait(terminal, ":set mu 35"), "mu=4.5");
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "mu=35");

    terminal_command(terminal, "swap 1 2");
    terminal_wait(terminal, "edited");
    terminal_keys(terminal, "q");
    terminal_wait(terminal, "Quit anyway?");
    terminal_type(terminal, PASTE("yes") "n");
    terminal_settle(terminal);
    terminal_quit(terminal);
    assert_contains(terminal_output(terminal, NULL), "\033[?2004l");
    assert_string_equal(shell("ls | grep png").out, "");
}

static void clicks_reach_past_column_223(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(300, 40, "TERM=screen-256color exec planted view " RING);
    terminal_wait(terminal, "step 9 ");
    assert_contains(terminal_output(terminal, NULL), "\033[?1006h");
    int x, y;
    require(terminal_locate(terminal, "? help", &x, &y) && x > 223);
    terminal_click(terminal, x, y);
    terminal_wait(terminal, "Keys and commands");
    terminal_quit(terminal);
}

static void combining_accents_stay_on_their_letters(void **state)
{
    (void)state;
#define VIET "Vie\xcc\xa3\xcc\x82t"
    file_write("accents.tsv", VIET "\tb\t1\nb\tc\t1\nc\td\t1\nd\te\t1\ne\tf\t1\nf\t" VIET "\t1\n");
    Terminal *terminal = terminal_view(100, 30, "accents.tsv -k 1 --step 9 --graphics cells");
    terminal_wait(terminal, VIET);
    terminal_type(terminal, "/Vi\r");
    terminal_wait(terminal, VIET ": row");
    terminal_quit(terminal);
}

// The next instance opens, though the first may still be winding down.
static void esc_leaves_a_large_load(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING " --threads 1");
    terminal_command(terminal, "open --model smallworld -n 3000000 -k 2 --algo grow");
    terminal_wait(terminal, "drawing");
    terminal_keys(terminal, "Esc Esc");
    terminal_wait(terminal, "Cancelled.");
    terminal_keys(terminal, "Right");
    assert_contains(terminal_wait(terminal, "step 10 "), "n=24");
    terminal_command(terminal, "set n 30");
    terminal_wait(terminal, "n=30");
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_may_be_split_anywhere),
        cmocka_unit_test(time_tells_esc_from_alt),
        cmocka_unit_test(noise_never_jams_the_reader),
        cmocka_unit_test(no_stranger_changes_the_screen),
        cmocka_unit_test(a_paste_is_text),
        cmocka_unit_test(clicks_reach_past_column_223),
        cmocka_unit_test(esc_leaves_a_large_load),
        cmocka_unit_test(combining_accents_stay_on_their_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
