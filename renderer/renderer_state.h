/* The renderer of one engine, as its own files and the scene see it. */
#ifndef RENDERER_RENDERER_STATE_H
#define RENDERER_RENDERER_STATE_H

#include "renderer/batch/quad_buffers.h"
#include "renderer/debug/trace.h"
#include "renderer/queue/geometry_writer.h"
#include "renderer/queue/groups.h"
#include "renderer/resources/entries.h"

#include <weft/renderer.h>

typedef enum weft_stage {
    WEFT_STAGE_IDLE,
    WEFT_STAGE_QUEUEING,
    WEFT_STAGE_DRAWING
} weft_stage;

enum {
    WEFT_MAX_GROUP_DEPTH = 32
};

typedef struct weft_open_group {
    uint32_t command;
    weft_scope outer_scope;
    weft_geometry_writer outer_writer;
} weft_open_group;

typedef void (*weft_release_fn)(weft_renderer *renderer, uint32_t index);

typedef struct weft_hold {
    weft_release_fn release;
    uint32_t index;
} weft_hold;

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
    weft_pool quad_buffers;
    uint32_t white_texture;

    weft_batching level;
    uint32_t disabled;
    bool snaps; /* see weft_scope */
    weft_profiler profiler;

    weft_stage stage;
    bool directed; /* the director began this frame, and only it may end it */
    uint64_t frame_number, failed_frames;
    uint32_t restorations;
    weft_begin_desc begin;
    struct weft_cached_list *frame;
    weft_geometry_writer writer;
    weft_scope scope;
    weft_open_group groups[WEFT_MAX_GROUP_DEPTH];
    uint32_t group_depth;
    WEFT_ARRAY(weft_hold) holds;
    size_t culled;

    weft_record record;
    weft_tracer tracer;

    /* Working memory. */
    weft_queue_sorter sorter;
    struct weft_reorderer *reorderer;
    weft_indices split_scratch;
};

/* Creates the renderer on first use. NULL after a report. */
weft_renderer *weft_renderer_of(weft_engine engine);

/* The renderer that the handle of a `kind` points to. NULL after a report. */
weft_renderer *weft_renderer_of_id(uint64_t id, const char *kind);

/* Makes it as new, but keeps its compiled built-in programs. The scene must be gone. */
bool weft_renderer_reset(weft_renderer *renderer);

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

static inline weft_quad_buffer_entry *weft_quad_buffer_at(const weft_renderer *renderer,
                                                          uint32_t index)
{
    return weft_pool_at(&renderer->quad_buffers, index);
}

/* commands.c */

/* The renderer, if it can take a command now. */
weft_renderer *weft_renderer_for_command(weft_engine engine, float global_z, bool is_special);

/* Keeps an item of `pool` alive until the frame ends. */
bool weft_renderer_hold(weft_renderer *renderer, weft_release_fn release, weft_pool *pool,
                        uint32_t index);

/* frame.c */

/* The scope that the frame began with. */
weft_scope weft_renderer_outer_scope(const weft_renderer *renderer);

/* Sorts the commands so far, so that later ones are drawn over them whatever their global z. */
bool weft_renderer_seal(weft_renderer *renderer);

/* execute.c: draws the planned and uploaded frame, and records it. */
bool weft_renderer_execute(weft_renderer *renderer);

/* record.c: each phase is bracketed by these. */
double weft_phase_begin(const weft_renderer *renderer, weft_phase phase);
void weft_phase_end(const weft_renderer *renderer, weft_phase phase, double began);

#endif
