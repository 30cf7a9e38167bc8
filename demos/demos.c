/* The list of demos, and what they share. */
#include "demos.h"

#include "demo_list.h"
#include "embedded.h"

extern const weft_embedded_file demo_assets[];

#define EACH(name) extern const demo demo_##name;
DEMOS
#undef EACH

#define EACH(name) &demo_##name,
const demo *const demos[] = {DEMOS NULL};

bool demo_start(const demo *chosen, weft_engine engine, int count)
{
    for (const weft_embedded_file *file = demo_assets; file->name; file++) {
        if (!weft_engine_mount(engine, file->name, file->bytes, file->size))
            return false;
    }
    return weft_scene_set_background(engine, (weft_color){58, 68, 102, 255}) &&
           chosen->build(engine, count ? count : chosen->count);
}
