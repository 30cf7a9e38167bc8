/* Finds and reads whole files, and writes them atomically by renaming a temporary file. */
#include "file.h"

#include "engine/base/failure.h"
#include "engine/platform/disk.h"
#include "find_file.h"
#include "package.h"
#include "path.h"
#include "temporary_file.h"

#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static void notify_on_file(const weft_mounts *mounts, const char *path)
{
    if (mounts && mounts->on_file)
        mounts->on_file(path, mounts->on_file_context);
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool weft_file_asset_path(const weft_mounts *mounts, const char *path, char buffer[WEFT_MAX_PATH])
{
    if (!mounts || mounts->has_no_folder || weft_path_is_absolute(path))
        return false;
    const char *folder = mounts->folder ? mounts->folder : "";
    char *program = weft_path_is_absolute(folder) ? NULL : SDL_GetBasePath();
    int length = snprintf(buffer, WEFT_MAX_PATH, "%s%s%s%s", program ? program : "", folder,
                          *weft_path_name(folder) ? "/" : "", path);
    SDL_free(program);
    return length > 0 && length < WEFT_MAX_PATH;
}

const char *weft_file_locate(const weft_mounts *mounts, const char *path,
                             char buffer[WEFT_MAX_PATH])
{
    if (weft_file_asset_path(mounts, path, buffer)) {
        notify_on_file(mounts, buffer);
        if (is_file(buffer))
            return buffer;
    }
    notify_on_file(mounts, path);
    return path;
}

uint64_t weft_file_stamp_of(const weft_mounts *mounts, const char *path)
{
    uint32_t revision = weft_mounts_revision(mounts, path);
    if (revision || weft_package_find(mounts, path))
        return revision;
    char buffer[WEFT_MAX_PATH];
    weft_file_stamp stamps[2] = {weft_disk_stamp(*path ? path : ".")};
    if (weft_file_asset_path(mounts, path, buffer))
        stamps[1] = weft_disk_stamp(buffer);
    return XXH64(stamps, sizeof stamps, 0);
}

void weft_file_watch(const weft_mounts *mounts, const char *path)
{
    if (mounts && mounts->watches && mounts->watches->open)
        weft_watches_add_file(mounts->watches, path, weft_file_stamp_of(mounts, path));
}

bool weft_file_exists(const weft_mounts *mounts, const char *path)
{
    char buffer[WEFT_MAX_PATH];
    weft_file_watch(mounts, path);
    return weft_mounts_bytes(mounts, path) || weft_package_find(mounts, path) ||
           is_file(weft_file_locate(mounts, path, buffer));
}

bool weft_file_user_folder(const char *program, char folder[WEFT_MAX_PATH])
{
    char *found = SDL_GetPrefPath(NULL, program);
    if (!found)
        return weft_fail(WEFT_ERROR_FILE, "the user has no folder to save in: %s", SDL_GetError());
    SDL_strlcpy(folder, found, WEFT_MAX_PATH);
    SDL_free(found);
    return true;
}

static bool fail_to_read(void)
{
    if (errno == ENOENT)
        return weft_fail(WEFT_ERROR_NOT_FOUND, "no such file");
    return weft_fail(WEFT_ERROR_FILE, "cannot read the file: %s", strerror(errno));
}

static bool read_disk(const char *path, size_t size, weft_bytes *bytes)
{
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    if (!file)
        return fail_to_read();
    char *data = weft_reallocate(NULL, size + 1);
    bool ok = data && (SDL_RWread(file, data, 1, size) == size ||
                       weft_fail(WEFT_ERROR_FILE, "the file ended while it was being read"));
    SDL_RWclose(file);
    if (!ok) {
        weft_free(data);
        return false;
    }
    data[size] = '\0';
    *bytes = (weft_bytes){data, size};
    return true;
}

static bool read_file(const weft_mounts *mounts, const char *path, bool ignores_case,
                      weft_bytes *bytes)
{
    weft_file_watch(mounts, path);
    if (weft_mounts_bytes(mounts, path))
        return weft_mounts_read(mounts, path, bytes);
    const weft_packaged_file *packaged = weft_package_find(mounts, path);
    if (packaged)
        return weft_package_read(packaged, bytes);
    char buffer[WEFT_MAX_PATH];
    const char *located = weft_file_locate(mounts, path, buffer);
    struct stat status;
    if (stat(located, &status) != 0) {
        if (errno != ENOENT || !ignores_case)
            return fail_to_read();
        const char *matched = weft_file_correct_case(mounts, path, buffer);
        return matched && read_file(mounts, matched, false, bytes);
    }
    if (!S_ISREG(status.st_mode))
        return weft_fail(WEFT_ERROR_FILE, "this is a folder, pipe or device, not a file");
    return weft_check_file_size((uint64_t)status.st_size) &&
           read_disk(located, (size_t)status.st_size, bytes);
}

bool weft_file_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes)
{
    return read_file(mounts, path, mounts != NULL, bytes);
}

bool weft_bytes_as_text(weft_bytes *bytes)
{
    if (strlen(bytes->data) != bytes->size)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "the file is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    if (strncmp(bytes->data, "\xEF\xBB\xBF", 3) == 0) {
        bytes->size -= 3;
        memmove(bytes->data, bytes->data + 3, bytes->size + 1);
    }
    return true;
}

char *weft_cut_line(char **rest)
{
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    *end = '\0';
    return line;
}

/* Closes `file`, which may be NULL. */
static bool write_stream(FILE *file, const void *data, size_t size, bool durably)
{
    if (!file)
        return false;
    bool written = fwrite(data, 1, size, file) == size &&
                   (!durably || (fflush(file) == 0 && weft_disk_flush(fileno(file))));
    return fclose(file) == 0 && written;
}

/* Writes through a duplicate, because closing may be what reveals a failure, and the original must
 * keep its lock. */
static bool write_descriptor(int descriptor, const void *data, size_t size, bool durably)
{
    int duplicate = dup(descriptor);
    FILE *file = duplicate < 0 ? NULL : fdopen(duplicate, "wb");
    if (!file && duplicate >= 0)
        (void)close(duplicate);
    return write_stream(file, data, size, durably);
}

/* Keeps the old file's permissions, and fails if that file is read-only. `old` is NULL if there is
 * no such file. */
static bool replace(const char *path, const struct stat *old, const void *data, size_t size,
                    bool durably)
{
    if (old && access(path, W_OK) != 0)
        return false;
    char temporary[WEFT_MAX_PATH];
    int file = weft_temporary_file_create(path, temporary);
    if (file < 0)
        return false;
    if (old)
        weft_disk_set_permissions(file, old->st_mode);
    bool replaced =
        write_descriptor(file, data, size, durably) && weft_disk_replace(temporary, path);
    int cause = errno;
    if (!replaced)
        (void)remove(temporary);
    (void)close(file);
    errno = cause;
    return replaced;
}

/* A device or a pipe is written to directly. For a symbolic link, its target is replaced. */
static bool write_normalized(const char *path, const void *data, size_t size, bool durably)
{
    struct stat status;
    char real[WEFT_MAX_PATH];
    if (stat(path, &status) != 0)
        return replace(path, NULL, data, size, durably);
    if (!S_ISREG(status.st_mode))
        return write_stream(fopen(path, "wb"), data, size, false);
    return replace(weft_disk_resolve_links(path, real), &status, data, size, durably);
}

static bool write_file(const char *path, const void *data, size_t size, bool durably)
{
    char *normalized = weft_path_normalize(path);
    bool ok =
        normalized && (write_normalized(normalized, data, size, durably) ||
                       weft_fail(WEFT_ERROR_FILE, "cannot write the file: %s", strerror(errno)));
    weft_free(normalized);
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
