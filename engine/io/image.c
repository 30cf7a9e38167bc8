/* Chooses the decoder for an image file, and writes PNG through stb. */
#include "image_formats.h"

#include "aseprite.h"
#include "engine/math/tint.h"
#include "path.h"

#include <stb_image_write.h>

enum {
    MAX_FRAMES = 65535,
    MAX_ANIMATION_TEXELS = 1 << 28
};

bool weft_fail_to_decode(const char *reason)
{
    return weft_fail(WEFT_ERROR_FORMAT, "cannot decode the image (%s); export it again", reason);
}

weft_image weft_image_allocate(int width, int height)
{
    weft_image image = {width, height, NULL};
    if (weft_check_image_size(width, height))
        image.pixels = weft_allocate(weft_image_area(image), sizeof *image.pixels);
    return image.pixels ? image : (weft_image){0};
}

bool weft_check_animation_size(int width, int height, size_t frame_count)
{
    if (!weft_check_image_size(width, height))
        return false;
    return (frame_count <= MAX_FRAMES &&
            (uint64_t)width * (uint64_t)height * frame_count <= MAX_ANIMATION_TEXELS) ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "%zu frames of %d x %d are past the limit of %d frames, or %d texels in all",
                     frame_count, width, height, MAX_FRAMES, MAX_ANIMATION_TEXELS);
}

static bool is_gif(const void *bytes, size_t size)
{
    return weft_has_signature(bytes, size, 0, "GIF8");
}

bool weft_is_animated_image(const void *bytes, size_t size)
{
    return is_gif(bytes, size) || (weft_has_signature(bytes, size, 0, "RIFF") &&
                                   weft_has_signature(bytes, size, 8, "WEBP"));
}

bool weft_animated_image_decode(const void *bytes, size_t size, weft_frame_sink *sink)
{
    return (is_gif(bytes, size) ? weft_gif_decode : weft_webp_decode)(bytes, size, sink);
}

bool weft_is_image(const void *bytes, size_t size)
{
    return weft_is_animated_image(bytes, size) || weft_is_aseprite(bytes, size) ||
           weft_is_pvr(bytes, size) || weft_is_stb_format(bytes, size);
}

bool weft_is_plain_image(const void *bytes, size_t size)
{
    const uint8_t has_animation = 2;
    if (!weft_is_animated_image(bytes, size))
        return weft_is_stb_format(bytes, size) && !weft_is_aseprite(bytes, size);
    return !is_gif(bytes, size) && !(weft_has_signature(bytes, size, 12, "VP8X") && size > 20 &&
                                     ((const uint8_t *)bytes)[20] & has_animation);
}

typedef struct first_frame {
    weft_frame_sink sink;
    weft_image image;
} first_frame;

static bool keep_frame(weft_frame_sink *sink, weft_image canvas, int milliseconds)
{
    (void)milliseconds;
    weft_image *image = &((first_frame *)sink)->image;
    *image = weft_image_allocate(canvas.width, canvas.height);
    if (image->pixels)
        memcpy(image->pixels, canvas.pixels, weft_image_area(canvas) * sizeof *canvas.pixels);
    return image->pixels != NULL;
}

/* Sets the options' `is_premultiplied` if the file says so. */
static weft_image decode(const void *bytes, size_t size, weft_image_options *options)
{
    size = bytes ? size : 0;
    if (!weft_check_file_size(size))
        return (weft_image){0};
    first_frame first = {.sink = {keep_frame, .wants_first_only = true}};
    if (weft_is_aseprite(bytes, size))
        weft_aseprite_decode(bytes, size, options->layers, &first.sink);
    else if (weft_is_animated_image(bytes, size))
        weft_animated_image_decode(bytes, size, &first.sink);
    else if (weft_is_pvr(bytes, size))
        return weft_pvr_decode(bytes, size, &options->is_premultiplied);
    else
        return weft_stb_decode(bytes, size);
    return first.image;
}

static weft_image convert_alpha(weft_image image, weft_image_options options)
{
    if (options.is_premultiplied == options.gives_premultiplied)
        return image;
    for (size_t i = 0; options.is_premultiplied && i < weft_image_area(image); i++)
        image.pixels[i] = weft_color_unpremultiply(image.pixels[i]);
    for (size_t i = 0; options.gives_premultiplied && i < weft_image_area(image); i++)
        image.pixels[i] = weft_color_premultiply(image.pixels[i]);
    return image;
}

weft_image weft_image_decode(const void *bytes, size_t size)
{
    weft_image_options options = {0};
    weft_image image = decode(bytes, size, &options);
    return convert_alpha(image, options);
}

weft_image weft_image_read_with(const weft_mounts *mounts, const char *path,
                                weft_image_options options)
{
    weft_file_watch(mounts, path);
    weft_image image = weft_mounts_take_image(mounts, path);
    weft_bytes bytes;
    weft_error_context location;
    weft_context_push_file(&location, path);
    if (!image.pixels && weft_file_read(mounts, path, &bytes)) {
        if (weft_check_layer_choice(bytes, options.layers))
            image = decode(bytes.data, bytes.size, &options);
        weft_free(bytes.data);
    }
    weft_context_pop(&location);
    return convert_alpha(image, options);
}

weft_image weft_image_read(const weft_mounts *mounts, const char *path)
{
    return weft_image_read_with(mounts, path, (weft_image_options){0});
}

weft_image weft_image_load(const char *path)
{
    char *normalized = weft_path_normalize(path ? path : "");
    const weft_mounts none = {.has_no_folder = true};
    weft_image image = normalized ? weft_image_read(&none, normalized) : (weft_image){0};
    weft_free(normalized);
    return image;
}

typedef struct destination {
    const char *path;
    bool written;
} destination;

/* stb passes the whole PNG in one call. */
static void write_png(void *context, void *data, int size)
{
    destination *to = context;
    to->written = weft_file_write(to->path, data, (size_t)size);
}

bool weft_image_save(weft_image image, const char *path)
{
    if (!image.pixels || !path)
        return weft_fail(WEFT_ERROR_ARGUMENT, "saving needs an image with pixels, and a path");
    destination to = {path, false};
    weft_error_context location;
    weft_context_push_file(&location, path);
    if (weft_check_image_size(image.width, image.height) &&
        !stbi_write_png_to_func(write_png, &to, image.width, image.height, 4, image.pixels, 0))
        weft_report(WEFT_ERROR_MEMORY, "out of memory while encoding");
    weft_context_pop(&location);
    return to.written;
}

void weft_image_destroy(weft_image image)
{
    weft_free(image.pixels);
}
