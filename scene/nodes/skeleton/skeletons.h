/* The skeleton node, and the loaded data that it shares. read/ makes a rig of an export, pose/
 * poses a puppet of a rig, and the files here make a node of a puppet. */
#ifndef SCENE_NODES_SKELETON_SKELETONS_H
#define SCENE_NODES_SKELETON_SKELETONS_H

#include "census.h"
#include "clipper.h"

#include "engine/io/string_builder.h"
#include "scene/director/feature.h"
#include "scene/nodes/skeleton/pose/puppet.h"

enum {
    WEFT_SLOT_BLENDS = WEFT_BLEND_SCREEN + 1
};

/* It never moves, so that puppets can point into it. */
typedef struct weft_cast {
    weft_rig rig;
    weft_workspace work;
    weft_indices textures; /* by page */
} weft_cast;

/* What a scene keeps for all its skeletons. */
typedef struct weft_troupe {
    weft_pool casts; /* of pointers */
    weft_notices notices;
    weft_clipper clipper;
    weft_string_builder description;
} weft_troupe;

typedef struct weft_follower {
    weft_node node;
    uint32_t bone;
} weft_follower;

typedef struct weft_skeleton {
    weft_scene *scene;
    weft_troupe *troupe;
    uint32_t node, cast;
    weft_puppet puppet;
    float speed;
    weft_vec2 mirror; /* from the export's space to the node's */
    uint32_t hidden;

    weft_skeleton_event_fn listener;
    void *context;
    WEFT_ARRAY(weft_follower) followers;
    bool has_last_place; /* in the world, for physics */
    weft_vec2 last_place;

    /* By page and blend, and 0 until needed. They are variations on the node's own material. */
    uint32_t *materials, material_count;
    weft_material_key material_key;
    weft_skeleton_stats drawn;
    uint64_t drawn_in; /* a pass of the scene */
} weft_skeleton;

extern const weft_node_class weft_skeleton_class;

static inline weft_cast *weft_cast_at(const weft_troupe *troupe, uint32_t cast)
{
    return *(weft_cast **)weft_pool_at(&troupe->casts, cast);
}

/* Whether it has triangles, and is of a kind that is not hidden. */
static inline bool weft_skeleton_draws(const weft_skeleton *skeleton,
                                       const weft_attachment *attachment)
{
    uint32_t kind = attachment->type == WEFT_REGION ? WEFT_ATTACHMENTS_REGIONS
                    : attachment->outline.points    ? WEFT_ATTACHMENTS_MESHES
                                                    : WEFT_ATTACHMENTS_WEIGHTED;
    return attachment->index_count && !(skeleton->hidden & kind);
}

static inline const weft_showing *weft_skeleton_clip_of(const weft_skeleton *skeleton,
                                                        const weft_showing *showing)
{
    return skeleton->hidden & WEFT_ATTACHMENTS_CLIPPING ? NULL : showing->clip;
}

/* casts.c */

/* NULL after a report. */
weft_troupe *weft_troupe_of(weft_scene *scene);
void weft_troupe_release(weft_scene *scene, void *state);

/* Finds or loads it, or gives 0. The engine holds the one reference. */
uint32_t weft_cast_load(weft_scene *scene, const weft_skeleton_data_desc *desc);
void weft_cast_release(weft_scene *scene, weft_troupe *troupe, uint32_t cast);

/* skeleton.c */

/* NULL after a report. */
weft_skeleton *weft_skeleton_of(weft_node node);

/* Poses it, and brings its extent and its followers up to date. */
bool weft_skeleton_refresh(weft_skeleton *skeleton, float seconds);

/* From the bone's space to the node's, both with y down. */
weft_affine weft_skeleton_bone_space(const weft_skeleton *skeleton, uint32_t bone);

/* From the export's space to the world. */
weft_basis weft_skeleton_world(const weft_skeleton *skeleton);

/* hits.c: whether a point of the node's space is on one of its triangles. */
bool weft_skeleton_contains(const weft_scene *scene, uint32_t node, weft_vec2 point);

/* drawing.c */
bool weft_skeleton_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer);
void weft_skeleton_drop_materials(weft_skeleton *skeleton);

extern const weft_feature weft_skeleton_feature;

#endif
