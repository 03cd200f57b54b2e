#include "tui/views/explain_tables.h"

#include <inttypes.h>

static void fill_finding(const void *data, size_t row, TableCell *cells)
{
    const Diagnosis *diagnosis = data;
    const Finding finding = diagnosis_finding(diagnosis, row);
    TEXT_FORMAT(cells[0].text, "%zu", row + 1);
    cells[0].style = PLAIN(ROLE_MUTED);
    TEXT_FORMAT(cells[1].text, "%s", finding.label);
    if (!isnan(finding.value)) {
        TEXT_FORMAT(cells[2].text, "%+.2f", finding.value);
        cells[2].style = PLAIN(finding.value < 0 ? ROLE_BAD : ROLE_TEXT);
    }
    if (finding.kind == FINDING_VERTEX) {
        const VertexMargin *standing = &diagnosis->sides.vertices[row];
        TEXT_FORMAT(cells[1].text, "%s", finding.where);
        if (diagnosis->sides.has_neighbours) {
            TEXT_FORMAT(cells[3].text, "%u : %u", (unsigned)standing->own,
                        (unsigned)standing->other);
        }
        if (diagnosis->sides.has_votes) {
            TEXT_FORMAT(cells[3 + diagnosis->sides.has_neighbours].text, "%u : %u",
                        (unsigned)standing->votes_for, (unsigned)standing->votes_against);
        }
        return;
    }
    TEXT_FORMAT(cells[3].text, "%zu", finding.edges.red_count);
    if (finding.kind == FINDING_JUMP) {
        const RunJump *jump =
            &diagnosis->runs.jumps[row - (diagnosis_count(diagnosis) - diagnosis->runs.jump_count)];
        TEXT_FORMAT(cells[3].text, "%zu", jump->distance);
    }
    TEXT_FORMAT(cells[diagnosis->truth ? 4 : 3].text, "%s", finding.where);
}

void explain_draw_findings(Canvas *canvas, Rect area, const Diagnosis *diagnosis, size_t focus)
{
    const SidesDiagnosis *sides = &diagnosis->sides;
    const bool roomy = area.width >= 68;
    TableWidget table = {.column_count = diagnosis->truth ? 5 : 4,
                         .columns = {{"", ALIGN_RIGHT, 2},
                                     {diagnosis->truth ? "kind" : "rival", ALIGN_LEFT,
                                      diagnosis->truth && roomy ? 16 : 8},
                                     {diagnosis_value_title(diagnosis), ALIGN_RIGHT, 7},
                                     {diagnosis->truth ? "missed" : "between",
                                      diagnosis->truth ? ALIGN_RIGHT : ALIGN_LEFT, 0},
                                     {"where", ALIGN_LEFT, 0}},
                         .row_count = diagnosis_count(diagnosis),
                         .selected = focus,
                         .click = ACTION_PICK,
                         .fill = fill_finding,
                         .data = diagnosis};
    if (diagnosis->answer.kind == ANSWER_LABELS) {
        table.column_count = 3U + sides->has_neighbours + sides->has_votes;
        table.columns[1] = (TableColumn){"vertex", ALIGN_LEFT, 8};
        table.columns[3] =
            (TableColumn){roomy ? "neighbours own : other" : "neighbours", ALIGN_RIGHT, 0};
        table.columns[3 + sides->has_neighbours] =
            (TableColumn){roomy ? "votes for : against" : "votes", ALIGN_RIGHT, 0};
    }
    if (diagnosis->by_jumps) {
        table.columns[1].title = "the right one was";
        table.columns[3].title = "distance";
    }
    char note[64];
    TEXT_FORMAT(note, "%zu; w looks closer", table.row_count);
    widget_heading(canvas, &area, diagnosis_findings_title(diagnosis),
                   table.row_count ? note : "none");
    widget_table(canvas, &area, &table);
}

static void fill_candidate(const void *data, size_t row, TableCell *cells)
{
    const Diagnosis *diagnosis = data;
    const Candidate *candidate = &diagnosis->first_wrong.move.candidates[row];
    const bool right = candidate->vertex == diagnosis->first_wrong.judgement.right;
    TEXT_FORMAT(cells[0].text, "%s", right ? "✓" : candidate->chosen ? "✗" : " ");
    TEXT_FORMAT(cells[1].text, "%s", names_at(&diagnosis->instance->names, candidate->vertex));
    cells[0].style = cells[1].style = right               ? BOLD(ROLE_GOOD)
                                      : candidate->chosen ? BOLD(ROLE_BAD)
                                                          : PLAIN(ROLE_TEXT);
    if (!isnan(candidate->score)) {
        TEXT_FORMAT(cells[2].text, "%.2f", candidate->score);
    }
    TEXT_FORMAT(cells[3].text, "%s", candidate->note);
    cells[3].style = PLAIN(ROLE_MUTED);
}

void explain_draw_move(Canvas *canvas, Rect area, const Diagnosis *diagnosis)
{
    const WrongMove *wrong = &diagnosis->first_wrong;
    if (wrong->step > 0 &&
        canvas_paragraph_height(wrong->move.sentence, area.width) >= area.height) {
        canvas_line(canvas, &area, BOLD(ROLE_TEXT), ALIGN_LEFT,
                    "First wrong move: step %" PRIu64 "; Enter goes there", wrong->step);
        return;
    }
    char text[DIAGNOSIS_TEXT_BYTES] = "none";
    if (wrong->step > 0) {
        TEXT_FORMAT(text, "step %" PRIu64 "; Enter goes there", wrong->step);
    }
    widget_heading(canvas, &area, "First wrong move", text);
    canvas_paragraph(canvas, &area, PLAIN(ROLE_TEXT), "%s", wrong->move.sentence);
    if (wrong->step == 0 || wrong->judgement.right == NO_VERTEX) {
        return;
    }
    diagnosis_describe_judgement(diagnosis->instance, &wrong->move, wrong->judgement, text,
                                 sizeof text);
    if (canvas_paragraph_height(text, area.width) <= area.height) {
        canvas_paragraph(canvas, &area, PLAIN(ROLE_GOOD), "%s", text);
    }
    const char *score = wrong->move.score_title ? wrong->move.score_title : "";
    const TableWidget table = {.column_count = 4,
                               .columns = {{"", ALIGN_LEFT, 1},
                                           {"candidate", ALIGN_LEFT, 0},
                                           {score, ALIGN_RIGHT, 0},
                                           {"", ALIGN_LEFT, 0}},
                               .row_count = wrong->move.candidate_count,
                               .selected = NO_ROW,
                               .fill = fill_candidate,
                               .data = diagnosis};
    if (table.row_count > 0 && area.height > 1) {
        widget_table(canvas, &area, &table);
    }
}

typedef struct EdgeRows {
    const Diagnosis *diagnosis;
    Finding finding;
} EdgeRows;

static void fill_edge(const void *data, size_t row, TableCell *cells)
{
    const EdgeRows *rows = data;

    const Edge edge = edge_change_at(&rows->finding.edges, row);
    const bool red = row < rows->finding.edges.red_count;
    TEXT_FORMAT(cells[0].text, "%s", red ? rows->finding.red_means : rows->finding.blue_means);
    cells[0].style = PLAIN(red ? ROLE_MISSED : ROLE_SPURIOUS);
    diagnosis_format_weight(rows->diagnosis, edge, cells[1].text, sizeof cells[1].text);
    diagnosis_append_pair(rows->diagnosis, edge.u, edge.v, cells[2].text, sizeof cells[2].text);
}

void explain_draw_edges(Canvas *canvas, Rect area, const Diagnosis *diagnosis, size_t focus)
{
    if (focus == NO_ROW) {
        widget_notice(canvas, area, "No defect is in focus.");
        return;
    }
    const EdgeRows rows = {diagnosis, diagnosis_finding(diagnosis, focus)};
    const TableWidget table = {
        .column_count = 3,
        .columns = {{"", ALIGN_LEFT, 0}, {"weight", ALIGN_RIGHT, 0}, {"between", ALIGN_LEFT, 0}},
        .row_count = edge_change_count(&rows.finding.edges),
        .selected = NO_ROW,
        .fill = fill_edge,
        .data = &rows};
    widget_heading(canvas, &area, "Its edges", NULL);
    widget_table(canvas, &area, &table);
}
