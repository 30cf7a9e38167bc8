/* Replaces this folder in a build without skeletons. Programs still link, and each call fails with
 * a message that says why. */
#include "stats.h"

#include "scene/graph/node_kind.h"

#include <weft/skeleton.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool fail_unsupported(void)
{
    return weft_fail(
        WEFT_ERROR_UNSUPPORTED,
        "this Weft was built without skeletons; configure it with -Dskeletons=enabled");
}

#define STUB(type, name, ...)                                                                      \
    type name(__VA_ARGS__)                                                                         \
    {                                                                                              \
        (void)fail_unsupported();                                                                  \
        return (type){0};                                                                          \
    }

STUB(weft_skeleton_data, weft_skeleton_data_create, weft_engine engine,
     const weft_skeleton_data_desc *desc)
STUB(bool, weft_skeleton_data_destroy, weft_skeleton_data data)
STUB(weft_node, weft_skeleton_create, weft_node parent, const weft_skeleton_desc *desc)
STUB(const char *, weft_skeleton_name_at, weft_node skeleton, weft_skeleton_list list, size_t index)
STUB(bool, weft_skeleton_play, weft_node skeleton, const weft_skeleton_play_desc *desc)
STUB(weft_track_info, weft_skeleton_track, weft_node skeleton, int track)
STUB(bool, weft_skeleton_set_speed, weft_node skeleton, float speed)
STUB(float, weft_skeleton_speed, weft_node skeleton)
STUB(bool, weft_skeleton_set_listener, weft_node skeleton, weft_skeleton_event_fn listener,
     void *context)
STUB(bool, weft_skeleton_set_skins, weft_node skeleton, const char *const *skins, size_t count)
STUB(bool, weft_skeleton_set_attachment, weft_node skeleton, const char *slot,
     const char *attachment)
STUB(const char *, weft_skeleton_attachment, weft_node skeleton, const char *slot)
STUB(bool, weft_skeleton_set_flip, weft_node skeleton, bool x, bool y)
STUB(bool, weft_skeleton_flip, weft_node skeleton, bool *x, bool *y)
STUB(bool, weft_skeleton_set_hidden_kinds, weft_node skeleton, uint32_t kinds)
STUB(weft_bone_pose, weft_skeleton_bone, weft_node skeleton, const char *bone)
STUB(weft_affine, weft_skeleton_bone_transform, weft_node skeleton, const char *bone)
STUB(bool, weft_skeleton_set_bone, weft_node skeleton, const char *bone, uint32_t parts,
     weft_bone_pose pose)
STUB(bool, weft_skeleton_place_bone, weft_node skeleton, const char *bone, weft_vec2 point)
STUB(weft_node, weft_skeleton_create_follower, weft_node skeleton, const char *bone)
STUB(const char *, weft_skeleton_hit, weft_node skeleton, weft_vec2 point)
STUB(bool, weft_skeleton_reset_physics, weft_node skeleton)
STUB(const char *, weft_skeleton_describe, weft_node skeleton)

bool weft_skeleton_next_stats(const weft_scene *scene, weft_skeleton_stats *stats)
{
    return false;
}
