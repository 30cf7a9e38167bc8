/* Reads skeleton nodes in scene files, and previews an export that is opened by itself. */
#include "scene_file.h"

#include "engine/io/path.h"
#include "scene/nodes/skeleton/read/reader.h"

#include <weft/skeleton.h>

#include <math.h>
#include <string.h>

enum {
    MAX_SKINS = 64,
    PREVIEW_MARGIN = 16,
    MAX_PREVIEW_SIZE = 4096
};

typedef struct skin_list {
    const char *skins[MAX_SKINS];
    size_t count;
} skin_list;

static bool read_skin(json_t *item, const char *name, void *context)
{
    (void)name;
    skin_list *list = context;
    return list->count < MAX_SKINS
               ? weft_value_text(item, &list->skins[list->count++])
               : weft_fail(WEFT_ERROR_LIMIT, "a scene file can combine at most %d skins",
                           MAX_SKINS);
}

static bool read_skins(json_t *value, void *context)
{
    skin_list list = {0};
    return (json_is_array(value) ? weft_value_each(value, WEFT_IN_ARRAY, read_skin, &list)
                                 : read_skin(value, NULL, &list)) &&
           weft_skeleton_set_skins(*(weft_node *)context, list.skins, list.count);
}

static bool read_attachment(json_t *item, const char *slot, void *context)
{
    const char *attachment = "";
    return (json_is_null(item) || weft_value_text(item, &attachment)) &&
           weft_skeleton_set_attachment(*(weft_node *)context, slot, attachment);
}

static bool read_flip(json_t *value, void *context)
{
    bool flip[2];
    return weft_value_flip(value, flip) &&
           weft_skeleton_set_flip(*(weft_node *)context, flip[0], flip[1]);
}

static weft_skeleton_data load_data(const weft_load_context *loading, const json_t *object)
{
    weft_skeleton_data_desc desc = {0};
    if (!WEFT_REQUIRE(object, "file") || !weft_field_text(object, "file", &desc.path) ||
        !weft_field_text(object, "atlas", &desc.atlas) ||
        !weft_field_bool(object, "premultiplied", &desc.premultiplied))
        return (weft_skeleton_data){0};
    char *file = weft_load_path(loading, desc.path);
    char *atlas = file && desc.atlas ? weft_load_path(loading, desc.atlas) : NULL;
    weft_skeleton_data data = {0};
    if (file && (atlas || !desc.atlas))
        data =
            weft_skeleton_data_create(weft_scene_engine(loading->scene),
                                      &(weft_skeleton_data_desc){file, atlas, desc.premultiplied});
    weft_free(file);
    weft_free(atlas);
    return data;
}

static weft_node create(const weft_load_context *loading, const json_t *object)
{
    weft_skeleton_desc desc = {.data = load_data(loading, object)};
    weft_node node = desc.data.id ? weft_skeleton_create(loading->parent, &desc) : (weft_node){0};
    weft_skeleton_play_desc play = {.loop = true};
    float speed = 1;
    bool ok = node.id && weft_field_with(object, "skin", read_skins, &node) &&
              weft_field_each(object, "attachments", WEFT_IN_OBJECT, read_attachment, &node) &&
              weft_field_with(object, "flip", read_flip, &node) &&
              weft_field_number(object, "speed", &speed) && weft_skeleton_set_speed(node, speed) &&
              weft_field_text(object, "animation", &play.animation) &&
              weft_field_bool(object, "loop", &play.loop) &&
              weft_field_number(object, "start", &play.start) && weft_skeleton_play(node, &play) &&
              weft_skeleton_reset_physics(node);
    return ok ? node : (weft_node){0};
}

static bool recognises(const weft_asset *asset)
{
    return asset->document ? weft_is_json_skeleton(asset->document->tree)
                           : weft_is_binary_skeleton(asset->bytes, asset->size);
}

/* Shows the setup pose in the first skin other than the default one, which may be empty by
 * itself. */
static bool preview(const weft_load_context *loading, weft_scene_settings *settings)
{
    weft_node node =
        weft_skeleton_create(loading->parent, &(weft_skeleton_desc){weft_path_name(loading->path),
                                                                    .file = loading->path});
    if (!node.id)
        return false;
    const char *skin = weft_skeleton_name_at(node, WEFT_SKELETON_SKINS, 0);
    if (skin && strcmp(skin, "default") == 0)
        skin = weft_skeleton_name_at(node, WEFT_SKELETON_SKINS, 1);
    if (!weft_skeleton_set_skins(node, &skin, skin != NULL))
        return false;
    weft_rect bounds = weft_node_bounds(node);
    float zoom = fminf(1, MAX_PREVIEW_SIZE / fmaxf(bounds.width, bounds.height));
    settings->background = (weft_color){0x40, 0x44, 0x4C, 0xFF};
    settings->cameras.items[0].has_center = true;
    settings->cameras.items[0].center =
        (weft_vec2){bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    settings->cameras.items[0].zoom = zoom;
    weft_preview_size(settings, (weft_vec2){zoom * bounds.width + 2 * PREVIEW_MARGIN,
                                            zoom * bounds.height + 2 * PREVIEW_MARGIN});
    return true;
}

static const char *const keys[] = {
    "file",  "atlas", "premultiplied", "skin",    "attachments",     "flip", "animation", "loop",
    "start", "speed", "filter",        "batched", WEFT_SHADING_KEYS, NULL};
static const weft_file_type file_types[] = {{"skeleton", keys, create}, {0}};

const weft_file_family weft_skeleton_family = {
    .types = file_types, .recognises = recognises, .preview = preview};
