/* Tests of shapes under unequal scale and skew. The expected coverage of each pixel comes from
 * sampling it at many points, and asking of each whether the figure's definition includes it. */
#include "support.h"

#include <weft/camera.h>
#include <weft/clip.h>
#include <weft/layer.h>
#include <weft/pointer.h>
#include <weft/screen.h>
#include <weft/shape.h>

enum {
    SIDE = 64,
    SAMPLES = 144 /* in a pixel, as a Fibonacci lattice, so that no two share a row or a column */
};

#define VEIL ((weft_color){255, 255, 255, 128})
#define POINTS(...)                                                                                \
    .points = (const weft_vec2[]){__VA_ARGS__},                                                    \
    .point_count = COUNT_OF(((const weft_vec2[]){__VA_ARGS__}))
#define SHAPE(...) ((weft_shape_desc){__VA_ARGS__})

/* A polyline has round joins and caps, or is one line. A rectangle has miters, or a radius. */
static bool is_on_polyline(const weft_shape_desc *desc, weft_vec2 p)
{
    for (size_t i = 1; i < desc->point_count; i++) {
        weft_vec2 a = desc->points[i - 1], b = desc->points[i];
        float dx = b.x - a.x, dy = b.y - a.y;
        float t = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy);
        if (desc->cap == WEFT_CAP_BUTT && (t < 0 || t > 1))
            continue;
        t = t < 0 ? 0 : t > 1 ? 1 : t;
        float x = a.x + t * dx - p.x, y = a.y + t * dy - p.y;
        if (4 * (x * x + y * y) <= desc->stroke_width * desc->stroke_width)
            return true;
    }
    return false;
}

static bool is_in_polygon(const weft_shape_desc *desc, weft_vec2 p)
{
    bool inside = false;
    for (size_t i = 0; i < desc->point_count; i++) {
        weft_vec2 a = desc->points[i], b = desc->points[(i + 1) % desc->point_count];
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static bool is_painted(const weft_shape_desc *desc, weft_vec2 p)
{
    if (desc->figure == WEFT_FIGURE_POLYLINE)
        return is_on_polyline(desc, p);
    if (desc->figure == WEFT_FIGURE_POLYGON)
        return is_in_polygon(desc, p);
    weft_vec2 half = {desc->size.x / 2, desc->size.y / 2};
    float r = desc->radius, distance = sqrtf(p.x * p.x + p.y * p.y) - r;
    if (desc->figure == WEFT_FIGURE_RECT) {
        float x = fabsf(p.x - half.x) - half.x + r, y = fabsf(p.y - half.y) - half.y + r;
        distance = (r > 0 && x > 0 && y > 0 ? sqrtf(x * x + y * y) : x > y ? x : y) - r;
    }
    return desc->stroke_width > 0 ? fabsf(distance) <= desc->stroke_width / 2 : distance <= 0;
}

static void sample_coverage(const weft_shape_desc *desc, weft_affine m, float coverage[SIDE * SIDE])
{
    float determinant = m.a * m.d - m.b * m.c;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE, hits = 0;
        for (int k = 0; k < SAMPLES; k++) {
            float x = (float)column + ((float)k + 0.5f) / SAMPLES - m.tx;
            float y = (float)row + ((float)(k * 89 % SAMPLES) + 0.5f) / SAMPLES - m.ty;
            hits += is_painted(desc, (weft_vec2){(m.d * x - m.c * y) / determinant,
                                                 (m.a * y - m.b * x) / determinant});
        }
        coverage[i] = (float)hits / SAMPLES;
    }
}

typedef struct comparison {
    float drawn, expected; /* areas, in pixels */
    int strays;            /* pixels whose coverage is wrong by more than 0.4 */
    float typical;         /* root mean square error, over the pixels that are partly covered */
} comparison;

static comparison compare(const weft_shape_desc *desc, weft_affine to_pixels)
{
    static float coverage[SIDE * SIDE];
    sample_coverage(desc, to_pixels, coverage);
    draw();
    weft_image image = picture();
    comparison result = {0};
    float squares = 0, edge_pixels = 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        float drawn = (float)image.pixels[i].a / 255, error = fabsf(drawn - coverage[i]);
        result.drawn += drawn;
        result.expected += coverage[i];
        result.strays += error > 0.4f;
        squares += error * error;
        edge_pixels += (float)(coverage[i] > 0 && coverage[i] < 1);
    }
    result.typical = sqrtf(squares / edge_pixels);
    return result;
}

/* An edge with no anti-aliasing has a typical error of 0.3. A hairline has up to 0.17, since it is
 * shared between two pixels even where it lies within one. Only the tips of a figure stray. */
static void assert_covers(const weft_shape_desc *desc, weft_affine to_pixels, uint32_t trial)
{
    comparison c = compare(desc, to_pixels);
    if (c.strays > 2 || c.typical > 0.17f || fabsf(c.drawn - c.expected) > 1 + c.expected / 10)
        fail_msg("case %u covers %g pixels for %g, with a typical error of %g, and %d strays",
                 trial, (double)c.drawn, (double)c.expected, (double)c.typical, c.strays);
    assert_law_holds();
}

static weft_node add_scaled(weft_node parent, const weft_shape_desc *desc, weft_vec2 scale)
{
    weft_node shape = weft_shape_create(parent, desc);
    assert_true(weft_node_set_scale(shape, scale));
    return shape;
}

TEST(a_flipping_card_keeps_its_height_and_its_sides_fade)
{
    const float scales[] = {0.5f, 0.3f, 0.1f, -0.05f, 0.02f, 0.002f};
    for (uint32_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        weft_shape_desc card = {
            .position = {20.3f, 10}, .size = {40, 44}, .radius = i % 2 ? 6 : 0, .stroke_width = 2};
        weft_node shape = add_scaled(root, &card, (weft_vec2){scales[i / 2], 1});
        assert_covers(&card, (weft_affine){scales[i / 2], 0, 0, 1, 20.3f, 10}, i);
        weft_image image = picture();
        for (int x = 0; x < SIDE; x++) {
            assert_pixel(image, x, 7, CLEAR);
            assert_pixel(image, x, 56, CLEAR);
        }
        assert_true(weft_node_destroy(shape));
    }
}

TEST(a_chart_in_the_units_of_its_data_is_a_zigzag)
{
    weft_shape_desc chart = {.position = {6, 4},
                             WEFT_FIGURE_POLYLINE,
                             POINTS({0, 200}, {1, 900}, {2, 400}, {3, 1000}, {4, 100}, {5, 600}),
                             .stroke_width = 0.2f};
    add_scaled(root, &chart, (weft_vec2){10, 0.05f});
    assert_covers(&chart, (weft_affine){10, 0, 0, 0.05f, 6, 4}, 0);
}

static weft_shape_desc any_figure(uint32_t trial, uint32_t *seed, weft_vec2 points[6])
{
    weft_shape_desc desc = {.stroke_width = exp2f(random_between(seed, -2, 2))};
    for (int i = 0; i < 6; i++) /* round the origin, so that they do not cross */
        points[i] = weft_vec2_rotate((weft_vec2){random_between(seed, 6, 16), 0}, 60 * (float)i);
    desc.figure = (const weft_figure[]){WEFT_FIGURE_RECT, WEFT_FIGURE_CIRCLE, WEFT_FIGURE_POLYLINE,
                                        WEFT_FIGURE_RECT}[trial % 4];
    desc.size = (weft_vec2){18, 12};
    desc.radius = (const float[]){0, 14, 0, 4}[trial % 4];
    bool is_filled = trial % 12 >= 8;
    if (desc.figure == WEFT_FIGURE_POLYLINE) {
        desc.figure = is_filled ? WEFT_FIGURE_POLYGON : WEFT_FIGURE_POLYLINE;
        desc.points = points;
        desc.point_count = trial % 12 == 2 ? 2 : 6;
        desc.join = WEFT_JOIN_ROUND;
        desc.cap = trial % 12 == 2 ? WEFT_CAP_BUTT : WEFT_CAP_ROUND;
    }
    desc.stroke_width = is_filled ? 0 : desc.stroke_width;
    return desc;
}

/* The parent is a plain node, or a render group, whose children have a space of their own. */
static weft_node any_parent(uint32_t trial)
{
    if (trial % 5 == 0)
        return weft_layer_create(root, NULL);
    if (trial % 5 == 1)
        return weft_clip_create(root, &(weft_clip_desc){.invert = true});
    return weft_node_create(root, NULL);
}

TEST(figures_have_their_coverage_under_random_transforms)
{
    for (uint32_t trial = 0; trial < 120; trial++) {
        uint32_t seed = trial + 1;
        weft_vec2 points[6];
        weft_shape_desc desc = any_figure(trial, &seed, points);
        weft_node parent = any_parent(trial), shape = weft_shape_create(parent, &desc);
        weft_node squashed = random_below(&seed, 3) ? parent : shape;
        weft_vec2 scale = {random_between(&seed, 1, 2), exp2f(random_between(&seed, -5, -0.5f))};
        scale.y *= random_below(&seed, 2) ? 1 : -1;
        assert_true(weft_node_set_scale(squashed, scale));
        assert_true(weft_node_set_position(parent, (weft_vec2){32.2f, 31.7f}));
        assert_true(weft_node_set_rotation(parent, 15 * (float)random_below(&seed, 24)));
        assert_true(weft_node_set_rotation(shape, random_between(&seed, 0, 360)));
        if (random_below(&seed, 2))
            assert_true(weft_node_set_skew(shape, (weft_vec2){random_between(&seed, -60, 60), 0}));
        assert_covers(&desc, weft_node_world_transform(shape), trial);
        assert_true(weft_node_destroy(parent));
    }
}

static int count_alphas(int low, int high)
{
    weft_image image = picture();
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += image.pixels[i].a >= low && image.pixels[i].a <= high;
    return count;
}

TEST(a_squashed_stroke_stays_within_two_pixels_of_its_bounds)
{
    for (uint32_t trial = 1; trial <= 300; trial++) {
        uint32_t seed = trial;
        weft_vec2 points[5], scale = {2, exp2f(random_between(&seed, -14, 0))};
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i].x = 2 * (float)random_below(&seed, 5) - 4;
            points[i].y = 2 * (float)random_below(&seed, 5) - 4;
        }
        weft_shape_desc desc = {.position = {32, 32},
                                WEFT_FIGURE_POLYLINE + trial % 3,
                                .points = points,
                                COUNT_OF(points),
                                .fill = trial % 2 ? RED : CLEAR,
                                .stroke_width = 2,
                                .join = (weft_join)(trial / 3 % 3),
                                .cap = (weft_cap)(trial / 9 % 3),
                                .aliased = trial % 7 == 0};
        weft_node shape = add_scaled(root, &desc, scale);
        assert_true(weft_node_set_skew(shape, (weft_vec2){random_between(&seed, -80, 80), 0}));
        assert_true(weft_node_set_rotation(shape, 90 * (float)random_below(&seed, 4)));
        weft_rect bounds = weft_node_bounds(shape);
        draw();
        weft_image image = picture();
        for (int i = 0; i < SIDE * SIDE; i++) {
            int column = i % SIDE, row = i / SIDE;
            float x = (float)column + 0.5f - bounds.x, y = (float)row + 0.5f - bounds.y;
            if (image.pixels[i].a &&
                (x < -2 || y < -2 || x > bounds.width + 2 || y > bounds.height + 2))
                fail_msg("case %u paints (%d, %d)", trial, column, row);
        }
        assert_true(weft_node_destroy(shape));
    }
}

TEST(a_squashed_stroke_beside_the_view_shows_at_no_level)
{
    add_scaled(root,
               &SHAPE(.position = {80, 15}, WEFT_FIGURE_POLYLINE,
                      POINTS({2, 1}, {8, 5}, {2, 4}, {3, 6}), .stroke_width = 3,
                      .join = WEFT_JOIN_ROUND),
               (weft_vec2){16, 0.0625f});
    assert_law_holds();
    assert_int_equal(count_alphas(1, 255), 0);
}

TEST(a_stretched_translucent_stroke_does_not_darken_at_its_joins)
{
    for (int style = 0; style < 3; style++) {
        weft_shape_desc desc = {.figure = WEFT_FIGURE_POLYLINE,
                                POINTS({6, 50}, {16, 12}, {30, 48}, {36, 14}, {56, 16}, {52, 52}),
                                .stroke = VEIL,
                                .stroke_width = 6,
                                .join = (weft_join)style,
                                .cap = (weft_cap)style};
        weft_node shape = add_scaled(root, &desc, (weft_vec2){0.5f, 1});
        assert_true(weft_node_set_skew(shape, (weft_vec2){20, 0}));
        assert_true(weft_node_set_position(shape, (weft_vec2){16, 0}));
        draw();
        assert_in_range(count_alphas(128, 128), 200, 550);
        assert_int_equal(count_alphas(130, 255), 0);
        assert_true(weft_node_destroy(shape));
    }
}

TEST(an_aliased_stroke_is_never_thinner_than_a_pixel)
{
    add_scaled(
        root,
        &SHAPE(.position = {10.3f, 10}, .size = {400, 40}, .stroke_width = 2, .aliased = true),
        (weft_vec2){0.05f, 1});
    draw();
    assert_int_equal(count_alphas(1, 254), 0);
    assert_int_equal(count_alphas(255, 255), 2 * (20 * 2) + 2 * 38);
}

TEST(a_cached_shape_follows_the_stretch_of_the_screen)
{
    weft_shape_desc ring = {
        .position = {8, 30}, WEFT_FIGURE_CIRCLE, .radius = 7, .stroke_width = 1};
    weft_shape_create(root, &ring);
    for (int i = 0; i < 40; i++)
        draw();
    assert_int_equal(draw()->uploaded_bytes, 0);
    /* Its mean scale is still 1. */
    assert_true(
        weft_screen_configure(engine, &(weft_screen_desc){{16, 256}, .fit = WEFT_FIT_STRETCH}));
    assert_covers(&ring, (weft_affine){4, 0, 0, 0.25f, 32, 7.5f}, 0);
}

TEST(a_squashed_stroke_is_picked_where_it_is_painted)
{
    weft_node card =
        add_scaled(root, &SHAPE(.position = {10, 10}, .size = {400, 40}, .stroke_width = 2),
                   (weft_vec2){0.05f, 1});
    assert_true(weft_node_listen(card, NULL));
    draw();
    assert_int_equal(weft_pointer_pick(engine, (weft_vec2){20, 10.5f}).id, card.id);
    assert_int_equal(weft_pointer_pick(engine, (weft_vec2){20, 14}).id, 0);
}

TEST(a_card_flips_without_allocating_and_survives_running_out_of_memory)
{
    weft_node card =
        weft_shape_create(root, &SHAPE(.position = {10, 10}, .size = {40, 40}, .radius = 6,
                                       .fill = RED, .stroke = BLUE, .stroke_width = 2));
    assert_true(weft_node_set_scale(card, (weft_vec2){0.5f, 1}));
    size_t calls = 1;
    do {
        heap.calls_until_failure = calls++;
        weft_director_step(engine, 0);
        heap.calls_until_failure = 0;
    } while (forgive_failures());
    draw();
    assert_pixel(picture(), 20, 10, BLUE);
    for (int frame = 0; frame < 120; frame++) {
        calls = frame == 80 ? heap.calls : calls;
        assert_true(weft_node_set_scale(card, (weft_vec2){(float)(frame % 40 - 20) / 20, 1}));
        draw();
    }
    assert_int_equal(heap.calls, calls);
}

static const weft_shape_desc small_ring = {
    .position = {32, 32}, WEFT_FIGURE_CIRCLE, .radius = 3, .stroke_width = 0.5f};

static void assert_ring_is_sharp(float zoom)
{
    comparison c = compare(&small_ring, (weft_affine){zoom, 0, 0, zoom, 32, 32});
    assert_float_equal(c.typical, 0, 0.06f);
    assert_law_holds();
}

TEST(a_shape_is_sharp_under_any_zoom_in_a_layer_node_or_not)
{
    for (int is_in_layer = 0; is_in_layer <= 1; is_in_layer++) {
        weft_node parent =
            is_in_layer ? weft_layer_create(root, NULL) : weft_node_create(root, NULL);
        weft_shape_create(parent, &small_ring);
        for (int step = 0; step < 8; step++) {
            float zoom = 2 + 0.9f * (float)step;
            assert_true(weft_camera_set_zoom(weft_scene_camera(engine), zoom));
            assert_ring_is_sharp(zoom);
        }
        assert_true(weft_node_destroy(parent));
    }
}

TEST(a_shape_is_sharp_in_the_texels_of_a_layer_node)
{
    weft_shape_create(
        weft_layer_create(root, &(weft_layer_desc){.size = {64, 64}, .resolution = 8}),
        &small_ring);
    assert_true(weft_camera_set_zoom(weft_scene_camera(engine), 8));
    assert_ring_is_sharp(8);
}

TEST(a_shape_is_sharp_in_a_camera_target_whatever_the_density_of_the_screen)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = SIDE, .height = SIDE});
    weft_camera camera =
        weft_camera_create(engine, &(weft_camera_desc){.layers = 2, .target = target});
    assert_true(weft_camera_set_zoom(camera, 8));
    assert_true(weft_node_set_layers(weft_shape_create(root, &small_ring), 2));
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.size = {16, 16}}));
    assert_true(weft_node_set_scale(add_sprite(root, target, 0, 0), (weft_vec2){0.25f, 0.25f}));
    assert_ring_is_sharp(8);
}

/* The closer camera comes and goes, and the shape is retained and streamed by turns. */
TEST(each_camera_gives_a_shape_an_edge_of_its_own_pixels)
{
    weft_shape_create(root, &small_ring);
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 8, .height = 8});
    assert_true(weft_camera_set_zoom(weft_scene_camera(engine), 2));
    for (int turn = 0; turn < 2; turn++) {
        assert_ring_is_sharp(2);
        weft_camera closer = weft_camera_create(engine, &(weft_camera_desc){.target = target});
        assert_true(weft_camera_set_zoom(closer, 2));
        assert_ring_is_sharp(2);
        assert_true(weft_camera_set_zoom(closer, 32));
        assert_ring_is_sharp(2);
        size_t calls = heap.calls;
        draw();
        assert_int_equal(heap.calls, calls);
        assert_true(weft_camera_destroy(closer));
    }
    for (int frame = 0; frame < 8; frame++)
        draw();
    assert_int_equal(draw()->uploaded_bytes, 0);
}

TEST(a_thin_line_stays_visible_on_a_mini_map_as_it_moves)
{
    weft_node road = weft_shape_create(root, &(weft_shape_desc){.size = {400, 4}});
    weft_camera map = weft_camera_create(
        engine, &(weft_camera_desc){.viewport = {0, 32, 32, 32}, .background = {0, 0, 0, 255}});
    assert_true(weft_camera_set_zoom(map, 0.125f) && weft_camera_set_center(map, (weft_vec2){0}));
    for (int y = 0; y < 8; y++) {
        weft_node_set_position(road, (weft_vec2){-200, (float)y});
        draw();
        weft_image image = picture();
        int sum = 0;
        for (int row = 40; row < 56; row++)
            sum += image.pixels[row * image.width + 16].r;
        assert_in_range(sum, 124, 132); /* half a pixel's worth */
    }
    assert_law_holds();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_flipping_card_keeps_its_height_and_its_sides_fade),
        ENGINE_TEST(a_chart_in_the_units_of_its_data_is_a_zigzag),
        ENGINE_TEST(figures_have_their_coverage_under_random_transforms),
        ENGINE_TEST(a_squashed_stroke_stays_within_two_pixels_of_its_bounds),
        ENGINE_TEST(a_squashed_stroke_beside_the_view_shows_at_no_level),
        ENGINE_TEST(a_stretched_translucent_stroke_does_not_darken_at_its_joins),
        ENGINE_TEST(an_aliased_stroke_is_never_thinner_than_a_pixel),
        ENGINE_TEST(a_cached_shape_follows_the_stretch_of_the_screen),
        ENGINE_TEST(a_squashed_stroke_is_picked_where_it_is_painted),
        ENGINE_TEST(a_card_flips_without_allocating_and_survives_running_out_of_memory),
        ENGINE_TEST(a_shape_is_sharp_under_any_zoom_in_a_layer_node_or_not),
        ENGINE_TEST(a_shape_is_sharp_in_the_texels_of_a_layer_node),
        ENGINE_TEST(a_shape_is_sharp_in_a_camera_target_whatever_the_density_of_the_screen),
        ENGINE_TEST(each_camera_gives_a_shape_an_edge_of_its_own_pixels),
        ENGINE_TEST(a_thin_line_stays_visible_on_a_mini_map_as_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
