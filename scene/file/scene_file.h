/* The scene file loader; docs/scene-files.md describes the format. scene_file.c parses a file into
 * a JSON tree and loads its nodes depth first, through the public API. Each family of node kinds
 * has a *_keys.c file with a table of its types, and each type has a function that creates a node
 * from its own keys. node_keys.c and material_keys.c then apply the keys that all nodes share.
 *
 * A load that fails removes the nodes that it made. Settings for the whole engine are collected
 * first and applied last, so a failure leaves them alone too. A file that is not a scene, such as
 * an image or a map, is previewed: shown by itself at its natural size. */
#ifndef SCENE_FILE_SCENE_FILE_H
#define SCENE_FILE_SCENE_FILE_H

#include "engine/io/fields.h"
#include "scene/director/budget.h"
#include "scene/director/feature.h"
#include "scene/nodes/sheet/sheets.h"
#include "scene/render/camera.h"
#include "scene/render/screen.h"

#include <weft/weft.h>

typedef struct weft_load_context {
    weft_scene *scene;
    const char *path;           /* of the file, normalised */
    weft_node parent;           /* of the nodes being read */
    const json_t *batch;        /* the batch node that they are in, or NULL */
    struct weft_prefab *prefab; /* whose nodes they are, or NULL */
} weft_load_context;

/* The "test" key of a scene file: when a render test takes its image, and what it tolerates. */
typedef struct weft_test_settings {
    double time;
    int frames;
    int channel_tolerance, pixel_tolerance;
    bool is_portable;
    weft_budget budget;
} weft_test_settings;

/* The keys of a file that apply to the whole engine. */
typedef struct weft_scene_settings {
    int width, height; /* 0 leaves the size alone */
    weft_color background;
    weft_cameras cameras;
    weft_screen_desc screen;
    weft_test_settings test_settings;
} weft_scene_settings;

/* A type of node in a scene file. */
typedef struct weft_file_type {
    const char *name;
    const char *const *keys; /* in addition to those of every node; ends with NULL */
    weft_node (*create)(const weft_load_context *loading, const json_t *object);
} weft_file_type;

#define WEFT_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define WEFT_SHADING_KEYS "shader", "uniforms"
#define WEFT_IMAGE_KEYS                                                                            \
    "image", "filter", "wrap", "mipmaps", "density", "image_layers", WEFT_SHADING_KEYS

/* A file that is to be previewed. */
typedef struct weft_asset {
    const char *path;
    const char *bytes; /* of a binary file, or NULL */
    size_t size;
    const weft_document *document; /* of a file that was parsed, or NULL */
} weft_asset;

/* What a family of node kinds adds to scene files. node_keys.c lists them all. */
typedef struct weft_file_family {
    const weft_file_type *types; /* ends with a NULL name */
    /* Whether the asset is of one of its formats. Reports nothing, and may be NULL. */
    bool (*recognises)(const weft_asset *asset);
    bool (*preview)(const weft_load_context *loading, weft_scene_settings *settings);
} weft_file_family;

extern const weft_file_family weft_sprite_family, weft_label_family, weft_widget_family,
    weft_shape_family, weft_tilemap_family, weft_particle_family, weft_skeleton_family,
    weft_container_family, weft_lighting_family, weft_prefab_family;

/* Ends with NULL. */
extern const weft_file_family *const weft_file_families[];

/* mesh_keys.c */

weft_node weft_load_mesh(const weft_load_context *loading, const json_t *object);

/* node_keys.c */

/* Loads a node and its children. It is a weft_item_fn whose context is a weft_load_context. */
bool weft_load_node(json_t *object, const char *name, void *context);

/* The same, and returns the node, or none. */
weft_node weft_load_subtree(const weft_load_context *loading, json_t *object);

/* Returns `node` if `ok`. Otherwise it destroys the node and returns none. */
weft_node weft_keep_node_if(weft_node node, bool ok);

/* scene_file.c */

/* Checks the version and the keys at the top of a scene file. */
bool weft_check_scene_file(json_t *tree);

/* prefabs.c */

/* Whether the prefab's warnings have been given. It may be NULL. */
bool weft_prefab_is_known(const struct weft_prefab *prefab);

/* As weft_load_path(), but it searches for each name only once. */
char *weft_prefab_find_file(const weft_load_context *loading, const char *name);

/* effect_keys.c */

/* Applies the keys of effects.h, but for those that the type has as its own. */
bool weft_load_effects(const json_t *object, const weft_file_type *type, weft_node node);

/* Applies the keys normal_map, glow_map and green_is_down to the texture. */
bool weft_load_surface(const weft_load_context *loading, const json_t *object, uint32_t texture);

/* filter_keys.c */

/* Reads the key filters, and passes them to `apply` unless there are none. */
bool weft_load_filters(const weft_load_context *loading, const json_t *object,
                       bool (*apply)(void *context, const weft_layer_filter *filters, size_t count),
                       void *context);

/* values.c */

/* Each is an array of four numbers. */
bool weft_value_rect(const json_t *value, weft_rect *out);
bool weft_field_insets(const json_t *object, const char *key, weft_insets *out);

bool weft_value_color(const json_t *value, weft_color *out);
bool weft_field_color(const json_t *object, const char *key, weft_color *out);

/* For a descriptor field in which zero means the default. Fails if the file has `key` and `is_zero`
 * is true. */
bool weft_refuse_zero(const json_t *object, const char *key, bool is_zero, const char *remedy);

/* Warns of each key that is in neither list. `more` may be NULL. */
void weft_warn_of_unknown_keys(json_t *object, const char *const *known, const char *const *more);

/* Both find a file that the scene file names. The caller frees the result, which is NULL after a
 * report. */
char *weft_load_path(const weft_load_context *loading, const char *name);
char *weft_value_path(const weft_load_context *loading, const json_t *value);

/* Loads the image or the sheet that `key` names, with the sampling keys of `object`. `out` is none
 * if the key is absent. */
bool weft_field_texture(const weft_load_context *loading, const json_t *object, const char *key,
                        weft_texture *out);
bool weft_field_sheet(const weft_load_context *loading, const json_t *object, const char *key,
                      weft_sheet *out);

/* material_keys.c */

/* Applies the keys blend, filter, shader, uniforms and batched. */
bool weft_load_material(const weft_load_context *loading, const json_t *object, weft_node node);

/* Reads the keys shader and uniforms. If `shader` is set, the caller must disown it, even after a
 * failure. */
bool weft_load_shader(const weft_load_context *loading, const json_t *object, weft_shader *shader);

/* settings.c */

/* Reads every top-level key except the version and the nodes. */
bool weft_read_settings(const weft_load_context *loading, const json_t *tree,
                        weft_scene_settings *settings);
weft_scene_settings weft_default_settings(const weft_scene *scene);

/* Allocates what weft_apply_settings() needs, so that a file whose nodes have loaded cannot then
 * fail for lack of memory. */
bool weft_reserve_settings(weft_scene *scene);
bool weft_apply_settings(weft_scene *scene, weft_scene_settings *settings);

/* Frees the cameras' filters, unless the settings have been applied. */
void weft_settings_free(weft_scene *scene, weft_scene_settings *settings);

/* The "test" key of the last file that was loaded as the whole scene. */
weft_test_settings weft_scene_test_settings(const weft_scene *scene);

/* Reads the key layers, an array of numbers from 0 to 31, as a bit mask. */
bool weft_field_layers(const json_t *object, uint32_t *layers);

/* preview.c */

/* Sets the engine's size for a preview, in whole pixels. */
void weft_preview_size(weft_scene_settings *settings, weft_vec2 size);
bool weft_preview_image(const weft_load_context *loading, weft_scene_settings *settings);
bool weft_preview_animation(const weft_load_context *loading, weft_scene_settings *settings);
bool weft_preview_sheet(const weft_load_context *loading, weft_scene_settings *settings);

/* label_keys.c */

/* `out` is none if the key is absent. */
bool weft_field_font(const weft_load_context *loading, const json_t *object, const char *key,
                     weft_font *out);

/* For a descriptor, in which all zeros means the default: "#00000000" is read as another fully
 * transparent colour. */
bool weft_field_stated_color(const json_t *object, const char *key, weft_color *out);

/* font_preview.c */

bool weft_is_font_asset(const weft_asset *asset);
bool weft_preview_font(const weft_load_context *loading, weft_scene_settings *settings);

#endif
