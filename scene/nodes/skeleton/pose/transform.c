/* Transform constraints: bones copy their target's transform or, if relative, add it to their
 * own. */
#include "instance.h"

typedef struct transform_params {
    const weft_skeleton_instance *instance;
    const weft_mixes *mix, *offset;
    bool is_relative, is_before_4_0, is_before_3_5;
} transform_params;

static weft_vec2 copy_length(const transform_params *params, weft_vec2 axis, weft_vec2 target,
                             float mix, float offset)
{
    if (mix == 0 || (params->is_before_4_0 && mix < 0))
        return axis;
    float wanted = weft_vec2_length(target) + offset;
    float length = params->is_relative ? 1 : weft_vec2_length(axis);
    if (params->is_before_3_5 && length <= 0.00001f)
        return (weft_vec2){0};
    return length > 0 ? weft_vec2_scale(axis, 1 + mix * (wanted / length - 1)) : axis;
}

static float angle_between_axes(const weft_bone_matrix *matrix)
{
    return weft_angle_of(matrix->y) - weft_angle_of(matrix->x);
}

static void copy_matrix(const transform_params *params, weft_bone_matrix *matrix,
                        const weft_bone_matrix *target)
{
    const weft_mixes *mix = params->mix, *offset = params->offset;
    float side = params->is_before_3_5 || weft_bone_determinant(target) > 0 ? 1 : -1;
    if (mix->rotate != 0) {
        float gap = weft_angle_of(target->x) - (params->is_relative ? 0 : weft_angle_of(matrix->x));
        weft_vec2 rotation = weft_direction_at(
            params->instance, mix->rotate * weft_wrap_degrees_once(gap + side * offset->rotate));
        matrix->x = vec2_rotate_by(matrix->x, rotation);
        matrix->y = vec2_rotate_by(matrix->y, rotation);
    }
    weft_vec2 shift = weft_bone_to_world_point(target, (weft_vec2){offset->x, offset->y});
    shift = params->is_relative ? shift : weft_vec2_subtract(shift, matrix->origin);
    matrix->origin.x += mix->x * shift.x;
    matrix->origin.y += mix->y * shift.y;
    matrix->x = copy_length(params, matrix->x, target->x, mix->scale_x, offset->scale_x);
    matrix->y = copy_length(params, matrix->y, target->y, mix->scale_y, offset->scale_y);
    if (mix->shear_y > 0) {
        float gap =
            params->is_relative
                ? weft_wrap_degrees_once(angle_between_axes(target)) - 90
                : weft_wrap_degrees_once(angle_between_axes(target) - angle_between_axes(matrix));
        matrix->y = vec2_rotate_by(
            matrix->y,
            weft_direction_at(params->instance, mix->shear_y * (gap + side * offset->shear_y)));
    }
}

static float copy_value(const transform_params *params, float value, float target, float mix)
{
    return value + mix * (params->is_relative ? target : target - value);
}

static float copy_angle(const transform_params *params, float value, float target, float mix)
{
    bool takes_short_way = !params->is_relative && params->instance->def->version < 42;
    return takes_short_way ? value + mix * weft_wrap_degrees(target - value)
                           : copy_value(params, value, target, mix);
}

static float copy_scale(const transform_params *params, float value, float target, float mix)
{
    if (mix == 0 || (params->is_before_4_0 ? value <= 0.00001f : value == 0))
        return value;
    /* The division is odd, but it is what the format's reference does. */
    return params->is_relative ? value * (1 + mix * (target - 1))
                               : copy_value(params, value, target, mix) / value;
}

static void copy_local(const transform_params *params, weft_local_transform *local,
                       const weft_local_transform *target)
{
    const weft_mixes *mix = params->mix, *offset = params->offset;
    local->rotation =
        copy_angle(params, local->rotation, target->rotation + offset->rotate, mix->rotate);
    local->x = copy_value(params, local->x, target->x + offset->x, mix->x);
    local->y = copy_value(params, local->y, target->y + offset->y, mix->y);
    local->scale_x =
        copy_scale(params, local->scale_x, target->scale_x + offset->scale_x, mix->scale_x);
    local->scale_y =
        copy_scale(params, local->scale_y, target->scale_y + offset->scale_y, mix->scale_y);
    if (params->is_relative || !params->is_before_4_0)
        local->shear_y =
            copy_angle(params, local->shear_y, target->shear_y + offset->shear_y, mix->shear_y);
}

bool weft_apply_transform(weft_skeleton_instance *instance, const weft_constraint *c,
                          const weft_mixes *mix)
{
    if (mix->rotate == 0 && mix->x == 0 && mix->y == 0 && mix->scale_x == 0 && mix->scale_y == 0 &&
        mix->shear_y == 0)
        return false;
    transform_params params = {instance,
                               mix,
                               &c->transform.offset,
                               c->transform.relative,
                               instance->def->version < 40,
                               instance->def->version < 35};
    weft_mixes positive = *mix;
    if (params.is_before_3_5) {
        positive.rotate = fmaxf(mix->rotate, 0);
        positive.x = positive.y = fmaxf(mix->x, 0);
        params.mix = &positive;
    }
    weft_bone_matrix target = instance->matrices[c->target];
    for (uint32_t i = 0; i < c->bone_count; i++) {
        uint32_t bone = c->bones[i];
        if (c->transform.local) {
            copy_local(&params, &instance->scratch->locals[bone],
                       &instance->scratch->locals[c->target]);
            weft_update_bone(instance, bone);
        } else {
            copy_matrix(&params, &instance->matrices[bone], &target);
        }
    }
    return !c->transform.local;
}
