/* The image inside an emitter's file. Older tools wrote it as TIFF. */
#include "recipe.h"

#include "engine/base/failure.h"
#include "engine/io/compression.h"
#include "engine/io/image.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

enum {
    MAX_TIFF_SIDE = 4096,
    MAX_EXPANDED_SIZE = 4 * MAX_TIFF_SIDE * MAX_TIFF_SIDE + (1 << 20)
};

typedef struct source {
    weft_bytes bytes;
    toff_t at;
    char complaint[160];
} source;

static tmsize_t read_source(thandle_t handle, void *out, tmsize_t wanted)
{
    source *from = handle;
    toff_t left = from->at < from->bytes.size ? from->bytes.size - from->at : 0;
    size_t count = (size_t)((toff_t)wanted < left ? (toff_t)wanted : left);
    if (count)
        memcpy(out, from->bytes.data + from->at, count);
    from->at += count;
    return (tmsize_t)count;
}

static toff_t size_of_source(thandle_t handle)
{
    return ((const source *)handle)->bytes.size;
}

static toff_t seek_source(thandle_t handle, toff_t offset, int whence)
{
    source *from = handle;
    from->at = offset + (whence == SEEK_CUR ? from->at : whence == SEEK_END ? from->bytes.size : 0);
    return from->at;
}

static int close_source(thandle_t handle)
{
    (void)handle;
    return 0;
}

/* Keeps libtiff off standard error. */
static int note_complaint(TIFF *tiff, void *context, const char *module, const char *format,
                          va_list arguments)
{
    (void)tiff;
    (void)module;
    source *from = context;
    (void)vsnprintf(from->complaint, sizeof from->complaint, format, arguments);
    return 1;
}

static TIFF *open_tiff(source *from)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return NULL;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_EXPANDED_SIZE);
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_complaint, from);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_complaint, from);
    /* It insists on a function for writing, and never calls it. */
    TIFF *tiff = TIFFClientOpenExt("image", "rm", from, read_source, read_source, seek_source,
                                   close_source, size_of_source, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

static bool complain(const source *from)
{
    return weft_fail(WEFT_ERROR_FORMAT, "cannot decode the TIFF image (%s); export it again",
                     from->complaint);
}

static bool read_raster(TIFF *tiff, const source *from, weft_image *image)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    if (!width || !height || width > MAX_TIFF_SIDE || height > MAX_TIFF_SIDE)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a TIFF image has from 1 to %d pixels a side, not %u x %u", MAX_TIFF_SIDE,
                         width, height);
    uint32_t *raster = weft_allocate((size_t)width * height, sizeof *raster);
    *image = (weft_image){(int)width, (int)height, (weft_color *)raster};
    if (!raster)
        return false;
    if (!TIFFReadRGBAImageOriented(tiff, width, height, raster, ORIENTATION_TOPLEFT, 1))
        return complain(from);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        uint32_t texel = raster[i];
        image->pixels[i] = (weft_color){(uint8_t)TIFFGetR(texel), (uint8_t)TIFFGetG(texel),
                                        (uint8_t)TIFFGetB(texel), (uint8_t)TIFFGetA(texel)};
    }
    return true;
}

/* libtiff's result is premultiplied. */
static weft_image decode_tiff(weft_bytes bytes)
{
    source from = {bytes, .complaint = "out of memory"};
    weft_image image = {0};
    TIFF *tiff = open_tiff(&from);
    bool ok = tiff ? read_raster(tiff, &from, &image) : complain(&from);
    if (tiff)
        TIFFClose(tiff);
    if (ok)
        return image;
    weft_image_destroy(image);
    return (weft_image){0};
}

static bool opens_with(weft_bytes bytes, const char *mark)
{
    return bytes.size >= strlen(mark) && memcmp(bytes.data, mark, strlen(mark)) == 0;
}

weft_image weft_decode_embedded_image(const char *text, weft_pixel_format *format)
{
    weft_bytes bytes;
    if (!weft_base64_decode(text, &bytes))
        return (weft_image){0};
    if (opens_with(bytes, "\x1F\x8B") || opens_with(bytes, "\x78")) {
        weft_bytes packed = bytes;
        bool expanded =
            weft_decompress(WEFT_COMPRESSION_DEFLATE, packed, MAX_EXPANDED_SIZE, &bytes);
        weft_free(packed.data);
        if (!expanded)
            return (weft_image){0};
    }
    bool is_tiff = opens_with(bytes, "II") || opens_with(bytes, "MM");
    *format = is_tiff ? WEFT_PIXELS_RGBA_PREMULTIPLIED : WEFT_PIXELS_RGBA;
    weft_image image = is_tiff ? decode_tiff(bytes) : weft_image_decode(bytes.data, bytes.size);
    weft_free(bytes.data);
    return image;
}
