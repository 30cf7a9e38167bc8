/* Writes whole files, through a draft that takes the old file's place. */
#include "file.h"

#include "engine/base/failure.h"
#include "path.h"

#include <SDL.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_stream(const char *path, const char *mode, const void *data, size_t size,
                         bool durably)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    bool written = fwrite(data, 1, size, file) == size &&
                   (!durably || (fflush(file) == 0 && fsync(fileno(file)) == 0));
    return fclose(file) == 0 && written;
}

/* The file keeps its permissions, and one that they protect is left alone. `old` may be NULL. */
static bool replace(const char *path, const struct stat *old, const void *data, size_t size,
                    bool durably)
{
    if (old && access(path, W_OK) != 0)
        return false;
    char draft[FILENAME_MAX];
    (void)snprintf(draft, sizeof draft, "%.*s.weft-%llx.tmp", (int)(weft_path_name(path) - path),
                   path, (unsigned long long)SDL_GetPerformanceCounter());
    bool drafted = write_stream(draft, "wbx", data, size, durably);
    if (drafted && old)
        (void)chmod(draft, old->st_mode & 0777); /* some file systems have none */
    if (drafted && rename(draft, path) == 0)
        return true;
    int cause = errno;
    (void)remove(draft);
    errno = cause;
    return false;
}

/* A device or a pipe is written to, never replaced. Nor is a link: the file behind it is. */
static bool write_clean(const char *path, const void *data, size_t size, bool durably)
{
    struct stat status;
    char real[PATH_MAX];
    if (stat(path, &status) != 0)
        return replace(path, NULL, data, size, durably);
    if (!S_ISREG(status.st_mode))
        return write_stream(path, "wb", data, size, false);
    return replace(realpath(path, real) ? real : path, &status, data, size, durably);
}

static bool write_file(const char *path, const void *data, size_t size, bool durably)
{
    char *clean = weft_path_normalize(path);
    bool ok = clean && (write_clean(clean, data, size, durably) ||
                        weft_fail(WEFT_ERROR_FILE, "cannot write the file: %s", strerror(errno)));
    weft_free(clean);
    return ok;
}

bool weft_file_write(const char *path, const void *data, size_t size)
{
    return write_file(path, data, size, false);
}

bool weft_file_write_durably(const char *path, const void *data, size_t size)
{
    return write_file(path, data, size, true);
}
