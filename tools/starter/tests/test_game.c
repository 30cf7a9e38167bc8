/* Plays the game with no display. With --update, what it draws becomes the reference image. */
#include "game.h"

#include <weft/test.h>

#include <stdio.h>
#include <string.h>

static bool update;

/* A bot holds the same controls as a player, and makes for the oldest star. */
static bool chase_stars(game *state, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        weft_node star = weft_node_first_child(state->stars);
        float gap = star.id ? weft_node_position(star).x - weft_node_position(state->basket).x : 0;
        weft_input_set(state->engine, "left", gap < -8 ? 1 : 0);
        weft_input_set(state->engine, "right", gap > 8 ? 1 : 0);
        if (!weft_director_update(state->engine, 1 / 60.0f))
            return false;
    }
    return weft_test_step(state->engine, 0);
}

static bool a_bot_catches_every_star(game *state)
{
    return chase_stars(state, 600) && state->score == 7 && state->lives == 3;
}

static bool an_idle_player_loses_and_can_play_again(game *state)
{
    return weft_test_step(state->engine, 30) && state->lives == 0 &&
           weft_input_set(state->engine, "again", 1) && weft_test_step(state->engine, 0.1) &&
           state->lives == 3;
}

static bool it_looks_right_in_one_draw(game *state)
{
    /* The tolerance allows for the rounding of other drivers. */
    weft_reference_desc reference = {
        .path = "tests/playing.png", .tolerance = {.channel = 3}, .update = update};
    return chase_stars(state, 320) && weft_test_image(state->engine, &reference) &&
           weft_test_budget(state->engine, 1, SIZE_MAX);
}

static bool run(const char *name, bool (*test)(game *state))
{
    weft_engine engine =
        weft_test_create(&(weft_test_desc){.width = GAME_WIDTH, .height = GAME_HEIGHT, .seed = 1});
    game state;
    bool passed = engine.id && game_start(&state, engine) && test(&state);
    printf("%s - %s\n", passed ? "ok" : "not ok", name);
    weft_engine_destroy(engine);
    return passed;
}

#define RUN(test) run(#test, test)

int main(int argc, char **argv)
{
    update = argc > 1 && strcmp(argv[1], "--update") == 0;
    bool passed = RUN(a_bot_catches_every_star);
    passed &= RUN(an_idle_player_loses_and_can_play_again);
    passed &= RUN(it_looks_right_in_one_draw);
    return passed ? 0 : 1;
}
