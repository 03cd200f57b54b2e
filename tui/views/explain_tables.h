// The tables of the Explain view. `focus` is the index of a finding, or NO_ROW.
#pragma once

#include "study/explain/diagnosis.h"
#include "tui/widgets/widgets.h"

void explain_draw_findings(Canvas *canvas, Rect area, const Diagnosis *diagnosis, size_t focus);
void explain_draw_edges(Canvas *canvas, Rect area, const Diagnosis *diagnosis, size_t focus);

// The first wrong move, with its candidates.
void explain_draw_move(Canvas *canvas, Rect area, const Diagnosis *diagnosis);
