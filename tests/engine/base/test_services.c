/* Sound, saves and preloading in an engine that has no scene. */
#include "engine/base/services.h"

#include "engine/platform/core.h"
#include "support.h"

static weft_engine open_headless(void)
{
    return weft_engine_create(&(weft_engine_desc){.width = 8, .height = 8, .headless = true});
}

static weft_voice play_for(weft_engine owner, float seconds)
{
    static const float samples[8000];
    weft_sound_desc desc = {
        .sample_rate = 8000, .samples = samples, .sample_count = (size_t)(seconds * 8000)};
    return weft_sound_play(weft_sound_create(owner, &desc), 1, 0);
}

static void preload_two_files(weft_engine owner)
{
    const char *paths[] = {write_scratch("a.txt", "a", 1), write_scratch("b.txt", "b", 1)};
    assert_true(weft_assets_preload(owner, paths, 2));
}

TEST(saves_sound_and_preloading_create_no_renderer)
{
    weft_engine bare = open_headless();
    weft_save save =
        weft_save_open(bare, &(weft_save_desc){.game = "bare", .folder = scratch_path("")});
    assert_true(weft_save_set_number(save, "best", 3) && weft_save_write(save));
    assert_true(weft_voice_is_active(play_for(bare, 1)));
    preload_two_files(bare);
    assert_true(weft_engine_poll(bare));

    const weft_engine_slot *slot = weft_id_slot(bare.id);
    assert_null(slot->renderer);
    assert_null(slot->scene);
    assert_true(weft_scene_root(bare).id && slot->renderer && slot->scene);
    weft_engine_destroy(bare);
}

TEST(a_headless_poll_advances_a_sixtieth_of_a_second_and_one_file)
{
    weft_engine bare = open_headless();
    weft_voice voice = play_for(bare, 30.5f / 60);
    preload_two_files(bare);
    for (int poll = 0; poll <= 30; poll++) {
        assert_true(weft_voice_is_active(voice));
        assert_near(weft_assets_progress(bare), fminf((float)poll / 2, 1));
        weft_engine_poll(bare);
    }
    assert_false(weft_voice_is_active(voice));
    assert_int_equal(weft_assets_failure_count(bare), 0);
    weft_engine_destroy(bare);
}

static void *no_gl_function(const char *name)
{
    fail_msg("%s was loaded, though nothing draws", name);
    return NULL;
}

/* An engine in the caller's GL context runs by the clock, and needs no display. */
TEST(other_engines_poll_by_the_clock_and_limit_a_stall)
{
    weft_engine bare = weft_engine_create(&(weft_engine_desc){.gl_loader = no_gl_function});
    weft_voice brief = play_for(bare, 0.2f), longer = play_for(bare, 0.3f);
    weft_engine_poll(bare);
    assert_true(weft_voice_is_active(brief));
    weft_core_of(bare)->last_poll -= 10;
    weft_engine_poll(bare);
    assert_true(!weft_voice_is_active(brief) && weft_voice_is_active(longer));
    weft_sleep(0.06);
    weft_engine_poll(bare);
    assert_false(weft_voice_is_active(longer));
    weft_engine_destroy(bare);
}

TEST(with_a_scene_only_the_director_updates_services)
{
    weft_engine directed = open_headless();
    weft_scene_root(directed);
    weft_voice voice = play_for(directed, 0.01f);
    preload_two_files(directed);
    weft_engine_poll(directed);
    assert_true(weft_voice_is_active(voice) && weft_assets_progress(directed) == 0);
    assert_true(weft_director_frame(directed));
    assert_true(!weft_voice_is_active(voice) && weft_assets_progress(directed) == 0.5f);
    weft_engine_destroy(directed);
}

int main(void)
{
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(saves_sound_and_preloading_create_no_renderer),
        PLAIN_TEST(a_headless_poll_advances_a_sixtieth_of_a_second_and_one_file),
        PLAIN_TEST(other_engines_poll_by_the_clock_and_limit_a_stall),
        PLAIN_TEST(with_a_scene_only_the_director_updates_services),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
