// The one path by which votes are read.
#include <math.h>

#include "io/formats/npy.h"
#include "io/votes/forms.h"

static bool read_array(VoteReader *reader)
{
    Source *source = &reader->source;
    Npy npy;
    if (!npy_open(source, &npy)) {
        return false;
    }
    const bool transposed = reader->options->transpose;
    const size_t shape[] = {npy.shape[0], npy.dimensions == 2 ? npy.shape[1] : 1};
    int8_t *codes = source_afford(source, 2.0 * (double)npy.count, "the table of votes")
                        ? POOL_ARRAY(&source->scratch, npy.count, int8_t)
                        : NULL;
    if (!codes) {
        return source_out_of_memory(source);
    }
    int8_t small_codes[200] = {0}; // of the whole numbers from -100
    for (size_t first = 0; first < npy.count; first += NPY_BATCH) {
        double values[NPY_BATCH];
        const size_t count = npy.count - first < NPY_BATCH ? npy.count - first : NPY_BATCH;
        if (!npy_read(source, &npy, values, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const bool small = fabs(values[i]) < 100 && values[i] == (int)values[i];
            int8_t *code = small ? &small_codes[(int)values[i] + 100] : &(int8_t){0};
            if (*code == 0 && !isnan(values[i])) {
                char text[FORMATTED_NUMBER_BYTES + TEXT_SLACK] = "";
                TEXT_FORMAT(text, "%g", values[i]);
                *code = vote_codes_add(&reader->codes, (Field){text, strlen(text)}, 0);
            }
            codes[first + i] = *code;
        }
    }
    reader->kind = "a NumPy array";
    return vote_reader_store(reader, shape[transposed], shape[!transposed], codes,
                             shape[!npy.fortran], transposed != npy.fortran);
}

static bool read_format(VoteReader *reader)
{
    const ReadOptions *options = reader->options;
    Source *source = &reader->source;
    Record *stated = reader->codes.stated;
    source->skip = options->skip;
    reader->codes.voteview = options->format == FORMAT_VOTEVIEW;
    if (!table_split_option(source, options->yes ? options->yes : "", &stated[0]) ||
        !table_split_option(source, options->no ? options->no : "", &stated[1]) ||
        !stated[0].used != !stated[1].used) {
        return source_fail(source, 0, "give both --yes and --no, each with codes between commas");
    }
    for (size_t i = 0; i < stated[0].used; i++) {
        const size_t twin = record_find_field(&stated[1], stated[0].fields[i]);
        if (twin != NO_COLUMN && field_equal(stated[0].fields[i], stated[1].fields[twin])) {
            return source_fail(source, 0, "'%s' is in both --yes and --no",
                               stated[0].fields[i].text);
        }
    }
    if (npy_recognise(source)) {
        return read_array(reader);
    }
    return table_open(&reader->table, source, NULL) &&
           (votes_are_long(reader) ? votes_read_long : votes_read_wide)(reader);
}

static void note_silent_voters(VoteReader *reader)
{
    const Votes *votes = &reader->file->votes;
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
        source_note(&reader->source, "%zu voter%s never voted: '%s'%s", silent, text_plural(silent),
                    names_at(&reader->file->names, first), silent > 1 ? " and others" : "");
    }
}

static bool finish(VoteReader *reader)
{
    VotesFile *file = reader->file;
    const Votes *votes = &file->votes;
    if ((!file->names.count && !names_number(&file->names, reader->pool, votes->n, 1)) ||
        (!file->polls.count && !names_number(&file->polls, reader->pool, votes->m, 1))) {
        return source_out_of_memory(&reader->source);
    }
    note_silent_voters(reader);
    const char *truth = reader->options->truth_column;
    if (!truth || !*truth) {
        return true;
    }
    if (reader->labels.count < votes->n) {
        return source_fail(&reader->source, 0, "nothing is named '%s', as --truth-column asks",
                           truth);
    }
    return labels_decode(&reader->source, &reader->labels, votes->n, reader->pool, &file->truth);
}

bool read_votes(const ReadOptions *options, Pool *pool, VotesFile *file, Progress *progress,
                Error *error)
{
    *file = (VotesFile){0};
    VoteReader reader = {.options = options, .pool = pool, .file = file};
    const bool ok =
        source_open(&reader.source, options->path, options->encoding, progress, error) &&
        read_format(&reader) && vote_codes_decode(&reader.codes, &reader.source, &file->votes) &&
        finish(&reader);
    if (ok) {
        TEXT_FORMAT(file->summary, "read %s as %s of votes by %zu voter%s in %zu poll%s%s",
                    reader.source.name, reader.kind, file->votes.n, text_plural(file->votes.n),
                    file->votes.m, text_plural(file->votes.m), reader.source.notes);
    }
    table_close(&reader.table);
    source_close(&reader.source);
    return ok;
}
