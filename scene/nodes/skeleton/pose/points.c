/* Moves the vertices of what the slots show to where their bones are. */
#include "puppet.h"

WEFT_ALWAYS_INLINE weft_simd_affine widen(const weft_basis *basis)
{
    f32x4 axes = f32x4_load(basis);
    return (weft_simd_affine){f32x4_shuffle(axes, axes, 0, 3, 0, 3),
                              f32x4_shuffle(axes, axes, 2, 1, 2, 1),
                              f32x4_load_pair(&basis->origin)};
}

/* `offsets` may be NULL, here and below. */
WEFT_ALWAYS_INLINE f32x4 pair_at(const weft_vec2 *points, const weft_vec2 *offsets, size_t i)
{
    return offsets ? f32x4_add(f32x4_load(points + i), f32x4_load(offsets + i))
                   : f32x4_load(points + i);
}

WEFT_ALWAYS_INLINE void place_rigid(const weft_basis *basis, const weft_vec2 *points,
                                    const weft_vec2 *offsets, size_t count, weft_vec2 *out)
{
    weft_simd_affine bone = widen(basis);
    for (size_t i = 0; i < count; i += 2)
        f32x4_store(out + i, weft_transform_pair(&bone, pair_at(points, offsets, i)));
}

WEFT_ALWAYS_INLINE f32x4 pull_pair(const weft_simd_affine *bone, const weft_pull *pull,
                                   const weft_vec2 *offsets, size_t i)
{
    return f32x4_add_product(weft_linear_pair(bone, pair_at(pull->points, offsets, i)),
                             bone->offset, f32x4_load(pull->weights + i));
}

WEFT_ALWAYS_INLINE void place_weighted(const weft_basis *bases, const weft_rig_outline *outline,
                                       const weft_vec2 *offsets, weft_vec2 *out)
{
    const weft_pull *first = outline->pulls, *pull = first;
    for (const uint32_t *end = outline->ends, *last = end + weft_quartets_of(outline); end < last;
         end++, out += 4) {
        f32x4 front = f32x4_splat(0), back = front;
        for (; pull < first + *end; pull++) {
            weft_simd_affine bone = widen(&bases[pull->bone]);
            front = f32x4_add(front, pull_pair(&bone, pull, offsets, 0));
            back = f32x4_add(back, pull_pair(&bone, pull, offsets, 2));
            offsets = offsets ? offsets + 4 : NULL;
        }
        f32x4_store(out, front);
        f32x4_store(out + 2, back);
    }
}

WEFT_ALWAYS_INLINE void place_outline(const weft_puppet *puppet, const weft_rig_slot *slot,
                                      const weft_choice *choice, weft_vec2 *out)
{
    const weft_rig_outline *outline = &choice->attachment->outline;
    const weft_vec2 *offsets = puppet->work->offsets + slot->first_offset;
    if (outline->points)
        place_rigid(&puppet->bases[slot->bone], outline->points,
                    choice->is_deformed ? offsets : NULL, outline->count, out);
    else if (choice->is_deformed)
        place_weighted(puppet->bases, outline, offsets, out);
    else
        place_weighted(puppet->bases, outline, NULL, out);
}

void weft_place_outline(const weft_puppet *puppet, uint32_t slot, weft_vec2 *out)
{
    place_outline(puppet, &puppet->rig->slots.items[slot], &puppet->work->choices[slot], out);
}

typedef struct extremes {
    f32x4 low, high;
    f32x4 sum; /* is not finite if any point is not */
} extremes;

WEFT_ALWAYS_INLINE void enclose_pairs(extremes *e, f32x4 a, f32x4 b)
{
    e->low = f32x4_min(f32x4_min(a, b), e->low);
    e->high = f32x4_max(f32x4_max(a, b), e->high);
    e->sum = f32x4_add(f32x4_add(a, b), e->sum);
}

WEFT_ALWAYS_INLINE void enclose(extremes *e, const weft_vec2 *point, const weft_vec2 *end)
{
    for (size_t quartets = (size_t)(end - point) / 4; quartets > 0; quartets--, point += 4)
        enclose_pairs(e, f32x4_load(point), f32x4_load(point + 2));
    for (; point < end; point++)
        enclose_pairs(e, f32x4_load_pair(point), f32x4_load_pair(point));
}

WEFT_ALWAYS_INLINE weft_box box_of(const extremes *e)
{
    bool is_finite = f32x4_all_at_most(f32x4_mul(e->sum, e->sum), f32x4_splat(1e36f));
    bool is_empty = !f32x4_all_at_most(e->low, e->high);
    return is_finite && !is_empty ? weft_box_around(e->low, e->high) : WEFT_EMPTY_BOX;
}

/* The points lie end to end, so they are enclosed in runs, between those that are not seen. */
WEFT_HOT_LOOP static void place_points(weft_puppet *puppet)
{
    const weft_rig_slot *slots = puppet->rig->slots.items;
    const weft_choice *choices = puppet->work->choices;
    weft_vec2 *run = puppet->points, *next = run;
    extremes e = {f32x4_splat(INFINITY), f32x4_splat(-INFINITY), f32x4_splat(0)};
    for (weft_showing *s = puppet->showings, *end = s + puppet->showing_count; s < end; s++) {
        const weft_attachment *attachment = s->attachment;
        if (attachment->type == WEFT_PATH_SHAPE)
            continue;
        s->points = next;
        if (attachment->type == WEFT_REGION)
            place_rigid(&puppet->bases[slots[s->slot].bone], s->image->corners, NULL, 4, next);
        else
            place_outline(puppet, &slots[s->slot], &choices[s->slot], next);
        if (!weft_attachment_is_drawn(attachment) || !(s->light[3] > 0)) {
            enclose(&e, run, next);
            run = next + attachment->outline.count;
        }
        next += attachment->outline.count;
    }
    enclose(&e, run, next);
    puppet->point_count = (uint32_t)(next - puppet->points);
    puppet->box = box_of(&e);
}

void weft_place_points(weft_puppet *puppet)
{
    place_points(puppet);
}
