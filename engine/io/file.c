/* Finds and reads whole files. */
#include "file.h"

#include "engine/base/failure.h"
#include "path.h"

#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

static bool spell_asset_path(const weft_mounts *mounts, const char *path, char *buffer)
{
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
    if (mounts && !mounts->has_no_folder && !weft_path_is_absolute(path) &&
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
    if (weft_mounts_bytes(mounts, path))
        return weft_mounts_read(mounts, path, bytes);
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
