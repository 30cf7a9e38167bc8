/* Files on Linux and in a browser. The locks are flock()'s, because those of fcntl() do not hold
 * between the threads of one process. */
#include "engine/platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= WEFT_MAX_PATH, "realpath() would overrun its buffer");

const bool weft_disk_has_network_paths = false;

weft_file_stamp weft_disk_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (weft_file_stamp){0};
    return (weft_file_stamp){status.st_dev, status.st_ino, (uint64_t)status.st_size,
                             (uint64_t)status.st_ctim.tv_sec << 32 |
                                 (uint64_t)status.st_ctim.tv_nsec};
}

bool weft_disk_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

const char *weft_disk_resolve_links(const char *path, char buffer[WEFT_MAX_PATH])
{
    return realpath(path, buffer) ? buffer : path;
}

bool weft_disk_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

/* Fails if another process found the file between its creation and now. On a file system without
 * locks it succeeds, since weft_disk_remove_unless_locked() removes nothing there. */
static bool lock(int file, const char *path)
{
    if (flock(file, LOCK_EX | LOCK_NB) != 0)
        return errno != EWOULDBLOCK;
    return access(path, F_OK) == 0;
}

int weft_disk_create_locked(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 || lock(file, path))
        return file;
    (void)close(file);
    errno = EEXIST;
    return -1;
}

void weft_disk_remove_unless_locked(const char *path)
{
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    if (flock(file, LOCK_SH | LOCK_NB) == 0)
        (void)unlink(path);
    (void)close(file);
}

void weft_disk_set_permissions(int descriptor, unsigned mode)
{
    (void)fchmod(descriptor, mode & 0777);
}

bool weft_disk_flush(int descriptor)
{
    return fsync(descriptor) == 0;
}

bool weft_disk_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}
