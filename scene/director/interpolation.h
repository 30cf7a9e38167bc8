/* Draws the nodes and cameras that a fixed step moved between their last two poses.
 *
 * During the step, the graph's hook copies a node's pose before its first change, and the copies
 * are compared after it, so nodes that stay still cost nothing. Each difference is kept as a
 * motion. While a frame is drawn, and only then, the scene holds the interpolated poses in place of
 * the true ones, so the visit knows nothing of this. */
#ifndef SCENE_DIRECTOR_INTERPOLATION_H
#define SCENE_DIRECTOR_INTERPOLATION_H

#include "feature.h"

/* Draws everything at its true pose, until a step is recorded. */
void weft_interpolation_clear(weft_scene *scene);

/* Call these around a fixed step to record its motions. A motion lasts one step, or in slow motion
 * until the next update is due: by its own time rate for a node, and by `camera_rate` for a camera.
 * If memory runs out, that is reported, and what is left over is drawn at its true pose. */
void weft_interpolation_begin_step(weft_scene *scene);
void weft_interpolation_end_step(weft_scene *scene, float camera_rate);

/* `fraction` is from 0, for the poses before the step, to 1. */
void weft_interpolation_set_fraction(weft_scene *scene, float fraction);

/* A value that is set outside the step is drawn as it was set. But what actions change is part of
 * the node's movement: call this just after them, and its motion goes on from the new pose. */
void weft_interpolation_accept_changes(weft_scene *scene);

/* weft_node_local() and weft_node_world() as they are drawn. */
weft_affine weft_node_drawn_local(const weft_scene *scene, uint32_t node);
weft_affine weft_node_drawn_world(const weft_scene *scene, uint32_t node);

#endif
