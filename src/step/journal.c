#include "step/journal.h"

#include <string.h>

typedef enum EditKind {
    EDIT_PLACE,
    EDIT_LINK,
    EDIT_REVERSE,
    EDIT_SHIFT,
    EDIT_ORDER,
    EDIT_LINKS,
    EDIT_PIECE_KINDS,
    EDIT_EDGES,
    EDIT_PLOT,
} EditKind;

typedef struct Edit {
    EditKind kind;
    uint32_t first, second;
    const void *data;
} Edit;

typedef struct Entry {
    size_t edits_end;
    size_t description; // where its packed Move starts
    bool ends_phase;
} Entry;

struct Journal {
    Stage *stage;
    Pool *pool;
    bool watched;
    Interventions interventions;

    Edit *edits;
    size_t edit_count, edit_capacity;
    Entry *entries;
    size_t entry_count, entry_capacity;
    unsigned char *packed;
    size_t packed_size, packed_capacity;
    Move pending; // the latest move, which the search may still be filling in

    RunStatus status;
    char reason[MOVE_SENTENCE_BYTES];
};

// The fields of a Move that are not arrays.
typedef struct MoveHeader {
    const char *candidates_title, *score_title;
    size_t candidates_weighed;
    Vertex subject, anchor;
    uint16_t sentence_bytes;
    uint8_t kind, rule, candidate_count, fact_count, cell_count;
    bool can_choose;
} MoveHeader;

static void apply(Stage *stage, Edit edit)
{
    Answer *answer = &stage->answer;
    switch (edit.kind) {
    case EDIT_PLACE:
        answer_place(answer, edit.first, edit.second);
        break;
    case EDIT_LINK:
        answer->linked[edit.first] = edit.second;
        break;
    case EDIT_REVERSE:
        answer_reverse(answer, edit.first, edit.second);
        break;
    case EDIT_SHIFT:
        answer_shift(answer, edit.first, edit.second);
        break;
    case EDIT_ORDER:
        answer_set_order(answer, edit.data);
        break;
    case EDIT_LINKS:
        memmove(answer->linked, edit.data, answer->n * sizeof *answer->linked);
        break;
    case EDIT_PIECE_KINDS:
        memmove(answer->piece_kinds, edit.data, answer->n * sizeof *answer->piece_kinds);
        break;
    case EDIT_EDGES:
        answer->edges = (Edge *)edit.data;
        answer->edge_count = edit.first;
        break;
    case EDIT_PLOT:
        stage->plots[edit.first] = *(const Plot *)edit.data;
        break;
    }
}

static void enter(Journal *journal, EditKind kind, size_t first, size_t second, const void *data)
{
    const Edit edit = {kind, (uint32_t)first, (uint32_t)second, data};
    apply(journal->stage, edit);
    if (journal->watched && POOL_RESERVE(journal->pool, journal->edits, journal->edit_capacity,
                                         journal->edit_count + 1)) {
        journal->edits[journal->edit_count++] = edit;
    }
}

const Answer *journal_answer(const Journal *journal)
{
    return &journal->stage->answer;
}

bool journal_watched(const Journal *journal)
{
    return journal->watched;
}

Vertex journal_forced(const Journal *journal)
{
    const Intervention *choice =
        intervention_at(journal->interventions, INTERVENE_CHOOSE, journal->stage->moves);
    return choice ? choice->vertex : NO_VERTEX;
}

void journal_place(Journal *journal, size_t place, Vertex v)
{
    enter(journal, EDIT_PLACE, place, v, NULL);
}

void journal_link(Journal *journal, size_t place, bool linked)
{
    enter(journal, EDIT_LINK, place, linked, NULL);
}

void journal_reverse(Journal *journal, size_t first, size_t length)
{
    enter(journal, EDIT_REVERSE, first, length, NULL);
}

void journal_shift(Journal *journal, size_t from, size_t to)
{
    enter(journal, EDIT_SHIFT, from, to, NULL);
}

static void enter_array(Journal *journal, EditKind kind, const void *items, size_t size)
{
    const void *kept =
        journal->watched ? pool_copy(journal->pool, items, journal->stage->answer.n, size) : items;
    if (kept) {
        enter(journal, kind, 0, 0, kept);
    }
}

void journal_order(Journal *journal, const Vertex *order, const bool *linked)
{
    enter_array(journal, EDIT_ORDER, order, sizeof *order);
    if (linked) {
        enter_array(journal, EDIT_LINKS, linked, sizeof *linked);
    }
}

void journal_piece_kinds(Journal *journal, const uint8_t *kinds)
{
    enter_array(journal, EDIT_PIECE_KINDS, kinds, sizeof *kinds);
}

void journal_edges(Journal *journal, const Edge *edges, size_t count)
{
    const Edge *kept = POOL_COPY(journal->pool, edges, count, Edge);
    if (kept) {
        pool_release(journal->pool, journal->watched ? NULL : journal->stage->answer.edges);
        enter(journal, EDIT_EDGES, count, 0, kept);
    }
}

void journal_plot(Journal *journal, size_t slot, const Plot *plot)
{
    Plot *kept = journal->watched ? POOL_ARRAY(journal->pool, 1, Plot) : NULL;
    if (kept && plot_clone(kept, journal->pool, plot)) {
        enter(journal, EDIT_PLOT, slot, 0, kept);
    }
}

static void pack(Journal *journal, const void *bytes, size_t size)
{
    if (POOL_RESERVE(journal->pool, journal->packed, journal->packed_capacity,
                     journal->packed_size + size)) {
        memcpy(journal->packed + journal->packed_size, bytes, size);
        journal->packed_size += size;
    }
}

enum { DETAIL_OFFSET = offsetof(Move, greedy) };

static size_t detail_bytes(const Move *move)
{
    return move->kind > MOVE_EXTEND ? sizeof *move - DETAIL_OFFSET : 0;
}

// A whole Move takes 4 KB, which a million moves could not afford.
static void pack_pending(Journal *journal)
{
    const Move *move = &journal->pending;
    const MoveHeader header = {
        .candidates_title = move->candidates_title,
        .score_title = move->score_title,
        .candidates_weighed = move->candidates_weighed,
        .subject = move->subject,
        .anchor = move->anchor,
        .sentence_bytes = (uint16_t)strlen(move->sentence),
        .kind = (uint8_t)move->kind,
        .rule = (uint8_t)move->rule,
        .candidate_count = (uint8_t)move->candidate_count,
        .fact_count = (uint8_t)move->fact_count,
        .cell_count = (uint8_t)move->cell_count,
        .can_choose = move->can_choose,
    };
    pack(journal, &header, sizeof header);
    pack(journal, move->sentence, header.sentence_bytes);
    pack(journal, move->candidates, move->candidate_count * sizeof(Candidate));
    pack(journal, move->facts, move->fact_count * sizeof(Fact));
    pack(journal, (const char *)move + DETAIL_OFFSET, detail_bytes(move));
    pack(journal, move->cells, move->cell_count * sizeof(Pair));
}

static const unsigned char *unpack(const unsigned char *packed, void *bytes, size_t size)
{
    memcpy(bytes, packed, size);
    return packed + size;
}

static void unpack_move(const unsigned char *packed, Move *move)
{
    MoveHeader header;
    packed = unpack(packed, &header, sizeof header);
    *move = (Move){
        .kind = (MoveKind)header.kind,
        .rule = header.rule,
        .subject = header.subject,
        .anchor = header.anchor,
        .can_choose = header.can_choose,
        .candidates_title = header.candidates_title,
        .score_title = header.score_title,
        .candidates_weighed = header.candidates_weighed,
        .candidate_count = header.candidate_count,
        .fact_count = header.fact_count,
        .cell_count = header.cell_count,
    };
    packed = unpack(packed, move->sentence, header.sentence_bytes);
    packed = unpack(packed, move->candidates, move->candidate_count * sizeof(Candidate));
    packed = unpack(packed, move->facts, move->fact_count * sizeof(Fact));
    packed = unpack(packed, (char *)move + DETAIL_OFFSET, detail_bytes(move));
    unpack(packed, move->cells, move->cell_count * sizeof(Pair));
}

Move *journal_move(Journal *journal)
{
    journal->stage->moves++;
    if (!journal->watched) {
        return NULL;
    }
    if (journal->entry_count > 0) {
        pack_pending(journal);
    }
    if (POOL_RESERVE(journal->pool, journal->entries, journal->entry_capacity,
                     journal->entry_count + 1)) {
        journal->entries[journal->entry_count++] =
            (Entry){.edits_end = journal->edit_count, .description = journal->packed_size};
    }
    move_clear(&journal->pending);
    return &journal->pending;
}

void journal_end_phase(Journal *journal)
{
    if (journal->entry_count > 0) {
        journal->entries[journal->entry_count - 1].ends_phase = true;
    }
}

void journal_finish(Journal *journal, RunStatus status, const char *format, ...)
{
    journal->status = status;
    TEXT_FROM_ARGUMENTS(journal->reason, sizeof journal->reason, format);
}

Journal *journal_record(JournalSearch *search, const Workspace *workspace, bool watched,
                        Interventions interventions)
{
    Pool *pool = workspace->tables;
    Stage *stage = workspace->stage;
    Journal *journal = POOL_ARRAY(pool, 1, Journal);
    if (!pool_ok(pool, workspace->error)) {
        return NULL;
    }
    *journal = (Journal){.stage = stage,
                         .pool = pool,
                         .watched = watched,
                         .interventions = interventions,
                         .status = RUN_DONE};
    if (!search(workspace->problem, journal, workspace->progress, workspace->error)) {
        return NULL;
    }
    Move *only = stage->moves == 0 ? journal_move(journal) : NULL;
    if (only) {
        move_begin(only, 0, "%s", journal->reason);
    }
    if (journal->entry_count > 0) {
        pack_pending(journal);
        journal->entries[journal->entry_count - 1].edits_end = journal->edit_count;
    }
    stage->planned = stage->moves;
    stage_finish(stage, journal->status, "%s", journal->reason);
    return pool_ok(pool, workspace->error) ? journal : NULL;
}

void journal_replay(void *journal, const Pace *pace)
{
    const Journal *kept = journal;
    Stage *stage = kept->stage;
    for (uint64_t made = 0; made < pace->moves && stage->status == RUN_GOING; made++) {
        const Entry *entry = &kept->entries[stage->moves];
        for (size_t i = stage->moves ? entry[-1].edits_end : 0; i < entry->edits_end; i++) {
            apply(stage, kept->edits[i]);
        }
        stage->moves++;
        if (pace->record) {
            unpack_move(kept->packed + entry->description, pace->record);
        }
        if (stage->moves == kept->entry_count) {
            stage_finish(stage, kept->status, "%s", kept->reason);
        } else if (entry->ends_phase) {
            stage_end_phase(stage);
        }
        if ((pace->one_phase && entry->ends_phase) || progress_cancelled(pace->progress)) {
            return;
        }
    }
}
