/* Lost contexts, and windows that cannot be seen. With WEFT_TEST_WINDOW set the window is a real
 * one. */
#include "support.h"

#include <SDL.h>

static void count_event(weft_engine from, void *context)
{
    (void)from;
    ++*(int *)context;
}

static weft_texture checks(weft_texture_desc desc)
{
    static weft_color texels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        texels[i] = (i ^ i >> 4) & 1 ? RED : rgba(0, i, 255, 200);
    desc.width = desc.height = 16;
    desc.pixels = texels;
    return weft_texture_create(engine, &desc);
}

/* Each kind of thing that lives in the context. */
static void build_scene(void)
{
    weft_texture file = weft_texture_create(
        engine, &(weft_texture_desc){.path = source_path("demos/assets/bunny.png")});
    weft_texture patched = weft_texture_create(
        engine, &(weft_texture_desc){.path = source_path("demos/assets/tree.png")});
    assert_true(
        weft_texture_update(patched, &(weft_texture_update_desc){9, 9, 1, 1, .pixels = &GREEN}));
    add_sprite(root, patched, 30, 0);
    add_sprite(weft_batch_create(root, &(weft_batch_desc){.texture = file}), file, 0, 30);
    weft_node_set_scale(
        add_sprite(root, checks((weft_texture_desc){.filter = WEFT_FILTER_NEAREST}), 0, 0),
        (weft_vec2){1.3f, 1.3f});
    weft_node_set_scale(add_sprite(root, checks((weft_texture_desc){.mipmaps = true}), 24, 0),
                        (weft_vec2){0.3f, 0.3f});
    weft_node_set_shader(add_rect(root, (weft_rect){50, 50, 9, 9}, WHITE), paint_shader(BLUE));
    weft_label_create(root, &(weft_label_desc){.text = "Weft", .position = {2, 20}});
    weft_node layer =
        weft_layer_create(root, &(weft_layer_desc){.position = {30, 40}, .size = {16, 16}});
    weft_node clip = weft_clip_create(layer, NULL);
    add_rect(weft_clip_mask(clip), (weft_rect){4, 4, 8, 8}, WHITE);
    add_rect(clip, (weft_rect){0, 0, 16, 16}, GREEN);
    assert_true(weft_layer_set_filters(layer, &(weft_layer_filter){.blur = 2}, 1));
    const weft_texture alike[] = {checks((weft_texture_desc){0}), solid_texture(GREEN, 16)};
    for (int i = 0; i < 600; i++)
        add_sprite(root, alike[i % 2], 56, (float)i / 20);
}

TEST(the_picture_survives_the_loss_of_two_contexts)
{
    int restorations = 0;
    build_scene();
    weft_director_add_listener(engine, WEFT_EVENT_RESTORED, count_event, &restorations);
    for (int i = 0; i < 4; i++)
        draw();
    weft_image before = weft_renderer_read_pixels(engine);
    size_t textures = weft_renderer_stats(engine)->textures;
    for (int loss = 1; loss <= 2; loss++) {
        assert_true(weft_renderer_restore(engine));
        for (int i = 0; i < 4; i++) {
            assert_int_equal(draw()->textures, textures);
            assert_true(same_bytes(picture(), before));
        }
        assert_int_equal(restorations, loss);
    }
    weft_image_destroy(before);
    assert_law_holds();
}

TEST(freeing_what_the_old_context_held_spares_the_new)
{
    weft_node old = weft_hud_create(root, NULL);
    add_rect(old, (weft_rect){0, 0, 8, 8}, RED);
    draw();
    assert_true(weft_node_set_visible(old, false) && weft_renderer_restore(engine));
    for (int i = 0; i < 4; i++)
        add_rect(weft_hud_create(root, NULL), (weft_rect){8 * (float)i, 0, 8, 8}, GREEN);
    draw();
    weft_node_destroy(old);
    for (int frame = 0; frame < 2; frame++)
        draw();
    for (int i = 0; i < 4; i++)
        assert_pixel(picture(), 8 * i + 4, 4, GREEN);
}

TEST(a_painted_target_is_lost_until_it_is_painted_again)
{
    weft_texture target = solid_texture(BLUE, 8), plain = solid_texture(BLUE, 8);
    weft_camera painter = weft_camera_create(
        engine, &(weft_camera_desc){.layers = 2, .target = target, .background = RED});
    add_sprite(root, target, 0, 0);
    draw();
    assert_true(weft_camera_set_layers(painter, 0) && weft_renderer_restore(engine));
    assert_true(weft_texture_is_lost(target));
    assert_false(weft_texture_is_lost(plain));
    draw();
    assert_pixel(picture(), 4, 4, CLEAR);
    weft_camera_set_layers(painter, 2);
    draw();
    assert_false(weft_texture_is_lost(target));
    assert_pixel(picture(), 4, 4, RED);
}

TEST(a_texture_whose_file_has_gone_is_lost_and_named)
{
    assert_true(weft_image_save((weft_image){1, 1, &RED}, scratch_path("gone.png")));
    weft_texture texture =
        weft_texture_create(engine, &(weft_texture_desc){.path = scratch_path("gone.png")});
    assert_int_equal(remove(scratch_path("gone.png")), 0);
    assert_true(weft_renderer_restore(engine));
    assert_fails(!weft_texture_is_lost(texture), WEFT_ERROR_NOT_FOUND, "gone.png");
}

static void send(Uint32 type, Uint8 window_event)
{
    SDL_Event event = {.window = {.type = type,
                                  .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
                                  .event = window_event}};
    assert_int_equal(SDL_PushEvent(&event), 1);
    assert_true(weft_director_frame(engine));
}

TEST(a_window_rests_while_it_is_away_and_recovers_by_itself)
{
    int counts[3] = {0};
    engine =
        weft_engine_create(&(weft_engine_desc){.width = 64, .height = 64, .gles = testing_gles()});
    add_sprite(weft_scene_root(engine), solid_texture(RED, 8), 0, 0);
    for (int i = 0; i < 3; i++)
        weft_director_add_listener(engine, (weft_event)(WEFT_EVENT_SUSPENDED + i), count_event,
                                   &counts[i]);
    assert_true(weft_director_frame(engine) && weft_director_frame(engine));
    for (int way = 0; way < 2; way++) {
        double time = weft_director_time(engine);
        send(way ? SDL_APP_WILLENTERBACKGROUND : SDL_WINDOWEVENT, SDL_WINDOWEVENT_MINIMIZED);
        send(SDL_RENDER_DEVICE_RESET, 0);
        assert_true(counts[0] == way + 1 && counts[1] == way && counts[2] == way);
        send(way ? SDL_APP_DIDENTERFOREGROUND : SDL_WINDOWEVENT, SDL_WINDOWEVENT_RESTORED);
        assert_true(counts[1] == way + 1 && counts[2] == way + 1 &&
                    weft_director_time(engine) == time);
        assert_pixel(picture(), 4, 4, RED);
    }
    forget_picture();
    assert_true(weft_engine_destroy(engine));
}

int main(void)
{
    const struct CMUnitTest headless[] = {
        ENGINE_TEST(the_picture_survives_the_loss_of_two_contexts),
        ENGINE_TEST(freeing_what_the_old_context_held_spares_the_new),
        ENGINE_TEST(a_painted_target_is_lost_until_it_is_painted_again),
        ENGINE_TEST(a_texture_whose_file_has_gone_is_lost_and_named),
    };
    const struct CMUnitTest windowed[] = {
        PLAIN_TEST(a_window_rests_while_it_is_away_and_recovers_by_itself),
    };
    return getenv("WEFT_TEST_WINDOW") ? cmocka_run_group_tests(windowed, NULL, NULL)
                                      : cmocka_run_group_tests(headless, NULL, NULL);
}
