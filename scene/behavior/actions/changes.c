/* What the gliding parts do to a node. */
#include "runner.h"

static bool is_relative(weft_part_kind kind)
{
    return kind == WEFT_PART_MOVE_BY || kind == WEFT_PART_ROTATE_BY || kind == WEFT_PART_SCALE_BY;
}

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
        return f32x4_make(*(const float *)part->with.context, 0, 0, 0);
    }
}

/* The forward part that a reversed one undoes, or NULL. They pair off as brackets do. */
static const weft_live_part *forward_twin(const weft_runner *runner, unsigned at)
{
    const weft_action_part *reversed = &runner->parts[at].part;
    for (int open = 1; at-- > 0;) {
        const weft_action_part *part = &runner->parts[at].part;
        if (part->kind != reversed->kind || part->with.context != reversed->with.context)
            continue;
        open += part->backwards ? 1 : -1;
        if (!open)
            return runner->ever_begun >> at & 1 ? &runner->parts[at] : NULL;
    }
    return NULL;
}

void weft_change_begin(const weft_scene *scene, weft_runner *runner, unsigned at)
{
    weft_live_part *live = &runner->parts[at];
    const weft_action_part *part = &live->part;
    if (part->kind > WEFT_PART_TWEEN)
        return;
    float current[4];
    f32x4_store(current, read_values(scene, runner->node, part));
    if (!is_relative(part->kind)) {
        const weft_live_part *twin = part->backwards ? forward_twin(runner, at) : NULL;
        memcpy(live->from, twin ? twin->from : current, sizeof live->from);
        return;
    }
    for (int i = 0; i < 2; i++) {
        double value = (double)current[i], amount = (double)part->as.values[i];
        live->written[i] = current[i];
        live->base[i] = !part->backwards                   ? value
                        : part->kind == WEFT_PART_SCALE_BY ? value / amount
                                                           : value - amount;
    }
}

/* Ends on the target exactly. */
static float blend(float from, float to, float share)
{
    return share == 1 ? to : from + (to - from) * share;
}

static float towards(const weft_live_part *live, int i, float share)
{
    return blend(live->from[i], live->part.as.values[i], share);
}

static weft_vec2 pair_towards(const weft_live_part *live, float share)
{
    return (weft_vec2){towards(live, 0, share), towards(live, 1, share)};
}

static float angle_towards(const weft_live_part *live, float share)
{
    float from = live->from[0], to = live->part.as.values[0];
    return share == 1 ? to : from + remainderf(to - from, 360) * share;
}

static weft_color color_towards(const weft_live_part *live, float share)
{
    uint8_t channels[4];
    for (int i = 0; i < 4; i++) {
        float level = towards(live, i, share) + 0.5f;
        channels[i] = (uint8_t)(int)(level < 0 ? 0.0f : level > 255 ? 255.0f : level);
    }
    return (weft_color){channels[0], channels[1], channels[2], channels[3]};
}

/* The base keeps what rounding to a float loses, so parts that share a value do not drift. */
static float add(weft_live_part *live, int i, float current, float offset)
{
    live->base[i] += (double)current - (double)live->written[i];
    return live->written[i] = (float)(live->base[i] + (double)offset);
}

static weft_vec2 move(weft_live_part *live, weft_vec2 current, float share)
{
    const float *amounts = live->part.as.values;
    float arc = amounts[2] * 4 * share * (1 - share);
    return (weft_vec2){add(live, 0, current.x, amounts[0] * share),
                       add(live, 1, current.y, amounts[1] * share - arc)};
}

static float multiply(weft_live_part *live, int i, float current, float share)
{
    live->base[i] *= live->written[i] != 0 ? (double)current / (double)live->written[i] : 1;
    double factor = (double)blend(1, live->part.as.values[i], share);
    return live->written[i] = (float)(live->base[i] * factor);
}

bool weft_change_apply(const weft_scene *scene, weft_runner *runner, unsigned at, float progress)
{
    weft_live_part *live = &runner->parts[at];
    const weft_action_part *part = &live->part;
    weft_node node = runner->node;
    float share = part->backwards ? 1 - progress : progress;
    if (part->easing != WEFT_EASE_LINEAR)
        share = weft_easing_apply(part->easing, share);

    switch (part->kind) {
    case WEFT_PART_MOVE_TO:
        return weft_node_set_position(node, pair_towards(live, share));
    case WEFT_PART_MOVE_BY:
        return weft_node_set_position(
            node, move(live, weft_position_of(scene, weft_node_index(node)), share));
    case WEFT_PART_ROTATE_TO:
        return weft_node_set_rotation(node, angle_towards(live, share));
    case WEFT_PART_ROTATE_BY:
        return weft_node_set_rotation(node,
                                      add(live, 0, weft_rotation_of(scene, weft_node_index(node)),
                                          part->as.values[0] * share));
    case WEFT_PART_SCALE_TO:
        return weft_node_set_scale(node, pair_towards(live, share));
    case WEFT_PART_SCALE_BY:
        return weft_node_set_scale(
            node,
            (weft_vec2){multiply(live, 0, weft_scale_of(scene, weft_node_index(node)).x, share),
                        multiply(live, 1, weft_scale_of(scene, weft_node_index(node)).y, share)});
    case WEFT_PART_FADE_TO:
        return weft_node_set_opacity(node, towards(live, 0, share));
    case WEFT_PART_TINT_TO:
        return weft_node_set_color(node, color_towards(live, share));
    case WEFT_PART_TWEEN:
        *(float *)part->with.context = towards(live, 0, share);
        return true;
    case WEFT_PART_TWEEN_WITH:
        part->as.tween.function(node,
                                blend(part->as.tween.range[0], part->as.tween.range[1], share),
                                part->with.context);
        return weft_runner_is_live(runner);
    default:
        return weft_track_apply(runner, live, share);
    }
}
