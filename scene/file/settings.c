/* The keys of a scene file that apply to the whole engine: its size, screen, cameras and test
 * settings. */
#include "scene_file.h"

#include "engine/io/image.h"
#include "scene/render/picture.h"

static const weft_test_settings default_test_settings = {.budget = WEFT_NO_BUDGET};

static bool read_size(json_t *value, void *context)
{
    weft_scene_settings *settings = context;
    if (json_array_size(value) != 2)
        return weft_value_mismatch(value, "[width, height]");
    return weft_value_integer(json_array_get(value, 0), 1, WEFT_MAX_IMAGE_SIDE, &settings->width) &&
           weft_value_integer(json_array_get(value, 1), 1, WEFT_MAX_IMAGE_SIDE, &settings->height);
}

static bool read_layer(json_t *item, const char *name, void *context)
{
    (void)name;
    int bit = 0;
    bool ok = weft_value_integer(item, 0, 31, &bit);
    *(uint32_t *)context |= 1u << (ok ? bit : 0);
    return ok;
}

bool weft_field_layers(const json_t *object, uint32_t *layers)
{
    if (weft_field(object, "layers"))
        *layers = 0;
    return weft_field_each(object, "layers", WEFT_IN_ARRAY, read_layer, layers);
}

static bool read_rect(json_t *value, void *context)
{
    return weft_value_rect(value, context);
}

/* It reads into the last of the cameras. */
typedef struct camera_reader {
    const weft_load_context *loading;
    weft_cameras *cameras;
} camera_reader;

static bool apply_filters(void *context, const weft_layer_filter *filters, size_t count)
{
    const camera_reader *r = context;
    return weft_picture_set_filters(r->loading->scene, weft_array_last(r->cameras), filters, count);
}

static bool read_camera(json_t *value, void *context)
{
    const camera_reader *r = context;
    weft_camera_state *camera = weft_array_last(r->cameras);
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object");
    weft_warn_of_unknown_keys(value,
                              WEFT_KEYS("center", "zoom", "rotation", "viewport", "bounds",
                                        "layers", "background", "filters"),
                              NULL);
    camera->has_center = weft_field(value, "center") != NULL;
    return weft_field_vec2(value, "center", &camera->center) &&
           weft_field_number(value, "zoom", &camera->zoom) &&
           weft_field_number(value, "rotation", &camera->rotation) &&
           weft_field_with(value, "viewport", read_rect, &camera->viewport) &&
           weft_refuse_zero(value, "viewport", weft_rect_is_zero(camera->viewport),
                            "leave it out for the whole screen") &&
           weft_field_with(value, "bounds", read_rect, &camera->bounds) &&
           weft_refuse_zero(value, "bounds", weft_rect_is_zero(camera->bounds),
                            "leave it out for a free camera") &&
           weft_field_layers(value, &camera->layers) &&
           weft_field_color(value, "background", &camera->background) &&
           weft_check_camera(camera) &&
           weft_load_filters(r->loading, value, apply_filters, context);
}

static bool read_extra_camera(json_t *item, const char *name, void *context)
{
    (void)name;
    const camera_reader *r = context;
    if (r->cameras->count == WEFT_MAX_CAMERAS)
        return weft_fail(WEFT_ERROR_LIMIT, "an engine has at most %d cameras", WEFT_MAX_CAMERAS);
    r->cameras->items[r->cameras->count++] = weft_camera_make(r->loading->scene);
    return read_camera(item, context);
}

static bool read_screen(json_t *value, void *context)
{
    weft_screen_desc *screen = context;
    int fit = WEFT_FIT_LETTERBOX, pixel_art = WEFT_PIXEL_ART_OFF;
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object");
    weft_warn_of_unknown_keys(value, WEFT_KEYS("size", "fit", "bars", "snap", "pixel_art"), NULL);
    bool ok =
        weft_field_choice(value, "fit",
                          WEFT_KEYS("letterbox", "fill", "stretch", "expand", "integer"), &fit) &&
        weft_field_choice(value, "pixel_art", WEFT_KEYS("off", "nearest", "design_grid"),
                          &pixel_art);
    screen->pixel_art = (weft_pixel_art)pixel_art;
    screen->fit = (weft_fit)fit;
    return ok && weft_field_vec2(value, "size", &screen->size) &&
           weft_refuse_zero(value, "size", screen->size.x == 0 && screen->size.y == 0,
                            "leave it out for units of pixels") &&
           weft_field_color(value, "bars", &screen->bars) &&
           weft_field_bool(value, "snap", &screen->snap) && weft_check_screen(screen);
}

static bool read_time(json_t *value, void *context)
{
    double *time = context;
    *time = json_number_value(value);
    return (json_is_number(value) && *time >= 0 && *time <= 1e9) ||
           weft_value_mismatch(value, "seconds from 0 to 1e9");
}

static bool read_tolerance(json_t *value, void *context)
{
    weft_test_settings *test = context;
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object such as {\"channel\": 2, \"pixels\": 0}");
    weft_warn_of_unknown_keys(value, WEFT_KEYS("channel", "pixels", "portable"), NULL);
    return weft_field_bool(value, "portable", &test->is_portable) &&
           weft_field_integer(value, "channel", 0, 255, &test->channel_tolerance) &&
           weft_field_integer(value, "pixels", 0, INT32_MAX, &test->pixel_tolerance);
}

static bool read_limit(json_t *value, void *context)
{
    double *limit = context;
    *limit = json_number_value(value);
    return (json_is_number(value) && *limit >= 0) || weft_value_mismatch(value, "a number from 0");
}

static bool read_test_settings(json_t *value, void *context)
{
    static const char *const keys[] = {WEFT_BUDGET_KEYS, "time", "frames", "tolerance", NULL};
    weft_test_settings *test = context;
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object");
    weft_warn_of_unknown_keys(value, keys, NULL);
    bool ok = weft_field_with(value, "time", read_time, &test->time) &&
              weft_field_integer(value, "frames", 0, 1000000, &test->frames) &&
              weft_field_with(value, "tolerance", read_tolerance, test);
    for (int i = 0; ok && i < WEFT_BUDGETS; i++)
        ok = weft_field_with(value, keys[i], read_limit, &test->budget.limits[i]);
    return ok;
}

bool weft_read_settings(const weft_load_context *loading, const json_t *tree,
                        weft_scene_settings *settings)
{
    camera_reader cameras = {loading, &settings->cameras};
    return weft_field_with(tree, "size", read_size, settings) &&
           weft_field_color(tree, "background", &settings->background) &&
           weft_field_with(tree, "screen", read_screen, &settings->screen) &&
           weft_field_with(tree, "camera", read_camera, &cameras) &&
           weft_field_each(tree, "cameras", WEFT_IN_ARRAY, read_extra_camera, &cameras) &&
           weft_field_with(tree, "test", read_test_settings, &settings->test_settings);
}

weft_scene_settings weft_default_settings(const weft_scene *scene)
{
    weft_scene_settings settings = {.cameras = {{weft_camera_make(scene)}, 1},
                                    .test_settings = default_test_settings};
    settings.cameras.items[0].handle = weft_scene_cameras(scene)->items[0].handle;
    return settings;
}

static const weft_feature scene_file_feature = {WEFT_FEATURE_SCENE_FILE,
                                                .state_size = sizeof(weft_test_settings)};

weft_test_settings weft_scene_test_settings(const weft_scene *scene)
{
    const weft_test_settings *stored = weft_feature_state(scene, &scene_file_feature);
    return stored ? *stored : default_test_settings;
}

bool weft_reserve_settings(weft_scene *scene)
{
    return weft_feature_need(scene, &scene_file_feature) != NULL;
}

void weft_settings_free(weft_scene *scene, weft_scene_settings *settings)
{
    while (settings->cameras.count)
        weft_picture_free(scene, &settings->cameras.items[--settings->cameras.count]);
}

bool weft_apply_settings(weft_scene *scene, weft_scene_settings *settings)
{
    weft_test_settings *test_settings = weft_feature_state(scene, &scene_file_feature);
    if (settings->width &&
        !weft_engine_resize(weft_scene_engine(scene), settings->width, settings->height))
        return false;
    weft_cameras_clear(scene);
    *weft_scene_cameras(scene) = settings->cameras;
    settings->cameras.count = 0;
    weft_scene_set_background(weft_scene_engine(scene), settings->background);
    *test_settings = settings->test_settings;
    return weft_screen_configure(weft_scene_engine(scene), &settings->screen);
}
