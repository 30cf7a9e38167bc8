/* The audio device, through SDL2_mixer. */
#include "mixer.h"

#include "engine/platform/system.h"
#include "sound_format.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>

enum {
    RATE = 44100
};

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
        Mix_AllocateChannels(WEFT_EFFECT_CHANNELS);
        return true;
    }
    weft_warn("no audio device, so there will be no sound: %s", SDL_GetError());
    if (started)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

void weft_mixer_close(void)
{
    Mix_CloseAudio();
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
    *source = (weft_mixer_source){music ? (void *)music : chunk, streamed};
    return true;
}

void weft_mixer_unload(weft_mixer_source source)
{
    if (source.streamed)
        Mix_FreeMusic(source.data);
    else
        Mix_FreeChunk(source.data);
}

void weft_mixer_stop(int channel)
{
    if (channel == WEFT_MUSIC_CHANNEL)
        Mix_HaltMusic();
    else
        Mix_HaltChannel(channel);
}

/* Panning attenuates only the opposite side, so a centred voice is at full volume. */
void weft_mixer_set_levels(int channel, float volume, float pan)
{
    int level = (int)lroundf(volume * MIX_MAX_VOLUME);
    if (channel == WEFT_MUSIC_CHANNEL) {
        Mix_VolumeMusic(level);
        return;
    }
    Mix_Volume(channel, level);
    Mix_SetPanning(channel, (Uint8)lroundf(255 * fminf(1 - pan, 1)),
                   (Uint8)lroundf(255 * fminf(1 + pan, 1)));
}

void weft_mixer_start(int channel, weft_mixer_source source, bool loops)
{
    if (channel == WEFT_MUSIC_CHANNEL)
        Mix_PlayMusic(source.data, loops ? -1 : 0);
    else
        Mix_PlayChannel(channel, source.data, loops ? -1 : 0);
}

void weft_mixer_pause(int channel, bool paused)
{
    if (channel == WEFT_MUSIC_CHANNEL)
        (paused ? Mix_PauseMusic : Mix_ResumeMusic)();
    else
        (paused ? Mix_Pause : Mix_Resume)(channel);
}
