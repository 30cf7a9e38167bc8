/* The frame, which is the top of the renderer and ties its other folders together.
 *
 * weft_renderer_begin() clears the frame's queue, and commands are then recorded into it.
 * weft_renderer_end() runs three phases. The batch phase sorts the commands and merges them into a
 * plan of draws. The upload phase writes what the plan draws into buffers and tables. The draw
 * phase hands each step of the plan to the back end, and records what was drawn and why. */
#ifndef RENDERER_FRAME_FRAME_H
#define RENDERER_FRAME_FRAME_H

#include "renderer/batch/quad_buffers.h"
#include "renderer/debug/record.h"
#include "renderer/debug/trace.h"
#include "renderer/queue/encoder.h"

/* Gives the renderer its encoder and the other state that frames need, unless it has them. */
bool weft_frame_attach(weft_renderer *renderer);

/* The scope that the frame began with. */
weft_scope weft_renderer_outer_scope(const weft_renderer *renderer);

/* Sorts the commands so far, so that later ones are drawn over them whatever their global z. */
bool weft_renderer_add_sort_barrier(weft_renderer *renderer);

#endif
