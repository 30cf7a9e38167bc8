/* Chooses the reader for an export, and finds its atlas. */
#include "reading.h"

#include "engine/io/path.h"

#include <stdio.h>
#include <string.h>

static bool refuse_stranger(void)
{
    return weft_fail(WEFT_ERROR_FORMAT,
                     "not a whole skeleton exported by Spine 3.5 to 4.2, as JSON or binary");
}

static bool read_text(weft_builder *builder, weft_bytes bytes)
{
    weft_document document;
    if (!weft_document_parse(&document, bytes))
        return false;
    bool ok = document.syntax == WEFT_SYNTAX_JSON && weft_is_json_rig(document.tree)
                  ? weft_read_json_rig(builder, document.tree)
                  : refuse_stranger();
    weft_document_free(&document);
    return ok;
}

bool weft_rig_read(weft_rig *rig, weft_bytes bytes)
{
    weft_builder builder = {.rig = rig};
    bool ok;
    if (weft_is_binary_rig(bytes.data, bytes.size)) {
        ok = weft_read_binary_rig(&builder, bytes.data, bytes.size);
        weft_free(bytes.data);
    } else {
        ok = read_text(&builder, bytes);
    }
    weft_array_free(&builder.keys);
    weft_array_free(&builder.influences);
    weft_array_free(&builder.shifts);
    weft_array_free(&builder.offsets);
    weft_array_free(&builder.pulls_to);
    return ok && weft_build_end(rig);
}

static const char *const endings[] = {".atlas", ".ATLAS", ".atlas.txt", "-pma.atlas"};

/* Leaves in `path` the first of the endings that makes a file of its first `length` bytes. */
static bool try_endings(const weft_mounts *mounts, char *path, size_t length)
{
    for (size_t i = 0; i < WEFT_COUNT_OF(endings); i++) {
        memcpy(path + length, endings[i], strlen(endings[i]) + 1);
        if (weft_file_exists(mounts, path))
            return true;
    }
    return false;
}

/* Skeletons that share an atlas are named as hero-pro.json is, and some engines need names such as
 * hero.skel.bytes. So the name is cut at each dot and hyphen, from the last. */
char *weft_find_atlas(const weft_mounts *mounts, const char *path)
{
    size_t length = strlen(path), start = (size_t)(weft_path_name(path) - path);
    char *atlas = weft_allocate(length + 16, 1);
    if (!atlas)
        return NULL;
    memcpy(atlas, path, length + 1);
    for (size_t cut = length; cut > start; cut--) {
        if (strchr(".-", path[cut]) && try_endings(mounts, atlas, cut))
            return atlas;
    }
    weft_free(atlas);
    weft_report(WEFT_ERROR_NOT_FOUND, "there is no %.*s.atlas beside it; name its atlas",
                (int)strcspn(path + start, "."), path + start);
    return NULL;
}
