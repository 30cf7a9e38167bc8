/* The camera. */
#include "failure.h"
#include "scene_state.h"

weft_camera weft_scene_camera(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? scene->camera.handle : (weft_camera){0};
}

static weft_scene *scene_of(weft_camera camera)
{
    weft_scene *scene = weft_id_slot(camera.id)->scene;
    if (scene && scene->camera.handle.id == camera.id)
        return scene;
    weft_report_handle(camera.id, "camera");
    return NULL;
}

static weft_vec2 middle_of_screen(const weft_scene *scene)
{
    return (weft_vec2){(float)scene->core->width / 2, (float)scene->core->height / 2};
}

static weft_vec2 center_of(const weft_scene *scene)
{
    return scene->camera.has_center ? scene->camera.center : middle_of_screen(scene);
}

weft_affine weft_camera_view(const weft_scene *scene)
{
    weft_vec2 turn = weft_direction(-scene->camera.rotation);
    weft_vec2 middle = middle_of_screen(scene), center = center_of(scene);
    float cosine = turn.x * scene->camera.zoom, sine = turn.y * scene->camera.zoom;
    return weft_affine_multiply((weft_affine){cosine, sine, -sine, cosine, middle.x, middle.y},
                                (weft_affine){1, 0, 0, 1, -center.x, -center.y});
}

/* The limits keep the view finite, and able to be inverted. */
bool weft_check_camera(const weft_camera_state *camera)
{
    if (!(fabsf(camera->center.x) <= 1e18f && fabsf(camera->center.y) <= 1e18f))
        return weft_fail(WEFT_ERROR_ARGUMENT, "the camera's centre must be finite, and below 1e18");
    if (!(camera->zoom >= 1e-9f && camera->zoom <= 1e9f))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a zoom must be from 1e-9 to 1e9, not %g",
                         (double)camera->zoom);
    return weft_check_finite(&camera->rotation, 1, "a rotation");
}

static bool replace(weft_scene *scene, weft_camera_state camera)
{
    if (!weft_check_camera(&camera))
        return false;
    scene->camera = camera;
    return true;
}

bool weft_camera_set_center(weft_camera camera, weft_vec2 center)
{
    weft_scene *scene = scene_of(camera);
    return scene && replace(scene, (weft_camera_state){camera, true, center, scene->camera.zoom,
                                                       scene->camera.rotation});
}

weft_vec2 weft_camera_center(weft_camera camera)
{
    const weft_scene *scene = scene_of(camera);
    return scene ? center_of(scene) : (weft_vec2){0};
}

bool weft_camera_set_zoom(weft_camera camera, float zoom)
{
    weft_scene *scene = scene_of(camera);
    if (!scene)
        return false;
    weft_camera_state changed = scene->camera;
    changed.zoom = zoom;
    return replace(scene, changed);
}

float weft_camera_zoom(weft_camera camera)
{
    const weft_scene *scene = scene_of(camera);
    return scene ? scene->camera.zoom : 0;
}

bool weft_camera_set_rotation(weft_camera camera, float degrees)
{
    weft_scene *scene = scene_of(camera);
    if (!scene)
        return false;
    weft_camera_state changed = scene->camera;
    changed.rotation = degrees;
    return replace(scene, changed);
}

float weft_camera_rotation(weft_camera camera)
{
    const weft_scene *scene = scene_of(camera);
    return scene ? scene->camera.rotation : 0;
}

weft_vec2 weft_camera_to_screen(weft_camera camera, weft_vec2 point)
{
    const weft_scene *scene = scene_of(camera);
    return scene ? weft_affine_apply(weft_camera_view(scene), point) : (weft_vec2){0};
}

weft_vec2 weft_camera_to_world(weft_camera camera, weft_vec2 pixel)
{
    const weft_scene *scene = scene_of(camera);
    weft_affine inverse;
    return scene && weft_affine_invert(weft_camera_view(scene), &inverse)
               ? weft_affine_apply(inverse, pixel)
               : (weft_vec2){0};
}

float weft_scene_density(const weft_scene *scene)
{
    (void)scene;
    return 1;
}
