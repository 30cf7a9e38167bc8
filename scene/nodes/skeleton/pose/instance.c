/* A skeleton instance's memory, skins and overrides, and the stages of posing it. */
#include "instance.h"

#include "engine/base/failure.h"

#define ARENA(member, count) ((member) = weft_def_allocate(def, count, sizeof *(member)))

bool weft_pose_scratch_init(weft_pose_scratch *scratch, weft_skeleton_def *def,
                            const weft_sincos_table *sincos_table)
{
    uint32_t in_fours = (def->bones.count + 3) / 4 * 4;
    scratch->sincos_table = sincos_table;
    return ARENA(scratch->blocks, def->setup.count) && ARENA(scratch->below, def->setup.count) &&
           ARENA(scratch->sampled, def->setup.count) && ARENA(scratch->locals, in_fours) &&
           ARENA(scratch->axes, in_fours) && ARENA(scratch->slot_states, def->slots.count) &&
           ARENA(scratch->offsets, def->max_offsets) &&
           ARENA(scratch->path_points, def->max_path_points + WEFT_POINT_PADDING) &&
           ARENA(scratch->path_lengths, def->max_path_points / 3) &&
           ARENA(scratch->path_samples, def->max_path_bones + 1);
}

/* Divides one allocation into arrays. With NULL memory, it only measures the size. */
typedef struct suballocator {
    char *memory;
    size_t size;
} suballocator;

static void *suballocate(suballocator *a, size_t count, size_t item_size)
{
    void *part = a->memory ? a->memory + a->size : NULL;
    a->size += (count * item_size + 15) / 16 * 16;
    return part;
}

static size_t lay_out(weft_skeleton_instance *instance)
{
    const weft_skeleton_def *def = instance->def;
    suballocator a = {.memory = instance->memory};
    instance->is_active = suballocate(&a, def->setup.count, sizeof *instance->is_active);
    instance->skin_attachments =
        suballocate(&a, def->placeholders.count, sizeof(weft_attachment *));
    instance->physics = suballocate(&a, def->kinds[WEFT_PHYSICS].count, sizeof *instance->physics);
    instance->matrices = suballocate(&a, def->bones.count + 1, sizeof *instance->matrices);
    instance->posed_slots = suballocate(&a, def->slots.count, sizeof *instance->posed_slots);
    instance->points =
        suballocate(&a, def->max_points + WEFT_POINT_PADDING, sizeof *instance->points);
    return a.size;
}

bool weft_instance_init(weft_skeleton_instance *instance, const weft_skeleton_def *def,
                        weft_pose_scratch *scratch)
{
    *instance = (weft_skeleton_instance){def, .scratch = scratch};
    instance->memory = weft_allocate(lay_out(instance), 1);
    if (!instance->memory)
        return false;
    (void)lay_out(instance);
    *instance->matrices++ = (weft_bone_matrix){{1, 0}, .y = {0, 1}};
    return true;
}

void weft_instance_free(weft_skeleton_instance *instance)
{
    for (uint32_t i = 0; i < instance->tracks.count; i++) {
        weft_free(instance->tracks.items[i].mix_state);
        weft_free(instance->tracks.items[i].cursors);
        weft_array_free(&instance->tracks.items[i].queue);
    }
    weft_array_free(&instance->tracks);
    weft_array_free(&instance->overrides);
    weft_array_free(&instance->steps);
    weft_free(instance->memory);
    if (instance->scratch)
        instance->scratch->owner = NULL;
}

WEFT_ALWAYS_INLINE void prefetch(const void *start, const void *end)
{
    const size_t line = 64, max = 4 << 10; /* beyond that, hardware prefetch takes over */
    size_t size = (size_t)((const char *)end - (const char *)start);
    for (size_t i = 0; i < (size < max ? size : max); i += line)
        weft_prefetch((const char *)start + i);
}

void weft_instance_prefetch(const weft_skeleton_instance *instance)
{
    prefetch(instance->tracks.items, instance->tracks.items + instance->tracks.count);
    prefetch(instance->steps.items, instance->steps.items + instance->steps.count);
    prefetch(instance->skin_attachments, instance->posed_slots + instance->posed_slot_count);
    prefetch(instance->points, instance->points + instance->point_count);
    for (uint32_t i = 0; i < instance->tracks.count; i++) {
        const weft_track *track = &instance->tracks.items[i];
        const weft_animation_def *animation = track->entry_count ? track->entries->animation : NULL;
        if (animation)
            prefetch(track->cursors, track->cursors + animation->channels.count);
    }
}

static bool activate_members(const weft_skeleton_def *def, const char *name, bool *is_active)
{
    uint32_t skin;
    if (!weft_def_require(def, WEFT_NAME_SKIN, name, &skin))
        return false;
    weft_table_range members = def->skins.items[skin].members;
    for (uint32_t i = 0; i < members.count; i++)
        is_active[def->members.items[members.first + i]] = true;
    return true;
}

/* Extends `is_active` from the blocks that the skins list to all that follow from them. */
static void propagate_activation(const weft_skeleton_def *def, bool *is_active)
{
    const weft_bone_def *bones = def->bones.items;
    for (uint32_t i = def->bones.count; i-- > 0;) {
        if (is_active[i] && bones[i].parent >= 0)
            is_active[bones[i].parent] = true;
    }
    for (uint32_t i = 0; i < def->bones.count; i++)
        is_active[i] |= !bones[i].needs_skin;
    for (uint32_t i = 0; i < def->slots.count; i++)
        is_active[weft_slot_block(def, i)] = is_active[def->slots.items[i].bone];
    for (uint32_t i = 0; i < def->constraints.count; i++) {
        const weft_constraint *c = &def->constraints.items[i];
        bool *active = &is_active[weft_constraint_block(def, i)];
        *active = (*active || !c->needs_skin) && c->bone_count &&
                  is_active[c->kind == WEFT_PATH ? weft_slot_block(def, c->target) : c->target];
        for (uint32_t j = 0; j < c->bone_count; j++)
            *active &= is_active[c->bones[j]];
    }
}

/* Adds the skin's attachments. Returns the definition's copy of its name, or NULL if there is no
 * such skin. */
static const char *apply_skin(weft_skeleton_instance *instance, const char *name)
{
    const weft_skeleton_def *def = instance->def;
    uint32_t skin = weft_def_find(def, WEFT_NAME_SKIN, name ? name : "");
    if (skin == WEFT_NO_INDEX)
        return NULL;
    weft_table_range all = def->skins.items[skin].attachments;
    for (uint32_t i = all.first; i < all.first + all.count; i++) {
        uint32_t placeholder = def->attachments.items[i].placeholder;
        if (instance->is_active[weft_slot_block(def, def->placeholders.items[placeholder].slot)])
            instance->skin_attachments[placeholder] = &def->attachments.items[i];
    }
    return def->skins.items[skin].name;
}

bool weft_instance_set_skins(weft_skeleton_instance *instance, const char *const *skins,
                             size_t count)
{
    const weft_skeleton_def *def = instance->def;
    bool *is_active = weft_allocate(def->setup.count, sizeof *is_active), ok = is_active != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = activate_members(def, skins[i], is_active);
    if (ok)
        propagate_activation(def, is_active);
    ok = ok && weft_schedule(instance, is_active);
    if (ok) {
        memcpy(instance->is_active, is_active, def->setup.count * sizeof *is_active);
        memset(instance->matrices, 0, def->bones.count * sizeof *instance->matrices);
        memset(instance->skin_attachments, 0, def->placeholders.count * sizeof(weft_attachment *));
        (void)apply_skin(instance, "default");
        instance->skin = NULL;
        for (size_t i = 0; i < count; i++)
            instance->skin = apply_skin(instance, skins[i]);
    }
    weft_free(is_active);
    return ok;
}

void weft_instance_clear_override(weft_skeleton_instance *instance, uint32_t property)
{
    for (uint32_t i = 0; i < instance->overrides.count; i++) {
        if (instance->overrides.items[i].property == property)
            instance->overrides.items[i] = instance->overrides.items[--instance->overrides.count];
    }
}

void weft_instance_set_override(weft_skeleton_instance *instance, uint32_t property, float value)
{
    weft_instance_clear_override(instance, property);
    instance->overrides.items[instance->overrides.count++] =
        (weft_property_override){property, value};
}

static void compute_blocks(weft_skeleton_instance *instance)
{
    weft_mix_properties(instance);
    for (uint32_t i = 0; i < instance->overrides.count; i++)
        ((float *)instance->scratch->blocks)[instance->overrides.items[i].property] =
            instance->overrides.items[i].value;
    instance->scratch->owner = instance;
}

const weft_property_block *weft_instance_blocks(weft_skeleton_instance *instance)
{
    if (instance->scratch->owner != instance)
        compute_blocks(instance);
    return instance->scratch->blocks;
}

void weft_instance_pose(weft_skeleton_instance *instance, float seconds)
{
    compute_blocks(instance);
    weft_mix_attachments(instance);
    weft_solve(instance, seconds);
    weft_pose_slots(instance);
    weft_skin_slots(instance);
}
