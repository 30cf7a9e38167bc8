/* Scopes, and the groups of commands that are drawn in them. A scope says where commands land: the
 * render target, the view transform, the scissor and the stencil. Opening a group makes its scope
 * the current one until the group is closed. */
#ifndef RENDERER_QUEUE_GROUPS_H
#define RENDERER_QUEUE_GROUPS_H

#include "geometry_writer.h"
#include "renderer/resources/renderer.h"

/* The scope and the writer that commands go through now. */
const weft_scope *weft_renderer_scope(const weft_renderer *renderer);
weft_geometry_writer *weft_renderer_writer(weft_renderer *renderer);

/* The material's entry, or 0 after a report if it cannot be used in the current scope. */
uint32_t weft_renderer_material(weft_renderer *renderer, weft_material material);

void weft_scope_set_view(weft_scope *scope, weft_affine view);

/* Narrows the scissor to the box around `clip`, which is in the space of the scope's view. */
void weft_scope_clip(weft_scope *scope, weft_rect clip);

/* The size of the scope's target, in pixels. */
weft_vec2 weft_scope_size(const weft_renderer *renderer, const weft_scope *scope);

/* The area of the scope's target that lies within its scissor. The size may be negative. */
weft_rect weft_scope_pixels(const weft_renderer *renderer, const weft_scope *scope);

bool weft_renderer_open_group(weft_renderer *renderer, const weft_scope *scope, weft_clear_op clear,
                              float global_z);
bool weft_renderer_close_group(weft_renderer *renderer);

/* Queues a copy of the current target into a texture that is at least as large. A shader finds a
 * pixel there at its own gl_FragCoord. */
bool weft_renderer_copy_target(weft_renderer *renderer, uint32_t texture);

/* Ends the groups left open past `depth`, and fails if there were any. */
bool weft_renderer_end_groups(weft_renderer *renderer, uint32_t depth);

/* Opens a group that holds one untinted quad, which shows all of the material's texture. */
bool weft_renderer_fill_group(weft_renderer *renderer, const weft_scope *scope, weft_clear_op clear,
                              uint32_t material, weft_rect area);

#endif
