/* The public functions that control and query a skeleton's tracks, skins, slots and bones. */
#include "skeleton_node.h"

const char *weft_skeleton_name_at(weft_node skeleton, weft_skeleton_list list, size_t index)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return NULL;
    const weft_skeleton_def *def = s->instance.def;
    switch (list) {
    case WEFT_SKELETON_ANIMATIONS:
        return index < def->animations.count ? def->animations.items[index].name : NULL;
    case WEFT_SKELETON_SKINS:
        return index < def->skins.count ? def->skins.items[index].name : NULL;
    case WEFT_SKELETON_BONES:
        return index < def->bones.count ? def->bones.items[index].name : NULL;
    case WEFT_SKELETON_SLOTS:
        return index < def->slots.count ? def->slots.items[index].name : NULL;
    default:
        weft_report(WEFT_ERROR_ARGUMENT, "not a list: use a WEFT_SKELETON_ name");
        return NULL;
    }
}

static bool check_track(int track)
{
    return (track >= 0 && track < WEFT_SKELETON_TRACKS) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "track %d is out of range: tracks run from 0 to %d",
                     track, WEFT_SKELETON_TRACKS - 1);
}

static bool check_amount(float value, float max, const char *what)
{
    return (value >= 0 && value <= max) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%s must be from 0 to %g, not %g", what, (double)max,
                     (double)value);
}

bool weft_skeleton_play(weft_node skeleton, const weft_skeleton_play_desc *desc)
{
    desc = desc ? desc : &(const weft_skeleton_play_desc){0};
    weft_skeleton *s = weft_skeleton_of(skeleton);
    uint32_t index = 0;
    if (!s || !check_track(desc->track) || !check_amount(desc->fade, 1e9f, "a fade") ||
        !check_amount(desc->start, 1e9f, "a start") ||
        !check_amount(desc->speed, 1e9f, "a speed") || !check_amount(desc->weight, 1, "a weight") ||
        (desc->animation &&
         !weft_def_require(s->instance.def, WEFT_NAME_ANIMATION, desc->animation, &index)))
        return false;
    weft_track_entry entry = {desc->animation ? &s->instance.def->animations.items[index] : NULL,
                              desc->start,
                              .speed = desc->speed != 0 ? desc->speed : 1,
                              .weight = desc->weight != 0 ? desc->weight : 1,
                              .fade = desc->fade,
                              .loops = desc->loop,
                              .finished = desc->finished,
                              .context = desc->context};
    return weft_node_start_ticking(s->scene, s->node) &&
           weft_instance_play(&s->instance, (uint32_t)desc->track, entry, desc->queue) &&
           weft_skeleton_refresh(s, 0);
}

weft_track_info weft_skeleton_track(weft_node skeleton, int track)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s || !check_track(track) || (uint32_t)track >= s->instance.tracks.count)
        return (weft_track_info){0};
    const weft_track *t = &s->instance.tracks.items[track];
    const weft_track_entry *entry = t->entry_count ? &t->entries[t->entry_count - 1] : NULL;
    if (!entry || !entry->animation)
        return (weft_track_info){0};
    float duration = entry->animation->duration;
    return (weft_track_info){entry->animation->name, weft_track_entry_time(entry), duration,
                             !entry->loops && (float)entry->time >= duration};
}

bool weft_skeleton_set_speed(weft_node skeleton, float speed)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s || !check_amount(speed, 1e9f, "a speed"))
        return false;
    s->speed = speed;
    return true;
}

float weft_skeleton_speed(weft_node skeleton)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    return s ? s->speed : 0;
}

bool weft_skeleton_set_listener(weft_node skeleton, weft_skeleton_event_fn listener, void *context)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    s->listener = listener;
    s->context = context;
    return true;
}

bool weft_skeleton_set_skins(weft_node skeleton, const char *const *skins, size_t count)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    return s &&
           (skins || !count ||
            weft_fail(WEFT_ERROR_ARGUMENT, "%zu skins were promised, but NULL given", count)) &&
           weft_instance_set_skins(&s->instance, skins, count) && weft_skeleton_refresh(s, 0);
}

bool weft_skeleton_set_attachment(weft_node skeleton, const char *slot, const char *attachment)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    uint32_t index, placeholder = 0;
    if (!s || !weft_def_require(s->instance.def, WEFT_NAME_SLOT, slot, &index) ||
        (attachment && *attachment &&
         !weft_def_require(s->instance.def, WEFT_NAME_PLACEHOLDER + index, attachment,
                           &placeholder)) ||
        !weft_array_make_room(&s->instance.overrides, 1))
        return false;
    uint32_t property = weft_slot_block(s->instance.def, index) * WEFT_BLOCK_PROPERTIES +
                        (uint32_t)WEFT_PROPERTY(slot.placeholder);
    if (attachment)
        weft_instance_set_override(&s->instance, property, (float)placeholder);
    else
        weft_instance_clear_override(&s->instance, property);
    return weft_skeleton_refresh(s, 0);
}

const char *weft_skeleton_attachment(weft_node skeleton, const char *slot)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    uint32_t index;
    if (!s || !weft_def_require(s->instance.def, WEFT_NAME_SLOT, slot, &index))
        return NULL;
    for (uint32_t i = 0; i < s->instance.posed_slot_count; i++) {
        const weft_posed_slot *posed = &s->instance.posed_slots[i];
        if (posed->slot == index)
            return s->instance.def->placeholders.items[posed->attachment->placeholder].name;
    }
    return "";
}

bool weft_skeleton_set_flip(weft_node skeleton, bool x, bool y)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    s->mirror = (weft_vec2){x ? -1 : 1, y ? 1 : -1};
    return weft_skeleton_refresh(s, 0);
}

bool weft_skeleton_flip(weft_node skeleton, bool *x, bool *y)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (x)
        *x = s && s->mirror.x < 0;
    if (y)
        *y = s && s->mirror.y > 0;
    return s != NULL;
}

bool weft_skeleton_set_hidden_kinds(weft_node skeleton, uint32_t kinds)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    if (kinds >= 2 * WEFT_ATTACHMENTS_CLIPPING)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "not kinds of attachment: use WEFT_ATTACHMENTS_ flags");
    s->hidden_kinds = kinds;
    weft_node_invalidate(s->scene, s->node);
    return true;
}

bool weft_skeleton_reset_physics(weft_node skeleton)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    weft_physics_reset(&s->instance, WEFT_NO_INDEX);
    s->has_last_position = false;
    return weft_skeleton_refresh(s, 0);
}

/* Bones. These functions convert between Weft's units (y down) and the export's (y up). */

static weft_skeleton *find_bone(weft_node skeleton, const char *name, uint32_t *bone)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    return s && weft_def_require(s->instance.def, WEFT_NAME_BONE, name, bone) ? s : NULL;
}

weft_bone_pose weft_skeleton_bone(weft_node skeleton, const char *bone)
{
    uint32_t index;
    weft_skeleton *s = find_bone(skeleton, bone, &index);
    if (!s)
        return (weft_bone_pose){0};
    const weft_local_transform *local = &weft_instance_blocks(&s->instance)[index].bone;
    return (weft_bone_pose){
        {local->x, -local->y}, -local->rotation, {local->scale_x, local->scale_y}};
}

weft_affine weft_skeleton_bone_transform(weft_node skeleton, const char *bone)
{
    uint32_t index;
    const weft_skeleton *s = find_bone(skeleton, bone, &index);
    return s ? weft_skeleton_bone_space(s, index) : (weft_affine){0};
}

/* Overrides `parts` with the values in `pose`, and removes the overrides of the other parts in
 * `affected`. */
static bool override_bone(weft_skeleton *s, uint32_t bone, uint32_t affected, uint32_t parts,
                          weft_bone_pose pose)
{
    /* The part that each of a bone's first five properties belongs to. */
    static const uint8_t part_of[] = {WEFT_BONE_POSITION, WEFT_BONE_POSITION, WEFT_BONE_ROTATION,
                                      WEFT_BONE_SCALE, WEFT_BONE_SCALE};
    const float values[] = {pose.position.x, -pose.position.y, -pose.rotation, pose.scale.x,
                            pose.scale.y};
    if (!weft_check_finite(values, sizeof part_of, "a bone's pose") ||
        !weft_array_make_room(&s->instance.overrides, sizeof part_of))
        return false;
    for (uint32_t i = 0; i < sizeof part_of; i++) {
        if (parts & part_of[i])
            weft_instance_set_override(&s->instance, bone * WEFT_BLOCK_PROPERTIES + i, values[i]);
        else if (affected & part_of[i])
            weft_instance_clear_override(&s->instance, bone * WEFT_BLOCK_PROPERTIES + i);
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
           override_bone(s, index, all, parts, pose);
}

bool weft_skeleton_place_bone(weft_node skeleton, const char *bone, weft_vec2 point)
{
    uint32_t index;
    weft_skeleton *s = find_bone(skeleton, bone, &index);
    if (!s || !weft_check_vec2(point, "a point"))
        return false;
    weft_bone_matrix space = weft_skeleton_world(s);
    point = weft_world_to_bone_point(weft_parent_matrix(&s->instance, index),
                                     weft_world_to_bone_point(&space, point));
    return override_bone(s, index, WEFT_BONE_POSITION, WEFT_BONE_POSITION,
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
