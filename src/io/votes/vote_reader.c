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
    if (!limits_afford(2.0 * (double)n * (double)m, "the table of votes", source->error)) {
        return source_blame(source, 0);
    }
    Votes *votes = &reader->file->votes;
    *votes = (Votes){n, m, POOL_ARRAY(reader->pool, n * m, int8_t)};
    if (!votes->values) {
        return source_out_of_memory(source);
    }
    return true;
}

void vote_reader_store(const Votes *votes, const int8_t *codes, size_t stride, bool rows_are_polls)
{
    enum { BAND = 64 };
    for (size_t top = 0; top < votes->n; top += BAND) {
        for (size_t poll = 0; poll < votes->m; poll++) {
            int8_t *values = votes_poll(votes, poll);
            for (size_t voter = top; voter < votes->n && voter < top + BAND; voter++) {
                values[voter] =
                    codes[rows_are_polls ? poll * stride + voter : voter * stride + poll];
            }
        }
    }
}

size_t vote_reader_truth_column(VoteReader *reader, const TableHead *head)
{
    const char *truth = reader->options->truth_column;
    const size_t column = truth && *truth ? record_find_name(&head->header, truth) : NO_COLUMN;
    if (truth && *truth && column == NO_COLUMN) {
        head_ask(&reader->table, head, "no column is named '%s', as --truth-column asks", truth);
    }
    return column == NO_COLUMN ? column : column + head->shift;
}
