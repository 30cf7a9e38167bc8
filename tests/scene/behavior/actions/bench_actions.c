/* Many short actions: 10,000 sprites, each of which runs a new sequence about twice a second. */
#include "scenes.h"

#include <weft/actions.h>
#include <weft/random.h>

enum {
    SPRITES = 10000
};

static weft_random generator;

static weft_vec2 random_position(void)
{
    float x = weft_random_float(&generator, 0, 1280);
    return (weft_vec2){x, weft_random_float(&generator, 0, 720)};
}

static void wander(weft_node sprite, void *context)
{
    float seconds = weft_random_float(&generator, 0.25f, 0.75f);
    weft_action move = weft_ease(WEFT_EASE_OUT_QUAD, weft_move_to(random_position(), seconds));
    weft_node_run(sprite, weft_sequence(weft_together(move, weft_rotate_by(90, seconds)),
                                        weft_call(wander, context)));
}

static bool build(weft_engine engine)
{
    weft_sprite_desc desc = {
        .texture = weft_texture_create(engine, &(weft_texture_desc){.width = 16, .height = 16})};
    for (int i = 0; i < SPRITES; i++) {
        desc.position = random_position();
        weft_node sprite = weft_sprite_create(weft_scene_root(engine), &desc);
        if (!weft_node_after(sprite, 0, wander, NULL).id)
            return false;
    }
    return true;
}

static void print_ratio(const scoreboard *board)
{
    print_target("actions / floor of moving",
                 scene_result(board, "actions").mean_ms / floor_ms(board), 2);
}

const bench_feature bench_actions = {
    (const bench_scene[]){{.name = "actions", .build = build}, {0}}, print_ratio};
