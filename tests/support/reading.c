#include "support/reading.h"

#include <math.h>

bool describe_weights(const ReadOptions *options, char *result, char *message)
{
    Pool pool = {0};
    WeightsFile file;
    Error error = {""};
    const bool ok = read_weights(options, &pool, &file, NULL, &error);
    text_format(message, DESCRIPTION_BYTES, "%s", ok ? file.summary : error.text);
    const size_t n = ok ? file.weights.n : 0;
    *result = '\0';
    for (Vertex v = 0; v < n; v++) {
        text_append(result, DESCRIPTION_BYTES, "%s%s", names_at(&file.names, v),
                    v + 1 < n ? "|" : ":");
    }
    for (Vertex u = 0; u < n; u++) {
        assert_true(weights_at(&file.weights, u, u) == 0);
        for (Vertex v = u + 1; v < n; v++) {
            const float weight = weights_at(&file.weights, u, v);
            const float mirror = weights_at(&file.weights, v, u);
            assert_true(weight == mirror || (isnan(weight) && isnan(mirror)));
            text_append(result, DESCRIPTION_BYTES, " %g", isnan(weight) ? NAN : weight);
        }
    }
    pool_free(&pool);
    return ok;
}

bool describe_votes(const ReadOptions *options, char *result, char *message)
{
    Pool pool = {0};
    VotesFile file;
    Error error = {""};
    const bool ok = read_votes(options, &pool, &file, NULL, &error);
    text_format(message, DESCRIPTION_BYTES, "%s", ok ? file.summary : error.text);
    *result = '\0';
    for (Vertex v = 0; ok && v < file.votes.n; v++) {
        text_append(result, DESCRIPTION_BYTES, "%s%s:", v ? " " : "", names_at(&file.names, v));
        for (size_t poll = 0; poll < file.votes.m; poll++) {
            text_append(result, DESCRIPTION_BYTES, "%c",
                        "-0+"[votes_poll(&file.votes, poll)[v] + 1]);
        }
        if (file.truth.n) {
            text_append(result, DESCRIPTION_BYTES, "/%c", describe_label(&file.truth, v));
        }
    }
    pool_free(&pool);
    return ok;
}

void check_reads(Describe *describe, const ReadCase *cases, size_t count)
{
    size_t wrong = 0;
    for (const ReadCase *one = cases; one < cases + count; one++) {
        char result[DESCRIPTION_BYTES];
        char message[DESCRIPTION_BYTES];
        ReadOptions options = one->options;
        options.path = "in.txt";
        file_write(options.path, one->text);
        const bool ok = describe(&options, result, message);
        if (ok != (one->result != NULL) || (ok && strcmp(result, one->result) != 0) ||
            (one->message && !strstr(message, one->message))) {
            print_error("--- %s\n gave %s\n with %s\n", one->text, result, message);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}
