/* Tells a scene file from an asset to preview, loads it, and rolls back a load that fails. */
#include "scene_file.h"

#include "engine/io/image.h"
#include "engine/io/path.h"

enum {
    FORMAT_VERSION = 1
};

typedef bool (*preview_fn)(const weft_load_context *loading, weft_scene_settings *settings);

static bool read_version(json_t *value, void *context)
{
    int *version = context;
    return weft_value_integer(value, 1, INT32_MAX, version) &&
           (*version <= FORMAT_VERSION ||
            weft_fail(WEFT_ERROR_UNSUPPORTED,
                      "the file is of version %d, and Weft %s reads up to %d", *version,
                      weft_version(), FORMAT_VERSION));
}

bool weft_check_scene_file(json_t *tree)
{
    static const char *const keys[] = {"weft",   "size", "background", "camera", "cameras",
                                       "screen", "test", "nodes",      NULL};
    int version;
    if (!WEFT_REQUIRE(tree, "weft") || !weft_field_with(tree, "weft", read_version, &version))
        return false;
    weft_warn_of_unknown_keys(tree, keys, NULL);
    return true;
}

static bool read_scene(weft_load_context *loading, json_t *tree, weft_scene_settings *settings)
{
    return weft_check_scene_file(tree) && weft_read_settings(loading, tree, settings) &&
           weft_field_each(tree, "nodes", WEFT_IN_ARRAY, weft_load_node, loading);
}

static preview_fn preview_of(const weft_asset *asset, preview_fn otherwise)
{
    for (size_t i = 0; weft_file_families[i]; i++) {
        if (weft_file_families[i]->recognises && weft_file_families[i]->recognises(asset))
            return weft_file_families[i]->preview;
    }
    return otherwise;
}

static bool is_binary(weft_bytes bytes)
{
    bool is_utf16 = strspn(bytes.data, "\xFE\xFF") == 2 || weft_is_wide_xml(&bytes);
    return strlen(bytes.data) < bytes.size && strncmp(bytes.data, "bplist", 6) != 0 && !is_utf16;
}

/* Takes ownership of the bytes, and picks the function that previews them. It leaves `preview` NULL
 * for a scene file. */
static bool classify(const char *path, weft_bytes bytes, weft_document *document,
                     preview_fn *preview)
{
    bool is_image = weft_is_image(bytes.data, bytes.size);
    if (is_image || is_binary(bytes)) {
        /* The image decoder reports the error for binary data that no family recognises. */
        weft_asset asset = {path, bytes.data, bytes.size, NULL};
        bool may_have_frames = weft_is_aseprite(bytes.data, bytes.size) ||
                               (weft_is_animated_image(bytes.data, bytes.size) &&
                                !weft_is_plain_image(bytes.data, bytes.size));
        *preview = may_have_frames ? weft_preview_animation
                   : is_image      ? weft_preview_image
                                   : preview_of(&asset, weft_preview_image);
        weft_free(bytes.data);
        return true;
    }
    if (!weft_document_parse(document, bytes))
        return false;
    const json_t *tree = document->tree;
    bool is_json = document->syntax == WEFT_SYNTAX_JSON;
    bool is_sheet = !is_json || weft_field(tree, "frames") || weft_field(tree, "textures");
    if (!is_json || !weft_field(tree, "weft"))
        *preview = preview_of(&(weft_asset){path, .document = document},
                              is_sheet ? weft_preview_sheet : NULL);
    return true;
}

static bool read_file(weft_load_context *loading, weft_scene_settings *settings)
{
    weft_error_context location;
    weft_bytes bytes;
    weft_document document = {0};
    preview_fn preview = NULL;
    weft_context_push_file(&location, loading->path);
    bool ok = weft_file_read(weft_scene_mounts(loading->scene), loading->path, &bytes) &&
              classify(loading->path, bytes, &document, &preview) &&
              (preview || read_scene(loading, document.tree, settings));
    weft_document_free(&document);
    weft_context_pop(&location);
    return ok && (!preview || preview(loading, settings));
}

/* Removes the children that were created after `generation`. The counter may wrap around. */
static void roll_back(weft_scene *scene, uint32_t parent, uint32_t generation)
{
    for (uint32_t child = weft_first_child_of(scene, parent), next; child; child = next) {
        next = weft_next_sibling_of(scene, child);
        if (generation - weft_id_generation(weft_node_handle(scene, child).id) >= 1u << 31)
            weft_node_remove(scene, child);
    }
    weft_scene_run_finalizers(scene);
}

static bool load(weft_node parent, const char *path, bool applies_settings)
{
    weft_scene *scene = weft_node_scene(parent);
    char *normalized = scene ? weft_path_normalize(path ? path : "") : NULL;
    if (!normalized)
        return false;
    uint32_t generation = weft_id_slot(parent.id)->last_generation;
    weft_load_context loading = {scene, normalized, .parent = parent};
    weft_scene_settings settings = weft_default_settings(scene);
    bool ok = read_file(&loading, &settings) &&
              (!applies_settings || weft_apply_settings(scene, &settings));
    if (!ok)
        roll_back(scene, weft_node_index(parent), generation);
    weft_settings_free(scene, &settings);
    weft_free(normalized);
    return ok;
}

bool weft_scene_load(weft_engine engine, const char *path)
{
    weft_node root = weft_scene_root(engine);
    return root.id && weft_reserve_settings(weft_node_scene(root)) && load(root, path, true);
}

bool weft_node_load(weft_node parent, const char *path)
{
    return load(parent, path, false);
}
