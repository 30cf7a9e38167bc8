/* Measures MP3 files with libmpg123, and hands on the other compressed formats. libsndfile reads
 * MP3 too, but only estimates its length, and refuses a file with padding after its tag. */
#include "compressed.h"

#include "ogg_flac.h"

#include <SDL.h>
#include <mpg123.h>
#include <string.h>

static ssize_t read_mp3(void *stream, void *buffer, size_t size)
{
    return (ssize_t)SDL_RWread(stream, buffer, 1, size);
}

static off_t seek_mp3(void *stream, off_t offset, int whence)
{
    return (off_t)SDL_RWseek(stream, offset, whence);
}

/* An ID3 tag, or the sync word of a layer III frame. */
static bool is_mp3(weft_bytes file)
{
    const uint8_t *bytes = (const uint8_t *)file.data;
    return file.size >= 3 &&
           (memcmp(bytes, "ID3", 3) == 0 || (bytes[0] == 0xFF && (bytes[1] & 0xE6) == 0xE2));
}

/* The scan reads every frame's header, and decodes nothing. */
static bool measure_mp3(SDL_RWops *stream, weft_sound_format *format)
{
    mpg123_handle *mp3 = mpg123_init() == MPG123_OK ? mpg123_new(NULL, NULL) : NULL;
    if (!mp3)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    long rate = 0;
    bool ok = mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET, 0) == MPG123_OK &&
              mpg123_replace_reader_handle(mp3, read_mp3, seek_mp3, NULL) == MPG123_OK &&
              mpg123_open_handle(mp3, stream) == MPG123_OK && mpg123_scan(mp3) == MPG123_OK &&
              mpg123_getformat(mp3, &rate, &format->channels, NULL) == MPG123_OK;
    format->rate = (int)rate;
    format->frames = ok ? mpg123_length(mp3) : 0;
    mpg123_delete(mp3);
    return ok || weft_fail_to_decode("it is a damaged MP3 file");
}

static bool is_ogg_or_flac(weft_bytes file)
{
    return file.size >= 4 &&
           (memcmp(file.data, "OggS", 4) == 0 || memcmp(file.data, "fLaC", 4) == 0);
}

bool weft_compressed_is_supported(void)
{
    return true;
}

bool weft_compressed_measure(weft_bytes file, double max_seconds, weft_sound_format *format)
{
    if (!is_mp3(file) && !is_ogg_or_flac(file))
        return weft_fail_to_decode("its format is unknown");
    SDL_RWops *stream = SDL_RWFromConstMem(file.data, (int)file.size);
    if (!stream)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    bool ok = is_mp3(file) ? measure_mp3(stream, format)
                           : weft_ogg_flac_measure(stream, max_seconds, format);
    SDL_RWclose(stream);
    return ok;
}
