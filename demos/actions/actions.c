/* Everything here moves by actions, each written as one expression. */
#include "demos.h"

#include <weft/actions.h>
#include <weft/debug.h>

static weft_node add_sprite(weft_node parent, const char *image, float x, float y)
{
    return weft_sprite_create(parent, &(weft_sprite_desc){.image = image, .position = {x, y}});
}

static bool run_for_ever(weft_node node, weft_action action)
{
    return weft_node_run(node, weft_repeat(WEFT_FOREVER, action)).id;
}

static void show_name(weft_node node, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_debug_text(weft_node_engine(node), (weft_vec2){16, weft_node_position(node).y - 4},
                    (weft_color){255, 255, 255, 255}, "%s", weft_node_name(node));
}

static bool race_the_easings(weft_node root)
{
    static const char *const names[] = {"sine", "quad", "cubic", "quart",   "quint",
                                        "expo", "circ", "back",  "elastic", "bounce"};
    bool ok = true;
    for (unsigned i = 0; ok && i < sizeof names / sizeof *names; i++) {
        weft_node runner = add_sprite(root, "bunny.png", 90, 36 + 45 * (float)i);
        weft_action dash =
            weft_ease(WEFT_EASE_OUT_SINE + 3 * i, weft_move_by((weft_vec2){240, 0}, 1.5f));
        ok = weft_node_set_name(runner, names[i]) && weft_node_set_update(runner, show_name) &&
             run_for_ever(runner, weft_there_and_back(weft_sequence(dash, weft_wait(0.25f))));
    }
    return ok;
}

static bool somersault(weft_node hero)
{
    weft_action squash = weft_there_and_back(weft_together(
        weft_scale_by((weft_vec2){1.3f, 0.7f}, 0.1f), weft_move_by((weft_vec2){0, 10}, 0.1f)));
    weft_action leap = weft_together(weft_jump_by((weft_vec2){280, 0}, 110, 0.9f),
                                     weft_ease(WEFT_EASE_IN_OUT_SINE, weft_rotate_by(360, 0.9f)));
    return run_for_ever(hero, weft_there_and_back(weft_sequence(squash, leap, weft_wait(0.15f))));
}

static void shed_spark(weft_node comet, void *context)
{
    (void)context;
    weft_sprite_desc desc = {.image = "glow.png",
                             .position = weft_node_position(comet),
                             .color = {255, 220, 120, 255},
                             .blend = WEFT_BLEND_ADD};
    weft_node spark = weft_sprite_create(weft_node_parent(comet), &desc);
    weft_node_set_scale(spark, (weft_vec2){0.4f, 0.4f});
    weft_node_run(spark, weft_sequence(weft_together(weft_scale_to((weft_vec2){0, 0}, 1),
                                                     weft_tint_to((weft_color){255, 0, 90, 80}, 1)),
                                       weft_destroy_self()));
}

static bool fly_a_figure_of_eight(weft_node comet)
{
    const weft_vec2 way[] = {{660, 120}, {780, 50},  {860, 120}, {780, 190}, {660, 120},
                             {540, 50},  {460, 120}, {540, 190}, {660, 120}};
    weft_action lap = weft_move_along(way, sizeof way / sizeof *way, 2.5f);
    weft_action shed = weft_sequence(weft_call(shed_spark, NULL), weft_wait(0.01f));
    return weft_node_run(comet, weft_together(weft_repeat(WEFT_FOREVER, lap),
                                              weft_repeat(WEFT_FOREVER, shed)))
        .id;
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine);
    return race_the_easings(root) && somersault(add_sprite(root, "hero.png", 520, 380)) &&
           fly_a_figure_of_eight(weft_node_create(root, NULL));
}

const demo demo_actions = {
    "actions", "easings, a jump and a curve, one expression each", 960, 480, 0, build};
