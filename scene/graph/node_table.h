/* A side table for data that a few nodes of any kind have, in the order in which they were added.
 * Each entry starts with its node's handle. An entry whose node is gone stays until the next sweep.
 */
#ifndef SCENE_GRAPH_NODE_TABLE_H
#define SCENE_GRAPH_NODE_TABLE_H

#include "node_kind.h"

/* All zeros is empty. */
typedef struct weft_node_table {
    char *entries;
    size_t entry_size;
    uint32_t count, capacity;
    weft_hash_map by_node; /* to an index plus one */
} weft_node_table;

static inline void *weft_node_table_at(const weft_node_table *table, uint32_t place)
{
    return table->entries + place * table->entry_size;
}

/* An entry of zeros but for its node, or NULL. It may move the others, as a sweep does. */
void *weft_node_table_add(weft_node_table *table, weft_node node, size_t entry_size);

/* NULL, unreported, if the node is gone or has no entry. */
void *weft_node_table_find(const weft_node_table *table, weft_node node);

void weft_node_table_sweep(weft_node_table *table);
void weft_node_table_free(weft_node_table *table);

/* None, unreported, for the root or a node that is gone. */
weft_node weft_node_parent_or_none(weft_node node);

/* Whether `node` is `ancestor` or under it. Either may be gone. */
bool weft_node_is_within(weft_node node, weft_node ancestor);

#endif
