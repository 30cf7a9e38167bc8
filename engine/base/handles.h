/* Generational handles, and the process-wide table of engines. From its high bits down, a handle's
 * id holds a 32-bit generation, an 8-bit engine slot and a 24-bit index. So a handle alone leads to
 * its engine and its object, and it is stale if the object's generation no longer matches. */
#ifndef ENGINE_BASE_HANDLES_H
#define ENGINE_BASE_HANDLES_H

#include <weft/base.h>

enum {
    WEFT_MAX_ENGINES = 256,
    WEFT_MAX_INDEX = (1 << 24) - 1
};

typedef struct weft_engine_slot {
    struct weft_core *core;
    struct weft_services *services;
    /* The renderer and the scene set these when they are first used. */
    struct weft_renderer *renderer;
    struct weft_scene *scene;
    /* One counter serves all kinds of object and outlives the engine, so a handle can never be
     * mistaken for another kind of object, or for an object of the next engine in this slot. */
    uint32_t last_generation;
} weft_engine_slot;

typedef struct weft_process_table {
    weft_engine_slot engines[WEFT_MAX_ENGINES];
    weft_log_fn log;
    void *log_context;
    weft_allocator_fn allocator;
    void *allocator_context;
} weft_process_table;

#ifdef __ELF__
__attribute__((visibility("hidden")))
#endif
extern weft_process_table weft_process;

static inline uint32_t weft_id_index(uint64_t id)
{
    return (uint32_t)id & WEFT_MAX_INDEX;
}

static inline uint32_t weft_id_generation(uint64_t id)
{
    return (uint32_t)(id >> 32);
}

static inline weft_engine_slot *weft_id_slot(uint64_t id)
{
    return &weft_process.engines[(uint32_t)id >> 24];
}

static inline uint64_t weft_id_make(const weft_engine_slot *slot, uint32_t index,
                                    uint32_t generation)
{
    return (uint64_t)generation << 32 | (uint64_t)(slot - weft_process.engines) << 24 | index;
}

/* Generations are always odd, so they differ from the 0 of "none" and from the even value that
 * marks a free slot. */
static inline uint32_t weft_next_generation(weft_engine_slot *slot)
{
    slot->last_generation = (slot->last_generation + 2) | 1;
    return slot->last_generation;
}

/* Reports why `id` is not a live `kind` ("node", "texture"). */
void weft_report_handle(uint64_t id, const char *kind);

#endif
