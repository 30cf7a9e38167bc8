/* The time that frames are given, on simulated displays whose clock readings jitter. */
#include "support.h"

#include "scene/director/frame_clock.h"

static const float fixed_step = 1.0f / 60;

typedef struct display {
    weft_frame_clock clock;
    double refresh, reading; /* the time of the last of each */
    double given;
    uint32_t seed;
} display;

static display open_display(void)
{
    return (display){.clock.fixed_step = (double)fixed_step, .seed = 1};
}

static double show_frame(display *screen, double period, float jitter)
{
    screen->refresh += period;
    double reading = screen->refresh + (double)random_between(&screen->seed, -jitter, jitter);
    double seconds = weft_frame_clock_advance(&screen->clock, reading - screen->reading);
    screen->reading = reading;
    screen->given += seconds;
    return seconds;
}

static void count_step(weft_node node, float seconds, void *count)
{
    (void)node, (void)seconds;
    ++*(int *)count;
}

TEST(a_steady_display_gets_a_steady_number_of_fixed_steps)
{
    const struct {
        double rate;
        int frames, steps;
    } cases[] = {{60, 1, 1},  {59.94, 1, 1},  {60.05, 1, 1}, {30, 1, 2},
                 {120, 2, 1}, {119.88, 2, 1}, {180, 3, 1},   {240, 4, 1}};
    int steps = 0;
    weft_node_set_fixed_update(weft_node_create(root, &(weft_node_desc){.user_data = &steps}),
                               count_step);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        display screen = open_display();
        for (int group = 0; group < 10000; group++) {
            steps = 0;
            for (int frame = 0; frame < cases[i].frames; frame++)
                weft_director_update(engine, (float)show_frame(&screen, 1 / cases[i].rate, 4e-4f));
            assert_int_equal(steps, cases[i].steps);
        }
        assert_float_equal(screen.given / screen.refresh, 1, 0.0011f);
    }
}

TEST(other_rates_get_even_frames_that_keep_to_the_clock)
{
    const double rates[] = {50, 59.5, 75, 144, 165};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        display screen = open_display();
        for (int frame = 0; frame < 20000; frame++) {
            double seconds = show_frame(&screen, 1 / rates[i], 1e-3f);
            if (frame > 100)
                assert_float_equal(seconds * rates[i], 1, 0.02f);
        }
        assert_float_equal(screen.given - screen.refresh, 0, 0.003f);
    }
}

TEST(a_missed_refresh_is_made_up_in_whole_steps)
{
    display screen = open_display();
    for (int frame = 1; frame < 2000; frame++) {
        int refreshes = frame % 50 ? 1 : 2;
        assert_true(show_frame(&screen, refreshes / 59.94, 1e-3f) ==
                    refreshes * (double)fixed_step);
    }
}

TEST(a_change_of_display_is_followed_at_once)
{
    const double rates[] = {60, 144, 60, 75, 120, 30, 60};
    display screen = open_display();
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        for (int frame = 0; frame < 1000; frame++) {
            double seconds = show_frame(&screen, 1 / rates[i], 2e-4f);
            if (frame > 30)
                assert_float_equal(seconds * rates[i], 1, 0.02f);
        }
    }
}

TEST(irregular_frames_keep_to_the_clock)
{
    display screen = open_display();
    for (int frame = 0; frame < 20000; frame++) {
        double period = (double)random_between(&screen.seed, 0.001f, 0.05f);
        assert_true(show_frame(&screen, period, 0) >= 0);
        assert_float_equal(screen.given - screen.refresh, 0, 0.02 + screen.refresh * 0.001);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_steady_display_gets_a_steady_number_of_fixed_steps),
        PLAIN_TEST(other_rates_get_even_frames_that_keep_to_the_clock),
        PLAIN_TEST(a_missed_refresh_is_made_up_in_whole_steps),
        PLAIN_TEST(a_change_of_display_is_followed_at_once),
        PLAIN_TEST(irregular_frames_keep_to_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
