/* Inverse kinematics: one bone points at its target, or two reach for it. */
#include "instance.h"

typedef struct ik_params {
    weft_vec2 target;
    float mix;
    bool compress, stretch, uniform;
} ik_params;

/* Two bones, in the space of their parent. With the joint at an angle, the tip lies on an ellipse
 * of these radii around the end of the upper bone. */
typedef struct limb {
    float upper, along, across;
    float bend;
} limb;

static float mirror_angle(const weft_local_transform *local)
{
    return local->scale_x < 0 ? 180 : 0;
}

static void stretch(weft_local_transform *local, float ratio, float mix, bool uniform)
{
    float factor = 1 + mix * (ratio - 1);
    local->scale_x *= factor;
    local->scale_y *= uniform ? factor : 1;
}

static void solve_one_bone(weft_skeleton_instance *instance, uint32_t bone, const ik_params *params)
{
    weft_local_transform *local = &instance->scratch->locals[bone];
    weft_bone_matrix parent = *weft_parent_matrix(instance, bone);
    weft_vec2 direct = weft_vec2_subtract(params->target, instance->matrices[bone].origin);
    float inherit = instance->def->version >= 38 ? local->inherit : WEFT_INHERIT_ALL, angle = 0;
    if (inherit == WEFT_INHERIT_NO_ROTATION_OR_REFLECTION)
        parent = weft_unrotated_matrix(&parent, &angle);
    weft_vec2 reach = inherit == WEFT_INHERIT_ONLY_TRANSLATION
                          ? direct
                          : weft_vec2_subtract(weft_world_to_bone_point(&parent, params->target),
                                               (weft_vec2){local->x, local->y});
    local->rotation +=
        params->mix * weft_wrap_degrees_once(weft_angle_of(reach) + angle - local->shear_x -
                                             local->rotation + mirror_angle(local));
    if (params->compress || params->stretch) {
        float length = instance->def->bones.items[bone].length * local->scale_x;
        float distance = weft_vec2_length(inherit >= WEFT_INHERIT_NO_SCALE ? direct : reach);
        if (length > 0.0001f && (distance < length ? params->compress : params->stretch))
            stretch(local, distance / length, params->mix, params->uniform);
    }
    weft_update_bone(instance, bone);
}

static weft_vec2 with_cosine(float cosine)
{
    cosine = weft_clamp(cosine, -1, 1);
    return (weft_vec2){cosine, sqrtf((1 - cosine) * (1 + cosine))};
}

static weft_vec2 tip_of(const limb *l, weft_vec2 joint)
{
    return (weft_vec2){l->upper + l->along * joint.x, l->across * joint.y * l->bend};
}

/* The joint direction that brings the tip nearest to a distance that it cannot reach. */
static weft_vec2 nearest_joint(const limb *l, float square)
{
    float extremum = -l->along * l->upper / (l->along * l->along - l->across * l->across);
    const weft_vec2 joints[] = {{-1, 0}, {1, 0}, with_cosine(extremum)};
    float squares[3];
    int nearest = 0, farthest = 1;
    for (int i = 0; i < 3; i++) {
        squares[i] = weft_vec2_dot(tip_of(l, joints[i]), tip_of(l, joints[i]));
        nearest = i == 2 && squares[i] < squares[nearest] ? i : nearest;
        farthest = i == 2 && squares[i] > squares[farthest] ? i : farthest;
    }
    return joints[square <= (squares[nearest] + squares[farthest]) / 2 ? nearest : farthest];
}

/* The joint direction, with a positive bend, that puts the tip at the squared distance `square`
 * when the upper bone's scale is not uniform. */
static weft_vec2 nonuniform_joint(const limb *l, float square)
{
    double a2 = (double)l->along * l->along, b2 = (double)l->across * l->across;
    double linear = -2 * b2 * l->upper, constant = b2 * l->upper * l->upper + a2 * (square - b2);
    double discriminant = linear * linear - 4 * (b2 - a2) * constant;
    double x = discriminant >= 0 ? 2 * constant / (sqrt(discriminant) - linear) : NAN;
    if (!(x * x <= square) || l->along == 0)
        return nearest_joint(l, square);
    return (weft_vec2){(float)((x - l->upper) / l->along),
                       (float)(sqrt(square - x * x) / l->across)};
}

/* Shortens the reach as it nears the limb's length, so that the joint does not snap straight. */
static weft_vec2 soften(weft_vec2 reach, const limb *l, float softness)
{
    float distance = weft_vec2_length(reach), excess = distance - l->upper - l->along + softness;
    if (excess <= 0 || distance == 0)
        return reach;
    float rest = 1 - weft_min(1, excess / (2 * softness));
    return weft_vec2_scale(reach, 1 - (excess - softness * (1 - rest * rest)) / distance);
}

static void solve_two_bones(weft_skeleton_instance *instance, const weft_constraint *c,
                            const weft_property_block *block, const ik_params *params)
{
    int version = instance->def->version;
    weft_local_transform *upper = &instance->scratch->locals[c->bones[0]],
                         *lower = &instance->scratch->locals[c->bones[1]];
    const weft_bone_matrix *parent = weft_parent_matrix(instance, c->bones[0]);
    weft_vec2 scale = {fabsf(upper->scale_x), fabsf(upper->scale_y)};
    bool is_uniform = fabsf(scale.x - scale.y) <= 0.0001f;
    if (!is_uniform || (version >= 40 && params->stretch))
        lower->y = 0;
    weft_vec2 knee = {lower->x, lower->y};
    float length = instance->def->bones.items[c->bones[1]].length * fabsf(lower->scale_x);
    limb l = {weft_vec2_length(weft_world_to_bone_vector(
                  parent, weft_bone_to_world_vector(&instance->matrices[c->bones[0]], knee))),
              scale.x * length, scale.y * length, block->ik.bend};
    if (version >= 38 && l.upper < 0.0001f) {
        solve_one_bone(instance, c->bones[0],
                       &(ik_params){params->target, params->mix, .stretch = params->stretch});
        lower->rotation = 0;
        return;
    }
    weft_vec2 reach = weft_vec2_subtract(weft_world_to_bone_point(parent, params->target),
                                         (weft_vec2){upper->x, upper->y});
    float softness = block->ik.softness * scale.x * (fabsf(lower->scale_x) + 1) / 2;
    reach = softness != 0 ? soften(reach, &l, softness) : reach;

    float square = weft_vec2_dot(reach, reach);
    float cosine = (square - l.upper * l.upper - l.along * l.along) / (2 * l.upper * l.along);
    weft_vec2 joint = is_uniform ? with_cosine(cosine) : nonuniform_joint(&l, square),
              tip = tip_of(&l, joint);
    float side = (upper->scale_x < 0) != (upper->scale_y < 0) ? -1 : 1;
    float offset = side * weft_angle_of(knee);
    float heading = weft_angle_of((weft_vec2){weft_vec2_dot(tip, reach), vec2_cross(tip, reach)});
    upper->rotation += params->mix * weft_wrap_degrees_once(heading - offset + mirror_angle(upper) -
                                                            upper->rotation);
    lower->rotation +=
        params->mix *
        weft_wrap_degrees_once(side * (l.bend * weft_angle_of(joint) + offset - lower->shear_x) +
                               mirror_angle(lower) - lower->rotation);
    upper->shear_x = upper->shear_y = 0;
    if (is_uniform && cosine > 1 && params->stretch && l.upper + l.along > 0)
        stretch(upper, sqrtf(square) / (l.upper + l.along), params->mix,
                version >= 40 && params->uniform);
    weft_update_bone(instance, c->bones[0]);
}

/* Before 3.5 a constraint starts from the animated values, whatever came before it. With no mix it
 * only puts its last bone back to them. */
static void restore_animated(weft_skeleton_instance *instance, const weft_constraint *c, float mix)
{
    for (uint32_t i = mix == 0 ? c->bone_count - 1 : 0; i < c->bone_count; i++)
        instance->scratch->locals[c->bones[i]] = instance->scratch->blocks[c->bones[i]].bone;
    if (mix == 0)
        weft_update_bone(instance, c->bones[c->bone_count - 1]);
}

void weft_apply_ik(weft_skeleton_instance *instance, const weft_constraint *c,
                   const weft_property_block *block)
{
    const weft_local_transform *locals = instance->scratch->locals;
    if (instance->def->version < 35)
        restore_animated(instance, c, block->ik.mix);
    if (block->ik.mix == 0)
        return;
    ik_params params = {instance->matrices[c->target].origin, block->ik.mix,
                        block->ik.compress != 0, block->ik.stretch != 0, c->ik.uniform};
    if (c->bone_count == 1) {
        solve_one_bone(instance, c->bones[0], &params);
    } else if (instance->def->version < 42 || (locals[c->bones[0]].inherit == WEFT_INHERIT_ALL &&
                                               locals[c->bones[1]].inherit == WEFT_INHERIT_ALL)) {
        solve_two_bones(instance, c, block, &params);
        weft_update_bone(instance, c->bones[1]);
    }
}
