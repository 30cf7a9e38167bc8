/* The material table. Each combination of texture, shader, blend and filter is interned once, and
 * commands and nodes carry the index of its entry.
 *
 * An entry's ID is an XXH32 that also covers the shader's uniform values. Before a frame is
 * batched, entries that would draw identically are given the same `canonical` index, which is all
 * that the batcher compares. An entry without references is freed by the next sweep. */
#ifndef RENDERER_RESOURCES_MATERIALS_H
#define RENDERER_RESOURCES_MATERIALS_H

#include "engine/base/hash_map.h"
#include "engine/base/pool.h"
#include "renderer/backend/draw_state.h"

#include <weft/material.h>

struct weft_renderer;

/* A binding holds a texture's index above its WEFT_SAMPLER_BITS sampler bits. */
static inline uint32_t weft_binding_texture(uint32_t binding)
{
    return binding >> WEFT_SAMPLER_BITS;
}

/* A weft_material with its handles resolved to indices. It has no padding, so it can be compared as
 * bytes. */
typedef struct weft_material_key {
    uint32_t texture, shader; /* a shader of 0 is the built-in program */
    weft_blend blend;
    uint32_t filter;
} weft_material_key;

#define WEFT_MERGE_NORMAL UINT32_MAX
#define WEFT_MERGE_ADDITIVE (UINT32_MAX - 1)

typedef struct weft_material_entry {
    weft_material_key key;
    uint32_t binding, program;
    uint32_t id;      /* the XXH32 */
    bool is_in_atlas; /* it has the built-in program, and its texture is in the image atlas */
    /* Materials with one key are sure to share a draw, with the optimisations that are in force.
     * It is the entry's own index, or a WEFT_MERGE_ value. */
    uint32_t merge_key;
    uint64_t serial; /* rises with each entry that is added */
    /* The entry that represents all those that draw identically. Two shaders with equal programs
     * and values have two entries, but count as one material. */
    uint32_t canonical;
    uint32_t next_orphan; /* 0 unless it is listed for the sweep; the last points to itself */
} weft_material_entry;

typedef struct weft_material_table {
    weft_pool entries;
    weft_hash_map by_key, by_id;
    bool unresolved;       /* a shader's values or the set of entries changed */
    uint32_t first_orphan; /* lists the entries that lost their last reference since the sweep */
    uint32_t epoch;        /* incremented whenever merge keys may have changed */
    uint64_t last_serial, removals;
} weft_material_table;

static inline const weft_material_entry *weft_material_at(const weft_material_table *table,
                                                          uint32_t index)
{
    return (const weft_material_entry *)(const void *)table->entries.items + index;
}

bool weft_material_resolve_key(struct weft_renderer *renderer, weft_material material,
                               weft_material_key *key);
weft_material weft_material_of_key(struct weft_renderer *renderer, weft_material_key key);

/* Returns the entry for `key`, or 0. Unless it is retained, it lasts until the next sweep. */
uint32_t weft_material_intern(struct weft_renderer *renderer, weft_material_key key);

static inline void weft_material_retain(weft_material_table *table, uint32_t index)
{
    weft_pool_retain(&table->entries, index);
}

void weft_material_orphan(weft_material_table *table, uint32_t index);

static inline void weft_material_release(weft_material_table *table, uint32_t index)
{
    if (weft_pool_release(&table->entries, index))
        weft_material_orphan(table, index);
}

/* Retains the entry for `key` in `slot`, and releases any that was there. */
bool weft_material_hold(struct weft_renderer *renderer, uint32_t *slot, weft_material_key key);

/* Releases the entry in `slot`, if there is one, and empties the slot. */
void weft_material_drop(struct weft_renderer *renderer, uint32_t *slot);

/* Whether the entry samples its texture with the nearest filter. */
bool weft_material_is_nearest(const struct weft_renderer *renderer, uint32_t index);

/* Describes every entry again, after a texture has moved or the batching settings have changed. */
void weft_materials_refresh(struct weft_renderer *renderer);

/* Brings IDs and `canonical` up to date with the shaders' values. */
bool weft_materials_resolve(struct weft_renderer *renderer);

/* Frees the entries that have no references, and releases their textures and shaders. Inside a
 * frame it does nothing, and the end of the frame sweeps instead. */
void weft_materials_sweep(struct weft_renderer *renderer);

void weft_material_table_free(weft_material_table *table);

#endif
