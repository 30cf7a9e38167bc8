/* Counted objects behind handles. Index 0 is never used, so it can stand for "none". Adding an item
 * may move the others. A pool of assets is also their cache: an item can be filed under a key. */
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

/* All that tells the loading of one asset from that of another. */
typedef struct weft_pool_key {
    const char *text; /* a clean path, as a rule */
    uint64_t options;
} weft_pool_key;

typedef struct weft_pool_filing {
    char *text; /* NULL if the item is not filed */
    uint64_t options;
} weft_pool_filing;

typedef struct weft_pool {
    weft_engine_slot *engine;
    const char *kind; /* for messages */
    size_t item_size;
    WEFT_ARRAY(weft_pool_slot) slots;
    char *items;
    uint32_t item_capacity, first_free;
    WEFT_ARRAY(weft_pool_filing) keys; /* by index */
    weft_hash_map by_key;
} weft_pool;

static inline weft_pool weft_pool_make(weft_engine_slot *owner, const char *kind, size_t item_size)
{
    return (weft_pool){.engine = owner, .kind = kind, .item_size = item_size};
}

/* A zeroed item with one reference, or 0. */
uint32_t weft_pool_add(weft_pool *pool);
void weft_pool_remove(weft_pool *pool, uint32_t index);
void weft_pool_free(weft_pool *pool);

static inline void *weft_pool_at(const weft_pool *pool, uint32_t index)
{
    return pool->items + index * pool->item_size;
}

/* The first item in use after `index`, or 0. */
uint32_t weft_pool_next(const weft_pool *pool, uint32_t index);

static inline void weft_pool_retain(weft_pool *pool, uint32_t index)
{
    pool->slots.items[index].references++;
}

/* True when that was the last reference, and the caller should remove the item. */
static inline bool weft_pool_release(weft_pool *pool, uint32_t index)
{
    return --pool->slots.items[index].references == 0;
}

/* The item's handle; none for index 0. */
uint64_t weft_pool_id(const weft_pool *pool, uint32_t index);

/* Whether the handle is of an item in use. Reports nothing. */
bool weft_pool_contains(const weft_pool *pool, uint64_t id);

/* The index behind a handle, or 0 after reporting it. */
uint32_t weft_pool_resolve(const weft_pool *pool, uint64_t id);

/* Makes the item's handles stale, though the item lives on. */
void weft_pool_revoke(weft_pool *pool, uint32_t index);

/* Has weft_pool_find() give the item for this key, until it is revoked or removed. */
bool weft_pool_set_key(weft_pool *pool, uint32_t index, weft_pool_key key);

/* 0 if no item is filed under it. */
uint32_t weft_pool_find(const weft_pool *pool, weft_pool_key key);

#endif
