/* Decodes TIFF images with libtiff. */
#include "tiff_image.h"

#include "engine/base/failure.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

typedef struct tiff_stream {
    weft_bytes bytes;
    toff_t offset;
    char message[160];
} tiff_stream;

static tmsize_t read_stream(thandle_t handle, void *out, tmsize_t wanted)
{
    tiff_stream *stream = handle;
    toff_t left = stream->offset < stream->bytes.size ? stream->bytes.size - stream->offset : 0;
    size_t count = (size_t)((toff_t)wanted < left ? (toff_t)wanted : left);
    if (count)
        memcpy(out, stream->bytes.data + stream->offset, count);
    stream->offset += count;
    return (tmsize_t)count;
}

static toff_t stream_size(thandle_t handle)
{
    return ((const tiff_stream *)handle)->bytes.size;
}

static toff_t seek_stream(thandle_t handle, toff_t distance, int whence)
{
    tiff_stream *stream = handle;
    stream->offset = distance + (whence == SEEK_CUR   ? stream->offset
                                 : whence == SEEK_END ? stream->bytes.size
                                                      : 0);
    return stream->offset;
}

static int close_stream(thandle_t handle)
{
    (void)handle;
    return 0;
}

/* Records libtiff's message, which it would otherwise print to standard error. */
static int record_message(TIFF *tiff, void *context, const char *module, const char *format,
                          va_list arguments)
{
    (void)tiff;
    (void)module;
    tiff_stream *stream = context;
    (void)vsnprintf(stream->message, sizeof stream->message, format, arguments);
    return 1;
}

static TIFF *open_tiff(tiff_stream *stream)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return NULL;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, WEFT_MAX_TIFF_SIZE);
    TIFFOpenOptionsSetErrorHandlerExtR(options, record_message, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, record_message, stream);
    /* libtiff requires a write function, but never calls it. */
    TIFF *tiff = TIFFClientOpenExt("image", "rm", stream, read_stream, read_stream, seek_stream,
                                   close_stream, stream_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

static bool report_tiff_error(const tiff_stream *stream)
{
    return weft_fail(WEFT_ERROR_FORMAT, "cannot decode the TIFF image (%s); export it again",
                     stream->message);
}

static bool read_raster(TIFF *tiff, const tiff_stream *stream, weft_image *image)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    if (!width || !height || width > WEFT_MAX_TIFF_SIDE || height > WEFT_MAX_TIFF_SIDE)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a TIFF image has from 1 to %d pixels a side, not %u x %u",
                         WEFT_MAX_TIFF_SIDE, width, height);
    uint32_t *raster = weft_allocate((size_t)width * height, sizeof *raster);
    *image = (weft_image){(int)width, (int)height, (weft_color *)raster};
    if (!raster)
        return false;
    if (!TIFFReadRGBAImageOriented(tiff, width, height, raster, ORIENTATION_TOPLEFT, 1))
        return report_tiff_error(stream);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        uint32_t texel = raster[i];
        image->pixels[i] = (weft_color){(uint8_t)TIFFGetR(texel), (uint8_t)TIFFGetG(texel),
                                        (uint8_t)TIFFGetB(texel), (uint8_t)TIFFGetA(texel)};
    }
    return true;
}

weft_image weft_tiff_decode(weft_bytes bytes)
{
    tiff_stream stream = {bytes, .message = "out of memory"};
    weft_image image = {0};
    TIFF *tiff = open_tiff(&stream);
    bool ok = tiff ? read_raster(tiff, &stream, &image) : report_tiff_error(&stream);
    if (tiff)
        TIFFClose(tiff);
    if (ok)
        return image;
    weft_image_destroy(image);
    return (weft_image){0};
}
