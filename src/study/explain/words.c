#include "study/explain/words.h"

#include <string.h>

enum { EDGES_NAMED = 4 };

Amount diagnosis_amount(double value)
{
    Amount amount = {"infinite"};
    if (!isinf(value)) {
        TEXT_FORMAT(amount.text, fabs(value) >= 100 && fabs(value) < 1e9 ? "%.0f" : "%.3g",
                    fabs(value));
    }
    return amount;
}

void diagnosis_append_pair(const Diagnosis *diagnosis, Vertex u, Vertex v, char *text, size_t size)
{
    const char *first = diagnosis_name(diagnosis, u), *second = diagnosis_name(diagnosis, v);
    const bool plain = !strpbrk(first, "- ") && !strpbrk(second, "- ");
    text_append(text, size, plain ? "%s–%s" : "%s – %s", first, second);
}

void diagnosis_append_edges(const Diagnosis *diagnosis, const Edge *edges, size_t count, char *text,
                            size_t size)
{
    const size_t named = count <= EDGES_NAMED ? count : EDGES_NAMED - 1;
    for (size_t i = 0; i < named; i++) {
        text_append(text, size, "%s", i == 0 ? "" : i + 1 == count ? " and " : ", ");
        diagnosis_append_pair(diagnosis, edges[i].u, edges[i].v, text, size);
    }
    if (named < count) {
        text_append(text, size, " and %zu more", count - named);
    }
}
