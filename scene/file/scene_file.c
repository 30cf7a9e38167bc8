/* Loads a scene file whole, or not at all. */
#include "scene_file.h"

#include "engine/io/image.h"
#include "engine/io/path.h"

enum {
    FORMAT_VERSION = 1
};

typedef bool (*preview_fn)(const weft_load_context *loading, weft_scene_settings *setting);

static bool read_version(json_t *value, void *context)
{
    int *version = context;
    return weft_value_integer(value, 1, INT32_MAX, version) &&
           (*version <= FORMAT_VERSION ||
            weft_fail(WEFT_ERROR_UNSUPPORTED,
                      "the file is of version %d, and Weft %s reads up to %d", *version,
                      weft_version(), FORMAT_VERSION));
}

static bool read_scene(weft_load_context *loading, json_t *tree, weft_scene_settings *setting)
{
    static const char *const keys[] = {"weft",   "size", "background", "camera", "cameras",
                                       "screen", "test", "nodes",      NULL};
    int version;
    if (!WEFT_REQUIRE(tree, "weft") || !weft_field_with(tree, "weft", read_version, &version))
        return false;
    weft_warn_of_unknown_keys(tree, keys, NULL);
    return weft_read_settings(loading->scene, tree, setting) &&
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
    bool is_utf16 =
        strncmp(bytes.data, "\xFF\xFE", 2) == 0 || strncmp(bytes.data, "\xFE\xFF", 2) == 0;
    return strlen(bytes.data) < bytes.size && strncmp(bytes.data, "bplist", 6) != 0 && !is_utf16;
}

/* Takes over the bytes, and finds how to show them. A scene file has no preview. */
static bool classify(const char *path, weft_bytes bytes, weft_document *document,
                     preview_fn *preview)
{
    bool is_image = weft_is_image(bytes.data, bytes.size);
    if (is_image || is_binary(bytes)) {
        /* Binary data that nothing recognises is left for the image decoder to name. */
        weft_asset asset = {path, bytes.data, bytes.size, NULL};
        *preview = is_image ? weft_preview_image : preview_of(&asset, weft_preview_image);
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

static bool read_file(weft_load_context *loading, weft_scene_settings *setting)
{
    weft_error_context place;
    weft_bytes bytes;
    weft_document document = {0};
    preview_fn preview = NULL;
    weft_context_push_file(&place, loading->path);
    bool ok = weft_file_read(weft_scene_mounts(loading->scene), loading->path, &bytes) &&
              classify(loading->path, bytes, &document, &preview) &&
              (preview || read_scene(loading, document.tree, setting));
    weft_document_free(&document);
    weft_context_pop(&place);
    return ok && (!preview || preview(loading, setting));
}

/* Removes the children made since `generation`. */
static void take_back(weft_scene *scene, uint32_t parent, uint32_t generation)
{
    for (uint32_t child = weft_first_child_of(scene, parent), next; child; child = next) {
        next = weft_next_sibling_of(scene, child);
        if (generation - weft_id_generation(weft_node_handle(scene, child).id) >= 1u << 31)
            weft_node_remove(scene, child);
    }
    weft_scene_run_finalizers(scene);
}

static bool load(weft_node parent, const char *path, bool applies_setting)
{
    weft_scene *scene = weft_node_scene(parent);
    char *clean = scene ? weft_path_normalize(path ? path : "") : NULL;
    if (!clean)
        return false;
    uint32_t generation = weft_id_slot(parent.id)->last_generation;
    weft_load_context loading = {scene, clean, parent, NULL};
    weft_scene_settings setting = weft_default_settings(scene);
    bool ok =
        read_file(&loading, &setting) && (!applies_setting || weft_apply_settings(scene, &setting));
    if (!ok)
        take_back(scene, weft_node_index(parent), generation);
    weft_free(clean);
    return ok;
}

bool weft_scene_load(weft_engine engine, const char *path)
{
    weft_node root = weft_scene_root(engine);
    return root.id && load(root, path, true);
}

bool weft_node_load(weft_node parent, const char *path)
{
    return load(parent, path, false);
}
