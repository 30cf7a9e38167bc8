/* Reads a tile layer's data, whole or in chunks, in each of Tiled's encodings. The size that a file
 * states is never allocated on trust: memory grows with what the data really holds. */
#include "map_reader.h"

#include "engine/io/compression.h"

#include <math.h>
#include <string.h>

typedef WEFT_ARRAY(weft_tile) tile_list;

typedef struct cell_reader {
    weft_map_reader *reader;
    int encoding, compression;
    weft_cell_range range;
    size_t count; /* of cells in the range */
} cell_reader;

enum {
    CSV,
    BASE64
};
enum {
    UNCOMPRESSED,
    ZLIB,
    GZIP,
    ZSTD
};

bool weft_value_tile(const json_t *value, weft_tile *out)
{
    double number = json_number_value(value);
    if (!json_is_number(value))
        return weft_value_mismatch(value, "a tile id");
    if (number != floor(number) || number < 0 || number > UINT32_MAX)
        return weft_fail(WEFT_ERROR_FORMAT, "%.12g is not a tile id: they run from 0 to %u", number,
                         UINT32_MAX);
    *out = (weft_tile)number;
    return true;
}

bool weft_map_need_tile(weft_map_reader *reader, weft_tile tile)
{
    if (!(tile & WEFT_TILE_ID) || weft_tile_index(reader->map, tile))
        return true;
    if (!reader->has_warned_of_tiles && (tile & WEFT_TILE_ID) <= WEFT_MAX_TILE_ID)
        weft_warn("no tileset of the map has the tile id %u, so it and any like it are not drawn; "
                  "erase it, or restore the tileset",
                  tile & WEFT_TILE_ID);
    reader->has_warned_of_tiles = true;
    const weft_tileset none = weft_tileset_make(reader->map, 0);
    return weft_tiles_add_blank(reader->map, &none, tile & WEFT_TILE_ID);
}

static bool store(const cell_reader *c, const weft_tile *tiles, size_t count)
{
    weft_map_data *map = c->reader->map;
    if (count != c->count)
        return weft_fail(WEFT_ERROR_FORMAT, "the data holds %zu cells, but %d x %d need %zu", count,
                         c->range.right - c->range.left, c->range.bottom - c->range.top, c->count);
    for (size_t i = 0; i < count; i++) {
        if (!weft_map_need_tile(c->reader, tiles[i]))
            return false;
    }
    return weft_map_data_fill(map, &map->layers.items[c->reader->layer].cells, c->range, tiles);
}

static bool read_item(json_t *value, const char *name, void *context)
{
    (void)name;
    weft_tile tile = 0;
    return weft_value_tile(value, &tile) && weft_array_push((tile_list *)context, tile);
}

static bool scan_csv(const char *text, tile_list *tiles)
{
    for (text += strspn(text, WEFT_WHITESPACE); *text;) {
        const char *start = text;
        uint64_t tile = 0;
        while (*text >= '0' && *text <= '9' && tile <= UINT32_MAX)
            tile = tile * 10 + (uint64_t)(*text++ - '0');
        if (text == start || tile > UINT32_MAX)
            return weft_fail(WEFT_ERROR_FORMAT, "value %u is \"%.*s\", which is not a tile id",
                             tiles->count + 1, (int)fmin(20, (double)strcspn(start, ",\r\n")),
                             start);
        if (!weft_array_push(tiles, (weft_tile)tile))
            return false;
        text += strspn(text, WEFT_WHITESPACE);
        if (*text == ',')
            text += 1 + strspn(text + 1, WEFT_WHITESPACE);
    }
    return true;
}

static bool read_base64(const cell_reader *c, const char *text)
{
    weft_bytes bytes;
    bool ok = weft_base64_decode(text, &bytes);
    if (ok && c->compression != UNCOMPRESSED) {
        weft_bytes packed = bytes;
        ok = (c->compression == ZSTD ? weft_decompress_zstd : weft_decompress_deflate)(
            packed.data, packed.size, c->count * sizeof(weft_tile), &bytes);
        weft_free(packed.data);
    }
    if (!ok)
        return false;
    weft_tile *tiles = (weft_tile *)(void *)bytes.data;
    size_t count = bytes.size / sizeof *tiles;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *b = (const uint8_t *)&tiles[i];
        tiles[i] = b[0] | (weft_tile)b[1] << 8 | (weft_tile)b[2] << 16 | (weft_tile)b[3] << 24;
    }
    ok = store(c, tiles, count);
    weft_free(bytes.data);
    return ok;
}

static bool read_text(json_t *value, void *context)
{
    const cell_reader *c = context;
    if (c->encoding == BASE64)
        return read_base64(c, json_string_value(value));
    tile_list tiles = {0};
    bool ok = scan_csv(json_string_value(value), &tiles) && store(c, tiles.items, tiles.count);
    weft_array_free(&tiles);
    return ok;
}

/* Reads a chunk, or a whole layer, which in the oldest files may have a position of its own. */
static bool read_range(json_t *object, const char *name, void *context)
{
    (void)name;
    cell_reader *c = context;
    const int far = WEFT_MAX_CELL_COORDINATE;
    weft_cell first = {0};
    int columns = 0, rows = 0;
    if (!WEFT_REQUIRE(object, "width", "height") ||
        !weft_field_integer(object, "x", -far, far, &first.x) ||
        !weft_field_integer(object, "y", -far, far, &first.y) ||
        !weft_field_integer(object, "width", 0, far - first.x, &columns) ||
        !weft_field_integer(object, "height", 0, far - first.y, &rows) ||
        !weft_map_count_cells(c->reader, columns, rows))
        return false;
    c->range = (weft_cell_range){first.x, first.y, first.x + columns, first.y + rows};
    c->count = (size_t)columns * (size_t)rows;
    if (json_is_string(weft_field(object, "data")))
        return weft_field_with(object, "data", read_text, c);
    tile_list tiles = {0};
    bool ok = weft_field_each(object, "data", WEFT_IN_ARRAY, read_item, &tiles) &&
              store(c, tiles.items, tiles.count);
    weft_array_free(&tiles);
    return ok;
}

bool weft_map_read_cells(weft_map_reader *reader, json_t *layer)
{
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    cell_reader c = {.reader = reader};
    if (!weft_field_choice(layer, "encoding", encodings, &c.encoding) ||
        !weft_field_choice(layer, "compression", compressions, &c.compression))
        return false;
    if (weft_field(layer, "chunks") || !weft_field(layer, "data"))
        return weft_field_each(layer, "chunks", WEFT_IN_ARRAY, read_range, &c);
    return read_range(layer, NULL, &c);
}
