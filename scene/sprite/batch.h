/* What nodes in general must tell the batch node that they are in. */
#ifndef WEFT_BATCH_H
#define WEFT_BATCH_H

#include "node/nodes.h"

/* The batch node among the node's ancestors, or 0. */
static inline uint32_t weft_batch_around(const weft_scene *scene, uint32_t node)
{
    return weft_branch_of(scene, scene->pictures[node].parent)->batch;
}

/* Whether a node of this kind and texture may be in the batch; reports why not. */
bool weft_batch_accepts(const weft_scene *scene, uint32_t batch, weft_node_kind kind,
                        uint32_t texture);

/* Prepares a subtree for a parent in `batch`, which may be 0. Fails, with nothing changed, if the
 * batch refuses any of it. */
bool weft_batch_transfer(weft_scene *scene, uint32_t top, uint32_t batch);

/* Says that the order or the materials of its descendants have changed. `batch` may be 0. */
void weft_batch_outdate(weft_scene *scene, uint32_t batch);

/* Rewrites the quad of a settled descendant. */
void weft_batch_notice(weft_scene *scene, uint32_t node);

#endif
