/* A player that sees only the scene's nodes, and acts only through the keyboard. */
#ifndef SWARM_BOT_H
#define SWARM_BOT_H

#include "demos.h"

extern const demo demo_swarm;

/* Sets the keys for the next update. `frame` counts the calls. */
void bot_play(weft_engine engine, int frame);

/* The screens are "title", "play", "grow", "pause", "won" and "lost". */
bool on_screen(weft_engine engine, const char *name);

#endif
