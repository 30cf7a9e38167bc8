/* Encodes, measures and rewrites WAV files, with no need for an audio device. */
#ifndef ENGINE_AUDIO_WAVE_H
#define ENGINE_AUDIO_WAVE_H

#include "sound_format.h"

/* Encodes a 16-bit mono file. Samples are clamped to -1..1. */
bool weft_wave_encode(const float *samples, size_t count, int rate, weft_bytes *file);

bool weft_is_wave(weft_bytes file);

/* If `plain` is not NULL, it receives the same samples as an uncompressed file with no other
 * chunks. The caller frees that. */
bool weft_wave_read(weft_bytes file, weft_sound_format *format, weft_bytes *plain);

#endif
