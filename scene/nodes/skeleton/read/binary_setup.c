/* Reads a binary export: its header, bones, slots, constraints and events. */
#include "binary.h"

#include <stdio.h>

enum {
    MAX_VERSION_LENGTH = 40,
    HASH_SIZE = 8 /* from 4.0 on; before that, the hash is a string */
};

/* Reads the string at the cursor, and returns whether all of it looks like a version. */
static bool read_version(weft_byte_reader *cursor, char version[MAX_VERSION_LENGTH + 1])
{
    size_t length = weft_read_u8(cursor) - 1u;
    const uint8_t *text = length <= MAX_VERSION_LENGTH ? weft_read_bytes(cursor, length) : NULL;
    if (!text)
        return false;
    memcpy(version, text, length);
    version[length] = '\0';
    int matched = 0;
    (void)sscanf(version, "%*1[0-9].%*[0-9a-zA-Z. -]%n", &matched);
    return matched > 2 && (size_t)matched == length;
}

static bool find_version(weft_byte_reader *cursor, char version[MAX_VERSION_LENGTH + 1])
{
    weft_byte_reader start = *cursor;
    if (weft_read_bytes(cursor, HASH_SIZE) && read_version(cursor, version))
        return true;
    *cursor = start;
    uint8_t size = weft_read_u8(cursor);
    return weft_read_bytes(cursor, size ? size - 1u : 0) && read_version(cursor, version);
}

bool weft_is_binary_skeleton(const void *bytes, size_t size)
{
    weft_byte_reader cursor = weft_byte_reader_make(bytes, size);
    char version[MAX_VERSION_LENGTH + 1];
    /* Text can look like a header too, but has no NUL; an export has one in its first bone. */
    return find_version(&cursor, version) && memchr(bytes, 0, size);
}

static void read_header(weft_binary_reader *r)
{
    weft_binary_skip(r, r->version >= 38 ? 16 : 8);
    r->def->reference_scale =
        weft_binary_read_float_if(r, r->version >= 42, r->def->reference_scale);
    r->has_nonessential = weft_binary_read_bool(r);
    if (r->has_nonessential) {
        weft_binary_skip(r, r->version >= 35 ? 4 : 0);
        (void)weft_binary_read_text(r);
        if (r->version >= 37)
            (void)weft_binary_read_text(r);
    }
    uint32_t count = r->version >= 38 ? weft_binary_read_count(r, 1) : 0;
    if (!WEFT_BUILD(r, r->strings = weft_def_allocate(r->def, count, sizeof *r->strings)))
        return;
    for (; r->string_count < count; r->string_count++)
        r->strings[r->string_count] = weft_binary_read_text(r);
}

static void read_bone(weft_binary_reader *r)
{
    uint32_t count = r->def->bones.count;
    weft_bone_def bone = {weft_name_or_blank(weft_binary_read_text(r)), .parent = -1};
    if (count)
        bone.parent = (int32_t)weft_binary_read_index(r, count, "parent bone");
    float f[8];
    weft_binary_read_floats(r, f, 8);
    weft_local_transform local = {f[1], f[2], f[0], f[3], f[4], f[5], .shear_y = f[6]};
    bone.length = f[7];
    uint32_t inherit = weft_binary_read_byte(r);
    if (r->version < 35)
        inherit = weft_inherit_of_flags(inherit != 0, weft_binary_read_bool(r));
    local.inherit = (float)weft_binary_check_index(r, inherit, WEFT_INHERIT_MODES, "inherit mode");
    bone.needs_skin = r->version >= 38 && weft_binary_read_bool(r);
    weft_binary_skip(r, r->has_nonessential ? 4 : 0);
    if (r->has_nonessential && r->version >= 42) {
        (void)weft_binary_read_text(r);
        weft_binary_skip(r, 1);
    }
    (void)WEFT_BUILD(r, weft_build_bone(r->def, bone, local));
}

static void read_slot(weft_binary_reader *r)
{
    weft_slot_def slot = {.name = weft_name_or_blank(weft_binary_read_text(r))};
    weft_property_block block = {0};
    slot.bone = weft_binary_read_index(r, r->def->bones.count, "bone");
    weft_binary_read_color(r, block.slot.light, 4);
    uint32_t dark = r->version >= 36 ? weft_read_u32_be(&r->cursor) : UINT32_MAX;
    slot.has_dark = dark != UINT32_MAX;
    for (int i = 0; slot.has_dark && i < 3; i++)
        block.slot.dark[i] = (float)(dark >> (16 - 8 * i) & 0xFF) / 255;
    const char *attachment = weft_binary_read_reference(r);
    slot.blend = weft_binary_read_index(r, WEFT_BLEND_SCREEN + 1, "blend mode");
    weft_binary_skip(r, r->has_nonessential && r->version >= 42);
    (void)WEFT_BUILD(r, weft_build_slot(r->def, slot, block, attachment));
}

/* The fields that every constraint starts with. */
static weft_constraint read_constraint_header(weft_binary_reader *r, weft_constraint_kind kind)
{
    weft_skeleton_def *def = r->def;
    weft_constraint c = {weft_name_or_blank(weft_binary_read_text(r)), .kind = kind};
    c.order = r->version >= 35 ? (int)weft_binary_read_varint(r) : 0;
    c.needs_skin =
        r->version >= 38 && (r->version < 42 || kind == WEFT_PATH) && weft_binary_read_bool(r);
    uint32_t count = kind == WEFT_PHYSICS ? 1 : weft_binary_read_count(r, 1);
    if (!WEFT_BUILD(r, c.bones = weft_def_allocate(def, count, sizeof *c.bones)))
        return c;
    for (; c.bone_count < count; c.bone_count++)
        c.bones[c.bone_count] = weft_binary_read_index(r, def->bones.count, "bone");
    c.target = kind == WEFT_PHYSICS ? c.bones[0]
               : kind == WEFT_PATH  ? weft_binary_read_index(r, def->slots.count, "slot")
                                    : weft_binary_read_index(r, def->bones.count, "bone");
    return c;
}

static void read_ik(weft_binary_reader *r)
{
    weft_constraint c = read_constraint_header(r, WEFT_IK);
    weft_property_block block = {0};
    if (r->version >= 42) {
        uint8_t flags = weft_binary_read_byte(r);
        c.needs_skin = flags & 1;
        block.ik.bend = flags & 2 ? 1 : -1;
        block.ik.compress = flags & 4 ? 1 : 0;
        block.ik.stretch = flags & 8 ? 1 : 0;
        c.ik.uniform = flags & 16;
        block.ik.mix = flags & 32 ? weft_binary_read_float_if(r, flags & 64, 1) : 0;
        block.ik.softness = weft_binary_read_float_if(r, flags & 128, 0);
    } else {
        block.ik.mix = weft_binary_read_float(r);
        block.ik.softness = weft_binary_read_float_if(r, r->version >= 38, 0);
        weft_binary_read_ik_flags(r, block.properties);
        c.ik.uniform = r->version >= 37 && weft_binary_read_bool(r);
    }
    (void)WEFT_BUILD(r, weft_build_constraint(r->def, &c, block));
}

/* Reads a float for each of the lowest `count` bits that is set. The other values are 0. */
static void read_flagged(weft_binary_reader *r, unsigned flags, float *out, int count)
{
    for (int i = 0; i < count; i++)
        out[i] = weft_binary_read_float_if(r, flags >> i & 1, 0);
}

static void read_transform(weft_binary_reader *r)
{
    weft_constraint c = read_constraint_header(r, WEFT_TRANSFORM);
    weft_property_block block = {0}, offsets = {0};
    if (r->version >= 42) {
        unsigned flags = weft_binary_read_byte(r);
        c.needs_skin = flags & 1;
        c.transform.local = flags & 2;
        c.transform.relative = flags & 4;
        read_flagged(r, flags >> 3, offsets.properties, 5);
        flags = weft_binary_read_byte(r);
        read_flagged(r, flags, offsets.properties + 5, 1);
        read_flagged(r, flags >> 1, block.properties, 6);
    } else {
        c.transform.local = r->version >= 36 && weft_binary_read_bool(r);
        c.transform.relative = r->version >= 36 && weft_binary_read_bool(r);
        weft_binary_read_floats(r, offsets.properties, 6);
        weft_binary_read_mixes(r, block.properties, 6);
    }
    c.transform.offset = offsets.transform;
    (void)WEFT_BUILD(r, weft_build_constraint(r->def, &c, block));
}

static void read_path(weft_binary_reader *r)
{
    weft_constraint c = read_constraint_header(r, WEFT_PATH);
    weft_property_block block = {0};
    bool packed = r->version >= 42;
    unsigned flags = packed ? weft_binary_read_byte(r) : 128;
    c.path.percent = packed ? flags & 1 : weft_binary_read_index(r, 2, "position mode");
    c.path.spacing = packed ? flags >> 1 & 3 : weft_binary_read_index(r, 4, "spacing mode");
    c.path.rotate_mode = weft_binary_check_index(
        r, packed ? flags >> 3 & 3 : weft_binary_read_varint(r), 3, "rotate mode");
    c.path.rotation = weft_binary_read_float_if(r, flags & 128, 0);
    block.path.position = weft_binary_read_float(r);
    block.path.spacing = weft_binary_read_float(r);
    weft_binary_read_mixes(r, block.properties, 3);
    (void)WEFT_BUILD(r, weft_build_constraint(r->def, &c, block));
}

static void read_physics(weft_binary_reader *r)
{
    weft_constraint c = read_constraint_header(r, WEFT_PHYSICS);
    weft_property_block block = {0};
    unsigned flags = weft_binary_read_byte(r);
    float amounts[5];
    c.needs_skin = flags & 1;
    read_flagged(r, flags >> 1, amounts, 5);
    c.physics.x = amounts[0];
    c.physics.y = amounts[1];
    c.physics.rotate = amounts[2];
    c.physics.scale_x = amounts[3];
    c.physics.shear_x = amounts[4];
    c.physics.limit = weft_binary_read_float_if(r, flags & 64, 5000);
    c.physics.rate = weft_binary_read_byte(r);
    weft_binary_read_floats(r, block.properties, 3);
    float inverse_mass = weft_binary_read_float_if(r, flags & 128, 1);
    block.physics.mass = inverse_mass > 1e-30f ? 1 / inverse_mass : 1e30f;
    block.physics.wind = weft_binary_read_float(r);
    block.physics.gravity = weft_binary_read_float(r);
    flags = weft_binary_read_byte(r);
    c.physics.global = flags & 127;
    block.physics.mix = weft_binary_read_float_if(r, flags & 128, 1);
    (void)WEFT_BUILD(r, weft_build_constraint(r->def, &c, block));
}

static void read_event(weft_binary_reader *r)
{
    weft_skeleton_event event = {.name = weft_name_or_blank(r->version >= 42
                                                                ? weft_binary_read_text(r)
                                                                : weft_binary_read_reference(r))};
    event.integer = weft_binary_read_zigzag(r);
    event.number = weft_binary_read_float(r);
    event.text = weft_name_or_blank(weft_binary_read_text(r));
    event.audio = r->version >= 37 ? weft_binary_read_text(r) : NULL;
    event.volume = weft_binary_read_float_if(r, event.audio, 1);
    event.balance = weft_binary_read_float_if(r, event.audio, 0);
    (void)WEFT_BUILD(r, weft_build_event(r->def, event));
}

bool weft_read_binary_skeleton(weft_def_builder *builder, const void *bytes, size_t size)
{
    weft_binary_reader r = {builder, builder->def, .cursor = weft_byte_reader_make(bytes, size)};
    char version[MAX_VERSION_LENGTH + 1] = "";
    (void)find_version(&r.cursor, version);
    if (!weft_build_version(r.def, version))
        return false;
    r.version = r.def->version;
    read_header(&r);
    weft_binary_read_list(&r, "bones", read_bone);
    weft_binary_read_list(&r, "slots", read_slot);
    weft_binary_read_list(&r, "ik", read_ik);
    weft_binary_read_list(&r, "transform", read_transform);
    weft_binary_read_list(&r, "path", read_path);
    if (r.version >= 42)
        weft_binary_read_list(&r, "physics", read_physics);
    weft_read_binary_skins(&r);
    weft_binary_read_list(&r, "events", read_event);
    (void)WEFT_BUILD(&r, weft_build_setup_end(r.def));
    weft_binary_read_list(&r, "animations", weft_read_binary_animation);
    size_t left = weft_bytes_left(&r.cursor);
    return weft_binary_ok(&r) &&
           (!left || weft_fail(WEFT_ERROR_FORMAT,
                               "%zu bytes follow the last animation; the file is damaged, or does "
                               "not have the layout of Spine %s",
                               left, version));
}
