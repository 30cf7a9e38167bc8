/* Walks the marker segments of a JPEG file. */
#include "jpeg_segments.h"

#include "image_formats.h"

enum {
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    QUANTIZATION_TABLES = 0xDB,
    APP1 = 0xE1,
    MARKER_PREFIX = 0xFF
};

enum {
    AC_CLASS = 0x10, /* added to the number of a Huffman table */
    MAX_CODE_LENGTH = 16,
    MAX_SYMBOLS = 256,
    BLOCK_SIZE = 64,
    MAX_COMPONENTS = 4
};

typedef struct component {
    uint8_t id, quantization_table;
    bool has_scan;
} component;

/* What the segments so far have defined. */
typedef struct definitions {
    bool huffman[256], quantization[256];
    bool is_progressive;
    component components[MAX_COMPONENTS];
    size_t component_count;
} definitions;

bool weft_is_jpeg(const void *bytes, size_t size)
{
    const uint8_t *file = bytes;
    size_t at = 0;
    while (at < size && file[at] == MARKER_PREFIX)
        at++;
    return at > 0 && at < size && file[at] == START_OF_IMAGE;
}

/* Passes over coded data and fill bytes. Returns the next marker, or 0 if the file ends first. */
static uint8_t read_marker(weft_byte_reader *file)
{
    for (const uint8_t *prefix;
         (prefix = memchr(file->next, MARKER_PREFIX, weft_bytes_left(file)));) {
        file->next = prefix + 1;
        const uint8_t marker = weft_bytes_left(file) ? *file->next : 0;
        if (marker && marker != MARKER_PREFIX &&
            (marker < FIRST_RESTART || marker > START_OF_IMAGE))
            return weft_read_u8(file);
    }
    return 0;
}

/* The same, and gives what the marker's segment holds. */
static uint8_t read_segment(weft_byte_reader *file, weft_byte_reader *segment)
{
    const uint8_t marker = read_marker(file);
    if (!marker || marker == END_OF_IMAGE)
        return marker;
    const size_t size = (uint16_t)(weft_read_u16_be(file) - 2);
    const uint8_t *data = weft_read_bytes(file, size);
    if (!data)
        return 0;
    *segment = weft_byte_reader_make(data, size);
    return marker;
}

weft_byte_reader weft_jpeg_find_exif(const void *bytes, size_t size)
{
    weft_byte_reader file = weft_byte_reader_make(bytes, size), segment = {0};
    for (uint8_t marker; (marker = read_segment(&file, &segment)) && marker != START_OF_SCAN &&
                         marker != END_OF_IMAGE;) {
        const uint8_t *name = weft_read_bytes(&segment, 6);
        if (marker == APP1 && name && weft_same_bytes(name, "Exif\0", 6))
            return weft_byte_reader_make(segment.next, weft_bytes_left(&segment));
    }
    return weft_byte_reader_make(bytes, 0);
}

static bool read_huffman_tables(definitions *defined, weft_byte_reader *segment)
{
    while (weft_bytes_left(segment)) {
        defined->huffman[weft_read_u8(segment)] = true;
        size_t symbols = 0;
        for (int length = 1; length <= MAX_CODE_LENGTH; length++)
            symbols += weft_read_u8(segment);
        if (!weft_read_bytes(segment, symbols) || segment->overran || symbols > MAX_SYMBOLS)
            return weft_fail_to_decode("a Huffman table is damaged");
    }
    return true;
}

static void read_quantization_tables(definitions *defined, weft_byte_reader *segment)
{
    while (weft_bytes_left(segment)) {
        const uint8_t precision_and_number = weft_read_u8(segment);
        defined->quantization[precision_and_number & 15] = true;
        weft_read_bytes(segment, precision_and_number >> 4 ? 2 * BLOCK_SIZE : BLOCK_SIZE);
    }
}

static bool is_frame(uint8_t marker)
{
    return marker >= BASELINE_FRAME && marker < FIRST_RESTART && marker != HUFFMAN_TABLES;
}

static void read_frame(definitions *defined, weft_byte_reader *segment)
{
    weft_read_bytes(segment, 5); /* precision and size */
    const size_t count = weft_read_u8(segment);
    defined->component_count = count < MAX_COMPONENTS ? count : MAX_COMPONENTS;
    for (size_t i = 0; i < defined->component_count; i++) {
        defined->components[i].id = weft_read_u8(segment);
        weft_read_u8(segment); /* sampling factors */
        defined->components[i].quantization_table = weft_read_u8(segment);
    }
}

static component *find_component(definitions *defined, uint8_t id)
{
    for (size_t i = 0; i < defined->component_count; i++) {
        if (defined->components[i].id == id)
            return &defined->components[i];
    }
    return NULL;
}

/* A progressive scan holds AC coefficients or DC ones, and refines the DC ones with no table. */
static bool read_scan(definitions *defined, weft_byte_reader *segment)
{
    const size_t count = weft_read_u8(segment);
    const uint8_t *selectors = weft_read_bytes(segment, 2 * count);
    const bool starts_at_dc = weft_read_u8(segment) == 0;
    const bool refines = weft_read_u16_be(segment) & 0xF0;
    const bool uses_dc = !defined->is_progressive || (starts_at_dc && !refines);
    const bool uses_ac = !defined->is_progressive || !starts_at_dc;
    for (size_t i = 0; selectors && i < count; i++) {
        const uint8_t id = selectors[2 * i], tables = selectors[2 * i + 1];
        if ((uses_dc && !defined->huffman[tables >> 4]) ||
            (uses_ac && !defined->huffman[AC_CLASS + (tables & 15)]))
            return weft_fail_to_decode("a Huffman table is missing, as in a frame of a video");
        component *scanned = find_component(defined, id);
        if (!scanned)
            return weft_fail_to_decode("a scan is of no colour component");
        if (!defined->quantization[scanned->quantization_table])
            return weft_fail_to_decode("a quantization table is missing");
        scanned->has_scan = true;
    }
    return true;
}

bool weft_jpeg_check_tables(const void *bytes, size_t size)
{
    weft_byte_reader file = weft_byte_reader_make(bytes, size), segment = {0};
    definitions defined = {0};
    for (uint8_t marker; (marker = read_segment(&file, &segment)) != END_OF_IMAGE;) {
        if (!marker)
            return weft_fail_to_decode("the file is cut short");
        if (is_frame(marker) && marker > PROGRESSIVE_FRAME)
            return weft_fail(
                WEFT_ERROR_UNSUPPORTED,
                "this JPEG is lossless, hierarchical or arithmetic-coded; export it as PNG");
        if (is_frame(marker)) {
            defined.is_progressive = marker == PROGRESSIVE_FRAME;
            read_frame(&defined, &segment);
        } else if (marker == QUANTIZATION_TABLES) {
            read_quantization_tables(&defined, &segment);
        } else if ((marker == HUFFMAN_TABLES && !read_huffman_tables(&defined, &segment)) ||
                   (marker == START_OF_SCAN && !read_scan(&defined, &segment))) {
            return false;
        }
    }
    for (size_t i = 0; i < defined.component_count; i++) {
        if (!defined.components[i].has_scan)
            return weft_fail_to_decode("a colour component has no data");
    }
    return true;
}
