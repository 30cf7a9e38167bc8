/* The command line of one subcommand. */
#ifndef WEFT_OPTIONS_H
#define WEFT_OPTIONS_H

#include <weft/weft.h>

enum {
    EXIT_DIFFERENT = 1, /* a comparison or a test failed */
    EXIT_BAD_INPUT = 2
};

/* Options come in sets, and a subcommand takes whole sets. */
enum {
    OPTIONS_DRAWING = 1 << 0, /* how to draw */
    OPTIONS_STILL = 1 << 1,   /* which frame to take, and what to do with it */
    OPTIONS_EXPLAIN = 1 << 2,
    OPTIONS_DEMO = 1 << 3
};

typedef struct options {
    char **operands;
    int operand_count;

    int width, height; /* 0 keeps the scene's own */
    weft_batching batching;
    uint32_t disabled;
    bool gles, overlay;

    const char *output;
    double time;
    int frames;
    bool stats;

    bool json;

    int count;
    bool list, explain;

    bool help;
} options;

/* `argv[0]` is the subcommand. Says what is wrong, if anything is. */
bool options_parse(options *out, unsigned sets, int argc, char **argv);
void options_print_help(unsigned sets);

/* Prints a message to standard error, and is false. */
#ifdef __GNUC__
__attribute__((format(printf, 1, 2)))
#endif
bool complain(const char *format, ...);

#endif
