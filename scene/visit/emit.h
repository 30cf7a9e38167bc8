/* From settled nodes to commands. Every level makes a node's geometry with this same arithmetic. */
#ifndef WEFT_EMIT_H
#define WEFT_EMIT_H

#include "node/nodes.h"

/* The picture's corners, two at a time, in the space of its view. */
static inline void weft_picture_corners(const weft_node_picture *picture,
                                        const weft_wide_affine *space, f32x4 *left, f32x4 *right)
{
    f32x4 tail = f32x4_load((const char *)picture + offsetof(weft_node_picture, position));
    f32x4 position = f32x4_shuffle(tail, tail, 0, 1, 0, 1);
    *left = weft_transform_pair(space, f32x4_add(f32x4_load(picture->corners), position));
    *right = weft_transform_pair(space, f32x4_add(f32x4_load(picture->corners + 4), position));
}

static inline weft_wide_affine weft_space_around(const weft_scene *scene, uint32_t node)
{
    return weft_widen(weft_branch_of(scene, scene->states[node].parent)->space);
}

/* Writes the node's quad, and returns its box. */
static inline weft_box weft_picture_quad(const weft_node_picture *picture,
                                         const weft_wide_affine *space, uint32_t node,
                                         weft_packed_quad *quad)
{
    f32x4 left, right;
    weft_picture_corners(picture, space, &left, &right);
    f32x4_store(quad->corners, left);
    f32x4_store(quad->corners + 4, right);
    f32x4_store(quad->uv, f32x4_load(picture->uv));
    quad->color = picture->color;
    quad->source = node;
    return weft_box_around(left, right);
}

/* Blank if the node is unseen. */
static inline weft_packed_quad weft_node_quad(const weft_scene *scene, uint32_t node)
{
    weft_packed_quad quad = {0};
    weft_wide_affine space = weft_space_around(scene, node);
    if (!weft_node_is(scene, node, WEFT_NODE_UNSEEN))
        weft_picture_quad(&scene->pictures[node], &space, node, &quad);
    return quad;
}

static inline weft_box weft_node_box(const weft_scene *scene, uint32_t node)
{
    if (weft_node_is(scene, node, WEFT_NODE_UNBOUNDED))
        return WEFT_WHOLE_PLANE;
    f32x4 left, right;
    weft_wide_affine space = weft_space_around(scene, node);
    weft_picture_corners(&scene->pictures[node], &space, &left, &right);
    return weft_box_around(left, right);
}

/* Sets the pen to draw as `node`, keeping its queue and global z. */
void weft_pen_take_node(weft_scene *scene, uint32_t node);

/* One node's commands, at the pen's global z and unculled. */
bool weft_emit_node(weft_scene *scene, uint32_t node);

/* The commands of those of a streamed segment's nodes that are in view. */
bool weft_emit_streamed(weft_scene *scene, const weft_segment *segment);

/* Bakes the nodes that the segment's bundle lacks, and submits it. */
bool weft_emit_retained(weft_scene *scene, weft_segment *segment);

#endif
