/* Replaces skeleton_keys.c in a build without skeletons, so that a file that has one is refused
 * with the right message. */
#include "scene_file.h"

#include "engine/io/path.h"

static weft_node create(const weft_load_context *loading, const json_t *object)
{
    (void)object;
    return weft_skeleton_create(loading->parent, NULL);
}

static bool recognises(const weft_asset *asset)
{
    return asset->document ? weft_field(asset->document->tree, "skeleton") != NULL
                           : weft_path_has_suffix(asset->path, ".skel");
}

static bool preview(const weft_load_context *loading, weft_scene_settings *settings)
{
    (void)settings;
    return create(loading, NULL).id;
}

static const char *const keys[] = {"file", "atlas", "skin", "animation", "loop", NULL};
static const weft_file_type file_types[] = {{"skeleton", keys, create}, {0}};

const weft_file_family weft_skeleton_family = {file_types, recognises, preview};
