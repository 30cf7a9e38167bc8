/* The audio device, through SDL2_mixer. A process has only one, so only one engine can open it. */
#ifndef ENGINE_AUDIO_MIXER_H
#define ENGINE_AUDIO_MIXER_H

#include "engine/io/file.h"

enum {
    WEFT_EFFECT_CHANNELS = 32,
    WEFT_MUSIC_CHANNEL = WEFT_EFFECT_CHANNELS,
    WEFT_CHANNELS
};

typedef struct weft_mixer_source {
    void *data;
    bool streamed; /* plays on the music channel */
} weft_mixer_source;

/* Returns false if the engine must be silent, which is not an error. Call the other functions only
 * after this has returned true. */
bool weft_mixer_open(bool headless);
void weft_mixer_close(void);

/* A streamed source reads `bytes` until it is unloaded. Unloading a source stops its playback. */
bool weft_mixer_load(weft_mixer_source *source, weft_bytes bytes, bool streamed);
void weft_mixer_unload(weft_mixer_source source);

/* To start a channel, first stop it and then set its levels. */
void weft_mixer_stop(int channel);
void weft_mixer_set_levels(int channel, float volume, float pan);
void weft_mixer_start(int channel, weft_mixer_source source, bool loops);
void weft_mixer_pause(int channel, bool paused);

#endif
