/* What is kept for a few nodes of any kind, beside the tree, in the order in which they joined.
 * Each entry starts with its node's handle. One whose node is gone stays until the next sweep. */
#ifndef WEFT_ROSTER_H
#define WEFT_ROSTER_H

#include "node/nodes.h"

/* All zeros is empty. */
typedef struct weft_roster {
    char *entries;
    size_t entry_size;
    uint32_t count, capacity;
    weft_map by_node; /* to a place plus one */
} weft_roster;

static inline void *weft_roster_at(const weft_roster *roster, uint32_t place)
{
    return roster->entries + place * roster->entry_size;
}

/* An entry of zeros but for its node, or NULL. It may move the others, as a sweep does. */
void *weft_roster_add(weft_roster *roster, weft_node node, size_t entry_size);

/* NULL, unreported, if the node is gone or has no entry. */
void *weft_roster_find(const weft_roster *roster, weft_node node);

void weft_roster_sweep(weft_roster *roster);
void weft_roster_free(weft_roster *roster);

/* None, unreported, for the root or a node that is gone. */
weft_node weft_node_above(weft_node node);

/* Whether `node` is `ancestor` or under it. Either may be gone. */
bool weft_node_descends(weft_node node, weft_node ancestor);

#endif
