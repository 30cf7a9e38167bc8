/* The program of the web gallery. It prints the list of demos, which the page shows, and runs the
 * one that its argument names, or else the first. */
#include "demos.h"

#include <weft/inspector.h>

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    const demo *chosen = argc > 1 ? NULL : demos[0];
    for (const demo *const *listed = demos; *listed; listed++) {
        printf("%s\t%s\n", (*listed)->name, (*listed)->summary);
        if (argc > 1 && strcmp((*listed)->name, argv[1]) == 0)
            chosen = *listed;
    }
    if (!chosen) {
        (void)fputs("There is no such demo.\n", stderr);
        return 1;
    }
    weft_engine engine = weft_engine_create(&(weft_engine_desc){.title = chosen->name});
    if (!engine.id)
        return 1;
    weft_screen_desc screen = {.size = {(float)chosen->width, (float)chosen->height}};
    bool ok = weft_screen_configure(engine, &screen) && demo_start(chosen, engine, 0) &&
              weft_director_set_overlay(engine, chosen->count != 0) &&
              weft_inspector_set_keys(engine, "/weft-frame.html") && weft_director_run(engine);
    weft_engine_destroy(engine);
    return ok ? 0 : 1;
}
