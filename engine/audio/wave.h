/* Encodes and measures WAV files, with no need for an audio device. */
#ifndef ENGINE_AUDIO_WAVE_H
#define ENGINE_AUDIO_WAVE_H

#include "engine/io/file.h"

/* Encodes a 16-bit mono file. Samples are clamped to -1..1. */
bool weft_wave_encode(const float *samples, size_t count, int rate, weft_bytes *file);

bool weft_is_wave(weft_bytes file);
bool weft_wave_measure(weft_bytes file, double *seconds);

#endif
