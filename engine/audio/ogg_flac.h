/* Measures Ogg and FLAC files. A native build uses libsndfile. An export reads the files' headers
 * itself, since libsndfile would bring a second decoder and an encoder for each format. */
#ifndef ENGINE_AUDIO_OGG_FLAC_H
#define ENGINE_AUDIO_OGG_FLAC_H

#include "sound_format.h"

#include <SDL.h>

/* See weft_compressed_measure(). */
bool weft_ogg_flac_measure(SDL_RWops *stream, double max_seconds, weft_sound_format *format);

#endif
