/* Lists the slots that are not empty, from back to front, with their colours and clips. */
#include "puppet.h"

static f32x4 within_unit(const float *channels)
{
    return f32x4_min(f32x4_max(f32x4_load(channels), f32x4_splat(0)), f32x4_splat(1));
}

static void show(weft_showing *showing, uint32_t slot, const weft_choice *choice,
                 const weft_row *row, const weft_showing *clip)
{
    const weft_attachment *attachment = showing->attachment = choice->attachment;
    showing->image = choice->frame ? choice->frame : attachment->setup_image;
    showing->clip = clip;
    showing->slot = slot;
    f32x4 dark = within_unit(row->slot.dark);
    memcpy(showing->dark, &dark, sizeof showing->dark);
    f32x4_store(showing->light,
                f32x4_mul(within_unit(row->slot.light), f32x4_load(attachment->color)));
}

/* A clip lasts through its end slot, if that comes after its own, and ignores any other. */
void weft_list_showings(weft_puppet *puppet)
{
    const weft_rig *rig = puppet->rig;
    const weft_row *rows = puppet->work->rows + weft_slot_row(rig, 0);
    puppet->order = rig->orders.items[(uint32_t)puppet->work->rows[weft_order_row(rig)].draw_order];
    const weft_choice *choices = puppet->work->choices;
    const weft_showing *clip = NULL;
    weft_showing *showing = puppet->showings;
    for (const uint16_t *slot = puppet->order, *end = slot + rig->slots.count; slot < end; slot++) {
        const weft_attachment *attachment = choices[*slot].attachment;
        if (attachment)
            show(showing++, *slot, &choices[*slot], &rows[*slot], clip);
        if (clip)
            clip = clip->attachment->end_slot == *slot ? NULL : clip;
        else if (attachment && attachment->type == WEFT_CLIPPING)
            clip = showing - 1;
    }
    puppet->showing_count = (uint32_t)(showing - puppet->showings);
}
