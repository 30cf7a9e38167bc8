/* Films, read back as the animations of a sprite sheet. */
#include "support.h"

#include <unistd.h>

static void slide(weft_node node, float seconds, void *user_data)
{
    (void)user_data;
    weft_node_set_position(node, (weft_vec2){roundf(weft_node_position(node).x + 60 * seconds), 0});
}

static const weft_color sky = {13, 77, 201, 255}, ball = {15, 79, 203, 255};

/* The ball moves a pixel in each of the 30 frames, from 1 to 30. */
static void film(const char *name)
{
    weft_scene_set_background(engine, sky);
    weft_node rect = add_rect(root, (weft_rect){0, 0, 4, 4}, ball);
    assert_true(weft_node_set_update(rect, slide) && weft_film_start(engine, scratch_path(name)));
    for (int frame = 0; frame < 30; frame++)
        assert_true(weft_director_frame(engine));
    assert_true(weft_film_is_running(engine) && weft_film_stop(engine) &&
                !weft_film_is_running(engine));
    assert_true(weft_node_destroy(rect) && weft_scene_set_background(engine, CLEAR));
}

static void assert_frames(const char *name, size_t count)
{
    weft_sheet sheet = weft_sheet_create(engine, &(weft_sheet_desc){.path = scratch_path(name)});
    assert_int_equal(weft_sheet_frame_count(sheet), count);
    weft_node sprite = weft_sprite_create(
        root, &(weft_sprite_desc){.position = {32, 32}, .frame = weft_sheet_frame_at(sheet, 0)});
    for (size_t i = 0; i < count; i++) {
        const int x = 1 + (int)(i * 30 / count);
        assert_true(weft_sprite_set_frame(sprite, weft_sheet_frame_at(sheet, i)));
        draw();
        assert_pixel(picture(), x - 1, 0, sky);
        assert_pixel(picture(), x, 0, ball);
        assert_pixel(picture(), x + 3, 3, ball);
        assert_pixel(picture(), 63, 63, sky);
    }
}

TEST(a_gif_has_every_other_frame_with_its_flat_colours_exact)
{
    film("a.gif");
    assert_frames("a.gif", 15);
}

TEST(a_webp_has_every_frame)
{
    if (!WRITES_WEBP) {
        assert_fails(weft_film_start(engine, "a.webp"), WEFT_ERROR_UNSUPPORTED, "use .gif");
        return;
    }
    film("a.WEBP");
    assert_frames("a.WEBP", 30);
}

TEST(a_film_keeps_its_size_and_is_saved_with_the_engine)
{
    weft_engine own =
        weft_engine_create(&(weft_engine_desc){.width = 20, .height = 10, .headless = true});
    assert_true(weft_film_start(own, scratch_path("kept.gif")));
    for (int side = 10; side < 40; side += 7)
        assert_true(weft_director_step(own, 0.1f) && weft_engine_resize(own, side, side));
    assert_true(weft_engine_destroy(own));
    weft_image image = weft_image_load(scratch_path("kept.gif"));
    assert_true(image.width == 20 && image.height == 10);
    weft_image_destroy(image);
}

TEST(a_mistake_is_named_and_leaves_no_file)
{
    assert_fails(weft_film_start(engine, "a.png"), WEFT_ERROR_ARGUMENT, ".gif or .webp");
    assert_true(weft_film_stop(engine) && weft_film_start(engine, scratch_path("none.gif")));
    assert_fails(weft_film_start(engine, "b.gif"), WEFT_ERROR_STATE, "is being filmed");
    assert_fails(weft_film_stop(engine), WEFT_ERROR_STATE, "no frame was drawn");
    assert_true(weft_film_start(engine, scratch_path("none.gif")) && draw() &&
                weft_film_discard(engine));
    assert_true(weft_film_stop(engine) && access(scratch_path("none.gif"), F_OK) != 0);
    assert_fails(weft_film_start(engine, scratch_path("absent/a.gif")), WEFT_ERROR_FILE,
                 "absent/a.gif");
}

TEST(a_film_that_lacked_memory_for_a_frame_is_not_saved_as_if_whole)
{
    draw();
    for (size_t calls = 1, left = 0; !left; calls++) {
        (void)remove(scratch_path("short.gif"));
        heap.calls_until_failure = calls;
        const bool is_started = weft_film_start(engine, scratch_path("short.gif"));
        for (int frame = 0; frame < 2; frame++)
            weft_director_step(engine, 0.1f);
        const bool is_saved = weft_film_stop(engine) && is_started;
        left = heap.calls_until_failure;
        heap.calls_until_failure = 0;
        assert_int_equal(forgive_failures() == 0, is_saved);
        assert_int_equal(access(scratch_path("short.gif"), F_OK) == 0, is_saved);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_gif_has_every_other_frame_with_its_flat_colours_exact),
        ENGINE_TEST(a_webp_has_every_frame),
        PLAIN_TEST(a_film_keeps_its_size_and_is_saved_with_the_engine),
        ENGINE_TEST(a_mistake_is_named_and_leaves_no_file),
        ENGINE_TEST(a_film_that_lacked_memory_for_a_frame_is_not_saved_as_if_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
