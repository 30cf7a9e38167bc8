/* The command queue: what a frame draws, in the order in which it was given.
 *
 * A command is small and refers to its data by index. Quads and meshes are streamed: the queue
 * holds their geometry, for this frame only. A run of entries names geometry that stays on the GPU.
 * A special command is any that is not geometry, such as the start of a group or a user's GL
 * callback. Before batching, the commands are sorted stably by global z. The arrays serve as the
 * frame arena: clearing them keeps their memory, so a steady frame allocates nothing. */
#ifndef RENDERER_QUEUE_QUEUE_H
#define RENDERER_QUEUE_QUEUE_H

#include "engine/base/array.h"
#include "engine/base/sort.h"
#include "node_rows.h"
#include "renderer/backend/draw_state.h"

#include <weft/draw.h>
#include <weft/record.h>

typedef enum weft_command_kind {
    WEFT_COMMAND_QUADS,     /* `count` of the queue's quads from `first` */
    WEFT_COMMAND_TRIANGLES, /* mesh `first` */
    WEFT_COMMAND_ENTRIES,   /* `count` entries of run `first`, from `offset` */
    /* For the remaining kinds, `first` indexes `specials`. Each ends the draw before it. */
    WEFT_COMMAND_CUSTOM,
    WEFT_COMMAND_GROUP_BEGIN, /* `count` commands follow, including the group's end */
    WEFT_COMMAND_GROUP_END,
    WEFT_COMMAND_QUAD_RANGE
} weft_command_kind;

enum {
    WEFT_COMMAND_UNBATCHED = 1 << 0,
    /* It stands for a run of single-quad commands, each of which is counted and may be reordered by
     * itself. */
    WEFT_COMMAND_RUN = 1 << 1,
    WEFT_COMMAND_CONTINUED = 1 << 2, /* a later part of a command that was split */
    WEFT_COMMAND_BLOCKED = 1 << 3,   /* reordering would have moved it but for `blocker` */
    WEFT_COMMAND_DEFERRED = 1 << 4,  /* see weft_deferred_quads */
    WEFT_COMMAND_CLOSED = 1 << 5     /* a run that takes no more quads */
};

typedef struct weft_command {
    uint8_t kind, flags;
    uint32_t material;
    uint32_t first, count;
    union {
        float global_z;   /* until the queue is sorted */
        uint32_t blocker; /* once it is reordered: the source that it could not pass */
    };
    uint32_t offset;
} weft_command;

typedef WEFT_ARRAY(weft_command) weft_commands;

/* A mesh fits in one page. Its indices count from its first vertex. */
typedef struct weft_mesh {
    uint32_t first_vertex, vertex_count, first_index, index_count;
    uint32_t first_primitive, primitive_count;
} weft_mesh;

/* Entries that can share a draw, and that fit in one page. Their owner must not change them until
 * the frame ends. */
typedef struct weft_entry_run {
    const uint32_t *entries;
    uint32_t count, vertex_count, index_count, command_count;
    bool has_meshes;
    uint64_t stamp; /* runs with one stamp have the same entries */
    uint32_t material_count, materials[WEFT_MAX_DRAW_TEXTURES]; /* the first few that it uses */
} weft_entry_run;

/* What a group clears, within its scissor, before its commands are drawn. */
typedef struct weft_clear_op {
    bool colors;
    weft_color color;
    bool stencil;
    uint8_t level;
    uint32_t copy_to; /* a texture that is first given what the target holds, or 0 */
} weft_clear_op;

typedef struct weft_special {
    uint32_t source;
    weft_scope scope; /* for the end of a group, the scope that resumes */
    uint32_t camera;  /* likewise, and only for a group: see weft_draw_info */
    union {
        weft_custom_desc custom;
        weft_clear_op clear;
        struct {
            uint32_t buffer, first, count;
        } range;
    };
} weft_special;

/* A long run of quads that has its place in the queue, but stays with its owner until the upload,
 * when it is written straight into the vertex buffer. That saves a pass through memory. */
typedef struct weft_deferred_quads {
    uint32_t first, count, primitive;
    const void *owner;
    /* `first` counts from the start of the run. */
    void (*write_vertices)(const void *owner, uint32_t first, uint32_t count, uint32_t primitive,
                           weft_gpu_vertex *out);
    void (*write_quads)(const void *owner, uint32_t primitive, weft_packed_quad *out);
} weft_deferred_quads;

enum {
    WEFT_MIN_DEFERRED_QUADS = 1024 /* more than reordering ever measures */
};

typedef struct weft_queue {
    weft_commands commands;
    WEFT_ARRAY(weft_packed_quad) quads;
    WEFT_ARRAY(weft_mesh) meshes;
    WEFT_ARRAY(weft_gpu_vertex) vertices;
    WEFT_ARRAY(uint16_t) indices;
    WEFT_ARRAY(weft_primitive) primitives; /* no two commands share one */
    WEFT_ARRAY(weft_entry_run) runs;
    WEFT_ARRAY(weft_special) specials;
    WEFT_ARRAY(weft_deferred_quads) deferred;
    uint32_t sorted_count; /* commands before this one are in their final order */
    bool has_global_z;     /* whether any later command has a global z other than 0 */

    /* The tables that its commands refer to. The scene has the first, and may be absent. */
    const weft_table *nodes, *retained;
} weft_queue;

typedef struct weft_queue_sorter {
    weft_sort_pairs pairs, scratch_pairs;
    weft_commands commands;
} weft_queue_sorter;

static inline bool weft_command_is_special(const weft_command *command)
{
    return command->kind > WEFT_COMMAND_ENTRIES;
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
    return last && last->kind == WEFT_COMMAND_QUADS && last->material == material &&
           last->flags == WEFT_COMMAND_RUN && last->global_z == global_z;
}

bool weft_queue_add_special(weft_queue *queue, weft_command command, const weft_special *special);

bool weft_queue_add_run(weft_queue *queue, const weft_entry_run *run, uint8_t flags);

/* Queues the quads, and sets their `first`. */
bool weft_queue_add_deferred(weft_queue *queue, uint32_t material, weft_deferred_quads deferred);

/* The deferred run that contains a quad. */
const weft_deferred_quads *weft_queue_deferred_at(const weft_queue *queue, uint32_t quad);

/* Writes all deferred quads into the queue. Call it before batching if the quads will be read, or
 * if their owner may change. */
void weft_queue_resolve_deferred(weft_queue *queue);

/* Sorts the commands from `first` on by global z, stably. A closed group moves as one. */
bool weft_queue_sort(weft_queue *queue, uint32_t first, weft_queue_sorter *sorter);

/* Gives a command, and its primitives, another material. */
void weft_queue_set_material(weft_queue *queue, weft_command *command, uint32_t material);

/* What the entry's first vertex belongs to. */
weft_primitive weft_entry_primitive(const weft_queue *queue, uint32_t entry);

uint32_t weft_queue_source(const weft_queue *queue, const weft_command *command);

void weft_queue_clear(weft_queue *queue);
void weft_queue_free(weft_queue *queue);
void weft_queue_sorter_free(weft_queue_sorter *sorter);

#endif
