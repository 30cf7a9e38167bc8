/* The tracer shows an observer, such as the inspector, each draw of a frame.
 *
 * Before a draw is issued, the tracer lists the commands that it was merged from, and reads its
 * geometry back from the GPU buffers, so the observer sees exactly what the GPU will. Draws from
 * the frame's queue, from cached lists and from quad buffers all take the same form. A frame that
 * is not traced does none of this work. */
#ifndef RENDERER_DEBUG_TRACE_H
#define RENDERER_DEBUG_TRACE_H

#include "renderer/batch/cached_list.h"
#include "renderer/batch/triple_buffer.h"

struct weft_renderer;
struct weft_step;

/* The part of a draw that came from one command, counted from the draw's first vertex and index. */
typedef struct weft_traced_command {
    uint32_t source, material_id;
    uint32_t first_vertex, vertex_count, first_index, index_count;
    bool continued; /* a later part of a command that was split, or of a quad buffer's range */
} weft_traced_command;

typedef struct weft_traced_draw {
    weft_draw_info info;
    weft_scope scope;
    weft_draw_call call;
    uint32_t base_vertex; /* the index value of its first vertex */
    uint32_t first_index; /* where its commands' indices lie in the index buffer */
    bool overruns;        /* it passes the end of a buffer, so no geometry could be read */
    WEFT_ARRAY(weft_traced_command) commands;
    WEFT_ARRAY(weft_gpu_vertex) vertices; /* as many as its commands have */
    WEFT_ARRAY(uint16_t) indices;         /* as many as the call asks for */
} weft_traced_draw;

typedef struct weft_observer {
    /* Returns whether to trace this frame. If not, only `end` is called for it. */
    bool (*begin)(void *context);
    /* Returning false skips the draw, and fails the frame. */
    bool (*before_draw)(void *context, const weft_traced_draw *draw);
    void (*after_draw)(void *context, const weft_traced_draw *draw);
    /* Pixels changed without a draw: by a "clear" or a "custom" command. */
    void (*pixels_changed)(void *context, const char *how, uint32_t source,
                           const weft_scope *scope);
    /* The last recorded draw is done. Anything drawn now lies under the statistics overlay. */
    bool (*after_last_draw)(void *context);
    /* The frame is over, traced or not. */
    void (*end)(void *context, bool drawn);
} weft_observer;

/* How far the spans of a cached list have been traced. */
typedef struct weft_trace_cursor {
    const weft_cached_list *list;
    weft_indices quad_commands, mesh_commands; /* the command that each belongs to */
    uint32_t page, span, vertex, index;
} weft_trace_cursor;

typedef struct weft_tracer {
    const weft_observer *observer;
    void *context;
    weft_traced_draw draw;
    weft_trace_cursor streamed, retained; /* their draws may alternate */
    weft_triple_buffer overlay;
} weft_tracer;

/* Whether this frame is to be traced. */
bool weft_trace_begin(weft_tracer *tracer);

/* One of these two lists the commands of the next draw. */
bool weft_trace_step(struct weft_renderer *renderer, const weft_cached_list *list,
                     const struct weft_step *step);
bool weft_trace_quads(struct weft_renderer *renderer, const weft_packed_quad *quads,
                      const struct weft_step *step);

/* Then this reads their geometry back, and asks the observer whether to draw it. */
bool weft_trace_before_draw(struct weft_renderer *renderer, const weft_scope *scope,
                            const weft_draw_call *call, const weft_draw_info *info);

/* Finds the corners of the triangle at `index`, in the target's pixels. Returns false if there is
 * none, or if it is invalid or has no area. */
bool weft_traced_triangle(const weft_traced_draw *draw, uint32_t index, weft_vec2 corners[3]);

/* The bounds, in the target's pixels, of the triangles of `count` indices from `first`. */
weft_box weft_traced_box(const weft_traced_draw *draw, uint32_t first, uint32_t count);

/* Draws untextured quads that the record leaves out. Call it from `after_last_draw`. */
bool weft_trace_draw_overlay(struct weft_renderer *renderer, const weft_scope *scope,
                             const weft_packed_quad *quads, uint32_t count);

void weft_tracer_destroy(weft_tracer *tracer, weft_device *device);

/* validate.c */

typedef struct weft_validation_error {
    uint32_t source;
    char text[160];
} weft_validation_error;

/* Returns false if the draw is invalid, and describes the first error without reporting it. */
bool weft_validate_draw(const weft_traced_draw *draw, weft_validation_error *error);

#endif
