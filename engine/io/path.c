/* Joins and normalises paths. */
#include "path.h"

#include "document.h"
#include "engine/base/heap.h"
#include "engine/platform/disk.h"

#include <SDL_stdinc.h>
#include <string.h>

static char *join(const char *head, size_t head_length, const char *tail)
{
    size_t tail_size = strlen(tail) + 1;
    char *joined = weft_reallocate(NULL, head_length + tail_size);
    if (joined) {
        memcpy(joined, head, head_length);
        memcpy(joined + head_length, tail, tail_size);
    }
    return joined;
}

/* Applies a ".." to the path that ends at `end`. Returns the new end, or NULL if the ".." must be
 * kept. */
static char *apply_parent(char *path, char *end)
{
    if (end - path < 2)
        return NULL;
    end[-1] = '\0';
    char *folder = path + (weft_path_name(path) - path);
    bool is_root = folder == end - 1 || (end - path == 3 && path[1] == ':');
    bool keep = is_root || strcmp(folder, "..") == 0 || weft_disk_is_link(path);
    end[-1] = '/';
    return keep ? NULL : folder;
}

char *weft_path_normalize_in_place(char *path)
{
    if (!path)
        return NULL;
    char *out = path;
    const char *component = path;
    size_t slashes = strspn(path, "/\\");
    if (slashes)
        *out++ = '/';
    if (slashes == 2 && weft_disk_has_network_paths)
        *out++ = '/';
    while (*component) {
        size_t length = strcspn(component, "/\\");
        bool is_folder = component[length] != '\0';
        bool is_up = is_folder && length == 2 && strncmp(component, "..", 2) == 0;
        char *parent = is_up ? apply_parent(path, out) : NULL;
        if (parent) {
            out = parent;
        } else if (length > 1 || (length == 1 && (*component != '.' || !is_folder))) {
            out = (char *)memmove(out, component, length) + length;
            if (is_folder)
                *out++ = '/';
        }
        component += length + is_folder;
    }
    *out = '\0';
    return path;
}

char *weft_path_normalize(const char *path)
{
    return weft_path_normalize_in_place(weft_copy_text(path));
}

bool weft_path_is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

char *weft_path_relative_to_file(const char *file, const char *name)
{
    size_t folder_length = weft_path_is_absolute(name) ? 0 : (size_t)(weft_path_name(file) - file);
    return weft_path_normalize_in_place(join(file, folder_length, name));
}

char *weft_path_with_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(weft_path_name(path), '.');
    return join(path, dot ? (size_t)(dot - path) : strlen(path), extension);
}

const char *weft_path_name(const char *path)
{
    const char *name = path;
    for (; *path; path++) {
        if (*path == '/' || *path == '\\')
            name = path + 1;
    }
    return name;
}

bool weft_path_has_suffix(const char *path, const char *ending)
{
    size_t length = strlen(path), tail = strlen(ending);
    return length > tail && SDL_strcasecmp(path + length - tail, ending) == 0;
}

float weft_path_density(const char *path)
{
    const char *at = strrchr(weft_path_name(path), '@');
    size_t length = at ? strspn(at + 1, "0123456789.") : 0;
    char digits[8];
    float density = 0;
    if (!length || length >= sizeof digits || SDL_tolower(at[length + 1]) != 'x')
        return 0;
    SDL_strlcpy(digits, at + 1, length + 1);
    return weft_scan_number(&(const char *){digits}, "", &density) ? density : 0;
}
