/* Changes that tend to leave a file's syntax whole, so that they reach what lies past its parser.
 * Each returns the new size, or 0 if it changed nothing. */
#ifndef WEFT_FUZZ_MUTATION_H
#define WEFT_FUZZ_MUTATION_H

#include <stddef.h>
#include <stdint.h>

/* Replaces, repeats or drops a number, a word, a line, or a JSON value or member. */
size_t mutate_text(char *bytes, size_t size, size_t room, uint32_t seed);

/* Writes an extreme big-endian float over what looks like another. */
size_t mutate_float(char *bytes, size_t size, uint32_t seed);

#endif
