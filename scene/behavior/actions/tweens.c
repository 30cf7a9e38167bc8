/* What each kind of tween does to a node. */
#include "runner.h"

#include "time_limits.h"

static f32x4 vec2_pair(weft_vec2 value)
{
    return f32x4_pair(value.x, value.y);
}

static f32x4 read_values(const weft_scene *scene, weft_node handle, const weft_action_part *part)
{
    uint32_t node = weft_node_index(handle);
    switch (part->kind) {
    case WEFT_PART_MOVE_TO:
    case WEFT_PART_MOVE_BY:
        return vec2_pair(weft_position_of(scene, node));
    case WEFT_PART_ROTATE_TO:
    case WEFT_PART_ROTATE_BY:
        return f32x4_make(weft_rotation_of(scene, node), 0, 0, 0);
    case WEFT_PART_SCALE_TO:
    case WEFT_PART_SCALE_BY:
        return vec2_pair(weft_scale_of(scene, node));
    case WEFT_PART_FADE_TO:
        return f32x4_make(weft_node_opacity(handle), 0, 0, 0);
    case WEFT_PART_TINT_TO: {
        weft_color color = weft_node_color(handle);
        return f32x4_make(color.r, color.g, color.b, color.a);
    }
    default:
        return f32x4_make(*(const float *)part->context, 0, 0, 0);
    }
}

/* A reversed part returns to where its forward part started, if that one has run. */
static const float *start_values(const weft_runner *runner, const weft_action_part *part,
                                 const float *current)
{
    if (!part->reversed || part->as.absolute.forward_part == WEFT_NO_PART)
        return current;
    const weft_action_part *forward = &runner->parts[part->as.absolute.forward_part];
    return forward->state == WEFT_PART_NOT_STARTED ? current : forward->as.absolute.from;
}

/* Takes the whole turns out of an angle that would otherwise outgrow a float's precision. Short
 * runs that start each other are never old, so there is a limit on the angle too. */
static double wrap_angle(const weft_runner *runner, double degrees)
{
    return runner->now > WEFT_OLD_RUN_AGE || fabs(degrees) > 0x1p20 ? fmod(degrees, 360) : degrees;
}

void weft_tween_start(const weft_scene *scene, const weft_runner *runner, weft_action_part *part)
{
    if (part->kind > WEFT_PART_TWEEN)
        return;
    float current[4];
    f32x4_store(current, read_values(scene, runner->node, part));
    if (weft_part_is_absolute(part)) {
        memcpy(part->as.absolute.from, start_values(runner, part, current), sizeof current);
        return;
    }
    for (int i = 0; i < 2; i++) {
        double value = (double)current[i], amount = (double)part->values[i];
        if (part->kind == WEFT_PART_ROTATE_BY)
            value = wrap_angle(runner, value);
        part->as.relative.written[i] = current[i];
        part->as.relative.base[i] = !part->reversed                    ? value
                                    : part->kind == WEFT_PART_SCALE_BY ? value / amount
                                                                       : value - amount;
    }
}

/* Linear interpolation that ends exactly on the target. */
static float lerp(float from, float to, float fraction)
{
    return fraction == 1 ? to : from + (to - from) * fraction;
}

static float lerp_value(const weft_action_part *part, int i, float fraction)
{
    return lerp(part->as.absolute.from[i], part->values[i], fraction);
}

static weft_vec2 lerp_vec2(const weft_action_part *part, float fraction)
{
    return (weft_vec2){lerp_value(part, 0, fraction), lerp_value(part, 1, fraction)};
}

static float lerp_angle(const weft_action_part *part, float fraction)
{
    float from = part->as.absolute.from[0], to = part->values[0];
    return fraction == 1 ? to : from + remainderf(to - from, 360) * fraction;
}

static weft_color lerp_color(const weft_action_part *part, float fraction)
{
    f32x4 from = f32x4_load(part->as.absolute.from), to = f32x4_widen_bytes(&part->color);
    f32x4 levels = f32x4_add(from, f32x4_mul(f32x4_sub(to, from), f32x4_splat(fraction)));
    int32_t channels[4];
    f32x4_truncate(f32x4_min(f32x4_max(f32x4_add(levels, f32x4_splat(0.5f)), f32x4_splat(0)),
                             f32x4_splat(255)),
                   channels);
    return (weft_color){(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2],
                        (uint8_t)channels[3]};
}

/* The base keeps what rounding to a float loses, so parts that change one value do not drift. */
static float add(weft_action_part *part, int i, float current, float offset)
{
    part->as.relative.base[i] += (double)current - (double)part->as.relative.written[i];
    return part->as.relative.written[i] = (float)(part->as.relative.base[i] + (double)offset);
}

static weft_vec2 move(weft_action_part *part, weft_vec2 current, float fraction)
{
    const float *amounts = part->values;
    float arc = amounts[2] * 4 * fraction * (1 - fraction);
    return (weft_vec2){add(part, 0, current.x, amounts[0] * fraction),
                       add(part, 1, current.y, amounts[1] * fraction - arc)};
}

static float multiply(weft_action_part *part, int i, float current, float fraction)
{
    part->as.relative.base[i] *= part->as.relative.written[i] != 0
                                     ? (double)current / (double)part->as.relative.written[i]
                                     : 1;
    double factor = (double)lerp(1, part->values[i], fraction);
    return part->as.relative.written[i] = (float)(part->as.relative.base[i] * factor);
}

bool weft_tween_apply(const weft_scene *scene, const weft_runner *runner, weft_action_part *part,
                      float progress)
{
    weft_node node = runner->node;
    float fraction = part->reversed ? 1 - progress : progress;
    if (part->easing != WEFT_EASE_LINEAR)
        fraction = weft_easing_apply(part->easing, fraction);

    switch (part->kind) {
    case WEFT_PART_MOVE_TO:
        return weft_node_set_position(node, lerp_vec2(part, fraction));
    case WEFT_PART_MOVE_BY:
        return weft_node_set_position(
            node, move(part, weft_position_of(scene, weft_node_index(node)), fraction));
    case WEFT_PART_ROTATE_TO:
        return weft_node_set_rotation(node, lerp_angle(part, fraction));
    case WEFT_PART_ROTATE_BY:
        return weft_node_set_rotation(node,
                                      add(part, 0, weft_rotation_of(scene, weft_node_index(node)),
                                          part->values[0] * fraction));
    case WEFT_PART_SCALE_TO:
        return weft_node_set_scale(node, lerp_vec2(part, fraction));
    case WEFT_PART_SCALE_BY:
        return weft_node_set_scale(
            node, (weft_vec2){
                      multiply(part, 0, weft_scale_of(scene, weft_node_index(node)).x, fraction),
                      multiply(part, 1, weft_scale_of(scene, weft_node_index(node)).y, fraction)});
    case WEFT_PART_FADE_TO:
        return weft_node_set_opacity(node, lerp_value(part, 0, fraction));
    case WEFT_PART_TINT_TO:
        return weft_node_set_color(node, lerp_color(part, fraction));
    case WEFT_PART_TWEEN:
        *(float *)part->context = lerp_value(part, 0, fraction);
        return true;
    case WEFT_PART_TWEEN_WITH:
        part->as.set(node, lerp(part->values[0], part->values[1], fraction), part->context);
        return weft_runner_is_live(runner);
    default:
        return part->as.track.type->apply(node, part, runner->keys.items + part->as.track.first_key,
                                          fraction);
    }
}
