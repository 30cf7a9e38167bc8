/* Decodes the image that is embedded in an emitter file. Older tools wrote it as a TIFF. */
#include "emitter_config.h"

#include "engine/io/compression.h"
#include "engine/io/image.h"
#include "engine/io/tiff_image.h"

#include <string.h>

static bool starts_with(weft_bytes bytes, const char *prefix)
{
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

weft_image weft_decode_embedded_image(const char *text, weft_pixel_format *format)
{
    weft_bytes bytes;
    if (!weft_base64_decode(text, &bytes))
        return (weft_image){0};
    if (starts_with(bytes, "\x1F\x8B") || starts_with(bytes, "\x78")) {
        weft_bytes compressed = bytes;
        bool expanded =
            weft_decompress_deflate(compressed.data, compressed.size, WEFT_MAX_TIFF_SIZE, &bytes);
        weft_free(compressed.data);
        if (!expanded)
            return (weft_image){0};
    }
    bool is_tiff = starts_with(bytes, "II") || starts_with(bytes, "MM");
    *format = is_tiff ? WEFT_PIXELS_RGBA_PREMULTIPLIED : WEFT_PIXELS_RGBA;
    weft_image image =
        is_tiff ? weft_tiff_decode(bytes) : weft_image_decode(bytes.data, bytes.size);
    weft_free(bytes.data);
    return image;
}
