/* Forward kinematics: computes each bone's matrix from its local transform, and applies the
 * constraints, in the order of the schedule. */
#include "instance.h"

/* `directions` holds the cosine and sine of the x axis's angle, then the sine and cosine of the y
 * axis's. */
WEFT_ALWAYS_INLINE f32x4 scaled_axes(const weft_local_transform *local, f32x4 directions)
{
    f32x4 scales = f32x4_load_pair(&local->scale_x);
    return f32x4_mul(directions,
                     f32x4_mul(f32x4_shuffle(scales, scales, 0, 0, 1, 1), f32x4_make(1, 1, -1, 1)));
}

/* The bone's two local axes, with `rotation` in place of its own. */
WEFT_ALWAYS_INLINE f32x4 local_axes(const weft_sincos_table *sincos_table,
                                    const weft_local_transform *local, float rotation)
{
    f32x4 first = weft_sincos_lookup(sincos_table, rotation + local->shear_x);
    f32x4 second = local->shear_x == local->shear_y
                       ? first
                       : weft_sincos_lookup(sincos_table, rotation + local->shear_y);
    return scaled_axes(local, f32x4_shuffle(first, second, 0, 1, 1, 0));
}

/* Whether the fast path applies: no bone is sheared, or rotated beyond the sine table's range. */
WEFT_ALWAYS_INLINE bool are_simple(const weft_local_transform four[4], f32x4 rotations)
{
    f32x4 front = f32x4_load_two(&four[0].shear_x, &four[1].shear_x);
    f32x4 back = f32x4_load_two(&four[2].shear_x, &four[3].shear_x);
    f32x4 shears = f32x4_add_product(f32x4_mul(front, front), back, back);
    f32x4 range = f32x4_splat(WEFT_SINCOS_RANGE * WEFT_SINCOS_RANGE);
    return f32x4_all_at_most(shears, f32x4_splat(0)) &&
           f32x4_all_at_most(f32x4_mul(rotations, rotations), range);
}

WEFT_ALWAYS_INLINE void store_simple_axes(const weft_local_transform two[2], f32x4 directions,
                                          weft_axes out[2])
{
    f32x4_store(&out[0], scaled_axes(&two[0], f32x4_shuffle(directions, directions, 0, 1, 1, 0)));
    f32x4_store(&out[1], scaled_axes(&two[1], f32x4_shuffle(directions, directions, 2, 3, 3, 2)));
}

/* Computes every bone's local axes before constraints. They do not depend on the parent, so they
 * are computed four at a time, before the hierarchy is traversed. */
WEFT_HOT_LOOP static void compute_local_axes(const weft_sincos_table *sincos_table,
                                             const weft_local_transform *local, size_t count,
                                             weft_axes *axes)
{
    for (const weft_local_transform *end = local + count; local < end; local += 4, axes += 4) {
        f32x4 rotations =
            f32x4_make(local[0].rotation, local[1].rotation, local[2].rotation, local[3].rotation);
        if (are_simple(local, rotations)) {
            f32x4 directions[2];
            weft_sincos_lookup_four(sincos_table, rotations, directions);
            store_simple_axes(local, directions[0], axes);
            store_simple_axes(local + 2, directions[1], axes + 2);
        } else {
            for (int i = 0; i < 4; i++)
                f32x4_store(&axes[i], local_axes(sincos_table, &local[i], local[i].rotation));
        }
    }
}

/* Transforms two vectors at once. */
WEFT_ALWAYS_INLINE f32x4 transform_vectors(const weft_bone_matrix *by, f32x4 vectors)
{
    return f32x4_add(
        f32x4_mul(f32x4_load_pair(&by->x), f32x4_shuffle(vectors, vectors, 0, 0, 2, 2)),
        f32x4_mul(f32x4_load_pair(&by->y), f32x4_shuffle(vectors, vectors, 1, 1, 3, 3)));
}

weft_bone_matrix weft_unrotated_matrix(const weft_bone_matrix *parent, float *angle)
{
    weft_vec2 x = parent->x, y = parent->y;
    float square = weft_vec2_dot(x, x);
    if (square <= 0.0001f) {
        *angle = 90 - weft_angle_of(y);
        return (weft_bone_matrix){{0, 0}, {-y.x, y.y}, parent->origin};
    }
    *angle = weft_angle_of(x);
    return (weft_bone_matrix){
        x, weft_vec2_scale((weft_vec2){-x.y, x.x}, fabsf(weft_bone_determinant(parent)) / square),
        parent->origin};
}

static f32x4 unscaled_axes(const weft_skeleton_instance *instance,
                           const weft_local_transform *local, const weft_bone_matrix *parent)
{
    weft_vec2 x = weft_bone_to_world_vector(parent, weft_direction_at(instance, local->rotation));
    float length = weft_vec2_length(x);
    x = length > 0.00001f ? weft_vec2_scale(x, 1 / length) : x;
    float side =
        local->inherit == WEFT_INHERIT_NO_SCALE && weft_bone_determinant(parent) < 0 ? -1 : 1;
    bool mirrors_last = instance->def->version == 35;
    weft_bone_matrix unit = {x,
                             .y = weft_vec2_scale((weft_vec2){-x.y, x.x}, mirrors_last ? 1 : side)};
    f32x4 axes = transform_vectors(&unit, local_axes(instance->scratch->sincos_table, local, 0));
    return mirrors_last ? f32x4_mul(axes, f32x4_make(1, 1, side, side)) : axes;
}

/* Scales along the bone's own axes. A negative x scale also turns by twice the bone's rotation. */
static weft_bone_matrix scale_about(const weft_skeleton_instance *instance,
                                    const weft_local_transform *local)
{
    const weft_vec2 turn = weft_direction_at(instance, local->rotation);
    const float sine = local->scale_x < 0 ? turn.y : -turn.y;
    return (weft_bone_matrix){
        vec2_rotate_by((weft_vec2){local->scale_x * turn.x, local->scale_y * sine}, turn),
        .y = vec2_rotate_by((weft_vec2){local->scale_x * -sine, local->scale_y * turn.x}, turn)};
}

/* Before 3.5, a bone that inherits only rotation or only scale gathers it from the local values of
 * its ancestors, up to and including the first that does not inherit it either. */
static weft_bone_matrix gather_from_ancestors(const weft_skeleton_instance *instance,
                                              const weft_local_transform *local)
{
    const weft_local_transform *locals = instance->scratch->locals;
    const bool rotates = local->inherit == WEFT_INHERIT_NO_SCALE;
    const float lacking = rotates ? WEFT_INHERIT_NO_ROTATION_OR_REFLECTION : WEFT_INHERIT_NO_SCALE;
    weft_bone_matrix product = {{1, 0}, .y = {0, 1}};
    for (ptrdiff_t bone = local - locals; (bone = instance->def->bones.items[bone].parent) >= 0;) {
        const weft_vec2 turn = weft_direction_at(instance, locals[bone].rotation);
        const weft_bone_matrix factor = rotates ? (weft_bone_matrix){turn, .y = {-turn.y, turn.x}}
                                                : scale_about(instance, &locals[bone]);
        product = (weft_bone_matrix){weft_bone_to_world_vector(&product, factor.x),
                                     .y = weft_bone_to_world_vector(&product, factor.y)};
        if (locals[bone].inherit == lacking ||
            locals[bone].inherit == WEFT_INHERIT_ONLY_TRANSLATION)
            break;
    }
    return product;
}

static f32x4 partly_inherited_axes(const weft_skeleton_instance *instance,
                                   const weft_local_transform *local,
                                   const weft_bone_matrix *parent)
{
    if (local->inherit == WEFT_INHERIT_ONLY_TRANSLATION)
        return local_axes(instance->scratch->sincos_table, local, local->rotation);
    if (instance->def->version < 35) {
        const weft_bone_matrix gathered = gather_from_ancestors(instance, local);
        return transform_vectors(
            &gathered, local_axes(instance->scratch->sincos_table, local, local->rotation));
    }
    if (local->inherit != WEFT_INHERIT_NO_ROTATION_OR_REFLECTION)
        return unscaled_axes(instance, local, parent);
    float angle;
    weft_bone_matrix unrotated = weft_unrotated_matrix(parent, &angle);
    return transform_vectors(
        &unrotated, local_axes(instance->scratch->sincos_table, local, local->rotation - angle));
}

WEFT_ALWAYS_INLINE void compose(const weft_skeleton_instance *instance,
                                const weft_local_transform *local, f32x4 axes,
                                const weft_bone_matrix *parent, weft_bone_matrix *matrix)
{
    f32x4 origin = f32x4_add(transform_vectors(parent, f32x4_load_pair(&local->x)),
                             f32x4_load_pair(&parent->origin));
    axes = transform_vectors(parent, axes);
    memcpy(&matrix->origin, &origin, sizeof matrix->origin);
    f32x4_store(matrix, local->inherit > WEFT_INHERIT_ALL
                            ? partly_inherited_axes(instance, local, parent)
                            : axes);
}

void weft_update_bone(weft_skeleton_instance *instance, uint32_t bone)
{
    const weft_local_transform *local = &instance->scratch->locals[bone];
    compose(instance, local, local_axes(instance->scratch->sincos_table, local, local->rotation),
            weft_parent_matrix(instance, bone), &instance->matrices[bone]);
}

/* Decomposes the bone's matrix into the local transform that would produce it. */
static void decompose(weft_skeleton_instance *instance, uint32_t bone)
{
    int version = instance->def->version;
    weft_local_transform *local = &instance->scratch->locals[bone];
    const weft_bone_matrix *parent = weft_parent_matrix(instance, bone),
                           *matrix = &instance->matrices[bone];
    weft_vec2 position = weft_world_to_bone_point(parent, matrix->origin), x = matrix->x,
              y = matrix->y;
    if (version < 42 || local->inherit != WEFT_INHERIT_ONLY_TRANSLATION) {
        x = weft_world_to_bone_vector(parent, x);
        y = weft_world_to_bone_vector(parent, y);
    }
    float length = weft_vec2_length(x), area = vec2_cross(x, y);
    *local = (weft_local_transform){position.x, position.y, .inherit = local->inherit};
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

static void apply_constraint(weft_skeleton_instance *instance, weft_solver_step step, float seconds)
{
    const weft_constraint *c = &instance->def->constraints.items[step.index];
    const weft_property_block *block =
        &instance->scratch->blocks[weft_constraint_block(instance->def, step.index)];
    bool changed_matrices = false;
    if (c->kind == WEFT_IK)
        weft_apply_ik(instance, c, block);
    else if (c->kind == WEFT_TRANSFORM)
        changed_matrices = weft_apply_transform(instance, c, &block->transform);
    else if (c->kind == WEFT_PATH)
        changed_matrices = weft_apply_path(instance, c, block);
    else
        changed_matrices = weft_apply_physics(instance, step.index, seconds);
    for (uint32_t i = 0; changed_matrices && step.decomposes && i < c->bone_count; i++)
        decompose(instance, c->bones[i]);
}

_Static_assert(sizeof(weft_local_transform) == sizeof(weft_property_block),
               "the bones' blocks are copied as one");

/* Runs consecutive WEFT_SOLVE_BONE steps, and returns the first step of another kind. */
WEFT_HOT_LOOP static const weft_solver_step *update_bones(const weft_skeleton_instance *instance,
                                                          const weft_solver_step *step)
{
    const weft_local_transform *locals = instance->scratch->locals;
    const weft_axes *axes = instance->scratch->axes;
    weft_bone_matrix *matrices = instance->matrices;
    for (; step->kind == WEFT_SOLVE_BONE; step++)
        compose(instance, &locals[step->index], f32x4_load(&axes[step->index]),
                &matrices[step->parent], &matrices[step->index]);
    return step;
}

void weft_solve(weft_skeleton_instance *instance, float seconds)
{
    const weft_pose_scratch *scratch = instance->scratch;
    memcpy(scratch->locals, scratch->blocks, instance->def->bones.count * sizeof *scratch->locals);
    compute_local_axes(scratch->sincos_table, scratch->locals, instance->def->bones.count,
                       scratch->axes);
    for (const weft_solver_step *step = instance->steps.items; step->kind != WEFT_SOLVE_END;) {
        if (step->kind == WEFT_SOLVE_BONE) {
            step = update_bones(instance, step);
        } else if (step->kind == WEFT_SOLVE_CONSTRAINT) {
            apply_constraint(instance, *step++, seconds);
        } else {
            /* Before 4.0, recomputing a bone discards what constraints did to it. */
            if (instance->def->version < 40)
                scratch->locals[step->index] = scratch->blocks[step->index].bone;
            weft_update_bone(instance, step++->index);
        }
    }
}
