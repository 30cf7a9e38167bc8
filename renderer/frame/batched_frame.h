/* The frame's commands, and what becomes of them. Only frame/ sees inside it. */
#ifndef RENDERER_FRAME_BATCHED_FRAME_H
#define RENDERER_FRAME_BATCHED_FRAME_H

#include "frame.h"
#include "renderer/batch/upload.h"

typedef struct weft_batched_frame {
    weft_queue queue;
    weft_reorderer reorderer;
    weft_plan plan;
    weft_uploader uploader;
} weft_batched_frame;

/* execute.c: draws the planned and uploaded frame, and records it. */
bool weft_renderer_execute(weft_renderer *renderer);

#endif
