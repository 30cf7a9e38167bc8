/* Entries by node. */
#include "roster.h"

static uint32_t hash_of(weft_node node)
{
    return weft_hash_number(weft_node_index(node));
}

static weft_node node_at(const weft_roster *roster, uint32_t place)
{
    return *(const weft_node *)weft_roster_at(roster, place);
}

void *weft_roster_add(weft_roster *roster, weft_node node, size_t entry_size)
{
    uint32_t count = roster->count + 1;
    roster->entry_size = entry_size;
    if ((count > roster->capacity &&
         !weft_array_grow(&roster->entries, &roster->capacity, count, entry_size)) ||
        !weft_map_insert(&roster->by_node, hash_of(node), count))
        return NULL;
    weft_node *entry = memset(weft_roster_at(roster, roster->count++), 0, entry_size);
    *entry = node;
    return entry;
}

void *weft_roster_find(const weft_roster *roster, weft_node node)
{
    weft_map_search search = weft_map_find(&roster->by_node, hash_of(node));
    for (uint32_t place; (place = weft_map_next(&search));) {
        if (node_at(roster, place - 1).id == node.id)
            return weft_node_lookup(node) ? weft_roster_at(roster, place - 1) : NULL;
    }
    return NULL;
}

void weft_roster_sweep(weft_roster *roster)
{
    uint32_t kept = 0;
    while (kept < roster->count && weft_node_lookup(node_at(roster, kept)))
        kept++;
    if (kept == roster->count)
        return;
    /* The map keeps its room, so filling it again cannot fail. */
    weft_map_clear(&roster->by_node);
    kept = 0;
    for (uint32_t i = 0; i < roster->count; i++) {
        weft_node node = node_at(roster, i);
        if (weft_node_lookup(node) && weft_map_insert(&roster->by_node, hash_of(node), kept + 1))
            memmove(weft_roster_at(roster, kept++), weft_roster_at(roster, i), roster->entry_size);
    }
    roster->count = kept;
}

void weft_roster_free(weft_roster *roster)
{
    weft_free(roster->entries);
    weft_map_free(&roster->by_node);
    *roster = (weft_roster){0};
}

weft_node weft_node_above(weft_node node)
{
    const weft_scene *scene = weft_node_lookup(node);
    return scene ? weft_node_handle(scene, scene->pictures[weft_node_index(node)].parent)
                 : (weft_node){0};
}

bool weft_node_descends(weft_node node, weft_node ancestor)
{
    if (!weft_node_lookup(ancestor))
        return false;
    while (node.id && node.id != ancestor.id)
        node = weft_node_above(node);
    return node.id != 0;
}
