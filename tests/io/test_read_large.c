// Files that outgrow the sample and the block, binary files, and the reading of numbers.
#include <float.h>
#include <math.h>

#include "io/weights/distance.h"
#include "support/reading.h"

static float planted_value(size_t u, size_t v)
{
    const uint64_t bits = pair_hash(1, (Vertex)u, (Vertex)v);
    return u == v ? 0 : bits % 50 == 0 ? NAN : (float)((double)(bits >> 40) / 1e5 - 80);
}

static void assert_planted(const ReadOptions *options, size_t n, const char *last_name)
{
    Pool pool = {0};
    WeightsFile file;
    Error error = {""};
    if (!read_weights(options, &pool, &file, NULL, &error)) {
        fail_msg("%s", error.text);
    }
    assert_int_equal(file.weights.n, n);
    assert_string_equal(names_at(&file.names, n - 1), last_name);
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < n; v++) {
            const float value = weights_at(&file.weights, u, v);
            assert_true(value == planted_value(u, v) ||
                        (isnan(value) && isnan(planted_value(u, v))));
        }
    }
    pool_free(&pool);
}

typedef struct Style {
    const char *name, *number, *missing, *separator, *ending;
    int triangle; // 1 for the lower, -1 for the upper
} Style;

static void write_styled(const Style *style, size_t n)
{
    sandbox_enter();
    FILE *stream = fopen("big.txt", "w");
    require(stream);
    for (size_t u = 0; u < n; u++) {
        fputs(u == 150 ? "# a comment\n\n" : "", stream);
        if (style->name) {
            fprintf(stream, style->name, u + 1);
        }
        const size_t first = style->triangle < 0 ? u : 0;
        for (size_t v = first; v < (style->triangle > 0 ? u + 1 : n); v++) {
            char text[40];
            snprintf(text, sizeof text, style->number, planted_value(u, v));
            if (*style->separator == ';' && strchr(text, '.')) {
                *strchr(text, '.') = ',';
            }
            fprintf(stream, "%s%s", v > first || style->name ? style->separator : "",
                    isnan(planted_value(u, v)) ? style->missing : text);
        }
        fputs(style->ending, stream);
    }
    fclose(stream);
}

static void long_text_gives_the_same_values_in_every_style(void **state)
{
    (void)state;
    static const Style styles[] = {
        {NULL, "%.9g", "", ",", "\n", 0},
        {"\"é, %zu\"", "%.9g", "NA", ",", ",\r\n", 0},
        {NULL, "%.18e", "nan", " ", "\n", 0},
        {"é, %zu", "%.17g", "", "\t", "\n", 0},
        {NULL, "%.9g", "?", ";", ";\n", 0},
        {NULL, "%16.9g", "NaN", "  ", " \n", 0},
        {NULL, "\"%.9g\"", "\"\"", ",", "\n", 0},
        {NULL, "%.9g", "NA", "\t", "\n", 1},
        {"\"é, %zu\"", "%.9g", "NA", " ", "\n", -1},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        write_styled(&styles[i], 260);
        assert_planted(&(ReadOptions){.path = "big.txt"}, 260, styles[i].name ? "é, 260" : "260");
    }
    assert_int_equal(shell("iconv -f utf-8 -t utf-16 big.txt | gzip -1 > big.gz").status, 0);
    assert_planted(&(ReadOptions){.path = "big.gz", .encoding = "utf-16"}, 260, "é, 260");
}

static void long_rows_of_counts(void **state)
{
    (void)state;
    enum { N = 90 };
    static const unsigned counts[] = {0, 1, 0, 0, 7, 0, 2, 0, 0, 0, 12, 3, 0, 1234567, 100000000};
    sandbox_enter();
    FILE *stream = fopen("big.txt", "w");
    require(stream);
    for (size_t i = 0; i < N * N; i++) {
        fprintf(stream, "%u%c", counts[(i / N + i % N) % COUNT_OF(counts)],
                i % N == N - 1 ? '\n' : ' ');
    }
    fclose(stream);
    Pool pool = {0};
    WeightsFile file;
    require(read_weights(&(ReadOptions){.path = "big.txt"}, &pool, &file, NULL, NULL));
    for (size_t i = 0; i < N * N; i++) {
        assert_true(i / N == i % N ||
                    file.weights.dense[i] == (float)counts[(i / N + i % N) % COUNT_OF(counts)]);
    }
    pool_free(&pool);
}

static void assert_unreadable(const char *path, const char *part)
{
    char result[DESCRIPTION_BYTES];
    char message[DESCRIPTION_BYTES];
    assert_false(describe_weights(&(ReadOptions){.path = path}, result, message));
    assert_contains(message, part);
}

static void late_faults_name_their_line(void **state)
{
    (void)state;
    write_styled(&(Style){NULL, "%.9g", "NA", ",", "\n", 0}, 260);
    shell("sed '250s/,/,x/' big.txt > word.txt; sed '251s/$/,1/' big.txt > long.txt;"
          "LC_ALL=C sed '252s/,/,\\xe9/' big.txt > byte.txt; head -c -900 big.txt > cut.txt;"
          "gzip -1 < big.txt | head -c 100000 > cut.gz; iconv -t utf-16 big.txt > wide.txt;"
          "sed '253s/^[^,]*/inf/' big.txt > inf.txt");
    assert_unreadable("word.txt", "word.txt, line 250: 'x");
    assert_unreadable("long.txt", "line 251: the row has 261 fields");
    assert_unreadable("byte.txt", "line 252: byte 0xe9");
    assert_unreadable("inf.txt", "line 253: the weight in row 251, column 1 is infinite");
    assert_unreadable("cut.txt", "line 262: the row has");
    assert_unreadable("cut.gz", "truncated");
    assert_unreadable("wide.txt", "--encoding");
    assert_unreadable("/dev/zero", "line 1: byte 0x00");
    assert_unreadable("absent.txt", "absent.txt: No such file");
    assert_unreadable(".", "Is a directory");
}

static void a_long_list_in_any_order_gives_the_matrix(void **state)
{
    (void)state;
    enum { N = 151 };
    sandbox_enter();
    FILE *stream = fopen("big.txt", "w");
    require(stream);
    for (size_t i = 0; i < N * N; i++) {
        const size_t cell = i * 7919 % (N * N);
        fprintf(stream, i % 1000 == 999 ? "%zu.0 , %zu,%.9g\r\n\n" : "%zu,%zu,%.9g\n", cell / N,
                cell % N, planted_value(cell / N, cell % N));
    }
    fclose(stream);
    assert_planted(&(ReadOptions){.path = "big.txt"}, N, "150");
}

static void write_array(const char *type, const char *order, const char *shape, const void *items,
                        size_t size)
{
    char bytes[256] = "\x93NUMPY\1\0\x76";
    text_format(bytes + 10, 119, "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }%60s", type,
                order, shape, "");
    memcpy(bytes + 128, items, size);
    file_write_bytes("a.npy", bytes, 128 + size);
}

static void assert_array(Describe *describe, bool transpose, const char *expected)
{
    char result[DESCRIPTION_BYTES];
    char message[DESCRIPTION_BYTES];
    describe(&(ReadOptions){.path = "a.npy", .weights = true, .transpose = transpose}, result,
             message);
    assert_string_equal(*result ? result : message, expected);
}

static void arrays_of_every_type(void **state)
{
    (void)state;
    static const struct {
        const char *type, *item, *expected;
    } types[] = {
        {"|b1", "\1", "1|2: 1"},
        {"|i1", "\xfe", "1|2: -2"},
        {"|u1", "\xfe", "1|2: 254"},
        {"<i2", "\xfe\xff", "1|2: -2"},
        {">u2", "\1\2", "1|2: 258"},
        {">i4", "\xff\xff\xff\xfd", "1|2: -3"},
        {"<u4", "\1\1\0\0", "1|2: 257"},
        {"<i8", "\xfc\xff\xff\xff\xff\xff\xff\xff", "1|2: -4"},
        {">u8", "\0\0\0\0\0\0\1\0", "1|2: 256"},
        {"<f2", "\0\xbe", "1|2: -1.5"},
        {"<f4", "\0\0\xc0\x3f", "1|2: 1.5"},
        {">f4", "\x3f\xc0\0\0", "1|2: 1.5"},
        {"<f8", "\0\0\0\0\0\0\xf8\x7f", "1|2: nan"},
        {">f8", "\x40\4\0\0\0\0\0\0", "1|2: 2.5"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const size_t size = (size_t)(types[i].type[2] - '0');
        char items[32] = "";
        memcpy(items + size, types[i].item, size);
        memcpy(items + 2 * size, types[i].item, size);
        write_array(types[i].type, i % 2 ? "True" : "False", "2, 2", items, 4 * size);
        assert_array(describe_weights, false, types[i].expected);
    }
    write_array("|i1", "False", "3,", "\1\2\3", 3);
    assert_array(describe_weights, false, "1|2|3: 1 2 3");
    write_array("|i1", "False", "2, 3", "\1\1\xff\xff\0\1", 6);
    assert_array(describe_votes, false, "1:++- 2:-0+");
    assert_array(describe_votes, true, "1:+- 2:+0 3:-+");
    write_array("|i1", "True", "2, 3", "\1\1\xff\xff\0\1", 6);
    assert_array(describe_votes, false, "1:+-0 2:+-+");
    assert_unreadable("a.npy", "not square");
    write_array("<c16", "False", "1, 1", "", 0);
    assert_unreadable("a.npy", "'<c16' is not a plain number");
    write_array("<f4", "False", "2, 2, 2", "", 0);
    assert_unreadable("a.npy", "3 dimensions");
    write_array("<f4", "False", "2, 2", "\0\0\0", 4);
    assert_unreadable("a.npy", "truncated");
    write_array("<f4", "False", "90000, 90000", "", 0);
    assert_unreadable("a.npy", "truncated");
    write_array("<f4", "False", "1000000000, 1000000000", "", 0);
    assert_unreadable("a.npy", "past the limit");
}

static void numbers_agree_with_the_c_library(void **state)
{
    (void)state;
    static const char *const formats[] = {"%.3f", "%g", "%.9g", "%.17g", "%.18e", "%+.25f", "%.0f"};
    Rng rng = rng_make(1, STREAM_NOISE, 0);
    for (size_t i = 0; i < 100000; i++) {
        const double drawn = (rng_uniform(&rng) - 0.5) * pow(10, (double)rng_below(&rng, 40) - 20);
        char text[128] = "";
        const int length = snprintf(text, sizeof text, formats[i % COUNT_OF(formats)], drawn);
        double value = 0;
        assert_ptr_equal(number_scan(text, '.', &value), text + length);
        assert_near(value, strtod(text, NULL), 4 * DBL_EPSILON * fabs(value));

        *format_weight(text, (float)drawn) = '\0';
        assert_true(strtof(text, NULL) == (float)drawn);
        assert_true(number_scan(text, '.', &value) && (float)value == (float)drawn);
    }
}

static double ring_gap(size_t u, size_t v, size_t n)
{
    const size_t gap = u > v ? u - v : v - u;
    return (double)(2 * gap > n ? n - gap : gap);
}

static bool is_taken_for_distances(const Weights *weights)
{
    return !distance_check(&(Reading){.file = &(WeightsFile){.weights = *weights}});
}

static void distances_are_told_from_weights(void **state)
{
    (void)state;
    static const size_t sizes[] = {9, 20, 60, 300};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t n = sizes[i];
        for (unsigned kind = 0; kind < 8; kind++) {
            Pool pool = {0};
            Weights weights;
            require(weights_make_dense(&weights, &pool, n, NULL));
            for (size_t u = 0; u < n; u++) {
                for (size_t v = u + 1; v < n; v++) {
                    const double gap = ring_gap(u, v, n);
                    const double noise = rng_unit(pair_hash(kind, u, v));
                    const double values[] = {
                        gap, gap * gap, 1 - cos(2 * M_PI * gap / n), gap * (0.8 + 0.4 * noise),
                        // Weights: contacts, a faint band, pure noise, and a graph.
                        (1 + u % 7) * (1 + v % 7) * (0.5 + noise) / gap, 10 + noise + (gap <= 2),
                        5 + noise, gap <= 2};
                    weights.dense[u * n + v] = (float)values[kind];
                }
            }
            weights_mirror(&weights);
            if (is_taken_for_distances(&weights) != (kind < 4)) {
                fail_msg("kind %u at n = %zu", kind, n);
            }
            pool_free(&pool);
        }
    }
}

static void reading_can_be_cancelled(void **state)
{
    (void)state;
    file_write("in.txt", "a b\nb c\n");
    Pool pool = {0};
    WeightsFile file;
    Error error = {""};
    Progress progress = {.cancelled = true};
    assert_false(read_weights(&(ReadOptions){.path = "in.txt"}, &pool, &file, &progress, &error));
    assert_true(*error.text);
    pool_free(&pool);
}

// Plain names are read in batches, and any other row among them on its own.
static void a_long_list_of_names_gives_the_matrix(void **state)
{
    (void)state;
    enum { N = 151 };
    sandbox_enter();
    FILE *stream = fopen("big.txt", "w");
    require(stream);
    for (size_t i = 0; i < N * N; i++) {
        fputs(i % 5000 == 0 ? "from,to,weight\n" : "", stream);
        fprintf(stream, i % 97 == 0 ? "\"v %zu\" , v %zu,%.9g\r\n" : "v %zu,v %zu,%.9g\n", i / N,
                i % N, planted_value(i / N, i % N));
    }
    fclose(stream);
    assert_planted(&(ReadOptions){.path = "big.txt"}, N, "v 150");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_text_gives_the_same_values_in_every_style),
        cmocka_unit_test(long_rows_of_counts),
        cmocka_unit_test(late_faults_name_their_line),
        cmocka_unit_test(a_long_list_in_any_order_gives_the_matrix),
        cmocka_unit_test(arrays_of_every_type),
        cmocka_unit_test(numbers_agree_with_the_c_library),
        cmocka_unit_test(distances_are_told_from_weights),
        cmocka_unit_test(a_long_list_of_names_gives_the_matrix),
        cmocka_unit_test(reading_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
