#include "cli/pages.h"

#include <inttypes.h>

#include "cli/console.h"
#include "export/figure_file.h"

void pages_report(const Settings *settings, const OffscreenReport *report)
{
    const char *path = settings->output;
    if (*report->note.text) {
        console_say("%s", report->note.text);
    }
    if (report->pages > 1) {
        const bool paged = figure_file_has_pages(path) && !figure_file_is_animated(path);
        console_say("wrote %" PRIu64 " %s to %s", report->pages, paged ? "pages" : "frames", path);
    }
}
