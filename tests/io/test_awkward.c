// Awkward data through the real program: the right result, or a message that names the cause.
#include <math.h>

#include "base/random.h"
#include "graph/weights.h"
#include "io/text/format.h"
#include "support/reading.h"

enum { N = 40 };

// `gap` is the distance round the ring, and `noise` is symmetric and from 0 to 1.
typedef double Formula(double gap, double noise);

static void write_ring(Formula *formula, double scale, double diagonal)
{
    sandbox_enter();
    FILE *stream = fopen("ring.csv", "w");
    require(stream);
    for (Vertex u = 0; u < N; u++) {
        for (Vertex v = 0; v < N; v++) {
            const double apart = fabs((double)u - v);
            const double value = formula(fmin(apart, N - apart), rng_unit(pair_hash(1, u, v)));
            fprintf(stream, "%.7g%c", u == v ? diagonal : scale * value, v + 1 < N ? ',' : '\n');
        }
    }
    fclose(stream);
}

static double band(double gap, double noise)
{
    return 3 * (gap <= 2) + noise;
}

static double negative_band(double gap, double noise)
{
    return band(gap, noise) - 10;
}

static double distance(double gap, double noise)
{
    return gap * (1 + noise / 10);
}

static double contacts_without_neighbours(double gap, double noise)
{
    return gap <= 1 ? 0 : round(1000 / gap * (1 + noise / 10));
}

static double tied(double gap, double noise)
{
    (void)noise;
    return gap <= 5;
}

static double constant(double gap, double noise)
{
    (void)gap;
    (void)noise;
    return 1;
}

static void assert_recovered(const char *options)
{
    assert_near(
        json_number_at(shell_json("planted solve ring.csv --shuffle -k 2 --json %s", options),
                       "missed"),
        0, 0);
}

static void the_size_of_the_weights_does_not_matter(void **state)
{
    (void)state;
    static const double scales[] = {1e-300, 1e-40, 1e-24, 0.001, 1e24, 1e38, 1e300};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        write_ring(band, scales[i], 0);
        assert_recovered("");
    }
    write_ring(negative_band, 1, 0);
    assert_recovered("");
    write_ring(band, 1, 1e12);
    assert_recovered("");
}

static void distances_are_never_taken_for_weights(void **state)
{
    (void)state;
    write_ring(distance, 1, 0);
    assert_refused(shell("planted solve ring.csv"), "give --distance");

    assert_refused(shell("planted solve ring.csv --model gaussian"), "give --distance");
    assert_recovered("--distance");
}

// Each vertex with its nearest few, as a search for neighbours lists them.
static void write_nearest(Formula *formula)
{
    sandbox_enter();
    FILE *stream = fopen("near.txt", "w");
    require(stream);
    for (Vertex u = 0; u < N; u++) {
        for (Vertex gap = 1; gap <= 4; gap++) {
            fprintf(stream, "v%u v%u %.7g\n", u, (u + gap) % N, formula(gap, 0));
        }
    }
    fclose(stream);
}

static double fading(double gap, double noise)
{
    return 1 / (gap + noise);
}

static void a_sparse_list_of_distances_is_noticed(void **state)
{
    (void)state;
    write_nearest(distance);
    assert_refused(shell("planted solve near.txt"), "a list of distances");
    assert_int_equal(shell("planted solve near.txt --weights --algo threshold").status, 0);
    write_nearest(fading);
    assert_int_equal(shell("planted solve near.txt --algo threshold").status, 0);
}

static void sizes_have_the_right_article(void **state)
{
    (void)state;
    const uint64_t vowels[] = {8, 11, 18, 80, 89, 800, 8000, 11500, 18000, 83000};
    const uint64_t consonants[] = {0, 1, 7, 12, 110, 180, 1100, 1800, 100000};
    for (size_t i = 0; i < COUNT_OF(vowels); i++) {
        assert_string_equal(format_article(vowels[i]), "an");
    }
    for (size_t i = 0; i < COUNT_OF(consonants); i++) {
        assert_string_equal(format_article(consonants[i]), "a");
    }
}

static void a_zeroed_first_off_diagonal_is_noticed(void **state)
{
    (void)state;
    write_ring(contacts_without_neighbours, 1, 0);
    assert_contains(shell("planted solve ring.csv --shuffle -k 2").err, "off-diagonal");
    assert_recovered("");
}

static void ties_give_the_same_answer_on_each_run(void **state)
{
    (void)state;
    write_ring(constant, 1, 1);
    assert_contains(shell("planted solve ring.csv").err, "all weights are equal");
    assert_string_equal(shell("planted solve ring.csv | sort -u | wc -l").out, "40\n");
    write_ring(tied, 1, 0);
    assert_string_equal(shell("planted solve ring.csv -k 2 --threads 1").out,
                        shell("planted solve ring.csv -k 2 --threads 2").out);
}

static void empty_vertices_and_components_are_kept_and_reported(void **state)
{
    (void)state;
    file_write("parts.txt", "1 2\n2 3\n3 4\n4 1\n6 7\n7 8\n8 9\n9 6\n10 10\n");
    const Outcome outcome = shell("planted solve parts.txt | sort -n | xargs");
    assert_string_equal(outcome.out, "1 2 3 4 5 6 7 8 9 10\n");
    assert_contains(outcome.err, "2 vertices have no data");
    assert_contains(outcome.err, "2 separate components");
    assert_string_equal(shell("planted solve parts.txt --model sibm | cut -f 1 | xargs").out,
                        "1 2 3 4 5 6 7 8 9 10\n");
}

static void tiny_instances(void **state)
{
    (void)state;
    assert_refused(shell("printf '' | planted solve -"), "standard input: the file is empty");
    assert_string_equal(shell("echo 0 | planted solve -").out, "1\n");
    assert_string_equal(shell("echo a b 1 | planted solve - | sort").out, "a\nb\n");
    assert_string_equal(shell("printf 'b a 1\\nb c 2\\n' | planted solve - | sed -n 2p").out,
                        "b\n");
}

static void impossible_parameters_are_named(void **state)
{
    (void)state;
    assert_refused(shell("planted solve docs/examples/karate.edges -k 30"), "too large for n = 34");
    assert_refused(shell("planted solve --model gaussian -n 0 -k 1 --mu 2"), "-n");
    assert_refused(shell("planted solve --model gaussian -n 3 -k 1 --mu 2"), "n = 3");
    assert_refused(shell("planted solve --model sibm -n 101 -a 9 -b 1"), "even n");
    assert_refused(shell("planted solve --model bernoulli -n 20 -k 2 -p 1.5 -q 0.1"),
                   "from 0 to 1");
    assert_refused(shell("planted solve --model bernoulli -n 20 -k 2 -p 1 -q -0.1"), "from 0 to 1");
}

static void silent_voters_unanimous_polls_and_unequal_sides(void **state)
{
    (void)state;
    file_write("votes.csv",
               "name,party,p,q,r,s\na,D,y,y,n,y\nb,D,y,y,n,y\nc,D,y,y,n,y\nd,D,y,n,n,y\n"
               "e,D,y,y,n,y\nf,R,n,n,y,y\ng,R,n,n,y,y\nh,NA,,,,\n");
    const char *solve = "planted solve --samples votes.csv --truth-column party --json";
    const json_t *result = shell_json("%s", solve);
    assert_near(json_number_at(result, "missed"), 0, 0);
    assert_int_equal(json_object_size(json_object_get(result, "labels")), 8);
    assert_contains(shell("%s", solve).err, "1 unanimous poll");
    assert_contains(shell("%s", solve).err, "1 voter never voted: 'h'");
}

static void every_kind_of_answer_reads_back(void **state)
{
    (void)state;
    static const char *const runs[][2] = {{"docs/examples/yeast_chrIV.bg2 -k 3", "--algo spectral"},
                                          {"docs/examples/psych24.csv -k 2", ""},
                                          {"docs/examples/psych24.csv -k 2", "--algo threshold"},
                                          {"docs/examples/karate.edges --model sibm", ""},
                                          {"--samples docs/examples/senate109.csv", ""}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(shell("planted solve %s %s -o first", runs[i][0], runs[i][1]).status, 0);
        assert_string_equal(
            shell("gzip < first | planted solve %s --answer - | sort", runs[i][0]).out,
            shell("sort first").out);
    }
}

static void the_examples_open_as_what_they_are(void **state)
{
    (void)state;
    static const char *const examples[][2] = {
        {"yeast_chrIV.bg2 --algo spectral", "a cooler dump of 1 chromosome with 153 vertices"},
        {"psych24.csv", "a 24 x 24 matrix (commas, with names)"},
        {"karate.edges --model sibm --truth karate_labels.tsv", "34 vertices and 78 pairs"},
        {"polbooks.edges --model sibm --truth polbooks_labels.tsv", "105 vertices and 441 pairs"},
        {"--samples senate109.csv --truth senate109_party.tsv", "102 voters in 645 polls"},
        {"--samples house84.csv --truth-column Class", "435 voters in 16 polls"}};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const Outcome outcome = shell("cd docs/examples && planted solve %s", examples[i][0]);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.err, examples[i][1]);
    }
}

static void names_stay_text(void **state)
{
    (void)state;
    file_write(
        "odd.tsv",
        "\033[2Ja\t<b>&\t3\n<b>&\t東京\t2\n東京\tq\"\\\t1\nq\"\\\tz\t1\nlone\a\tlone\a\t0\n");
    const Outcome outcome = shell("planted solve odd.tsv -k 1 -o order --matrix - && cat order");
    assert_null(strpbrk(outcome.out, "\033\a"));
    assert_null(strpbrk(outcome.err, "\033\a"));
    assert_contains(outcome.out, "\\x1b[2Ja\n");
    const json_t *order =
        json_object_get(shell_json("planted solve odd.tsv -k 1 --answer order --json"), "order");
    size_t exact = 0;
    for (size_t i = 0; i < json_array_size(order); i++) {
        const char *name = json_string_value(json_array_get(order, i));
        exact += strcmp(name, "\033[2Ja") == 0 || strcmp(name, "q\"\\") == 0;
    }
    assert_int_equal(exact, 2);
    assert_null(
        strchr(shell("printf 'a b \\033[2J\\nb c 1\\nc a 1\\n' | planted solve -").err, '\033'));
}

static void jobs_past_the_limits_are_refused(void **state)
{
    (void)state;
    assert_refused(shell("planted solve --model gaussian -n 1000000000 -k 2 --mu 3"), "limit");
    assert_refused(shell("printf '0 1\\n1 2\\n2 99999999999\\n' | planted solve -"), "line 3");
    assert_refused(shell("planted export docs/examples/psych24.csv --figure heatmaps -o big.png "
                         "--size 100000x100000"),
                   "--size");
    assert_refused(shell("printf 'a%%0300d b\\n' 1 | planted solve -"), "limit of 255 bytes");
#ifndef __SANITIZE_ADDRESS__ // which cannot start under a cap
    const char *cap = "ulimit -v 1000000";
    assert_refused(shell("%s; planted solve --model gaussian -n 50000 -k 2 --mu 3", cap), "memory");
    assert_refused(shell("%s; yes \"$(seq -s , 17000)\" 2>/dev/null | planted solve -", cap),
                   "memory");
    file_write("huge.mtx", "%%MatrixMarket matrix array real general\n90000 90000\n");
    assert_refused(shell("%s; planted solve huge.mtx", cap), "line 2: a dense matrix of 90000");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_size_of_the_weights_does_not_matter),
        cmocka_unit_test(distances_are_never_taken_for_weights),
        cmocka_unit_test(a_sparse_list_of_distances_is_noticed),
        cmocka_unit_test(sizes_have_the_right_article),
        cmocka_unit_test(a_zeroed_first_off_diagonal_is_noticed),
        cmocka_unit_test(ties_give_the_same_answer_on_each_run),
        cmocka_unit_test(empty_vertices_and_components_are_kept_and_reported),
        cmocka_unit_test(tiny_instances),
        cmocka_unit_test(impossible_parameters_are_named),
        cmocka_unit_test(silent_voters_unanimous_polls_and_unequal_sides),
        cmocka_unit_test(every_kind_of_answer_reads_back),
        cmocka_unit_test(the_examples_open_as_what_they_are),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(jobs_past_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
