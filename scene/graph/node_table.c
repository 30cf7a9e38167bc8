/* Entries by node. */
#include "node_table.h"

#include "graph.h"

static uint32_t hash_of(weft_node node)
{
    return weft_hash_number(weft_node_index(node));
}

static weft_node node_at(const weft_node_table *table, uint32_t place)
{
    return *(const weft_node *)weft_node_table_at(table, place);
}

void *weft_node_table_add(weft_node_table *table, weft_node node, size_t entry_size)
{
    uint32_t count = table->count + 1;
    table->entry_size = entry_size;
    if ((count > table->capacity &&
         !weft_array_grow(&table->entries, &table->capacity, count, entry_size)) ||
        !weft_hash_map_insert(&table->by_node, hash_of(node), count))
        return NULL;
    weft_node *entry = memset(weft_node_table_at(table, table->count++), 0, entry_size);
    *entry = node;
    return entry;
}

void *weft_node_table_find(const weft_node_table *table, weft_node node)
{
    weft_hash_map_search search = weft_hash_map_find(&table->by_node, hash_of(node));
    for (uint32_t place; (place = weft_hash_map_next(&search));) {
        if (node_at(table, place - 1).id == node.id)
            return weft_node_lookup(node) ? weft_node_table_at(table, place - 1) : NULL;
    }
    return NULL;
}

void weft_node_table_sweep(weft_node_table *table)
{
    uint32_t kept = 0;
    while (kept < table->count && weft_node_lookup(node_at(table, kept)))
        kept++;
    if (kept == table->count)
        return;
    /* The map keeps its room, so filling it again cannot fail. */
    weft_hash_map_clear(&table->by_node);
    kept = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        weft_node node = node_at(table, i);
        if (weft_node_lookup(node) &&
            weft_hash_map_insert(&table->by_node, hash_of(node), kept + 1))
            memmove(weft_node_table_at(table, kept++), weft_node_table_at(table, i),
                    table->entry_size);
    }
    table->count = kept;
}

void weft_node_table_free(weft_node_table *table)
{
    weft_free(table->entries);
    weft_hash_map_free(&table->by_node);
    *table = (weft_node_table){0};
}

weft_node weft_node_parent_or_none(weft_node node)
{
    const weft_scene *scene = weft_node_lookup(node);
    return scene ? weft_node_handle(scene, weft_parent_of(scene, weft_node_index(node)))
                 : (weft_node){0};
}

bool weft_node_is_within(weft_node node, weft_node ancestor)
{
    if (!weft_node_lookup(ancestor))
        return false;
    while (node.id && node.id != ancestor.id)
        node = weft_node_parent_or_none(node);
    return node.id != 0;
}
