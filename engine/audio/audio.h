/* A scene's sounds and voices. Voices are kept and timed here, and the device only follows, so a
 * game behaves the same in silence. */
#ifndef ENGINE_AUDIO_AUDIO_H
#define ENGINE_AUDIO_AUDIO_H

#include "engine/base/failure.h"
#include "engine/base/pool.h"
#include "engine/base/services.h"
#include "engine/io/file.h"
#include "mixer.h"

#include <weft/sound.h>

typedef struct weft_sound_entry {
    char *path;           /* NULL if it was made from samples */
    weft_bytes file;      /* kept only while the clip streams from it */
    weft_mixer_clip clip; /* has no data in silence */
    int max_voices;
} weft_sound_entry;

typedef struct weft_channel {
    uint64_t voice; /* 0 while free; the device may then still be playing its last moments */
    uint64_t turn;  /* rises as voices start and end */
    uint32_t sound;
    bool loops, paused, stopping;
    double seconds_left;
    float volume, pan;
    float fade_target, fade_seconds_left;
} weft_channel;

typedef struct weft_audio {
    bool has_device;
    weft_pool sounds;
    weft_channel channels[WEFT_CHANNELS];
    uint64_t turn;
    float bus_volumes[WEFT_BUS_MUSIC + 1];
} weft_audio;

/* sounds.c */

/* Opens the device on first use. NULL after a report. */
weft_audio *weft_audio_of(weft_engine engine);

/* That of a handle's engine, or NULL with nothing reported. */
weft_audio *weft_audio_behind(uint64_t id);

/* NULL after reporting a bad handle. */
weft_sound_entry *weft_sound_resolve(weft_sound sound, weft_audio **audio);

/* voices.c */

void weft_voices_advance(weft_services *services, void *state, float seconds);
void weft_voices_stop_sound(weft_audio *audio, uint32_t sound);

#endif
