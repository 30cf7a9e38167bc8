/* Chooses the reader for an export, and finds its atlas. */
#include "reader.h"

#include "engine/io/path.h"

#include <stdio.h>
#include <string.h>

static bool fail_unrecognized(void)
{
    return weft_fail(WEFT_ERROR_FORMAT,
                     "not a whole skeleton exported by Spine 3.5 to 4.2, as JSON or binary");
}

static bool read_text(weft_def_builder *builder, weft_bytes bytes)
{
    weft_document document;
    if (!weft_document_parse(&document, bytes))
        return false;
    bool ok = document.syntax == WEFT_SYNTAX_JSON && weft_is_json_skeleton(document.tree)
                  ? weft_read_json_skeleton(builder, document.tree)
                  : fail_unrecognized();
    weft_document_free(&document);
    return ok;
}

bool weft_def_read(weft_skeleton_def *def, weft_bytes bytes)
{
    weft_def_builder builder = {.def = def};
    bool ok;
    if (weft_is_binary_skeleton(bytes.data, bytes.size)) {
        ok = weft_read_binary_skeleton(&builder, bytes.data, bytes.size);
        weft_free(bytes.data);
    } else {
        ok = read_text(&builder, bytes);
    }
    weft_array_free(&builder.keys);
    weft_array_free(&builder.influences);
    weft_array_free(&builder.shifts);
    weft_array_free(&builder.offsets);
    weft_array_free(&builder.latest_group);
    return ok && weft_build_end(def);
}

static const char *const suffixes[] = {".atlas", ".ATLAS", ".atlas.txt", "-pma.atlas"};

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
char *weft_find_atlas(const weft_mounts *mounts, const char *path)
{
    size_t length = strlen(path), start = (size_t)(weft_path_name(path) - path);
    char *atlas = weft_allocate(length + 16, 1);
    if (!atlas)
        return NULL;
    memcpy(atlas, path, length + 1);
    for (size_t cut = length; cut > start; cut--) {
        if (strchr(".-", path[cut]) && try_suffixes(mounts, atlas, cut))
            return atlas;
    }
    weft_free(atlas);
    weft_report(WEFT_ERROR_NOT_FOUND, "there is no %.*s.atlas beside it; name its atlas",
                (int)strcspn(path + start, "."), path + start);
    return NULL;
}
