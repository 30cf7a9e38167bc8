/* Sounds and voices in a silent engine, where they must behave as they do with a device. */
#include <weft/sound.h>

#include "support.h"
#include "tones.h"

/* Four stereo frames of 8 bits, at 8 kHz. */
static const char wave[] =
    "RIFF\x2C\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x08\0"
    "data\x08\0\0\0abcdefgh";

static weft_sound one_second(weft_sound_desc desc)
{
    static const float samples[8000];
    desc.samples = samples;
    desc.sample_count = COUNT_OF(samples);
    desc.sample_rate = COUNT_OF(samples);
    return weft_sound_create(engine, &desc);
}

static weft_sound load(const char *path)
{
    return weft_sound_create(engine, &(weft_sound_desc){.path = path});
}

TEST(a_headless_engine_is_silent_but_keeps_time)
{
    weft_sound sound = one_second((weft_sound_desc){0});
    assert_false(weft_audio_has_device(engine));
    weft_voice once = weft_sound_play(sound, 1, 0), held = weft_sound_play(sound, 1, 0);
    weft_voice looping = weft_sound_loop(sound, 1, 0);
    weft_voice_set_paused(held, true);
    weft_director_update(engine, 0.99f);
    assert_true(weft_voice_is_active(once));
    weft_director_update(engine, 0.02f);
    assert_false(weft_voice_is_active(once) || weft_voice_stop(once, 0));
    assert_true(weft_voice_is_active(held) && weft_voice_stop(looping, 2));
    weft_director_update(engine, 1.9f);
    assert_true(weft_voice_is_active(looping) && weft_voice_stop(held, 5));
    weft_director_update(engine, 0.2f);
    assert_false(weft_voice_is_active(looping) || weft_voice_is_active(held));
    assert_false(weft_voice_is_active((weft_voice){0}));
    assert_string_equal(warnings(), "");
}

TEST(a_voice_reports_its_pan_and_pause_until_it_ends)
{
    weft_voice voice = weft_sound_play(one_second((weft_sound_desc){0}), 1, -0.5f);
    assert_true(weft_voice_pan(voice) == -0.5f && !weft_voice_paused(voice));
    assert_true(weft_voice_set_pan(voice, 3) && weft_voice_set_paused(voice, true));
    assert_true(weft_voice_pan(voice) == 1 && weft_voice_paused(voice));
    weft_voice_stop(voice, 0);
    assert_true(weft_voice_pan(voice) == 0 && !weft_voice_paused(voice));
}

TEST(each_bus_keeps_its_own_clamped_volume)
{
    assert_true(weft_audio_set_volume(engine, WEFT_BUS_MUSIC, 0.25f));
    assert_true(weft_audio_set_volume(engine, WEFT_BUS_EFFECTS, -3));
    assert_true(weft_audio_volume(engine, WEFT_BUS_MUSIC) == 0.25f);
    assert_true(weft_audio_volume(engine, WEFT_BUS_EFFECTS) == 0);
    assert_true(weft_audio_volume(engine, WEFT_BUS_ALL) == 1);
}

TEST(a_file_loads_once_from_the_mounts)
{
    weft_engine_mount(engine, "sounds/tick.WAV", wave, sizeof wave - 1);
    weft_sound sound = load("sounds/tick.WAV");
    assert_float_equal(weft_sound_seconds(sound), 4 / 8000.0f, 1e-8f);
    assert_true(load(".\\sounds\\tick.WAV").id == sound.id);
    weft_voice voice = weft_sound_loop(sound, 1, 0);
    assert_true(weft_sound_destroy(sound));
    assert_false(weft_voice_is_active(voice));
    assert_fails(weft_sound_play(sound, 1, 0).id, WEFT_ERROR_HANDLE, "sound");
    assert_true(load("sounds/tick.WAV").id != sound.id);
}

TEST(a_compressed_sound_lasts_as_long_as_it_would_play)
{
    if (!HAS_AUDIO)
        skip();
    for (size_t i = 0; i < 2 * COUNT_OF(tones); i++) {
        weft_sound sound = weft_sound_create(
            engine, &(weft_sound_desc){source_path(tones[i / 2]), .music = i % 2});
        assert_true(weft_sound_seconds(sound) == 0.1f);
        weft_voice voice = weft_sound_play(sound, 1, 0);
        weft_director_update(engine, 0.099f);
        assert_true(weft_voice_is_active(voice));
        weft_director_update(engine, 0.002f);
        assert_false(weft_voice_is_active(voice));
    }
}

/* Mounts tone.flac with another count of frames in its header. */
static void mount_flac(const char *path, uint32_t frames)
{
    size_t size;
    char *file = read_whole_file(source_path("tests/engine/audio/tone.flac"), &size);
    for (int i = 0; i < 4; i++)
        file[25 - i] = (char)(frames >> 8 * i & 0xFF);
    weft_engine_mount(engine, path, file, size);
    free(file);
}

TEST(a_file_that_does_not_state_its_length_is_measured)
{
    if (!HAS_AUDIO)
        skip();
    mount_flac("piped.flac", 0);
#ifdef _WIN32 /* which is built as an export is */
    assert_fails(load("piped.flac").id, WEFT_ERROR_FORMAT, "does not state its length");
#else
    assert_true(weft_sound_seconds(load("piped.flac")) == 0.1f);
#endif

    /* A padded tag replaces the first MP3 frame, which gives the length. Five frames remain. */
    size_t size;
    char *file = read_whole_file(source_path("tests/engine/audio/tone.mp3"), &size);
    const char tag[417] = "ID3\3\0\0\0\0\0\x20";
    memcpy(file, tag, sizeof tag);
    weft_engine_mount(engine, "bare.mp3", file, size);
    free(file);
    assert_float_equal(weft_sound_seconds(load("bare.mp3")), 5 * 1152 / 44100.0, 1e-7f);
}

TEST(a_sound_past_a_limit_is_refused)
{
    if (!HAS_AUDIO)
        skip();
    mount_flac("full.flac", 25 * 60 * 44100);
    mount_flac("long.flac", 25 * 60 * 44100 + 1);
    mount_flac("endless.flac", 600 * 60 * 44100 + 1);
    assert_true(load("full.flac").id);
    assert_fails(load("long.flac").id, WEFT_ERROR_LIMIT, "25 minutes");
    assert_true(weft_sound_create(engine, &(weft_sound_desc){"long.flac", .music = true}).id);
    assert_fails(weft_sound_create(engine, &(weft_sound_desc){"endless.flac", .music = true}).id,
                 WEFT_ERROR_LIMIT, "music 600");

    char file[sizeof wave + 1];
    memcpy(file, wave, sizeof wave);
    file[25] = 0;
    weft_engine_mount(engine, "slow.wav", file, sizeof wave - 1);
    assert_fails(load("slow.wav").id, WEFT_ERROR_LIMIT, "but is 64");
    file[22] = file[32] = file[40] = 9;
    file[4] += 2;
    file[sizeof wave] = 0;
    weft_engine_mount(engine, "wide.wav", file, sizeof file);
    assert_fails(load("wide.wav").id, WEFT_ERROR_LIMIT, "9 channels");
}

TEST(the_oldest_voice_is_stolen_unless_it_loops)
{
    weft_sound few = one_second((weft_sound_desc){.max_voices = 2});
    weft_sound many = one_second((weft_sound_desc){.max_voices = 99});
    weft_voice hum = weft_sound_loop(few, 1, 0), first = weft_sound_play(few, 1, 0);
    weft_voice second = weft_sound_play(few, 1, 0);
    assert_true(weft_voice_is_active(hum) && !weft_voice_is_active(first));
    for (int i = 0; i < 30; i++)
        weft_sound_loop(many, 1, 0);
    assert_true(weft_voice_is_active(second));
    assert_true(weft_sound_loop(many, 1, 0).id && !weft_voice_is_active(second));
    assert_false(weft_sound_play(many, 1, 0).id);

    weft_voice theme = weft_sound_loop(one_second((weft_sound_desc){.music = true}), 1, 0);
    assert_true(weft_voice_is_active(theme));
    weft_sound_play(one_second((weft_sound_desc){.music = true}), 1, 0);
    assert_true(!weft_voice_is_active(theme) && weft_voice_is_active(hum));
}

TEST(bad_sounds_are_refused_in_silence_too)
{
    assert_fails(load("nothing.ogg").id, WEFT_ERROR_NOT_FOUND, "nothing.ogg: no such file");
    weft_engine_mount(engine, "cut.wav", wave, 30);
    assert_fails(load("cut.wav").id, WEFT_ERROR_FORMAT, "cut.wav: cannot decode");
    const char *const damaged[] = {"not a tune", "OggS, but no more", "fLaC, but no more", "ID3"};
    for (size_t i = 0; HAS_AUDIO && i < COUNT_OF(damaged); i++) {
        mount_text(damaged[i], damaged[i]);
        assert_fails(load(damaged[i]).id, WEFT_ERROR_FORMAT, "cannot decode");
    }
    mount_text("empty.wav", "");
    assert_fails(load("empty.wav").id, WEFT_ERROR_FORMAT, "empty");
    assert_fails(weft_sound_create(engine, NULL).id, WEFT_ERROR_ARGUMENT, "path or samples");
    weft_sound_desc desc = {.samples = (float[]){0, NAN}, .sample_count = 2};
    assert_fails(weft_sound_create(engine, &desc).id, WEFT_ERROR_ARGUMENT, "finite");
    desc.sample_count = SIZE_MAX;
    assert_fails(weft_sound_create(engine, &desc).id, WEFT_ERROR_LIMIT, "256 MiB");
    assert_fails(weft_sound_play(one_second((weft_sound_desc){0}), NAN, 0).id, WEFT_ERROR_ARGUMENT,
                 "volume");
    assert_fails(weft_audio_set_volume(engine, 7, 1), WEFT_ERROR_ARGUMENT, "WEFT_BUS_");
}

TEST(running_out_of_memory_leaks_no_sound)
{
    weft_engine_mount(engine, "tick.wav", wave, sizeof wave - 1);
    weft_audio_volume(engine, WEFT_BUS_ALL);
    size_t failures = 0;
    for (weft_sound sound = {0}; !sound.id; failures++) {
        heap.calls_until_failure = failures + 1;
        sound = load("tick.wav");
        heap.calls_until_failure = 0;
        assert_int_equal(forgive_failures(), !sound.id);
    }
    assert_true(failures > 3);
}

int main(void)
{
    unsetenv("SDL_AUDIODRIVER");
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_headless_engine_is_silent_but_keeps_time),
        ENGINE_TEST(a_voice_reports_its_pan_and_pause_until_it_ends),
        ENGINE_TEST(each_bus_keeps_its_own_clamped_volume),
        ENGINE_TEST(a_file_loads_once_from_the_mounts),
        ENGINE_TEST(a_compressed_sound_lasts_as_long_as_it_would_play),
        ENGINE_TEST(a_file_that_does_not_state_its_length_is_measured),
        ENGINE_TEST(a_sound_past_a_limit_is_refused),
        ENGINE_TEST(the_oldest_voice_is_stolen_unless_it_loops),
        ENGINE_TEST(bad_sounds_are_refused_in_silence_too),
        ENGINE_TEST(running_out_of_memory_leaks_no_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
