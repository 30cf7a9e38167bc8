/* What each skeleton gave to the last frame. */
#include "skeletons.h"

#include <weft/director.h>

/* One that was not asked for its commands is either retained or culled. */
static bool is_in_frame(const weft_scene *scene, const weft_skeleton *skeleton)
{
    weft_box extent = weft_box_of_rect(WEFT_IDENTITY, weft_extent_of(scene, skeleton->node));
    return skeleton->drawn_in == weft_scene_frame_number(scene) ||
           (skeleton->drawn.meshes &&
            !weft_node_has_flag(scene, skeleton->node, WEFT_NODE_INVISIBLE) &&
            weft_box_overlaps(extent, weft_box_query(weft_node_in_view(scene, skeleton->node))));
}

bool weft_skeleton_next_stats(const weft_scene *scene, weft_skeleton_stats *tally)
{
    for (uint32_t node = tally->node;
         (node = weft_next_of_class(scene, &weft_skeleton_class, node));) {
        if (!weft_director_node(weft_scene_engine(scene), node).id)
            continue;
        const weft_skeleton *skeleton = weft_node_kind_state(scene, node);
        *tally = is_in_frame(scene, skeleton) ? skeleton->drawn : (weft_skeleton_stats){0};
        tally->node = node;
        return true;
    }
    return false;
}
