/* What the gliding parts do to a node. */
#include "runner.h"

static bool is_relative(weft_part_kind kind)
{
    return kind == WEFT_PART_MOVE_BY || kind == WEFT_PART_ROTATE_BY || kind == WEFT_PART_SCALE_BY;
}

static inline f32x4 read_values(const weft_scene *scene, weft_node handle,
                                const weft_action_part *part)
{
    uint32_t node = weft_node_index(handle);
    const weft_node_links *links = &scene->links[node];
    switch (part->kind) {
    case WEFT_PART_MOVE_TO:
    case WEFT_PART_MOVE_BY:
        return f32x4_load_pair(&scene->states[node].position);
    case WEFT_PART_ROTATE_TO:
    case WEFT_PART_ROTATE_BY:
        return f32x4_make(scene->poses[node].rotation, 0, 0, 0);
    case WEFT_PART_SCALE_TO:
    case WEFT_PART_SCALE_BY:
        return f32x4_load_pair(&scene->poses[node].scale);
    case WEFT_PART_FADE_TO:
        return f32x4_make(links->opacity, 0, 0, 0);
    case WEFT_PART_TINT_TO:
        return f32x4_make(links->color.r, links->color.g, links->color.b, links->color.a);
    default:
        return f32x4_make(*(const float *)part->with.context, 0, 0, 0);
    }
}

static uint8_t to_channel(float value)
{
    return (uint8_t)lroundf(fminf(fmaxf(value, 0), 255));
}

static inline bool write_values(weft_node node, const weft_action_part *part, const float values[4])
{
    switch (part->kind) {
    case WEFT_PART_MOVE_TO:
    case WEFT_PART_MOVE_BY:
        return weft_node_set_position(node, (weft_vec2){values[0], values[1]});
    case WEFT_PART_ROTATE_TO:
    case WEFT_PART_ROTATE_BY:
        return weft_node_set_rotation(node, values[0]);
    case WEFT_PART_SCALE_TO:
    case WEFT_PART_SCALE_BY:
        return weft_node_set_scale(node, (weft_vec2){values[0], values[1]});
    case WEFT_PART_FADE_TO:
        return weft_node_set_opacity(node, values[0]);
    case WEFT_PART_TINT_TO:
        return weft_node_set_color(node,
                                   (weft_color){to_channel(values[0]), to_channel(values[1]),
                                                to_channel(values[2]), to_channel(values[3])});
    default:
        *(float *)part->with.context = values[0];
        return true;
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

/* The base keeps what rounding to a float loses, so parts that share a value do not drift. */
static void blend_relative(weft_live_part *live, float values[4], float share)
{
    const float *amounts = live->part.as.values;
    const double arcs[2] = {0, (double)(amounts[2] * 4 * share * (1 - share))};
    for (int i = 0; i < 2; i++) {
        double current = (double)values[i], written = (double)live->written[i];
        if (live->part.kind != WEFT_PART_SCALE_BY) {
            live->base[i] += current - written;
            values[i] = (float)(live->base[i] + (double)amounts[i] * (double)share - arcs[i]);
        } else {
            live->base[i] *= written != 0 ? current / written : 1;
            values[i] = (float)(live->base[i] * (1 + ((double)amounts[i] - 1) * (double)share));
        }
        live->written[i] = values[i];
    }
}

static void blend_to_target(const weft_live_part *live, float values[4], float share)
{
    f32x4 from = f32x4_load(live->from), to = f32x4_load(live->part.as.values);
    f32x4 way = live->part.kind == WEFT_PART_ROTATE_TO
                    ? f32x4_splat(remainderf(live->part.as.values[0] - live->from[0], 360))
                    : f32x4_sub(to, from);
    f32x4_store(values, share == 1 ? to : f32x4_add(from, f32x4_mul(way, f32x4_splat(share))));
}

bool weft_change_apply(const weft_scene *scene, weft_runner *runner, unsigned at, float progress)
{
    weft_live_part *live = &runner->parts[at];
    const weft_action_part *part = &live->part;
    float share = part->backwards ? 1 - progress : progress, values[4];
    if (part->easing != WEFT_EASE_LINEAR)
        share = weft_easing_at(part->easing, share);

    if (part->kind == WEFT_PART_TWEEN_WITH) {
        float from = part->as.tween.range[0], to = part->as.tween.range[1];
        part->as.tween.function(runner->node, share == 1 ? to : from + (to - from) * share,
                                part->with.context);
        return true;
    }
    if (part->kind == WEFT_PART_FOLLOW || part->kind == WEFT_PART_FRAMES)
        return weft_track_apply(runner, live, share);
    if (is_relative(part->kind)) {
        f32x4_store(values, read_values(scene, runner->node, part));
        blend_relative(live, values, share);
    } else {
        blend_to_target(live, values, share);
    }
    return write_values(runner->node, part, values);
}
