/* The subcommands. Each returns the exit status. */
#ifndef WEFT_COMMANDS_H
#define WEFT_COMMANDS_H

#include "options.h"

int run_render(const options *given);
int run_explain(const options *given);
int run_view(const options *given);
int run_demo(const options *given);
int run_compare(const options *given);
int run_test(const options *given);
int run_pose(const options *given);
int run_new(const options *given);

/* pose.c */

/* Loads the file that the command names, which must be a skeleton if the options are for one. */
bool load_operand(weft_engine engine, const options *given);

/* In every skeleton of the scene. */
bool hide_attachments(weft_engine engine, uint32_t kinds);

/* still.c */

/* Applies the drawing options to an engine whose scene is built. */
bool configure(weft_engine engine, const options *given);

/* Updates by `seconds` in steps of at most 1/60 s, and draws nothing. */
bool fast_forward(weft_engine engine, double seconds);

/* Configures the engine, runs it to the frame that the options ask for, and reports that frame. */
bool take_still(weft_engine engine, const options *given, bool explain);

#endif
