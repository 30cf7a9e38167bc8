/* The frame inspector. Descriptions are built after a frame, from the renderer's record of its
 * draws. Everything else needs each draw's geometry, so the inspector is the renderer's trace
 * observer: it is shown each draw before and after GL gets it, and passes it on to validation, to
 * the text dump, to the HTML page, to the attribution and to the overlays. A frame is traced only
 * if one of those is wanted.
 *
 * An operation, below, is a change of pixels that is not a draw: a clear or a custom command. */
#ifndef SCENE_DEVTOOLS_INSPECTOR_INSPECTOR_H
#define SCENE_DEVTOOLS_INSPECTOR_INSPECTOR_H

#include "attribution.h"
#include "engine/io/string_builder.h"

#include <weft/inspector.h>

enum {
    WEFT_ALL_OVERLAYS = 2 * WEFT_OVERLAY_OVERDRAW - 1
};

/* Consecutive overlay quads that share a clip rectangle. */
typedef struct weft_overlay_run {
    weft_scope scope;
    uint32_t count;
} weft_overlay_run;

typedef WEFT_ARRAY(weft_packed_quad) weft_overlay_quads;

/* The overlays of one frame, as quads in screen pixels. */
typedef struct weft_overlay_geometry {
    uint32_t overlays;
    weft_overlay_quads fills, lines;
    WEFT_ARRAY(weft_overlay_run) runs; /* of the fills */
    bool failed;
} weft_overlay_geometry;

/* The data of a frame's HTML page, collected while the frame is drawn. */
typedef struct weft_frame_page {
    json_t *steps, *textures;
    json_t *texture_indices; /* maps a texture to its index in `textures`, until it is drawn into */
    json_t *captured_targets;        /* the set of render targets whose whole image the page has */
    json_t *first, *last;            /* the screen before the first step and after the last */
    size_t pixels, bytes, triangles; /* used so far, against the page's limits */
    bool failed;
} weft_frame_page;

typedef struct weft_capture {
    char *page, *dump; /* paths; both are NULL if no capture is requested */
    void (*finished)(bool saved, void *context);
    void *context;
    bool running;
    weft_string_builder text;
    weft_frame_page frame_page;
} weft_capture;

typedef struct weft_inspector {
    weft_scene *scene;
    bool validating, is_jittering;
    weft_attribution *attribution; /* to fill in from the next frame, or NULL */
    uint32_t overlays;
    char *key_page; /* where F12 saves a page; NULL while the keys are off */
    void (*read_keys)(struct weft_inspector *inspector);
    weft_capture capture;
    weft_overlay_geometry overlay_geometry;
    weft_string_builder description;
} weft_inspector;

/* inspector.c: creates the inspector on first use. NULL after a report. */
weft_inspector *weft_inspector_of(weft_engine engine);

/* names.c */

/* An index as the key of a JSON object. */
typedef struct weft_json_key {
    char text[16];
} weft_json_key;

weft_json_key weft_json_key_of(uint32_t index);

/* The path of the node that a command came from, or JSON's null. NULL if memory runs out. */
json_t *weft_json_source(const weft_scene *scene, uint32_t source);

/* Writes the same path, or "-". */
void weft_write_source(weft_string_builder *text, const weft_scene *scene, uint32_t source);

/* The texture's index, or 0 if it is gone. Reports nothing. */
uint32_t weft_texture_lookup(const weft_renderer *renderer, weft_texture texture);

/* A texture is named by its path, by its label, or else by its number and size. */
void weft_write_texture(weft_string_builder *text, const weft_renderer *renderer, uint32_t index);
json_t *weft_json_texture(const weft_renderer *renderer, uint32_t index);

/* Writes the names and sizes of the `count` largest textures, each after `margin`. */
void weft_write_largest_textures(weft_string_builder *text, const weft_renderer *renderer,
                                 int count, const char *margin);

void weft_write_camera(weft_string_builder *text, uint32_t camera);

/* The layer, HUD, parallax, lighting or other such node that a command's node is in, or 0. */
uint32_t weft_layer_of_source(const weft_scene *scene, uint32_t source);

/* Writes the draw's camera, and any layer and target. */
void weft_write_place(weft_string_builder *text, const weft_scene *scene,
                      const weft_draw_info *draw);

void weft_write_blend(weft_string_builder *text, weft_blend blend);

/* explanation.c */
json_t *weft_json_stats(const weft_stats *stats);
void weft_write_reason(weft_string_builder *text, const weft_scene *scene,
                       const weft_draw_info *draw);
json_t *weft_json_explanation(const weft_scene *scene);
void weft_write_explanation(weft_string_builder *text, const weft_scene *scene);

/* Writes the nodes and the advice of one of weft_json_causes(), each after a line feed. */
void weft_write_cause_details(weft_string_builder *text, const json_t *cause);

/* advice.c: the last frame's batch breaks, grouped by cause, with the most frequent first. */
json_t *weft_json_causes(const weft_scene *scene);

/* tree_dump.c */
void weft_write_tree(weft_string_builder *text, weft_scene *scene);

/* frame_dump.c */
void weft_dump_begin(weft_string_builder *text, const weft_scene *scene);
void weft_dump_draw(weft_string_builder *text, const weft_scene *scene,
                    const weft_traced_draw *draw);
void weft_dump_operation(weft_string_builder *text, const weft_scene *scene, const char *kind,
                         uint32_t source, const weft_scope *scope);

/* frame_page.c */
void weft_frame_page_begin(weft_frame_page *page, const weft_scene *scene);
void weft_frame_page_add_draw(weft_frame_page *page, const weft_scene *scene,
                              const weft_traced_draw *draw);
void weft_frame_page_add_operation(weft_frame_page *page, const weft_scene *scene, const char *kind,
                                   uint32_t source, const weft_scope *scope);
void weft_frame_page_finish(weft_frame_page *page, const weft_scene *scene);
bool weft_frame_page_save(const weft_frame_page *page, weft_scene *scene, const char *path);
void weft_frame_page_free(weft_frame_page *page);

/* overlays.c */
void weft_overlays_begin(weft_overlay_geometry *geometry, uint32_t overlays);
void weft_overlays_add_draw(weft_overlay_geometry *geometry, const weft_traced_draw *draw,
                            size_t number);
bool weft_overlays_draw(const weft_overlay_geometry *geometry, weft_renderer *renderer);
void weft_overlays_free(weft_overlay_geometry *geometry);

#endif
