/* Finds the orientation in a JPEG's or a PNG's EXIF data, and applies it. Cameras and phones store
 * a photo as the sensor saw it, and leave the turning to the viewer. */
#include "image_formats.h"
#include "jpeg_segments.h"
#include "png_chunks.h"

enum {
    ORIENTATION_TAG = 0x112
};

/* EXIF data is a TIFF directory, in either byte order. Returns 0 if it gives no orientation. */
static int read_orientation(weft_byte_reader tiff)
{
    bool is_big_endian = weft_read_u32_be(&tiff) >> 24 == 'M';
    uint16_t (*read_u16)(weft_byte_reader *) = is_big_endian ? weft_read_u16_be : weft_read_u16_le;
    uint32_t directory = is_big_endian ? weft_read_u32_be(&tiff) : weft_read_u32_le(&tiff);
    tiff.next = tiff.start;
    weft_read_bytes(&tiff, directory);
    for (uint16_t count = read_u16(&tiff); count > 0 && !tiff.overran; count--) {
        uint16_t tag = read_u16(&tiff);
        weft_read_bytes(&tiff, 6); /* its type and count */
        uint16_t value = read_u16(&tiff);
        weft_read_bytes(&tiff, 2);
        if (tag == ORIENTATION_TAG)
            return value <= 8 ? value : 0;
    }
    return 0;
}

static int orientation_of(const void *bytes, size_t size)
{
    if (weft_is_jpeg(bytes, size))
        return read_orientation(weft_jpeg_find_exif(bytes, size));
    return read_orientation(weft_png_find_chunk(bytes, size, "eXIf", NULL));
}

weft_image weft_apply_exif_orientation(weft_image image, const void *bytes, size_t size)
{
    /* By orientation: whether the stored image is mirrored in x and in y, before any transposing.
     */
    static const bool mirrors[9][2] = {
        [2] = {1, 0}, [3] = {1, 1}, [4] = {0, 1}, [6] = {0, 1}, [7] = {1, 1}, [8] = {1, 0}};
    int orientation = orientation_of(bytes, size);
    if (orientation < 2)
        return image;
    bool transposes = orientation > 4;
    weft_image upright = weft_image_allocate(transposes ? image.height : image.width,
                                             transposes ? image.width : image.height);
    for (int y = 0; y < upright.height; y++) {
        for (int x = 0; x < upright.width; x++) {
            int column = transposes ? y : x, row = transposes ? x : y;
            column = mirrors[orientation][0] ? image.width - 1 - column : column;
            row = mirrors[orientation][1] ? image.height - 1 - row : row;
            weft_row_of(upright, y)[x] = weft_row_of(image, row)[column];
        }
    }
    weft_image_destroy(image);
    return upright;
}
