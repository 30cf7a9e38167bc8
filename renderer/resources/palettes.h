/* The palettes that nodes swap their colours by. Equal ones are stored once, in the palette table,
 * and counted by reference. Palette 0 is none. */
#ifndef RENDERER_RESOURCES_PALETTES_H
#define RENDERER_RESOURCES_PALETTES_H

#include "engine/base/pool.h"
#include "renderer.h"
#include "table.h"

/* All zeros but for its pool is empty. */
typedef struct weft_palettes {
    weft_pool pool; /* of their hashes */
    weft_hash_map by_hash;
    weft_table table;
} weft_palettes;

/* A new reference, or 0 after a report. */
uint16_t weft_palette_acquire(weft_renderer *renderer, const weft_palette *palette);

/* Takes 0 too. */
void weft_palette_release(weft_renderer *renderer, uint16_t index);

void weft_palettes_free(weft_renderer *renderer);

#endif
