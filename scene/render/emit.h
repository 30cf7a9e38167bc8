/* Turns nodes into commands. Every batching level computes a node's geometry with this same
 * arithmetic. */
#ifndef SCENE_RENDER_EMIT_H
#define SCENE_RENDER_EMIT_H

#include "render_state.h"

/* Whether it is visible, and can be part of a run of quads. */
static inline bool weft_is_plain_quad(const weft_node_state *state)
{
    const unsigned asked =
        WEFT_NODE_QUAD | WEFT_NODE_INVISIBLE | WEFT_NODE_UNBATCHED | WEFT_NODE_OWN_LAYERS;
    return (state->flags & asked) == WEFT_NODE_QUAD;
}

/* Prefetches ahead of item `i` of a list of nodes that lie anywhere in memory. Returns the node
 * fetched. */
static inline uint32_t weft_prefetch_nodes(const weft_scene *scene, const weft_indices *nodes,
                                           uint32_t i)
{
    uint32_t node = i + 24 < nodes->count ? nodes->items[i + 24] : 0;
    weft_prefetch(&scene->states[node]);
    weft_prefetch(&scene->drawables[node]);
    return node;
}

/* A node's corners in the space of its view, two at a time. */
typedef struct weft_corners {
    f32x4 left, right;
} weft_corners;

/* A parent's space. Most only translate, and leaving out their products changes no finite result.
 */
typedef struct weft_space {
    weft_simd_affine transform;
    bool turns;
} weft_space;

static inline weft_space weft_parent_space(const weft_scene *scene, uint32_t node)
{
    weft_affine m = weft_branch_of(scene, scene->drawables[node].parent)->space;
    return (weft_space){weft_simd_affine_make(m), m.a != 1 || m.b != 0 || m.c != 0 || m.d != 1};
}

static inline weft_corners weft_transform_corners(const weft_node_drawable *drawable,
                                                  const weft_node_state *state,
                                                  const weft_space *space)
{
    f32x4 position = f32x4_load_pair(&state->position);
    f32x4 left = f32x4_add(f32x4_load(drawable->corners), position);
    f32x4 right = f32x4_add(f32x4_load(drawable->corners + 4), position);
    if (space->turns) {
        left = weft_linear_pair(&space->transform, left);
        right = weft_linear_pair(&space->transform, right);
    }
    return (weft_corners){f32x4_add(left, space->transform.offset),
                          f32x4_add(right, space->transform.offset)};
}

static inline weft_corners weft_node_corners(const weft_scene *scene, uint32_t node)
{
    weft_space space = weft_parent_space(scene, node);
    return weft_transform_corners(&scene->drawables[node], &scene->states[node], &space);
}

static inline void weft_write_quad(weft_packed_quad *quad, weft_corners corners,
                                   const weft_node_drawable *drawable, uint32_t node)
{
    f32x4_store(quad->corners, corners.left);
    f32x4_store(quad->corners + 4, corners.right);
    f32x4_store(quad->uv, f32x4_load(drawable->uv));
    quad->color = drawable->color;
    quad->source = node;
}

/* Blank if the node is invisible. */
static inline weft_packed_quad weft_node_quad(const weft_scene *scene, uint32_t node)
{
    weft_packed_quad quad = {0};
    if (!weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE))
        weft_write_quad(&quad, weft_node_corners(scene, node), &scene->drawables[node], node);
    return quad;
}

static inline weft_box weft_node_box(const weft_scene *scene, uint32_t node)
{
    if (weft_node_has_flag(scene, node, WEFT_NODE_UNBOUNDED))
        return WEFT_INFINITE_BOX;
    weft_corners corners = weft_node_corners(scene, node);
    return weft_box_around(corners.left, corners.right);
}

/* The node's camera layers, its own or inherited, as of this visit. */
static inline uint32_t weft_effective_layers(const weft_scene *scene, uint32_t node)
{
    const weft_node_extras *extras = weft_extras_of(scene, node);
    return extras && extras->layers ? extras->layers
                                    : weft_branch_of(scene, scene->drawables[node].parent)->layers;
}

/* Whether the node is hidden, or on none of the layers of the camera that is drawing. */
static inline bool weft_node_is_skipped(const weft_scene *scene, uint32_t node)
{
    return weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE) ||
           !(weft_effective_layers(scene, node) & scene->render->drawing.camera->layers);
}

/* Sets the writer to draw as `node`, keeping its queue and global z. */
void weft_writer_set_node(weft_scene *scene, uint32_t node);

/* One node's commands, at the writer's global z and unculled. */
bool weft_emit_node(weft_scene *scene, uint32_t node);

/* The commands of those of a streamed segment's nodes that are in view. */
bool weft_emit_streamed(weft_scene *scene, const weft_segment *segment);

/* The same, for a camera that does not see the layers of the segment's list. */
bool weft_emit_layered(weft_scene *scene, const weft_segment *segment);

/* emit_uniform.c: a faster path for some streamed segments. */
bool weft_segment_is_uniform(const weft_scene *scene, weft_segment *segment);
bool weft_emit_uniform(weft_scene *scene, const weft_segment *segment);

/* Bakes the nodes that the segment's cached list lacks, and submits that. */
bool weft_emit_retained(weft_scene *scene, weft_segment *segment);

#endif
