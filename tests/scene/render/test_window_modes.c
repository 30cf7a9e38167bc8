/* A window's options and states. An X server can neither give a window no size nor be relied on for
 * vsync, so this program stands in for those functions of SDL. */
#include "support.h"

#include <SDL.h>

static bool has_no_size, refuses_interval;
static int swap_interval;

WEFT_VISIBLE void SDL_GL_GetDrawableSize(SDL_Window *window, int *w, int *h)
{
    SDL_GetWindowSize(window, w, h);
    *h = has_no_size ? 0 : *h;
}

WEFT_VISIBLE int SDL_GL_SetSwapInterval(int interval)
{
    if (refuses_interval)
        return SDL_SetError("no such extension");
    swap_interval = interval;
    return 0;
}

WEFT_VISIBLE int SDL_GL_GetSwapInterval(void)
{
    return swap_interval;
}

static void open_window(weft_engine_desc desc)
{
    desc.width = desc.height = 64;
    engine = weft_engine_create(&desc);
    root = weft_scene_root(engine);
    assert_true(root.id);
}

static void count(weft_engine own, void *context)
{
    (void)own;
    ++*(int *)context;
}

static void set_level(weft_engine own, void *save)
{
    (void)own;
    weft_save_set_text(*(weft_save *)save, "level", "caves");
}

static bool own_frame(weft_engine own)
{
    return weft_engine_poll(own) && weft_director_step(own, 0.01f) && weft_engine_present(own);
}

TEST(suspension_writes_a_changed_save_in_every_kind_of_loop)
{
    bool (*const frames[])(weft_engine) = {weft_engine_poll, weft_director_frame, own_frame};
    const char *const names[] = {"bare", "scene", "own"};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        bool (*frame)(weft_engine) = frames[i], has_scene = i > 0;
        weft_engine window = weft_engine_create(&(weft_engine_desc){.width = 64, .height = 64});
        weft_save save =
            weft_save_open(window, &(weft_save_desc){names[i], .folder = scratch_path("")});
        if (has_scene)
            weft_director_add_listener(window, WEFT_EVENT_SUSPENDED, set_level, &save);
        else
            set_level(window, &save);
        assert_true(frame(window));
        assert_null(fopen(weft_save_path(save), "r"));

        has_no_size = true;
        assert_true(frame(window));
        has_no_size = false;
        size_t size;
        char *text = read_whole_file(weft_save_path(save), &size);
        assert_non_null(strstr(text, "caves"));
        free(text);
        weft_engine_destroy(window);
    }
}

TEST(a_window_of_no_size_suspends_the_game_until_it_has_one)
{
    int suspended = 0, resumed = 0, drawn = 0;
    open_window((weft_engine_desc){0});
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    weft_director_add_listener(engine, WEFT_EVENT_SUSPENDED, count, &suspended);
    weft_director_add_listener(engine, WEFT_EVENT_RESUMED, count, &resumed);
    weft_director_add_listener(engine, WEFT_EVENT_AFTER_DRAW, count, &drawn);
    assert_true(weft_director_frame(engine));

    has_no_size = true;
    assert_true(weft_director_frame(engine) && weft_director_frame(engine));
    assert_true(suspended == 1 && resumed == 0 && drawn == 1);
    assert_near(weft_screen_area(engine).height, 64);

    has_no_size = false;
    assert_true(weft_director_frame(engine));
    assert_true(suspended == 1 && resumed == 1 && drawn == 2);
    assert_near(weft_director_time(engine), 0);
    assert_pixel(picture(), 4, 4, RED);
    forget_picture();
    assert_true(weft_engine_destroy(engine));
}

TEST(vsync_follows_the_descriptor_and_then_the_setter)
{
    for (int wanted = 0; wanted < 2; wanted++) {
        swap_interval = -1;
        open_window((weft_engine_desc){.no_vsync = !wanted});
        assert_int_equal(swap_interval, wanted);
        assert_true(weft_engine_set_vsync(engine, !wanted));
        assert_int_equal(swap_interval, !wanted);

        refuses_interval = true;
        assert_fails(weft_engine_set_vsync(engine, wanted), WEFT_ERROR_PLATFORM,
                     "no such extension");
        refuses_interval = false;
        assert_int_equal(weft_engine_vsync(engine), !wanted);
        assert_true(weft_engine_destroy(engine));
    }
}

TEST(the_choice_of_vsync_outlives_the_context)
{
    open_window((weft_engine_desc){0});
    assert_true(weft_engine_set_vsync(engine, false));
    swap_interval = -1;
    SDL_Event reset = {SDL_RENDER_DEVICE_RESET};
    assert_true(SDL_PushEvent(&reset) == 1 && weft_director_frame(engine));
    assert_int_equal(swap_interval, 0);
    assert_true(weft_engine_destroy(engine));
}

TEST(a_fixed_size_binds_the_user_but_not_the_game)
{
    for (int fixed = 0; fixed < 2; fixed++) {
        open_window((weft_engine_desc){.fixed_size = fixed});
        assert_int_equal(!(SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_RESIZABLE),
                         fixed);
        assert_true(weft_engine_resize(engine, 100, 80) && weft_director_frame(engine));
        assert_true(weft_engine_size(engine).x == 100 && weft_engine_size(engine).y == 80);
        assert_true(weft_engine_destroy(engine));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(suspension_writes_a_changed_save_in_every_kind_of_loop),
        PLAIN_TEST(a_window_of_no_size_suspends_the_game_until_it_has_one),
        PLAIN_TEST(vsync_follows_the_descriptor_and_then_the_setter),
        PLAIN_TEST(the_choice_of_vsync_outlives_the_context),
        PLAIN_TEST(a_fixed_size_binds_the_user_but_not_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
