/* The scene and the rules. */
#include "game.h"

#include <math.h>

enum {
    LIVES = 3,
    BASKET_Y = 320,
    BASKET_REACH = 40, /* from its middle */
    BASKET_SPEED = 420 /* a second */
};

static void fall(weft_node star, float seconds, void *user_data)
{
    game *state = user_data;
    weft_vec2 at = weft_node_position(star);
    at.y += (120 + 4 * (float)state->score) * seconds;
    weft_node_set_position(star, at);
    weft_node_set_rotation(star, at.y);

    weft_vec2 basket = weft_node_position(state->basket);
    bool caught = hypotf(at.x - basket.x, at.y - basket.y) < BASKET_REACH;
    bool missed = at.y > GAME_HEIGHT + 16;
    if (state->lives > 0) {
        state->score += caught;
        state->lives -= missed;
    }
    if (caught || missed)
        weft_node_destroy(star);
}

static void drop_star(game *state)
{
    /* Chance comes from the engine, so that a test can seed it. */
    float x = 40 + (GAME_WIDTH - 80) * weft_director_random(state->engine);
    weft_node star = weft_sprite_create(
        state->stars, &(weft_sprite_desc){.image = "star.png", .position = {x, -16}});
    weft_node_set_user_data(star, state);
    weft_node_set_update(star, fall);
    state->next_star = 1.2f;
}

static void steer(const game *state, float seconds)
{
    float x = weft_node_position(state->basket).x, most = BASKET_SPEED * seconds;
    if (weft_input_held(state->engine, "touch:1"))
        x += fminf(fmaxf(weft_input_pointer(state->engine, 1).x - x, -most), most);
    else
        x += weft_input_axis(state->engine, "left", "right") * most;
    x = fminf(fmaxf(x, BASKET_REACH), GAME_WIDTH - BASKET_REACH);
    weft_node_set_position(state->basket, (weft_vec2){x, BASKET_Y});
}

static void restart(game *state)
{
    for (weft_node star; (star = weft_node_first_child(state->stars)).id;)
        weft_node_destroy(star);
    state->score = 0;
    state->lives = LIVES;
}

static void update(weft_node root, float seconds, void *user_data)
{
    (void)root;
    game *state = user_data;
    if (state->lives > 0) {
        steer(state, seconds);
        state->next_star -= seconds;
        if (state->next_star <= 0)
            drop_star(state);
    } else if (weft_input_pressed(state->engine, "again")) {
        restart(state);
    }
    if (weft_input_pressed(state->engine, "escape"))
        weft_engine_quit(state->engine);
    weft_label_printf(state->status, "Stars %d   Lives %d", state->score, state->lives);
    weft_node_set_visible(state->game_over, state->lives == 0);
}

bool game_start(game *state, weft_engine engine)
{
    weft_node root = weft_scene_root(engine);
    weft_vec2 middle = {GAME_WIDTH / 2.0f, GAME_HEIGHT / 2.0f};
    *state = (game){.engine = engine, .lives = LIVES};
    state->stars = weft_node_create(root, &(weft_node_desc){.name = "stars"});
    state->basket = weft_sprite_create(
        root, &(weft_sprite_desc){.image = "basket.png", .position = {middle.x, BASKET_Y}});
    state->status = weft_label_create(
        root, &(weft_label_desc){.name = "status", .position = {12, 8}, .font_size = 20});
    state->game_over =
        weft_label_create(root, &(weft_label_desc){.text = "Space or a tap plays again",
                                                   .position = middle,
                                                   .anchor = {0.5f, 0.5f},
                                                   .font_size = 32});

    /* A call that fails has said why on standard error. */
    return state->stars.id && state->basket.id && state->status.id && state->game_over.id &&
           weft_screen_configure(engine, &(weft_screen_desc){.size = {GAME_WIDTH, GAME_HEIGHT}}) &&
           weft_scene_set_background(engine, (weft_color){28, 32, 64, 255}) &&
           weft_input_bind(engine, "left", "arrow_left a pad_left stick_left") &&
           weft_input_bind(engine, "right", "arrow_right d pad_right stick_right") &&
           weft_input_bind(engine, "again", "space pad_a touch") &&
           weft_node_set_user_data(root, state) && weft_node_set_update(root, update);
}
