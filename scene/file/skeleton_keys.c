/* Skeletons in scene files, and by themselves. */
#include "scene/nodes/skeleton/skeletons.h"

#include "engine/io/path.h"
#include "scene/nodes/skeleton/read/reading.h"
#include "scene_file.h"

enum {
    MOST_SKINS = 64,
    PREVIEW_MARGIN = 16,
    LARGEST_PREVIEW = 4096
};

typedef struct outfit {
    const char *skins[MOST_SKINS];
    size_t count;
} outfit;

static bool read_skin(json_t *item, const char *name, void *context)
{
    (void)name;
    outfit *worn = context;
    return worn->count < MOST_SKINS
               ? weft_value_text(item, &worn->skins[worn->count++])
               : weft_fail(WEFT_ERROR_LIMIT, "a scene file can combine at most %d skins",
                           MOST_SKINS);
}

static bool read_skins(json_t *value, void *context)
{
    outfit worn = {0};
    return (json_is_array(value) ? weft_value_each(value, WEFT_IN_ARRAY, read_skin, &worn)
                                 : read_skin(value, NULL, &worn)) &&
           weft_skeleton_set_skins(*(weft_node *)context, worn.skins, worn.count);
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
    char *file = weft_path_relative_to_file(loading->path, desc.path);
    char *atlas = file && desc.atlas ? weft_path_relative_to_file(loading->path, desc.atlas) : NULL;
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
    return asset->document ? weft_is_json_rig(asset->document->tree)
                           : weft_is_binary_rig(asset->bytes, asset->size);
}

/* The setup pose in the first skin with a name of its own, since the default alone may be bare. */
static bool preview(const weft_load_context *loading, weft_scene_settings *setting)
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
    float zoom = fminf(1, LARGEST_PREVIEW / fmaxf(bounds.width, bounds.height));
    setting->background = (weft_color){0x40, 0x44, 0x4C, 0xFF};
    setting->cameras.items[0].has_center = true;
    setting->cameras.items[0].center =
        (weft_vec2){bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    setting->cameras.items[0].zoom = zoom;
    weft_preview_size(setting, (weft_vec2){zoom * bounds.width + 2 * PREVIEW_MARGIN,
                                           zoom * bounds.height + 2 * PREVIEW_MARGIN});
    return true;
}

static const char *const keys[] = {
    "file",  "atlas", "premultiplied", "skin",    "attachments",     "flip", "animation", "loop",
    "start", "speed", "filter",        "batched", WEFT_SHADING_KEYS, NULL};
static const weft_file_type file_types[] = {{"skeleton", keys, create}, {0}};

const weft_file_family weft_skeleton_family = {
    .types = file_types, .recognises = recognises, .preview = preview};
