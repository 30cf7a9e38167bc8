/* Between a bone's local values and its basis, and the walk through the schedule. */
#include "puppet.h"

/* `turns` is the cosine and sine of the x axis's angle, then the sine and cosine of the y axis's.
 */
WEFT_ALWAYS_INLINE f32x4 scaled_axes(const weft_local *local, f32x4 turns)
{
    f32x4 scales = f32x4_load_pair(&local->scale_x);
    return f32x4_mul(turns,
                     f32x4_mul(f32x4_shuffle(scales, scales, 0, 0, 1, 1), f32x4_make(1, 1, -1, 1)));
}

/* The bone's two axes, turned by `rotation` in place of its own. */
WEFT_ALWAYS_INLINE f32x4 local_axes(const weft_sincos_table *compass, const weft_local *local,
                                    float rotation)
{
    f32x4 first = weft_sincos_lookup(compass, rotation + local->shear_x);
    f32x4 second = local->shear_x == local->shear_y
                       ? first
                       : weft_sincos_lookup(compass, rotation + local->shear_y);
    return scaled_axes(local, f32x4_shuffle(first, second, 0, 1, 1, 0));
}

/* Whether none is sheared, or turned past the compass's range. */
WEFT_ALWAYS_INLINE bool are_plain(const weft_local four[4], f32x4 rotations)
{
    f32x4 front = f32x4_load_two(&four[0].shear_x, &four[1].shear_x);
    f32x4 back = f32x4_load_two(&four[2].shear_x, &four[3].shear_x);
    f32x4 shears = f32x4_add_product(f32x4_mul(front, front), back, back);
    f32x4 range = f32x4_splat(WEFT_SINCOS_RANGE * WEFT_SINCOS_RANGE);
    return f32x4_all_at_most(shears, f32x4_splat(0)) &&
           f32x4_all_at_most(f32x4_mul(rotations, rotations), range);
}

WEFT_ALWAYS_INLINE void store_plain_axes(const weft_local two[2], f32x4 turns, weft_axes out[2])
{
    f32x4_store(&out[0], scaled_axes(&two[0], f32x4_shuffle(turns, turns, 0, 1, 1, 0)));
    f32x4_store(&out[1], scaled_axes(&two[1], f32x4_shuffle(turns, turns, 2, 3, 3, 2)));
}

/* Every bone's local axes as the animations have them. They depend on no parent, so they are found
 * four at a time, ahead of the walk. */
WEFT_HOT_LOOP static void find_axes(const weft_sincos_table *compass, const weft_local *local,
                                    size_t count, weft_axes *axes)
{
    for (const weft_local *end = local + count; local < end; local += 4, axes += 4) {
        f32x4 rotations =
            f32x4_make(local[0].rotation, local[1].rotation, local[2].rotation, local[3].rotation);
        if (are_plain(local, rotations)) {
            f32x4 turns[2];
            weft_sincos_lookup_four(compass, rotations, turns);
            store_plain_axes(local, turns[0], axes);
            store_plain_axes(local + 2, turns[1], axes + 2);
        } else {
            for (int i = 0; i < 4; i++)
                f32x4_store(&axes[i], local_axes(compass, &local[i], local[i].rotation));
        }
    }
}

/* Two vectors at once. */
WEFT_ALWAYS_INLINE f32x4 carry(const weft_basis *by, f32x4 vectors)
{
    return f32x4_add(
        f32x4_mul(f32x4_load_pair(&by->x), f32x4_shuffle(vectors, vectors, 0, 0, 2, 2)),
        f32x4_mul(f32x4_load_pair(&by->y), f32x4_shuffle(vectors, vectors, 1, 1, 3, 3)));
}

weft_basis weft_upright_basis(const weft_basis *parent, float *angle)
{
    weft_vec2 x = parent->x, y = parent->y;
    float square = weft_vec2_dot(x, x);
    if (square <= 0.0001f) {
        *angle = 90 - weft_angle_of(y);
        return (weft_basis){{0, 0}, {-y.x, y.y}, parent->origin};
    }
    *angle = weft_angle_of(x);
    return (weft_basis){
        x, weft_vec2_scale((weft_vec2){-x.y, x.x}, fabsf(weft_basis_area(parent)) / square),
        parent->origin};
}

static f32x4 unscaled_axes(const weft_puppet *puppet, const weft_local *local,
                           const weft_basis *parent)
{
    weft_vec2 x = weft_basis_vector(parent, weft_turn_by(puppet, local->rotation));
    float length = weft_vec2_length(x);
    x = length > 0.00001f ? weft_vec2_scale(x, 1 / length) : x;
    float side = local->inherit == WEFT_INHERIT_NO_SCALE && weft_basis_area(parent) < 0 ? -1 : 1;
    bool mirrors_last = puppet->rig->version == 35;
    weft_basis unit = {x, .y = weft_vec2_scale((weft_vec2){-x.y, x.x}, mirrors_last ? 1 : side)};
    f32x4 axes = carry(&unit, local_axes(puppet->work->compass, local, 0));
    return mirrors_last ? f32x4_mul(axes, f32x4_make(1, 1, side, side)) : axes;
}

static f32x4 partly_inherited_axes(const weft_puppet *puppet, const weft_local *local,
                                   const weft_basis *parent)
{
    if (local->inherit == WEFT_INHERIT_ONLY_TRANSLATION)
        return local_axes(puppet->work->compass, local, local->rotation);
    if (local->inherit != WEFT_INHERIT_NO_ROTATION_OR_REFLECTION)
        return unscaled_axes(puppet, local, parent);
    float angle;
    weft_basis upright = weft_upright_basis(parent, &angle);
    return carry(&upright, local_axes(puppet->work->compass, local, local->rotation - angle));
}

WEFT_ALWAYS_INLINE void place(const weft_puppet *puppet, const weft_local *local, f32x4 axes,
                              const weft_basis *parent, weft_basis *basis)
{
    f32x4 origin =
        f32x4_add(carry(parent, f32x4_load_pair(&local->x)), f32x4_load_pair(&parent->origin));
    axes = carry(parent, axes);
    memcpy(&basis->origin, &origin, sizeof basis->origin);
    f32x4_store(basis, local->inherit > WEFT_INHERIT_ALL
                           ? partly_inherited_axes(puppet, local, parent)
                           : axes);
}

void weft_place_bone(weft_puppet *puppet, uint32_t bone)
{
    const weft_local *local = &puppet->work->locals[bone];
    place(puppet, local, local_axes(puppet->work->compass, local, local->rotation),
          weft_parent_basis(puppet, bone), &puppet->bases[bone]);
}

/* The local values that would give the bone its basis. */
static void recover(weft_puppet *puppet, uint32_t bone)
{
    int version = puppet->rig->version;
    weft_local *local = &puppet->work->locals[bone];
    const weft_basis *parent = weft_parent_basis(puppet, bone), *basis = &puppet->bases[bone];
    weft_vec2 position = weft_basis_locate(parent, basis->origin), x = basis->x, y = basis->y;
    if (version < 42 || local->inherit != WEFT_INHERIT_ONLY_TRANSLATION) {
        x = weft_basis_solve(parent, x);
        y = weft_basis_solve(parent, y);
    }
    float length = weft_vec2_length(x), area = vec2_cross(x, y);
    *local = (weft_local){position.x, position.y, .inherit = local->inherit};
    if (length <= 0.0001f) {
        local->scale_y = weft_vec2_length(y);
        local->rotation = 90 - weft_angle_of(y);
        return;
    }
    float shear = weft_angle_of((weft_vec2){area, weft_vec2_dot(x, y)});
    local->rotation = weft_angle_of(x);
    local->scale_x = length;
    local->scale_y = area / length;
    local->shear_y = version < 42 ? shear : -shear;
}

static void constrain(weft_puppet *puppet, weft_solving_step step, float seconds)
{
    const weft_constraint *c = &puppet->rig->constraints.items[step.index];
    const weft_row *row = &puppet->work->rows[weft_constraint_row(puppet->rig, step.index)];
    bool moved_bases = false;
    if (c->kind == WEFT_IK)
        weft_apply_ik(puppet, c, row);
    else if (c->kind == WEFT_TRANSFORM)
        moved_bases = weft_apply_transform(puppet, c, &row->transform);
    else if (c->kind == WEFT_PATH)
        moved_bases = weft_apply_path(puppet, c, row);
    else
        moved_bases = weft_apply_physics(puppet, step.index, seconds);
    for (uint32_t i = 0; moved_bases && step.recovers && i < c->bone_count; i++)
        recover(puppet, c->bones[i]);
}

_Static_assert(sizeof(weft_local) == sizeof(weft_row), "the bones' rows are copied as one");

/* Returns the first step of another kind. */
WEFT_HOT_LOOP static const weft_solving_step *place_bones(const weft_puppet *puppet,
                                                          const weft_solving_step *step)
{
    const weft_local *locals = puppet->work->locals;
    const weft_axes *axes = puppet->work->axes;
    weft_basis *bases = puppet->bases;
    for (; step->kind == WEFT_SOLVE_BONE; step++)
        place(puppet, &locals[step->index], f32x4_load(&axes[step->index]), &bases[step->parent],
              &bases[step->index]);
    return step;
}

void weft_solve(weft_puppet *puppet, float seconds)
{
    const weft_workspace *work = puppet->work;
    memcpy(work->locals, work->rows, puppet->rig->bones.count * sizeof *work->locals);
    find_axes(work->compass, work->locals, puppet->rig->bones.count, work->axes);
    for (const weft_solving_step *step = puppet->steps.items; step->kind != WEFT_SOLVE_END;) {
        if (step->kind == WEFT_SOLVE_BONE) {
            step = place_bones(puppet, step);
        } else if (step->kind == WEFT_SOLVE_CONSTRAINT) {
            constrain(puppet, *step++, seconds);
        } else {
            /* Before 4.0, a bone that is computed again forgets what constraints did to it. */
            if (puppet->rig->version < 40)
                work->locals[step->index] = work->rows[step->index].bone;
            weft_place_bone(puppet, step++->index);
        }
    }
}
