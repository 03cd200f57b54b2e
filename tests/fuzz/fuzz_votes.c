// Votes: wide, long and .npy.
#include "fuzz/fuzz.h"

static void promise_same_votes(const VotesFile *file, Pool *pool)
{
    const Votes *votes = &file->votes;
    const MemoryFile copy = memory_file("", 0);
    write_votes(copy.stream, NULL, votes, &file->names);
    PROMISE(!fseek(copy.stream, 0, SEEK_SET));
    VotesFile again;
    PROMISE(read_votes(&(ReadOptions){.path = copy.path}, pool, &again, NULL, NULL));
    PROMISE(again.votes.n == votes->n && again.votes.m == votes->m);
    PROMISE(memcmp(again.votes.values, votes->values, votes->n * votes->m) == 0);
    for (Vertex v = 0; v < votes->n; v++) {
        PROMISE(strcmp(names_at(&file->names, v), names_at(&again.names, v)) == 0);
    }
    fclose(copy.stream);
}

bool fuzz_votes(const char *data, size_t size)
{
    ReadOptions options = take_options(&data, &size);
    const MemoryFile input = memory_file(data, size);
    options.path = input.path;
    Pool pool = {0};
    VotesFile file;
    Error error = {""};
    const bool accepted = read_votes(&options, &pool, &file, NULL, &error);
    promise_printable(accepted ? file.summary : error.text);
    if (accepted) {
        const Votes *votes = &file.votes;
        for (size_t i = 0; i < votes->n * votes->m; i++) {
            PROMISE(abs(votes->values[i]) <= 1);
        }
        PROMISE(file.truth.n == (options.truth_column ? votes->n : 0));
        promise_names(&file.polls, votes->m);
        if (promise_names(&file.names, votes->n)) {
            promise_same_votes(&file, &pool);
        }
    }
    pool_free(&pool);
    fclose(input.stream);
    return accepted;
}
