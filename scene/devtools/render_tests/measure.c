/* Measures a frame's tolerance map and its attribution, by drawing it again. */
#include "render_tests.h"

#include "engine/io/image.h"

#include <stdlib.h>

/* Two rasterisers each round a vertex by up to 1/32 pixel, so they differ by up to 1/16. The shifts
 * move every edge that far both ways. Rounding also changes the shapes of small triangles. */
static const weft_jitter moves[] = {{.shift = {-0.0625f, -0.0625f}},
                                    {.shift = {0.0625f, -0.0625f}},
                                    {.shift = {-0.0625f, 0.0625f}},
                                    {.shift = {0.0625f, 0.0625f}},
                                    {.rounds = true}};

static bool is_same_image(weft_image a, weft_image b)
{
    return weft_is_same_size(a, b) &&
           weft_same_bytes(a.pixels, b.pixels, weft_image_area(a) * sizeof *a.pixels);
}

static weft_image draw_again(weft_scene *scene, weft_jitter jitter)
{
    weft_device_set_jitter(scene->renderer->device, jitter);
    bool ok = weft_director_repeat(scene);
    weft_device_set_jitter(scene->renderer->device, (weft_jitter){0});
    return ok ? weft_device_read_pixels(scene->renderer->device, NULL) : (weft_image){0};
}

/* NULL if the last frame cannot be drawn again, or after a report, which also clears `*ok`. */
static weft_inspector *inspector_to_repeat(weft_engine engine, bool *ok)
{
    const weft_scene *scene = weft_id_slot(engine.id)->scene;
    if (!scene || !weft_director_can_repeat(scene))
        return NULL;
    weft_inspector *inspector = weft_inspector_of(engine);
    *ok = inspector != NULL;
    return inspector;
}

static void raise_to(uint8_t *limit, int value)
{
    *limit = (uint8_t)(value > 255 ? 255 : value > *limit ? value : *limit);
}

/* The moves are only a sample of those that vertices can make, so each counts for a little more. */
static void allow_move(weft_pixel_tolerance *tolerance, const int change[4])
{
    const int most_extra = 16;
    for (int i = 0; i < 4; i++) {
        const int size = abs(change[i]);
        raise_to(change[i] < 0 ? &tolerance->below[i] : &tolerance->above[i],
                 size + (size / 2 < most_extra ? size / 2 : most_extra));
    }
}

/* A blend errs by up to half of the bias, in either direction, and the first few are allowed for
 * everywhere. */
static void allow_rounding(weft_pixel_tolerance *tolerance, const int change[4])
{
    for (int i = 0; i < 4; i++) {
        const int error = abs(change[i]) / 2 - 1;
        raise_to(&tolerance->below[i], tolerance->below[i] + error);
        raise_to(&tolerance->above[i], tolerance->above[i] + error);
    }
}

static bool widen_map(weft_rendering *rendering, weft_scene *scene, weft_jitter jitter)
{
    const weft_image image = rendering->image, jittered = draw_again(scene, jitter);
    for (size_t i = 0; weft_is_same_size(image, jittered) && i < weft_image_area(image); i++) {
        if (weft_same_bytes(&image.pixels[i], &jittered.pixels[i], sizeof(weft_color)))
            continue;
        int change[4];
        weft_color_difference(image.pixels[i], jittered.pixels[i], change);
        (jitter.bias != 0 ? allow_rounding : allow_move)(&rendering->tolerance_map[i], change);
    }
    const bool ok = jittered.pixels != NULL;
    weft_image_destroy(jittered);
    return ok;
}

/* The last draw has no jitter. It leaves the frame as it was, and shows whether the scene is. */
bool weft_tolerance_map_measure(weft_rendering *rendering, weft_engine engine)
{
    bool ok = true;
    weft_inspector *inspector = inspector_to_repeat(engine, &ok);
    if (!inspector)
        return ok;
    rendering->tolerance_map =
        weft_allocate(weft_image_area(rendering->image), sizeof *rendering->tolerance_map);
    if (!rendering->tolerance_map)
        return false;
    inspector->is_jittering = true;
    for (size_t i = 0; ok && i < WEFT_COUNT_OF(moves); i++)
        ok = widen_map(rendering, inspector->scene, moves[i]);
    ok = ok && widen_map(rendering, inspector->scene, (weft_jitter){.bias = 1.0f / 255});
    weft_image again = draw_again(inspector->scene, (weft_jitter){0});
    inspector->is_jittering = false;
    ok = ok && again.pixels;
    if (!ok || !is_same_image(rendering->image, again)) {
        weft_free(rendering->tolerance_map);
        rendering->tolerance_map = NULL;
    }
    weft_image_destroy(again);
    return ok;
}

bool weft_attribution_measure(weft_attribution *attribution, weft_engine engine, weft_image image)
{
    bool ok = true;
    weft_inspector *inspector = inspector_to_repeat(engine, &ok);
    if (!inspector)
        return ok;
    inspector->attribution = attribution;
    weft_image again = draw_again(inspector->scene, (weft_jitter){0});
    inspector->attribution = NULL;
    ok = again.pixels && !attribution->failed;
    attribution->is_complete &= ok && (!image.pixels || is_same_image(image, again));
    weft_image_destroy(again);
    return ok;
}
