/* One entry point for each of Weft's readers, which libFuzzer and the replay test share. Each loads
 * its input, and then uses and draws whatever was accepted. */
#ifndef WEFT_FUZZ_READERS_H
#define WEFT_FUZZ_READERS_H

#include "rules.h"

typedef struct input {
    const char *path; /* where it is mounted */
    const char *text; /* its bytes, and then a NUL */
    size_t size;
} input;

typedef struct reader {
    const char *name;
    const char *folder; /* of the files that an input may name, from the source root */
    bool (*read)(const input *in);
} reader;

/* The list ends with one that has no name. */
extern const reader readers[];

/* Whether the reader accepted the input. Needs a watched engine, and leaves its tree empty. */
bool feed(const reader *to, const void *bytes, size_t size);

#endif
