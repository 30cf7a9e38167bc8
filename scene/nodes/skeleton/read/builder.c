/* Adds the parts of the setup pose to a definition, with the checks that both readers share, and
 * completes it. */
#include "builder.h"

#include "engine/base/sort.h"

#include <stdlib.h>
#include <string.h>

bool weft_build_version(weft_skeleton_def *def, const char *text)
{
    char *end;
    long major = strtol(text, &end, 10), minor = *end == '.' ? strtol(end + 1, NULL, 10) : -1;
    if (!(major == 3 && minor >= 3 && minor <= 8) && !(major == 4 && minor >= 0 && minor <= 2))
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "this is an export of Spine %.40s, and Weft reads 3.3 to 4.2; export it "
                         "again for one of those",
                         text);
    def->version = (int)(10 * major + minor);
    def->reference_scale = 100;
    return weft_array_push(&def->placeholders, (weft_placeholder){.name = ""});
}

static bool check_limit(size_t count, int limit, const char *what)
{
    return count <= (size_t)limit ||
           weft_fail(WEFT_ERROR_LIMIT, "there can be at most %d %s", limit, what);
}

bool weft_build_bone(weft_skeleton_def *def, weft_bone_def bone, weft_local_transform setup)
{
    return check_limit(def->bones.count + 1, WEFT_MAX_BONES, "bones") &&
           weft_def_add_name(def, WEFT_NAME_BONE, bone.name, def->bones.count) &&
           weft_array_push(&def->bones, bone) &&
           weft_array_push(&def->setup, (weft_property_block){.bone = setup});
}

bool weft_build_placeholder(weft_skeleton_def *def, uint32_t slot, const char *name,
                            uint32_t *placeholder)
{
    *placeholder = name ? weft_def_find(def, WEFT_NAME_PLACEHOLDER + slot, name) : 0;
    if (*placeholder != WEFT_NO_INDEX)
        return true;
    *placeholder = def->placeholders.count;
    const char *copy = weft_def_copy_text(def, name, strlen(name));
    return copy && check_limit(*placeholder, 1 << 22, "names of attachments") &&
           weft_def_add_name(def, WEFT_NAME_PLACEHOLDER + slot, copy, *placeholder) &&
           weft_array_push(&def->placeholders, (weft_placeholder){copy, slot});
}

bool weft_build_slot(weft_skeleton_def *def, weft_slot_def slot, weft_property_block setup,
                     const char *attachment)
{
    uint32_t placeholder;
    if (!check_limit(def->slots.count + 1, WEFT_MAX_SLOTS, "slots") ||
        !weft_build_placeholder(def, def->slots.count, attachment, &placeholder))
        return false;
    setup.slot.placeholder = (float)placeholder;
    return weft_def_add_name(def, WEFT_NAME_SLOT, slot.name, def->slots.count) &&
           weft_array_push(&def->slots, slot) && weft_array_push(&def->setup, setup);
}

static bool check_constraint(const weft_skeleton_def *def, const weft_constraint *constraint)
{
    const uint32_t *bones = constraint->bones;
    if (constraint->kind == WEFT_IK && constraint->bone_count > 2)
        return weft_fail(WEFT_ERROR_FORMAT, "an IK constraint moves one bone or two, not %u",
                         constraint->bone_count);
    if (constraint->kind == WEFT_PHYSICS &&
        !(constraint->physics.rate >= 1 && constraint->physics.rate <= 1000))
        return weft_fail(WEFT_ERROR_FORMAT, "the fps of physics must be from 1 to 1000");
    if (constraint->kind == WEFT_IK && constraint->bone_count == 2 &&
        def->bones.items[bones[1]].parent != (int32_t)bones[0])
        return weft_fail(WEFT_ERROR_FORMAT,
                         "the second bone of an IK constraint must be a child of the first");
    return check_limit(def->constraints.count + 1, WEFT_MAX_CONSTRAINTS, "constraints");
}

bool weft_build_constraint(weft_skeleton_def *def, const weft_constraint *constraint,
                           weft_property_block setup)
{
    weft_table_range *kind = &def->kinds[constraint->kind];
    if (!kind->count++)
        kind->first = def->constraints.count;
    return check_constraint(def, constraint) &&
           weft_def_add_name(def, WEFT_NAME_CONSTRAINT + constraint->kind, constraint->name,
                             def->constraints.count) &&
           weft_array_push(&def->constraints, *constraint) && weft_array_push(&def->setup, setup);
}

bool weft_build_skin(weft_skeleton_def *def, const char *name)
{
    weft_skin_def skin = {name, {.first = def->attachments.count}, {.first = def->members.count}};
    return weft_def_charge(def, 1, sizeof skin) &&
           weft_def_add_name(def, WEFT_NAME_SKIN, name, def->skins.count) &&
           weft_array_push(&def->skins, skin);
}

bool weft_build_member(weft_skeleton_def *def, uint32_t block)
{
    weft_array_last(&def->skins)->members.count++;
    return weft_def_charge(def, 1, sizeof block) && weft_array_push(&def->members, block);
}

bool weft_build_vertices(weft_skeleton_def *def, weft_attachment_vertices *vertices, size_t count,
                         bool weighted)
{
    if (!check_limit(count, WEFT_MAX_ATTACHMENT_VERTICES, "vertices in an attachment"))
        return false;
    vertices->count = vertices->offset_count = vertices->influence_count = (uint32_t)count;
    if (weighted)
        vertices->group_ends =
            weft_def_allocate(def, weft_packet_count(vertices), sizeof *vertices->group_ends);
    else
        vertices->points =
            weft_def_allocate(def, count + WEFT_POINT_PADDING, sizeof *vertices->points);
    return vertices->group_ends || vertices->points;
}

static bool check_attachment(const weft_attachment *attachment)
{
    uint32_t count = attachment->vertices.count;
    if (attachment->index_count % 3)
        return weft_fail(WEFT_ERROR_FORMAT, "%u indices do not make whole triangles",
                         attachment->index_count);
    for (uint32_t i = 0; i < attachment->index_count; i++) {
        if (attachment->indices[i] >= count)
            return weft_fail(WEFT_ERROR_FORMAT, "triangle index %u is out of range for %u vertices",
                             attachment->indices[i], count);
    }
    if (attachment->type == WEFT_PATH_ATTACHMENT && count % 3)
        return weft_fail(WEFT_ERROR_FORMAT, "a path's vertices come in threes, but it has %u",
                         count);
    const weft_sequence *sequence = &attachment->sequence;
    if ((sequence->count | sequence->start | sequence->digits | sequence->setup) < 0 ||
        sequence->digits > 32)
        return weft_fail(WEFT_ERROR_FORMAT, "the numbers of a sequence are out of range");
    return check_limit((size_t)sequence->count, 65535, "frames in a sequence") &&
           check_limit(attachment->index_count, 6 * WEFT_MAX_ATTACHMENT_VERTICES,
                       "indices in a mesh") &&
           (attachment->type != WEFT_CLIPPING ||
            check_limit(count, WEFT_MAX_CLIPPING_VERTICES, "vertices in a clipping polygon"));
}

bool weft_build_attachment(weft_skeleton_def *def, uint32_t slot, const char *key,
                           weft_attachment *attachment)
{
    if (!check_attachment(attachment) ||
        !weft_build_placeholder(def, slot, key, &attachment->placeholder))
        return false;
    if (!attachment->name)
        attachment->name = def->placeholders.items[attachment->placeholder].name;
    if (!attachment->path)
        attachment->path = attachment->name;
    attachment->skin = def->skins.count - 1;
    attachment->timeline_source = def->attachments.count;
    weft_array_last(&def->skins)->attachments.count++;
    return weft_def_add_attachment(def, attachment);
}

bool weft_build_event(weft_skeleton_def *def, weft_skeleton_event event)
{
    return weft_def_charge(def, 1, sizeof event) &&
           weft_def_add_name(def, WEFT_NAME_EVENT, event.name, def->events.count) &&
           weft_array_push(&def->events, event);
}

/* Completing a definition: linking meshes, ordering constraints and sizing the buffers of a
 * pose. */

bool weft_find_in_skin(const weft_skeleton_def *def, uint32_t skin, uint32_t slot, const char *key,
                       uint32_t *attachment)
{
    uint32_t placeholder;
    if (!weft_def_require(def, WEFT_NAME_PLACEHOLDER + slot, key, &placeholder))
        return false;
    *attachment = weft_def_find_attachment(def, skin, placeholder);
    return *attachment != WEFT_NO_INDEX ||
           weft_fail(WEFT_ERROR_FORMAT, "the skin \"%.200s\" has no attachment \"%.200s\"",
                     def->skins.items[skin].name, key);
}

static bool link_mesh(weft_skeleton_def *def, weft_attachment *mesh)
{
    uint32_t skin = mesh->link.skin, slot = def->placeholders.items[mesh->placeholder].slot, index;
    if (mesh->link.skin_name && !weft_def_require(def, WEFT_NAME_SKIN, mesh->link.skin_name, &skin))
        return false;
    if (skin >= def->skins.count)
        return weft_fail(WEFT_ERROR_FORMAT, "skin %u is out of range: there are %u", skin,
                         def->skins.count);
    if (!weft_find_in_skin(def, skin, slot, mesh->link.parent, &index))
        return false;
    const weft_attachment *parent = &def->attachments.items[index];
    if (parent->type != WEFT_MESH)
        return weft_fail(WEFT_ERROR_FORMAT, "its parent \"%.200s\" is not a mesh", parent->name);
    mesh->type = WEFT_MESH;
    mesh->timeline_source = mesh->link.inherits_timelines ? index : mesh->timeline_source;
    mesh->vertices = parent->vertices;
    mesh->uvs = parent->uvs;
    mesh->indices = parent->indices;
    mesh->index_count = parent->index_count;
    return true;
}

/* Before 3.5 the order is implied: IK from the shallowest bone down and then from the end of the
 * file, then paths, then transforms. */
static uint32_t order_of(const weft_skeleton_def *def, uint32_t index)
{
    const weft_constraint *c = &def->constraints.items[index];
    if (def->version >= 35)
        return (uint32_t)c->order;
    if (c->kind != WEFT_IK)
        return c->kind == WEFT_PATH ? UINT32_MAX - 1 : UINT32_MAX;
    uint32_t depth = 0;
    for (int32_t bone = (int32_t)c->bones[0]; (bone = def->bones.items[bone].parent) >= 0;)
        depth++;
    return depth << 16 | (UINT16_MAX - index);
}

static bool order_constraints(weft_skeleton_def *def)
{
    weft_sort_pairs pairs = {0}, scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < def->constraints.count; i++)
        ok = weft_array_push(&pairs, (weft_sort_pair){order_of(def, i), i});
    ok = ok && weft_sort(&pairs, &scratch);
    for (uint32_t i = 0; ok && i < pairs.count; i++)
        ok = weft_array_push(&def->by_order, pairs.items[i].value);
    weft_array_free(&pairs);
    weft_array_free(&scratch);
    return ok;
}

bool weft_build_setup_end(weft_skeleton_def *def)
{
    if (!def->bones.count)
        return weft_fail(WEFT_ERROR_FORMAT, "the skeleton has no bones");
    bool ok = true;
    for (uint32_t i = 0; ok && i < def->attachments.count; i++) {
        weft_attachment *attachment = &def->attachments.items[i];
        weft_error_context error_context;
        weft_context_push_key(&error_context, attachment->name);
        ok = attachment->type != WEFT_LINKED_MESH || link_mesh(def, attachment);
        weft_context_pop(&error_context);
    }
    uint16_t *order = ok ? weft_def_allocate(def, def->slots.count, sizeof *order) : NULL;
    for (uint32_t i = 0; order && i < def->slots.count; i++)
        order[i] = (uint16_t)i;
    return order && weft_array_push(&def->draw_orders, order) &&
           weft_array_push(&def->setup, (weft_property_block){0}) && order_constraints(def);
}

static void raise_to(uint32_t *max, uint32_t value)
{
    *max = value > *max ? value : *max;
}

static uint32_t setup_placeholder(const weft_skeleton_def *def, uint32_t slot)
{
    return (uint32_t)def->setup.items[weft_slot_block(def, slot)].slot.placeholder;
}

bool weft_build_end(weft_skeleton_def *def)
{
    struct {
        uint32_t points, offsets;
        bool has_setup;
    } *needs = weft_allocate(def->slots.count, sizeof *needs);
    if (!needs)
        return false;
    for (uint32_t i = 0; i < def->attachments.count; i++) {
        const weft_attachment *attachment = &def->attachments.items[i];
        uint32_t slot = def->placeholders.items[attachment->placeholder].slot;
        raise_to(attachment->type == WEFT_PATH_ATTACHMENT ? &def->max_path_points
                                                          : &needs[slot].points,
                 attachment->vertices.count);
        needs[slot].has_setup |= attachment->placeholder == setup_placeholder(def, slot);
        if (attachment->is_deformed)
            raise_to(&needs[slot].offsets, attachment->vertices.offset_count + WEFT_POINT_PADDING);
    }
    for (uint32_t i = 0; i < def->slots.count; i++) {
        def->slots.items[i].first_offset = def->max_offsets;
        def->max_offsets += needs[i].offsets;
        def->max_points += needs[i].points;
        if (setup_placeholder(def, i) && !needs[i].has_setup)
            weft_warn(
                "the slot \"%.200s\" starts with the attachment \"%.200s\", which no skin has",
                def->slots.items[i].name, def->placeholders.items[setup_placeholder(def, i)].name);
    }
    weft_free(needs);
    for (uint32_t i = 0; i < def->animations.count; i++)
        raise_to(&def->max_channels, def->animations.items[i].channels.count);
    for (uint32_t i = 0; i < def->kinds[WEFT_PATH].count; i++)
        raise_to(&def->max_path_bones,
                 def->constraints.items[def->kinds[WEFT_PATH].first + i].bone_count);
    return true;
}
