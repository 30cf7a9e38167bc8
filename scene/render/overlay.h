/* Overlay scenes. Each is a render group that no camera draws. After the cameras, the visit draws
 * the overlays in the order of their creation, through the screen camera: one that never moves,
 * fills the screen and sees every camera layer. */
#ifndef SCENE_RENDER_OVERLAY_H
#define SCENE_RENDER_OVERLAY_H

#include "render_state.h"

extern const weft_node_class weft_overlay_class;

/* The index among the scene's render groups of the overlay that the node is or lies in, or 0. */
uint32_t weft_overlay_of(const weft_scene *scene, uint32_t node);

#endif
