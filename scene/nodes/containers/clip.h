/* For a node kind that clips its children as the clip node does. Its class uses this render group
 * class and this draw function, and its nodes are added with weft_clip_add(). */
#ifndef SCENE_NODES_CONTAINERS_CLIP_H
#define SCENE_NODES_CONTAINERS_CLIP_H

#include "scene/render/render_group.h"

#include <weft/clip.h>

extern const weft_render_group_class weft_clip_render_group;
bool weft_clip_draw(weft_scene *scene, uint32_t clip, const weft_geometry_writer *writer);
uint32_t weft_clip_add(weft_scene *scene, uint32_t parent, const weft_node_class *class,
                       const weft_clip_desc *desc);

#endif
