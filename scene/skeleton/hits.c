/* What lies at a point: a bounding box, or a triangle that is seen. */
#include "slot_walk.h"

/* By the number of edges that a ray to the right crosses. */
static bool encloses(const weft_vec2 *polygon, uint32_t count, weft_vec2 point)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < count; i++) {
        weft_vec2 a = polygon[i ? i - 1 : count - 1], b = polygon[i];
        if ((a.y > point.y) != (b.y > point.y))
            is_inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

static bool outline_encloses(const weft_puppet *puppet, const weft_showing *showing,
                             weft_vec2 point)
{
    return encloses(weft_points_of(puppet, showing), showing->attachment->outline.count, point);
}

const char *weft_skeleton_hit(weft_node skeleton, weft_vec2 point)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s || !weft_check_vec2(point, "a point"))
        return NULL;
    const weft_puppet *puppet = &s->puppet;
    weft_basis space = weft_skeleton_world(s);
    point = weft_basis_locate(&space, point);
    for (uint32_t i = weft_basis_area(&space) != 0 ? puppet->rig->slots.count : 0; i-- > 0;) {
        const weft_showing *showing = &puppet->showings[weft_draw_order(puppet)[i]];
        const weft_attachment *box = showing->attachment;
        if (box && box->type == WEFT_BOUNDING_BOX && outline_encloses(puppet, showing, point))
            return box->name;
    }
    return NULL;
}

static bool covers(const weft_puppet *puppet, uint32_t slot, weft_vec2 point)
{
    const weft_attachment *shown = puppet->showings[slot].attachment;
    const weft_vec2 *points = weft_points_of(puppet, &puppet->showings[slot]);
    bool is_seen =
        puppet->rows[weft_slot_row(puppet->rig, slot)].slot.light[3] * shown->color[3] > 0;
    for (uint32_t i = 0; is_seen && i < shown->index_count; i += 3) {
        const uint16_t *at = shown->indices + i;
        if (encloses((const weft_vec2[]){points[at[0]], points[at[1]], points[at[2]]}, 3, point))
            return true;
    }
    return false;
}

bool weft_skeleton_contains(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    const weft_skeleton *s = weft_node_kind_state(scene, node);
    point = (weft_vec2){point.x * s->mirror.x, point.y * s->mirror.y};
    for (weft_slot_walk walk = {0}; weft_slot_walk_step(s, &walk);) {
        if (covers(&s->puppet, walk.slot, point) &&
            (!walk.clip || outline_encloses(&s->puppet, walk.clip, point)))
            return true;
    }
    return false;
}
