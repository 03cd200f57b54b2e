#include "study/method/handover.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "io/write/write.h"

// The method is told the seed, so the numbering also depends on what it is not told: the names,
// and the data as the rows first stood.
static uint64_t secret_of(const Instance *instance)
{
    const Problem *problem = &instance->problem;
    uint64_t secret = 0;
    for (size_t i = 0; i < instance->names.text_used; i++) {
        secret = rng_mix(secret + (unsigned char)instance->names.text[i]);
    }
    for (Vertex v = 0; v < problem->n; v++) {
        float value = 0;
        if (problem->votes) {
            value = votes_poll(problem->votes, v % problem->votes->m)[v];
        } else if (weights_row(&instance->observed, v).count > 0) {
            const Row row = weights_row(&instance->observed, v);
            value = row.values[secret % row.count] + (float)row_column(row, 0);
        }
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        secret = rng_mix(secret + bits);
    }
    return secret;
}

static bool write_voters(Handover *handover, FILE *stream, const Names *numbers, Error *error)
{
    const Votes *votes = handover->instance->problem.votes;
    Votes shuffled = *votes;
    shuffled.values = POOL_ARRAY(&handover->pool, votes->n * votes->m, int8_t);
    if (!shuffled.values) {
        return error_out_of_memory(error);
    }
    for (size_t poll = 0; poll < votes->m; poll++) {
        for (size_t row = 0; row < votes->n; row++) {
            votes_poll(&shuffled, poll)[row] = votes_poll(votes, poll)[handover->rows.order[row]];
        }
    }
    write_votes(stream, handover->path, &shuffled, numbers);
    return true;
}

static bool write_pairs(Handover *handover, FILE *stream, const Names *numbers, Progress *progress,
                        Error *error)
{
    const Instance *instance = handover->instance;
    WeightsOutput output = {
        .path = handover->path, .weights = &instance->observed, .names = numbers};
    // Sparse rows are renumbered whole, or the order within each would still be the file's.
    Weights shuffled;
    if (instance->observed.dense) {
        output.order = handover->rows.order;
    } else if (!instance->drawn) {
        if (!weights_select(&instance->observed, handover->rows.order, handover->rows.n,
                            &handover->pool, &shuffled, error)) {
            return false;
        }
        output.weights = &shuffled;
    }
    return write_weights(stream, &output, progress, error);
}

static bool fail_to_write(const char *path, Error *error)
{
    return error_set(error, "cannot write %s for the method: %s", path, strerror(errno));
}

static bool close_written(FILE *stream, const char *path, Error *error)
{
    const bool failed = ferror(stream);
    return (fclose(stream) == 0 && !failed) || fail_to_write(path, error);
}

bool handover_write(Handover *handover, const Instance *instance, const char *folder, uint64_t seed,
                    Progress *progress, Error *error)
{
    const Problem *problem = &instance->problem;
    *handover = (Handover){.instance = instance, .folder = folder};
    TEXT_FORMAT(handover->path, "%s/instance.%s", folder,
                problem->votes             ? "csv"
                : instance->observed.dense ? "npy"
                                           : "edges");
    Names numbers = {0};
    if (!answer_make(&handover->rows, &handover->pool, ANSWER_ORDER, problem->n) ||
        !names_number(&numbers, &handover->pool, problem->n, 1)) {
        return error_out_of_memory(error);
    }
    if (!instance->drawn) {
        Rng rng = rng_make(seed, STREAM_SHUFFLE, secret_of(instance));
        answer_shuffle(&handover->rows, &rng);
    }
    FILE *stream = fopen(handover->path, "w");
    if (!stream) {
        return fail_to_write(handover->path, error);
    }
    const bool written = problem->votes ? write_voters(handover, stream, &numbers, error)
                                        : write_pairs(handover, stream, &numbers, progress, error);
    return close_written(stream, handover->path, written ? error : NULL) && written;
}

static bool mentions(const char *text, size_t number)
{
    for (const char *at = text; *(at += strcspn(at, "0123456789"));) {
        char *end = NULL;
        if (strtod(at, &end) == (double)number) {
            return true;
        }
        at = end;
    }
    return false;
}

bool handover_read(Handover *handover, const char *text, size_t size, Pool *pool, Answer *answer,
                   Error *error)
{
    const Instance *instance = handover->instance;
    const size_t n = handover->rows.n;
    // An array has no names. Python counts its rows from 0, and R from 1, which reaches n.
    const bool from_one = !instance->observed.dense || mentions(text, n);
    const size_t first = from_one || !mentions(text, 0);
    Names numbers = {0}, names = {0};
    if (!names_number(&numbers, &handover->pool, n, first) ||
        !names_select(&numbers, handover->rows.position, n, &handover->pool, &names)) {
        return error_out_of_memory(error);
    }
    PathText path;
    TEXT_FORMAT(path, "%s/output", handover->folder);
    FILE *stream = fopen(path, "w");
    if (!stream) {
        return fail_to_write(path, error);
    }
    fwrite(text, 1, size, stream);
    if (!close_written(stream, path, error)) {
        return false;
    }
    const ReadOptions reading = {.path = path, .own_output = true};
    const KnownNames known = {.names = &names, .sides = !instance_hides_order(instance)};
    Error failure = {""};
    if (!read_answer(&reading, &known, pool, answer, &failure)) {
        const char *named = strstr(failure.text, path);
        return error_set(error, "the method's output%s%s", named ? "" : ": ",
                         named ? named + strlen(path) : failure.text);
    }
    if (instance->problem.votes && answer->labels) {
        return error_set(error, "the method gave %zu groups, but voters are split into two sides",
                         answer->group_count);
    }
    if (first && !from_one) {
        return error_set(error,
                         "the method's edges name neither row 0 nor row %zu, so they may count "
                         "from 0 or from 1; let it print the line '0 0' or '%zu %zu' too",
                         n, n, n);
    }
    if (answer->kind == ANSWER_ORDER) {
        answer_link_all(answer, instance->problem.scoring.band.shape);
    }
    return true;
}
