/* Plays the game in `engine` as a player does: by its controls, and by what is on the screen. */
#ifndef WEFT_TEST_PLAYER_H
#define WEFT_TEST_PLAYER_H

#include "support.h"

/* At the title screen, with a pixel to each of the game's. */
void launch(void);

/* The same in a new engine, as after a restart. */
void relaunch(void);

/* From the title screen to the start of the first level. */
void press_play(void);

/* Each frame is 1/60 s, and is not drawn. */
void pass_frames(int count);
void hold(const char *control, bool held);
void tap(const char *control);

/* Runs right and jumps only at walls, which costs every heart before the first pit is crossed. */
void lose_every_heart(void);

const char *screen_name(void);
bool on_screen(const char *name);
const char *text_at(const char *path); /* of a label in the top scene */

/* These look at the level, even under a menu. */
weft_node in_level(const char *path);
weft_vec2 hero_position(void);
int hearts_shown(void);
int score_shown(void);

#endif
