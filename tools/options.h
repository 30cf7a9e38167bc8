/* The command line of one subcommand. */
#ifndef WEFT_OPTIONS_H
#define WEFT_OPTIONS_H

#include <weft/test.h>

enum {
    EXIT_DIFFERENT = 1, /* a comparison or a test failed */
    EXIT_BAD_INPUT = 2
};

/* Options come in sets, and a subcommand takes whole sets. */
enum {
    OPTIONS_DRAWING = 1 << 0, /* how to draw */
    OPTIONS_STILL = 1 << 1,   /* which frame to take, and what to do with it */
    OPTIONS_EXPLAIN = 1 << 2,
    OPTIONS_DEMO = 1 << 3,
    OPTIONS_COMPARE = 1 << 4,
    OPTIONS_VIEW = 1 << 5,
    OPTIONS_SKELETON = 1 << 6,
    OPTIONS_POSE = 1 << 7,
    OPTIONS_HELP = 1 << 8 /* which is in every set, and alone in this one */
};

typedef struct options {
    char **operands;
    int operand_count;

    int width, height; /* 0 keeps the scene's own */
    weft_batching batching;
    uint32_t disabled;
    bool gles, overlay, validate;
    uint32_t overlays, hidden;

    const char *atlas, *skin, *animation;

    const char *output;
    double time;
    int frames;
    bool stats, hardware;

    bool json, tree;
    const char *html, *dump;

    weft_tolerance tolerance;
    const char *diff;

    int count;
    bool list, explain;
    const char *record, *replay;

    bool help;
} options;

/* `argv[0]` is the subcommand. Says what is wrong, if anything is. */
bool options_parse(options *out, unsigned sets, int argc, char **argv);
void options_print_help(unsigned sets);

/* Prints a message to standard error, and is false. */
WEFT_PRINTF(1) bool complain(const char *format, ...);

#endif
