// Answers and votes.
#include "io/write/write.h"

#include <string.h>

#include "io/text/format.h"
#include "io/text/path.h"

typedef struct AnswerStyle {
    char separator;
    bool cells; // names are a spreadsheet's cells, not bare text
} AnswerStyle;

// The partner and the value may be empty.
static void write_line(FILE *stream, AnswerStyle style, const char *name, const char *partner,
                       const char *value)
{
    // A bare name that starts with a quote would lose it on the way back.
    const bool cells = style.cells || *partner == '"' || ((*partner || *value) && *name == '"');
    char line[2 * FORMATTED_NAME_BYTES + FORMATTED_NUMBER_BYTES + 4];
    char *end = cells ? format_cell(line, name, style.separator) : format_name(line, name);
    if (*partner) {
        *end++ = style.separator;
        end = cells ? format_cell(end, partner, style.separator) : format_name(end, partner);
    }
    if (*value) {
        *end++ = style.separator;
        end = stpcpy(end, value);
    }
    *end++ = '\n';
    fwrite(line, 1, (size_t)(end - line), stream);
}

static void write_edges(FILE *stream, AnswerStyle style, const Answer *answer, const Names *names)
{
    bool fractional = false;
    for (size_t i = 0; i < answer->edge_count; i++) {
        fractional |= answer->edges[i].value != 1;
    }
    for (size_t i = 0; i < answer->edge_count; i++) {
        const Edge edge = answer->edges[i];
        char value[FORMATTED_NUMBER_BYTES];
        *format_weight(value, edge.value) = '\0';
        write_line(stream, style, names_at(names, edge.u), names_at(names, edge.v),
                   fractional ? value : "");
    }
}

static AnswerStyle style_for(const char *path)
{
    const bool csv = path_has_ending(path, ".csv");
    return (AnswerStyle){csv ? ',' : '\t', csv || path_has_ending(path, ".tsv")};
}

void write_pieces(FILE *stream, const char *path, const Answer *order, const Names *names,
                  const Names *aside)
{
    const AnswerStyle style = style_for(path);
    size_t piece = 1;
    for (size_t i = 0; i < order->n + aside->count; i++) {
        char number[FORMATTED_NUMBER_BYTES];
        *format_count(number, piece) = '\0';
        write_line(stream, style,
                   i < order->n ? names_at(names, order->order[i])
                                : names_at(aside, (Vertex)(i - order->n)),
                   "", number);
        piece += i + 1 >= order->n || !order->linked[i];
    }
}

void write_answer(FILE *stream, const char *path, const Answer *answer, const Names *names,
                  const Names *aside)
{
    const AnswerStyle style = style_for(path);
    if (answer->kind == ANSWER_EDGES) {
        write_edges(stream, style, answer, names);
        return;
    }
    static const char *const sides[] = {"-1", "0", "+1"};
    const bool sided = answer->kind == ANSWER_LABELS;
    for (Vertex i = 0; i < answer->n; i++) {
        char group[FORMATTED_NUMBER_BYTES] = "NA";
        if (answer->labels && answer->labels[i]) {
            *format_count(group, answer->labels[i]) = '\0';
        }
        write_line(stream, style, names_at(names, sided ? i : answer->order[i]), "",
                   answer->sides ? sides[answer->sides[i] + 1]
                   : sided       ? group
                                 : "");
    }
    for (Vertex i = 0; aside && i < aside->count; i++) {
        write_line(stream, style, names_at(aside, i), "", sided ? "0" : "");
    }
}

void write_npy_header(FILE *stream, const char *type, bool fortran, size_t rows, size_t columns)
{
    enum { HEADER_BYTES = 128 };
    static const char start[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - 10, 0};
    char description[HEADER_BYTES];
    TEXT_FORMAT(description, "{'descr': '%s', 'fortran_order': %s, 'shape': (%zu, %zu), }", type,
                fortran ? "True" : "False", rows, columns);
    fwrite(start, 1, sizeof start, stream);
    fprintf(stream, "%-*s\n", (int)(HEADER_BYTES - sizeof start - 1), description);
}

void write_votes(FILE *stream, const char *path, const Votes *votes, const Names *names)
{
    if (path_has_ending(path, ".npy")) {
        write_npy_header(stream, "|i1", true, votes->n, votes->m);
        fwrite(votes->values, 1, votes->n * votes->m, stream);
        return;
    }
    const char separator = path_has_ending(path, ".tsv") ? '\t' : ',';
    fputs("name", stream);
    for (size_t poll = 0; poll < votes->m; poll++) {
        fprintf(stream, "%csample%zu", separator, poll + 1);
    }
    fputc('\n', stream);
    const char cells[3][4] = {{separator, '-', '1'}, {separator, 'N', 'A'}, {separator, '1'}};
    for (Vertex voter = 0; voter < votes->n && !ferror(stream); voter++) {
        char piece[4096];
        char *end = format_cell(piece, names_at(names, voter), separator);
        for (size_t poll = 0; poll < votes->m; poll++) {
            const int8_t vote = votes_poll(votes, poll)[voter];
            memcpy(end, cells[vote + 1], sizeof cells[0]);
            end += vote > 0 ? 2 : 3;
            if (end + 2 * sizeof cells[0] > piece + sizeof piece) {
                fwrite(piece, 1, (size_t)(end - piece), stream);
                end = piece;
            }
        }
        *end++ = '\n';
        fwrite(piece, 1, (size_t)(end - piece), stream);
    }
}
