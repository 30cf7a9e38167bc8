/* A pool stores reference-counted objects of one type in an array, and gives out generational
 * handles to them. Freed slots are reused through a free list. Index 0 is never used, so it can
 * stand for "none". Adding an item may move the others. A pool of assets is also their cache,
 * because an item can be given a key by which it is found again. */
#ifndef ENGINE_BASE_POOL_H
#define ENGINE_BASE_POOL_H

#include "array.h"
#include "handles.h"
#include "hash_map.h"

typedef struct weft_pool_slot {
    uint32_t generation; /* 0 while free */
    uint32_t references;
    uint32_t next_free;
} weft_pool_slot;

/* A cache key: everything that distinguishes one load of an asset from another. */
typedef struct weft_pool_key {
    const char *text; /* usually a normalised path */
    uint64_t options;
} weft_pool_key;

typedef struct weft_pool_stored_key {
    char *text; /* NULL if the item has no key */
    uint64_t options;
} weft_pool_stored_key;

typedef struct weft_pool {
    weft_engine_slot *engine;
    const char *kind; /* for messages */
    size_t item_size;
    WEFT_ARRAY(weft_pool_slot) slots;
    char *items;
    uint32_t item_capacity, first_free;
    WEFT_ARRAY(weft_pool_stored_key) keys; /* by index */
    weft_hash_map by_key;
} weft_pool;

static inline weft_pool weft_pool_make(weft_engine_slot *owner, const char *kind, size_t item_size)
{
    return (weft_pool){.engine = owner, .kind = kind, .item_size = item_size};
}

/* Adds a zeroed item with one reference, and returns its index, or 0 on failure. */
uint32_t weft_pool_add(weft_pool *pool);
void weft_pool_remove(weft_pool *pool, uint32_t index);
void weft_pool_free(weft_pool *pool);

static inline void *weft_pool_at(const weft_pool *pool, uint32_t index)
{
    return pool->items + index * pool->item_size;
}

/* Returns the first live item after `index`, or 0. */
uint32_t weft_pool_next(const weft_pool *pool, uint32_t index);

static inline void weft_pool_retain(weft_pool *pool, uint32_t index)
{
    pool->slots.items[index].references++;
}

/* Returns true if that was the last reference, in which case the caller should remove the item. */
static inline bool weft_pool_release(weft_pool *pool, uint32_t index)
{
    return --pool->slots.items[index].references == 0;
}

/* Returns the item's handle, or none for index 0. */
uint64_t weft_pool_id(const weft_pool *pool, uint32_t index);

/* Returns whether the handle refers to a live item. Reports no error. */
bool weft_pool_contains(const weft_pool *pool, uint64_t id);

/* Returns the handle's index, or reports a bad handle and returns 0. */
uint32_t weft_pool_resolve(const weft_pool *pool, uint64_t id);

/* Makes the item's handles stale and removes its key, but keeps the item alive. */
void weft_pool_revoke(weft_pool *pool, uint32_t index);

/* Makes weft_pool_find() return the item for this key, until the item is revoked or removed. */
bool weft_pool_set_key(weft_pool *pool, uint32_t index, weft_pool_key key);

/* Returns 0 if no item has this key. */
uint32_t weft_pool_find(const weft_pool *pool, weft_pool_key key);

#endif
