/* Creates and steps an engine for tests, and checks conditions, pixels and the batching law. */
#include "render_tests.h"

#include "engine/io/path.h"

enum {
    STEPS_PER_SECOND = 60,
    MAX_STEPS = 3600 /* a longer wait takes longer steps */
};

weft_engine weft_test_create(const weft_test_desc *desc)
{
    desc = desc ? desc : &(const weft_test_desc){0};
    weft_engine engine = weft_engine_create(
        &(weft_engine_desc){.headless = true, .gles = desc->gles, .software = !desc->hardware});
    if (!engine.id)
        return engine;
    bool ok = weft_director_set_seed(engine, desc->seed) &&
              weft_inspector_set_validation(engine, true) &&
              (!desc->scene || weft_scene_load(engine, desc->scene));
    weft_vec2 size = weft_engine_size(engine);
    if (ok && weft_engine_resize(engine, desc->width ? desc->width : (int)size.x,
                                 desc->height ? desc->height : (int)size.y))
        return engine;
    weft_engine_destroy(engine);
    return (weft_engine){0};
}

bool weft_test_wait(weft_engine engine, double seconds)
{
    if (!(seconds >= 0 && seconds <= 1e9))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a step must be 0 to 1e9 seconds, not %g", seconds);
    /* 1.0f / 60 is a little more than a sixtieth, and must not take two steps. */
    int steps = (int)fmin(ceil(seconds * STEPS_PER_SECOND * (1 - 1e-6)), MAX_STEPS);
    bool ok = weft_scene_of(engine) != NULL;
    for (int i = 0; ok && i < steps; i++)
        ok = weft_director_update(engine, (float)(seconds / steps));
    return ok;
}

bool weft_test_step(weft_engine engine, double seconds)
{
    return weft_test_wait(engine, seconds) &&
           (seconds > 0 ? weft_director_redraw(engine) : weft_director_step(engine, 0));
}

bool weft_fail_check(weft_string_builder *message)
{
    weft_report(WEFT_ERROR_CHECK, "%s", weft_string_text(message));
    weft_string_free(message);
    return weft_conclude_check(false);
}

static bool fail_naming_driver(weft_engine engine, weft_string_builder *message)
{
    weft_string_printf(message, "\n  driver: %s", weft_renderer_driver(engine));
    return weft_fail_check(message);
}

bool weft_test_expect(bool holds, const char *condition, const char *file, int line)
{
    if (holds)
        return true;
    weft_string_builder message = {0};
    weft_string_printf(&message, "%s:%d: expected %s", weft_path_name(file ? file : ""), line,
                       condition ? condition : "");
    return weft_fail_check(&message);
}

static bool check_pixel(weft_engine engine, weft_image frame, int x, int y, weft_color expected,
                        int tolerance)
{
    if (x < 0 || y < 0 || x >= frame.width || y >= frame.height)
        return weft_fail(WEFT_ERROR_ARGUMENT, "pixel (%d, %d) is outside the frame of %d x %d", x,
                         y, frame.width, frame.height);
    weft_color actual = frame.pixels[y * frame.width + x];
    if (weft_color_distance(actual, expected) <= tolerance)
        return true;
    weft_string_builder message = {0};
    weft_string_printf(&message, "pixel (%d, %d) is #%02x%02x%02x%02x, not #%02x%02x%02x%02x", x, y,
                       actual.r, actual.g, actual.b, actual.a, expected.r, expected.g, expected.b,
                       expected.a);
    weft_blame_pixel(&message, engine, frame, x, y);
    return fail_naming_driver(engine, &message);
}

bool weft_test_pixel(weft_engine engine, int x, int y, weft_color expected, int channel_tolerance)
{
    if (!weft_check_tolerance((weft_tolerance){.channel = channel_tolerance}))
        return weft_conclude_check(false);
    weft_image frame = weft_renderer_read_pixels(engine);
    bool ok = frame.pixels && check_pixel(engine, frame, x, y, expected, channel_tolerance);
    weft_image_destroy(frame);
    return weft_conclude_check(ok);
}

static bool draw_at(weft_engine engine, weft_batching level, weft_rendering *frame)
{
    return weft_renderer_set_batching(engine, level) && weft_director_redraw(engine) &&
           weft_rendering_take(frame, engine, false);
}

static bool check_frames_match(weft_engine engine, weft_batching original,
                               const weft_reference_desc *reference, weft_image_check *images)
{
    if (!weft_image_check_compare(images, (weft_tolerance){0}))
        return false;
    if (images->comparison.matches)
        return true;
    weft_string_builder message = {0};
    weft_string_printf(&message, "the batching law is broken: at the %s level, against %s, ",
                       weft_batching_name(weft_renderer_batching(engine)),
                       weft_batching_name(original));
    weft_image_check_describe(&message, images, (weft_tolerance){0});
    weft_blame_wrong_pixels(&message, engine, images);
    if (reference)
        weft_image_check_save(images, reference, &message);
    fail_naming_driver(engine, &message);
    weft_result_add_picture(engine, "the batching law", images, "failed");
    return false;
}

/* The engine's current level is drawn first, while its caches from earlier frames are intact. */
bool weft_check_law(weft_engine engine, const weft_reference_desc *reference)
{
    if (!weft_scene_of(engine))
        return false;
    weft_image_check images = {0};
    weft_batching original = weft_renderer_batching(engine);
    bool ok = draw_at(engine, original, &images.expected);
    for (weft_batching level = WEFT_BATCHING_FULL; ok && level <= WEFT_BATCHING_PLAIN; level++)
        ok = level == original || (draw_at(engine, level, &images.actual) &&
                                   check_frames_match(engine, original, reference, &images));
    weft_image_check_free(&images);
    return (weft_renderer_batching(engine) == original ||
            weft_renderer_set_batching(engine, original)) &&
           ok;
}

bool weft_test_law(weft_engine engine)
{
    return weft_conclude_check(weft_check_law(engine, NULL));
}
