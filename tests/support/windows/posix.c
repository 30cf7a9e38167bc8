/* Stands in for the POSIX calls that tests use. */
#include "posix.h"

#include "glob.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int setenv(const char *name, const char *value, int overwrites)
{
    return !overwrites && getenv(name) ? 0 : _putenv_s(name, value);
}

int unsetenv(const char *name)
{
    return _putenv_s(name, "");
}

char *mkdtemp(char *pattern)
{
    return _mktemp(pattern) && _mkdir(pattern) == 0 ? pattern : NULL;
}

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *realpath(const char *path, char *buffer)
{
    if (!_fullpath(buffer, path, FILENAME_MAX))
        return NULL;
    for (char *slash = buffer; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return buffer;
}

static void add_path(glob_t *found, const char *path)
{
    char **paths = realloc(found->gl_pathv, (found->gl_pathc + 1) * sizeof *paths);
    if (!paths)
        abort();
    found->gl_pathv = paths;
    paths[found->gl_pathc++] = _strdup(path);
}

/* The pattern ends at a slash. A set in brackets has no ranges. */
static bool matches(const char *pattern, const char *name) /* NOLINT(misc-no-recursion) */
{
    if (!*pattern || *pattern == '/')
        return !*name;
    if (*pattern == '*')
        return matches(pattern + 1, name) || (*name && matches(pattern, name + 1));
    size_t length = *pattern == '[' ? strcspn(pattern, "]") + 1 : 1;
    return *name && (*pattern == '?' || memchr(pattern, *name, length)) &&
           matches(pattern + length, name + 1);
}

/* Expands the first component that has a wildcard, and then the rest. */
static void expand(const char *pattern, glob_t *found) /* NOLINT(misc-no-recursion) */
{
    const char *star = strpbrk(pattern, "*?["), *name = star;
    if (!star) {
        if (_access(pattern, 0) == 0)
            add_path(found, pattern);
        return;
    }
    const char *rest = star + strcspn(star, "/");
    while (name[-1] != '/')
        name--;
    char path[2 * FILENAME_MAX];
    (void)snprintf(path, sizeof path, "%.*s*", (int)(name - pattern), pattern);
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(path, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        if ((entry.cFileName[0] != '.' || *name == '.') && matches(name, entry.cFileName) &&
            snprintf(path, sizeof path, "%.*s%s%s", (int)(name - pattern), pattern, entry.cFileName,
                     rest) > 0)
            expand(path, found);
    } while (FindNextFileA(search, &entry));
    FindClose(search);
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found)
{
    (void)flags, (void)on_error;
    *found = (glob_t){0};
    expand(pattern, found);
    return found->gl_pathc == 0;
}

void globfree(glob_t *found)
{
    for (size_t i = 0; i < found->gl_pathc; i++)
        free(found->gl_pathv[i]);
    free(found->gl_pathv);
}
