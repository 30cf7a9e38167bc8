/* A benchmark of the inspector's panel over 100,000 nodes, which are all in view and in its tree.
 */
#include "tests/bench/scenes.h"

#include <weft/inspector.h>

enum {
    NODES = 100000,
    COLUMNS = 400
};

static bool build(weft_engine engine)
{
    bool ok = true;
    for (int i = 0; ok && i < NODES; i++) {
        const int row = i / COLUMNS;
        ok = weft_rect_create(
                 weft_scene_root(engine),
                 &(weft_rect_desc){.position = {3 * (float)(i % COLUMNS), 2 * (float)row},
                                   .size = {2, 1}})
                 .id;
    }
    return ok && weft_inspector_set_open(engine, true);
}

static bool act(weft_engine engine, weft_vec2 at, weft_input_event event)
{
    return weft_input_send(engine, &(weft_input_event){WEFT_INPUT_MOVE, .position = at}) &&
           weft_input_send(engine, &event) && weft_input_set(engine, "mouse_left", 0) &&
           weft_director_step(engine, 1.0f / 60);
}

static bool scroll(weft_engine engine)
{
    const weft_vec2 tree = {weft_engine_size(engine).x - 100, 150};
    return act(engine, tree, (weft_input_event){WEFT_INPUT_WHEEL, .wheel = {0, 1}});
}

static bool pick(weft_engine engine)
{
    static int column;
    column = (column + 1) % 100;
    return act(engine, (weft_vec2){3 * (float)column, 100},
               (weft_input_event){WEFT_INPUT_PRESS, .control = "mouse_left"});
}

static const bench_scene scenes[] = {{"inspector", build, NULL, NULL},
                                     {"inspector-scroll", build, scroll, NULL},
                                     {"inspector-pick", build, pick, NULL},
                                     {0}};

const bench_feature bench_panel = {scenes, NULL};
