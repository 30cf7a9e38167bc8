/* What each skeleton gave to the last frame. */
#include "skeletons.h"

/* One that was not asked for its commands is either retained or culled. */
static bool is_in_frame(const weft_scene *scene, const weft_skeleton *skeleton)
{
    const weft_node_pose *pose = &scene->poses[skeleton->node];
    weft_box extent = weft_box_make(pose->origin.x, pose->origin.y, pose->origin.x + pose->size.x,
                                    pose->origin.y + pose->size.y);
    return skeleton->drawn_in == scene->pass ||
           (skeleton->drawn.meshes && !weft_node_is(scene, skeleton->node, WEFT_NODE_UNSEEN) &&
            weft_box_within_reach(extent,
                                  weft_box_reach(weft_node_in_view(scene, skeleton->node))));
}

bool weft_next_tally(const weft_scene *scene, weft_tally *tally)
{
    for (uint32_t node = tally->node + 1; node < scene->slot_count; node++) {
        if (!weft_director_node(scene->core->handle, node).id ||
            weft_class_of(scene, node) != &weft_skeleton_class)
            continue;
        const weft_skeleton *skeleton = weft_node_kind_state(scene, node);
        *tally = is_in_frame(scene, skeleton) ? skeleton->drawn : (weft_tally){0};
        tally->node = node;
        return true;
    }
    return false;
}
