/* Decodes and encodes images through stb. */
#include "image.h"

#include "engine/base/byte_reader.h"
#include "engine/base/failure.h"
#include "path.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

/* For most formats stb reads zeros past the end of the data, so a truncated file would load as a
 * grey image. Feeding it through callbacks reveals when it reads past the end. */
typedef struct source {
    const char *next, *end;
    const char *read_ahead; /* stb's own buffer, the only one that may be partly filled */
    bool overrun;
} source;

static int read_source(void *context, char *out, int wanted)
{
    source *from = context;
    int count = from->end - from->next < wanted ? (int)(from->end - from->next) : wanted;
    if (!from->read_ahead)
        from->read_ahead = out;
    from->overrun |= count < wanted && (count == 0 || out != from->read_ahead);
    memcpy(out, from->next, (size_t)count);
    from->next += count;
    return count;
}

static void skip_source(void *context, int count)
{
    source *from = context;
    from->next += from->end - from->next < count ? from->end - from->next : count;
}

static int source_ended(void *context)
{
    const source *from = context;
    return from->next == from->end;
}

static bool read_size(const void *bytes, size_t size, int *width, int *height)
{
    if (!bytes || !stbi_info_from_memory(bytes, (int)size, width, height, NULL))
        return false;
    if (*height < 0 && *height > INT32_MIN)
        *height = -*height; /* a top-down BMP */
    return true;
}

bool weft_is_image(const void *bytes, size_t size)
{
    int width, height;
    return read_size(bytes, size, &width, &height);
}

static bool check_header(const void *bytes, size_t size)
{
    int width, height;
    if (!weft_check_file_size(size))
        return false;
    weft_stb_out_of_memory();
    if (!read_size(bytes, size, &width, &height))
        return !weft_stb_out_of_memory() &&
               weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "not a PNG, JPEG, BMP, TGA or GIF image, or its header is damaged; "
                         "export it as PNG");
    return weft_check_image_size(width, height);
}

static uint32_t little_endian(const uint8_t *bytes)
{
    weft_byte_reader reader = weft_byte_reader_make(bytes, 4);
    return weft_read_u32_le(&reader);
}

/* stb treats any fourth channel as alpha. It is only padding in an uncompressed BMP with a 40-byte
 * header, and in a TGA whose extension area says that it is not alpha. */
static bool has_padding_channel(const uint8_t *bytes, size_t size)
{
    static const char tga_signature[] = "TRUEVISION-XFILE.";
    const size_t footer = 8 + sizeof tga_signature, attributes_type = 494;
    if (size > 34 && bytes[0] == 'B' && bytes[1] == 'M')
        return little_endian(bytes + 14) == 40 && little_endian(bytes + 30) == 0;
    if (size < footer ||
        memcmp(bytes + size - sizeof tga_signature, tga_signature, sizeof tga_signature) != 0)
        return false;
    size_t extension = little_endian(bytes + size - footer);
    return extension && extension < size && size - extension > attributes_type &&
           bytes[extension + attributes_type] <= 2;
}

static weft_image made_opaque(weft_image image)
{
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
        image.pixels[i].a = 255;
    return image;
}

weft_image weft_image_decode(const void *bytes, size_t size)
{
    if (!check_header(bytes, size))
        return (weft_image){0};
    const stbi_io_callbacks callbacks = {read_source, skip_source, source_ended};
    source from = {.next = bytes, .end = (const char *)bytes + size};
    weft_image image;
    image.pixels = (weft_color *)stbi_load_from_callbacks(&callbacks, &from, &image.width,
                                                          &image.height, NULL, 4);
    if (image.pixels && !from.overrun)
        return has_padding_channel(bytes, size) ? made_opaque(image) : image;
    weft_free(image.pixels);
    if (!weft_stb_out_of_memory())
        weft_report(WEFT_ERROR_FORMAT, "cannot decode the image (%s); export it again",
                    from.overrun ? "the file is cut short" : stbi_failure_reason());
    return (weft_image){0};
}

weft_image weft_image_read(const weft_mounts *mounts, const char *path)
{
    weft_image image = weft_mounts_take_image(mounts, path);
    if (image.pixels)
        return image;
    weft_bytes bytes;
    weft_error_context location;
    weft_context_push_file(&location, path);
    if (weft_file_read(mounts, path, &bytes)) {
        image = weft_image_decode(bytes.data, bytes.size);
        weft_free(bytes.data);
    }
    weft_context_pop(&location);
    return image;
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
