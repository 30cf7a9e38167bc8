/* Clips and masks. */
#include "support.h"

static weft_node add_clip(weft_node parent, weft_rect area)
{
    return weft_clip_create(
        parent, &(weft_clip_desc){.position = {area.x, area.y}, .size = {area.width, area.height}});
}

/* Of add_masked(). The tests run once with smooth masks, and once with hard ones. */
static float cutoff;

/* The same area, through a mask. Its children are placed as its parent's are. */
static weft_node add_masked(weft_node parent, weft_rect area, bool invert)
{
    weft_node clip =
        weft_clip_create(parent, &(weft_clip_desc){.invert = invert, .cutoff = cutoff});
    add_rect(weft_clip_mask(clip), area, WHITE);
    return clip;
}

/* A clip of either kind, with a group in it that undoes its position. */
static weft_node add_either(weft_node parent, weft_rect area, bool masked)
{
    return masked ? add_masked(parent, area, false)
                  : weft_node_create(add_clip(parent, area),
                                     &(weft_node_desc){.position = {-area.x, -area.y}});
}

static void flood(weft_node parent, weft_color color)
{
    add_rect(parent, (weft_rect){-500, -500, 1000, 1000}, color);
}

/* The colour is in this area, and nowhere else. */
static void assert_covers(weft_color color, weft_rect area)
{
    assert_law_holds();
    weft_image image = picture();
    for (int i = 0; i < image.width * image.height; i++) {
        div_t at = div(i, image.width);
        float x = (float)at.rem, y = (float)at.quot;
        bool inside =
            x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
        if (inside != (memcmp(&image.pixels[i], &color, sizeof color) == 0))
            fail_msg("pixel (%d, %d) is on the wrong side of the clip", at.rem, at.quot);
    }
}

TEST(global_z_does_not_escape_a_clip)
{
    for (int masked = 0; masked < 2; masked++) {
        weft_node clip = masked ? add_masked(root, (weft_rect){0, 0, 50, 50}, false)
                                : add_clip(root, (weft_rect){0, 0, 50, 50});
        weft_node child = add_rect(clip, (weft_rect){0, 0, 100, 100}, RED);
        for (int i = 0; i < 6; i++) {
            assert_true(weft_node_set_global_z(i < 3 ? child : clip, (float)(i % 3 - 1)));
            assert_covers(RED, (weft_rect){0, 0, 50, 50});
        }
        weft_node_destroy(clip);
    }
}

TEST(a_clip_is_ordered_by_its_own_global_z)
{
    weft_node clip = add_clip(root, (weft_rect){0, 0, 8, 8});
    flood(clip, RED);
    flood(root, BLUE);
    weft_node_set_global_z(weft_node_first_child(clip), 5);
    assert_covers(RED, (weft_rect){0});
    weft_node_set_global_z(clip, 1);
    assert_covers(RED, (weft_rect){0, 0, 8, 8});
}

TEST(nested_masks_of_every_mix_meet_and_end)
{
    assert_true(weft_engine_resize(engine, 128, 16));
    for (int mix = 0; mix < 8; mix++) {
        weft_node top = mix & 4 ? weft_layer_create(root, NULL) : weft_node_create(root, NULL);
        const float same[20] = {[0] = 1, [6] = 1, [12] = 1, [18] = 1};
        assert_true(!(mix & 4) ||
                    weft_layer_set_filters(top, &(weft_layer_filter){.color_matrix = same}, 1));
        weft_node outer = add_either(top, (weft_rect){0, 0, 60, 16}, mix & 1);
        add_rect(add_either(outer, (weft_rect){40, 0, 60, 16}, mix & 2), (weft_rect){0, 0, 128, 8},
                 RED);
        add_rect(outer, (weft_rect){0, 8, 128, 8}, GREEN);
        assert_covers(RED, (weft_rect){40, 0, 20, 8});
        assert_covers(GREEN, (weft_rect){0, 8, 60, 8});
        weft_node_destroy(top);
    }
}

TEST(masks_nest_sixteen_deep_and_no_deeper)
{
    weft_node within = root;
    for (int depth = 1; depth <= 15; depth++)
        within = add_either(within, (weft_rect){(float)depth, 0, 40, 64}, depth % 5);
    weft_node last = add_clip(within, (weft_rect){0, 0, 64, 30});
    flood(last, RED);
    assert_covers(RED, (weft_rect){15, 0, 26, 30});

    assert_fails(add_clip(last, (weft_rect){0}).id, WEFT_ERROR_LIMIT, "nest only 16 deep");
    weft_node holder = weft_node_create(root, NULL);
    add_clip(holder, (weft_rect){0});
    assert_fails(weft_node_set_parent(holder, last), WEFT_ERROR_LIMIT, "nest only 16 deep");
    assert_true(weft_node_set_parent(holder, within));
}

TEST(an_inverted_clip_shows_the_outside_at_any_depth)
{
    weft_node outer = add_masked(root, (weft_rect){0, 0, 64, 20}, true);
    flood(add_masked(outer, (weft_rect){0, 0, 30, 64}, true), RED);
    flood(weft_clip_create(
              outer, &(weft_clip_desc){.position = {10, 0}, .size = {54, 64}, .invert = true}),
          GREEN);
    assert_covers(RED, (weft_rect){30, 20, 34, 44});
    assert_covers(GREEN, (weft_rect){0, 20, 10, 44});
}

TEST(a_rotated_clip_cuts_along_its_own_edges)
{
    weft_node clip = add_clip(root, (weft_rect){32, 4, 30, 30});
    flood(clip, RED);
    weft_node_set_rotation(clip, 45);
    assert_law_holds();
    weft_image image = picture();
    assert_pixel(image, 32, 25, RED);
    assert_pixel(image, 14, 25, RED);
    assert_pixel(image, 14, 8, CLEAR); /* within the box around it */
    assert_pixel(image, 50, 42, CLEAR);

    weft_node_set_rotation(clip, 90);
    assert_covers(RED, (weft_rect){2, 4, 30, 30});
    assert_int_equal(draw()->draw_calls, 1);
}

TEST(a_mask_counts_where_its_alpha_reaches_the_cutoff)
{
    const weft_color texels[] = {rgba(0, 0, 0, 0), rgba(0, 0, 0, 100), rgba(0, 0, 0, 200)};
    weft_texture ramp = weft_texture_create(
        engine, &(weft_texture_desc){.width = 3, .height = 1, .pixels = texels});
    for (int i = 0; i < 2; i++) {
        weft_node clip = weft_clip_create(root, &(weft_clip_desc){.cutoff = i ? 0.2f : 0.5f});
        add_sprite(weft_clip_mask(clip), ramp, 0, 0);
        flood(clip, RED);
        assert_covers(RED, i ? (weft_rect){1, 0, 2, 1} : (weft_rect){2, 0, 1, 1});
        weft_node_destroy(clip);
    }
}

TEST(a_mask_may_have_a_shader_and_ignores_the_clips_fading)
{
    weft_node clip = add_masked(root, (weft_rect){0, 0, 8, 8}, false);
    weft_shader shader = paint_shader(WHITE);
    weft_node_set_shader(weft_node_first_child(weft_clip_mask(clip)), shader);
    weft_node_set_opacity(clip, 0.2f);
    flood(clip, RED);
    assert_covers(rgba(255, 0, 0, 51), (weft_rect){0, 0, 8, 8});
    set_paint(shader, CLEAR);
    assert_covers(CLEAR, (weft_rect){0, 0, 64, 64});
}

TEST(destroying_the_mask_brings_the_rectangle_back)
{
    weft_node clip = add_clip(root, (weft_rect){0, 0, 8, 8});
    flood(clip, RED);
    add_rect(weft_clip_mask(clip), (weft_rect){20, 20, 4, 4}, WHITE);
    assert_covers(RED, (weft_rect){20, 20, 4, 4});
    weft_node_destroy(weft_clip_mask(clip));
    assert_covers(RED, (weft_rect){0, 0, 8, 8});
    assert_true(weft_clip_set_size(clip, (weft_vec2){30, 2}));
    assert_near(weft_clip_size(clip).x, 30);
    assert_near(weft_clip_size(clip).y, 2);
    assert_covers(RED, (weft_rect){0, 0, 30, 2});
}

TEST(masks_nest_within_masks)
{
    for (int mix = 0; mix < 8; mix++) {
        weft_node clip = weft_clip_create(root, &(weft_clip_desc){.cutoff = mix & 1 ? 0.5f : 0});
        weft_node middle =
            weft_clip_create(weft_clip_mask(clip), &(weft_clip_desc){.cutoff = mix & 2 ? 0.5f : 0});
        weft_node inner =
            weft_clip_create(weft_clip_mask(middle),
                             &(weft_clip_desc){.invert = true, .cutoff = mix & 4 ? 0.5f : 0});
        add_rect(weft_clip_mask(inner), (weft_rect){0, 0, 10, 64}, WHITE);
        add_rect(inner, (weft_rect){0, 0, 30, 64}, WHITE);
        add_rect(middle, (weft_rect){0, 4, 64, 8}, WHITE);
        flood(clip, RED);
        assert_covers(RED, (weft_rect){10, 4, 20, 8});
        weft_node_destroy(clip);
    }
}

TEST(a_rotated_clip_within_a_mask_cuts_pixels_and_pointers)
{
    for (int hard = 0; hard < 2; hard++) {
        weft_node clip = weft_clip_create(root, &(weft_clip_desc){.cutoff = hard ? 0.5f : 0});
        weft_node inner = add_clip(weft_clip_mask(clip), (weft_rect){32, 4, 30, 30});
        weft_node_set_rotation(inner, 45);
        flood(inner, WHITE);
        weft_node content = add_rect(clip, (weft_rect){0, 0, 64, 64}, RED);
        assert_true(weft_node_listen(content, &(weft_pointer_desc){0}));
        assert_law_holds();
        assert_pixel(picture(), 14, 25, RED);
        assert_pixel(picture(), 14, 8, CLEAR);
        assert_int_equal(weft_pointer_pick(engine, (weft_vec2){14, 25}).id, content.id);
        assert_int_equal(weft_pointer_pick(engine, (weft_vec2){14, 8}).id, 0);

        weft_node_set_position(inner, (weft_vec2){500, 0});
        assert_covers(RED, (weft_rect){0});
        weft_node_destroy(clip);
    }
}

TEST(what_a_clip_hides_is_culled_and_moving_it_sends_one_cell)
{
    weft_node clip = add_clip(root, (weft_rect){0, 0, 20, 20});
    for (int row = 0; row < 300; row++)
        add_rect(clip, (weft_rect){0, 15 * (float)row, 10, 10}, RED);
    assert_int_equal(draw()->commands, 2);
    weft_node_set_position(clip, (weft_vec2){30, 10});
    assert_int_equal(draw()->uploaded_bytes, 16);
    assert_pixel(picture(), 35, 15, RED);
}

static void destroy_parent(weft_node node, void *user_data)
{
    (void)user_data;
    weft_node_destroy(weft_node_parent(weft_node_parent(node)));
}

TEST(a_container_may_be_destroyed_while_it_is_being_drawn)
{
    for (int kind = 0; kind < 3; kind++) {
        weft_node container = kind == 0   ? add_masked(root, (weft_rect){0, 0, 9, 9}, false)
                              : kind == 1 ? weft_layer_create(root, NULL)
                                          : weft_grid_create(root, NULL);
        weft_node holder =
            kind == 0 ? weft_clip_mask(container) : weft_node_create(container, NULL);
        weft_node_create(holder, &(weft_node_desc){.draw = destroy_parent});
        flood(container, RED);
        draw();
        assert_false(weft_node_exists(container));
        assert_covers(RED, (weft_rect){0});
    }
}

TEST(a_mask_fades_its_content_by_its_alpha)
{
    const weft_color texels[] = {rgba(0, 0, 0, 0), rgba(0, 0, 0, 51), rgba(0, 0, 0, 255)};
    weft_texture ramp = weft_texture_create(
        engine, &(weft_texture_desc){.width = 3, .height = 1, .pixels = texels});
    weft_scene_set_background(engine, BLUE);
    for (int mix = 0; mix < 4; mix++) {
        weft_node clip = weft_clip_create(root, &(weft_clip_desc){.invert = mix & 1});
        add_sprite(weft_clip_mask(clip), ramp, 0, 0);
        weft_node_set_blend(add_rect(clip, (weft_rect){0, 0, 9, 9}, RED),
                            mix & 2 ? WEFT_BLEND_ADD : WEFT_BLEND_NORMAL);
        assert_law_holds();
        for (int x = 0; x < 3; x++) {
            int alpha = mix & 1 ? 255 - texels[x].a : texels[x].a;
            assert_pixel_near(picture(), x, 0, rgba(alpha, 0, mix & 2 ? 255 : 255 - alpha, 255));
        }
        weft_node_destroy(clip);
    }
}

TEST(a_round_mask_is_as_smooth_as_the_shape_itself)
{
    weft_node disc = weft_shape_create(
        root, &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE, .radius = 25, .position = {32, 32}});
    draw();
    weft_image direct = weft_renderer_read_pixels(engine);
    weft_node clip = weft_clip_create(root, NULL);
    assert_true(weft_node_set_parent(disc, weft_clip_mask(clip)));
    flood(clip, WHITE);
    assert_law_holds();
    assert_in_range(image_difference(picture(), direct), 0, 1);
    weft_image_destroy(direct);
}

static weft_node add_half_masked(weft_node parent)
{
    weft_node clip = weft_clip_create(parent, NULL);
    add_rect(weft_clip_mask(clip), (weft_rect){0, 0, 8, 8}, rgba(255, 255, 255, 128));
    return clip;
}

TEST(nested_masks_multiply)
{
    weft_node outer = add_half_masked(root), clip = weft_clip_create(outer, NULL);
    flood(add_half_masked(weft_clip_mask(clip)), WHITE);
    flood(add_half_masked(clip), RED);
    assert_law_holds();
    assert_pixel_near(picture(), 4, 4, rgba(255, 0, 0, 32));
}

TEST(masks_share_their_textures_and_allocate_nothing)
{
    size_t textures = draw()->textures;
    weft_node top = weft_node_create(root, NULL);
    for (int i = 0; i < 20; i++) {
        flood(add_half_masked(top), RED);
        assert_int_equal(draw()->textures, textures + 2);
    }
    for (int i = 0; i < 8; i++)
        draw();
    size_t calls = heap.calls;
    draw();
    assert_int_equal(heap.calls, calls);
    weft_node_destroy(top);
    draw();
    assert_int_equal(draw()->textures, textures);
}

TEST(layers_that_hold_masks_stay_cached)
{
    for (int i = 0; i < 2; i++)
        flood(add_half_masked(weft_layer_create(root, &(weft_layer_desc){.size = {16, 16}})), RED);
    for (int i = 0; i < 4; i++)
        draw();
    assert_int_equal(draw()->commands, 2);
    assert_pixel_near(picture(), 4, 4, rgba(255, 0, 0, 192));
}

static int open_with_smooth_masks(void **state)
{
    cutoff = 0;
    return open_engine(state);
}

static int open_with_hard_masks(void **state)
{
    cutoff = 0.5f;
    return open_engine(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(global_z_does_not_escape_a_clip),
        ENGINE_TEST(a_clip_is_ordered_by_its_own_global_z),
        ENGINE_TEST(nested_masks_of_every_mix_meet_and_end),
        ENGINE_TEST(masks_nest_sixteen_deep_and_no_deeper),
        ENGINE_TEST(an_inverted_clip_shows_the_outside_at_any_depth),
        ENGINE_TEST(a_rotated_clip_cuts_along_its_own_edges),
        ENGINE_TEST(a_mask_counts_where_its_alpha_reaches_the_cutoff),
        ENGINE_TEST(a_mask_may_have_a_shader_and_ignores_the_clips_fading),
        ENGINE_TEST(destroying_the_mask_brings_the_rectangle_back),
        ENGINE_TEST(masks_nest_within_masks),
        ENGINE_TEST(a_rotated_clip_within_a_mask_cuts_pixels_and_pointers),
        ENGINE_TEST(what_a_clip_hides_is_culled_and_moving_it_sends_one_cell),
        ENGINE_TEST(a_container_may_be_destroyed_while_it_is_being_drawn),
        ENGINE_TEST(a_mask_fades_its_content_by_its_alpha),
        ENGINE_TEST(a_round_mask_is_as_smooth_as_the_shape_itself),
        ENGINE_TEST(nested_masks_multiply),
        ENGINE_TEST(masks_share_their_textures_and_allocate_nothing),
        ENGINE_TEST(layers_that_hold_masks_stay_cached),
    };
    struct CMUnitTest both[2 * COUNT_OF(tests)];
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i] = tests[i / 2];
        both[i].setup_func = i % 2 ? open_with_hard_masks : open_with_smooth_masks;
    }
    return cmocka_run_group_tests(both, NULL, NULL);
}
