/* The POSIX calls that tests use and MinGW lacks. */
#ifndef TESTS_SUPPORT_WINDOWS_POSIX_H
#define TESTS_SUPPORT_WINDOWS_POSIX_H

#include <direct.h>
#include <io.h>

#define mkdir(path, mode) _mkdir(path)

int setenv(const char *name, const char *value, int overwrites);
int unsetenv(const char *name);
char *mkdtemp(char *pattern);
char *stpcpy(char *to, const char *from);

/* The result has forward slashes. */
char *realpath(const char *path, char *buffer);

#endif
