/* The reader of Ogg and FLAC headers that exported games use, against the desktop's libsndfile. */
#include "support.h"

#include "engine/audio/ogg_flac.h"

#include <sndfile.h>

static const char *const tones[] = {"tests/engine/audio/tone.ogg", "tests/engine/audio/tone.flac",
                                    "demos/swarm/assets/swarm/theme.ogg"};

enum {
    MUTATIONS = 2000,
    HEADER_SIZE = 96
};

static bool measure(const char *bytes, size_t size, weft_sound_format *format)
{
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    *format = (weft_sound_format){0};
    bool ok = weft_ogg_flac_measure(stream, 60, format);
    SDL_RWclose(stream);
    return ok;
}

TEST(agrees_with_libsndfile)
{
    for (size_t i = 0; i < COUNT_OF(tones); i++) {
        size_t size;
        char *bytes = read_whole_file(source_path(tones[i]), &size);
        SF_INFO info = {0};
        assert_int_equal(sf_close(sf_open(source_path(tones[i]), SFM_READ, &info)), 0);
        weft_sound_format format;
        assert_true(measure(bytes, size, &format));
        assert_int_equal(format.channels, info.channels);
        assert_int_equal(format.rate, info.samplerate);
        assert_int_equal(format.frames, info.frames);
        free(bytes);
    }
}

TEST(refuses_opus_with_the_remedy)
{
    size_t size;
    char *bytes = read_whole_file(source_path("tests/engine/audio/tone.opus"), &size);
    weft_sound_format format;
    assert_fails(measure(bytes, size, &format), WEFT_ERROR_UNSUPPORTED, "Vorbis");
    free(bytes);
}

TEST(a_damaged_file_is_measured_or_refused_with_one_message)
{
    uint32_t seed = 1;
    for (size_t i = 0; i < MUTATIONS; i++) {
        size_t size;
        char *bytes = read_whole_file(source_path(tones[i % 2]), &size);
        size_t kept = i % 3 ? size : 1 + random_below(&seed, (uint32_t)size);
        bytes[random_below(&seed, i % 5 ? HEADER_SIZE : (uint32_t)size)] =
            (char)random_below(&seed, 256);
        weft_sound_format format;
        bool ok = measure(bytes, kept, &format);
        assert_int_equal(forgive_failures(), !ok);
        assert_true(format.channels >= 0 && format.rate >= 0 && format.frames >= 0);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(agrees_with_libsndfile),
        PLAIN_TEST(refuses_opus_with_the_remedy),
        PLAIN_TEST(a_damaged_file_is_measured_or_refused_with_one_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
