/* The record is the renderer's account of the last frame: each draw, the reason that it could not
 * join the one before, and the totals. renderer/frame/execute.c writes it as it draws, and record.c
 * answers the user's queries and times the phases for a profiler. On request a frame is also traced
 * (trace.h), and validate.c checks each traced draw against its commands. */
#ifndef RENDERER_DEBUG_RECORD_H
#define RENDERER_DEBUG_RECORD_H

#include "renderer/resources/renderer.h"

#include <weft/record.h>
#include <weft/renderer.h>

/* These bracket each phase. The second takes the time that the first returned. */
double weft_phase_begin(const weft_renderer *renderer, weft_phase phase);
void weft_phase_end(const weft_renderer *renderer, weft_phase phase, double began);

#endif
