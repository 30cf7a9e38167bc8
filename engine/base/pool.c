/* Pools of reference-counted objects: slots, handles and cache keys. */
#include "pool.h"

#include "failure.h"

#include <string.h>
#include <xxhash.h>

static uint32_t append_slot(weft_pool *pool)
{
    uint32_t index = pool->slots.count ? pool->slots.count : 1;
    if (index > WEFT_MAX_INDEX) {
        weft_report(WEFT_ERROR_LIMIT, "too many objects of kind %s", pool->kind);
        return 0;
    }
    if (index >= pool->item_capacity &&
        !weft_array_grow(&pool->items, &pool->item_capacity, index + 1, pool->item_size))
        return 0;
    if (!weft_array_reserve(&pool->slots, index + 1))
        return 0;
    pool->slots.items[0] = (weft_pool_slot){0};
    pool->slots.count = index + 1;
    return index;
}

uint32_t weft_pool_add(weft_pool *pool)
{
    uint32_t index = pool->first_free;
    if (index)
        pool->first_free = pool->slots.items[index].next_free;
    else
        index = append_slot(pool);
    if (!index)
        return 0;
    pool->slots.items[index] = (weft_pool_slot){weft_next_generation(pool->engine), 1, 0};
    memset(weft_pool_at(pool, index), 0, pool->item_size);
    return index;
}

static uint32_t hash_of(weft_pool_key key)
{
    return (uint32_t)XXH64(key.text, strlen(key.text), key.options);
}

bool weft_pool_set_key(weft_pool *pool, uint32_t index, weft_pool_key key)
{
    while (pool->keys.count <= index) {
        if (!weft_array_push(&pool->keys, (weft_pool_stored_key){0}))
            return false;
    }
    char *text = weft_copy_text(key.text);
    if (!text || !weft_hash_map_insert(&pool->by_key, hash_of(key), index)) {
        weft_free(text);
        return false;
    }
    pool->keys.items[index] = (weft_pool_stored_key){text, key.options};
    return true;
}

uint32_t weft_pool_find(const weft_pool *pool, weft_pool_key key)
{
    weft_hash_map_search search = weft_hash_map_find(&pool->by_key, hash_of(key));
    for (uint32_t index; (index = weft_hash_map_next(&search));) {
        weft_pool_stored_key stored = pool->keys.items[index];
        if (stored.options == key.options && strcmp(stored.text, key.text) == 0)
            return index;
    }
    return 0;
}

static void remove_key(weft_pool *pool, uint32_t index)
{
    if (index >= pool->keys.count || !pool->keys.items[index].text)
        return;
    weft_pool_stored_key *key = &pool->keys.items[index];
    weft_hash_map_remove(&pool->by_key, hash_of((weft_pool_key){key->text, key->options}), index);
    weft_free(key->text);
    key->text = NULL;
}

void weft_pool_remove(weft_pool *pool, uint32_t index)
{
    remove_key(pool, index);
    pool->slots.items[index] = (weft_pool_slot){.next_free = pool->first_free};
    pool->first_free = index;
}

void weft_pool_free(weft_pool *pool)
{
    for (uint32_t i = 0; i < pool->keys.count; i++)
        weft_free(pool->keys.items[i].text);
    weft_array_free(&pool->keys);
    weft_hash_map_free(&pool->by_key);
    weft_array_free(&pool->slots);
    weft_free(pool->items);
}

uint32_t weft_pool_next(const weft_pool *pool, uint32_t index)
{
    while (++index < pool->slots.count) {
        if (pool->slots.items[index].generation)
            return index;
    }
    return 0;
}

uint64_t weft_pool_id(const weft_pool *pool, uint32_t index)
{
    return index ? weft_id_make(pool->engine, index, pool->slots.items[index].generation) : 0;
}

bool weft_pool_contains(const weft_pool *pool, uint64_t id)
{
    uint32_t index = weft_id_index(id);
    return index && index < pool->slots.count && weft_id_generation(id) &&
           weft_pool_id(pool, index) == id;
}

uint32_t weft_pool_resolve(const weft_pool *pool, uint64_t id)
{
    if (weft_pool_contains(pool, id))
        return weft_id_index(id);
    weft_report_handle(id, pool->kind);
    return 0;
}

void weft_pool_revoke(weft_pool *pool, uint32_t index)
{
    remove_key(pool, index);
    pool->slots.items[index].generation = weft_next_generation(pool->engine);
}
