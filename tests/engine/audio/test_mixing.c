/* Checks the mixed output, which SDL's disk driver writes to a file. */
#include <weft/sound.h>

#include "support.h"
#include "tones.h"

#include <sys/stat.h>
#include <time.h>

enum {
    FRAME_SIZE = 4,
    LEVEL = 8192, /* of the steady sound */
    SLACK = 70    /* a volume has 128 steps */
};

static char output[1024];

static weft_sound steady(size_t count, bool music)
{
    static float samples[4096];
    for (size_t i = 0; i < count; i++)
        samples[i] = LEVEL / 32767.0f;
    return weft_sound_create(
        engine, &(weft_sound_desc){.samples = samples, .sample_count = count, .music = music});
}

static size_t frames_written(void)
{
    struct stat status;
    return stat(output, &status) == 0 ? (size_t)status.st_size / FRAME_SIZE : 0;
}

/* Waits for more output than any buffer holds, and returns all that was played. The caller frees
 * it. */
static int16_t *wait_for_output(size_t more, size_t *count)
{
    size_t wanted = frames_written() + 4096 + more;
    for (int i = 0; i < 30000 && frames_written() < wanted; i++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    char *bytes = read_whole_file(output, count);
    *count /= FRAME_SIZE;
    assert_true(*count >= wanted);
    return (int16_t *)(void *)bytes;
}

static bool outputs_levels(float left, float right)
{
    size_t count;
    int16_t *frames = wait_for_output(0, &count);
    float heard[2] = {frames[2 * count - 2], frames[2 * count - 1]};
    free(frames);
    bool same = fabsf(heard[0] - left * LEVEL) < SLACK && fabsf(heard[1] - right * LEVEL) < SLACK;
    if (!same)
        print_error("heard %g and %g\n", (double)heard[0] / LEVEL, (double)heard[1] / LEVEL);
    return same;
}

static size_t sounding_frames(size_t longest)
{
    size_t count, sounding = 0;
    int16_t *frames = wait_for_output(longest, &count);
    for (size_t i = 0; i < count; i++)
        sounding += frames[2 * i] != 0;
    free(frames);
    return sounding;
}

TEST(a_sound_plays_once_in_full)
{
    assert_true(weft_audio_has_device(engine));
    weft_sound_play(steady(1000, false), 1, 0);
    weft_director_update(engine, 1); /* the game's clock runs ahead, and must not cut it short */
    assert_int_equal(sounding_frames(1000), 1000);
    weft_sound_play(steady(3000, true), 1, 0);
    assert_int_equal(sounding_frames(3000), 4000);
}

TEST(voices_add_up_with_their_volume_and_pan)
{
    weft_sound sound = steady(100, false);
    weft_voice left = weft_sound_loop(sound, 0.5f, -1);
    assert_true(outputs_levels(0.5f, 0));
    weft_voice right = weft_sound_loop(sound, 7, 0.75f);
    assert_true(outputs_levels(0.75f, 1));
    weft_voice_set_pan(left, 0);
    weft_voice_set_paused(right, true);
    assert_true(outputs_levels(0.5f, 0.5f));
    weft_voice_set_paused(right, false);
    weft_voice_stop(left, 0);
    assert_true(outputs_levels(0.25f, 1));
    weft_sound_destroy(sound);
    assert_true(outputs_levels(0, 0));
}

TEST(a_voice_inherits_nothing_from_the_one_that_it_replaces)
{
    weft_sound_desc desc = {.samples = (float[]){0.25f, 0.25f}, .sample_count = 2, .max_voices = 1};
    weft_sound sound = weft_sound_create(engine, &desc), theme = steady(4096, true);
    weft_voice_set_paused(weft_sound_play(sound, 0.1f, 1), true);
    weft_voice_set_paused(weft_sound_loop(theme, 0.1f, 0), true);
    weft_sound_loop(sound, 1, -0.5f);
    weft_sound_loop(theme, 1, 0);
    assert_true(outputs_levels(2, 1.5f));
}

TEST(a_pitch_changes_how_long_an_effect_takes)
{
    weft_voice voice = weft_sound_play(steady(4000, false), 1, 0);
    assert_true(weft_voice_set_pitch(voice, 0.0625f));
    /* The device may have begun before the pitch was set. */
    assert_in_range(sounding_frames(64000), 16000, 64000);
    assert_true(weft_director_update(engine, 1) && weft_voice_is_active(voice));
    assert_true(weft_director_update(engine, 0.5f) && !weft_voice_is_active(voice));
}

TEST(both_pieces_of_music_sound_during_a_cross_fade)
{
    weft_voice old = weft_sound_loop(steady(4096, true), 1, 0);
    weft_sound_cross_fade(steady(4000, true), 0.5f, 2);
    weft_director_update(engine, 1);
    assert_true(outputs_levels(0.75f, 0.75f));
    weft_director_update(engine, 1.1f);
    assert_true(outputs_levels(0.5f, 0.5f));
    assert_false(weft_voice_is_active(old));
}

TEST(fades_follow_the_director_and_buses_multiply)
{
    weft_voice theme = weft_sound_loop(steady(4096, true), 0, 0);
    weft_voice_fade_to(theme, 1, 2);
    weft_director_update(engine, 0.25f);
    weft_director_update(engine, 0.25f);
    assert_true(outputs_levels(0.25f, 0.25f));
    weft_director_update(engine, 9);
    weft_sound_loop(steady(100, false), 1, 1);
    weft_audio_set_volume(engine, WEFT_BUS_ALL, 0.5f);
    weft_audio_set_volume(engine, WEFT_BUS_MUSIC, 0.5f);
    assert_true(outputs_levels(0.25f, 0.75f));
    weft_audio_set_volume(engine, WEFT_BUS_EFFECTS, 0);
    weft_voice_stop(theme, 1);
    weft_director_update(engine, 0.5f);
    assert_true(outputs_levels(0.125f, 0.125f));
    weft_director_update(engine, 0.5f);
    assert_true(outputs_levels(0, 0));
}

TEST(a_compressed_file_plays_as_an_effect_and_as_music)
{
    size_t played = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(tones); i++) {
        weft_sound sound = weft_sound_create(
            engine, &(weft_sound_desc){source_path(tones[i / 2]), .music = i % 2});
        assert_true(weft_sound_seconds(sound) == 0.1f);
        weft_sound_play(sound, 1, 0);
        size_t frames = sounding_frames(4410) - played;
        assert_in_range(frames, 4200, 4410);
        played += frames;
    }
    mount_text("notes.ogg", "these are not the notes of a tune");
    assert_fails(weft_sound_create(engine, &(weft_sound_desc){.path = "notes.ogg"}).id,
                 WEFT_ERROR_FORMAT, "notes.ogg: cannot decode");
}

/* As a sampler saves it: a chunk of odd size, 1000 mono frames of 24 bits at a quarter of full
 * scale, and an endless loop over frames 100 to 199. */
static void mount_sampler_wave(const char *path)
{
    static const char head[] = "RIFF\x2C\x0C\0\0WAVEnote\3\0\0\0odd\0"
                               "fmt \x10\0\0\0\1\0\1\0\x44\xAC\0\0\xCC\x04\2\0\3\0\x18\0"
                               "data\xB8\x0B\0\0";
    static const unsigned char loop[68] = {'s', 'm',      'p',        'l',
                                           60,  [36] = 1, [52] = 100, [56] = 199};
    char file[sizeof head - 1 + 3000 + sizeof loop] = {0}, *samples = file + sizeof head - 1;
    memcpy(file, head, sizeof head - 1);
    for (int i = 0; i < 1000; i++)
        samples[3 * i + 2] = LEVEL >> 8;
    memcpy(samples + 3000, loop, sizeof loop);
    weft_engine_mount(engine, path, file, sizeof file);
}

TEST(a_wave_with_loop_points_and_odd_chunks_plays_once)
{
    mount_sampler_wave("sampler.wav");
    for (size_t music = 0; music < 2; music++) {
        weft_sound sound =
            weft_sound_create(engine, &(weft_sound_desc){"sampler.wav", .music = music});
        weft_sound_play(sound, 1, 0);
        assert_int_equal(sounding_frames(1000), 1000 * (music + 1));
    }
    weft_sound_loop(weft_sound_create(engine, &(weft_sound_desc){"sampler.wav", .music = true}), 1,
                    0);
    assert_true(outputs_levels(1, 1));
}

TEST(a_voice_can_be_stopped_after_the_games_time_has_ended_it)
{
    static float minute[60 * 4000];
    for (size_t i = 0; i < COUNT_OF(minute); i++)
        minute[i] = 0.25f;
    for (int music = 0; music < 2; music++) {
        weft_sound_desc desc = {.music = music, .sample_rate = 4000, minute, COUNT_OF(minute)};
        weft_sound sound = weft_sound_create(engine, &desc);
        size_t played = sounding_frames(0) + 1000;
        weft_voice voice = weft_sound_play(sound, 1, 0);
        weft_director_update(engine, 61);
        assert_true(!weft_voice_is_active(voice) && sounding_frames(0) > played);
        assert_false(weft_voice_stop(voice, 0));
        assert_true(outputs_levels(0, 0));
    }
    weft_voice replaced = weft_sound_loop(steady(4096, true), 1, 0);
    weft_sound_loop(steady(4096, true), 1, 0);
    weft_voice_stop(replaced, 0);
    assert_true(outputs_levels(1, 1));
}

TEST(a_second_engine_is_silent_and_leaves_the_first_playing)
{
    weft_sound_loop(steady(100, false), 1, 0);
    weft_engine other = weft_engine_create(&(weft_engine_desc){.headless = true});
    assert_true(weft_audio_set_volume(other, WEFT_BUS_ALL, 0) && !weft_audio_has_device(other));
    weft_engine_destroy(other);
    assert_non_null(strstr(warnings(), "holds the audio device"));
    assert_true(outputs_levels(1, 1));
}

TEST(a_device_that_will_not_open_gives_one_warning_and_silence)
{
    setenv("SDL_DISKAUDIOFILE", scratch_path("no/such/folder"), 1);
    assert_true(weft_voice_is_active(weft_sound_play(steady(100, false), 1, 0)));
    assert_false(weft_audio_has_device(engine));
    assert_non_null(strstr(warnings(), "no audio device"));
    assert_string_equal(strchr(warnings(), '\n'), "\n");
    setenv("SDL_DISKAUDIOFILE", output, 1);
}

int main(void)
{
    (void)snprintf(output, sizeof output, "%s", scratch_path("played.raw"));
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", output, 1);
    setenv("SDL_DISKAUDIODELAY", "2", 1);
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_sound_plays_once_in_full),
        ENGINE_TEST(voices_add_up_with_their_volume_and_pan),
        ENGINE_TEST(a_voice_inherits_nothing_from_the_one_that_it_replaces),
        ENGINE_TEST(a_pitch_changes_how_long_an_effect_takes),
        ENGINE_TEST(both_pieces_of_music_sound_during_a_cross_fade),
        ENGINE_TEST(fades_follow_the_director_and_buses_multiply),
        ENGINE_TEST(a_compressed_file_plays_as_an_effect_and_as_music),
        ENGINE_TEST(a_wave_with_loop_points_and_odd_chunks_plays_once),
        ENGINE_TEST(a_voice_can_be_stopped_after_the_games_time_has_ended_it),
        ENGINE_TEST(a_second_engine_is_silent_and_leaves_the_first_playing),
        ENGINE_TEST(a_device_that_will_not_open_gives_one_warning_and_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
