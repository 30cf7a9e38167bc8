/* An engine's own window, under a real X server. */
#include "support.h"

#include <SDL.h>

static void open_window(void)
{
    engine =
        weft_engine_create(&(weft_engine_desc){.title = "under test", .width = 64, .height = 48});
    root = weft_scene_root(engine);
    weft_scene_set_background(engine, BLUE);
    add_rect(root, (weft_rect){0.5f, 0.5f, 8, 8}, RED);
}

static void close_window(void)
{
    forget_picture();
    assert_true(weft_engine_destroy(engine));
}

TEST(the_window_shows_the_frame_the_right_way_up)
{
    open_window();
    draw();
    void (*bind)(unsigned, unsigned), (*read)(int, int, int, int, unsigned, unsigned, void *);
    void *addresses[] = {weft_engine_gl_function(engine, "glBindFramebuffer"),
                         weft_engine_gl_function(engine, "glReadPixels")};
    memcpy(&bind, &addresses[0], sizeof bind);
    memcpy(&read, &addresses[1], sizeof read);
    weft_color column[48];
    bind(0x8D40, 0);                           /* GL_FRAMEBUFFER */
    read(0, 0, 1, 48, 0x1908, 0x1401, column); /* GL_RGBA, GL_UNSIGNED_BYTE */
    for (int y = 0; y < 48; y++)
        assert_pixel(((weft_image){1, 48, column}), 0, 47 - y, y < 8 ? RED : BLUE);
    close_window();
}

TEST(the_size_follows_the_window_and_closing_ends_the_loop)
{
    open_window();
    assert_true(weft_director_frame(engine));
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    SDL_SetWindowSize(window, 100, 80);
    assert_true(weft_director_frame(engine));
    assert_true(picture().width == 100 && picture().height == 80);
    assert_pixel(picture(), 1, 1, RED);

    SDL_Event close = {.window = {SDL_WINDOWEVENT, .windowID = SDL_GetWindowID(window),
                                  .event = SDL_WINDOWEVENT_CLOSE}};
    assert_int_equal(SDL_PushEvent(&close), 1);
    assert_false(weft_director_frame(engine));
    close_window();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(the_window_shows_the_frame_the_right_way_up),
        PLAIN_TEST(the_size_follows_the_window_and_closing_ends_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
