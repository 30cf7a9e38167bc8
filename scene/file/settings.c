/* What a scene file says about the engine as a whole: its size, screen and cameras. */
#include "scene_file.h"

#include "engine/io/image.h"

static bool read_size(json_t *value, void *context)
{
    weft_scene_settings *setting = context;
    if (json_array_size(value) != 2)
        return weft_value_mismatch(value, "[width, height]");
    return weft_value_integer(json_array_get(value, 0), 1, WEFT_MAX_IMAGE_SIDE, &setting->width) &&
           weft_value_integer(json_array_get(value, 1), 1, WEFT_MAX_IMAGE_SIDE, &setting->height);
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

static bool read_camera(json_t *value, void *context)
{
    weft_camera_state *camera = context;
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object");
    weft_warn_of_unknown_keys(
        value,
        WEFT_KEYS("center", "zoom", "rotation", "viewport", "bounds", "layers", "background"),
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
           weft_field_color(value, "background", &camera->background) && weft_check_camera(camera);
}

typedef struct camera_reading {
    const weft_scene *scene;
    weft_cameras *cameras;
} camera_reading;

static bool read_further_camera(json_t *item, const char *name, void *context)
{
    (void)name;
    const camera_reading *r = context;
    if (r->cameras->count == WEFT_MAX_CAMERAS)
        return weft_fail(WEFT_ERROR_LIMIT, "an engine has at most %d cameras", WEFT_MAX_CAMERAS);
    r->cameras->items[r->cameras->count++] = weft_camera_make(r->scene);
    return read_camera(item, weft_array_last(r->cameras));
}

static bool read_screen(json_t *value, void *context)
{
    weft_screen_desc *screen = context;
    int fit = WEFT_FIT_LETTERBOX;
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object");
    weft_warn_of_unknown_keys(value, WEFT_KEYS("size", "fit", "bars", "snap"), NULL);
    bool ok = weft_field_choice(
        value, "fit", WEFT_KEYS("letterbox", "fill", "stretch", "expand", "integer"), &fit);
    screen->fit = (weft_fit)fit;
    return ok && weft_field_vec2(value, "size", &screen->size) &&
           weft_refuse_zero(value, "size", screen->size.x == 0 && screen->size.y == 0,
                            "leave it out for units of pixels") &&
           weft_field_color(value, "bars", &screen->bars) &&
           weft_field_bool(value, "snap", &screen->snap) && weft_check_screen(screen);
}

bool weft_read_settings(const weft_scene *scene, const json_t *tree, weft_scene_settings *setting)
{
    return weft_field_with(tree, "size", read_size, setting) &&
           weft_field_color(tree, "background", &setting->background) &&
           weft_field_with(tree, "screen", read_screen, &setting->screen) &&
           weft_field_with(tree, "camera", read_camera, setting->cameras.items) &&
           weft_field_each(tree, "cameras", WEFT_IN_ARRAY, read_further_camera,
                           &(camera_reading){scene, &setting->cameras}) &&
           weft_field_with(tree, "test", weft_read_test_settings, &setting->test_settings);
}

weft_scene_settings weft_default_settings(const weft_scene *scene)
{
    weft_scene_settings setting = {.cameras = {{weft_camera_make(scene)}, 1},
                                   .test_settings = WEFT_DEFAULT_TEST_SETTINGS};
    setting.cameras.items[0].handle = weft_scene_cameras(scene)->items[0].handle;
    return setting;
}

static const weft_feature scene_file_feature = {WEFT_FEATURE_SCENE_FILE,
                                                .state_size = sizeof(weft_test_settings)};

weft_test_settings weft_scene_test_settings(const weft_scene *scene)
{
    const weft_test_settings *kept = weft_feature_state(scene, &scene_file_feature);
    return kept ? *kept : WEFT_DEFAULT_TEST_SETTINGS;
}

bool weft_apply_settings(weft_scene *scene, const weft_scene_settings *setting)
{
    weft_test_settings *test_settings = weft_feature_need(scene, &scene_file_feature);
    if (!test_settings || (setting->width && !weft_engine_resize(weft_scene_engine(scene),
                                                                 setting->width, setting->height)))
        return false;
    weft_cameras_clear(scene);
    *weft_scene_cameras(scene) = setting->cameras;
    weft_scene_set_background(weft_scene_engine(scene), setting->background);
    *test_settings = setting->test_settings;
    return weft_screen_configure(weft_scene_engine(scene), &setting->screen);
}
