/* Plays the game in `engine` as a player does: by its controls, and by what is on the screen. */
#ifndef WEFT_TEST_RPG_PLAYER_H
#define WEFT_TEST_RPG_PLAYER_H

#include "support.h"

#define PLAYTHROUGH "tests/demos/rpg/playthrough.replay"

/* At the title screen of a new engine, with a pixel to each of the game's. */
void launch(void);

/* Each frame is 1/60 s, and is not drawn. */
void pass_frames(int count);
void tap(const char *control);

/* Moves the focus down to the button of this name, and presses it. */
void choose(const char *name);

const char *screen_name(void);
weft_vec2 hero_position(void);
const char *goal(void);

/* Walks to the nth node of this name, and fights on the way. Then uses it, and reads what it says.
 */
void visit(const char *name, int nth);
void go_through_exit(void);

/* From the title screen to the ending. */
void win(void);

#endif
