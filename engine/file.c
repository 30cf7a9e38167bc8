/* Whole files in and out. */
#include "file.h"

#include "failure.h"
#include "path.h"

#include <SDL.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static weft_mount *find_mount(const weft_mounts *mounts, const char *path)
{
    if (!mounts)
        return NULL;
    weft_map_search search = weft_map_find(&mounts->by_path, weft_hash_text(path));
    for (uint32_t number; (number = weft_map_next(&search));) {
        if (strcmp(mounts->files.items[number - 1].path, path) == 0)
            return &mounts->files.items[number - 1];
    }
    return NULL;
}

/* On success the mounts own what `mount` points to. */
static bool keep_mount(weft_mounts *mounts, weft_mount mount)
{
    weft_mount *old = find_mount(mounts, mount.path);
    if (old) {
        weft_free(old->path);
        weft_free(old->bytes.data);
        *old = mount;
        return true;
    }
    return weft_array_make_room(&mounts->files, 1) &&
           weft_map_insert(&mounts->by_path, weft_hash_text(mount.path), mounts->files.count + 1) &&
           weft_array_push(&mounts->files, mount);
}

bool weft_mounts_add(weft_mounts *mounts, const char *path, const void *data, size_t size)
{
    if (!weft_check_file_size(size))
        return false;
    weft_mount mount = {weft_path_clean(path), {weft_copy_bytes(data, size), size}};
    if (mount.path && mount.bytes.data && keep_mount(mounts, mount))
        return true;
    weft_free(mount.path);
    weft_free(mount.bytes.data);
    return false;
}

void weft_mounts_free(weft_mounts *mounts)
{
    for (uint32_t i = 0; i < mounts->files.count; i++) {
        weft_free(mounts->files.items[i].path);
        weft_free(mounts->files.items[i].bytes.data);
    }
    weft_array_free(&mounts->files);
    weft_map_free(&mounts->by_path);
}

bool weft_check_file_size(uint64_t size)
{
    return size <= WEFT_MAX_FILE_SIZE ||
           weft_fail(WEFT_ERROR_LIMIT, "the file is larger than the limit of %d MiB",
                     WEFT_MAX_FILE_SIZE >> 20);
}

static bool seek_on_disk(const weft_mounts *mounts, const char *path, struct stat *status)
{
    if (mounts && mounts->on_file)
        mounts->on_file(path, mounts->on_file_context);
    return stat(path, status) == 0;
}

bool weft_file_exists(const weft_mounts *mounts, const char *path)
{
    struct stat status;
    return find_mount(mounts, path) ||
           (seek_on_disk(mounts, path, &status) && S_ISREG(status.st_mode));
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

bool weft_file_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes)
{
    const weft_mount *mount = find_mount(mounts, path);
    if (mount) {
        bytes->size = mount->bytes.size;
        bytes->data = weft_copy_bytes(mount->bytes.data, mount->bytes.size);
        return bytes->data != NULL;
    }
    struct stat status;
    if (!seek_on_disk(mounts, path, &status))
        return fail_to_read();
    if (!S_ISREG(status.st_mode))
        return weft_fail(WEFT_ERROR_FILE, "this is a folder, pipe or device, not a file");
    return weft_check_file_size((uint64_t)status.st_size) &&
           read_disk(path, (size_t)status.st_size, bytes);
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

static bool write_stream(const char *path, const char *mode, const void *data, size_t size)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    bool written = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static bool replace(const char *path, const void *data, size_t size)
{
    char draft[FILENAME_MAX];
    (void)snprintf(draft, sizeof draft, "%.*s.weft-%llx.tmp", (int)(weft_path_name(path) - path),
                   path, (unsigned long long)SDL_GetPerformanceCounter());
    if (write_stream(draft, "wbx", data, size) && rename(draft, path) == 0)
        return true;
    int cause = errno;
    (void)remove(draft);
    errno = cause;
    return false;
}

bool weft_file_write(const char *path, const void *data, size_t size)
{
    /* A device or a pipe is written to, never replaced. */
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    /* Nor is a link: the file behind it is. */
    char real[PATH_MAX];
    if (!special && realpath(path, real))
        path = real;
    return (special ? write_stream(path, "wb", data, size) : replace(path, data, size)) ||
           weft_fail(WEFT_ERROR_FILE, "cannot write the file: %s", strerror(errno));
}
