/* Sorting children by y. */
#ifndef SCENE_RENDER_Y_SORT_H
#define SCENE_RENDER_Y_SORT_H

#include "engine/base/sort.h"

#include <weft/node.h>

struct weft_scene;

typedef struct weft_y_sorter {
    WEFT_ARRAY(weft_node) parents; /* some may be gone, or no longer sort */

    /* Working memory. */
    weft_sort_pairs children, spare;
    WEFT_ARRAY(uint64_t) orders;
    weft_sort_pairs slots, nodes; /* both by global z */
} weft_y_sorter;

/* With `updates_lists`, the draw lists are up to date and are kept so. */
bool weft_sort_by_y(struct weft_scene *scene, bool updates_lists);

void weft_y_sorter_free(weft_y_sorter *sorter);

/* Frees only its working memory. */
void weft_y_sorter_trim(weft_y_sorter *sorter);

#endif
