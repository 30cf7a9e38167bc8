/* Tests of shapes, against areas and pixels that are computed independently. */
#include "support.h"

#include <weft/pointer.h>
#include <weft/shape.h>

#define PI 3.14159265f
#define VEIL ((weft_color){255, 255, 255, 128})
#define POINTS(...)                                                                                \
    .points = (const weft_vec2[]){__VA_ARGS__},                                                    \
    .point_count = COUNT_OF(((const weft_vec2[]){__VA_ARGS__}))

static weft_node shown;

/* Draws the shape alone in the scene. */
static weft_image show(weft_shape_desc desc)
{
    if (weft_node_exists(shown))
        weft_node_destroy(shown);
    shown = weft_shape_create(root, &desc);
    assert_true(shown.id);
    draw();
    return picture();
}

static float area_of(weft_image image)
{
    float sum = 0;
    for (int i = 0; i < image.width * image.height; i++)
        sum += (float)image.pixels[i].a / 255;
    return sum;
}

static int count_alphas(weft_image image, int low, int high)
{
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += image.pixels[i].a >= low && image.pixels[i].a <= high;
    return count;
}

#define assert_area(desc, expected)                                                                \
    assert_float_equal(area_of(show(desc)), (expected), (expected) / 80.0f)
#define SHAPE(...) ((weft_shape_desc){__VA_ARGS__})
#define MIDDLE .position = {32, 32}

TEST(a_rectangle_on_whole_pixels_is_sharp_and_one_between_them_is_smooth)
{
    weft_image image = show(SHAPE(.position = {4, 6}, .size = {20, 10}, .fill = RED));
    assert_int_equal(count_alphas(image, 255, 255), 200);
    assert_int_equal(count_alphas(image, 1, 254), 0);
    assert_pixel(image, 4, 6, RED);
    image = show(SHAPE(.position = {4.25f, 6}, .size = {20, 10}, .fill = RED));
    assert_pixel_near(image, 4, 10, rgba(255, 0, 0, 191));
    assert_pixel_near(image, 24, 10, rgba(255, 0, 0, 64));
}

TEST(figures_cover_their_areas)
{
    assert_area(SHAPE(MIDDLE, WEFT_FIGURE_CIRCLE, .radius = 25), PI * 625);
    assert_area(SHAPE(MIDDLE, WEFT_FIGURE_ELLIPSE, .size = {60, 30}), PI * 450);
    assert_area(SHAPE(.size = {60, 40}, .radius = 15), 2400 - (4 - PI) * 225);
    assert_area(SHAPE(.size = {60, 20}, .radius = 99), 800 + PI * 100);
    assert_area(SHAPE(MIDDLE, WEFT_FIGURE_PIE, .radius = 30, .sweep = -270), PI * 675);
    assert_pixel(picture(), 40, 40, CLEAR);
    assert_area(SHAPE(MIDDLE, WEFT_FIGURE_ARC, .radius = 20, .sweep = 180, .stroke_width = 6),
                PI * 120);
    assert_pixel(picture(), 32, 52, WHITE);
    assert_area(SHAPE(MIDDLE, WEFT_FIGURE_PIE, .radius = 30, .start_angle = 180, .sweep = 90),
                PI * 225);
    assert_pixel(picture(), 24, 24, WHITE);
    /* Two thirds of the box around a parabola. */
    assert_area(SHAPE(.figure = WEFT_FIGURE_BEZIER, POINTS({2, 2}, {22, 62}, {42, 62}, {62, 2}),
                      .fill = RED),
                1800);
    assert_float_equal(area_of(show(SHAPE(.position = {2, 2.3f}, .size = {60, 0.25f}))), 15, 0.5f);
    assert_int_equal(area_of(show(SHAPE(MIDDLE, WEFT_FIGURE_PIE, .radius = 30))), 0);
}

TEST(caps_and_joins_add_their_areas)
{
    weft_shape_desc line = {
        .figure = WEFT_FIGURE_POLYLINE, POINTS({14, 20}, {46, 44}), .stroke_width = 12};
    assert_area(line, 480);
    line.cap = WEFT_CAP_ROUND;
    assert_area(line, 480 + PI * 36);
    line.cap = WEFT_CAP_SQUARE;
    assert_area(line, 480 + 144);
    line.stroke_width = 0.3f;
    assert_float_equal(area_of(show(line)), 12, 0.5f);

    weft_shape_desc box = {.position = {17, 17}, .size = {30, 30}, .stroke_width = 20};
    assert_area(box, 2400);
    box.join = WEFT_JOIN_ROUND;
    assert_area(box, 2000 + PI * 100);
    box.join = WEFT_JOIN_BEVEL;
    assert_area(box, 2200);
    assert_area(SHAPE(.figure = WEFT_FIGURE_POLYLINE, POINTS({30, 30}, {30, 30}),
                      .stroke_width = 40, .cap = WEFT_CAP_ROUND),
                PI * 400);
}

TEST(a_translucent_stroke_does_not_darken_at_its_joins)
{
    for (int style = 0; style < 3; style++) {
        weft_shape_desc desc = {.figure = WEFT_FIGURE_POLYLINE,
                                POINTS({6, 50}, {16, 12}, {30, 48}, {36, 14}, {56, 16}, {52, 52}),
                                .stroke = VEIL,
                                .stroke_width = 6,
                                .join = (weft_join)style,
                                .cap = (weft_cap)style};
        assert_in_range(count_alphas(show(desc), 128, 128), 600, 1100);
        assert_int_equal(count_alphas(picture(), 130, 255), 0);
    }
    show(SHAPE(.position = {8, 8}, .size = {48, 40}, .radius = 9, .stroke = VEIL,
               .stroke_width = 8));
    assert_int_equal(count_alphas(picture(), 130, 255), 0);
}

TEST(a_spline_passes_through_its_points)
{
    weft_shape_desc desc = {.figure = WEFT_FIGURE_SPLINE,
                            POINTS({8, 8}, {50, 14}, {54, 50}, {20, 40}, {8, 8}),
                            .stroke_width = 3};
    weft_image image = show(desc);
    for (size_t i = 0; i < desc.point_count; i++)
        assert_pixel(image, (int)desc.points[i].x, (int)desc.points[i].y, WHITE);
    assert_pixel(image, 36, 45, CLEAR); /* on the chord */
}

/* Returns the winding number at a point, and stores the distance to the nearest edge in
 * `*distance`. */
static int winding_at(const weft_vec2 *points, size_t count, float x, float y, float *distance)
{
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        weft_vec2 a = points[i], b = points[(i + 1) % count];
        float dx = b.x - a.x, dy = b.y - a.y;
        float t =
            fminf(fmaxf(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy + 1e-9f), 0), 1);
        *distance = fminf(*distance, hypotf(a.x + t * dx - x, a.y + t * dy - y));
        if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) / dy * dx)
            winding += dy > 0 ? 1 : -1;
    }
    return winding;
}

/* Every other trial is aliased, and every other pair of trials is snapped to a grid, so that
 * corners coincide and edges overlap. */
static void assert_random_polygon_is_filled(uint32_t trial, size_t count)
{
    static weft_vec2 points[400];
    uint32_t seed = trial;
    for (size_t i = 0; i < count; i++) {
        points[i].x = random_between(&seed, 1, 63);
        points[i].y = random_between(&seed, 1, 63);
        if (trial % 4 > 1)
            points[i] =
                (weft_vec2){2 + 12 * roundf(points[i].x / 13), 2 + 12 * roundf(points[i].y / 13)};
    }
    weft_image image = show(SHAPE(.figure = WEFT_FIGURE_POLYGON, .points = points,
                                  .point_count = count, .fill = VEIL, .aliased = trial % 2));
    for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64, y = i / 64;
        float distance = INFINITY;
        int winding = winding_at(points, count, (float)x + 0.5f, (float)y + 0.5f, &distance);
        if (distance > (trial % 2 ? 0.05f : 1.5f) && image.pixels[i].a != (winding ? 128 : 0))
            fail_msg("polygon %u has alpha %d at (%d, %d)", trial, image.pixels[i].a, x, y);
    }
}

TEST(random_polygons_are_filled_once_wherever_they_wind)
{
    for (uint32_t trial = 1; trial <= 600; trial++)
        assert_random_polygon_is_filled(trial, 3 + trial / 4 % 10);
}

TEST(a_scribble_with_thousands_of_crossings_is_filled_wherever_it_winds)
{
    for (uint32_t trial = 1; trial <= 16; trial += 2)
        assert_random_polygon_is_filled(trial, 100 + 20 * trial);
}

#define PATH(text) SHAPE(.figure = WEFT_FIGURE_PATH, .path = (text))

TEST(paths_have_holes_and_islands_by_the_nonzero_rule)
{
    assert_area(PATH("M2 2h60v60H2z M8 8v20h20V8z M36 8v20h20V8z M8 36v20h48V36z M12 40h9v9h-9z"),
                3600 - 800 - 960 + 81);
    assert_pixel(picture(), 32, 20, WHITE);
    assert_pixel(picture(), 40, 20, CLEAR);
    assert_pixel(picture(), 15, 44, WHITE);
    assert_area(PATH("M2 2h60v60H2z M8 8h20v20H8z"), 3600);
    assert_area(PATH("M2 2h30v30H2z M12 12h30v30H12z"), 1400);
}

TEST(a_hole_in_line_with_crossings_is_filled_round_once)
{
    const char *const paths[] = {
        "M16 32L64 48 32 16 16 64zM64 0L16 0 0 64 48 48 32 0 64 16zM32 0L0 0 32 32 64 32 48 16 48 "
        "0 32 64zM48 48L32 0 0 32 32 64z",
        "M0 32L64 32 64 64 0 32 64 16 0 0 48 16 48 64 32 32zM32 32L48 16 16 48 32 0 16 16 32 48 64 "
        "0zM64 48L32 16 16 16 32 64 0 32 48 64 0 64 32 32z"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        show(SHAPE(.figure = WEFT_FIGURE_PATH, .path = paths[i], .fill = VEIL, .aliased = true));
        assert_in_range(count_alphas(picture(), 128, 128), 2000, 4000);
        assert_int_equal(count_alphas(picture(), 130, 255), 0);
    }
}

TEST(hundreds_of_holes_in_rows_and_columns_stay_open)
{
    static char path[8192];
    for (int columns = 1; columns <= 15; columns += 7) {
        int length = snprintf(path, sizeof path, "M0 0h64v64H0z");
        for (int i = 0; i < 15 * columns; i++)
            length += snprintf(path + length, sizeof path - (size_t)length, "M%d %dv2h2v-2z",
                               2 + i % columns * 4, 2 + i / columns * 4);
        weft_image image = show(SHAPE(.figure = WEFT_FIGURE_PATH, .path = path, .fill = VEIL));
        assert_int_equal(count_alphas(image, 0, 1), 60 * columns);
        assert_int_equal(count_alphas(image, 127, 129), 64 * 64 - 60 * columns);
    }
}

TEST(path_commands_mean_what_svg_says)
{
    assert_area(PATH("m2,2 40,0 0 4e1-40-.0z"), 1600);
    assert_area(PATH("M2 2Q32 92 62 2"), 1800);
    assert_area(PATH("M2 32q15-45 30 0t30 0"), 900);
    assert_pixel(picture(), 47, 45, WHITE);
    assert_area(PATH("M2 32c10-30 20-30 30 0s20 30 30 0"), 900);
    assert_area(PATH("M32 32h25A25 25 0 1 0 32 57z"), PI * 625 * 3 / 4);
    assert_pixel(picture(), 40, 40, CLEAR);
    assert_area(PATH("M32 32h25A25 25 0 0 1 32 57z"), PI * 625 / 4);
    assert_area(PATH("M32 2a2 1 90 0160e-9 60z"), PI * 225); /* its radii grow to fit */
    assert_pixel(picture(), 44, 32, WHITE);
    assert_fails(weft_shape_create(root, &PATH("M1 2L3")).id, WEFT_ERROR_FORMAT, "character 7");
    assert_fails(weft_shape_create(root, &PATH("L1 2")).id, WEFT_ERROR_FORMAT, "expected M");
    assert_fails(weft_shape_create(root, &PATH("M1 2z 4")).id, WEFT_ERROR_FORMAT, "commands");
}

TEST(gradients_have_their_colours_at_every_pixel)
{
    const weft_gradient_stop stops[] = {{0, RED}, {0.5f, BLUE}, {0.5f, GREEN}, {1, BLACK}};
    for (int radial = 0; radial <= 1; radial++) {
        weft_gradient gradient = {{24, 30}, {48, 48}, radial ? 30 : 0, stops, 4};
        weft_image image = show(SHAPE(.size = {64, 64}, .fill_gradient = gradient));
        for (int i = 0; i < 64 * 64; i++) {
            int column = i % 64, row = i / 64;
            float x = (float)column + 0.5f - 24, y = (float)row + 0.5f - 30;
            float t = fminf(fmaxf(radial ? hypotf(x, y) / 30 : (x * 24 + y * 18) / 900, 0), 1);
            if (fabsf(t - 0.5f) < 0.01f)
                continue;
            weft_color expected = t < 0.5f ? rgba((int)(255.5f - 510 * t), 0, (int)(510 * t), 255)
                                           : rgba(0, (int)(510.5f - 510 * t), 0, 255);
            check_pixel(image, column, row, expected, 4, __FILE__, __LINE__);
        }
    }
    const weft_gradient_stop fade[] = {{0, RED}, {1, CLEAR}};
    show(SHAPE(.size = {64, 64}, .fill_gradient = {{0.5f, 0}, {64.5f, 0}, 0, fade, 2}));
    assert_pixel_near(picture(), 32, 9, rgba(255, 0, 0, 128));
}

TEST(an_edge_is_a_pixel_wide_at_any_scale_or_zoom)
{
    int soft = count_alphas(show(SHAPE(MIDDLE, WEFT_FIGURE_CIRCLE, .radius = 24)), 1, 254);
    assert_in_range(soft, 130, 170);
    show(SHAPE(MIDDLE, WEFT_FIGURE_CIRCLE, .radius = 3));
    for (int i = 0; i < 40; i++)
        draw();
    assert_int_equal(draw()->uploaded_bytes, 0);
    assert_true(weft_camera_set_zoom(weft_scene_camera(engine), 8));
    draw();
    assert_int_equal(count_alphas(picture(), 1, 254), soft);
    assert_true(weft_camera_set_zoom(weft_scene_camera(engine), 1));
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.size = {32, 32}}));
    show(SHAPE(.position = {16, 16}, WEFT_FIGURE_CIRCLE, .radius = 3));
    assert_true(weft_node_set_scale(shown, (weft_vec2){4, 4}));
    draw();
    assert_int_equal(count_alphas(picture(), 1, 254), soft);
    show(SHAPE(.position = {2, 2}, .size = {1, 8}));
    assert_true(weft_node_set_scale(shown, (weft_vec2){16, 1}));
    draw();
    assert_int_equal(count_alphas(picture(), 255, 255), 32 * 16);
    assert_law_holds();
}

TEST(a_fringe_shows_though_its_shape_is_out_of_view)
{
    show(SHAPE(.position = {-10.1f, 8}, .size = {10, 10}));
    assert_true(weft_node_set_rotation(shown, 0.5f));
    assert_law_holds();
    show(SHAPE(.figure = WEFT_FIGURE_POLYLINE, POINTS({-0.3f, 0}, {-0.3f, 64}),
               .stroke_width = 0.5f));
    assert_in_range(picture().pixels[64].a, 20, 30);
    assert_law_holds();
}

TEST(shapes_batch_with_sprites_and_change_without_allocating)
{
    weft_texture texture = solid_texture(BLUE, 8);
    weft_shape_desc desc = {
        .figure = WEFT_FIGURE_PIE, .radius = 20, .sweep = 350, .fill = RED, .stroke = GREEN};
    for (int i = 0; i < 10; i++) {
        add_sprite(root, texture, (float)i, 0);
        shown = weft_shape_create(root, &desc);
    }
    size_t calls = 0;
    for (int frame = 0; frame < 80; frame++) {
        calls = frame == 40 ? heap.calls : calls;
        desc.sweep -= 1;
        assert_true(weft_shape_set(shown, &desc));
        assert_int_equal(draw()->draw_calls, 1);
    }
    assert_int_equal(heap.calls, calls);
}

TEST(a_shape_is_picked_only_where_it_is_painted)
{
    show(SHAPE(MIDDLE, WEFT_FIGURE_CIRCLE, .radius = 20, .stroke_width = 6));
    assert_true(weft_node_listen(shown, NULL));
    assert_int_equal(weft_pointer_pick(engine, (weft_vec2){52, 32}).id, shown.id);
    assert_int_equal(weft_pointer_pick(engine, (weft_vec2){32, 32}).id, 0);
    assert_int_equal(weft_pointer_pick(engine, (weft_vec2){52, 52}).id, 0);
    assert_near(weft_node_bounds(shown).width, 46);
}

TEST(a_bad_descriptor_is_refused_and_changes_nothing)
{
    const weft_gradient_stop falling[] = {{0.6f, RED}, {0.4f, BLUE}};
    show(SHAPE(.size = {10, 10}));
    assert_fails(weft_shape_set(shown, &SHAPE(.radius = NAN)), WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_shape_set(shown, &SHAPE(.stroke_width = -1)), WEFT_ERROR_ARGUMENT, "width");
    assert_fails(weft_shape_set(shown, &SHAPE(POINTS({1, 2}))), WEFT_ERROR_ARGUMENT, "figure");
    assert_fails(
        weft_shape_set(shown, &SHAPE(.figure = WEFT_FIGURE_BEZIER, POINTS({1, 2}, {3, 4}))),
        WEFT_ERROR_ARGUMENT, "three points");
    assert_fails(
        weft_shape_set(shown, &SHAPE(.figure = WEFT_FIGURE_POLYGON, POINTS({1, INFINITY}))),
        WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_shape_set(shown, &SHAPE(.fill_gradient = {.radius = 1, falling, 2})),
                 WEFT_ERROR_ARGUMENT, "stop 1");
    assert_fails(weft_shape_set(shown, &SHAPE(.fill_gradient = {.stops = falling, 1})),
                 WEFT_ERROR_ARGUMENT, "apart");
    static weft_vec2 many[20000];
    assert_fails(weft_shape_set(
                     shown, &SHAPE(.figure = WEFT_FIGURE_POLYGON, .points = many, COUNT_OF(many))),
                 WEFT_ERROR_LIMIT, "16384 points");
    for (int i = 0; i < 1001; i++) /* a star whose every edge crosses nearly all the others */
        many[i] = weft_vec2_rotate((weft_vec2){30, 0}, (float)(i * 500 % 1001) * 360 / 1001);
    assert_fails(weft_shape_set(shown, &SHAPE(.figure = WEFT_FIGURE_POLYGON, .points = many, 1001)),
                 WEFT_ERROR_LIMIT, "cross at most 65536 times");
    assert_fails(weft_shape_set(root, NULL), WEFT_ERROR_ARGUMENT, "shape");
    draw();
    assert_near(area_of(picture()), 100);
}

TEST(degenerate_outlines_on_a_grid_are_drawn_within_their_bounds)
{
    for (uint32_t trial = 1; trial <= 400; trial++) {
        uint32_t seed = trial;
        char path[256] = "M32 32";
        for (uint32_t i = random_below(&seed, 20); i > 0; i--) {
            uint32_t x = 24 + 4 * random_below(&seed, 5), y = 24 + 4 * random_below(&seed, 5);
            (void)snprintf(path + strlen(path), 12, "%s%u %u",
                           (const char *[]){"L", "L", "L", "L", "zM", "M"}[random_below(&seed, 6)],
                           x, y);
        }
        weft_image image =
            show(SHAPE(.figure = WEFT_FIGURE_PATH, .path = path, .fill = RED, .stroke = BLUE,
                       .stroke_width = 3, .join = (weft_join)(trial % 3),
                       .cap = (weft_cap)(trial / 3 % 3)));
        for (int i = 0; i < 64 * 64; i++)
            assert_true(!image.pixels[i].a || (abs(i % 64 - 32) <= 16 && abs(i / 64 - 32) <= 16));
    }
}

TEST(running_out_of_memory_leaks_nothing)
{
    const weft_gradient_stop stops[] = {{0, RED}, {1, BLUE}};
    weft_shape_desc desc = {.figure = WEFT_FIGURE_PATH,
                            .path = "M2 2h60v60H2zM8 8v20h20V8z",
                            .stroke = RED,
                            .fill_gradient = {.radius = 40, stops, 2}};
    for (size_t calls = 1;; calls++) {
        heap.calls_until_failure = calls;
        weft_node shape = weft_shape_create(root, &desc);
        weft_director_step(engine, 0);
        heap.calls_until_failure = 0;
        if (!forgive_failures())
            break;
        assert_true(!shape.id || weft_node_destroy(shape));
    }
    assert_pixel(picture(), 60, 60, BLUE);
}

TEST(a_spike_of_no_width_neither_shows_nor_fades_its_shape)
{
    for (int i = 0; i < 12; i++) {
        const weft_vec2 corners[] = {{20, 20}, {30, 20}, {30, 30},
                                     {20, 30}, {20, 20}, {-900 * (float)i, 7}};
        weft_vec2 points[COUNT_OF(corners)];
        for (size_t k = 0; k < COUNT_OF(points); k++)
            points[k] = corners[(k + (size_t)i) % COUNT_OF(points)];
        show(SHAPE(.figure = WEFT_FIGURE_POLYGON, .points = points, COUNT_OF(points)));
        assert_int_equal(count_alphas(picture(), 255, 255), 100);
        assert_int_equal(count_alphas(picture(), 1, 254), 0);
    }
}

TEST(edges_that_all_but_retrace_each_other_leave_no_triangle_twice)
{
    const struct {
        const char *path;
        weft_vec2 seen;
    } cases[] = {
        {"M0 32L53.3333333 10.6666667 21.3333333 53.3333333 32 64zM32 10.6666667L64 21.3333333 "
         "53.3333333 0 64 64zM32 32L32 64 64 42.6666667 10.6666667 64 64 10.6666667z",
         {37, 55}},
        {"M25.6 38.4L38.4 12.8 0 0 64 38.4zM64 51.2L38.4 12.8 0 64 51.2 38.4zM0 25.6L38.4 12.8 64 "
         "25.6 64 38.4 51.2 38.4 25.6 0 12.8 12.8 25.6 25.6zM0 0L0 51.2 38.4 51.2 38.4 25.6 64 64 "
         "64 12.8zM0 64L0 38.4 38.4 0 0 12.8 64 38.4 25.6 25.6 38.4 51.2 12.8 0z",
         {30.4f, 45.6f}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int step = 0; step < 24; step++) {
            float scale = 8 * exp2f((float)step / 4);
            show(SHAPE(.figure = WEFT_FIGURE_PATH, .path = cases[i].path, .fill = VEIL));
            weft_node_set_scale(shown, (weft_vec2){scale, scale});
            weft_node_set_position(shown, weft_vec2_scale(cases[i].seen, -scale));
            draw();
            assert_int_equal(picture().pixels[0].a, 128);
        }
    }
}

TEST(a_spike_may_hide_another_where_a_polygon_closes)
{
    assert_area(PATH("M2 26L14 2 14 26 2 14 62 26 14 38 14 14 14 62 14 2z"), 576);
}

TEST(a_round_figure_has_a_round_stroke_however_tight_its_bends)
{
    assert_area(SHAPE(MIDDLE, WEFT_FIGURE_CIRCLE, .radius = 0.25f, .stroke_width = 40), PI * 410);
    assert_area(SHAPE(MIDDLE, WEFT_FIGURE_ELLIPSE, .size = {20, 0.5f}, .stroke_width = 20),
                408 + PI * 100);
    assert_pixel(picture(), 53, 32, CLEAR);
}

TEST(a_zero_in_a_file_is_not_the_default)
{
    static const struct {
        const char *keys;
        float area;
    } cases[] = {{"\"fill\": \"#00000000\"", 0},
                 {"\"stroke\": \"#00000000\"", 0},
                 {"\"stroke\": \"#ff0000\", \"stroke_width\": 0", 0},
                 {"\"fill\": \"#ff0000\", \"stroke\": \"#ff0000\", \"stroke_width\": 0", 100},
                 {"\"stroke_width\": 0", 100},
                 {"\"figure\": \"arc\", \"radius\": 9, \"stroke_width\": 0", 0},
                 {"\"figure\": \"pie\", \"radius\": 9, \"sweep\": 0", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{\"weft\": 1, \"nodes\": [{\"type\": \"shape\", \"size\": [10, 10], %s}]}",
                       cases[i].keys);
        mount_text("zero.json", text);
        assert_true(weft_scene_load(engine, "zero.json"));
        draw();
        assert_near(area_of(picture()), cases[i].area);
        assert_true(weft_node_destroy(weft_node_first_child(root)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_rectangle_on_whole_pixels_is_sharp_and_one_between_them_is_smooth),
        ENGINE_TEST(figures_cover_their_areas),
        ENGINE_TEST(caps_and_joins_add_their_areas),
        ENGINE_TEST(a_translucent_stroke_does_not_darken_at_its_joins),
        ENGINE_TEST(a_spline_passes_through_its_points),
        ENGINE_TEST(random_polygons_are_filled_once_wherever_they_wind),
        ENGINE_TEST(a_scribble_with_thousands_of_crossings_is_filled_wherever_it_winds),
        ENGINE_TEST(paths_have_holes_and_islands_by_the_nonzero_rule),
        ENGINE_TEST(a_hole_in_line_with_crossings_is_filled_round_once),
        ENGINE_TEST(hundreds_of_holes_in_rows_and_columns_stay_open),
        ENGINE_TEST(path_commands_mean_what_svg_says),
        ENGINE_TEST(gradients_have_their_colours_at_every_pixel),
        ENGINE_TEST(an_edge_is_a_pixel_wide_at_any_scale_or_zoom),
        ENGINE_TEST(a_fringe_shows_though_its_shape_is_out_of_view),
        ENGINE_TEST(shapes_batch_with_sprites_and_change_without_allocating),
        ENGINE_TEST(a_shape_is_picked_only_where_it_is_painted),
        ENGINE_TEST(a_bad_descriptor_is_refused_and_changes_nothing),
        ENGINE_TEST(degenerate_outlines_on_a_grid_are_drawn_within_their_bounds),
        ENGINE_TEST(running_out_of_memory_leaks_nothing),
        ENGINE_TEST(a_spike_of_no_width_neither_shows_nor_fades_its_shape),
        ENGINE_TEST(edges_that_all_but_retrace_each_other_leave_no_triangle_twice),
        ENGINE_TEST(a_spike_may_hide_another_where_a_polygon_closes),
        ENGINE_TEST(a_round_figure_has_a_round_stroke_however_tight_its_bends),
        ENGINE_TEST(a_zero_in_a_file_is_not_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
