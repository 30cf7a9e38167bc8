/* The demos. Each builds its scene in an engine whose mounts hold the files of assets/. */
#ifndef WEFT_DEMOS_H
#define WEFT_DEMOS_H

#include <weft/weft.h>

typedef struct demo {
    const char *name, *summary;
    int width, height;
    int count; /* the default; 0 if it has nothing to count */
    bool (*build)(weft_engine engine, int count);
} demo;

/* Ends with NULL. */
extern const demo *const demos[];

/* It is not among them. */
extern const demo demo_gallery;

/* The demo for which the gallery last ended its engine's loop, or NULL. */
const demo *demo_gallery_take_choice(void);

/* Mounts the assets and builds the scene. A count of 0 takes the demo's own. */
bool demo_start(const demo *chosen, weft_engine engine, int count);

#endif
