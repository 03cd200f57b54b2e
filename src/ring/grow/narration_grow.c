// The growing phase of the narration. The beam settles a vertex only some way behind its tip, so
// each move is told with hindsight: the vertex that the best path took, beside its rivals at that
// place.
#include "ring/grow/narration.h"

enum {
    SINGLE_MOVE_VERTICES = 20000, // above this, a move places many vertices
    GROUPED_MOVES = 2000,
    WEIGH_ALL_PAIRS = 12000, // rivals are all the unplaced vertices, if that takes no more pairs
    LISTING_TAIL = 6,        // or else the heaviest neighbours of so many of the latest
    RIVALS = 8,
};

typedef struct RatedVertex {
    Vertex vertex;
    double gain;
} RatedVertex;

typedef struct Ranking {
    const Narration *narration;
    const Answer *answer;
    size_t place;
    size_t depth; // how many vertices before the place it is judged against
    size_t weighed, count;
    RatedVertex rivals[RIVALS]; // best first
} Ranking;

static double gain_of(const Ranking *ranking, Vertex v)
{
    const Scoring *scoring = ranking->narration->scoring;
    double gain = 0;
    for (size_t lag = 1; lag <= ranking->depth; lag++) {
        gain += scoring->band.lag[lag] *
                score_pair(scoring, ranking->answer->order[ranking->place - lag], v);
    }
    return gain;
}

static void enter(Ranking *ranking, Vertex v)
{
    for (size_t i = 0; i < ranking->count; i++) {
        if (ranking->rivals[i].vertex == v) {
            return;
        }
    }
    const RatedVertex rival = {v, gain_of(ranking, v)};
    size_t i = ranking->count;
    ranking->weighed++;
    ranking->count = size_min(i + 1, RIVALS);
    for (; i > 0 && rival.gain > ranking->rivals[i - 1].gain; i--) {
        if (i < RIVALS) {
            ranking->rivals[i] = ranking->rivals[i - 1];
        }
    }
    if (i < RIVALS) {
        ranking->rivals[i] = rival;
    }
}

static void hold(Ranking *ranking)
{
    const PairScores *scores = ranking->narration->scores;
    const Answer *answer = ranking->answer;
    if ((scores->n - ranking->place) * ranking->depth <= WEIGH_ALL_PAIRS &&
        scores->n <= WEIGH_ALL_PAIRS) {
        for (size_t place = ranking->place; place < scores->n; place++) {
            enter(ranking, answer->order[place]);
        }
        return;
    }
    enter(ranking, answer->order[ranking->place]);
    for (size_t lag = 1; lag <= size_min(ranking->depth, LISTING_TAIL); lag++) {
        const Neighbours near = scores_near(scores, answer->order[ranking->place - lag], SIZE_MAX);
        for (size_t i = 0; i < near.count; i++) {
            if (answer->position[near.at[i]] > ranking->place) {
                enter(ranking, near.at[i]);
            }
        }
    }
}

static void list_rivals(const Ranking *ranking, Move *move, const char *why)
{
    const Vertex chosen = ranking->answer->order[ranking->place];
    const double gain = gain_of(ranking, chosen);
    bool listed = false;
    for (size_t i = 0; i < ranking->count; i++) {
        const RatedVertex rival = ranking->rivals[i];
        const char *loss = rival.gain >= gain ? "fits better elsewhere" : "";
        listed = listed || rival.vertex == chosen;
        move_add_candidate(move, rival.vertex, rival.gain, rival.vertex == chosen, "%s",
                           rival.vertex == chosen ? why : loss);
    }
    if (!listed) {
        move_add_candidate(move, chosen, gain, true, "%s", why);
    }
    move->candidates_title = "unplaced vertices";
    move->score_title = "gain";
    move->candidates_weighed = size_max(ranking->weighed, move->candidate_count);
    move->can_choose = true;
    move->kind = MOVE_EXTEND;
    for (size_t lag = 1; lag <= ranking->depth; lag++) {
        move_add_cell(move, ranking->answer->order[ranking->place - lag], chosen);
    }
}

// Writes the sentence, and returns the winner's note.
static const char *explain(const Ranking *ranking, Move *move)
{
    const Narration *narration = ranking->narration;
    const Vertex chosen = ranking->answer->order[ranking->place];
    const Mention name = narration_name(narration, chosen);
    const Mention anchor = narration_name(narration, ranking->answer->order[ranking->place - 1]);
    const double gain = gain_of(ranking, chosen);
    if (ranking->count == 1) {
        move_begin(move, RULE_GROW, "%s follows %s with a gain of %+.1f, and has no rival.",
                   name.text, anchor.text, gain);
        return "the only one";
    }
    const RatedVertex rival = ranking->rivals[ranking->rivals[0].vertex == chosen];
    const Mention other = narration_name(narration, rival.vertex);
    if (!ranking->answer->linked[ranking->place - 1]) {
        move_begin(move, RULE_GROW,
                   "No path on from %s can be trusted, so a new piece starts at %s.", anchor.text,
                   name.text);
        return "starts a new piece";
    }
    if (gain > rival.gain) {
        move_begin(move, RULE_GROW,
                   "%s follows %s: it gains %+.1f, and the next best, %s, only %+.1f.", name.text,
                   anchor.text, gain, other.text, rival.gain);
        return "best gain";
    }
    if (gain == rival.gain) {
        move_begin(
            move, RULE_GROW,
            "%s follows %s: it ties with %s at %+.1f, and the best path found goes through it.",
            name.text, anchor.text, other.text, gain);
    } else {
        move_begin(move, RULE_GROW,
                   "%s follows %s: %s would gain more here (%+.1f against %+.1f), but leads to a "
                   "worse path.",
                   name.text, anchor.text, other.text, rival.gain, gain);
    }
    return "leads to the best path";
}

static void tell_first(const Narration *narration, Move *move, bool forced)
{
    const Answer *answer = journal_answer(narration->journal);
    const Vertex first = answer->order[0];
    move_begin(move, RULE_GROW, "Growing starts from %s%s.", narration_name(narration, first).text,
               forced ? ", as you chose" : "");
    move->subject = first;
    move->can_choose = true;
    move->kind = MOVE_EXTEND;
    move->candidates_title = "starting vertices";
    move_add_candidate(move, first, NAN, true, "%s", forced ? "your choice" : "the end of a piece");
}

static void tell_vertex(const Narration *narration, Move *move, size_t place, Vertex overruled)
{
    const Answer *answer = journal_answer(narration->journal);
    if (place == 0) {
        tell_first(narration, move, overruled != NO_VERTEX);
        return;
    }
    Ranking ranking = {.narration = narration,
                       .answer = answer,
                       .place = place,
                       .depth = size_min(place, narration->scores->reach)};
    const Vertex chosen = answer->order[place];
    hold(&ranking);
    const char *why = "your choice";
    if (overruled == NO_VERTEX) {
        why = explain(&ranking, move);
    } else {
        move_begin(move, RULE_GROW,
                   "As you chose, %s follows %s in place of %s, and growing goes on from there.",
                   narration_name(narration, chosen).text,
                   narration_name(narration, answer->order[place - 1]).text,
                   narration_name(narration, overruled).text);
    }
    list_rivals(&ranking, move, why);
    move->subject = chosen;
    move->anchor = answer->order[place - 1];
    move_add_fact(move, "gain", "%+.2f from %zu pair%s", gain_of(&ranking, chosen), ranking.depth,
                  text_plural(ranking.depth));
    move_add_fact(move, "placed", "%zu of %zu", place + 1, answer->n);
}

static void tell_group(const Narration *narration, Move *move, size_t first)
{
    const Answer *answer = journal_answer(narration->journal);
    const Vertex last = answer->order[narration->laid - 1];
    move_begin(move, RULE_GROW, "The band grows by %zu vertices, from %s to %s.",
               narration->laid - first, narration_name(narration, answer->order[first]).text,
               narration_name(narration, last).text);
    move->subject = last;
    move->anchor = answer->order[first];
    move_add_fact(move, "placed", "%zu of %zu", narration->laid, answer->n);
}

// A weak link weakens those beside it, so only the weakest of them counts.
static bool is_weak(const PaddedOrder *order, const double *across, size_t link)
{
    const PairScores *scores = order->scores;
    bool weak = across[link] < 0.5 * log((double)scores->n) && link + 1 >= scores->reach;
    for (size_t d = 1; weak && d <= scores->reach; d++) {
        weak = link >= d && across[link - d] > across[link] && link + d + 1 < scores->n &&
               across[link + d] >= across[link];
    }
    return weak;
}

bool narration_grow(Narration *narration, const PaddedOrder *order, const double *across,
                    Progress *progress)
{
    const size_t n = order->scores->n;
    const size_t each = n <= SINGLE_MOVE_VERTICES ? 1 : 1 + n / GROUPED_MOVES;
    while (narration && narration->laid < n) {
        Journal *journal = narration->journal;
        const size_t first = narration->laid;
        const Vertex wish = each == 1 ? journal_forced(journal) : NO_VERTEX;
        const bool forced = wish < n && wish != order->at[first] &&
                            journal_answer(journal)->position[wish] >= first;
        const size_t end = progress_cancelled(progress) ? n : size_min(first + each, n);
        for (size_t place = first; place < end; place++) {
            const bool chosen = forced && end == first + 1;
            journal_place(journal, place, chosen ? wish : order->at[place]);
            if (place > 0 && (chosen || !is_weak(order, across, place - 1))) {
                journal_link(journal, place - 1, true);
            }
        }
        narration->laid = end;
        Move *move = journal_move(journal);
        if (move && end > first + 1) {
            tell_group(narration, move, first);
        } else if (move) {
            tell_vertex(narration, move, first, forced ? order->at[first] : NO_VERTEX);
        }
        if (forced && narration->laid < n) {
            return false;
        }
    }
    return true;
}
