/* As much of POSIX's header as tests use. The pattern must be an absolute path. */
#ifndef TESTS_SUPPORT_WINDOWS_GLOB_H
#define TESTS_SUPPORT_WINDOWS_GLOB_H

#include <stddef.h>

typedef struct glob_t {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;

int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
