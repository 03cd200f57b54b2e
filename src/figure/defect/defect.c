// One defect, weak join or misplaced vertex, enlarged.
#include "figure/defect/defect_zoom.h"
#include "figure/graph/edge_marks.h"
#include "figure/scene/legend.h"

static void draw_caption(Scene *scene, Box *box, const Finding *finding)
{
    const double line = scene->medium.line;
    figure_heading(scene, box, finding->title,
                   finding->kind == FINDING_DEFECT ? finding->label : NULL);
    Box text = box_inset(*box, scene->medium.cells, 0);
    text.height = fmin(text.height, 3 * line);
    box_cut_top(box, scene_paragraph(scene, text, (Font){.ink = ROLE_TEXT}, finding->what));
    box_cut_top(box, scene_lines(scene, box->height > 18 * line ? 1 : 0.5));
}

static void draw_legend(Scene *scene, Box *box, const Finding *finding)
{
    const EdgeChange *edges = &finding->edges;
    Legend legend = {0};
    if (edges->red_count > 0) {
        legend_difference(&legend, true, edges->red_count, finding->red_means);
    }
    if (edges->blue_count > 0) {
        legend_difference(&legend, false, edges->blue_count, finding->blue_means);
    }
    for (size_t i = 0; i < edge_change_count(edges); i++) {
        if (edge_change_at(edges, i).value < 1) {
            legend_half_edge(&legend);
            break;
        }
    }
    legend_draw(scene, box_cut_bottom(box, scene->medium.line), &legend);
}

static void draw_edges(Scene *scene, Box box, const Subject *subject, const Finding *finding,
                       size_t index)
{
    const Diagnosis *diagnosis = subject->diagnosis;
    const double line = scene->medium.line, letter = scene->medium.letter;
    const bool has_locator =
        !diagnosis->by_jumps && diagnosis->defects.count + diagnosis->joins.count > 1;
    const double locator_height = scene_lines(scene, fmin(10, 0.36 * box.height / line));
    Box locator = {0};
    if (has_locator && box.height > 0.62 * box.width && box.height >= 20 * line) {
        locator = box_cut_bottom(&box, locator_height);
        box_cut_bottom(&box, line);
    }
    Box matrix = box;
    matrix.width = floor(0.45 * box.width);
    const double used = defect_zoom_draw_matrix(scene, matrix, subject, finding);
    box_cut_left(&box, used > 0 ? used + 2 * letter : 0);
    if (has_locator && locator.height == 0 && box.height >= 16 * line) {
        locator = box_cut_bottom(&box, locator_height);
        box_cut_bottom(&box, scene_lines(scene, 0.5));
    }
    draw_legend(scene, &box, finding);
    defect_zoom_draw_arcs(scene, box, subject, finding);
    if (locator.height > 0 && locator.width > 30 * letter) {
        defect_zoom_draw_locator(scene, locator, diagnosis, index);
    }
}

bool figure_defect(Scene *scene, Box box, const Subject *subject, Error *error)
{
    const Diagnosis *diagnosis = subject->diagnosis;
    const uint64_t defect = subject->viewpoint.defect;
    if (!diagnosis) {
        return error_set(error, "there is no diagnosis yet");
    }
    if (!diagnosis->truth && diagnosis->verdict == VERDICT_RELAXATION_GAP) {
        return error_set(error, "the defects of a set of edges need the truth: give --truth FILE, "
                                "or see --figure algorithm");
    }
    if (diagnosis_count(diagnosis) == 0) {
        return error_set(error, "nothing to enlarge. %s", diagnosis->sentence);
    }
    if (!cache_of(subject, error) || !diagnosis_check_focus(diagnosis, defect, error)) {
        return false;
    }
    const size_t index = defect ? (size_t)defect - 1 : 0;
    const Finding finding = diagnosis_finding(diagnosis, index);
    box = scene_snap(scene, box);
    // A screen has the focus described on its own line.
    if (!(scene->medium.screen && defect)) {
        draw_caption(scene, &box, &finding);
    }
    if (finding.kind == FINDING_VERTEX) {
        defect_zoom_draw_vertex_margins(scene, box, diagnosis, index);
    } else {
        draw_edges(scene, box, subject, &finding, index);
    }
    return pool_ok(&scene->pool, error);
}
