/* The gallery as a program: it shows the list of demos, and runs each that is chosen. */
#include "demos.h"

#include <weft/inspector.h>

static bool run(const demo *chosen)
{
    weft_engine engine = weft_engine_create(&(weft_engine_desc){
        .title = chosen->name, .width = chosen->width, .height = chosen->height});
    if (!engine.id)
        return false;
    weft_screen_desc screen = {.size = {(float)chosen->width, (float)chosen->height}};
    bool ok = weft_screen_configure(engine, &screen) && demo_start(chosen, engine, 0) &&
              weft_inspector_set_keys(engine, "weft-frame.html") && weft_director_run(engine);
    weft_engine_destroy(engine);
    return ok;
}

int main(void)
{
    while (run(&demo_gallery)) {
        const demo *chosen = demo_gallery_take_choice();
        if (!chosen)
            return 0;
        run(chosen);
    }
    return 1;
}
