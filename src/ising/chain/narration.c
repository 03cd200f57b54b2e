#include "ising/chain/narration.h"

#include "ising/model/model.h"

typedef struct ChanceText {
    char text[32];
} ChanceText;

// A probability, with enough digits to tell it from 0 and 1.
static ChanceText chance_text(double chance)
{
    ChanceText number;
    if (chance > 0.999 && chance < 1 - 1e-9) {
        TEXT_FORMAT(number.text, "%.*f", 1 - (int)floor(log10(1 - chance)), chance);
    } else {
        TEXT_FORMAT(number.text, chance > 0 && chance < 1e-3 ? "%.1e" : "%.3f", chance);
    }
    return number;
}

// The pull of the neighbour at `index` in the row of `v`.
static double pull_of(const Chain *chain, const Law *law, Vertex v, size_t index)
{
    const Couplings *couplings = chain->couplings;
    const size_t entry = couplings->graph->row_start[v] + index;
    const double weight = couplings->weights ? couplings->weights[entry] : 1;
    return chain->spins[couplings->graph->columns[entry]] * law->coupling * couplings->unit *
           weight;
}

// Lists both spins in proportion, so a hub's list is as lopsided as its neighbourhood.
static void list_neighbours(Move *move, const Chain *chain, const Law *law, Vertex v, size_t plus)
{
    const Row row = neighbours_of(chain->couplings->graph, v);
    const size_t listed = row.count < MOVE_CANDIDATES ? row.count : MOVE_CANDIDATES;
    const size_t listed_plus = row.count ? (plus * listed + row.count / 2) / row.count : 0;
    size_t room[2] = {listed - listed_plus, listed_plus};
    move->candidates_title = "neighbours";
    move->score_title = "pull";
    for (size_t i = 0; i < row.count; i++) {
        const Vertex u = row.columns[i];
        const int spin = chain->spins[u];
        move_add_cell(move, v, u);
        if (room[spin > 0] > 0) {
            room[spin > 0]--;
            move_add_candidate(move, u, pull_of(chain, law, v, i), false, "spin %+d", spin);
        }
    }
    move->candidates_weighed = row.count;
}

void narrate_update(Move *move, size_t rule, const char *preface, const Chain *chain,
                    const Law *law, const Update *update, const Names *names)
{
    const Row row = neighbours_of(chain->couplings->graph, update->site);
    size_t plus = 0;
    double plus_pull = 0;
    for (size_t i = 0; i < row.count; i++) {
        plus += chain->spins[row.columns[i]] > 0;
        plus_pull += fmax(0, pull_of(chain, law, update->site, i));
    }
    const double field = update->pull + update->push + 0.0; // never "-0.00"
    const int spin = chain->spins[update->site];
    const char *outcome = update->flipped ? "flips to" : "stays";
    const ChanceText chance = chance_text(update->flip_chance);
    const ChanceText draw = chance_text(update->draw);

    move_begin(move, rule, "%s%s has %zu neighbour%s at +1 and %zu at -1", preface,
               mention(names, update->site).text, plus, text_plural(plus), row.count - plus);
    if (law->rule == UPDATE_QUENCH || update->flip_chance == 1) {
        TEXT_APPEND(move->sentence, "; the field %+.2f %s its spin, so it %s %+d.", field,
                    fabs(field) < 1e-9 ? "is blind to"
                    : update->flipped  ? "opposes"
                                       : "supports",
                    outcome, spin);
    } else {
        TEXT_APPEND(move->sentence, "; a flip has chance %s and the draw is %s, so it %s %+d.",
                    chance.text, draw.text, outcome, spin);
    }
    move->subject = update->site;
    move->kind = MOVE_SPIN;
    move->spin = (SpinDetail){.rule = law->rule,
                              .before = update->spin,
                              .after = spin,
                              .plus = plus,
                              .minus = row.count - plus,
                              .plus_pull = plus_pull,
                              .minus_pull = plus < row.count ? update->pull - plus_pull : 0,
                              .push = update->push,
                              .flip_chance = update->flip_chance,
                              .draw = update->draw};
    list_neighbours(move, chain, law, update->site, plus);
    move_add_fact(move, "field", "%+.2f", field);
    move_add_fact(move, "repulsion", "%+.2f", update->push + 0.0);
    if (law->rule == UPDATE_GIBBS) {
        move_add_fact(move, "P(+1)", "%s", chance_text(1 / (1 + exp(-2 * field))).text);
    }
    if (law->rule != UPDATE_QUENCH) {
        move_add_fact(move, "P(flip)", "%s", chance.text);
        move_add_fact(move, "draw", "%s", draw.text);
    }
}
