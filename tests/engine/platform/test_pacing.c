/* Frame pacing. This program stands in for SDL's clock and for the driver's vsync, so that no real
 * time is measured. */
#include "support.h"

#include <SDL.h>

typedef enum driver_kind {
    WAITS,
    REFUSES,
    IGNORES,    /* it reports success, and an interval of 0 */
    NEVER_WAITS /* it reports the interval that was set */
} driver_kind;

static driver_kind driver;
static int swap_interval, refresh_rate;
static Uint64 microseconds = 1000000, milliseconds_slept;

WEFT_VISIBLE Uint64 SDL_GetPerformanceCounter(void)
{
    return microseconds;
}

WEFT_VISIBLE Uint64 SDL_GetPerformanceFrequency(void)
{
    return 1000000;
}

WEFT_VISIBLE void SDL_Delay(Uint32 ms)
{
    microseconds += (Uint64)ms * 1000;
    milliseconds_slept += ms;
}

WEFT_VISIBLE int SDL_GL_SetSwapInterval(int interval)
{
    swap_interval = driver == REFUSES || driver == IGNORES ? 0 : interval;
    return driver == REFUSES ? SDL_SetError("no such extension") : 0;
}

WEFT_VISIBLE int SDL_GL_GetSwapInterval(void)
{
    return swap_interval;
}

WEFT_VISIBLE int SDL_GetCurrentDisplayMode(int displayIndex, SDL_DisplayMode *mode)
{
    (void)displayIndex;
    *mode = (SDL_DisplayMode){.refresh_rate = refresh_rate};
    return 0;
}

WEFT_VISIBLE void SDL_GL_SwapWindow(SDL_Window *window)
{
    (void)window;
    if (driver == WAITS && swap_interval) {
        Uint64 period = 1000000 / (Uint64)(refresh_rate ? refresh_rate : 144);
        microseconds += period - microseconds % period;
    }
}

static void open_window(driver_kind kind, int rate, weft_engine_desc desc)
{
    driver = kind;
    refresh_rate = rate;
    engine = weft_engine_create(&desc);
    milliseconds_slept = 0;
}

/* The frame rate of a game that works for this long in each frame, once it has settled. */
static float frame_rate(Uint64 work)
{
    Uint64 start = 0;
    for (int frame = -20; frame < 1000; frame++) {
        start = frame == 0 ? microseconds : start;
        microseconds += work;
        assert_true(weft_engine_present(engine));
    }
    return 1e9f / (float)(microseconds - start);
}

TEST(a_timer_takes_the_place_of_vsync_that_fails)
{
    const int rates[][2] = {{60, 60}, {144, 144}, {0, 60}};
    for (driver_kind kind = REFUSES; kind <= NEVER_WAITS; kind++) {
        for (size_t i = 0; i < COUNT_OF(rates); i++) {
            open_window(kind, rates[i][0], (weft_engine_desc){0});
            assert_float_equal(frame_rate(700), (float)rates[i][1], 0.1f);
            assert_false(weft_engine_vsync(engine));
            assert_float_equal(frame_rate(20000), 50, 0.1f);
            weft_engine_destroy(engine);
        }
    }
}

TEST(nothing_sleeps_while_vsync_works)
{
    for (int rate = 0; rate <= 144; rate += 144) {
        open_window(WAITS, rate, (weft_engine_desc){0});
        assert_float_equal(frame_rate(700), 144, 0.1f);
        assert_true(weft_engine_vsync(engine) && !milliseconds_slept);
        weft_engine_destroy(engine);
    }
}

TEST(nothing_sleeps_when_vsync_is_not_wanted)
{
    const weft_engine_desc descs[] = {{.no_vsync = true}, {.headless = true}, {0}};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        open_window(REFUSES, 60, descs[i]);
        if (!descs[i].no_vsync && !descs[i].headless)
            assert_true(weft_engine_set_vsync(engine, false));
        assert_float_equal(frame_rate(1000), 1000, 0.1f);
        assert_false(weft_engine_vsync(engine));
        weft_engine_destroy(engine);
    }
}

TEST(vsync_is_tried_again_when_the_window_is_uncovered)
{
    open_window(NEVER_WAITS, 60, (weft_engine_desc){0});
    frame_rate(700);
    assert_false(weft_engine_vsync(engine));
    driver = WAITS;
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED,
                                          .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow())}});
    assert_true(weft_engine_poll(engine));
    milliseconds_slept = 0;
    assert_float_equal(frame_rate(700), 60, 0.1f);
    assert_true(weft_engine_vsync(engine) && !milliseconds_slept);
    weft_engine_destroy(engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(a_timer_takes_the_place_of_vsync_that_fails),
        PLAIN_TEST(nothing_sleeps_while_vsync_works),
        PLAIN_TEST(nothing_sleeps_when_vsync_is_not_wanted),
        PLAIN_TEST(vsync_is_tried_again_when_the_window_is_uncovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
