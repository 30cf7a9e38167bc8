/* WAV files, which need no audio device. */
#ifndef ENGINE_AUDIO_WAVE_H
#define ENGINE_AUDIO_WAVE_H

#include "engine/io/file.h"

/* A mono file of 16 bits, from samples that are clamped to -1..1. */
bool weft_wave_encode(const float *samples, size_t count, int rate, weft_bytes *file);

bool weft_is_wave(weft_bytes file);
bool weft_wave_measure(weft_bytes file, double *seconds);

#endif
