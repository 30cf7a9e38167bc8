/* Layers, their filters and their cache; grids; parallax and HUD nodes. */
#include "support.h"

static weft_node add_layer(weft_node parent, float side)
{
    return weft_layer_create(parent, &(weft_layer_desc){.size = {side, side}});
}

TEST(a_layer_fades_as_one_and_a_group_piece_by_piece)
{
    weft_scene_set_background(engine, WHITE);
    for (int kind = 0; kind < 3; kind++) {
        weft_node parent =
            kind == 2 ? weft_node_create(root, NULL) : add_layer(root, 40 * (float)kind);
        add_rect(parent, (weft_rect){0, 0, 20, 20}, RED);
        add_rect(parent, (weft_rect){10, 10, 20, 20}, BLUE);
        weft_node_set_opacity(parent, 0.5f);
        assert_law_holds();
        assert_pixel_near(picture(), 15, 15,
                          kind == 2 ? rgba(128, 64, 191, 255) : rgba(128, 128, 255, 255));
        weft_node_destroy(parent);
    }
}

TEST(a_layer_changes_no_pixel_of_opaque_content)
{
    weft_node group = weft_node_create(root, NULL);
    weft_node_set_rotation(add_rect(group, (weft_rect){20, 5, 20, 30}, RED), 20);
    draw();
    weft_image direct = weft_renderer_read_pixels(engine);
    for (int sized = 0; sized < 2; sized++) {
        weft_node_set_parent(group, add_layer(root, 64 * (float)sized));
        draw();
        assert_true(same_bytes(picture(), direct));
    }
    weft_image_destroy(direct);
}

static void draw_until_cached(void)
{
    for (int i = 0; i < 4; i++)
        draw();
    assert_int_equal(draw()->commands, 1);
}

TEST(a_static_layer_is_one_quad_even_as_it_moves_and_fades)
{
    weft_node layer = add_layer(root, 32),
              clip = weft_clip_create(layer, &(weft_clip_desc){.size = {9, 9}});
    add_rect(layer, (weft_rect){16, 16, 8, 8}, RED);
    add_rect(clip, (weft_rect){0, 0, 20, 20}, GREEN);
    assert_true(weft_layer_set_filters(layer, &(weft_layer_filter){.blur = 1}, 1));
    draw_until_cached();
    weft_node_set_position(layer, (weft_vec2){20, 0});
    weft_node_set_opacity(layer, 0.2f);
    assert_int_equal(draw()->commands, 1);
    assert_pixel(picture(), 40, 20, rgba(255, 0, 0, 51));
}

static void assert_shows(weft_color color)
{
    draw();
    assert_pixel(picture(), 4, 4, color);
    draw_until_cached();
    assert_pixel(picture(), 4, 4, color);
}

TEST(a_cached_layer_follows_every_kind_of_change)
{
    weft_texture texture = solid_texture(RED, 1);
    weft_node clip = weft_clip_create(add_layer(add_layer(root, 32), 16), NULL),
              mask = weft_clip_mask(clip);
    weft_node sprite = add_sprite(clip, texture, 0, 0);
    add_rect(mask, (weft_rect){0, 0, 8, 8}, WHITE);
    weft_node_set_scale(sprite, (weft_vec2){8, 8});
    assert_shows(RED);
    weft_texture_update(texture, &(weft_texture_update_desc){.pixels = &GREEN});
    assert_shows(GREEN);
    for (int i = 0; i < 3; i++) {
        weft_node_set_position(i == 2 ? mask : sprite, (weft_vec2){20, 0});
        assert_shows(CLEAR);
        weft_node_set_position(i == 2 ? mask : sprite, (weft_vec2){0, 0});
        assert_shows(GREEN);
    }
    weft_shader shader = paint_shader(BLUE);
    weft_node_set_shader(sprite, shader);
    assert_shows(BLUE);
    set_paint(shader, WHITE);
    assert_shows(WHITE);
    weft_node_destroy(sprite);
    assert_shows(CLEAR);
}

TEST(a_layer_that_changed_out_of_view_is_rendered_on_return)
{
    weft_node layer = add_layer(root, 32), rect = add_rect(layer, (weft_rect){0, 0, 8, 8}, RED);
    draw_until_cached();
    weft_node_set_position(layer, (weft_vec2){500, 0});
    weft_node_set_color(rect, GREEN);
    for (int i = 0; i < 5; i++)
        assert_int_equal(draw()->commands, 0);
    weft_node_set_position(layer, (weft_vec2){0, 0});
    assert_shows(GREEN);
}

TEST(a_blur_is_a_gaussian_of_a_third_of_its_radius)
{
    weft_node layer = add_layer(root, 64);
    add_rect(layer, (weft_rect){0, 0, 32, 64}, WHITE);
    assert_true(weft_layer_set_filters(layer, &(weft_layer_filter){.blur = 12}, 1));
    assert_law_holds();
    weft_image image = picture();
    for (int x = 16; x < 48; x++) {
        float expected = 255 * erfcf(((float)x - 31.5f) / (4 * sqrtf(2))) / 2;
        assert_float_equal(image.pixels[32 * 64 + x].a, expected, 1.5f);
    }
}

TEST(filters_run_in_order_and_change_without_allocating)
{
    const float red_to_green[20] = {[5] = 1, [18] = 1},
                add_red[20] = {[4] = 0.2f, [6] = 1, [18] = 1};
    weft_shader swap = weft_shader_create(
        engine,
        &(weft_shader_desc){
            .source =
                "vec4 shade(vec2 uv, vec4 color) { return texture(weft_texture, uv).rbga; }"});
    weft_node layer = add_layer(root, 16);
    add_rect(layer, (weft_rect){0, 0, 16, 16}, rgba(255, 0, 0, 128));
    weft_layer_filter chain[] = {
        {.color_matrix = red_to_green}, {.color_matrix = add_red}, {.shader = swap}, {.blur = 1}};
    size_t calls = 0;
    for (int frame = 0; frame < 12; frame++) {
        calls = frame == 6 ? heap.calls : calls;
        chain[3].blur = 1 + (float)frame / 8;
        assert_true(weft_layer_set_filters(layer, chain, COUNT_OF(chain)));
        draw();
    }
    assert_int_equal(heap.calls, calls);
    assert_pixel_near(picture(), 8, 8, rgba(51, 0, 255, 128));
    assert_true(weft_layer_set_filters(layer, NULL, 0));
    draw();
    assert_pixel(picture(), 8, 8, rgba(255, 0, 0, 128));
}

TEST(bad_layers_and_grids_are_refused)
{
    assert_fails(add_layer(root, 1e10f).id, WEFT_ERROR_ARGUMENT, "up to 1e9");
    assert_fails(weft_layer_create(root, &(weft_layer_desc){.size = {8, 0}}).id,
                 WEFT_ERROR_ARGUMENT, "8 x 0");
    assert_fails(weft_layer_set_filters(root, NULL, 0), WEFT_ERROR_ARGUMENT, "put it in a layer");
    assert_fails(weft_layer_set_filters(add_layer(root, 8), &(weft_layer_filter){.blur = NAN}, 1),
                 WEFT_ERROR_ARGUMENT, "blur");
    assert_fails(weft_grid_create(root, &(weft_grid_desc){.rows = 257}).id, WEFT_ERROR_LIMIT,
                 "256");
    assert_fails(weft_grid_create(root, &(weft_grid_desc){.effect = 9}).id, WEFT_ERROR_ARGUMENT,
                 "effect");
}

static void shift_lower_half(weft_grid_point *point, void *context)
{
    if (point->cell.y > 0.5f)
        point->position.x += *(float *)context * point->time * point->amount;
}

TEST(a_grid_deforms_its_image_by_the_users_function)
{
    float speed = 10;
    weft_node grid = weft_grid_create(root, &(weft_grid_desc){.size = {16, 16},
                                                              .columns = 2,
                                                              .rows = 2,
                                                              .amount = 2,
                                                              .tiled = true,
                                                              .deform = shift_lower_half,
                                                              .context = &speed});
    add_rect(grid, (weft_rect){0, 0, 16, 8}, RED);
    add_rect(grid, (weft_rect){0, 8, 16, 8}, GREEN);
    assert_true(weft_director_step(engine, 1.5f));
    weft_image image = picture();
    assert_pixel(image, 4, 4, RED);
    assert_pixel(image, 29, 12, CLEAR);
    assert_pixel(image, 30, 12, GREEN);
    assert_pixel(image, 45, 12, GREEN);
    assert_pixel(image, 46, 12, CLEAR);
}

TEST(every_effect_moves_the_image_and_a_break_up_ends_it)
{
    weft_node group = weft_node_create(root, NULL);
    for (int i = 0; i < 8; i++)
        add_rect(group, (weft_rect){8 * (float)i, 0, 4, 64}, RED);
    draw();
    weft_image flat = weft_renderer_read_pixels(engine);
    for (weft_grid_effect effect = WEFT_GRID_FLAT; effect <= WEFT_GRID_BREAK_UP; effect++) {
        weft_node_set_parent(
            group, weft_grid_create(root, &(weft_grid_desc){.columns = 16, .effect = effect}));
        assert_true(weft_director_step(engine, 0.4f));
        assert_int_equal(same_bytes(picture(), flat), effect == WEFT_GRID_FLAT);
    }
    weft_image_destroy(flat);
    assert_true(weft_director_step(engine, 0.6f));
    weft_image image = picture();
    for (int i = 0; i < 64 * 64; i++)
        assert_int_equal(image.pixels[i].a, 0);
}

TEST(parallax_scrolls_by_its_factor_and_uploads_nothing)
{
    weft_node far = weft_parallax_create(
        root, &(weft_parallax_desc){.position = {30, 0}, .factor = {0.25f, 0}});
    add_rect(far, (weft_rect){10, 8, 4, 4}, RED);
    draw();
    assert_pixel(picture(), 40, 8, RED);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){32 + 80, 1000});
    draw();
    assert_pixel(picture(), 20, 8, RED);
    assert_pixel(picture(), 19, 8, CLEAR);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){32 + 84, 0});
    assert_int_equal(draw()->uploaded_bytes, 0);
    assert_pixel(picture(), 19, 8, RED);
}

TEST(a_parallax_with_a_period_never_runs_out)
{
    weft_node far =
        weft_parallax_create(root, &(weft_parallax_desc){.factor = {0.5f, 1}, .period = {16, 0}});
    for (int i = 0; i < 10; i++)
        add_rect(far, (weft_rect){8 * (float)i, 0, 8, 64}, i % 2 ? GREEN : RED);
    for (int scroll = -4000; scroll < 4000; scroll += 734) {
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){32 + (float)scroll, 32});
        draw();
        weft_image image = picture();
        for (int x = 0; x < 64; x++)
            assert_pixel(image, x, 5, (x + scroll / 2 + 16000) / 8 % 2 ? GREEN : RED);
    }
}

TEST(a_hud_ignores_the_camera_and_shows_once)
{
    weft_camera camera = weft_scene_camera(engine);
    weft_node rect = add_rect(weft_hud_create(root, &(weft_hud_desc){.position = {2, 0}}),
                              (weft_rect){0, 2, 4, 4}, RED);
    weft_camera_set_center(camera, (weft_vec2){900, -40});
    weft_camera_set_zoom(camera, 3);
    weft_camera_set_rotation(camera, 30);
    assert_near(weft_camera_rotation(camera), 30);
    weft_camera_create(engine, &(weft_camera_desc){.viewport = {32, 32, 32, 32}});
    assert_law_holds();
    assert_pixel(picture(), 2, 2, RED);
    assert_pixel(picture(), 6, 6, CLEAR);
    assert_pixel(picture(), 34, 34, CLEAR);
    assert_near(weft_node_to_screen(rect, (weft_vec2){1, 0}).x, 3);
}

static void misuse_groups(weft_grid_point *point, void *context)
{
    if (point->uv.x > 0 || point->uv.y > 0)
        return;
    assert_fails(weft_draw_end_group(engine), WEFT_ERROR_STATE, "no group to end");
    assert_true(weft_draw_begin_group(engine, context));
}

TEST(a_grids_function_ends_only_its_own_groups_and_leaves_none_open)
{
    weft_group_desc elsewhere = {.target = solid_texture(BLUE, 4)};
    weft_grid_desc desc = {.deform = misuse_groups, .context = &elsewhere};
    add_rect(weft_grid_create(root, &desc), (weft_rect){0, 0, 20, 20}, RED);
    draw();
    assert_fails(false, WEFT_ERROR_STATE, "left open");
    assert_pixel(picture(), 10, 10, RED);
}

static void repaint(weft_engine in, void *context)
{
    (void)in;
    weft_texture_update(*(weft_texture *)context, &(weft_texture_update_desc){.pixels = &GREEN});
}

TEST(a_texture_changed_after_the_visit_shows_in_a_layer_in_that_frame)
{
    weft_texture texture = solid_texture(RED, 1);
    weft_node_set_scale(add_sprite(add_layer(root, 32), texture, 0, 0), (weft_vec2){8, 8});
    assert_shows(RED);
    assert_true(weft_director_add_listener(engine, WEFT_EVENT_AFTER_VISIT, repaint, &texture));
    draw();
    assert_pixel(picture(), 4, 4, GREEN);
    assert_true(weft_director_remove_listener(engine, WEFT_EVENT_AFTER_VISIT, repaint, &texture));
    assert_shows(GREEN);
}

TEST(a_layer_has_as_many_texels_as_its_resolution_says)
{
    weft_node layer = weft_layer_create(
        root, &(weft_layer_desc){.position = {8, 0}, .size = {16, 16}, .resolution = 0.25f});
    assert_true(weft_node_set_filter(layer, WEFT_FILTER_NEAREST));
    add_rect(layer, (weft_rect){0, 0, 7, 16}, RED);
    draw();
    assert_pixel(picture(), 7, 4, CLEAR);
    assert_pixel(picture(), 15, 4, RED);
    assert_pixel(picture(), 16, 4, CLEAR);
}

static void slide_and_fade(weft_grid_point *point, void *context)
{
    (void)context;
    point->position.x += point->time;
    point->opacity = point->amount;
}

TEST(a_grids_time_runs_at_its_speed_or_is_set)
{
    weft_node grid = weft_grid_create(
        root, &(weft_grid_desc){.size = {1, 1}, .speed = 4, .deform = slide_and_fade});
    add_rect(grid, (weft_rect){0, 0, 1, 1}, RED);
    assert_true(weft_director_step(engine, 2));
    assert_pixel(picture(), 8, 0, RED);
    assert_near(weft_grid_time(grid), 8);
    assert_near(weft_grid_speed(grid), 4);
    assert_near(weft_grid_amount(grid), 1);
    assert_true(weft_grid_set_speed(grid, 0) && weft_grid_set_time(grid, 20) &&
                weft_grid_set_amount(grid, 0.2f) && weft_director_step(engine, 2));
    assert_pixel(picture(), 20, 0, rgba(255, 0, 0, 51));
    assert_near(weft_grid_time(grid), 20);
    assert_near(weft_grid_speed(grid), 0);
    assert_near(weft_grid_amount(grid), 0.2f);
    assert_fails(weft_grid_set_speed(grid, NAN), WEFT_ERROR_ARGUMENT, "speed");
}

static void destroy_grid(weft_grid_point *point, void *context)
{
    (void)point;
    if (weft_node_exists(*(weft_node *)context))
        weft_node_destroy(*(weft_node *)context);
}

TEST(a_grids_function_may_destroy_it)
{
    weft_node grid;
    grid = weft_grid_create(root, &(weft_grid_desc){.deform = destroy_grid, .context = &grid});
    add_rect(grid, (weft_rect){0, 0, 20, 20}, RED);
    draw();
    assert_false(weft_node_exists(grid));
    assert_int_equal(draw()->commands, 0);
}

/* Loads a node with these keys and a red square as its child. */
static bool load_container(const char *keys)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{\"weft\": 1, \"nodes\": [{%s, \"children\": [{\"type\": \"rect\", \"size\": "
                   "[8, 8], \"color\": \"#ff0000\"}]}]}",
                   keys);
    mount_text("container.json", text);
    if (weft_node_first_child(root).id)
        weft_node_destroy(weft_node_first_child(root));
    return weft_scene_load(engine, "container.json");
}

TEST(a_zero_in_a_file_is_not_the_default)
{
    assert_true(load_container("\"type\": \"grid\", \"effect\": \"break_up\", \"speed\": 0") &&
                weft_director_step(engine, 2));
    assert_pixel(picture(), 4, 4, RED);
    assert_true(load_container("\"type\": \"clip\", \"cutoff\": 0, \"mask\": {\"type\": \"rect\", "
                               "\"size\": [8, 8], \"color\": \"#ffffff01\"}"));
    draw();
    assert_pixel(picture(), 4, 4, RED);
    assert_fails(load_container("\"type\": \"layer\", \"size\": [0, 0]"), WEFT_ERROR_FORMAT,
                 "nodes[0].size");
    assert_fails(load_container("\"type\": \"layer\", \"resolution\": 0"), WEFT_ERROR_FORMAT,
                 "above 0");
}

TEST(a_cached_layer_follows_a_density_that_leaves_it_as_many_texels)
{
    weft_node layer = add_layer(root, 8);
    assert_true(weft_node_set_filter(layer, WEFT_FILTER_NEAREST));
    add_rect(layer, (weft_rect){0, 0, 7.2f, 8}, RED);
    for (int side = 63; side >= 60; side -= 3) {
        assert_true(
            weft_screen_configure(engine, &(weft_screen_desc){.size = {(float)side, (float)side}}));
        draw_until_cached();
        assert_pixel(picture(), 7, 4, side == 63 ? CLEAR : RED);
    }
}

TEST(a_cached_layer_follows_a_paused_grid_and_a_new_mask)
{
    weft_node clip = weft_clip_create(add_layer(root, 32), &(weft_clip_desc){.size = {32, 32}});
    weft_node grid =
        weft_grid_create(clip, &(weft_grid_desc){.size = {8, 8}, .effect = WEFT_GRID_BREAK_UP});
    add_rect(grid, (weft_rect){0, 0, 8, 8}, RED);
    assert_true(weft_node_set_paused(grid, true));
    assert_shows(RED);
    assert_true(weft_grid_set_time(grid, 2));
    assert_shows(CLEAR);
    assert_true(weft_grid_set_time(grid, 0));
    assert_shows(RED);
    assert_true(weft_clip_mask(clip).id);
    assert_shows(CLEAR);
}

TEST(huds_and_parallax_are_plain_groups_in_a_layer_with_a_size)
{
    weft_node group = weft_node_create(add_layer(root, 32), &(weft_node_desc){.position = {8, 8}});
    add_rect(weft_hud_create(group, NULL), (weft_rect){0, 0, 1, 1}, RED);
    add_rect(weft_parallax_create(group, NULL), (weft_rect){4, 0, 1, 1}, GREEN);
    assert_true(weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){22, 32}));
    assert_law_holds();
    assert_pixel(picture(), 18, 8, RED);
    assert_pixel(picture(), 22, 8, GREEN);
}

/* Columns of red and green, enough of them for those out of view to go into the spatial index. */
static void add_fence(weft_node parent, float width)
{
    for (int i = 0; i < 4000; i++)
        add_rect(parent, (weft_rect){width * (float)i, 0, width, 8}, i % 2 ? GREEN : RED);
}

TEST(a_grid_carries_into_a_clip_what_lies_far_outside_it)
{
    weft_node clip = weft_clip_create(root, &(weft_clip_desc){.size = {8, 8}});
    weft_node grid = weft_grid_create(clip, &(weft_grid_desc){.deform = slide_and_fade});
    add_fence(grid, 2);
    assert_true(weft_grid_set_time(grid, -50));
    for (int frame = 0; frame < 20; frame++) {
        draw();
        assert_pixel(picture(), 4, 4, GREEN);
    }
}

TEST(a_parallax_at_the_edge_of_a_period_is_culled_for_either_side)
{
    weft_camera camera = weft_scene_camera(engine);
    /* Snapping draws the clip a little to the left of where it is culled. */
    weft_node holder =
        weft_clip_create(root, &(weft_clip_desc){.position = {0.4f, 0}, .size = {999, 8}});
    add_fence(
        weft_parallax_create(holder, &(weft_parallax_desc){.factor = {1, 1}, .period = {400, 0}}),
        2);
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.snap = true}));
    assert_true(weft_camera_set_center(camera, (weft_vec2){432, 32}));
    for (int frame = 0; frame < 20; frame++) {
        draw();
        assert_int_equal(picture().pixels[32].a, 255);
    }
}

TEST(additive_content_stays_additive_through_filters)
{
    const float identity[20] = {[0] = 1, [6] = 1, [12] = 1, [18] = 1},
                red_to_green_at_half_alpha[20] = {[5] = 1, [18] = 0.5f};
    const weft_layer_filter filters[] = {
        {.color_matrix = identity}, {.blur = 3}, {.color_matrix = red_to_green_at_half_alpha}};
    weft_scene_set_background(engine, rgba(100, 100, 100, 255));
    weft_node layer = add_layer(root, 32);
    add_rect(layer, (weft_rect){0, 16, 32, 16}, rgba(0, 0, 0, 51));
    weft_node_set_blend(add_rect(layer, (weft_rect){0, 0, 32, 32}, rgba(120, 0, 0, 255)),
                        WEFT_BLEND_ADD);
    for (int i = 0; i < 3; i++) {
        assert_true(weft_layer_set_filters(layer, &filters[i], 1));
        assert_law_holds();
        assert_pixel_near(picture(), 16, 8,
                          i < 2 ? rgba(220, 100, 100, 255) : rgba(100, 160, 100, 255));
        assert_pixel_near(picture(), 16, 24,
                          i < 2 ? rgba(200, 80, 80, 255) : rgba(90, 150, 90, 255));
    }
}

/* The alpha of a band from `left` to `right` under a blur of 12, at the centre of pixel `x`. */
static float blurred_band(int x, float left, float right)
{
    float centre = (float)x + 0.5f, width = 4 * sqrtf(2);
    return 255 * (erff((right - centre) / width) - erff((left - centre) / width)) / 2;
}

TEST(a_blur_spreads_past_the_size_but_the_content_does_not)
{
    for (int is_grid = 0; is_grid < 2; is_grid++) {
        weft_node layer = is_grid ? weft_grid_create(root, &(weft_grid_desc){.size = {32, 32}})
                                  : add_layer(root, 32);
        add_rect(layer, (weft_rect){-99, -99, 200, 200}, WHITE);
        assert_true(weft_layer_set_filters(layer, &(weft_layer_filter){.blur = 12}, 1));
        /* At the second position, only the blur is in view. */
        for (int left = 16; left > -40; left -= 50) {
            weft_node_set_position(layer, (weft_vec2){(float)left, 16});
            assert_law_holds();
            weft_image image = picture();
            for (int x = 0; x < 64; x++)
                assert_float_equal(image.pixels[32 * 64 + x].a,
                                   blurred_band(x, (float)left, (float)left + 32), 1.5f);
        }
        weft_node_destroy(layer);
    }
}

TEST(a_blurred_layer_is_culled_and_keeps_its_bounds)
{
    weft_node layer = add_layer(root, 32);
    add_rect(layer, (weft_rect){0, 0, 32, 32}, WHITE);
    assert_true(weft_layer_set_filters(layer, &(weft_layer_filter){.blur = 12}, 1));
    assert_near(weft_node_bounds(layer).width, 32);
    weft_node_set_position(layer, (weft_vec2){-50, 0});
    assert_int_equal(draw()->commands, 0);
}

static weft_node add_disc(weft_node parent)
{
    return weft_shape_create(
        parent, &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE, .radius = 6, .position = {8, 8}});
}

/* The width in pixels of the edge of a disc of this radius. An edge that fades evenly over one
 * pixel has a mean alpha * (1 - alpha) of a sixth. */
static float edge_width(weft_image image, float radius)
{
    float sum = 0;
    for (int i = 0; i < image.width * image.height; i++)
        sum += (float)(image.pixels[i].a * (255 - image.pixels[i].a)) / (255 * 255);
    return 6 * sum / (6.2832f * radius);
}

static void look_at_disc(float zoom)
{
    assert_true(weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){8, 8}) &&
                weft_camera_set_zoom(weft_scene_camera(engine), zoom));
}

TEST(a_layer_or_grid_is_as_sharp_as_its_content_at_any_zoom_or_scale)
{
    const float zooms[] = {1.3f, 1.5f, 2, 2.2f, 2.9f, 3, 3.7f, 4};
    for (size_t i = 0; i < 2 * COUNT_OF(zooms); i++) {
        float zoom = zooms[i / 2];
        weft_node top = weft_node_create(root, NULL), disc = add_disc(top);
        look_at_disc(i % 2 ? 1 : zoom);
        if (i % 2) {
            weft_node_set_scale(top, (weft_vec2){zoom, zoom});
            weft_node_set_position(top, (weft_vec2){8 - 8 * zoom, 8 - 8 * zoom});
        }
        draw();
        weft_image direct = weft_renderer_read_pixels(engine);
        weft_node_set_parent(disc, i % 2
                                       ? weft_grid_create(top, &(weft_grid_desc){.size = {16, 16}})
                                       : add_layer(add_layer(top, 16), 16));
        assert_law_holds();
        if (zoom == 1.5f || zoom == roundf(zoom))
            assert_in_range(image_difference(picture(), direct), 0, 2);
        assert_float_equal(edge_width(picture(), 6 * zoom), 1, 0.3f);
        weft_image_destroy(direct);
        weft_node_destroy(top);
    }
}

TEST(pixel_art_in_a_layer_stays_crisp)
{
    const weft_color texels[] = {RED, GREEN, GREEN, RED};
    weft_texture_desc art = {
        .width = 2, .height = 2, .pixels = texels, .filter = WEFT_FILTER_NEAREST};
    weft_node layer = add_layer(root, 16);
    add_sprite(layer, weft_texture_create(engine, &art), 7, 7);
    weft_node_set_position(layer, (weft_vec2){0.1f, 0.3f});
    for (int i = 0; i < 8; i++) {
        look_at_disc(1 + 0.7f * (float)i);
        assert_law_holds();
        weft_image image = picture();
        assert_int_equal(image.pixels[32 * 64 + 32].a, 255);
        for (int k = 0; k < 64 * 64; k++) {
            weft_color c = image.pixels[k];
            assert_true(c.r % 255 == 0 && c.g % 255 == 0 && c.a % 255 == 0);
        }
    }
}

TEST(an_animated_zoom_seldom_renders_a_layer_again)
{
    add_rect(add_layer(root, 16), (weft_rect){0, 0, 8, 8}, RED);
    draw_until_cached();
    int renders = 0;
    for (int frame = 1; frame <= 120; frame++) {
        look_at_disc(1 + (float)frame / 41);
        renders += draw()->commands > 1;
    }
    assert_in_range(renders, 4, 10);
}

TEST(each_camera_caches_a_layer_at_its_own_scale)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 32, .height = 32});
    weft_camera camera = weft_camera_create(engine, &(weft_camera_desc){.target = target});
    assert_true(weft_camera_set_center(camera, (weft_vec2){8, 8}) &&
                weft_camera_set_zoom(camera, 2));
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.size = {21, 21}}));
    weft_node layer = add_layer(root, 16);
    add_rect(layer, (weft_rect){0, 0, 4.5f, 16}, RED);
    assert_law_holds();
    weft_image image = weft_texture_read_pixels(target);
    assert_pixel(image, 8, 16, RED);
    assert_pixel(image, 9, 16, CLEAR);
    weft_image_destroy(image);

    assert_true(weft_layer_set_filters(layer, &(weft_layer_filter){.blur = 2}, 1));
    for (int i = 0; i < 4; i++)
        draw();
    size_t calls = heap.calls;
    assert_int_equal(draw()->commands, 2);
    assert_int_equal(heap.calls, calls);
}

TEST(a_layer_that_is_too_large_lowers_its_resolution)
{
    const weft_layer_desc descs[] = {
        {.size = {8000, 16}}, {.size = {8000, 16}, .resolution = 5}, {.size = {1e5f, 16}}};
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.size = {16, 16}}));
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        weft_node layer = weft_layer_create(root, &descs[i]);
        add_rect(layer, (weft_rect){0, 0, 99, 8}, RED);
        assert_law_holds();
        assert_pixel(picture(), 32, 30, RED);
        assert_pixel(picture(), 32, 33, CLEAR);
        weft_node_destroy(layer);
    }
}

TEST(a_layer_within_a_cached_one_is_sharp_after_a_resize)
{
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.size = {64, 64}}));
    weft_node outer =
        weft_layer_create(root, &(weft_layer_desc){.size = {32, 32}, .resolution = 2});
    add_rect(add_layer(outer, 32), (weft_rect){0, 0, 8.5f, 8}, RED);
    draw_until_cached();
    assert_true(weft_engine_resize(engine, 128, 128));
    draw();
    assert_pixel(picture(), 16, 4, RED);
    assert_pixel(picture(), 17, 4, CLEAR);
    assert_law_holds();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_layer_fades_as_one_and_a_group_piece_by_piece),
        ENGINE_TEST(a_layer_changes_no_pixel_of_opaque_content),
        ENGINE_TEST(a_static_layer_is_one_quad_even_as_it_moves_and_fades),
        ENGINE_TEST(a_cached_layer_follows_every_kind_of_change),
        ENGINE_TEST(a_layer_that_changed_out_of_view_is_rendered_on_return),
        ENGINE_TEST(a_blur_is_a_gaussian_of_a_third_of_its_radius),
        ENGINE_TEST(filters_run_in_order_and_change_without_allocating),
        ENGINE_TEST(bad_layers_and_grids_are_refused),
        ENGINE_TEST(a_grid_deforms_its_image_by_the_users_function),
        ENGINE_TEST(every_effect_moves_the_image_and_a_break_up_ends_it),
        ENGINE_TEST(parallax_scrolls_by_its_factor_and_uploads_nothing),
        ENGINE_TEST(a_parallax_with_a_period_never_runs_out),
        ENGINE_TEST(a_hud_ignores_the_camera_and_shows_once),
        ENGINE_TEST(a_grids_function_ends_only_its_own_groups_and_leaves_none_open),
        ENGINE_TEST(a_texture_changed_after_the_visit_shows_in_a_layer_in_that_frame),
        ENGINE_TEST(a_layer_has_as_many_texels_as_its_resolution_says),
        ENGINE_TEST(a_grids_time_runs_at_its_speed_or_is_set),
        ENGINE_TEST(a_grids_function_may_destroy_it),
        ENGINE_TEST(a_zero_in_a_file_is_not_the_default),
        ENGINE_TEST(a_cached_layer_follows_a_density_that_leaves_it_as_many_texels),
        ENGINE_TEST(a_cached_layer_follows_a_paused_grid_and_a_new_mask),
        ENGINE_TEST(huds_and_parallax_are_plain_groups_in_a_layer_with_a_size),
        ENGINE_TEST(a_grid_carries_into_a_clip_what_lies_far_outside_it),
        ENGINE_TEST(a_parallax_at_the_edge_of_a_period_is_culled_for_either_side),
        ENGINE_TEST(additive_content_stays_additive_through_filters),
        ENGINE_TEST(a_blur_spreads_past_the_size_but_the_content_does_not),
        ENGINE_TEST(a_blurred_layer_is_culled_and_keeps_its_bounds),
        ENGINE_TEST(a_layer_or_grid_is_as_sharp_as_its_content_at_any_zoom_or_scale),
        ENGINE_TEST(pixel_art_in_a_layer_stays_crisp),
        ENGINE_TEST(an_animated_zoom_seldom_renders_a_layer_again),
        ENGINE_TEST(each_camera_caches_a_layer_at_its_own_scale),
        ENGINE_TEST(a_layer_that_is_too_large_lowers_its_resolution),
        ENGINE_TEST(a_layer_within_a_cached_one_is_sharp_after_a_resize),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
