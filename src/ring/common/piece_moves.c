#include "ring/common/piece_moves.h"

#include <string.h>

// Each kind of move is made at most this many times. Beyond that, one move does several things.
enum { MOST_MOVES = 40 };

typedef struct PieceMoves {
    Journal *journal;
    const Problem *problem;
    size_t rule;
    const Answer *goal;
    size_t members;   // the vertices that are no strays
    size_t count;     // of the pieces that they make
    Vertex *start_of; // by vertex: the first place of its piece in the goal
    Answer next;      // scratch
} PieceMoves;

static Mention name_at(const PieceMoves *moves, const Answer *answer, size_t place)
{
    return mention(moves->problem->names, answer->order[place]);
}

static bool ends_batch(size_t done, size_t total)
{
    return done == total || done % (1 + (total - 1) / MOST_MOVES) == 0;
}

// Keeps the sequence of the others, and puts the goal's strays from `first` on last.
static void show_strays(PieceMoves *moves, size_t first)
{
    const Answer *now = journal_answer(moves->journal), *goal = moves->goal;
    size_t count = 0;
    for (size_t place = 0; place < goal->n; place++) {
        if (goal->position[now->order[place]] < first) {
            moves->next.order[count++] = now->order[place];
        }
        moves->next.linked[place] = place + 1 < first;
    }
    memcpy(moves->next.order + first, goal->order + first, (goal->n - first) * sizeof(Vertex));
    journal_order(moves->journal, moves->next.order, moves->next.linked);
}

static void set_strays_aside(PieceMoves *moves)
{
    const Answer *goal = moves->goal;
    const size_t total = goal->n - moves->members;
    for (size_t done = 1, shown = 0; done <= total; done++) {
        if (!ends_batch(done, total)) {
            continue;
        }
        show_strays(moves, goal->n - done);
        Move *move = journal_move(moves->journal);
        const Mention name = name_at(moves, goal, goal->n - done);
        if (move && done - shown == 1) {
            move_begin(
                move, moves->rule,
                "%s is set aside: it is no closer to its neighbours than to vertices far away.",
                name.text);
        } else if (move) {
            move_begin(move, moves->rule,
                       "%s and %zu more are set aside: they are no closer to their neighbours than "
                       "to vertices far away.",
                       name.text, done - shown - 1);
        }
        if (move) {
            move->subject = goal->order[goal->n - done];
        }
        shown = done;
    }
    journal_end_phase(moves->journal);
}

static bool is_break(const PieceMoves *moves, size_t place)
{
    const Answer *now = journal_answer(moves->journal);
    const Vertex u = now->order[place], v = now->order[place_wrap(place + 1, now->n)];
    return now->linked[place] && (place + 1 == now->n || moves->start_of[u] != moves->start_of[v]);
}

static void cut(PieceMoves *moves)
{
    const Answer *now = journal_answer(moves->journal);
    size_t total = 0;
    for (size_t place = 0; place < moves->members; place++) {
        total += is_break(moves, place);
    }
    for (size_t place = 0, done = 0; place < moves->members; place++) {
        if (!is_break(moves, place)) {
            continue;
        }
        journal_link(moves->journal, place, false);
        Move *move = ends_batch(++done, total) ? journal_move(moves->journal) : NULL;
        if (move) {
            const size_t next = place_wrap(place + 1, now->n);
            move_begin(move, moves->rule,
                       "Cut %zu of %zu falls between %s and %s: the stretches on its two sides are "
                       "no closer than unrelated ones.",
                       done, total, name_at(moves, now, place).text,
                       name_at(moves, now, next).text);
            move->subject = now->order[place];
            move->anchor = now->order[next];
            move_add_cell(move, move->subject, move->anchor);
        }
    }
    journal_end_phase(moves->journal);
}

// Gathers a piece at the place `first`, in its own order. Its vertices all lie at or after there.
static void gather(PieceMoves *moves, OrderPiece piece, size_t first)
{
    Answer *next = &moves->next;
    size_t end = first, found = 0;
    for (; found < piece.length; end++) {
        found += moves->start_of[next->order[end]] == piece.first;
    }
    for (size_t from = end, to = end; from-- > first;) {
        if (moves->start_of[next->order[from]] != piece.first) {
            next->order[--to] = next->order[from];
        }
    }
    memcpy(next->order + first, moves->goal->order + piece.first, piece.length * sizeof(Vertex));
    for (size_t place = first; place < end; place++) {
        next->linked[place] =
            place + 1 < moves->members &&
            moves->start_of[next->order[place]] == moves->start_of[next->order[place + 1]];
    }
}

static void order_each(PieceMoves *moves)
{
    static const char *const forms[] = {
        [PIECE_LINE] = "is ordered on its own, as a line",
        [PIECE_RING] = "is ordered on its own, and closes into a ring",
        [PIECE_CLUSTER] = "is a cluster: its own weights show no order inside it"};
    const Answer *now = journal_answer(moves->journal), *goal = moves->goal;
    memcpy(moves->next.order, now->order, now->n * sizeof(Vertex));
    memcpy(moves->next.linked, now->linked, now->n * sizeof(bool));
    for (size_t first = 0, done = 0; first < moves->members;) {
        const OrderPiece piece = answer_piece(goal, moves->start_of[moves->next.order[first]]);
        gather(moves, piece, first);
        first += piece.length;
        if (!ends_batch(++done, moves->count)) {
            continue;
        }
        journal_order(moves->journal, moves->next.order, moves->next.linked);
        Move *move = journal_move(moves->journal);
        if (move) {
            const size_t last = piece.first + piece.length - 1;
            move_begin(move, moves->rule, "The piece of %zu vertices from %s to %s %s.",
                       piece.length, name_at(moves, goal, piece.first).text,
                       name_at(moves, goal, last).text, forms[piece.kind]);
            move->subject = goal->order[piece.first];
            move->anchor = goal->order[last];
            move_add_fact(move, "pieces done", "%zu of %zu", done, moves->count);
        }
    }
    journal_end_phase(moves->journal);
}

bool piece_moves_enter(Journal *journal, const Problem *problem, size_t rule)
{
    const Answer *goal = problem->pieces;
    Pool pool = {0};
    PieceMoves moves = {journal, problem, rule, goal,
                        .start_of = POOL_ARRAY(&pool, goal->n, Vertex)};
    const bool ok = answer_make(&moves.next, &pool, ANSWER_ORDER, goal->n);
    for (size_t place = 0, start = 0; ok && place < goal->n; place++) {
        moves.start_of[goal->order[place]] = (Vertex)start;
        moves.members += answer_is_placed(goal, place);
        moves.count += answer_is_placed(goal, place) && !goal->linked[place];
        start = goal->linked[place] ? start : place + 1;
    }
    if (ok) {
        journal_piece_kinds(journal, goal->piece_kinds);
        set_strays_aside(&moves);
        cut(&moves);
        order_each(&moves);
    }
    if (ok && moves.count > 1) {
        journal_order(journal, goal->order, goal->linked);
        Move *move = journal_move(journal);
        if (move) {
            move_begin(
                move, rule,
                "The %zu pieces are laid side by side, each beside those that it is most like.",
                moves.count);
        }
    }
    pool_free(&pool);
    return ok;
}
