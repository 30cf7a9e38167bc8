/* What the parts of the inspector share. */
#ifndef SCENE_DEVTOOLS_INSPECTOR_INSPECTION_H
#define SCENE_DEVTOOLS_INSPECTOR_INSPECTION_H

#include "engine/io/string_builder.h"
#include "scene/director/director.h"

#include <weft/inspector.h>

/* Quads that share a clip. */
typedef struct weft_mark_run {
    weft_scope scope;
    uint32_t count;
} weft_mark_run;

typedef WEFT_ARRAY(weft_packed_quad) weft_mark_quads;

/* The overlays of one frame, in the screen's pixels. */
typedef struct weft_marks {
    uint32_t overlays;
    weft_mark_quads fills, lines;
    WEFT_ARRAY(weft_mark_run) runs; /* of the fills */
    bool failed;
} weft_marks;

/* The page of one frame, as it is gathered. */
typedef struct weft_film {
    json_t *steps, *textures;
    json_t *known;   /* by a texture's index: its place in `textures`, while it is unchanged */
    json_t *surface; /* by a target's index: whether its picture is up to date */
    json_t *first, *last;
    size_t pixels, bytes, triangles; /* taken so far, against the page's limits */
    bool failed;
} weft_film;

typedef struct weft_capture {
    char *page, *dump; /* paths; both are NULL if none is wanted */
    void (*finished)(bool saved, void *context);
    void *context;
    bool running;
    weft_string_builder text;
    weft_film film;
} weft_capture;

typedef struct weft_inspector {
    weft_scene *scene;
    bool validating;
    uint32_t overlays;
    char *key_page;
    weft_capture capture;
    weft_marks marks;
    weft_string_builder description;
} weft_inspector;

/* inspector.c */

/* labels.c */

/* The path of the node behind a source of the frame, or JSON's null. NULL without memory. */
json_t *weft_json_source(const weft_scene *scene, uint32_t source);

/* The same, or "-". */
void weft_write_source(weft_string_builder *text, const weft_scene *scene, uint32_t source);

/* The texture's index, or 0 if it is gone. Reports nothing. */
uint32_t weft_texture_lookup(const weft_renderer *renderer, weft_texture texture);

/* Its path, or else its number and size. */
void weft_write_texture(weft_string_builder *text, const weft_renderer *renderer, uint32_t index);
json_t *weft_json_texture(const weft_renderer *renderer, uint32_t index);

void weft_write_blend(weft_string_builder *text, weft_blend blend);

/* explanation.c */
json_t *weft_json_stats(const weft_stats *stats);
json_t *weft_json_explanation(const weft_scene *scene);
void weft_write_explanation(weft_string_builder *text, const weft_scene *scene);

/* advice.c: the breaks of the last frame by cause, the commonest first. */
json_t *weft_json_causes(const weft_scene *scene);

/* tree_dump.c */
void weft_write_tree(weft_string_builder *text, weft_scene *scene);

/* frame_dump.c */
void weft_dump_begin(weft_string_builder *text, const weft_scene *scene);
void weft_dump_draw(weft_string_builder *text, const weft_scene *scene,
                    const weft_traced_draw *draw);
void weft_dump_painting(weft_string_builder *text, const weft_scene *scene, const char *how,
                        uint32_t source, const weft_scope *scope);

/* film.c */
void weft_film_begin(weft_film *film, const weft_scene *scene);
void weft_film_draw(weft_film *film, const weft_scene *scene, const weft_traced_draw *draw);
void weft_film_painting(weft_film *film, const weft_scene *scene, const char *how, uint32_t source,
                        const weft_scope *scope);
void weft_film_conclude(weft_film *film, const weft_scene *scene);
bool weft_film_save(const weft_film *film, weft_scene *scene, const char *path);
void weft_film_free(weft_film *film);

/* marks.c */
void weft_marks_begin(weft_marks *marks, uint32_t overlays);
void weft_marks_add(weft_marks *marks, const weft_traced_draw *draw, size_t number);
bool weft_marks_paint(const weft_marks *marks, weft_renderer *renderer);
void weft_marks_free(weft_marks *marks);

#endif
