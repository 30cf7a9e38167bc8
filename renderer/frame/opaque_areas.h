/* Tracks the area of each render target that is known to be opaque while a frame is drawn. An area
 * becomes opaque by being cleared to an opaque colour, and stays so under every named blend. */
#ifndef RENDERER_FRAME_OPAQUE_AREAS_H
#define RENDERER_FRAME_OPAQUE_AREAS_H

#include "renderer/queue/groups.h"

enum {
    WEFT_OPAQUE_TARGETS = 8
};

/* A direct-mapped cache, whose first entry is the frame's own target. All zeros knows nothing. */
typedef struct weft_opaque_areas {
    uint32_t targets[WEFT_OPAQUE_TARGETS];
    weft_rect areas[WEFT_OPAQUE_TARGETS]; /* in pixels */
} weft_opaque_areas;

/* These note what is done to the pixels of a scope. */
void weft_opaque_note_clear(weft_opaque_areas *known, const weft_renderer *renderer,
                            const weft_scope *scope, weft_color color);
void weft_opaque_note_draw(weft_opaque_areas *known, const weft_scope *scope, weft_blend blend);

/* Whether every pixel that the scope can draw to is known to be opaque. */
bool weft_opaque_covers(const weft_opaque_areas *known, const weft_renderer *renderer,
                        const weft_scope *scope);

#endif
