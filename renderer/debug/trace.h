/* Shows an observer each draw of a frame, with its geometry read back from the buffers that GL is
 * about to use. Streamed, retained and quad-buffer draws all look alike here. */
#ifndef RENDERER_DEBUG_TRACE_H
#define RENDERER_DEBUG_TRACE_H

#include "renderer/batch/cached_list.h"
#include "renderer/batch/store.h"

struct weft_renderer;
struct weft_step;

/* The part of a draw that one node gave. It counts from the draw's first vertex and index. */
typedef struct weft_traced_command {
    uint32_t source, material_id;
    uint32_t first_vertex, vertex_count, first_index, index_count;
    bool continued; /* a later part of a command that was split, or of a quad buffer's range */
} weft_traced_command;

typedef struct weft_traced_draw {
    weft_draw_info info;
    weft_scope scope;
    weft_draw_call call;
    uint32_t base_vertex; /* the index that names its first vertex */
    uint32_t first_index; /* where its commands' indices lie in the index buffer */
    bool overruns;        /* it passes the end of a buffer, so no geometry could be read */
    WEFT_ARRAY(weft_traced_command) commands;
    WEFT_ARRAY(weft_gpu_vertex) vertices; /* as many as its commands have */
    WEFT_ARRAY(uint16_t) indices;         /* as many as the call asks for */
} weft_traced_draw;

typedef struct weft_observer {
    /* Whether to trace this frame. If not, it hears no more of it. */
    bool (*begin)(void *context);
    /* False keeps the draw from GL, and fails the frame. */
    bool (*admit)(void *context, const weft_traced_draw *draw);
    void (*drawn)(void *context, const weft_traced_draw *draw);
    /* Pixels changed without a draw: by a "clear" or a "custom" command. */
    void (*painted)(void *context, const char *how, uint32_t source, const weft_scope *scope);
    /* The last recorded draw is done. What it paints now lies under the statistics overlay. */
    bool (*conclude)(void *context);
    /* The frame is over, traced or not. */
    void (*end)(void *context, bool drawn);
} weft_observer;

/* How far the spans of a bundle have been traced. */
typedef struct weft_trace_cursor {
    const weft_cached_list *bundle;
    weft_indices quad_commands, mesh_commands; /* the command that each belongs to */
    uint32_t page, span, vertex, index;
} weft_trace_cursor;

typedef struct weft_tracer {
    const weft_observer *observer;
    void *context;
    weft_traced_draw draw;
    weft_trace_cursor streamed, retained; /* the two take turns */
    weft_store paint;
} weft_tracer;

/* Whether this frame is to be traced. */
bool weft_trace_begin(weft_tracer *tracer);

/* One of these lists the next draw's commands... */
bool weft_trace_step(struct weft_renderer *renderer, const weft_cached_list *bundle,
                     const struct weft_step *step);
bool weft_trace_quads(struct weft_renderer *renderer, const weft_packed_quad *quads,
                      const struct weft_step *step);

/* ...and this reads their geometry, and asks the observer whether it may be drawn. */
bool weft_trace_admit(struct weft_renderer *renderer, const weft_scope *scope,
                      const weft_draw_call *call, const weft_draw_info *info);

/* The corners, in its target's pixels, of the triangle at `index`. False if there is none there, or
 * it is broken or has no area. */
bool weft_traced_triangle(const weft_traced_draw *draw, uint32_t index, weft_vec2 corners[3]);

/* Around the triangles of `count` indices from `first`, in the target's pixels. */
weft_box weft_traced_box(const weft_traced_draw *draw, uint32_t first, uint32_t count);

/* For `conclude`: draws flat quads that the record leaves out. */
bool weft_trace_paint(struct weft_renderer *renderer, const weft_scope *scope,
                      const weft_packed_quad *quads, uint32_t count);

void weft_tracer_destroy(weft_tracer *tracer, weft_device *device);

/* validate.c */

typedef struct weft_fault {
    uint32_t source;
    char text[160];
} weft_fault;

/* False, with the first fault found and nothing reported, if the draw is unfit for GL. */
bool weft_validate_draw(const weft_traced_draw *draw, weft_fault *fault);

#endif
