/* Presses the game's controls, and reads its screens. */
#include "player.h"

#include "demos.h"

extern const demo demo_platformer;

void launch(void)
{
    assert_true(weft_engine_resize(engine, 384, 216));
    assert_true(demo_start(&demo_platformer, engine, 0));
    assert_string_equal(screen_name(), "title");
}

void relaunch(void)
{
    assert_true(weft_engine_destroy(engine));
    engine = weft_engine_create(&(weft_engine_desc){.headless = true, .gles = testing_gles()});
    root = weft_scene_root(engine);
    launch();
}

void press_play(void)
{
    tap("enter");
    assert_string_equal(screen_name(), "level");
}

void pass_frames(int count)
{
    for (int i = 0; i < count; i++)
        assert_true(weft_director_update(engine, 1.0f / 60));
}

void hold(const char *control, bool held)
{
    assert_true(weft_input_set(engine, control, held));
}

void tap(const char *control)
{
    hold(control, true);
    pass_frames(1);
    hold(control, false);
    pass_frames(1);
}

void lose_every_heart(void)
{
    hold("arrow_right", true);
    for (int turn = 0; hearts_shown() > 0; turn++) {
        assert_true(turn < 200);
        float before = hero_position().x;
        pass_frames(10);
        hold("z", hero_position().x == before);
    }
    hold("arrow_right", false);
    hold("z", false);
}

const char *screen_name(void)
{
    return weft_node_name(weft_stage_top(engine));
}

bool on_screen(const char *name)
{
    return strcmp(screen_name(), name) == 0;
}

const char *text_at(const char *path)
{
    weft_node label = weft_node_find(weft_stage_top(engine), path);
    assert_true(label.id);
    return weft_label_text(label);
}

weft_node in_level(const char *path)
{
    weft_node node = weft_node_find(weft_node_find(root, "level/world"), path);
    assert_true(node.id);
    return node;
}

weft_vec2 hero_position(void)
{
    return weft_node_position(in_level("map/things/hero"));
}

int hearts_shown(void)
{
    int count = 0;
    weft_node heart = weft_node_first_child(in_level("hud/hearts"));
    for (; heart.id; heart = weft_node_next_sibling(heart))
        count += strcmp(weft_frame_name(weft_sprite_frame(heart)), "life_full") == 0;
    return count;
}

int score_shown(void)
{
    return (int)strtol(weft_label_text(in_level("hud/score")), NULL, 10);
}
