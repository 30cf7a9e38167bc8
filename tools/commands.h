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

/* still.c */

/* Applies the drawing options to an engine whose scene is built. */
bool configure(weft_engine engine, const options *given);

/* Updates by `seconds` in steps of at most 1/60 s, and draws nothing. */
bool fast_forward(weft_engine engine, double seconds);

/* Configures the engine, runs it to the frame that the options ask for, and reports that frame. */
bool take_still(weft_engine engine, const options *given, bool explain);

#endif
