/* The draw list holds the nodes that may be seen, flat and in draw order, so that a frame walks no
 * tree. It is cut into segments. A streamed segment gives its commands anew every frame. A retained
 * one keeps them in a bundle, and patches the few that change. Still nodes outside the region
 * around the view are parked, and hidden ones are in no list at all.
 *
 * seats.c     who sits where, and what a change does to that
 * arrivals.c  merging newcomers in
 * region.c    following the camera
 * pursuit.c   deciding whether to follow it
 * review.c    deciding what is parked, retained and streamed
 * lists.c     the world has a list, and so has each render group
 *
 * Functions that are given no node or list work on the scene's current one. */
#ifndef SCENE_RENDER_DRAW_LIST_H
#define SCENE_RENDER_DRAW_LIST_H

#include "renderer/batch/cached_list.h"
#include "spatial_index.h"

#include "scene/graph/node_data.h"

struct weft_scene;

/* A node's seat is a segment's number above its position there, or one of these. */
#define WEFT_NO_SEAT 0u
#define WEFT_PARKED UINT32_MAX
#define WEFT_ARRIVING (UINT32_MAX - 1)

#define WEFT_NO_QUAD UINT32_MAX

enum {
    WEFT_SEAT_BITS = 14,
    WEFT_SEGMENT_SEATS = WEFT_PAGE_QUADS /* a full segment of sprites is one full draw */
};

typedef struct weft_segment {
    struct weft_draw_list *list;
    uint32_t number;
    weft_indices nodes; /* 0 where one has left */
    uint32_t vacancies;
    /* So many of its first nodes are known to be plain quads of this material. */
    uint32_t uniform_count, material;

    bool retained;
    weft_cached_list *bundle;
    weft_indices quads; /* each baked node's quad in the bundle, or WEFT_NO_QUAD */
    uint32_t patches;   /* in this frame */
    uint16_t baked_at;
    /* The maximum of the baked nodes' boxes: within reach only if all of them are. */
    f32x4 farthest;
} weft_segment;

typedef WEFT_ARRAY(weft_segment *) weft_segments;

typedef struct weft_draw_list {
    weft_render_group *group;
    /* The pass that last found a node come, gone or changed. Streamed nodes may not have told. */
    uint64_t changed;

    weft_segments segments;
    weft_segments numbered, spare; /* all that there are, from number 1; and those not in use */
    weft_indices arrivals;
    uint32_t called_in;   /* of those, how many at the end came from parking into the region */
    weft_indices vacated; /* seats in retained segments that were left since the last visit */

    bool retains, parks;
    weft_box view, next_view, region;
    bool has_region, region_moved;
    weft_parking parking;
    size_t parked_count;
    /* What following the camera has cost beyond plain culling, in nodes culled. */
    uint64_t parking_debt;
    uint32_t camera_cooldown; /* frames until the region is tried again */

    bool wants_review, retained_in_vain; /* since the last review */
    uint32_t review_backoff;
    uint32_t review_debt, frames_since_review;

    /* Working memory. */
    weft_indices nodes;
    weft_segments next_segments;
    weft_sort_pairs pairs, spare_pairs;
    WEFT_ARRAY(uint16_t) unrest;
} weft_draw_list;

static inline weft_segment *weft_segment_at(const weft_draw_list *list, uint32_t seat)
{
    return list->numbered.items[(seat >> WEFT_SEAT_BITS) - 1];
}

static inline uint32_t weft_seat_position(uint32_t seat)
{
    return seat & ((1u << WEFT_SEAT_BITS) - 1);
}

/* Puts `next_segments` in the place of `segments`. */
static inline void weft_list_adopt_next(weft_draw_list *list)
{
    weft_segments old = list->segments;
    list->segments = list->next_segments;
    list->next_segments = old;
}

/* seats.c */

/* An empty, streamed segment that is not yet in the list; or NULL. */
weft_segment *weft_segment_open(weft_draw_list *list);
void weft_segment_close(weft_draw_list *list, weft_segment *segment);

/* Seats `count` nodes after the segment's last. They must fit. */
bool weft_segment_seat(struct weft_scene *scene, weft_segment *segment, const uint32_t *nodes,
                       uint32_t count);

/* Seats nodes in as many new segments as they need, and appends those to `out`. */
bool weft_segments_seat(struct weft_scene *scene, weft_segments *out, const uint32_t *nodes,
                        uint32_t count, bool retained);

/* Goes back to streaming. `culprit` is the node that made it necessary, or 0. */
void weft_segment_thaw(struct weft_scene *scene, weft_segment *segment, uint32_t culprit);

/* Takes a node out of wherever it is. Safe in any callback: this frame's commands are untouched. */
void weft_list_evict(struct weft_scene *scene, uint32_t node);

/* Empties the slots that the change log lists as removed. Safe during a visit. */
void weft_lists_apply_removals(struct weft_scene *scene);

/* Acts on the change of a node that has been settled. */
bool weft_list_notice(struct weft_scene *scene, uint32_t node);

/* Removes evicted nodes from bundles, and empty segments from the list. */
void weft_list_tidy(struct weft_scene *scene, weft_draw_list *list);

/* lists.c */

/* Makes the lists of new render groups, and frees those of destroyed ones. */
bool weft_lists_sync(struct weft_scene *scene);
void weft_lists_free(struct weft_scene *scene);

/* Frees the bundles of segments that are no longer retained, but for the GPU buffers of `reserve`
 * of them. */
void weft_list_drop_bundles(struct weft_scene *scene, weft_draw_list *list, uint32_t reserve);

/* Empties it without telling the nodes. */
void weft_list_clear(weft_draw_list *list);

/* Whether it would give the commands that it gave in the last pass. */
bool weft_list_is_static(const struct weft_scene *scene, const weft_draw_list *list);

/* arrivals.c */

/* `in_tree_order` says that only global z can be out of order. */
bool weft_list_admit(struct weft_scene *scene, bool in_tree_order);

/* region.c */

/* What all the cameras together see of a list. */
typedef struct weft_coverage {
    weft_box box;
    bool is_seen;
    bool is_sparse; /* no one camera sees much of the box */
} weft_coverage;

weft_coverage weft_cameras_cover(const struct weft_scene *scene, const weft_draw_list *list);

/* Moves the region if `view` has left it, and calls in the nodes that it now covers. */
bool weft_list_follow(struct weft_scene *scene, weft_box view);

/* Whether `view` lies more than a sixteenth outside the last one. */
bool weft_list_view_leaps(const weft_draw_list *list, weft_box view);

/* pursuit.c */

/* False while the camera leaps about so much that culling every node is cheaper than following it.
 */
bool weft_list_can_follow(struct weft_scene *scene, weft_box view);

/* review.c */

/* Parks or drops a node if it is still, and out of the region or hidden. */
bool weft_list_dismiss(struct weft_scene *scene, uint32_t node);

/* Reviews the streamed segments, if that is due. */
bool weft_list_review(struct weft_scene *scene);

#endif
