/* Transform constraints: bones copy their target, or add it to themselves. */
#include "puppet.h"

typedef struct copying {
    const weft_puppet *puppet;
    const weft_mixes *mix, *offset;
    bool is_relative, is_old;
} copying;

static weft_vec2 copy_length(const copying *how, weft_vec2 axis, weft_vec2 goal, float mix,
                             float offset)
{
    if (mix == 0 || (how->is_old && mix < 0))
        return axis;
    float wanted = weft_vec2_length(goal) + offset;
    float length = how->is_relative ? 1 : weft_vec2_length(axis);
    return length > 0 ? weft_vec2_scale(axis, 1 + mix * (wanted / length - 1)) : axis;
}

static float opening_of(const weft_basis *basis)
{
    return weft_angle_of(basis->y) - weft_angle_of(basis->x);
}

static void copy_basis(const copying *how, weft_basis *basis, const weft_basis *goal)
{
    const weft_mixes *mix = how->mix, *offset = how->offset;
    float side = weft_basis_area(goal) > 0 ? 1 : -1;
    if (mix->rotate != 0) {
        float gap = weft_angle_of(goal->x) - (how->is_relative ? 0 : weft_angle_of(basis->x));
        weft_vec2 turn =
            weft_turn_by(how->puppet, mix->rotate * weft_folded(gap + side * offset->rotate));
        basis->x = vec2_turn(basis->x, turn);
        basis->y = vec2_turn(basis->y, turn);
    }
    weft_vec2 shift = weft_basis_point(goal, (weft_vec2){offset->x, offset->y});
    shift = how->is_relative ? shift : weft_vec2_subtract(shift, basis->origin);
    basis->origin.x += mix->x * shift.x;
    basis->origin.y += mix->y * shift.y;
    basis->x = copy_length(how, basis->x, goal->x, mix->scale_x, offset->scale_x);
    basis->y = copy_length(how, basis->y, goal->y, mix->scale_y, offset->scale_y);
    if (mix->shear_y > 0) {
        float gap = how->is_relative ? weft_folded(opening_of(goal)) - 90
                                     : weft_folded(opening_of(goal) - opening_of(basis));
        basis->y = vec2_turn(
            basis->y, weft_turn_by(how->puppet, mix->shear_y * (gap + side * offset->shear_y)));
    }
}

static float copy_value(const copying *how, float value, float goal, float mix)
{
    return value + mix * (how->is_relative ? goal : goal - value);
}

static float copy_angle(const copying *how, float value, float goal, float mix)
{
    bool takes_short_way = !how->is_relative && how->puppet->rig->version < 42;
    return takes_short_way ? value + mix * weft_wrapped(goal - value)
                           : copy_value(how, value, goal, mix);
}

static float copy_scale(const copying *how, float value, float goal, float mix)
{
    if (mix == 0 || (how->is_old ? value <= 0.00001f : value == 0))
        return value;
    /* The division is odd, but it is what the format's reference does. */
    return how->is_relative ? value * (1 + mix * (goal - 1))
                            : copy_value(how, value, goal, mix) / value;
}

static void copy_local(const copying *how, weft_local *local, const weft_local *goal)
{
    const weft_mixes *mix = how->mix, *offset = how->offset;
    local->rotation =
        copy_angle(how, local->rotation, goal->rotation + offset->rotate, mix->rotate);
    local->x = copy_value(how, local->x, goal->x + offset->x, mix->x);
    local->y = copy_value(how, local->y, goal->y + offset->y, mix->y);
    local->scale_x = copy_scale(how, local->scale_x, goal->scale_x + offset->scale_x, mix->scale_x);
    local->scale_y = copy_scale(how, local->scale_y, goal->scale_y + offset->scale_y, mix->scale_y);
    if (how->is_relative || !how->is_old)
        local->shear_y =
            copy_angle(how, local->shear_y, goal->shear_y + offset->shear_y, mix->shear_y);
}

bool weft_apply_transform(weft_puppet *puppet, const weft_constraint *c, const weft_mixes *mix)
{
    if (mix->rotate == 0 && mix->x == 0 && mix->y == 0 && mix->scale_x == 0 && mix->scale_y == 0 &&
        mix->shear_y == 0)
        return false;
    copying how = {puppet, mix, &c->transform.offset, c->transform.relative,
                   puppet->rig->version < 40};
    weft_basis goal = puppet->bases[c->target];
    for (uint32_t i = 0; i < c->bone_count; i++) {
        uint32_t bone = c->bones[i];
        if (c->transform.local) {
            copy_local(&how, &puppet->work->locals[bone], &puppet->work->locals[c->target]);
            weft_place_bone(puppet, bone);
        } else {
            copy_basis(&how, &puppet->bases[bone], &goal);
        }
    }
    return !c->transform.local;
}
