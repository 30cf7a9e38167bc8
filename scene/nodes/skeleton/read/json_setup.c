/* Reads a JSON export: its bones, slots, constraints and events. */
#include "json.h"

#include <stdio.h>

static bool read_bone(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_rig *rig = ((weft_json_reader *)context)->rig;
    weft_rig_bone bone = {0};
    weft_local local = {.scale_x = 1, .scale_y = 1};
    uint32_t parent = WEFT_NO_INDEX;
    int inherit = 0;
    if (!WEFT_REQUIRE(item, "name") || !weft_json_name(rig, item, "name", &bone.name) ||
        !weft_json_index(rig, item, "parent", WEFT_NAME_BONE, &parent) ||
        !WEFT_NUMBERS(item, {"length", &bone.length}, {"x", &local.x}, {"y", &local.y},
                      {"rotation", &local.rotation}, {"scaleX", &local.scale_x},
                      {"scaleY", &local.scale_y}, {"shearX", &local.shear_x},
                      {"shearY", &local.shear_y}) ||
        !weft_field_choice(item, rig->version < 42 ? "transform" : "inherit", weft_inherit_names,
                           &inherit) ||
        !weft_field_bool(item, "skin", &bone.needs_skin))
        return false;
    bone.parent = parent == WEFT_NO_INDEX ? -1 : (int32_t)parent;
    local.inherit = (float)inherit;
    return weft_build_bone(rig, bone, local);
}

static bool read_slot(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_rig *rig = ((weft_json_reader *)context)->rig;
    weft_rig_slot slot = {.has_dark = weft_field(item, "dark") != NULL};
    weft_row row = {.slot.light = {1, 1, 1, 1}};
    const char *attachment = NULL;
    int blend = 0;
    if (!WEFT_REQUIRE(item, "name", "bone") || !weft_json_name(rig, item, "name", &slot.name) ||
        !weft_json_index(rig, item, "bone", WEFT_NAME_BONE, &slot.bone) ||
        !weft_json_color(item, "color", row.slot.light, 4) ||
        !weft_json_color(item, "dark", row.slot.dark, 3) ||
        !weft_field_text(item, "attachment", &attachment) ||
        !weft_field_choice(item, "blend", weft_slot_blend_names, &blend))
        return false;
    slot.blend = (weft_blend)blend;
    return weft_build_slot(rig, slot, row, attachment);
}

static bool read_ik(const weft_rig *rig, json_t *item, weft_constraint *c, weft_row *row)
{
    (void)rig;
    return weft_json_ik_cells(item, row->cells) && weft_field_bool(item, "uniform", &c->ik.uniform);
}

static bool read_transform(const weft_rig *rig, json_t *item, weft_constraint *c, weft_row *row)
{
    weft_mixes *offset = &c->transform.offset;
    return WEFT_NUMBERS(item, {"rotation", &offset->rotate}, {"x", &offset->x}, {"y", &offset->y},
                        {"scaleX", &offset->scale_x}, {"scaleY", &offset->scale_y},
                        {"shearY", &offset->shear_y}) &&
           weft_field_bool(item, "local", &c->transform.local) &&
           weft_field_bool(item, "relative", &c->transform.relative) &&
           weft_json_mixes(rig, item, row->cells, 6);
}

static bool read_path(const weft_rig *rig, json_t *item, weft_constraint *c, weft_row *row)
{
    static const char *const positions[] = {"fixed", "percent", NULL};
    static const char *const spacings[] = {"length", "fixed", "percent", "proportional", NULL};
    static const char *const turnings[] = {"tangent", "chain", "chainScale", NULL};
    int percent = 1, spacing = 0, turning = 0;
    bool ok = weft_field_choice(item, "positionMode", positions, &percent) &&
              weft_field_choice(item, "spacingMode", spacings, &spacing) &&
              weft_field_choice(item, "rotateMode", turnings, &turning) &&
              WEFT_NUMBERS(item, {"rotation", &c->path.rotation}, {"position", &row->path.position},
                           {"spacing", &row->path.spacing}) &&
              weft_json_mixes(rig, item, row->cells, 3);
    c->path.percent = percent;
    c->path.spacing = (weft_spacing)spacing;
    c->path.turning = (weft_path_turning)turning;
    return ok;
}

static bool read_physics(const weft_rig *rig, json_t *item, weft_constraint *c, weft_row *row)
{
    (void)rig;
    *row =
        (weft_row){.physics = {.inertia = 1, .strength = 100, .damping = 1, .mass = 1, .mix = 1}};
    for (int i = 0; i < WEFT_PHYSICS_SETTINGS; i++) {
        const char *key = weft_timeline_forms[WEFT_KEYS_INERTIA + i].name;
        char flag[32];
        bool is_global = false;
        (void)snprintf(flag, sizeof flag, "%sGlobal", key);
        if (!weft_field_number(item, key, &row->cells[i]) ||
            !weft_field_bool(item, flag, &is_global))
            return false;
        c->physics.global |= (uint8_t)(is_global << i);
    }
    c->physics.limit = 5000;
    c->physics.rate = 60;
    c->bones[c->bone_count++] = c->target;
    return WEFT_NUMBERS(item, {"x", &c->physics.x}, {"y", &c->physics.y},
                        {"rotate", &c->physics.rotate}, {"scaleX", &c->physics.scale_x},
                        {"shearX", &c->physics.shear_x}, {"limit", &c->physics.limit},
                        {"fps", &c->physics.rate});
}

static const struct {
    const char *key, *target;
    weft_name_scope target_scope;
    bool (*read)(const weft_rig *rig, json_t *item, weft_constraint *c, weft_row *row);
} constraint_forms[] = {
    [WEFT_IK] = {"ik", "target", WEFT_NAME_BONE, read_ik},
    [WEFT_TRANSFORM] = {"transform", "target", WEFT_NAME_BONE, read_transform},
    [WEFT_PATH] = {"path", "target", WEFT_NAME_SLOT, read_path},
    [WEFT_PHYSICS] = {"physics", "bone", WEFT_NAME_BONE, read_physics},
};

static bool read_constrained_bone(json_t *item, const char *name, void *context)
{
    const weft_json_reader *reader = context;
    weft_constraint *c = reader->constraint;
    return weft_value_text(item, &name) &&
           weft_rig_require(reader->rig, WEFT_NAME_BONE, name, &c->bones[c->bone_count++]);
}

static bool read_constraint(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_json_reader *reader = context;
    weft_rig *rig = reader->rig;
    weft_constraint c = {.kind = reader->constraint_kind};
    weft_row row = {0};
    const char *target = constraint_forms[c.kind].target;
    reader->constraint = &c;
    c.bones =
        weft_rig_allocate(rig, json_array_size(weft_field(item, "bones")) + 1, sizeof *c.bones);
    bool ok =
        c.bones && WEFT_REQUIRE(item, "name", target) &&
        weft_json_name(rig, item, "name", &c.name) &&
        weft_field_integer(item, "order", 0, INT32_MAX, &c.order) &&
        weft_field_bool(item, "skin", &c.needs_skin) &&
        weft_json_index(rig, item, target, constraint_forms[c.kind].target_scope, &c.target) &&
        (c.kind == WEFT_PHYSICS ||
         weft_field_each(item, "bones", WEFT_IN_ARRAY, read_constrained_bone, reader)) &&
        constraint_forms[c.kind].read(rig, item, &c, &row) && weft_build_constraint(rig, &c, row);
    reader->constraint = NULL;
    return ok;
}

static bool read_event(json_t *item, const char *name, void *context)
{
    weft_rig *rig = ((weft_json_reader *)context)->rig;
    weft_skeleton_event event = {weft_rig_copy_text(rig, name, strlen(name)), .text = "",
                                 .volume = 1};
    return event.name && WEFT_REQUIRE(item, NULL) && weft_json_event_values(rig, item, &event) &&
           weft_json_name(rig, item, "audio", &event.audio) && weft_build_event(rig, event);
}

bool weft_is_json_rig(const json_t *tree)
{
    return json_is_object(weft_field(tree, "skeleton")) || json_is_array(weft_field(tree, "bones"));
}

bool weft_read_json_rig(weft_builder *builder, json_t *tree)
{
    weft_rig *rig = builder->rig;
    weft_json_reader reader = {builder, .rig = rig};
    const json_t *header = weft_field(tree, "skeleton");
    const char *version = json_string_value(weft_field(header, "spine"));
    bool ok = weft_build_version(rig, version ? version : "of no stated version") &&
              weft_field_number(header, "referenceScale", &rig->reference_scale) &&
              weft_field_each(tree, "bones", WEFT_IN_ARRAY, read_bone, &reader) &&
              weft_field_each(tree, "slots", WEFT_IN_ARRAY, read_slot, &reader);
    for (int kind = 0; ok && kind < WEFT_CONSTRAINT_KINDS; kind++) {
        reader.constraint_kind = (weft_constraint_kind)kind;
        ok = weft_field_each(tree, constraint_forms[kind].key, WEFT_IN_ARRAY, read_constraint,
                             &reader);
    }
    return ok &&
           weft_field_each(tree, "skins", WEFT_IN_ARRAY | WEFT_IN_OBJECT, weft_read_json_skin,
                           &reader) &&
           weft_field_each(tree, "events", WEFT_IN_OBJECT, read_event, &reader) &&
           weft_build_setup_end(rig) &&
           weft_field_each(tree, "animations", WEFT_IN_OBJECT, weft_read_json_animation, &reader);
}
