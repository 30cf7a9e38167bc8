/* A list of 1,000 buttons under the mouse, first idle and then scrolling. */
#include "tests/bench/scenes.h"

#include <math.h>

static weft_node list;

static bool build(weft_engine engine)
{
    list = weft_list_create(weft_scene_root(engine), &(weft_widget_desc){.size = {400, 720}});
    for (int i = 0; i < 1000; i++) {
        if (!weft_button_create(list, &(weft_widget_desc){.text = "An item"}).id)
            return false;
    }
    return weft_input_send(engine, &(weft_input_event){WEFT_INPUT_MOVE, .position = {100, 100}});
}

static bool scroll_and_step(weft_engine engine)
{
    return weft_widget_set_value(list, fmodf(7 * 60 * (float)weft_director_time(engine), 40000)) &&
           weft_director_step(engine, 1.0f / 60);
}

static void print_widget_targets(const scoreboard *board)
{
    result still = scene_result(board, "widgets");
    print_target("bytes uploaded by a list of 1,000 buttons at rest",
                 isnan(still.mean_ms) ? NAN : (double)still.uploaded_bytes, 0);
}

static const bench_scene scenes[] = {
    {"widgets", build, NULL, NULL},
    {"widgets-scroll", build, scroll_and_step, NULL},
    {0},
};

const bench_feature bench_widgets = {scenes, print_widget_targets};
