/* Measures Ogg Vorbis, Opus and FLAC files with libsndfile. */
#include "ogg_flac.h"

#include <sndfile.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    MAX_FIRST_PAGE = 4096 /* bytes; it holds only the short packet that names the codec */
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

static bool has_vorbis_headers(SDL_RWops *stream)
{
    OggVorbis_File file;
    const ov_callbacks callbacks = {.read_func = stream_read_items};
    SDL_RWseek(stream, 0, RW_SEEK_SET);
    return ov_test_callbacks(stream, &file, NULL, 0, callbacks) == 0 && ov_clear(&file) == 0;
}

/* libsndfile leaks its decoder if it finds the first Vorbis header and cannot read the others. It
 * also looks for that one past a damaged page. */
static bool check_ogg_headers(SDL_RWops *stream)
{
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    char *start = ogg_sync_buffer(&sync, MAX_FIRST_PAGE);
    if (!start)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    const size_t size = SDL_RWread(stream, start, 1, MAX_FIRST_PAGE);
    ogg_sync_wrote(&sync, (long)size);
    ogg_page page;
    bool ok = size < 4 || SDL_memcmp(start, "OggS", 4) != 0;
    if (!ok && ogg_sync_pageout(&sync, &page) == 1)
        ok = page.body_len < 7 || SDL_memcmp(page.body, "\1vorbis", 7) != 0 ||
             has_vorbis_headers(stream);
    ogg_sync_clear(&sync);
    SDL_RWseek(stream, 0, RW_SEEK_SET);
    return ok || weft_fail_to_decode("its Ogg headers are damaged or cut short");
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
    if (!check_ogg_headers(stream))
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
