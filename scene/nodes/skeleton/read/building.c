/* Adds the parts of a setup to a rig, with the checks that both syntaxes share. */
#include "building.h"

#include <stdlib.h>
#include <string.h>

bool weft_build_version(weft_rig *rig, const char *text)
{
    char *end;
    long major = strtol(text, &end, 10), minor = *end == '.' ? strtol(end + 1, NULL, 10) : -1;
    if (!(major == 3 && minor >= 5 && minor <= 8) && !(major == 4 && minor >= 0 && minor <= 2))
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "this is an export of Spine %.40s, and Weft reads 3.5 to 4.2; export it "
                         "again for one of those",
                         text);
    rig->version = (int)(10 * major + minor);
    rig->reference_scale = 100;
    return weft_array_push(&rig->placeholders, (weft_placeholder){.name = ""});
}

static bool check_room(size_t count, int limit, const char *what)
{
    return count <= (size_t)limit ||
           weft_fail(WEFT_ERROR_LIMIT, "there can be at most %d %s", limit, what);
}

bool weft_build_bone(weft_rig *rig, weft_rig_bone bone, weft_local setup)
{
    return check_room(rig->bones.count + 1, WEFT_MAX_BONES, "bones") &&
           weft_rig_add_name(rig, WEFT_NAME_BONE, bone.name, rig->bones.count) &&
           weft_array_push(&rig->bones, bone) &&
           weft_array_push(&rig->setup, (weft_row){.bone = setup});
}

bool weft_build_placeholder(weft_rig *rig, uint32_t slot, const char *name, uint32_t *placeholder)
{
    *placeholder = name ? weft_rig_find(rig, WEFT_NAME_PLACEHOLDER + slot, name) : 0;
    if (*placeholder != WEFT_NO_INDEX)
        return true;
    *placeholder = rig->placeholders.count;
    const char *copy = weft_rig_copy_text(rig, name, strlen(name));
    return copy && check_room(*placeholder, 1 << 22, "names of attachments") &&
           weft_rig_add_name(rig, WEFT_NAME_PLACEHOLDER + slot, copy, *placeholder) &&
           weft_array_push(&rig->placeholders, (weft_placeholder){copy, slot});
}

bool weft_build_slot(weft_rig *rig, weft_rig_slot slot, weft_row setup, const char *attachment)
{
    uint32_t placeholder;
    if (!check_room(rig->slots.count + 1, WEFT_MAX_SLOTS, "slots") ||
        !weft_build_placeholder(rig, rig->slots.count, attachment, &placeholder))
        return false;
    setup.slot.placeholder = (float)placeholder;
    return weft_rig_add_name(rig, WEFT_NAME_SLOT, slot.name, rig->slots.count) &&
           weft_array_push(&rig->slots, slot) && weft_array_push(&rig->setup, setup);
}

static bool check_constraint(const weft_rig *rig, const weft_constraint *constraint)
{
    const uint32_t *bones = constraint->bones;
    if (constraint->kind == WEFT_IK && constraint->bone_count > 2)
        return weft_fail(WEFT_ERROR_FORMAT, "an IK constraint moves one bone or two, not %u",
                         constraint->bone_count);
    if (constraint->kind == WEFT_PHYSICS &&
        !(constraint->physics.rate >= 1 && constraint->physics.rate <= 1000))
        return weft_fail(WEFT_ERROR_FORMAT, "the fps of physics must be from 1 to 1000");
    if (constraint->kind == WEFT_IK && constraint->bone_count == 2 &&
        rig->bones.items[bones[1]].parent != (int32_t)bones[0])
        return weft_fail(WEFT_ERROR_FORMAT,
                         "the second bone of an IK constraint must be a child of the first");
    return check_room(rig->constraints.count + 1, WEFT_MAX_CONSTRAINTS, "constraints");
}

bool weft_build_constraint(weft_rig *rig, const weft_constraint *constraint, weft_row setup)
{
    weft_span_of *kind = &rig->kinds[constraint->kind];
    if (!kind->count++)
        kind->first = rig->constraints.count;
    return check_constraint(rig, constraint) &&
           weft_rig_add_name(rig, WEFT_NAME_CONSTRAINT + constraint->kind, constraint->name,
                             rig->constraints.count) &&
           weft_array_push(&rig->constraints, *constraint) && weft_array_push(&rig->setup, setup);
}

bool weft_build_skin(weft_rig *rig, const char *name)
{
    weft_rig_skin skin = {name, {.first = rig->attachments.count}, {.first = rig->members.count}};
    return weft_rig_charge(rig, 1, sizeof skin) &&
           weft_rig_add_name(rig, WEFT_NAME_SKIN, name, rig->skins.count) &&
           weft_array_push(&rig->skins, skin);
}

bool weft_build_member(weft_rig *rig, uint32_t row)
{
    weft_array_last(&rig->skins)->members.count++;
    return weft_rig_charge(rig, 1, sizeof row) && weft_array_push(&rig->members, row);
}

bool weft_build_outline(weft_rig *rig, weft_rig_outline *outline, size_t count, bool weighted)
{
    if (!check_room(count, WEFT_MAX_OUTLINE, "vertices in an attachment"))
        return false;
    outline->count = outline->offset_count = outline->influence_count = (uint32_t)count;
    if (weighted)
        outline->ends = weft_rig_allocate(rig, weft_quartets_of(outline), sizeof *outline->ends);
    else
        outline->points =
            weft_rig_allocate(rig, count + WEFT_SPARE_POINTS, sizeof *outline->points);
    return outline->ends || outline->points;
}

static bool check_attachment(const weft_attachment *attachment)
{
    uint32_t count = attachment->outline.count;
    if (attachment->index_count % 3)
        return weft_fail(WEFT_ERROR_FORMAT, "%u indices do not make whole triangles",
                         attachment->index_count);
    for (uint32_t i = 0; i < attachment->index_count; i++) {
        if (attachment->indices[i] >= count)
            return weft_fail(WEFT_ERROR_FORMAT, "triangle index %u is out of range for %u vertices",
                             attachment->indices[i], count);
    }
    if (attachment->type == WEFT_PATH_SHAPE && count % 3)
        return weft_fail(WEFT_ERROR_FORMAT, "a path's vertices come in threes, but it has %u",
                         count);
    const weft_sequence *sequence = &attachment->sequence;
    if ((sequence->count | sequence->start | sequence->digits | sequence->setup) < 0 ||
        sequence->digits > 32)
        return weft_fail(WEFT_ERROR_FORMAT, "the numbers of a sequence are out of range");
    return check_room((size_t)sequence->count, 65535, "frames in a sequence") &&
           check_room(attachment->index_count, 6 * WEFT_MAX_OUTLINE, "indices in a mesh") &&
           (attachment->type != WEFT_CLIPPING ||
            check_room(count, WEFT_MAX_CLIP_OUTLINE, "vertices in a clipping polygon"));
}

bool weft_build_attachment(weft_rig *rig, uint32_t slot, const char *key,
                           weft_attachment *attachment)
{
    if (!check_attachment(attachment) ||
        !weft_build_placeholder(rig, slot, key, &attachment->placeholder))
        return false;
    if (!attachment->name)
        attachment->name = rig->placeholders.items[attachment->placeholder].name;
    if (!attachment->path)
        attachment->path = attachment->name;
    attachment->skin = rig->skins.count - 1;
    attachment->leader = rig->attachments.count;
    weft_array_last(&rig->skins)->attachments.count++;
    return weft_rig_add_attachment(rig, attachment);
}

bool weft_build_event(weft_rig *rig, weft_skeleton_event event)
{
    return weft_rig_charge(rig, 1, sizeof event) &&
           weft_rig_add_name(rig, WEFT_NAME_EVENT, event.name, rig->events.count) &&
           weft_array_push(&rig->events, event);
}
