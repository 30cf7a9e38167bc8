/* Reading, holding and following bones. Here Weft's units meet the export's. */
#include "skeletons.h"

static weft_skeleton *find_bone(weft_node skeleton, const char *name, uint32_t *bone)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    return s && weft_rig_require(s->puppet.rig, WEFT_NAME_BONE, name, bone) ? s : NULL;
}

weft_bone_pose weft_skeleton_bone(weft_node skeleton, const char *bone)
{
    uint32_t index;
    weft_skeleton *s = find_bone(skeleton, bone, &index);
    if (!s)
        return (weft_bone_pose){0};
    const weft_local *local = &weft_puppet_rows(&s->puppet)[index].bone;
    return (weft_bone_pose){
        {local->x, -local->y}, -local->rotation, {local->scale_x, local->scale_y}};
}

weft_affine weft_skeleton_bone_transform(weft_node skeleton, const char *bone)
{
    uint32_t index;
    const weft_skeleton *s = find_bone(skeleton, bone, &index);
    return s ? weft_skeleton_bone_space(s, index) : (weft_affine){0};
}

/* Holds `parts`, and lets go of the others among `affected`. */
static bool hold(weft_skeleton *s, uint32_t bone, uint32_t affected, uint32_t parts,
                 weft_bone_pose pose)
{
    /* In the order of a bone's cells. */
    static const uint8_t owners[] = {WEFT_BONE_POSITION, WEFT_BONE_POSITION, WEFT_BONE_ROTATION,
                                     WEFT_BONE_SCALE, WEFT_BONE_SCALE};
    const float values[] = {pose.position.x, -pose.position.y, -pose.rotation, pose.scale.x,
                            pose.scale.y};
    if (!weft_check_finite(values, sizeof owners, "a bone's pose") ||
        !weft_array_make_room(&s->puppet.pins, sizeof owners))
        return false;
    for (uint32_t i = 0; i < sizeof owners; i++) {
        if (parts & owners[i])
            weft_puppet_pin(&s->puppet, bone * WEFT_ROW_CELLS + i, values[i]);
        else if (affected & owners[i])
            weft_puppet_unpin(&s->puppet, bone * WEFT_ROW_CELLS + i);
    }
    return weft_skeleton_refresh(s, 0);
}

bool weft_skeleton_set_bone(weft_node skeleton, const char *bone, uint32_t parts,
                            weft_bone_pose pose)
{
    const uint32_t all = WEFT_BONE_POSITION | WEFT_BONE_ROTATION | WEFT_BONE_SCALE;
    uint32_t index;
    weft_skeleton *s = find_bone(skeleton, bone, &index);
    return s &&
           (parts <= all ||
            weft_fail(WEFT_ERROR_ARGUMENT, "not parts of a bone: use WEFT_BONE_ flags")) &&
           hold(s, index, all, parts, pose);
}

bool weft_skeleton_place_bone(weft_node skeleton, const char *bone, weft_vec2 point)
{
    uint32_t index;
    weft_skeleton *s = find_bone(skeleton, bone, &index);
    if (!s || !weft_check_vec2(point, "a point"))
        return false;
    weft_basis space = weft_skeleton_world(s);
    point =
        weft_basis_locate(weft_parent_basis(&s->puppet, index), weft_basis_locate(&space, point));
    return hold(s, index, WEFT_BONE_POSITION, WEFT_BONE_POSITION,
                (weft_bone_pose){.position = {point.x, -point.y}});
}

weft_node weft_skeleton_create_follower(weft_node skeleton, const char *bone)
{
    uint32_t index;
    weft_skeleton *s = find_bone(skeleton, bone, &index);
    if (!s || !weft_array_make_room(&s->followers, 1))
        return (weft_node){0};
    weft_node follower = weft_node_create(skeleton, &(weft_node_desc){.name = bone});
    if (!follower.id)
        return follower;
    s->followers.items[s->followers.count++] = (weft_follower){follower, index};
    if (weft_skeleton_refresh(s, 0))
        return follower;
    weft_node_remove(s->scene, weft_node_index(follower));
    return (weft_node){0};
}
