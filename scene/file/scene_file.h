/* What the readers of a scene file's parts share. */
#ifndef SCENE_FILE_SCENE_FILE_H
#define SCENE_FILE_SCENE_FILE_H

#include "engine/io/fields.h"
#include "scene/director/feature.h"
#include "scene/nodes/sheet/sheets.h"
#include "scene/render/camera.h"
#include "scene/render/screen.h"
#include "test_settings.h"

#include <weft/weft.h>

typedef struct weft_load_context {
    weft_scene *scene;
    const char *path;    /* of the file, clean */
    weft_node parent;    /* of the nodes being read */
    const json_t *batch; /* the batch node that they are in, or NULL */
} weft_load_context;

/* What a file says about the engine as a whole. */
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
    const char *const *keys; /* beside those of every node; ends with NULL */
    weft_node (*create)(const weft_load_context *loading, const json_t *object);
} weft_file_type;

#define WEFT_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define WEFT_SHADING_KEYS "shader", "uniforms"
#define WEFT_IMAGE_KEYS "image", "filter", "wrap", "mipmaps", WEFT_SHADING_KEYS

/* A file that is to be shown by itself. */
typedef struct weft_asset {
    const char *path;
    const char *bytes; /* of a binary file, or NULL */
    size_t size;
    const weft_document *document; /* of any other, or NULL */
} weft_asset;

/* What a family of node kinds adds to scene files. node_keys.c lists them all. */
typedef struct weft_file_family {
    const weft_file_type *types; /* ends with a NULL name */
    /* Whether the asset is of one of its formats. Reports nothing, and may be NULL. */
    bool (*recognises)(const weft_asset *asset);
    bool (*preview)(const weft_load_context *loading, weft_scene_settings *setting);
} weft_file_family;

extern const weft_file_family weft_sprite_family, weft_label_family, weft_widget_family,
    weft_shape_family, weft_tilemap_family, weft_particle_family, weft_skeleton_family,
    weft_container_family;

/* Ends with NULL. */
extern const weft_file_family *const weft_file_families[];

/* mesh_file.c */
weft_node weft_load_mesh(const weft_load_context *loading, const json_t *object);

/* nodes.c: a weft_item_fn whose context is a weft_load_context. */
bool weft_load_node(json_t *object, const char *name, void *context);

/* How a type's create() ends: with `node`, or else with none, having destroyed it. */
weft_node weft_keep_node_if(weft_node node, bool ok);

/* values.c */

/* Each is an array of four numbers. */
bool weft_value_rect(const json_t *value, weft_rect *out);
bool weft_field_insets(const json_t *object, const char *key, weft_insets *out);

bool weft_value_color(const json_t *value, weft_color *out);
bool weft_field_color(const json_t *object, const char *key, weft_color *out);

/* For a value that goes where zero means the default: fails if the file gave `key` and `is_zero`.
 */
bool weft_refuse_zero(const json_t *object, const char *key, bool is_zero, const char *remedy);

/* Warns of each key that is in neither list. `more` may be NULL. */
void weft_warn_of_unknown_keys(json_t *object, const char *const *known, const char *const *more);

/* The path that a text value names, which the caller frees; or NULL. */
char *weft_value_path(const weft_load_context *loading, const json_t *value);

/* The member `key` as an image or a sheet, sampled as `object` says. None if it is absent. */
bool weft_field_texture(const weft_load_context *loading, const json_t *object, const char *key,
                        weft_texture *out);
bool weft_field_sheet(const weft_load_context *loading, const json_t *object, const char *key,
                      weft_sheet *out);

/* materials.c: the keys blend, filter, shader, uniforms and batched. */
bool weft_load_material(const weft_load_context *loading, const json_t *object, weft_node node);

/* The keys shader and uniforms. The caller lets go of the shader if it gets one, even on failure.
 */
bool weft_load_shader(const weft_load_context *loading, const json_t *object, weft_shader *shader);

/* setting.c: the keys of a scene file but its version and nodes. */
bool weft_read_settings(const weft_scene *scene, const json_t *tree, weft_scene_settings *setting);
weft_scene_settings weft_default_settings(const weft_scene *scene);
bool weft_apply_settings(weft_scene *scene, const weft_scene_settings *setting);

/* The "test" key of the last file that was loaded as the whole scene. */
weft_test_settings weft_scene_test_settings(const weft_scene *scene);

/* An array of the numbers, from 0 to 31, of bits. */
bool weft_field_layers(const json_t *object, uint32_t *layers);

/* preview.c: a file that is not a scene, shown by itself. */

/* Asks for a frame of this size, in whole pixels. */
void weft_preview_size(weft_scene_settings *setting, weft_vec2 size);
bool weft_preview_image(const weft_load_context *loading, weft_scene_settings *setting);
bool weft_preview_sheet(const weft_load_context *loading, weft_scene_settings *setting);

/* label_keys.c */

/* None if it is absent. */
bool weft_field_font(const weft_load_context *loading, const json_t *object, const char *key,
                     weft_font *out);

/* For a descriptor, where all zeros is the default: "#00000000" becomes another clear colour. */
bool weft_field_stated_color(const json_t *object, const char *key, weft_color *out);

/* font_preview.c */

bool weft_is_font_asset(const weft_asset *asset);
bool weft_preview_font(const weft_load_context *loading, weft_scene_settings *setting);

#endif
