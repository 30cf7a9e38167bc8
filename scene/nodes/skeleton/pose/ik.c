/* Inverse kinematics: one bone points at its target, or two reach for it. */
#include "puppet.h"

typedef struct aiming {
    weft_vec2 target;
    float mix;
    bool compress, stretch, uniform;
} aiming;

/* Two bones, in the space of their parent. With the joint at an angle, the tip lies on an ellipse
 * of these radii around the end of the upper bone. */
typedef struct limb {
    float upper, along, across;
    float bend;
} limb;

static float half_turn_if_mirrored(const weft_local *local)
{
    return local->scale_x < 0 ? 180 : 0;
}

static void stretch(weft_local *local, float ratio, float mix, bool uniform)
{
    float factor = 1 + mix * (ratio - 1);
    local->scale_x *= factor;
    local->scale_y *= uniform ? factor : 1;
}

static void aim(weft_puppet *puppet, uint32_t bone, const aiming *how)
{
    weft_local *local = &puppet->work->locals[bone];
    weft_basis parent = *weft_parent_basis(puppet, bone);
    weft_vec2 direct = weft_vec2_subtract(how->target, puppet->bases[bone].origin);
    float inherit = puppet->rig->version >= 38 ? local->inherit : WEFT_INHERIT_ALL, angle = 0;
    if (inherit == WEFT_INHERIT_NO_ROTATION_OR_REFLECTION)
        parent = weft_upright_basis(&parent, &angle);
    weft_vec2 reach = inherit == WEFT_INHERIT_ONLY_TRANSLATION
                          ? direct
                          : weft_vec2_subtract(weft_basis_locate(&parent, how->target),
                                               (weft_vec2){local->x, local->y});
    local->rotation += how->mix * weft_folded(weft_angle_of(reach) + angle - local->shear_x -
                                              local->rotation + half_turn_if_mirrored(local));
    if (how->compress || how->stretch) {
        float length = puppet->rig->bones.items[bone].length * local->scale_x;
        float distance = weft_vec2_length(inherit >= WEFT_INHERIT_NO_SCALE ? direct : reach);
        if (length > 0.0001f && (distance < length ? how->compress : how->stretch))
            stretch(local, distance / length, how->mix, how->uniform);
    }
    weft_place_bone(puppet, bone);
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

/* The joint that brings the tip nearest to a distance that it cannot have. */
static weft_vec2 nearest_joint(const limb *l, float square)
{
    float turning = -l->along * l->upper / (l->along * l->along - l->across * l->across);
    const weft_vec2 joints[] = {{-1, 0}, {1, 0}, with_cosine(turning)};
    float squares[3];
    int nearest = 0, farthest = 1;
    for (int i = 0; i < 3; i++) {
        squares[i] = weft_vec2_dot(tip_of(l, joints[i]), tip_of(l, joints[i]));
        nearest = i == 2 && squares[i] < squares[nearest] ? i : nearest;
        farthest = i == 2 && squares[i] > squares[farthest] ? i : farthest;
    }
    return joints[square <= (squares[nearest] + squares[farthest]) / 2 ? nearest : farthest];
}

/* The direction of the joint, bent positively, that puts the tip at a distance whose square this
 * is, when the upper bone is scaled unevenly. */
static weft_vec2 uneven_joint(const limb *l, float square)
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

static void bend(weft_puppet *puppet, const weft_constraint *c, const weft_row *row,
                 const aiming *how)
{
    int version = puppet->rig->version;
    weft_local *upper = &puppet->work->locals[c->bones[0]],
               *lower = &puppet->work->locals[c->bones[1]];
    const weft_basis *parent = weft_parent_basis(puppet, c->bones[0]);
    weft_vec2 scale = {fabsf(upper->scale_x), fabsf(upper->scale_y)};
    bool is_even = fabsf(scale.x - scale.y) <= 0.0001f;
    if (!is_even || (version >= 40 && how->stretch))
        lower->y = 0;
    weft_vec2 knee = {lower->x, lower->y};
    float length = puppet->rig->bones.items[c->bones[1]].length * fabsf(lower->scale_x);
    limb l = {weft_vec2_length(
                  weft_basis_solve(parent, weft_basis_vector(&puppet->bases[c->bones[0]], knee))),
              scale.x * length, scale.y * length, row->ik.bend};
    if (version >= 38 && l.upper < 0.0001f) {
        aim(puppet, c->bones[0], &(aiming){how->target, how->mix, .stretch = how->stretch});
        lower->rotation = 0;
        return;
    }
    weft_vec2 reach =
        weft_vec2_subtract(weft_basis_locate(parent, how->target), (weft_vec2){upper->x, upper->y});
    float softness = row->ik.softness * scale.x * (fabsf(lower->scale_x) + 1) / 2;
    reach = softness != 0 ? soften(reach, &l, softness) : reach;

    float square = weft_vec2_dot(reach, reach);
    float cosine = (square - l.upper * l.upper - l.along * l.along) / (2 * l.upper * l.along);
    weft_vec2 joint = is_even ? with_cosine(cosine) : uneven_joint(&l, square),
              tip = tip_of(&l, joint);
    float side = (upper->scale_x < 0) != (upper->scale_y < 0) ? -1 : 1;
    float offset = side * weft_angle_of(knee);
    float heading = weft_angle_of((weft_vec2){weft_vec2_dot(tip, reach), vec2_cross(tip, reach)});
    upper->rotation +=
        how->mix * weft_folded(heading - offset + half_turn_if_mirrored(upper) - upper->rotation);
    lower->rotation +=
        how->mix * weft_folded(side * (l.bend * weft_angle_of(joint) + offset - lower->shear_x) +
                               half_turn_if_mirrored(lower) - lower->rotation);
    upper->shear_x = upper->shear_y = 0;
    if (is_even && cosine > 1 && how->stretch && l.upper + l.along > 0)
        stretch(upper, sqrtf(square) / (l.upper + l.along), how->mix,
                version >= 40 && how->uniform);
    weft_place_bone(puppet, c->bones[0]);
}

void weft_apply_ik(weft_puppet *puppet, const weft_constraint *c, const weft_row *row)
{
    const weft_local *locals = puppet->work->locals;
    if (row->ik.mix == 0)
        return;
    aiming how = {puppet->bases[c->target].origin, row->ik.mix, row->ik.compress != 0,
                  row->ik.stretch != 0, c->ik.uniform};
    if (c->bone_count == 1) {
        aim(puppet, c->bones[0], &how);
    } else if (puppet->rig->version < 42 || (locals[c->bones[0]].inherit == WEFT_INHERIT_ALL &&
                                             locals[c->bones[1]].inherit == WEFT_INHERIT_ALL)) {
        bend(puppet, c, row, &how);
        weft_place_bone(puppet, c->bones[1]);
    }
}
