/* The audio service: an engine's sounds and voices. A sound is loaded audio data, kept in a pool
 * and cached by path. A voice is one playing instance of a sound, and occupies a channel. Voices
 * are allocated, faded and ended here, by the game's time, and the mixer only mirrors that state.
 * So a game behaves the same with and without an audio device. */
#ifndef ENGINE_AUDIO_AUDIO_H
#define ENGINE_AUDIO_AUDIO_H

#include "engine/base/failure.h"
#include "engine/base/pool.h"
#include "engine/base/services.h"
#include "engine/io/file.h"
#include "mixer.h"

#include <weft/sound.h>

typedef struct weft_sound_entry {
    char *path;               /* NULL if it was made from samples */
    weft_bytes file;          /* kept only while music is streamed from it */
    weft_mixer_source source; /* has no data in a silent engine */
    int max_voices;
    weft_watch *watch; /* of its file */
} weft_sound_entry;

typedef struct weft_channel {
    uint64_t voice;      /* 0 while free, though the device may still be playing the last samples */
    uint64_t last_voice; /* the one that the device was last given */
    uint64_t sequence;   /* orders the channels by when a voice last started or ended */
    uint32_t sound;
    bool loops, paused, stopping;
    double seconds_left;
    float volume, pan, pitch;
    float fade_target, fade_seconds_left;
} weft_channel;

typedef struct weft_audio {
    bool has_device;
    weft_pool sounds;
    weft_channel channels[WEFT_CHANNELS];
    uint64_t sequence;
    float bus_volumes[WEFT_BUS_MUSIC + 1];
} weft_audio;

/* sounds.c */

/* Opens the device on first use. Returns NULL after reporting an error. */
weft_audio *weft_audio_of(weft_engine engine);

/* Returns the audio state of the engine that owns a handle, or NULL without reporting an error. */
weft_audio *weft_audio_of_handle(uint64_t id);

/* NULL after reporting a bad handle. */
weft_sound_entry *weft_sound_resolve(weft_sound sound, weft_audio **audio);

/* voices.c */

void weft_voices_advance(weft_services *services, void *state, float seconds);
void weft_voices_stop_sound(weft_audio *audio, uint32_t sound);

/* Plays the sound's voices again from their start, once it has other samples. */
void weft_voices_restart_sound(weft_audio *audio, uint32_t sound);

#endif
