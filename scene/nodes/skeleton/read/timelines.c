/* Turns keys into polylines of final values, so that playing knows nothing of versions, Béziers or
 * the setup pose. */
#include "building.h"

#include "scene/nodes/skeleton/pose/angles.h"

#include <float.h>

enum {
    BEZIER_PIECES = 10 /* the format's own: an exact curve would miss the editor's poses */
};

#define LONGEST_TIME 1e6f

const weft_timeline_form weft_timeline_forms[WEFT_TIMELINE_KINDS] = {
    [WEFT_KEYS_ROTATE] = {"rotate", NULL, 1, 1, {WEFT_CELL(bone.rotation)}},
    [WEFT_KEYS_TRANSLATE] = {"translate", NULL, 2, 2, {WEFT_CELL(bone.x), WEFT_CELL(bone.y)}},
    [WEFT_KEYS_TRANSLATE_X] = {"translatex", NULL, 1, 1, {WEFT_CELL(bone.x)}},
    [WEFT_KEYS_TRANSLATE_Y] = {"translatey", NULL, 1, 1, {WEFT_CELL(bone.y)}},
    [WEFT_KEYS_SCALE] = {"scale", NULL, 2, 2, {WEFT_CELL(bone.scale_x), WEFT_CELL(bone.scale_y)}},
    [WEFT_KEYS_SCALE_X] = {"scalex", NULL, 1, 1, {WEFT_CELL(bone.scale_x)}},
    [WEFT_KEYS_SCALE_Y] = {"scaley", NULL, 1, 1, {WEFT_CELL(bone.scale_y)}},
    [WEFT_KEYS_SHEAR] = {"shear", NULL, 2, 2, {WEFT_CELL(bone.shear_x), WEFT_CELL(bone.shear_y)}},
    [WEFT_KEYS_SHEAR_X] = {"shearx", NULL, 1, 1, {WEFT_CELL(bone.shear_x)}},
    [WEFT_KEYS_SHEAR_Y] = {"sheary", NULL, 1, 1, {WEFT_CELL(bone.shear_y)}},
    [WEFT_KEYS_INHERIT] = {"inherit", NULL, 0, 1, {WEFT_CELL(bone.inherit)}},
    [WEFT_KEYS_ATTACHMENT] = {"attachment", NULL, 0, 1, {WEFT_CELL(slot.placeholder)}},
    [WEFT_KEYS_RGBA] = {"rgba", "color", 4, 4, {0, 1, 2, 3}},
    [WEFT_KEYS_RGB] = {"rgb", NULL, 3, 3, {0, 1, 2}},
    [WEFT_KEYS_RGBA2] = {"rgba2", "twoColor", 7, 7, {0, 1, 2, 3, 4, 5, 6}},
    [WEFT_KEYS_RGB2] = {"rgb2", NULL, 6, 6, {0, 1, 2, 4, 5, 6}},
    [WEFT_KEYS_ALPHA] = {"alpha", NULL, 1, 1, {3}},
    [WEFT_KEYS_POSITION] = {"position", NULL, 1, 1, {WEFT_CELL(path.position)}},
    [WEFT_KEYS_SPACING] = {"spacing", NULL, 1, 1, {WEFT_CELL(path.spacing)}},
    [WEFT_KEYS_PATH_MIX] = {"mix", NULL, 3, 3, {0, 1, 2}},
    [WEFT_KEYS_INERTIA] = {"inertia", NULL, 1, 1, {WEFT_CELL(physics.inertia)}},
    [WEFT_KEYS_STRENGTH] = {"strength", NULL, 1, 1, {WEFT_CELL(physics.strength)}},
    [WEFT_KEYS_DAMPING] = {"damping", NULL, 1, 1, {WEFT_CELL(physics.damping)}},
    [WEFT_KEYS_MASS] = {"mass", NULL, 1, 1, {WEFT_CELL(physics.mass)}},
    [WEFT_KEYS_WIND] = {"wind", NULL, 1, 1, {WEFT_CELL(physics.wind)}},
    [WEFT_KEYS_GRAVITY] = {"gravity", NULL, 1, 1, {WEFT_CELL(physics.gravity)}},
    [WEFT_KEYS_PHYSICS_MIX] = {"mix", NULL, 1, 1, {WEFT_CELL(physics.mix)}},
    [WEFT_KEYS_RESET] = {"reset"},
    [WEFT_KEYS_IK] = {"ik", NULL, 2, 5, {0, 1, 2, 3, 4}},
    [WEFT_KEYS_TRANSFORM] = {"transform", NULL, 6, 6, {0, 1, 2, 3, 4, 5}},
    [WEFT_KEYS_DRAW_ORDER] = {"drawOrder", NULL, 0, 1, {0}},
};

/* How one value of the keys becomes a polyline. */
typedef struct tracing {
    uint32_t value;
    bool is_stepped, is_normalised, takes_short_way;
    bool is_progress; /* every span runs from 0 to 1 */
} tracing;

bool weft_build_animation(weft_rig *rig, const char *name)
{
    weft_rig_animation animation = {name,
                                    0,
                                    {.first = rig->channels.count},
                                    {.first = rig->shapes.count},
                                    {.first = rig->cues.count}};
    return weft_rig_charge(rig, 1, sizeof animation) &&
           weft_rig_add_name(rig, WEFT_NAME_ANIMATION, name, rig->animations.count) &&
           weft_array_push(&rig->animations, animation);
}

weft_key *weft_build_key(weft_builder *builder)
{
    if (builder->keys.count == 1 << 20) {
        weft_report(WEFT_ERROR_LIMIT, "a timeline can have at most %d keys", 1 << 20);
        return NULL;
    }
    if (!weft_array_make_room(&builder->keys, 1))
        return NULL;
    weft_key *key = &builder->keys.items[builder->keys.count++];
    memset(key, 0, offsetof(weft_key, handles));
    return key;
}

static bool note_time(weft_rig *rig, float time, float previous)
{
    if (!(time >= previous && time <= LONGEST_TIME))
        return weft_fail(WEFT_ERROR_FORMAT,
                         "a key's time is %g, but times must rise from 0 to at most %g",
                         (double)time, (double)LONGEST_TIME);
    weft_rig_animation *animation = weft_array_last(&rig->animations);
    animation->duration = weft_max(animation->duration, time);
    return true;
}

static bool note_times(const weft_builder *builder)
{
    const weft_key *keys = builder->keys.items;
    for (uint32_t i = 0; i < builder->keys.count; i++) {
        if (!note_time(builder->rig, keys[i].time, i ? keys[i - 1].time : 0))
            return false;
    }
    return true;
}

static weft_knot between(weft_knot from, weft_knot to, const float *fractions)
{
    return (weft_knot){from.time + fractions[0] * (to.time - from.time),
                       from.value + fractions[1] * (to.value - from.value)};
}

/* The knots strictly between the ends. Their times never fall, wherever the handles are. */
static weft_knot *flatten(weft_knot *out, weft_knot from, const float *handles, weft_knot to,
                          bool is_normalised)
{
    weft_knot a = is_normalised ? between(from, to, handles) : (weft_knot){handles[0], handles[1]};
    weft_knot b =
        is_normalised ? between(from, to, handles + 2) : (weft_knot){handles[2], handles[3]};
    if (a.value == from.value && b.value == from.value && to.value == from.value)
        return out;
    float time = from.time;
    for (int i = 1; i < BEZIER_PIECES; i++) {
        float t = (float)i * (1.0f / BEZIER_PIECES), s = 1 - t;
        float wa = 3 * s * s * t, wb = 3 * s * t * t, wc = t * t * t;
        float ahead =
            wa * (a.time - from.time) + wb * (b.time - from.time) + wc * (to.time - from.time);
        time = weft_min(weft_max(from.time + ahead, time), to.time);
        *out++ = (weft_knot){time, from.value + wa * (a.value - from.value) +
                                       wb * (b.value - from.value) + wc * (to.value - from.value)};
    }
    return out;
}

/* From `key` up to the next, whose own knot is left out. */
static weft_knot *trace_span(weft_knot *out, const weft_key *key, const tracing *how)
{
    weft_knot from = {key->time, key->values[how->value]};
    weft_knot to = {key[1].time, key[1].values[how->value]};
    float next = to.value;
    if (how->is_progress)
        to.value = 1;
    else if (how->takes_short_way &&
             !(to.value - from.value >= -180 && to.value - from.value < 180))
        to.value = from.value + weft_wrapped(to.value - from.value);
    *out++ = from;
    if (how->is_stepped || key->curve == WEFT_KEY_STEPPED)
        to.value = from.value;
    else if (key->curve == WEFT_KEY_BEZIER)
        out = flatten(out, from, key->handles[how->is_normalised ? 0 : how->value], to,
                      how->is_normalised);
    if (to.value != next)
        *out++ = to;
    return out;
}

static bool trace(const weft_builder *builder, const tracing *how, weft_span_of *knots)
{
    weft_rig *rig = builder->rig;
    const weft_key *key = builder->keys.items, *last = weft_array_last(&builder->keys);
    if (!weft_array_make_room(&rig->knots, (size_t)builder->keys.count * (BEZIER_PIECES + 1)))
        return false;
    weft_knot *first = rig->knots.items + rig->knots.count, *out = first;
    for (; key < last; key++)
        out = trace_span(out, key, how);
    *out++ = (weft_knot){last->time, last->values[how->value]};
    *out = (weft_knot){FLT_MAX, last->values[how->value]};
    *knots = (weft_span_of){rig->knots.count, (uint32_t)(out - first)};
    rig->knots.count += knots->count + 1;
    return weft_rig_charge(rig, knots->count + 1, sizeof *out);
}

/* A bone's keys are relative to its setup. Interpolation is linear in the values, so applying the
 * setup to the knots is the same as applying it to the result. */
static void apply_setup(weft_rig *rig, weft_span_of knots, uint32_t row, uint32_t cell)
{
    float setup = rig->setup.items[row].cells[cell];
    bool scales = cell == WEFT_CELL(bone.scale_x) || cell == WEFT_CELL(bone.scale_y);
    float factor = scales ? setup : 1, offset = scales ? 0 : setup;
    weft_knot *knot = rig->knots.items + knots.first;
    for (uint32_t i = 0; i <= knots.count; i++)
        knot[i].value = knot[i].value * factor + offset;
}

static bool add_channel(weft_rig *rig, weft_span_of knots, uint32_t row, uint32_t cell)
{
    weft_array_last(&rig->animations)->channels.count++;
    return weft_rig_charge(rig, 1, sizeof(weft_rig_channel)) &&
           weft_array_push(&rig->channels, (weft_rig_channel){knots, row * WEFT_ROW_CELLS + cell});
}

static bool add_to_all_physics(weft_rig *rig, weft_span_of knots, uint32_t cell)
{
    weft_span_of all = rig->kinds[WEFT_PHYSICS];
    for (uint32_t i = all.first; i < all.first + all.count; i++) {
        if (rig->constraints.items[i].physics.global >> cell & 1 &&
            !add_channel(rig, knots, weft_constraint_row(rig, i), cell))
            return false;
    }
    return true;
}

static bool add_value(const weft_builder *builder, weft_timeline_kind kind, uint32_t row,
                      uint32_t value)
{
    weft_rig *rig = builder->rig;
    const weft_timeline_form *form = &weft_timeline_forms[kind];
    bool is_old = rig->version < 40;
    tracing how = {value, value >= form->curved, is_old,
                   .takes_short_way = is_old && kind == WEFT_KEYS_ROTATE};
    weft_span_of knots;
    if (!trace(builder, &how, &knots))
        return false;
    if (kind < WEFT_KEYS_INHERIT)
        apply_setup(rig, knots, row, form->cells[value]);
    return row == WEFT_NO_INDEX ? add_to_all_physics(rig, knots, form->cells[value])
                                : add_channel(rig, knots, row, form->cells[value]);
}

bool weft_build_timeline(weft_builder *builder, weft_timeline_kind kind, uint32_t row)
{
    bool ok = note_times(builder);
    for (uint32_t i = 0; ok && builder->keys.count && i < weft_timeline_forms[kind].count; i++)
        ok = add_value(builder, kind, row, i);
    for (uint32_t i = 0; ok && kind == WEFT_KEYS_RESET && i < builder->keys.count; i++) {
        uint32_t constraint =
            row == WEFT_NO_INDEX ? row : row - weft_constraint_row(builder->rig, 0);
        ok = weft_build_cue(builder->rig,
                            (weft_cue){{.time = builder->keys.items[i].time}, constraint});
    }
    builder->keys.count = 0;
    return ok;
}

bool weft_build_shapes(weft_builder *builder, uint32_t attachment, weft_shape_key *keys,
                       bool deforms)
{
    weft_rig *rig = builder->rig;
    weft_attachment *target = &rig->attachments.items[attachment];
    weft_shape_timeline timeline = {rig->placeholders.items[target->placeholder].slot, attachment,
                                    builder->keys.count, .keys = keys};
    if (!timeline.key_count)
        return true;
    for (uint32_t i = 0; i < timeline.key_count; i++)
        keys[i].time = builder->keys.items[i].time;
    tracing how = {.is_normalised = rig->version < 40, .is_progress = true};
    bool ok = note_times(builder) && (!deforms || trace(builder, &how, &timeline.progress));
    builder->keys.count = 0;
    target->is_deformed |= deforms;
    weft_array_last(&rig->animations)->shapes.count++;
    return ok && weft_rig_charge(rig, 1, sizeof timeline) &&
           weft_array_push(&rig->shapes, timeline);
}

static bool place_shifted(const weft_builder *builder, uint16_t *order, bool *is_shifted)
{
    uint32_t count = builder->rig->slots.count;
    memset(order, 0xFF, count * sizeof *order);
    for (uint32_t i = 0; i < builder->shifts.count; i++) {
        weft_slot_shift shift = builder->shifts.items[i];
        int64_t place = (int64_t)shift.slot + shift.offset;
        if (place < 0 || place >= count || order[place] != UINT16_MAX || is_shifted[shift.slot])
            return weft_fail(WEFT_ERROR_FORMAT,
                             "a draw order moves the slot \"%.200s\" by %d, to no free place",
                             builder->rig->slots.items[shift.slot].name, shift.offset);
        order[place] = (uint16_t)shift.slot;
        is_shifted[shift.slot] = true;
    }
    return true;
}

bool weft_build_order(weft_builder *builder, weft_key *key)
{
    weft_rig *rig = builder->rig;
    if (!builder->shifts.count)
        return true;
    uint16_t *order = weft_rig_allocate(rig, rig->slots.count, sizeof *order);
    bool *is_shifted = order ? weft_allocate(rig->slots.count, sizeof *is_shifted) : NULL;
    bool ok = is_shifted && place_shifted(builder, order, is_shifted);
    for (uint32_t slot = 0, place = 0; ok && slot < rig->slots.count; slot++) {
        if (is_shifted[slot])
            continue;
        while (order[place] != UINT16_MAX)
            place++;
        order[place] = (uint16_t)slot;
    }
    weft_free(is_shifted);
    builder->shifts.count = 0;
    key->values[0] = (float)rig->orders.count;
    /* The charge keeps the number of orders within what a cell holds exactly. */
    return ok && weft_rig_charge(rig, 1, 64) && weft_array_push(&rig->orders, order);
}

bool weft_build_cue(weft_rig *rig, weft_cue cue)
{
    weft_rig_animation *animation = weft_array_last(&rig->animations);
    cue.event.animation = animation->name;
    animation->cues.count++;
    return note_time(rig, cue.event.time, 0) && weft_rig_charge(rig, 1, sizeof cue) &&
           weft_array_push(&rig->cues, cue);
}
