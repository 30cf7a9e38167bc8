/* Measures Ogg Vorbis and FLAC files by what their headers state (RFC 3533 and RFC 9639). */
#include "ogg_flac.h"

#include <string.h>

enum {
    FLAC_FORMAT_OFFSET = 18,  /* within the first block, which describes the stream */
    OGG_GRANULE_OFFSET = 6,   /* within a page */
    OGG_SEGMENTS_OFFSET = 26, /* likewise */
    VORBIS_VERSION_SIZE = 4
};

static bool reads(SDL_RWops *stream, Sint64 offset, const char *signature)
{
    char found[8];
    return SDL_RWseek(stream, offset, RW_SEEK_SET) == offset &&
           SDL_RWread(stream, found, strlen(signature), 1) == 1 &&
           memcmp(found, signature, strlen(signature)) == 0;
}

/* 20 bits hold the rate, 3 the channels less one, 5 the sample size and 36 the length. */
static bool measure_flac(SDL_RWops *stream, weft_sound_format *format)
{
    SDL_RWseek(stream, FLAC_FORMAT_OFFSET, RW_SEEK_SET);
    uint64_t bits = SDL_ReadBE64(stream);
    *format = (weft_sound_format){(int)(bits >> 41 & 7) + 1, (int)(bits >> 44),
                                  (int64_t)(bits & ((UINT64_C(1) << 36) - 1))};
    return format->frames || weft_fail_to_decode("this FLAC file does not state its length");
}

/* Finds where the contents of the page at `*page` begin, and moves `*page` to the next one. Fails
 * if no whole page is there. */
static bool pass_page(SDL_RWops *stream, Sint64 *page, Sint64 *contents)
{
    if (!reads(stream, *page, "OggS"))
        return false;
    SDL_RWseek(stream, *page + OGG_SEGMENTS_OFFSET, RW_SEEK_SET);
    int segments = SDL_ReadU8(stream);
    *page = *contents = *page + OGG_SEGMENTS_OFFSET + 1 + segments;
    while (segments-- > 0)
        *page += SDL_ReadU8(stream);
    return *page <= SDL_RWsize(stream);
}

/* A page's granule position is the number of frames up to its end, or -1 if none ends in it. */
static bool measure_vorbis(SDL_RWops *stream, weft_sound_format *format)
{
    Sint64 next = 0, contents;
    if (!pass_page(stream, &next, &contents))
        return weft_fail_to_decode("it is a damaged Ogg file");
    if (!reads(stream, contents, "\1vorbis"))
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "an exported game plays Ogg files only if they hold Vorbis; convert it");
    SDL_RWseek(stream, VORBIS_VERSION_SIZE, RW_SEEK_CUR);
    *format = (weft_sound_format){.channels = SDL_ReadU8(stream)};
    format->rate = (int)(SDL_ReadLE32(stream) & INT32_MAX);
    for (Sint64 page = next; pass_page(stream, &next, &contents); page = next) {
        SDL_RWseek(stream, page + OGG_GRANULE_OFFSET, RW_SEEK_SET);
        uint64_t granule = SDL_ReadLE64(stream);
        if (granule <= INT64_MAX)
            format->frames = (int64_t)granule;
    }
    return true;
}

bool weft_ogg_flac_measure(SDL_RWops *stream, double max_seconds, weft_sound_format *format)
{
    (void)max_seconds;
    return reads(stream, 0, "fLaC") ? measure_flac(stream, format) : measure_vorbis(stream, format);
}
