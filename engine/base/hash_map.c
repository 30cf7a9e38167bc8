/* Open addressing with linear probing, at most half full. */
#include "hash_map.h"

#include "heap.h"

#include <string.h>
#include <xxhash.h>

static void insert_entry(weft_hash_map *map, weft_map_entry entry)
{
    uint32_t mask = map->capacity - 1, position = entry.hash & mask;
    while (map->entries[position].index)
        position = (position + 1) & mask;
    map->entries[position] = entry;
    map->count++;
}

static bool grow(weft_hash_map *map)
{
    weft_hash_map grown = {.capacity = map->capacity ? 2 * map->capacity : 16};
    grown.entries = weft_allocate(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].index)
            insert_entry(&grown, map->entries[i]);
    }
    weft_free(map->entries);
    *map = grown;
    return true;
}

bool weft_hash_map_insert(weft_hash_map *map, uint32_t hash, uint32_t index)
{
    if (map->count >= map->capacity / 2 && !grow(map))
        return false;
    insert_entry(map, (weft_map_entry){hash, index});
    return true;
}

void weft_hash_map_remove(weft_hash_map *map, uint32_t hash, uint32_t index)
{
    weft_hash_map_search search = weft_hash_map_find(map, hash);
    uint32_t found = weft_hash_map_next(&search);
    while (found && found != index)
        found = weft_hash_map_next(&search);
    if (!found)
        return;

    /* Backward-shift deletion: move up each later entry whose probe would stop at the hole. */
    uint32_t mask = map->capacity - 1, hole = (search.position - 1) & mask;
    for (uint32_t next = (hole + 1) & mask; map->entries[next].index; next = (next + 1) & mask) {
        if (((next - map->entries[next].hash) & mask) >= ((next - hole) & mask)) {
            map->entries[hole] = map->entries[next];
            hole = next;
        }
    }
    map->entries[hole].index = 0;
    map->count--;
}

void weft_hash_map_clear(weft_hash_map *map)
{
    if (map->count)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void weft_hash_map_free(weft_hash_map *map)
{
    weft_free(map->entries);
    *map = (weft_hash_map){0};
}

uint32_t weft_hash_text(const char *text)
{
    return XXH32(text, strlen(text), 0);
}
