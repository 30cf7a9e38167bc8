/* Completes a rig: links meshes to their parents, orders the constraints and measures a pose. */
#include "building.h"

#include "engine/base/sort.h"

bool weft_find_in_skin(const weft_rig *rig, uint32_t skin, uint32_t slot, const char *key,
                       uint32_t *attachment)
{
    uint32_t placeholder;
    if (!weft_rig_require(rig, WEFT_NAME_PLACEHOLDER + slot, key, &placeholder))
        return false;
    *attachment = weft_rig_find_attachment(rig, skin, placeholder);
    return *attachment != WEFT_NO_INDEX ||
           weft_fail(WEFT_ERROR_FORMAT, "the skin \"%.200s\" has no attachment \"%.200s\"",
                     rig->skins.items[skin].name, key);
}

static bool link_mesh(weft_rig *rig, weft_attachment *mesh)
{
    uint32_t skin = mesh->link.skin, slot = rig->placeholders.items[mesh->placeholder].slot, index;
    if (mesh->link.skin_name && !weft_rig_require(rig, WEFT_NAME_SKIN, mesh->link.skin_name, &skin))
        return false;
    if (skin >= rig->skins.count)
        return weft_fail(WEFT_ERROR_FORMAT, "skin %u is out of range: there are %u", skin,
                         rig->skins.count);
    if (!weft_find_in_skin(rig, skin, slot, mesh->link.parent, &index))
        return false;
    const weft_attachment *parent = &rig->attachments.items[index];
    if (parent->type != WEFT_MESH)
        return weft_fail(WEFT_ERROR_FORMAT, "its parent \"%.200s\" is not a mesh", parent->name);
    mesh->type = WEFT_MESH;
    mesh->leader = mesh->link.follows ? index : mesh->leader;
    mesh->outline = parent->outline;
    mesh->uvs = parent->uvs;
    mesh->indices = parent->indices;
    mesh->index_count = parent->index_count;
    return true;
}

static bool order_constraints(weft_rig *rig)
{
    weft_sort_pairs pairs = {0}, scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < rig->constraints.count; i++)
        ok =
            weft_array_push(&pairs, (weft_sort_pair){(uint32_t)rig->constraints.items[i].order, i});
    ok = ok && weft_sort(&pairs, &scratch);
    for (uint32_t i = 0; ok && i < pairs.count; i++)
        ok = weft_array_push(&rig->by_order, pairs.items[i].value);
    weft_array_free(&pairs);
    weft_array_free(&scratch);
    return ok;
}

bool weft_build_setup_end(weft_rig *rig)
{
    if (!rig->bones.count)
        return weft_fail(WEFT_ERROR_FORMAT, "the skeleton has no bones");
    bool ok = true;
    for (uint32_t i = 0; ok && i < rig->attachments.count; i++) {
        weft_attachment *attachment = &rig->attachments.items[i];
        weft_error_context place;
        weft_context_push_key(&place, attachment->name);
        ok = attachment->type != WEFT_LINKED_MESH || link_mesh(rig, attachment);
        weft_context_pop(&place);
    }
    uint16_t *order = ok ? weft_rig_allocate(rig, rig->slots.count, sizeof *order) : NULL;
    for (uint32_t i = 0; order && i < rig->slots.count; i++)
        order[i] = (uint16_t)i;
    return order && weft_array_push(&rig->orders, order) &&
           weft_array_push(&rig->setup, (weft_row){0}) && order_constraints(rig);
}

static void raise_to(uint32_t *most, uint32_t value)
{
    *most = value > *most ? value : *most;
}

static uint32_t setup_of(const weft_rig *rig, uint32_t slot)
{
    return (uint32_t)rig->setup.items[weft_slot_row(rig, slot)].slot.placeholder;
}

bool weft_build_end(weft_rig *rig)
{
    struct {
        uint32_t points, offsets;
        bool has_setup;
    } *needs = weft_allocate(rig->slots.count, sizeof *needs);
    if (!needs)
        return false;
    for (uint32_t i = 0; i < rig->attachments.count; i++) {
        const weft_attachment *attachment = &rig->attachments.items[i];
        uint32_t slot = rig->placeholders.items[attachment->placeholder].slot;
        raise_to(attachment->type == WEFT_PATH_SHAPE ? &rig->most_path_points : &needs[slot].points,
                 attachment->outline.count);
        needs[slot].has_setup |= attachment->placeholder == setup_of(rig, slot);
        if (attachment->is_deformed)
            raise_to(&needs[slot].offsets, attachment->outline.offset_count + WEFT_SPARE_POINTS);
    }
    for (uint32_t i = 0; i < rig->slots.count; i++) {
        rig->slots.items[i].first_offset = rig->most_offsets;
        rig->most_offsets += needs[i].offsets;
        rig->most_points += needs[i].points;
        if (setup_of(rig, i) && !needs[i].has_setup)
            weft_warn(
                "the slot \"%.200s\" starts with the attachment \"%.200s\", which no skin has",
                rig->slots.items[i].name, rig->placeholders.items[setup_of(rig, i)].name);
    }
    weft_free(needs);
    for (uint32_t i = 0; i < rig->animations.count; i++)
        raise_to(&rig->most_channels, rig->animations.items[i].channels.count);
    for (uint32_t i = 0; i < rig->kinds[WEFT_PATH].count; i++)
        raise_to(&rig->most_path_bones,
                 rig->constraints.items[rig->kinds[WEFT_PATH].first + i].bone_count);
    return true;
}
