// The one path by which votes are read.
#include "io/ballot.h"
#include "io/npy.h"

static bool read_array(Ballots *ballots)
{
    Source *source = &ballots->source;
    Npy npy;
    if (!npy_open(source, &npy)) {
        return false;
    }
    const bool transposed = ballots->options->transpose;
    const size_t shape[] = {npy.shape[0], npy.dimensions == 2 ? npy.shape[1] : 1};
    if (!ballots_make(ballots, shape[transposed], shape[!transposed])) {
        return false;
    }
    int8_t *marks = POOL_ARRAY(&source->scratch, npy.count, int8_t);
    if (!marks) {
        return source_out_of_memory(source);
    }
    for (size_t first = 0; first < npy.count; first += NPY_BATCH) {
        double values[NPY_BATCH];
        const size_t count = npy.count - first < NPY_BATCH ? npy.count - first : NPY_BATCH;
        if (!npy_read(source, &npy, values, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const Mark mark = ballot_mark_of_number(values[i]);
            if (mark == MARK_INVALID) {
                char text[SPELLED_NUMBER_BYTES];
                TEXT_FORMAT(text, "%g", values[i]);
                return ballots_refuse(ballots, 0, (Field){text, strlen(text)});
            }
            ballots_see(ballots, mark, 1);
            marks[first + i] = (int8_t)mark;
        }
    }
    ballots_store(&ballots->file->votes, marks, shape[!npy.fortran], transposed != npy.fortran);
    ballots->kind = "a NumPy array";
    return true;
}

static bool read_format(Ballots *ballots)
{
    const FileFormat format = ballots->options->format;
    ballots->voteview = format == FORMAT_VOTEVIEW;
    if (npy_recognise(&ballots->source)) {
        return read_array(ballots);
    }
    if (!table_open(&ballots->table, &ballots->source, NULL)) {
        return false;
    }
    return format != FORMAT_VOTES && voteview_recognise(&ballots->table) ? voteview_read(ballots)
                                                                         : votes_read_wide(ballots);
}

static void note_silent_voters(Ballots *ballots)
{
    const Votes *votes = &ballots->file->votes;
    size_t silent = 0;
    Vertex first = 0;
    for (Vertex voter = (Vertex)votes->n; voter-- > 0;) {
        size_t poll = 0;
        while (poll < votes->m && votes_poll(votes, poll)[voter] == 0) {
            poll++;
        }
        silent += poll == votes->m;
        first = poll == votes->m ? voter : first;
    }
    if (silent) {
        source_note(&ballots->source, "%zu voter%s never voted: '%s'%s", silent,
                    text_plural(silent), names_at(&ballots->file->names, first),
                    silent > 1 ? " and others" : "");
    }
}

static bool finish(Ballots *ballots)
{
    VotesFile *file = ballots->file;
    const Votes *votes = &file->votes;
    if ((!file->names.count && !names_number(&file->names, ballots->pool, votes->n, 1)) ||
        (!file->polls.count && !names_number(&file->polls, ballots->pool, votes->m, 1))) {
        return source_out_of_memory(&ballots->source);
    }
    note_silent_voters(ballots);
    const char *truth = ballots->options->truth_column;
    if (!truth || !*truth) {
        return true;
    }
    if (ballots->side_count < votes->n) {
        return source_fail(&ballots->source, 0, "nothing is named '%s', as --truth-column asks",
                           truth);
    }
    if (!answer_make(&file->truth, ballots->pool, ANSWER_SIDES, votes->n)) {
        return source_out_of_memory(&ballots->source);
    }
    memcpy(file->truth.sides, ballots->sides, votes->n);
    return labels_decode(&ballots->source, &ballots->labels, &file->truth);
}

bool read_votes(const ReadOptions *options, Pool *pool, VotesFile *file, Progress *progress,
                Error *error)
{
    *file = (VotesFile){0};
    Ballots ballots = {.options = options, .pool = pool, .file = file};
    const bool ok =
        source_open(&ballots.source, options->path, options->encoding, progress, error) &&
        read_format(&ballots) && ballots_decode(&ballots) && finish(&ballots);
    if (ok) {
        TEXT_FORMAT(file->summary, "read %s as %s of votes by %zu voter%s in %zu poll%s%s",
                    ballots.source.name, ballots.kind, file->votes.n, text_plural(file->votes.n),
                    file->votes.m, text_plural(file->votes.m), ballots.source.notes);
    }
    table_close(&ballots.table);
    source_close(&ballots.source);
    return ok;
}
