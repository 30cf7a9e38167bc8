/* Converts keyframes to polylines of final values, so that playback knows nothing of versions,
 * Béziers or the setup pose. */
#include "builder.h"

#include "scene/nodes/skeleton/data/bone_matrix.h"

#include <float.h>

enum {
    BEZIER_SEGMENTS = 10 /* as in the format: an exact curve would not match the editor */
};

#define MAX_TIME 1e6f

const weft_timeline_format weft_timeline_formats[WEFT_TIMELINE_KINDS] = {
    [WEFT_TIMELINE_ROTATE] = {"rotate", NULL, 1, 1, {WEFT_PROPERTY(bone.rotation)}},
    [WEFT_TIMELINE_TRANSLATE] =
        {"translate", NULL, 2, 2, {WEFT_PROPERTY(bone.x), WEFT_PROPERTY(bone.y)}},
    [WEFT_TIMELINE_TRANSLATE_X] = {"translatex", NULL, 1, 1, {WEFT_PROPERTY(bone.x)}},
    [WEFT_TIMELINE_TRANSLATE_Y] = {"translatey", NULL, 1, 1, {WEFT_PROPERTY(bone.y)}},
    [WEFT_TIMELINE_SCALE] =
        {"scale", NULL, 2, 2, {WEFT_PROPERTY(bone.scale_x), WEFT_PROPERTY(bone.scale_y)}},
    [WEFT_TIMELINE_SCALE_X] = {"scalex", NULL, 1, 1, {WEFT_PROPERTY(bone.scale_x)}},
    [WEFT_TIMELINE_SCALE_Y] = {"scaley", NULL, 1, 1, {WEFT_PROPERTY(bone.scale_y)}},
    [WEFT_TIMELINE_SHEAR] =
        {"shear", NULL, 2, 2, {WEFT_PROPERTY(bone.shear_x), WEFT_PROPERTY(bone.shear_y)}},
    [WEFT_TIMELINE_SHEAR_X] = {"shearx", NULL, 1, 1, {WEFT_PROPERTY(bone.shear_x)}},
    [WEFT_TIMELINE_SHEAR_Y] = {"sheary", NULL, 1, 1, {WEFT_PROPERTY(bone.shear_y)}},
    [WEFT_TIMELINE_INHERIT] = {"inherit", NULL, 0, 1, {WEFT_PROPERTY(bone.inherit)}},
    [WEFT_TIMELINE_ATTACHMENT] = {"attachment", NULL, 0, 1, {WEFT_PROPERTY(slot.placeholder)}},
    [WEFT_TIMELINE_RGBA] = {"rgba", "color", 4, 4, {0, 1, 2, 3}},
    [WEFT_TIMELINE_RGB] = {"rgb", NULL, 3, 3, {0, 1, 2}},
    [WEFT_TIMELINE_RGBA2] = {"rgba2", "twoColor", 7, 7, {0, 1, 2, 3, 4, 5, 6}},
    [WEFT_TIMELINE_RGB2] = {"rgb2", NULL, 6, 6, {0, 1, 2, 4, 5, 6}},
    [WEFT_TIMELINE_ALPHA] = {"alpha", NULL, 1, 1, {3}},
    [WEFT_TIMELINE_POSITION] = {"position", NULL, 1, 1, {WEFT_PROPERTY(path.position)}},
    [WEFT_TIMELINE_SPACING] = {"spacing", NULL, 1, 1, {WEFT_PROPERTY(path.spacing)}},
    [WEFT_TIMELINE_PATH_MIX] = {"mix", NULL, 3, 3, {0, 1, 2}},
    [WEFT_TIMELINE_INERTIA] = {"inertia", NULL, 1, 1, {WEFT_PROPERTY(physics.inertia)}},
    [WEFT_TIMELINE_STRENGTH] = {"strength", NULL, 1, 1, {WEFT_PROPERTY(physics.strength)}},
    [WEFT_TIMELINE_DAMPING] = {"damping", NULL, 1, 1, {WEFT_PROPERTY(physics.damping)}},
    [WEFT_TIMELINE_MASS] = {"mass", NULL, 1, 1, {WEFT_PROPERTY(physics.mass)}},
    [WEFT_TIMELINE_WIND] = {"wind", NULL, 1, 1, {WEFT_PROPERTY(physics.wind)}},
    [WEFT_TIMELINE_GRAVITY] = {"gravity", NULL, 1, 1, {WEFT_PROPERTY(physics.gravity)}},
    [WEFT_TIMELINE_PHYSICS_MIX] = {"mix", NULL, 1, 1, {WEFT_PROPERTY(physics.mix)}},
    [WEFT_TIMELINE_RESET] = {"reset"},
    [WEFT_TIMELINE_IK] = {"ik", NULL, 2, 5, {0, 1, 2, 3, 4}},
    [WEFT_TIMELINE_TRANSFORM] = {"transform", NULL, 6, 6, {0, 1, 2, 3, 4, 5}},
    [WEFT_TIMELINE_DRAW_ORDER] = {"drawOrder", NULL, 0, 1, {0}},
};

/* How one value of the keys becomes a polyline. */
typedef struct curve_params {
    uint32_t value;
    bool is_stepped, is_normalised, takes_short_way;
    bool keeps_half_turns; /* in their own direction, as before 3.5 */
    bool is_progress;      /* every span runs from 0 to 1 */
} curve_params;

bool weft_build_animation(weft_skeleton_def *def, const char *name)
{
    weft_animation_def animation = {name,
                                    0,
                                    {.first = def->channels.count},
                                    {.first = def->attachment_timelines.count},
                                    {.first = def->event_keys.count}};
    return weft_def_charge(def, 1, sizeof animation) &&
           weft_def_add_name(def, WEFT_NAME_ANIMATION, name, def->animations.count) &&
           weft_array_push(&def->animations, animation);
}

weft_key *weft_build_key(weft_def_builder *builder)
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

static bool record_time(weft_skeleton_def *def, float time, float previous)
{
    if (!(time >= previous && time <= MAX_TIME))
        return weft_fail(WEFT_ERROR_FORMAT,
                         "a key's time is %g, but times must rise from 0 to at most %g",
                         (double)time, (double)MAX_TIME);
    weft_animation_def *animation = weft_array_last(&def->animations);
    animation->duration = weft_max(animation->duration, time);
    return true;
}

static bool record_times(const weft_def_builder *builder)
{
    const weft_key *keys = builder->keys.items;
    for (uint32_t i = 0; i < builder->keys.count; i++) {
        if (!record_time(builder->def, keys[i].time, i ? keys[i - 1].time : 0))
            return false;
    }
    return true;
}

static weft_knot between(weft_knot from, weft_knot to, const float *fractions)
{
    return (weft_knot){from.time + fractions[0] * (to.time - from.time),
                       from.value + fractions[1] * (to.value - from.value)};
}

/* Writes the knots strictly between the ends of a Bézier curve. Their times never decrease,
 * wherever the handles are. */
static weft_knot *flatten(weft_knot *out, weft_knot from, const float *handles, weft_knot to,
                          bool is_normalised)
{
    weft_knot a = is_normalised ? between(from, to, handles) : (weft_knot){handles[0], handles[1]};
    weft_knot b =
        is_normalised ? between(from, to, handles + 2) : (weft_knot){handles[2], handles[3]};
    if (a.value == from.value && b.value == from.value && to.value == from.value)
        return out;
    float time = from.time;
    for (int i = 1; i < BEZIER_SEGMENTS; i++) {
        float t = (float)i * (1.0f / BEZIER_SEGMENTS), s = 1 - t;
        float wa = 3 * s * s * t, wb = 3 * s * t * t, wc = t * t * t;
        float ahead =
            wa * (a.time - from.time) + wb * (b.time - from.time) + wc * (to.time - from.time);
        time = weft_min(weft_max(from.time + ahead, time), to.time);
        *out++ = (weft_knot){time, from.value + wa * (a.value - from.value) +
                                       wb * (b.value - from.value) + wc * (to.value - from.value)};
    }
    return out;
}

/* Writes the knots from `key` up to, but not including, that of the next key. */
static weft_knot *flatten_span(weft_knot *out, const weft_key *key, const curve_params *params)
{
    weft_knot from = {key->time, key->values[params->value]};
    weft_knot to = {key[1].time, key[1].values[params->value]};
    float next = to.value;
    if (params->is_progress)
        to.value = 1;
    else if (params->takes_short_way &&
             !(to.value - from.value >= -180 && to.value - from.value < 180))
        to.value = from.value + (params->keeps_half_turns && to.value > from.value
                                     ? -weft_wrap_degrees(from.value - to.value)
                                     : weft_wrap_degrees(to.value - from.value));
    *out++ = from;
    if (params->is_stepped || key->curve == WEFT_KEY_STEPPED)
        to.value = from.value;
    else if (key->curve == WEFT_KEY_BEZIER)
        out = flatten(out, from, key->handles[params->is_normalised ? 0 : params->value], to,
                      params->is_normalised);
    if (to.value != next)
        *out++ = to;
    return out;
}

static bool build_polyline(const weft_def_builder *builder, const curve_params *params,
                           weft_table_range *knots)
{
    weft_skeleton_def *def = builder->def;
    const weft_key *key = builder->keys.items, *last = weft_array_last(&builder->keys);
    if (!weft_array_make_room(&def->knots, (size_t)builder->keys.count * (BEZIER_SEGMENTS + 1)))
        return false;
    weft_knot *first = def->knots.items + def->knots.count, *out = first;
    for (; key < last; key++)
        out = flatten_span(out, key, params);
    *out++ = (weft_knot){last->time, last->values[params->value]};
    *out = (weft_knot){FLT_MAX, last->values[params->value]};
    *knots = (weft_table_range){def->knots.count, (uint32_t)(out - first)};
    def->knots.count += knots->count + 1;
    return weft_def_charge(def, knots->count + 1, sizeof *out);
}

/* A bone's keys are relative to its setup. Interpolation is linear in the values, so applying the
 * setup to the knots is the same as applying it to the result. */
static void apply_setup(weft_skeleton_def *def, weft_table_range knots, uint32_t block,
                        uint32_t property)
{
    float setup = def->setup.items[block].properties[property];
    bool scales =
        property == WEFT_PROPERTY(bone.scale_x) || property == WEFT_PROPERTY(bone.scale_y);
    float factor = scales ? setup : 1, offset = scales ? 0 : setup;
    weft_knot *knot = def->knots.items + knots.first;
    for (uint32_t i = 0; i <= knots.count; i++)
        knot[i].value = knot[i].value * factor + offset;
}

static bool add_channel(weft_skeleton_def *def, weft_table_range knots, uint32_t block,
                        uint32_t property)
{
    weft_array_last(&def->animations)->channels.count++;
    return weft_def_charge(def, 1, sizeof(weft_channel_def)) &&
           weft_array_push(&def->channels,
                           (weft_channel_def){knots, block * WEFT_BLOCK_PROPERTIES + property});
}

static bool add_to_all_physics(weft_skeleton_def *def, weft_table_range knots, uint32_t property)
{
    weft_table_range all = def->kinds[WEFT_PHYSICS];
    for (uint32_t i = all.first; i < all.first + all.count; i++) {
        if (def->constraints.items[i].physics.global >> property & 1 &&
            !add_channel(def, knots, weft_constraint_block(def, i), property))
            return false;
    }
    return true;
}

static bool add_value(const weft_def_builder *builder, weft_timeline_kind kind, uint32_t block,
                      uint32_t value)
{
    weft_skeleton_def *def = builder->def;
    const weft_timeline_format *format = &weft_timeline_formats[kind];
    bool is_old = def->version < 40;
    curve_params params = {value, value >= format->curved, is_old,
                           .takes_short_way = is_old && kind == WEFT_TIMELINE_ROTATE,
                           .keeps_half_turns = def->version < 35};
    weft_table_range knots;
    if (!build_polyline(builder, &params, &knots))
        return false;
    if (kind < WEFT_TIMELINE_INHERIT)
        apply_setup(def, knots, block, format->properties[value]);
    return block == WEFT_NO_INDEX ? add_to_all_physics(def, knots, format->properties[value])
                                  : add_channel(def, knots, block, format->properties[value]);
}

bool weft_build_timeline(weft_def_builder *builder, weft_timeline_kind kind, uint32_t block)
{
    bool ok = record_times(builder);
    for (uint32_t i = 0; ok && builder->keys.count && i < weft_timeline_formats[kind].count; i++)
        ok = add_value(builder, kind, block, i);
    for (uint32_t i = 0; ok && kind == WEFT_TIMELINE_RESET && i < builder->keys.count; i++) {
        uint32_t constraint =
            block == WEFT_NO_INDEX ? block : block - weft_constraint_block(builder->def, 0);
        ok = weft_build_event_key(
            builder->def, (weft_event_key){{.time = builder->keys.items[i].time}, constraint});
    }
    builder->keys.count = 0;
    return ok;
}

bool weft_build_attachment_timeline(weft_def_builder *builder, uint32_t attachment,
                                    weft_attachment_key *keys, bool deforms)
{
    weft_skeleton_def *def = builder->def;
    weft_attachment *target = &def->attachments.items[attachment];
    weft_attachment_timeline timeline = {def->placeholders.items[target->placeholder].slot,
                                         attachment, builder->keys.count, .keys = keys};
    if (!timeline.key_count)
        return true;
    for (uint32_t i = 0; i < timeline.key_count; i++)
        keys[i].time = builder->keys.items[i].time;
    curve_params params = {.is_normalised = def->version < 40, .is_progress = true};
    bool ok =
        record_times(builder) && (!deforms || build_polyline(builder, &params, &timeline.progress));
    builder->keys.count = 0;
    target->is_deformed |= deforms;
    weft_array_last(&def->animations)->attachment_timelines.count++;
    return ok && weft_def_charge(def, 1, sizeof timeline) &&
           weft_array_push(&def->attachment_timelines, timeline);
}

static bool place_shifted(const weft_def_builder *builder, uint16_t *order, bool *is_shifted)
{
    uint32_t count = builder->def->slots.count;
    memset(order, 0xFF, count * sizeof *order);
    for (uint32_t i = 0; i < builder->shifts.count; i++) {
        weft_slot_shift shift = builder->shifts.items[i];
        int64_t position = (int64_t)shift.slot + shift.offset;
        if (position < 0 || position >= count || order[position] != UINT16_MAX ||
            is_shifted[shift.slot])
            return weft_fail(WEFT_ERROR_FORMAT,
                             "a draw order moves the slot \"%.200s\" by %d, to no free place",
                             builder->def->slots.items[shift.slot].name, shift.offset);
        order[position] = (uint16_t)shift.slot;
        is_shifted[shift.slot] = true;
    }
    return true;
}

bool weft_build_draw_order(weft_def_builder *builder, weft_key *key)
{
    weft_skeleton_def *def = builder->def;
    if (!builder->shifts.count)
        return true;
    uint16_t *order = weft_def_allocate(def, def->slots.count, sizeof *order);
    bool *is_shifted = order ? weft_allocate(def->slots.count, sizeof *is_shifted) : NULL;
    bool ok = is_shifted && place_shifted(builder, order, is_shifted);
    for (uint32_t slot = 0, position = 0; ok && slot < def->slots.count; slot++) {
        if (is_shifted[slot])
            continue;
        while (order[position] != UINT16_MAX)
            position++;
        order[position] = (uint16_t)slot;
    }
    weft_free(is_shifted);
    builder->shifts.count = 0;
    key->values[0] = (float)def->draw_orders.count;
    /* This charge keeps the number of draw orders within what a float holds exactly. */
    return ok && weft_def_charge(def, 1, 64) && weft_array_push(&def->draw_orders, order);
}

bool weft_build_event_key(weft_skeleton_def *def, weft_event_key key)
{
    weft_animation_def *animation = weft_array_last(&def->animations);
    key.event.animation = animation->name;
    animation->event_keys.count++;
    return record_time(def, key.event.time, 0) && weft_def_charge(def, 1, sizeof key) &&
           weft_array_push(&def->event_keys, key);
}
