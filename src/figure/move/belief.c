// One update of belief propagation: the neighbours' messages, the log odds that they add up to, and
// the vertex's belief before and after.
#include "figure/move/bars.h"
#include "figure/move/pictures.h"
#include "figure/move/wheel.h"

typedef struct GroupName {
    char full[16], brief[8];
} GroupName;

static GroupName group_name(const CloseUp *up, size_t group)
{
    GroupName name;
    if (up->answer->sides) {
        TEXT_FORMAT(name.full, "side %s", group ? "−1" : "+1");
        TEXT_FORMAT(name.brief, "%s", group ? "−" : "+");
    } else {
        TEXT_FORMAT(name.full, "group %zu", group + 1);
        TEXT_FORMAT(name.brief, "%zu", group + 1);
    }
    return name;
}

static void draw_neighbours(const CloseUp *up, Box *box)
{
    const BeliefDetail *belief = &up->move->belief;
    Box caption;
    Wheel wheel;
    wheel_lay_out(&wheel, up, wheel_cut_box(up, box, &caption), belief->listed);
    const double even = 1 / (double)belief->groups;
    size_t seen = 0;
    for (size_t group = 0; group < belief->groups; group++) {
        for (size_t i = 0; i < belief->listed; i++) {
            const NeighbourBelief *neighbour = &belief->neighbours[i];
            if (neighbour->group == group && seen++ % wheel.each == 0) {
                wheel_draw_seat(&wheel, up, (seen - 1) / wheel.each, ink_group(group),
                                group_name(up, group).brief,
                                fmax(0, (neighbour->belief - even) / (1 - even)));
            }
        }
    }
    char words[64];
    if (belief->listed < belief->degree) {
        TEXT_FORMAT(words, "%zu of %zu neighbours", belief->listed, belief->degree);
    } else {
        TEXT_FORMAT(words, up->cells ? "each one's best guess" : "larger is surer");
    }
    wheel_finish(&wheel, up, caption, words);
}

// The best group other than `except`, after the update.
static size_t best_group(const BeliefDetail *belief, size_t except)
{
    size_t best = except == 0;
    for (size_t group = 0; group < belief->groups; group++) {
        const float log_belief = belief->from_neighbours[group] + belief->from_sizes[group];
        if (group != except &&
            log_belief > belief->from_neighbours[best] + belief->from_sizes[best]) {
            best = group;
        }
    }
    return best;
}

// Between the two leading groups. As in a field, the side +1 is positive.
static void draw_log_odds(const CloseUp *up, Box box)
{
    const BeliefDetail *belief = &up->move->belief;
    const size_t best = best_group(belief, SIZE_MAX), second = best_group(belief, best);
    const size_t a = up->answer->sides ? 0 : best, b = best + second - a;
    const double pull = belief->from_neighbours[a] - belief->from_neighbours[b];
    const double push = belief->from_sizes[a] - belief->from_sizes[b];
    SumTerm terms[] = {{"", pull, ink_group(pull >= 0 ? a : b)},
                       {"the groups' sizes", push, ROLE_EDGE},
                       {"sum: the log odds", pull + push, ROLE_TITLE}};
    TEXT_FORMAT(terms[0].label, "%zu neighbour%s", belief->degree, text_plural(belief->degree));
    Font font = closeup_font(up, ROLE_MUTED, ALIGN_LEFT, false);
    font.room = box.width;
    scene_text(up->scene, (Point){box.x, box_centre(box_cut_top(&box, up->line)).y}, font,
               "evidence for %s against %s", group_name(up, a).full, group_name(up, b).full);
    bars_draw_sum(up, box, terms, COUNT_OF(terms));
}

static void draw_belief(const CloseUp *up, Box box, const char *label, const float *chances)
{
    const size_t groups = up->move->belief.groups;
    const Box left = box_cut_left(&box, 8 * up->letter);
    scene_text(up->scene, (Point){left.x, box_centre(left).y},
               closeup_font(up, ROLE_TEXT, ALIGN_LEFT, false), "%s", label);
    if (!chances) {
        scene_fill(up->scene, box, (Pen){.ink = ROLE_SURFACE});
        scene_text(up->scene, box_centre(box), closeup_font(up, ROLE_TEXT, ALIGN_CENTRE, true),
                   "?");
        return;
    }
    ChanceShare shares[MOVE_GROUPS];
    for (size_t group = 0; group < groups; group++) {
        shares[group] = (ChanceShare){.chance = chances[group], .ink = ink_group(group)};
        TEXT_FORMAT(shares[group].label, "%s", group_name(up, group).full);
        TEXT_FORMAT(shares[group].brief, "%s", group_name(up, group).brief);
    }
    bars_draw_shares(up, box, shares, groups);
}

void closeup_belief(const CloseUp *up, Box box)
{
    const BeliefDetail *belief = &up->move->belief;
    closeup_headline(up, &box, ROLE_TITLE, "The neighbours' beliefs update this one's",
                     "belief propagation");
    closeup_rule(up, &box,
                 "Each neighbour says which group it is probably in. That is evidence for joining "
                 "it, less what a large group would gain by its size alone.");
    draw_neighbours(up, &box);
    box = scene_snap(up->scene, box_inset(box, 0, fmax(0, box.height - 16 * up->line) / 2));
    const double bar = up->cells ? (box.height >= 14 * up->line ? 6 : 2) : 1.7 * up->line;
    const double gap = up->cells ? 2 * (box.height >= 9 * up->line) : 0.5 * up->line;
    box_cut_bottom(&box, up->cells ? 0 : gap);
    draw_belief(up, box_cut_bottom(&box, bar), "after", up->asking ? NULL : belief->after);
    box_cut_bottom(&box, gap);
    draw_belief(up, box_cut_bottom(&box, bar), "before", belief->before);
    box_cut_bottom(&box, gap);
    box_cut_top(&box, gap);
    if (belief->groups > 1) {
        draw_log_odds(up, box);
    }
}
