// The pages and menus. Each has a file of its own.
#pragma once

#include "tui/overlays/overlay.h"

extern const Overlay overlay_help, overlay_algorithms, overlay_parameters, overlay_notes,
    overlay_command_line, overlay_gallery;

// After a demo's last slide: the gallery, with the next demo chosen.
void gallery_offer_next(App *app);
