/* The command encoder holds the state that commands are recorded with while a frame is being
 * queued: the current writer and scope, and the stack of open groups that restores them. */
#ifndef RENDERER_QUEUE_ENCODER_H
#define RENDERER_QUEUE_ENCODER_H

#include "groups.h"
#include "renderer/resources/renderer_state.h"
#include "retained.h"
#include "uniform_history.h"

enum {
    WEFT_MAX_GROUP_DEPTH = 32
};

/* A group that has begun, with the state that returns when it ends. */
typedef struct weft_open_group {
    uint32_t command;
    weft_scope outer_scope;
    weft_geometry_writer outer_writer;
} weft_open_group;

typedef void (*weft_release_fn)(weft_renderer *renderer, uint32_t index);

/* A reference that is released when the frame ends. */
typedef struct weft_frame_reference {
    weft_release_fn release;
    uint32_t index;
} weft_frame_reference;

typedef struct weft_encoder {
    weft_geometry_writer writer;
    weft_scope scope;
    uint32_t camera;         /* that the groups now being opened belong to, for the record */
    weft_queue *frame_queue; /* the writer's queue too, unless geometry is being recorded */
    weft_open_group groups[WEFT_MAX_GROUP_DEPTH];
    uint32_t group_depth;
    WEFT_ARRAY(weft_frame_reference) frame_references;
    weft_uniform_history uniforms;
    weft_retained_store store;

    /* Working memory. */
    weft_queue_sorter sorter;
    weft_indices split_scratch, disjoint_runs;
} weft_encoder;

/* The renderer, if it can take a command now. NULL after a report. */
weft_renderer *weft_renderer_for_command(weft_engine engine, float global_z, bool is_special);

/* Keeps an item of `pool` alive until the frame ends. */
bool weft_renderer_retain_for_frame(weft_renderer *renderer, weft_release_fn release,
                                    weft_pool *pool, uint32_t index);

/* Accepts NULL. */
void weft_encoder_destroy(weft_encoder *encoder);

#endif
