/* Measures Ogg Vorbis, Opus and FLAC files with libsndfile. */
#include "ogg_flac.h"

#include <sndfile.h>

static sf_count_t stream_size(void *stream)
{
    return SDL_RWsize(stream);
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *stream)
{
    return SDL_RWseek(stream, offset, whence);
}

static sf_count_t stream_read(void *buffer, sf_count_t size, void *stream)
{
    return (sf_count_t)SDL_RWread(stream, buffer, 1, (size_t)size);
}

static sf_count_t stream_tell(void *stream)
{
    return SDL_RWtell(stream);
}

static int64_t count_frames(SNDFILE *sound, const SF_INFO *info, double max_seconds)
{
    float samples[4096];
    sf_count_t room = (sf_count_t)SDL_arraysize(samples) / info->channels, frames = 0, count;
    while ((double)frames <= max_seconds * info->samplerate &&
           (count = sf_readf_float(sound, samples, room)) > 0)
        frames += count;
    return frames;
}

bool weft_ogg_flac_measure(SDL_RWops *stream, double max_seconds, weft_sound_format *format)
{
    SF_VIRTUAL_IO io = {stream_size, stream_seek, stream_read, NULL, stream_tell};
    SF_INFO info = {0};
    SNDFILE *sound = sf_open_virtual(&io, SFM_READ, &info, stream);
    if (!sound)
        return weft_fail_to_decode(sf_strerror(NULL));
    bool states_length = info.frames != SF_COUNT_MAX;
    *format =
        (weft_sound_format){info.channels, info.samplerate,
                            states_length ? info.frames : count_frames(sound, &info, max_seconds)};
    sf_close(sound);
    return true;
}
