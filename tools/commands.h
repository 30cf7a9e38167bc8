/* The subcommands. Each returns the exit status. */
#ifndef WEFT_COMMANDS_H
#define WEFT_COMMANDS_H

#include "options.h"

int run_render(const options *given);
int run_explain(const options *given);
int run_view(const options *given);
int run_demo(const options *given);
int run_compare(const options *given);
int run_pose(const options *given);
int run_new(const options *given);

/* outputs.c */

/* Refuses output files that plainly cannot be written, or are inputs, before any is written. */
bool check_outputs(const options *given);

/* skeletons.c */

/* The file that the command names, in the skins that it asks for. None after a message. */
weft_node open_skeleton(weft_engine engine, const options *given);

/* Plays the animation that the options name from `seconds` on, with its physics at rest. */
bool start_skeleton_at(weft_node skeleton, const options *given, float seconds, bool loop);

/* Loads the file that the command names, which must be a skeleton if the options are for one. */
bool load_operand(weft_engine engine, const options *given);

/* In every skeleton of the scene. */
bool hide_attachments(weft_engine engine, uint32_t kinds);

/* still.c */

/* Applies the drawing options to an engine whose scene is built. */
bool configure(weft_engine engine, const options *given);

/* Configures the engine, runs it to the frame that the options ask for, and reports that frame. */
bool take_still(weft_engine engine, const options *given, bool explain);

#endif
