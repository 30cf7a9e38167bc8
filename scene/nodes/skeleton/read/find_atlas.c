/* Finds the atlas of an export that was given none: by its name, or else by the regions in it. */
#include "reader.h"

#include "engine/io/find_file.h"
#include "engine/io/path.h"

static const char *const suffixes[] = {".atlas", ".atlas.txt", "-pma.atlas"};

/* Tries each suffix after the first `length` bytes of `path`, and stops at a file that exists. */
static bool try_suffixes(const weft_mounts *mounts, char *path, size_t length)
{
    for (size_t i = 0; i < WEFT_COUNT_OF(suffixes); i++) {
        memcpy(path + length, suffixes[i], strlen(suffixes[i]) + 1);
        if (weft_file_exists(mounts, path))
            return true;
    }
    return false;
}

/* Skeletons that share an atlas have names such as hero-pro.json, and some engines need names such
 * as hero.skel.bytes. So the name is cut at each dot and hyphen, starting from the last. */
static bool find_by_name(const weft_mounts *mounts, const char *path, char *atlas)
{
    size_t length = strlen(path), start = (size_t)(weft_path_name(path) - path);
    memcpy(atlas, path, length + 1);
    for (size_t cut = length; cut > start; cut--) {
        if (strchr(".-", path[cut]) && try_suffixes(mounts, atlas, cut))
            return true;
    }
    return false;
}

typedef struct search {
    const weft_mounts *mounts;
    const weft_skeleton_def *def;
    const char *path; /* of the export */
    char *found;
} search;

/* An atlas that cannot be read is not the one, and is no error unless memory has run out. */
static bool check_regions(const search *s, const char *path, bool *has_them)
{
    weft_error_context context;
    weft_bytes bytes = {0};
    weft_libgdx_atlas atlas = {0};
    const uint32_t memory_failures = weft_memory_failure_count();
    weft_context_push_file(&context, path);
    weft_mute_failures(true);
    *has_them = weft_file_read(s->mounts, path, &bytes) && weft_bytes_as_text(&bytes) &&
                weft_libgdx_parse(&atlas, bytes.data, &context) &&
                weft_atlas_has_regions(&atlas, s->def);
    weft_mute_failures(false);
    weft_context_pop(&context);
    weft_libgdx_free(&atlas);
    weft_free(bytes.data);
    return weft_json_check_result(weft_memory_failure_count() != memory_failures);
}

/* Whether one is the other with "-pma" before its extension. */
static bool is_premultiplied_twin(const char *path, const char *plain)
{
    const char *mark = strstr(weft_path_name(path), "-pma.");
    return mark && strncmp(path, plain, (size_t)(mark - path)) == 0 &&
           strcmp(mark + 4, plain + (mark - path)) == 0;
}

static bool consider_path(search *s, char **path)
{
    bool has_regions = false;
    if (!(weft_path_has_suffix(*path, ".atlas") || weft_path_has_suffix(*path, ".atlas.txt")) ||
        (s->found && (strcmp(*path, s->found) == 0 || is_premultiplied_twin(*path, s->found))))
        return true;
    if (!check_regions(s, *path, &has_regions))
        return false;
    if (has_regions && s->found && !is_premultiplied_twin(s->found, *path))
        return weft_fail(WEFT_ERROR_NOT_FOUND, "both %s and %s have its regions; name its atlas",
                         weft_path_name(s->found), weft_path_name(*path));
    if (has_regions) {
        char *other = s->found;
        s->found = *path;
        *path = other;
    }
    return true;
}

static bool consider_name(const char *name, size_t length, void *context)
{
    search *s = context;
    char *copy = weft_copy_bytes(name, length);
    char *path = copy ? weft_path_relative_to_file(s->path, copy) : NULL;
    bool ok = path && consider_path(s, &path);
    weft_free(path);
    weft_free(copy);
    return ok;
}

char *weft_find_atlas(const weft_mounts *mounts, const char *path, const weft_skeleton_def *def)
{
    const char *name = weft_path_name(path);
    char *atlas = weft_allocate(strlen(path) + 16, 1);
    if (!atlas || find_by_name(mounts, path, atlas))
        return atlas;
    search s = {mounts, def, .path = path};
    atlas[name - path] = '\0';
    bool ok =
        weft_folder_list(mounts, atlas, consider_name, &s) &&
        (s.found ||
         weft_fail(WEFT_ERROR_NOT_FOUND,
                   "there is no %.*s.atlas beside it, nor another with its regions; name its atlas",
                   (int)strcspn(name, "."), name));
    weft_free(atlas);
    if (!ok)
        weft_free(s.found);
    return ok ? s.found : NULL;
}
