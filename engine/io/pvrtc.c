/* Decodes PVRTC at 4 or 2 bits a texel. Each block of 64 bits holds two colours, and a modulation
 * value for each of its texels. The colours form two small images, which are magnified with a
 * bilinear filter that wraps, and a texel's modulation mixes the two. */
#include "image_formats.h"

enum {
    BLOCK_HEIGHT = 4,
    BLOCK_SIZE = 8,
    PUNCH_THROUGH = 16 /* added to a weight: the texel is transparent */
};

typedef struct texture {
    const uint8_t *blocks;
    int block_width;
    int columns, rows; /* of blocks */
} texture;

typedef struct block {
    uint32_t modulation, colors;
} block;

static texture texture_of(const uint8_t *blocks, int width, int height, int block_width)
{
    int columns = width / block_width, rows = height / BLOCK_HEIGHT;
    return (texture){blocks, block_width, columns < 2 ? 2 : columns, rows < 2 ? 2 : rows};
}

size_t weft_pvrtc_size(int width, int height, int block_width)
{
    texture t = texture_of(NULL, width, height, block_width);
    return (size_t)t.columns * (size_t)t.rows * BLOCK_SIZE;
}

/* Blocks are in Morton order, with the longer side's remaining bits on top. Coordinates wrap. */
static block block_at(const texture *t, int column, int row)
{
    size_t x = (size_t)column & (size_t)(t->columns - 1), y = (size_t)row & (size_t)(t->rows - 1);
    size_t index = 0, place = 1;
    for (int side = 1; side < t->columns && side < t->rows; side *= 2, place *= 4, x /= 2, y /= 2)
        index += place * (y % 2 + 2 * (x % 2));
    weft_byte_reader bytes =
        weft_byte_reader_make(t->blocks + (index + place * (x + y)) * BLOCK_SIZE, BLOCK_SIZE);
    block found = {.modulation = weft_read_u32_le(&bytes)};
    found.colors = weft_read_u32_le(&bytes);
    return found;
}

/* Takes `width` bits from bit `low` up, and repeats their top bits to make five. */
static int five_bits(uint32_t color, int low, int width)
{
    uint32_t value = (color >> low & ((1u << width) - 1)) << (5 - width);
    return (int)(value | value >> width);
}

/* Gives red, green and blue of five bits, and alpha of four. The first colour gives up the lowest
 * bit of its blue, which says how to read the modulation. */
static void unpack_color(block from, int which, int channels[4])
{
    uint32_t color = which ? from.colors >> 16 : from.colors & 0xFFFF;
    bool is_opaque = color & 0x8000;
    int width = is_opaque ? 5 : 4;
    channels[0] = five_bits(color, 2 * width, width);
    channels[1] = five_bits(color, width, width);
    channels[2] = five_bits(color, !which, width - !which);
    channels[3] = is_opaque ? 15 : (int)(color >> 12 & 7) * 2;
}

/* The weight of the second colour, in eighths, of a texel that has bits of its own. */
static int stored_weight(const texture *t, int x, int y)
{
    static const int weights[2][4] = {{0, 3, 5, 8}, {0, 4, 4 + PUNCH_THROUGH, 8}};
    block found = block_at(t, x / t->block_width, y / BLOCK_HEIGHT);
    int texel = y % BLOCK_HEIGHT * t->block_width + x % t->block_width;
    if (t->block_width == 4)
        return weights[found.colors & 1][found.modulation >> 2 * texel & 3];
    if (!(found.colors & 1))
        return found.modulation >> texel & 1 ? 8 : 0;
    /* These texels give up a bit each, to choose how the others are interpolated. */
    uint32_t value = found.modulation >> (texel & ~1) & 3;
    bool has_one_bit = texel == 0 || (texel == 20 && found.modulation & 1);
    return weights[0][has_one_bit ? value / 2 * 3 : value];
}

/* At 2 bits a texel, a block may store only a checkerboard of its weights. */
static int weight_at(const texture *t, int x, int y)
{
    block found = block_at(t, x / t->block_width, y / BLOCK_HEIGHT);
    if (t->block_width == 4 || !(found.colors & 1) || !((x ^ y) & 1))
        return stored_weight(t, x, y);
    x += t->columns * t->block_width;
    y += t->rows * BLOCK_HEIGHT;
    int across = stored_weight(t, x - 1, y) + stored_weight(t, x + 1, y);
    int down = stored_weight(t, x, y - 1) + stored_weight(t, x, y + 1);
    if (!(found.modulation & 1))
        return (across + down + 2) / 4;
    return ((found.modulation >> 20 & 1 ? down : across) + 1) / 2;
}

/* Decodes the texels that lie between the centres of four blocks, from this one right and down. */
static void decode_between(const texture *t, int column, int row, weft_image image)
{
    const int width = t->block_width, area = width * BLOCK_HEIGHT;
    int corners[4][2][4];
    for (int i = 0; i < 8; i++)
        unpack_color(block_at(t, column + i / 2 % 2, row + i / 4), i % 2, corners[i / 2][i % 2]);
    for (int i = 0; i < area; i++) {
        int u = i % width, v = i / width;
        int x = (column * width + width / 2 + u) % (t->columns * width);
        int y = (row * BLOCK_HEIGHT + BLOCK_HEIGHT / 2 + v) % (t->rows * BLOCK_HEIGHT);
        if (x >= image.width || y >= image.height)
            continue;
        const int shares[4] = {(width - u) * (BLOCK_HEIGHT - v), u * (BLOCK_HEIGHT - v),
                               (width - u) * v, u * v};
        int weight = weight_at(t, x, y), second = weight % PUNCH_THROUGH;
        uint8_t levels[4];
        for (int c = 0; c < 4; c++) {
            int sum = 0, full = 8 * area * (c < 3 ? 31 : 15);
            for (int k = 0; k < 4; k++)
                sum += shares[k] * (corners[k][0][c] * (8 - second) + corners[k][1][c] * second);
            levels[c] = (uint8_t)((sum * 255 + full / 2) / full);
        }
        weft_row_of(image, y)[x] =
            (weft_color){levels[0], levels[1], levels[2], weight < PUNCH_THROUGH ? levels[3] : 0};
    }
}

void weft_pvrtc_decode(const uint8_t *blocks, int block_width, weft_image image)
{
    const texture t = texture_of(blocks, image.width, image.height, block_width);
    for (int row = 0; row < t.rows; row++) {
        for (int column = 0; column < t.columns; column++)
            decode_between(&t, column, row, image);
    }
}
