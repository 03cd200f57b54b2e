// The sharpening phase of the narration. Each move follows the same vertex, so its pairs can be
// seen to rise and fall.
#include "ring/grow/narration.h"

enum { BINS = 20, SHOWN_PAIRS = 10 };

static size_t plot_chances(const Narration *narration, const Beliefs *beliefs)
{
    PlotPoint bars[BINS];
    size_t likely = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        bars[bin] = (PlotPoint){((float)bin + 0.5F) / BINS, 0};
    }
    for (size_t pair = 0; pair < beliefs->row_start[narration->scores->n]; pair++) {
        if (pair < beliefs->twin[pair]) {
            bars[size_min((size_t)(beliefs->chance[pair] * BINS), BINS - 1)].y++;
            likely += beliefs->chance[pair] > 0.5F;
        }
    }
    const Plot plot = {.title = "the heaviest pairs, sharpened",
                       .x_label = "chance of being an edge",
                       .y_label = "pairs",
                       .log_y = true,
                       .series_count = 1,
                       .series = {{"pairs", SERIES_BARS, BINS, bars}}};
    journal_plot(narration->journal, 0, &plot);
    return likely;
}

static void list_pairs(const Narration *narration, const Beliefs *beliefs, Move *move)
{
    const Vertex u = narration->scores->shuffled[0];
    const Neighbours near =
        scores_near(narration->scores, u, size_max(SHOWN_PAIRS, 2 * narration->scores->reach + 2));
    for (size_t i = 0; i < near.count; i++) {
        for (size_t pair = beliefs->row_start[u]; pair < beliefs->row_start[u + 1]; pair++) {
            if (beliefs->columns[pair] == near.at[i]) {
                move_add_candidate(move, near.at[i], beliefs->chance[pair], false, "L = %+.1f",
                                   score_pair(narration->scoring, u, near.at[i]));
                move_add_cell(move, u, near.at[i]);
            }
        }
    }
    move->anchor = u;
    move->candidates_title = "heaviest pairs";
    move->score_title = "chance";
}

void narration_sharpen(Narration *narration, const Beliefs *beliefs, size_t rounds)
{
    if (!narration) {
        return;
    }
    const size_t likely =
        journal_watched(narration->journal) ? plot_chances(narration, beliefs) : 0;
    Move *move = journal_move(narration->journal);
    if (!move) {
        return;
    }
    const PairScores *scores = narration->scores;
    move_begin(move, RULE_SHARPEN,
               "After %zu round%s of sharpening, %zu pair%s more likely than not to be among the "
               "%zu edges.",
               rounds, text_plural(rounds), likely, likely == 1 ? " is" : "s are",
               scores->n * scores->reach);
    move_add_fact(move, "pairs weighed", "%zu", beliefs->row_start[scores->n] / 2);
    move_add_fact(move, "listed for", "%s", narration_name(narration, scores->shuffled[0]).text);
    list_pairs(narration, beliefs, move);
}
