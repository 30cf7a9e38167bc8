/* A dashboard made of shapes, two of which change every frame. It takes one draw. */
#include "../demos.h"

#include <weft/shape.h>

#include <math.h>

enum {
    SAMPLES = 12
};

static const weft_gradient_stop night[] = {{0, {52, 60, 110, 255}}, {1, {14, 16, 34, 255}}};
static const weft_gradient_stop heat[] = {
    {0, {70, 200, 255, 255}}, {0.5f, {255, 225, 90, 255}}, {1, {255, 70, 110, 255}}};

static float clock_of(weft_node node)
{
    return (float)weft_director_time(weft_node_engine(node));
}

static void swing_gauge(weft_node gauge, float seconds, void *user_data)
{
    (void)seconds;
    (void)user_data;
    weft_shape_set(gauge, &(weft_shape_desc){.figure = WEFT_FIGURE_ARC,
                                             .radius = 64,
                                             .start_angle = 135,
                                             .sweep = 190 + 80 * sinf(clock_of(gauge)),
                                             .stroke_gradient = {{-70, 0}, {70, 0}, 0, heat, 3},
                                             .stroke_width = 16,
                                             .cap = WEFT_CAP_ROUND});
}

static void roll_chart(weft_node chart, float seconds, void *user_data)
{
    (void)seconds;
    (void)user_data;
    weft_vec2 points[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        points[i] = (weft_vec2){30 * (float)i, 50 * sinf(clock_of(chart) + 0.31f * (float)(i * i))};
    weft_shape_set(chart, &(weft_shape_desc){.figure = WEFT_FIGURE_SPLINE,
                                             .points = points,
                                             .point_count = SAMPLES,
                                             .stroke_gradient = {{0, 50}, {0, -50}, 0, heat, 3},
                                             .stroke_width = 4,
                                             .join = WEFT_JOIN_ROUND,
                                             .cap = WEFT_CAP_ROUND});
}

static bool add_still_life(weft_node root)
{
    const weft_color glass = {255, 255, 255, 20}, rim = {255, 255, 255, 70};
    const weft_vec2 star[] = {{0, -44}, {26, 36}, {-42, -14}, {42, -14}, {-26, 36}};
    const weft_vec2 bolt[] = {{-50, 25}, {-20, -25}, {10, 25}, {50, -25}};
    const weft_shape_desc shapes[] = {
        {.size = {640, 360}, .fill_gradient = {{320, 0}, .radius = 480, night, 2}},
        {.position = {20, 20}, .size = {200, 190}, .radius = 18, .fill = glass, .stroke = rim},
        {.position = {240, 20}, .size = {380, 190}, .radius = 18, .fill = glass, .stroke = rim},
        {.position = {80, 288},
         WEFT_FIGURE_POLYGON,
         .points = star,
         .point_count = 5,
         .fill = heat[1].color},
        {.position = {200, 285},
         WEFT_FIGURE_CIRCLE,
         .radius = 42,
         .fill_gradient = {{-14, -14}, .radius = 64, heat, 3}},
        {.position = {330, 285},
         WEFT_FIGURE_POLYLINE,
         .points = bolt,
         .point_count = 4,
         .stroke = rim,
         .stroke_width = 18,
         .join = WEFT_JOIN_ROUND},
        {.position = {455, 285},
         WEFT_FIGURE_PIE,
         .radius = 42,
         .start_angle = 30,
         .sweep = 300,
         .fill = heat[0].color},
        {.position = {565, 262},
         WEFT_FIGURE_PATH,
         .path = "M0 0C-16-36-60-12-36 24Q-24 44 0 64Q24 44 36 24C60-12 16-36 0 0zM0 16a9 9 0 1 1 "
                 "0 18a9 9 0 1 1 0-18z",
         .fill = heat[2].color},
    };
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof shapes / sizeof *shapes; i++)
        ok = weft_shape_create(root, &shapes[i]).id != 0;
    return ok;
}

static bool add_moving(weft_node root, weft_vec2 position, weft_update_fn update)
{
    return weft_node_set_update(weft_shape_create(root, &(weft_shape_desc){.position = position}),
                                update);
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine);
    return add_still_life(root) && add_moving(root, (weft_vec2){120, 122}, swing_gauge) &&
           add_moving(root, (weft_vec2){265, 115}, roll_chart);
}

const demo demo_shapes = {"shapes", "smooth shapes and gradients in one draw", 640, 360, 0, build};
