/* Sound effects and music. With no audio device, in a headless engine, or in a build without audio,
 * the same calls succeed but are silent. Voices are timed by the director's updates or, if the
 * engine has no scene, by weft_engine_poll(). */
#ifndef WEFT_SOUND_H
#define WEFT_SOUND_H

#include <weft/engine.h>

typedef struct weft_sound {
    uint64_t id;
} weft_sound;

typedef struct weft_sound_desc {
    /* A WAV, Ogg Vorbis, Opus, MP3 or FLAC file. The same descriptor returns the same sound. */
    const char *path;
    bool music;     /* is streamed, replaces any other music, and cannot be panned */
    int max_voices; /* default 4; one more replaces the oldest that does not loop */

    /* Instead of a file, you can give mono samples from -1 to 1. */
    int sample_rate; /* in Hz, from 4000 to 192000; default 44100 */
    const float *samples;
    size_t sample_count;
} weft_sound_desc;

WEFT_API weft_sound weft_sound_create(weft_engine engine, const weft_sound_desc *desc);

/* Also stops the sound's voices. */
WEFT_API bool weft_sound_destroy(weft_sound sound);

/* Returns the sound's length, which is the same with and without an audio device. */
WEFT_API float weft_sound_seconds(weft_sound sound);

/* A voice is one playing instance of a sound. Given a voice that has ended, or none, the
 * weft_voice_ functions return false or 0 and report no error. */
typedef struct weft_voice {
    uint64_t id;
} weft_voice;

/* Play a sound once, or in a loop. `volume` is clamped to 0..1, and `pan` to -1 (left)..1 (right).
 * Up to 32 voices can play besides the music. When none is free, the oldest that does not loop is
 * replaced. If they all loop, the result is none and no error is reported. */
WEFT_API weft_voice weft_sound_play(weft_sound sound, float volume, float pan);
WEFT_API weft_voice weft_sound_loop(weft_sound sound, float volume, float pan);

/* Loops a piece of music and fades it in, while any other fades out, over up to 60 seconds. */
WEFT_API weft_voice weft_sound_cross_fade(weft_sound music, float volume, float seconds);

/* Changes the volume gradually over `seconds`, or at once if that is 0. To fade in, start the voice
 * at a volume of 0. */
WEFT_API bool weft_voice_fade_to(weft_voice voice, float volume, float seconds);

/* The pan is clamped to -1 (left)..1 (right). */
WEFT_API bool weft_voice_set_pan(weft_voice voice, float pan);
WEFT_API float weft_voice_pan(weft_voice voice);

/* Plays an effect so many times as fast, and so as high: 2 is an octave up. It is clamped to the
 * range from 1/16 to 16. */
WEFT_API bool weft_voice_set_pitch(weft_voice voice, float pitch);
WEFT_API float weft_voice_pitch(weft_voice voice);

/* A paused voice keeps its position, and its fade is paused too. */
WEFT_API bool weft_voice_set_paused(weft_voice voice, bool paused);
WEFT_API bool weft_voice_paused(weft_voice voice);

/* Fades out over `seconds`, which may be 0, and then ends the voice, unless another fade starts
 * first. A paused voice ends at once. If the voice has already ended by the game's time, whatever
 * the device has yet to play of it is cut off. */
WEFT_API bool weft_voice_stop(weft_voice voice, float seconds);

/* Returns true until the voice ends, including while it is paused. */
WEFT_API bool weft_voice_is_active(weft_voice voice);

typedef enum weft_bus {
    WEFT_BUS_ALL,
    WEFT_BUS_EFFECTS,
    WEFT_BUS_MUSIC
} weft_bus;

/* A bus volume is a player's setting, from 0 to 1, and is 1 by default. It multiplies the volume of
 * each voice on that bus. */
WEFT_API bool weft_audio_set_volume(weft_engine engine, weft_bus bus, float volume);
WEFT_API float weft_audio_volume(weft_engine engine, weft_bus bus);

/* Returns whether this engine plays through an audio device. Only one engine at a time can. */
WEFT_API bool weft_audio_has_device(weft_engine engine);

#endif
