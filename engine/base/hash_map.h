/* The hash map, which maps a hash to non-zero indices into an array of the caller's. It stores no
 * keys: a search yields every index that was inserted with that hash, and the caller compares the
 * full key of each. A zeroed map is empty. */
#ifndef ENGINE_BASE_HASH_MAP_H
#define ENGINE_BASE_HASH_MAP_H

#include <weft/base.h>

typedef struct weft_map_entry {
    uint32_t hash, index;
} weft_map_entry;

typedef struct weft_hash_map {
    weft_map_entry *entries;
    uint32_t count, capacity; /* the capacity is 0 or a power of two */
} weft_hash_map;

typedef struct weft_hash_map_search {
    const weft_hash_map *map;
    uint32_t hash, position;
} weft_hash_map_search;

static inline weft_hash_map_search weft_hash_map_find(const weft_hash_map *map, uint32_t hash)
{
    return (weft_hash_map_search){map, hash, hash};
}

/* Returns the next index with the search's hash, or 0 when there are no more. */
static inline uint32_t weft_hash_map_next(weft_hash_map_search *search)
{
    const weft_hash_map *map = search->map;
    if (!map->count)
        return 0;
    for (;;) {
        weft_map_entry entry = map->entries[search->position++ & (map->capacity - 1)];
        if (!entry.index || entry.hash == search->hash)
            return entry.index;
    }
}

bool weft_hash_map_insert(weft_hash_map *map, uint32_t hash, uint32_t index);

/* Does nothing if the pair is absent. */
void weft_hash_map_remove(weft_hash_map *map, uint32_t hash, uint32_t index);
void weft_hash_map_clear(weft_hash_map *map);
void weft_hash_map_free(weft_hash_map *map);

uint32_t weft_hash_text(const char *text);

/* This hash is a bijection, so a match needs no comparison of keys. */
static inline uint32_t weft_hash_number(uint32_t number)
{
    number *= 0x9E3779B1u;
    return number ^ number >> 16;
}

static inline uint32_t weft_hash_pair(uint32_t first, uint32_t second)
{
    return weft_hash_number(first + second * 0x85EBCA77u);
}

#endif
