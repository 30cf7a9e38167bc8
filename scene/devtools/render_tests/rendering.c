/* Reads frames back, and keeps them in PNG files. A file has the driver's name in a tEXt
 * chunk, and the tolerance map in a private one, as a zlib stream. That
 * chunk's name marks it as unsafe to copy, so an editor that changes the pixels drops it. */
#include "render_tests.h"

#include "engine/io/compression.h"
#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/io/png_chunks.h"

#include <stdio.h>

static const char driver_keyword[] = "Weft driver", map_type[] = "weFT",
                  map_keyword[] = "tolerance map 1";

bool weft_rendering_take(weft_rendering *rendering, weft_engine engine, bool measures)
{
    weft_rendering_free(rendering);
    rendering->image = weft_renderer_read_pixels(engine);
    if (!rendering->image.pixels)
        return false;
    (void)snprintf(rendering->driver, sizeof rendering->driver, "%s", weft_renderer_driver(engine));
    return !measures || weft_tolerance_map_measure(rendering, engine);
}

static size_t map_size(const weft_rendering *rendering)
{
    return weft_image_area(rendering->image) * sizeof *rendering->tolerance_map;
}

static bool decode_map(weft_rendering *rendering, weft_byte_reader chunk)
{
    const size_t size = map_size(rendering);
    weft_bytes map;
    if (!weft_bytes_left(&chunk))
        return true;
    weft_error_context context;
    weft_context_push_key(&context, "its tolerance map");
    bool ok = weft_decompress_deflate(chunk.next, weft_bytes_left(&chunk), size, &map) &&
              (map.size == size || weft_fail(WEFT_ERROR_FORMAT, "it is smaller than the image"));
    weft_context_pop(&context);
    rendering->tolerance_map = (weft_pixel_tolerance *)map.data;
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
    png->failed = !weft_compress_deflate(rendering->tolerance_map, map_size(rendering), &map);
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
