/* Encodes samples as a WAV file, and measures the length of a WAV file. */
#include "wave.h"

#include "engine/base/failure.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

enum {
    HEADER_SIZE = 44,
    SAMPLE_SIZE = 2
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

bool weft_wave_encode(const float *samples, size_t count, int rate, weft_bytes *file)
{
    if (count > (WEFT_MAX_FILE_SIZE - HEADER_SIZE) / SAMPLE_SIZE)
        return weft_fail(WEFT_ERROR_LIMIT, "%zu samples are past the limit of %d MiB a sound",
                         count, WEFT_MAX_FILE_SIZE >> 20);
    uint32_t size = (uint32_t)count * SAMPLE_SIZE;
    char *out = weft_check_finite(samples, count, "a sample")
                    ? weft_allocate(HEADER_SIZE + size + 1, 1)
                    : NULL;
    if (!out)
        return false;
    *file = (weft_bytes){out, HEADER_SIZE + size};
    out = put(put_tag(out, "RIFF"), HEADER_SIZE - 8 + size, 4);
    out = put(put_tag(out, "WAVEfmt "), 16, 4);
    out = put(put(out, 1, 2), 1, 2); /* PCM, mono */
    out = put(put(out, (uint32_t)rate, 4), (uint32_t)rate * SAMPLE_SIZE, 4);
    out = put(put(out, SAMPLE_SIZE, 2), 8 * SAMPLE_SIZE, 2);
    out = put(put_tag(out, "data"), size, 4);
    for (size_t i = 0; i < count; i++)
        out = put(out, (uint32_t)lroundf(fmaxf(fminf(samples[i], 1), -1) * INT16_MAX), SAMPLE_SIZE);
    return true;
}

bool weft_is_wave(weft_bytes file)
{
    return file.size >= 12 && memcmp(file.data, "RIFF", 4) == 0 &&
           memcmp(file.data + 8, "WAVE", 4) == 0;
}

bool weft_wave_measure(weft_bytes file, double *seconds)
{
    SDL_AudioSpec spec;
    Uint8 *samples;
    Uint32 size;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(file.data, (int)file.size), 1, &spec, &samples, &size))
        return weft_fail(WEFT_ERROR_FORMAT, "cannot decode the sound (%s); export it again",
                         SDL_GetError());
    SDL_FreeWAV(samples);
    *seconds = 8.0 * size / SDL_AUDIO_BITSIZE(spec.format) / spec.channels / spec.freq;
    return size || weft_fail(WEFT_ERROR_FORMAT, "the sound holds no samples; export it again");
}
