/* A game with no build file, no assets, a window of fixed size, and a loop of its own. It counts
 * frames until a key is pressed. R hands the loop to Weft, and any other key ends it with a
 * failure. */
#include <weft/weft.h>

#include <stdio.h>

static void quit_on_escape(weft_engine engine, void *context)
{
    (void)context;
    if (weft_input_pressed(engine, "escape"))
        weft_engine_quit(engine);
}

int main(void)
{
    weft_engine engine = weft_engine_create(&(weft_engine_desc){.fixed_size = true});
    weft_scene_set_background(engine, weft_rgb(0, 128, 0));
    int frames = 0;
    while (weft_director_frame(engine) && !weft_input_event_at(engine, 0))
        frames++;
    printf("frames %d\n", frames);
    bool ok =
        weft_input_pressed(engine, "r")
            ? weft_director_add_listener(engine, WEFT_EVENT_AFTER_UPDATE, quit_on_escape, NULL) &&
                  weft_director_run(engine)
            : weft_texture_create(engine, &(weft_texture_desc){.path = "<b>.png"}).id;
    weft_engine_destroy(engine);
    return ok ? 0 : 1;
}
