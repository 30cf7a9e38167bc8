/* The audio device, through SDL2_mixer. There is one in a process, so one engine holds it. */
#ifndef ENGINE_AUDIO_MIXER_H
#define ENGINE_AUDIO_MIXER_H

#include "engine/io/file.h"

enum {
    WEFT_EFFECT_CHANNELS = 32,
    WEFT_MUSIC_CHANNEL = WEFT_EFFECT_CHANNELS,
    WEFT_CHANNELS
};

typedef struct weft_mixer_clip {
    void *data;
    bool streamed; /* plays on the music channel */
    double seconds;
} weft_mixer_clip;

/* False means silence, which is no failure. Call the rest only once it has been true. */
bool weft_mixer_open(bool headless);
void weft_mixer_close(void);

/* A streamed clip reads `bytes` until it is unloaded. Unloading a clip silences it. */
bool weft_mixer_load(weft_mixer_clip *clip, weft_bytes bytes, bool streamed);
void weft_mixer_unload(weft_mixer_clip clip);

/* Start on a channel that has been stopped, and then given its levels. */
void weft_mixer_stop(int channel);
void weft_mixer_set_levels(int channel, float volume, float pan);
void weft_mixer_start(int channel, weft_mixer_clip clip, bool loops);
void weft_mixer_pause(int channel, bool paused);

#endif
