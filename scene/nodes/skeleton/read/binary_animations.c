/* Reads the animations of a binary export. */
#include "binary.h"

/* A timeline that is being read. */
typedef struct draft {
    weft_timeline_kind kind;
    uint32_t row;
    uint32_t slot, attachment;
    weft_shape_key *deforms; /* if it is one of deform, whose kind is then unused */
} draft;

static void take_handles(weft_binary_reader *r, weft_key *key, size_t values)
{
    if (key->curve == WEFT_KEY_BEZIER)
        weft_take_floats(r, (float *)key->handles, r->version < 40 ? 4 : 4 * values);
}

static void take_curve(weft_binary_reader *r, weft_key *key, size_t values)
{
    key->curve = weft_bounded(r, weft_take_byte(r), WEFT_KEY_BEZIER + 1, "curve type");
    take_handles(r, key, values);
}

static void take_deform(weft_binary_reader *r, const draft *d)
{
    weft_shape_key *key = &d->deforms[r->builder->keys.count - 1];
    uint32_t count = weft_take_count(r, sizeof(float)), first = count ? weft_take_varint(r) : 0;
    if (!WEFT_BUILD(r, weft_array_reserve(&r->builder->offsets, count)))
        return;
    weft_take_floats(r, r->builder->offsets.items, r->builder->offsets.count = count);
    (void)WEFT_BUILD(r, weft_build_deform_key(r->builder, d->attachment, key, first));
}

static void take_order(weft_binary_reader *r, weft_key *key)
{
    for (uint32_t count = weft_take_count(r, 2); count > 0; count--) {
        weft_slot_shift shift = {.slot = weft_take_index(r, r->rig->slots.count, "slot")};
        shift.offset = (int32_t)weft_take_varint(r);
        (void)WEFT_BUILD(r, weft_array_push(&r->builder->shifts, shift));
    }
    (void)WEFT_BUILD(r, weft_build_order(r->builder, key));
}

static void take_values(weft_binary_reader *r, const draft *d, weft_key *key)
{
    size_t count = weft_timeline_forms[d->kind].count;
    uint32_t choice = 0;
    if (d->kind == WEFT_KEYS_INHERIT) {
        key->values[0] =
            (float)weft_bounded(r, weft_take_byte(r), WEFT_INHERIT_MODES, "inherit mode");
    } else if (d->kind == WEFT_KEYS_ATTACHMENT) {
        const char *name = weft_take_reference(r);
        (void)WEFT_BUILD(r, weft_build_placeholder(r->rig, d->slot, name, &choice));
        key->values[0] = (float)choice;
    } else if (d->kind == WEFT_KEYS_RGBA2 && r->version < 40) {
        weft_take_color(r, key->values, 4);
        weft_skip(r, 1);
        weft_take_color(r, key->values + 4, 3);
    } else if (d->kind >= WEFT_KEYS_RGBA && d->kind <= WEFT_KEYS_ALPHA) {
        weft_take_color(r, key->values, count);
    } else if (d->kind == WEFT_KEYS_PATH_MIX || d->kind == WEFT_KEYS_TRANSFORM) {
        weft_take_mixes(r, key->values, count);
    } else if (d->kind == WEFT_KEYS_IK) {
        weft_take_floats(r, key->values, r->version >= 38 ? 2 : 1);
    } else if (d->kind == WEFT_KEYS_DRAW_ORDER) {
        take_order(r, key);
    } else {
        weft_take_floats(r, key->values, count);
    }
}

static void read_packed_ik_key(weft_binary_reader *r, weft_key *key, bool is_first)
{
    unsigned flags = weft_take_byte(r);
    key->time = weft_take_float(r);
    key->values[WEFT_CELL(ik.mix)] = flags & 1 ? weft_take_float_if(r, flags & 2, 1) : 0;
    key->values[WEFT_CELL(ik.softness)] = weft_take_float_if(r, flags & 4, 0);
    key->values[WEFT_CELL(ik.bend)] = flags & 8 ? 1 : -1;
    key->values[WEFT_CELL(ik.compress)] = (float)((flags & 16) != 0);
    key->values[WEFT_CELL(ik.stretch)] = (float)((flags & 32) != 0);
    if (is_first)
        return;
    key[-1].curve = flags & 64 ? WEFT_KEY_STEPPED : flags & 128 ? WEFT_KEY_BEZIER : WEFT_KEY_LINEAR;
    take_handles(r, key - 1, 2);
}

/* Before 4.0 a key ends with the curve to the next. Since, it holds the curve that leads to it,
 * which only a deform's offsets and an IK key's choices follow. */
static void read_keys(weft_binary_reader *r, const draft *d, uint32_t count)
{
    size_t curved = d->deforms ? 1 : weft_timeline_forms[d->kind].curved;
    bool is_old = r->version < 40;
    if (curved && !is_old)
        (void)weft_take_varint(r);
    weft_key *key = NULL;
    for (uint32_t i = 0; i < count && WEFT_BUILD(r, key = weft_build_key(r->builder)); i++) {
        if (d->kind == WEFT_KEYS_IK && r->version >= 42) {
            read_packed_ik_key(r, key, i == 0);
            continue;
        }
        key->time = weft_take_float(r);
        if (!d->deforms)
            take_values(r, d, key);
        if (curved && !is_old && i > 0)
            take_curve(r, key - 1, curved);
        if (d->deforms)
            take_deform(r, d);
        if (d->kind == WEFT_KEYS_IK)
            weft_take_ik_choices(r, key->values);
        if (curved && is_old && i + 1 < count)
            take_curve(r, key, curved);
    }
}

static void read_timeline(weft_binary_reader *r, draft d)
{
    read_keys(r, &d, weft_take_count(r, sizeof(float)));
    (void)WEFT_BUILD(r, weft_build_timeline(r->builder, d.kind, d.row));
}

/* A list of timelines, each after a code for one of `kinds`. */
static void read_timelines(weft_binary_reader *r, draft d, const uint8_t *kinds,
                           uint32_t kind_count)
{
    for (uint32_t count = weft_take_count(r, 2); count > 0 && !r->failed; count--) {
        d.kind = kinds[weft_bounded(r, weft_take_byte(r), kind_count, "timeline type")];
        read_timeline(r, d);
    }
}

static void read_slot(weft_binary_reader *r)
{
    static const uint8_t old[] = {WEFT_KEYS_ATTACHMENT, WEFT_KEYS_RGBA, WEFT_KEYS_RGBA2};
    static const uint8_t kinds[] = {WEFT_KEYS_ATTACHMENT, WEFT_KEYS_RGBA, WEFT_KEYS_RGB,
                                    WEFT_KEYS_RGBA2,      WEFT_KEYS_RGB2, WEFT_KEYS_ALPHA};
    uint32_t slot = weft_take_index(r, r->rig->slots.count, "slot");
    read_timelines(r, (draft){.row = weft_slot_row(r->rig, slot), .slot = slot},
                   r->version < 40 ? old : kinds, r->version < 40 ? sizeof old : sizeof kinds);
}

static void read_bone(weft_binary_reader *r)
{
    static const uint8_t old[] = {WEFT_KEYS_ROTATE, WEFT_KEYS_TRANSLATE, WEFT_KEYS_SCALE,
                                  WEFT_KEYS_SHEAR};
    static const uint8_t kinds[] = {
        WEFT_KEYS_ROTATE,  WEFT_KEYS_TRANSLATE, WEFT_KEYS_TRANSLATE_X, WEFT_KEYS_TRANSLATE_Y,
        WEFT_KEYS_SCALE,   WEFT_KEYS_SCALE_X,   WEFT_KEYS_SCALE_Y,     WEFT_KEYS_SHEAR,
        WEFT_KEYS_SHEAR_X, WEFT_KEYS_SHEAR_Y,   WEFT_KEYS_INHERIT};
    read_timelines(r, (draft){.row = weft_take_index(r, r->rig->bones.count, "bone")},
                   r->version < 40 ? old : kinds, r->version < 40 ? sizeof old : sizeof kinds);
}

static void read_ik(weft_binary_reader *r)
{
    read_timeline(r, (draft){WEFT_KEYS_IK, .row = weft_take_constraint(r, WEFT_IK)});
}

static void read_transform(weft_binary_reader *r)
{
    read_timeline(r, (draft){WEFT_KEYS_TRANSFORM, .row = weft_take_constraint(r, WEFT_TRANSFORM)});
}

static void read_path(weft_binary_reader *r)
{
    static const uint8_t kinds[] = {WEFT_KEYS_POSITION, WEFT_KEYS_SPACING, WEFT_KEYS_PATH_MIX};
    read_timelines(r, (draft){.row = weft_take_constraint(r, WEFT_PATH)}, kinds, sizeof kinds);
}

static void read_physics(weft_binary_reader *r)
{
    /* No export uses code 3. */
    static const uint8_t kinds[] = {WEFT_KEYS_INERTIA, WEFT_KEYS_STRENGTH,    WEFT_KEYS_DAMPING,
                                    WEFT_KEYS_MASS,    WEFT_KEYS_MASS,        WEFT_KEYS_WIND,
                                    WEFT_KEYS_GRAVITY, WEFT_KEYS_PHYSICS_MIX, WEFT_KEYS_RESET};
    weft_span_of all = r->rig->kinds[WEFT_PHYSICS];
    uint32_t number = weft_take_index(r, all.count + 1, "constraint");
    uint32_t row = number ? weft_constraint_row(r->rig, all.first + number - 1) : WEFT_NO_INDEX;
    read_timelines(r, (draft){.row = row}, kinds, sizeof kinds);
}

static void read_sequence_keys(weft_binary_reader *r, weft_shape_key *keys, uint32_t count)
{
    weft_key *key = NULL;
    for (uint32_t i = 0; i < count && WEFT_BUILD(r, key = weft_build_key(r->builder)); i++) {
        key->time = weft_take_float(r);
        uint32_t both = weft_read_u32_be(&r->cursor);
        keys[i].mode = weft_bounded(r, both & 15, WEFT_SEQUENCE_MODES, "sequence mode");
        keys[i].index = both >> 4;
        keys[i].delay = weft_take_float(r);
    }
}

static void read_shapes(weft_binary_reader *r, uint32_t skin, uint32_t slot)
{
    const char *name = weft_name_or_blank(weft_take_reference(r));
    bool deforms = r->version < 41 || !weft_bounded(r, weft_take_byte(r), 2, "timeline type");
    uint32_t count = weft_take_count(r, sizeof(float)), attachment = 0;
    weft_shape_key *keys = NULL;
    if (!WEFT_BUILD(r, weft_find_in_skin(r->rig, skin, slot, name, &attachment) &&
                           (keys = weft_rig_allocate(r->rig, count, sizeof *keys))))
        return;
    if (deforms)
        read_keys(r, &(draft){.attachment = attachment, .deforms = keys}, count);
    else
        read_sequence_keys(r, keys, count);
    (void)WEFT_BUILD(r, weft_build_shapes(r->builder, attachment, keys, deforms));
}

static void read_skin(weft_binary_reader *r)
{
    uint32_t skin = weft_take_index(r, r->rig->skins.count, "skin");
    for (uint32_t slots = weft_take_count(r, 2); slots > 0 && !r->failed; slots--) {
        uint32_t slot = weft_take_index(r, r->rig->slots.count, "slot");
        for (uint32_t count = weft_take_count(r, 2); count > 0 && !r->failed; count--)
            read_shapes(r, skin, slot);
    }
}

static void read_event_key(weft_binary_reader *r)
{
    float time = weft_take_float(r);
    uint32_t index = weft_take_index(r, r->rig->events.count, "event");
    if (!weft_reader_is_sound(r))
        return;
    weft_skeleton_event event = r->rig->events.items[index];
    event.time = time;
    event.integer = weft_take_zigzag(r);
    event.number = weft_take_float(r);
    const char *text = r->version >= 42 || weft_take_bool(r) ? weft_take_text(r) : NULL;
    event.text = text ? text : event.text;
    event.volume = weft_take_float_if(r, event.audio, event.volume);
    event.balance = weft_take_float_if(r, event.audio, event.balance);
    (void)WEFT_BUILD(r, weft_build_cue(r->rig, (weft_cue){.event = event}));
}

void weft_read_binary_animation(weft_binary_reader *r)
{
    const char *name = weft_name_or_blank(weft_take_text(r));
    (void)WEFT_BUILD(r, weft_build_animation(r->rig, name));
    if (r->version >= 40)
        (void)weft_take_varint(r);
    weft_take_list(r, "slots", read_slot);
    weft_take_list(r, "bones", read_bone);
    weft_take_list(r, "ik", read_ik);
    weft_take_list(r, "transform", read_transform);
    weft_take_list(r, "path", read_path);
    if (r->version >= 42)
        weft_take_list(r, "physics", read_physics);
    weft_take_list(r, "attachments", read_skin);
    read_timeline(r, (draft){WEFT_KEYS_DRAW_ORDER, .row = weft_order_row(r->rig)});
    weft_take_list(r, "events", read_event_key);
}
