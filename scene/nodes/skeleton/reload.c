/* Carries a skeleton's state over to a definition that was loaded again. Skins, animations, bones
 * and attachments are found by their names, and what is no longer there is dropped. */
#include "skeleton_node.h"

/* A skin is in use if any of its attachments is. The one that was set last stays last. */
static bool carry_skins(const weft_skeleton_instance *old, weft_skeleton_instance *fresh)
{
    const weft_skeleton_def *def = old->def;
    const char **names = weft_allocate(def->skins.count + 1, sizeof *names);
    if (!names)
        return false;
    for (uint32_t i = 0; i < def->placeholders.count; i++) {
        if (old->skin_attachments[i])
            names[old->skin_attachments[i]->skin] =
                def->skins.items[old->skin_attachments[i]->skin].name;
    }
    names[def->skins.count] = old->skin;
    size_t count = 0;
    for (uint32_t i = 0; i <= def->skins.count; i++) {
        bool is_default = i < def->skins.count && names[i] && strcmp(names[i], "default") == 0;
        if (names[i] && !is_default &&
            weft_def_find(fresh->def, WEFT_NAME_SKIN, names[i]) != WEFT_NO_INDEX)
            names[count++] = names[i];
    }
    bool ok = weft_instance_set_skins(fresh, names, count);
    weft_free(names);
    return ok;
}

static bool carry_entry(weft_skeleton_instance *fresh, uint32_t track, weft_track_entry entry,
                        bool queues)
{
    uint32_t index = entry.animation
                         ? weft_def_find(fresh->def, WEFT_NAME_ANIMATION, entry.animation->name)
                         : WEFT_NO_INDEX;
    entry.animation = index == WEFT_NO_INDEX ? NULL : &fresh->def->animations.items[index];
    entry.fade = queues ? entry.fade : 0;
    return weft_instance_play(fresh, track, entry, queues);
}

/* A fade that is under way is cut short. */
static bool carry_tracks(const weft_skeleton_instance *old, weft_skeleton_instance *fresh)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < old->tracks.count; i++) {
        const weft_track *track = &old->tracks.items[i];
        ok = !track->entry_count ||
             carry_entry(fresh, i, track->entries[track->entry_count - 1], false);
        for (uint32_t j = 0; ok && j < track->queue.count; j++)
            ok = carry_entry(fresh, i, track->queue.items[j], true);
    }
    return ok;
}

/* An override is of a bone's pose, or of a slot's attachment. */
static void carry_override(const weft_skeleton_def *old, weft_skeleton_instance *fresh,
                           weft_property_override kept)
{
    const weft_skeleton_def *def = fresh->def;
    const uint32_t block = kept.property / WEFT_BLOCK_PROPERTIES,
                   member = kept.property % WEFT_BLOCK_PROPERTIES;
    if (block < old->bones.count) {
        uint32_t bone = weft_def_find(def, WEFT_NAME_BONE, old->bones.items[block].name);
        if (bone != WEFT_NO_INDEX)
            weft_instance_set_override(fresh, bone * WEFT_BLOCK_PROPERTIES + member, kept.value);
        return;
    }
    uint32_t slot =
        weft_def_find(def, WEFT_NAME_SLOT, old->slots.items[block - old->bones.count].name);
    uint32_t placeholder = slot == WEFT_NO_INDEX ? WEFT_NO_INDEX
                           : kept.value == 0
                               ? 0
                               : weft_def_find(def, WEFT_NAME_PLACEHOLDER + slot,
                                               old->placeholders.items[(uint32_t)kept.value].name);
    if (placeholder != WEFT_NO_INDEX)
        weft_instance_set_override(
            fresh, weft_slot_block(def, slot) * WEFT_BLOCK_PROPERTIES + member, (float)placeholder);
}

static void carry_followers(weft_skeleton *skeleton, const weft_skeleton_def *fresh)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < skeleton->followers.count; i++) {
        weft_follower follower = skeleton->followers.items[i];
        follower.bone = weft_def_find(fresh, WEFT_NAME_BONE,
                                      skeleton->instance.def->bones.items[follower.bone].name);
        if (follower.bone != WEFT_NO_INDEX)
            skeleton->followers.items[kept++] = follower;
    }
    skeleton->followers.count = kept;
}

void weft_skeleton_follow_reload(weft_scene *scene, uint32_t node)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    weft_skeleton_asset *asset = weft_skeleton_asset_at(skeleton->cache, skeleton->asset);
    weft_skeleton_instance fresh = {0}, *old = &skeleton->instance;
    if (old->def == &asset->def)
        return;
    uint32_t *materials =
        weft_allocate(asset->textures.count, WEFT_SLOT_BLENDS * sizeof *materials);
    if (!materials || !weft_instance_init(&fresh, &asset->def, &asset->scratch) ||
        !carry_skins(old, &fresh) || !carry_tracks(old, &fresh) ||
        !weft_array_reserve(&fresh.overrides, old->overrides.count)) {
        weft_instance_free(&fresh);
        weft_free(materials);
        weft_node_set_flags(scene, node, WEFT_NODE_DRAWS, false); /* its pages may be gone */
        return;
    }
    for (uint32_t i = 0; i < old->overrides.count; i++)
        carry_override(old->def, &fresh, old->overrides.items[i]);
    carry_followers(skeleton, fresh.def);
    weft_skeleton_drop_materials(skeleton);
    weft_free(skeleton->materials);
    skeleton->materials = materials;
    skeleton->material_count = asset->textures.count * WEFT_SLOT_BLENDS;
    weft_instance_free(old);
    skeleton->instance = fresh;
    weft_node_set_flags(scene, node, WEFT_NODE_DRAWS, true);
    if (weft_node_start_ticking(scene, node))
        weft_skeleton_refresh(skeleton, 0);
}
