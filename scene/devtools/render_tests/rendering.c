/* Reads frames back, and keeps them in PNG files. A file has the driver's name in a tEXt
 * chunk, and the tolerance map in a private one, as a zlib stream of a byte for each pixel. That
 * chunk's name marks it as unsafe to copy, so an editor that changes the pixels drops it. */
#include "render_tests.h"

#include "engine/io/compression.h"
#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/io/png_chunks.h"

#include <stdio.h>

static const char driver_keyword[] = "Weft driver", map_type[] = "weFT",
                  map_keyword[] = "tolerance map 1";

/* Two rasterisers each round a vertex by up to 1/32 pixel, so they differ by up to 1/16. The shifts
 * move every edge that far both ways. Rounding also changes the shapes of small triangles. */
static const weft_jitter jitters[] = {{.shift = {-0.0625f, -0.0625f}},
                                      {.shift = {0.0625f, -0.0625f}},
                                      {.shift = {-0.0625f, 0.0625f}},
                                      {.shift = {0.0625f, 0.0625f}},
                                      {.rounds = true}};

static bool is_same_size(weft_image a, weft_image b)
{
    return a.width == b.width && a.height == b.height;
}

static bool is_same_image(weft_image a, weft_image b)
{
    return is_same_size(a, b) &&
           weft_same_bytes(a.pixels, b.pixels, weft_image_area(a) * sizeof *a.pixels);
}

static weft_image draw_again(weft_scene *scene, weft_jitter jitter)
{
    weft_device_set_jitter(scene->renderer->device, jitter);
    bool ok = weft_director_repeat(scene);
    weft_device_set_jitter(scene->renderer->device, (weft_jitter){0});
    return ok ? weft_device_read_pixels(scene->renderer->device, NULL) : (weft_image){0};
}

static bool widen_map(weft_rendering *rendering, weft_image jittered)
{
    const weft_image image = rendering->image;
    for (size_t i = 0; is_same_size(image, jittered) && i < weft_image_area(image); i++) {
        const int distance = weft_color_distance(image.pixels[i], jittered.pixels[i]);
        if (distance > rendering->tolerance_map[i])
            rendering->tolerance_map[i] = (uint8_t)distance;
    }
    const bool ok = jittered.pixels != NULL;
    weft_image_destroy(jittered);
    return ok;
}

/* The last draw has no jitter. It leaves the frame as it was, and shows whether the scene is. */
static bool measure_map(weft_rendering *rendering, weft_inspector *inspector)
{
    rendering->tolerance_map = weft_allocate(weft_image_area(rendering->image), 1);
    if (!rendering->tolerance_map)
        return false;
    bool ok = true;
    inspector->is_jittering = true;
    for (size_t i = 0; ok && i < WEFT_COUNT_OF(jitters); i++)
        ok = widen_map(rendering, draw_again(inspector->scene, jitters[i]));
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

bool weft_rendering_take(weft_rendering *rendering, weft_engine engine, bool measures)
{
    weft_rendering_free(rendering);
    rendering->image = weft_renderer_read_pixels(engine);
    if (!rendering->image.pixels)
        return false;
    (void)snprintf(rendering->driver, sizeof rendering->driver, "%s", weft_renderer_driver(engine));
    bool ok = true;
    weft_inspector *inspector = measures ? inspector_to_repeat(engine, &ok) : NULL;
    return inspector ? measure_map(rendering, inspector) : ok;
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

static bool decode_map(weft_rendering *rendering, weft_byte_reader chunk)
{
    const size_t area = weft_image_area(rendering->image);
    weft_bytes map;
    if (!weft_bytes_left(&chunk))
        return true;
    weft_error_context context;
    weft_context_push_key(&context, "its tolerance map");
    bool ok = weft_decompress_deflate(chunk.next, weft_bytes_left(&chunk), area, &map) &&
              (map.size == area || weft_fail(WEFT_ERROR_FORMAT, "it is smaller than the image"));
    weft_context_pop(&context);
    rendering->tolerance_map = (uint8_t *)map.data;
    return ok;
}

bool weft_rendering_decode(weft_rendering *rendering, const void *bytes, size_t size)
{
    *rendering = (weft_rendering){.image = weft_image_decode(bytes, size)};
    if (!rendering->image.pixels)
        return false;
    const weft_byte_reader driver = weft_png_find_chunk(bytes, size, "tEXt", driver_keyword);
    const size_t length = weft_bytes_left(&driver);
    memcpy(rendering->driver, driver.next,
           length < sizeof rendering->driver ? length : sizeof rendering->driver - 1);
    if (decode_map(rendering, weft_png_find_chunk(bytes, size, map_type, map_keyword)))
        return true;
    weft_rendering_free(rendering);
    return false;
}

bool weft_rendering_load(weft_rendering *rendering, const char *path)
{
    const weft_mounts none = {.has_no_folder = true};
    char *normalized = weft_path_normalize(path ? path : "");
    weft_bytes file = {0};
    weft_error_context location;
    weft_context_push_file(&location, normalized);
    bool ok = normalized && weft_file_read(&none, normalized, &file) &&
              weft_rendering_decode(rendering, file.data, file.size);
    weft_context_pop(&location);
    weft_free(file.data);
    weft_free(normalized);
    return ok;
}

void weft_rendering_encode(weft_string_builder *png, const weft_rendering *rendering)
{
    weft_bytes map = {0};
    weft_string_append_png(png, rendering->image);
    weft_png_add_chunk(png, "tEXt", driver_keyword, rendering->driver, strlen(rendering->driver));
    if (!rendering->tolerance_map || png->failed)
        return;
    png->failed =
        !weft_compress_deflate(rendering->tolerance_map, weft_image_area(rendering->image), &map);
    weft_png_add_chunk(png, map_type, map_keyword, map.data, map.size);
    weft_free(map.data);
}

bool weft_rendering_save(const weft_rendering *rendering, const char *path)
{
    weft_string_builder png = {0};
    weft_rendering_encode(&png, rendering);
    bool ok = weft_string_save(&png, path);
    weft_string_free(&png);
    return ok;
}

void weft_rendering_free(weft_rendering *rendering)
{
    weft_image_destroy(rendering->image);
    weft_free(rendering->tolerance_map);
    *rendering = (weft_rendering){0};
}

bool weft_test_save(weft_engine engine, const char *path)
{
    if (!path)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a reference needs a path");
    weft_rendering rendering = {0};
    bool ok =
        weft_rendering_take(&rendering, engine, true) && weft_rendering_save(&rendering, path);
    weft_rendering_free(&rendering);
    return ok;
}
