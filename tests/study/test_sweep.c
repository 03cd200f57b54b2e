// Sweeps: their intervals, their file, and the published rates that they must reproduce.
#include <math.h>

#include "base/words.h"
#include "study/sweep/csv.h"
#include "study/sweep/totals.h"
#include "support/program.h"

#define SMALL "planted sweep --model gaussian -n 24 --vary snr=0.4:1.6:3 --vary k=1,2 --trials 6"
#define MEASURES "trials,exact_rate,missed_fraction,exact_low,exact_high,missed_low,missed_high"

static SweepTable *swept(const char *options)
{
    assert_int_equal(shell("planted sweep %s -o swept.csv", options).status, 0);
    Error error;
    SweepTable *table = sweep_read("swept.csv", &error);
    require(table);
    return table;
}

static SweepTable *read_text(const char *text, Error *error)
{
    sandbox_enter();
    file_write("text.csv", text);
    return sweep_read("text.csv", error);
}

// Newcombe, "Two-sided confidence intervals for the single proportion", gives these four.
static void wilson_intervals_match_the_published_ones(void **state)
{
    (void)state;
    static const double cases[][4] = {{81, 263, 0.2553, 0.3662},
                                      {15, 148, 0.0624, 0.1605},
                                      {0, 20, 0, 0.1611},
                                      {1, 29, 0.0061, 0.1718}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TrialTotals tally = {0};
        SweepRow row = {0};
        for (int t = 0; t < cases[i][1]; t++) {
            row = trial_totals_add(&tally, (Trial){.exact = t < cases[i][0], .total = 1});
        }
        assert_near(row.exact.low, cases[i][2], 5e-5);
        assert_near(row.exact.high, cases[i][3], 5e-5);
    }
}

static void mean_intervals_are_students_at_any_size(void **state)
{
    (void)state;
    for (uint64_t scale = 1; scale <= 400000000; scale *= 20000) {
        TrialTotals tally = {0};
        SweepRow row = {0};
        for (uint64_t missed = 5; missed >= 1; missed--) {
            row = trial_totals_add(
                &tally, (Trial){.seed = missed, .missed = missed * scale, .total = 10 * scale});
        }
        assert_near(row.missed.mean, 0.3, 1e-12);
        assert_near(row.missed.high, 0.3 + 2.776445 * sqrt(2.5 / 5) / 10, 1e-6);
        assert_int_equal(row.failed_seed, 1);
    }
}

static void a_row_is_the_mean_of_solve_over_its_seeds(void **state)
{
    (void)state;
    SweepTable *table =
        swept("--model poisson -n 30 -k 2 --nu 1 --vary mu=3:3:1 --trials 5 --seed 3");
    double exact = 0;
    double missed = 0;
    for (int t = 1; t <= 5; t++) {
        const json_t *run = shell_json(
            "planted solve --model poisson -n 30 -k 2 --nu 1 --mu 3 --json --seed 300000%d", t);
        exact += json_is_true(json_object_get(run, "exact")) / 5.0;
        missed += json_number_at(run, "missed_fraction") / 5;
    }
    assert_true(missed > 0);
    assert_near(table->series[0].rows[0].exact.mean, exact, 1e-6);
    assert_near(table->series[0].rows[0].missed.mean, missed, 1e-6);
    sweep_free(table);
}

static void threads_and_shards_change_no_number(void **state)
{
    (void)state;
    const Outcome whole = shell(SMALL " --threads 1");
    assert_contains(whole.out, "snr,k," MEASURES ",failed_seed,algo,model,n,nu,seed\n0.4,1,6,");
    assert_string_equal(shell(SMALL " --threads 3").out, whole.out);
    file_write("whole.csv", whole.out);
    assert_string_equal(shell("for i in 1 2 3 4 5 6 7; do " SMALL
                              " --shard $i/7 -o part$i.csv; done; cat part?.csv")
                            .out,
                        whole.out);
    assert_string_equal(shell("(" SMALL " --shard 2/2; " SMALL " --shard 1/2) | sort").out,
                        shell("sort whole.csv").out);
}

static bool keep_row(void *context, size_t series, size_t cell, const SweepRow *row, Error *error)
{
    (void)series;
    (void)error;
    ((SweepRow *)context)[cell] = *row;
    return true;
}

static void coarse_first_ends_with_the_same_rows(void **state)
{
    (void)state;
    Settings *settings = malloc(sizeof *settings);
    Words words;
    require(settings && words_split("--model sibm -n 120 --trials 3", &words, NULL));
    settings_init(settings);
    require(settings_parse(settings, words.count, words.at, NULL) &&
            sweep_choose_axes(settings, NULL));
    SweepTable *table = sweep_complete(settings, NULL, NULL);
    SweepRow rows[60] = {0};
    require(table && sweep_cell_count(table) == COUNT_OF(rows));
    assert_true(sweep_run(table, SWEEP_COARSE_FIRST, keep_row, rows, NULL, NULL));
    assert_memory_equal(rows, table->series[0].rows, sizeof rows);
    assert_true(rows[0].exact.mean == 0 && rows[59].exact.mean == 1);
    sweep_free(table);
    free(settings);
}

static void finished_rows_outlive_an_interrupt_or_a_kill(void **state)
{
    (void)state;
    static const char *const signals[] = {"INT", "KILL"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        // The shell becomes the program, because one in the background would ignore SIGINT.
        const Outcome outcome = shell(
            "rm -f cut.csv; sh -c '(while kill -0 $$ && [ ! -s cut.csv ]; do sleep 0.02; done; "
            "kill -%s $$) & "
            "exec \"$PLANTED\" sweep --model sibm --vary n=100,20000 --trials 500 -o cut.csv'",
            signals[i]);
        assert_int_not_equal(outcome.status, 0);
        SweepTable *table = sweep_read("cut.csv", NULL);
        require(table);
        assert_int_equal(sweep_cell_count(table), 1);
        assert_int_equal(table->series[0].rows[0].trials, 500);
        sweep_free(table);
    }
}

static void bad_requests_are_refused_and_lose_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--model gaussian", "--vary"},
        {"--vary snr=1:2:2", "--model"},
        {"--model gaussian --vary eps=0:1:3", "it can vary n, k, mu"},
        {"--model gaussian --vary snr=1,2 --vary mu=1,2", "the same thing"},
        {"--model gaussian -n 20 --vary k=2:12:3", "k = 12"},
        {"--model sibm --vary n=100,101", "even"},
        {"--model bernoulli --vary p=0.5:1.5:3", "1.5"},
        {"--model gaussian --vary snr=1,2 --shard 3/2", "--shard"},
        {"--model gaussian --vary snr=0:1:1000 --vary nu=0:1:1000", "at most"},
        {"--model gaussian --vary snr=1,2 --algo metropolis", "metropolis"},
    };
    sandbox_enter();
    file_write("old.csv", "old\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(shell("planted sweep %s -o old.csv", cases[i][0]), cases[i][1]);
        assert_refused(shell("planted sweep %s -o new.csv", cases[i][0]), cases[i][1]);
        assert_string_equal(file_read("old.csv", NULL), "old\n");
        assert_null(file_read("new.csv", NULL));
    }
    assert_refused(shell(SMALL " > /dev/full"), "No space");
    assert_refused(shell(SMALL " -o no/such/folder.csv"), "No such file");
}

static void files_concatenate_in_any_order(void **state)
{
    (void)state;
    SweepTable *table = read_text("2,9,1,0,0.7,1,0,0,lp,gaussian,50\n"
                                  "snr," MEASURES ",algo,model,n\r\n"
                                  "1,9,0.5,0.1,0.2,0.8,0,0.2,lp,gaussian,50\n\n"
                                  "\"\",\"snr\"," MEASURES ",n,model,algo,mu\n"
                                  "\"1\",1,5,0.4,0.1,0.2,0.8,0,0.2,70,gaussian,grow,NA\n"
                                  "\"2\",1,4,0.25,0.1,0.2,0.8,0,0.2,70,gaussian,grow,NA",
                                  NULL);
    require(table && table->series_count == 2 && sweep_cell_count(table) == 2);
    assert_string_equal(table->series[1].settings->algo, "grow");
    assert_int_equal(table->series[1].settings->n, 70);
    assert_near(table->series[0].rows[0].exact.mean, 0.5, 0);
    assert_near(table->series[0].rows[1].exact.mean, 1, 0);
    assert_near(table->series[1].rows[0].exact.mean, 0.4, 0);
    assert_int_equal(table->series[1].rows[1].trials, 0);
    sweep_free(table);
}

static void a_parameter_its_trials_and_a_rate_are_enough(void **state)
{
    (void)state;
    SweepTable *table = read_text("method,noise,trials,rate\nmine,0.5,10,0.8\nmine,1,10,0\n"
                                  "theirs,0.5,10,1\n",
                                  NULL);
    require(table && table->series_count == 2 && sweep_cell_count(table) == 2);
    assert_string_equal(table->axes[0].name, "noise");
    assert_string_equal(table->series[1].settings->method, "");
    // Wilson's interval for 8 of 10, as tables give it.
    assert_near(table->series[0].rows[0].exact.low, 0.4902, 1e-4);
    assert_near(table->series[0].rows[0].exact.high, 0.9433, 1e-4);
    sweep_free(table);
    assert_int_equal(shell("planted export text.csv --figure phase -o rate.svg").status, 0);
    assert_refused(shell("planted export text.csv --figure phase --measure missed -o rate.svg"),
                   "no column 'missed_fraction'");
    file_write("missed.csv", "trials,snr,k,missed_fraction\n5,1,2,0.5\n5,2,2,0.1\n");
    assert_int_equal(shell("planted export missed.csv --figure phase -o missed.svg").status, 0);
}

static void a_list_of_algorithms_is_their_sweeps_in_turn(void **state)
{
    (void)state;
    const char *sweep = "planted sweep --model gaussian -n 30 -k 2 --vary snr=0.5,2 --trials 3";
    assert_string_equal(
        shell("%s --algo threshold,spectral", sweep).out,
        shell("%s --algo threshold; %s --algo spectral | sed 1d", sweep, sweep).out);
    assert_refused(shell("%s --algo grow,sort", sweep), "no algorithm 'sort'");
    assert_int_equal(shell("%s --algo grow,gibbs --sweeps 2 -o two.csv && "
                           "planted export two.csv --figure phase -o two.svg",
                           sweep)
                         .status,
                     0);
}

static void a_damaged_file_names_its_fault(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {"snr," MEASURES "\n", "no rows"},
        {"snr," MEASURES "\n1,5,0.4\n", "line 2: it has 3 fields"},
        {"snr," MEASURES "\n1,5,1.4,0,0,0,0,0\n", "line 2: exact_rate must be"},
        {"snr," MEASURES "\nnan,5,1,0,0,0,0,0\n", "line 2: snr must be"},
        {"snr," MEASURES "\n\"1,5,1,0,0,0,0,0\n", "quote"},
        {"a,b,c," MEASURES "\n1,1,1,5,1,0,0,0,0,0\n", "'c' is one too many"},
        {"snr," MEASURES "\nbeta," MEASURES "\n", "line 2: this sweep varies other"},
        {"snr," MEASURES ",model\n1,5,1,0,0,0,0,0,cubic\n", "cubic"},
        {"trials,exact_rate\n5,1\n", "no column holds a varied parameter"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(read_text(cases[i][0], &error));
        assert_contains(error.text, "text.csv");
        assert_contains(error.text, cases[i][1]);
    }
}

// A quick run allows for its own sampling error too.
static void check_rates(const char *options, const double *rates, size_t count, int quick_trials)
{
    const int trials = test_thorough() ? 1000 : quick_trials;
    char line[256];
    TEXT_FORMAT(line, "--model sibm -a 16 -b 4 --alpha 4 %s --trials %d", options, trials);
    SweepTable *table = swept(line);
    assert_int_equal(sweep_cell_count(table), count);
    for (size_t i = 0; i < count; i++) {
        const double noise = test_thorough() ? 0 : 2 * sqrt(rates[i] * (1 - rates[i]) / trials);
        assert_near(table->series[0].rows[i].exact.mean, rates[i], 0.06 + noise);
    }
    sweep_free(table);
}

// Zhao, Ye and Huang, Entropy 23(1):65, Figure 2b, in Ye's units.
static void the_published_curve_is_reproduced(void **state)
{
    (void)state;
    static const double rates[] = {0.043, 0.235, 0.521, 0.720, 0.886, 0.973};
    check_rates("-n 9000 -m 1 --vary beta=0.08,0.09,0.1,0.11,0.125,0.15", rates, COUNT_OF(rates),
                16);
}

static void more_samples_make_up_for_a_lower_beta(void **state)
{
    (void)state;
    static const double rates[] = {0,     0.003, 0.369, 0,     0.651, 0.952,
                                   0.308, 0.979, 0.997, 0.706, 0.996, 1};
    check_rates("-n 2000 --vary beta=0.03,0.05,0.08,0.1 --vary m=1,3,5", rates, COUNT_OF(rates),
                30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilson_intervals_match_the_published_ones),
        cmocka_unit_test(mean_intervals_are_students_at_any_size),
        cmocka_unit_test(a_row_is_the_mean_of_solve_over_its_seeds),
        cmocka_unit_test(threads_and_shards_change_no_number),
        cmocka_unit_test(coarse_first_ends_with_the_same_rows),
        cmocka_unit_test(finished_rows_outlive_an_interrupt_or_a_kill),
        cmocka_unit_test(bad_requests_are_refused_and_lose_nothing),
        cmocka_unit_test(files_concatenate_in_any_order),
        cmocka_unit_test(a_parameter_its_trials_and_a_rate_are_enough),
        cmocka_unit_test(a_list_of_algorithms_is_their_sweeps_in_turn),
        cmocka_unit_test(a_damaged_file_names_its_fault),
        cmocka_unit_test(the_published_curve_is_reproduced),
        cmocka_unit_test(more_samples_make_up_for_a_lower_beta),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
