/* Measures Ogg Vorbis, Opus and FLAC files with libsndfile. */
#include "ogg_flac.h"

#include <sndfile.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    FIRST_PACKET_OFFSET = 28 /* in an Ogg Vorbis file, whose first page has one segment */
};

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

static size_t stream_read_items(void *buffer, size_t size, size_t count, void *stream)
{
    return SDL_RWread(stream, buffer, size, count);
}

/* libsndfile leaks its decoder if it cannot read these, so libvorbisfile tries them first. */
static bool check_vorbis_headers(SDL_RWops *stream)
{
    char start[FIRST_PACKET_OFFSET + 7] = {0};
    const size_t size = SDL_RWread(stream, start, 1, sizeof start);
    const bool is_vorbis = SDL_memcmp(start + FIRST_PACKET_OFFSET, "\1vorbis", 7) == 0;
    if (is_vorbis) {
        OggVorbis_File file;
        const ov_callbacks callbacks = {.read_func = stream_read_items};
        if (ov_test_callbacks(stream, &file, start, (long)size, callbacks) != 0)
            return weft_fail_to_decode("its Vorbis headers are damaged or cut short");
        ov_clear(&file);
    }
    SDL_RWseek(stream, 0, RW_SEEK_SET);
    return true;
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
    if (!check_vorbis_headers(stream))
        return false;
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
