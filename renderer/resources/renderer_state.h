/* The renderer of one engine, as its own files and the scene's frame loop see it.
 *
 * The renderer is created on first use with its device and its caches of textures, shaders and
 * materials. Cached objects live in pools, are counted by reference, and are known inside Weft by
 * their index. The folders above this one keep their state behind pointers, and register a function
 * that frees it, so that nothing here depends on them. */
#ifndef RENDERER_RESOURCES_RENDERER_STATE_H
#define RENDERER_RESOURCES_RENDERER_STATE_H

#include "image_atlas.h"
#include "materials.h"
#include "palettes.h"
#include "shaders.h"
#include "surface_maps.h"
#include "table.h"
#include "textures.h"

#include <weft/renderer.h>

typedef struct weft_texture_entry {
    /* See texture_storage.h. The plain texture always has the size, but may have no name. */
    weft_gpu_texture gpu;
    weft_packed_image packed;
    weft_color *mips;
    bool was_target, is_never_reduced, holds_tiles;

    /* See surface_maps.h. It holds a reference to each of the two that is not 0. */
    uint32_t surface_maps[WEFT_SURFACE_MAPS];
    bool is_surface_map, is_g_buffer, green_is_down, turns_anticlockwise;

    char *path; /* NULL if it was made from pixels, as are the next two */
    const char **layers;
    struct weft_watch *watch;
    const char *role; /* see weft_texture_label() */
    char origin[96];  /* the file, without its folders if they do not fit */
    float density;
    /* A copy of its texels, for restoring a lost context. It is NULL if the texture is blank, still
     * matches its file, or has been a render target. */
    weft_color *copy;
    bool is_render_target, is_lost;
    uint64_t revision; /* counts its updates, and the groups that draw into it */
    uint8_t sampler;
    bool from_premultiplied;
    bool owned;        /* the engine holds a reference until the user destroys it */
    bool is_for_nodes; /* a node named its file, and the user has not asked for its handle since */
} weft_texture_entry;

typedef struct weft_program_entry {
    weft_gpu_program gpu;
    char *source;
} weft_program_entry;

typedef struct weft_shader_entry {
    uint32_t program;
    weft_uniform_value *values;
    size_t values_size; /* in bytes */
    uint64_t stamp;     /* changes whenever a value does */
    bool changed;       /* since the materials were resolved */
    bool owned;         /* the engine holds a reference until the user destroys it */
    char *path;         /* of its source, or NULL */
    struct weft_watch *watch;

    /* The rest serves uniforms that are set between commands: see queue/uniform_history.h. */
    uint32_t parent; /* of a snapshot or an instance, which holds a reference to it */
    bool *overrides; /* of an instance: the values that are its own. The others follow its parent */
    bool is_snapshot;         /* its values belong to the frame */
    uint32_t latest_snapshot; /* in the frame's history, counted from 1, or 0 */
} weft_shader_entry;

typedef struct weft_shader_cache {
    weft_pool pool, programs;
    uint64_t last_stamp;
} weft_shader_cache;

typedef enum weft_stage {
    WEFT_STAGE_IDLE,
    WEFT_STAGE_QUEUEING,
    WEFT_STAGE_DRAWING
} weft_stage;

/* The statistics and the draws of the last frame. */
typedef struct weft_record {
    weft_stats stats;
    WEFT_ARRAY(weft_draw_info) draws;
} weft_record;

struct weft_renderer {
    weft_core *core;
    weft_device *device;
    weft_pool textures;
    weft_shader_cache shaders;
    weft_material_table materials;
    weft_image_atlas atlas;
    weft_table images; /* of weft_image_row */
    weft_palettes palettes;
    weft_surface_files surface_files;
    uint32_t white_texture, texture_count;
    bool has_stale_mipmaps;  /* a plain texture was given new texels */
    bool has_packed_targets; /* see weft_storage_make_target() */

    weft_batching level;
    uint32_t disabled; /* WEFT_OPTIMIZE_ flags */
    bool snaps;        /* see weft_scope */
    weft_profiler profiler;
    float *phase_seconds; /* by weft_phase; if it is not NULL, each phase adds its time there */

    weft_stage stage;
    bool directed; /* the director began this frame, and only it may end it */
    uint64_t frame_number, failed_frames;
    uint32_t restorations; /* how often a lost context has been restored */
    weft_begin_desc begin;
    size_t culled, uploaded_bytes; /* so far in this frame */
    weft_record record;

    /* The pool belongs to batch/, which sets its item size and the hook when it adds a buffer. */
    weft_pool quad_buffers;
    void (*free_quad_buffers)(weft_renderer *renderer);

    /* Set by weft_frame_attach(), which comes before any frame and before the scene. */
    struct weft_encoder *encoder;
    struct weft_batched_frame *frame;
    struct weft_tracer *tracer;
    /* Called before `count` of a shader's values are set while a frame is being queued. */
    bool (*before_uniform_set)(weft_renderer *renderer, uint32_t shader, uint32_t offset,
                               uint32_t count, bool changes);
    void (*detach_frame)(weft_renderer *renderer);
};

/* Creates the renderer on first use. NULL after a report. */
weft_renderer *weft_renderer_of(weft_engine engine);

/* The renderer that owns a handle; `kind` names the handle in the message. NULL after a report. */
weft_renderer *weft_renderer_of_id(uint64_t id, const char *kind);

/* Returns it to its first state, but keeps the compiled built-in programs. The scene must have been
 * destroyed. */
bool weft_renderer_reset(weft_renderer *renderer);

/* The WEFT_OPTIMIZE_ flags that are in force. */
static inline uint32_t weft_renderer_optimizations(const weft_renderer *renderer)
{
    return renderer->level == WEFT_BATCHING_FULL ? ~renderer->disabled : 0;
}

static inline weft_texture_entry *weft_texture_at(const weft_renderer *renderer, uint32_t index)
{
    return weft_pool_at(&renderer->textures, index);
}

static inline weft_shader_entry *weft_shader_at(const weft_renderer *renderer, uint32_t index)
{
    return weft_pool_at(&renderer->shaders.pool, index);
}

static inline weft_program_entry *weft_program_at(const weft_renderer *renderer, uint32_t index)
{
    return weft_pool_at(&renderer->shaders.programs, index);
}

/* Adds a shader that holds a reference to `parent`, and one to each of the textures that `parent`
 * has now. The caller gives it those values. Returns 0 on failure. */
uint32_t weft_shader_add_child(weft_renderer *renderer, uint32_t parent);

/* Brings the values that each instance does not override up to date with its parent. */
void weft_shader_instances_update(weft_renderer *renderer);

/* Lists the shader's extra textures in the order of their units, and returns their number. */
uint32_t weft_shader_textures(const weft_renderer *renderer, uint32_t index,
                              uint32_t textures[WEFT_MAX_DRAW_TEXTURES - 1]);

#endif
