/* Measures Ogg Vorbis, Opus, FLAC and MP3 files. SDL2_mixer can read a file only while it holds the
 * device, so lengths come from here instead, and are the same with and without one. */
#ifndef ENGINE_AUDIO_COMPRESSED_H
#define ENGINE_AUDIO_COMPRESSED_H

#include "sound_format.h"

/* False in a build without audio, which has no decoders. */
bool weft_compressed_is_supported(void);

/* Fails on a file of any other format. If the file does not state its length, it is decoded, but
 * only until it proves longer than `max_seconds`. */
bool weft_compressed_measure(weft_bytes file, double max_seconds, weft_sound_format *format);

#endif
