#include "figure/defect/defect_zoom.h"

#include <gsl/gsl_sort_ulong.h>
#include <string.h>

enum { EDGES_READ = 500, EDGES_DRAWN = 2000, LONGEST_LABEL = 6, SHORT_GAP = 4 };

typedef struct Choice {
    const Answer *order;
    bool ring;
    size_t most, count, runs;
    unsigned long places[DEFECT_ZOOM_SLOTS];
} Choice;

static bool holds(const Choice *choice, size_t place)
{
    for (size_t i = 0; i < choice->count; i++) {
        if (choice->places[i] == place) {
            return true;
        }
    }
    return false;
}

// The place after or before, or SIZE_MAX past a line's end.
static size_t beside(const Choice *choice, size_t place, bool after)
{
    const size_t last = choice->order->n - 1;
    if (place == (after ? last : 0)) {
        return !choice->ring ? SIZE_MAX : after ? 0 : last;
    }
    return after ? place + 1 : place - 1;
}

// Whether the place is now held.
static bool take(Choice *choice, size_t place)
{
    if (place == SIZE_MAX || holds(choice, place)) {
        return place != SIZE_MAX;
    }
    const size_t runs = choice->runs + 1 - holds(choice, beside(choice, place, false)) -
                        holds(choice, beside(choice, place, true));
    if (choice->count + (runs ? runs : 1) > choice->most) {
        return false;
    }
    choice->places[choice->count++] = place;
    choice->runs = runs;
    return true;
}

// Takes the edges that touch what is held, or if `anywhere`, one that does not.
static void take_edges(Choice *choice, const EdgeChange *edges, bool anywhere)
{
    const size_t held = choice->count;
    for (size_t i = 0; i < 2 * EDGES_READ && !(anywhere && choice->count > held); i++) {
        if (i / 2 < (i % 2 ? edges->blue_count : edges->red_count)) {
            const Edge edge = (i % 2 ? edges->blue : edges->red)[i / 2];
            const size_t p = choice->order->position[edge.u], q = choice->order->position[edge.v];
            const size_t count = choice->count, runs = choice->runs;
            if ((anywhere || holds(choice, p) || holds(choice, q)) &&
                !(take(choice, p) && take(choice, q))) {
                choice->count = count;
                choice->runs = runs;
            }
        }
    }
}

// Short gaps are closed before the runs are lengthened.
static void take_surroundings(Choice *choice, size_t margin)
{
    for (size_t gap = 1; gap <= SHORT_GAP; gap++) {
        for (size_t i = 0; i < choice->count; i++) {
            size_t place = choice->places[i];
            if (place + gap + 1 < choice->order->n && holds(choice, place + gap + 1)) {
                for (const size_t end = place + gap; place < end && take(choice, place + 1);) {
                    place++;
                }
            }
        }
    }
    for (size_t round = 0; round < margin && choice->count + choice->runs <= choice->most;
         round++) {
        for (size_t i = 0, count = choice->count; i < 2 * count; i++) {
            take(choice, beside(choice, choice->places[i / 2], i % 2));
        }
    }
}

// A run that crosses a ring's seam stays whole.
static void fill_slots(DefectZoom *defect_zoom, Choice *choice)
{
    gsl_sort_ulong(choice->places, 1, choice->count);
    size_t first = 0;
    while (first < choice->count && holds(choice, beside(choice, choice->places[first], false))) {
        first++;
    }
    for (size_t i = 0; i < choice->count; i++) {
        const size_t place = choice->places[(first + i) % choice->count];
        if (i > 0 && !holds(choice, beside(choice, place, false))) {
            defect_zoom->slots[defect_zoom->count++] = NO_VERTEX;
        }
        defect_zoom->slots[defect_zoom->count++] = choice->order->order[place];
    }
}

DefectZoom defect_zoom_make(const Subject *subject, const Finding *finding, const Answer *order,
                            size_t most, size_t margin)
{
    const Band *band = &subject->snapshot->instance->problem.scoring.band;
    Choice choice = {.order = order,
                     .ring = band->shape == SHAPE_RING,
                     .most = most < DEFECT_ZOOM_SLOTS ? most : DEFECT_ZOOM_SLOTS};
    take(&choice, order->position[finding->vertices[0]]);
    if (finding->vertex_count == 2) {
        take(&choice, order->position[finding->vertices[1]]);
    }
    for (size_t held = 0; held < choice.count;) {
        held = choice.count;
        take_edges(&choice, &finding->edges, false);
        take_edges(&choice, &finding->edges, held == choice.count);
    }
    take_surroundings(&choice, margin);

    DefectZoom defect_zoom = {.subject = subject, .finding = finding, .order = order};
    fill_slots(&defect_zoom, &choice);
    defect_zoom.edges = finding->edges;
    defect_zoom.edges.red_count =
        defect_zoom.edges.red_count < EDGES_DRAWN ? defect_zoom.edges.red_count : EDGES_DRAWN;
    defect_zoom.edges.blue_count =
        defect_zoom.edges.blue_count < EDGES_DRAWN ? defect_zoom.edges.blue_count : EDGES_DRAWN;
    for (size_t i = 0, low, high; !defect_zoom.partial && i < edge_change_count(&finding->edges);
         i++) {
        defect_zoom.partial =
            !defect_zoom_locate(&defect_zoom, edge_change_at(&finding->edges, i), &low, &high);
    }
    return defect_zoom;
}

bool defect_zoom_locate(const DefectZoom *defect_zoom, Edge edge, size_t *low, size_t *high)
{
    size_t found = 0;
    for (size_t slot = 0; slot < defect_zoom->count; slot++) {
        if (defect_zoom->slots[slot] == edge.u || defect_zoom->slots[slot] == edge.v) {
            *(found++ ? high : low) = slot;
        }
    }
    return found == 2;
}

bool defect_zoom_is_numbered(const Subject *subject)
{
    return !subject->snapshot->instance->drawn &&
           strlen(subject_widest_name(subject)) > LONGEST_LABEL;
}

void defect_zoom_label(const DefectZoom *defect_zoom, Vertex v, char *text, size_t size)
{
    const Diagnosis *diagnosis = defect_zoom->subject->diagnosis;
    if (defect_zoom_is_numbered(defect_zoom->subject)) {
        const Answer *order = diagnosis->truth ? diagnosis->truth : &diagnosis->answer;
        text_format(text, size, "%zu", (size_t)order->position[v] + 1);
    } else {
        text_format(text, size, "%s", names_at(&diagnosis->instance->names, v));
    }
}

Font defect_zoom_font(const DefectZoom *defect_zoom, Vertex v, Align align)
{
    const Finding *finding = defect_zoom->finding;
    const size_t count = finding->vertex_count;
    bool own = false;
    for (size_t i = 0; i < count && i < DEFECT_ZOOM_SLOTS; i++) {
        own |= finding->vertices[i] == v || finding->vertices[count - 1 - i] == v;
    }
    return (Font){
        .ink = own ? ROLE_WARNING : ROLE_TEXT, .align = align, .size = TEXT_SMALL, .bold = own};
}
