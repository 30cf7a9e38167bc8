/* Decodes the PVR textures of cocos2d, of version 2 or 3, bare or compressed as CCZ or gzip. Only
 * the first mipmap level of the first surface is read. */
#include "compression.h"
#include "image_formats.h"

enum {
    V2_HEADER_SIZE = 52,
    V2_FLIPPED = 1 << 16,
    V2_TWIDDLED = 1 << 9,
    V3_PREMULTIPLIED = 2,
    V3_ORIENTATION_KEY = 3,
    CCZ_HEADER_SIZE = 16
};

/* As version 3 describes a format: a letter and a width in bits for each channel. */
typedef struct pixel_format {
    char channels[4];
    uint8_t bits[4];
    int block_width; /* of PVRTC, or 0 */
} pixel_format;

typedef struct header {
    uint32_t width, height;
    pixel_format format;
    bool is_premultiplied, is_upside_down;
} header;

static bool read_v2_header(weft_byte_reader *file, header *out)
{
    static const pixel_format formats[] = {
        [0x0C] = {.block_width = 8},
        [0x0D] = {.block_width = 4},
        [0x10] = {{'r', 'g', 'b', 'a'}, {4, 4, 4, 4}},
        [0x11] = {{'r', 'g', 'b', 'a'}, {5, 5, 5, 1}},
        [0x12] = {{'r', 'g', 'b', 'a'}, {8, 8, 8, 8}},
        [0x13] = {"rgb", {5, 6, 5}},
        [0x14] = {{'r', 'g', 'b', 'x'}, {5, 5, 5, 1}},
        [0x15] = {"rgb", {8, 8, 8}},
        [0x16] = {"l", {8}},
        [0x17] = {"la", {8, 8}},
        [0x18] = {.block_width = 8},
        [0x19] = {.block_width = 4},
        [0x1A] = {{'b', 'g', 'r', 'a'}, {8, 8, 8, 8}},
        [0x1B] = {"a", {8}},
    };
    weft_read_u32_le(file);
    out->height = weft_read_u32_le(file);
    out->width = weft_read_u32_le(file);
    weft_read_u32_le(file);
    uint32_t flags = weft_read_u32_le(file);
    weft_read_bytes(file, V2_HEADER_SIZE - 20);
    if ((flags & 0xFF) < WEFT_COUNT_OF(formats))
        out->format = formats[flags & 0xFF];
    out->is_upside_down = flags & V2_FLIPPED;
    return !(flags & V2_TWIDDLED) || out->format.block_width ||
           weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "this PVR texture is twiddled; export it without that");
}

static void read_v3_metadata(weft_byte_reader metadata, header *out)
{
    while (weft_bytes_left(&metadata)) {
        const uint8_t *owner = weft_read_bytes(&metadata, 4);
        uint32_t key = weft_read_u32_le(&metadata), size = weft_read_u32_le(&metadata);
        const uint8_t *value = weft_read_bytes(&metadata, size);
        if (!metadata.overran && weft_same_bytes(owner, "PVR\3", 4) && key == V3_ORIENTATION_KEY &&
            size >= 2)
            out->is_upside_down = value[1];
    }
}

static bool read_v3_header(weft_byte_reader *file, header *out)
{
    weft_read_u32_le(file);
    out->is_premultiplied = weft_read_u32_le(file) & V3_PREMULTIPLIED;
    uint32_t channels = weft_read_u32_le(file), bits = weft_read_u32_le(file);
    for (int i = 0; bits && i < 4; i++) {
        out->format.channels[i] = (char)(channels >> 8 * i);
        out->format.bits[i] = (uint8_t)(bits >> 8 * i);
    }
    out->format.block_width = bits || channels > 3 ? 0 : channels < 2 ? 8 : 4;
    weft_read_bytes(file, 8); /* the colour space and the type of a channel */
    out->height = weft_read_u32_le(file);
    out->width = weft_read_u32_le(file);
    weft_read_bytes(file, 16); /* the depth, and the numbers of surfaces, faces and levels */
    uint32_t size = weft_read_u32_le(file);
    const uint8_t *metadata = weft_read_bytes(file, size);
    if (metadata)
        read_v3_metadata(weft_byte_reader_make(metadata, size), out);
    return true;
}

/* 0 if Weft does not read the format. */
static size_t bytes_per_pixel(const pixel_format *format)
{
    size_t bits = 0;
    for (int i = 0; i < 4; i++) {
        if (format->bits[i] > 8)
            return 0;
        bits += format->bits[i];
    }
    return bits % 8 ? 0 : bits / 8;
}

/* Channels of a byte each come in order. Narrower ones fill a little-endian word from its top. */
static weft_color read_pixel(const pixel_format *format, const uint8_t *bytes, size_t size)
{
    uint32_t word = 0;
    for (size_t i = 0; i < size; i++)
        word = word << 8 | bytes[format->bits[0] == 8 ? i : size - 1 - i];
    weft_color color = {255, 255, 255, 255};
    for (int i = 3; i >= 0; word >>= format->bits[i--]) {
        uint32_t most = (1u << format->bits[i]) - 1;
        uint8_t level = (uint8_t)(most ? ((word & most) * 255 + most / 2) / most : 0);
        char channel = format->channels[i];
        bool is_grey = channel == 'l' || channel == 'i';
        color.r = channel == 'r' || is_grey ? level : color.r;
        color.g = channel == 'g' || is_grey ? level : color.g;
        color.b = channel == 'b' || is_grey ? level : color.b;
        color.a = channel == 'a' ? level : color.a;
    }
    return color;
}

static void flip_vertically(weft_image image)
{
    for (int y = 0; y < image.height / 2; y++) {
        weft_color *upper = weft_row_of(image, y),
                   *lower = weft_row_of(image, image.height - 1 - y);
        for (int x = 0; x < image.width; x++) {
            weft_color color = upper[x];
            upper[x] = lower[x];
            lower[x] = color;
        }
    }
}

static bool check_header(const weft_byte_reader *file, const header *h)
{
    if (file->overran)
        return weft_fail_to_decode("the file is cut short");
    if (!h->format.block_width && !bytes_per_pixel(&h->format))
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "this PVR texture is in a format that Weft does not read, such as ETC, "
                         "ASTC or floats; export it as RGBA8888");
    if (!weft_check_image_size(h->width > INT32_MAX ? INT32_MAX : (int)h->width,
                               h->height > INT32_MAX ? INT32_MAX : (int)h->height))
        return false;
    return !h->format.block_width || !(h->width & (h->width - 1) || h->height & (h->height - 1)) ||
           weft_fail_to_decode("the sides of PVRTC must be powers of two");
}

static bool is_bare(const void *bytes, size_t size)
{
    return weft_has_signature(bytes, size, 0, "PVR\3") ||
           weft_has_signature(bytes, size, 44, "PVR!");
}

static weft_image decode_bare(const void *bytes, size_t size, bool *is_premultiplied)
{
    weft_byte_reader file = weft_byte_reader_make(bytes, size);
    header h = {0};
    if (!(weft_has_signature(bytes, size, 0, "PVR\3") ? read_v3_header : read_v2_header)(&file,
                                                                                         &h) ||
        !check_header(&file, &h))
        return (weft_image){0};
    weft_image image = {(int)h.width, (int)h.height, NULL};
    size_t step = bytes_per_pixel(&h.format);
    const uint8_t *data = weft_read_bytes(
        &file, step ? weft_image_area(image) * step
                    : weft_pvrtc_size(image.width, image.height, h.format.block_width));
    if (!data && !weft_fail_to_decode("the file is cut short"))
        return (weft_image){0};
    image = weft_image_allocate(image.width, image.height);
    for (size_t i = 0; step && i < weft_image_area(image); i++)
        image.pixels[i] = read_pixel(&h.format, data + i * step, step);
    if (!step && image.pixels)
        weft_pvrtc_decode(data, h.format.block_width, image);
    if (h.is_upside_down)
        flip_vertically(image);
    *is_premultiplied |= h.is_premultiplied;
    return image;
}

bool weft_is_pvr(const void *bytes, size_t size)
{
    return is_bare(bytes, size) || weft_has_signature(bytes, size, 0, "CCZ!") ||
           weft_has_signature(bytes, size, 0, "\x1F\x8B");
}

static bool expand(const void *bytes, size_t size, weft_bytes *expanded)
{
    weft_byte_reader file = weft_byte_reader_make(bytes, size);
    uint32_t limit = WEFT_MAX_FILE_SIZE;
    if (weft_has_signature(bytes, size, 0, "CCZ!")) {
        weft_read_bytes(&file, CCZ_HEADER_SIZE - 4);
        limit = weft_read_u32_be(&file);
    }
    return weft_check_file_size(limit) &&
           weft_decompress_deflate(file.next, weft_bytes_left(&file), limit, expanded);
}

weft_image weft_pvr_decode(const void *bytes, size_t size, bool *is_premultiplied)
{
    if (is_bare(bytes, size))
        return decode_bare(bytes, size, is_premultiplied);
    weft_bytes expanded;
    if (!expand(bytes, size, &expanded))
        return (weft_image){0};
    weft_image image = {0};
    if (is_bare(expanded.data, expanded.size))
        image = decode_bare(expanded.data, expanded.size, is_premultiplied);
    else
        weft_report(WEFT_ERROR_UNSUPPORTED, "this compressed file holds no PVR texture; unpack it");
    weft_free(expanded.data);
    return image;
}
