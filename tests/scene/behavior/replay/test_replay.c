/* Recording and replay. */

#include "gestures.h"

#include <locale.h>

static uint64_t digest; /* a hash of everything that a game could observe */

static void hash_text(const char *text)
{
    for (; *text; text++)
        digest = (digest ^ (uint8_t)*text) * 0x100000001B3u;
}

static void hash_numbers(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        digest = (digest ^ bits) * 0x100000001B3u;
    }
}

static void hash_input(weft_node node, float seconds, void *user_data)
{
    (void)user_data;
    weft_vec2 size = weft_engine_size(engine),
              push = weft_input_vector(engine, "a", "stick_right", "w", "touch");
    const float values[] = {seconds,
                            weft_director_random(engine),
                            size.x,
                            size.y,
                            push.x,
                            push.y,
                            weft_input_pressed(engine, "pad_a:2"),
                            weft_input_connected(engine, 1)};
    hash_numbers(values, COUNT_OF(values));
    const weft_input_event *event;
    for (size_t i = 0; (event = weft_input_event_at(engine, i)); i++) {
        const float parts[] = {(float)event->type, (float)event->device, event->value,
                               event->position.x,  event->position.y,    event->wheel.y};
        hash_numbers(parts, COUNT_OF(parts));
        hash_text(event->control);
        hash_text(event->text);
    }
    weft_node_set_position(node, (weft_vec2){(float)(digest % 40), (float)(digest % 37)});
}

static void send_anything(uint32_t *seed)
{
    static const char *const controls[] = {"a", "w", "stick_right", "pad_a", "touch", "mouse_left"};
    static const char *const texts[] = {" ", "\"a\" # b\\", "日本語", "\r\n"};
    weft_input_event event = {.type = random_below(seed, WEFT_INPUT_DISCONNECT + 1)};
    event.control = controls[random_below(seed, COUNT_OF(controls))];
    event.text = texts[random_below(seed, COUNT_OF(texts))];
    event.device = (int)random_below(seed, 3) + (event.type >= WEFT_INPUT_CONNECT);
    event.value = random_between(seed, 0, 1);
    event.position.x = event.wheel.y = random_between(seed, -100, 100);
    event.position.y = random_between(seed, 0, 1e-6f);
    send(event);
}

static void play_at_random(uint32_t seed)
{
    for (int frame = 0; frame < 300; frame++) {
        while (random_below(&seed, 2))
            send_anything(&seed);
        if (!random_below(&seed, 50))
            weft_engine_resize(engine, 50 + (int)random_below(&seed, 20), 64);
        float step = random_below(&seed, 3) ? 1.0f / 60 : random_between(&seed, 0, 0.1f);
        assert_true(weft_director_update(engine, step));
    }
}

static void check_round_trip(uint32_t seed)
{
    weft_director_set_seed(engine, UINT64_MAX - seed);
    assert_true(weft_replay_record(engine, scratch_path("run.txt")));
    digest = 1;
    play_at_random(seed);
    assert_true(weft_replay_stop(engine));
    uint64_t played = digest;
    draw();
    weft_engine_resize(engine, 10, 10);

    assert_true(weft_replay_play(engine, scratch_path("run.txt")));
    assert_int_equal(weft_replay_remaining(engine), 300);
    for (digest = 1; weft_replay_remaining(engine);) {
        press("w"); /* a replay must ignore live input */
        assert_true(weft_director_update(engine, 1));
    }
    assert_int_equal(digest, played);
}

TEST(a_replay_gives_the_game_exactly_what_it_had)
{
    weft_node_set_update(add_rect(root, (weft_rect){0, 0, 8, 8}, RED), hash_input);
    for (uint32_t seed = 1; seed <= 5; seed++)
        check_round_trip(seed);
}

TEST(a_decimal_comma_changes_nothing)
{
    set_german_locale();
    weft_node_set_update(root, hash_input);
    check_round_trip(1);
    (void)setlocale(LC_ALL, "C");
}

TEST(a_recording_is_short_plain_text)
{
    weft_director_set_seed(engine, 7);
    weft_input_bind(engine, "jump", "space pad_a");
    weft_replay_record(engine, scratch_path("bot.txt"));
    for (int frame = 0; frame < 100; frame++) {
        weft_input_set(engine, "jump", (float)(frame >= 30 && frame < 40));
        tick();
    }
    weft_input_set(engine, "stick_up:2", 0.7f);
    click(1.5f, 2);
    assert_true(weft_replay_stop(engine));
    char *text = read_whole_file(scratch_path("bot.txt"), &(size_t){0});
    assert_string_equal(text, "weft-input 1\nseed 7\nsize 64 64\nstep 1/60 30\n"
                              "press space\nstep 1/60 10\nrelease space\nstep 1/60 60\n"
                              "set stick_up:2 0.7\nmove 1.5 2\npress mouse_left\n"
                              "release mouse_left\nstep 1/60\n");
    free(text);
}

TEST(a_file_from_any_editor_plays_and_releases_its_controls_at_its_end)
{
    mount_text("a run.TXT", "\xEF\xBB\xBF# by me\r\nweft-input 1\r\n\r\n\tpress  a # go\r\n"
                            "text \"x\" \r\nconnect 1\rstep 0.5 2");
    assert_true(weft_replay_play(engine, ".\\a run.TXT"));
    tick();
    assert_string_equal(weft_input_event_at(engine, 1)->text, "x");
    tick();
    assert_true(weft_input_held(engine, "a") && weft_input_connected(engine, 0));
    assert_true(weft_director_time(engine) == 1 && !weft_replay_remaining(engine));
    press("b");
    tick();
    assert_true(weft_input_released(engine, "a") && weft_input_pressed(engine, "b"));
    assert_false(weft_input_connected(engine, 0));
}

TEST(a_bad_file_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "bad.txt: this is not a recording"},
        {"{}", "bad.txt:1: this is not a recording"},
        {"weft-input 1\npres a", "bad.txt:2: no line of a recording starts with \"pres\" (did"},
        {"weft-input 1\npress", "ends where a control should be"},
        {"weft-input 1\npress a b", "expected the end of the line, not \"b\""},
        {"weft-input 1\nset a 2", "from 0 to 1"},
        {"weft-input 1\nmove 1,5 2", "such as 12.5, not \"1,5\""},
        {"weft-input 1\nmove nan 2", "not \"nan\""},
        {"weft-input 1\nconnect 11", "from 1 to 10"},
        {"weft-input 1\ntext \"", "in double quotes"},
        {"weft-input 1\nstep 1/0", "not \"1/0\""},
        {"weft-input 1\nstep -1", "not \"-1\""},
        {"weft-input 1\nstep 1 0", "a count of updates"},
        {"weft-input 1\nseed -1", "a whole number"},
        {"weft-input 1\nstep 1\nseed 1", "bad.txt:3: the seed goes before"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mount_text("bad.txt", cases[i][0]);
        assert_fails(weft_replay_play(engine, "bad.txt"), WEFT_ERROR_FORMAT, cases[i][1]);
    }
    mount_text("bad.txt", "weft-input 2");
    assert_fails(weft_replay_play(engine, "bad.txt"), WEFT_ERROR_UNSUPPORTED, "version 2");
    mount_text("bad.txt", "weft-input 1\nstep 1\npress a");
    assert_true(weft_replay_play(engine, "bad.txt"));
    assert_non_null(strstr(warnings(), "never played"));
}

TEST(a_recording_is_saved_when_its_engine_is_destroyed)
{
    weft_engine other = weft_engine_create(&(weft_engine_desc){.headless = true});
    weft_replay_record(other, scratch_path("left.txt"));
    assert_fails(weft_replay_record(other, "again.txt"), WEFT_ERROR_STATE, "left.txt");
    weft_director_update(other, 0.25f);
    weft_engine_destroy(other);
    assert_true(weft_replay_play(engine, scratch_path("left.txt")));
    assert_int_equal(weft_replay_remaining(engine), 1);
    assert_near(weft_engine_size(engine).x, 640);
}

TEST(running_out_of_memory_is_a_failure_and_no_leak)
{
    mount_text("run.txt", "weft-input 1\npress a\ntext \"b\"\nstep 1");
    for (size_t calls = 1; calls < 30; calls++) {
        heap.calls_until_failure = calls;
        bool ok = weft_input_bind(engine, "go", "a b") && weft_replay_play(engine, "run.txt") &&
                  weft_replay_record(engine, scratch_path("again.txt")) &&
                  weft_director_update(engine, 0) && weft_replay_stop(engine);
        heap.calls_until_failure = 0;
        weft_replay_stop(engine);
        assert_true(forgive_failures() > 0 || (ok && weft_input_held(engine, "go")));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_replay_gives_the_game_exactly_what_it_had),
        ENGINE_TEST(a_decimal_comma_changes_nothing),
        ENGINE_TEST(a_recording_is_short_plain_text),
        ENGINE_TEST(a_file_from_any_editor_plays_and_releases_its_controls_at_its_end),
        ENGINE_TEST(a_bad_file_is_refused_with_its_line),
        ENGINE_TEST(a_recording_is_saved_when_its_engine_is_destroyed),
        ENGINE_TEST(running_out_of_memory_is_a_failure_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
