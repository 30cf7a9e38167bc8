/* Sound effects and music. With no audio device, in a headless engine, or in a build without audio,
 * the same calls succeed in silence. Voices are timed by the director's steps. */
#ifndef WEFT_SOUND_H
#define WEFT_SOUND_H

#include <weft/engine.h>

typedef struct weft_sound {
    uint64_t id;
} weft_sound;

typedef struct weft_sound_desc {
    /* A WAV, Ogg, MP3 or FLAC file. Asking again with the same descriptor gives the same sound. */
    const char *path;
    bool music;     /* is decoded as it plays, takes the place of other music, and has no pan */
    int max_voices; /* default 4; one more takes the place of the oldest that does not loop */

    /* In place of a file, one channel of samples from -1 to 1. */
    int sample_rate; /* from 4000 to 192000 a second; default 44100 */
    const float *samples;
    size_t sample_count;
} weft_sound_desc;

WEFT_API weft_sound weft_sound_create(weft_engine engine, const weft_sound_desc *desc);

/* Also stops its voices. */
WEFT_API bool weft_sound_destroy(weft_sound sound);

/* In silence only a WAV file or samples have a known length; for the rest this is 0. */
WEFT_API float weft_sound_seconds(weft_sound sound);

/* One playing of a sound. For a voice that has ended, or none, the weft_voice_ functions are false
 * and report nothing. */
typedef struct weft_voice {
    uint64_t id;
} weft_voice;

/* Once, or without end. Volume is clamped to 0..1, and pan to -1 (left)..1. Of 32 voices besides
 * the music, the oldest that does not loop makes way; if none can, the result is none, unreported.
 */
WEFT_API weft_voice weft_sound_play(weft_sound sound, float volume, float pan);
WEFT_API weft_voice weft_sound_loop(weft_sound sound, float volume, float pan);

/* Over `seconds`; 0 sets it at once. To fade in, start at a volume of 0. */
WEFT_API bool weft_voice_fade_to(weft_voice voice, float volume, float seconds);
WEFT_API bool weft_voice_set_pan(weft_voice voice, float pan);
WEFT_API bool weft_voice_set_paused(weft_voice voice, bool paused);

/* Fades out over `seconds`, which may be 0, and then ends, unless another fade is begun first. A
 * paused voice ends at once. */
WEFT_API bool weft_voice_stop(weft_voice voice, float seconds);

/* True while it is paused too. */
WEFT_API bool weft_voice_is_active(weft_voice voice);

typedef enum weft_bus {
    WEFT_BUS_ALL,
    WEFT_BUS_EFFECTS,
    WEFT_BUS_MUSIC
} weft_bus;

/* The player's settings: from 0 to 1, default 1. They multiply each voice's own volume. */
WEFT_API bool weft_audio_set_volume(weft_engine engine, weft_bus bus, float volume);
WEFT_API float weft_audio_volume(weft_engine engine, weft_bus bus);

/* Whether this engine's sound reaches a device. Only one engine at a time has it. */
WEFT_API bool weft_audio_has_device(weft_engine engine);

#endif
