#include "io/votes/vote_reader.h"

bool vote_reader_add_side(VoteReader *reader, size_t line, Field field)
{
    return labels_set(&reader->source, &reader->labels, reader->labels.count, line, field);
}

bool vote_reader_make(VoteReader *reader, size_t n, size_t m)
{
    Source *source = &reader->source;
    if (n > LIMIT_VERTICES || m > LIMIT_SAMPLES) {
        return source_fail(source, 0, "%zu voters and %zu polls are past the limits of %d and %d%s",
                           n, m, LIMIT_VERTICES, LIMIT_SAMPLES,
                           n <= LIMIT_SAMPLES ? "; check --transpose" : "");
    }
    if (!source_afford(source, 2.0 * (double)n * (double)m, "the table of votes")) {
        return false;
    }
    reader->file->votes = (Votes){n, m, POOL_ARRAY(reader->pool, n * m, int8_t)};
    return reader->file->votes.values || source_out_of_memory(source);
}

bool vote_reader_store(VoteReader *reader, size_t n, size_t m, const int8_t *codes, size_t stride,
                       bool rows_are_polls)
{
    enum { BAND = 64 };
    const bool made = vote_reader_make(reader, n, m);
    for (size_t top = 0; made && top < n; top += BAND) {
        for (size_t poll = 0; poll < m; poll++) {
            int8_t *values = votes_poll(&reader->file->votes, poll);
            for (size_t voter = top; voter < n && voter < top + BAND; voter++) {
                values[voter] =
                    codes[rows_are_polls ? poll * stride + voter : voter * stride + poll];
            }
        }
    }
    return made;
}
