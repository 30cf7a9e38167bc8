/* Encodes a lossless animated WebP through libwebp. */
#include "film_writer.h"

#include "engine/base/failure.h"

#include <webp/encode.h>
#include <webp/mux.h>

typedef struct webp_writer {
    WebPAnimEncoder *encoder;
    weft_string_builder *file;
    int milliseconds;
} webp_writer;

static bool check(const webp_writer *writer, bool ok)
{
    return ok ||
           weft_fail(WEFT_ERROR_MEMORY, "cannot encode WebP: %s",
                     writer->encoder ? WebPAnimEncoderGetError(writer->encoder) : "out of memory");
}

static void close_webp(void *encoder)
{
    WebPAnimEncoderDelete(((webp_writer *)encoder)->encoder);
    weft_free(encoder);
}

static void *open_webp(weft_string_builder *file, int width, int height)
{
    if (width > WEBP_MAX_DIMENSION || height > WEBP_MAX_DIMENSION) {
        weft_report(WEFT_ERROR_LIMIT, "WebP holds at most %d pixels a side", WEBP_MAX_DIMENSION);
        return NULL;
    }
    webp_writer *writer = weft_allocate(1, sizeof *writer);
    if (!writer)
        return NULL;
    *writer = (webp_writer){WebPAnimEncoderNew(width, height, NULL), .file = file};
    if (check(writer, writer->encoder))
        return writer;
    close_webp(writer);
    return NULL;
}

static bool add_frame(void *encoder, weft_image frame, int end)
{
    const int effort = 1; /* of 9: a game goes on while it is filmed */
    webp_writer *writer = encoder;
    WebPConfig config;
    WebPPicture picture;
    if (!check(writer, WebPConfigInit(&config) && WebPConfigLosslessPreset(&config, effort) &&
                           WebPPictureInit(&picture)))
        return false;
    picture.use_argb = true;
    picture.width = frame.width;
    picture.height = frame.height;
    bool ok = WebPPictureImportRGBA(&picture, (const uint8_t *)frame.pixels, 4 * frame.width) &&
              WebPAnimEncoderAdd(writer->encoder, &picture, writer->milliseconds, &config);
    WebPPictureFree(&picture);
    writer->milliseconds = end;
    return check(writer, ok);
}

static bool finish(void *encoder)
{
    const webp_writer *writer = encoder;
    WebPData data = {0};
    bool ok = check(writer, WebPAnimEncoderAdd(writer->encoder, NULL, writer->milliseconds, NULL) &&
                                WebPAnimEncoderAssemble(writer->encoder, &data));
    if (ok)
        weft_string_append(writer->file, (const char *)data.bytes, data.size);
    WebPDataClear(&data);
    return ok && !writer->file->failed;
}

const weft_film_format weft_webp_format = {60, open_webp, add_frame, finish, close_webp};
