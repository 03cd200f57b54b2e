// The one path by which votes are read.
#include "io/votes/vote_codes.h"
#include "io/weights/npy.h"

static bool read_array(VoteReader *vote_reader)
{
    Source *source = &vote_reader->source;
    Npy npy;
    if (!npy_open(source, &npy)) {
        return false;
    }
    const bool transposed = vote_reader->options->transpose;
    const size_t shape[] = {npy.shape[0], npy.dimensions == 2 ? npy.shape[1] : 1};
    if (!vote_reader_make(vote_reader, shape[transposed], shape[!transposed])) {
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
            const VoteCode mark = vote_code_of_number(values[i]);
            if (mark == MARK_INVALID) {
                char text[FORMATTED_NUMBER_BYTES];
                TEXT_FORMAT(text, "%g", values[i]);
                return vote_reader_refuse(vote_reader, 0, (Field){text, strlen(text)});
            }
            vote_reader_see(vote_reader, mark, 1);
            marks[first + i] = (int8_t)mark;
        }
    }
    vote_reader_store(&vote_reader->file->votes, marks, shape[!npy.fortran],
                      transposed != npy.fortran);
    vote_reader->kind = "a NumPy array";
    return true;
}

static bool read_format(VoteReader *vote_reader)
{
    const FileFormat format = vote_reader->options->format;
    vote_reader->voteview = format == FORMAT_VOTEVIEW;
    if (npy_recognise(&vote_reader->source)) {
        return read_array(vote_reader);
    }
    if (!table_open(&vote_reader->table, &vote_reader->source, NULL)) {
        return false;
    }
    return format != FORMAT_VOTES && voteview_recognise(&vote_reader->table)
               ? voteview_read(vote_reader)
               : votes_read_wide(vote_reader);
}

static void note_silent_voters(VoteReader *vote_reader)
{
    const Votes *votes = &vote_reader->file->votes;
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
        source_note(&vote_reader->source, "%zu voter%s never voted: '%s'%s", silent,
                    text_plural(silent), names_at(&vote_reader->file->names, first),
                    silent > 1 ? " and others" : "");
    }
}

static bool finish(VoteReader *vote_reader)
{
    VotesFile *file = vote_reader->file;
    const Votes *votes = &file->votes;
    if ((!file->names.count && !names_number(&file->names, vote_reader->pool, votes->n, 1)) ||
        (!file->polls.count && !names_number(&file->polls, vote_reader->pool, votes->m, 1))) {
        return source_out_of_memory(&vote_reader->source);
    }
    note_silent_voters(vote_reader);
    const char *truth = vote_reader->options->truth_column;
    if (!truth || !*truth) {
        return true;
    }
    if (vote_reader->side_count < votes->n) {
        return source_fail(&vote_reader->source, 0, "nothing is named '%s', as --truth-column asks",
                           truth);
    }
    if (!answer_make(&file->truth, vote_reader->pool, ANSWER_LABELS, votes->n)) {
        return source_out_of_memory(&vote_reader->source);
    }
    memcpy(file->truth.sides, vote_reader->sides, votes->n);
    return labels_decode(&vote_reader->source, &vote_reader->labels, &file->truth);
}

bool read_votes(const ReadOptions *options, Pool *pool, VotesFile *file, Progress *progress,
                Error *error)
{
    *file = (VotesFile){0};
    VoteReader vote_reader = {.options = options, .pool = pool, .file = file};
    const bool ok =
        source_open(&vote_reader.source, options->path, options->encoding, progress, error) &&
        read_format(&vote_reader) && vote_reader_decode(&vote_reader) && finish(&vote_reader);
    if (ok) {
        TEXT_FORMAT(file->summary, "read %s as %s of votes by %zu voter%s in %zu poll%s%s",
                    vote_reader.source.name, vote_reader.kind, file->votes.n,
                    text_plural(file->votes.n), file->votes.m, text_plural(file->votes.m),
                    vote_reader.source.notes);
    }
    table_close(&vote_reader.table);
    source_close(&vote_reader.source);
    return ok;
}
