// A diagnosis as a page of text.
#include <inttypes.h>
#include <string.h>

#include "cli/explain_output.h"
#include "cli/page.h"

enum { FINDINGS_LISTED = 10, EDGES_LISTED = 4, CANDIDATES_LISTED = 6 };

static void write_wrong_move(FILE *stream, const Diagnosis *diagnosis)
{
    const WrongMove *wrong = &diagnosis->first_wrong;
    const Move *move = &wrong->move;
    const Vertex right = wrong->judgement.right;
    char judgement[DIAGNOSIS_TEXT_BYTES] = "";
    if (right != NO_VERTEX) {
        diagnosis_describe_judgement(diagnosis->instance, move, wrong->judgement, judgement,
                                     sizeof judgement);
    }
    fprintf(stream, "\nFirst wrong move: step %" PRIu64 "\n", wrong->step);
    page_paragraph(stream, "  ", "%s%s%s", move->sentence, *judgement ? " " : "", judgement);
    for (size_t i = 0; right != NO_VERTEX && i < move->candidate_count; i++) {
        const Candidate *candidate = &move->candidates[i];
        if (i < CANDIDATES_LISTED || candidate->chosen || candidate->vertex == right) {
            char score[64] = "";
            if (!isnan(candidate->score)) {
                TEXT_FORMAT(score, "%s %.4g%s", move->score_title ? move->score_title : "score",
                            candidate->score, *candidate->note ? ", " : "");
            }
            page_paragraph(stream,
                           candidate->vertex == right ? "    right   "
                           : candidate->chosen        ? "    chosen  "
                                                      : "            ",
                           "%s: %s%s", names_at(&diagnosis->instance->names, candidate->vertex),
                           score, candidate->note);
        }
    }
}

static void write_edges(FILE *stream, const Diagnosis *diagnosis, const char *meaning,
                        const Edge *edges, size_t count, bool in_full)
{
    char lead[32], text[DIAGNOSIS_TEXT_BYTES] = "";
    TEXT_FORMAT(lead, "      %-11s", meaning);
    for (size_t i = 0; i < count && (in_full || i < EDGES_LISTED); i++) {
        const Edge edge = edges[i];
        char weight[32];
        diagnosis_format_weight(diagnosis, edge, weight, sizeof weight);
        TEXT_APPEND(text, "%s", *text ? ", " : "");
        diagnosis_append_pair(diagnosis, edge.u, edge.v, text, sizeof text);
        TEXT_APPEND(text, " (%s)", weight);
        if (in_full) {
            page_paragraph(stream, lead, "%s", text);
            *text = '\0';
        }
    }
    if (!in_full && count > EDGES_LISTED) {
        TEXT_APPEND(text, " and %zu more", count - EDGES_LISTED);
    }
    if (*text) {
        page_paragraph(stream, lead, "%s", text);
    }
}

static void write_finding(FILE *stream, const Diagnosis *diagnosis, size_t index, bool in_full)
{
    const Finding finding = diagnosis_finding(diagnosis, index);
    char lead[32];
    TEXT_FORMAT(lead, "%4zu. ", index + 1);
    page_paragraph(stream, lead, "%s", finding.what);
    if (finding.kind == FINDING_DEFECT || finding.kind == FINDING_CYCLE ||
        (in_full && finding.kind != FINDING_VERTEX)) {
        write_edges(stream, diagnosis, finding.red_means, finding.edges.red,
                    finding.edges.red_count, in_full);
        write_edges(stream, diagnosis, finding.blue_means, finding.edges.blue,
                    finding.edges.blue_count, in_full);
    }
}

static void write_findings(FILE *stream, const Diagnosis *diagnosis, uint64_t focus)
{
    const size_t count = diagnosis_count(diagnosis);
    const bool weighed = (diagnosis->defects.count > 0 && (focus || !diagnosis->by_jumps)) ||
                         (focus && diagnosis->joins.count > 0);
    fprintf(stream, "\n%s%s\n", diagnosis_findings_title(diagnosis),
            weighed ? ", with each edge's weight" : "");
    if (focus > 0) {
        write_finding(stream, diagnosis, (size_t)focus - 1, true);
        return;
    }
    for (size_t i = 0; i < count && i < FINDINGS_LISTED; i++) {
        write_finding(stream, diagnosis, i, false);
    }
    if (count > FINDINGS_LISTED) {
        fprintf(stream, "      And %zu more: --defect N gives one in full, and --json all.\n",
                count - FINDINGS_LISTED);
    }
}

void explain_write_text(FILE *stream, const Diagnosis *diagnosis, uint64_t focus)
{
    page_paragraph(stream, "", "%s: %s", diagnosis_verdict_name(diagnosis), diagnosis->sentence);
    page_list(stream, "Evidence", &diagnosis->evidence);
    page_list(stream, "What to try", &diagnosis->advice);
    if (diagnosis->first_wrong.step > 0) {
        write_wrong_move(stream, diagnosis);
    }
    if (diagnosis_count(diagnosis) > 0) {
        write_findings(stream, diagnosis, focus);
    }
    page_list(stream, "The input", &diagnosis->input);
}
