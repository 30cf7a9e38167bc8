/* Reads a JSON export: its bones, slots, constraints and events. */
#include "json.h"

#include <stdio.h>

static bool read_bone(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_skeleton_def *def = ((weft_json_reader *)context)->def;
    weft_bone_def bone = {0};
    weft_local_transform local = {.scale_x = 1, .scale_y = 1};
    uint32_t parent = WEFT_NO_INDEX;
    int inherit = 0;
    bool rotates = true, scales = true;
    if (!WEFT_REQUIRE(item, "name") || !weft_json_name(def, item, "name", &bone.name) ||
        !weft_json_index(def, item, "parent", WEFT_NAME_BONE, &parent) ||
        !WEFT_NUMBERS(item, {"length", &bone.length}, {"x", &local.x}, {"y", &local.y},
                      {"rotation", &local.rotation}, {"scaleX", &local.scale_x},
                      {"scaleY", &local.scale_y}, {"shearX", &local.shear_x},
                      {"shearY", &local.shear_y}) ||
        !weft_field_choice(item, def->version < 42 ? "transform" : "inherit", weft_inherit_names,
                           &inherit) ||
        !weft_field_bool(item, "inheritRotation", &rotates) ||
        !weft_field_bool(item, "inheritScale", &scales) ||
        !weft_field_bool(item, "skin", &bone.needs_skin))
        return false;
    bone.parent = parent == WEFT_NO_INDEX ? -1 : (int32_t)parent;
    local.inherit =
        (float)(def->version < 35 ? (int)weft_inherit_of_flags(rotates, scales) : inherit);
    return weft_build_bone(def, bone, local);
}

static bool read_slot(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_skeleton_def *def = ((weft_json_reader *)context)->def;
    weft_slot_def slot = {.has_dark = weft_field(item, "dark") != NULL};
    weft_property_block block = {.slot.light = {1, 1, 1, 1}};
    const char *attachment = NULL;
    int blend = 0;
    if (!WEFT_REQUIRE(item, "name", "bone") || !weft_json_name(def, item, "name", &slot.name) ||
        !weft_json_index(def, item, "bone", WEFT_NAME_BONE, &slot.bone) ||
        !weft_json_color(item, "color", block.slot.light, 4) ||
        !weft_json_color(item, "dark", block.slot.dark, 3) ||
        !weft_field_text(item, "attachment", &attachment) ||
        !weft_field_choice(item, "blend", weft_slot_blend_names, &blend))
        return false;
    slot.blend = (weft_blend)blend;
    return weft_build_slot(def, slot, block, attachment);
}

static bool read_ik(const weft_skeleton_def *def, json_t *item, weft_constraint *c,
                    weft_property_block *block)
{
    (void)def;
    return weft_json_ik_properties(item, block->properties) &&
           weft_field_bool(item, "uniform", &c->ik.uniform);
}

static bool read_transform(const weft_skeleton_def *def, json_t *item, weft_constraint *c,
                           weft_property_block *block)
{
    weft_mixes *offset = &c->transform.offset;
    return WEFT_NUMBERS(item, {"rotation", &offset->rotate}, {"x", &offset->x}, {"y", &offset->y},
                        {"scaleX", &offset->scale_x}, {"scaleY", &offset->scale_y},
                        {"shearY", &offset->shear_y}) &&
           weft_field_bool(item, "local", &c->transform.local) &&
           weft_field_bool(item, "relative", &c->transform.relative) &&
           weft_json_mixes(def, item, block->properties, 6);
}

static bool read_path(const weft_skeleton_def *def, json_t *item, weft_constraint *c,
                      weft_property_block *block)
{
    static const char *const positions[] = {"fixed", "percent", NULL};
    static const char *const spacings[] = {"length", "fixed", "percent", "proportional", NULL};
    static const char *const rotate_modes[] = {"tangent", "chain", "chainScale", NULL};
    int percent = 1, spacing = 0, rotate_mode = 0;
    bool ok =
        weft_field_choice(item, "positionMode", positions, &percent) &&
        weft_field_choice(item, "spacingMode", spacings, &spacing) &&
        weft_field_choice(item, "rotateMode", rotate_modes, &rotate_mode) &&
        WEFT_NUMBERS(item, {"rotation", &c->path.rotation}, {"position", &block->path.position},
                     {"spacing", &block->path.spacing}) &&
        weft_json_mixes(def, item, block->properties, 3);
    c->path.percent = percent;
    c->path.spacing = (weft_spacing)spacing;
    c->path.rotate_mode = (weft_rotate_mode)rotate_mode;
    return ok;
}

static bool read_physics(const weft_skeleton_def *def, json_t *item, weft_constraint *c,
                         weft_property_block *block)
{
    (void)def;
    *block = (weft_property_block){
        .physics = {.inertia = 1, .strength = 100, .damping = 1, .mass = 1, .mix = 1}};
    for (int i = 0; i < WEFT_PHYSICS_SETTINGS; i++) {
        const char *key = weft_timeline_formats[WEFT_TIMELINE_INERTIA + i].name;
        char flag[32];
        bool is_global = false;
        (void)snprintf(flag, sizeof flag, "%sGlobal", key);
        if (!weft_field_number(item, key, &block->properties[i]) ||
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
    bool (*read)(const weft_skeleton_def *def, json_t *item, weft_constraint *c,
                 weft_property_block *block);
} constraint_formats[] = {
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
           weft_def_require(reader->def, WEFT_NAME_BONE, name, &c->bones[c->bone_count++]);
}

static bool read_constraint(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_json_reader *reader = context;
    weft_skeleton_def *def = reader->def;
    weft_constraint c = {.kind = reader->constraint_kind};
    weft_property_block block = {0};
    const char *target = constraint_formats[c.kind].target;
    reader->constraint = &c;
    c.bones =
        weft_def_allocate(def, json_array_size(weft_field(item, "bones")) + 1, sizeof *c.bones);
    bool ok =
        c.bones && WEFT_REQUIRE(item, "name", target) &&
        weft_json_name(def, item, "name", &c.name) &&
        weft_field_integer(item, "order", 0, INT32_MAX, &c.order) &&
        weft_field_bool(item, "skin", &c.needs_skin) &&
        weft_json_index(def, item, target, constraint_formats[c.kind].target_scope, &c.target) &&
        (c.kind == WEFT_PHYSICS ||
         weft_field_each(item, "bones", WEFT_IN_ARRAY, read_constrained_bone, reader)) &&
        constraint_formats[c.kind].read(def, item, &c, &block) &&
        weft_build_constraint(def, &c, block);
    reader->constraint = NULL;
    return ok;
}

static bool read_event(json_t *item, const char *name, void *context)
{
    weft_skeleton_def *def = ((weft_json_reader *)context)->def;
    weft_skeleton_event event = {weft_def_copy_text(def, name, strlen(name)), .text = "",
                                 .volume = 1};
    return event.name && WEFT_REQUIRE(item, NULL) && weft_json_event_values(def, item, &event) &&
           weft_json_name(def, item, "audio", &event.audio) && weft_build_event(def, event);
}

bool weft_is_json_skeleton(const json_t *tree)
{
    return json_is_object(weft_field(tree, "skeleton")) || json_is_array(weft_field(tree, "bones"));
}

bool weft_read_json_skeleton(weft_def_builder *builder, json_t *tree)
{
    weft_skeleton_def *def = builder->def;
    weft_json_reader reader = {builder, .def = def};
    const json_t *header = weft_field(tree, "skeleton");
    const char *version = json_string_value(weft_field(header, "spine"));
    bool ok = weft_build_version(def, version ? version : "of no stated version") &&
              weft_field_number(header, "referenceScale", &def->reference_scale) &&
              weft_field_each(tree, "bones", WEFT_IN_ARRAY, read_bone, &reader) &&
              weft_field_each(tree, "slots", WEFT_IN_ARRAY, read_slot, &reader);
    for (int kind = 0; ok && kind < WEFT_CONSTRAINT_KINDS; kind++) {
        reader.constraint_kind = (weft_constraint_kind)kind;
        ok = weft_field_each(tree, constraint_formats[kind].key, WEFT_IN_ARRAY, read_constraint,
                             &reader);
    }
    return ok &&
           weft_field_each(tree, "skins", WEFT_IN_ARRAY | WEFT_IN_OBJECT, weft_read_json_skin,
                           &reader) &&
           weft_field_each(tree, "events", WEFT_IN_OBJECT, read_event, &reader) &&
           weft_build_setup_end(def) &&
           weft_field_each(tree, "animations", WEFT_IN_OBJECT, weft_read_json_animation, &reader);
}
