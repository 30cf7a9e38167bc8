/* Times the phases of a frame for the user's profiler. */
#ifndef RENDERER_DEBUG_RECORD_H
#define RENDERER_DEBUG_RECORD_H

#include "renderer/resources/renderer.h"

#include <weft/record.h>
#include <weft/renderer.h>

/* These bracket each phase. The second takes the time that the first returned. */
double weft_phase_begin(const weft_renderer *renderer, weft_phase phase);
void weft_phase_end(const weft_renderer *renderer, weft_phase phase, double began);

#endif
