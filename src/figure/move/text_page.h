// A demo's pages of words alone. The first line of `subject->caption` is the heading, and each
// later line a paragraph, or an item of a list if it starts with "- ". They need no run.
#pragma once

#include "figure/subject/figure.h"

FigureFunction panel_title_page, panel_text_page;
