/* A game of 100,000 nodes with the inspector's keys, for the tests that drive its panel in a window
 * and in a browser. It prints the keys that reach it, and the place of its hero when that changes.
 */
#include <weft/inspector.h>
#include <weft/weft.h>

#include <stdio.h>

enum {
    NODES = 100000,
    COLUMNS = 400
};

static void report(weft_node hero, float seconds, void *user_data)
{
    (void)seconds;
    weft_vec2 *last = user_data, at = weft_node_position(hero);
    const weft_input_event *event;
    for (size_t i = 0; (event = weft_input_event_at(weft_node_engine(hero), i)); i++) {
        if (event->type == WEFT_INPUT_PRESS)
            printf("press %s\n", event->control);
    }
    if (at.x != last->x || at.y != last->y)
        printf("hero %g %g\n", (double)at.x, (double)at.y);
    *last = at;
    (void)fflush(stdout);
}

int main(void)
{
    static weft_vec2 last;
    weft_engine engine = weft_engine_create(&(weft_engine_desc){.title = "Crowd"});
    weft_node root = weft_scene_root(engine);
    weft_node crowd = weft_node_create(root, &(weft_node_desc){.name = "crowd"});
    for (int i = 0; i < NODES; i++) {
        const int row = i / COLUMNS;
        char name[16];
        (void)snprintf(name, sizeof name, "n%d", i);
        weft_rect_create(crowd, &(weft_rect_desc){name,
                                                  {8 * (float)(i % COLUMNS), 8 * (float)row},
                                                  {6, 6},
                                                  .color = {0, 0, 128, 255}});
    }
    weft_node hero = weft_rect_create(
        root,
        &(weft_rect_desc){"[color=red]<b>hero", {100, 100}, {40, 40}, .color = {255, 0, 0, 255}});
    bool ok = weft_scene_set_background(engine, weft_rgb(0, 0, 0)) &&
              weft_node_set_user_data(hero, &last) && weft_node_set_update(hero, report) &&
              weft_inspector_set_keys(engine, "capture.html") && weft_director_run(engine);
    weft_engine_destroy(engine);
    return ok ? 0 : 1;
}
