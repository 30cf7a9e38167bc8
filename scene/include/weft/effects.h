/* Effects on any node. They are drawn within the batch: nodes whose effects differ share a draw,
 * and changing a colour or an amount uploads 16 bytes. */
#ifndef WEFT_EFFECTS_H
#define WEFT_EFFECTS_H

#include <weft/node.h>

/* These apply to the node's descendants too. A layer or grid node applies them to its image. */

/* The colour's alpha says how far it replaces the node's own colours. */
WEFT_API bool weft_node_set_flash(weft_node node, weft_color color);
WEFT_API weft_color weft_node_flash(weft_node node);

/* Takes the node away in patches, from none of it at 0 to all at 1. The amount has 256 steps. */
WEFT_API bool weft_node_set_dissolve(weft_node node, float amount);
WEFT_API float weft_node_dissolve(weft_node node);

/* Shows each of up to 64 colours of the node's texture as another. The alpha of `from` is ignored,
 * and that of `to` multiplies the texel's. A count of 0 removes the palette. A user's shader
 * samples the texture itself, and sees no swap. */
WEFT_API bool weft_node_set_palette(weft_node node, const weft_color *from, const weft_color *to,
                                    size_t count);

/* Under a lighting node: how far the node shows its own colours whatever the light, from 0 to 1. */
WEFT_API bool weft_node_set_emission(weft_node node, float amount);
WEFT_API float weft_node_emission(weft_node node);

/* These follow the shape of what the node itself draws; to give one to a subtree, put that in a
 * layer. Lengths are in the node's units, up to 4,096. A width or an offset of zero removes it. */
WEFT_API bool weft_node_set_outline(weft_node node, float width, weft_color color);
WEFT_API bool weft_node_set_shadow(weft_node node, weft_vec2 offset, weft_color color);

#endif
