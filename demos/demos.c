/* The list of demos, and what they share. */
#include "demos.h"

#include "embedded.h"

extern const weft_embedded_file demo_assets[];

const demo demos[] = {
    {"hello", "one turning sprite", 640, 360, 0, demo_hello},
    {"sheet", "sprites cut from one sheet take one draw", 640, 1136, 16, demo_sheet},
    {"sheet-batch", "the same, in a sprite batch node", 640, 1136, 16, demo_sheet_batch},
    {"bunnymark", "as many bouncing sprites as you ask for", 1280, 720, 5000, demo_bunnymark},
    {"breaks", "what breaks a batch, and what does not", 960, 360, 0, demo_breaks},
    {"kinds", "rectangles, a mesh, animation and a node type of its own", 960, 360, 0, demo_kinds},
    {"world", "a camera over a large forest that needs no managing", 1280, 720, 200000, demo_world},
    {0},
};

bool demo_start(const demo *chosen, weft_engine engine, int count)
{
    for (const weft_embedded_file *file = demo_assets; file->name; file++) {
        if (!weft_engine_mount(engine, file->name, file->bytes, file->size))
            return false;
    }
    return weft_scene_set_background(engine, (weft_color){58, 68, 102, 255}) &&
           chosen->build(engine, count ? count : chosen->count);
}

float demo_random(uint32_t *seed, float low, float high)
{
    *seed = *seed * 747796405u + 2891336453u;
    uint32_t bits = (*seed ^ *seed >> 15) * 2246822519u;
    return low + (high - low) * (float)(bits >> 8) / (1 << 24);
}
