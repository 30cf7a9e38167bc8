/* A queue of commands with their geometry. Its arrays are the frame arena: clearing keeps their
 * memory, so a steady frame allocates nothing. */
#ifndef RENDERER_QUEUE_QUEUE_H
#define RENDERER_QUEUE_QUEUE_H

#include "engine/base/array.h"
#include "engine/base/sort.h"
#include "renderer/backend/draw_state.h"
#include "vertex.h"

#include <weft/draw.h>

typedef enum weft_command_kind {
    WEFT_COMMAND_QUADS,     /* `count` of the queue's quads from `first` */
    WEFT_COMMAND_TRIANGLES, /* mesh `first` */
    /* The rest are special `first`, and end the draw before them. */
    WEFT_COMMAND_CUSTOM,
    WEFT_COMMAND_GROUP_BEGIN, /* `count` commands follow, up to and with its end */
    WEFT_COMMAND_GROUP_END,
    WEFT_COMMAND_QUAD_RANGE,
    WEFT_COMMAND_CACHED_LIST
} weft_command_kind;

enum {
    WEFT_COMMAND_UNBATCHED = 1 << 0,
    /* Each quad is a command of its own: the entry is a run of them, stored together. */
    WEFT_COMMAND_RUN = 1 << 1,
    WEFT_COMMAND_CONTINUED = 1 << 2, /* a later part of a command that was split */
    WEFT_COMMAND_BLOCKED = 1 << 3,   /* reordering would have moved it but for `blocker` */
    WEFT_COMMAND_DEFERRED =
        1 << 4 /* a run whose quads are not written yet: see weft_deferred_quads */
};

typedef struct weft_command {
    uint8_t kind, flags;
    uint32_t material;
    uint32_t first, count;
    union {
        float global_z;   /* until the queue is sorted */
        uint32_t blocker; /* a source */
    };
} weft_command;

typedef WEFT_ARRAY(weft_command) weft_commands;

/* Fits in one page. Its indices count from its first vertex. */
typedef struct weft_mesh {
    uint32_t first_vertex, vertex_count, first_index, index_count;
    uint32_t source;
} weft_mesh;

/* What a group first does within its clip. */
typedef struct weft_clear_op {
    bool colors;
    weft_color color;
    bool stencil;
    uint8_t level;
} weft_clear_op;

typedef struct weft_special {
    uint32_t source;
    weft_scope scope; /* its own; for the end of a group, the one that resumes */
    union {
        weft_custom_desc custom;
        weft_clear_op clear;
        struct {
            uint32_t buffer, first, count;
        } range;
        struct {
            struct weft_cached_list *list;
            const struct weft_queue *queue; /* the list's commands */
        } cached;
    };
} weft_special;

/* A long run of quads that has its place in the queue, but is left with its owner until the upload
 * and then written straight into the vertex buffer. That saves a pass through memory. */
typedef struct weft_deferred_quads {
    uint32_t first, count;
    const uint32_t *sources; /* one for each quad */
    const void *owner;
    void (*write_vertices)(const void *owner, const uint32_t *sources, uint32_t count,
                           weft_gpu_vertex *out, uint8_t tag);
    void (*write_quads)(const void *owner, const uint32_t *sources, uint32_t count,
                        weft_packed_quad *out);
} weft_deferred_quads;

enum {
    WEFT_MIN_DEFERRED_QUADS = 1024 /* too long for reordering to look at */
};

typedef struct weft_queue {
    weft_commands commands;
    WEFT_ARRAY(weft_packed_quad) quads;
    WEFT_ARRAY(weft_mesh) meshes;
    WEFT_ARRAY(weft_gpu_vertex) vertices;
    WEFT_ARRAY(uint16_t) indices;
    WEFT_ARRAY(weft_special) specials;
    WEFT_ARRAY(weft_deferred_quads) promises;
    uint32_t sealed;   /* commands before this one are in their final order */
    bool has_global_z; /* among the rest */
} weft_queue;

typedef struct weft_queue_sorter {
    weft_sort_pairs pairs, spare_pairs;
    weft_commands commands;
} weft_queue_sorter;

static inline bool weft_command_is_special(const weft_command *command)
{
    return command->kind > WEFT_COMMAND_TRIANGLES;
}

static inline bool weft_queue_add(weft_queue *queue, weft_command command)
{
    queue->has_global_z |= command.global_z != 0;
    return weft_array_push(&queue->commands, command);
}

/* Whether the next quad can be counted into the last command's run. */
static inline bool weft_queue_extends_run(const weft_queue *queue, uint32_t material,
                                          float global_z)
{
    const weft_command *last = queue->commands.count ? weft_array_last(&queue->commands) : NULL;
    return last && last->material == material && last->flags == WEFT_COMMAND_RUN &&
           last->global_z == global_z;
}

bool weft_queue_add_special(weft_queue *queue, weft_command command, const weft_special *special);

/* Sets the promise's `first`. */
bool weft_queue_add_deferred(weft_queue *queue, uint32_t material, weft_deferred_quads promise);

/* The promise that holds a quad. */
const weft_deferred_quads *weft_queue_deferred_at(const weft_queue *queue, uint32_t quad);

/* Writes out all promised quads. Call it before batching, if they will be read or their owner may
 * change. */
void weft_queue_resolve_deferred(weft_queue *queue);

/* Sorts the commands from `first` on by global z, stably. A closed group moves as one. */
bool weft_queue_sort(weft_queue *queue, uint32_t first, weft_queue_sorter *sorter);

uint32_t weft_queue_source(const weft_queue *queue, const weft_command *command);

void weft_queue_clear(weft_queue *queue);
void weft_queue_free(weft_queue *queue);
void weft_queue_sorter_free(weft_queue_sorter *sorter);

#endif
