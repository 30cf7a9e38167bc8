/* The skeleton node, and the cache of loaded exports that such nodes share.
 *
 * read/ parses an export into a skeleton definition (data/), which is immutable. pose/ animates an
 * instance of a definition, and knows nothing of nodes. The files here wrap an instance in a node:
 * each update advances and poses it, sets the node's extent and runs the user's callbacks, and each
 * draw writes the posed triangles to the command queue. The instance works in the export's space,
 * with y up; `mirror` converts that to the node's. */
#ifndef SCENE_NODES_SKELETON_SKELETON_NODE_H
#define SCENE_NODES_SKELETON_SKELETON_NODE_H

#include "clipper.h"
#include "stats.h"

#include "engine/io/string_builder.h"
#include "scene/director/feature.h"
#include "scene/nodes/skeleton/pose/instance.h"

enum {
    WEFT_SLOT_BLENDS = WEFT_BLEND_SCREEN + 1
};

/* What a weft_skeleton_data handle refers to: a definition with its textures. Its address never
 * changes, so instances can point into it. */
typedef struct weft_skeleton_asset {
    weft_skeleton_def def;
    weft_pose_scratch scratch;
    weft_indices textures; /* by page */

    /* For live reload. The first asset has the watch, and the descriptor's strings. Those that were
     * replaced are kept, for the names that the user may hold. */
    weft_skeleton_data_desc desc;
    struct weft_watch *watch;
    struct weft_skeleton_asset *earlier;
} weft_skeleton_asset;

/* The loaded assets of one scene, and the buffers that all its skeletons share. */
typedef struct weft_skeleton_cache {
    weft_pool assets; /* of pointers */
    weft_track_callbacks callbacks;
    weft_clipper clipper;
    weft_string_builder description;
} weft_skeleton_cache;

typedef struct weft_follower {
    weft_node node;
    uint32_t bone;
} weft_follower;

typedef struct weft_skeleton {
    weft_scene *scene;
    weft_skeleton_cache *cache;
    uint32_t node, asset;
    weft_skeleton_instance instance;
    float speed;
    weft_vec2 mirror; /* from the export's space to the node's */
    uint32_t hidden_kinds;

    weft_skeleton_event_fn listener;
    void *context;
    WEFT_ARRAY(weft_follower) followers;
    bool has_last_position; /* in the world, for physics */
    weft_vec2 last_position;

    /* Variants of the node's material, by atlas page and blend mode. Each is 0 until it is
     * needed. */
    uint32_t *materials, material_count;
    weft_material_key material_key;
    weft_skeleton_stats drawn;
    uint64_t drawn_frame; /* the frame number that `drawn` describes */
} weft_skeleton;

extern const weft_node_class weft_skeleton_class;

static inline weft_skeleton_asset *weft_skeleton_asset_at(const weft_skeleton_cache *cache,
                                                          uint32_t asset)
{
    return *(weft_skeleton_asset **)weft_pool_at(&cache->assets, asset);
}

/* Whether it has triangles, and is of a kind that is not hidden. */
static inline bool weft_skeleton_draws(const weft_skeleton *skeleton,
                                       const weft_attachment *attachment)
{
    uint32_t kind = attachment->type == WEFT_REGION ? WEFT_ATTACHMENTS_REGIONS
                    : attachment->vertices.points   ? WEFT_ATTACHMENTS_MESHES
                                                    : WEFT_ATTACHMENTS_WEIGHTED;
    return attachment->index_count && !(skeleton->hidden_kinds & kind);
}

static inline const weft_posed_slot *weft_skeleton_clip_of(const weft_skeleton *skeleton,
                                                           const weft_posed_slot *posed)
{
    return skeleton->hidden_kinds & WEFT_ATTACHMENTS_CLIPPING ? NULL : posed->clip;
}

/* cache.c */

/* Creates the cache on first use. Returns NULL after reporting an error. */
weft_skeleton_cache *weft_skeleton_cache_of(weft_scene *scene);

/* Returns the index of the cached asset, which is loaded if need be, or 0 on failure. The cache
 * holds one reference, and the caller gets none. */
uint32_t weft_skeleton_asset_load(weft_scene *scene, const weft_skeleton_data_desc *desc);
void weft_skeleton_asset_release(weft_scene *scene, weft_skeleton_cache *cache, uint32_t asset);

/* skeleton_node.c */

/* Returns NULL, after reporting an error, if the node is not a live skeleton. */
weft_skeleton *weft_skeleton_of(weft_node node);

/* Poses the instance, and updates the node's extent and followers. Physics advances by
 * `seconds`. */
bool weft_skeleton_refresh(weft_skeleton *skeleton, float seconds);

/* From the bone's space to the node's, both with y down. */
weft_affine weft_skeleton_bone_space(const weft_skeleton *skeleton, uint32_t bone);

/* From the export's space to the world. */
weft_bone_matrix weft_skeleton_world(const weft_skeleton *skeleton);

/* reload.c: moves the node to its asset's new definition, if it has one. */
void weft_skeleton_follow_reload(weft_scene *scene, uint32_t node);

/* hit_test.c: whether a point in the node's space is on one of its visible triangles. */
bool weft_skeleton_contains(const weft_scene *scene, uint32_t node, weft_vec2 point);

/* drawing.c */
bool weft_skeleton_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer);
void weft_skeleton_drop_materials(weft_skeleton *skeleton);

extern const weft_feature weft_skeleton_feature;

#endif
