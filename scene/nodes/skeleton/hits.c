/* What lies at a point: a bounding box, or a triangle that is seen. */
#include "skeletons.h"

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

static bool outline_encloses(const weft_showing *showing, weft_vec2 point)
{
    return encloses(showing->points, showing->attachment->outline.count, point);
}

const char *weft_skeleton_hit(weft_node skeleton, weft_vec2 point)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s || !weft_check_vec2(point, "a point"))
        return NULL;
    const weft_puppet *puppet = &s->puppet;
    weft_basis space = weft_skeleton_world(s);
    point = weft_basis_locate(&space, point);
    for (uint32_t i = weft_basis_area(&space) != 0 ? puppet->showing_count : 0; i-- > 0;) {
        const weft_showing *showing = &puppet->showings[i];
        if (showing->attachment->type == WEFT_BOUNDING_BOX && outline_encloses(showing, point))
            return showing->attachment->name;
    }
    return NULL;
}

static bool triangles_enclose(const weft_showing *showing, weft_vec2 point)
{
    const weft_vec2 *points = showing->points;
    for (uint32_t i = 0; i < showing->attachment->index_count; i += 3) {
        const uint16_t *at = showing->attachment->indices + i;
        if (encloses((const weft_vec2[]){points[at[0]], points[at[1]], points[at[2]]}, 3, point))
            return true;
    }
    return false;
}

bool weft_skeleton_contains(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    const weft_skeleton *s = weft_node_kind_state(scene, node);
    point = (weft_vec2){point.x * s->mirror.x, point.y * s->mirror.y};
    for (uint32_t i = 0; i < s->puppet.showing_count; i++) {
        const weft_showing *showing = &s->puppet.showings[i],
                           *clip = weft_skeleton_clip_of(s, showing);
        if (weft_skeleton_draws(s, showing->attachment) && showing->light[3] > 0 &&
            triangles_enclose(showing, point) && (!clip || outline_encloses(clip, point)))
            return true;
    }
    return false;
}
