/* What the readers of sound files find out without an audio device. */
#ifndef ENGINE_AUDIO_SOUND_FORMAT_H
#define ENGINE_AUDIO_SOUND_FORMAT_H

#include "engine/base/failure.h"
#include "engine/io/file.h"

typedef struct weft_sound_format {
    int channels, rate;
    int64_t frames; /* a frame holds one sample for each channel */
} weft_sound_format;

static inline bool weft_fail_to_decode(const char *cause)
{
    return weft_fail(
        WEFT_ERROR_FORMAT,
        "cannot decode the sound (%s); export it as WAV, Ogg Vorbis, Opus, MP3 or FLAC", cause);
}

#endif
