/* The audio device, through SDL2_mixer. */
#include "mixer.h"

#include "engine/platform/system.h"
#include "sound_format.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>

enum {
    RATE = 44100,
    FRAME_SIZE = 2 * sizeof(Sint16),
    MIXED_FRAMES = 256,         /* at a time */
    OPENING_MARGIN = 128 << 10, /* bytes of a file, for its headers */
    NO_CHANNEL = -1
};

/* A channel that plays decoded samples. */
typedef struct playback {
    const Mix_Chunk *chunk; /* NULL while it is silent */
    double position, pitch; /* in frames, and frames to one of the output */
    float gains[2];
    bool loops, is_paused;
} playback;

/* The device's thread reads and advances these, under the lock. */
static playback playbacks[WEFT_CHANNELS];
static SDL_SpinLock lock;

static int streaming = NO_CHANNEL;

/* Music that waits for the stream. */
static struct {
    Mix_Music *music;
    Mix_Chunk *opening;
    bool loops;
} incoming;

static void add_samples(playback *voice, float *sums, size_t count)
{
    const Sint16 *samples = (const void *)voice->chunk->abuf;
    const size_t frames = voice->chunk->alen / FRAME_SIZE;
    for (size_t i = 0; i < count && voice->position < (double)frames; i++) {
        const size_t at = (size_t)voice->position;
        const size_t next = at + 1 < frames ? at + 1 : voice->loops ? 0 : at;
        const float along = (float)(voice->position - (double)at);
        for (size_t side = 0; side < 2; side++)
            sums[2 * i + side] +=
                voice->gains[side] * ((float)samples[2 * at + side] * (1 - along) +
                                      (float)samples[2 * next + side] * along);
        voice->position += voice->pitch;
        if (voice->loops && voice->position >= (double)frames)
            voice->position = fmod(voice->position, (double)frames);
    }
}

static void SDLCALL mix(void *unused, Uint8 *stream, int size)
{
    (void)unused;
    Sint16 *out = (void *)stream;
    SDL_AtomicLock(&lock);
    for (size_t left = (size_t)size / FRAME_SIZE, count; left; left -= count, out += 2 * count) {
        float sums[2 * MIXED_FRAMES] = {0};
        count = left < MIXED_FRAMES ? left : MIXED_FRAMES;
        for (playback *voice = playbacks; voice < playbacks + WEFT_CHANNELS; voice++) {
            if (voice->chunk && !voice->is_paused)
                add_samples(voice, sums, count);
        }
        for (size_t i = 0; i < 2 * count; i++)
            out[i] = (Sint16)SDL_clamp((float)out[i] + sums[i], INT16_MIN, INT16_MAX);
    }
    SDL_AtomicUnlock(&lock);
}

bool weft_mixer_open(bool headless)
{
    const char *driver = SDL_GetHint(SDL_HINT_AUDIODRIVER);
    if (headless && !(driver && SDL_strcmp(driver, "disk") == 0))
        return false;
    if (Mix_QuerySpec(NULL, NULL, NULL)) {
        weft_warn("this engine is silent: another part of the program holds the audio device");
        return false;
    }
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (started &&
        Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, weft_audio_buffer_frames, NULL, 0) == 0) {
        Mix_SetPostMix(mix, NULL);
        return true;
    }
    weft_warn("no audio device, so there will be no sound: %s", SDL_GetError());
    if (started)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

void weft_mixer_close(void)
{
    Mix_SetPostMix(NULL, NULL);
    Mix_CloseAudio();
    streaming = NO_CHANNEL;
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool weft_mixer_load(weft_mixer_source *source, weft_bytes bytes, bool streamed)
{
    SDL_RWops *file = SDL_RWFromConstMem(bytes.data, (int)bytes.size);
    Mix_Music *music = file && streamed ? Mix_LoadMUS_RW(file, 1) : NULL;
    Mix_Chunk *chunk = file && !streamed ? Mix_LoadWAV_RW(file, 1) : NULL;
    if (!music && !chunk)
        return weft_fail_to_decode(SDL_GetError());
    source->data = music ? (void *)music : chunk;
    source->file = music ? bytes : (weft_bytes){0};
    return true;
}

static void silence(const Mix_Chunk *chunk)
{
    SDL_AtomicLock(&lock);
    for (int i = 0; i < WEFT_CHANNELS; i++)
        playbacks[i].chunk = playbacks[i].chunk == chunk ? NULL : playbacks[i].chunk;
    SDL_AtomicUnlock(&lock);
}

static void drop_incoming(void)
{
    silence(incoming.opening);
    Mix_FreeChunk(incoming.opening);
    incoming.opening = NULL;
    incoming.music = NULL;
}

void weft_mixer_unload(weft_mixer_source source)
{
    if (source.streamed && source.data == incoming.music)
        drop_incoming();
    if (source.streamed) {
        Mix_FreeMusic(source.data);
    } else {
        silence(source.data);
        Mix_FreeChunk(source.data);
    }
}

static void apply_to_stream(int channel)
{
    Mix_VolumeMusic((int)lroundf(playbacks[channel].gains[0] * MIX_MAX_VOLUME));
    (playbacks[channel].is_paused ? Mix_PauseMusic : Mix_ResumeMusic)();
}

static double position_of(int channel)
{
    SDL_AtomicLock(&lock);
    const double position = playbacks[channel].position;
    SDL_AtomicUnlock(&lock);
    return position;
}

/* If the device has played more of the opening meanwhile, the stream must start later. */
static void take_over_stream(int channel)
{
    streaming = channel;
    apply_to_stream(channel);
    const double position = position_of(channel);
    Mix_FadeInMusicPos(incoming.music, incoming.loops ? -1 : 0, 0, position / RATE);
    silence(incoming.opening);
    if (position_of(channel) != position)
        Mix_SetMusicPosition(position_of(channel) / RATE);
    apply_to_stream(channel);
    drop_incoming();
}

void weft_mixer_stop(int channel)
{
    if (channel == streaming) {
        Mix_HaltMusic();
        streaming = NO_CHANNEL;
        if (incoming.music)
            take_over_stream(2 * WEFT_MUSIC_CHANNEL + 1 - channel);
    } else if (channel >= WEFT_MUSIC_CHANNEL) {
        drop_incoming();
    }
    SDL_AtomicLock(&lock);
    playbacks[channel] = (playback){.pitch = 1};
    SDL_AtomicUnlock(&lock);
}

/* Panning attenuates only the opposite side, so a centred voice is at full volume. */
void weft_mixer_set_levels(int channel, float volume, float pan)
{
    pan = channel < WEFT_MUSIC_CHANNEL ? pan : 0;
    SDL_AtomicLock(&lock);
    playbacks[channel].gains[0] = volume * fminf(1 - pan, 1);
    playbacks[channel].gains[1] = volume * fminf(1 + pan, 1);
    SDL_AtomicUnlock(&lock);
    if (channel == streaming)
        apply_to_stream(channel);
}

/* Decodes the start of the file, with room to spare for a bit rate that varies. NULL if it cannot.
 */
static Mix_Chunk *decode_opening(weft_mixer_source source, float seconds, bool *is_whole)
{
    const double share = 2 * ((double)seconds + 1) / source.seconds;
    const double size =
        fmin((double)source.file.size * share + OPENING_MARGIN, (double)source.file.size);
    SDL_RWops *file = SDL_RWFromConstMem(source.file.data, (int)size);
    *is_whole = size == (double)source.file.size;
    return file ? Mix_LoadWAV_RW(file, 1) : NULL;
}

void weft_mixer_start(int channel, weft_mixer_source source, bool loops, float overlap)
{
    const Mix_Chunk *chunk = source.streamed ? NULL : source.data;
    if (source.streamed && (streaming == NO_CHANNEL || streaming == channel)) {
        streaming = channel;
        apply_to_stream(channel);
        Mix_PlayMusic(source.data, loops ? -1 : 0);
    } else if (source.streamed) {
        bool is_whole;
        drop_incoming();
        incoming.music = source.data;
        incoming.loops = loops;
        chunk = incoming.opening = decode_opening(source, overlap, &is_whole);
        loops &= is_whole;
    }
    SDL_AtomicLock(&lock);
    playbacks[channel].chunk = chunk;
    playbacks[channel].position = 0;
    playbacks[channel].loops = loops;
    SDL_AtomicUnlock(&lock);
}

void weft_mixer_set_pitch(int channel, float pitch)
{
    SDL_AtomicLock(&lock);
    playbacks[channel].pitch = (double)pitch;
    SDL_AtomicUnlock(&lock);
}

void weft_mixer_pause(int channel, bool paused)
{
    SDL_AtomicLock(&lock);
    playbacks[channel].is_paused = paused;
    SDL_AtomicUnlock(&lock);
    if (channel == streaming)
        apply_to_stream(channel);
}
