/* The audio device, through SDL2_mixer. A process has only one, so only one engine can open it.
 *
 * SDL2_mixer decodes sounds, and streams one piece of music. It cannot change a pitch, so decoded
 * samples are resampled and added to its output here. That also serves a cross-fade: the incoming
 * music plays from its decoded opening until the outgoing stops, and then takes over the stream. */
#ifndef ENGINE_AUDIO_MIXER_H
#define ENGINE_AUDIO_MIXER_H

#include "engine/io/file.h"

enum {
    WEFT_EFFECT_CHANNELS = 32,
    WEFT_MUSIC_CHANNEL = WEFT_EFFECT_CHANNELS, /* the first of two */
    WEFT_CHANNELS = WEFT_MUSIC_CHANNEL + 2
};

typedef struct weft_mixer_source {
    void *data;
    bool streamed;   /* plays on a music channel */
    weft_bytes file; /* of a streamed one */
    double seconds;
} weft_mixer_source;

/* Returns false if the engine must be silent, which is not an error. Call the other functions only
 * after this has returned true. */
bool weft_mixer_open(bool headless);
void weft_mixer_close(void);

/* A streamed source reads `bytes` until it is unloaded. Unloading a source stops its playback. */
bool weft_mixer_load(weft_mixer_source *source, weft_bytes bytes, bool streamed);
void weft_mixer_unload(weft_mixer_source source);

/* To start a channel, first stop it and then set its levels. Music that starts while the other
 * channel's plays must be told for how many seconds at most both will. */
void weft_mixer_stop(int channel);
void weft_mixer_set_levels(int channel, float volume, float pan);
void weft_mixer_start(int channel, weft_mixer_source source, bool loops, float overlap);
void weft_mixer_set_pitch(int channel, float pitch);
void weft_mixer_pause(int channel, bool paused);

#endif
