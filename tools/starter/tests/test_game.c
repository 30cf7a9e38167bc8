/* Plays the game with no display, and runs the scene tests in this folder. --help lists the
 * options, and --update makes what is drawn the reference images. */
#include "game.h"

#include <weft/test.h>

static game state;

/* A bot holds the same controls as a player, and makes for the oldest star. */
static bool chase_stars(weft_engine engine, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        weft_node star = weft_node_first_child(state.stars);
        float gap = star.id ? weft_node_position(star).x - weft_node_position(state.basket).x : 0;
        weft_input_set(engine, "left", gap < -8 ? 1 : 0);
        weft_input_set(engine, "right", gap > 8 ? 1 : 0);
        if (!weft_director_update(engine, 1 / 60.0f))
            return false;
    }
    return weft_test_step(engine, 0);
}

static bool a_bot_catches_every_star(weft_engine engine)
{
    return game_start(&state, engine) && chase_stars(engine, 600) &&
           WEFT_EXPECT(state.score == 7) && WEFT_EXPECT(state.lives == 3);
}

static bool it_looks_right_in_one_draw(weft_engine engine)
{
    return game_start(&state, engine) && chase_stars(engine, 320) &&
           weft_test_image(engine, &(weft_reference_desc){.path = "tests/playing.png"}) &&
           weft_test_budget(engine, 1, SIZE_MAX);
}

/* The recording has a checkpoint, whose image and budget are checked on the way. */
static bool an_idle_player_loses_and_can_play_again(weft_engine engine)
{
    return weft_replay_play(engine, "tests/idle.txt") && game_start(&state, engine) &&
           weft_test_replay(engine, NULL) && WEFT_EXPECT(state.lives == 3);
}

int main(int argc, char **argv)
{
    static const weft_test_case cases[] = {
        {"a bot catches every star", a_bot_catches_every_star},
        {"it looks right in one draw", it_looks_right_in_one_draw},
        {"an idle player loses and can play again", an_idle_player_loses_and_can_play_again},
        {NULL, NULL},
    };
    return weft_test_main(
        argc, argv,
        &(weft_suite_desc){.folder = "tests",
                           .tolerance = {.portable = true},
                           .cases = cases,
                           .engine = {.width = GAME_WIDTH, .height = GAME_HEIGHT, .seed = 1}});
}
