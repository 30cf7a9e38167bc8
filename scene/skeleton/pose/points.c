/* Moves the vertices of what the slots show to where their bones are. */
#include "puppet.h"

/* `offsets` may be NULL. Writes whole pairs. */
WEFT_ALWAYS_INLINE void place_rigid(const weft_basis *basis, const weft_vec2 *points,
                                    const weft_vec2 *offsets, uint32_t count, weft_vec2 *out)
{
    f32x4 axes = f32x4_load(basis);
    weft_wide_affine wide = {f32x4_shuffle(axes, axes, 0, 3, 0, 3),
                             f32x4_shuffle(axes, axes, 2, 1, 2, 1),
                             f32x4_load_pair(&basis->origin)};
    for (uint32_t i = 0; i < count; i += 2) {
        f32x4 pair = f32x4_load(points + i);
        if (offsets)
            pair = f32x4_add(pair, f32x4_load(offsets + i));
        f32x4_store(out + i, weft_transform_pair(&wide, pair));
    }
}

/* A sum holds what the x axes add in its first two lanes, and the y axes in the others. */
WEFT_ALWAYS_INLINE void place_weighted(const weft_basis *bases, const weft_rig_outline *outline,
                                       const weft_vec2 *offsets, weft_vec2 *out)
{
    const weft_influence *first = outline->influences, *next = first;
    const uint32_t *ends = outline->ends;
    for (size_t i = 0, count = outline->count; i < count; i++) {
        f32x4 sum = f32x4_splat(0);
        for (const weft_influence *end = first + ends[i]; next < end; next++) {
            const weft_basis *basis = &bases[next->bone];
            f32x4 influence = f32x4_load(next);
            f32x4 point = f32x4_shuffle(influence, influence, 0, 0, 1, 1);
            if (offsets) {
                f32x4 offset = f32x4_load_pair(&offsets[next - first]);
                point = f32x4_add(point, f32x4_interleave(offset, offset));
            }
            point = f32x4_add(f32x4_mul(f32x4_load(basis), point), f32x4_load_low(&basis->origin));
            sum = f32x4_add(sum, f32x4_mul(point, f32x4_splat(next->weight)));
        }
        sum = f32x4_add(sum, f32x4_shuffle(sum, sum, 2, 3, 2, 3));
        memcpy(&out[i], &sum, sizeof *out);
    }
}

WEFT_ALWAYS_INLINE void place_outline(const weft_puppet *puppet, uint32_t slot, weft_vec2 *out)
{
    const weft_rig_slot *setup = &puppet->rig->slots.items[slot];
    const weft_showing *showing = &puppet->showings[slot];
    const weft_rig_outline *outline = &showing->attachment->outline;
    const weft_basis *basis = &puppet->bases[setup->bone];
    const weft_vec2 *offsets = puppet->work.offsets + setup->first_offset;
    bool is_deformed = puppet->work.shapings[slot].is_deformed;
    if (showing->attachment->type == WEFT_REGION)
        place_rigid(basis, showing->attachment->images[showing->frame].corners, NULL, 4, out);
    else if (outline->points)
        place_rigid(basis, outline->points, is_deformed ? offsets : NULL, outline->count, out);
    else if (is_deformed)
        place_weighted(puppet->bases, outline, offsets, out);
    else
        place_weighted(puppet->bases, outline, NULL, out);
}

void weft_place_outline(const weft_puppet *puppet, uint32_t slot, weft_vec2 *out)
{
    place_outline(puppet, slot, out);
}

typedef struct extremes {
    f32x4 low, high;
    f32x4 sum; /* is not finite if any point is not */
} extremes;

WEFT_ALWAYS_INLINE void enclose(extremes *e, f32x4 pair)
{
    e->low = f32x4_min(pair, e->low);
    e->high = f32x4_max(pair, e->high);
    e->sum = f32x4_add(pair, e->sum);
}

WEFT_HOT_LOOP static void place_points(weft_puppet *puppet)
{
    const weft_rig *rig = puppet->rig;
    const weft_row *rows = puppet->rows + weft_slot_row(rig, 0);
    extremes e = {f32x4_splat(INFINITY), f32x4_splat(-INFINITY), f32x4_splat(0)};
    for (uint32_t slot = 0, next = 0; slot < rig->slots.count; slot++) {
        weft_showing *showing = &puppet->showings[slot];
        const weft_attachment *attachment = showing->attachment;
        if (!attachment || attachment->type == WEFT_PATH_SHAPE)
            continue;
        uint32_t count = attachment->outline.count, frames = (uint32_t)attachment->sequence.count;
        if (showing->frame >= frames)
            showing->frame = frames ? frames - 1 : 0;
        weft_vec2 *points = puppet->points + next;
        showing->first_point = next;
        next += count;
        place_outline(puppet, slot, points);
        if (!weft_attachment_is_drawn(attachment) || !(rows[slot].slot.light[3] > 0))
            continue;
        for (uint32_t i = 0; i + 1 < count; i += 2)
            enclose(&e, f32x4_load(points + i));
        if (count % 2)
            enclose(&e, f32x4_load_pair(points + count - 1));
    }
    f32x4 low = f32x4_min(e.low, f32x4_shuffle(e.low, e.low, 2, 3, 0, 1));
    f32x4 high = f32x4_max(e.high, f32x4_shuffle(e.high, e.high, 2, 3, 0, 1));
    bool is_finite = f32x4_all_at_most(f32x4_mul(e.sum, e.sum), f32x4_splat(1e36f));
    puppet->box =
        is_finite ? f32x4_shuffle(low, f32x4_sub(f32x4_splat(0), high), 0, 1, 0, 1) : WEFT_NO_BOX;
}

void weft_place_points(weft_puppet *puppet)
{
    place_points(puppet);
}
