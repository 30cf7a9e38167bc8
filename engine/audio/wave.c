/* Writes WAV files that hold nothing but samples, and reads any WAV file through SDL. */
#include "wave.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

enum {
    HEADER_SIZE = 44,
    SAMPLE_SIZE = 2,
    INTEGER_PCM = 1,
    FLOAT_PCM = 3
};

static char *put(char *out, uint32_t value, int size)
{
    for (int i = 0; i < size; i++)
        *out++ = (char)(value >> 8 * i & 0xFF);
    return out;
}

static char *put_tag(char *out, const char *tag)
{
    while (*tag)
        *out++ = *tag++;
    return out;
}

/* Allocates the file and writes its header. Returns where its `size` bytes of samples go, or NULL
 * after reporting an error. */
static char *start_file(const SDL_AudioSpec *spec, uint32_t size, weft_bytes *file)
{
    char *out = weft_allocate((size_t)HEADER_SIZE + size + 1, 1);
    if (!out)
        return NULL;
    *file = (weft_bytes){out, (size_t)HEADER_SIZE + size};
    uint32_t bits = SDL_AUDIO_BITSIZE(spec->format), frame_size = bits / 8 * spec->channels;
    out = put(put_tag(out, "RIFF"), HEADER_SIZE - 8 + size, 4);
    out = put(put_tag(out, "WAVEfmt "), 16, 4);
    out = put(out, SDL_AUDIO_ISFLOAT(spec->format) ? FLOAT_PCM : INTEGER_PCM, 2);
    out = put(out, spec->channels, 2);
    out = put(put(out, (uint32_t)spec->freq, 4), (uint32_t)spec->freq * frame_size, 4);
    out = put(put(out, frame_size, 2), bits, 2);
    return put(put_tag(out, "data"), size, 4);
}

bool weft_wave_encode(const float *samples, size_t count, int rate, weft_bytes *file)
{
    if (count > (WEFT_MAX_FILE_SIZE - HEADER_SIZE) / SAMPLE_SIZE)
        return weft_fail(WEFT_ERROR_LIMIT, "%zu samples are past the limit of %d MiB a sound",
                         count, WEFT_MAX_FILE_SIZE >> 20);
    SDL_AudioSpec spec = {.freq = rate, .format = AUDIO_S16LSB, .channels = 1};
    char *out = weft_check_finite(samples, count, "a sample")
                    ? start_file(&spec, (uint32_t)count * SAMPLE_SIZE, file)
                    : NULL;
    if (!out)
        return false;
    for (size_t i = 0; i < count; i++)
        out = put(out, (uint32_t)lroundf(fmaxf(fminf(samples[i], 1), -1) * INT16_MAX), SAMPLE_SIZE);
    return true;
}

bool weft_is_wave(weft_bytes file)
{
    return file.size >= 12 && memcmp(file.data, "RIFF", 4) == 0 &&
           memcmp(file.data + 8, "WAVE", 4) == 0;
}

bool weft_wave_read(weft_bytes file, weft_sound_format *format, weft_bytes *plain)
{
    SDL_AudioSpec spec;
    Uint8 *samples;
    Uint32 size;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(file.data, (int)file.size), 1, &spec, &samples, &size))
        return weft_fail_to_decode(SDL_GetError());
    uint32_t frame_size = SDL_AUDIO_BITSIZE(spec.format) / 8u * spec.channels;
    *format = (weft_sound_format){spec.channels, spec.freq, size / frame_size};
    char *out = plain ? start_file(&spec, size, plain) : NULL;
    if (out && size)
        memcpy(out, samples, size);
    SDL_FreeWAV(samples);
    return out || !plain;
}
