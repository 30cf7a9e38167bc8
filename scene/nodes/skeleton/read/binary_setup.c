/* Reads a binary export: its header, bones, slots, constraints and events. */
#include "binary.h"

#include <stdio.h>

enum {
    LONGEST_VERSION = 40,
    HASH_SIZE = 8 /* from 4.0 on; before, it is a text */
};

/* Takes the text at the cursor, if it all looks like a version. */
static bool take_version(weft_byte_reader *cursor, char version[LONGEST_VERSION + 1])
{
    size_t length = weft_read_u8(cursor) - 1u;
    const uint8_t *text = length <= LONGEST_VERSION ? weft_read_bytes(cursor, length) : NULL;
    if (!text)
        return false;
    memcpy(version, text, length);
    version[length] = '\0';
    int matched = 0;
    (void)sscanf(version, "%*1[0-9].%*[0-9a-zA-Z. -]%n", &matched);
    return matched > 2 && (size_t)matched == length;
}

static bool find_version(weft_byte_reader *cursor, char version[LONGEST_VERSION + 1])
{
    weft_byte_reader start = *cursor;
    if (weft_read_bytes(cursor, HASH_SIZE) && take_version(cursor, version))
        return true;
    *cursor = start;
    uint8_t size = weft_read_u8(cursor);
    return weft_read_bytes(cursor, size ? size - 1u : 0) && take_version(cursor, version);
}

bool weft_is_binary_rig(const void *bytes, size_t size)
{
    weft_byte_reader cursor = weft_byte_reader_make(bytes, size);
    char version[LONGEST_VERSION + 1];
    /* Text can look like a header too, but has no NUL; an export has one in its first bone. */
    return find_version(&cursor, version) && memchr(bytes, 0, size);
}

static void read_header(weft_binary_reader *r)
{
    weft_skip(r, r->version >= 38 ? 16 : 8);
    r->rig->reference_scale = weft_take_float_if(r, r->version >= 42, r->rig->reference_scale);
    r->has_extras = weft_take_bool(r);
    if (r->has_extras) {
        weft_skip(r, 4);
        (void)weft_take_text(r);
        if (r->version >= 37)
            (void)weft_take_text(r);
    }
    uint32_t count = r->version >= 38 ? weft_take_count(r, 1) : 0;
    if (!WEFT_BUILD(r, r->strings = weft_rig_allocate(r->rig, count, sizeof *r->strings)))
        return;
    for (; r->string_count < count; r->string_count++)
        r->strings[r->string_count] = weft_take_text(r);
}

static void read_bone(weft_binary_reader *r)
{
    uint32_t count = r->rig->bones.count;
    weft_rig_bone bone = {weft_name_or_blank(weft_take_text(r)), .parent = -1};
    if (count)
        bone.parent = (int32_t)weft_take_index(r, count, "parent bone");
    float f[8];
    weft_take_floats(r, f, 8);
    weft_local local = {f[1], f[2], f[0], f[3], f[4], f[5], .shear_y = f[6]};
    bone.length = f[7];
    local.inherit = (float)weft_bounded(r, weft_take_byte(r), WEFT_INHERIT_MODES, "inherit mode");
    bone.needs_skin = r->version >= 38 && weft_take_bool(r);
    weft_skip(r, r->has_extras ? 4 : 0);
    if (r->has_extras && r->version >= 42) {
        (void)weft_take_text(r);
        weft_skip(r, 1);
    }
    (void)WEFT_BUILD(r, weft_build_bone(r->rig, bone, local));
}

static void read_slot(weft_binary_reader *r)
{
    weft_rig_slot slot = {.name = weft_name_or_blank(weft_take_text(r))};
    weft_row row = {0};
    slot.bone = weft_take_index(r, r->rig->bones.count, "bone");
    weft_take_color(r, row.slot.light, 4);
    uint32_t dark = r->version >= 36 ? weft_read_u32_be(&r->cursor) : UINT32_MAX;
    slot.has_dark = dark != UINT32_MAX;
    for (int i = 0; slot.has_dark && i < 3; i++)
        row.slot.dark[i] = (float)(dark >> (16 - 8 * i) & 0xFF) / 255;
    const char *attachment = weft_take_reference(r);
    slot.blend = weft_take_index(r, WEFT_BLEND_SCREEN + 1, "blend mode");
    weft_skip(r, r->has_extras && r->version >= 42);
    (void)WEFT_BUILD(r, weft_build_slot(r->rig, slot, row, attachment));
}

/* The fields that every constraint starts with. */
static weft_constraint open_constraint(weft_binary_reader *r, weft_constraint_kind kind)
{
    weft_rig *rig = r->rig;
    weft_constraint c = {weft_name_or_blank(weft_take_text(r)), .kind = kind};
    c.order = (int)weft_take_varint(r);
    c.needs_skin = r->version >= 38 && (r->version < 42 || kind == WEFT_PATH) && weft_take_bool(r);
    uint32_t count = kind == WEFT_PHYSICS ? 1 : weft_take_count(r, 1);
    if (!WEFT_BUILD(r, c.bones = weft_rig_allocate(rig, count, sizeof *c.bones)))
        return c;
    for (; c.bone_count < count; c.bone_count++)
        c.bones[c.bone_count] = weft_take_index(r, rig->bones.count, "bone");
    c.target = kind == WEFT_PHYSICS ? c.bones[0]
               : kind == WEFT_PATH  ? weft_take_index(r, rig->slots.count, "slot")
                                    : weft_take_index(r, rig->bones.count, "bone");
    return c;
}

static void read_ik(weft_binary_reader *r)
{
    weft_constraint c = open_constraint(r, WEFT_IK);
    weft_row row = {0};
    if (r->version >= 42) {
        uint8_t flags = weft_take_byte(r);
        c.needs_skin = flags & 1;
        row.ik.bend = flags & 2 ? 1 : -1;
        row.ik.compress = flags & 4 ? 1 : 0;
        row.ik.stretch = flags & 8 ? 1 : 0;
        c.ik.uniform = flags & 16;
        row.ik.mix = flags & 32 ? weft_take_float_if(r, flags & 64, 1) : 0;
        row.ik.softness = weft_take_float_if(r, flags & 128, 0);
    } else {
        row.ik.mix = weft_take_float(r);
        row.ik.softness = weft_take_float_if(r, r->version >= 38, 0);
        weft_take_ik_choices(r, row.cells);
        c.ik.uniform = r->version >= 37 && weft_take_bool(r);
    }
    (void)WEFT_BUILD(r, weft_build_constraint(r->rig, &c, row));
}

/* A float for each of `count` bits that is set, from the lowest. */
static void take_flagged(weft_binary_reader *r, unsigned flags, float *out, int count)
{
    for (int i = 0; i < count; i++)
        out[i] = weft_take_float_if(r, flags >> i & 1, 0);
}

static void read_transform(weft_binary_reader *r)
{
    weft_constraint c = open_constraint(r, WEFT_TRANSFORM);
    weft_row row = {0}, offsets = {0};
    if (r->version >= 42) {
        unsigned flags = weft_take_byte(r);
        c.needs_skin = flags & 1;
        c.transform.local = flags & 2;
        c.transform.relative = flags & 4;
        take_flagged(r, flags >> 3, offsets.cells, 5);
        flags = weft_take_byte(r);
        take_flagged(r, flags, offsets.cells + 5, 1);
        take_flagged(r, flags >> 1, row.cells, 6);
    } else {
        c.transform.local = r->version >= 36 && weft_take_bool(r);
        c.transform.relative = r->version >= 36 && weft_take_bool(r);
        weft_take_floats(r, offsets.cells, 6);
        weft_take_mixes(r, row.cells, 6);
    }
    c.transform.offset = offsets.transform;
    (void)WEFT_BUILD(r, weft_build_constraint(r->rig, &c, row));
}

static void read_path(weft_binary_reader *r)
{
    weft_constraint c = open_constraint(r, WEFT_PATH);
    weft_row row = {0};
    bool packed = r->version >= 42;
    unsigned flags = packed ? weft_take_byte(r) : 128;
    c.path.percent = packed ? flags & 1 : weft_take_index(r, 2, "position mode");
    c.path.spacing = packed ? flags >> 1 & 3 : weft_take_index(r, 4, "spacing mode");
    c.path.turning =
        weft_bounded(r, packed ? flags >> 3 & 3 : weft_take_varint(r), 3, "rotate mode");
    c.path.rotation = weft_take_float_if(r, flags & 128, 0);
    row.path.position = weft_take_float(r);
    row.path.spacing = weft_take_float(r);
    weft_take_mixes(r, row.cells, 3);
    (void)WEFT_BUILD(r, weft_build_constraint(r->rig, &c, row));
}

static void read_physics(weft_binary_reader *r)
{
    weft_constraint c = open_constraint(r, WEFT_PHYSICS);
    weft_row row = {0};
    unsigned flags = weft_take_byte(r);
    float amounts[5];
    c.needs_skin = flags & 1;
    take_flagged(r, flags >> 1, amounts, 5);
    c.physics.x = amounts[0];
    c.physics.y = amounts[1];
    c.physics.rotate = amounts[2];
    c.physics.scale_x = amounts[3];
    c.physics.shear_x = amounts[4];
    c.physics.limit = weft_take_float_if(r, flags & 64, 5000);
    c.physics.rate = weft_take_byte(r);
    weft_take_floats(r, row.cells, 3);
    float lightness = weft_take_float_if(r, flags & 128, 1);
    row.physics.mass = lightness > 1e-30f ? 1 / lightness : 1e30f;
    row.physics.wind = weft_take_float(r);
    row.physics.gravity = weft_take_float(r);
    flags = weft_take_byte(r);
    c.physics.global = flags & 127;
    row.physics.mix = weft_take_float_if(r, flags & 128, 1);
    (void)WEFT_BUILD(r, weft_build_constraint(r->rig, &c, row));
}

static void read_event(weft_binary_reader *r)
{
    weft_skeleton_event event = {
        .name = weft_name_or_blank(r->version >= 42 ? weft_take_text(r) : weft_take_reference(r))};
    event.integer = weft_take_zigzag(r);
    event.number = weft_take_float(r);
    event.text = weft_name_or_blank(weft_take_text(r));
    event.audio = r->version >= 37 ? weft_take_text(r) : NULL;
    event.volume = weft_take_float_if(r, event.audio, 1);
    event.balance = weft_take_float_if(r, event.audio, 0);
    (void)WEFT_BUILD(r, weft_build_event(r->rig, event));
}

bool weft_read_binary_rig(weft_builder *builder, const void *bytes, size_t size)
{
    weft_binary_reader r = {builder, builder->rig, .cursor = weft_byte_reader_make(bytes, size)};
    char version[LONGEST_VERSION + 1] = "";
    (void)find_version(&r.cursor, version);
    if (!weft_build_version(r.rig, version))
        return false;
    r.version = r.rig->version;
    read_header(&r);
    weft_take_list(&r, "bones", read_bone);
    weft_take_list(&r, "slots", read_slot);
    weft_take_list(&r, "ik", read_ik);
    weft_take_list(&r, "transform", read_transform);
    weft_take_list(&r, "path", read_path);
    if (r.version >= 42)
        weft_take_list(&r, "physics", read_physics);
    weft_read_binary_skins(&r);
    weft_take_list(&r, "events", read_event);
    (void)WEFT_BUILD(&r, weft_build_setup_end(r.rig));
    weft_take_list(&r, "animations", weft_read_binary_animation);
    size_t left = weft_bytes_left(&r.cursor);
    return weft_reader_is_sound(&r) &&
           (!left || weft_fail(WEFT_ERROR_FORMAT,
                               "%zu bytes follow the last animation; the file is damaged, or does "
                               "not have the layout of Spine %s",
                               left, version));
}
