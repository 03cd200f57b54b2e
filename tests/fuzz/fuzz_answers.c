// Truths and answers, each read as an order or edges, as labels and as groups to show, for two sets
// of names.
#include "fuzz/fuzz.h"

static void promise_sound(const Answer *answer, size_t n)
{
    PROMISE(answer->n == n);
    for (Vertex v = 0; v < n; v++) {
        PROMISE(answer->position[v] < n && answer->order[answer->position[v]] == v);
        PROMISE(answer->kind != ANSWER_LABELS || answer_label(answer, v) <= answer->group_count);
    }
    for (size_t i = 0; i < answer->edge_count; i++) {
        const Edge edge = answer->edges[i];
        PROMISE(edge.u < edge.v && edge.v < n && edge.value > 0 && edge.value <= 1);
    }
}

static void promise_same_answer(const Answer *answer, const KnownNames *known, Pool *pool)
{
    const MemoryFile copy = memory_file("", 0);
    write_answer(copy.stream, NULL, answer, known->names, known->aside);
    PROMISE(!fseek(copy.stream, 0, SEEK_SET));
    Answer again;
    PROMISE(read_answer(&(ReadOptions){.path = copy.path}, known, pool, &again, NULL));
    PROMISE(again.kind == answer->kind && again.edge_count == answer->edge_count);
    PROMISE(memcmp(again.order, answer->order, answer->n * sizeof(Vertex)) == 0);
    for (Vertex v = 0; known->sides && v < answer->n; v++) {
        PROMISE(answer_label(&again, v) == answer_label(answer, v));
    }
    fclose(copy.stream);
}

bool fuzz_answers(const char *data, size_t size)
{
    static const char *const awkward[] = {"a", "b, c", "#d", "=e", "\"f", "g\th"};
    ReadOptions options = take_options(&data, &size);
    const MemoryFile input = memory_file(data, size);
    options.path = input.path;
    Pool pool = {0};
    Names names[2] = {{0}};
    Names aside = {0};
    names_number(&names[0], &pool, 4, 1);
    names_number(&aside, &pool, 1, 5);
    for (size_t i = 0; i < COUNT_OF(awkward); i++) {
        names_intern(&names[1], &pool, awkward[i], strlen(awkward[i]));
    }
    bool accepted = false;
    for (unsigned i = 0; i < 5; i++) {
        const KnownNames known = {&names[i / 2 % 2], i < 2 ? &aside : NULL, i % 2 || i == 4,
                                  i == 4};
        Answer answer;
        Error error = {""};
        if (!read_answer(&options, &known, &pool, &answer, &error)) {
            promise_printable(error.text);
            continue;
        }
        accepted |= !known.partial;
        promise_sound(&answer, known.names->count);
        if (!known.partial && (answer.kind != ANSWER_EDGES || answer.edge_count > 0)) {
            promise_same_answer(&answer, &known, &pool);
        }
    }
    pool_free(&pool);
    fclose(input.stream);
    return accepted;
}
