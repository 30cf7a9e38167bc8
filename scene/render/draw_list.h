/* A draw list holds the nodes of one render group that may be seen, flat and in draw order, so that
 * a frame walks no tree. It is divided into segments. A streamed segment emits its commands again
 * in every frame. A retained one keeps them in a cached list, and patches the few quads that
 * change. Static nodes outside a region around the view are culled into a spatial index, and hidden
 * nodes are in no list at all.
 *
 * segments.c: draw slots, and what a node's change does to its slot.
 * draw_list_insert.c: merging new nodes in.
 * culling.c: moving the region with the camera.
 * retention.c: deciding what is culled, retained and streamed.
 * draw_list.c: the lifetime of the lists.
 *
 * Functions that are given no node or list work on the render state's current one. */
#ifndef SCENE_RENDER_DRAW_LIST_H
#define SCENE_RENDER_DRAW_LIST_H

#include "renderer/batch/cached_list.h"
#include "spatial_index.h"

#include "scene/graph/node_data.h"

struct weft_scene;

/* A node's draw slot is a segment's number above its position in that segment, or one of these. */
#define WEFT_NO_SLOT 0u
#define WEFT_SLOT_CULLED UINT32_MAX
#define WEFT_SLOT_PENDING (UINT32_MAX - 1)

#define WEFT_NO_QUAD UINT32_MAX

enum {
    WEFT_SLOT_BITS = 14,
    WEFT_SEGMENT_SLOTS = WEFT_PAGE_QUADS /* a full segment of sprites is one full draw */
};

typedef struct weft_segment {
    struct weft_draw_list *list;
    uint32_t number;
    weft_indices nodes; /* 0 where one has left */
    uint32_t vacancies;
    /* This many of its first nodes are known to be plain quads of this material. */
    uint32_t uniform_count, material;

    bool retained;
    weft_cached_list *cached_list;
    weft_indices quads; /* each baked node's quad in the cached list, or WEFT_NO_QUAD */
    uint32_t patches;   /* in this frame */
    uint16_t baked_at;
    /* The maximum of the baked nodes' boxes: it overlaps a region only if all of them do. */
    f32x4 max_box;
} weft_segment;

typedef WEFT_ARRAY(weft_segment *) weft_segments;

typedef struct weft_draw_list {
    weft_render_group *group;
    /* The last pass in which a node was added, removed or changed. Streamed nodes may change
     * without being logged. */
    uint64_t changed;

    weft_segments segments;
    weft_segments numbered, spare; /* all segments, numbered from 1; and those not in use */
    weft_indices pending;
    uint32_t reinserted_count; /* how many at its end were taken from the spatial index */
    weft_indices vacated; /* slots of retained segments that were emptied since the last visit */

    bool retains, uses_index;
    weft_box view, next_view, region;
    bool has_region, region_moved;
    weft_spatial_index spatial_index;
    size_t culled_count;
    /* What the spatial index has cost beyond culling every node, in units of one node's culling. */
    uint64_t index_cost;
    uint32_t index_cooldown; /* frames until the spatial index is tried again */

    bool wants_review, was_invalidated_early; /* since the last review */
    uint32_t review_backoff;
    uint32_t review_debt, frames_since_review;

    /* Working memory. */
    weft_indices nodes;
    weft_segments next_segments;
    weft_sort_pairs pairs, spare_pairs;
    WEFT_ARRAY(uint16_t) change_cost;
} weft_draw_list;

static inline weft_segment *weft_segment_at(const weft_draw_list *list, uint32_t draw_slot)
{
    return list->numbered.items[(draw_slot >> WEFT_SLOT_BITS) - 1];
}

static inline uint32_t weft_slot_position(uint32_t draw_slot)
{
    return draw_slot & ((1u << WEFT_SLOT_BITS) - 1);
}

/* Puts `next_segments` in the place of `segments`. */
static inline void weft_list_swap_segments(weft_draw_list *list)
{
    weft_segments old = list->segments;
    list->segments = list->next_segments;
    list->next_segments = old;
}

/* segments.c */

/* An empty, streamed segment that is not yet in the list; or NULL. */
weft_segment *weft_segment_open(weft_draw_list *list);
void weft_segment_close(weft_draw_list *list, weft_segment *segment);

/* Appends `count` nodes to the segment. They must fit. */
bool weft_segment_append(struct weft_scene *scene, weft_segment *segment, const uint32_t *nodes,
                         uint32_t count);

/* Puts nodes in as many new segments as they need, and appends those to `out`. */
bool weft_segments_append(struct weft_scene *scene, weft_segments *out, const uint32_t *nodes,
                          uint32_t count, bool retained);

/* Drops the segment's cached geometry, and streams it. `cause` is the node that made this
 * necessary, or 0. */
void weft_segment_invalidate(struct weft_scene *scene, weft_segment *segment, uint32_t cause);

/* Removes a node from its segment, the spatial index or its batch node. */
void weft_list_remove(struct weft_scene *scene, uint32_t node);

/* Empties the slots that the change log lists as removed. Safe during a visit. */
void weft_lists_apply_removals(struct weft_scene *scene);

/* Applies a node's change to its list, once its transform and tint have been propagated. */
bool weft_list_apply_change(struct weft_scene *scene, uint32_t node);

/* Blanks the quads of removed nodes in cached lists, and drops empty segments. */
void weft_list_compact(struct weft_scene *scene, weft_draw_list *list);

/* draw_list.c */

/* Makes the lists of new render groups, and frees those of destroyed ones. */
bool weft_lists_sync(struct weft_scene *scene);
void weft_lists_free(struct weft_scene *scene);

/* Frees the cached lists of segments that are no longer retained, but keeps the GPU buffers of
 * `reserve` of them. */
void weft_list_drop_cached_lists(struct weft_scene *scene, weft_draw_list *list, uint32_t reserve);

/* Empties it, and leaves the nodes' draw slots stale. */
void weft_list_clear(weft_draw_list *list);

/* Whether it would give the commands that it gave in the last pass. */
bool weft_list_is_static(const struct weft_scene *scene, const weft_draw_list *list);

/* draw_list_insert.c */

/* Inserts the pending nodes. `in_tree_order` says that they are sorted already, but for global z.
 */
bool weft_list_insert_pending(struct weft_scene *scene, bool in_tree_order);

/* culling.c */

/* What all the cameras together see of a list. */
typedef struct weft_coverage {
    weft_box box;
    bool is_seen;
    bool is_sparse; /* no one camera sees much of the box */
} weft_coverage;

weft_coverage weft_cameras_cover(const struct weft_scene *scene, const weft_draw_list *list);

/* Moves the region if `view` has left it, and takes the nodes that it now covers from the spatial
 * index. */
bool weft_list_move_region(struct weft_scene *scene, weft_box view);

/* False while the camera jumps so much that culling every node is cheaper than the spatial index.
 */
bool weft_list_index_pays(struct weft_scene *scene, weft_box view);

/* retention.c */

/* Takes a static node out of the segments if it is hidden or outside the region, and says whether
 * it did. */
bool weft_list_try_cull(struct weft_scene *scene, uint32_t node);

/* Classifies the streamed segments again, if that is due. */
bool weft_list_review(struct weft_scene *scene);

#endif
