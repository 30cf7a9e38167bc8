/* Hit tests against a skeleton's bounding box attachments, and against its visible triangles. */
#include "skeleton_node.h"

/* The even-odd rule: counts the edges that a ray to the right crosses. */
static bool polygon_contains(const weft_vec2 *polygon, uint32_t count, weft_vec2 point)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < count; i++) {
        weft_vec2 a = polygon[i ? i - 1 : count - 1], b = polygon[i];
        if ((a.y > point.y) != (b.y > point.y))
            is_inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

static bool attachment_contains(const weft_posed_slot *posed, weft_vec2 point)
{
    return polygon_contains(posed->points, posed->attachment->vertices.count, point);
}

const char *weft_skeleton_hit(weft_node skeleton, weft_vec2 point)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s || !weft_check_vec2(point, "a point"))
        return NULL;
    const weft_skeleton_instance *instance = &s->instance;
    weft_bone_matrix space = weft_skeleton_world(s);
    point = weft_world_to_bone_point(&space, point);
    for (uint32_t i = weft_bone_determinant(&space) != 0 ? instance->posed_slot_count : 0;
         i-- > 0;) {
        const weft_posed_slot *posed = &instance->posed_slots[i];
        if (posed->attachment->type == WEFT_BOUNDING_BOX && attachment_contains(posed, point))
            return posed->attachment->name;
    }
    return NULL;
}

static bool triangles_contain(const weft_posed_slot *posed, weft_vec2 point)
{
    const weft_vec2 *points = posed->points;
    for (uint32_t i = 0; i < posed->attachment->index_count; i += 3) {
        const uint16_t *at = posed->attachment->indices + i;
        if (polygon_contains((const weft_vec2[]){points[at[0]], points[at[1]], points[at[2]]}, 3,
                             point))
            return true;
    }
    return false;
}

bool weft_skeleton_contains(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    const weft_skeleton *s = weft_node_kind_state(scene, node);
    point = (weft_vec2){point.x * s->mirror.x, point.y * s->mirror.y};
    for (uint32_t i = 0; i < s->instance.posed_slot_count; i++) {
        const weft_posed_slot *posed = &s->instance.posed_slots[i],
                              *clip = weft_skeleton_clip_of(s, posed);
        if (weft_skeleton_draws(s, posed->attachment) && posed->light[3] > 0 &&
            triangles_contain(posed, point) && (!clip || attachment_contains(clip, point)))
            return true;
    }
    return false;
}
