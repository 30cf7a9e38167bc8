/* How fast time passes for a node: the product of the time scales from the root down. */
#ifndef WEFT_RATES_H
#define WEFT_RATES_H

#include "nodes.h"

float weft_node_work_out_rate(const weft_scene *scene, uint32_t node);

static inline float weft_node_rate(const weft_scene *scene, uint32_t node)
{
    return scene->scales_time ? weft_node_work_out_rate(scene, node) : 1;
}

/* Whether it or an ancestor is paused, or has a time scale of 0. */
static inline bool weft_node_is_paused(const weft_scene *scene, uint32_t node)
{
    return weft_node_rate(scene, node) == 0;
}

/* Call when a time scale changes, or a node's parent: branches remember their rates until then. */
static inline void weft_rates_forget(weft_scene *scene)
{
    scene->time_stamp = (scene->time_stamp + 2) | 1;
}

#endif
