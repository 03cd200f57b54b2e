#include "ring/structure/words.h"

#include "base/text.h"

const char *structure_name(StructureKind kind)
{
    static const char *const names[] = {
        [STRUCTURE_NONE] = "none",     [STRUCTURE_RING] = "ring",         [STRUCTURE_LINE] = "line",
        [STRUCTURE_PIECES] = "pieces", [STRUCTURE_CLUSTERS] = "clusters",
    };
    return names[kind];
}

void structure_label(const Structure *structure, char *text, size_t size)
{
    if (structure->kind == STRUCTURE_NONE) {
        text_format(text, size, "%s", structure->no_band ? "no band" : "no single line");
    } else if (structure->piece_count > 1) {
        text_format(text, size, "%zu %s", structure->piece_count, structure_name(structure->kind));
    } else {
        text_format(text, size, "%s", structure_name(structure->kind));
    }
}

void structure_describe(const Structure *structure, char *text, size_t size)
{
    const size_t pieces = structure->piece_count, strays = structure->stray_count;
    *text = '\0';
    if (structure->no_band) {
        text_format(text, size,
                    "no band was found beyond what noise would give, so the order means nothing");
    } else if (structure->kind == STRUCTURE_NONE) {
        text_format(text, size,
                    "no single line describes the data: it spreads in about %.0f dimensions, as a "
                    "%s does, and an order "
                    "must part many close pairs",
                    structure->dimension,
                    structure->dimension < 2.5 ? "lattice" : "cloud of points");
    } else if (structure->kind == STRUCTURE_PIECES) {
        text_format(text, size, "the data falls into %zu pieces, each ordered on its own", pieces);
    } else if (structure->kind == STRUCTURE_CLUSTERS) {
        text_format(text, size,
                    "the data falls into %zu clusters, with no order to be seen inside them",
                    pieces);
    }
    if (strays > 0) {
        text_append(text, size, "%s%zu %s nowhere, and %s last", *text ? "; " : "", strays,
                    strays == 1 ? "stray vertex belongs" : "stray vertices belong",
                    strays == 1 ? "comes" : "come");
    }
}
