/* A walk from back to front through the regions and meshes that a skeleton shows, which drawing and
 * picking share. */
#ifndef WEFT_SLOT_WALK_H
#define WEFT_SLOT_WALK_H

#include "skeletons.h"

/* All zeros is before the first. */
typedef struct weft_slot_walk {
    uint32_t next, slot;
    const weft_showing *clip; /* the polygon in force, or NULL */
} weft_slot_walk;

/* Its WEFT_ATTACHMENTS_ flag, or 0. */
static inline uint32_t weft_attachment_kind(const weft_attachment *attachment)
{
    if (attachment->type == WEFT_MESH)
        return attachment->outline.points ? WEFT_ATTACHMENTS_MESHES : WEFT_ATTACHMENTS_WEIGHTED;
    return attachment->type == WEFT_REGION     ? WEFT_ATTACHMENTS_REGIONS
           : attachment->type == WEFT_CLIPPING ? WEFT_ATTACHMENTS_CLIPPING
                                               : 0;
}

/* False past the last. */
static inline bool weft_slot_walk_step(const weft_skeleton *skeleton, weft_slot_walk *walk)
{
    const weft_puppet *puppet = &skeleton->puppet;
    while (walk->next < puppet->rig->slots.count) {
        /* A clip includes its end slot, and only one that comes after its own. */
        if (walk->clip && walk->clip->attachment->end_slot == walk->slot &&
            walk->clip != &puppet->showings[walk->slot])
            walk->clip = NULL;
        walk->slot = weft_draw_order(puppet)[walk->next++];
        const weft_showing *showing = &puppet->showings[walk->slot];
        uint32_t kind =
            showing->attachment ? weft_attachment_kind(showing->attachment) & ~skeleton->hidden : 0;
        if (kind & ~(uint32_t)WEFT_ATTACHMENTS_CLIPPING)
            return true;
        if (kind && !walk->clip)
            walk->clip = showing;
    }
    return false;
}

#endif
