/* Poses the slots: lists those with an attachment from back to front, with their colours and
 * clipping, and then skins their vertices. */
#include "instance.h"

static f32x4 saturate(const float *channels)
{
    return f32x4_min(f32x4_max(f32x4_load(channels), f32x4_splat(0)), f32x4_splat(1));
}

static void pose_slot(weft_posed_slot *posed, uint32_t slot, const weft_slot_state *state,
                      const weft_property_block *block, const weft_posed_slot *clip)
{
    const weft_attachment *attachment = posed->attachment = state->attachment;
    posed->image = state->frame ? state->frame : attachment->setup_image;
    posed->clip = clip;
    posed->slot = slot;
    f32x4 dark = saturate(block->slot.dark);
    memcpy(posed->dark, &dark, sizeof posed->dark);
    f32x4_store(posed->light,
                f32x4_mul(saturate(block->slot.light), f32x4_load(attachment->color)));
}

/* Clipping lasts through its end slot, if that comes after its own slot. A second clipping
 * attachment within that range is ignored. */
void weft_pose_slots(weft_skeleton_instance *instance)
{
    const weft_skeleton_def *def = instance->def;
    const weft_property_block *blocks = instance->scratch->blocks + weft_slot_block(def, 0);
    instance->order =
        def->draw_orders
            .items[(uint32_t)instance->scratch->blocks[weft_draw_order_block(def)].draw_order];
    const weft_slot_state *slot_states = instance->scratch->slot_states;
    const weft_posed_slot *clip = NULL;
    weft_posed_slot *posed = instance->posed_slots;
    for (const uint16_t *slot = instance->order, *end = slot + def->slots.count; slot < end;
         slot++) {
        const weft_attachment *attachment = slot_states[*slot].attachment;
        if (attachment)
            pose_slot(posed++, *slot, &slot_states[*slot], &blocks[*slot], clip);
        if (clip)
            clip = clip->attachment->end_slot == *slot ? NULL : clip;
        else if (attachment && attachment->type == WEFT_CLIPPING)
            clip = posed - 1;
    }
    instance->posed_slot_count = (uint32_t)(posed - instance->posed_slots);
}

/* Vertices */

WEFT_ALWAYS_INLINE weft_simd_affine to_simd(const weft_bone_matrix *matrix)
{
    f32x4 axes = f32x4_load(matrix);
    return (weft_simd_affine){f32x4_shuffle(axes, axes, 0, 3, 0, 3),
                              f32x4_shuffle(axes, axes, 2, 1, 2, 1),
                              f32x4_load_pair(&matrix->origin)};
}

/* `offsets` may be NULL, here and below. */
WEFT_ALWAYS_INLINE f32x4 pair_at(const weft_vec2 *points, const weft_vec2 *offsets, size_t i)
{
    return offsets ? f32x4_add(f32x4_load(points + i), f32x4_load(offsets + i))
                   : f32x4_load(points + i);
}

WEFT_ALWAYS_INLINE void skin_rigid(const weft_bone_matrix *matrix, const weft_vec2 *points,
                                   const weft_vec2 *offsets, size_t count, weft_vec2 *out)
{
    weft_simd_affine bone = to_simd(matrix);
    for (size_t i = 0; i < count; i += 2)
        f32x4_store(out + i, weft_transform_pair(&bone, pair_at(points, offsets, i)));
}

WEFT_ALWAYS_INLINE f32x4 weighted_pair(const weft_simd_affine *bone, const weft_weight_group *group,
                                       const weft_vec2 *offsets, size_t i)
{
    return f32x4_add_product(weft_linear_pair(bone, pair_at(group->points, offsets, i)),
                             bone->offset, f32x4_load(group->weights + i));
}

WEFT_ALWAYS_INLINE void skin_weighted(const weft_bone_matrix *matrices,
                                      const weft_attachment_vertices *vertices,
                                      const weft_vec2 *offsets, weft_vec2 *out)
{
    const weft_weight_group *first = vertices->groups, *group = first;
    for (const uint32_t *end = vertices->group_ends, *last = end + weft_packet_count(vertices);
         end < last; end++, out += 4) {
        f32x4 front = f32x4_splat(0), back = front;
        for (; group < first + *end; group++) {
            weft_simd_affine bone = to_simd(&matrices[group->bone]);
            front = f32x4_add(front, weighted_pair(&bone, group, offsets, 0));
            back = f32x4_add(back, weighted_pair(&bone, group, offsets, 2));
            offsets = offsets ? offsets + 4 : NULL;
        }
        f32x4_store(out, front);
        f32x4_store(out + 2, back);
    }
}

WEFT_ALWAYS_INLINE void skin_attachment(const weft_skeleton_instance *instance,
                                        const weft_slot_def *slot, const weft_slot_state *state,
                                        weft_vec2 *out)
{
    const weft_attachment_vertices *vertices = &state->attachment->vertices;
    const weft_vec2 *offsets = instance->scratch->offsets + slot->first_offset;
    if (vertices->points)
        skin_rigid(&instance->matrices[slot->bone], vertices->points,
                   state->is_deformed ? offsets : NULL, vertices->count, out);
    else if (state->is_deformed)
        skin_weighted(instance->matrices, vertices, offsets, out);
    else
        skin_weighted(instance->matrices, vertices, NULL, out);
}

void weft_skin_attachment(const weft_skeleton_instance *instance, uint32_t slot, weft_vec2 *out)
{
    skin_attachment(instance, &instance->def->slots.items[slot],
                    &instance->scratch->slot_states[slot], out);
}

typedef struct bounds_accumulator {
    f32x4 low, high;
    f32x4 sum; /* is not finite if any point is not */
} bounds_accumulator;

WEFT_ALWAYS_INLINE void include_pairs(bounds_accumulator *e, f32x4 a, f32x4 b)
{
    e->low = f32x4_min(f32x4_min(a, b), e->low);
    e->high = f32x4_max(f32x4_max(a, b), e->high);
    e->sum = f32x4_add(f32x4_add(a, b), e->sum);
}

WEFT_ALWAYS_INLINE void include_points(bounds_accumulator *e, const weft_vec2 *point,
                                       const weft_vec2 *end)
{
    for (size_t packets = (size_t)(end - point) / 4; packets > 0; packets--, point += 4)
        include_pairs(e, f32x4_load(point), f32x4_load(point + 2));
    for (; point < end; point++)
        include_pairs(e, f32x4_load_pair(point), f32x4_load_pair(point));
}

WEFT_ALWAYS_INLINE weft_box box_of(const bounds_accumulator *e)
{
    bool is_finite = f32x4_all_at_most(f32x4_mul(e->sum, e->sum), f32x4_splat(1e36f));
    bool is_empty = !f32x4_all_at_most(e->low, e->high);
    return is_finite && !is_empty ? weft_box_around(e->low, e->high) : WEFT_EMPTY_BOX;
}

/* The points of all slots are contiguous, so the bounds are accumulated over whole runs, which are
 * broken only by attachments that are not visible. */
WEFT_HOT_LOOP static void skin_slots(weft_skeleton_instance *instance)
{
    const weft_slot_def *slots = instance->def->slots.items;
    const weft_slot_state *slot_states = instance->scratch->slot_states;
    weft_vec2 *run = instance->points, *next = run;
    bounds_accumulator e = {f32x4_splat(INFINITY), f32x4_splat(-INFINITY), f32x4_splat(0)};
    for (weft_posed_slot *s = instance->posed_slots, *end = s + instance->posed_slot_count; s < end;
         s++) {
        const weft_attachment *attachment = s->attachment;
        if (attachment->type == WEFT_PATH_ATTACHMENT)
            continue;
        s->points = next;
        if (attachment->type == WEFT_REGION)
            skin_rigid(&instance->matrices[slots[s->slot].bone], s->image->corners, NULL, 4, next);
        else
            skin_attachment(instance, &slots[s->slot], &slot_states[s->slot], next);
        if (!weft_attachment_is_drawn(attachment) || !(s->light[3] > 0)) {
            include_points(&e, run, next);
            run = next + attachment->vertices.count;
        }
        next += attachment->vertices.count;
    }
    include_points(&e, run, next);
    instance->point_count = (uint32_t)(next - instance->points);
    instance->box = box_of(&e);
}

void weft_skin_slots(weft_skeleton_instance *instance)
{
    skin_slots(instance);
}
