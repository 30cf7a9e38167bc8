/* Reads the animations of a binary export. */
#include "binary.h"

/* A timeline that is being read. */
typedef struct timeline_reader {
    weft_timeline_kind kind;
    uint32_t block;
    uint32_t slot, attachment;
    weft_attachment_key *deforms; /* set for a deform timeline; `kind` is then unused */
} timeline_reader;

static void read_handles(weft_binary_reader *r, weft_key *key, size_t values)
{
    if (key->curve == WEFT_KEY_BEZIER)
        weft_binary_read_floats(r, (float *)key->handles, r->version < 40 ? 4 : 4 * values);
}

static void read_curve(weft_binary_reader *r, weft_key *key, size_t values)
{
    key->curve =
        weft_binary_check_index(r, weft_binary_read_byte(r), WEFT_KEY_BEZIER + 1, "curve type");
    read_handles(r, key, values);
}

static void read_deform(weft_binary_reader *r, const timeline_reader *d)
{
    weft_attachment_key *key = &d->deforms[r->builder->keys.count - 1];
    uint32_t count = weft_binary_read_count(r, sizeof(float)),
             first = count ? weft_binary_read_varint(r) : 0;
    if (!WEFT_BUILD(r, weft_array_reserve(&r->builder->offsets, count)))
        return;
    weft_binary_read_floats(r, r->builder->offsets.items, r->builder->offsets.count = count);
    (void)WEFT_BUILD(r, weft_build_deform_key(r->builder, d->attachment, key, first));
}

static void read_order(weft_binary_reader *r, weft_key *key)
{
    for (uint32_t count = weft_binary_read_count(r, 2); count > 0; count--) {
        weft_slot_shift shift = {.slot = weft_binary_read_index(r, r->def->slots.count, "slot")};
        shift.offset = (int32_t)weft_binary_read_varint(r);
        (void)WEFT_BUILD(r, weft_array_push(&r->builder->shifts, shift));
    }
    (void)WEFT_BUILD(r, weft_build_draw_order(r->builder, key));
}

static void read_values(weft_binary_reader *r, const timeline_reader *d, weft_key *key)
{
    size_t count = weft_timeline_formats[d->kind].count;
    uint32_t placeholder = 0;
    if (d->kind == WEFT_TIMELINE_INHERIT) {
        key->values[0] = (float)weft_binary_check_index(r, weft_binary_read_byte(r),
                                                        WEFT_INHERIT_MODES, "inherit mode");
    } else if (d->kind == WEFT_TIMELINE_ATTACHMENT) {
        const char *name = weft_binary_read_reference(r);
        (void)WEFT_BUILD(r, weft_build_placeholder(r->def, d->slot, name, &placeholder));
        key->values[0] = (float)placeholder;
    } else if (d->kind == WEFT_TIMELINE_RGBA2 && r->version < 40) {
        weft_binary_read_color(r, key->values, 4);
        weft_binary_skip(r, 1);
        weft_binary_read_color(r, key->values + 4, 3);
    } else if (d->kind >= WEFT_TIMELINE_RGBA && d->kind <= WEFT_TIMELINE_ALPHA) {
        weft_binary_read_color(r, key->values, count);
    } else if (d->kind == WEFT_TIMELINE_PATH_MIX || d->kind == WEFT_TIMELINE_TRANSFORM) {
        weft_binary_read_mixes(r, key->values, count);
    } else if (d->kind == WEFT_TIMELINE_IK) {
        weft_binary_read_floats(r, key->values, r->version >= 38 ? 2 : 1);
    } else if (d->kind == WEFT_TIMELINE_DRAW_ORDER) {
        read_order(r, key);
    } else {
        weft_binary_read_floats(r, key->values, count);
    }
}

static void read_packed_ik_key(weft_binary_reader *r, weft_key *key, bool is_first)
{
    unsigned flags = weft_binary_read_byte(r);
    key->time = weft_binary_read_float(r);
    key->values[WEFT_PROPERTY(ik.mix)] = flags & 1 ? weft_binary_read_float_if(r, flags & 2, 1) : 0;
    key->values[WEFT_PROPERTY(ik.softness)] = weft_binary_read_float_if(r, flags & 4, 0);
    key->values[WEFT_PROPERTY(ik.bend)] = flags & 8 ? 1 : -1;
    key->values[WEFT_PROPERTY(ik.compress)] = (float)((flags & 16) != 0);
    key->values[WEFT_PROPERTY(ik.stretch)] = (float)((flags & 32) != 0);
    if (is_first)
        return;
    key[-1].curve = flags & 64 ? WEFT_KEY_STEPPED : flags & 128 ? WEFT_KEY_BEZIER : WEFT_KEY_LINEAR;
    read_handles(r, key - 1, 2);
}

/* Before 4.0, a key ends with the curve to the next key. From 4.0 on, it holds the curve from the
 * previous key, and only a deform's offsets and an IK key's flags come after that. */
static void read_keys(weft_binary_reader *r, const timeline_reader *d, uint32_t count)
{
    size_t curved = d->deforms ? 1 : weft_timeline_formats[d->kind].curved;
    bool is_old = r->version < 40;
    if (curved && !is_old)
        (void)weft_binary_read_varint(r);
    weft_key *key = NULL;
    for (uint32_t i = 0; i < count && WEFT_BUILD(r, key = weft_build_key(r->builder)); i++) {
        if (d->kind == WEFT_TIMELINE_IK && r->version >= 42) {
            read_packed_ik_key(r, key, i == 0);
            continue;
        }
        key->time = weft_binary_read_float(r);
        if (!d->deforms)
            read_values(r, d, key);
        if (curved && !is_old && i > 0)
            read_curve(r, key - 1, curved);
        if (d->deforms)
            read_deform(r, d);
        if (d->kind == WEFT_TIMELINE_IK)
            weft_binary_read_ik_flags(r, key->values);
        if (curved && is_old && i + 1 < count)
            read_curve(r, key, curved);
    }
}

static void read_timeline(weft_binary_reader *r, timeline_reader d)
{
    read_keys(r, &d, weft_binary_read_count(r, sizeof(float)));
    (void)WEFT_BUILD(r, weft_build_timeline(r->builder, d.kind, d.block));
}

/* Reads a list of timelines, each of which starts with a byte that indexes `kinds`. */
static void read_timelines(weft_binary_reader *r, timeline_reader d, const uint8_t *kinds,
                           uint32_t kind_count)
{
    for (uint32_t count = weft_binary_read_count(r, 2); count > 0 && !r->failed; count--) {
        d.kind = kinds[weft_binary_check_index(r, weft_binary_read_byte(r), kind_count,
                                               "timeline type")];
        read_timeline(r, d);
    }
}

static void read_slot(weft_binary_reader *r)
{
    static const uint8_t old[] = {WEFT_TIMELINE_ATTACHMENT, WEFT_TIMELINE_RGBA,
                                  WEFT_TIMELINE_RGBA2};
    static const uint8_t kinds[] = {WEFT_TIMELINE_ATTACHMENT, WEFT_TIMELINE_RGBA,
                                    WEFT_TIMELINE_RGB,        WEFT_TIMELINE_RGBA2,
                                    WEFT_TIMELINE_RGB2,       WEFT_TIMELINE_ALPHA};
    uint32_t slot = weft_binary_read_index(r, r->def->slots.count, "slot");
    read_timelines(r, (timeline_reader){.block = weft_slot_block(r->def, slot), .slot = slot},
                   r->version < 40 ? old : kinds, r->version < 40 ? sizeof old : sizeof kinds);
}

static void read_bone(weft_binary_reader *r)
{
    static const uint8_t old[] = {WEFT_TIMELINE_ROTATE, WEFT_TIMELINE_TRANSLATE,
                                  WEFT_TIMELINE_SCALE, WEFT_TIMELINE_SHEAR};
    static const uint8_t kinds[] = {
        WEFT_TIMELINE_ROTATE,      WEFT_TIMELINE_TRANSLATE, WEFT_TIMELINE_TRANSLATE_X,
        WEFT_TIMELINE_TRANSLATE_Y, WEFT_TIMELINE_SCALE,     WEFT_TIMELINE_SCALE_X,
        WEFT_TIMELINE_SCALE_Y,     WEFT_TIMELINE_SHEAR,     WEFT_TIMELINE_SHEAR_X,
        WEFT_TIMELINE_SHEAR_Y,     WEFT_TIMELINE_INHERIT};
    read_timelines(
        r, (timeline_reader){.block = weft_binary_read_index(r, r->def->bones.count, "bone")},
        r->version < 40 ? old : kinds, r->version < 40 ? sizeof old : sizeof kinds);
}

static void read_ik(weft_binary_reader *r)
{
    read_timeline(
        r, (timeline_reader){WEFT_TIMELINE_IK, .block = weft_binary_read_constraint(r, WEFT_IK)});
}

static void read_transform(weft_binary_reader *r)
{
    read_timeline(r, (timeline_reader){WEFT_TIMELINE_TRANSFORM,
                                       .block = weft_binary_read_constraint(r, WEFT_TRANSFORM)});
}

static void read_path(weft_binary_reader *r)
{
    static const uint8_t kinds[] = {WEFT_TIMELINE_POSITION, WEFT_TIMELINE_SPACING,
                                    WEFT_TIMELINE_PATH_MIX};
    read_timelines(r, (timeline_reader){.block = weft_binary_read_constraint(r, WEFT_PATH)}, kinds,
                   sizeof kinds);
}

static void read_physics(weft_binary_reader *r)
{
    /* No export uses code 3. */
    static const uint8_t kinds[] = {
        WEFT_TIMELINE_INERTIA, WEFT_TIMELINE_STRENGTH,    WEFT_TIMELINE_DAMPING,
        WEFT_TIMELINE_MASS,    WEFT_TIMELINE_MASS,        WEFT_TIMELINE_WIND,
        WEFT_TIMELINE_GRAVITY, WEFT_TIMELINE_PHYSICS_MIX, WEFT_TIMELINE_RESET};
    weft_table_range all = r->def->kinds[WEFT_PHYSICS];
    uint32_t number = weft_binary_read_index(r, all.count + 1, "constraint");
    uint32_t block = number ? weft_constraint_block(r->def, all.first + number - 1) : WEFT_NO_INDEX;
    read_timelines(r, (timeline_reader){.block = block}, kinds, sizeof kinds);
}

static void read_sequence_keys(weft_binary_reader *r, weft_attachment_key *keys, uint32_t count)
{
    weft_key *key = NULL;
    for (uint32_t i = 0; i < count && WEFT_BUILD(r, key = weft_build_key(r->builder)); i++) {
        key->time = weft_binary_read_float(r);
        uint32_t both = weft_read_u32_be(&r->cursor);
        keys[i].mode = weft_binary_check_index(r, both & 15, WEFT_SEQUENCE_MODES, "sequence mode");
        keys[i].index = both >> 4;
        keys[i].delay = weft_binary_read_float(r);
    }
}

static void read_attachment_timeline(weft_binary_reader *r, uint32_t skin, uint32_t slot)
{
    const char *name = weft_name_or_blank(weft_binary_read_reference(r));
    bool deforms = r->version < 41 ||
                   !weft_binary_check_index(r, weft_binary_read_byte(r), 2, "timeline type");
    uint32_t count = weft_binary_read_count(r, sizeof(float)), attachment = 0;
    weft_attachment_key *keys = NULL;
    if (!WEFT_BUILD(r, weft_find_in_skin(r->def, skin, slot, name, &attachment) &&
                           (keys = weft_def_allocate(r->def, count, sizeof *keys))))
        return;
    if (deforms)
        read_keys(r, &(timeline_reader){.attachment = attachment, .deforms = keys}, count);
    else
        read_sequence_keys(r, keys, count);
    (void)WEFT_BUILD(r, weft_build_attachment_timeline(r->builder, attachment, keys, deforms));
}

static void read_skin(weft_binary_reader *r)
{
    uint32_t skin = weft_binary_read_index(r, r->def->skins.count, "skin");
    for (uint32_t slots = weft_binary_read_count(r, 2); slots > 0 && !r->failed; slots--) {
        uint32_t slot = weft_binary_read_index(r, r->def->slots.count, "slot");
        for (uint32_t count = weft_binary_read_count(r, 2); count > 0 && !r->failed; count--)
            read_attachment_timeline(r, skin, slot);
    }
}

static void read_event_key(weft_binary_reader *r)
{
    float time = weft_binary_read_float(r);
    uint32_t index = weft_binary_read_index(r, r->def->events.count, "event");
    if (!weft_binary_ok(r))
        return;
    weft_skeleton_event event = r->def->events.items[index];
    event.time = time;
    event.integer = weft_binary_read_zigzag(r);
    event.number = weft_binary_read_float(r);
    const char *text =
        r->version >= 42 || weft_binary_read_bool(r) ? weft_binary_read_text(r) : NULL;
    event.text = text ? text : event.text;
    event.volume = weft_binary_read_float_if(r, event.audio, event.volume);
    event.balance = weft_binary_read_float_if(r, event.audio, event.balance);
    (void)WEFT_BUILD(r, weft_build_event_key(r->def, (weft_event_key){.event = event}));
}

void weft_read_binary_animation(weft_binary_reader *r)
{
    const char *name = weft_name_or_blank(weft_binary_read_text(r));
    (void)WEFT_BUILD(r, weft_build_animation(r->def, name));
    if (r->version >= 40)
        (void)weft_binary_read_varint(r);
    weft_binary_read_list(r, "slots", read_slot);
    weft_binary_read_list(r, "bones", read_bone);
    weft_binary_read_list(r, "ik", read_ik);
    weft_binary_read_list(r, "transform", read_transform);
    weft_binary_read_list(r, "path", read_path);
    if (r->version >= 42)
        weft_binary_read_list(r, "physics", read_physics);
    weft_binary_read_list(r, "attachments", read_skin);
    read_timeline(
        r, (timeline_reader){WEFT_TIMELINE_DRAW_ORDER, .block = weft_draw_order_block(r->def)});
    weft_binary_read_list(r, "events", read_event_key);
}
