/* Checks a command's output files before it starts. */
#include "commands.h"

#include "engine/platform/disk.h"

#include <SDL_stdinc.h>
#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* As the library reads a path. The caller frees it. */
static char *with_slashes(const char *path)
{
    char *copy = path ? SDL_strdup(path) : NULL;
    for (char *slash = copy; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    return copy;
}

static bool is_same_file(const char *input, weft_file_stamp output)
{
    char *path = with_slashes(input);
    weft_file_stamp stamp = path ? weft_disk_stamp(path) : (weft_file_stamp){0};
    SDL_free(path);
    return stamp.number && stamp.volume == output.volume && stamp.number == output.number;
}

static bool is_input(const options *given, weft_file_stamp output)
{
    for (int i = 0; i < given->operand_count; i++) {
        if (is_same_file(given->operands[i], output))
            return true;
    }
    return is_same_file(given->atlas, output) || is_same_file(given->replay, output);
}

/* Why the file cannot be written, or NULL. It spoils `path`. */
static const char *obstacle(const options *given, char *path)
{
    struct stat status;
    if (!path || !*path)
        return strerror(path ? ENOENT : ENOMEM);
    if (stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode))
            return S_ISDIR(status.st_mode) ? strerror(EISDIR) : NULL;
        if (is_input(given, weft_disk_stamp(path)))
            return "the command also reads it; give the output another name";
    }
    return access(dirname(path), W_OK) == 0 ? NULL : strerror(errno);
}

bool check_outputs(const options *given)
{
    const char *const paths[] = {given->output, given->html, given->dump, given->diff,
                                 given->record};
    for (size_t i = 0; i < SDL_arraysize(paths); i++) {
        char *path = with_slashes(paths[i]);
        const char *why = paths[i] ? obstacle(given, path) : NULL;
        SDL_free(path);
        if (why)
            return complain("%s: cannot write the file: %s", paths[i], why);
    }
    return true;
}
