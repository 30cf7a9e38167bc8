/* The tracer shows an observer, such as the inspector, each draw of a frame.
 *
 * Before a draw is issued, the tracer lists the commands that it was merged from, and works out its
 * vertices as the vertex shader will. Streamed draws, pulled ones and those of quad buffers all
 * take the same form. A frame that is not traced does none of this work. */
#ifndef RENDERER_DEBUG_TRACE_H
#define RENDERER_DEBUG_TRACE_H

#include "renderer/batch/quad_buffers.h"
#include "renderer/queue/pieces.h"

struct weft_plan;
struct weft_step;

/* A vertex in the space of its view, and tinted. */
typedef struct weft_traced_vertex {
    float x, y, u, v;
    weft_color color, dark;
} weft_traced_vertex;

/* The part of a draw that came from one command, counted from the draw's first vertex and index. */
typedef struct weft_traced_command {
    uint32_t source, material_id, binding;
    bool is_additive;
    uint32_t first_vertex, vertex_count, first_index, index_count;
    bool continued; /* a later part of a command that was split, or of a quad buffer's range */
} weft_traced_command;

typedef struct weft_traced_draw {
    weft_draw_info info;
    weft_scope scope;
    weft_draw_call call;
    uint32_t base_vertex; /* the index value of its first vertex */
    uint32_t first_index; /* where its commands' indices lie in the index buffer */
    bool overruns;        /* it passes the end of its page, so no indices could be read */
    WEFT_ARRAY(weft_traced_command) commands;
    WEFT_ARRAY(weft_traced_vertex) vertices; /* as many as its commands take in the page */
    weft_short_indices indices;              /* as many as the call asks for */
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

typedef struct weft_tracer {
    const weft_observer *observer;
    void *context;
    weft_traced_draw draw;
    /* How far the frame's current page has been traced, and all its indices. */
    uint32_t page, vertex, index;
    weft_short_indices page_indices;
    weft_quad_buffer_entry overlay;
} weft_tracer;

/* Whether this frame is to be traced. */
bool weft_trace_begin(weft_tracer *tracer);

/* One of these two works out the geometry of the next draw. */
bool weft_trace_step(weft_renderer *renderer, const weft_queue *queue, const struct weft_plan *plan,
                     const struct weft_step *step);
bool weft_trace_quads(weft_renderer *renderer, weft_piece_reader quads, uint32_t source);

/* Then this asks the observer whether to draw it. */
bool weft_trace_before_draw(weft_renderer *renderer, const weft_scope *scope,
                            const weft_draw_call *call, const weft_draw_info *info);

/* Finds the corners of the triangle at `index`, in the target's pixels. Returns false if there is
 * none, or if it is invalid or has no area. */
bool weft_traced_triangle(const weft_traced_draw *draw, uint32_t index, weft_vec2 corners[3]);

/* The bounds, in the target's pixels, of the triangles of `count` indices from `first`. */
weft_box weft_traced_box(const weft_traced_draw *draw, uint32_t first, uint32_t count);

/* Draws untextured quads that the record leaves out. Call it from `after_last_draw`. */
bool weft_trace_draw_overlay(weft_renderer *renderer, const weft_scope *scope,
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
