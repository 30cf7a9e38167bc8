/* A hash table of fixed-size blocks, with least-recently-used eviction. It does not use
 * weft_hash_map, which allocates through the hook. */
#include "intern_table.h"

#include <SDL_atomic.h>
#include <SDL_stdinc.h>
#include <string.h>
#include <xxhash.h>

enum {
    MIN_BLOCKS = 1 << 4,
    MAX_BLOCKS = 1 << 17, /* 27.5 MiB, which is room for the largest action that can be run */
    BUCKETS = 1 << 16
};

typedef struct block {
    uint32_t generation; /* goes up when the slot is reused, so that old ids go stale */
    uint32_t bucket, next_in_bucket;
    uint32_t older, newer;
    weft_action_code code;
} block;

/* Block 0 holds no code. It ends each bucket's chain, and is the sentinel of the circular list in
 * order of use: its `newer` is the oldest block, and its `older` is the newest. */
static struct {
    SDL_SpinLock lock;
    block *blocks;
    uint32_t count, capacity;
    uint32_t buckets[BUCKETS];
} table;

void weft_intern_table_lock(void)
{
    SDL_AtomicLock(&table.lock);
}

void weft_intern_table_unlock(void)
{
    SDL_AtomicUnlock(&table.lock);
}

static void mark_used(uint32_t index)
{
    block *blocks = table.blocks, *used = &blocks[index];
    blocks[used->older].newer = used->newer;
    blocks[used->newer].older = used->older;
    used->older = blocks[0].older;
    used->newer = 0;
    blocks[used->older].newer = index;
    blocks[0].older = index;
}

static bool grow(void)
{
    uint32_t capacity = table.capacity ? 2 * table.capacity : MIN_BLOCKS;
    block *blocks = SDL_realloc(table.blocks, capacity * sizeof *blocks);
    if (!blocks)
        return false;
    if (!table.count)
        blocks[table.count++] = (block){0};
    table.blocks = blocks;
    table.capacity = capacity;
    return true;
}

static uint32_t evict_oldest(void)
{
    uint32_t index = table.blocks[0].newer;
    block *oldest = &table.blocks[index];
    uint32_t *link = &table.buckets[oldest->bucket];
    while (*link != index)
        link = &table.blocks[*link].next_in_bucket;
    *link = oldest->next_in_bucket;
    oldest->generation++;
    return index;
}

/* A block that is in no bucket, or 0 if out of memory. */
static uint32_t acquire_block(void)
{
    if (table.count == MAX_BLOCKS)
        return evict_oldest();
    if (table.count == table.capacity && !grow())
        return 0;
    table.blocks[table.count] = (block){.older = table.count, .newer = table.count};
    return table.count++;
}

static uint32_t find_or_insert(const weft_action_code *code, uint32_t bucket)
{
    for (uint32_t i = table.buckets[bucket]; i; i = table.blocks[i].next_in_bucket) {
        const weft_action_code *other = &table.blocks[i].code;
        if (other->size == code->size && memcmp(other->bytes, code->bytes, code->size) == 0)
            return i;
    }
    uint32_t index = acquire_block();
    if (index) {
        block *added = &table.blocks[index];
        added->code = *code;
        added->bucket = bucket;
        added->next_in_bucket = table.buckets[bucket];
        table.buckets[bucket] = index;
    }
    return index;
}

uint64_t weft_intern_code(const weft_action_code *code)
{
    uint32_t bucket = XXH32(code->bytes, code->size, 0) % BUCKETS;
    uint64_t id = 0;
    weft_intern_table_lock();
    uint32_t index = find_or_insert(code, bucket);
    if (index) {
        mark_used(index);
        id = (uint64_t)table.blocks[index].generation << 32 | index;
    }
    weft_intern_table_unlock();
    return id;
}

const weft_action_code *weft_interned_code(uint64_t id)
{
    uint32_t index = (uint32_t)id;
    if (index >= table.count || table.blocks[index].generation != id >> 32)
        return NULL;
    mark_used(index);
    return &table.blocks[index].code;
}
