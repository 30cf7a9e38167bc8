/* The process-wide table, which is the library's only global, and the handles that point into it.
 * A handle's id is generation:32, engine:8, index:24. */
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
    /* The layers above attach themselves on first use. */
    struct weft_renderer *renderer;
    struct weft_scene *scene;
    /* Generations count up across all kinds of object and outlive the engine, so a handle can pass
     * neither for another kind nor for an object of the slot's next engine. */
    uint32_t last_generation;
} weft_engine_slot;

typedef struct weft_process_table {
    weft_engine_slot engines[WEFT_MAX_ENGINES];
    weft_log_fn log;
    void *log_context;
    weft_allocator_fn allocator;
    void *allocator_context;
} weft_process_table;

#ifdef __GNUC__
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

/* Always odd, so never the 0 of "none" nor the even mark of a free slot. */
static inline uint32_t weft_next_generation(weft_engine_slot *slot)
{
    slot->last_generation = (slot->last_generation + 2) | 1;
    return slot->last_generation;
}

/* Reports why `id` is not a live `kind` ("node", "texture"). */
void weft_report_handle(uint64_t id, const char *kind);

#endif
