/* Catch the falling stars. The window and the tests both start the game from here. */
#ifndef GAME_H
#define GAME_H

#include <weft/weft.h>

enum {
    GAME_WIDTH = 640,
    GAME_HEIGHT = 360
};

typedef struct game {
    weft_engine engine;
    weft_node basket, stars, status, game_over;
    int score, lives;
    float next_star; /* in seconds */
} game;

/* Builds the scene. `state` must last as long as the engine. */
bool game_start(game *state, weft_engine engine);

#endif
