/* Stands in for this folder in a build without skeletons, so that programs still link, and learn
 * why they can have none. */
#include "census.h"

#include "engine/io/path.h"
#include "scene/director/feature.h"

#include <weft/skeleton.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool refuse(void)
{
    return weft_fail(
        WEFT_ERROR_UNSUPPORTED,
        "this Weft was built without skeletons; configure it with -Dskeletons=enabled");
}

#define ABSENT(type, name, ...)                                                                    \
    type name(__VA_ARGS__)                                                                         \
    {                                                                                              \
        (void)refuse();                                                                            \
        return (type){0};                                                                          \
    }

ABSENT(weft_skeleton_data, weft_skeleton_data_create, weft_engine engine,
       const weft_skeleton_data_desc *desc)
ABSENT(bool, weft_skeleton_data_destroy, weft_skeleton_data data)
ABSENT(weft_node, weft_skeleton_create, weft_node parent, const weft_skeleton_desc *desc)
ABSENT(const char *, weft_skeleton_name_at, weft_node skeleton, weft_skeleton_list list,
       size_t index)
ABSENT(bool, weft_skeleton_play, weft_node skeleton, const weft_skeleton_play_desc *desc)
ABSENT(weft_track_info, weft_skeleton_track, weft_node skeleton, int track)
ABSENT(bool, weft_skeleton_set_speed, weft_node skeleton, float speed)
ABSENT(bool, weft_skeleton_set_listener, weft_node skeleton, weft_skeleton_event_fn listener,
       void *context)
ABSENT(bool, weft_skeleton_set_skins, weft_node skeleton, const char *const *skins, size_t count)
ABSENT(bool, weft_skeleton_set_attachment, weft_node skeleton, const char *slot,
       const char *attachment)
ABSENT(const char *, weft_skeleton_attachment, weft_node skeleton, const char *slot)
ABSENT(bool, weft_skeleton_set_flip, weft_node skeleton, bool x, bool y)
ABSENT(bool, weft_skeleton_set_hidden_kinds, weft_node skeleton, uint32_t kinds)
ABSENT(weft_bone_pose, weft_skeleton_bone, weft_node skeleton, const char *bone)
ABSENT(weft_affine, weft_skeleton_bone_transform, weft_node skeleton, const char *bone)
ABSENT(bool, weft_skeleton_set_bone, weft_node skeleton, const char *bone, uint32_t parts,
       weft_bone_pose pose)
ABSENT(bool, weft_skeleton_place_bone, weft_node skeleton, const char *bone, weft_vec2 point)
ABSENT(weft_node, weft_skeleton_create_follower, weft_node skeleton, const char *bone)
ABSENT(const char *, weft_skeleton_hit, weft_node skeleton, weft_vec2 point)
ABSENT(bool, weft_skeleton_reset_physics, weft_node skeleton)
ABSENT(const char *, weft_skeleton_describe, weft_node skeleton)

bool weft_skeleton_next_stats(const weft_scene *scene, weft_skeleton_stats *tally)
{
    return false;
}
