/* Lists folders, and searches them for a file that is not where it is said to be. */
#include "find_file.h"

#include "engine/base/failure.h"
#include "package.h"
#include "path.h"

#include <SDL_stdinc.h>
#include <dirent.h>
#include <stdio.h>

enum {
    MAX_ENDING = 6 /* components */
};

static bool visit_if_within(const char *path, const char *folder, weft_folder_fn visit,
                            void *context)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) != 0 ||
           visit(path + length, strcspn(path + length, "/"), context);
}

static bool list_package(const char *root, const char *folder, weft_folder_fn visit, void *context)
{
    char joined[WEFT_MAX_PATH];
    if (snprintf(joined, sizeof joined, "%s/%s", root, folder) >= WEFT_MAX_PATH)
        return true;
    weft_path_normalize_in_place(joined);
    bool ok = true;
    for (size_t i = 0; ok && i < weft_linked_package.count; i++)
        ok = visit_if_within(weft_linked_package.files[i].path, joined, visit, context);
    return ok;
}

static bool list_disk(const char *folder, weft_folder_fn visit, void *context)
{
    DIR *listing = opendir(*folder ? folder : ".");
    bool ok = true;
    for (const struct dirent *entry; ok && listing && (entry = readdir(listing));)
        ok = visit(entry->d_name, strlen(entry->d_name), context);
    if (listing)
        (void)closedir(listing);
    return ok;
}

bool weft_folder_list(const weft_mounts *mounts, const char *folder, weft_folder_fn visit,
                      void *context)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < mounts->files.count; i++)
        ok = visit_if_within(mounts->files.items[i].path, folder, visit, context);
    if (weft_linked_package.count && !weft_path_is_absolute(folder))
        ok = ok && list_package(weft_package_root(mounts), folder, visit, context) &&
             list_package("assets", folder, visit, context);
    char buffer[WEFT_MAX_PATH];
    if (weft_file_asset_path(mounts, folder, buffer))
        ok = ok && list_disk(buffer, visit, context);
    return ok && list_disk(folder, visit, context);
}

typedef struct name_search {
    const char *wanted;
    size_t length;
    bool has_entries, is_exact, is_ambiguous;
    char found[256];
} name_search;

static bool consider_name(const char *name, size_t length, void *context)
{
    name_search *search = context;
    search->has_entries = true;
    if (length != search->length || length >= sizeof search->found ||
        SDL_strncasecmp(name, search->wanted, length) != 0)
        return true;
    search->is_exact = memcmp(name, search->wanted, length) == 0;
    search->is_ambiguous |= *search->found && memcmp(name, search->found, length) != 0;
    memcpy(search->found, name, length);
    return !search->is_exact;
}

typedef enum match {
    NO_MATCH,
    ONE_MATCH,
    SEVERAL_MATCHES
} match;

/* Searches the folder that the first `start` bytes name for the component that follows them. */
WEFT_NO_INLINE static name_search search_folder(const weft_mounts *mounts, const char *path,
                                                size_t start)
{
    char folder[WEFT_MAX_PATH];
    name_search search = {.wanted = path + start, .length = strcspn(path + start, "/")};
    SDL_strlcpy(folder, path, start + 1);
    weft_folder_list(mounts, folder, consider_name, &search);
    return search;
}

/* Corrects the path in place, from the last folder in it that exists. */
static match match_case(const weft_mounts *mounts, char *path)
{
    size_t start = (size_t)(weft_path_name(path) - path);
    name_search search = search_folder(mounts, path, start);
    for (int up = 0; !search.has_entries && start > 1 && up < MAX_ENDING; up++) {
        for (start--; start && path[start - 1] != '/';)
            start--;
        search = search_folder(mounts, path, start);
    }
    for (; *search.found; search = search_folder(mounts, path, start)) {
        if (search.is_ambiguous && !search.is_exact)
            return SEVERAL_MATCHES;
        memcpy(path + start, search.found, search.length);
        start += search.length + 1;
        if (!path[start - 1])
            return weft_file_exists(mounts, path) ? ONE_MATCH : NO_MATCH;
    }
    return NO_MATCH;
}

static bool fail_ambiguous(const char *name)
{
    return weft_fail(WEFT_ERROR_NOT_FOUND,
                     "there is no \"%.200s\", and several files differ from it only in letter "
                     "case; correct the name",
                     name);
}

const char *weft_file_correct_case(const weft_mounts *mounts, const char *path,
                                   char buffer[WEFT_MAX_PATH])
{
    match found = SDL_strlcpy(buffer, path, WEFT_MAX_PATH) < WEFT_MAX_PATH
                      ? match_case(mounts, buffer)
                      : NO_MATCH;
    if (found == SEVERAL_MATCHES && !fail_ambiguous(path))
        return NULL;
    if (found == NO_MATCH || strcmp(buffer, path) == 0)
        return path;
    weft_warn("the letter case of \"%s\" is wrong, so \"%s\" is used", path, buffer);
    return buffer;
}

/* Leaves the path that it tried in `path`. */
static match try_ending(const weft_mounts *mounts, const char *file, const char *climb,
                        const char *ending, char path[WEFT_MAX_PATH])
{
    int folder_length = (int)(weft_path_name(file) - file);
    if (snprintf(path, WEFT_MAX_PATH, "%.*s%s%s", folder_length, file, climb, ending) >=
        WEFT_MAX_PATH)
        return NO_MATCH;
    match found = weft_file_exists(mounts, weft_path_normalize_in_place(path))
                      ? ONE_MATCH
                      : match_case(mounts, path);
    return strcmp(path, file) == 0 ? NO_MATCH : found;
}

/* The ending of `name` that has so many components, or NULL if it has fewer ordinary ones. */
static const char *ending_of(const char *name, int components)
{
    const char *start = name + strlen(name) + 1;
    while (components-- > 0) {
        if (start == name)
            return NULL;
        for (start--; start > name && !strchr("/\\", start[-1]);)
            start--;
    }
    return weft_path_is_absolute(start) || strncmp(start, "..", 2) == 0 ? NULL : start;
}

static match search_endings(const weft_mounts *mounts, const char *file, const char *name,
                            char path[WEFT_MAX_PATH])
{
    static const char *const climbs[] = {"", "../", "../../"};
    match found = NO_MATCH;
    for (int components = MAX_ENDING; !found && components > 0; components--) {
        const char *ending = ending_of(name, components);
        size_t climb_count = !ending ? 0 : components > 1 ? WEFT_COUNT_OF(climbs) : 1;
        for (size_t i = 0; !found && i < climb_count; i++)
            found = try_ending(mounts, file, climbs[i], ending, path);
    }
    return found;
}

char *weft_file_find(const weft_mounts *mounts, const char *file, const char *name)
{
    char *given = weft_path_relative_to_file(file, name), path[WEFT_MAX_PATH];
    if (!given || !*name || strlen(given) >= WEFT_MAX_PATH || weft_file_exists(mounts, given))
        return given;
    match found = try_ending(mounts, "", "", given, path);
    found = found ? found : search_endings(mounts, file, name, path);
    if (found == NO_MATCH)
        return given;
    weft_free(given);
    if (found == SEVERAL_MATCHES && !fail_ambiguous(name))
        return NULL;
    weft_warn("there is no \"%s\", so \"%s\" is used; correct the path", name, path);
    return weft_copy_text(path);
}
