#include "figure/subject/hit.h"

void scene_target(Scene *scene, Target target)
{
    if (POOL_RESERVE(&scene->pool, scene->targets, scene->target_capacity,
                     scene->target_count + 1)) {
        scene->targets[scene->target_count++] = target;
    }
}

void scene_target_vertex(Scene *scene, Point at, double radius, Vertex vertex)
{
    const Box box = {at.x - radius, at.y - radius, 2 * radius, 2 * radius};
    scene_target(scene, (Target){.kind = TARGET_VERTEX, .box = box, .vertex = vertex});
}

static size_t part_at(double offset, double length, size_t parts)
{
    return (size_t)fmin(offset / length * (double)parts, (double)parts - 1);
}

static Hit hit_matrix(const Target *target, const Answer *answer, Point at)
{
    const Box box = target->box;
    const Window window = target->window;
    Hit hit = {
        .kind = HIT_CELL,
        .shown_row = window.row + part_at(at.y - box.y, box.height, window.rows),
        .shown_column = window.column + part_at(at.x - box.x, box.width, window.columns),
        .rows_per_unit = (double)window.rows / box.height,
        .columns_per_unit = (double)window.columns / box.width,
    };
    const bool observed = target->kind == TARGET_OBSERVED;
    hit.row = observed ? answer->position[hit.shown_row] : hit.shown_row;
    hit.column = observed ? target->order[hit.shown_column] : hit.shown_column;
    return hit;
}

// The place of the vertex at a point, or n if there is none.
static size_t place_at(const Target *target, size_t n, Point at)
{
    const Box box = target->box;
    if (target->kind == TARGET_STRIP) {
        const Window window = target->window;
        const size_t tile = window.columns * part_at(at.y - box.y, box.height, window.rows) +
                            part_at(at.x - box.x, box.width, window.columns);
        return tile * target->stride < window.row ? window.column + tile * target->stride : n;
    }
    const Point centre = box_centre(box);
    const double turns = atan2(at.x - centre.x, centre.y - at.y) / TURN - target->first_angle +
                         target->angle_step / 2;
    return point_distance(at, centre) < box.width / 4
               ? n
               : (size_t)((turns - floor(turns)) / target->angle_step);
}

Hit scene_hit(const Scene *scene, const Snapshot *snapshot, Point at)
{
    const Answer *answer = &snapshot->stage.answer;
    for (size_t i = scene->target_count; i-- > 0;) {
        const Target *target = &scene->targets[i];
        if (!box_holds(target->box, at)) {
            continue;
        }
        if (target->kind == TARGET_OBSERVED || target->kind == TARGET_REORDERED) {
            return hit_matrix(target, answer, at);
        }
        size_t vertex = target->vertex;
        if (target->kind != TARGET_VERTEX) {
            const size_t place = place_at(target, answer->n, at);
            vertex = target->order && place < answer->n ? target->order[place] : place;
        }
        if (vertex < answer->n) {
            const size_t row = answer->position[vertex];
            const bool square = snapshot->instance->kind->pairs;
            return (Hit){.kind = HIT_VERTEX, .row = row, .column = square ? row : 0};
        }
    }
    return (Hit){.kind = HIT_NOTHING};
}
