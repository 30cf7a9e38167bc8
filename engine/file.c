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
#include <unistd.h>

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

static void free_mount(weft_mount mount)
{
    weft_free(mount.path);
    weft_free(mount.bytes.data);
    weft_free(mount.image.pixels);
}

/* On success the mounts own what `mount` points to. */
static bool keep_mount(weft_mounts *mounts, weft_mount mount)
{
    weft_mount *old = find_mount(mounts, mount.path);
    if (old) {
        free_mount(*old);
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
    weft_mount mount = {weft_path_clean(path), .bytes = {weft_copy_bytes(data, size), size}};
    if (mount.path && mount.bytes.data && keep_mount(mounts, mount))
        return true;
    free_mount(mount);
    return false;
}

bool weft_mounts_offer(weft_mounts *mounts, weft_mount ahead)
{
    weft_mount *old = find_mount(mounts, ahead.path);
    if (old && !old->once) {
        /* It may have been mounted anew while this was being decoded. */
        if (!old->image.pixels && old->bytes.size == ahead.bytes.size &&
            memcmp(old->bytes.data, ahead.bytes.data, ahead.bytes.size) == 0) {
            old->image = ahead.image;
            ahead.image.pixels = NULL;
        }
        free_mount(ahead);
        return true;
    }
    ahead.once = true;
    if (ahead.image.pixels) {
        weft_free(ahead.bytes.data);
        ahead.bytes.data = NULL;
    }
    if (keep_mount(mounts, ahead))
        return true;
    free_mount(ahead);
    return false;
}

void weft_mounts_drop_offers(weft_mounts *mounts)
{
    for (uint32_t i = 0; i < mounts->files.count; i++) {
        weft_mount *mount = &mounts->files.items[i];
        weft_free(mount->image.pixels);
        mount->image.pixels = NULL;
        if (mount->once) {
            weft_free(mount->bytes.data);
            mount->bytes.data = NULL;
        }
    }
}

const weft_bytes *weft_mounts_bytes(const weft_mounts *mounts, const char *path)
{
    const weft_mount *mount = find_mount(mounts, path);
    return mount && mount->bytes.data ? &mount->bytes : NULL;
}

weft_image weft_mounts_take_image(const weft_mounts *mounts, const char *path)
{
    weft_mount *mount = find_mount(mounts, path);
    if (!mount)
        return (weft_image){0};
    weft_image image = mount->image;
    mount->image.pixels = NULL;
    return image;
}

void weft_mounts_free(weft_mounts *mounts)
{
    for (uint32_t i = 0; i < mounts->files.count; i++)
        free_mount(mounts->files.items[i]);
    weft_free(mounts->folder);
    weft_array_free(&mounts->files);
    weft_map_free(&mounts->by_path);
}

bool weft_check_file_size(uint64_t size)
{
    return size <= WEFT_MAX_FILE_SIZE ||
           weft_fail(WEFT_ERROR_LIMIT, "the file is larger than the limit of %d MiB",
                     WEFT_MAX_FILE_SIZE >> 20);
}

static void announce(const weft_mounts *mounts, const char *path)
{
    if (mounts && mounts->on_file)
        mounts->on_file(path, mounts->on_file_context);
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || (path[0] && path[1] == ':');
}

static bool spell_asset_path(const weft_mounts *mounts, const char *path, char *buffer)
{
    const char *folder = mounts->folder ? mounts->folder : "";
    char *program = is_absolute(folder) ? NULL : SDL_GetBasePath();
    int length = snprintf(buffer, WEFT_MAX_PATH, "%s%s%s%s", program ? program : "", folder,
                          *weft_path_name(folder) ? "/" : "", path);
    SDL_free(program);
    return length > 0 && length < WEFT_MAX_PATH;
}

const char *weft_file_locate(const weft_mounts *mounts, const char *path,
                             char buffer[WEFT_MAX_PATH])
{
    if (mounts && !mounts->has_no_folder && !is_absolute(path) &&
        spell_asset_path(mounts, path, buffer)) {
        announce(mounts, buffer);
        if (is_file(buffer))
            return buffer;
    }
    announce(mounts, path);
    return path;
}

bool weft_file_exists(const weft_mounts *mounts, const char *path)
{
    char buffer[WEFT_MAX_PATH];
    return weft_mounts_bytes(mounts, path) || is_file(weft_file_locate(mounts, path, buffer));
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

bool weft_file_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes)
{
    weft_mount *mount = find_mount(mounts, path);
    if (mount && mount->bytes.data) {
        *bytes = mount->bytes;
        if (mount->once)
            mount->bytes.data = NULL;
        else
            bytes->data = weft_copy_bytes(bytes->data, bytes->size);
        return bytes->data != NULL;
    }
    char buffer[WEFT_MAX_PATH];
    path = weft_file_locate(mounts, path, buffer);
    struct stat status;
    if (stat(path, &status) != 0)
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

char *weft_cut_line(char **rest)
{
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    *end = '\0';
    return line;
}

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

static bool replace(const char *path, const void *data, size_t size, bool durably)
{
    char draft[FILENAME_MAX];
    (void)snprintf(draft, sizeof draft, "%.*s.weft-%llx.tmp", (int)(weft_path_name(path) - path),
                   path, (unsigned long long)SDL_GetPerformanceCounter());
    if (write_stream(draft, "wbx", data, size, durably) && rename(draft, path) == 0)
        return true;
    int cause = errno;
    (void)remove(draft);
    errno = cause;
    return false;
}

static bool write_file(const char *path, const void *data, size_t size, bool durably)
{
    /* A device or a pipe is written to, never replaced. */
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    /* Nor is a link: the file behind it is. */
    char real[PATH_MAX];
    if (!special && realpath(path, real))
        path = real;
    return (special ? write_stream(path, "wb", data, size, false)
                    : replace(path, data, size, durably)) ||
           weft_fail(WEFT_ERROR_FILE, "cannot write the file: %s", strerror(errno));
}

bool weft_file_write(const char *path, const void *data, size_t size)
{
    return write_file(path, data, size, false);
}

bool weft_file_write_durably(const char *path, const void *data, size_t size)
{
    return write_file(path, data, size, true);
}
