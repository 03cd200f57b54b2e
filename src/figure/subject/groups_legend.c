#include "figure/subject/groups_legend.h"

double groups_legend(Legend *legend, const Scene *scene, const Groups *groups, double width,
                     double height)
{
    const double line = scene->medium.line;
    if (!groups || height < line) {
        return 0;
    }
    const size_t count = groups->names.count;
    for (size_t listed = count < GROUP_COLOURS ? count : GROUP_COLOURS; listed > 0; listed--) {
        legend->count = 0;
        legend_text(legend, "%s:", groups->title);
        for (Vertex g = 0; g < listed; g++) {
            legend_fill(legend, groups_ink(groups, g + 1), "%s", names_at(&groups->names, g));
        }
        if (listed < count) {
            legend_text(legend, "and %zu more", count - listed);
        }
        const double needed = legend_height(scene, legend, width);
        if (needed <= height + 1e-6) {
            return needed + scene_lines(scene, 0.2);
        }
    }
    legend->count = 0;
    return 0;
}
